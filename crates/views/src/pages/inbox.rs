//! The inbox: every run of every repository, those that need the person first.

use std::cmp::Reverse;
use std::env;
use std::path::Path;

use munjigi_app::queue::QueueStatus;
use munjigi_app::{Listed, Overview, State, Urgency};
use serde_json::{Value, json};

use super::render;
use crate::commands::list::{cost, state};
use crate::commands::queue;
use crate::{Messages, id, say};

/// How many of a group's runs are shown, unless all are asked for.
const FIRST_UNFINISHED: usize = 100;
const FIRST_ENDED: usize = 20;
/// More of the entries that have no run would push the runs that need the person out of sight.
const FIRST_QUEUED: usize = 5;

pub fn page(runs: &[Listed], queues: &[QueueStatus], shows_all: bool, words: Messages) -> String {
    let groups = [
        (Urgency::NeedsPerson, "needs-you", id!("list-needs-you"), FIRST_UNFINISHED),
        (Urgency::Running, "running", id!("list-running"), FIRST_UNFINISHED),
        (Urgency::Rest, "ended", id!("inbox-done"), FIRST_ENDED),
    ];
    let groups = groups.into_iter().filter_map(|(urgency, id, heading, first)| {
        let mut members = Vec::from_iter(runs.iter().filter(|run| run.urgency() == urgency));
        // Those that are running keep their order, or they would change places at every step.
        if urgency != Urgency::Running {
            members.sort_by_key(|run| Reverse(run.overview.as_ref().ok().map(|it| it.updated)));
        }
        let shown = members.iter().take(if shows_all { usize::MAX } else { first });
        let (rows, count) = (Vec::from_iter(shown.map(|run| row(run, words))), members.len());
        // That nothing needs the person is worth saying.
        (count > 0 || (urgency == Urgency::NeedsPerson && !runs.is_empty()))
            .then(|| json!({"id": id, "heading": words.get(heading), "count": count, "runs": rows}))
    });
    let queues = Vec::from_iter(queues.iter().map(|status| queue_card(status, shows_all, words)));
    render("inbox.html", &json!({"groups": Vec::from_iter(groups), "queues": queues}), words)
}

/// The totals, and the entries that the rows of the runs do not explain.
fn queue_card(status: &QueueStatus, shows_all: bool, words: Messages) -> Value {
    let mut items =
        Vec::from_iter(status.items.iter().filter(|it| it.run.is_none() || it.hold.is_some()));
    items.sort_by_key(|it| it.hold.is_none());
    let entries =
        items.iter().take(if shows_all { usize::MAX } else { FIRST_QUEUED }).map(|item| {
            json!({
                "id": item.id,
                "title": queue::title(item),
                "state": queue::state(item, words),
                "is_held": item.hold.is_some(),
                "details": queue::details(item, words),
            })
        });
    let (repository, path) = name_and_path(&status.repository);
    let (totals, entries) = (queue::totals(status, words), Vec::from_iter(entries));
    json!({"repository": repository, "path": path, "totals": totals, "entries": entries, "count": items.len()})
}

fn row(run: &Listed, words: Messages) -> Value {
    let (repository, path) = name_and_path(&run.repository);
    let overview = run.overview.as_ref();
    let (tone, state) =
        overview.map_or_else(|_| ("bad", say!(words, "list-damaged")), |it| badge(it, words));
    json!({
        "id": run.run,
        "address": run.address,
        "repository": repository,
        "path": path,
        "request": overview.map_or_else(|error| words.reason(error), |it| it.request.clone()),
        "tone": tone,
        "state": state,
        "cost": overview.map(|it| cost(it.spending, words)).unwrap_or_default(),
        "updated": overview.ok().map(|it| it.updated),
    })
}

/// The tone and the words that say how a run stands.
fn badge(run: &Overview, words: Messages) -> (&'static str, String) {
    let tone = match run.state {
        State::Waiting => "wait",
        State::Running => "work",
        State::Done if !run.is_undone => "good",
        State::Failed => "bad",
        State::Done | State::Interrupted | State::Aborted => "",
    };
    let text = match &run.questions[..] {
        _ if run.state != State::Waiting => state(run, words),
        [(_, kind)] if kind == "design" => say!(words, "inbox-asks-design"),
        [(_, kind)] if kind == "land" => say!(words, "inbox-asks-land"),
        questions => crate::count!(words, "inbox-asks", questions.len()),
    };
    (tone, text)
}

/// What a repository is called, and where it is from `~`.
pub(super) fn name_and_path(root: &Path) -> (String, String) {
    let from_home = env::home_dir().and_then(|home| root.strip_prefix(home).ok());
    let path = from_home.map_or(root.to_owned(), |rest| Path::new("~").join(rest));
    (root.file_name().unwrap_or_default().display().to_string(), path.display().to_string())
}
