//! The command line.

pub(crate) mod guard;
pub(crate) mod overview;
pub(crate) mod queue;
pub(crate) mod upkeep;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, Subcommand};
use clap_complete::Shell;
use munjigi_app::commands::notify::DEFAULT_PORT;
use munjigi_guard::Host;
use munjigi_protocol::{FollowupKind, Gate, Lens, Moment, Reach, Role, Tier};

use self::guard::{GateCommand, Install, OnTask, Perm, Target, TaskCommand};
use crate::context::Context;

/// Takes coding agents from a request to a checked, reviewed and approved change.
#[derive(Parser)]
#[command(
    version,
    help_template = overview::help_template(),
    after_help = "`munjigi help COMMAND` says more about a command.\n\
        Exit: 0 done, 1 failed, 2 bad input, 3 waiting for you, 130 interrupted."
)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) context: Context,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Watch a whole run on a sample repository, with a scripted agent
    Demo(Demo),
    /// Write a munjigi.toml with this project's set-up, test and lint commands
    Init {
        /// Keep the configuration and the designs outside the repository
        #[arg(long)]
        outside: bool,
    },
    /// Make a small change the short way: no design, one builder, checks, one reviewer
    Fix(Fix),
    /// Take a request through interview, design, build and review to landing
    Run(Request),
    /// Have a design written, and stop once it is approved and saved
    Design {
        #[command(flatten)]
        request: Request,
        /// Have a team split the work into tickets, with contracts between them
        #[arg(long)]
        base: bool,
    },
    /// Build a design document, whoever wrote it, through review to landing
    Build {
        /// The design, in Markdown
        file: PathBuf,
        #[command(flatten)]
        process: Process,
    },
    /// Line up tasks and labelled issues, and work through them overnight
    #[command(subcommand)]
    Queue(queue::Queue),
    /// Check a design document against the format's rules
    Lint {
        /// The design, in Markdown
        file: PathBuf,
    },
    /// Have three agents read a design against the code, each by itself; changes nothing
    Audit {
        /// The design, in Markdown
        file: PathBuf,
        /// Whether they read your uncommitted work too [default: ask in a terminal, else leave]
        #[arg(long, value_parser = values::uncommitted(), value_name = "WHAT")]
        uncommitted: Option<bool>,
    },
    /// Have any diff reviewed; changes nothing, and posts nothing unless you say so
    Review(Review),
    /// List the runs, those that need you first
    List {
        /// Those of every repository, from any folder
        #[arg(long)]
        all: bool,
    },
    /// Show where a run stands, and its open questions
    Status(WhichRun),
    /// Follow a run in a full-screen view, and answer its questions there
    Watch(WhichRun),
    /// Follow every run in a browser or on a phone, and review and approve there
    Ui(Ui),
    /// Show a run's change so far: in your git pager, or as a patch for a program
    Diff {
        #[command(flatten)]
        run: WhichRun,
        /// Show it with `git difftool`
        #[arg(long)]
        tool: bool,
    },
    /// Run a command or a shell in a ready tree that holds a run's change
    Try {
        #[command(flatten)]
        run: WhichRun,
        /// What to run there, with your own rights and no sandbox [default: your shell]
        #[arg(last = true)]
        command: Vec<OsString>,
    },
    /// Open that tree in your editor; what you change there is offered at the land gate
    Open(WhichRun),
    /// Write a run as one HTML page
    Report {
        #[command(flatten)]
        run: WhichRun,
        /// Where to write it [default: report.html beside the run's log]
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Show what happened in a run
    Log {
        #[command(flatten)]
        run: WhichRun,
        /// Also name each step, and the files that hold its prompt and output
        #[arg(long)]
        full: bool,
    },
    /// Answer a run's question, or a call that the guard stopped; `resume` then goes on
    Answer {
        /// The question's id, from `status` or `perm pending`
        question: String,
        /// The id of one of its options, such as approve
        option: String,
        /// Your own words, such as what to change
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        /// Go on with the run at once, and exit as `resume` does
        #[arg(long)]
        resume: bool,
    },
    /// Tell the builder something, from any terminal; reviewers see it too
    Say(Say),
    /// Pause a slice (one part of the design) and change its files yourself
    Edit {
        /// Its id, such as A [default: the only one, or the one being built]
        slice: Option<String>,
        /// A run's id, or its start or end [default: the only unfinished run]
        #[arg(long)]
        run: Option<String>,
    },
    /// Correct the check of a fix, or change the design of a run that is building
    Amend {
        #[command(flatten)]
        run: WhichRun,
        /// Have the architect make the change [default: take the design file as you have edited it]
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        /// Give a fix this check in place of its own, and keep the work; may be repeated
        #[arg(long, value_name = "CMD", conflicts_with = "note")]
        check: Vec<String>,
    },
    /// Go on from a run's result with a question, a tweak, a bug, a change or a feature
    Followup(Followup),
    /// Go on with a run that was interrupted or has been answered
    Resume {
        #[command(flatten)]
        run: WhichRun,
        /// Go on in the background, outliving this terminal
        #[arg(long)]
        detach: bool,
        /// This is that background process
        #[arg(long, hide = true)]
        detached: bool,
    },
    /// Start a new run from a checkpoint of another, even an aborted one; without --to, list them
    Rewind(Rewind),
    /// Give a run up, keeping its work on branches
    Abort(WhichRun),
    /// Take a landed or applied change back, keeping later commits and uncommitted work
    Undo {
        /// A run's id, or its start or end [default: the one that landed or applied a change last]
        run: Option<String>,
    },
    /// Free the working copies that ended runs left behind or kept warm
    Clean {
        /// Also delete the logs and transcripts of runs that ended at least this many days ago
        #[arg(long, value_name = "DAYS")]
        runs: Option<u32>,
    },
    /// Check a commit's receipt; with no commit, every run's log and the guard
    Verify {
        /// The last commit of a landed change, such as HEAD
        commit: Option<String>,
        /// Run the receipt's set-up and checks again, confined, on a clean checkout
        #[arg(long, requires = "commit")]
        rerun: bool,
        #[command(flatten)]
        target: Target,
    },
    /// See and change the files that agents' prompts are composed from
    Facets {
        #[command(subcommand)]
        command: Option<upkeep::Facets>,
    },
    /// Go through the rules that earlier runs and chats suggest; calls no model
    Learn {
        #[command(subcommand)]
        command: Option<upkeep::Learn>,
    },
    /// Find instruction files that are unused, too long, or point at nothing; calls no model
    Prune(upkeep::Prune),
    /// Have your Claude Code or Codex chat here ask before it commits, pushes or destroys
    Install(Install),
    /// Take the guard out of this repository
    Uninstall(Target),
    /// Try out the sandbox, each agent and the guard, and say how to mend each fault
    Doctor {
        #[command(flatten)]
        target: Target,
        /// Write the next steps to proposals/active/
        #[arg(long)]
        proposal: bool,
    },
    /// Ask the guard what a command needs or what is allowed
    #[command(subcommand)]
    Perm(Perm),
    /// Open, show and close the tasks of the strict profile
    Task(OnTask<TaskCommand>),
    /// Take the active task through its gates
    Gate(OnTask<GateCommand>),
    /// Answer one hook event from standard input; the agent program calls this
    Hook {
        /// The program that sends the event
        #[arg(value_parser = values::host())]
        agent: Host,
    },
    /// Print a script that completes munjigi's commands in your shell
    #[command(after_help = "To load it at each start, add a line to the shell's file:\n  \
        ~/.bashrc                   eval \"$(munjigi completions bash)\"\n  \
        ~/.zshrc, after compinit    source <(munjigi completions zsh)\n  \
        ~/.config/fish/config.fish  munjigi completions fish | source")]
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
}

#[derive(clap::Args)]
pub(crate) struct Demo {
    /// Leave the sample repository in place afterwards
    #[arg(long)]
    pub(crate) keep: bool,
    /// How much process to show; `team` has three agents debate the design
    #[arg(long, value_parser = values::tier(), default_value = "auto")]
    pub(crate) tier: Tier,
    /// Show the web app, with runs that wait for your comments and answers
    #[arg(long, conflicts_with = "tier")]
    pub(crate) ui: bool,
    /// With --ui, also serve this address, for a phone
    #[arg(long, value_name = "ADDRESS", requires = "ui")]
    pub(crate) listen: Option<String>,
    /// With --ui, do not open a browser
    #[arg(long, requires = "ui")]
    pub(crate) no_open: bool,
}

#[derive(clap::Args)]
pub(crate) struct Ui {
    /// The port; 0 is any free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub(crate) port: u16,
    /// Also serve this address or name, or the https:// address of a proxy, and print a QR code
    #[arg(long, value_name = "ADDRESS")]
    pub(crate) listen: Option<String>,
    /// Do not open a browser
    #[arg(long)]
    pub(crate) no_open: bool,
}

#[derive(clap::Args)]
pub(crate) struct Request {
    /// What you want: text, @FILE, - for standard input, '#12' for an issue, or FILE#T2 for a base design's ticket
    /// [default: write it in your editor]
    pub(crate) task: Option<String>,
    #[command(flatten)]
    pub(crate) process: Process,
}

#[derive(clap::Args)]
pub(crate) struct Fix {
    /// What you want: text, @FILE, or - for standard input [default: write it in your editor]
    pub(crate) task: Option<String>,
    /// A shell line, run from the repository's root, that fails now and must pass; may be repeated
    #[arg(long, value_name = "CMD")]
    pub(crate) check: Vec<String>,
    /// The files and folders that may change [default: any, including tests]
    #[arg(long, num_args = 1.., value_name = "PATH")]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) start: Start,
}

#[derive(clap::Args)]
pub(crate) struct Say {
    /// What to tell it
    #[arg(allow_hyphen_values = true)]
    pub(crate) text: String,
    /// The slice that it is about, such as A [default: every slice]
    #[arg(long)]
    pub(crate) slice: Option<String>,
    /// Interrupt the agent, and have it go on with this in mind
    #[arg(long)]
    pub(crate) now: bool,
    /// Give the agents a screenshot or a log; may be repeated
    #[arg(long, value_name = "FILE")]
    pub(crate) attach: Vec<PathBuf>,

    /// A run's id, or its start or end [default: the only unfinished run]
    #[arg(long)]
    pub(crate) run: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct Followup {
    /// What you want: text, @FILE, or - for standard input
    #[arg(required_unless_present = "pr")]
    pub(crate) text: Option<String>,
    /// Take this pull request's unresolved comments as findings, and work on its branch
    #[arg(long, value_name = "N")]
    pub(crate) pr: Option<u64>,
    /// Ask whether to post replies to those comments, even without a terminal
    #[arg(long, requires = "pr")]
    pub(crate) post: bool,
    /// Which stages it goes through [default: an agent says]
    #[arg(long, value_parser = values::followup_kind())]
    pub(crate) kind: Option<FollowupKind>,
    /// The run to go on from [default: the latest that is done or waits to land; in a script, one that is done comes first]
    #[arg(long)]
    pub(crate) run: Option<String>,
    #[command(flatten)]
    pub(crate) start: Start,
}

#[derive(clap::Args)]
pub(crate) struct Rewind {
    #[command(flatten)]
    pub(crate) run: WhichRun,
    /// Where to start, such as design (the approved design) or latest (all the work so far)
    #[arg(long, value_name = "CHECKPOINT")]
    pub(crate) to: Option<String>,
    /// What the agents are to do differently this time
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "to")]
    pub(crate) note: Option<String>,
    /// Have another agent play a role, as in builder=codex; may be repeated
    #[arg(long, value_name = "ROLE=NAME", value_parser = values::agent_in_role, requires = "to")]
    pub(crate) agent: Vec<(Role, String)>,
    /// Give a fix this check in place of its own; may be repeated
    #[arg(long, value_name = "CMD", requires = "to")]
    pub(crate) check: Vec<String>,
    /// Approve these gates in advance; those of the old run do not carry over
    #[arg(long, value_parser = values::gate(), value_delimiter = ',', value_name = "GATES", requires = "to")]
    pub(crate) approve: Vec<Gate>,
    /// Run in the background, outliving this terminal
    #[arg(long, requires = "to")]
    pub(crate) detach: bool,
}

#[derive(clap::Args)]
pub(crate) struct Review {
    /// A range such as main..HEAD, a commit, or a pull request's number or address
    /// [default: your uncommitted work, else this branch, else the last commit]
    #[arg(value_name = "RANGE|PR")]
    pub(crate) what: Option<String>,
    /// What to look for, with one reviewer for each [default: by the diff's size and paths]
    #[arg(long, value_parser = values::lens(), value_delimiter = ',', value_name = "LENSES")]
    pub(crate) lens: Vec<Lens>,
    /// Ask whether to post the comments on the pull request, even without a terminal
    #[arg(long)]
    pub(crate) post: bool,
}

#[derive(clap::Args)]
pub(crate) struct Process {
    /// How much process the change gets
    #[arg(long, value_parser = values::tier(), default_value = "auto")]
    pub(crate) tier: Tier,
    /// Let builders change files in these folders that the design forgot
    #[arg(long, value_delimiter = ',', value_name = "FOLDERS")]
    pub(crate) widen: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) start: Start,
}

#[derive(Default, clap::Args)]
pub(crate) struct Start {
    /// Give the agents a screenshot or a log; may be repeated
    #[arg(long, value_name = "FILE")]
    pub(crate) attach: Vec<PathBuf>,

    /// Whether to build on your uncommitted work [default: ask in a terminal, else leave]
    #[arg(long, value_parser = values::uncommitted(), value_name = "WHAT")]
    pub(crate) uncommitted: Option<bool>,
    /// Run in the background, outliving this terminal
    #[arg(long)]
    pub(crate) detach: bool,
    /// How far the change may go; each step past the commit is a gate [default: as the design says]
    #[arg(long, value_parser = values::cutpoint(), value_name = "CUTPOINT")]
    pub(crate) to: Option<Reach>,
    /// Wait for the pull request's checks, and mend those that fail; alone, it means `--to pr`
    #[arg(long)]
    pub(crate) wait: bool,
    /// Commit no design file and no trailers, and keep the receipt in a git note
    #[arg(long)]
    pub(crate) upstream: bool,
    /// Approve these gates in advance, so that the run does not stop to ask
    #[arg(long, value_parser = values::gate(), value_delimiter = ',', value_name = "GATES")]
    pub(crate) approve: Vec<Gate>,
    /// Be walked through the change and asked about it at these points; one more agent call each
    #[arg(long, value_parser = values::moment(), value_delimiter = ',', value_name = "WHEN")]
    pub(crate) understand: Vec<Moment>,
}

#[derive(clap::Args)]
pub(crate) struct WhichRun {
    /// A run's id, or its start or end [default: the only unfinished run, else the latest]
    pub(crate) run: Option<String>,
}

impl WhichRun {
    pub(crate) fn name(&self) -> Option<&str> {
        self.run.as_deref()
    }
}
