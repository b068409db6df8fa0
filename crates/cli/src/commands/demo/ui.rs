//! `demo --ui`: the web app, over runs that scripted agents have brought to different states.
//!
//! The runs and the server are ordinary commands, with a temporary folder in place of the person's
//! configuration and state.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use munjigi_app::{App, GIT_LOCATION_VARIABLES, Repository, Store, folders};
use munjigi_views::{Exit, View};
use serde_json::json;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::{AGENT_ARGUMENT, cannot_set_up, invoices, make_sample};
use crate::args::Demo;
use crate::context::Context;
use crate::output::{Result, to_stderr};
use crate::terminal::ctrl_c;

const INTRODUCTION: &str = "The agents in this demo are scripted: they call no model. The \
    repository, the checks and the\nengine are real, and none of your own runs or settings is \
    touched. Starting five runs...";
const TOUR: &str = "\nOpen \"Take a discount code\", comment on a few lines and send the comments. \
    The builder acts on\neach, and declines those that end with a question mark. Ctrl-C ends the demo.\n";

pub(super) fn demo(flags: &Demo, scratch: &Path, context: &Context) -> Result {
    let (root, program) = (scratch.join("invoices"), folders::program()?);
    let is_over = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        ctrl_c::on_signal(signal, &is_over).map_err(cannot_set_up)?;
    }
    let munjigi = |arguments: &[&str]| {
        let mut command = Command::new(&program);
        for name in GIT_LOCATION_VARIABLES {
            command.env_remove(name);
        }
        command.args(arguments).current_dir(&root).env(folders::DEMO_VARIABLE, scratch);
        command
    };
    to_stderr(INTRODUCTION);
    make_sample(&root, &invoices::files("base/")).map_err(cannot_set_up)?;
    configure(scratch, &program).map_err(cannot_set_up)?;

    let mut server = munjigi(&["ui", "--port=0"]);
    server.args(context.json.then_some("--json")).args(flags.no_open.then_some("--no-open"));
    server.args(flags.listen.iter().map(|address| format!("--listen={address}")));
    let served = start_runs(&munjigi).and_then(|()| {
        if is_over.load(Ordering::Relaxed) {
            return Ok(());
        }
        to_stderr(TOUR);
        serve(server.spawn()?, &is_over)
    });

    // A run goes on in a process of its own, which must not outlive its folder.
    let store =
        Store::new(Repository::discover(&root)?, &scratch.join("state"), Default::default());
    let app = App { store, config_file: None };
    for run in app.store.all()?.iter().filter(|run| run.is_live()) {
        // It may have ended by itself meanwhile.
        let _ = app.stop(run);
    }
    if flags.keep {
        to_stderr(&format!("The sample is in {}; try `munjigi list` there.", root.display()));
    }
    match served {
        _ if is_over.load(Ordering::Relaxed) => {
            Ok(View { exit: Exit::Interrupted, ..View::default() })
        }
        // The server has said why it stopped.
        Ok(()) => Ok(View::default().ok_if(false)),
        Err(error) => Err(cannot_set_up(error).into()),
    }
}

fn configure(scratch: &Path, program: &Path) -> io::Result<()> {
    let command = json!([program.to_string_lossy(), AGENT_ARGUMENT, invoices::ARGUMENT]);
    let config = format!(
        "[agents.scripted]\nkind = \"command\"\ncommand = {command}\n\n\
         [checks.tests]\nrun = \"sh tests/run.sh\"\nreport = \"report.tap\"\n"
    );
    invoices::write(&scratch.join("config/config.toml"), &config)
}

/// Returns when each has landed, waits at its question, or goes on in the background.
fn start_runs(munjigi: &dyn Fn(&[&str]) -> Command) -> io::Result<()> {
    let start = |(_, arguments): &(&str, &[&str])| {
        let mut command = munjigi(arguments);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()
    };
    let finish = |child: io::Result<Child>| {
        let output = child?.wait_with_output()?;
        let is_well =
            [Exit::Done, Exit::Waiting].map(|it| Some(it as i32)).contains(&output.status.code());
        let said = || io::Error::other(String::from_utf8_lossy(&output.stderr).into_owned());
        if is_well { Ok(()) } else { Err(said()) }
    };
    let [first, others @ ..] = &invoices::RUNS;
    finish(start(first))?;
    others.each_ref().map(start).map(finish).into_iter().collect()
}

/// Returns when the server has stopped, and stops it once the demo `is_over`.
fn serve(mut server: Child, is_over: &AtomicBool) -> io::Result<()> {
    while server.try_wait()?.is_none() {
        if is_over.load(Ordering::Relaxed) {
            server.kill()?;
        }
        thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
