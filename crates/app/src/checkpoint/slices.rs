//! What each slice's authors have written, and what the person has said to them.

use std::collections::HashMap;
use std::path::Path;

use munjigi_flow::proposed_commit_message;
use munjigi_protocol::{
    Action, Answer, BuildNote, Checkpoint, Choice, CommentThread, Commit, Note, ObjectId, Outcome,
    Product, Rejection, Remark, Role, SavedSlice, SliceId, StepKey, ThreadState, Topic,
};

use super::{Fact, Source};
use crate::Error;
use crate::engine::Salvaged;

pub(super) struct SliceHistory<'a> {
    source: Source<'a>,
    /// The slice whose step made each commit, or `None` for one that belongs to no slice.
    makers: HashMap<&'a ObjectId, Option<&'a SliceId>>,
    repositories: HashMap<&'a SliceId, Option<&'a str>>,
    /// The slices that are being built, in the order in which they are merged.
    planned: Vec<&'a SliceId>,
    /// The folders of the trees that the person has open and has not discarded.
    open_trees: HashMap<&'a SliceId, &'a Path>,
}

impl<'a> SliceHistory<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        let job = source.job;
        let bases = job.route.checkouts.iter().map(|it| &it.base).chain([&job.base]);
        Self {
            source,
            makers: bases.map(|base| (&base.id, None)).collect(),
            repositories: HashMap::new(),
            planned: Vec::new(),
            open_trees: HashMap::new(),
        }
    }

    pub(super) fn take_in(&mut self, saved: &mut Checkpoint, fact: Fact<'a>) {
        match fact {
            Fact::Finished(key, action, outcome) => self.take_outcome(saved, key, action, outcome),
            Fact::Noted(key, note) => self.take_note(saved, key, note),
            Fact::Asked(Topic::Blocked { role: Role::Builder, slice: Some(id), reason }) => {
                self.slice(saved, id).blocker = Some(reason.clone());
            }
            Fact::Asked(Topic::Editing { slice, dir, .. }) => {
                self.open_trees.insert(slice, dir);
                self.slice(saved, slice).is_wanted = true;
            }
            Fact::Answered(key, topic, answer) => self.take_answer(saved, key, topic, answer),
            Fact::Asked(..) => {}
            Fact::Restored => self.open_trees.clear(),
        }
    }

    fn take_outcome(
        &mut self,
        saved: &mut Checkpoint,
        key: &'a StepKey,
        action: &Action,
        outcome: &'a Outcome,
    ) {
        if let Some(commit) = outcome.commit() {
            self.makers.entry(&commit.id).or_insert(key.slice.as_ref());
        }
        // In a stack, a slice stands on its parent's commit.
        if let Outcome::MakeCommits(ids) = outcome {
            self.makers.extend(ids.iter().map(|id| (id, None)));
        }
        if let Outcome::Listen(remarks) = outcome {
            remarks.iter().for_each(|remark| self.take_remark(saved, remark));
        }
        let Some(id) = &key.slice else { return };
        self.repositories.insert(id, key.repository.as_deref());
        match (action, outcome) {
            (Action::Turn { role, .. }, Outcome::Turn(turn)) => {
                let Some(written) = &turn.written else { return };
                let slice = self.slice(saved, id);
                take_written(slice, *role, written, turn.answer.is_err());
                let message = turn.answer.as_deref().ok().and_then(proposed_commit_message);
                if let (Role::Builder, Some(message)) = (role, message) {
                    slice.commit_message = message;
                }
            }
            (_, Outcome::TakeTree(edited)) if self.open_trees.remove(id).is_some() => {
                take_whole(self.slice(saved, id), edited);
            }
            _ => {}
        }
    }

    pub(super) fn take_remark(&self, saved: &mut Checkpoint, remark: &Remark) {
        match remark {
            Remark::Words { slice, text, attachments, .. } => {
                saved.attachments.extend(attachments.iter().map(|it| (slice.clone(), it.clone())));
                saved.words.push((slice.clone(), text.clone()));
                // What is said to all reaches the last slice, if the others are finished.
                if let Some(id) = slice.as_ref().or(self.planned.last().copied()) {
                    self.slice(saved, id).is_submitted = false;
                }
            }
            Remark::Edit { slice } => self.slice(saved, slice).is_wanted = true,
            Remark::Checks { lines } => replace_checks(saved, lines.clone()),
            Remark::Amend { .. } | Remark::Approval { .. } => {}
        }
    }

    fn take_note(&mut self, saved: &mut Checkpoint, key: &StepKey, note: &'a Note) {
        match (note, &key.slice) {
            (Note::Build(BuildNote::Planned { slices, .. }), _) => {
                self.planned = slices.iter().map(|slice| &slice.id).collect();
            }
            (Note::Build(BuildNote::Assured(report)), _) => saved.remember(&report.defects),
            (Note::EditedByHand { files, .. }, _) => saved.edited_by_hand.extend_from_slice(files),
            (Note::Build(BuildNote::Replied { comment, reply }), _) => {
                let thread = saved.comments.iter_mut().find(|thread| thread.id == *comment);
                thread.into_iter().for_each(|thread| thread.reply = Some(reply.clone()));
            }
            (Note::Reviewed { role: Role::Reviewer, .. }, Some(id)) => {
                self.slice(saved, id).was_judged = true;
            }
            (Note::Claimed { role: Role::Builder, summary }, Some(id)) => {
                let slice = self.slice(saved, id);
                (slice.is_submitted, slice.summary) = (true, summary.clone());
            }
            (Note::Build(BuildNote::Milestone(reached)), Some(id))
                if reached.product == Product::Code =>
            {
                // Git may have collected a commit that a later one has replaced.
                let Ok(commit) = self.commit_named(key, &reached.commit) else { return };
                let slice = self.slice(saved, id);
                take_whole(slice, &commit);
                (slice.is_submitted, slice.accepted_files) = (true, reached.files.clone());
                slice.was_judged = true;
            }
            _ => {}
        }
    }

    fn take_answer(
        &mut self,
        saved: &mut Checkpoint,
        key: &StepKey,
        topic: &Topic,
        answer: &Answer,
    ) {
        match (topic, &answer.choice) {
            (Topic::Land(gate), _) => {
                let files =
                    |&id: &&SliceId| (id.clone(), self.slice(saved, id).accepted_files.clone());
                let slices = Vec::from_iter(self.planned.iter().map(files));
                gate.take_comments(answer, &slices, &mut saved.comments);
            }
            (Topic::Stuck { rejection: Rejection::Unanswered(ids), .. }, Choice::Accept) => {
                CommentThread::mark(&mut saved.comments, ids, ThreadState::Waived);
            }
            _ => {}
        }
        let named = match &answer.choice {
            Choice::Check => return replace_checks(saved, Vec::from_iter(answer.note.clone())),
            Choice::SendBack(slice) | Choice::Hand(slice) => {
                slice.as_ref().or(key.slice.as_ref()).or(self.planned.first().copied())
            }
            _ => key.slice.as_ref(),
        };
        let Some(id) = named else { return };
        if !matches!(answer.choice, Choice::Change | Choice::Run) {
            saved.words.extend(answer.note.clone().map(|note| (Some(id.clone()), note)));
        }
        let slice = self.slice(saved, id);
        slice.blocker = None;
        slice.is_wanted = matches!(answer.choice, Choice::Hand(_));
        match (topic, &answer.choice) {
            (Topic::NeedsFiles { role, files, .. }, Choice::Allow) => match role {
                Role::Tester => slice.granted_to_tester.extend_from_slice(files),
                _ => slice.granted.extend_from_slice(files),
            },
            (Topic::Conflict { .. }, Choice::Rebuild) => {
                saved.slices.retain(|slice| slice.id != *id)
            }
            (Topic::Editing { .. }, Choice::Discard) => drop(self.open_trees.remove(id)),
            (_, Choice::Afresh(agent)) => {
                (slice.code, slice.is_submitted) = (slice.base.clone(), false);
                saved.builders.extend(agent.clone().map(|agent| (id.clone(), agent)));
            }
            // Comments alone reach their own slices, which may be others.
            (Topic::Land(_), Choice::SendBack(_)) if answer.note.is_none() => {}
            (_, Choice::SendBack(_)) => slice.is_submitted = false,
            (Topic::Stuck { .. }, Choice::Retry) => slice.is_submitted = false,
            _ => {}
        }
    }

    /// A salvaged tree is that of a turn which was cut short, or else the person's.
    pub(super) fn take_salvaged(
        &self,
        saved: &mut Checkpoint,
        under_way: &HashMap<&StepKey, &Action>,
        salvaged: Salvaged,
    ) {
        let turn = under_way.iter().find(|(key, _)| key.to_string() == salvaged.step);
        let of_person = self.open_trees.iter().find(|(_, dir)| **dir == salvaged.dir);
        if let Some((StepKey { slice: Some(id), .. }, Action::Turn { role, .. })) = turn {
            take_written(self.slice(saved, id), *role, &salvaged.commit, true);
        } else if let Some((id, _)) = of_person {
            take_whole(self.slice(saved, id), &salvaged.commit);
            saved.edited_by_hand.extend(salvaged.changed);
        }
    }

    /// A slice's base is the newest commit below its work that none of its own steps made. Slices
    /// with no work are dropped.
    pub(super) fn find_bases(&self, saved: &mut Checkpoint) -> Result<(), Error> {
        for mut slice in std::mem::take(&mut saved.slices) {
            match self.repositories.get(&slice.id) {
                Some(name) => slice.repository = name.map(String::from),
                // It has had no step in this log, so any work is from the run that was rewound.
                None if slice.code == slice.base && slice.tests.is_none() => continue,
                None => {}
            }
            let repository = (self.source.repository)(slice.repository.as_deref())?;
            let has_code = slice.code != slice.base || slice.blocker.is_some() || slice.is_wanted;
            let head = if has_code { Some(&slice.code) } else { slice.tests.as_ref() };
            let Some(head) = head else { continue };
            let is_base = |id: &ObjectId| {
                let has_landed = saved.landings.iter().any(|it| it.landed.commit.id == *id);
                *id == slice.base.id
                    || has_landed
                    || self.makers.get(id).is_some_and(|it| *it != Some(&slice.id))
            };
            let Some(base) = repository.ancestor_where(&head.id, is_base)? else { continue };
            if !has_code {
                slice.code = base.clone();
            }
            saved.slices.push(SavedSlice { base, ..slice });
        }
        Ok(())
    }

    fn commit_named(&self, key: &StepKey, id: &ObjectId) -> Result<Commit, Error> {
        Ok((self.source.repository)(key.repository.as_deref())?.commit_named(id.as_str())?)
    }

    /// A slice that is met for the first time is on the run's base, until its own is found.
    fn slice<'s>(&self, saved: &'s mut Checkpoint, id: &SliceId) -> &'s mut SavedSlice {
        let index = saved.slices.iter().position(|slice| slice.id == *id).unwrap_or_else(|| {
            saved.slices.push(SavedSlice::untouched(id.clone(), &self.source.job.base));
            saved.slices.len() - 1
        });
        &mut saved.slices[index]
    }
}

/// Whatever the builder has written is judged by the new checks before it has another turn.
fn replace_checks(saved: &mut Checkpoint, lines: Vec<String>) {
    saved.checks = Some(lines);
    for slice in &mut saved.slices {
        (slice.blocker, slice.is_submitted) = (None, slice.code != slice.base);
    }
}

fn take_written(slice: &mut SavedSlice, role: Role, written: &Commit, was_cut_short: bool) {
    if role == Role::Tester {
        slice.tests = Some(written.clone());
    } else {
        (slice.code, slice.is_submitted) = (written.clone(), false);
        slice.was_cut_short = was_cut_short;
    }
}

/// For a commit whose tests can be trusted too.
fn take_whole(slice: &mut SavedSlice, commit: &Commit) {
    (slice.code, slice.tests) = (commit.clone(), Some(commit.clone()));
}
