//! The `munjigi` command. Its interface is the command line; the crates behind it are internal.

mod args;
mod commands;
mod config;
mod failure;
mod output;
mod places;
mod terminal;
mod wording;

use std::env;
use std::process::ExitCode;

use clap::Parser;
use munjigi_engine::supervisor;

use crate::output::Output;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().collect();
    match arguments.get(1).and_then(|first| first.to_str()) {
        Some(supervisor::ARGUMENT) => return supervisor::main(&arguments[2..]),
        Some(commands::DEMO_AGENT) => return commands::demo_agent(),
        _ => {}
    }
    let args = args::Args::parse_from(arguments);
    let json = args.common.json;
    commands::run(args).unwrap_or_else(Output::failure).print(json)
}
