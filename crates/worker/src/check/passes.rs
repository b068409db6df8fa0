//! Passes that other runs may reuse.
//!
//! They lie in the repository's git folder, which no agent or check can read or write.

use std::env;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::time::Instant;

use munjigi_protocol::step::{CheckPurpose, RunCheck};
use munjigi_protocol::{CommandResult, Hash, RunId, TestReport};
use serde::{Deserialize, Serialize};

use crate::child::TICK;
use crate::files::{load, save};
use crate::{Error, Execution};

/// The variables that a shell changes as it goes, and that mean nothing to a check.
const SHELL_VARIABLES: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];

#[derive(Serialize, Deserialize)]
struct Pass {
    run: RunId,
    circumstances: Hash,
    tests: Option<TestReport>,
    /// The blob that `tests` names, since blobs belong to one run.
    results: String,
}

/// The place for the pass of one command, on one tree, after one set-up.
pub(crate) struct PassRecord {
    path: PathBuf,
    /// While this is held, other runs wait for the result and do not run the check themselves.
    _lock: Option<File>,
}

impl Execution<'_> {
    /// Waits for any other run that is running the same check.
    pub(crate) fn pass_record(&self, check: &RunCheck) -> Result<Option<PassRecord>, Error> {
        if self.terms.is_for_stranger || !check.may_remember && check.configured_as.is_none() {
            return Ok(None);
        }
        let report = self.report_of(&check.command);
        let name =
            Hash::of_json(&(&check.command, &check.commit.tree, report, self.set_up_inputs()?));
        let folder = self.repository().common_dir.join("munjigi/passed");
        // The folders above are not made, in case the repository has moved meanwhile.
        let (_, path) = (fs::create_dir(&folder), folder.join(name.as_str()));
        // Without a record the check is only run again.
        let Ok(file) = File::options().append(true).create(true).open(&path) else {
            return Ok(None);
        };
        let is_taken = |result| matches!(result, Err(TryLockError::WouldBlock));
        if !is_taken(file.try_lock()) {
            return Ok(Some(PassRecord { path, _lock: Some(file) }));
        }
        // Those who have waited for a failure then run side by side, and not one after another.
        let (began, limit) = (Instant::now(), self.config().limits.check_seconds.get());
        while check.may_remember
            && began.elapsed().as_secs() < limit
            && is_taken(file.try_lock_shared())
        {
            self.wait_for(&check.command, TICK)?;
        }
        Ok(Some(PassRecord { path, _lock: None }))
    }

    /// Another run's pass, if it will do for `check`.
    pub(crate) fn recall_pass(
        &self,
        record: &PassRecord,
        check: &RunCheck,
    ) -> Result<Option<CommandResult>, Error> {
        // A pass on the base only spares a run that is made up for if the change fails. One on a
        // change is part of the proof, so more must be the same.
        let is_before = !matches!(check.purpose, CheckPurpose::Change | CheckPurpose::Trial);
        let will_do = |pass: &Pass| {
            pass.run != self.terms.run
                && (is_before
                    || !self.terms.was_unconfined
                        && pass.circumstances == self.circumstances(check))
        };
        let Some(Pass { run, tests, results, .. }) = load(&record.path).filter(will_do) else {
            return Ok(None);
        };
        if let Some(report) = &tests
            && self.put_blob(results.as_bytes())? != report.results
        {
            return Ok(None);
        }
        let result = self.not_run(&format!("It passed on this tree in the run {run}."))?;
        Ok(Some(CommandResult { tests, ..result }))
    }

    /// Only a pass is kept, since a failure may come from something that the person then mends.
    /// `is_sound` says that no unaccepted work in the caches can have brought it about.
    pub(crate) fn record_result(
        &self,
        record: PassRecord,
        check: &RunCheck,
        result: &CommandResult,
        is_sound: bool,
    ) -> Result<(), Error> {
        let is_whole = |it: &TestReport| it.flaw.is_none() && it.failed == 0 && it.passed > 0;
        if !result.exit.passed() || result.obstacle.is_some() || !result.tests.iter().all(is_whole)
        {
            let _ = fs::remove_file(&record.path);
        } else if is_sound {
            let results =
                result.tests.as_ref().map(|it| self.caller.blob(&it.results)).transpose()?;
            let pass = Pass {
                run: self.terms.run.clone(),
                circumstances: self.circumstances(check),
                tests: result.tests.clone(),
                results: String::from_utf8_lossy(&results.unwrap_or_default()).into_owned(),
            };
            let _ = save(&record.path, &pass);
        }
        Ok(())
    }

    /// What else a check can depend on: the base that it may compare with, the variables and the sandbox.
    fn circumstances(&self, check: &RunCheck) -> Hash {
        let mut variables = Vec::from_iter(env::vars_os());
        variables.retain(|(name, _)| SHELL_VARIABLES.iter().all(|own| name != own));
        variables.sort();
        Hash::of_json(&(
            &check.base.tree,
            variables,
            &self.config().sandbox,
            self.terms.was_unconfined,
        ))
    }
}
