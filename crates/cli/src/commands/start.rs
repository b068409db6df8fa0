//! The commands that start a run.

use std::path::{Path, PathBuf};

use munjigi_app::App;
use munjigi_app::commands::start::Order;
use munjigi_protocol::{Fix, FollowupKind};
use munjigi_views::commands::runs;

use crate::args::{self, Process, Start};
use crate::context::Context;
use crate::drive;
use crate::output::Result;
use crate::request::{from_editor, options_of, request_of, text_of};
use crate::terminal::{Terminal, can_ask};

pub(super) fn fix(fix: args::Fix, context: &Context) -> Result {
    let app = context.app()?;
    let request =
        fix.task.map_or_else(|| from_editor(&app, context), |it| text_of(&it, context))?;
    let order = Order::fix(Fix { request, checks: fix.check, files: app.repo_paths(&fix.files)? })?;
    start(&app, order, fix.start, &[], context)
}

pub(super) fn run(args::Request { task, process }: args::Request, context: &Context) -> Result {
    let app = context.app()?;
    let request = request_of(task, &app, context)?;
    let order = Order::run(&app, request, process.tier)?;
    start(&app, order, process.start, &process.widen, context)
}

pub(super) fn design(args: args::Request, is_base: bool, context: &Context) -> Result {
    let app = context.app()?;
    let request = request_of(args.task, &app, context)?;
    let order = Order::design(&app, request, args.process.tier, is_base)?;
    start(&app, order, args.process.start, &args.process.widen, context)
}

pub(super) fn build(file: &Path, process: Process, context: &Context) -> Result {
    let order = Order::build(file, process.tier)?;
    start(&context.app()?, order, process.start, &process.widen, context)
}

pub(super) fn audit(file: &Path, uncommitted: Option<bool>, context: &Context) -> Result {
    let order = Order::audit(file)?;
    start(&context.app()?, order, Start { uncommitted, ..Start::default() }, &[], context)
}

pub(super) fn review(args::Review { what, lens, post }: args::Review, context: &Context) -> Result {
    let app = context.app()?;
    let order = Order::review(&app, what.as_deref(), lens, post, can_ask(), &context.warner())?;
    start(&app, order, Start::default(), &[], context)
}

pub(super) fn followup(args: args::Followup, context: &Context) -> Result {
    let (app, run, kind) = (context.app()?, args.run.as_deref(), args.kind);
    let text = args.text.map(|text| text_of(&text, context)).transpose()?;
    let earlier = match (args.pr, run) {
        (Some(_), None) => None,
        _ => app.run_to_follow(run, can_ask(), &context.warner())?,
    };
    let is_feedback = args.pr.is_none() && kind != Some(FollowupKind::Question);
    if let Some(waiting) = earlier.as_ref().filter(|it| is_feedback && it.is_at_land_gate()) {
        context.set_language(waiting.job.language);
        let (run, options) = (&waiting.run, options_of(&app, &args.start, &[])?);
        let (arrival, status) =
            app.follow_up_at_gate(run, text.unwrap_or_default(), kind, options)?;
        return match (status.summary.live, args.start.detach) {
            (true, _) => Ok(runs::said(arrival, false, &status)),
            (false, true) => drive::resume_detached(&app, run, context),
            (false, false) => drive::resume(&app, run, context),
        };
    }
    let mut order = Order::followup(&app, text, earlier, args.pr, kind, &context.warner())?;
    if args.post {
        order.answer_threads();
    }
    start(&app, order, args.start, &[], context)
}

fn start(app: &App, order: Order, flags: Start, widen: &[PathBuf], context: &Context) -> Result {
    let options = options_of(app, &flags, widen)?;
    let loaded = app.config()?;
    context.set_language(order.language(&loaded.config));
    let new = app.prepare(order, options, loaded, &context.warner())?;

    if flags.detach {
        return Ok(runs::detached(&app.status(app.start_detached(new)?)));
    }
    drive::start(app, new, &Terminal::new(context.words()))
}
