//! Checks that an agent's shell works. A program reports success even if all its commands fail.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use munjigi_protocol::Reason;

use crate::fault::{Fault, Remedy};
use crate::hook::quoted;
use crate::{Trial, Unavailable};

const WORD: &str = "works";

/// The value of `TMPPREFIX`. zsh keeps here-documents there, and ignores `$TMPDIR`.
pub fn zsh_prefix(temp: &Path) -> PathBuf {
    temp.join("zsh")
}

/// The person's shell if it is one that agent programs use, and otherwise `sh`.
pub(crate) fn program() -> OsString {
    let is_used =
        |shell: &PathBuf| (shell.ends_with("bash") || shell.ends_with("zsh")) && shell.exists();
    env::var_os("SHELL").map(PathBuf::from).filter(is_used).map_or("sh".into(), Into::into)
}

/// A trial script that writes a file through a here-document, as agents do.
pub(crate) fn script(trial: &Trial<'_>) -> String {
    let file = quoted(&proof_file(trial).to_string_lossy());
    format!("read -r word <<E\n{WORD}\nE\necho \"$word\" >{file}\n")
}

/// Whether [`script`] has run as it should.
pub(crate) fn has_worked(trial: &Trial<'_>) -> bool {
    fs::read_to_string(proof_file(trial)).is_ok_and(|text| text.trim() == WORD)
}

pub(crate) fn broken(why: Reason) -> Unavailable {
    Unavailable::new(Fault::Shell(why), Remedy::MendShell)
}

fn proof_file(trial: &Trial<'_>) -> PathBuf {
    trial.temp.join("shell-trial")
}
