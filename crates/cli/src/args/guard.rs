//! The guard's part of the command line.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use munjigi_guard::{Closing, Gate, Host, Profile, TaskKind};
use munjigi_policy::Capability;
use munjigi_protocol::RepoPath;

use super::values::{closing, host, profile, task_kind};

#[derive(Args)]
pub(crate) struct Target {
    /// A folder of the repository [default: the current one]
    #[arg(long, value_name = "DIR")]
    pub(crate) target: Option<PathBuf>,
}

impl Target {
    pub(crate) fn dir(&self) -> Option<&Path> {
        self.target.as_deref()
    }
}

#[derive(Args)]
pub(crate) struct Install {
    #[command(flatten)]
    pub(crate) target: Target,
    /// How much the guard stops [default: that of an earlier install, else light]
    #[arg(long, value_parser = profile())]
    pub(crate) profile: Option<Profile>,
    /// The programs to guard [default: those on PATH, else claude]
    #[arg(long, value_delimiter = ',', value_parser = host(), value_name = "AGENTS")]
    pub(crate) agent: Vec<Host>,
    /// Leave Codex's configuration alone; you then trust the folder and the hooks in Codex yourself
    #[arg(long)]
    pub(crate) no_trust: bool,
    /// Leave out the skills for the chat; later installs remember it
    #[arg(long)]
    pub(crate) no_skills: bool,
    /// Add the skills after an earlier --no-skills
    #[arg(long, conflicts_with = "no_skills")]
    pub(crate) skills: bool,
}

#[derive(Subcommand)]
pub(crate) enum Perm {
    /// Say whether a capability is allowed now, outside any chat; exits 2 if not
    Decide {
        /// A folder of the repository [default: the current one]
        #[arg(long, value_name = "DIR")]
        repo_root: Option<PathBuf>,
        /// The kind of action, such as git.commit or file.write.module
        #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
        capability: String,
        /// The file that it would act on, from the repository's root
        #[arg(long)]
        path: Option<String>,
    },
    /// Say what a shell line needs, without running it
    Explain {
        /// The shell line, quoted as one argument
        #[arg(required_unless_present = "batch")]
        command: Option<String>,
        /// Read {"command": …} lines, and answer each with one line of JSON
        #[arg(long, conflicts_with = "command")]
        batch: bool,
    },
    /// List the stopped calls that `munjigi answer` can approve
    Pending,
}

#[derive(Args)]
pub(crate) struct OnTask<C: Subcommand> {
    #[command(subcommand)]
    pub(crate) command: C,
    /// Which task, when several are active
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) task: Option<String>,
}

#[derive(Subcommand)]
pub(crate) enum TaskCommand {
    /// Begin a task
    Open {
        /// What the task is to achieve
        title: String,
        /// Decides which gates it must pass, and what it may write
        #[arg(long = "type", value_name = "TYPE", default_value = "product_feature", value_parser = task_kind())]
        kind: TaskKind,
        /// Open it beside the active ones; an agent needs your approval for that
        #[arg(long)]
        parallel: bool,
    },
    /// Show where the task stands and what comes next
    Status,
    /// Find the few archived tasks that best match these words
    Recall {
        /// What to look for
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// For you, not the agent: archive the task without accepting it
    Close {
        /// Why it ends
        #[arg(long = "as", value_parser = closing(), value_name = "STATUS")]
        status: Closing,
        #[command(flatten)]
        note: Note,
    },
}

#[derive(Subcommand)]
pub(crate) enum GateCommand {
    /// List the task's gates
    List,
    /// Go to an optional gate, or back to an earlier one, which voids it and those after it
    Open {
        /// Its name, from `gate list`
        gate: Gate,
    },
    /// Pass the current gate on its document, or ask for your approval of it
    #[command(
        after_help = "Paths are from the repository's root, and one that ends in / is a folder."
    )]
    Submit(Scope),
    /// For you, not the agent: approve the gate that is waiting
    Approve(Note),
    /// For you, not the agent: reject the gate that is waiting
    Reject(Note),
    /// For you, not the agent: take back a gate, and with it those after it
    Withdraw {
        /// Its name, from `gate list`
        gate: Gate,
        #[command(flatten)]
        note: Note,
    },
}

#[derive(Args)]
pub(crate) struct Note {
    /// Your reason, which is kept with the task
    #[arg(long, value_name = "TEXT")]
    pub(crate) note: Option<String>,
}

#[derive(Args)]
pub(crate) struct Scope {
    /// Empty module folders to make
    #[arg(long, num_args = 1.., value_name = "PATH", value_parser = RepoPath::parse)]
    pub(crate) skeleton: Vec<RepoPath>,
    /// Where in the modules code may be written
    #[arg(long, num_args = 1.., value_name = "PATH", value_parser = RepoPath::parse)]
    pub(crate) code: Vec<RepoPath>,
    /// Where tests may be written
    #[arg(long, num_args = 1.., value_name = "PATH", value_parser = RepoPath::parse)]
    pub(crate) tests: Vec<RepoPath>,
    /// Where fixtures may be written
    #[arg(long, num_args = 1.., value_name = "PATH", value_parser = RepoPath::parse)]
    pub(crate) fixtures: Vec<RepoPath>,
    /// Exact files that are in no module; needs --reason
    #[arg(long, num_args = 1.., value_name = "FILE", value_parser = RepoPath::parse)]
    pub(crate) outside: Vec<RepoPath>,
    /// What else the work may do, such as exec.test, exec.build, file.delete or package.install
    #[arg(long, num_args = 1.., value_delimiter = ',', value_name = "CAPABILITY")]
    pub(crate) allow: Vec<Capability>,
    /// Why the files of --outside must change
    #[arg(long, value_name = "TEXT")]
    pub(crate) reason: Option<String>,
}
