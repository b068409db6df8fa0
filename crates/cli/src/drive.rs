//! Driving a run in this terminal until it stops, and saying how it did.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use munjigi_app::commands::notify::Alert;
use munjigi_app::commands::start::NewRun;
use munjigi_app::{App, Engine, Failure, Host, RunDir, State, Stop};
use munjigi_views::commands::runs;
use munjigi_views::{Exit, Explain, Messages, View, explain, say};
use signal_hook::consts::SIGTERM;

use crate::context::Context;
use crate::output::Result;
use crate::terminal::{Terminal, can_ask, ctrl_c};

pub(crate) fn start(app: &App, new: NewRun, terminal: &Terminal) -> Result {
    drive(app, terminal, Engine::start(&app.store, host(terminal)?, new)?)
}

pub(crate) fn resume(app: &App, run: &RunDir, context: &Context) -> Result {
    let terminal = Terminal::new(context.words());
    let (host, config) = (host(&terminal)?, app.prepare_resume(run, &context.warner())?);
    drive(app, &terminal, Engine::resume(&app.store, host, run, config)?)
}

pub(crate) fn resume_detached(app: &App, run: &RunDir, context: &Context) -> Result {
    app.prepare_resume(run, &context.warner())?;
    Ok(runs::detached(&app.status(app.detach(run, app.config_file.as_deref())?)))
}

/// A host that Ctrl-C interrupts.
fn host(terminal: &Terminal) -> Result<Host<'_>> {
    let host = Host::new(terminal)?;
    set_by_signals(&host.interrupt, terminal.words)?;
    Ok(host)
}

pub(crate) fn set_by_signals(interrupt: &Arc<AtomicBool>, words: Messages) -> Result<()> {
    let cannot = |error: io::Error| explain!(words, "no-signals" + "try-again", error).failed();
    ctrl_c::sets(interrupt).map_err(cannot)?;
    ctrl_c::on_signal(SIGTERM, interrupt).map_err(cannot)?;
    Ok(())
}

fn drive(app: &App, terminal: &Terminal, engine: Engine<'_>) -> Result {
    let (stop, summary) = engine.drive();
    terminal.finish();
    match stop {
        Stop::Ended if summary.state() != State::Aborted => terminal.alert(Alert::Ended, &summary),
        Stop::Failed(_) => terminal.alert(Alert::Stopped, &summary),
        _ => {}
    }
    let (words, status) = (Messages(summary.job.language), app.status(summary));
    // A question that is on the screen already is not printed again.
    let (view, summary) = (runs::status(&status, !can_ask()), &status.summary);
    Ok(match stop {
        Stop::Ended => {
            let note = app.has_proposal_from(summary).then(|| say!(words, "learn-proposes"));
            View { note, ..view }.ok_if(summary.has_succeeded())
        }
        Stop::Waiting => View { exit: Exit::Waiting, ..view },
        Stop::Interrupted => View { exit: Exit::Interrupted, ..view },
        Stop::Failed(error) => {
            let mut error = Failure::of_step(error).explain(words);
            error.hints.push(say!(words, "nothing-lost", run = summary.run.id));
            View { exit: Exit::Failed, json: view.json, ..View::of_error(error) }
        }
    })
}
