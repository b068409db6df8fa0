//! The two passes in which the authoring seats read the design. Neither runs again on its own
//! corrections, and the first stands for both if the text does not change after it.

use munjigi_facets::Prompt;
use munjigi_protocol::{Choice, Phase, Player, Question, Reason, Stage, Topic};
use serde_json::json;

use super::Team;
use super::debate::Member;
use super::hearing::{Hearing, TeamAnswer};
use crate::Halt;
use crate::design::Document;
use crate::shared::Feedback;
use crate::shared::answers::position::{Objection, Objections};

impl TeamAnswer for Objections {}

impl Team<'_> {
    /// Each seat checks that the draft reflects its position. The person settles any dispute that
    /// one revision leaves.
    pub(super) async fn check_fidelity(&mut self, draft: &mut Document) -> Result<(), Halt> {
        let objections = self.objections_to(draft, Phase::Fidelity).await?;
        if objections.is_empty() {
            return Ok(());
        }
        *draft = self.write(Some(draft), vec![Feedback::Objections(objections.clone())]).await?;
        let (mut design, mut upheld) = (draft.design.clone(), Vec::new());
        let responses = self.architect.last.as_mut().map(|it| std::mem::take(&mut it.responses));
        for response in responses.into_iter().flatten().filter(|it| !it.adopted) {
            let disputed = response.number.checked_sub(1).and_then(|index| objections.get(index));
            let Some((seat, objection)) = disputed.filter(|(_, it)| it.reopens_decision) else {
                continue;
            };
            let text = format!("{seat}: {}", objection.problem);
            let problem = Reason::verbatim(&text);
            let topic = Topic::Unsettled { problem: problem.clone(), reply: response.why };
            // The architect has weighed this objection, so leaving the design is recommended.
            let mut question = Question::from(topic);
            question.options.swap(0, 2);
            let answer = self.run.ask(self.run.attempt("dispute"), question).await?;
            match answer.choice {
                Choice::Retry => upheld.extend(Feedback::Upheld(text).and_note(answer.note)),
                Choice::Defer => self.file_unsettled(&mut design, &problem),
                _ => {}
            }
        }
        self.amend(draft, design).await?;
        if !upheld.is_empty() {
            *draft = self.write(Some(draft), upheld).await?;
        }
        Ok(())
    }

    /// The seats read the final text as a whole. Only the person can overturn a decision now.
    pub(super) async fn check_coherence(&mut self, document: &mut Document) -> Result<(), Halt> {
        let (mut corrections, mut why) = (Vec::new(), Vec::new());
        for (seat, objection) in self.objections_to(document, Phase::Coherence).await? {
            if !objection.reopens_decision {
                corrections.push((seat, objection));
                continue;
            }
            let problem = format!("{}: {}", objection.place, objection.problem);
            let topic = Topic::Contradiction { seat, problem: problem.clone() };
            let answer = self.run.ask(self.run.attempt("contradiction"), topic).await?;
            if answer.choice == Choice::Change {
                why.extend(Feedback::Upheld(problem).and_note(answer.note));
            }
        }
        why.extend((!corrections.is_empty()).then_some(Feedback::Objections(corrections)));
        if why.is_empty() { Ok(()) } else { self.revise(document, why).await }
    }

    /// The seats' objections, each with the name of its seat.
    async fn objections_to(
        &mut self,
        document: &Document,
        phase: Phase,
    ) -> Result<Vec<(String, Objection)>, Halt> {
        self.run.enter(Stage::Team(phase))?;
        let is_fidelity = phase == Phase::Fidelity;
        let call = |(number, member): (usize, &Member)| {
            let facts = json!({
                "member": member,
                "members": if is_fidelity { json!([member]) } else { json!(self.authors) },
                "phase": phase,
                "design": document.text,
                "notes": self.memory.notes,
            });
            self.call(Prompt::SeatReading, facts).played_by(Player::of(number, &member.seat))
        };
        let mut calls: Vec<_> = (1..).zip(&self.authors).map(call).collect();
        let key = self.run.attempt(if is_fidelity { "fidelity" } else { "coherence" });
        let answers = self.hear::<Objections>(&Hearing::new(&key, phase), &mut calls).await?;
        let mut objections = Vec::new();
        for (member, answer) in self.authors.iter().zip(answers) {
            let findings = answer.and_then(|answer| answer.findings).unwrap_or_default();
            objections.extend(findings.into_iter().map(|it| (member.seat.name.clone(), it)));
        }
        Ok(objections)
    }
}
