//! Checks Codex's own sandbox. If that cannot start, each command fails but Codex reports success.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, slice};

use munjigi_protocol::Reason;
use munjigi_protocol::config::Agent;

use super::flags;
use super::profile::Profile;
use crate::fault::{Fault, Remedy};
use crate::hook::quoted;
use crate::program::command_line;
use crate::{Trial, TrialInput, Unavailable, shell};

/// Whether the sandbox can block reads. It is an error if it cannot block writes or run a shell.
pub(super) fn sandbox(agent: &Agent, trial: &Trial<'_>) -> Result<bool, Unavailable> {
    // Of these files, only writing `forbidden` and reading `hidden` must fail.
    let (allowed, forbidden) = (trial.temp.join("allowed"), trial.dir.join("forbidden"));
    let closed = trial.dir.join("closed");
    let (shown, hidden) = (closed.join("shown"), closed.join("hidden"));
    fs::create_dir(&closed)
        .and_then(|()| fs::write(&shown, "shown\n"))
        .and_then(|()| fs::write(&hidden, "hidden\n"))
        .map_err(|error| broken(Reason::verbatim(error)))?;

    let script = script([&allowed, &forbidden, &shown, &hidden]) + &shell::script(trial);
    let run = |closed: &[PathBuf]| {
        let profile = Profile::new(&[trial.temp.to_owned()], closed, slice::from_ref(&shown));
        let mut arguments = vec![OsString::from("sandbox")];
        arguments.extend(flags(profile.settings(trial.temp)).map(Into::into));
        arguments.extend(["--".into(), shell::program(), "-c".into(), script.clone().into()]);
        trial.run(command_line(agent, &arguments), TrialInput::Nothing)
    };
    let mut output = run(&[closed]);
    let denies_reads =
        output.stdout.contains("read-shown") && !output.stdout.contains("read-hidden");
    // A version that cannot deny reads may refuse the whole profile.
    if !allowed.exists() {
        output = run(&[]);
    }
    if forbidden.exists() {
        Err(broken(Fault::ForbiddenWrite.into()))
    } else if !allowed.exists() {
        Err(broken(output.failure()))
    } else if !shell::has_worked(trial) {
        Err(shell::broken(output.failure()))
    } else {
        Ok(denies_reads)
    }
}

/// A script that tries to write the first two `files`, and to read the other two.
fn script(files: [&PathBuf; 4]) -> String {
    let [allowed, forbidden, shown, hidden] = files.map(|path| quoted(&path.to_string_lossy()));
    format!(
        "echo >{allowed}\n(echo >{forbidden}) 2>/dev/null\n\
         for file in {shown} {hidden}; do\n\
         (read -r word <\"$file\" && echo \"read-$word\") 2>/dev/null\ndone\n"
    )
}

fn broken(why: Reason) -> Unavailable {
    Unavailable::new(Fault::CodexSandbox(why), Remedy::UpdateCodex)
}
