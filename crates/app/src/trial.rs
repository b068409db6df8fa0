//! Running commands outside any run, exactly as a run would.

use munjigi_flow::{Halt, Steps, gist};
use munjigi_protocol::config::Config;
use munjigi_protocol::step::{CheckPurpose, RunCheck, Step};
use munjigi_protocol::{
    Cause, CheckId, Commit, Exit, Expected, Found, Job, RunId, StepKey, Task, TestReport,
};

use crate::engine::{Driver, Journal};
use crate::{App, Engine, Failure, Host, RunDir};

pub struct Tried {
    pub check: CheckId,
    pub exit: Exit,
    pub cause: Option<Cause>,
    pub tests: Option<TestReport>,
    /// The output in a few lines.
    pub gist: String,
}

/// Whose commands are tried.
pub(crate) enum Commands {
    /// The project's own, as munjigi found them.
    OfProject,
    /// A receipt's, which anyone may have written.
    OfReceipt,
}

impl App {
    /// Runs `checks` on a clean checkout, as the steps of a run that is thrown away. Of `config`,
    /// the set-up command, the sandbox and the time limit count.
    pub(crate) fn try_checks(
        &self,
        host: Host<'_>,
        config: Config,
        whose: Commands,
        commit: &Commit,
        checks: &[(CheckId, String)],
    ) -> Result<Vec<Tried>, Failure> {
        let (store, id) = (&self.store, RunId::new(format!("trial-{}", std::process::id())));
        let home = store.trees.join(id.as_str());
        let run = RunDir { id: id.clone(), dir: home.join("run"), trees: home.clone() };
        let task = Task::Run { request: String::new() };
        let found = Found { checks: matches!(whose, Commands::OfProject), setup: false };
        // A run that is thrown away could not take back what it had given to workers.
        let config = Config { workers: Default::default(), ..config };
        let job = Job { found, ..Job::new(id, task, String::new(), commit.clone(), config) };
        let program = host.program.clone();
        let check_all = || {
            store.make_private()?;
            let mut engine =
                Engine::of(store, host, Journal::create(&run, job, Default::default())?.0)?;
            engine.is_for_stranger = matches!(whose, Commands::OfReceipt);
            engine.establish_confinement()?;
            let (driver, mut results) = (Driver::new(&engine), Vec::new());
            for (check, command) in checks.iter().cloned() {
                let request = request(&check, command, commit).into();
                let outcome = driver.block_on(driver.take(StepKey::new("trial"), request))?;
                let result = RunCheck::output(outcome).expect("a check gives a check's result");
                let gist = gist(&run.text_of(&result.output).unwrap_or_default());
                let cause = result.obstacle.map(|obstacle| obstacle.cause);
                results.push(Tried { check, exit: result.exit, cause, tests: result.tests, gist });
            }
            Ok(results)
        };
        let results = check_all();
        store.end_use_of_trees(&home, &program);
        results.map_err(|halt| match halt {
            Halt::Failed(error) => Failure::of_step(error),
            _ => Failure::ChecksInterrupted,
        })
    }
}

fn request(check: &CheckId, command: String, commit: &Commit) -> RunCheck {
    RunCheck {
        check: check.clone(),
        command,
        base: commit.clone(),
        commit: commit.clone(),
        purpose: CheckPurpose::Before,
        to_build: Vec::new(),
        expected: Expected::Pass,
        resource: None,
        configured_as: None,
        may_remember: false,
        is_clean: false,
        follows_rework: false,
    }
}
