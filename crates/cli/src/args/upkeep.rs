//! The arguments of `facets`, `learn` and `prune`.

use std::path::PathBuf;

use clap::Subcommand;

#[derive(Subcommand)]
pub(crate) enum Facets {
    /// List every facet (one part of a prompt), who gets it, and where it comes from
    List,
    /// Print a role's prompt, and its size
    Show {
        /// A role such as builder, or the name of one of its other instructions
        role: String,
        /// The files that the work is on, which decide the facets that have `paths`
        #[arg(long, num_args = 1.., value_name = "PATH", conflicts_with = "run")]
        files: Vec<PathBuf>,
        /// Print the last prompt that this role was sent in that run [default: the latest run]
        #[arg(long, value_name = "RUN")]
        run: Option<Option<String>>,
    },
    /// Copy a built-in facet into the repository, where you can edit it
    Eject {
        /// Its id, such as policy/git
        facet: String,
        /// Copy it to your own folder, for every repository
        #[arg(long)]
        user: bool,
    },
}

#[derive(Subcommand)]
pub(crate) enum Learn {
    /// List every draft lesson, those that have come up only once too
    Drafts,
    /// Make a proposal a rule, or have its sensor block
    Accept {
        /// The proposal's id, from `learn`
        id: String,
        /// The rule in your own words
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        rule: Option<String>,
    },
    /// Turn a proposal down
    Reject {
        /// The proposal's id, from `learn`
        id: String,
    },
}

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
