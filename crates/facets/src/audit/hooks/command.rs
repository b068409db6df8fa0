//! Which scripts a hook's shell line runs.

use std::path::{Path, PathBuf};

use crate::audit::Folder;
use crate::audit::folder::resolve;
use crate::audit::layout::{Owner, Shelf, name_of};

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

/// Only those whose place is known. A program on `PATH` is the machine's business.
pub(super) fn scripts(folder: &Folder, shelf: &Shelf, line: &str) -> Vec<Script> {
    let line = line.replace("$(git rev-parse --show-toplevel)", "$CLAUDE_PROJECT_DIR");
    let words = shlex::split(&line).unwrap_or_default();
    let is_required = !words.iter().any(|word| PRECAUTIONS.contains(&word.as_str()));
    let before = [";"].into_iter().chain(words.iter().map(String::as_str));
    let scripts = before.zip(&words).filter_map(|(before, word)| {
        let written = word.trim_end_matches(';');
        let starts_command = before.ends_with([';', '&', '|']);
        let is_interpreted = INTERPRETERS.split(' ').any(|it| it == name_of(before.as_ref()));
        let is_own = written.starts_with('$') && !before.ends_with('>');
        let is_run = (starts_command && written.contains('/'))
            || (has_script_extension(written.as_ref()) && (is_interpreted || is_own));
        let path = locate(folder, shelf, written).filter(|_| is_run)?;
        Some(Script { written: written.to_owned(), path, is_required })
    });
    scripts.collect()
}

fn locate(folder: &Folder, shelf: &Shelf, written: &str) -> Option<PathBuf> {
    let (first, rest) = written.split_once('/')?;
    let is_plain = |text: &str| !text.contains(|c| "${}<>*%=`\\(:".contains(c));
    let home = folder.site.home.as_ref();
    match first.trim_start_matches('$').trim_matches(['{', '}']) {
        _ if !is_plain(rest) => None,
        "CLAUDE_PROJECT_DIR" => resolve(shelf.project()?, rest),
        "CLAUDE_PLUGIN_ROOT" if shelf.owner == Owner::Package => resolve(&shelf.dir, rest),
        "~" | "HOME" if home.is_some() => Some(home?.join(rest)),
        "~" | "HOME" if shelf.owner == Owner::Person => {
            let (name, rest) = rest.split_once('/')?;
            resolve(&shelf.dir, rest).filter(|_| folder.site.is_in_home_as(name))
        }
        // Any other whole path is true of one machine only.
        "" if home.is_some() || Path::new(written).starts_with(&folder.site.root) => {
            Some(written.into())
        }
        "" | "~" => None,
        _ if is_plain(first) => resolve(shelf.project()?, written),
        _ => None,
    }
}
