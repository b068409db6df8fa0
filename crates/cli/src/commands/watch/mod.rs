//! `watch`: a run on the whole screen, from any terminal. It reads the log, and never drives.

mod overview;
mod picker;

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, io};

use console::Key;
use munjigi_app::{App, Asked, Record, RunDir, State, Summary, caller, scrubber};
use munjigi_protocol::{Channel, Event, QuestionId};
use munjigi_text::printable;
use munjigi_views::commands::runs;
use munjigi_views::{Explanation, Messages, View, explain, questions, quoted, say};
use signal_hook::consts::SIGTERM;
use signal_hook::flag;

use self::overview::Overview;
use self::picker::Picker;
use crate::context::Context;
use crate::output::{Result, to_stderr};
use crate::terminal::{Look, Screen, ask_line, can_ask, page, put, scrolled};

/// Keys that follow the one that opened a question this closely were not meant as its answer.
const SAME_GESTURE: Duration = Duration::from_millis(700);

/// What the person leaves the full-screen view to do.
enum NextAction {
    Answer(Box<Asked>),
    Look(Look),
    Resume,
    Quit,
}

pub(super) fn watch(name: Option<&str>, context: &Context) -> Result {
    let app = context.app()?;
    let has_choice = name.is_none() && app.store.current()?.len() > 1;
    let only = (!has_choice).then(|| context.choose_run(&app, name)).transpose()?;
    let words = context.words();
    if !can_ask() {
        return Err(explain!(words, "watch-no-terminal").into());
    }
    // SIGTERM is caught so that the terminal can be restored before the process ends.
    let is_told_to_end = Arc::<AtomicBool>::default();
    flag::register(SIGTERM, Arc::clone(&is_told_to_end)).map_err(|it| unusable(it, words))?;
    let must_end = || is_told_to_end.load(Ordering::Relaxed);
    if let Some(run) = only {
        follow(&app, &run, words, &must_end)?;
        return Ok(runs::status(&app.status(run.summary()?), false));
    }
    let mut picker = Picker::new(&app.store, words);
    while let Some(run) = picker.pick(&must_end)? {
        follow(&app, &run, words, &must_end)?;
    }
    Ok(View::default())
}

/// Shows one run until the person leaves it.
fn follow(app: &App, run: &RunDir, words: Messages, must_end: &dyn Fn() -> bool) -> Result<()> {
    let mut notice = None;
    loop {
        let done = match show(app, run, notice.take(), must_end)? {
            NextAction::Answer(asked) => answer(app, run, &asked, must_end),
            NextAction::Look(look) => self::look(&look, run, words),
            NextAction::Resume => app.detach(run, None).map(drop).map_err(Into::into),
            NextAction::Quit => return Ok(()),
        };
        notice = done.err().map(|error| error.explain(words).in_one_line());
    }
}

fn show(
    app: &App,
    run: &RunDir,
    notice: Option<String>,
    must_end: &dyn Fn() -> bool,
) -> Result<NextAction> {
    let mut log = Log::read(run)?;
    let words = Messages(log.summary.job.language);
    let unusable = |error| unusable(error, words);
    let (mut screen, mut top) = (Screen::enter().map_err(unusable)?, 0);
    while !must_end() {
        log.refresh()?;
        let (summary, size) = (&log.summary, screen.size());
        let overview = Overview { summary, records: &log.records, size, notice: notice.as_deref() };
        let rows = overview.rows();
        top = scrolled(top, &Key::Unknown, size.rows - 1, rows.len());
        screen.draw(&rows[top..], &overview.keys()).map_err(unusable)?;

        let key = screen.key().map_err(unusable)?;
        let question = |index| summary.open_questions().nth(index).cloned().map(Box::new);
        let mut read = |text: &str| page(&mut screen, text, words, must_end).map_err(unusable);
        let has_slices = !summary.slices.is_empty();
        let chosen = match key {
            Key::Escape | Key::Char('q') => return Ok(NextAction::Quit),
            Key::Char('r') if summary.state() == State::Interrupted => {
                return Ok(NextAction::Resume);
            }
            Key::Char('c') if has_slices => return Ok(NextAction::Look(Look::Diff)),
            Key::Char('t') if has_slices => return Ok(NextAction::Look(Look::Try(None))),
            Key::Char('o') if has_slices => return Ok(NextAction::Look(Look::Open)),
            Key::Char('l') => {
                read(&printable(&runs::log(run, &log.records, false)?)).map(|()| None)?
            }
            Key::Char('d') if summary.design.is_some() => {
                let keys = scrubber(&app.store.repository, &summary.job, &summary.config);
                let design = keys.mask(&summary.design_text().unwrap_or_default());
                read(&quoted(&design)).map(|()| None)?
            }
            Key::Enter => question(0),
            Key::Char(digit @ '1'..='9') => question(digit as usize - '1' as usize),
            _ => None,
        };
        if let Some(asked) = chosen {
            let text = questions::in_full(&asked.question.topic, summary);
            let is_over = until_closed(run, asked.id.clone(), must_end);
            if text.lines().count() + asked.question.options.len() >= size.rows {
                page(&mut screen, &text, words, &is_over).map_err(unusable)?;
            }
            if !is_over() {
                return Ok(NextAction::Answer(asked));
            }
        }
        top = scrolled(top, &key, size.rows - 1, rows.len());
    }
    Ok(NextAction::Quit)
}

/// Gives a cheap test of whether the question has been closed, or this process must end.
fn until_closed(run: &RunDir, id: QuestionId, must_end: &dyn Fn() -> bool) -> impl Fn() -> bool {
    let (length, is_open) = (Cell::new(0), Cell::new(true));
    move || {
        if length.replace(length_of(run)) != length.get() {
            is_open.set(run.summary().is_ok_and(|now| now.open_questions().any(|it| it.id == id)));
        }
        !is_open.get() || must_end()
    }
}

/// Asks at the usual prompt, where an input method and an editor work. If nobody drives the run,
/// it is then resumed in the background.
fn answer(app: &App, run: &RunDir, asked: &Asked, must_end: &dyn Fn() -> bool) -> Result<()> {
    caller::require_person()?;
    let (summary, is_over) = (run.summary()?, until_closed(run, asked.id.clone(), must_end));
    to_stderr(&format!("\n{}", say!(Messages(summary.job.language), "watch-back")));
    let Some(answer) = put(&asked.question, &summary, SAME_GESTURE, &is_over) else {
        return Ok(());
    };
    let option = answer.choice.to_string();
    app.answer(&asked.id, &option, answer.note, Channel::Terminal)?;
    Ok(app.go_on(run, &drop)?)
}

/// The view would at once cover an error, or a diff that was too short for the pager to wait.
fn look(look: &Look, run: &RunDir, words: Messages) -> Result<()> {
    let has_succeeded = look.at(&run.id).map_err(|error| unusable(error, words))?;
    if !has_succeeded || *look == Look::Diff {
        ask_line(&say!(words, "watch-enter-goes-back"));
    }
    Ok(())
}

/// The run's log, which is read again only when it has grown.
struct Log {
    length: u64,
    records: Vec<Record<Event>>,
    summary: Summary,
}

impl Log {
    fn read(run: &RunDir) -> Result<Self> {
        let (length, (summary, records)) = (length_of(run), run.read()?);
        Ok(Self { length, records, summary })
    }

    fn refresh(&mut self) -> Result<()> {
        let live = self.summary.run.is_live();
        if length_of(&self.summary.run) != self.length {
            *self = Self::read(&self.summary.run)?;
        }
        self.summary.live = live;
        Ok(())
    }
}

fn length_of(run: &RunDir) -> u64 {
    fs::metadata(run.log()).map_or(0, |file| file.len())
}

fn unusable(error: io::Error, words: Messages) -> Explanation {
    explain!(words, "watch-broken", error).failed()
}
