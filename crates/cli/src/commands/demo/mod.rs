//! `demo`: the real engine on a sample repository, with a scripted agent.

mod invoices;
mod script;
mod ui;

use std::io;
use std::path::Path;
use std::process::Command;

use munjigi_app::commands::start::NewRun;
use munjigi_app::{App, Repository, Store, folders};
use munjigi_protocol::config::{Agent, AgentKind, Config};
use munjigi_protocol::{Gate, Job, Language, Task, Tier};
use munjigi_views::{Exit, Explanation};
use serde_json::json;

pub(crate) use self::script::{AGENT_ARGUMENT, agent};
use crate::args::Demo;
use crate::context::Context;
use crate::drive;
use crate::output::{Result, to_stderr};
use crate::terminal::Terminal;

const REQUEST: &str = "Fix leap.sh: 1900 is not a leap year, and 2000 is.";
const TEAM_LESSON: &str = "\nA seat claimed that the shell reads 0400 as 400. munjigi ran that, \
    saw 256, and\nwrote what it saw into the design.\n";

pub(super) fn demo(flags: &Demo, context: &Context) -> Result {
    context.set_language(Language::English);
    let Demo { keep, tier, .. } = *flags;
    let scratch = tempfile::Builder::new().prefix("munjigi-demo-").disable_cleanup(keep).tempdir();
    let scratch = scratch.map_err(cannot_set_up)?;
    if flags.ui {
        return ui::demo(flags, scratch.path(), context);
    }
    let root = scratch.path().join("calendar");
    let files = [("leap.sh", include_str!("sample/leap.sh").to_owned())];
    make_sample(&root, &files).map_err(cannot_set_up)?;
    let store =
        Store::new(Repository::discover(&root)?, &scratch.path().join("state"), Default::default());

    let (questions, flag, lesson) = match tier {
        Tier::Team => {
            (" Every other\nquestion takes its first option.", " --tier team", TEAM_LESSON)
        }
        _ => ("", "", ""),
    };
    to_stderr(&format!(
        "The agent in this demo is scripted: it calls no model. The repository, the checks and the\n\
         engine are real. Both gates are shown, and approved in advance.{questions}\n\n\
         $ munjigi run \"{REQUEST}\"{flag} --approve design,land"
    ));
    let (program, (branch, base)) = (folders::program()?, store.repository.starting_point()?);
    let command = vec![program.to_string_lossy().into_owned(), AGENT_ARGUMENT.to_owned()];
    let agent = Agent { command, ..Agent::of_kind(AgentKind::Command) };
    let config = Config { agents: [("scripted".to_owned(), agent)].into(), ..Config::default() };
    let task = Task::Run { request: REQUEST.to_owned() };
    let job = Job::new(store.new_id(REQUEST), task, branch, base, config);
    let job = Job { approved: vec![Gate::Design, Gate::Land], tier, ..job };
    let (app, new) = (App { store, config_file: None }, NewRun::from(job));
    let mut view = drive::start(&app, new, &Terminal::for_demo(context.words()))?;

    view.json["scripted"] = json!(true);
    if view.exit == Exit::Done {
        view.text += lesson;
        view.text += "\nThe scripted builder first said \"All tests pass\", which was false. munjigi \
            ran the\ncheck itself and sent the work back. To try a real agent, in your project:\n\
            \x20 munjigi init && munjigi run \"what you want\"\n";
    }
    if keep {
        view.json["repository"] = json!(root.to_string_lossy());
        view.text += &format!("\nThe sample is in {}; try `munjigi log` there.", root.display());
    }
    Ok(view)
}

fn cannot_set_up(error: io::Error) -> Explanation {
    let hint = "see that git is installed and the temporary folder is writable";
    let message = format!("cannot make the sample repository: {error}");
    Explanation::bad_input(message, hint.to_owned()).failed()
}

/// The sample has a git identity and settings of its own, so that the person's do not affect it.
fn make_sample(root: &Path, files: &[(&str, String)]) -> io::Result<()> {
    files.iter().try_for_each(|(path, text)| invoices::write(&root.join(path), text))?;
    for arguments in [
        "init --quiet --initial-branch=main --template=",
        "config user.name munjigi-demo",
        "config user.email demo@example.com",
        "config commit.gpgSign false",
        "config core.autocrlf false",
        "config core.hooksPath /dev/null",
        "add --force .",
        "commit --quiet --message=Start",
    ] {
        let mut git = Command::new("git");
        for name in munjigi_app::GIT_LOCATION_VARIABLES {
            git.env_remove(name);
        }
        let output = git.args(arguments.split(' ')).current_dir(root).output()?;
        if !output.status.success() {
            return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).into_owned()));
        }
    }
    Ok(())
}
