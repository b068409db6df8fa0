//! Asking the person.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use munjigi_protocol::step::ListOtherBuilders;
use munjigi_protocol::{Answer, Choice, Question, Reply, Role, StepKey, Topic};

use super::Run;
use crate::Halt;

impl Run<'_> {
    /// The person's answer. Every question also offers to abort, which halts the run.
    ///
    /// A question that lapses counts as answered with `Edit` when the design changed under it, and
    /// otherwise with `Retry`. Both mean: look again, and ask again if need be.
    pub(crate) fn ask(
        &self,
        key: StepKey,
        question: impl Into<Question>,
    ) -> LocalBoxFuture<'_, Result<Answer, Halt>> {
        self.ask_one(key, question.into()).boxed_local()
    }

    /// As `ask`, about a `role` that cannot go on. For a builder, the person may start afresh with
    /// another agent than `agent`, which by default is the role's own.
    pub(crate) async fn ask_about_agent(
        &self,
        key: StepKey,
        question: Question,
        role: Role,
        agent: Option<String>,
    ) -> Result<Answer, Halt> {
        let mut question = question.only_if(Choice::Afresh(None), role == Role::Builder);
        if question.options.contains(&Choice::Afresh(None)) {
            let others = self.step(key.join("agents"), ListOtherBuilders { agent }).await?;
            question = question.for_agents(others);
        }
        self.ask(key, question).await
    }

    async fn ask_one(&self, key: StepKey, question: Question) -> Result<Answer, Halt> {
        Ok(self.ask_all(vec![(key, question)]).await?.remove(0))
    }

    pub(crate) async fn ask_all(
        &self,
        mut questions: Vec<(StepKey, Question)>,
    ) -> Result<Vec<Answer>, Halt> {
        self.halt_if_redesigning()?;
        for (_, question) in questions.iter_mut().filter(|_| self.is_published.get()) {
            question.options.retain(|option| !option.reopens_design());
        }
        let first = questions.first().map(|(key, ..)| key.clone());
        let on_lapse = |topic: &Topic| topic.revision().map_or(Choice::Retry, |_| Choice::Edit);
        let on_lapse: Vec<_> = questions.iter().map(|(_, it)| on_lapse(&it.topic)).collect();
        let questions = questions.into_iter().map(|(key, question)| (self.here(key), question));
        let slot = first.as_ref().and_then(|key| self.board.borrow_mut().step_aside(key));
        let replies = self.steps.ask(questions.collect()).await?;
        if let Some(key) = first {
            if replies.contains(&Reply::Lapsed) && self.is_building.get() {
                self.listen_at(key.join("listen")).await?;
            }
            self.come_back(slot, key.join("back")).await?;
        }
        let answer = |(reply, choice)| match reply {
            Reply::Answered(answer) => answer,
            Reply::Lapsed => Answer::new(choice, None),
        };
        Ok(replies.into_iter().zip(on_lapse).map(answer).collect())
    }
}
