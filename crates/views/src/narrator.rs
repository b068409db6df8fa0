//! Which of a run's lines are worth showing: no heading over nothing, nothing twice, and in a fix
//! nothing that merely went as usual.

use std::collections::HashMap;

use munjigi_app::Summary;
use munjigi_protocol::step::CheckPurpose;
use munjigi_protocol::{
    Action, BuildNote, Channel, Confinement, Event, Hash, Note, Outcome, Standing, Topic,
};

use crate::events::{self, Line, Tone};
use crate::fix_gate;

/// Is given each event in turn. The default is for a record, such as `log`, that shows no question.
#[derive(Default)]
pub struct Narrator {
    /// Whether questions, and the run's status when it stops, are shown among the lines.
    is_live: bool,
    /// Whether the line that opens the run has been given.
    has_opened: bool,
    /// The stage of which nothing has been said yet.
    heading: Option<Line>,
    /// What an author has said of its work. It waits, since the next question may quote it.
    claim: Option<Line>,
    /// Why work has been sent back. It waits, since the next question may say the same.
    objections: Vec<Line>,
    /// Whether each check passed when it last ran on a commit, since the person last stepped in.
    results: HashMap<Hash, bool>,
    /// How a pull request stood when it was last looked at.
    standing: Option<Standing>,
}

impl Narrator {
    pub fn live() -> Self {
        Self { is_live: true, ..Self::default() }
    }

    /// The lines to show now. `summary` includes the event.
    pub fn tell(&mut self, event: &Event, summary: &Summary) -> Vec<Line> {
        let is_fix = summary.outline.is_fix;
        let is_silent = self.is_repeated(event, summary) || (is_fix && is_routine(event, summary));
        let mut line = events::describe(event, summary).filter(|_| !is_silent);
        // The land gate is none of the final checks, so it must not bring their heading out.
        if matches!(event, Event::Asked { question, .. } if matches!(question.topic, Topic::Land(_)))
        {
            self.heading = None;
        }
        match event {
            Event::Noted { note: Note::Stage { .. }, .. } => {
                let objections = self.after_objections(None);
                self.heading = line;
                return objections;
            }
            _ if !self.is_live => {}
            Event::Noted { note: Note::Claimed { .. }, .. } => {
                let earlier = self.after_objections(None);
                self.claim = line;
                return earlier;
            }
            Event::Noted { note: Note::Rejected { .. }, .. }
            | Event::Noted { note: Note::Reviewed { .. }, .. }
                if matches!(line, Some((Tone::Bad, _))) =>
            {
                self.objections.extend(line);
                return Vec::new();
            }
            // The land gate has the findings that remain.
            Event::Noted { note: Note::Reviewed { .. }, .. } if is_fix => {
                line.iter_mut().for_each(keep_first_line);
            }
            Event::Asked { question, .. } => {
                if let Topic::Stuck { .. } = question.topic {
                    self.claim = None;
                    self.objections.iter_mut().for_each(keep_first_line);
                }
                line = None;
            }
            // Nobody was shown the gate, so its conclusions are told here.
            Event::Answered { by: Channel::Flag, id, .. } if is_fix => {
                let asked = summary.pending.iter().find(|asked| asked.id == *id);
                if let Some(Topic::Land(gate)) = asked.map(|asked| &asked.question.topic) {
                    let text = fix_gate::conclusions(gate, summary);
                    line = Some((Tone::Plain, format!("\n{text}")));
                }
            }
            Event::Answered { by: Channel::Terminal, .. }
            | Event::Interrupted { .. }
            | Event::RunEnded { .. } => line = None,
            _ if line.is_none() && !takes_time(event) => return Vec::new(),
            _ => {}
        }
        self.after_objections(line)
    }

    fn after_objections(&mut self, line: Option<Line>) -> Vec<Line> {
        let lines = Vec::from_iter(
            self.claim.take().into_iter().chain(self.objections.drain(..)).chain(line),
        );
        let heading = lines
            .first()
            .and_then(|(tone, _)| self.heading.take().filter(|_| !matches!(tone, Tone::Heading)));
        heading.into_iter().chain(lines).collect()
    }

    /// Whether a check has only confirmed its last result, or the run would be opened twice.
    fn is_repeated(&mut self, event: &Event, summary: &Summary) -> bool {
        match (event, &summary.finished) {
            (Event::StepFinished { outcome, .. }, Some(check @ Action::Check { .. })) => {
                let passed = outcome.command().is_some_and(|result| result.exit.passed());
                self.results.insert(Hash::of_json(check), passed) == Some(passed)
            }
            // A pull request is looked at again after its merge gate, and before each push.
            (Event::StepFinished { outcome, .. }, _) => match &**outcome {
                Outcome::AwaitPull(standing) => {
                    self.standing.replace(standing.clone()).as_ref() == Some(standing)
                }
                _ => false,
            },
            (Event::RunStarted { .. } | Event::Resumed { .. }, _) if !summary.has_begun() => {
                std::mem::replace(&mut self.has_opened, true)
            }
            (Event::Answered { .. } | Event::Resumed { .. }, _) => {
                self.results.clear();
                false
            }
            _ => false,
        }
    }
}

/// Whether the event is part of every fix, and went as it should.
fn is_routine(event: &Event, summary: &Summary) -> bool {
    match event {
        Event::Confined { level } => matches!(level, Confinement::Enforced(_)),
        Event::Noted { note, .. } => matches!(
            note,
            Note::Stage { .. }
                | Note::Build(
                    BuildNote::Planned { .. } | BuildNote::Milestone(_) | BuildNote::Blamed { .. }
                )
        ),
        Event::StepFinished { outcome, .. } => match (&**outcome, &summary.finished) {
            (Outcome::Turn(turn), _) => turn.answer.is_ok(),
            (_, Some(Action::Setup { .. })) => outcome.command().is_some_and(|it| it.remembered),
            (_, Some(Action::Check { purpose: CheckPurpose::Trial, .. })) => {
                outcome.command().is_some_and(|it| it.exit.passed())
            }
            _ => false,
        },
        _ => false,
    }
}

fn takes_time(event: &Event) -> bool {
    matches!(event, Event::StepStarted { action, .. } if action.takes_time())
}

fn keep_first_line((_, text): &mut Line) {
    text.truncate(text.find('\n').unwrap_or(text.len()));
}
