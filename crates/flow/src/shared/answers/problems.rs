//! Why an agent's answer is not accepted. The agent is told the English, and the person sees the
//! same in their own language.

use munjigi_protocol::{Reason, RepoPath, RequirementId, Size, SliceId, reasons};

reasons! {
    /// The answer breaks a rule of its form, so the agent is asked to repair it.
    pub(crate) enum Unfit: "answer" {
        Unusable(why: Reason) = "its answer could not be used: {why}",
        TooLarge(limit: Size) =
            "it is too large; keep it under {limit}, with short lists and no pasted files",
        NoObject(text: String) = "expected a JSON object, found {text}",
        EmptyAnswers = "its answers were empty",
        EmptyField(field: &'static str) = "`{field}` is empty",
        AnEmptyField(field: &'static str) = "a `{field}` is empty",
        EvenIfEmpty(field: &'static str) = "give `{field}`, even if `[]`",
        Lacks(field: &'static str) = "give `{field}`",
        LacksTwo { first: &'static str, second: &'static str } = "give `{first}` and `{second}`",
        LacksThree { first: &'static str, second: &'static str, third: &'static str } =
            "give `{first}`, `{second}` and `{third}`",
        At { id: RequirementId, why: Reason } = "{id}: {why}",
        BlockedWithoutReason = "`blocked` needs a `reason`",
        BlockedWithoutSummary = "`blocked` needs a reason",

        OverFourQuestions = "ask at most four questions at a time",
        EmptyQuestion = "a question's `text` is empty",
        OptionCount = "give two to four options",
        ReadBackFields = "a read-back needs `to_do` and `done_when`",
        NotClearOrQuestions = "answer `clear` or `questions`",
        NotReadBack = "answer `read_back`",
        StopCount = "give up to five `stops`, each with a text",
        QuizLength = "give up to three `questions`",
        QuizFields =
            "each question needs `right`, `why`, and one to three other answers in `wrong`",

        DesignParts = "a design needs requirements, checks and slices",
        RunOrJudge = "each check needs either `run` or `judge`",
        RequirementIds = "requirement ids are REQ1…",
        CheckIds = "check ids are C1…",
        SliceIds = "slice ids are letters and digits, as in A",
        ClaimIds = "the ids of deferred claims are R1…",
        TicketIds = "ticket ids are T1…",
        ContractIds = "contract ids are K1…",
        MissingResponses = "`responses` needs one for each objection",
        SlicesInBase = "a base design has `tickets`, and no `slices`",
        TooFewTickets = "a base design needs two or more `tickets`",
        TicketsOutsideBase = "this design has `slices`, and no `tickets`",
        NoSlicePlan = "each slice needs its plan",
        NoReproduction = "give `reproduction`, with the check that fails because of the bug",

        OverSixClaims = "make at most six claims",
        ClaimFields = "a claim needs `title`, `statement` and `affects`",
        InClaim { title: String, why: Reason } = "the claim \"{title}\": {why}",
        InAClaim(why: Reason) = "a claim: {why}",
        RecipeReadsNothing = "its recipe looks at nothing",
        RecipeUsesTmp = "its recipe uses /tmp; use the current folder or $TMPDIR",
        FailureWithoutOutput = "anything can fail, so an expected failure needs its `output`",
        TrialOrBlocker = "give a `trial` or a `blocker`",
        OutputIsNoSymptom = "`output` must be the symptom",

        OverTwelveFacts = "give at most twelve facts",
        NoRemark(seat: String) = "`remarks` has nothing on the seat `{seat}`",
        ModelWithoutReason(name: String) = "the model of `{name}` needs a `reason`",
        IssueFields = "an issue needs `title` and `why`",
        DecisionFields = "a `decision` needs `options`",
        AlternativesFields = "`alternatives` needs two to four `options` and an `investigation`",
        ClarificationFields = "a `clarification` needs an `investigation`",
        BuilderDecidesFields =
            "`builder_decides` needs a `rule`, and exactly one slice in `reaches`",
        OverFourFollowUps = "give at most four follow-ups",

        AnchorWithoutFinding = "an anchor that fails needs a finding",
        DefectWithoutFindings = "a defect must come from `findings`",
        DefectWithoutAction = "a defect needs an `action`",
        DefectLeavesChoice = "a defect that leaves a choice is `fix_now` or `open_issue`",
        FindingNotInOneDefect = "each finding's id must be in exactly one defect",

        EmptySpec = "a spec's `test` is empty",
        UnknownSlice(id: SliceId) = "there is no slice `{id}`",
        CoveredByNoCommand = "`covered_by` must be a check that has a command",
        InterfaceNotDriven = "a user interface needs a spec that drives it",
        SliceNotCrossed { id: SliceId, other: SliceId } =
            "slice {id} needs a spec that crosses slice {other}",
        SliceWithoutSpec(id: SliceId) = "slice {id} has Tests, and no spec",
        ScreensNotDriven(id: SliceId) = "slice {id} needs a spec that drives its screens",

        NoFilesNamed = "`needs_files` needs `files`",
        NoCritique = "`done` needs your `critique`",
        DisputeWithoutEvidence = "a dispute needs `evidence`",
        IdeaCount = "give one to twenty `ideas`",
        UnknownIdea = "`best` is no idea's number",

        EmptyFinding = "a finding's `problem` is empty",
        PassWithBlocker = "`pass` stands beside a critical or major finding",
        FailWithoutBlocker = "`fail` needs a critical or major finding",
        OverTwoQuestions = "ask at most two questions",

        OnlyProxy =
            "proxy evidence passes nothing that could be shown: give `direct`, or `only_proxy`",
        DirectWithoutOutput = "`direct` needs its `output`",
        FailureWithoutDefect = "a requirement that fails needs a defect",
        EmptyDefect = "a defect's `problem` is empty",
        DefectWithoutSlice = "a bug or a missing test needs the id of its `slice`",
        RequirementLeftOut(id: RequirementId) = "`requirements` lacks {id}",
        ReportsUnanswered(count: usize) = "`reports` needs {count} answers",
    }
}

reasons! {
    /// The answer is well formed, but what it cites or claims is not borne out.
    pub(crate) enum Unfounded: "unfounded" {
        Unsourced { claim: String, why: Reason } =
            "\"{claim}\": {why}. Find its source, or leave it out.",
        FromMemory = "it is from memory",
        NoSource = "it has no source that you could have read",
        NoSuchFile(path: RepoPath) = "the project has no {path}",
        NoSuchLine { path: RepoPath, line: usize, lines: usize } =
            "{path} has no line {line}, only {lines}",
        LineOfFolder(path: RepoPath) = "{path} is a folder, and has no lines",
        FindingRefused { finding: String, why: Reason } =
            "the finding \"{finding}\" is refused: {why}",
        NoLocation = "it names no file and line of the project",
        NoDirection = "it gives no direction",
        NoSymbol = "its direction names no symbol; put the one to change in backticks",
        NoAttempt = "your critique names nothing that you tried; try to break your work, and give \
            those `attempts`",
        AttemptFails { tried: String, output: String } =
            "munjigi ran your attempt \"{tried}\" on a clean checkout, and it does not pass: {output}",
        InDispute { id: String, why: Reason } = "the dispute of {id}: {why}",
        RuledOn = "it has been ruled on, and stands",
        NotBlocking = "no blocking finding has that id",
        CitesNothing = "it cites no file of this project",
        DecidesNothing = "it decides nothing: give a choice and its reason",
        Hedges { choice: String, word: &'static str } =
            "\"{choice}\" says \"{word}\": look, or make it a claim",
        RestsOnRefuted { choice: String, id: String, claim: String, seen: String } =
            "\"{choice}\" rests on {id}, \"{claim}\", which was run and refuted ({seen})",
        RestsOnUnverified { choice: String, claim: String } =
            "\"{choice}\" rests on \"{claim}\", which is unverified: make it a claim, with a recipe",
        DirectDiffers { id: RequirementId, why: Reason } =
            "{id}: munjigi tried your `direct` on a clean checkout, and {why}",
        Exits { exit: i32, output: String } = "it exits {exit} with: {output}",
        CannotRun(why: Reason) = "it cannot be run: {why}",
    }
}

reasons! {
    /// The person caused it, and gave no words of their own.
    pub(crate) enum ByPerson: "person" {
        WantsTree = "the person wants the tree",
        SaysSo = "the person says so",
    }
}
