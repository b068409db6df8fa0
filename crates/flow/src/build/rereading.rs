//! Which of a slice's reviewers read it again after a change, and what they are given.
//!
//! No change goes unread: the reviewer for correctness is spared only a change that stays within
//! the files of blocking findings, and whoever raised those reads it.

use munjigi_policy::Content;
use munjigi_protocol::{Change, Commit, Diff, Finding, Hash, Lens, StepKey};

use super::{SliceBuild, SliceWork};
use crate::Halt;
use crate::shared::agent::lenses;
use crate::shared::{excerpt, patch};

/// What a reviewer had before it when it last gave a verdict.
#[derive(Clone)]
pub(super) struct LastRead {
    base: Commit,
    pub(super) tree: Commit,
    /// The digest of what the person had said, and of the replies to their comments.
    said: Hash,
}

impl LastRead {
    pub(super) fn is_same_as(&self, now: &Self) -> bool {
        self.is_on_base_of(now) && self.tree.tree == now.tree.tree && self.said == now.said
    }

    fn is_on_base_of(&self, now: &Self) -> bool {
        self.base.tree == now.base.tree
    }
}

/// A reviewer that is to read the slice.
pub(super) struct Reader {
    pub(super) lens: Option<Lens>,
    /// The patch from what it read last. `None` if it is given the whole change.
    pub(super) since: Option<String>,
}

impl SliceBuild<'_> {
    /// What a reviewer of `tree` would have before it now.
    pub(super) fn as_read_now(&self, base: &Commit, tree: &Commit) -> LastRead {
        let remarks = self.run.steering.borrow().words_for(Some(&self.work.slice.id));
        let said = Hash::of_json(&(&self.work.notes, remarks, self.replies()));
        LastRead { base: base.clone(), tree: tree.clone(), said }
    }

    /// Those of `lenses` that have not read the slice, that objected, or whose concern is touched.
    pub(super) async fn readers(
        &self,
        key: &StepKey,
        lenses: &[Option<Lens>],
        now: &LastRead,
    ) -> Result<Vec<Reader>, Halt> {
        let (reviews, mut readers) = (&self.work.reviews, Vec::new());
        for &lens in lenses {
            let Some(last) = reviews.read.get(&lens).filter(|last| last.is_on_base_of(now)) else {
                readers.push(Reader { lens, since: None });
                continue;
            };
            let has_objected = reviews.findings.through(lens).iter().any(|it| it.severity.blocks());
            let key = lens.map_or(key.clone(), |lens| key.join(lens));
            let since = match lens {
                // A lone reviewer may have stopped at the fault, and nobody else has read the rest.
                None if has_objected => None,
                _ => self.changes_since(&key, last, now).await?,
            };
            let has_news = is_for_correctness(lens) && last.said != now.said;
            let is_touched = |(diff, patch): &(Diff, String)| self.touches(lens, diff, patch);
            if has_objected || has_news || since.as_ref().is_some_and(is_touched) {
                let since = since.map(|(_, patch)| excerpt::of_patch(&patch));
                readers.push(Reader { lens, since });
            }
        }
        Ok(readers)
    }

    /// The diff and its patch. `None` if nothing has changed, or the base has too.
    pub(super) async fn changes_since(
        &self,
        key: &StepKey,
        last: &LastRead,
        now: &LastRead,
    ) -> Result<Option<(Diff, String)>, Halt> {
        if !last.is_on_base_of(now) || last.tree.tree == now.tree.tree {
            return Ok(None);
        }
        let diff = self.run.diff(key.join("since"), &last.tree, &now.tree).await?;
        let patch = self.run.text(&diff.patch)?;
        Ok(Some((diff, patch)))
    }

    fn touches(&self, lens: Option<Lens>, diff: &Diff, patch: &str) -> bool {
        let Some(own) = lens else { return true };
        // A minor finding may have been mended, which only its reviewer can say.
        let is_at_hand = |finding: &&Finding| match (&finding.file, finding.line) {
            (Some(file), Some(line)) => patch::touches(patch, file, line),
            (Some(file), None) => diff.paths().any(|path| path == file),
            (None, _) => false,
        };
        lenses::is_touched(own, &self.run.job.config.project, diff, patch)
            || self.work.reviews.findings.through(lens).iter().any(is_at_hand)
            || own == Lens::Correctness && (self.rests_on_judgement() || !self.only_mends(diff))
    }

    /// Whether part of the proof is a reviewer's word, which holds only for the tree that it read.
    fn rests_on_judgement(&self) -> bool {
        !self.plan.judged_with(&self.work.slice).is_empty()
            || !self.work.attempt.proof.assessment.weakened.is_empty()
    }

    /// Whether `diff` has only files that blocking findings name, and new tests for those.
    fn only_mends(&self, diff: &Diff) -> bool {
        let blocking = self.work.reviews.findings.blocking();
        let is_mend = |change: &Change| {
            let is_new_test = change.old.is_none() && Content::of(&change.path) == Content::Tests;
            blocking.iter().any(|it| is_new_test || it.file.as_ref() == Some(&change.path))
        };
        diff.changes.iter().all(is_mend)
    }
}

impl SliceWork {
    /// Lets the reviews stand for the accepted slice, which makes the same change on a new base as
    /// it did in `before`.
    pub(super) fn carry_reviews_over(&mut self, before: &Commit) {
        if self.reviews.read.values().any(|last| last.tree.tree == before.tree) {
            for last in self.reviews.read.values_mut() {
                (last.base, last.tree) = (self.base.clone(), self.head.clone());
            }
        }
    }
}

/// A lone reviewer has no lens, and answers for correctness too.
pub(super) fn is_for_correctness(lens: Option<Lens>) -> bool {
    lens.is_none_or(|lens| lens == Lens::Correctness)
}
