//! `undo`: taking back what a run has landed or applied.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;
use munjigi_git::{Delivered, MadeChange};
use munjigi_protocol::{
    Commit, Ending, Event, Landed, Landing, Note, ObjectId, Outcome, PullNote, Reversal, Reversed,
    RunId, Shipment, Topic,
};

use super::driving::Unattended;
use super::status::Status;
use crate::engine::Journal;
use crate::{App, Engine, Error, Failure, Host, Record, RunDir, Summary, caller};

/// Why a change was not taken back. Nothing has been changed.
pub enum CannotUndo {
    NoneHasLanded,
    NothingLanded(RunId),
    Unfinished(RunId),
    AlreadyUndone {
        run: RunId,
        reversals: Vec<Reversal>,
    },
    /// The person has taken it back by other means.
    Gone {
        run: RunId,
        branch: String,
    },
    /// It was merged on the remote, and the branch here does not have it yet.
    NotPulled {
        run: RunId,
        branch: String,
    },
    Conflict {
        run: RunId,
        files: Vec<String>,
    },
}

/// The commits of one try at landing, and what the log says became of them.
struct Attempt {
    repository: Option<String>,
    commits: Vec<ObjectId>,
    /// Set once its pull request has gained commits, which may have merged a newer base.
    base: Option<Commit>,
    at: Timestamp,
    on_snapshot: bool,
    delivered: Option<Delivered>,
}

impl App {
    /// The run called `name`, or else the one that landed or applied a change last. That may
    /// be one that is undone already: a command that is repeated must not eat into older work.
    pub fn run_to_undo(&self, name: Option<&str>) -> Result<RunDir, Failure> {
        if name.is_some() {
            return Ok(self.store.choose(name)?);
        }
        let listed = self.store.list()?.into_iter();
        let mut runs =
            Vec::from_iter(listed.filter_map(|it| Some((it.overview.ok()?.updated, it.run))));
        runs.sort_by_key(|(updated, _)| Reverse(*updated));
        let mut latest = None::<(Timestamp, RunDir)>;
        for (updated, id) in runs {
            if latest.as_ref().is_some_and(|(at, _)| *at >= updated) {
                break;
            }
            let run = self.store.run(&id);
            let (summary, records) = run.read()?;
            let delivered =
                attempts(&summary, &records).into_iter().filter(|it| it.delivered.is_some());
            let own = delivered.map(|it| (it.at, run.clone()));
            latest = latest.into_iter().chain(own).max_by_key(|(at, _)| *at);
        }
        Ok(latest.ok_or(CannotUndo::NoneHasLanded)?.1)
    }

    pub fn undo(&self, run: &RunDir) -> Result<Status, Failure> {
        caller::require_person()?;
        if run.summary()?.ending.is_none() {
            return Err(CannotUndo::Unfinished(run.id.clone()).into());
        }
        let engine = Engine::of(&self.store, Host::new(&Unattended)?, Journal::open(run)?)?;
        engine.undo()?;
        drop(engine);
        Ok(self.status(run.summary()?))
    }
}

impl Engine<'_> {
    /// Every repository is planned before any is changed.
    fn undo(&self) -> Result<(), Failure> {
        let (run, reversals) = (self.run.id.clone(), self.summary().undone.clone());
        if !reversals.is_empty() {
            return Err(CannotUndo::AlreadyUndone { run, reversals }.into());
        }
        let kept = format!("munjigi/{run}/undone");
        let (mut planned, mut has_work) = (Vec::new(), false);
        for (name, changes) in self.changes_by_repository()? {
            let repo = self.repo(name.as_deref())?;
            let lock = repo.repository().landing_lock()?;
            let plan = repo.repository().plan_undo(&repo.job.branch, &changes)?;
            let plan = plan.map_err(|files| CannotUndo::Conflict { run: run.clone(), files })?;
            // That branch is made first, so with it an earlier undo was cut short, and is finished now.
            let is_missing = plan.is_empty() && repo.repository().tip(&kept)?.is_none();
            let is_merged = |it: &Shipment| it.repository == name && it.is_merged;
            if is_missing && self.summary().shipments().iter().any(is_merged) {
                return Err(CannotUndo::NotPulled { run, branch: plan.branch }.into());
            }
            has_work |= !is_missing;
            planned.push((repo, plan, lock));
        }
        match planned.first() {
            None => return Err(CannotUndo::NothingLanded(run).into()),
            Some(_) if has_work => {}
            Some((_, plan, _)) => {
                return Err(CannotUndo::Gone { run, branch: plan.branch.clone() }.into());
            }
        }

        let mut reversals = Vec::new();
        for (repo, plan, _) in &planned {
            let (repository, branch) = (repo.name.clone(), plan.branch.clone());
            reversals.push(Reversal { repository, branch, how: plan.prepare(&kept)? });
        }
        for ((_, plan, _), reversal) in planned.iter().zip(&reversals) {
            plan.carry_out(&reversal.how)?;
        }
        self.append(Event::Undone { reversals: reversals.clone() })?;
        for ((repo, ..), reversal) in planned.iter().zip(reversals) {
            if let Reversed::Reverted { commit } = reversal.how {
                repo.repository().delete_branches(&[], &[commit])?;
            }
        }
        Ok(())
    }

    fn changes_by_repository(&self) -> Result<BTreeMap<Option<String>, Vec<MadeChange>>, Error> {
        let attempts = attempts(&self.summary(), &self.run.records()?);
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for Attempt { repository, commits, base, delivered, .. } in attempts {
            // The person may have merged a branch that was only kept. The commits of a try that
            // failed may be collected by now.
            let repo = self.repo(repository.as_deref())?;
            let is_there =
                |last| repo.repository().has_landed(&repo.job.branch, last).unwrap_or(false);
            let by_hand = || commits.last().is_some_and(is_there).then_some(Delivered::Landed);
            if let Some(delivered) = delivered.or_else(by_hand) {
                changes.entry(repository).or_default().push(MadeChange {
                    commits,
                    base,
                    delivered,
                });
            }
        }
        Ok(changes)
    }
}

/// Oldest first. The ending alone would not do, since a run may be aborted after a part has landed.
fn attempts(summary: &Summary, records: &[Record<Event>]) -> Vec<Attempt> {
    let (mut attempts, mut on_snapshot) = (Vec::<Attempt>::new(), false);
    for Record { at, event, .. } in records {
        match event {
            Event::Asked { question, .. } => {
                if let Topic::Land(gate) = &question.topic {
                    on_snapshot = gate.notices.on_snapshot;
                }
            }
            Event::Noted { note: Note::Pull(PullNote::Revised(revised)), .. } => {
                let Landed { base, commits, .. } = &revised.landed;
                for attempt in
                    attempts.iter_mut().filter(|it| it.commits.first() == commits.first())
                {
                    (attempt.base, attempt.commits) = (Some(base.clone()), commits.clone());
                }
            }
            Event::StepFinished { key, outcome, .. } => match (&**outcome, attempts.last_mut()) {
                (Outcome::MakeCommits(commits), _) => {
                    let (repository, commits) = (key.repository.clone(), commits.clone());
                    attempts.push(Attempt {
                        repository,
                        commits,
                        base: None,
                        at: *at,
                        on_snapshot,
                        delivered: None,
                    });
                }
                (Outcome::Land(Landing::Landed), Some(last)) => {
                    (last.at, last.delivered) = (*at, Some(Delivered::Landed));
                }
                (Outcome::Apply(Landing::Landed), Some(last)) => {
                    let on_snapshot = last.on_snapshot;
                    (last.at, last.delivered) = (*at, Some(Delivered::Applied { on_snapshot }));
                }
                _ => {}
            },
            _ => {}
        }
    }
    for attempt in &mut attempts {
        let is_public = |it: &Shipment| it.is_merged || (it.is_landed && it.pushed_to.is_some());
        if summary.shipments().iter().any(|it| it.commits == attempt.commits && is_public(it)) {
            attempt.delivered = Some(Delivered::Published);
        } else if matches!(&summary.ending, Some(Ending::Landed { commits, .. }) if *commits == attempt.commits)
        {
            attempt.delivered = Some(Delivered::Landed);
        }
    }
    attempts
}

impl From<CannotUndo> for Failure {
    fn from(why: CannotUndo) -> Self {
        Self::CannotUndo(why)
    }
}
