//! Every step: what it is asked to do, and the type of its result. Files and commits are named by
//! hash, so any machine can do it.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Step, steps};
use crate::{
    Attachment, Change, CheckId, CommandResult, Commit, Deliverable, Deployed, DesignFile, Diff,
    Expected, Extent, Grants, Hash, Hooked, Landing, Leak, LineTrace, Merged, Mixed, ObjectId,
    OpenedTree, Player, Proof, Publication, Published, PullEdit, PullWatch, Reach, Reason, Rebased,
    Relocked, Remark, Remote, Reply, RepoPath, Revision, Role, Session, ShownLine, SliceId,
    Standing, Survey, TurnResult, UsedFacet,
};

steps! {
    [on a worker]

    /// One prompt to an agent, and its answer.
    Turn -> Box<TurnResult> {
        pub role: Role,
        pub slice: Option<SliceId>,
        pub player: Option<Player>,
        pub workspace: Workspace,
        pub grants: Grants,
        pub prompt: String,
        /// How to answer. It ends the prompt, after the attachments.
        pub closing: String,
        /// What `prompt` is composed from. The role may read their files.
        pub facets: Vec<UsedFacet>,
        pub schema: serde_json::Value,
        /// A conversation to continue if the program can, and what to say in it in place of
        /// `prompt`.
        pub resume: Option<(Session, String)>,
        pub attachments: Vec<Attachment>,
    },

    /// Runs a check on a clean checkout of `commit`.
    RunCheck -> CommandResult {
        pub check: CheckId,
        pub command: String,
        /// What the run started from, to tell whether the change brought an obstacle in.
        pub base: Commit,
        pub commit: Commit,
        pub purpose: CheckPurpose,
        /// The files that the change is yet to make. Missing one is a failure, and no obstacle.
        pub to_build: Vec<RepoPath>,
        pub expected: Expected,
        pub resource: Option<String>,
        /// The check's name in the configuration, if it is one of the project's own.
        pub configured_as: Option<CheckId>,
        /// Whether a pass on this tree in another run will do.
        pub may_remember: bool,
        /// Whether the caches must hold nothing that was made for another change.
        pub is_clean: bool,
        /// Whether work has been redone, so that the caches may hold what a rejected round left.
        pub follows_rework: bool,
    },

    /// Runs the project's set-up command on a clean checkout of `commit`.
    SetUp -> CommandResult {
        pub commit: Commit,
    },

    /// Says why a role would not be allowed to run this shell line, if it would not.
    VetCommand -> Option<String> {
        pub command: String,
    },

    /// Runs a shell line that an agent wrote, on a checkout that no check uses.
    RunRecipe -> CommandResult {
        pub command: String,
        pub commit: Commit,
        /// With the person's consent it may take as long as a check.
        pub has_consent: bool,
    },

    /// Runs the repository's commit hooks as if `head` were being committed on `base`.
    RunHooks -> Hooked {
        pub base: Commit,
        pub head: Commit,
        pub message: String,
        /// The branch for what the hooks change.
        pub branch: String,
    },

    /// Makes a child of `commit` in which `command` has regenerated the lock `file`.
    Relock -> Relocked {
        pub file: String,
        pub command: String,
        pub commit: Commit,
        pub branch: String,
    },

    /// Runs a slice's Apply on a clean checkout. Under one key it is never started twice.
    Deploy -> Deployed {
        pub command: String,
        pub commit: Commit,
    },

    /// Gives the slices in whose trees the person has made edits that no step has taken.
    FindEdits -> Vec<SliceId>,

    /// Gives the person a tree with the files of `start`, and with any edits that they have made there.
    OpenTree -> OpenedTree {
        pub slice: SliceId,
        pub start: Commit,
        pub branch: String,
    },

    /// Commits what the person has made of the tree that they were given in `dir`.
    TakeTree -> Commit {
        pub opened: OpenTree,
        pub dir: PathBuf,
    },

    /// Pushes, opens or merges a pull request, or posts a review, unless that has happened already.
    Publish -> Published {
        pub publication: Publication,
    },

    /// Waits until a pull request needs something, or nothing more. Only its end is logged.
    AwaitPull(PullWatch) -> Standing,

    /// Changes an open pull request, or says why GitHub refuses.
    EditPull -> Option<Reason> {
        pub remote: Remote,
        pub url: String,
        pub edit: PullEdit,
    },

    /// Counts the lines of each file, or the files of each folder.
    MeasurePaths -> Vec<Extent> {
        pub commit: Commit,
        pub paths: Vec<RepoPath>,
    },

    MakeDiff -> Diff {
        pub from: Commit,
        pub to: Commit,
    },

    /// A diff without its patch.
    ListChanges -> Vec<Change> {
        pub from: Commit,
        pub to: Commit,
    },

    /// Says what has become of each place in the commit `now`, if git can still tell.
    TraceLines -> Vec<Option<LineTrace>> {
        pub places: Vec<ShownLine>,
        pub now: Commit,
    },

    /// Gives those of `paths` that `commit` lacks.
    FindMissing -> Vec<RepoPath> {
        pub commit: Commit,
        pub paths: Vec<RepoPath>,
    },

    /// Makes a child of `onto` in which `paths` are as they are in `from`.
    Overlay -> Commit {
        pub onto: Commit,
        pub from: Commit,
        pub paths: Vec<String>,
        pub branch: String,
    },

    /// Makes a child of `code` in which every file, or part of a file, that is not code is as
    /// `tests` has it. It gives `code` itself if nothing of that kind differs.
    Mix -> Mixed {
        pub code: Commit,
        pub tests: Commit,
        /// The shell lines of all the run's checks.
        pub commands: Vec<String>,
        pub branch: String,
    },

    /// Makes a child of `onto` with the change from `base` to `head`, unless that conflicts.
    Rebase -> Rebased {
        pub base: Commit,
        pub head: Commit,
        pub onto: Commit,
        pub branch: String,
    },

    /// As [`Rebase`], but a conflict gives a commit too, with both sides between markers.
    Merge(Rebase) -> Merged,

    /// Gives those of `paths` that have gained conflict markers between `base` and `head`.
    FindMarkers -> Vec<RepoPath> {
        pub base: Commit,
        pub head: Commit,
        pub paths: Vec<RepoPath>,
    },

    /// Finds what looks like a secret in any of these commits.
    FindLeaks -> Vec<Leak> {
        pub parent: Commit,
        pub commits: Vec<NewCommit>,
    },

    /// Finds out whether a change on `base` could go as far as `reach`, and changes nothing.
    TryDelivery -> Deliverable {
        pub remote: Remote,
        pub reach: Reach,
        pub into: String,
        pub base: Commit,
    },

    /// Counts the commits up to `commit` that the remote lacked when it was last fetched from.
    CountUnpushed -> usize {
        pub remote: Remote,
        pub commit: Commit,
    },

    [beside the log]

    ReadClock -> Timestamp,

    /// Takes what the person has said since the last such step.
    Listen -> Vec<Remark>,

    /// Names the agents that could build in place of `agent`, or of the role's own if that is `None`.
    ListOtherBuilders -> Vec<String> {
        pub agent: Option<String>,
    },

    /// Makes every open question lapse.
    WithdrawQuestions -> (),

    /// Remembers, beyond this run, that the person confirmed the configuration with this hash.
    TrustConfig -> () {
        pub config: Hash,
    },

    /// Reads what the repository tells agents.
    TakeSurvey -> Survey {
        pub base: Commit,
    },

    /// Commits the person's uncommitted work on `tip`, on one of the run's branches.
    Snapshot -> Commit {
        pub tip: Commit,
        pub branch: String,
    },

    /// Puts one of the run's branches at a commit that another run made.
    Adopt -> () {
        pub commit: Commit,
        pub branch: String,
    },

    /// Reads the tip of the branch that the run started from.
    ReadTip -> Commit,

    ReadDesign -> Revision {
        pub file: DesignFile,
    },

    WriteDesign -> Revision {
        pub file: DesignFile,
        pub text: String,
    },

    /// Puts the design in the person's checkout, over no other file, and gives its path.
    SaveDesign -> String {
        pub design: NamedDesign,
    },

    /// Makes a child of `head` that has the design's file.
    AddDesign -> Commit {
        pub head: Commit,
        pub design: NamedDesign,
        pub branch: String,
    },

    /// Puts the text that lands in the person's own file of the design, where no commit will.
    WriteBackDesign -> () {
        pub design: NamedDesign,
        /// The commit that the change lands on. `None` leaves the checkout alone.
        pub base: Option<Commit>,
    },

    /// Makes commits in the person's name, one on the other, on `branch`. The last carries the
    /// receipt.
    MakeCommits -> Vec<ObjectId> {
        pub parent: Commit,
        pub commits: Vec<NewCommit>,
        pub proof: Proof,
        pub branch: String,
    },

    /// Makes a commit on `head` in the person's name, on `branch`. Its receipt is for the whole
    /// change from `base`, which it merges if `head` lacks that.
    MakeRevision -> Commit {
        pub head: ObjectId,
        pub base: Commit,
        pub commit: NewCommit,
        pub proof: Proof,
        pub branch: String,
    },

    /// Moves `branch` on to `to`, unless the person has moved it or has files in the way.
    FastForward -> () {
        pub branch: String,
        pub from: Commit,
        pub to: Commit,
        /// The run's branch that has held `to` so far. It is deleted if `branch` moves.
        pub spent: String,
    },

    /// Fast-forwards the branch that the run started from, and deletes the run's `spent` branches.
    Land -> Landing {
        pub from: Commit,
        pub to: Commit,
        pub spent: Vec<String>,
    },

    /// As [`Land`], but makes the change in the checkout's files alone, if the branch is still at
    /// `tip`.
    Apply -> Landing {
        pub tip: Commit,
        pub change: Land,
    },
}

/// The files that an agent has during a turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Workspace {
    Empty,
    Read(Commit),
    /// The role may run and change anything there, and none of it is kept.
    Throwaway(Commit),
    /// What the role leaves is committed on `branch`. Its own files are kept even if ignored.
    Write {
        start: Commit,
        branch: String,
    },
}

/// What the tree that a check runs on stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckPurpose {
    /// The code before the change, with or without the new tests.
    Before,
    /// The base, for a check of the project's own. Its result is not needed yet, so it runs in the
    /// background.
    Baseline,
    #[default]
    Change,
    /// One commit's code with another's tests, which munjigi has put together.
    Trial,
}

#[derive(Clone, Debug, Serialize)]
pub struct NamedDesign {
    pub revision: Revision,
    /// A file name without its extension.
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NewCommit {
    pub tree: ObjectId,
    pub message: String,
}
