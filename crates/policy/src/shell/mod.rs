//! Reading a shell line to learn what it needs. Nothing is ever run.
//!
//! `syntax` flattens the line into steps, `word` expands their words, `reader` follows the steps
//! and `call` judges each simple command, by its row or by one of the modules beside it.

mod builtins;
mod call;
mod find;
mod findings;
mod git;
mod languages;
mod launchers;
mod limits;
mod network;
mod parser;
mod plain;
mod reader;
mod substitutions;
mod syntax;
mod word;

pub(crate) use git::GLOBAL_VALUE_FLAGS;
use munjigi_protocol::reasons;
pub(crate) use reader::first_command;
pub(crate) use word::Word;

use crate::{Capability, Row};

/// What running `line` in bash would need. The user's rows come before the built-in ones.
pub fn analyse(line: &str, users_rows: &[Row]) -> Analysis {
    reader::read(line, users_rows).within_limits(line)
}

/// `word` in single quotes, so that a shell reads it as one word.
pub fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// One need for each capability, in the order of the catalog.
    pub needs: Vec<Need>,
    /// Why some part could not be read. The rest is still reported.
    pub opaque: Option<Opaque>,
    /// The words of every simple command, without wrappers such as `sudo`. Expansions that
    /// cannot be told are kept as written.
    pub commands: Vec<Vec<String>>,
    /// What its git commands would stage or commit.
    pub stagings: Vec<Staging>,
}

/// The changed files that one `git add` or `git commit` takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Staging {
    /// Where git runs, as in `Need::paths`. The starting folder stands for one that cannot be told.
    pub folder: String,
    /// `:/` stands for the whole tree, and for paths that cannot be told.
    pub pathspecs: Vec<String>,
    /// It commits what is staged already.
    pub takes_index: bool,
    pub takes_untracked: bool,
    pub takes_ignored: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    pub capability: Capability,
    /// Relative to the starting folder, absolute, or starting with `~`. Globs are as written.
    pub paths: Vec<String>,
    /// It also acts on paths that could not be told, as with `xargs` or `$VAR`.
    pub unknown_paths: bool,
    /// Hosts, remotes or packages, where they can be told.
    pub targets: Vec<String>,
}

reasons! {
    /// Why what a call would do cannot be known.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Opaque: "opaque" {
        TooComplex = "it is too long or too deeply nested",
        BadSyntax = "its syntax could not be read",
        ComputedScript = "it runs a script that is put together at run time",
        UnseenScript = "it runs a script that comes from another command",
        ComputedCommand = "the name of a command is only known at run time",
        ComputedSubcommand = "a subcommand is only known at run time",
        GitAlias = "a git alias comes from the environment",
        SedRuns = "sed runs its input as commands",
        AwkRuns = "awk runs a computed command",
        LongPath(kib: usize) = "it names a path of more than {kib} KiB",
        ManyPaths(most: usize) = "it names more than {most} paths",
        LongPaths(kib: usize) = "it names more than {kib} KiB of paths",
        PowerShell = "PowerShell is not read",
        NoCommand = "the call has no command",
        EmptyPatch = "the patch names no file",
    }
}
