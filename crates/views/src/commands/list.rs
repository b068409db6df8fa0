//! `list`, and `status` and `watch` when several runs are unfinished.

use std::path::Path;

use console::{measure_text_width, truncate_str};
use jiff::Timestamp;
use munjigi_app::queue::QueueStatus;
use munjigi_app::{Listed, Overview, Spending, State, Urgency};
use munjigi_protocol::{Language, Reach};
use munjigi_text::one_line;
use serde_json::{Value, json};

use super::queue;
use crate::{Messages, View, count, events, id, known_cost, local_time, padded, say, short_path};

/// More ended runs than this would push those that need the person off a terminal.
const ENDED_ON_A_SCREEN: usize = 10;

#[derive(Clone, Copy)]
pub struct Layout {
    pub names_repositories: bool,
    /// The width of the terminal, if the text goes to one.
    pub columns: Option<usize>,
}

/// A line of the table: a run, or with `None` the heading of a group.
pub type Line<'a> = (Option<&'a Listed>, String);

pub fn list(runs: &[Listed], layout: Layout, words: Messages) -> View {
    let unfinished = runs.iter().filter(|run| run.is_unfinished()).count();
    let most = layout.columns.map_or(usize::MAX, |_| unfinished + ENDED_ON_A_SCREEN);
    let (shown, older) = runs.split_at(runs.len().min(most));
    let mut lines = Vec::from_iter(table(shown, layout, words).into_iter().map(|(_, text)| text));
    lines.extend((!older.is_empty()).then(|| say!(words, "list-older", count = older.len())));
    lines.extend(runs.is_empty().then(|| say!(words, "list-none")));
    View::of_lines(&lines, json!({"runs": Vec::from_iter(runs.iter().map(as_json))}))
}

/// `list`, followed by how each queue stands.
pub fn with_queues(
    runs: &[Listed],
    queues: &[QueueStatus],
    layout: Layout,
    words: Messages,
) -> View {
    let mut view = list(runs, layout, words);
    let mut parts = Vec::from_iter((!runs.is_empty() || queues.is_empty()).then_some(view.text));
    for status in queues {
        let place = layout.names_repositories.then(|| place_of(&status.repository));
        let lines = place.into_iter().chain(queue::beside_runs(status, words));
        parts.push(Vec::from_iter(lines).join("\n"));
    }
    view.json["queues"] = queues.iter().map(queue::as_json).collect();
    View { text: parts.join("\n\n"), ..view }
}

/// What `status` says in place of one run's state.
pub fn unfinished(runs: &[Listed], layout: Layout, words: Messages) -> View {
    let view = list(runs, layout, words);
    View { text: format!("{}\n{}", view.text, say!(words, "list-name-one")), ..view }
}

/// `runs` must be in the order in which they are listed.
pub fn table(runs: &[Listed], layout: Layout, words: Messages) -> Vec<Line<'_>> {
    let now = Timestamp::now();
    let rows = Vec::from_iter(runs.iter().map(|run| (run, cells(run, layout, now, words))));
    let width = |column: usize| rows.iter().map(|(_, it)| measure_text_width(&it[column])).max();
    let widths = [0, 1, 2, 3, 4].map(|column| width(column).unwrap_or(0));
    let mut lines = Vec::new();
    for group in rows.chunk_by(|a, b| a.0.urgency() == b.0.urgency()) {
        let heading = match group[0].0.urgency() {
            Urgency::NeedsPerson => id!("list-needs-you"),
            Urgency::Running => id!("list-running"),
            Urgency::Rest => id!("list-rest"),
        };
        lines.push((None, words.get(heading)));
        for (run, [cells @ .., request]) in group {
            let filled = cells.iter().zip(widths).filter(|(_, width)| *width > 0);
            let cells = String::from_iter(filled.map(|(cell, width)| padded(cell, width + 2)));
            let text = format!("  {cells}{request}");
            let fitted = truncate_str(text.trim_end(), layout.columns.unwrap_or(usize::MAX), "…");
            lines.push((Some(*run), fitted.into_owned()));
        }
    }
    lines
}

/// The id, state, age, cost, repository and request.
fn cells(run: &Listed, layout: Layout, now: Timestamp, words: Messages) -> [String; 6] {
    let place = layout.names_repositories.then(|| place_of(&run.repository));
    let (id, place) = (one_line(run.run.as_str()), place.unwrap_or_default());
    match &run.overview {
        Ok(it) => {
            let (age, cost) = (age(it.started, now), cost(it.spending, words));
            [id, state(it, words), age, cost, place, it.request.clone()]
        }
        Err(error) => {
            let (state, why) = (say!(words, "list-damaged"), one_line(&words.reason(error)));
            [id, state, String::new(), String::new(), place, why]
        }
    }
}

fn place_of(repository: &Path) -> String {
    match short_path(repository) {
        here if here.is_empty() => ".".to_owned(),
        path => one_line(&path),
    }
}

pub(crate) fn state(overview: &Overview, words: Messages) -> String {
    match (overview.state, overview.questions.first(), &overview.stage) {
        _ if overview.is_undone => say!(words, "state-undone"),
        (State::Waiting, Some((_, kind)), _) => say!(words, "list-asks", kind),
        (State::Running, ..) if overview.parked_until.is_some() => {
            say!(words, "list-parked", time = overview.parked_until.map(|it| local_time(it, words)))
        }
        (State::Done, ..) if overview.reached.is_some() => {
            words.get(match overview.reached.unwrap_or_default() {
                Reach::Commit => id!("reached-commit"),
                Reach::Branch => id!("reached-branch"),
                Reach::Push => id!("reached-push"),
                Reach::PullRequest => id!("reached-pull-request"),
                Reach::Merge | Reach::Deploy => id!("reached-merge"),
            })
        }
        (State::Running, ..) if overview.awaited.is_some() => say!(words, "step-await-pull"),
        (State::Running, _, Some(stage)) => {
            one_line(&events::stage_in(stage, overview.is_fix, words))
        }
        (state, ..) => words.name(&state),
    }
}

fn age(since: Timestamp, now: Timestamp) -> String {
    let seconds = now.duration_since(since).as_secs().max(0);
    let units = [(86_400, 'd'), (3600, 'h'), (60, 'm')];
    let (length, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1, 's'));
    format!("{}{unit}", seconds / length)
}

pub(crate) fn cost(spending: Spending, words: Messages) -> String {
    match known_cost(spending) {
        Some(cost) if spending.priced_calls < spending.calls => cost + "+",
        Some(cost) => cost,
        None => count!(words, "list-calls", spending.calls),
    }
}

fn as_json(listed: &Listed) -> Value {
    let (run, repository) = (&listed.run, listed.repository.to_string_lossy());
    let english = Messages(Language::English);
    let it = match &listed.overview {
        Ok(overview) => overview,
        Err(error) => {
            let error = english.reason(error);
            return json!({"run": run, "state": "damaged", "repository": repository, "error": error});
        }
    };
    let questions = it.questions.iter().map(|(id, kind)| json!({"id": id, "kind": kind}));
    let Spending { calls, priced_calls, cost, tokens, .. } = it.spending;
    json!({
        "run": run,
        "state": it.state,
        "repository": repository,
        "needs_you": listed.urgency() == Urgency::NeedsPerson,
        "is_undone": it.is_undone,
        "request": it.request,
        "questions": Vec::from_iter(questions),
        "stage": it.stage.as_ref().map(|stage| events::stage_in(stage, it.is_fix, english)),
        "waiting_for": it.awaited,
        "branch": it.branch,
        "issue": it.issue,
        "reached": it.reached,
        "pull_requests": it.pull_requests,
        "started": it.started,
        "updated": it.updated,
        "calls": calls,
        "tokens": tokens,
        "cost_usd": (priced_calls == calls).then(|| cost.dollars()),
    })
}
