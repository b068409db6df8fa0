//! Where a run stands, as data.

use munjigi_protocol::{Ending, Label};

use crate::{App, ProposedRule, State, Summary};

pub struct Status {
    pub summary: Summary,
    /// The run's own branches that still exist.
    pub branches: Vec<String>,
    /// Whether a `queue run` is there to resume it.
    pub has_queue: bool,
}

impl App {
    pub fn status(&self, summary: Summary) -> Status {
        let prefix = format!("munjigi/{}", summary.run.id);
        let branches = self.store.repository.branches(&prefix).unwrap_or_default();
        let has_queue =
            summary.job.is_queued && self.store.queue_dir().looks_after(&summary.run.id);
        Status { summary, branches, has_queue }
    }

    /// Whether one of the run's lessons has come up before, so that `learn` proposes a rule.
    pub fn has_proposal_from(&self, summary: &Summary) -> bool {
        let is_from_run = |it: &ProposedRule| it.cases.iter().any(|it| it.run == summary.run.id);
        summary.harvest.lessons().next().is_some()
            && self.store.proposals().is_ok_and(|all| all.iter().any(is_from_run))
    }
}

impl Summary {
    /// A review or an audit succeeds only if it found nothing that must be mended.
    pub fn has_succeeded(&self) -> bool {
        match &self.ending {
            Some(Ending::Reviewed { comments, .. }) => {
                comments.iter().all(|comment| comment.label != Label::Must)
            }
            Some(Ending::Audited(audit)) => audit.is_sound(),
            _ => self.state() == State::Done,
        }
    }
}
