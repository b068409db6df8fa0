//! The `munjigi` command: its arguments and the terminal. What a command does is in `app`, and
//! what it says is in `views`.

mod args;
mod commands;
mod context;
mod drive;
#[cfg(test)]
mod generated;
mod output;
mod request;
mod terminal;

use std::env;
use std::process::ExitCode;

use clap::Parser;
use munjigi_app::{SWEEP_ARGUMENT, WORK_ARGUMENT, permission_server, supervisor, sweep};
use munjigi_guard::Host;
use munjigi_views::pages::diff::{process, syntax};
// `say!` looks in `messages` for the ids of the catalogue.
use munjigi_views::{View, messages};

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().collect();
    let word = |index: usize| arguments.get(index).and_then(|word| word.to_str());
    match (word(1), word(2).and_then(Host::named)) {
        // The hook runs before every tool call, so it does not wait for the parser to be built.
        (Some("hook"), Some(host)) if word(3).is_none() => return commands::hook(host),
        (Some(supervisor::ARGUMENT), _) => return supervisor::main(&arguments[2..]),
        (Some(permission_server::ARGUMENT), _) => return permission_server::main(&arguments[2..]),
        (Some(SWEEP_ARGUMENT), _) => return sweep(&arguments[2..]),
        (Some(process::ARGUMENT), _) => return process::main(word(2).unwrap_or_default()),
        (Some(syntax::NOTICES_ARGUMENT), _) => return syntax::print_notices(),
        (Some(commands::DEMO_AGENT), _) => return commands::demo_agent(),
        _ => {}
    }
    // Agents and checks must be able to write the user's temporary folder on macOS, so munjigi
    // keeps its own temporary files elsewhere. This path also leaves room for a socket's name.
    if cfg!(target_os = "macos") {
        let _ = tempfile::env::override_temp_dir("/tmp".as_ref());
    }
    if word(1) == Some(WORK_ARGUMENT) {
        return commands::work::work(&arguments[1..]);
    }
    let args::Args { command, context } = args::Args::parse_from(arguments);
    let view = commands::run(command, &context);
    output::print(view.unwrap_or_else(|why| View::of_error(why.explain(context.words()))), &context)
}
