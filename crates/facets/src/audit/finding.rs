//! What an audit reports.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::Flaw;

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// From the folder's root.
    pub path: PathBuf,
    pub line: Option<usize>,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    Unused {
        days: u16,
    },
    /// It is started by name, which leaves no trace in the files, and no record of that is at hand.
    PerhapsUnused {
        days: u16,
    },
    TooLong {
        lines: usize,
        cap: usize,
    },
    BrokenReference {
        target: String,
    },
    BrokenHook {
        script: String,
    },
    HookWithoutRule {
        script: String,
    },
    IdleHook,
    Unreadable {
        cause: String,
        hint: String,
    },
}

impl Finding {
    pub(super) fn new(path: &Path, line: Option<usize>, problem: Problem) -> Self {
        Self { path: path.to_owned(), line, problem }
    }

    pub(super) fn unreadable(path: &Path, flaw: &Flaw) -> Self {
        let problem = Problem::Unreadable { cause: flaw.problem.clone(), hint: flaw.hint.clone() };
        Self::new(path, Some(flaw.line), problem)
    }

    /// What deleting it would remove: a skill goes with its folder. `None` if only an edit mends it.
    pub fn removable(&self) -> Option<&Path> {
        let is_dead = matches!(
            self.problem,
            Problem::Unused { .. } | Problem::PerhapsUnused { .. } | Problem::IdleHook
        );
        is_dead.then(|| super::layout::whole(&self.path))
    }
}

impl Problem {
    /// Its name in reports and among the remembered reasons.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unused { .. } | Self::PerhapsUnused { .. } => "unused",
            Self::TooLong { .. } => "too-long",
            Self::BrokenReference { .. } => "broken-reference",
            Self::BrokenHook { .. } => "broken-hook",
            Self::HookWithoutRule { .. } => "hook-without-rule",
            Self::IdleHook => "idle-hook",
            Self::Unreadable { .. } => "unreadable",
        }
    }

    /// What tells it from others of its kind in the same file.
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

    pub fn hint(&self) -> &str {
        match self {
            Self::Unused { .. } | Self::PerhapsUnused { .. } => {
                "delete it, or refer to it where it is needed"
            }
            Self::TooLong { .. } => "shorten it, or move detail to a file that is read on demand",
            Self::BrokenReference { .. } => "correct the path, or take the reference out",
            Self::BrokenHook { .. } => "correct the path, or take the hook out",
            Self::HookWithoutRule { .. } => "name the script in its rule, or take the hook out",
            Self::IdleHook => "delete it, or add it to the settings",
            Self::Unreadable { hint, .. } => hint,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unused { days } => {
                write!(f, "nothing has changed, referred to or used it for {days} days")
            }
            Self::PerhapsUnused { days } => write!(
                f,
                "nothing has changed or referred to it for {days} days; whether it is used is not known"
            ),
            Self::TooLong { lines, cap } => write!(f, "{lines} lines of text; its cap is {cap}"),
            Self::BrokenReference { target } => write!(f, "`{target}` does not exist"),
            Self::BrokenHook { script } => {
                write!(f, "a hook runs `{script}`, which does not exist")
            }
            Self::HookWithoutRule { script } => {
                write!(f, "the hook `{script}` enforces something that no rule states")
            }
            Self::IdleHook => write!(f, "no setting or script runs this hook"),
            Self::Unreadable { cause, .. } => write!(f, "{cause}"),
        }
    }
}
