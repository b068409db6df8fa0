//! A role that writes: its turn, its lane, and the questions that its work can raise.

use munjigi_design::Slice;
use munjigi_model::{
    Answer, Breach, BreachKind, Choice, Commit, Grants, Hash, Note, ObjectId, Rejection, Role,
    Session, SliceId, StepKey, Topic,
};

use super::Plan;
use super::lane::Lane;
use crate::answers::work::{Status, Work};
use crate::consult::{self, Call};
use crate::feedback::{Feedback, Tally};
use crate::run::Run;
use crate::{Halt, Leave, Overlay, Reopen, Steps, Workspace};

/// What happens next to a slice.
pub(super) enum Next {
    Write(Vec<Feedback>),
    Judge,
    Reject(Rejection),
    Retest(Vec<Feedback>),
    /// The person takes the work over the reviewer's or the engine's objection.
    Overrule,
    Done,
}

pub(super) struct Author {
    role: Role,
    slice: SliceId,
    has_tester: bool,
    pub(super) branch: String,
    basis: Hash,
    /// All but the files, which are the lane's.
    grants: Grants,
    pub(super) lane: Lane,
    session: Option<Session>,
    pub(super) tally: Tally<Option<ObjectId>>,
    /// The tree as the author last left it, breaches included.
    written: Option<ObjectId>,
    said: String,
    pub(super) commit_message: String,
}

impl Author {
    pub(super) fn new(
        role: Role,
        slice: &Slice,
        branch: &str,
        plan: &Plan<'_>,
        lane: Lane,
    ) -> Self {
        let commands = plan.final_checks.iter().map(|check| check.command.clone()).collect();
        Self {
            role,
            slice: slice.id.clone(),
            has_tester: role == Role::Builder && !slice.tests.is_empty(),
            branch: branch.to_owned(),
            basis: plan.basis(slice),
            grants: Grants {
                permissions: slice.permissions.clone(),
                commands,
                ..Grants::default()
            },
            lane,
            session: None,
            tally: Tally::new(role),
            written: None,
            said: String::new(),
            commit_message: String::new(),
        }
    }

    /// One turn from `start`. The commit that it gives holds only changes within the lane.
    pub(super) async fn write(
        &mut self,
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        start: &Commit,
        task: String,
        feedback: Vec<Feedback>,
    ) -> Result<(Commit, Next), Leave> {
        let workspace = Workspace::Write { start: start.clone(), branch: self.branch.clone() };
        let mut call = Call::new(self.role, workspace, self.basis.clone(), task);
        (call.slice, call.feedback) = (Some(self.slice.clone()), feedback);
        call.session = self.session.take();
        let (files, read_only) = (self.lane.paths(), self.lane.tests().to_vec());
        call.grants = Grants { files, read_only, ..self.grants.clone() };
        let step = key.join(if self.role == Role::Tester { "test" } else { "build" });
        let answer: Work = call.answer(run, step, consult::any).await?;
        let written = call.written().unwrap_or(start).clone();

        self.session = call.session;
        self.written = Some(written.tree.clone());
        self.said.clone_from(&answer.summary);
        if !answer.commit_message.trim().is_empty() {
            self.commit_message.clone_from(&answer.commit_message);
        }
        // The person is asked before the lane is enforced, so that edits they allow are kept.
        let asked = self.hear(run, key, answer).await?;
        let (head, mut breaches) = self.keep_to_lane(run, key, start, written).await?;
        let unstorable = |path| Breach { path, kind: BreachKind::Unstorable };
        breaches.extend(call.unstorable.into_iter().map(unstorable));

        let next = match (asked, self.tally.already_rejected(&self.written)) {
            (Some(next), _) => next,
            _ if !breaches.is_empty() => Next::Reject(Rejection::Lane(breaches)),
            (None, None | Some(Rejection::Lane(_))) => {
                self.tally.forget_last();
                Next::Judge
            }
            (None, Some(rejection)) => Next::Reject(rejection),
        };
        Ok((head, next))
    }

    /// What the person decided, when the author did not say `done`.
    async fn hear(
        &mut self,
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        work: Work,
    ) -> Result<Option<Next>, Leave> {
        let (role, slice, reason) = (self.role, self.slice.clone(), work.summary);
        let files = work.files;
        let (topic, mut options) = match work.status {
            Status::Done => {
                run.steps
                    .note(key.join("claimed"), Note::Claimed { role, summary: reason })
                    .await?;
                return Ok(None);
            }
            Status::Blocked => {
                (Topic::Blocked { role, slice: Some(slice), reason }, vec![Choice::Retry])
            }
            Status::NeedsFiles => {
                let tests = files.iter().any(|file| self.lane.is_test(file.as_str()));
                let allow = (!tests).then_some(Choice::Allow);
                let options = allow.into_iter().chain([Choice::Refuse]).collect();
                (Topic::NeedsFiles { role, slice, files: files.clone(), reason }, options)
            }
        };
        options.extend(self.other_ways());
        let answer = run.ask(key.join("question"), topic, options).await?;
        self.tally.forget_last();
        let feedback = match answer.choice {
            Choice::Allow => {
                self.lane.grant(&files);
                Feedback::Granted(files)
            }
            Choice::Refuse => Feedback::Refused(files),
            Choice::Retry => Feedback::GoOn,
            _ => return self.hand_over(answer, None).map(Some),
        };
        Ok(Some(Next::Write(feedback.and_note(answer.note))))
    }

    /// munjigi's own diff decides, whatever the agent says and whatever else confined it.
    async fn keep_to_lane(
        &self,
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        start: &Commit,
        written: Commit,
    ) -> Result<(Commit, Vec<Breach>), Halt> {
        let diff = run.steps.diff(key.join("changes"), start, &written).await?;
        let project = &run.job.config.project;
        let breaches: Vec<_> =
            diff.changes.iter().filter_map(|change| self.lane.breach(change, project)).collect();
        if breaches.is_empty() {
            return Ok((written, breaches));
        }
        let paths = breaches.iter().map(|breach| breach.path.as_str()).collect();
        let undo = Overlay { onto: &written, from: start, paths, branch: &self.branch };
        Ok((run.steps.overlay(key.join("undo"), undo).await?, breaches))
    }

    /// Back to the author, or to the person when that has stopped helping.
    pub(super) async fn send_back(
        &mut self,
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        rejection: Rejection,
    ) -> Result<Next, Leave> {
        let Some(stall) = self.tally.reject(run, key, self.written.clone(), &rejection).await?
        else {
            return Ok(Next::Write(vec![Feedback::Rejected(rejection)]));
        };
        let may_overrule = match &rejection {
            Rejection::Findings(_) => true,
            Rejection::NotRed(checks) => super::unsound::may_count_as_red(checks),
            _ => false,
        };
        let options = [Choice::Retry].into_iter().chain(may_overrule.then_some(Choice::Accept));
        let options: Vec<_> = options.chain(self.other_ways()).collect();
        let (role, slice, said) = (self.role, Some(self.slice.clone()), self.said.clone());
        let topic = Topic::Stuck { role, slice, stall, rejection: rejection.clone(), said };
        let answer = run.ask(key.join("stuck"), topic, options).await?;
        match answer.choice {
            Choice::Retry => Ok(Next::Write(Feedback::Rejected(rejection).and_note(answer.note))),
            Choice::Accept => Ok(Next::Overrule),
            _ => self.hand_over(answer, Some(rejection)),
        }
    }

    fn other_ways(&self) -> impl Iterator<Item = Choice> {
        self.has_tester.then_some(Choice::Retest).into_iter().chain([Choice::Change, Choice::Edit])
    }

    /// The person holds the tests or the design to be at fault.
    fn hand_over(&self, answer: Answer, rejection: Option<Rejection>) -> Result<Next, Leave> {
        let (role, said) = (self.role, self.said.clone());
        let feedback = Feedback::Objection { role, said, rejection }.and_note(answer.note);
        match answer.choice {
            Choice::Retest => Ok(Next::Retest(feedback)),
            Choice::Edit => Err(Leave::Redesign(Reopen::Person)),
            _ => Err(Leave::Redesign(Reopen::Architect(feedback))),
        }
    }
}
