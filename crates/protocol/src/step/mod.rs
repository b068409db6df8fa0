//! The effects of a run, as data.
//!
//! To add a step, give it an entry in the table in `requests.rs`. The compiler then asks for the
//! code that carries it out.

mod key;
mod requests;

use serde::{Deserialize, Serialize};

pub use self::key::StepKey;
pub use self::requests::*;
use crate::{
    CheckId, CommandResult, Commit, Deployed, Expected, Hash, Hooked, ObjectId, Patience,
    Publication, Rebased, Relocked, Role, SliceId, Standing, UsedFacet,
};

/// A request for one effect, with the type of its result.
pub trait Step: Into<Request> {
    type Output;

    /// `None` if `outcome` is that of another kind of step.
    fn output(outcome: Outcome) -> Option<Self::Output>;
}

/// Makes each step's request, and [`Work`], [`Request`] and [`Outcome`], from one table. An entry
/// is `Name -> Result`, followed by the fields of the request if it has any.
macro_rules! steps {
    (
        [on a worker] $(
            $(#[$doc:meta])* $work:ident $(($wrapped:ty))? -> $result:ty $({ $($fields:tt)* })?,
        )*
        [beside the log] $(
            $(#[$local_doc:meta])* $local:ident -> $local_result:ty $({ $($local_fields:tt)* })?,
        )*
    ) => {
        $(steps! {
            @request $(#[$doc])* #[derive(Clone, Debug, Serialize, Deserialize)]
            $work $(($wrapped))? $({ $($fields)* })?
        })*
        $(steps! {
            @request $(#[$local_doc])* #[derive(Clone, Debug, Serialize)]
            $local $({ $($local_fields)* })?
        })*

        /// A request that needs nothing but a repository with the objects that it names.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Work {
            $($work(Box<$work>),)*
        }

        /// The request of any step.
        #[derive(Clone, Debug, Serialize)]
        pub enum Request {
            Work(Work),
            $($local(Box<$local>),)*
        }

        /// The result of any step, or how a question closed.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Outcome {
            $($work($result),)*
            $($local($local_result),)*
            Reply(Reply),
        }

        $(steps!(@step $work, $result, |it| Request::Work(Work::$work(it)));)*
        $(steps!(@step $local, $local_result, Request::$local);)*
    };
    (@request $(#[$meta:meta])* $name:ident $(($wrapped:ty))?) => {
        $(#[$meta])* pub struct $name $((pub $wrapped))?;
    };
    (@request $(#[$meta:meta])* $name:ident $fields:tt) => {
        $(#[$meta])* pub struct $name $fields
    };
    (@step $step:ident, $output:ty, $wrap:expr) => {
        impl From<$step> for Request {
            fn from(step: $step) -> Self {
                $wrap(Box::new(step))
            }
        }

        impl Step for $step {
            type Output = $output;

            fn output(outcome: Outcome) -> Option<$output> {
                if let Outcome::$step(output) = outcome { Some(output) } else { None }
            }
        }
    };
}

use steps;

impl Request {
    /// Replay hands a recorded result only to the very request that it came from.
    pub fn digest(&self) -> Hash {
        Hash::of_json(self)
    }
}

impl Work {
    /// Whether the run may put a question, or stop at one, while this is under way.
    pub fn is_in_background(&self) -> bool {
        matches!(self, Self::RunCheck(check) if check.purpose == CheckPurpose::Baseline)
    }
}

impl Outcome {
    /// The result of the shell line, for a step that ran one.
    pub fn command(&self) -> Option<&CommandResult> {
        match self {
            Self::RunCheck(result)
            | Self::SetUp(result)
            | Self::RunRecipe(result)
            | Self::RunHooks(Hooked { result, .. })
            | Self::Relock(Relocked { result, .. })
            | Self::Deploy(Deployed::Ran(result)) => Some(result),
            _ => None,
        }
    }

    /// The commit that work may go on from, for a step that made or read one.
    pub fn commit(&self) -> Option<&Commit> {
        match self {
            Self::Turn(turn) => turn.written.as_ref(),
            Self::RunHooks(hooked) => Some(&hooked.commit),
            Self::Relock(relocked) => Some(&relocked.commit),
            Self::Merge(merged) => Some(&merged.commit),
            Self::Rebase(Rebased::Clean(commit))
            | Self::TakeTree(commit)
            | Self::Overlay(commit)
            | Self::Snapshot(commit)
            | Self::MakeRevision(commit)
            | Self::AwaitPull(
                Standing::Behind(commit) | Standing::Pushed { base: Some(commit), .. },
            )
            | Self::ReadTip(commit) => Some(commit),
            _ => None,
        }
    }

    /// The blobs that the result names, each with a word for what it holds.
    pub fn blobs(&self) -> Vec<(&'static str, &Hash)> {
        match self {
            Self::Turn(turn) => vec![("prompt", &turn.prompt), ("transcript", &turn.transcript)],
            Self::ReadDesign(design) | Self::WriteDesign(design) => vec![("design", &design.hash)],
            Self::MakeDiff(diff) => vec![("patch", &diff.patch)],
            Self::AwaitPull(Standing::Failed { jobs, .. }) => {
                jobs.iter().map(|job| ("output", &job.log)).collect()
            }
            _ => Vec::from_iter(self.command().map(|result| ("output", &result.output))),
        }
    }
}

/// What the person is shown of a step while it is under way. Most steps are not shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Turn {
        role: Role,
        slice: Option<SliceId>,
        player: Option<String>,
        facets: Vec<UsedFacet>,
    },
    Check {
        check: CheckId,
        command: String,
        commit: ObjectId,
        expected: Expected,
        purpose: CheckPurpose,
    },
    Setup {
        command: String,
    },
    Recipe {
        command: String,
    },
    Hooks,
    Relock {
        command: String,
    },
    Publish {
        publication: Publication,
    },
    AwaitPull {
        url: String,
    },
    Deploy {
        command: String,
    },
    Bookkeeping,
}

impl Action {
    /// `setup` is the set-up command as it is now, which the person may change during a run.
    pub fn of(request: &Request, setup: Option<&str>) -> Self {
        let Request::Work(work) = request else { return Self::Bookkeeping };
        match work {
            Work::Turn(turn) => Self::Turn {
                role: turn.role,
                slice: turn.slice.clone(),
                player: turn.player.as_ref().map(|player| player.name.clone()),
                facets: turn.facets.clone(),
            },
            Work::RunCheck(check) => Self::Check {
                check: check.check.clone(),
                command: check.command.clone(),
                commit: check.commit.id.clone(),
                expected: check.expected,
                purpose: check.purpose,
            },
            Work::SetUp(_) => Self::Setup { command: setup.unwrap_or_default().to_owned() },
            Work::RunRecipe(it) => Self::Recipe { command: it.command.clone() },
            Work::RunHooks(_) => Self::Hooks,
            Work::Relock(it) => Self::Relock { command: it.command.clone() },
            Work::Publish(it) => Self::Publish { publication: it.publication.clone() },
            Work::AwaitPull(it) if it.0.patience != Patience::Glance => {
                Self::AwaitPull { url: it.0.url.clone() }
            }
            Work::Deploy(it) => Self::Deploy { command: it.command.clone() },
            _ => Self::Bookkeeping,
        }
    }

    /// Whether it starts a program that may run for minutes.
    pub fn takes_time(&self) -> bool {
        matches!(self, Self::Turn { .. } | Self::Check { .. } | Self::Recipe { .. } | Self::Hooks)
    }
}
