//! `queue add`, `queue list`, `queue remove` and `queue run`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use munjigi_app::commands::start::{Request, StartOptions, Wish};
use munjigi_app::queue::{QueueFrontend, QueueOptions, QueueStatus};
use munjigi_app::{App, Failure};
use munjigi_protocol::{Gate, Reach, RunId};
use munjigi_text::printable;
use munjigi_views::commands::queue;
use munjigi_views::{Explain, Messages, say};

use crate::args::queue::{Add, Queue, Run};
use crate::context::Context;
use crate::drive::set_by_signals;
use crate::output::{Result, to_stderr, warn};
use crate::request::{options_of, request_of, text_of};
use crate::terminal::{can_ask, confirm};

pub(super) fn queue(command: Queue, context: &Context) -> Result {
    let (app, words) = (context.app()?, context.words());
    match command {
        Queue::Add(args) => add(&app, args, context),
        Queue::List => Ok(queue::list(&app.store.queue_status(&app.store.list()?)?, words)),
        Queue::Remove { id } => Ok(queue::removed(&app.remove_from_queue(&id)?, words)),
        Queue::Run(args) => run(&app, args, context),
    }
}

fn add(app: &App, Add { task, fix, check, files, process }: Add, context: &Context) -> Result {
    let request = match task {
        Some(task) if fix && !task.starts_with('#') => Request::Text(text_of(&task, context)?),
        task => request_of(task, app, context)?,
    };
    let options = options_of(app, &process.start, &process.widen)?;
    let fix = fix.then_some((check, app.repo_paths(&files)?));
    let wish = Wish::new(app, fix, process.tier, &options)?;
    settle_config(app, context.words())?;
    let item = app.add_to_queue(request, wish, options.attachments, &context.warner())?;
    Ok(queue::added(&item, app.store.queue_status(&[])?.is_running, context.words()))
}

fn run(app: &App, args: Run, context: &Context) -> Result {
    let words = context.words();
    settle_config(app, words)?;
    let mut intake = None;
    if let Some(label) = args.label.clone() {
        let (reach, is_upstream, approved) =
            (Some(args.to), args.upstream, approvals(&args, words));
        let options = StartOptions { reach, is_upstream, approved, ..StartOptions::default() };
        let wish = Wish::new(app, args.fix.then(Default::default), args.tier, &options)?;
        intake = Some(app.intake(label, wish, &context.warner())?);
    }
    let (follows, dollars, places, interrupt) =
        (args.follow, args.budget, args.places, Arc::default());
    set_by_signals(&interrupt, words)?;
    let progress = Progress { words, said: RefCell::default() };
    let options = QueueOptions { intake, follows, dollars, places };
    let status = app.run_queue(options, &progress, &interrupt, &context.warner())?;
    to_stderr("");
    Ok(queue::ended(&status, interrupt.load(Ordering::Relaxed), words))
}

/// Asks now what every run would otherwise ask first, with nobody there.
fn settle_config(app: &App, words: Messages) -> Result<()> {
    let Some(config) = app.config()?.unconfirmed else { return Ok(()) };
    if can_ask() {
        to_stderr(&printable(queue::unconfirmed(&config, words).trim_end()));
        if confirm(&say!(words, "config-question")) {
            return Ok(app.confirm_config(&config)?);
        }
    }
    warn(&say!(words, "queue-unconfirmed", path = config.path), words);
    Ok(())
}

/// Without `--approve`, offers the gates up to the pull request. A merge is approved only by name.
fn approvals(args: &Run, words: Messages) -> Vec<Gate> {
    if !args.approve.is_empty() {
        return args.approve.clone();
    }
    let all = [
        (Gate::Design, "design", !args.fix),
        (Gate::Land, "land", true),
        (Gate::Push, "push", args.to >= Reach::Push),
        (Gate::PullRequest, "pr", args.to >= Reach::PullRequest),
        (Gate::Replies, "replies", args.to >= Reach::PullRequest),
    ];
    let met = all.into_iter().filter(|it| it.2).map(|(gate, name, _)| (gate, name));
    let (offered, names): (Vec<_>, Vec<_>) = met.unzip();
    if can_ask() && confirm(&say!(words, "queue-approve", gates = names.join(", "))) {
        return offered;
    }
    warn(&say!(words, "queue-unapproved", gates = names.join(",")), words);
    Vec::new()
}

/// Prints a line whenever an entry comes to stand differently.
struct Progress {
    words: Messages,
    /// `None` until the queue is first shown.
    said: RefCell<Option<BTreeMap<RunId, String>>>,
}

impl QueueFrontend for Progress {
    fn show(&self, status: &QueueStatus) {
        let mut said = self.said.borrow_mut();
        let is_first = said.is_none();
        if let Some(night) = status.night.as_ref().filter(|_| is_first) {
            to_stderr(&queue::budget(night, self.words));
        }
        for item in &status.items {
            let line = queue::progress(item, self.words);
            let before = said.get_or_insert_default().insert(item.id.clone(), line.clone());
            if before.as_ref() != Some(&line) && !(is_first && item.is_over()) {
                to_stderr(&printable(&line));
            }
        }
        said.get_or_insert_default();
    }

    fn warn(&self, failure: &Failure) {
        warn(&say!(self.words, "queue-cannot-look", why = self.explain(failure)), self.words);
    }

    fn explain(&self, failure: &Failure) -> String {
        failure.explain(self.words).in_one_line()
    }
}
