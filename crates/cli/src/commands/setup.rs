//! `init`, `doctor` and `clean`.

use std::path::Path;

use munjigi_app::Host;
use munjigi_app::commands::doctor;
use munjigi_app::commands::guard;
use munjigi_guard::install::{self, Depth};
use munjigi_views::commands::{self, runs, setup};
use munjigi_views::say;

use crate::context::Context;
use crate::output::Result;
use crate::terminal::spinner;
use crate::terminal::{Terminal, can_ask, confirm};

pub(super) fn init(outside: bool, context: &Context) -> Result {
    let (app, words) = (context.app()?, context.words());
    let new = app.init(outside, &|need| can_ask() && confirm(&setup::need(need, words)))?;
    if !new.checks.is_empty() {
        let terminal = Terminal::new(words);
        let warnings = app.try_out(&new, Host::new(&terminal)?);
        terminal.finish();
        warnings.into_iter().for_each(context.warner());
    }
    Ok(setup::init(&new, words))
}

pub(super) fn doctor(target: Option<&Path>, propose: bool, context: &Context) -> Result {
    let (checkout, config_file) = (guard::checkout(target)?, context.config_file());
    let (runs, words) = (doctor::diagnose(&checkout.root, config_file), context.words());
    let guard = guard::check(target, Depth::Hooks, config_file, words.0)?;
    let faults = guard.map(|check| commands::guard::faults(check, words));
    let to_mend = faults.as_ref().filter(|faults| propose && !faults.is_empty());
    let proposal =
        to_mend.map(|faults| install::propose(&checkout, faults, words.0)).transpose()?;
    Ok(setup::doctor(&runs, faults, proposal.as_deref(), words))
}

pub(super) fn clean(days: Option<u32>, context: &Context) -> Result {
    let store = context.app()?.store;
    let spinner = spinner(say!(context.words(), "clean-under-way"));
    let cleaned = store.clean();
    spinner.finish_and_clear();
    let (cleaned, forgotten) = (cleaned?, days.map(|it| store.forget_runs(it)).transpose()?);
    Ok(runs::cleaned(&cleaned, forgotten.as_deref(), context.words()))
}
