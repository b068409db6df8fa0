//! What a new run takes over from a checkpoint of another. That run is only read, so it may be
//! under way in another process.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use munjigi_protocol::{
    Action, BuildNote, Checkpoint, DesignFile, Event, Gate, Landing, Note, ObjectId, Outcome,
    PastAct, PastDelivery, Published, Remark, RunOrigin, StepKey, Topic,
};

use super::{History, Point, PointKind, Source};
use crate::change::of_unfinished_turn;
use crate::engine::{Salvaged, Seed};
use crate::{Error, Record, State, Store, Summary};

/// What the person asks to be different this time.
pub(crate) struct Wishes {
    pub(crate) note: Option<String>,
    /// Other checks for a fix.
    pub(crate) checks: Vec<String>,
    /// Whether they name a builder, which then takes the place of any that they chose for a slice.
    pub(crate) has_new_builder: bool,
}

impl Store {
    /// `records` is the whole log of the run `old`.
    pub(crate) fn inheritance(
        &self,
        old: &Summary,
        records: &[Record<Event>],
        point: &Point,
        wishes: Wishes,
    ) -> Result<(Seed, RunOrigin), Error> {
        let repository = |name: Option<&str>| self.repository_named(old, name);
        let source = Source { job: &old.job, repository: &repository };
        let (earlier, later) = records.split_at(point.events);
        let (then, is_latest) = (Summary::of(&old.run, earlier)?, point.kind == PointKind::Latest);
        // The new run can go on from a landing only if nothing is to be built differently.
        let goes_on =
            old.state() != State::Done && wishes.note.is_none() && wishes.checks.is_empty();

        let mut history = History::of(source, earlier);
        // A check that was found to be wrong is wrong at every checkpoint.
        history.saved.checks = self.agreed(old, records).checks;
        if is_latest {
            history.hear(&Vec::from_iter(old.unheard().cloned()));
        }
        history.grant(wishes, point);
        let salvaged = if is_latest { history.unfinished_work(old, records)? } else { Vec::new() };
        let mut checkpoint = history.into_checkpoint(salvaged)?;
        checkpoint.branches.clear();
        for slice in &mut checkpoint.slices {
            (slice.blocker, slice.is_wanted) = (None, false);
        }
        if !goes_on {
            (checkpoint.landings, checkpoint.published, checkpoint.deployed) = Default::default();
            (checkpoint.revising, checkpoint.merged) = Default::default();
        }

        let (design, blobs) = (&checkpoint.design, old.run.blobs());
        let draft = match (&design.draft, &then.design) {
            // The person may have edited the file since the run last read it.
            (Some(_), Some(hash)) => {
                let edited = fs::read(old.path_of(DesignFile::Draft)).ok().filter(|_| is_latest);
                Some(edited.map_or_else(|| blobs.get(hash), Ok)?)
            }
            _ => None,
        };
        let texts = design.draft.iter().chain(&design.approved).map(|it| &it.hash);
        let files =
            old.job.attachments.iter().chain(checkpoint.attachments.iter().map(|(_, it)| it));
        let named = texts.chain(files.map(|file| &file.content));
        let blobs = named.map(|hash| blobs.get(hash)).collect::<Result<_, _>>()?;

        let (mut delivered, mut taken_over) = match old.job.origin.clone() {
            Some(origin) => (origin.delivered, origin.taken_over),
            None => Default::default(),
        };
        taken_over.extend(deliveries(source, earlier));
        if !goes_on || point.kind == PointKind::Start {
            delivered.append(&mut taken_over);
        }
        delivered.extend(deliveries(source, later));
        // Git cannot tell that an applied change has left the person's files, but the log can.
        let is_unapplied = |past: &PastDelivery| {
            past.act == PastAct::Applied && past.run == old.run.id && !old.undone.is_empty()
        };
        delivered.retain(|past| !is_unapplied(past) && !is_taken_back(source, &past.act));
        let mut bases = Vec::new();
        for past in &delivered {
            if let PastAct::Landed { repository: name, commits, .. } = &past.act
                && let Some(first) = commits.first()
            {
                let base = repository(name.as_deref())?.commit_named(&format!("{first}^"))?;
                bases.push((name.clone(), base));
            }
        }
        let origin = RunOrigin {
            run: old.run.id.clone(),
            checkpoint: point.name.clone(),
            design_approval: then
                .approvals
                .get(&Gate::Design)
                .copied()
                .filter(|_| design.approved.is_some()),
            players: then.players.into_iter().collect(),
            delivered,
            taken_over,
            bases,
        };
        Ok((Seed { blobs, draft, checkpoint: Some(checkpoint) }, origin))
    }
}

impl History<'_> {
    fn grant(&mut self, Wishes { note, checks, has_new_builder }: Wishes, point: &Point) {
        if point.kind == PointKind::Design {
            let Checkpoint { slices, builders, edited_by_hand, .. } = &mut self.saved;
            (*slices, *builders, *edited_by_hand) = Default::default();
        }
        if has_new_builder {
            self.saved.builders.clear();
        }
        if !checks.is_empty() {
            self.hear(&[Remark::Checks { lines: checks }]);
        }
        let Some(text) = note else { return };
        let design = &self.saved.design;
        let is_for_architect = match design.approved {
            Some(_) => design.is_reopened || !self.source.job.task.builds(),
            None => design.has_reached_gate || design.draft.is_some(),
        };
        if is_for_architect {
            return self.hear(&[Remark::Amend { note: Some(text) }]);
        }
        self.hear(&[Remark::Words { slice: None, text, now: false, attachments: Vec::new() }]);
        let own = self.saved.slices.iter_mut().find(|it| Some(&it.id) == point.slice.as_ref());
        own.into_iter().for_each(|slice| slice.is_submitted = false);
    }

    /// What an author or the person has written in a step that never finished, and so is in no log.
    fn unfinished_work(
        &self,
        old: &Summary,
        records: &[Record<Event>],
    ) -> Result<Vec<Salvaged>, Error> {
        let mut of_person = HashMap::new();
        for record in records {
            if let Event::Asked { key, question, .. } = &record.event
                && let Topic::Editing { dir, .. } = &question.topic
            {
                of_person.insert(dir.clone(), StepKey { path: vec!["take".into()], ..key.clone() });
            }
        }
        let turns = self.under_way.iter().filter(|(_, it)| matches!(it, Action::Turn { .. }));
        let turns = turns.map(|(key, _)| (PathBuf::new(), (*key).clone()));
        let mut salvaged = Vec::new();
        for (dir, key) in turns.chain(of_person) {
            let repository = (self.source.repository)(key.repository.as_deref())?;
            let Some(id) = of_unfinished_turn(&key, &repository, old)? else { continue };
            let commit = repository.commit_named(id.as_str())?;
            let start = self.saved.slices.iter().find(|it| Some(&it.id) == key.slice.as_ref());
            let changes = start.map(|it| repository.changes(&it.code, &commit)).transpose()?;
            let changed = changes.into_iter().flatten().map(|change| change.path).collect();
            salvaged.push(Salvaged { step: key.to_string(), dir, commit, changed });
        }
        Ok(salvaged)
    }
}

/// All that `records` show to have left the run's own branches. Each try at landing is listed, since
/// a kill may have come between landing and logging it, and [`is_taken_back`] sorts them out.
fn deliveries(source: Source, records: &[Record<Event>]) -> Vec<PastDelivery> {
    let (mut acts, mut gate, mut deploying) = (Vec::new(), None, None);
    for record in records {
        match &record.event {
            Event::Asked { question, .. } => match &question.topic {
                Topic::Publish(_) | Topic::PublishEach { .. } => gate = question.topic.gate(),
                Topic::Deploy { slice, .. } => deploying = Some(slice),
                _ => {}
            },
            Event::Noted { note: Note::Build(BuildNote::Applying), .. } => {
                acts.extend(deploying.map(|slice| PastAct::Deployed { slice: slice.clone() }));
            }
            Event::StepFinished { key, outcome, .. } => acts.extend(match &**outcome {
                Outcome::MakeCommits(commits) => Some(PastAct::Landed {
                    repository: key.repository.clone(),
                    branch: source.branch(key.repository.as_deref()).to_owned(),
                    commits: commits.clone(),
                }),
                Outcome::Apply(Landing::Landed) => Some(PastAct::Applied),
                Outcome::Publish(Published::At(place)) => {
                    gate.map(|gate| PastAct::Published { gate, place: place.clone() })
                }
                _ => None,
            }),
            _ => {}
        }
    }
    acts.into_iter().map(|act| PastDelivery { run: source.job.run.clone(), act }).collect()
}

/// Whether these commits are not on their branch, or each file that they changed is as before.
fn is_taken_back(source: Source, act: &PastAct) -> bool {
    let PastAct::Landed { repository, branch, commits } = act else { return false };
    let is_there = |first: &ObjectId, last: &ObjectId| -> Result<bool, Error> {
        let repository = (source.repository)(repository.as_deref())?;
        let Some(tip) = repository.tip(branch)? else { return Ok(false) };
        if !repository.has_landed(branch, last)? {
            return Ok(false);
        }
        let base = repository.commit_named(&format!("{first}^"))?;
        let own = repository.changes(&base, &repository.commit_named(last.as_str())?)?;
        let now = repository.changes(&base, &tip)?;
        let now = HashSet::<_>::from_iter(now.iter().map(|it| &it.path));
        Ok(own.iter().any(|change| now.contains(&change.path)))
    };
    // Git cannot be asked about a commit that it has collected, which is then on no branch.
    !commits
        .first()
        .zip(commits.last())
        .is_some_and(|(first, last)| is_there(first, last).unwrap_or(false))
}
