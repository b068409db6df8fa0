//! A tester or a builder: its turns, the files that it may change, and the questions that its work
//! can raise.

use munjigi_design::Slice;
use munjigi_facets::Brief;
use munjigi_protocol::step::{ListChanges, Overlay, Workspace};
use munjigi_protocol::{
    Answer, Breach, BreachKind, Change, Choice, CommentThread, Commit, Note, ObjectId, Player,
    Question, Rejection, RepoPath, Role, Session, SliceId, StepKey, ThreadState, Topic,
};

use super::comments;
use super::lane::Lane;
use super::left_out::LeftOutFiles;
use super::next::Next;
use crate::Halt;
use crate::shared::answers::work::{Account, Status, Submission, Work};
use crate::shared::patch::LineCounts;
use crate::shared::{Call, Feedback, RejectionCount, Reopen, Run, agent};

pub(crate) struct Author {
    role: Role,
    slice: SliceId,
    has_tester: bool,

    pub(super) branch: String,
    pub(super) lane: Lane,
    /// The agent that the person chose in place of the role's own.
    pub(super) agent: Option<String>,

    session: Option<Session>,
    was_paused: bool,
    knows_spare: bool,
    /// Whether the checks of a fix have been replaced since its last turn.
    pub(super) has_new_checks: bool,
    /// How many of the person's remarks had been made when its last turn began.
    pub(super) heard: usize,
    pub(super) rejections: RejectionCount<Option<ObjectId>>,
    /// The tree as the author last left it, breaches included.
    written: Option<ObjectId>,
    pub(super) left_out: LeftOutFiles,
    /// Its latest summary of its work.
    pub(crate) said: String,
    /// The critique, sources and disputes in a team builder's last answer.
    pub(super) account: Option<Account>,
    /// Whether the person has agreed with this author that the design is at fault.
    pub(super) has_objected: bool,
    /// While it mends a check that failed on the whole change: the other slices to which the person
    /// may send that failure.
    pub(super) others: Vec<SliceId>,
    pub(super) passed_on: Option<Answer>,
    /// The ideas that it has been given to get past blockers.
    pub(super) ideas: Vec<String>,
    pub(crate) commit_message: String,
    pub(super) why_no_test: String,
}

impl Author {
    pub(super) fn new(role: Role, slice: &Slice, branch: &str, lane: Lane) -> Self {
        Self {
            role,
            slice: slice.id.clone(),
            has_tester: role == Role::Builder && !slice.tests.is_empty(),
            branch: branch.to_owned(),
            was_paused: false,
            knows_spare: false,
            has_new_checks: false,
            heard: 0,
            lane,
            agent: None,
            session: None,
            rejections: RejectionCount::new(role),
            written: None,
            left_out: LeftOutFiles::default(),
            said: String::new(),
            account: None,
            has_objected: false,
            others: Vec::new(),
            passed_on: None,
            ideas: Vec::new(),
            commit_message: String::new(),
            why_no_test: String::new(),
        }
    }

    /// Forgets its conversation and all that it has done, but not what the person gave it.
    pub(super) fn start_over(&mut self, slice: &Slice, branch: &str) {
        let (agent, others) = (self.agent.take(), std::mem::take(&mut self.others));
        *self = Self { agent, others, ..Self::new(self.role, slice, branch, self.lane.clone()) };
    }

    /// One turn from `start`. The commit that it gives holds only changes within the lane.
    pub(super) async fn write(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        start: &Commit,
        task: Brief,
        feedback: Vec<Feedback>,
    ) -> Result<(Commit, Next), Halt> {
        let workspace = Workspace::Write { start: start.clone(), branch: self.branch.clone() };
        let mut call = Call::new(self.role, workspace, task);
        (call.slice, call.feedback) = (Some(self.slice.clone()), feedback);
        call.feedback.extend(self.left_out.news());
        call.session = self.session.take();
        // A new conversation has the checks in its task, and has never heard of the old ones.
        if std::mem::take(&mut self.has_new_checks) && call.session.is_some() {
            call.feedback.extend(run.steering.borrow().checks.clone().map(Feedback::NewChecks));
        }
        (call.grants, call.was_paused) = (self.lane.0.clone(), self.was_paused);
        call.files = call.grants.paths();
        let step = key.join(if self.role == Role::Tester { "test" } else { "build" });
        // A named player gets a tree of its own, which holds nothing that the builder has left.
        let is_blind = self.role == Role::Tester && run.tier().blind_tester;
        call.player = (is_blind || self.agent.is_some()).then(|| Player {
            agent: self.agent.clone(),
            ..Player::named(self.role.to_string(), 1)
        });
        // If the design is to change, what has been written is still committed. The next step then
        // halts.
        let answer = match self.consult(run, &mut call, step).await {
            Err(Halt::Redesigning) => None,
            answer => answer?,
        };
        let written = call.written().unwrap_or(start).clone();
        (self.session, self.was_paused) = (call.session, call.was_paused);
        self.heard = self.heard.max(call.heard);
        let earlier = self.written.replace(written.tree.clone());
        if earlier.is_some_and(|earlier| earlier != written.tree) {
            run.checks.has_earlier_rounds.set(true);
        }
        let files = call.left_out.map(|files| self.left_out.update(files)).unwrap_or_default();
        if !files.is_empty() {
            run.note(key.join("left-out"), Note::LeftOut { role: self.role, files })?;
        }

        // The person is asked before the lane is enforced, so that edits they allow are kept.
        let asked = match answer {
            Some(answer) => match self.hear(run, key, answer).await {
                Err(Halt::Redesigning) => Some(Next::Write(Vec::new())),
                next => next?,
            },
            None => Some(call.replaced.map_or(Next::Write(call.feedback), Next::Afresh)),
        };
        let (head, changed, mut breaches) = self.keep_to_lane(run, key, start, &written).await?;
        // If the author has already made the edit that the person now allows, it needs no further
        // turn.
        let is_made = |files: &[RepoPath]| {
            files.iter().all(|file| changed.iter().any(|path| file.covers(path)))
        };
        let asked = asked.filter(|next| !next.only_grants().is_some_and(is_made));
        let needs_consent =
            |breach: &Breach| breach.kind == BreachKind::DecidesChecks && self.lane.0.is_fix;
        let needs_only_consent = !breaches.is_empty() && breaches.iter().all(needs_consent);
        if asked.is_none() && call.unstorable.is_empty() && needs_only_consent {
            let files = breaches.iter().filter_map(|it| RepoPath::parse(&it.path).ok()).collect();
            let next = match self.ask(run, &key.join("consent"), self.needs(files).into()).await {
                Err(Halt::Redesigning) => Next::Write(Vec::new()),
                next => next?,
            };
            let is_granted = next.only_grants().is_some();
            return Ok(if is_granted { (written, Next::Judge) } else { (head, next) });
        }
        let unstorable = |path| Breach { path, kind: BreachKind::Unstorable };
        breaches.extend(call.unstorable.into_iter().map(unstorable));

        let next = match (asked, self.rejections.already_rejected(&self.written)) {
            (Some(Next::Write(mut feedback)), _) if self.was_paused && !breaches.is_empty() => {
                feedback.push(Feedback::Rejected(Rejection::Lane(breaches)));
                Next::Write(feedback)
            }
            (Some(next), _) => next,
            _ if !breaches.is_empty() => Next::Reject(Rejection::Lane(breaches)),
            (None, _) if self.left_out.claim_turn() => Next::Write(Vec::new()),
            (
                None,
                None
                | Some(Rejection::Lane(_) | Rejection::Submission(_) | Rejection::Unanswered(_)),
            ) => {
                self.rejections.forget_last();
                Next::Judge
            }
            (None, Some(rejection)) => Next::Reject(rejection),
        };
        Ok((head, next))
    }

    async fn consult(
        &mut self,
        run: &Run<'_>,
        call: &mut Call,
        key: StepKey,
    ) -> Result<Option<Work>, Halt> {
        if !run.tier().builder_accounts || self.role != Role::Builder {
            return call.answer_unless_steered(run, key, agent::any).await;
        }
        self.account = None;
        let answer: Option<Submission> = call.answer_unless_steered(run, key, agent::any).await?;
        let (work, account) = answer.map(|it| (it.work, it.account)).unzip();
        self.account = account;
        Ok(work)
    }

    /// Takes in the author's answer. Unless that is `done`, gives what the person decided about it.
    async fn hear(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        work: Work,
    ) -> Result<Option<Next>, Halt> {
        self.said.clone_from(&work.summary);
        self.why_no_test = work.why_no_test;
        if !work.commit_message.trim().is_empty() && work.commit_message != self.commit_message {
            self.commit_message = work.commit_message;
            // The message may be all that a hook objected to.
            if let Some(Rejection::Hooks(_)) = self.rejections.already_rejected(&self.written) {
                self.rejections.forget_last();
            }
        }
        let Work { status, summary, files, replies, .. } = work;
        let next = match status {
            Status::Done => {
                comments::take_replies(run, key, &self.slice, &replies)?;
                run.note(key.join("claimed"), Note::Claimed { role: self.role, summary })?;
                return Ok(None);
            }
            Status::Blocked if self.account.is_some() => Next::Unblock(summary),
            Status::Blocked => self.ask_about_blocker(run, key, summary).await?,
            // An author that asks for files which are open to it is told so once. If it asks again,
            // something else is in the way.
            Status::NeedsFiles
                if files.iter().all(|file| self.is_spare(run, file))
                    && !std::mem::replace(&mut self.knows_spare, true) =>
            {
                Next::Write(vec![Feedback::Granted(files)])
            }
            Status::NeedsFiles => {
                let has_tests = files.iter().any(|file| self.lane.is_test(file.as_str()));
                let question = Question::from(self.needs(files)).only_if(Choice::Allow, !has_tests);
                self.ask(run, key, question).await?
            }
        };
        Ok(Some(next))
    }

    fn needs(&self, files: Vec<RepoPath>) -> Topic {
        let (role, slice, reason) = (self.role, self.slice.clone(), self.said.clone());
        Topic::NeedsFiles { role, slice, files, reason }
    }

    pub(super) async fn ask_about_blocker(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        reason: String,
    ) -> Result<Next, Halt> {
        let topic = Topic::Blocked { role: self.role, slice: Some(self.slice.clone()), reason };
        self.ask(run, key, Question::from(topic).only_if(Choice::Skip, false)).await
    }

    async fn ask(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        question: Question,
    ) -> Result<Next, Halt> {
        let files = match &question.topic {
            Topic::NeedsFiles { files, .. } => files.clone(),
            _ => Vec::new(),
        };
        let answer = self.put(run, key.join("question"), question).await?;
        self.rejections.forget_last();
        let feedback = match answer.choice {
            Choice::Allow => {
                self.lane.0.granted.extend_from_slice(&files);
                run.steering.borrow_mut().release(&files);
                if run.board.borrow_mut().add_paths(&self.slice, &files) {
                    let slot = run.board.borrow_mut().step_aside(key);
                    run.come_back(slot, key.join("has-files")).await?;
                }
                Feedback::Granted(files)
            }
            Choice::Refuse => Feedback::Refused(files),
            Choice::Retry => Feedback::GoOn,
            _ => return self.hand_over(run, answer, None).await,
        };
        Ok(Next::Write(feedback.and_note(answer.note)))
    }

    fn is_spare(&self, run: &Run<'_>, file: &RepoPath) -> bool {
        let (grants, path) = (&self.lane.0, file.as_str());
        let is_open = munjigi_policy::breach(grants, &run.job.config.project, path, true).is_none();
        is_open
            && !self.lane.holds(path)
            && self.left_out.paths().all(|left| left != path)
            && !run.steering.borrow().edited().contains(&file.to_string())
    }

    /// Undoes the changes outside the lane, judging by munjigi's own diff and not by what the agent
    /// says. Gives the commit that is kept, the paths that the author changed, and its breaches.
    async fn keep_to_lane(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        start: &Commit,
        written: &Commit,
    ) -> Result<(Commit, Vec<String>, Vec<Breach>), Halt> {
        let (step, project) = (key.join("changes"), &run.job.config.project);
        let has_edits = !run.steering.borrow().edited().is_empty();
        let (changes, counts) = if has_edits {
            let diff = run.diff(step, start, written).await?;
            (diff.changes, LineCounts::of(&run.text(&diff.patch)?))
        } else {
            let list = ListChanges { from: start.clone(), to: written.clone() };
            (run.step(step, list).await?, LineCounts::default())
        };
        let undoes = |change: &Change| run.steering.borrow().is_undone_by(change, &counts);
        let breach = |change: &Change| {
            let undone = || Breach { path: change.path.clone(), kind: BreachKind::UndoesPerson };
            self.lane.breach(change, project).or_else(|| undoes(change).then(undone))
        };
        let breaches: Vec<_> = changes.iter().filter_map(breach).collect();
        self.lane.note_new_files(&changes, &breaches);
        let changed = changes.into_iter().map(|change| change.path).collect();
        if breaches.is_empty() {
            return Ok((written.clone(), changed, breaches));
        }
        let paths = breaches.iter().map(|breach| breach.path.clone()).collect();
        let undo = self.overlay(written, start, paths);
        Ok((run.step(key.join("undo"), undo).await?, changed, breaches))
    }

    /// The step that makes `paths` in `onto` as they are in `from`, on the author's branch.
    pub(super) fn overlay(&self, onto: &Commit, from: &Commit, paths: Vec<String>) -> Overlay {
        Overlay { onto: onto.clone(), from: from.clone(), paths, branch: self.branch.clone() }
    }

    /// Sends rejected work back to the author, or asks the person once rejections have stopped
    /// helping.
    pub(super) async fn send_back(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        rejection: Rejection,
    ) -> Result<Next, Halt> {
        let work = self.written.clone();
        let Some(stall) = self.rejections.reject(run, key, work, &rejection)? else {
            return Ok(Next::Write(vec![Feedback::Rejected(rejection)]));
        };
        let may_overrule = match &rejection {
            Rejection::Findings(_) | Rejection::Hooks(_) | Rejection::Unanswered(_) => true,
            Rejection::NotRed(checks) => super::red::may_count_as_red(checks),
            _ => false,
        };

        let (role, slice, said) = (self.role, Some(self.slice.clone()), self.said.clone());
        let topic = Topic::Stuck { role, slice, stall, rejection: rejection.clone(), said };
        let question = Question::from(topic).only_if(Choice::Accept, may_overrule);
        let answer = self.put(run, key.join("stuck"), question).await?;
        match answer.choice {
            Choice::Retry => Ok(Next::Write(Feedback::Rejected(rejection).and_note(answer.note))),
            Choice::Accept => Ok(match rejection {
                Rejection::Hooks(_) => Next::SkipHooks,
                Rejection::Unanswered(ids) => {
                    let threads = &mut run.steering.borrow_mut().comments;
                    CommentThread::mark(threads, &ids, ThreadState::Waived);
                    Next::Judge
                }
                _ => Next::Overrule,
            }),
            _ => self.hand_over(run, answer, Some(rejection)).await,
        }
    }

    /// Asks `question`. Of the options that every question about an author's work has, it offers
    /// those that apply.
    async fn put(&self, run: &Run<'_>, key: StepKey, question: Question) -> Result<Answer, Halt> {
        let is_fix = self.lane.0.is_fix;
        let question = question
            .for_slices(Choice::SendBack, &self.others)
            .only_if(Choice::Retest, self.has_tester)
            .only_if(Choice::Run, is_fix)
            .only_if(Choice::Check, is_fix)
            .only_if(Choice::Change, !is_fix)
            .only_if(Choice::Edit, !is_fix);
        run.ask_about_agent(key, question, self.role, self.agent.clone()).await
    }

    /// Acts on an answer by which the person takes over, or blames the builder, the tests, the
    /// design or another slice.
    async fn hand_over(
        &mut self,
        run: &Run<'_>,
        answer: Answer,
        rejection: Option<Rejection>,
    ) -> Result<Next, Halt> {
        let objection = Feedback::Objection { role: self.role, said: self.said.clone(), rejection };
        match answer.choice {
            Choice::Retest => return Ok(Next::Retest(objection.and_note(answer.note))),
            Choice::Afresh(_) => return Ok(Next::Afresh(answer)),
            Choice::Check => return Err(run.replace_checks(answer.note).await),
            Choice::SendBack(_) => self.passed_on = Some(answer),
            Choice::Hand(_) => run.steering.borrow_mut().want(&self.slice),
            _ => {
                self.has_objected = true;
                return Err(run.redesign(Reopen::chosen(answer, objection)).await);
            }
        }
        Ok(Next::Judge)
    }
}
