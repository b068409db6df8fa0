//! Getting a valid answer from an agent.

pub(crate) mod critic;
pub(crate) mod feedback;
pub(crate) mod findings;
pub(crate) mod guide;
pub(crate) mod lenses;
pub(crate) mod sources;

use futures_util::FutureExt;
use munjigi_facets::{Brief, Occasion, Part, Prompt};
use munjigi_protocol::step::{Turn, Workspace};
use munjigi_protocol::{
    BuildNote, Choice, Commit, Grants, LeftOut, Note, Pause, Player, Question, Reason, RepoPath,
    Role, Session, SliceId, StepKey, Topic, TurnFailure,
};
use serde_json::{Value, json};

use crate::Halt;
use crate::shared::answers::form::{Form, Reader};
use crate::shared::answers::{Answer, ByPerson, Unfit, Validity};
use crate::shared::{Feedback, Run, excerpt};

/// A failed turn is started again this many times before the person is asked.
const RESPAWNS: u32 = 2;
/// A paused turn is started again this many times. The engine waits between the tries.
const PAUSES: u32 = 20;

/// The scope under which the run counts its agent calls.
pub(crate) const CALLS: &str = "agent calls";

/// One piece of work for one role, and the state that its turns leave behind.
pub(crate) struct Call {
    pub(crate) role: Role,
    pub(crate) slice: Option<SliceId>,
    pub(crate) player: Option<Player>,
    pub(crate) workspace: Workspace,
    pub(crate) grants: Grants,
    pub(crate) task: Brief,
    /// The files that the work is on, if they are known. Facets for other files are left out.
    pub(crate) files: Vec<RepoPath>,
    pub(crate) feedback: Vec<Feedback>,
    pub(crate) session: Option<Session>,
    pub(crate) unstorable: Vec<String>,
    /// What its last turn wrote that will not land. `None` before the first turn.
    pub(crate) left_out: Option<Vec<LeftOut>>,
    /// If it fails, the person may go on without it.
    pub(crate) is_optional: bool,
    pub(crate) was_paused: bool,
    /// How many of the person's remarks had been made when the last turn began.
    pub(crate) heard: usize,
    /// The answer by which the person has given up on this builder.
    pub(crate) replaced: Option<munjigi_protocol::Answer>,
}

/// Why a turn gave nothing that can be used.
pub(crate) enum NoAnswer {
    Failed(TurnFailure),
    /// The answer broke a rule even after a request to repair it.
    Malformed(Reason),
    /// The agent has given up, for this reason.
    Blocked(String),
}

/// Counts the turns that have failed or been paused since the person was last asked.
#[derive(Default)]
pub(crate) struct Retries {
    failed: u32,
    paused: u32,
}

impl Retries {
    /// Counts `failure`, and says whether `call` may take another turn unasked.
    pub(crate) fn allow(&mut self, call: &mut Call, failure: &TurnFailure) -> bool {
        if let Some(pause) = failure.pause {
            self.paused += u32::from(pause != Pause::Person);
            return self.paused <= PAUSES;
        }
        // The conversation itself may be what is broken.
        call.session = None;
        self.failed += 1;
        self.failed <= RESPAWNS && failure.remedy.is_none()
    }
}

impl Call {
    pub(crate) fn new(role: Role, workspace: Workspace, task: Brief) -> Self {
        Self {
            role,
            slice: None,
            player: None,
            workspace,
            grants: Grants::default(),
            task,
            files: Vec::new(),
            feedback: Vec::new(),
            session: None,
            unstorable: Vec::new(),
            left_out: None,
            is_optional: false,
            was_paused: false,
            heard: 0,
            replaced: None,
        }
    }

    /// A call to the role that `prompt` is for, which may read the commit that the run started from.
    pub(crate) fn on_base(run: &Run<'_>, prompt: Prompt, facts: Value) -> Self {
        Self::new(prompt.role(), Workspace::Read(run.base.clone()), run.brief(prompt, facts))
    }

    pub(crate) fn played_by(self, player: Player) -> Self {
        Self { player: Some(player), ..self }
    }

    /// Takes turns until one gives a valid answer. `check` adds the caller's own rules.
    pub(crate) async fn answer<A: Answer>(
        &mut self,
        run: &Run<'_>,
        mut key: StepKey,
        check: impl Fn(&A) -> Validity,
    ) -> Result<A, Halt> {
        loop {
            match self.answer_unless_steered(run, key.clone(), &check).await? {
                Some(answer) => return Ok(answer),
                None => key = key.join("steered"),
            }
        }
    }

    /// `None` when the person has broken in, or skips the agent.
    pub(crate) async fn answer_unless_steered<A: Answer>(
        &mut self,
        run: &Run<'_>,
        key: StepKey,
        check: impl Fn(&A) -> Validity,
    ) -> Result<Option<A>, Halt> {
        let mut form = Form { check: &check, answer: None };
        self.take_turns(run, key, &mut form).boxed_local().await?;
        Ok(form.answer)
    }

    /// Returns once `reader` holds an answer, or the person has broken in or skips the agent.
    async fn take_turns(
        &mut self,
        run: &Run<'_>,
        first_key: StepKey,
        reader: &mut dyn Reader,
    ) -> Result<(), Halt> {
        let (role, start) = (self.role, self.written().cloned());
        let (mut key, mut retries) = (first_key.clone(), Retries::default());
        for next in 2.. {
            let topic = match self.turn_into(run, &key, reader).await? {
                Ok(()) => break,
                Err(NoAnswer::Blocked(reason)) => {
                    Topic::Blocked { role, slice: self.slice.clone(), reason }
                }
                Err(NoAnswer::Failed(failure)) if failure.pause == Some(Pause::Person) => break,
                Err(NoAnswer::Failed(failure)) => Topic::AgentFailed { role, failure },
                Err(NoAnswer::Malformed(problem)) => self.unusable(problem),
            };
            let may_retry = matches!(&topic, Topic::AgentFailed { failure, .. } if retries.allow(self, failure));
            if !may_retry {
                if !self.ask_to_retry(run, key.join("question"), topic.into()).await? {
                    break;
                }
                retries = Retries::default();
            }
            key = first_key.join("try").join(next);
            // A conversation that goes on knows what it wrote.
            if let (Some(start), Some(left), None) = (&start, self.written(), &self.session) {
                let unreviewed = unreviewed(run, &key, start, left).await?;
                self.feedback.retain(|item| !matches!(item, Feedback::Unreviewed(_)));
                self.feedback.extend(unreviewed);
            }
        }
        Ok(())
    }

    fn unusable(&self, problem: Reason) -> Topic {
        Topic::AgentFailed { role: self.role, failure: TurnFailure::new(Unfit::Unusable(problem)) }
    }

    /// Tells the person that the agent has no answer. Says whether it is to try again, which it is
    /// not if they skip it, replace it or take over its slice.
    async fn ask_to_retry(
        &mut self,
        run: &Run<'_>,
        key: StepKey,
        question: Question,
    ) -> Result<bool, Halt> {
        let question = question
            .among(&[Choice::Retry, Choice::Skip, Choice::Hand(None), Choice::Afresh(None)])
            .only_if(Choice::Skip, self.is_optional)
            .only_if(Choice::Hand(None), self.slice.is_some());
        let agent = self.player.as_ref().and_then(|player| player.agent.clone());
        let answer = run.ask_about_agent(key, question, self.role, agent).await?;
        if let Choice::Afresh(_) = answer.choice {
            self.replaced = Some(answer);
            return Ok(false);
        }
        if answer.choice == Choice::Skip {
            return Ok(false);
        }
        self.feedback.extend(answer.note.map(Feedback::Person));
        if let (Choice::Hand(_), Some(slice)) = (answer.choice, &self.slice) {
            run.steering.borrow_mut().want(slice);
            return Ok(false);
        }
        Ok(true)
    }

    /// As `answer_unless_steered`, for an answer that must also stand up to `examine`.
    pub(crate) async fn examined_unless_steered<A: Answer>(
        &mut self,
        run: &Run<'_>,
        first_key: &StepKey,
        check: impl Fn(&A) -> Validity,
        examine: impl AsyncFn(&StepKey, &A) -> Result<Vec<Reason>, Halt>,
    ) -> Result<Option<A>, Halt> {
        let mut key = first_key.clone();
        for times in 1.. {
            let Some(answer) = self.answer_unless_steered(run, key.clone(), &check).await? else {
                break;
            };
            let problems = examine(&key, &answer).await?;
            if problems.is_empty() {
                return Ok(Some(answer));
            }
            if !self.send_back(run, &key, problems, times).boxed_local().await? {
                break;
            }
            key = first_key.join("again").join(times);
        }
        Ok(None)
    }

    /// Gives the agent the `problems` of its answer. Says whether it is to answer again.
    async fn send_back(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        problems: Vec<Reason>,
        times: u32,
    ) -> Result<bool, Halt> {
        let note = BuildNote::SentBack { role: self.role, problems: problems.clone() };
        run.note_build(key.join("sent-back"), note)?;
        if times.is_multiple_of(RESPAWNS + 1) {
            let topic = self.unusable(Reason::joined(&problems, "\n"));
            let question = Question::from(topic).only_if(Choice::Hand(None), false);
            if !self.ask_to_retry(run, key.join("refused"), question).await? {
                return Ok(false);
            }
            self.session = None;
        }
        self.feedback.retain(|item| !matches!(item, Feedback::SentBack(_)));
        self.feedback.push(Feedback::SentBack(problems));
        Ok(true)
    }

    pub(crate) async fn examined<A: Answer>(
        &mut self,
        run: &Run<'_>,
        mut key: StepKey,
        check: impl Fn(&A) -> Validity,
        examine: impl AsyncFn(&StepKey, &A) -> Result<Vec<Reason>, Halt>,
    ) -> Result<A, Halt> {
        loop {
            match self.examined_unless_steered(run, &key, &check, &examine).await? {
                Some(answer) => return Ok(answer),
                None => key = key.join("steered"),
            }
        }
    }

    /// One turn, and a second if its answer needs repair. The person is not asked.
    pub(crate) async fn turn_with_repair<A: Answer>(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        check: &dyn Fn(&A) -> Validity,
    ) -> Result<Result<A, NoAnswer>, Halt> {
        let mut form = Form { check, answer: None };
        let turn = self.turn_into(run, key, &mut form).boxed_local().await?;
        Ok(turn.and(form.answer.ok_or(NoAnswer::Malformed(Unfit::EmptyAnswers.into()))))
    }

    async fn turn_into(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        reader: &mut dyn Reader,
    ) -> Result<Result<(), NoAnswer>, Halt> {
        let mut problem = None;
        for key in [key.clone(), key.join("repair")] {
            let text = match self.turn(run, &key, reader.schema(), problem).await? {
                Ok(text) => text,
                Err(failure) => return Ok(Err(NoAnswer::Failed(failure))),
            };
            let why = match reader.read(&text) {
                Ok(None) => return Ok(Ok(())),
                Ok(Some(reason)) => return Ok(Err(NoAnswer::Blocked(reason))),
                Err(why) => why,
            };
            let note = Note::Malformed { role: self.role, problem: why.clone() };
            run.note(key.join("malformed"), note)?;
            problem = Some(why);
        }
        Ok(problem.map_or(Ok(()), |problem| Err(NoAnswer::Malformed(problem))))
    }

    async fn turn(
        &mut self,
        run: &Run<'_>,
        key: &StepKey,
        schema: Value,
        malformed: Option<Reason>,
    ) -> Result<Result<String, TurnFailure>, Halt> {
        let (may_dispute, is_fix) =
            (run.tier().builder_accounts && self.role == Role::Builder, self.grants.is_fix);
        let render = |feedback: &[Feedback]| {
            let facts = json!({"feedback": feedback, "may_dispute": may_dispute, "is_fix": is_fix});
            Part::Feedback.render(&facts)
        };
        let repair = malformed.map(|problem| render(&[Feedback::Malformed(problem)]));
        // The key comes from the turn's own, since turns that run side by side start in any order.
        run.listen_at(key.join("listen")).await?;
        if self.slice.as_ref().is_some_and(|slice| run.steering.borrow().is_wanted(slice)) {
            return Ok(Err(TurnFailure::new(ByPerson::WantsTree).paused(Pause::Person)));
        }
        let briefing = run.steering.borrow().briefing(self.slice.as_ref());
        self.heard = run.steering.borrow().said();
        let feedback = [self.feedback.clone(), briefing].concat();
        let feedback = (!feedback.is_empty()).then(|| render(&feedback));
        let sees_project = !matches!(self.workspace, Workspace::Empty);
        let occasion = Occasion { role: self.role, files: &self.files, sees_project };
        let task = run.facets.compose(&self.task, occasion);
        if let Some((file, flaw)) = task.set_aside {
            let note = Note::FacetSetAside { file, why: flaw.problem };
            run.note(key.join("facet"), note)?;
        }
        let parts = [Some(&task.text), feedback.as_ref(), repair.as_ref()];
        let prompt = parts.into_iter().flatten().cloned().collect::<Vec<_>>().join("\n\n");
        // A paused conversation may not have kept what it was last told.
        let again = self
            .was_paused
            .then(|| format!("{}\n\n{prompt}\n\n{}", render(&[Feedback::Paused]), task.closing));
        let news = [feedback, repair].into_iter().flatten().reduce(|a, b| format!("{a}\n\n{b}"));
        let turn = Turn {
            role: self.role,
            slice: self.slice.clone(),
            player: self.player.clone(),
            workspace: self.workspace.clone(),
            grants: self.grants.clone(),
            prompt,
            closing: task.closing,
            facets: task.used,
            schema,
            resume: self.session.take().zip(again.or(news)),
            attachments: run.attachments_for(self.slice.as_ref()),
        };
        let result = run.step(key.clone(), turn).await?;
        run.count(CALLS);
        if let (Workspace::Write { start, .. }, Some(written)) =
            (&mut self.workspace, result.written)
        {
            *start = written;
        }
        self.was_paused = result.answer.as_ref().is_err_and(|failure| failure.pause.is_some());
        self.session = result.session;
        self.unstorable.extend(result.unstorable);
        self.left_out = Some(result.left_out);
        Ok(result.answer)
    }

    /// The tree as a role that writes has left it.
    pub(crate) fn written(&self) -> Option<&Commit> {
        match &self.workspace {
            Workspace::Write { start, .. } => Some(start),
            Workspace::Empty | Workspace::Read(_) | Workspace::Throwaway(_) => None,
        }
    }
}

/// What to tell an author whose predecessor took the tree from `start` to `left`, and never answered.
pub(crate) async fn unreviewed(
    run: &Run<'_>,
    key: &StepKey,
    start: &Commit,
    left: &Commit,
) -> Result<Option<Feedback>, Halt> {
    if start.tree == left.tree {
        return Ok(None);
    }
    let diff = run.diff(key.join("unreviewed"), start, left).await?;
    Ok(Some(Feedback::Unreviewed(excerpt::of_patch(&run.text(&diff.patch)?))))
}

/// For answers that have no rules beyond their own.
pub(crate) fn any<A>(_: &A) -> Validity {
    Ok(())
}
