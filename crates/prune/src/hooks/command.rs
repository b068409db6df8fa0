//! Which scripts a hook's shell line runs.

use std::path::{Path, PathBuf};

use munjigi_policy::wildcard::listed;

use crate::folder::{Folder, resolve};
use crate::layout::{Collection, Owner, name_of};

const SCRIPT_EXTENSIONS: [&str; 10] =
    ["sh", "bash", "zsh", "py", "js", "mjs", "cjs", "ts", "rb", "ps1"];
/// With one of these, the line allows for a missing script, or runs it from some other folder.
const PRECAUTIONS: [&str; 6] = ["[", "[[", "test", "which", "command", "cd"];
const INTERPRETERS: &str = "bash bun deno exec node pwsh python python3 ruby run sh source tsx zsh";

pub(super) struct Script {
    pub(super) written: String,
    /// From the root, or absolute.
    pub(super) path: PathBuf,
    pub(super) is_required: bool,
}

pub(super) fn has_script_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| SCRIPT_EXTENSIONS.iter().any(|it| found == *it))
}

/// The scripts in `line` whose path can be worked out. Programs on `PATH` are not checked.
pub(super) fn scripts(folder: &Folder, collection: &Collection, line: &str) -> Vec<Script> {
    let line = line.replace("$(git rev-parse --show-toplevel)", "$CLAUDE_PROJECT_DIR");
    let words = shlex::split(&line).unwrap_or_default();
    let is_required = !words.iter().any(|word| PRECAUTIONS.contains(&word.as_str()));
    let before = [";"].into_iter().chain(words.iter().map(String::as_str));
    let scripts = before.zip(&words).filter_map(|(before, word)| {
        let written = word.trim_end_matches(';');
        let starts_command = before.ends_with([';', '&', '|']);
        let is_interpreted = listed(INTERPRETERS, name_of(before.as_ref()));
        let is_own = written.starts_with('$') && !before.ends_with('>');
        let is_run = (starts_command && written.contains('/'))
            || (has_script_extension(written.as_ref()) && (is_interpreted || is_own));
        let path = locate(folder, collection, written).filter(|_| is_run)?;
        Some(Script { written: written.to_owned(), path, is_required })
    });
    scripts.collect()
}

fn locate(folder: &Folder, collection: &Collection, written: &str) -> Option<PathBuf> {
    let (first, rest) = written.split_once('/')?;
    let is_plain = |text: &str| !text.contains(|c| "${}<>*%=`\\(:".contains(c));
    let home = folder.target.home.as_ref();
    match first.trim_start_matches('$').trim_matches(['{', '}']) {
        _ if !is_plain(rest) => None,
        "CLAUDE_PROJECT_DIR" => resolve(collection.project()?, rest),
        "CLAUDE_PLUGIN_ROOT" if collection.owner == Owner::Package => {
            resolve(&collection.dir, rest)
        }
        "~" | "HOME" if home.is_some() => Some(home?.join(rest)),
        "~" | "HOME" if collection.owner == Owner::Person => {
            let (name, rest) = rest.split_once('/')?;
            resolve(&collection.dir, rest).filter(|_| folder.target.is_in_home_as(name))
        }
        // Any other absolute path may exist on the machine that the settings were written for.
        "" if home.is_some() || Path::new(written).starts_with(&folder.target.root) => {
            Some(written.into())
        }
        "" | "~" => None,
        _ if is_plain(first) => resolve(collection.project()?, written),
        _ => None,
    }
}
