//! What others do to the pull request's two branches while it is open.

use munjigi_protocol::step::{ListChanges, Merge, Rebase};
use munjigi_protocol::{Choice, Commit, Note, Setback};

use super::{Progress, Watcher, leaves};
use crate::Halt;

/// How often the base may move on before the person is asked. When many pull requests go into one
/// branch, each merge puts all the others behind.
const UPDATES: u32 = 20;

impl Watcher<'_> {
    pub(super) async fn catch_up(&mut self, tip: Commit) -> Progress {
        self.updates += 1;
        if self.updates.is_multiple_of(UPDATES + 1) {
            let setback = Setback::KeepsFallingBehind { times: self.updates };
            return Ok(leaves(&self.ask(setback, &[Choice::Retry]).await?));
        }
        self.base = tip;
        self.revise(Vec::new()).await
    }

    /// Someone else has moved the pull request's branch to `head`. If the person agrees, that counts
    /// as an edit by hand, and is checked and reviewed with the rest.
    pub(super) async fn take_in(&mut self, head: Commit, base: Option<Commit>) -> Progress {
        let (run, base) = (self.run, base.unwrap_or_else(|| self.base.clone()));
        // They may have merged the base branch, whose files are not their doing.
        let of_base = self.changed_files(&self.base, &base).await?;
        let unlike_base = self.changed_files(&base, &head).await?;
        let mut files = self.changed_files(&self.head, &head).await?;
        files.retain(|file| !of_base.contains(file) || unlike_base.contains(file));
        let setback = Setback::Pushed { head: head.id.clone(), files: files.clone() };
        let answer = self.ask(setback, &[Choice::Include, Choice::Retry]).await?;
        if answer.choice != Choice::Include {
            return Ok(leaves(&answer));
        }

        self.restore().await?;
        let Some(work) = self.works.last_mut() else { return Ok(None) };
        let (slice, branch) = (work.slice.id.clone(), work.branch.clone());
        let key = run.attempt_at("pushed", &slice);
        let theirs =
            Rebase { base: self.head.clone(), head: head.clone(), onto: work.head.clone(), branch };
        work.take_merged(run.step(key.join("merge"), Merge(theirs)).await?);
        if !files.is_empty() {
            run.note(key.join("edited"), Note::EditedByHand { slice, files: files.clone() })?;
            run.steering.borrow_mut().note_edited(files);
        }
        (self.head, self.base) = (head, base);
        self.revise(Vec::new()).await
    }

    async fn changed_files(&self, from: &Commit, to: &Commit) -> Result<Vec<String>, Halt> {
        let list = ListChanges { from: from.clone(), to: to.clone() };
        let changes = self.run.step(self.run.attempt("pushed"), list).await?;
        Ok(changes.into_iter().map(|change| change.path).collect())
    }
}
