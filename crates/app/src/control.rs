//! What other commands do to a run, live or not.

use std::thread;
use std::time::{Duration, Instant};

use munjigi_protocol::{Answer, Choice, Ending, Event, GateComment, Question, QuestionId};

use crate::commands::driving::Unattended;
use crate::commands::status::Status;
use crate::engine::{Journal, design_has_changed};
use crate::inbox::Message;
use crate::{App, Engine, Error, Failure, Host, RunDir, Store, Summary};

/// How far a message to a run has got.
#[derive(Clone, Copy)]
pub enum Arrival {
    Logged,
    /// The process that drives the run is busy, and will take it from the inbox.
    Queued,
}

/// How far a message has got, and the run as it then stands.
pub(crate) type Sent = Result<(Arrival, Status), Failure>;

/// An answer that its question would take as things stand.
pub struct Admitted {
    pub summary: Summary,
    pub id: QuestionId,
    pub question: Question,
    pub answer: Answer,
}

impl Store {
    /// Checks an answer, and gives it to nobody. The run in `id` may be shortened as usual.
    pub fn admit(
        &self,
        id: &QuestionId,
        option: &str,
        note: Option<String>,
    ) -> Result<Admitted, Error> {
        let unknown = || Error::NoSuchQuestion(id.clone());
        let (run, number) = id.run().zip(id.number()).ok_or_else(unknown)?;
        let summary = match self.choose(Some(run.as_str())) {
            Err(Error::NoSuchRun { .. }) => return Err(unknown()),
            run => run?.summary()?,
        };
        let id = &QuestionId::numbered(&summary.run.id, number);
        let asked = summary.pending.iter().find(|asked| asked.id == *id).ok_or_else(unknown)?;
        if asked.answer.is_some() {
            return Err(Error::AlreadyAnswered(id.clone()));
        }
        let answer = fit_answer(&asked.question, option, note, Vec::new())?;
        let still_counts = matches!(answer.choice, Choice::Edit | Choice::Abort);
        if !still_counts && design_has_changed(&summary, &asked.question.topic) {
            return Err(Error::Outdated(id.clone()));
        }
        Ok(Admitted { id: id.clone(), question: asked.question.clone(), summary, answer })
    }
}

/// The answer that these make, if `question` takes it.
pub(crate) fn fit_answer(
    question: &Question,
    option: &str,
    note: Option<String>,
    comments: Vec<GateComment>,
) -> Result<Answer, Error> {
    let options = question.options.clone();
    let Some(choice) = options.iter().find(|choice| choice.to_string() == option).cloned() else {
        return Err(Error::NotOffered { given: option.to_owned(), options });
    };
    let answer = Answer { choice, note: note.filter(|note| !note.trim().is_empty()), comments };
    answer.folders().map_err(Error::BadNote)?;
    if question.admits(&answer) { Ok(answer) } else { Err(Error::NoteNeeded(answer.choice)) }
}

impl App {
    /// Leaves `message` in the run's inbox, and waits for the process that drives the run to act on
    /// it. If there is no such process, this one acts in its place.
    pub(crate) fn send(&self, run: &RunDir, message: Message) -> Sent {
        let has_ended = || run.summary().map(|summary| summary.ending.is_some());
        if has_ended()? {
            return Err(Error::Ended(run.id.clone()).into());
        }
        let (host, file) = (Host::new(&Unattended)?, run.post(&message)?);
        // An abort stays in the inbox, so that a crash cannot lose it.
        let has_arrived = || match message {
            Message::Abort => has_ended(),
            _ => Ok(!file.exists()),
        };
        let began = Instant::now();
        while !has_arrived()? {
            match Journal::open(run) {
                Ok(journal) => Engine::of(&self.store, host.clone(), journal)?.act_on(&message)?,
                Err(Error::Live(_)) => thread::sleep(Duration::from_millis(20)),
                Err(error) => return Err(error.into()),
            }
            if began.elapsed() > Duration::from_secs(15) && !has_arrived()? {
                return Ok((Arrival::Queued, self.status(run.summary()?)));
            }
        }
        Ok((Arrival::Logged, self.status(run.summary()?)))
    }
}

impl Engine<'_> {
    /// The run may have ended since `message` was sent.
    fn act_on(&self, message: &Message) -> Result<(), Error> {
        let has_ended = self.summary().ending.is_some();
        match (message, has_ended) {
            (Message::Abort, true) => Ok(()),
            (Message::Abort, false) => self.end(Ending::Aborted),
            (Message::Say { .. }, true) => Err(Error::Ended(self.run.id.clone())),
            _ => self.take_answers().map(drop),
        }
    }
}

impl RunDir {
    /// Checks the chain and every blob that it names, and gives the number of events.
    pub fn verify(&self) -> Result<usize, Error> {
        let records = self.records()?;
        Summary::of(self, &records)?;
        for record in &records {
            let Event::StepFinished { outcome, .. } = &record.event else { continue };
            for (_, blob) in outcome.blobs() {
                self.blobs().get(blob)?;
            }
        }
        Ok(records.len())
    }
}
