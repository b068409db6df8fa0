//! Evidence, findings, and the reasons for which work is sent back.

use serde::{Deserialize, Serialize};

use crate::{
    CheckId, CheckObstacle, Exit, Hash, Lens, ObjectId, Reason, RepoPath, Shortfall, TestNames,
    TestReport,
};

/// One run of one check by munjigi.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub check: CheckId,
    pub command: String,
    pub tree: ObjectId,
    pub exit: Exit,
    pub millis: u64,
    pub output: Hash,
    /// The part of the output that matters, for an agent.
    pub excerpt: String,
    /// The same in a few lines, for a person.
    pub gist: String,
    /// It passed only at the second try.
    pub flaked: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<CheckObstacle>,
    /// `None` if it is judged by its exit code alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tests: Option<TestReport>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<Shortfall>,
    /// The tests that it fails, if they all fail on the base too. Such a failure does not count.
    #[serde(default, skip_serializing_if = "TestNames::is_empty")]
    pub old_failures: TestNames,
    /// The tests that failed in one of two runs on this tree, and passed in the other.
    #[serde(default, skip_serializing_if = "TestNames::is_empty")]
    pub flaky: TestNames,
}

impl Evidence {
    /// Whether the check has nothing against the tree.
    pub fn holds(&self) -> bool {
        let is_excused = !self.old_failures.is_empty() || !self.flaky.is_empty();
        self.shortfall.is_none() && (self.exit.passed() || is_excused)
    }

    /// Whether tests ran to their end, so that another run can be compared with this one by name.
    pub fn is_comparable(&self) -> bool {
        self.tests.as_ref().is_some_and(TestReport::has_run_tests)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// `F1`, unique in the run. A finding keeps its id for as long as it remains.
    pub id: String,
    pub severity: Severity,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub problem: String,
    pub fix: String,
    /// Raised by an earlier review too.
    pub remaining: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lens: Option<Lens>,
    /// The latest run of the reviewer's shell line, if it gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reproduction: Option<Box<Reproduction>>,
}

/// What came of running the shell line that a reviewer gave for a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reproduction {
    /// Meant to exit non-zero for as long as the fault is there.
    pub command: String,
    pub outcome: ReproductionOutcome,
    /// The part of its output that matters, for an agent, or why it was not run.
    pub excerpt: String,
    /// The same in a few lines, for a person.
    pub gist: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReproductionOutcome {
    /// munjigi has seen the fault.
    Fails,
    Passes,
    /// It was not allowed, could not start or timed out, which says nothing about the fault.
    NotRun,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Critical,
    Major,
    Minor,
    Nit,
}

impl Severity {
    pub fn blocks(self) -> bool {
        matches!(self, Self::Critical | Self::Major)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub grounds: String,
    pub findings: Vec<Finding>,
    /// The ids of earlier findings that this review no longer has.
    pub resolved: Vec<String>,
}

impl Review {
    pub fn blocking(&self) -> Vec<Finding> {
        self.findings.iter().filter(|finding| finding.severity.blocks()).cloned().collect()
    }
}

/// Why work goes back to its author.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "detail", rename_all = "snake_case")]
pub enum Rejection {
    Lint(Vec<Reason>),
    Lane(Vec<Breach>),
    MissingTests(Vec<RepoPath>),
    NotRed(Vec<UnsoundCheck>),
    /// A fix's check was waiting for a new test, and does not fail on the old code even with that
    /// test.
    NeverRed(Vec<UnsoundCheck>),
    EmptyChange,
    Checks(Vec<Evidence>),
    Hooks(Box<Evidence>),
    Findings(Vec<Finding>),
    /// These files still hold conflict markers.
    Markers(Vec<RepoPath>),
    /// What a builder said of its work does not hold up.
    Submission(Vec<Reason>),
    /// The ids of the person's comments that have no reply.
    Unanswered(Vec<String>),
}

/// A change that the role may not make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breach {
    pub path: String,
    pub kind: BreachKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BreachKind {
    Undeclared,
    Test,
    /// It decides a check or a commit hook, and nobody named it. The role may ask for it.
    DecidesChecks,
    UndoesPerson,
    LinkLeavesRepository,
    /// Git cannot store the change: it is in a submodule or a nested repository, unreadable, or no
    /// ordinary file.
    Unstorable,
}

/// A check that did not behave, before any building, as the design says it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnsoundCheck {
    pub flaw: Flaw,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    AlreadyPasses,
    AlreadyFails,
    CannotStart,
    TimesOut,
    RunsNoTest,
}
