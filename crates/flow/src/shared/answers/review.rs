//! The answer of a reviewer, a design's reviewer, a critic or an arbiter.

use munjigi_protocol::{Reproduction, Severity};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Judgement {
    verdict: Verdict,
    /// What you read, and why it supports the verdict.
    pub(crate) grounds: String,
    pub(crate) findings: Vec<RaisedFinding>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Pass,
    Fail,
    Blocked,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct RaisedFinding {
    #[schemars(with = "String", extend("enum" = ["critical", "major", "minor", "nit"]))]
    pub(crate) severity: Severity,
    /// A path from the current folder; null for the design itself.
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u32>,
    pub(crate) problem: String,
    /// A direction, not a patch.
    pub(crate) fix: String,
    /// Only when the prompt lists earlier findings: the id of the one that this repeats.
    pub(crate) repeats: Option<String>,
    /// Only when the prompt asks for it: a shell line that exits non-zero while the fault is there.
    pub(crate) reproduce: Option<String>,
    // Only munjigi says what came of `reproduce`, so an answer cannot set this.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    pub(crate) reproduction: Option<Box<Reproduction>>,
}

impl Answer for Judgement {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        require(has_text(&self.grounds), Unfit::EmptyField("grounds"))?;
        let stated = self.findings.iter().all(|finding| has_text(&finding.problem));
        require(stated, Unfit::EmptyFinding)?;
        let blocking = self.findings.iter().any(|finding| finding.severity.blocks());
        match self.verdict {
            Verdict::Pass => require(!blocking, Unfit::PassWithBlocker),
            Verdict::Fail => require(blocking, Unfit::FailWithoutBlocker),
            Verdict::Blocked => Ok(()),
        }
    }

    fn blocked(&self) -> Option<&str> {
        (self.verdict == Verdict::Blocked).then_some(&self.grounds)
    }
}

impl Judgement {
    /// `None` if the reviewer could not tell.
    pub(crate) fn passes(&self) -> Option<bool> {
        (self.verdict != Verdict::Blocked).then_some(self.verdict == Verdict::Pass)
    }
}

// Here `blocked` is a result like the others: it leaves the claim unsettled.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct ClaimJudgement(pub(crate) Judgement);

impl Answer for ClaimJudgement {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        self.0.validate()
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Critique {
    /// What you tried to break it with.
    grounds: String,
    failures: Vec<Failure>,
}

#[derive(Deserialize, JsonSchema)]
struct Failure {
    #[schemars(with = "String", extend("enum" = ["critical", "major", "minor"]))]
    severity: Severity,
    /// A path from the current folder; null for the design itself.
    file: Option<String>,
    line: Option<u32>,
    /// The input or situation, and what then goes wrong.
    problem: String,
    /// Only when the prompt lists earlier failures: the id of the one that this repeats.
    repeats: Option<String>,
}

impl Answer for Critique {
    fn validate(&self) -> Validity {
        require(has_text(&self.grounds), Unfit::EmptyField("grounds"))?;
        require(self.failures.iter().all(|f| has_text(&f.problem)), Unfit::AnEmptyField("problem"))
    }
}

impl From<Critique> for Judgement {
    fn from(Critique { grounds, failures }: Critique) -> Self {
        let blocks = failures.iter().any(|failure| failure.severity.blocks());
        let remark = |Failure { severity, file, line, problem, repeats }| RaisedFinding {
            severity,
            file,
            line,
            problem,
            fix: String::new(),
            repeats,
            reproduce: None,
            reproduction: None,
        };
        let verdict = if blocks { Verdict::Fail } else { Verdict::Pass };
        Self { verdict, grounds, findings: failures.into_iter().map(remark).collect() }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct DesignJudgement {
    #[serde(flatten)]
    pub(crate) judgement: Judgement,
    /// Only with `fail`: questions of fact that explorers must answer before it can be mended.
    #[serde(default)]
    pub(crate) research: Vec<String>,
}

impl Answer for DesignJudgement {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        self.judgement.validate()?;
        require(self.research.len() <= 2, Unfit::OverTwoQuestions)
    }

    fn blocked(&self) -> Option<&str> {
        self.judgement.blocked()
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct DiffJudgement {
    #[serde(flatten)]
    pub(crate) judgement: Judgement,
    /// For the author.
    #[serde(default)]
    pub(crate) questions: Vec<Query>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Query {
    /// A path from the current folder.
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u32>,
    pub(crate) question: String,
}

impl Answer for DiffJudgement {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        self.judgement.validate()?;
        let stated = self.questions.iter().all(|it| has_text(&it.question));
        require(stated, Unfit::AnEmptyField("question"))
    }

    fn blocked(&self) -> Option<&str> {
        self.judgement.blocked()
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Arbitration {
    pub(crate) ruling: Ruling,
    /// What you read, with files and lines, and why it decides the matter or cannot.
    pub(crate) grounds: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ruling {
    Stands,
    Dismissed,
    Undecided,
}

impl Answer for Arbitration {
    const HAS_BLOCKED_FIELD: bool = false;

    fn validate(&self) -> Validity {
        require(has_text(&self.grounds), Unfit::EmptyField("grounds"))
    }
}
