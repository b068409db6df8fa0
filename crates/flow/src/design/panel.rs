//! A team's design reviewer and fundamentals reviewer, who must both pass a design.

use std::collections::BTreeMap;

use munjigi_design::{Design, Section};
use munjigi_facets::Prompt;
use munjigi_protocol::{
    Choice, Hash, Lens, Phase, Player, Rejection, Review, Role, Stage, StepKey, Topic,
};
use serde_json::json;

use super::amendment::difference;
use super::{Designer, Document};
use crate::Halt;
use crate::shared::agent::{self, lenses};
use crate::shared::answers::review::DesignJudgement;
use crate::shared::checks::on_base;
use crate::shared::{Call, Feedback, RejectionCount, steps};

const LENSES: [Lens; 2] = [Lens::Design, Lens::Fundamentals];
const RETURNS_TO_RESEARCH: u32 = 2;

pub(super) struct Panel {
    rejections: RejectionCount<Hash>,
    /// How often it has sent the design back to research since the person was last asked.
    returns: u32,
    /// The text that the person has accepted in spite of the panel.
    overruled: Option<Hash>,
    /// The revision that each reviewer read last.
    read: BTreeMap<Lens, Document>,
}

impl Panel {
    pub(super) fn new() -> Self {
        let rejections = RejectionCount::new(Role::Architect);
        Self { rejections, returns: 0, overruled: None, read: BTreeMap::new() }
    }
}

/// `design` without the parts that only the other reviewer judges.
fn concern_of(lens: Lens, design: &Design) -> Design {
    let mut design = design.clone();
    let others: &[Section] = if lens == Lens::Design {
        &[Section::OutOfScope, Section::Decisions]
    } else {
        (design.checks, design.slices, design.slice_count) = Default::default();
        &[Section::TestDesign, Section::BuildOrder]
    };
    design.section_prose.retain(|section, _| !others.contains(section));
    design
}

impl Designer<'_> {
    /// Whether the design may go to the gate. If not, `document` becomes its next revision.
    pub(super) async fn passes_panel(&mut self, document: &mut Document) -> Result<bool, Halt> {
        let (run, revision) = (self.run, document.revision.clone());
        let key = run.attempt("design-review");
        let research = match self.review_of(document) {
            None => self.review_by_panel(&key, document).await?,
            Some(_) => Vec::new(),
        };
        let (panel, findings) = (&mut self.panel, self.findings.blocking());
        if findings.is_empty() || panel.overruled.as_ref() == Some(&revision.hash) {
            return Ok(true);
        }
        let rejection = Rejection::Findings(findings.clone());
        let stall = panel.rejections.reject(run, &key, revision.hash.clone(), &rejection)?;
        panel.returns += u32::from(!research.is_empty());
        let is_stalled = stall.is_some() || panel.returns > RETURNS_TO_RESEARCH;
        if is_stalled {
            panel.returns = 0;
        }
        let mut note = None;
        // A text that the person wrote is not changed unasked.
        if is_stalled || !document.by_architect {
            let topic = Topic::DesignRejected { revision, findings };
            let answer = run.ask(key.join("question"), topic).await?;
            match answer.choice {
                Choice::Change => note = answer.note,
                Choice::Accept => {
                    panel.overruled = Some(document.revision.hash.clone());
                    return Ok(true);
                }
                _ => {
                    *document = document.reread(run).await?;
                    return Ok(false);
                }
            }
        }
        if !research.is_empty() {
            self.team().research(&research).await?;
        }
        self.revise(document, Feedback::Rejected(rejection).and_note(note)).await?;
        Ok(false)
    }

    /// Has the reviewers read it who have not yet, who objected, or whose concern has changed. Gives
    /// the questions that one who fails it wants researched.
    async fn review_by_panel(
        &mut self,
        key: &StepKey,
        document: &Document,
    ) -> Result<Vec<String>, Halt> {
        let run = self.run;
        on_base::require(run).await?;
        run.enter(Stage::Team(Phase::Review))?;
        let memory = self.team.as_ref().map_or(&self.memory, |team| &team.memory);
        let is_due = |lens: &Lens| {
            let is_changed = |last: &Document| {
                concern_of(*lens, &last.design) != concern_of(*lens, &document.design)
            };
            self.panel.read.get(lens).is_none_or(is_changed)
                || self.findings.through(Some(*lens)).iter().any(|it| it.severity.blocks())
        };
        let due = Vec::from_iter(LENSES.into_iter().filter(is_due));
        let read = async |(number, lens)| {
            let since = self.panel.read.get(&lens).map(|it| difference(&it.text, &document.text));
            let mut facts = memory.facts(run, Some(document));
            facts["intent"] = json!(self.intent);
            facts["is_base"] = json!(document.design.is_base());
            facts["lens"] = json!(lens);
            facts["since"] = json!(since);
            facts["earlier"] = json!(self.findings.through(Some(lens)));
            let player = Player::named(lenses::reviewer(lens), number);
            let mut call = Call::on_base(run, Prompt::DesignReviewer, facts).played_by(player);
            call.answer::<DesignJudgement>(run, key.join(lens), agent::any).await
        };
        let answers = steps::all((1..).zip(due.clone()).map(read).collect()).await?;

        let mut questions = Vec::new();
        for (lens, DesignJudgement { judgement, research }) in due.into_iter().zip(answers) {
            let review =
                self.findings.review(run, key, Role::PlanReviewer, Some(lens), judgement)?;
            questions.extend(research.into_iter().filter(|_| !review.blocking().is_empty()));
            self.panel.read.insert(lens, document.clone());
        }
        let grounds = Vec::from_iter(self.findings.grounds.values().cloned());
        let (grounds, findings) = (grounds.join("\n"), self.findings.open.clone());
        let review = Review { grounds, findings, resolved: Vec::new() };
        self.review = Some((document.revision.hash.clone(), review));
        Ok(questions)
    }
}
