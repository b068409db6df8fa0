//! What `watch` shows. Every state is a word, so nothing rests on colour.

use console::{Alignment, Style, measure_text_width, pad_str};
use jiff::Timestamp;
use munjigi_app::{Record, SliceProgress, State, Summary, TimedStep, timeline};
use munjigi_protocol::{Action, Event, Note, Outcome, Role, Seat, Topic};
use munjigi_text::{one_line, printable};
use munjigi_views::{
    Id, Messages, Narrator, QUOTE, against_budgets, events, id, questions, say, status, wrapped,
};

use crate::terminal::{Row, Size, style_of_tone};

pub(super) struct Overview<'a> {
    pub(super) summary: &'a Summary,
    pub(super) records: &'a [Record<Event>],
    pub(super) size: Size,
    pub(super) notice: Option<&'a str>,
}

impl Overview<'_> {
    /// The sections are in order of urgency, since the screen may not hold them all.
    pub(super) fn rows(&self) -> Vec<Row> {
        let (summary, words, steps) = (self.summary, self.words(), timeline(self.records));
        let state = match summary.undone.is_empty() {
            true => words.name(&summary.state()),
            false => say!(words, "state-undone"),
        };
        let mut rows = vec![Row::new(format!("{}  {state}", summary.run.id), Style::new().bold())];
        rows.extend(self.filled(against_budgets(summary, words), "  ·  ", ""));
        rows.extend(self.filled(self.stages(), " > ", ""));
        let looks = (!summary.slices.is_empty()).then(|| say!(words, "watch-keys-to-look"));
        rows.extend(looks.map(|keys| Row::new(keys, Style::new().cyan())));
        let ending = summary.ending.iter().filter(|_| summary.undone.is_empty());
        let ending = ending.map(|ending| status::ending(ending, words));
        let parked = summary.parked.iter().filter(|_| summary.live);
        let parked = parked.map(|(agent, until)| status::parked(agent, *until, words));
        let error = summary.error.iter().map(|error| words.reason(error));
        let news =
            self.notice.map(String::from).into_iter().chain(error).chain(parked).chain(ending);
        for line in printable(&Vec::from_iter(news).join("\n")).lines() {
            rows.extend(wrapped(line, self.size.columns).lines().map(Row::plain));
        }
        for (heading, section) in [
            (id!("watch-questions"), self.questions()),
            (id!("watch-at-work"), self.at_work(&steps)),
            (id!("watch-slices"), self.slices()),
            (id!("watch-seats"), self.filled(self.seats(&steps), "   ", "  ")),
        ] {
            if !section.is_empty() {
                rows.extend(self.heading(heading));
                rows.extend(section);
            }
        }
        let room = (self.size.rows - 1).saturating_sub(rows.len() + 2);
        if room > 0 {
            rows.extend(self.heading(id!("watch-latest")));
            rows.extend(self.latest(room));
        }
        rows
    }

    pub(super) fn keys(&self) -> String {
        let words = self.words();
        let design = (!self.summary.outline.is_fix).then(|| say!(words, "watch-key-design") + "  ");
        let usual = design.unwrap_or_default() + &say!(words, "watch-keys");
        match self.summary.state() {
            State::Waiting => format!("{}  {usual}", say!(words, "watch-key-answer")),
            State::Interrupted => format!("{}  {usual}", say!(words, "watch-key-resume")),
            _ => usual,
        }
    }

    fn heading(&self, id: Id) -> [Row; 2] {
        [Row::default(), Row::new(self.words().get(id), Style::new().bold())]
    }

    fn words(&self) -> Messages {
        Messages(self.summary.job.language)
    }

    /// The last few stages, with the present one in brackets.
    fn stages(&self) -> Vec<String> {
        const SHOWN: usize = 5;
        let stages = self.records.iter().filter_map(|record| match &record.event {
            Event::Noted { note: Note::Stage { stage }, .. } => Some(stage),
            _ => None,
        });
        let mut names = Vec::from_iter(stages.map(|stage| events::stage(stage, self.summary)));
        names.dedup();
        if names.len() > SHOWN {
            names.splice(..names.len() - SHOWN, ["…".to_owned()]);
        }
        if let Some(last) = names.last_mut().filter(|_| self.summary.ending.is_none()) {
            *last = format!("[{last}]");
        }
        names
    }

    fn questions(&self) -> Vec<Row> {
        let rows = (1..).zip(self.summary.open_questions()).map(|(number, asked)| {
            let text = questions::text(&asked.question.topic, self.summary);
            let own =
                Vec::from_iter(text.lines().filter(|line| !line.starts_with(QUOTE.trim_end())));
            // A question's last line asks it. Except at a gate, its first line says what happened.
            let first =
                own.first().filter(|_| own.len() > 1 && asked.question.topic.gate().is_none());
            let gist = Vec::from_iter(first.into_iter().chain(own.last()).copied()).join(" … ");
            Row::new(format!("  {number}  {}", one_line(&gist)), Style::new().yellow())
        });
        rows.collect()
    }

    fn is_under_way(&self, step: &TimedStep<'_>) -> bool {
        let is_listed = || self.summary.under_way.iter().any(|(key, _)| key == step.key);
        self.summary.live && step.ended.is_none() && is_listed()
    }

    fn at_work(&self, steps: &[TimedStep<'_>]) -> Vec<Row> {
        // Earlier tries of a step that was cut short are in the timeline too, and never end.
        let open = Vec::from_iter(steps.iter().filter(|step| self.is_under_way(step)));
        let open = &open[open.len().saturating_sub(self.summary.under_way.len())..];
        let cells = open.iter().filter_map(|step| {
            let doing = events::doing(step.key, step.action, self.summary);
            let seconds =
                Timestamp::now().duration_since(step.began).as_secs().max(0).unsigned_abs();
            let time = format!("{}:{:02}", seconds / 60, seconds % 60);
            let who = events::actor_at(step.key, step.action, self.summary)?;
            Some((who, time, one_line(&doing.unwrap_or_default())))
        });
        let cells = Vec::from_iter(cells);
        let width =
            cells.iter().map(|(who, ..)| measure_text_width(who)).max().unwrap_or(0).min(30);
        let row = |(who, time, doing): &(String, String, String)| {
            let who = pad_str(&one_line(who), width, Alignment::Left, None).into_owned();
            Row::plain(format!("  {who}  {time:>5}  {doing}"))
        };
        cells.iter().map(row).collect()
    }

    /// A line for each state, since there may be hundreds of slices.
    fn slices(&self) -> Vec<Row> {
        let state = |slice: &SliceProgress| (self.summary.state_of(slice), slice.id.to_string());
        let mut slices = Vec::from_iter(self.summary.slices.iter().map(state));
        slices.retain(|_| !self.summary.outline.is_fix);
        slices.sort_by_key(|(state, _)| *state as u8);
        let rows = slices.chunk_by(|a, b| a.0 == b.0).flat_map(|group| {
            let mut items = vec![format!("{}:", self.words().name(&group[0].0))];
            items.extend(group.iter().map(|(_, id)| id.clone()));
            self.filled(items, " ", "  ")
        });
        rows.collect()
    }

    fn seats(&self, steps: &[TimedStep<'_>]) -> Vec<String> {
        let roster = self.records.iter().rev().find_map(|record| match &record.event {
            Event::Asked { question, .. } => match &question.topic {
                Topic::Roster { roster, .. } => Some(roster),
                _ => None,
            },
            _ => None,
        });
        let seat = |Seat { name, .. }: &Seat| {
            let is_own = |step: &&TimedStep<'_>| match step.action {
                Action::Turn { role: Role::Seat, player, .. } => player.as_ref() == Some(name),
                _ => false,
            };
            let state = match steps.iter().rfind(is_own).map(|step| (step, step.ended)) {
                Some((step, _)) if self.is_under_way(step) => id!("seat-at-work"),
                Some((_, Some((_, Outcome::Turn(turn))))) if turn.answer.is_ok() => {
                    id!("seat-answered")
                }
                Some(_) => id!("seat-silent"),
                None => id!("seat-waiting"),
            };
            format!("{}: {}", one_line(name), self.words().get(state))
        };
        roster.iter().flat_map(|roster| &roster.seats).map(seat).collect()
    }

    fn latest(&self, room: usize) -> Vec<Row> {
        /// This many events give enough lines for a tall terminal.
        const EVENTS: usize = 600;
        let (earlier, later) =
            self.records.split_at(self.records.len().saturating_sub(EVENTS).max(1));
        let Ok(mut then) = Summary::of(&self.summary.run, earlier) else { return Vec::new() };
        let mut narrator = Narrator::default();
        let told = later.iter().flat_map(|record| {
            then.apply(record);
            narrator.tell(&record.event, &then)
        });
        let lines = told.filter_map(|(tone, text)| {
            let text = printable(text.trim().lines().next()?).replace('\t', " ");
            Some(Row::new(format!("  {text}"), style_of_tone(tone)))
        });
        let mut rows = Vec::from_iter(lines);
        rows.split_off(rows.len().saturating_sub(room))
    }

    /// Puts as many of `items` on each line as fit.
    fn filled(&self, items: Vec<String>, between: &str, indent: &str) -> Vec<Row> {
        let mut lines: Vec<String> = Vec::new();
        for item in items {
            let needed = measure_text_width(between) + measure_text_width(&item);
            let has_room = |line: &str| measure_text_width(line) + needed <= self.size.columns;
            match lines.last_mut().filter(|line| has_room(line)) {
                Some(line) => *line += &format!("{between}{item}"),
                None => lines.push(format!("{indent}{item}")),
            }
        }
        lines.into_iter().map(Row::plain).collect()
    }
}
