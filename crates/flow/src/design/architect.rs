//! The architect and the plan reviewer, until they agree.

use munjigi_facets::Prompt;
use munjigi_model::{Choice, Evidence, Hash, Rejection, Review, Role, Session, StepKey, Topic};
use serde_json::{Value, json};

use super::{Document, write};
use crate::answers::proposal::Proposal;
use crate::consult::{self, Call};
use crate::feedback::{Feedback, Tally};
use crate::interview::Intent;
use crate::review::Findings;
use crate::run::Run;
use crate::{Halt, Steps, Workspace};

pub(super) struct Architect<'a> {
    intent: Option<Intent>,
    baseline: &'a [Evidence],
    /// What the person has asked of the design, which the plan reviewer must know too.
    notes: Vec<String>,
    /// The conversation, and the text that it last produced.
    session: Option<(Session, Hash)>,
    findings: Findings,
    review: Option<(Hash, Review)>,
}

impl<'a> Architect<'a> {
    pub(super) fn new(intent: Option<Intent>, baseline: &'a [Evidence]) -> Self {
        let (notes, findings) = (Vec::new(), Findings::default());
        Self { intent, baseline, notes, session: None, findings, review: None }
    }

    pub(super) fn review_of(&self, document: &Document) -> Option<Review> {
        let (hash, review) = self.review.as_ref()?;
        (*hash == document.revision.hash).then(|| review.clone())
    }

    pub(super) async fn draft(
        &mut self,
        run: &Run<'_, impl Steps>,
        mut current: Option<Document>,
        mut feedback: Vec<Feedback>,
    ) -> Result<Document, Halt> {
        let mut tally = Tally::new(Role::Architect);
        loop {
            let key = run.attempt("design");
            let (document, errors) = self.propose(run, &key, current.as_ref(), feedback).await?;
            let draft = (document.revision.hash.clone(), errors.clone());
            let rejection = match tally.already_rejected(&draft) {
                Some(rejection) => rejection,
                None if !errors.is_empty() => Rejection::Lint(errors),
                None => match self.review(run, &key, &document).await?.blocking() {
                    blocking if blocking.is_empty() => return Ok(document),
                    blocking => Rejection::Findings(blocking),
                },
            };
            let mut note = None;
            if let Some(stall) = tally.reject(run, &key, draft, &rejection).await? {
                let (role, rejection, said) = (Role::Architect, rejection.clone(), String::new());
                let topic = Topic::Stuck { role, slice: None, stall, rejection, said };
                let answer =
                    run.ask(key.join("stuck"), topic, [Choice::Retry, Choice::Accept]).await?;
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
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        current: Option<&Document>,
        feedback: Vec<Feedback>,
    ) -> Result<(Document, Vec<String>), Halt> {
        let mut call = self.call(run, Role::Architect, Prompt::Architect, current);
        // After an edit by the person, the conversation knows only an older text.
        let knows_current =
            |(_, hash): &(_, Hash)| current.is_some_and(|c| c.revision.hash == *hash);
        call.session = self.session.take().filter(knows_current).map(|(session, _)| session);
        call.feedback = feedback;
        let proposal: Proposal = call.answer(run, key.join("design"), consult::any).await?;
        self.notes.extend(call.feedback.into_iter().filter_map(|feedback| match feedback {
            Feedback::Person(note) => Some(note),
            _ => None,
        }));

        let language = run.job.language;
        let earlier = current.map(|document| document.design.clone()).unwrap_or_default();
        let design = write::apply(&proposal, earlier, language);
        let document = Document::write(run, key.join("draft"), design).await?;
        self.session = call.session.map(|session| (session, document.revision.hash.clone()));
        let errors =
            [document.errors(), write::broken_promises(&proposal, &document.design)].concat();
        Ok((document, errors))
    }

    async fn review(
        &mut self,
        run: &Run<'_, impl Steps>,
        key: &StepKey,
        document: &Document,
    ) -> Result<Review, Halt> {
        let mut call = self.call(run, Role::PlanReviewer, Prompt::PlanReviewer, Some(document));
        let judgement = call.answer(run, key.join("review"), consult::any).await?;
        let review = self.findings.review(run, key, call.role, judgement).await?;
        self.review = Some((document.revision.hash.clone(), review.clone()));
        Ok(review)
    }

    fn call(
        &self,
        run: &Run<'_, impl Steps>,
        role: Role,
        prompt: Prompt,
        document: Option<&Document>,
    ) -> Call {
        let facts: Value = json!({
            "intent": self.intent,
            "notes": self.notes,
            "design": document.map(|document| &document.text),
            "earlier": self.findings.open,
            "designs": run.designs_folder(),
            "setup": run.job.config.project.setup,
            "commands": run.job.config.checks,
            "failing": self.baseline,
            "language": run.language(),
            "survey": run.survey,
        });
        let intent = self.intent.as_ref().map(Intent::basis);
        let basis = Hash::of_json(&(intent, document.map(|document| &document.revision.hash)));
        Call::new(role, Workspace::Read(run.base.clone()), basis, prompt.render(&facts))
    }
}
