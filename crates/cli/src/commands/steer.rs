//! `answer`, `say`, `edit`, `amend`, `resume`, `rewind`, `abort` and `undo`.

use std::env;

use munjigi_app::attachments::NewAttachment;
use munjigi_app::commands::start::Rewind;
use munjigi_app::commands::steering::{editing_question, wait_for_tree};
use munjigi_app::commands::{driving, guard};
use munjigi_app::{App, Frontend, RunDir, caller};
use munjigi_guard::{RunAnswer, TICKET_VARIABLE};
use munjigi_protocol::Channel;
use munjigi_views::commands::{rewind, runs};
use munjigi_views::{Exit, View, relay, say};

use crate::args::{self, Say};
use crate::context::Context;
use crate::drive;
use crate::output::{Result, to_stderr};
use crate::terminal::Terminal;

pub(super) fn answer(
    id: &str,
    option: &str,
    note: Option<String>,
    resume: bool,
    context: &Context,
) -> Result {
    let (app, given) = (context.app()?, RunAnswer::new(id, option, note.as_deref()));
    caller::require_no_chat_sandbox(&app.store.repository)?;
    // This only sets the language. If there is no such run, answering says so.
    let _ = id.rsplit_once('.').map(|(run, _)| context.choose_run(&app, Some(run)));
    let by = if caller::is_in_guarded_chat() {
        // The person must have confirmed this very answer, and the confirmation is used up.
        let (guard, ticket) = (guard::installed(context.language())?, env::var(TICKET_VARIABLE));
        let relay = relay::describe(&app.store, &given, context.words())?;
        guard.redeem(&relay, ticket.ok().as_deref())?;
        Channel::Relayed
    } else {
        Channel::Command
    };
    let (arrival, status) = app.answer(&given.question, option, note, by)?;
    if resume {
        go_on(&app, &status.summary.run, context)
    } else {
        Ok(runs::answered(arrival, &status))
    }
}

/// Resumes `run`. If another process is driving it, waits until that ends it or asks something.
fn go_on(app: &App, run: &RunDir, context: &Context) -> Result {
    let summary = driving::wait_for_driver(run)?;
    if !summary.live {
        return drive::resume(app, run, context);
    }
    Ok(View { exit: Exit::Waiting, ..runs::status(&app.status(summary), true) })
}

pub(super) fn say(Say { text, slice, now, attach, run }: Say, context: &Context) -> Result {
    let app = context.app()?;
    let run = context.choose_run(&app, run.as_deref())?;
    let (arrival, status) =
        app.say(&run, slice.as_deref(), text, now, NewAttachment::read_all(&attach)?)?;
    Ok(runs::said(arrival, now, &status))
}

pub(super) fn amend(
    run: Option<&str>,
    note: Option<String>,
    checks: Vec<String>,
    context: &Context,
) -> Result {
    let app = context.app_without_config_file()?;
    let run = context.choose_run(&app, run)?;
    let is_of_design = checks.is_empty();
    let (_, status) =
        if is_of_design { app.amend(&run, note)? } else { app.amend_checks(&run, checks)? };
    if !status.summary.live {
        return drive::resume(&app, &run, context);
    }
    Ok(if is_of_design { runs::amended(&status) } else { runs::checks_amended(&status) })
}

pub(super) fn edit(run: Option<&str>, slice: Option<&str>, context: &Context) -> Result {
    let app = context.app_without_config_file()?;
    let run = context.choose_run(&app, run)?;
    app.edit(&run, slice, &context.warner())?;
    let summary = wait_for_tree(&run, &|| to_stderr(&say!(context.words(), "edit-waiting")))?;
    let Some(asked) = editing_question(&summary).filter(|_| summary.live) else {
        return drive::resume(&app, &run, context);
    };
    // The process that drives the run has a terminal of its own, and may be answered there too.
    let is_answered =
        || run.summary().map_or(true, |now| now.open_questions().all(|open| open.id != asked.id));
    match Terminal::new(context.words()).ask(asked, &summary, &is_answered) {
        Some(given) => answer(asked.id.as_str(), &given.choice.to_string(), None, false, context),
        None if is_answered() => Ok(runs::status(&app.status(run.summary()?), true)),
        None => Ok(View { exit: Exit::Waiting, ..runs::status(&app.status(summary), true) }),
    }
}

/// `detach` starts a background process, and `detached` says that this is that process.
pub(super) fn resume(run: Option<&str>, detach: bool, detached: bool, context: &Context) -> Result {
    let _keeps_awake = detached.then(driving::go_to_background);
    let app = context.app()?;
    let run = context.choose_run(&app, run)?;
    if detach {
        drive::resume_detached(&app, &run, context)
    } else {
        drive::resume(&app, &run, context)
    }
}

pub(super) fn rewind(args: args::Rewind, context: &Context) -> Result {
    let args::Rewind { run, to, note, agent: agents, check: checks, approve: approved, detach } =
        args;
    let app = context.app()?;
    let old = context.choose_run(&app, run.name())?;
    let Some(checkpoint) = to else {
        let (summary, points) = old.checkpoints()?;
        return Ok(rewind::checkpoints(&summary, &points));
    };
    let new =
        app.rewind(&old, Rewind { checkpoint, note, agents, checks, approved }, &context.warner())?;
    // The new run has read the file already, and reading it again would undo `--agent`.
    let app = App { config_file: None, ..app };
    if detach {
        drive::resume_detached(&app, &new, context)
    } else {
        drive::resume(&app, &new, context)
    }
}

pub(super) fn abort(run: Option<&str>, context: &Context) -> Result {
    let app = context.app()?;
    let (arrival, status) = app.abort(&context.choose_run(&app, run)?)?;
    Ok(runs::aborted(arrival, &status))
}

pub(super) fn undo(run: Option<&str>, context: &Context) -> Result {
    let app = context.app()?;
    let run = app.run_to_undo(run)?;
    context.set_language(run.summary()?.job.language);
    Ok(runs::status(&app.undo(&run)?, false))
}
