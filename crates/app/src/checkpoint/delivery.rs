//! What has landed, been published or been applied, and so must not happen again.

use munjigi_protocol::{
    Action, BuildNote, Checkpoint, Choice, CommentThread, Deployed, Ending, Gate, Landed, Landing,
    Note, ObjectId, Outcome, Publication, Published, PullNote, SavedLanding, SliceId, Stage,
    ThreadState, Topic,
};

use super::{Fact, Source};
use crate::Error;

#[derive(Default)]
pub(super) struct DeliveryHistory<'a> {
    planned: Vec<SliceId>,
    /// The commit messages that the land gate showed last.
    messages: &'a [String],
    /// Whether the person has chosen to keep the change on its branch.
    is_kept: bool,
    /// Commits that have been made, and that the process may yet give up, as when the branch moves.
    latest: Option<Made<'a>>,
    finished: Vec<Made<'a>>,
    /// The slice whose Apply was last put to the person.
    deploying: Option<&'a SliceId>,
    /// What the log gives whole: each slice of a stack, and each change as it stood after a further
    /// commit had been pushed to its pull request.
    revised: Vec<&'a SavedLanding>,
}

/// The commits that were made for an approved change.
struct Made<'a> {
    repository: Option<&'a str>,
    slices: Vec<SliceId>,
    commits: &'a [ObjectId],
    messages: &'a [String],
    went: Went,
}

enum Went {
    ToPersonsBranch,
    ToCheckout,
    /// To a branch of the run's, from which they are delivered.
    ToOwnBranch,
    Nowhere,
}

impl<'a> DeliveryHistory<'a> {
    pub(super) fn take_in(&mut self, saved: &mut Checkpoint, fact: Fact<'a>) {
        match fact {
            Fact::Noted(_, Note::Build(BuildNote::Planned { slices, .. })) => {
                self.went_on();
                self.planned = slices.iter().map(|slice| slice.id.clone()).collect();
            }
            Fact::Noted(_, Note::Build(BuildNote::Stacked { landings })) => {
                self.latest = None;
                self.revised.extend(landings);
            }
            Fact::Noted(_, Note::Build(BuildNote::Shipped(shipment))) if shipment.is_merged => {
                saved.merged.retain(|id| !shipment.slices.contains(id));
                saved.merged.extend_from_slice(&shipment.slices);
            }
            Fact::Noted(_, Note::Stage { stage: Stage::Delivery | Stage::Repository(_) }) => {
                self.went_on()
            }
            Fact::Noted(_, Note::Stage { .. }) => self.latest = None,
            Fact::Asked(Topic::Land(gate)) => {
                (self.messages, self.is_kept) = (&gate.messages, false)
            }
            Fact::Finished(key, _, Outcome::MakeCommits(commits)) => {
                let (repository, slices) = (key.repository.as_deref(), self.planned.clone());
                let (messages, went) = (self.messages, Went::Nowhere);
                self.latest = Some(Made { repository, slices, commits, messages, went });
            }
            Fact::Finished(_, _, Outcome::Land(Landing::Landed)) => {
                self.finish_latest(Went::ToPersonsBranch)
            }
            Fact::Finished(_, _, Outcome::Apply(Landing::Landed)) => {
                self.finish_latest(Went::ToCheckout)
            }
            Fact::Finished(_, Action::Publish { publication }, Outcome::Publish(published)) => {
                let Published::At(place) = published else { return };
                let Publication { act, commit, .. } = publication;
                // One commit may get several rounds of replies, and each thread has its own record.
                if act.gate() != Gate::Replies {
                    saved.published.push((act.gate(), commit.clone(), place.clone()));
                }
            }
            Fact::Noted(_, Note::Pull(PullNote::Threads(taken))) => {
                saved.comments.extend_from_slice(taken)
            }
            Fact::Noted(_, Note::Pull(PullNote::ThreadsSettled(ids))) => {
                CommentThread::mark(&mut saved.comments, ids, ThreadState::Seen)
            }
            Fact::Noted(_, Note::Pull(PullNote::Revising { slices })) => {
                saved.revising.retain(|id| !slices.contains(id));
                saved.revising.extend_from_slice(slices);
            }
            Fact::Noted(_, Note::Pull(PullNote::Unchanged { slices })) => {
                saved.revising.retain(|id| !slices.contains(id));
            }
            Fact::Noted(_, Note::Pull(PullNote::Revised(landing))) => {
                saved.revising.retain(|id| !landing.slices.contains(id));
                self.revised.push(landing);
            }

            Fact::Asked(Topic::Deploy { slice, .. }) => self.deploying = Some(slice),
            Fact::Noted(_, Note::Build(BuildNote::Applying)) => {
                set_deployed(saved, self.deploying, false)
            }
            Fact::Finished(_, _, Outcome::Deploy(Deployed::Ran(result))) => {
                set_deployed(saved, self.deploying, result.exit.passed());
            }
            Fact::Answered(
                _,
                Topic::DeployByHand { slice, .. } | Topic::DeployFailed { slice, .. },
                answer,
            ) if answer.choice == Choice::Done => set_deployed(saved, Some(slice), true),
            Fact::Answered(_, _, answer) if answer.choice == Choice::Keep => self.is_kept = true,
            Fact::Restored => (self.latest, self.finished, self.revised) = Default::default(),
            _ => {}
        }
    }

    /// The process has left the land gate behind without moving the person's branch.
    fn went_on(&mut self) {
        self.finish_latest(if self.is_kept { Went::Nowhere } else { Went::ToOwnBranch });
    }

    fn finish_latest(&mut self, went: Went) {
        self.finished.extend(self.latest.take().map(|made| Made { went, ..made }));
    }

    /// `saved` must have the run's branches by now.
    pub(super) fn finish(mut self, saved: &mut Checkpoint, source: Source) -> Result<(), Error> {
        // The process may have been killed between landing and logging that.
        if let Some(Made { repository, commits: [.., last], .. }) = &self.latest
            && (source.repository)(*repository)?.has_landed(source.branch(*repository), last)?
        {
            self.finish_latest(Went::ToPersonsBranch);
        }
        for made in self.finished {
            let [first, ..] = made.commits else { continue };
            let repository = (source.repository)(made.repository)?;
            let commit = repository.commit_named(made.commits.last().unwrap_or(first).as_str())?;
            let holds = |branch: &&String| {
                repository.tip(branch).is_ok_and(|tip| tip.as_ref() == Some(&commit))
            };
            let own = saved.branches.iter().find(holds).cloned();
            let own = own.unwrap_or_else(|| format!("munjigi/{}/result", source.job.run));
            let (theirs, commits) =
                (source.branch(made.repository).to_owned(), made.commits.to_vec());
            let (branch, ending) = match made.went {
                Went::ToPersonsBranch => {
                    (theirs.clone(), Ending::Landed { branch: theirs, commits: commits.clone() })
                }
                Went::ToCheckout => (own.clone(), Ending::Applied { branch: own }),
                Went::ToOwnBranch | Went::Nowhere => (own.clone(), Ending::Kept { branch: own }),
            };
            let base = repository.commit_named(&format!("{first}^"))?;
            let subjects = made.messages.iter().filter_map(|it| it.lines().next());
            let subjects = subjects.map(String::from).collect();
            let may_go_on = matches!(made.went, Went::ToPersonsBranch | Went::ToOwnBranch);
            let landed = Landed { ending, base, commit, subjects, commits, branch, may_go_on };
            saved.landings.push(SavedLanding { slices: made.slices, landed });
        }
        for revised in self.revised {
            saved.landings.retain(|landing| landing.slices != revised.slices);
            saved.landings.push(revised.clone());
        }
        Ok(())
    }
}

fn set_deployed(saved: &mut Checkpoint, slice: Option<&SliceId>, has_succeeded: bool) {
    saved.deployed.retain(|(other, _)| Some(other) != slice);
    saved.deployed.extend(slice.map(|slice| (slice.clone(), has_succeeded)));
}
