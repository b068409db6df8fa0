//! Giving a run to this process to drive, or to one in the background.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use munjigi_protocol::config::Config;

use super::start::NewRun;
use crate::inbox::Message;
use crate::{
    App, Engine, Error, Failure, Frontend, Host, RunDir, State, Summary, Warn, caller, folders,
};

/// How long a driver that has decided to stop is given to do so.
const TIME_TO_STOP: Duration = Duration::from_secs(3);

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
        self.detach(&self.store.run(&id), None)
    }

    /// Sees that the run can go on, and gives its new configuration if `--config` names one.
    pub fn prepare_resume(&self, run: &RunDir, warn: Warn) -> Result<Option<Config>, Failure> {
        caller::require_no_chat_sandbox(&self.store.repository)?;
        let loaded = self.config_file.as_ref().map(|_| self.config()).transpose()?;
        let (config, summary) = (loaded.map(|loaded| loaded.config), run.summary()?);
        if summary.can_go_on() && summary.job.task.builds() {
            self.require_needs_met(config.as_ref().unwrap_or(&summary.config), warn)?;
        }
        Ok(config)
    }

    /// Sees that some process acts on what the person has just answered or said: the one that
    /// drives the run, or else a new one in the background.
    pub fn go_on(&self, run: &RunDir, warn: Warn) -> Result<(), Failure> {
        let (began, mut summary) = (Instant::now(), run.summary()?);
        // A driver that was about to stop at its question logs the answer, and stops all the same.
        let is_idle = |summary: &Summary| {
            !summary.pending.is_empty() && summary.under_way.is_empty()
                || summary.pending.iter().any(|asked| asked.answer.is_some())
        };
        while summary.live && is_idle(&summary) && began.elapsed() < TIME_TO_STOP {
            thread::sleep(Duration::from_millis(20));
            summary = run.summary()?;
        }
        if summary.live || summary.ending.is_some() {
            return Ok(());
        }
        self.prepare_resume(run, warn)?;
        match self.detach(run, None) {
            Ok(_) | Err(Failure::Run(Error::Live(_))) => Ok(()),
            Err(failure) => Err(failure),
        }
    }

    /// Does what Ctrl-C does to the process that drives the run, and waits for that to stop.
    pub fn stop(&self, run: &RunDir) -> Result<(), Failure> {
        caller::require_person()?;
        self.send(run, Message::Stop)?;
        let began = Instant::now();
        while run.is_live() && began.elapsed() < TIME_TO_STOP {
            thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }

    /// Has a background process resume `run`, and returns once that has taken over.
    pub fn detach(&self, run: &RunDir, config_file: Option<&Path>) -> Result<Summary, Failure> {
        let before = run.summary()?;
        if before.live {
            return Err(Error::Live(run.id.clone()).into());
        }
        if before.state() == State::Aborted {
            return Err(Failure::Aborted(run.id.clone()));
        }
        if !before.can_go_on() {
            return Err(Error::Ended(run.id.clone()).into());
        }
        let program = folders::program()?;
        let failed = |said: String| Failure::CannotDetach { run: run.id.clone(), said };
        let start = || {
            let log = File::create(run.detached_log())?;
            let mut command = Command::new(program);
            command.current_dir(&self.store.repository.root);
            command.args(["resume", "--detached", run.id.as_str()]);
            if let Some(file) = config_file {
                command.arg("--config").arg(path::absolute(file)?);
            }
            command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).spawn()
        };
        let mut child = start().map_err(|error| failed(error.to_string()))?;
        // A caller that lives on, as the web server does, must not collect dead children.
        let reaper = thread::spawn(move || child.wait());
        loop {
            let (has_exited, summary) = (reaper.is_finished(), run.summary()?);
            if summary.updated != before.updated {
                return Ok(summary);
            }
            if has_exited {
                return Err(failed(fs::read_to_string(run.detached_log()).unwrap_or_default()));
            }
            thread::sleep(Duration::from_millis(20));
        }
    }
}

impl RunDir {
    /// Where the background process prints.
    pub fn detached_log(&self) -> PathBuf {
        self.dir.join("detached.log")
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
/// awake.
pub fn go_to_background() -> Option<Child> {
    let _ = rustix::process::setsid();
    keep_awake()
}

/// Keeps the machine awake until the returned child is dropped or this process ends.
pub(crate) fn keep_awake() -> Option<Child> {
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
