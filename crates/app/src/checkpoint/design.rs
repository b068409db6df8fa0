//! What was settled before the building: the request's meaning, the tier and the design.

use munjigi_flow::{correction, design_note, exchange};
use munjigi_protocol::{
    Answer, Checkpoint, Choice, Delivery, DesignFile, DesignGate, Note, Outcome, Remark, RepoPath,
    SliceId, Stage, TeamNote, Topic,
};

use super::Fact;

#[derive(Default)]
pub(super) struct DesignHistory<'a> {
    /// Before that, a draft is the one that munjigi writes for a fix.
    has_begun: bool,
    /// The design gate that was shown last, with the folders that its answer opened.
    gate: Option<(&'a DesignGate, Vec<RepoPath>)>,
}

impl<'a> DesignHistory<'a> {
    pub(super) fn take_in(&mut self, saved: &mut Checkpoint, fact: Fact<'a>) {
        let design = &mut saved.design;
        match fact {
            Fact::Noted(_, note) => self.take_note(saved, note),
            Fact::Answered(_, topic, answer) => self.take_answer(saved, topic, answer),
            Fact::Asked(Topic::Design(gate)) => {
                design.has_reached_gate = true;
                self.gate = Some((gate, Vec::new()));
            }
            Fact::Finished(_, _, Outcome::WriteDesign(draft))
                if self.has_begun && draft.file == DesignFile::Draft =>
            {
                design.draft = Some(draft.clone());
                design.heeded = design.notes.len();
                design.has_reached_gate = false;
            }
            Fact::Finished(_, _, Outcome::Listen(remarks)) => {
                remarks.iter().for_each(|remark| take_remark(saved, remark));
            }
            _ => {}
        }
    }

    fn take_note(&mut self, saved: &mut Checkpoint, note: &Note) {
        match note {
            Note::Triaged { as_a, .. } => saved.followup = Some(*as_a),
            Note::Stage { stage: Stage::Interview } => {
                saved.interview.get_or_insert_default();
            }
            Note::InterviewSkipped => saved.interview.get_or_insert_default().is_over = true,
            Note::Team(TeamNote::SizedQuick) => saved.is_team = Some(false),
            Note::Stage { stage: stage @ (Stage::Design | Stage::Team(_)) } => {
                self.has_begun = true;
                let design = &mut saved.design;
                design.is_reopened = design.approved.is_some();
                if *stage != Stage::Design && design.draft.is_none() && design.approved.is_none() {
                    saved.is_team = Some(true);
                }
            }
            Note::Frozen { .. } => {
                let Some((gate, spare)) = self.gate.take() else { return };
                let design = &mut saved.design;
                (design.approved, design.spare) = (Some(gate.revision.clone()), spare);
                (design.is_reopened, design.heeded) = (false, design.notes.len());
                let amendment = gate.notices.amendment.as_ref();
                let is_kept = |id: &SliceId| amendment.is_some_and(|it| it.keeps_work_of(id));
                saved.slices.retain(|slice| is_kept(&slice.id));
                saved.waivers.clear();
            }
            _ => {}
        }
    }

    /// An approval is not taken from its answer, since it counts only once the process has used it.
    fn take_answer(&mut self, saved: &mut Checkpoint, topic: &Topic, answer: &Answer) {
        match (topic, &answer.choice) {
            (_, Choice::Abort) => {}
            (Topic::Config(config), Choice::Trust) => saved.trusted.push(config.hash.clone()),
            (Topic::Uncommitted { .. }, choice) => {
                saved.includes_uncommitted = Some(*choice == Choice::Include)
            }
            (Topic::Interview { text, suggestions }, _) => {
                let answers = &mut saved.interview.get_or_insert_default().answers;
                answers.push(exchange(text, suggestions, answer.clone()));
            }
            (Topic::ReadBack(read_back), choice) => {
                let interview = saved.interview.get_or_insert_default();
                let corrected = answer.note.clone().map(|note| correction(read_back, note));
                interview.answers.extend(corrected);
                interview.is_over = *choice == Choice::Confirm;
                interview.read_back = interview.is_over.then(|| read_back.clone());
            }
            (Topic::Tier(sizing), choice) => {
                saved.is_team = Some(*choice == Choice::Team);
                saved.risks.clone_from(&sizing.risks);
            }
            (Topic::Delivery { about: Delivery::Slices }, choice) => {
                saved.wants_stack = *choice == Choice::Suggested(2);
            }
            (Topic::ProjectCheck { evidence }, choice @ (Choice::Waive | Choice::Require)) => {
                saved.waivers.push((evidence.check.clone(), *choice == Choice::Waive));
            }
            (Topic::Design(_), Choice::Widen) => {
                if let Some((_, spare)) = &mut self.gate {
                    *spare = answer.folders().unwrap_or_default();
                }
            }
            // These change the team, and not the design.
            (Topic::Roster { .. } | Topic::BrokenRoster { .. }, _) => {}
            // If no team has debated the question yet, the architect is asked it.
            (Topic::Design(_) | Topic::Refine { .. }, Choice::Team) => reopen(saved, &answer.note),
            (_, Choice::Run) => {
                saved.interview.get_or_insert_default();
                reopen(saved, &answer.note);
            }
            (_, Choice::Change | Choice::Edit) => reopen(saved, &design_note(answer)),
            _ => {}
        }
    }
}

pub(super) fn take_remark(saved: &mut Checkpoint, remark: &Remark) {
    if let Remark::Amend { note } = remark {
        reopen(saved, note);
    }
}

fn reopen(saved: &mut Checkpoint, note: &Option<String>) {
    saved.design.is_reopened = saved.design.approved.is_some();
    saved.design.notes.extend(note.clone());
}
