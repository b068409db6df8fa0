//! The word for each variant of the enums that are shown by name.

use munjigi_app::State;
use munjigi_protocol::{
    Act, BreachKind, Category, Channel, CheckOutcome, DefectKind, Delivery, Flaw, FollowupKind,
    Grade, LessonSource, Moment, Origin, Owner, Phase, Product, QaVerdict, Refusal, ReportFlaw,
    ReproductionOutcome, ReviewOutcome, Risk, Role, SeatKind, Severity, SliceState,
};

use crate::{Id, id};

pub trait Named {
    fn id(&self) -> Id;
}

/// Gives each variant the message `FAMILY-WORD`. A variant that is left out does not compile.
macro_rules! named {
    ($($type:ident as $family:literal { $($variant:ident $word:literal),* })*) => {$(
        impl Named for $type {
            fn id(&self) -> Id {
                match self {
                    $(Self::$variant { .. } => id!(concat!($family, "-", $word))),*
                }
            }
        }
    )*};
}

named! {
    Act as "act" { Push "push", PullRequest "pull-request", Merge "merge", Enqueue "enqueue", Comments "review", Replies "replies" }
    BreachKind as "breach" {
        Undeclared "undeclared", Test "test", DecidesChecks "decides", UndoesPerson "undoes",
        LinkLeavesRepository "link", Unstorable "unstorable"
    }
    Category as "category" {
        Decision "decision", Clarification "clarification", Alternatives "alternatives", Risk "risk"
    }
    Channel as "answered" {
        Terminal "terminal", Command "command", Flag "flag", Relayed "relayed", Browser "browser"
    }
    CheckOutcome as "receipt" {
        RedThenGreen "red-then-green", TakenForRedThenGreen "taken-for-red", Green "green",
        NoNewFailures "no-new-failures", Judged "judged", Waived "waived"
    }
    DefectKind as "defect" {
        Bug "bug", MissingTest "missing_test", DesignFlaw "design_flaw", BadFinding "bad_finding"
    }
    Delivery as "delivery" {
        Repositories "repositories", Slices "slices", StackedSlices "stacked_slices", Apply "apply", AppliedBy "applied_by",
        BlastRadius "blast_radius"
    }
    Flaw as "flaw" {
        AlreadyPasses "passes", AlreadyFails "fails", CannotStart "cannot-start",
        TimesOut "times-out", RunsNoTest "runs-no-test"
    }
    FollowupKind as "triaged" {
        Question "question", Tweak "tweak", Bug "bug", Change "change", Feature "feature"
    }
    Grade as "grade" { Verified "verified", Refuted "refuted", Deferred "deferred" }
    LessonSource as "learn" { Finding "finding", Correction "correction" }
    Moment as "tour" { Design "design", Build "build", Land "land" }
    Origin as "facets" { BuiltIn "built-in", User "yours", Repository "repository" }
    Owner as "owner" {
        FixNow "fix_now", OpenIssue "open_issue", BeforeBuild "before_build",
        AfterBuild "after_build", Rejected "rejected"
    }
    Phase as "phase" {
        Reproduction "reproduction", Roster "roster", Research "research", Proposals "proposals",
        CrossReview "cross_review", Measurement "measurement", Synthesis "synthesis",
        Fidelity "fidelity", Walkthrough "walkthrough", Refinement "refinement",
        Coherence "coherence", Review "review"
    }
    Product as "accepted" { Tests "tests", Code "code" }
    QaVerdict as "receipt-qa" { Passed "passed", Overruled "overruled" }
    Refusal as "refusal" {
        Secret "secret", NeverCommitted "never_committed", AgentSettings "agent_settings"
    }
    ReportFlaw as "shortfall" { Missing "no-report", CutShort "cut-short", TooLarge "too-large" }
    ReproductionOutcome as "finding" {
        Fails "reproduced", Passes "not-reproduced", NotRun "not-tried"
    }
    ReviewOutcome as "receipt" {
        Passed "passed", Conditional "conditional", Owed "owed", Unreviewed "unreviewed",
        Overruled "overruled"
    }
    Risk as "risk" {
        SharedContract "shared_contract", PublicApi "public_api", DatabaseSchema "database_schema",
        Auth "auth", OutsideService "outside_service", Concurrency "concurrency"
    }
    Role as "role" {
        Interviewer "interviewer", Architect "architect", PlanReviewer "plan_reviewer",
        Tester "tester", Builder "builder", Reviewer "reviewer", Lead "lead", Explorer "explorer",
        Seat "seat", Auditor "auditor", Critic "critic", TestDesigner "test_designer",
        TestReviewer "test_reviewer", Arbiter "arbiter", Brainstormer "brainstormer", Qa "qa"
    }
    SeatKind as "seat" { Domain "domain", Verification "verification", Reproduction "reproduction" }
    Severity as "severity" { Critical "critical", Major "major", Minor "minor", Nit "nit" }
    SliceState as "slice-state" {
        Pending "pending", BlockedByTask "blocked_by_task", Exploring "exploring",
        InProgress "in_progress", Blocked "blocked", Unblocking "unblocking", Submitted "submitted",
        InReview "in_review", InTestDesign "in_test_design", InTesting "in_testing",
        InVerification "in_verification", Complete "complete"
    }
    State as "state" {
        Running "running", Waiting "waiting", Interrupted "interrupted", Done "done",
        Failed "failed", Aborted "aborted"
    }
}
