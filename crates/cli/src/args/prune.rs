//! The arguments of `prune`.

use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Prune {
    /// A repository, a plugin, or your own agent folder such as ~/.claude [default: this repository]
    pub(crate) dir: Option<PathBuf>,
    /// Change and ask nothing; exit with 1 if a finding has no remembered reason
    #[arg(long, group = "action")]
    pub(crate) check: bool,
    /// Remember why this file, or all in this folder, stays as it is
    #[arg(long, group = "action", value_name = "PATH", requires = "reason")]
    pub(crate) keep: Option<PathBuf>,
    /// The reason for --keep
    #[arg(long, value_name = "TEXT", requires = "keep")]
    pub(crate) reason: Option<String>,
    /// Move an unused file or skill to the trash
    #[arg(long, group = "action", value_name = "PATH")]
    pub(crate) delete: Option<PathBuf>,
    /// Bring something back from the trash [default: what was deleted last]
    #[arg(long, group = "action", value_name = "PATH")]
    pub(crate) restore: Option<Option<PathBuf>>,
}
