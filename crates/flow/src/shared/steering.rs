//! What the person says and edits while a run is under way.

use futures_util::FutureExt;
use munjigi_protocol::step::{Listen, OpenTree, TakeTree};
use munjigi_protocol::{
    Attachment, Change, Checkpoint, Choice, CommentThread, Commit, Note, OpenedTree, Remark,
    RepoPath, SliceId, StepKey, Topic,
};
use munjigi_text::shorten;

use crate::Halt;
use crate::shared::patch::LineCounts;
use crate::shared::{Feedback, Reopen, Run};

/// How much of the person's edits is quoted in every later turn.
const EDIT_CHARS: usize = 6000;

#[derive(Default)]
pub(crate) struct Steering {
    words: Vec<(Option<SliceId>, String)>,
    attachments: Vec<(Option<SliceId>, Attachment)>,
    /// What the person has written on lines at land gates, oldest first.
    pub(crate) comments: Vec<CommentThread>,
    /// The slices whose trees the person is waiting for.
    wanted: Vec<SliceId>,
    edited: Vec<String>,
    edits: Vec<Edit>,
    /// The checks that the person has given a fix in place of its first ones.
    pub(crate) checks: Option<Vec<String>>,
}

struct Edit {
    /// The files that the person changed, without those that they have since given to an agent.
    changes: Vec<Change>,
    lines: LineCounts,
    patch: String,
}

impl Edit {
    fn is_undone_by(&self, later: &Change, lines: &LineCounts) -> bool {
        let Some(own) = self.changes.iter().find(|own| own.path == later.path) else {
            return false;
        };
        let is_put_back = match (&own.old, &own.new, &later.new) {
            (Some(old), Some(new), Some(now)) => {
                (old.id != new.id && now.id == old.id)
                    || (old.mode != new.mode && now.mode == old.mode)
            }
            (_, new, now) => new.is_some() != now.is_some(),
        };
        is_put_back || self.lines.is_undone_by(lines, &later.path)
    }
}

impl Steering {
    pub(crate) fn restored(checkpoint: &Checkpoint) -> Self {
        let wanted = checkpoint.slices.iter().filter(|it| it.is_wanted).map(|it| it.id.clone());
        Self {
            words: checkpoint.words.clone(),
            attachments: checkpoint.attachments.clone(),
            comments: checkpoint.comments.clone(),
            wanted: wanted.collect(),
            edited: checkpoint.edited_by_hand.clone(),
            checks: checkpoint.checks.clone(),
            ..Self::default()
        }
    }

    /// How many remarks the person has made.
    pub(crate) fn said(&self) -> usize {
        self.words.len()
    }

    /// Whether any remark after the first `heard` is for `slice`. `None` asks about those for
    /// everyone.
    pub(crate) fn has_news(&self, heard: usize, slice: Option<&SliceId>) -> bool {
        self.words.iter().skip(heard).any(|(to, _)| to.as_ref() == slice)
    }

    /// What any role that works on `slice` is told.
    pub(crate) fn briefing(&self, slice: Option<&SliceId>) -> Vec<Feedback> {
        let words = self.words_for(slice);
        let edited = (!self.edited.is_empty()).then(|| {
            let patch = String::from_iter(self.edits.iter().map(|edit| edit.patch.as_str()));
            Feedback::ByHand { files: self.edited.clone(), patch: shorten(&patch, EDIT_CHARS) }
        });
        let remarks = (!words.is_empty()).then_some(Feedback::Remarks(words));
        remarks.into_iter().chain(edited).collect()
    }

    /// The remarks for everyone, and those for `slice`.
    pub(crate) fn words_for(&self, slice: Option<&SliceId>) -> Vec<String> {
        let words = self.words.iter().filter(|(to, _)| to.is_none() || to.as_ref() == slice);
        words.map(|(_, text)| text.clone()).collect()
    }

    pub(crate) fn want(&mut self, slice: &SliceId) {
        self.wanted.push(slice.clone());
    }

    pub(crate) fn is_wanted(&self, slice: &SliceId) -> bool {
        self.wanted.contains(slice)
    }

    pub(crate) fn edited(&self) -> &[String] {
        &self.edited
    }

    /// Takes in that a person has changed these files, outside any lane.
    pub(crate) fn note_edited(&mut self, files: Vec<String>) {
        self.edited.extend(files);
        self.edited.sort();
        self.edited.dedup();
    }

    pub(crate) fn is_undone_by(&self, change: &Change, lines: &LineCounts) -> bool {
        self.edits.iter().any(|edit| edit.is_undone_by(change, lines))
    }

    /// The person lets an agent change what they have so far edited in these.
    pub(crate) fn release(&mut self, files: &[RepoPath]) {
        for edit in &mut self.edits {
            edit.changes.retain(|change| !files.iter().any(|file| file.covers(&change.path)));
        }
    }

    /// Forgets the person's edits, since the work that held them is gone. What they said stays.
    pub(crate) fn start_over(&mut self) {
        (self.wanted, self.edited, self.edits) = Default::default();
    }
}

impl Run<'_> {
    /// What the person has attached for a role that works on `slice`, oldest first.
    pub(crate) fn attachments_for(&self, slice: Option<&SliceId>) -> Vec<Attachment> {
        let steering = self.steering.borrow();
        let said =
            steering.attachments.iter().filter(|(to, _)| to.is_none() || to.as_ref() == slice);
        self.job.attachments.iter().chain(said.map(|(_, it)| it)).cloned().collect()
    }

    pub(crate) async fn listen(&self) -> Result<(), Halt> {
        self.listen_at(self.attempt("listen")).boxed_local().await
    }

    pub(crate) async fn listen_at(&self, key: StepKey) -> Result<(), Halt> {
        let remarks = self.step(key, Listen).await?;
        let mut amendment = None;
        for remark in remarks {
            let mut steering = self.steering.borrow_mut();
            match remark {
                Remark::Amend { note } if self.is_building.get() => {
                    let by_architect = |note| Reopen::Architect(vec![Feedback::Person(note)]);
                    amendment = Some(note.map_or(Reopen::Person, by_architect));
                }
                Remark::Amend { note } => steering.words.extend(note.map(|text| (None, text))),
                Remark::Checks { lines } => {
                    steering.checks = Some(lines);
                    amendment = amendment.or(self.is_building.get().then_some(Reopen::Checks));
                }
                Remark::Words { slice, text, attachments, .. } => {
                    steering
                        .attachments
                        .extend(attachments.into_iter().map(|it| (slice.clone(), it)));
                    steering.words.push((slice, text));
                }
                Remark::Edit { slice } => steering.wanted.push(slice),
                Remark::Approval { .. } => {}
            }
        }
        if let Some(why) = amendment {
            return Err(self.redesign(why).await);
        }
        self.halt_if_redesigning()
    }

    /// Gives the person the slice's tree, which they are waiting for. `None` if they changed nothing.
    pub(crate) async fn edit_by_hand(
        &self,
        slice: &SliceId,
        start: &Commit,
        branch: &str,
    ) -> Result<Option<Commit>, Halt> {
        let tree =
            OpenTree { slice: slice.clone(), start: start.clone(), branch: branch.to_owned() };
        let (key, slice) = (self.attempt_at("edit", slice), slice.clone());
        let OpenedTree { dir, edits } = self.step(key.join("open"), tree.clone()).await?;
        let topic = Topic::Editing { slice: slice.clone(), dir: dir.clone(), edits };
        let answer = self.ask(key.join("question"), topic).await?;
        let edited = self.step(key.join("take"), TakeTree { opened: tree.clone(), dir }).await?;
        // A request for the tree that came while it was open is taken in here, so that it does not
        // open the tree again.
        self.listen().await?;
        self.steering.borrow_mut().wanted.retain(|wanted| *wanted != slice);
        let said = answer.note.map(|note| (Some(slice.clone()), note));
        self.steering.borrow_mut().words.extend(said);
        if answer.choice == Choice::Discard || edited.tree == tree.start.tree {
            return Ok(None);
        }
        let diff = self.diff(key.join("diff"), &tree.start, &edited).await?;
        let files: Vec<_> = diff.paths().map(String::from).collect();
        let patch = self.text(&diff.patch)?;
        self.note(key.join("edited"), Note::EditedByHand { slice, files: files.clone() })?;

        let mut steering = self.steering.borrow_mut();
        steering.edits.push(Edit { changes: diff.changes, lines: LineCounts::of(&patch), patch });
        steering.note_edited(files);
        Ok(Some(edited))
    }
}
