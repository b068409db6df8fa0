//! What an agent says is so, with the means to find out.

use std::fmt::{self, Display};

use munjigi_protocol::RepoPath;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Unfit, Validity, all_have_text, given, require};

const MOST_CLAIMS: usize = 6;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Claim {
    /// A few words.
    pub(crate) title: String,
    /// One sentence that can turn out false.
    pub(crate) statement: String,
    /// By what the recipe does: search the files (`static_fact`), run the project's tools
    /// (`measurement`), ask something outside (`external`), drive today's code (`behaviour`), or
    /// try a change (`prototype`).
    pub(crate) kind: Kind,
    #[serde(flatten)]
    pub(crate) trial: Trial,
    /// The decision that would change if it were false.
    pub(crate) affects: String,
    /// Only when the recipe cannot run before the change is built: what it needs.
    pub(crate) needs_build: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    StaticFact,
    Measurement,
    External,
    Behaviour,
    Prototype,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Trial {
    /// A `sh` script.
    pub(crate) recipe: String,
    /// Whether it is expected to exit 0.
    pub(crate) succeeds: bool,
    /// Text that its output is expected to contain. Required when it is expected to fail.
    pub(crate) output: Option<String>,
    /// Only if it costs money, changes something outside its folder, or takes over ten minutes: how.
    pub(crate) caution: Option<String>,
}

impl Trial {
    /// Fails if running the recipe would show nothing.
    pub(crate) fn validate(&self) -> Validity {
        let is_staged = |command: &str| {
            let program = command.split_whitespace().next().unwrap_or(":");
            ["echo", "printf", "true", "false", "exit", ":"].contains(&program)
                && !command.contains("$(")
                && !command.contains('`')
        };
        let mut commands = self.recipe.split([';', '\n', '&', '|']);
        require(!commands.all(is_staged), Unfit::RecipeReadsNothing)?;
        require(munjigi_design::temporary_paths(&self.recipe).is_empty(), Unfit::RecipeUsesTmp)?;
        require(self.succeeds || given(&self.output).is_some(), Unfit::FailureWithoutOutput)
    }
}

pub(super) fn validate(claims: &[Claim]) -> Validity {
    require(claims.len() <= MOST_CLAIMS, Unfit::OverSixClaims)?;
    let is_whole = |it: &Claim| all_have_text([&it.title, &it.statement, &it.affects]);
    require(claims.iter().all(is_whole), Unfit::ClaimFields)
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Citation {
    #[schemars(with = "String")]
    pub(crate) path: RepoPath,
    pub(crate) line: Option<usize>,
}

impl Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Script {
    /// A `sh` script. Null if no script can carry out the recipe.
    pub(crate) script: Option<String>,
}

impl Answer for Script {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        let Some(script) = given(&self.script) else { return Ok(()) };
        Trial { recipe: script.to_owned(), succeeds: true, output: None, caution: None }.validate()
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Attempt {
    pub(crate) trial: Option<Trial>,
    /// What goes wrong, in a sentence.
    #[serde(default)]
    pub(crate) symptom: String,
    /// With file and line.
    #[serde(default)]
    pub(crate) cause: String,
    /// In place of `trial`: what keeps it from being run here, and what that would take.
    pub(crate) blocker: Option<String>,
}

impl Answer for Attempt {
    fn validate(&self) -> Validity {
        let is_whole = all_have_text([&self.symptom, &self.cause]);
        require(is_whole, Unfit::LacksTwo { first: "symptom", second: "cause" })?;
        let Some(trial) = &self.trial else {
            return require(given(&self.blocker).is_some(), Unfit::TrialOrBlocker);
        };
        require(given(&trial.output).is_some(), Unfit::OutputIsNoSymptom)?;
        trial.validate()
    }
}
