//! The team's architect. Every change to the meaning of the design goes through it.

use munjigi_design::{Design, Field, Section};
use munjigi_facets::Prompt;
use munjigi_protocol::{Grade, SliceId};
use munjigi_text::shorten;
use serde_json::json;

use super::{Team, compose, issues, slicing};
use crate::Halt;
use crate::design::{Document, Fault, write};
use crate::shared::Feedback;
use crate::shared::answers::synthesis::Synthesis;
use crate::shared::answers::{Unfit, Validity, has_text, require};
use crate::shared::checks::on_base;

/// What the architect's answers so far leave behind.
#[derive(Default)]
pub(super) struct Architect {
    /// Its last answer, with what that has inherited from earlier ones.
    pub(super) last: Option<Synthesis>,
    /// What it last said of its changes, until the person has been shown that.
    pub(super) reply: String,
    /// What is wrong with its last answer.
    pub(super) faults: Vec<Fault>,
    /// The ids of the faults that the person has chosen to leave in the design.
    pub(super) tolerated: Vec<String>,
    pub(super) briefs: issues::Briefs,
}

impl Team<'_> {
    pub(super) async fn write(
        &mut self,
        current: Option<&Document>,
        feedback: Vec<Feedback>,
    ) -> Result<Document, Halt> {
        let run = self.run;
        on_base::require(run).await?;
        let (key, language) = (run.attempt("synthesis"), run.job.language);
        let earlier = current.map(|document| document.design.clone()).unwrap_or_default();
        let mut facts = self.memory.facts(run, current);
        facts["members"] = json!((!self.authors.is_empty()).then_some(&self.authors));
        facts["verified"] = json!(Section::VerifiedClaims.anchor(language));
        facts["deferred"] = json!(Section::DeferredClaims.anchor(language));
        let mut call = self.call(Prompt::Synthesis, facts);
        let is_news = feedback.iter().any(|item| matches!(item, Feedback::Debated(_)));
        call.session = self.memory.session_for(current).filter(|_| !is_news);
        let objections = feedback.iter().map(|item| match item {
            Feedback::Objections(all) => all.len(),
            _ => 0,
        });
        let objections = objections.sum();
        call.feedback = feedback;
        let fits = |answer: &Synthesis| self.fits(answer, current.is_none(), objections);
        let mut answer = call.answer(run, key.join("design"), fits).await?;

        self.dossier.claims.skip_past(&earlier);
        let of_classifiers = compose::accuracy_claims(&answer, language);
        self.dossier.claims.settle(run, answer.claims.iter().chain(&of_classifiers)).await?;
        let mut design = compose::apply(&answer, earlier, &self.dossier, language);
        for brief in answer.issues.iter().chain(&self.risks_to_accept(&answer)) {
            self.file_issue(&mut design, brief);
        }
        self.complete(&mut design);
        let document = Document::write(run, key.join("draft"), current, design).await?;
        self.memory.keep(call, &document);
        let is_untouched = current.is_some_and(|it| it.by_architect);
        if let Some(last) = self.architect.last.take().filter(|_| is_untouched) {
            answer.inherit(last);
        }
        self.architect.faults = self.faults_of(&answer, &document.design);
        self.architect.reply.clone_from(&answer.reply);
        self.architect.last = Some(answer);
        Ok(document)
    }

    /// Makes `new` the draft, with no agent. If nothing has changed, the text stays as written.
    pub(super) async fn amend(&self, document: &mut Document, mut new: Design) -> Result<(), Halt> {
        self.complete(&mut new);
        if new != document.design {
            *document =
                Document::write(self.run, self.run.attempt("amend"), Some(document), new).await?;
        }
        Ok(())
    }

    /// Takes note of what the person has changed in the file.
    pub(super) fn heed(&mut self, before: &Design, after: &Design) {
        let words = |design: &Design, title: &str| {
            let issue = design.issues().into_iter().find(|issue| issue.title == title)?;
            Some((issue.text(Field::Investigation).map(String::from), issue.notes))
        };
        self.architect.briefs.retain(|title, _| words(before, title) == words(after, title));
        if !before.slices.iter().map(|it| &it.id).eq(after.slices.iter().map(|it| &it.id)) {
            self.dossier.commission.slices = Some("As they stand in the design.".to_owned());
        }
    }

    /// Fills in the parts of the design that code derives, so that no agent can get them wrong.
    fn complete(&self, design: &mut Design) {
        let language = self.run.job.language;
        compose::record_claims(design, &self.dossier.claims, language);
        issues::give_dispositions(design, language);
        if !self.authors.is_empty() {
            slicing::mend(design, &self.run.job.config.project);
            compose::trace(design, language);
        }
    }

    fn fits(&self, answer: &Synthesis, is_first: bool, objections: usize) -> Validity {
        let proposal = &answer.proposal;
        let is_answered =
            |number| answer.responses.iter().any(|r| r.number == number && has_text(&r.why));
        require((1..=objections).all(is_answered), Unfit::MissingResponses)?;
        if self.dossier.commission.is_base {
            require(proposal.slices.is_empty(), Unfit::SlicesInBase)?;
            require(!is_first || answer.tickets.len() > 1, Unfit::TooFewTickets)?;
        } else {
            require(answer.tickets.is_empty(), Unfit::TicketsOutsideBase)?;
        }
        if !is_first {
            return Ok(());
        }
        let has_core = !proposal.requirements.is_empty() && has_text(&proposal.approach);
        let core = Unfit::LacksThree { first: "title", second: "requirements", third: "approach" };
        require(has_core && has_text(&proposal.title), core)?;
        require(!answer.components.is_empty(), Unfit::Lacks("components"))?;
        if self.dossier.commission.is_base {
            return Ok(());
        }
        let has_work = !proposal.checks.is_empty() && !proposal.slices.is_empty();
        require(has_work, Unfit::LacksTwo { first: "checks", second: "slices" })?;
        require(has_text(&answer.interfaces), Unfit::Lacks("interfaces"))?;
        let has_tests = proposal.slices.iter().any(|slice| !slice.tests.is_empty());
        require(!has_tests || has_text(&answer.test_design), Unfit::Lacks("test_design"))?;
        let is_planned = |id: &SliceId| answer.slice_plans.iter().any(|plan| plan.id == *id);
        require(proposal.slices.iter().all(|slice| is_planned(&slice.id)), Unfit::NoSlicePlan)?;
        let is_reproduced = self.dossier.reproduction.is_none() || proposal.reproduction.is_some();
        require(is_reproduced, Unfit::NoReproduction)
    }

    /// What is wrong with an answer, and cannot be read from the document.
    fn faults_of(&self, answer: &Synthesis, design: &Design) -> Vec<Fault> {
        let mut faults = write::broken_promises(&answer.proposal, design);
        let entries = answer.claims.iter().filter_map(|claim| self.dossier.claims.of(claim));
        let refuted = entries.filter(|entry| entry.outcome.grade() == Grade::Refuted);
        faults.extend(refuted.map(|entry| Fault::Refuted {
            id: entry.id.clone(),
            claim: entry.claim.statement.clone(),
            seen: entry.seen(),
        }));
        let reasons = answer.proposal.decisions.iter().map(|decision| decision.why.as_str());
        let prose = answer.proposal.approach.lines().chain(answer.interfaces.lines());
        for line in reasons.chain(prose).filter(|line| !line.contains('§')) {
            let fault = |word| Fault::Hedge { line: shorten(line, 80), word };
            faults.extend(munjigi_design::hedge(line).map(fault));
        }
        let required: Vec<_> = design.requirements.iter().map(|it| &it.id).collect();
        let is_required = |id| required.contains(&id);
        let idle = answer.components.iter().filter(|it| !it.serves.iter().any(is_required));
        faults.extend(idle.map(|it| Fault::IdleComponent(it.name.clone())));
        let is_served = |id| answer.components.iter().any(|it| it.serves.contains(id));
        let unserved = required.iter().filter(|id| !answer.components.is_empty() && !is_served(id));
        faults.extend(unserved.map(|&id| Fault::Unserved(id.clone())));
        faults
    }
}
