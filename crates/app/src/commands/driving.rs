//! Giving a run to this process to drive, or to one in the background.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use munjigi_protocol::config::Config;

use super::start::NewRun;
use crate::{
    App, Engine, Error, Failure, Frontend, Host, RunDir, State, Summary, Warn, caller, folders,
};

impl<'a> Host<'a> {
    pub fn new(frontend: &'a dyn Frontend) -> Result<Self, Failure> {
        Ok(Self { frontend, program: folders::program()?, interrupt: Arc::default() })
    }
}

/// The frontend of a command that only adds to a run's log: it shows nothing and answers nothing.
pub(crate) struct Unattended;

impl Frontend for Unattended {}

impl App {
    pub fn start_detached(&self, new: NewRun) -> Result<Summary, Failure> {
        let id = new.job.run.clone();
        drop(Engine::start(&self.store, Host::new(&Unattended)?, new)?);
        detach(&self.store.choose(Some(id.as_str()))?, None)
    }

    /// Sees that the run can go on, and gives its new configuration if `--config` names one.
    pub fn prepare_resume(&self, run: &RunDir, warn: Warn) -> Result<Option<Config>, Failure> {
        caller::require_no_chat_sandbox(&self.store.repository)?;
        let loaded = self.config_file.as_ref().map(|_| self.config()).transpose()?;
        let (config, summary) = (loaded.map(|loaded| loaded.config), run.summary()?);
        if summary.can_go_on() && summary.job.task.builds() {
            self.require_needs_met(&config.as_ref().unwrap_or(&summary.config).project, warn)?;
        }
        Ok(config)
    }
}

impl RunDir {
    /// Where the background process prints.
    pub fn detached_log(&self) -> PathBuf {
        self.dir.join("detached.log")
    }
}

/// Has a background process resume `run`, and returns once that has taken over.
pub fn detach(run: &RunDir, config_file: Option<&Path>) -> Result<Summary, Failure> {
    let before = run.summary()?;
    if before.live {
        return Err(Error::Live(run.id.clone()).into());
    }
    if before.state() == State::Aborted {
        return Err(Failure::Aborted(run.id.clone()));
    }
    if before.ending.is_some() {
        return Err(Error::Ended(run.id.clone()).into());
    }
    let program = folders::program()?;
    let failed = |said: String| Failure::CannotDetach { run: run.id.clone(), said };
    let start = || {
        let log = File::create(run.detached_log())?;
        let mut command = Command::new(program);
        command.args(["resume", "--detached", run.id.as_str()]);
        command.args(config_file.into_iter().flat_map(|path| ["--config".as_ref(), path]));
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).spawn()
    };
    let mut child = start().map_err(|error| failed(error.to_string()))?;
    loop {
        let has_exited = child.try_wait().map_err(|error| failed(error.to_string()))?.is_some();
        let summary = run.summary()?;
        if summary.updated != before.updated {
            return Ok(summary);
        }
        if has_exited {
            return Err(failed(fs::read_to_string(run.detached_log()).unwrap_or_default()));
        }
        thread::sleep(Duration::from_millis(20));
    }
}

/// Returns once no process drives `run`, or the one that does has a question open.
pub fn wait_for_driver(run: &RunDir) -> Result<Summary, Failure> {
    loop {
        let summary = run.summary()?;
        if !summary.live || summary.open_questions().next().is_some() {
            return Ok(summary);
        }
        thread::sleep(Duration::from_millis(200));
    }
}

/// Called by the background process: leaves the session that started it, and keeps the machine
/// awake until the returned child is dropped or this process ends.
pub fn go_to_background() -> Option<Child> {
    let _ = rustix::process::setsid();
    let inhibitor: &[&str] = match cfg!(target_os = "macos") {
        true => &["caffeinate", "-i"],
        false => {
            &["systemd-inhibit", "--what=idle:sleep", "--who=munjigi", "--why=A run is under way"]
        }
    };
    // `cat` ends when its pipe closes, which happens however this process ends.
    let mut command = Command::new(inhibitor[0]);
    command.args(&inhibitor[1..]).arg("cat");
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}
