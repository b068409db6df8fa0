//! An answer from a page, which names what the page showed and may have comments.

use std::thread;
use std::time::{Duration, Instant};

use munjigi_protocol::{
    Answer, Channel, CommentPlace, DiffLine, Event, GateComment, QuestionId, Topic,
};
use munjigi_text::shorten;
use serde::Deserialize;

use crate::control::{Sent, fit_answer};
use crate::inbox::Message;
use crate::scrub::masked;
use crate::{App, Arrival, Asked, Failure, RunDir, Summary, Warn, caller};

/// How much of a design is quoted for a comment on one of its parts.
const PART_CHARS: usize = 1500;
const PART_NAME_CHARS: usize = 200;
/// How long a resumed run is given to replay its log, and to close a question that is out of date.
const TIME_TO_LAPSE: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
pub struct PageAnswer {
    pub question: QuestionId,
    /// [`Asked::shown`] or [`crate::Shown::digest`], as it was when the page was drawn.
    pub shown: String,
    pub option: String,
    #[serde(default)]
    pub note: Option<String>,
    #[serde(default)]
    pub comments: Vec<GateComment>,
}

/// Why the comments of an answer cannot be taken. Each is counted from 1.
pub enum BadComments {
    TooMany(usize),
    TooLong(usize),
    Empty(usize),
    /// The option sends nothing back to an agent that could act on them.
    NotSentBack,
    NoSuchPlace {
        number: usize,
        place: String,
    },
}

impl App {
    /// Logs the answer, unless what the page showed has changed, which gives [`Failure::Stale`]. The
    /// run is not resumed.
    pub fn answer_from_page(&self, run: &RunDir, given: PageAnswer) -> Sent {
        caller::require_person()?;
        let PageAnswer { question: id, shown, option, note, comments } = given;
        let stale = || -> Sent {
            let (summary, records) = run.read()?;
            Err(Failure::Stale(self.store.stale(&summary, &records, &id)?.into()))
        };
        let (summary, records) = run.read()?;
        let Some(asked) = summary.open_questions().find(|it| it.id == id) else { return stale() };
        let mut answer = fit_answer(&asked.question, &option, note, comments)?;
        if !self.store.shown(&summary, asked)?.admits(asked, &shown, &answer.choice) {
            return stale();
        }
        self.quote_places(&summary, asked, &mut answer)?;
        // Some may have been written in another tab, which this page knows nothing of.
        let mut drafts = self.drafts_at(&summary, &records, &id)?;
        if answer.choice.approves() && !drafts.is_empty() {
            return Err(Failure::BadComments(BadComments::NotSentBack));
        }
        drafts.retain(|draft| draft.is_among(&answer.comments));

        // The log's writer checks again, and drops an answer that has gone stale meanwhile. This one
        // is masked as the log would have it, so that it can be found there.
        let answer = masked(&self.store.keys_of(&summary), answer);
        let (question, by, shown) = (id.clone(), Channel::Browser, Some(shown));
        let sent = self.send(run, Message::Answer { question, answer: answer.clone(), by, shown });
        let logged = Event::Answered { id: id.clone(), answer, by };
        match sent {
            Ok((Arrival::Logged, _)) if run.records()?.iter().all(|it| it.event != logged) => {
                stale()
            }
            Ok(sent) => {
                drafts.iter().try_for_each(|draft| run.delete_draft(draft))?;
                Ok(sent)
            }
            failed => failed,
        }
    }

    /// If the question `id` is out of date, has the run go on, so that it asks about things as they are.
    pub fn renew_question(&self, run: &RunDir, id: &QuestionId, warn: Warn) -> Result<(), Failure> {
        let summary = run.summary()?;
        let Some(asked) = summary.open_questions().find(|it| it.id == *id) else { return Ok(()) };
        if self.store.shown(&summary, asked)?.has_lapsed() {
            self.go_on(run, warn)?;
            // The page is drawn anew next, and must not offer the old question again.
            let began = Instant::now();
            while began.elapsed() < TIME_TO_LAPSE
                && run.summary()?.open_questions().any(|it| it.id == *id)
            {
                thread::sleep(Duration::from_millis(20));
            }
        }
        Ok(())
    }

    /// Sees that each comment has a place in what the question shows, and quotes what stands there.
    fn quote_places(
        &self,
        summary: &Summary,
        asked: &Asked,
        answer: &mut Answer,
    ) -> Result<(), Failure> {
        let bad = |why| Err(Failure::BadComments(why));
        if answer.comments.len() > GateComment::MOST {
            return bad(BadComments::TooMany(answer.comments.len()));
        }
        if !answer.comments.is_empty() && !asked.question.takes_comments(&answer.choice) {
            return bad(BadComments::NotSentBack);
        }
        let name = asked.key.repository.as_deref();
        let repository = self.store.repository_named(summary, name)?;
        for (number, comment) in (1..).zip(&mut answer.comments) {
            comment.text = comment.text.trim().to_owned();
            match comment.text.chars().count() {
                0 => return bad(BadComments::Empty(number)),
                1..=GateComment::MOST_CHARS => {}
                _ => return bad(BadComments::TooLong(number)),
            }
            let quote = match (&comment.place, &asked.question.topic) {
                (CommentPlace::Line(at), Topic::Land(gate))
                    if at.repository.as_deref().is_none_or(|named| Some(named) == name) =>
                {
                    repository.quote([&gate.base, &gate.commit], at)?
                }
                (CommentPlace::Part { part }, Topic::Design(gate)) => part_of(&gate.text, part),
                (CommentPlace::Part { part }, Topic::Refine { text, .. }) => part_of(text, part),
                _ => None,
            };
            let Some(quote) = quote else {
                let place = match &comment.place {
                    CommentPlace::Line(DiffLine { path, line, .. }) => format!("{path}:{line}"),
                    CommentPlace::Part { part } => part.clone(),
                };
                let place = shorten(&place, PART_NAME_CHARS);
                return bad(BadComments::NoSuchPlace { number, place });
            };
            comment.quote = quote;
        }
        Ok(())
    }
}

/// The text under the heading `part`, or else the item that begins with it. It is empty for a part
/// that only the page has.
fn part_of(design: &str, part: &str) -> Option<String> {
    let part = part.trim();
    if part.is_empty() || part.chars().count() > PART_NAME_CHARS {
        return None;
    }
    let lines = Vec::from_iter(design.lines());
    let is_heading = |line: &str| line.starts_with('#');
    let is_its_heading = |line: &&str| is_heading(line) && line.trim_matches(['#', ' ']) == part;
    let begins_with_it = |line: &&str| {
        let rest = line.trim_start_matches(['#', '-', '*', ' ']).strip_prefix(part);
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let start = lines.iter().position(is_its_heading);
    let Some(start) = start.or_else(|| lines.iter().position(begins_with_it)) else {
        return Some(String::new());
    };
    let belongs = |line: &&&str| match is_heading(lines[start]) {
        true => !is_heading(line),
        false => line.starts_with(' '),
    };
    let end = start + 1 + lines[start + 1..].iter().take_while(belongs).count();
    Some(shorten(lines[start..end].join("\n").trim(), PART_CHARS))
}
