//! What a worker keeps between the steps of one run in one repository.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use munjigi_git::Repository;
use munjigi_policy::Scrubber;
use munjigi_protocol::{ObjectId, Outcome};
use munjigi_sandbox::Supervisors;
use parking_lot::Mutex;

use crate::check::overlap::{RunningChecks, RunningTurns};
use crate::child::scratch::ScratchSupply;
use crate::project::Scans;
use crate::tree::Known;
use crate::turn::ahead::MadeAhead;
use crate::workspace::lease::Leases;
use crate::{Caller, Error, Execution, Order, ReadyAgents};

/// Where things are on the machine that a worker runs on.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The munjigi binary, which is also the supervisor and the roles' hook.
    pub program: PathBuf,
    /// The person's own folder for munjigi, outside any repository.
    pub state_dir: PathBuf,
    /// The folders that no setting may open for writing, with links resolved.
    pub protected: Vec<PathBuf>,
    /// The checkouts of all the run's repositories, which are closed to agents and checks.
    pub checkouts: Vec<PathBuf>,
    /// A file of which each child process holds a share, so that a later process can wait for them.
    pub children_lock: PathBuf,
    pub withheld: Withheld,
}

/// What children do not get on this machine, beyond the credentials that are withheld everywhere.
#[derive(Clone, Debug, Default)]
pub struct Withheld {
    pub variables: Vec<String>,
    pub files: Vec<PathBuf>,
    /// Whether even an install gets only the logins that the configuration names.
    pub registry_logins: bool,
}

pub struct Worker {
    pub repository: Repository,
    pub(crate) machine: Machine,
    /// The folder for the run's trees.
    pub(crate) trees: PathBuf,
    pub(crate) supervisors: Supervisors,
    pub(crate) keys: Arc<Scrubber>,
    pub(crate) agents: Mutex<ReadyAgents>,
    pub(crate) scans: Mutex<Scans>,
    pub(crate) leases: Mutex<Leases>,
    pub(crate) running_checks: RunningChecks,
    pub(crate) running_turns: RunningTurns,
    /// The untracked files that the last check left in each tree, if nothing has run there since.
    pub(crate) left_by_checks: Mutex<BTreeMap<PathBuf, Vec<String>>>,
    /// By the link through which the run holds each tree.
    pub(crate) known_of_trees: Mutex<BTreeMap<PathBuf, Arc<Mutex<Known>>>>,
    pub(crate) made_ahead: MadeAhead,
    /// The reviewers' trees that have been reset to a commit, and not been used since.
    pub(crate) ready_to_read: Mutex<BTreeMap<PathBuf, ObjectId>>,
    /// An install did not bring what a check was missing, so none is tried for the next check.
    pub(crate) has_installed_in_vain: AtomicBool,
    /// Held while the lists of what checks leave behind are read or written.
    pub(crate) command_outputs: Mutex<()>,
    pub(crate) scratches: ScratchSupply,
    /// Slices put commits on some of the same branches, and git refuses two updates at once.
    pub(crate) shared_branches: Mutex<()>,
}

impl Worker {
    /// `agents` are those that have been tried already on this machine.
    pub fn new(
        machine: Machine,
        repository: Repository,
        trees: PathBuf,
        keys: Arc<Scrubber>,
        agents: ReadyAgents,
    ) -> Self {
        let (program, lock) = (machine.program.clone(), machine.children_lock.clone());
        Self {
            repository: repository.in_run(lock.clone()),
            machine,
            trees,
            supervisors: Supervisors::new(program, lock),
            keys,
            agents: agents.into(),
            scans: Mutex::default(),
            leases: Mutex::default(),
            running_checks: RunningChecks::default(),
            running_turns: RunningTurns::default(),
            left_by_checks: Mutex::default(),
            known_of_trees: Mutex::default(),
            made_ahead: MadeAhead::default(),
            ready_to_read: Mutex::default(),
            has_installed_in_vain: AtomicBool::new(false),
            command_outputs: Mutex::default(),
            scratches: ScratchSupply::default(),
            shared_branches: Mutex::default(),
        }
    }

    /// An order that was cut short is given again, so each effect bears being repeated.
    pub fn carry_out(&self, order: &Order, caller: &dyn Caller) -> Result<Outcome, Error> {
        Execution::new(self, &order.terms, caller).carry_out(&order.key, &order.work)
    }
}
