//! What a run was asked to do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::config::{Config, ProjectCheck};
use crate::{
    Attachment, CheckId, Checkout, Commit, Hash, Inspection, Language, PinnedTicket, Reach, Remote,
    RepoPath, ReviewThread, RunId, RunOrigin, Tier,
};

/// Everything that is fixed when a run starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub run: RunId,
    pub task: Task,
    #[serde(default)]
    pub attachments: Vec<Attachment>,
    /// The branch to land on, without `refs/heads/`.
    pub branch: String,
    pub base: Commit,
    pub language: Language,
    /// The gates that `--approve` answered in advance.
    pub approved: Vec<Gate>,
    pub config: Config,
    pub unconfirmed: Option<UnconfirmedConfig>,
    pub found: Found,
    /// The checks that munjigi found and left out of `config`, since the fix has them as its own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub covered: BTreeMap<CheckId, ProjectCheck>,
    pub uncommitted: Uncommitted,
    /// Folders in which builders may change files beyond the design.
    pub spare: Vec<RepoPath>,
    pub tier: Tier,
    /// The design is to be split into tickets.
    pub is_base: bool,
    pub ticket: Option<PinnedTicket>,
    pub route: Route,
    /// Set if it was started from a checkpoint of another run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<RunOrigin>,
    /// Whether the queue started it, so that it shares the night's budget and places.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_queued: bool,
    /// The people without write access whose text the request holds.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub strangers: BTreeSet<String>,
}

/// Whether munjigi found these commands in the project, because no configuration file gave them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub checks: bool,
    pub setup: bool,
}

/// Where the change may go, beyond the branch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// How far slices go if they name no cutpoint, and the furthest that those which do may go.
    pub reach: Option<Reach>,
    /// Whether a pull request that is not to be merged is still taken until its checks pass.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaits_checks: bool,
    pub remote: Option<Remote>,
    /// The number of the issue that the request came from.
    pub issue: Option<u64>,
    /// The address of the branch's pull request, if it had one before the run.
    pub pull_request: Option<String>,
    /// The branch that a pull request is for, if not the one that the run starts from.
    pub target: Option<String>,
    /// Whether the base is the remote's tip of the branch. The person's own branch then counts for
    /// nothing, and the change is brought up to date once it has a pull request.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_from_remote: bool,
    /// What designs call the run's own repository.
    pub own_names: Vec<String>,
    pub checkouts: Vec<Checkout>,
}

impl Route {
    pub fn checkout(&self, name: &str) -> Option<&Checkout> {
        self.checkouts.iter().find(|checkout| checkout.name == name)
    }

    /// Whether `name` is the run's own repository, or has a checkout.
    pub fn knows(&self, name: &str) -> bool {
        self.own_names.iter().any(|own| own == name) || self.checkout(name).is_some()
    }
}

impl Job {
    /// A job with nothing approved in advance, and nothing uncommitted.
    pub fn new(run: RunId, task: Task, branch: String, base: Commit, config: Config) -> Self {
        Self {
            run,
            task,
            attachments: Vec::new(),
            branch,
            base,
            language: Language::English,
            approved: Vec::new(),
            config,
            unconfirmed: None,
            found: Found::default(),
            covered: BTreeMap::new(),
            uncommitted: Uncommitted::default(),
            spare: Vec::new(),
            tier: Tier::Quick,
            is_base: false,
            ticket: None,
            route: Route::default(),
            origin: None,
            is_queued: false,
            strangers: BTreeSet::new(),
        }
    }

    /// The same job, for its slices in another repository.
    pub fn in_checkout(&self, checkout: &Checkout) -> Self {
        let Checkout { branch, base, remote, project, checks, unconfirmed, found, .. } =
            checkout.clone();
        let route = Route {
            reach: self.route.reach,
            awaits_checks: self.route.awaits_checks,
            remote,
            own_names: vec![checkout.name.clone()],
            ..Route::default()
        };
        let config = Config { project, checks, ..self.config.clone() };
        let (uncommitted, spare) = Default::default();
        Self { branch, base, config, unconfirmed, found, uncommitted, spare, route, ..self.clone() }
    }
}

/// The person's work that was not committed when the run started.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Uncommitted {
    pub files: Vec<String>,
    /// Whether to build on it. With `None` the person is asked.
    pub include: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Task {
    Run { request: String },
    Design { request: String },
    Build { file: PathBuf },
    Audit { file: PathBuf },
    Fix(Fix),
    Followup(Followup),
    Review(Inspection),
}

impl Task {
    /// The person's words, if it began with any.
    pub fn request(&self) -> Option<&str> {
        match self {
            Self::Run { request }
            | Self::Design { request }
            | Self::Fix(Fix { request, .. })
            | Self::Followup(Followup { request, .. }) => Some(request),
            Self::Build { .. } | Self::Audit { .. } | Self::Review(_) => None,
        }
    }

    /// The task's prose, without its commands and paths.
    pub fn words_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Run { request } | Self::Design { request } | Self::Fix(Fix { request, .. }) => {
                vec![request]
            }
            Self::Followup(Followup { request, design, threads, .. }) => {
                let of_threads = threads.iter_mut().flat_map(|thread| {
                    thread.comments.iter_mut().map(|it| &mut it.text).chain([&mut thread.quote])
                });
                [request].into_iter().chain(design).chain(of_threads).collect()
            }
            Self::Review(inspection) => vec![&mut inspection.description],
            Self::Build { .. } | Self::Audit { .. } => Vec::new(),
        }
    }

    /// The review threads that its request has been made from, and whether they are to get replies.
    pub fn threads(&self) -> (&[ReviewThread], bool) {
        match self {
            Self::Followup(followup) => (&followup.threads, followup.answers_threads),
            _ => (&[], false),
        }
    }

    /// The changes that it goes on from, oldest first.
    pub fn follows(&self) -> &[EarlierChange] {
        if let Self::Followup(followup) = self { &followup.earlier } else { &[] }
    }

    pub fn builds(&self) -> bool {
        !matches!(
            self,
            Self::Design { .. }
                | Self::Audit { .. }
                | Self::Review(_)
                | Self::Followup(Followup { kind: Some(FollowupKind::Question), .. })
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub request: String,
    /// Shell lines that fail now and must pass.
    pub checks: Vec<String>,
    /// With none, the builder may change anything that does not decide a check.
    pub files: Vec<RepoPath>,
}

/// A request that goes on from a finished run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Followup {
    pub request: String,
    /// With `None` the lead says which it is.
    pub kind: Option<FollowupKind>,
    /// The text that the earlier run was built from.
    pub design: Option<String>,
    /// The change that it follows, after those which that one followed.
    #[serde(default)]
    pub earlier: Vec<EarlierChange>,
    /// The review threads that the request has been made from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threads: Vec<ReviewThread>,
    /// Whether those are to get replies.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub answers_threads: bool,
}

/// What a follow-up's agents are told of a change that is built already.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EarlierChange {
    pub request: String,
    /// What the person said while it was being built.
    pub said: Vec<String>,
    /// The shell lines that failed without it.
    pub checks: Vec<String>,
    /// Empty if there was no room for it.
    pub patch: String,
}

/// How large a follow-up is. Each kind goes through more stages than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FollowupKind {
    Question,
    Tweak,
    Bug,
    Change,
    Feature,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Gate {
    Design,
    Land,
    Push,
    PullRequest,
    Merge,
    Deploy,
    Comments,
    Replies,
}

/// A repository's configuration file that names programs, in a version the person has not seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnconfirmedConfig {
    pub path: PathBuf,
    pub hash: Hash,
    /// Each setting that runs or opens something, as `key = value`.
    pub settings: Vec<String>,
}
