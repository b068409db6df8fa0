//! One function for each command.

mod control;
mod demo;
mod drive;
mod init;
mod lint;
mod report;
mod start;

pub(crate) use self::demo::{AGENT_ARGUMENT as DEMO_AGENT, agent as demo_agent};
use crate::args::{Args, Command};
use crate::failure::Failure;
use crate::output::Output;
use crate::places::store;

pub(crate) fn run(Args { command, common }: Args) -> Result<Output, Failure> {
    let config = common.config.as_deref();
    match command {
        Command::Demo { keep } => demo::demo(keep),
        Command::Init => init::init(&store()?, config),
        Command::Run(request) => start::run(&request, config),
        Command::Design(request) => start::design(&request, config),
        Command::Build { file, start } => start::build(&file, &start, config),
        Command::Lint { file } => lint::lint(&file),
        Command::Status(which) => report::status(&store()?, &which),
        Command::Log { run, full } => report::log(&store()?, &run, full),
        Command::Verify => report::verify(&store()?),
        Command::Answer { question, option, note } => {
            control::answer(&store()?, question, &option, note)
        }
        Command::Resume(which) => control::resume(&store()?, &which, config),
        Command::Abort(which) => control::abort(&store()?, &which),
        Command::Clean => control::clean(&store()?),
    }
}
