//! A run's change so far, from its log and from what its authors are writing now.

use std::collections::HashMap;
use std::process::Command;

use munjigi_durable::Record;
use munjigi_protocol::{
    Action, BuildNote, Checkpoint, Commit, Event, Landed, Note, ObjectId, Outcome, PlannedSlice,
    Product, PullNote, Rebased, Role, SliceId, StepKey, Task, Topic,
};
use munjigi_worker::written_so_far;

use crate::{Error, Repository, Store, Summary, Viewer};

/// What a run changes in one repository, up to one land gate.
pub struct RepoChange {
    pub repository: Repository,
    /// The checkout's name, or `None` for the run's own repository.
    pub name: Option<String>,
    pub base: Commit,
    pub head: Commit,
    /// The slice that is merged last. A review has none.
    pub(crate) last_slice: Option<SliceId>,
}

impl RepoChange {
    /// Gives `each` the pieces of its patch. The paths of another repository begin with its name.
    pub fn stream_patch(&self, each: impl FnMut(&[u8])) -> Result<(), Error> {
        Ok(self.repository.stream_patch([&self.base, &self.head], self.name.as_deref(), each)?)
    }

    /// The command that shows it in the person's terminal.
    pub fn viewer(&self, viewer: Viewer) -> Command {
        self.repository.viewer(viewer, [&self.base, &self.head], self.name.as_deref())
    }
}

/// Slices that land together.
struct Part<'a> {
    repository: Option<&'a str>,
    /// In the order in which they are merged.
    slices: Vec<&'a SliceId>,
    /// The slices as one change, unless one of them has been worked on since.
    whole: Option<Whole<'a>>,
    /// Whether each slice is committed by itself, so that no later commit or gate has them all.
    is_stacked: bool,
}

enum Whole<'a> {
    AtGate {
        base: &'a Commit,
        head: &'a Commit,
    },
    Committed(&'a [ObjectId]),
    /// As its pull request has it, after further commits.
    Revised(&'a Landed),
}

#[derive(Default)]
struct SliceWork<'a> {
    head: Option<&'a ObjectId>,
    has_code: bool,
    /// A turn that adds to `head`, and has not finished.
    turn: Option<&'a StepKey>,
    /// Whether an overlay now puts back files that such a turn should not have changed. Other
    /// overlays only try one commit's tests on another's code.
    may_be_undone: bool,
    /// What was taken from the person's tree, which they may yet discard.
    edited: Option<&'a ObjectId>,
}

#[derive(Default)]
struct History<'a> {
    parts: Vec<Part<'a>>,
    slices: HashMap<&'a SliceId, SliceWork<'a>>,
    /// The slice whose step made each commit, or `None` for one that belongs to no slice.
    makers: HashMap<&'a ObjectId, Option<&'a SliceId>>,
}

impl Store {
    /// In the order in which they land. It is empty until something has been written.
    pub(crate) fn changes(
        &self,
        summary: &Summary,
        records: &[Record<Event>],
    ) -> Result<Vec<RepoChange>, Error> {
        let job = &summary.job;
        if let Task::Review(inspection) = &job.task {
            let (repository, base) = (self.repository.clone(), inspection.from.clone());
            let head = job.base.clone();
            return Ok(vec![RepoChange { repository, name: None, base, head, last_slice: None }]);
        }
        let mut history = History::default();
        let bases = job.route.checkouts.iter().map(|it| &it.base).chain([&job.base]);
        history.makers.extend(bases.map(|base| (&base.id, None)));
        records.iter().for_each(|record| history.take_in(&record.event));

        let mut changes = Vec::new();
        for part in &history.parts {
            let repository = self.repository_named(summary, part.repository)?;
            let named = |revision: &str| repository.commit_named(revision);
            let ends = match part.whole {
                Some(Whole::AtGate { base, head }) => Some((base.clone(), head.clone())),
                Some(Whole::Revised(it)) => Some((it.base.clone(), it.commit.clone())),
                Some(Whole::Committed(ids @ [first, ..])) => {
                    Some((named(&format!("{first}^"))?, named(ids[ids.len() - 1].as_str())?))
                }
                _ => history.combined(part, &repository, summary)?,
            };
            let Some((base, head)) = ends.filter(|(base, head)| base.tree != head.tree) else {
                continue;
            };
            let (name, last_slice) = (part.repository.map(String::from), part.slices.last());
            changes.push(RepoChange {
                repository,
                name,
                base,
                head,
                last_slice: last_slice.copied().cloned(),
            });
        }
        Ok(changes)
    }
}

impl<'a> History<'a> {
    fn take_in(&mut self, event: &'a Event) {
        match event {
            Event::StepStarted { key, action: Action::Turn { role, .. }, .. } => {
                let Some(id) = &key.slice else { return };
                let slice = self.slices.entry(id).or_default();
                slice.has_code |= *role == Role::Builder;
                // Tests that are written after the code are on a commit of their own, without it.
                let adds = *role == Role::Builder || (*role == Role::Tester && !slice.has_code);
                (slice.turn, slice.may_be_undone) = (adds.then_some(key), false);
                if adds {
                    self.reopen();
                }
            }
            Event::StepFinished { key, outcome, .. } => self.take_outcome(key, outcome),
            Event::Noted { key, note } => self.take_note(key, note),
            Event::Asked { question, .. } => {
                if let (Topic::Land(gate), Some(part)) = (&question.topic, self.parts.last_mut()) {
                    let whole = Whole::AtGate { base: &gate.base, head: &gate.commit };
                    part.whole = (!gate.is_of_slice()).then_some(whole);
                    part.is_stacked = !gate.notices.stack.is_empty();
                }
            }
            Event::Restored { checkpoint, .. } => self.take_checkpoint(checkpoint),
            _ => {}
        }
    }

    fn take_outcome(&mut self, key: &'a StepKey, outcome: &'a Outcome) {
        if let (Outcome::MakeCommits(ids), Some(part)) = (outcome, self.parts.last_mut()) {
            self.makers.extend(ids.iter().map(|id| (id, None)));
            if !part.is_stacked {
                part.whole = Some(Whole::Committed(ids));
            }
        }
        let made = outcome.commit().map(|commit| &commit.id);
        if let Some(commit) = made {
            self.makers.entry(commit).or_insert(key.slice.as_ref());
        }
        let Some(id) = &key.slice else { return };
        let slice = self.slices.entry(id).or_default();
        let is_its_work = match outcome {
            Outcome::Turn(_) => {
                slice.may_be_undone = slice.turn.take().is_some();
                slice.may_be_undone
            }
            Outcome::Overlay(_) => slice.may_be_undone,
            Outcome::Mix(_) => {
                slice.may_be_undone = false;
                false
            }
            Outcome::TakeTree(_) => {
                slice.edited = made;
                false
            }
            Outcome::RunHooks(_)
            | Outcome::Relock(_)
            | Outcome::Merge(_)
            | Outcome::Rebase(Rebased::Clean(_)) => true,
            _ => false,
        };
        if let Some(commit) = made.filter(|_| is_its_work) {
            self.advance(id, commit);
        }
    }

    fn take_note(&mut self, key: &'a StepKey, note: &'a Note) {
        match (note, &key.slice) {
            (Note::Build(BuildNote::Planned { slices, .. }), _) => self.plan(key, slices),
            (Note::Build(BuildNote::Milestone(reached)), Some(id))
                if reached.product == Product::Code =>
            {
                self.advance(id, &reached.commit)
            }
            (Note::Pull(PullNote::Revised(landing)), _) => {
                let is_its = |part: &&mut Part| part.slices.iter().copied().eq(&landing.slices);
                if let Some(part) = self.parts.iter_mut().rfind(is_its) {
                    part.whole = Some(Whole::Revised(&landing.landed));
                }
            }
            (Note::EditedByHand { slice: id, .. }, _) => {
                if let Some(edited) = self.slices.get(id).and_then(|slice| slice.edited) {
                    self.advance(id, edited);
                }
            }
            _ => {}
        }
    }

    fn take_checkpoint(&mut self, checkpoint: &'a Checkpoint) {
        for saved in &checkpoint.slices {
            self.makers.entry(&saved.base.id).or_insert(None);
            let work = SliceWork { head: Some(&saved.code.id), ..SliceWork::default() };
            self.slices.insert(&saved.id, SliceWork { has_code: saved.code != saved.base, ..work });
        }
    }

    /// A new plan takes the place of the last one, unless that one's slices have been committed.
    fn plan(&mut self, key: &'a StepKey, planned: &'a [PlannedSlice]) {
        let slices = Vec::from_iter(planned.iter().map(|slice| &slice.id));
        // After a checkpoint, each slice of a stack is planned again by itself.
        let is_within =
            |it: &Part| it.is_stacked && matches!(slices[..], [only] if it.slices.contains(&only));
        if self.parts.last().is_some_and(is_within) {
            return;
        }
        self.parts.pop_if(|last| {
            !(last.is_stacked
                || matches!(last.whole, Some(Whole::Committed(_) | Whole::Revised(_))))
                || last.slices.iter().any(|id| slices.contains(id))
        });
        self.parts.push(Part {
            repository: key.repository.as_deref(),
            slices,
            whole: None,
            is_stacked: false,
        });
    }

    fn advance(&mut self, slice: &'a SliceId, head: &'a ObjectId) {
        if self.slices.entry(slice).or_default().head.replace(head) != Some(head) {
            self.reopen();
        }
    }

    fn reopen(&mut self) {
        if let Some(part) = self.parts.last_mut() {
            part.whole = None;
        }
    }

    /// The base of the part's first slice, and that with the work of all of them.
    fn combined(
        &self,
        part: &Part<'_>,
        repository: &Repository,
        summary: &Summary,
    ) -> Result<Option<(Commit, Commit)>, Error> {
        let mut ends: Option<(Commit, Commit)> = None;
        for &id in &part.slices {
            let Some(slice) = self.slices.get(id) else { continue };
            let unfinished = slice.turn.map(|key| of_unfinished_turn(key, repository, summary));
            let Some(head) = unfinished.transpose()?.flatten().or(slice.head.cloned()) else {
                continue;
            };
            let is_base =
                |commit: &ObjectId| self.makers.get(commit).is_some_and(|it| *it != Some(id));
            let Some(base) = repository.ancestor_where(&head, is_base)? else { continue };
            let head = repository.commit_named(head.as_str())?;
            ends = Some(match ends {
                None => (base, head),
                Some((first, so_far)) if so_far.tree == base.tree => (first, head),
                Some((first, so_far)) => (first, repository.combine(&base, &head, &so_far)?),
            });
        }
        Ok(ends)
    }
}

/// What the turn has written is in its tree. When a run ends, that goes to the slice's branch.
pub(crate) fn of_unfinished_turn(
    key: &StepKey,
    repository: &Repository,
    summary: &Summary,
) -> Result<Option<ObjectId>, Error> {
    let (step, run) = (key.to_string(), &summary.run);
    Ok(match written_so_far(repository, &run.trees_in(key.repository.as_deref()), &step)? {
        Some(commit) => Some(commit.id),
        None => repository.tip_with_subject(&format!("munjigi/{}", run.id), &step)?,
    })
}
