//! Keys for steps, ids for findings, and names for branches.

use munjigi_protocol::{SliceId, StepKey};

use super::Run;

impl Run<'_> {
    /// The key of a new attempt: `stage/1`, then `stage/2`. The numbers never reset, so no key is
    /// used twice.
    pub(crate) fn attempt(&self, stage: &str) -> StepKey {
        self.numbered(StepKey::new(stage))
    }

    /// As `attempt`, for a stage of one slice.
    pub(crate) fn attempt_at(&self, stage: &str, slice: &SliceId) -> StepKey {
        self.numbered(StepKey::of_slice(stage, slice))
    }

    /// For something that is tried several times within one attempt.
    pub(crate) fn next_try(&self, key: &StepKey) -> StepKey {
        key.join("try").join(self.count(&key.to_string()))
    }

    fn numbered(&self, key: StepKey) -> StepKey {
        StepKey { attempt: Some(self.count(&key.to_string())), ..key }
    }

    /// How often `scope` has come up in this run, this time included.
    pub(crate) fn count(&self, scope: &str) -> u32 {
        let mut counts = self.counts.borrow_mut();
        let count = counts.entry(scope.to_owned()).or_default();
        *count += 1;
        *count
    }

    /// How often `scope` has come up so far.
    pub(crate) fn counted(&self, scope: &str) -> u32 {
        self.counts.borrow().get(scope).copied().unwrap_or_default()
    }

    /// An id that no finding of this run has had, whoever raised it and on whatever.
    pub(crate) fn new_finding_id(&self) -> String {
        format!("F{}", self.saved.borrow().findings + self.count("findings"))
    }

    /// A branch of this run that nothing has used yet.
    pub(crate) fn new_branch(&self, name: &str) -> String {
        loop {
            let branch = self.branch(name, self.count(&format!("branch {name}")));
            if !self.saved.borrow().branches.contains(&branch) {
                return branch;
            }
        }
    }

    /// The branch of this name that an earlier release used last, or else a new one.
    pub(crate) fn saved_branch(&self, name: &str) -> String {
        let all = (1..).map(|number| self.branch(name, number));
        let last = all.take_while(|it| self.saved.borrow().branches.contains(it)).last();
        last.unwrap_or_else(|| self.new_branch(name))
    }

    fn branch(&self, name: &str, number: u32) -> String {
        let branch = format!("munjigi/{}/{name}", self.job.run);
        if number == 1 { branch } else { format!("{branch}-{number}") }
    }

    pub(crate) fn snapshot_branch(&self) -> String {
        self.job.run.snapshot_branch()
    }

    /// The branch that holds the change as a whole.
    pub(crate) fn change_branch(&self) -> String {
        format!("munjigi/{}/change", self.job.run)
    }

    /// The branch for commits that mix one tree's code with another's tests.
    pub(crate) fn mixed_branch(&self) -> String {
        format!("munjigi/{}/mixed", self.job.run)
    }
}
