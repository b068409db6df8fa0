//! The arguments of `prune`.

#[derive(clap::Args)]
pub(crate) struct Prune {}
