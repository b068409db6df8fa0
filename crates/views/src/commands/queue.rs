//! The `queue` commands, and what `list` and the inbox say of a queue.

use std::collections::BTreeMap;

use console::measure_text_width;
use munjigi_app::queue::{Hold, Item, Night, QueueFailure, QueueStatus, Standing};
use munjigi_app::{Spending, State};
use munjigi_protocol::{Cost, Measure, Span, UnconfirmedConfig};
use munjigi_text::{one_line, revealed, word};
use serde_json::{Value, json};

use super::list;
use crate::{
    Exit, Explain, Explanation, Messages, View, explain, id, listed, local_time, padded, preceded,
    questions, report, say, spent,
};

pub fn added(item: &Item, is_running: bool, words: Messages) -> View {
    let id = if is_running { id!("queue-added-running") } else { id!("queue-added") };
    View::new(say!(words, id, id = item.id), item_json(item))
}

pub fn removed(item: &Item, words: Messages) -> View {
    let has_run = item.run.is_some() && !item.is_over();
    let id = if has_run { id!("queue-removed-with-run") } else { id!("queue-removed") };
    View::new(say!(words, id, id = item.id), json!({"removed": item.id}))
}

pub fn list(status: &QueueStatus, words: Messages) -> View {
    if status.items.is_empty() {
        return View::new(say!(words, "queue-empty"), as_json(status));
    }
    let lines = [totals(status, words), table(status.items.iter(), words)];
    View::of_lines(&lines.concat(), as_json(status))
}

/// What `queue run` says when it ends.
pub fn ended(status: &QueueStatus, is_interrupted: bool, words: Messages) -> View {
    let exit = match status.items.iter().all(Item::is_over) {
        _ if is_interrupted => Exit::Interrupted,
        true => Exit::Done,
        false => Exit::Waiting,
    };
    View { exit, ..list(status, words) }
}

/// For `list`, which has a line for each run already.
pub(super) fn beside_runs(status: &QueueStatus, words: Messages) -> Vec<String> {
    let others = status.items.iter().filter(|it| it.run.is_none() || it.hold.is_some());
    [totals(status, words), table(others, words)].concat()
}

/// What has landed, what waits and what it cost, and then how much of the budget that is.
pub(crate) fn totals(status: &QueueStatus, words: Messages) -> Vec<String> {
    let mut counts = BTreeMap::<Standing, usize>::new();
    status.items.iter().for_each(|it| *counts.entry(it.standing()).or_default() += 1);
    let tell = |(standing, count)| say!(words, "queue-count", count, what = name(standing, words));
    let (counts, spent) = (listed(counts.into_iter().map(tell)), spent(status.spending(), words));
    let mut lines = vec![say!(words, "queue-totals", counts, spent)];
    lines.extend(status.night.iter().map(|night| budget(night, words)));
    let is_left = |it: &Item| {
        let is_paused = it.run.as_ref().is_none_or(|run| run.state == State::Interrupted);
        it.hold.is_none() && is_paused
    };
    let is_used_up =
        status.night.as_ref().is_some_and(|it| it.is_current() && it.overrun().is_some());
    match status.items.iter().any(|it| !it.is_over()) {
        true if is_used_up => lines.push(say!(words, "queue-used-up")),
        true if !status.is_running && status.items.iter().any(is_left) => {
            lines.push(say!(words, "queue-not-running"));
        }
        _ => {}
    }
    lines
}

pub fn budget(night: &Night, words: Messages) -> String {
    let against = |(measure, used, limit): (Measure, u64, u64)| {
        let amount = |n| questions::amount(measure, Span::Night, n, words);
        let is_counted = matches!(measure, Measure::Calls | Measure::Tokens);
        let spent = if is_counted { used.to_string() } else { amount(used) };
        say!(words, "budget-used", spent, limit = amount(limit))
    };
    let used = listed(night.budgets().into_iter().map(against));
    say!(words, "queue-budget", since = local_time(night.began, words), used)
}

/// The line that `queue run` prints whenever it differs from the last one for this entry.
pub fn progress(item: &Item, words: Messages) -> String {
    let state = match item.run.as_ref().filter(|_| item.hold.is_none()) {
        // Between being made or answered and being resumed, a run counts as paused.
        Some(run) if run.state == State::Interrupted && run.stage.is_none() => {
            name(Standing::Queued, words)
        }
        _ => state(item, words),
    };
    let details =
        details(item, words).into_iter().filter(|_| item.is_over() || item.hold.is_some());
    format!("{}  {state}{}", item.id, String::from_iter(details.map(|it| format!(": {it}"))))
}

fn table<'a>(items: impl Iterator<Item = &'a Item>, words: Messages) -> Vec<String> {
    let cells = |it: &Item| {
        let cost = it.run.as_ref().map(|run| list::cost(run.spending, words));
        [it.id.to_string(), state(it, words), cost.unwrap_or_default()]
    };
    let rows = Vec::from_iter(items.map(|it| (it, cells(it))));
    let width = |column: usize| rows.iter().map(|(_, it)| measure_text_width(&it[column])).max();
    let widths = [0, 1, 2].map(|column| width(column).unwrap_or(0));
    let mut lines = Vec::new();
    for (item, cells) in &rows {
        let filled = cells.iter().zip(widths).filter(|(_, width)| *width > 0);
        let cells = String::from_iter(filled.map(|(cell, width)| padded(cell, width + 2)));
        lines.push(format!("  {cells}{}", title(item)));
        lines.extend(details(item, words).into_iter().map(|it| format!("    {it}")));
    }
    lines
}

pub(crate) fn title(item: &Item) -> String {
    let number = item.issue.map(|number| format!("#{number} ")).unwrap_or_default();
    number + &revealed(&item.title)
}

pub(crate) fn state(item: &Item, words: Messages) -> String {
    match item.run.as_ref().filter(|_| item.hold.is_none()) {
        Some(run) => list::state(run, words),
        None => name(item.standing(), words),
    }
}

fn name(standing: Standing, words: Messages) -> String {
    words.get(match standing {
        Standing::Merged => id!("reached-merge"),
        Standing::Landed => id!("reached-commit"),
        Standing::PullRequest => id!("queue-pull-request"),
        Standing::Done => id!("queue-done"),
        Standing::Aborted => id!("queue-aborted"),
        Standing::Waiting => id!("queue-waiting"),
        Standing::Held => id!("queue-held"),
        Standing::Running => id!("queue-running"),
        Standing::Queued => id!("queue-queued"),
    })
}

/// Why it is held and how to let it go, or else where to look.
pub(crate) fn details(item: &Item, words: Messages) -> Vec<String> {
    let (run, add) = (&item.id, format!("munjigi queue add '{}'", preceded("#", item.issue)));
    vec![match &item.hold {
        Some(Hold::WrittenByStranger { login }) => say!(words, "queue-written-by", login, add),
        Some(Hold::LabelledByStranger { login }) => say!(words, "queue-labelled-by", login, add),
        Some(Hold::EditedAfterLabel) => say!(words, "queue-edited", add),
        Some(Hold::Withdrawn) => say!(words, "queue-withdrawn", run),
        Some(Hold::Failed { why }) => one_line(&words.reason(why)),
        None if item.standing() == Standing::Waiting => format!("munjigi status {run}"),
        None => {
            return item
                .run
                .iter()
                .flat_map(|it| &it.pull_requests)
                .map(|it| one_line(it))
                .collect();
        }
    }]
}

pub fn unconfirmed(config: &UnconfirmedConfig, words: Messages) -> String {
    report(&say!(words, "config", path = config.path), &config.settings.join("\n"))
}

pub(super) fn as_json(status: &QueueStatus) -> Value {
    let night = status.night.as_ref().map(|night| {
        let budget = |(measure, used, limit): (Measure, u64, u64)| {
            let dollars = |it| Cost(it).dollars();
            match measure {
                Measure::Cost => {
                    ("dollars".into(), json!({"used": dollars(used), "limit": dollars(limit)}))
                }
                _ => (word(&measure), json!({"used": used, "limit": limit})),
            }
        };
        let budget = serde_json::Map::from_iter(night.budgets().into_iter().map(budget));
        json!({"began": night.began, "budget": budget, "is_used_up": night.overrun().is_some()})
    });
    let Spending { calls, priced_calls, cost, tokens, .. } = status.spending();
    json!({
        "repository": status.repository.to_string_lossy(),
        "is_running": status.is_running,
        "entries": Vec::from_iter(status.items.iter().map(item_json)),
        "night": night,
        "calls": calls,
        "tokens": tokens,
        "cost_usd": (priced_calls == calls).then(|| cost.dollars()),
    })
}

fn item_json(item: &Item) -> Value {
    let run = item.run.as_ref();
    let questions = run.iter().flat_map(|it| &it.questions);
    let Spending { calls, priced_calls, cost, .. } = run.map(|it| it.spending).unwrap_or_default();
    json!({
        "id": item.id,
        "state": item.standing(),
        "request": item.title,
        "issue": item.issue,
        "added": item.added,
        "hold": item.hold,
        "run": run.map(|_| &item.id),
        "questions": Vec::from_iter(questions.map(|(id, kind)| json!({"id": id, "kind": kind}))),
        "pull_requests": run.map_or(&[][..], |it| &it.pull_requests),
        "calls": calls,
        "cost_usd": (priced_calls == calls).then(|| cost.dollars()),
    })
}

impl Explain for QueueFailure {
    fn explain(&self, words: Messages) -> Explanation {
        match self {
            Self::AlreadyRunning => explain!(words, "queue-already-running").failed(),
            Self::NoSuchEntry { name } => explain!(words, "queue-no-entry", name),
            Self::WhichEntry(ids) => explain!(words, "queue-which-entry", ids = listed(ids)),
            Self::NoSuchLabel(label) => explain!(words, "queue-no-label", label),
            Self::IssueClosed(number) => explain!(words, "queue-issue-closed", number),
            Self::IssueHasRun { number, run } => {
                explain!(words, "queue-issue-has-run", number, run)
            }
            Self::NoProgress(run) => explain!(words, "queue-no-progress", run).failed(),
        }
    }
}
