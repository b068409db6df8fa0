//! The fields, and what their values look like.

use super::Term;

named! {
    /// The fields of reproductions, claims and issues are listed in the order in which they are
    /// written.
    pub enum Field {
        Run = "Run", "실행";
        Judge = "Judge", "검토 기준";
        Proves = "Proves", "증명 대상";
        Before = "Before", "구현 전";
        Resource = "Resource", "전용 자원";

        SliceCount = "Slice count", "슬라이스 수";
        Files = "Files", "선언 파일";
        Tests = "Tests", "테스트 파일";
        Checks = "Checks", "합격 조건";
        Permissions = "Permissions", "허용 권한";
        Skills = "Skills", "사용 스킬", "Skill";
        After = "After", "선행";
        AfterReason = "After reason", "선행 사유";
        MergeAfter = "Merge after", "머지 순서";
        MergeReason = "Merge reason", "머지 순서 사유";
        Stage = "Stage", "스킬";
        Repo = "Repo", "레포";
        Cutpoint = "Cutpoint", "절단점";
        Review = "Review", "리뷰 정책";
        Apply = "Apply", "적용 명령";
        AppliedBy = "Applied by", "적용 주체";
        BlastRadius = "Blast radius", "폭발 반경";
        Deferred = "Deferred", "잔여 항목";
        SizeReason = "Size reason", "크기 사유";
        MixReason = "Mix reason", "권한 혼합 사유";
        Screens = "Screens", "화면";
        AcceptedLabels = "Accepted labels", "라벨 인정";

        TicketCount = "Ticket count", "티켓 수";
        CriticalPath = "Critical path", "임계 경로";
        Width = "Parallel width", "병렬 폭";
        DepthReason = "Depth reason", "깊이 사유";
        Provides = "Provides", "제공 계약";
        Consumes = "Consumes", "소비 계약";

        Steps = "Steps to reproduce", "재현 절차";
        Symptom = "Observed symptom", "관측된 증상";
        RootCause = "Root cause", "근본 원인";
        Evidence = "Evidence grade", "근거 등급";
        Blocker = "Reproduction blocker", "재현 차단요인";

        Claim = "Claim", "주장";
        Kind = "Claim kind", "분류";
        DeferredBecause = "Deferred because", "잔여 사유";
        BlockedBy = "Blocked by", "차단 사유";
        Procedure = "Procedure", "검증 절차";
        Recipe = "Recipe", "검증 레시피";
        Expected = "Expected result", "기대 결과";
        Observed = "Observed result", "관측 결과";
        ObservedAt = "Observed at", "관측 일시";
        IfFalse = "If false", "실패 시 영향";
        Grade = "Grade", "검증 등급";
        BuildRecord = "Build record", "구현 시 검증 기록";
        Affects = "Affected decision", "영향 결정";
        ValidWhile = "Valid while", "유효 조건";
        ValidityNote = "Validity note", "유효성 노트";
        Needs = "Needs", "필요한 것";
        VerifyWhen = "Verify when", "검증 시점";
        Caution = "Run caution", "실행 주의";
        Estimate = "Time estimate", "예상 소요";
        ObserveWhen = "Observe when", "관측 시점";

        Status = "Status", "상태";
        Category = "Category", "Category";
        SurfacedAt = "Surfaced at", "Surfaced-at";
        Parent = "Parent", "Parent";
        Reason = "Reason", "Reason", "사유";
        Investigation = "Investigation", "자동조사 요약";
        Disposition = "Disposition", "구현 처분";
        DiscretionRule = "Discretion rule", "재량 기준";
        Reaches = "Slices reached", "닿는 슬라이스";
    }
}

/// What a value is, which decides how far below its field line it can go on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Line,
    Command,
    List,
    Text,
}

impl Field {
    pub(crate) fn shape(self) -> Shape {
        use Field::*;
        match self {
            Run | Apply => Shape::Command,
            Proves | Files | Tests | Checks | After | MergeAfter | BlastRadius | Deferred
            | Permissions | Skills | Screens | AcceptedLabels | Reaches | CriticalPath
            | Provides | Consumes => Shape::List,
            Before | Resource | SliceCount | Stage | Repo | Cutpoint | Review | AppliedBy
            | ObservedAt | Category | SurfacedAt | Parent | TicketCount | Width => Shape::Line,
            _ if !self.terms().is_empty() => Shape::Line,
            _ => Shape::Text,
        }
    }

    /// The fixed values of a record's field; none for free text.
    pub(crate) fn terms(self) -> &'static [Term] {
        use Term::*;
        match self {
            Self::Evidence => &[Confirmed, Hypothesis],
            Self::Kind => &[StaticFact, Measurement, External, Behaviour, Prototype],
            Self::DeferredBecause => &[NeedsBuild, Blocked, OutOfBudget, Excluded],
            Self::Grade => &[Verified, Refuted, Deferred, Drifted, Unverified],
            Self::VerifyWhen => &[BeforeBuild, DuringBuild, AfterBuild],
            Self::Status => &[Pending, Investigating, AwaitingDecision, Resolved, OnHold, Dropped],
            Self::Disposition => &[Discretion, DecideFirst, Unrelated],
            _ => &[],
        }
    }

    /// The field that people mean by a name that is not one.
    pub(crate) fn mistaken_for(folded_key: &str) -> Option<Self> {
        Some(match folded_key {
            "command" | "명령" => Self::Run,
            "paths" | "파일" => Self::Files,
            "testfile" | "testfiles" => Self::Tests,
            "dependson" => Self::After,
            "mergeorder" => Self::MergeAfter,
            "mergeafterreason" => Self::MergeReason,
            "repository" => Self::Repo,
            "reviewpolicy" => Self::Review,
            _ => return None,
        })
    }
}
