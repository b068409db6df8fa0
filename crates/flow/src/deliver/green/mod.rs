//! Taking an open pull request to green checks, and on to its merge.
//!
//! Each round of the loop in `see_through` waits until the pull request needs something, and does
//! that. Whatever finds fault with it has an arm in `Watcher::act_on`, which gives feedback to
//! `revise`.
//!
//! | file | has |
//! | --- | --- |
//! | `revise` | one more commit, from the builder through the gates to the push |
//! | `failures` | failed jobs |
//! | `threads` | review threads, and the replies to them |
//! | `moves` | a base that has moved on, and commits that someone else has pushed |
//! | `merge` | the merge gate, and the merge or the merge queue |

mod failures;
mod merge;
mod moves;
mod revise;
mod threads;

use futures_util::FutureExt;
use munjigi_protocol::step::AwaitPull;
use munjigi_protocol::{
    Act, Answer, CatchUp, Choice, Commit, Landed, Note, Patience, Publication, PullNote, PullWatch,
    Question, Remote, Setback, Standing, Topic,
};

use self::failures::Failures;
pub(super) use self::threads::post_replies;
use crate::Halt;
use crate::build::{self, Plan, SliceWork};
use crate::shared::Run;

pub(super) struct OpenPull {
    pub(super) url: String,
    /// The branch that munjigi opened it for. One that existed before the run has `None`, and is
    /// neither brought up to date nor merged, since nothing was checked against its base.
    pub(super) into: Option<String>,
    /// The change as it was pushed last.
    pub(super) landed: Landed,
    /// The commit that it belongs on, if that is not the tip of `into`.
    pub(super) on: Option<Commit>,
    /// The address of the pull request that has that commit.
    pub(super) parent: Option<String>,
    /// Whether its base has reached `into` through another pull request, perhaps as a squash.
    pub(super) base_was_merged: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// It is proved on its base as that is now. Nothing is waited for.
    UpToDate,
    Green,
    Merged,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// By munjigi or by someone else, and whatever the goal was.
    Merged,
    /// It is open, and as the goal says.
    Reached,
    /// The person has chosen to go no further.
    Left,
    /// Someone has merged the pull request that it stands on, which the stack must take in first.
    ParentMerged,
}

/// `None` while the loop goes on.
type Progress = Result<Option<Fate>, Halt>;

struct Watcher<'a> {
    run: &'a Run<'a>,
    plan: &'a Plan<'a>,
    works: &'a mut [SliceWork],
    pull: &'a mut OpenPull,
    remote: &'a Remote,
    goal: Goal,
    /// The tip of the pull request's branch, with any commits of others that have been taken in.
    head: Commit,
    /// What the slices are to stand on. It is ahead of `pull.landed` until a revision is pushed.
    base: Commit,
    /// Whether the slices may have work that the pull request lacks.
    is_revising: bool,
    /// Whether CI has had its time to report on `head`.
    has_waited: bool,
    is_queued: bool,
    /// The merge that the person has approved.
    may_merge: Option<Publication>,
    /// How often its base has moved on.
    updates: u32,
    /// How often review threads have gone to the builders since the person was last asked.
    review_rounds: u32,
    failures: Failures,
}

/// `plan` and `works` are those of this one pull request. `pull` is kept up to date.
pub(super) async fn see_through(
    plan: &Plan<'_>,
    works: &mut [SliceWork],
    pull: &mut OpenPull,
    goal: Goal,
) -> Result<Fate, Halt> {
    let run = plan.run;
    let Some(remote) = run.remote() else { return Ok(Fate::Left) };
    let base = pull.on.clone().unwrap_or_else(|| pull.landed.base.clone());
    let slices = plan.slice_ids();
    let was_cut_short =
        run.saved.borrow_mut().revising.extract_if(.., |id| slices.contains(id)).count() > 0;
    let mut watcher = Watcher {
        head: pull.landed.commit.clone(),
        is_revising: was_cut_short || base != pull.landed.base,
        has_waited: false,
        is_queued: false,
        may_merge: None,
        updates: 0,
        review_rounds: 0,
        failures: Failures::default(),
        run,
        plan,
        works,
        pull,
        remote,
        goal,
        base,
    };
    run.is_published.set(true);
    loop {
        let standing = watcher.wait().await?;
        if let Some(fate) = watcher.act_on(standing).boxed_local().await? {
            run.is_published.set(false);
            return Ok(fate);
        }
    }
}

impl Watcher<'_> {
    async fn wait(&mut self) -> Result<Standing, Halt> {
        self.run.listen().await?;
        // What is said to all goes to the last slice.
        let mut newest_first = self.works.iter().rev().enumerate();
        self.is_revising |= newest_first.any(|(at, work)| work.has_news(self.run, at == 0));
        self.is_revising |= self.works.iter().any(|work| work.owes_replies(self.run));
        if !self.is_revising {
            post_replies(self.plan, self.pull).boxed_local().await?;
        }
        // The checks of a commit that is about to be followed by another are of no interest.
        if self.is_revising || self.goal == Goal::UpToDate {
            return self.look(Patience::Glance).await;
        }
        if std::mem::replace(&mut self.has_waited, true) {
            return self.look(Patience::Reported).await;
        }
        self.note(PullNote::Awaiting { url: self.pull.url.clone() })?;
        self.look(Patience::Unreported).await
    }

    async fn act_on(&mut self, standing: Standing) -> Progress {
        match standing {
            Standing::Merged => Ok(Some(Fate::Merged)),
            Standing::ParentMerged => Ok(Some(Fate::ParentMerged)),
            Standing::Ready { .. } if self.is_revising => self.revise(Vec::new()).await,
            Standing::Ready { has_merge_queue, checks } if self.goal == Goal::Merged => {
                self.merge(has_merge_queue, checks.fail_on_base).await
            }
            Standing::Ready { .. } => Ok(Some(Fate::Reached)),
            Standing::Failed { jobs, in_queue, .. } => self.repair(jobs, in_queue).await,
            Standing::Unfinished(jobs) => self.ask_about_unfinished(jobs).await,
            Standing::Threads(found) => self.take_threads(found).await,
            Standing::Behind(tip) => self.catch_up(tip).await,
            Standing::Pushed { head, base } => self.take_in(head, base).await,
            Standing::Spoken => {
                self.has_waited = false;
                Ok(None)
            }
            Standing::Held(reason) => {
                // What the person does about it, such as reopening it, may start CI anew.
                self.has_waited = false;
                Ok(leaves(&self.ask(Setback::Held(reason), &[Choice::Retry]).await?))
            }
        }
    }

    async fn look(&mut self, patience: Patience) -> Result<Standing, Halt> {
        let OpenPull { url, into, landed, on, parent, base_was_merged } = &*self.pull;
        // A busy branch moves faster than CI runs, so it is chased only where a merge needs that.
        let catch_up = match self.goal {
            _ if into.is_none() || on.is_some() => CatchUp::Never,
            _ if self.updates == 0 => CatchUp::Always,
            Goal::Merged => CatchUp::BeforeMerging,
            Goal::UpToDate | Goal::Green => CatchUp::IfRequired,
        };
        let known = self.run.job.task.threads().0.iter().map(|it| it.ids.last);
        let watch = PullWatch {
            remote: self.remote.clone(),
            url: url.clone(),
            branch: landed.branch.clone(),
            head: self.head.id.clone(),
            into: into.clone(),
            base: self.base.id.clone(),
            base_was_merged: *base_was_merged,
            parent: parent.clone(),
            catch_up,
            patience,
            // A wait ends only once the pull request has left the queue, or the person is asked.
            is_queued: std::mem::take(&mut self.is_queued),
            expected: self.failures.expected.clone(),
            accepted: self.failures.accepted.clone(),
            known_threads: known.chain(build::threads::known(self.run)).collect(),
        };
        self.run.step(self.run.attempt("pull"), AwaitPull(watch)).await
    }

    /// The person may always stop, beside `choices`.
    async fn ask(&self, setback: Setback, choices: &[Choice]) -> Result<Answer, Halt> {
        let question = Question::from(Topic::NotGreen { url: self.pull.url.clone(), setback });
        let question = question.among(&[choices, &[Choice::Stop]].concat());
        self.run.ask(self.run.attempt("not-green"), question).await
    }

    fn note(&self, note: PullNote) -> Result<(), Halt> {
        self.run.note(self.run.attempt("pull-note"), Note::Pull(note))
    }

    fn publication(&self, commit: &Commit, act: Act) -> Publication {
        let (remote, branch) = (self.remote.clone(), self.pull.landed.branch.clone());
        Publication { remote, branch, commit: commit.id.clone(), act }
    }
}

fn leaves(answer: &Answer) -> Option<Fate> {
    (answer.choice == Choice::Stop).then_some(Fate::Left)
}
