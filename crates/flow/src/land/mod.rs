//! The land gate, and what leads up to it.

mod approval;
mod as_built;
mod blame;
mod comments;
mod edits;
mod finish;
mod gate;
pub(crate) mod message;
mod prove;
mod qa;
mod receipt;
mod revise;
mod slice;

use std::collections::BTreeMap;

use futures_util::FutureExt;
use munjigi_protocol::step::FindLeaks;
use munjigi_protocol::{
    Choice, Commit, Finding, Hash, LandGate, Landed, Leak, Moment, Proof, Question, SliceId,
    StepKey, Topic,
};

pub(crate) use self::approval::Approval;
use self::as_built::DesignToLand;
use self::finish::Destination;
use self::prove::Proved;
use self::qa::Qa;
pub(crate) use self::revise::Revision;
pub(crate) use self::slice::commit_slice;
use crate::Halt;
use crate::build::{Plan, SliceWork};
use crate::shared::agent::critic::{Critic, Subject};
use crate::shared::agent::guide::Guide;
use crate::shared::{Feedback, Run};

/// Takes accepted slices through the land gate.
pub(crate) struct LandStage<'a> {
    run: &'a Run<'a>,
    plan: &'a Plan<'a>,
    works: &'a mut [SliceWork],
    /// The key of the current attempt. Whatever sends work back leads to a new one.
    key: StepKey,
    design: DesignToLand,
    /// The fingerprints of the leaks that the person has let pass.
    harmless: Vec<String>,
    critic: Critic,
    qa: Qa,
    after_build: Guide,
    before_gate: Guide,
    /// The fingerprint of what this stage's gate has approved, and for where.
    approved: Option<(Hash, Destination)>,
    /// What to prove the change on in place of the person's branch, once it has passed a gate.
    given_base: Option<Commit>,
    /// Set if the change is to be one more commit of a pull request.
    revision: Option<&'a Revision<'a>>,
}

impl<'a> LandStage<'a> {
    pub(crate) fn new(plan: &'a Plan<'a>, works: &'a mut [SliceWork]) -> Self {
        Self {
            run: plan.run,
            plan,
            works,
            key: StepKey::default(),
            design: DesignToLand::at_first(plan),
            harmless: Vec::new(),
            critic: Critic::default(),
            qa: Qa::default(),
            after_build: Guide::at(plan.run, Moment::Build),
            before_gate: Guide::at(plan.run, Moment::Land),
            approved: None,
            given_base: None,
            revision: None,
        }
    }

    /// `None` for a stack, whose slices are now approved, and are yet to be committed one by one.
    pub(crate) async fn land(&mut self) -> Result<Option<Landed>, Halt> {
        self.adopt_comments();
        loop {
            let (proved, proof, destination) = self.until_approved().boxed_local().await?;
            // What is committed must be proved without the work that stays uncommitted.
            if destination == Destination::Commit && self.is_on_snapshot() {
                self.run.set_aside.replace(self.run.snapshot.take());
            } else if destination == Destination::Commit && !self.plan.stack.is_empty() {
                return self.write_back_design(Some(&proved.base.commit)).await.map(|()| None);
            } else if let Some(landed) = self.finish(&proved, proof, destination).await? {
                return Ok(Some(landed));
            }
        }
    }

    fn is_on_snapshot(&self) -> bool {
        self.run.snapshot.borrow().is_some()
    }

    /// Proves the change and shows it, until the person approves it as it then is.
    async fn until_approved(&mut self) -> Result<(Proved, Proof, Destination), Halt> {
        let Self { run, plan, .. } = *self;
        loop {
            self.key = match &plan.stack[..] {
                [only] => run.attempt_at("land", &only.slice),
                _ => run.attempt("land"),
            };
            let Some(mut proved) = self.prove().boxed_local().await? else {
                // If the change failed without the uncommitted work, the run is back on the
                // snapshot, and the approval to commit it alone is void.
                let is_on_snapshot = self.is_on_snapshot();
                self.approved.take_if(|(_, to)| *to == Destination::Commit && is_on_snapshot);
                continue;
            };
            run.set_aside.take();
            if let Some(revision) = self.revision {
                proved.commits = vec![revision.commit_of(plan, &proved)];
            }
            let (parent, commits) = (proved.base.commit.clone(), proved.commits.clone());
            let leaks = run.step(self.key.join("leaks"), FindLeaks { parent, commits }).await?;
            if !self.settle_leaks(leaks.clone()).await? {
                continue;
            }
            let walk = async |guide: &mut Guide| {
                let (design, patch) = (&plan.frozen.text, Some(proved.excerpt.as_str()));
                guide.walk(run, design, &proved.change, patch, &proved.evidence).await
            };
            let is_covered = self.is_covered(&proved);
            if !is_covered {
                walk(&mut self.after_build).boxed_local().await?;
                if !self.passes_qa(&proved).boxed_local().await? || self.update_design().await? {
                    continue;
                }
            }
            let mut shown = self.describe(&proved, leaks)?;
            if !is_covered {
                if !self.passes_critic(&shown).await? {
                    continue;
                }
                walk(&mut self.before_gate).boxed_local().await?;
            }
            shown.notices.critique = self.critic.last_word();
            shown.notices.qa.clone_from(&self.qa.report);
            shown.notices.as_built = self.design.difference(plan);
            shown.notices.comments = self.comments_to_show(&proved.change).await?;
            let proof = self.receipt(&shown);

            // An approval outlasts a move of the branch only if the diff is the same to the byte,
            // and weakens the same tests.
            let weakened = shown.notices.proof.iter().flat_map(|it| &it.weakened);
            let weakened = Vec::from_iter(weakened.map(|it| (&it.check, &it.tests)));
            let fingerprint = Hash::of_json(&(shown.diff.fingerprint(), weakened));
            let destination = match &self.approved {
                Some((approved, destination)) if *approved == fingerprint => Some(*destination),
                _ if is_covered && !shown.answers_the_person() => Some(Destination::Commit),
                _ => self.ask_at_gate(shown).await?,
            };
            // Any other answer takes an earlier approval back.
            self.approved = destination.map(|destination| (fingerprint, destination));
            self.note_approval(destination.map(|_| &proved));
            let Some(destination) = destination else { continue };
            if self.settle_edits().await? {
                return Ok((proved, proof, destination));
            }
        }
    }

    /// `None` if the person sends the change back, or the question lapses.
    async fn ask_at_gate(&mut self, shown: LandGate) -> Result<Option<Destination>, Halt> {
        let (on_snapshot, uncommitted) = (shown.notices.on_snapshot, &self.run.job.uncommitted);
        let is_apart = !shown.diff.changes.iter().any(|it| uncommitted.files.contains(&it.path));
        let question = self.for_each_slice(Topic::Land(shown.clone().into()));
        let question = question
            .only_if(Choice::Keep, self.given_base.is_none())
            .only_if(Choice::Apply, !on_snapshot && self.given_base.is_none())
            .only_if(Choice::Commit, on_snapshot && is_apart);
        let answer = self.run.ask(self.key.join("gate"), question).await?;
        self.take_comments(&shown, &answer);
        Ok(match answer.choice {
            Choice::Approve if on_snapshot => Some(Destination::Apply),
            Choice::Approve | Choice::Commit => Some(Destination::Commit),
            Choice::Apply => Some(Destination::Apply),
            Choice::Keep => Some(Destination::Keep),
            choice @ Choice::SendBack(_) => {
                // The builder is to go on from the person's edits, if they keep those.
                self.settle_edits().await?;
                // A slice that has only comments takes them up when the slices are stacked again.
                if let Some(note) = answer.note {
                    self.hand_back(choice, vec![Feedback::Person(note)]).await?;
                }
                None
            }
            choice => {
                self.hand_back(choice, Vec::new()).await?;
                None
            }
        })
    }

    /// Whether the critic lets the change be shown. Each failure goes to the builder of its file.
    async fn passes_critic(&mut self, gate: &LandGate) -> Result<bool, Halt> {
        let subject = Subject {
            hash: &gate.diff.fingerprint(),
            tree: &gate.commit,
            intent: None,
            design: &self.plan.frozen.text,
            patch: Some(&gate.patch),
        };
        let mut by_owner = BTreeMap::<usize, Vec<Finding>>::new();
        for failure in self.critic.read(self.run, subject).await? {
            let holder = |file: &str| self.works.iter().rposition(|work| work.holds(file));
            let owner = failure.file.as_deref().and_then(holder).unwrap_or(self.works.len() - 1);
            by_owner.entry(owner).or_default().push(failure);
        }
        let passes = by_owner.is_empty();
        for (owner, failures) in by_owner {
            self.works[owner].under(self.plan).rework(vec![Feedback::Failures(failures)]).await?;
        }
        Ok(passes)
    }

    /// Whether the change may go on as it is.
    async fn settle_leaks(&mut self, mut leaks: Vec<Leak>) -> Result<bool, Halt> {
        leaks.retain(|leak| !self.harmless.contains(&leak.fingerprint));
        if leaks.is_empty() {
            return Ok(true);
        }
        let question = self.for_each_slice(Topic::Secrets { leaks: leaks.clone() });
        let answer = self.run.ask(self.key.join("secrets"), question).await?;
        if answer.choice == Choice::Accept {
            self.harmless.extend(leaks.into_iter().map(|leak| leak.fingerprint));
            return Ok(true);
        }
        self.hand_back(answer.choice, Feedback::Secrets(leaks).and_note(answer.note)).await?;
        Ok(false)
    }

    /// Hands a slice to its builder or to the person, if that is what `choice` says.
    async fn hand_back(&mut self, choice: Choice, why: Vec<Feedback>) -> Result<(), Halt> {
        let Self { run, plan, works, .. } = self;
        match choice {
            Choice::SendBack(slice) => chosen(works, slice).under(plan).rework(why).await?,
            Choice::Hand(slice) => run.steering.borrow_mut().want(&chosen(works, slice).slice.id),
            _ => {}
        }
        Ok(())
    }

    /// With several slices, `back` and `hand` are offered for each of them by name.
    fn for_each_slice(&self, topic: Topic) -> Question {
        let (question, ids) = (Question::from(topic), self.plan.slice_ids());
        if ids.len() == 1 {
            return question;
        }
        question.for_slices(Choice::SendBack, &ids).for_slices(Choice::Hand, &ids)
    }
}

fn chosen(works: &mut [SliceWork], slice: Option<SliceId>) -> &mut SliceWork {
    let index = works.iter().position(|work| Some(&work.slice.id) == slice.as_ref());
    &mut works[index.unwrap_or(0)]
}
