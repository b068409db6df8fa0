//! `__work`, which `munjigi-temporal worker` starts.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use munjigi_views::{Explain, View};

use crate::context::Context;
use crate::output;

#[derive(Parser)]
struct WorkArgs {
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    context: Context,
}

/// `arguments` begin with the command's own name.
pub(crate) fn work(arguments: &[OsString]) -> ExitCode {
    let WorkArgs { name, context } = WorkArgs::parse_from(arguments);
    match munjigi_app::serve(context.config_file(), name) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => output::print(View::of_error(why.explain(context.words())), &context),
    }
}
