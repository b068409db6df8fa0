//! Each thing that can be wrong with a design, and each hint for mending one.

use munjigi_protocol::{
    ContractId, PathError, Reason, RepoPath, RequirementId, SliceId, TicketId, reasons,
    shown_verbatim,
};

use crate::{Field, Section};

shown_verbatim!(Field, Section);

reasons! {
    /// A `name` is an entry as messages call it, such as `slice A`. A `text` quotes the document.
    pub enum Mistake<'a>: "design" {
        AtLine { line: usize, why: &'a Reason, hint: &'a Reason } = "line {line}: {why}; {hint}",
        KeptAsProse(why: Reason) = "{why} and is kept as prose",
        Encoding = "the document is neither UTF-8 nor UTF-16 with a byte-order mark",
        TooManyLines(most: usize) = "the document has more than {most} lines",
        TooManyProblems(most: usize) = "only {most} errors and {most} warnings are shown",
        OpenFence = "this code fence is never closed",
        OpenComment = "this comment is never closed",

        OneHash(text: &'a str) = "the section {text} has one #",
        NoSection(text: &'a str) = "{text} is not a section",
        SectionTwice { text: &'a str, first: usize } =
            "the section {text} appears twice (also on line {first})",
        OutOfOrder { line: usize, section: Section } = "line {line}: {section} is out of order",
        BaseChanged(section: Section) = "{section} is not as the base design has it",
        OutsideSection(name: &'a str) = "{name} is outside its section",
        HeadingLevel { name: &'a str, level: usize } = "the heading of {name} has {level} #, not 3",
        NoHeading { text: &'a str, noun: &'a str } = "{text} is not the heading of a {noun}",
        LongId { text: &'a str, most: usize } = "the id {text} has more than {most} characters",
        IdTwice { name: &'a str, first: usize } = "{name} appears twice (first on line {first})",
        UnknownId(name: &'a str) = "there is no {name}",

        StrayField(noun: &'a str) = "this field belongs to no {noun}",
        NoField { name: &'a str, field: Field } = "{name} has no {field}",
        FieldTwice { name: &'a str, field: Field, first: usize } =
            "{name} has {field} twice (first on line {first})",
        UnknownField { text: &'a str, noun: &'a str } = "{text} is not a field of a {noun}",
        NotAsField(text: &'a str) = "{text} is not written as a field",
        ForeignField { field: Field, noun: &'a str, own: &'a str } =
            "{field} is a field of a {noun}, not of a {own}",
        EmptyField(field: Field) = "{field} is empty",
        BadValue { field: Field, text: &'a str } = "{field} cannot be {text}",
        BadPath { text: &'a str, why: PathError } = "the path {text} {why}",
        PathIsPattern(text: &'a str) = "the path {text} is a pattern",
        DeepPath { text: &'a str, most: usize } = "the path {text} is more than {most} folders deep",

        NoRequirementId(text: &'a str) = "{text} is not a requirement id",
        ItemWithoutId = "this item has no id, so it is kept as prose and needs no check",
        EmptyRequirement(id: &'a str) = "requirement {id} is empty",
        Unproved(id: &'a RequirementId) = "no check proves {id}",
        RunAndJudge(name: &'a str) = "{name} has both Run and Judge",
        NoDisposition = "this issue is open and has no Disposition, so it holds back every slice",
        UnknownStatus(text: &'a str) = "the Status {text} is unknown, so the issue is open",
        UsesTmp(field: Field) = "{field} uses /tmp, which will be gone by then",
        Unverified = "a claim is still marked unverified",
        Dangling(text: &'a str) = "{text} points at nothing",
        NoSkill { id: &'a SliceId, name: &'a str } =
            "slice {id} names the skill {name}, which is in no folder of skills; its agents get only the name",
        NoChecks = "the design has no checks",
        NoSlices = "the design has no slices",
        NoChecksOrSlices = "the design has no checks and no slices",

        CountTwice(first: usize) = "Slice count appears twice (also on line {first})",
        WrongCount { stated: usize, found: Reason } =
            "Slice count is {stated}, but the slices at PR or later are {found}",
        Between { least: usize, most: usize } = "{least} to {most}",
        TooManySlices { count: usize, most: usize } = "there are {count} slices, over {most}",
        TooManyFiles { id: &'a SliceId, count: usize, most: usize } =
            "slice {id} has {count} files, over {most}",
        SliceLoop(slices: &'a str) = "slices wait in a loop: {slices}",
        BothAfters { id: &'a SliceId, other: &'a SliceId } =
            "slice {id} has {other} in both After and Merge after",
        MergeOrder { id: &'a SliceId, other: &'a SliceId } =
            "slice {id} merges after slice {other}, which comes later",
        Overlap { id: &'a SliceId, other: &'a SliceId, path: &'a RepoPath } =
            "slice {id} and slice {other} both change {path}",
        PossibleOverlap { id: &'a SliceId, other: &'a SliceId, path: &'a RepoPath } =
            "slice {id} and slice {other} both change {path}, if they are in one repository",
        FilesAndTests { id: &'a SliceId, path: &'a RepoPath } =
            "slice {id} has {path} in both Files and Tests",

        SlicesInBase = "a base design has tickets, not slices",
        TooManyTickets { count: usize, most: usize } = "there are {count} tickets, over {most}",
        TicketLoop(id: &'a TicketId) = "ticket {id} waits for a loop of After",
        Providers { count: usize, id: &'a ContractId } = "{count} tickets provide contract {id}",
        ConsumesEarly { id: &'a TicketId, contract: &'a ContractId, other: &'a TicketId } =
            "ticket {id} consumes {contract}, but not after {other}",
        AfterWithoutReason { id: &'a TicketId, other: &'a TicketId } =
            "ticket {id} is after {other} with no contract or reason",
        SharedPath { id: &'a TicketId, other: &'a TicketId, path: &'a RepoPath } =
            "tickets {id} and {other} may run together, and both own {path}",
        Untrue(field: Field) = "{field} is missing or untrue",
        LongChain(count: usize) = "{count} tickets wait for one another in a row",
    }
}

reasons! {
    #[derive(Clone, Copy)]
    pub enum Hint<'a>: "design-hint" {
        SaveAsUtf8 = "save it as UTF-8, or convert it: `iconv -f CP949 -t UTF-8`, with its \
            encoding for CP949",
        MoveDataOut = "split the design, and keep pasted data in files of its own",
        SplitDesign = "split the design",
        MendEarlierFirst = "mend those above first",
        CloseFence(fence: &'a str) = "add a line of {fence} where the block ends",
        CloseComment = "add --> where the comment ends",

        Write(example: &'a str) = "write \"{example}\"",
        WriteLike(example: &'a str) = "write it like \"{example}\"",
        MeantSection(near: Section) = "did you mean \"## {near}\"?",
        JoinSections = "join the two under one heading",
        RestoreBase = "put it back, as any revision by the architect does",
        MoveUnder(section: Section) = "move it under \"## {section}\"",
        WriteHeading(example: &'a str) = "write it like \"{example}\", with only letters and \
            digits in the id; for a note, use ####",
        AddHeading(example: &'a str) = "put a heading like \"{example}\" above it",
        Shorten = "shorten it",
        ChangeId = "give one of them another id",
        NameEntry { noun: &'a str, section: Section } =
            "name a {noun} that is under \"## {section}\", or add it there",

        AddField { field: Field, example: &'a str } = "add \"**{field}**: {example}\"",
        AddOneOf { field: Field, values: &'a str } =
            "add \"**{field}**:\" and write one of: {values}",
        JoinFields = "join the two, or add the ### heading that is missing between them",
        MeantField(field: &'a str) = "did you mean \"**{field}**:\"? If it is a note, reword it",
        WriteField(field: &'a str) = "write \"**{field}**: value\"",
        MoveField { noun: &'a str, section: Section } =
            "move it to a {noun} under \"## {section}\"",
        OneOf(values: &'a str) = "write one of: {values}",
        Number = "write a number",
        NumberOrNothing = "write a number, or remove the line",
        QuoteCommand = "put the whole command in one pair of backticks, or in a fenced block below",
        QuotePaths = "put each path in backticks, with commas between them",
        NameFiles = "name each file, or their folder with a / at its end",
        NameFolderAbove = "name a folder above it, with a / at its end",
        Retype = "retype it",
        PathFromRoot = "name a file or folder inside the repository, from its root: `src/lib.rs`",
        ListIds(noun: &'a str) = "list {noun} ids with commas between them, or write none",
        ListClaims = "list ids such as R1, with commas between them",
        ListPermissions(forms: &'a str) = "list {forms}, with commas between them, or write none",
        ListScreens = "list ids such as order-list, with commas between them, or write none",
        ListLabels = "list check names that have no |, with commas between them, or write none",
        NameResource = "write one name, such as database, or none",
        NameRepo = "write owner/name, or remove the line for this repository",

        Requirement = "write it like \"- **REQ1**: what must hold\"",
        Prove(id: &'a RequirementId) = "add {id} to the Proves of a check, or add a check for it",
        RunOrJudge = "keep one of them, or make two checks",
        AddRun = "add \"**Run**: `command`\", or \"**Judge**: what to confirm\" if no command can",
        AddProves = "add \"**Proves**:\" with requirement ids, or none",
        InlineScript = "write the script or the data into the claim itself",
        Verify = "verify it and record it under Verified claims, or move it to Deferred claims",
        NameHeading = "name a heading of this design",
        Complete = "add them, or let `munjigi build` have the architect propose them",

        AddFiles = "add \"**Files**: `path`\" with each path it may change",
        AddAfter = "add \"**After**: none\", or name the slices that it builds on",
        AddAfterReason = "add \"**After reason**: what it needs from those slices\"",
        AddMergeReason = "add \"**Merge reason**: why those slices must land first\"",
        AddApplier = "add \"**Applied by**: pipeline\" or \"**Applied by**: person\"",
        AddApply = "add \"**Apply**: `command`\", or remove Applied by",
        RemoveOne = "remove one of them",
        CorrectCount(count: usize) =
            "add the slice that is missing, or write \"**Slice count**: {count}\"",
        SplitSlice = "split it, or add \"**Size reason**: what a split would break\"",
        BreakSliceLoop = "take one of them out of an After or a Merge after, or join the slices",
        KeepOneAfter = "keep it in After if this slice needs its code, else in Merge after",
        MoveSlice { other: &'a SliceId, id: &'a SliceId } = "move slice {other} above slice {id}",
        MoveToAfter { other: &'a SliceId, id: &'a SliceId } =
            "move {other} from Merge after to After in slice {id}, or move the file",
        BuildAfter { other: &'a SliceId, id: &'a SliceId } =
            "add \"**After**: {other}\" to slice {id}, or move the file",
        FilesOrTests = "keep it in Tests if the tester writes it, else in Files",

        SlicesInTickets = "each ticket's own design has the slices",
        SplitBase = "split the base design",
        BreakTicketLoop = "remove one After of the loop",
        OneProvider = "name it in the Provides of exactly one",
        Follow { other: &'a TicketId, id: &'a TicketId } = "add {other} to the After of {id}",
        FollowOrMove { other: &'a TicketId, id: &'a TicketId } =
            "add {other} to the After of {id}, or move the path",
        StateAbove { field: Field, value: &'a str } =
            "write \"**{field}**: {value}\" above the first ticket",
        ShortenChain = "shorten the chain, or add \"**Depth reason**: …\" above the first ticket",
    }
}
