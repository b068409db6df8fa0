//! A run's page: its open questions, what is going on, what has happened, and what can be done.

use std::collections::BTreeSet;

use munjigi_app::commands::steering::usable_agents;
use munjigi_app::{App, Asked, Failure, Point, Record, State, Summary, TimedStep, timeline};
use munjigi_design::Design;
use munjigi_protocol::{Action, Ending, Event, Note, Role, Shipment, Topic};
use munjigi_text::{one_line, shorten};
use serde_json::{Value, json};

use super::{cost, design, graph, history, land, question, render};
use crate::commands::rewind;
use crate::{Messages, events, say, stack, status, undo};

const LONGEST_TITLE: usize = 110;

/// `base` is the run's address.
pub fn page(
    app: &App,
    summary: &Summary,
    records: &[Record<Event>],
    base: &str,
) -> Result<String, Failure> {
    let (words, steps) = (Messages(summary.job.language), timeline(records));
    let card = |asked: &Asked| {
        Ok(match &asked.question.topic {
            Topic::Design(gate) => design::gate(gate, asked, summary, records, base),
            Topic::Land(gate) => land::gate(app, gate, asked, summary, records, base)?,
            _ => question::card(asked, summary, base),
        })
    };
    let questions: Result<Vec<String>, Failure> = summary.open_questions().map(card).collect();
    let has_delivered = matches!(
        summary.ending,
        Some(Ending::Landed { .. } | Ending::Applied { .. } | Ending::Delivered { .. })
    );
    let facts = json!({
        "head": head(app, summary, base, "run"),
        "base": base,
        "questions": questions?,
        "is_wide": summary.open_questions().any(|it| matches!(it.question.topic, Topic::Land(_))),
        "is_at_gate": summary.open_questions().any(|it| matches!(it.question.topic, Topic::Design(_) | Topic::Land(_))),
        "open": Vec::from_iter(summary.open_questions().map(|asked| &asked.id)),
        "closed": question::closed(summary, records),
        "news": news(summary),
        "request": summary.job.task.request(),
        "stages": stages(summary, records),
        "at_work": at_work(summary, &steps),
        "history": history::of(summary, records, base),
        "slices": slices(summary, words),
        "stack": Vec::from_iter(summary.stack.iter().map(|it| pull_request(it, words))),
        "cost": cost::of(summary, &steps),
        "has_ended": summary.ending.is_some(),
        "can_undo": has_delivered && summary.undone.is_empty(),
    });
    Ok(render("run.html", &facts, words))
}

/// The facts for `head` in `run-head.html`. `tab` is `run`, `design` or `diff`.
pub(crate) fn head(app: &App, summary: &Summary, base: &str, tab: &str) -> Value {
    let request = summary.job.task.request().and_then(|it| it.trim().lines().next());
    let title = request.map_or_else(|| design_of(summary).title, one_line);
    let title = if title.is_empty() { summary.run.id.as_str() } else { &title };
    let is_idle = summary.can_go_on() && !summary.live && summary.state() != State::Waiting;
    json!({
        "base": base,
        "tab": tab,
        "title": shorten(title, LONGEST_TITLE),
        "state": summary.state(),
        "is_undone": !summary.undone.is_empty(),
        "run": summary.run.id,
        "repository": app.store.repository.root.file_name().map(|it| it.to_string_lossy()),
        "branch": summary.job.branch,
        "started": summary.started,
        "has_design": summary.design.is_some() && !summary.outline.is_fix,
        "has_diff": !summary.slices.is_empty(),
        "can_stop": summary.live && !summary.under_way.is_empty(),
        "can_resume": is_idle,
    })
}

/// The form that starts a new run from one of `points`.
pub fn rewind_form(summary: &Summary, points: &[Point], base: &str) -> String {
    let words = Messages(summary.job.language);
    let point = |it: &Point| json!({"name": it.name, "text": rewind::what(it, summary)});
    let mut roles = BTreeSet::from([Role::Builder, Role::Reviewer]);
    if !summary.outline.is_fix {
        roles.extend([Role::Architect, Role::PlanReviewer, Role::Tester]);
    }
    let facts = json!({
        "base": base,
        "points": Vec::from_iter(points.iter().rev().map(point)),
        "roles": Vec::from_iter(roles.iter().map(|role| (role, words.name(role)))),
        "agents": usable_agents(&summary.config),
    });
    render("rewind.html", &facts, words)
}

fn design_of(summary: &Summary) -> Design {
    munjigi_design::read(summary.design_text().unwrap_or_default().as_bytes()).design
}

/// How the run ended, or why it stands still, with a tone.
pub(crate) fn news(summary: &Summary) -> Option<(&'static str, String)> {
    let words = Messages(summary.job.language);
    let parked = summary.parked.as_ref().filter(|_| summary.live);
    Some(match (&summary.ending, &summary.error, parked) {
        _ if !summary.undone.is_empty() => ("", undo::text(summary)),
        (Some(Ending::Aborted), ..) => ("", say!(words, "run-aborted")),
        (Some(ending), ..) => {
            (if summary.has_succeeded() { "good" } else { "bad" }, status::ending(ending, words))
        }
        (_, Some(error), _) => ("bad", say!(words, "status-error", error)),
        (.., Some((agent, until))) => ("wait", status::parked(agent, *until, words)),
        _ => {
            let url = crate::literal(summary.awaited_pull_request()?);
            ("wait", say!(words, "status-awaits-pull", url))
        }
    })
}

/// The latest stages that the run has entered.
fn stages(summary: &Summary, records: &[Record<Event>]) -> Vec<String> {
    const SHOWN: usize = 12;
    let stages = records.iter().filter_map(|record| match &record.event {
        Event::Noted { note: Note::Stage { stage }, .. } => Some(events::stage(stage, summary)),
        _ => None,
    });
    let mut names = Vec::from_iter(stages);
    names.dedup();
    if names.len() > SHOWN {
        names.splice(..names.len() - SHOWN, ["…".to_owned()]);
    }
    names
}

fn at_work(summary: &Summary, steps: &[TimedStep<'_>]) -> Vec<Value> {
    let under_way = summary.under_way.iter().filter(|_| summary.live);
    let rows = under_way.filter_map(|(key, action)| {
        let index = steps.iter().rposition(|step| step.key == key)?;
        Some(json!({
            "step": index + 1,
            "who": events::actor_at(key, action, summary)?,
            "is_agent": matches!(action, Action::Turn { .. }),
            "began": steps[index].began,
            "doing": events::doing(key, action, summary),
        }))
    });
    rows.collect()
}

fn slices(summary: &Summary, words: Messages) -> Vec<Value> {
    if summary.outline.is_fix || summary.slices.is_empty() {
        return Vec::new();
    }
    let design = design_of(summary);
    let rows = design.build_order().into_iter().map(|slice| {
        let state = summary.last_state_of(&slice.id);
        let (tone, state) = (graph::tone(state), words.name(&state));
        json!({"id": slice.id, "title": slice.title, "state": state, "tone": tone})
    });
    rows.collect()
}

fn pull_request(shipment: &Shipment, words: Messages) -> Value {
    let url = shipment.pull_request.as_ref();
    json!({
        "slice": shipment.slices.first(),
        "name": url.and_then(|it| it.rsplit_once('/')).map_or(shipment.branch.clone(), |it| format!("#{}", it.1)),
        "link": url.filter(|it| it.starts_with("https://") || it.starts_with("http://")),
        "remark": stack::remark(shipment, words),
        "state": stack::state(shipment, words),
        "tone": if shipment.is_merged { "good" } else { "wait" },
    })
}
