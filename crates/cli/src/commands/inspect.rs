//! `list`, `status`, `log`, `report`, `verify` and `lint`. They change nothing in a run.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use console::Term;
use munjigi_app::commands::guard;
use munjigi_app::{App, Host, KnownRepositories, folders, input};
use munjigi_guard::install::Depth;
use munjigi_views::commands::list::{self, Layout};
use munjigi_views::commands::{self, runs};
use munjigi_views::{View, explain};
use serde_json::json;

use crate::context::Context;
use crate::output::Result;
use crate::terminal::Terminal;

pub(super) fn list(all: bool, context: &Context) -> Result {
    let (queues, runs) = if all {
        let known = KnownRepositories::around(&folders::current()?, None)?;
        let runs = known.runs()?;
        (known.queue_news(&runs)?, runs)
    } else {
        let store = context.app()?.store;
        let runs = store.list()?;
        (Vec::from_iter(store.queue_news(&runs)), runs)
    };
    Ok(list::with_queues(&runs, &queues, layout(all), context.words()))
}

fn layout(names_repositories: bool) -> Layout {
    let columns = Term::stdout().size_checked().map(|(_, columns)| columns.into());
    Layout { names_repositories, columns }
}

pub(super) fn status(run: Option<&str>, context: &Context) -> Result {
    let app = context.app()?;
    if run.is_none()
        && let several @ [_, _, ..] = &app.store.current()?[..]
    {
        return Ok(list::unfinished(several, layout(false), context.words()));
    }
    Ok(runs::status(&app.status(app.store.choose(run)?.summary()?), true))
}

pub(super) fn log(run: Option<&str>, full: bool, context: &Context) -> Result {
    let run = context.app()?.store.choose(run)?;
    let records = run.records()?;
    Ok(View::new(runs::log(&run, &records, full)?, json!(records)))
}

pub(super) fn report(run: Option<&str>, output: Option<PathBuf>, context: &Context) -> Result {
    let app = context.app()?;
    let run = context.choose_run(&app, run)?;
    let ((summary, records), words) = (run.read()?, context.words());
    let page = munjigi_views::report::page(&app.store, &summary, &records);
    if output.as_deref() == Some(Path::new("-")) {
        return Ok(View::new(&page, json!({"run": run.id, "html": page})));
    }
    let file = folders::current()?.join(output.unwrap_or_else(|| run.dir.join("report.html")));
    if holds_something_else(&file) {
        return Err(explain!(words, "report-in-the-way", file).into());
    }
    fs::write(&file, page)
        .map_err(|error| explain!(words, "cannot-write" + "report-no-folder-hint", file, error))?;
    let path = file.to_string_lossy();
    Ok(View::new(&*path, json!({"run": run.id, "path": path})))
}

/// Whether writing the report to `file` would destroy something that is no HTML page.
fn holds_something_else(file: &Path) -> bool {
    const START: &[u8] = b"<!doctype html";
    let mut start = Vec::new();
    if file.is_file() && file.extension().is_none_or(|it| it != "html") {
        let _ = File::open(file).and_then(|it| it.take(START.len() as u64).read_to_end(&mut start));
    }
    !start.is_empty() && !start.eq_ignore_ascii_case(START)
}

pub(super) fn verify(
    commit: Option<&str>,
    rerun: bool,
    target: Option<&Path>,
    context: &Context,
) -> Result {
    let (checkout, config_file) = (guard::checkout(target)?, context.config_file());
    let (app, words) = (App::open(&checkout.root, config_file)?, context.words());
    let Some(commit) = commit else {
        let guard = guard::check(target, Depth::Files, config_file, words.0)?;
        return Ok(commands::verify::repository(&app.verify_logs()?, guard, words));
    };
    let (found, mut results) = (app.store.verify_receipt(commit)?, None);
    if rerun {
        let terminal = Terminal::new(words);
        let tried = app.rerun(&found, Host::new(&terminal)?);
        terminal.finish();
        results = tried?;
    }
    Ok(commands::verify::commit(found, results.as_deref(), words))
}

pub(super) fn lint(file: &Path, context: &Context) -> Result {
    let reading = munjigi_design::read(&input::read_file(file)?);
    Ok(commands::lint::lint(file, &reading, context.words()))
}
