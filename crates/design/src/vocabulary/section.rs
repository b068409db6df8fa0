//! The sections, and the fields of their entries.

use munjigi_protocol::Language;

use super::{Field, Named, exact, nearest};

named! {
    /// In the order in which they are written.
    pub enum Section {
        Reproduction = "Reproduction", "재현·근본원인", "재현ㆍ근본원인";
        Requirements = "Requirements", "요구사항";
        OutOfScope = "Out of scope", "바꾸지 않는 것";
        BaseConstraints = "Base constraints", "베이스 제약";
        Architecture = "Architecture", "합의된 아키텍처";
        Decisions = "Decisions", "주요 결정사항과 근거";
        VerifiedClaims = "Verified claims", "검증 기록";
        OpenIssues = "Open issues", "미해결 이슈 / 트레이드오프", "미해결 이슈";
        DeferredClaims = "Deferred claims", "구현 시 검증 항목";
        TestDesign = "Test design", "테스트 설계";
        Checks = "Checks", "합격 조건";
        Slices = "Slices", "구현 슬라이싱";
        BuildOrder = "Build order", "권장 구현 순서";
        Contracts = "Ticket contracts", "티켓 간 계약";
        Tickets = "Ticket split", "티켓 분할";
    }
}

impl Section {
    /// How prose refers to it: `§Verified claims`.
    pub fn anchor(self, language: Language) -> String {
        format!("§{}", self.name(language))
    }

    pub(crate) fn of_heading(heading: &str) -> Option<Self> {
        exact(without_number(heading), Self::ALL)
    }

    pub(crate) fn near_heading(heading: &str) -> Option<Self> {
        nearest(without_number(heading), Self::ALL)
    }

    /// What one of its entries is called in a message.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Reproduction => "reproduction",
            Self::Requirements => "requirement",
            Self::VerifiedClaims | Self::DeferredClaims => "claim",
            Self::OpenIssues => "issue",
            Self::Checks => "check",
            Self::Slices => "slice",
            Self::Contracts => "contract",
            Self::Tickets => "ticket",
            _ => "entry",
        }
    }

    /// The letters before the number in the ids of its entries.
    pub(crate) fn id_prefix(self) -> &'static str {
        match self {
            Self::Requirements => "REQ",
            Self::VerifiedClaims => "V",
            Self::DeferredClaims => "R",
            Self::Checks => "C",
            Self::Contracts => "K",
            Self::Tickets => "T",
            _ => "",
        }
    }

    /// The heading of one of its entries, for a hint.
    pub(crate) fn example_heading(self) -> String {
        match self {
            Self::Slices => "### Slice A — Title".to_owned(),
            _ => format!("### {}1. Title", self.id_prefix()),
        }
    }

    /// The fields that its entries may have.
    #[rustfmt::skip]
    pub(crate) fn fields(self) -> &'static [Field] {
        use Field::*;
        match self {
            Self::Checks => &[Run, Judge, Proves, Before, Resource],
            Self::Slices => &[
                Files, Tests, Checks, After, AfterReason, MergeAfter, MergeReason, Stage, Repo,
                Cutpoint, Review, Apply, AppliedBy, BlastRadius, Deferred, SizeReason, MixReason,
                Screens, AcceptedLabels, Permissions, Skills, SliceCount,
            ],
            Self::Tickets => &[Files, Repo, After, AfterReason, Provides, Consumes],
            Self::Reproduction => &[Steps, Symptom, RootCause, Evidence, Blocker],
            Self::VerifiedClaims => &[
                Claim, Kind, Procedure, Expected, Observed, ObservedAt, Grade, Affects, ValidWhile,
                ValidityNote,
            ],
            Self::DeferredClaims => &[
                Claim, Kind, DeferredBecause, BlockedBy, Recipe, Expected, IfFalse, Grade,
                BuildRecord, Needs, VerifyWhen, Caution, Estimate, ObserveWhen,
            ],
            Self::OpenIssues => &[
                Status, Category, SurfacedAt, Parent, Reason, Investigation, Disposition,
                DiscretionRule, Reaches,
            ],
            _ => &[],
        }
    }
}

/// `heading` without a leading `6.`, `6.1`, `§6` or `IV.`.
fn without_number(heading: &str) -> &str {
    let rest = heading.trim_start_matches(|c: char| !c.is_alphabetic());
    let after_numeral = rest.trim_start_matches(['I', 'V', 'X']).strip_prefix(['.', ')']);
    after_numeral.unwrap_or(rest)
}
