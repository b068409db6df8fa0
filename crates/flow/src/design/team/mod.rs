//! Design by a team. [`Team::draft`] and [`Team::finish`] list its phases in order.

mod architect;
mod claims;
mod compose;
mod debate;
mod fold;
mod hearing;
mod issues;
mod passes;
mod quality;
mod reproduce;
mod research;
mod roster;
mod slicing;
mod sweep;
mod walkthrough;

use futures_util::FutureExt;
use munjigi_facets::Prompt;
use munjigi_protocol::{Answer, Choice, DesignNotices, Gap, Hash, Phase, Stage};
use serde::Serialize;
use serde_json::{Value, json};

use self::architect::Architect;
use self::claims::ClaimRecord;
use self::debate::Member;
use self::reproduce::Reproduction;
use self::research::Researched;
use crate::design::sizing::Commission;
use crate::design::{Document, Memory};
use crate::interview::Intent;
use crate::shared::{Call, Feedback, Run};
use crate::{Halt, design_note};

pub(super) struct Team<'a> {
    run: &'a Run<'a>,
    dossier: Dossier,
    pub(super) memory: Memory,
    architect: Architect,
    /// The seats that wrote the design, with their last positions. A team that is later convened
    /// for one question is not among them.
    authors: Vec<Member>,
    /// The hash of the text that the seats read last, or that came of their last corrections.
    cohered: Option<Hash>,
}

/// What is known so far. Every role of the team is given it.
#[derive(Default, Serialize)]
struct Dossier {
    intent: Option<Intent>,
    commission: Commission,
    reproduction: Option<Reproduction>,
    research: Vec<Researched>,
    claims: ClaimRecord,
    gaps: Vec<Gap>,
}

/// One question about a design that is written already.
#[derive(Clone, Copy, Serialize)]
struct Focus<'a> {
    question: &'a str,
    design: &'a str,
}

impl<'a> Team<'a> {
    pub(super) fn new(
        run: &'a Run<'a>,
        intent: Option<Intent>,
        commission: Commission,
        memory: Memory,
    ) -> Self {
        let dossier = Dossier { intent, commission, ..Dossier::default() };
        let architect = Architect::default();
        Self { run, dossier, memory, architect, authors: Vec::new(), cohered: None }
    }

    /// Reproduction, roster, research, debate, synthesis and the fidelity pass. Once the roster is
    /// approved, the person is asked only when something goes wrong.
    pub(super) async fn draft(&mut self) -> Result<Document, Halt> {
        self.reproduce_bug().await?;
        // `leave` is not offered for the design's own team, so there is always a roster.
        self.authors = self.convene(None).await?.ok_or(Halt::Aborted)?;

        self.run.enter(Stage::Team(Phase::Synthesis))?;
        let mut document = self.write(None, Vec::new()).await?;
        self.cohered = Some(document.revision.hash.clone());
        self.check_fidelity(&mut document).await?;
        self.sweep(&mut document).await?;
        Ok(document)
    }

    /// The open issues and the last touches, which take the draft to the design gate.
    pub(super) async fn finish(&mut self, document: &mut Document) -> Result<(), Halt> {
        self.walk(document).await?;
        self.conclude(document).await
    }

    /// Has the seats read the text unless they have read this very one, and then folds its slices
    /// and holds it to the rules.
    pub(super) async fn conclude(&mut self, document: &mut Document) -> Result<(), Halt> {
        if self.cohered.as_ref() != Some(&document.revision.hash) {
            self.check_coherence(document).await?;
        }
        let mut design = document.design.clone();
        if self.dossier.commission.slices.is_none() {
            fold::chains(self.run, &mut design).await?;
        }
        self.amend(document, design).await?;
        self.sweep(document).await?;
        self.cohered = Some(document.revision.hash.clone());
        Ok(())
    }

    /// Does what the person has asked for at the design gate, in place of approving.
    pub(super) async fn refine(
        &mut self,
        document: &mut Document,
        answer: &Answer,
    ) -> Result<(), Halt> {
        self.run.enter(Stage::Team(Phase::Refinement))?;
        let words = design_note(answer);
        match answer.choice {
            Choice::Change => {
                self.revise(document, Vec::from_iter(words.map(Feedback::Person))).await
            }
            Choice::Decide => self.walk_again(document).await,
            Choice::Team => {
                let words = words.unwrap_or_default();
                let focus = Focus { question: &words, design: &document.text };
                let Some(debate) = self.convene(Some(focus)).await? else { return Ok(()) };
                let why = vec![Feedback::Person(words), Feedback::Debated(json!(debate))];
                self.revise(document, why).await
            }
            _ => self.reread(document).await,
        }
    }

    /// Has explorers answer these, for the next revision.
    pub(super) async fn research(&mut self, questions: &[String]) -> Result<(), Halt> {
        self.memory.forget_session();
        self.explore(questions).await
    }

    /// Takes the person through the open issues of a design that they have approved.
    pub(super) async fn decide(&mut self, document: &mut Document) -> Result<(), Halt> {
        // The person may have changed any of the issues at the gate.
        self.architect.briefs.clear();
        self.ask_until_readable(document).await?;
        self.walk_again(document).await
    }

    /// The architect's reply is given only once.
    pub(super) fn notices(&mut self, document: &Document) -> DesignNotices {
        let cohered = self.cohered.as_ref().filter(|_| !self.authors.is_empty());
        let open = document.design.issues().into_iter().filter(|issue| issue.is_open());
        DesignNotices {
            is_past_coherence: cohered.map(|hash| *hash != document.revision.hash),
            reply: std::mem::take(&mut self.architect.reply),
            on_hold: open.map(|issue| issue.title).collect(),
            gaps: self.dossier.gaps.clone(),
            ..DesignNotices::default()
        }
    }

    /// Has a fresh team debate the design, or one question about it. `None` if the person declines
    /// its roster.
    async fn convene(&mut self, focus: Option<Focus<'_>>) -> Result<Option<Vec<Member>>, Halt> {
        let Some(roster) = self.agree_on_roster(focus).await? else { return Ok(None) };
        self.explore(&roster.research).await?;
        self.reproduce_by_seat(&roster).await?;
        self.debate(&roster, focus).boxed_local().await.map(Some)
    }

    /// `facts` is an object with what only this prompt needs.
    fn call(&self, prompt: Prompt, mut facts: Value) -> Call {
        facts["dossier"] = json!(self.dossier);
        Call::on_base(self.run, prompt, facts)
    }
}
