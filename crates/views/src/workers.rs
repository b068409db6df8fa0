//! What is said of steps on other machines.

use munjigi_app::{Summary, WorkersError};
use munjigi_protocol::{Action, Placement, StepKey};

use crate::{Explain, Explanation, Messages, say};

/// `text` about a step, with the worker that has it, if one does.
pub(crate) fn with_worker(text: String, worker: Option<&str>, words: Messages) -> String {
    match worker {
        Some(worker) => say!(words, "workers-on", text, worker),
        None => text,
    }
}

/// `None` for news that is only bookkeeping.
pub(crate) fn placed(key: &StepKey, placement: &Placement, summary: &Summary) -> Option<String> {
    let words = Messages(summary.job.language);
    let is_turn =
        summary.under_way.iter().any(|it| it.0 == *key && matches!(it.1, Action::Turn { .. }));
    Some(match placement {
        Placement::Lost { worker } if is_turn => say!(words, "workers-lost-turn", worker, key),
        Placement::Lost { worker } => say!(words, "workers-lost", worker, key),
        Placement::Unconfined { worker } => say!(words, "workers-unconfined", worker),
        Placement::Sent { .. } | Placement::Began { .. } | Placement::Abandoned => return None,
    })
}

impl Explain for WorkersError {
    fn explain(&self, words: Messages) -> Explanation {
        let with = |hint| Explanation::bad_input(words.reason(self), hint);
        match self {
            Self::NoProgram => with(say!(words, "workers-hint-install")),
            Self::NoRemote | Self::NoSuchRemote(_) => with(say!(words, "workers-hint-remote")),
            Self::RemoteNotChosen { name, .. } => with(say!(words, "workers-hint-choose", name)),
            Self::BadName(_) => with(say!(words, "workers-hint-name")),
            Self::NameInUse(_) => with(say!(words, "workers-hint-other-name")),
            Self::Server { .. } | Self::ProgramEnded(_) => {
                with(say!(words, "workers-hint-server")).failed()
            }
            Self::NoWorker(address) => with(say!(words, "workers-hint-start", address)).failed(),
            Self::OtherBuilds { .. } => with(say!(words, "workers-hint-version")).failed(),
            Self::Failed { remedy: Some(remedy), worker, .. } => {
                with(say!(words, "workers-hint-remedy", worker, remedy)).failed()
            }
            Self::Lost { .. } | Self::Failed { .. } | Self::Unfit(_) => {
                with(say!(words, "workers-hint-mend")).failed()
            }
        }
    }
}
