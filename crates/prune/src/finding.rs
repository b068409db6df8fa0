//! What an audit reports.

use std::path::{Path, PathBuf};

use munjigi_facets::Flaw;
use munjigi_protocol::{Reason, reasons};

#[derive(Clone)]
pub struct Finding {
    /// From the folder's root.
    pub path: PathBuf,
    pub line: Option<usize>,
    pub problem: Problem,
}

reasons! {
    #[derive(Clone, PartialEq, strum::IntoStaticStr)]
    #[strum(serialize_all = "kebab-case")]
    pub enum Problem: "prune" {
        Unused { days: u16 } = "nothing has changed, referred to or used it for {days} days",
        /// It is started by name, which leaves no trace in the files, and no record of that is at hand.
        #[strum(serialize = "unused")]
        PerhapsUnused { days: u16 } = "nothing has changed or referred to it for {days} days; \
            whether it is used is not known",
        TooLong { lines: usize, cap: usize } = "{lines} lines of text; its cap is {cap}",
        BrokenReference { target: String } = "`{target}` does not exist",
        BrokenHook { script: String } = "a hook runs `{script}`, which does not exist",
        HookWithoutRule { script: String } =
            "the hook `{script}` enforces something that no rule states",
        IdleHook = "no setting or script runs this hook",
        Unreadable { cause: Reason, hint: Reason } = "{cause}",
    }
}

reasons! {
    pub(crate) enum Unreadable: "prune" {
        File(error: std::io::Error) = "it cannot be read: {error}",
        NotJson(error: serde_json::Error) = "it is not JSON: {error}",
    }
}

reasons! {
    pub(crate) enum Hint: "prune-hint" {
        DeleteOrUse = "delete it, or refer to it where it is needed",
        Shorten = "shorten it, or move detail to a file that is read on demand",
        CorrectReference = "correct the path, or take the reference out",
        CorrectHook = "correct the path, or take the hook out",
        StateRule = "name the script in its rule, or take the hook out",
        DeleteOrSet = "delete it, or add it to the settings",
        CheckPermissions = "check its permissions",
        MendJson = "mend it, or its hooks may not run",
    }
}

impl Finding {
    pub(crate) fn new(path: &Path, line: Option<usize>, problem: Problem) -> Self {
        Self { path: path.to_owned(), line, problem }
    }

    pub(crate) fn unreadable(path: &Path, flaw: &Flaw) -> Self {
        let problem = Problem::Unreadable { cause: flaw.problem.clone(), hint: flaw.hint.clone() };
        Self::new(path, Some(flaw.line), problem)
    }

    /// What deleting it would remove: a skill goes with its folder. `None` if only an edit mends it.
    pub fn removable(&self) -> Option<&Path> {
        let is_dead = matches!(
            self.problem,
            Problem::Unused { .. } | Problem::PerhapsUnused { .. } | Problem::IdleHook
        );
        is_dead.then(|| crate::layout::whole(&self.path))
    }
}

impl Problem {
    /// The problem's name in reports and in the keep file.
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    /// The path or script that tells this problem from others of its kind in the same file.
    pub fn target(&self) -> Option<&str> {
        match self {
            Self::BrokenReference { target } => Some(target),
            Self::BrokenHook { script } | Self::HookWithoutRule { script } => Some(script),
            _ => None,
        }
    }

    pub fn is_certain(&self) -> bool {
        !matches!(self, Self::PerhapsUnused { .. })
    }

    pub fn hint(&self) -> Reason {
        Reason::from(match self {
            Self::Unused { .. } | Self::PerhapsUnused { .. } => Hint::DeleteOrUse,
            Self::TooLong { .. } => Hint::Shorten,
            Self::BrokenReference { .. } => Hint::CorrectReference,
            Self::BrokenHook { .. } => Hint::CorrectHook,
            Self::HookWithoutRule { .. } => Hint::StateRule,
            Self::IdleHook => Hint::DeleteOrSet,
            Self::Unreadable { hint, .. } => return hint.clone(),
        })
    }
}
