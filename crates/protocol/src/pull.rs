//! A pull request between its opening and its merge.

use serde::{Deserialize, Serialize};

use crate::{
    CommentThread, Commit, Hash, ObjectId, Reason, Remote, ReviewThread, SavedLanding, SliceId,
    Stall,
};

/// What a pull request should be like, and how long to wait for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PullWatch {
    pub remote: Remote,
    pub url: String,
    pub branch: String,
    /// The commit that munjigi last knew `branch` to be at there.
    pub head: ObjectId,
    /// The branch that munjigi opened it for. `None` if someone else opened it.
    pub into: Option<String>,
    /// The commit that the change is proved on.
    pub base: ObjectId,
    /// Whether `base` has reached `into` through another pull request, perhaps as a squash.
    pub base_was_merged: bool,
    /// The address of the open pull request that it stands on.
    pub parent: Option<String>,
    pub catch_up: CatchUp,
    pub patience: Patience,
    /// Whether munjigi has put it in the merge queue.
    pub is_queued: bool,
    /// Checks that have failed on an earlier commit. Their silence is no pass.
    pub expected: Vec<String>,
    /// Checks whose failure the person has accepted.
    pub accepted: Vec<String>,
    /// The last comment of each review thread that the run has taken in already.
    pub known_threads: Vec<u64>,
}

/// When a pull request whose base branch has moved on counts as behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CatchUp {
    Never,
    /// If it conflicts, or GitHub's rules want it up to date.
    IfRequired,
    /// Unless a merge queue will check it on the branch's tip.
    BeforeMerging,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Patience {
    /// Looks at the pull request's branches, and not at its checks.
    Glance,
    /// Waits for the checks that are under way or required.
    Reported,
    /// Also gives CI time to report the checks of a new commit.
    Unreported,
}

/// What a wait for a pull request has ended with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// Nothing is left to wait for or to mend.
    Ready {
        checks: PullChecks,
        has_merge_queue: bool,
    },
    Merged,
    /// Someone has merged the pull request that this one stands on, and this one has another base.
    ParentMerged,
    /// The branch that it is for has moved on to this commit.
    Behind(Commit),
    /// Checks have failed on it, or with `in_queue` on its merge in the merge queue.
    Failed {
        jobs: Vec<FailedJob>,
        fail_on_base: Vec<String>,
        in_queue: bool,
    },
    /// These checks have given no verdict, as by being cancelled or taking too long.
    Unfinished(Vec<String>),
    /// Someone else has moved its branch to `head`. `base` is set if that has moved too.
    Pushed {
        head: Commit,
        base: Option<Commit>,
    },
    /// These review threads await a reply.
    Threads(Vec<ReviewThread>),
    /// The person has said something.
    Spoken,
    /// Neither waiting nor a builder can help.
    Held(Reason),
}

/// The names of a pull request's checks, once all have ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PullChecks {
    pub passed: Vec<String>,
    /// These have failed, and fail on the branch that the pull request is for too.
    pub fail_on_base: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedJob {
    pub name: String,
    /// What CI has said of the failure, masked.
    pub log: Hash,
}

impl FailedJob {
    /// Later jobs have an empty log. A matrix of jobs mostly fails for one reason.
    pub const LOGS_READ: usize = 5;
}

/// Why a pull request needs the person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setback {
    /// `output` is the gist of the first job's log, and `said` the builder's last summary.
    Failing {
        jobs: Vec<String>,
        output: String,
        stall: Stall,
        said: String,
    },
    Unfinished {
        jobs: Vec<String>,
    },
    Pushed {
        head: ObjectId,
        files: Vec<String>,
    },
    /// There are new review comments after this many rounds of replies.
    ReviewGoesOn {
        rounds: u32,
    },
    KeepsFallingBehind {
        times: u32,
    },
    Held(Reason),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PullNote {
    Awaiting {
        url: String,
    },
    Repairing {
        count: u32,
        limit: u32,
    },
    /// Work on another commit for the pull request of these slices has begun.
    Revising {
        slices: Vec<SliceId>,
    },
    /// That work has changed nothing.
    Unchanged {
        slices: Vec<SliceId>,
    },
    /// That commit has been pushed, and the change now stands like this.
    Revised(Box<SavedLanding>),
    /// These review threads go to the authors.
    Threads(Vec<CommentThread>),
    /// The replies to the threads with these ids have been posted, or the person wants none.
    ThreadsSettled(Vec<String>),
    /// The run was aborted, and GitHub did not take this pull request out of its merge queue.
    StillQueued {
        url: String,
    },
    /// Someone else has merged the pull request before the work that is on `branch` reached it.
    MergedWithout {
        branch: String,
    },
}
