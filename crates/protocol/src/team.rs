//! A design team: how large the work is, who sits on it, and what it asks and tells the person.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Choice, Hash, Reason, Revision, SliceId, Suggestion};

/// How much process a change gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    Auto,
    #[default]
    Quick,
    Team,
}

/// What the interviewer found of the work's size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sizing {
    pub surfaces: Vec<String>,
    pub repositories: u32,
    pub risks: Vec<Risk>,
}

impl Sizing {
    /// Whether one architect will do. A team is for breadth, or for several risks.
    pub fn is_small(&self) -> bool {
        // Whatever is public is also a contract with its callers, and that is a single risk.
        let kind =
            |risk: &Risk| if *risk == Risk::PublicApi { Risk::SharedContract } else { *risk };
        let has_several_risks = self.risks.windows(2).any(|two| kind(&two[0]) != kind(&two[1]));
        self.surfaces.len() <= 1 && self.repositories <= 1 && !has_several_risks
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    SharedContract,
    PublicApi,
    DatabaseSchema,
    Auth,
    OutsideService,
    Concurrency,
}

/// What only the person knows of how the work is to land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    Repositories,
    Slices,
    /// As `Slices`, where the configuration has given each slice a pull request already.
    StackedSlices,
    Apply,
    AppliedBy,
    BlastRadius,
}

/// How many agent calls a run will take, if nothing is sent back or revised.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunCalls {
    /// From the run's first call to its last, with one slice if it builds any.
    pub total: usize,
    /// What each further slice adds. `None` if the run ends with the design.
    pub per_slice: Option<usize>,
}

/// A team's members, in the shape of the file that the person edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    /// Questions of fact. One explorer answers each before the debate.
    pub research: Vec<String>,
    pub seats: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub name: String,
    pub kind: SeatKind,
    pub scope: String,
    pub agent: Option<String>,
    pub model: Option<String>,
    /// Why this seat is needed if it is the fifth, or why it has a model of its own.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SeatKind {
    Domain,
    Verification,
    Reproduction,
}

/// One of several who play the same role side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// Counted from 1. Each has a tree of its own.
    pub number: usize,
    pub name: String,
    /// The agent to use in place of the role's.
    pub agent: Option<String>,
    pub model: Option<String>,
}

impl Player {
    /// A player with the role's own agent and model.
    pub fn named(name: impl Into<String>, number: usize) -> Self {
        Self { number, name: name.into(), agent: None, model: None }
    }

    pub fn numbered(noun: &str, number: usize) -> Self {
        Self::named(format!("{noun}-{number}"), number)
    }

    pub fn of(number: usize, seat: &Seat) -> Self {
        let Seat { name, agent, model, .. } = seat.clone();
        Self { number, name, agent, model }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Reproduction,
    Roster,
    Research,
    Proposals,
    CrossReview,
    Measurement,
    Synthesis,
    Fidelity,
    Walkthrough,
    Refinement,
    Coherence,
    Review,
}

/// What came of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Verified,
    Refuted,
    Deferred,
}

/// What an open issue wants of the person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(description = "")]
pub enum Category {
    #[default]
    Decision,
    Clarification,
    Alternatives,
    Risk,
}

/// One open issue, as the person is shown it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IssueCard {
    pub revision: Revision,
    /// How many issues are left, this one included.
    pub left: usize,
    /// The slices that cannot be built while it is open.
    pub holds: Vec<SliceId>,
    pub title: String,
    pub category: Category,
    pub why: String,
    pub investigation: String,
    pub suggestions: Vec<Suggestion>,
    /// The recommended option with its grounds, which end in a citation that was checked.
    pub recommended: Option<(Choice, String)>,
    /// Why it may be no issue at all. The question is then whether to drop it.
    pub moot: Option<String>,
}

/// A ticket of a base design, as it stood when its own design began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PinnedTicket {
    pub base: PathBuf,
    pub hash: Hash,
    /// The text of the Base constraints section.
    pub constraints: String,
}

/// Something that a team did or decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum TeamNote {
    SizedQuick,
    Reproduced { is_confirmed: bool },
    Unsourced { claim: String },
    Disputed { claim: String },
    Graded { id: String, claim: String, grade: Grade },
    SentBack { who: String, problems: Vec<Reason> },
    Gap(Gap),
    FollowUps { titles: Vec<String> },
    Folded { slice: String, into: String },
}

/// The person went on without this seat's answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gap {
    pub seat: String,
    pub phase: Phase,
}
