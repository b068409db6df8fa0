//! One architect writes the design, and revises it until the plan reviewer passes it.

use munjigi_facets::Prompt;
use munjigi_protocol::{Choice, Question, Reason, Rejection, Role, Stage, StepKey, Topic};
use serde_json::json;

use super::{Designer, Document, write};
use crate::Halt;
use crate::shared::answers::proposal::Proposal;
use crate::shared::checks::on_base;
use crate::shared::{Call, Feedback, RejectionCount, agent};

impl Designer<'_> {
    pub(super) async fn draft(
        &mut self,
        mut current: Option<Document>,
        mut feedback: Vec<Feedback>,
    ) -> Result<Document, Halt> {
        if !on_base::untried(self.run).is_empty() {
            on_base::require(self.run).await?;
            self.run.enter(Stage::Design)?;
        }
        let mut rejections = RejectionCount::new(Role::Architect);
        loop {
            let key = self.run.attempt("design");
            let (document, errors) = self.propose(&key, current.as_ref(), feedback).await?;
            let draft = (document.revision.hash.clone(), errors.clone());
            let rejection = match rejections.already_rejected(&draft) {
                None => self.judge(&key, &document, errors).await?,
                earlier => earlier,
            };
            let Some(rejection) = rejection else { return Ok(document) };
            let mut note = None;
            if let Some(stall) = rejections.reject(self.run, &key, draft, &rejection)? {
                let (role, rejection, said) = (Role::Architect, rejection.clone(), String::new());
                let topic = Topic::Stuck { role, slice: None, stall, rejection, said };
                let question = Question::from(topic).among(&[Choice::Retry, Choice::Accept]);
                let answer = self.run.ask(key.join("stuck"), question).await?;
                if answer.choice == Choice::Accept {
                    return Ok(document);
                }
                note = answer.note;
            }
            feedback = Feedback::Rejected(rejection).and_note(note);
            current = Some(document);
        }
    }

    /// A new draft, and the rules that it breaks.
    async fn propose(
        &mut self,
        key: &StepKey,
        current: Option<&Document>,
        feedback: Vec<Feedback>,
    ) -> Result<(Document, Vec<Reason>), Halt> {
        let mut call = self.call(Prompt::Architect, current);
        call.session = self.memory.session_for(current);
        let only_completes = feedback.iter().any(|item| matches!(item, Feedback::Incomplete));
        call.feedback = feedback;
        let proposal: Proposal = call.answer(self.run, key.join("design"), agent::any).await?;
        let earlier = current.map(|document| document.design.clone()).unwrap_or_default();
        let mut design = write::apply(&proposal, earlier.clone(), self.run.job.language);
        if only_completes {
            write::keep_prose(&mut design, earlier);
        }
        let document = Document::write(self.run, key.join("draft"), current, design).await?;
        self.memory.keep(call, &document);
        let faults = write::broken_promises(&proposal, &document.design);
        let errors = document.errors().into_iter().chain(faults.into_iter().map(Reason::from));
        Ok((document, errors.collect()))
    }

    /// Why the draft goes back to the architect, if it does. The plan reviewer reads only one
    /// without `errors`, and none where a panel takes its place.
    pub(super) async fn judge(
        &mut self,
        key: &StepKey,
        document: &Document,
        errors: Vec<Reason>,
    ) -> Result<Option<Rejection>, Halt> {
        if !errors.is_empty() {
            return Ok(Some(Rejection::Lint(errors)));
        }
        if self.run.tier().design_panel {
            return Ok(None);
        }
        let mut call = self.call(Prompt::PlanReviewer, Some(document));
        let judgement = call.answer(self.run, key.join("review"), agent::any).await?;
        let review = self.findings.review(self.run, key, call.role, None, judgement)?;
        let blocking = review.blocking();
        self.review = Some((document.revision.hash.clone(), review));
        Ok((!blocking.is_empty()).then_some(Rejection::Findings(blocking)))
    }

    fn call(&self, prompt: Prompt, document: Option<&Document>) -> Call {
        let mut facts = self.memory.facts(self.run, document);
        facts["intent"] = json!(self.intent);
        facts["earlier"] = json!(self.findings.through(None));
        Call::on_base(self.run, prompt, facts)
    }
}
