//! Turns and checks on other machines.
//!
//! The engine (`engine/remote.rs`) hands an order to `munjigi-temporal`, which carries it to a
//! `munjigi __work` ([`serve`]) and brings the result back. Neither side trusts the other further
//! than it must: a worker goes by its own agents, secrets and sandbox, and the engine asks git about
//! every commit that comes back.

pub(crate) mod dispatcher;
pub(crate) mod facet_files;
pub(crate) mod login;
pub(crate) mod messages;
pub(crate) mod orders;
pub(crate) mod parcel;
pub(crate) mod placements;
pub(crate) mod remote;
mod serve;

use std::path::PathBuf;

use munjigi_protocol::config::Config;
use munjigi_protocol::{Reason, reasons};

pub use self::serve::{WORK_ARGUMENT, serve};
use crate::engine::{VERSION, this_build};
use crate::{Error, Repository, folders};

reasons! {
    /// Why a step got no result from a worker. None of these says anything about the work.
    #[derive(Debug, thiserror::Error)]
    pub enum WorkersError: "workers" {
        NoProgram = "`workers.temporal` is set, and munjigi-temporal is not installed",
        ProgramEnded(said: String) = "munjigi-temporal has ended: {said}",
        NoRemote = "workers get the code through a git remote, and there is none",
        NoSuchRemote(name: String) = "the workers' remote `{name}` is no remote, address or folder",
        RemoteNotChosen { name: String, url: String } =
            "workers get the code through a git remote, and whoever can read {url} would see your \
            unpushed work and the agents' transcripts",
        Server { address: String, said: String } =
            "the Temporal server at {address} cannot be used: {said}",
        NoWorker(address: String) = "no worker is connected to the Temporal server at {address}",
        OtherBuilds { own: String, workers: Vec<String> } =
            "this is munjigi {own}, and every worker has another version: {workers}",
        Lost { step: String, workers: Vec<String> } =
            "each worker that began {step} was lost: {workers}",
        Failed { worker: String, problem: Reason, remedy: Option<Reason> } =
            "on the worker {worker}: {problem}",
        Unfit(worker: String) = "the worker {worker} has sent a result that does not fit its step",
        BadName(name: String) = "a worker cannot be named `{name}`",
        NameInUse(name: String) = "a worker named {name} is running here already",
    }
}

reasons! {
    /// Why a worker does not take an order.
    pub(crate) enum Refusal: "workers" {
        Malformed = "the order is malformed",
        RemoteNotServed(url: String) =
            "it takes no work through {url}; to allow that, add the address to `workers.serve` in \
            its configuration",
        VariableNotGiven(name: String) =
            "the checks need {name}; set it there, and add it to `project.env` in the worker's \
            configuration",
        FileNotGiven { file: String, place: PathBuf } =
            "the checks need {file}; put the worker's own copy at {place}",
    }
}

/// An engine and a worker must have the same.
pub(crate) fn build() -> String {
    format!("{VERSION}+{}", this_build())
}

/// Fails if no step could be given away from here. It asks neither the server nor the remote.
pub(crate) fn require_means(
    repository: &Repository,
    branch: &str,
    config: &Config,
) -> Result<(), crate::Failure> {
    dispatcher::find_program(&folders::program()?).map_err(Error::from)?;
    Ok(remote::choose(repository, branch, config).map(drop)?)
}
