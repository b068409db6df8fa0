//! Why the application did not do what the person asked, and what it warns of when it does.
//! `views` puts both into words.

use std::error::Error as StdError;
use std::io;
use std::path::PathBuf;

use munjigi_design::Problem;
use munjigi_facets::SkippedFile;
use munjigi_protocol::{
    Cause, CheckId, FacetId, ObjectId, PathError, Reason, RepoPath, RunId, RunOrigin, SliceId,
};

use crate::commands::reviewing::BadComments;
use crate::commands::undo::CannotUndo;
use crate::queue::QueueFailure;
use crate::{Error, GitError, Stale};

pub enum Failure {
    Run(Error),
    Guard(munjigi_guard::Error),
    Prune(munjigi_prune::Error),
    // A step failed with an error that is none of the above.
    Step(Box<dyn StdError + Send + Sync>),

    CannotUndo(CannotUndo),
    Stale(Box<Stale>),
    BadComments(BadComments),
    Queue(QueueFailure),

    // Who is asking
    NotThePerson,
    ChatSandbox(PathBuf),
    NotInCheckout(PathBuf),

    // Files and folders
    NoCurrentFolder(io::Error),
    NoOwnBinary(io::Error),
    NoStateFolder,
    NoTrashFolder,
    Unreadable {
        name: String,
        error: io::Error,
    },
    IdlePipe(PathBuf),
    Undecodable {
        name: String,
        problem: Problem,
    },
    NotAPlainFile(PathBuf),
    BadPath {
        path: PathBuf,
        why: PathError,
    },
    EmptyAttachment(PathBuf),
    UnknownAttachment {
        path: PathBuf,
        line: usize,
    },
    LargeAttachment(PathBuf),
    TooManyAttachments,

    // The configuration
    UnknownKey {
        file: String,
        line: usize,
        key: String,
        known: Vec<String>,
    },
    UnknownValue {
        file: String,
        line: usize,
        value: String,
        known: Vec<String>,
    },
    BadConfigLine {
        file: String,
        line: usize,
        why: String,
        text: String,
    },
    ConfigsClash(String),
    BadProgramRow(String),
    AgentWithoutCommand(String),
    UndefinedAgent {
        name: String,
        known: Vec<String>,
    },
    CheckWithoutCommand(CheckId),
    BadService(String),
    BadDollars,
    NoConfigFolder,
    ConfigExists(PathBuf),
    ConfigUnwritable {
        file: PathBuf,
        error: io::Error,
    },

    // Starting a run
    EmptyRequest,
    EmptyCheck,
    EmptyDesign(PathBuf),
    UnsoundDesign {
        file: PathBuf,
        purpose: DesignPurpose,
        errors: Vec<Problem>,
    },
    FixHasNoDesign,
    /// `--wait` was given for a change that is to reach no pull request.
    NothingToWaitFor,
    BaseNeedsTeam,
    BaseOfTicket,
    BaseUnbuildable {
        file: PathBuf,
        ticket: String,
    },
    BaseUndecided(Vec<String>),
    NoSuchTicket {
        file: PathBuf,
        id: String,
        known: Vec<String>,
    },
    MissingVariable(String),
    MissingFile(RepoPath),
    CopyIsCommitted(RepoPath),
    NoRemote,
    NoCheckoutOf(String),
    NoSuchFolder(PathBuf),
    CheckoutUnusable {
        name: String,
        why: Box<Failure>,
    },
    CannotDetach {
        run: RunId,
        said: String,
    },

    // Following a run up
    NothingToFollow,
    NotDone(RunId),
    FlagsNeedNewRun(RunId),
    NotPulled {
        run: RunId,
        branch: String,
    },
    PullRequestClosed(u64),
    NoComments(u64),
    BranchBehind {
        branch: String,
        number: u64,
    },

    // Rewinding a run
    Aborted(RunId),
    NoSuchCheckpoint {
        run: RunId,
        name: String,
        known: Vec<String>,
    },
    NoSuchAgent {
        name: String,
        known: Vec<String>,
    },
    CheckpointGone {
        name: String,
        why: GitError,
    },

    // Reviewing a diff
    PostNeedsPullRequest,
    NoDifference,
    NoForge,
    ForeignPullRequest {
        url: String,
    },
    NoParent(ObjectId),
    NoCommonHistory,

    // Steering a run
    NothingToSay,
    AmendAfterEnd(RunId),
    NoDesignToAmend,
    ChecksAreInDesign,
    DesignUnchanged(PathBuf),
    NothingBuilt,
    NoSuchDiff,
    OtherTreeOpen(SliceId),
    NoSlices,
    WhichSlice(Vec<SliceId>),
    NoSuchSlice {
        name: String,
        known: Vec<SliceId>,
    },
    ChecksInterrupted,

    // Facets and lessons
    BadFacet(SkippedFile),
    NoSuchPrompt {
        name: String,
        known: Vec<String>,
    },
    PromptNotSent {
        name: String,
        run: RunId,
    },
    NoSuchFacet {
        name: String,
        known: Vec<String>,
    },
    WhichFacet {
        name: String,
        names: Vec<FacetId>,
    },
    NoFacetFolder,
    FacetExists(PathBuf),
    FacetUnwritable {
        file: PathBuf,
        error: io::Error,
    },
    NoSuchProposal {
        id: String,
        known: Vec<String>,
    },
    EmptyRule,
    SensorHasNoWords,
    SensorUnchanged {
        sensor: String,
        file: PathBuf,
        why: String,
    },
}

/// What a design file was read for.
#[derive(Clone, Copy)]
pub enum DesignPurpose {
    Build,
    Amendment,
    Ticket,
}

/// Something that the person should know, and that does not stop the command.
pub enum Warning {
    FacetSkipped(SkippedFile),
    UnknownFacetOff(String),
    CheckoutUnusable { name: String, why: Failure },
    EmptySubmodules(Vec<String>),
    AgentReportsNoCost(String),
    RepositoryRenamed { old: String, new: String },
    GoesUpstream(String),
    ThreadsGetNoReply,
    BaseUnpushed(usize),
    FixHasNoCheck,
    SecretInRequest(Reason),
    StrangersText(String),
    UncommittedIncluded(Vec<String>),
    UncommittedLeftOut(Vec<String>),
    RequestNamesUncommitted(Vec<String>),
    FollowsOnBranch { current: String, branch: String },
    FollowsFinishedRun { run: RunId, waiting: RunId },
    Rewound { run: RunId, origin: RunOrigin },
    ReviewsDiff { from: ObjectId, to: ObjectId },
    ReviewsUncommitted,
    EditWaitsForAnswer,
    ChecksUntried(Failure),
    CheckObstructed { command: String, cause: Cause },
    CheckLacksSetup(String),
    CheckFails(String),
}

/// Takes each warning as it comes up, so that the person hears of it even if the command then fails.
pub type Warn<'a> = &'a dyn Fn(Warning);

impl Failure {
    pub fn of_step(error: Box<dyn StdError + Send + Sync>) -> Self {
        error.downcast().map_or_else(Self::Step, |error| Self::Run(*error))
    }
}

impl<E> From<E> for Failure
where
    Error: From<E>,
{
    fn from(error: E) -> Self {
        Self::Run(error.into())
    }
}

impl From<munjigi_guard::Error> for Failure {
    fn from(error: munjigi_guard::Error) -> Self {
        Self::Guard(error)
    }
}

impl From<munjigi_prune::Error> for Failure {
    fn from(error: munjigi_prune::Error) -> Self {
        Self::Prune(error)
    }
}

impl From<crate::ForgeError> for Failure {
    fn from(error: crate::ForgeError) -> Self {
        crate::GitError::from(error).into()
    }
}
