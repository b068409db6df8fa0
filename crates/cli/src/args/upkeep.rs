//! The arguments of `facets` and `learn`.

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
