//! A run on the person's screen: a line for each thing that happens, a live line for the step under
//! way, and questions asked in place. Without a terminal there are only the lines.

pub(crate) mod ctrl_c;
mod look;
mod pager;
mod prompt;
mod screen;

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use console::{Style, Term, truncate_str};
use indicatif::{ProgressBar, ProgressStyle};
use munjigi_app::commands::notify::{Alert, notify};
use munjigi_app::{Asked, Frontend, Record, Summary, caller};
use munjigi_protocol::{Answer, Event, Question, Reason, Topic};
use munjigi_text::{one_line, printable};
use munjigi_views::commands::runs;
use munjigi_views::events::{self, Line, Tone};
use munjigi_views::{Messages, Narrator, Room, known_cost, questions, say, wrapped};

pub(crate) use self::look::{Look, shell};
pub(crate) use self::pager::page;
pub(crate) use self::prompt::{ask_line, confirm, edit};
pub(crate) use self::screen::{Row, Screen, Size, scrolled};
use crate::output::{to_stderr, warn};

pub(crate) struct Terminal {
    pub(crate) words: Messages,
    is_demo: bool,
    /// Whether a step has started since the last alert, so that the person may have turned away.
    is_unattended: Cell<bool>,
    live: RefCell<Option<ProgressBar>>,
    narrator: RefCell<Narrator>,
}

/// Whether the person is there to answer. A terminal in a guarded chat does not count, since an
/// agent can give its command one and type into it, unseen by the guard.
pub(crate) fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal() && !caller::is_in_guarded_chat()
}

impl Terminal {
    pub(crate) fn new(words: Messages) -> Self {
        let (is_unattended, live) = Default::default();
        Self { words, is_demo: false, is_unattended, live, narrator: Narrator::live().into() }
    }

    /// Prints every question, even one that was answered in advance, and takes its first option.
    pub(crate) fn for_demo(words: Messages) -> Self {
        Self { is_demo: true, ..Self::new(words) }
    }

    pub(crate) fn finish(&self) {
        self.end_live_line();
        to_stderr("");
    }

    /// Rings the terminal and runs the `notify` command, unless the person has just been here.
    pub(crate) fn alert(&self, alert: Alert, summary: &Summary) {
        if !self.is_unattended.take() {
            return;
        }
        if io::stderr().is_terminal() {
            let _ = io::stderr().write_all(b"\x07");
        }
        if let Err(error) = notify(summary, alert, &runs::alert(alert, summary)) {
            warn(&say!(self.words, "notify-failed", error), self.words);
        }
    }

    fn update_live_line(&self, summary: &Summary) {
        let Some(who) = events::actors(summary) else { return self.end_live_line() };
        let stage =
            summary.stage.as_ref().map_or(String::new(), |s| events::stage(s, summary) + " · ");
        let spent = known_cost(summary.spending).map_or(String::new(), |c| format!(" · {c}"));
        let template = format!("{{spinner}} {{prefix}} {{wide_msg:.dim}} {{elapsed}}{spent}");
        let Ok(style) = ProgressStyle::with_template(&template) else { return };
        let bar = self.live.take().unwrap_or_else(ProgressBar::new_spinner);
        // The spinner and the time take up to eight columns, and the line must not wrap.
        let room = usize::from(Term::stderr().size().1).saturating_sub(spent.len() + 8);
        let prefix = truncate_str(&one_line(&(stage + &who)), room, "…").into_owned();
        let bar = bar.with_style(style).with_prefix(prefix);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(120));
            self.live.replace(Some(bar));
        }
    }

    fn end_live_line(&self) {
        if let Some(bar) = self.live.take() {
            bar.finish_and_clear();
        }
    }
}

impl Frontend for Terminal {
    fn recorded(&self, record: &Record<Event>, summary: &Summary) {
        let lines = || {
            self.narrator.borrow_mut().tell(&record.event, summary).into_iter().for_each(print);
            match &record.event {
                Event::StepStarted { .. } => self.is_unattended.set(true),
                Event::Asked { question, .. } if self.is_demo => show(&question.topic, summary),
                _ => {}
            }
        };
        self.live.borrow().as_ref().map_or_else(lines, |bar| bar.suspend(lines));
        self.update_live_line(summary);
    }

    fn doing(&self, activity: &Reason) {
        if let Some(bar) = &*self.live.borrow() {
            bar.set_message(one_line(&self.words.reason(activity)));
        }
    }

    fn postponed(&self, asked: &Asked, summary: &Summary) {
        self.alert(Alert::Question(asked.question.topic.kind()), summary);
        let text = say!(self.words, "postponed", id = asked.id);
        let line = || print((Tone::Bad, format!("  {text}")));
        self.live.borrow().as_ref().map_or_else(line, |bar| bar.suspend(line));
    }

    fn ask(
        &self,
        asked: &Asked,
        summary: &Summary,
        is_closed: &dyn Fn() -> bool,
    ) -> Option<Answer> {
        self.end_live_line();
        if self.is_demo {
            prompt::list_options(&asked.question, summary);
            return Some(Answer::new(asked.question.options.first()?.clone(), None));
        }
        self.alert(Alert::Question(asked.question.topic.kind()), summary);
        if !can_ask() {
            return None;
        }
        put(&asked.question, summary, Duration::ZERO, is_closed)
    }
}

/// Shows a question and reads its answer. What was typed before, or in the `pause` after showing
/// it, is discarded. `None` at the end of input, or once `is_closed` says that it was answered
/// elsewhere.
pub(crate) fn put(
    question: &Question,
    summary: &Summary,
    pause: Duration,
    is_closed: &dyn Fn() -> bool,
) -> Option<Answer> {
    prompt::discard_typed_ahead();
    show(&question.topic, summary);
    if !pause.is_zero() {
        std::thread::sleep(pause);
        prompt::discard_typed_ahead();
    }
    prompt::ask(question, summary, is_closed)
}

/// A live line for work that is no step of a run. Without a terminal it shows nothing.
pub(crate) fn spinner(title: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {prefix} {wide_msg:.dim}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::new_spinner().with_style(style).with_prefix(title);
    bar.enable_steady_tick(Duration::from_millis(120));
    bar
}

pub(crate) fn style_of_tone(tone: Tone) -> Style {
    match tone {
        Tone::Heading => Style::new().bold(),
        Tone::Plain => Style::new(),
        Tone::Good => Style::new().green(),
        Tone::Bad => Style::new().red(),
    }
}

fn print((tone, text): Line) {
    if matches!(tone, Tone::Heading) {
        to_stderr("");
    }
    let style = style_of_tone(tone).for_stderr();
    let text = printable(&text);
    let mut lines = text.lines().map(fitted);
    lines.next().into_iter().for_each(|first| to_stderr(&style.apply_to(first).to_string()));
    lines.for_each(|line| to_stderr(&line));
}

fn show(topic: &Topic, summary: &Summary) {
    let room = |(rows, columns): (u16, u16)| Room { rows: rows.into(), columns: columns.into() };
    let room = Term::stderr().size_checked().map_or_else(Room::default, room);
    let text = questions::fitting(topic, summary, room);
    let last = text.lines().count().saturating_sub(1);
    let is_diff = matches!(topic, Topic::Land(_));
    to_stderr("");
    for (index, line) in text.lines().enumerate() {
        let style =
            if index == last { Style::new().bold() } else { pager::style_of(line, is_diff) };
        to_stderr(&style.for_stderr().apply_to(fitted(line)).to_string());
    }
}

fn fitted(line: &str) -> String {
    Term::stderr()
        .size_checked()
        .map_or_else(|| line.to_owned(), |(_, columns)| wrapped(line, columns.into()))
}
