//! Carries out the steps of a run, journals them and replays them. Internal: not a stable
//! interface.

mod control;
mod effects;
mod engine;
mod error;
mod git;
mod inbox;
mod journal;
mod store;
mod summary;
mod tree;

pub use control::{Cleaned, Delivery};
pub use effects::confinement;
pub use engine::{Engine, Frontend, Host, Stop};
pub use error::Error;
pub use git::{LOCATION_VARIABLES as GIT_LOCATION_VARIABLES, Repository};
pub use munjigi_log::{Error as LogError, Record};
pub use munjigi_sandbox::supervisor;
pub use store::{RunDir, Store, Trust};
pub use summary::{Asked, Spending, State, Summary};

/// Fails, without calling a model, when the agent of one of `roles` could not take a turn.
pub fn check_agents(
    config: &munjigi_model::config::Config,
    roles: &[munjigi_model::Role],
) -> Result<(), Error> {
    let mut ready = effects::ReadyAgents::default();
    roles.iter().try_for_each(|&role| ready.get(config, role).map(drop))
}
