//! The process that renders pieces of a diff for the server, and then ends.
//!
//! Large files and the syntaxes take tens of megabytes that an allocator would not give back, and a
//! regular expression cannot be interrupted. A process of its own settles both.

use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};

use munjigi_app::{App, Failure, RunDir, folders};
use munjigi_protocol::{Language, RunId};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::pieces::{self, Request};
use crate::{Explain, Messages};

/// The hidden command that runs [`main`], in the run's repository.
pub const ARGUMENT: &str = "__diff";

const NO_SUCH_DIFF: u8 = 2;

#[derive(Serialize, Deserialize)]
struct Job {
    run: RunId,
    comparison: String,
    request: Request,
    language: Language,
}

/// A `<template>` for each piece that is asked for, in order.
pub fn pieces(
    app: &App,
    run: &RunDir,
    comparison: String,
    request: Request,
    words: Messages,
) -> Result<String, Failure> {
    let job = Job { run: run.id.clone(), comparison, request, language: words.0 };
    let mut command = Command::new(folders::program()?);
    command.args([ARGUMENT, &json!(job).to_string()]).current_dir(&app.store.repository.root);
    let done = command.stdin(Stdio::null()).output().map_err(Failure::NoOwnBinary)?;
    let printed = String::from_utf8_lossy(&done.stdout).into_owned();
    match done.status.code() {
        Some(0) => Ok(printed),
        Some(code) if code == i32::from(NO_SUCH_DIFF) => Err(Failure::NoSuchDiff),
        _ => Err(Failure::Step(format!("{printed} ({})", done.status).into())),
    }
}

/// Prints the pieces that `job` asks for, or why it cannot.
pub fn main(job: &str) -> ExitCode {
    let Ok(job) = serde_json::from_str::<Job>(job) else { return NO_SUCH_DIFF.into() };
    let words = Messages(job.language);
    let render = || {
        let app = App::open(&folders::current()?, None)?;
        let summary = app.store.choose(Some(job.run.as_str()))?.summary()?;
        pieces::html(&app, &summary, &job.comparison, &job.request, words)
    };
    let (text, code) = match render() {
        Ok(html) => (html, ExitCode::SUCCESS),
        Err(Failure::NoSuchDiff) => return NO_SUCH_DIFF.into(),
        Err(failure) => (failure.explain(words).in_one_line(), ExitCode::FAILURE),
    };
    io::stdout().write_all(text.as_bytes()).map_or(ExitCode::FAILURE, |()| code)
}
