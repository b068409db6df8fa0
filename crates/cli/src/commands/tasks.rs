//! `task` and `gate`: the commands with which an agent and the person take a task through the
//! strict guard's gates.

use munjigi_app::caller::require_person;
use munjigi_app::commands::guard::{installed, start_document};
use munjigi_guard::{Request, Submitted};
use munjigi_views::commands::guard as view;
use munjigi_views::{View, say};
use serde_json::json;

use crate::args::guard::{GateCommand, Note, OnTask, Scope, TaskCommand};
use crate::context::Context;
use crate::output::Result;

pub(super) fn task(OnTask { command, task }: OnTask<TaskCommand>, context: &Context) -> Result {
    let (mut guard, words) = (installed(context.language())?, context.words());
    guard.require_strict()?;
    if !matches!(command, TaskCommand::Open { .. }) {
        guard.choose_task(task)?;
    }
    let news = match command {
        TaskCommand::Open { title, kind, parallel } => {
            // For an agent, the hook records the approval once the person has given it.
            if parallel && require_person().is_ok() {
                guard.approve_parallel_task(&title)?;
            }
            guard.open_task(&title, kind)?;
            start_document(&guard, context.config_file())?;
            None
        }
        TaskCommand::Status => None,
        TaskCommand::Recall { words: sought } => {
            let paths = guard.recall(&sought.join(" "))?;
            let text =
                if paths.is_empty() { say!(words, "task-no-match") } else { paths.join("\n") };
            return Ok(View::new(text, json!({ "paths": paths })));
        }
        TaskCommand::Close { status, note } => {
            require_person()?;
            let folder = guard.close_task(status, &note_or(note, ""))?;
            Some(say!(words, "task-archived", folder))
        }
    };
    Ok(view::task(guard.active_task()?.as_ref(), news, words))
}

pub(super) fn gate(OnTask { command, task }: OnTask<GateCommand>, context: &Context) -> Result {
    let (mut guard, words) = (installed(context.language())?, context.words());
    guard.require_strict()?;
    guard.choose_task(task)?;
    let only_looks = matches!(command, GateCommand::List);
    if let GateCommand::Approve(_) | GateCommand::Reject(_) | GateCommand::Withdraw { .. } = command
    {
        require_person()?;
    }
    let news = match command {
        GateCommand::List => guard.active_task()?.map(|task| view::gates(&task, words)),
        GateCommand::Open { gate } => guard.enter_gate(gate).map(|()| None)?,
        GateCommand::Submit(scope) => match guard.submit_gate(&request(scope))? {
            Submitted::Passed(gate) => Some(say!(words, "gate-passed", gate = gate.to_string())),
            Submitted::Archived(folder) => Some(say!(words, "task-archived", folder)),
            Submitted::Asked(question) => {
                let json = view::task(guard.active_task()?.as_ref(), None, words).json;
                return Ok(View::new(question + &say!(words, "gate-end-turn"), json));
            }
        },
        GateCommand::Approve(note) => Some(
            guard.answer_gate(true, &note_or(note, "approve"))? + &say!(words, "gate-approved"),
        ),
        GateCommand::Reject(note) => Some(
            guard.answer_gate(false, &note_or(note, "reject"))? + &say!(words, "gate-rejected"),
        ),
        GateCommand::Withdraw { gate, note } => {
            guard.withdraw_gate(gate, &note_or(note, "withdraw"))?;
            Some(say!(words, "gate-withdrawn", gate = gate.to_string()))
        }
    };
    if !only_looks {
        start_document(&guard, context.config_file())?;
    }
    Ok(view::task(guard.active_task()?.as_ref(), news, words))
}

fn note_or(Note { note }: Note, default: &str) -> String {
    note.unwrap_or_else(|| default.to_owned())
}

fn request(Scope { skeleton, code, tests, fixtures, outside, allow, reason }: Scope) -> Request {
    let reason = reason.filter(|reason| !reason.trim().is_empty());
    Request { skeleton, code, tests, fixtures, outside, allow, reason }
}
