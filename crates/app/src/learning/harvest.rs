//! What one run's log holds that is of use after it: a fold, as the rest of its summary is.

use std::collections::BTreeSet;
use std::path::PathBuf;

use munjigi_protocol::{
    Action, Answer, BuildNote, Choice, Event, FacetId, Finding, Lesson, LessonSource, Note,
    Outcome, QaDefect, Remark, Role, Severity, SliceId, Topic,
};
use munjigi_text::{one_line, shorten};

use crate::Summary;

const TEXT_CHARS: usize = 600;

#[derive(Default)]
pub struct Harvest {
    /// Each lesson, with the id of the reviewer's finding that it came from, if any.
    lessons: Vec<(Option<String>, Lesson)>,
    /// The files of the change or the design that was shown last.
    pub(super) files: Vec<String>,
    pub(crate) title: Option<String>,
    /// The facets that a prompt held or listed.
    pub facets: BTreeSet<FacetId>,
    /// The files of the facets that a prompt held, or that a role opened.
    pub(super) facet_files: BTreeSet<PathBuf>,
}

impl Harvest {
    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.lessons.iter().map(|(_, lesson)| lesson)
    }

    fn found(&mut self, reader: Role, slice: Option<SliceId>, finding: &Finding) {
        let role = match reader {
            Role::TestReviewer => Role::Tester,
            Role::Reviewer => Role::Builder,
            Role::Critic if finding.file.is_some() => Role::Builder,
            _ => Role::Architect,
        };
        let mut lesson = lesson(LessonSource::Finding, role, slice, &finding.problem);
        (lesson.file, lesson.fix) = (finding.file.as_deref().map(brief), brief(&finding.fix));
        self.lessons.push((Some(finding.id.clone()), lesson));
    }

    fn corrected(&mut self, role: Role, slice: Option<SliceId>, text: &str) {
        self.lessons.push((None, lesson(LessonSource::Correction, role, slice, text)));
    }

    fn noted(&mut self, slice: &Option<SliceId>, note: &Note) {
        match note {
            Note::Reviewed { role, review, .. } => {
                let is_new = |it: &&Finding| !it.remaining && it.severity != Severity::Nit;
                for finding in review.findings.iter().filter(is_new) {
                    self.found(*role, slice.clone(), finding);
                }
            }
            Note::Build(BuildNote::Ruled { finding, stands: false, .. }) => {
                self.lessons.retain(|(id, it)| {
                    id.as_ref() != Some(finding) || it.slice != *slice || it.role != Role::Builder
                });
            }
            Note::Build(BuildNote::Assured(report)) => {
                for QaDefect { slice, problem, .. } in report.defects.iter().cloned() {
                    let found = lesson(LessonSource::Finding, Role::Builder, slice, &problem);
                    self.lessons.push((None, found));
                }
            }
            _ => {}
        }
    }

    fn shown(&mut self, topic: &Topic) {
        match topic {
            Topic::Design(gate) => {
                self.files = gate.files.iter().map(ToString::to_string).collect();
                self.title = gate.text.lines().find_map(|line| line.strip_prefix("# ")).map(brief);
            }
            Topic::Land(gate) => self.files = gate.diff.paths().map(String::from).collect(),
            _ => {}
        }
    }
}

impl Summary {
    pub(crate) fn gather_lessons(&mut self, event: &Event) {
        let harvest = &mut self.harvest;
        match event {
            Event::StepStarted { action: Action::Turn { facets, .. }, .. } => {
                harvest.facets.extend(facets.iter().map(|facet| facet.id.clone()));
                let held = facets.iter().filter(|facet| !facet.is_listed);
                harvest.facet_files.extend(held.filter_map(|facet| facet.file.clone()));
            }
            Event::StepFinished { outcome, .. } => {
                if let Outcome::Turn(turn) = &**outcome {
                    harvest.facet_files.extend(turn.consulted.iter().cloned());
                }
            }
            Event::Noted { key, note } => harvest.noted(&key.slice, note),
            Event::Said { remark: Remark::Words { slice, text, .. }, .. } => {
                harvest.corrected(Role::Builder, slice.clone(), text);
            }
            Event::Said { remark: Remark::Amend { note: Some(text) }, .. } => {
                harvest.corrected(Role::Architect, None, text);
            }
            Event::Asked { question, .. } => harvest.shown(&question.topic),
            Event::Answered { id, answer: Answer { choice, note, comments }, .. } => {
                let Some(asked) = self.pending.iter().find(|asked| asked.id == *id) else { return };
                if let Some(role) = role_corrected_by(choice, &asked.question.topic) {
                    for text in note.iter().chain(comments.iter().map(|it| &it.text)) {
                        harvest.corrected(role, asked.key.slice.clone(), text);
                    }
                }
            }
            _ => {}
        }
    }
}

/// The role whose work the note on this answer puts right.
fn role_corrected_by(choice: &Choice, topic: &Topic) -> Option<Role> {
    match (choice, topic) {
        (_, Topic::Roster { .. } | Topic::Issue(_)) => None,
        (Choice::Change, _) => Some(Role::Architect),
        (Choice::SendBack(_), _) | (Choice::Retry, Topic::QaRejects { .. }) => Some(Role::Builder),
        (Choice::Retest, _) => Some(Role::Tester),
        (
            Choice::Retry | Choice::Refuse,
            Topic::Stuck { role, .. }
            | Topic::Blocked { role, .. }
            | Topic::NeedsFiles { role, .. },
        ) => Some(*role),
        _ => None,
    }
}

fn lesson(source: LessonSource, role: Role, slice: Option<SliceId>, text: &str) -> Lesson {
    Lesson { source, role, slice, file: None, text: brief(text), fix: String::new() }
}

pub(super) fn brief(text: &str) -> String {
    shorten(&one_line(text), TEXT_CHARS)
}
