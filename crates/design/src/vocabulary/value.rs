//! The fixed values of fields.

named! {
    /// What a check does on the tree before any slice is built.
    #[derive(Default, serde::Deserialize, schemars::JsonSchema)]
    #[serde(rename_all = "snake_case")]
    #[schemars(description = "")]
    pub enum Before {
        #[default]
        Fails = "fails", "실패", "fail";
        Passes = "passes", "통과", "pass";
    }
}

named! {
    /// The stage at which a slice enters.
    pub enum Stage {
        Design = "design", "design";
        DesignAudit = "design-audit", "design-audit";
        Implement = "implement", "implement";
        Review = "review", "review";
        Apply = "apply", "apply";
    }
}

named! {
    /// How far a slice may go, lowest first.
    pub enum Cutpoint {
        Commit = "commit", "커밋";
        Branch = "branch", "브랜치";
        Push = "push", "push";
        PullRequest = "PR", "PR", "pull request";
        Merge = "merge", "머지";
        Deploy = "deploy", "배포";
        StartAfterMerge = "start-after-merge", "머지후착수";
    }
}

named! {
    /// When a slice is reviewed, strictest first.
    pub enum ReviewPolicy {
        BeforeMerge = "before-merge", "선리뷰후머지", "review before merge";
        AfterMerge = "after-merge", "선머지후리뷰", "review after merge";
        None = "none", "리뷰없음", "no review";
    }
}

named! {
    /// Who runs a slice's Apply.
    pub enum Applier {
        Pipeline = "pipeline", "파이프라인";
        Person = "person", "사람", "human";
    }
}

named! {
    /// A fixed value in a reproduction, a claim or an open issue.
    pub enum Term {
        Confirmed = "confirmed", "확인됨(재현·관측)", "확인됨";
        Hypothesis = "hypothesis", "가설(추측)", "가설";

        StaticFact = "static fact", "정적 사실", "(a) 정적 사실";
        Measurement = "measurement", "실행 측정", "(b) 실행 측정";
        External = "external", "외부 환경", "(c) 외부 환경";
        Behaviour = "behaviour", "행동 가설", "(d) 행동 가설", "behavior";
        Prototype = "prototype", "미니 구현", "(e) 미니 구현";

        Verified = "verified", "검증됨(통과)";
        Refuted = "refuted", "반증됨(실패)";
        Unverified = "unverified", "미검증";
        Deferred = "deferred", "구현 시 검증";
        Drifted = "drifted", "검증불가(드리프트)";

        NeedsBuild = "needs the build", "구현 필요";
        Blocked = "blocked", "검증 차단";
        OutOfBudget = "out of budget", "예산 소진";
        Excluded = "excluded", "분류 제외";

        BeforeBuild = "before build", "구현 전";
        DuringBuild = "during build", "구현 중";
        AfterBuild = "after build", "구현 후";

        Pending = "pending", "대기";
        Investigating = "investigating", "조사중";
        AwaitingDecision = "awaiting decision", "결정대기";
        Resolved = "resolved", "해결", "해결됨", "accepted", "수용", "resolved trade-offs",
            "accepted trade-offs", "해결된 트레이드오프", "수용한 트레이드오프";
        OnHold = "on hold", "보류", "deferred";
        Dropped = "dropped", "제외";

        Discretion = "builder decides", "구현 재량";
        DecideFirst = "decide first", "구현 전 결정";
        Unrelated = "unrelated", "구현 무관";
        AllSlices = "all", "전체", "all slices", "전부", "모든 슬라이스", "전 슬라이스";
    }
}

named! {
    /// The remaining words of the format.
    pub(crate) enum Word {
        None = "none", "없음";
        Slice = "Slice", "슬라이스", "Slices";
        And = "and", "및";
        Repo = "repo", "레포", "repository";
        Run = "run", "런";
        Notes = "Notes", "내용";
    }
}

/// In Korean this may follow a number of slices.
pub(crate) const KOREAN_COUNTER: char = '개';
