//! `watch`: a run on the whole screen, from any terminal. It reads the log, and never drives.

mod board;

use std::fs;
use std::io;

use crossterm::event::KeyCode;
use munjigi_engine::{Asked, Record, RunDir, State, Store, Summary};
use munjigi_messages::say;
use munjigi_model::Event;
use munjigi_model::text::printable;

use self::board::Board;
use super::{detach, drive, guard, status};
use crate::args::WhichRun;
use crate::failure::Failure;
use crate::output::{Output, to_stderr};
use crate::terminal::{Screen, Terminal, page, put, scrolled};
use crate::wording::messages::{Messages, spoken};
use crate::wording::{questions, quoted};

/// What takes the person out of the view.
enum Wish {
    Answer(Box<Asked>),
    Resume,
    Quit,
}

pub(super) fn watch(store: &Store, which: &WhichRun) -> Result<Output, Failure> {
    let run = store.choose(which.run.as_deref())?;
    if !Terminal::new().can_ask() {
        let hint = say!(spoken(), "watch-no-terminal-hint");
        return Err(Failure::bad_input(say!(spoken(), "watch-no-terminal"), hint));
    }
    let mut notice = None;
    loop {
        let done = match show(&run, notice.take())? {
            Wish::Answer(asked) => answer(store, &run, &asked),
            Wish::Resume => detach::detach(store, &run, None).map(drop),
            Wish::Quit => return Ok(status::of_run(store, &run.summary()?, false)),
        };
        notice =
            done.err().map(|failure| [vec![failure.message], failure.hints].concat().join("; "));
    }
}

fn show(run: &RunDir, notice: Option<String>) -> Result<Wish, Failure> {
    let mut log = Log::read(run)?;
    let (mut screen, mut top) = (Screen::enter().map_err(unusable)?, 0);
    loop {
        log.refresh()?;
        let (summary, size) = (&log.summary, screen.size());
        let words = Messages(summary.job.language);
        let board = Board { summary, records: &log.records, size, notice: notice.as_deref() };
        let rows = board.rows();
        top = scrolled(top, None, size.rows - 1, rows.len());
        screen.draw(&rows[top..], &board.keys()).map_err(unusable)?;

        let key = screen.key().map_err(unusable)?;
        let question = |index| summary.open_questions().nth(index).cloned().map(Box::new);
        let mut read = |text: &str| page(&mut screen, text, words, &|| false).map_err(unusable);
        let chosen = match key {
            Some(KeyCode::Esc | KeyCode::Char('q')) => return Ok(Wish::Quit),
            Some(KeyCode::Char('r')) if summary.state() == State::Interrupted => {
                return Ok(Wish::Resume);
            }
            Some(KeyCode::Char('l')) => {
                read(&printable(&status::story(run, &log.records, false)?)).map(|()| None)?
            }
            Some(KeyCode::Char('d')) => {
                read(&quoted(&summary.design_text().unwrap_or_default())).map(|()| None)?
            }
            Some(KeyCode::Enter) => question(0),
            Some(KeyCode::Char(digit @ '1'..='9')) => question(digit as usize - '1' as usize),
            _ => None,
        };
        if let Some(asked) = chosen {
            let text = questions::in_full(&asked.question.topic, summary);
            if text.lines().count() + asked.question.options.len() >= size.rows {
                read(&text)?;
            }
            return Ok(Wish::Answer(asked));
        }
        top = scrolled(top, key, size.rows - 1, rows.len());
    }
}

/// At the usual prompt, where an input method and an editor work. A parked run then goes on.
fn answer(store: &Store, run: &RunDir, asked: &Asked) -> Result<(), Failure> {
    guard::require_person()?;
    let (summary, length) = (run.summary()?, std::cell::Cell::new(length_of(run)));
    let is_closed = || {
        let has_grown = length.replace(length_of(run)) != length.get();
        has_grown
            && !run.summary().is_ok_and(|now| now.open_questions().any(|it| it.id == asked.id))
    };
    to_stderr(&format!("\n{}", Messages(summary.job.language).get("watch-back")));
    let Some(answer) = put(&asked.question, &summary, &is_closed) else { return Ok(()) };
    let (terminal, option) = (Terminal::silent(), answer.choice.to_string());
    let (_, now) = store.answer(&drive::host(&terminal)?, &asked.id, &option, answer.note)?;
    if !now.live && now.ending.is_none() {
        detach::detach(store, run, None)?;
    }
    Ok(())
}

/// Read again only when it has grown.
struct Log {
    length: u64,
    records: Vec<Record<Event>>,
    summary: Summary,
}

impl Log {
    fn read(run: &RunDir) -> Result<Self, Failure> {
        let (length, (summary, records)) = (length_of(run), run.read()?);
        Ok(Self { length, records, summary })
    }

    fn refresh(&mut self) -> Result<(), Failure> {
        let run = self.summary.run.clone();
        let live = run.is_live();
        if length_of(&run) != self.length {
            *self = Self::read(&run)?;
        }
        self.summary.live = live;
        Ok(())
    }
}

fn length_of(run: &RunDir) -> u64 {
    fs::metadata(run.log()).map_or(0, |file| file.len())
}

fn unusable(error: io::Error) -> Failure {
    Failure::failed(say!(spoken(), "watch-broken", error), say!(spoken(), "watch-broken-hint"))
}
