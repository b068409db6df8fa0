//! Why a facet's file cannot be used, and how to mend it.

use std::io;

use munjigi_protocol::{Reason, reasons};

/// What is wrong at one line of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub line: usize,
    pub problem: Reason,
    pub hint: Reason,
}

impl Flaw {
    pub fn new(line: usize, problem: impl Into<Reason>, hint: impl Into<Reason>) -> Self {
        Self { line, problem: problem.into(), hint: hint.into() }
    }
}

reasons! {
    pub(crate) enum Problem<'a>: "facet" {
        MisnamedFolder = "munjigi reads no folder of this name",
        TooManyFiles(most: usize) = "only the first {most} of its files are read",
        Unreadable(error: io::Error) = "it cannot be read: {error}",
        PathNotUtf8 = "its path is not UTF-8",
        LinkLeaves = "it is a link that leaves the repository",
        TooLarge = "it is no file of at most 1 MiB",
        Encoding = "it is neither UTF-8 nor UTF-16 with a byte-order mark",
        OpenFrontMatter = "its front matter is not closed",
        KeyTwice(key: &'a str) = "`{key}` is given twice",
        MisspeltKey(key: &'a str) = "`{key}` seems to be misspelt",
        BadPattern(error: &'a str) = "the pattern {error}",
        UnknownRole(name: &'a str) = "`{name}` is no role",
        NarrowedInstruction(name: &'a str) =
            "it replaces the instruction `{name}`, so it cannot have `roles` or `paths`",
        LeavesTaskOut(name: &'a str) =
            "it replaces the instruction `{name}`, and would leave the task out",
        UnknownFact(name: &'a str) = "it names `{name}`, which this task does not have",
        TemplateFails(error: &'a str) = "its template fails with {error}",
    }
}

reasons! {
    pub(crate) enum Hint<'a>: "facet-hint" {
        RenameTo(name: &'a str) = "rename it to `{name}`",
        Prune = "`munjigi prune` finds the unused ones",
        MendOrDelete = "mend or delete it",
        Rename = "rename it",
        LinkFromHome = "link it from your own folder, such as ~/.claude/, or copy it here",
        Split = "split it, or move it away",
        SaveAsUtf8 = "save it as UTF-8",
        CloseFrontMatter = "end it with a line `---`",
        JoinKeys = "make one of the two",
        NarrowingKeys = "the keys that narrow a file are `paths` and `roles`",
        Pattern = "write patterns such as \"src/**/*.ts\"",
        Roles(roles: &'a str) = "the roles are: {roles}",
        OtherName = "to add to that instruction, give the file another name",
        OtherNameOrInclude(line: &'a str) =
            "to add to that, give the file another name, or write {line} in it",
        Facts(names: &'a str) = "it has: {names}",
        MendOrEject = "mend it, or delete the file and eject it again",
    }
}
