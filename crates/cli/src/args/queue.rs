//! The arguments of `queue`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::Subcommand;
use munjigi_protocol::{Gate, Reach, Tier};

use super::{Process, values};

#[derive(Subcommand)]
pub(crate) enum Queue {
    /// Add a task, with the flags of `run` or of `fix`; an issue that was held is let go
    #[command(mut_arg("detach", |it| it.hide(true)))]
    Add(Add),
    /// Show what has landed, what waits and what it cost
    List,
    /// Take an entry out of the queue; a run that it has stays
    Remove {
        /// An entry's id, its start or end, or '#12' for an issue
        id: String,
    },
    /// Work through the queue until nothing can go on; exits 0 if all are done, 3 if some wait
    Run(Run),
}

#[derive(clap::Args)]
pub(crate) struct Add {
    /// What you want: text, @FILE, - for standard input, '#12' for an issue, or FILE#T2 for a base design's ticket
    /// [default: write it in your editor]
    pub(crate) task: Option<String>,
    /// Carry it out as `fix` would, and not as `run`
    #[arg(long, conflicts_with_all = ["tier", "widen"])]
    pub(crate) fix: bool,
    /// With --fix, a shell line that fails now and must pass; may be repeated
    #[arg(long, value_name = "CMD", requires = "fix")]
    pub(crate) check: Vec<String>,
    /// With --fix, the files and folders that may change [default: any, including tests]
    #[arg(long, num_args = 1.., value_name = "PATH", requires = "fix")]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) process: Process,
}

#[derive(clap::Args)]
pub(crate) struct Run {
    /// Also take the open issues that have this label, oldest first
    #[arg(long, value_name = "NAME")]
    pub(crate) label: Option<String>,
    /// When nothing can go on, wait for answers, tasks and issues until Ctrl-C
    #[arg(long)]
    pub(crate) follow: bool,
    /// What all runs together may cost tonight [default: limits.night]
    #[arg(long, value_name = "DOLLARS", value_parser = values::dollars)]
    pub(crate) budget: Option<f64>,
    /// How many runs work at once [default: limits.queue_places]
    #[arg(long, value_name = "N")]
    pub(crate) places: Option<NonZeroU32>,
    /// Carry the issues out as `fix` would, and not as `run`
    #[arg(long, requires = "label", conflicts_with = "tier")]
    pub(crate) fix: bool,
    /// How much process each issue gets
    #[arg(long, value_parser = values::tier(), default_value = "auto", requires = "label")]
    pub(crate) tier: Tier,
    /// How far each issue's change may go
    #[arg(long, value_parser = values::cutpoint(), value_name = "CUTPOINT", default_value = "pr", requires = "label")]
    pub(crate) to: Reach,
    /// Approve these gates in advance for the issues [default: ask in a terminal, else none]
    #[arg(long, value_parser = values::gate(), value_delimiter = ',', value_name = "GATES", requires = "label")]
    pub(crate) approve: Vec<Gate>,
    /// Commit no design file and no trailers for the issues, and keep each receipt in a git note
    #[arg(long, requires = "label")]
    pub(crate) upstream: bool,
}
