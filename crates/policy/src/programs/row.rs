//! One fact about a program.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Arguments, program_name};
use crate::shell::Word;
use crate::{Capability, wildcard};

/// Which commands a row fits, what they need, and examples that prove it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Row {
    /// File names of the program. Wildcards are allowed.
    pub names: Vec<String>,
    /// It fits only when the operands start with one of these, such as `"remote add"`.
    #[serde(default)]
    pub subcommands: Vec<String>,
    /// It fits only with one of these options.
    #[serde(default)]
    pub flags: Vec<String>,
    /// It does not fit with any of these options.
    #[serde(default)]
    pub unless_flags: Vec<String>,
    /// Its capabilities. Empty means that the command only looks.
    pub needs: Vec<Capability>,
    /// What its operands are.
    #[serde(default)]
    pub operands: Operands,
    /// How many operands after the subcommand are not of that kind, like grep's pattern.
    #[serde(default)]
    pub skip: usize,
    /// Options that take a value, beside those below.
    #[serde(default)]
    pub value_flags: Vec<String>,
    /// Options whose value is a file that is read.
    #[serde(default)]
    pub read_flags: Vec<String>,
    /// Options whose value counts only if it names a secret.
    #[serde(default)]
    pub secret_flags: Vec<String>,
    /// Options whose value is a file that is written.
    #[serde(default)]
    pub write_flags: Vec<String>,
    /// Options whose value is the folder to work in.
    #[serde(default)]
    pub folder_flags: Vec<String>,
    /// Options whose value is a shell script.
    #[serde(default)]
    pub script_flags: Vec<String>,
    /// Commands that the row must fit.
    #[serde(default)]
    pub must_match: Vec<String>,
    /// Commands that it must not fit.
    #[serde(default)]
    pub must_not_match: Vec<String>,
}

/// What a command's operands are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Operands {
    #[default]
    Ignored,
    Read,
    /// They may be files, and count only if they name a secret.
    Mentioned,
    Write,
    Delete,
    Move,
    Link,
    /// The last is written and the others are read.
    Copy,
    /// Packages or the like, reported with the row's first need.
    Targets,
    /// As `Targets`, but only the first.
    Remote,
    Urls,
    /// The first is a host.
    Host,
    /// Statements for a database.
    Sql,
    /// The first is a subcommand that no earlier row knew, so a computed one is opaque.
    Subcommand,
    /// A command to run.
    Command,
    /// A shell script to run.
    Script,
}

impl Operands {
    pub(crate) fn are_changed(self) -> bool {
        matches!(self, Self::Write | Self::Delete | Self::Move | Self::Link | Self::Copy)
    }

    pub(crate) fn only_look(self) -> bool {
        matches!(self, Self::Ignored | Self::Read | Self::Mentioned | Self::Subcommand)
    }
}

impl Row {
    /// The arguments after the subcommand, if the row fits the command.
    pub(crate) fn fit(&self, words: &[Word]) -> Option<Arguments> {
        let (program, rest) = words.split_first()?;
        let name = program_name(&program.text);
        if !self.names.iter().any(|pattern| wildcard::matches(pattern, name)) {
            return None;
        }
        if self.subcommands.is_empty() {
            return self.fit_subcommand("", rest);
        }
        self.subcommands.iter().find_map(|subcommand| self.fit_subcommand(subcommand, rest))
    }

    fn fit_subcommand(&self, subcommand: &str, words: &[Word]) -> Option<Arguments> {
        let patterns: Vec<&str> = subcommand.split_whitespace().collect();
        let valued = [
            &self.value_flags,
            &self.read_flags,
            &self.secret_flags,
            &self.write_flags,
            &self.folder_flags,
            &self.script_flags,
        ];
        let valued: Vec<&str> = valued.into_iter().flatten().map(String::as_str).collect();
        let wraps = matches!(self.operands, Operands::Command | Operands::Script);
        let own_operands = wraps.then_some(patterns.len().saturating_add(self.skip));
        let mut arguments = Arguments::parse(words, &valued, own_operands);
        let named = arguments.operands.get(..patterns.len())?;
        let fits = patterns.iter().zip(named).all(|(p, word)| wildcard::matches(p, &word.text))
            && (self.flags.is_empty() || arguments.has(&self.flags))
            && !arguments.has(&self.unless_flags);
        arguments.operands.drain(..patterns.len());
        fits.then_some(arguments)
    }
}
