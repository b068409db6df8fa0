//! `verify`: whether a commit's receipt holds, and whether the logs of runs are intact.

use munjigi_protocol::{CheckOutcome, ProvedCheck, Receipt, RunId};

use crate::config::{self, Loaded};
use crate::trial::Commands;
use crate::{App, Error, Failure, Host, Tried, Verification, project_of};

/// One of a receipt's checks, run again.
pub struct Rerun {
    pub tried: Tried,
    /// Whether the result agrees with the receipt.
    pub holds: bool,
}

pub struct LogCheck {
    pub run: RunId,
    /// The number of events in the log, if it is intact.
    pub events: Result<usize, Error>,
}

impl App {
    pub fn verify_logs(&self) -> Result<Vec<LogCheck>, Failure> {
        let runs = self.store.all()?.into_iter();
        Ok(runs.map(|run| LogCheck { events: run.verify(), run: run.id }).collect())
    }

    /// Runs a receipt's set-up and checks again. `None` if the receipt is missing or has problems.
    pub fn rerun(&self, found: &Verification, host: Host) -> Result<Option<Vec<Rerun>>, Failure> {
        let Some(receipt) = found.receipt.as_ref().filter(|_| found.problems.is_empty()) else {
            return Ok(None);
        };
        let Loaded { mut config, unconfirmed, .. } = self.config()?;
        // An unconfirmed file may have come with the very commit that is being verified.
        if unconfirmed.is_some() {
            config = config::personal()?;
        }
        config.project.setup = match receipt.is_install_unneeded {
            true => project_of(&self.store.repository)
                .map_err(Error::from)?
                .install()
                .map(|it| it.command),
            false => receipt.setup.clone(),
        };
        let checks = receipt.proof.checks.iter();
        let checks =
            Vec::from_iter(checks.filter_map(|it| Some((it.id.clone(), it.command.clone()?))));
        let tried = self.try_checks(host, config, Commands::OfReceipt, &found.commit, &checks)?;
        let rerun = |tried| Rerun { holds: agrees(receipt, &tried), tried };
        Ok(Some(tried.into_iter().map(rerun).collect()))
    }
}

/// A check that had old failures may fail again, in no more tests than the receipt admits to.
fn agrees(receipt: &Receipt, tried: &Tried) -> bool {
    let is_excused = |check: &ProvedCheck| {
        check.id == tried.check && check.outcome == CheckOutcome::NoNewFailures
    };
    let admitted =
        receipt.proof.tests.as_ref().filter(|_| receipt.proof.checks.iter().any(is_excused));
    match (&tried.tests, admitted) {
        (Some(report), _) if !report.has_run_tests() => false,
        (Some(report), Some(tests)) => {
            report.failed <= tests.old_failures.count + tests.flaky.count
        }
        _ => tried.exit.passed(),
    }
}
