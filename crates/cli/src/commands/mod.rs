//! One function for each command. None of these modules imports another.

mod completions;
mod demo;
mod facets;
mod guard;
mod inspect;
mod learn;
mod look;
mod perm;
mod prune;
mod queue;
mod setup;
mod start;
mod steer;
mod tasks;
mod ui;
mod watch;
pub(crate) mod work;

use munjigi_guard::QUESTION_PREFIX;
use munjigi_views::View;

pub(crate) use self::demo::{AGENT_ARGUMENT as DEMO_AGENT, agent as demo_agent};
pub(crate) use self::guard::hook;
use crate::args::Command;
use crate::context::Context;
use crate::output::Result;

pub(crate) fn run(command: Command, context: &Context) -> Result {
    match command {
        Command::Demo(flags) => demo::demo(&flags, context),
        Command::Init { outside } => setup::init(outside, context),
        Command::Fix(fix) => start::fix(fix, context),
        Command::Run(request) => start::run(request, context),
        Command::Design { request, base } => start::design(request, base, context),
        Command::Audit { file, uncommitted } => start::audit(&file, uncommitted, context),
        Command::Build { file, process } => start::build(&file, process, context),
        Command::Review(review) => start::review(review, context),
        Command::Followup(followup) => start::followup(followup, context),
        Command::Queue(command) => queue::queue(command, context),
        Command::Lint { file } => inspect::lint(&file, context),
        Command::List { all } => inspect::list(all, context),
        Command::Status(which) => inspect::status(which.name(), context),
        Command::Watch(which) => watch::watch(which.name(), context),
        Command::Ui(args) => ui::ui(args, context),
        Command::Diff { run, tool } => look::diff(run.name(), tool, context),
        Command::Try { run, command } => look::try_out(run.name(), command, context),
        Command::Open(which) => look::open(which.name(), context),
        Command::Report { run, output } => inspect::report(run.name(), output, context),
        Command::Log { run, full } => inspect::log(run.name(), full, context),
        Command::Verify { commit, rerun, target } => {
            inspect::verify(commit.as_deref(), rerun, target.dir(), context)
        }
        Command::Answer { question, option, note, .. } if question.starts_with(QUESTION_PREFIX) => {
            guard::answer(&question, &option, note, context)
        }
        Command::Answer { question, option, note, resume } => {
            steer::answer(&question, &option, note, resume, context)
        }
        Command::Say(say) => steer::say(say, context),
        Command::Edit { slice, run } => steer::edit(run.as_deref(), slice.as_deref(), context),
        Command::Amend { run, note, check } => steer::amend(run.name(), note, check, context),
        Command::Resume { run, detach, detached } => {
            steer::resume(run.name(), detach, detached, context)
        }
        Command::Rewind(args) => steer::rewind(args, context),
        Command::Abort(which) => steer::abort(which.name(), context),
        Command::Undo { run } => steer::undo(run.as_deref(), context),
        Command::Clean { runs } => setup::clean(runs, context),
        Command::Facets { command } => facets::facets(command, context),
        Command::Learn { command } => learn::learn(command, context),
        Command::Prune(args) => prune::prune(&args, context),
        Command::Install(args) => guard::install(args, context),
        Command::Uninstall(target) => guard::uninstall(target.dir(), context),
        Command::Doctor { target, proposal } => setup::doctor(target.dir(), proposal, context),
        Command::Perm(command) => perm::perm(command, context),
        Command::Task(command) => tasks::task(command, context),
        Command::Gate(command) => tasks::gate(command, context),
        Command::Completions { shell } => Ok(completions::completions(shell)),
        Command::Hook { agent } => {
            hook(agent);
            Ok(View::default())
        }
    }
}
