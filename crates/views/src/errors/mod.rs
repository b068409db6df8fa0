//! Errors as the person meets them: the cause, and the way out.

mod of_answers;
mod of_commands;
mod of_prune;
mod of_runs;

use std::io;

use munjigi_guard::Error as GuardError;
use munjigi_protocol::{Size, ToReason};

use crate::{Messages, listed, say};

#[derive(Clone)]
pub struct Explanation {
    /// Whether the person must change what they gave. Otherwise something broke.
    pub is_bad_input: bool,
    pub message: String,
    pub hints: Vec<String>,
}

pub trait Explain {
    fn explain(&self, words: Messages) -> Explanation;
}

/// Bad input, told by the message `ID` and its hint, which is `ID-hint` unless another is named:
/// `explain!(words, "id", run)` or `explain!(words, "id" + "other-hint", run)`.
#[macro_export]
macro_rules! explain {
    ($words:expr, $id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::explain!($words, $id + concat!($id, "-hint") $(, $name $(= $value)?)*)
    };
    ($words:expr, $id:literal + $hint:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $words.explanation(
            $crate::id!($id, Some(&[$(stringify!($name)),*])),
            $crate::id!($hint, Some(&[$(stringify!($name)),*])),
            &[$((stringify!($name), &$crate::say!(@value $name $($value)?))),*],
        )
    };
}

impl Explanation {
    pub fn bad_input(message: String, hint: String) -> Self {
        Self { is_bad_input: true, message, hints: vec![hint] }
    }

    /// The same words, for something that broke.
    pub fn failed(self) -> Self {
        Self { is_bad_input: false, ..self }
    }

    pub fn in_one_line(self) -> String {
        [vec![self.message], self.hints].concat().join("; ")
    }
}

impl Explain for Explanation {
    fn explain(&self, _: Messages) -> Explanation {
        self.clone()
    }
}

impl<E: Explain + 'static> From<E> for Box<dyn Explain> {
    fn from(error: E) -> Self {
        Box::new(error)
    }
}

impl Explain for GuardError {
    fn explain(&self, words: Messages) -> Explanation {
        let with = |hint| Explanation::bad_input(words.reason(self), hint);
        match self {
            Self::Refused { remedy, .. } => with(remedy.clone()),
            Self::NotInstalled(_) => with(say!(words, "hint-install")),
            Self::Unreadable { .. } => with(say!(words, "hint-guard-unreadable")),
            Self::Io { .. } | Self::Log(_) => with(say!(words, "hint-doctor")).failed(),
        }
    }
}

/// For an error that is not caused by what the person gave.
fn broken(error: &dyn ToReason, hints: impl Into<Vec<String>>, words: Messages) -> Explanation {
    Explanation { is_bad_input: false, message: words.reason(error), hints: hints.into() }
}

fn unreadable(name: &str, error: &io::Error, words: Messages) -> Explanation {
    match error.kind() {
        io::ErrorKind::FileTooLarge => explain!(words, "too-large", name, size = Size::INPUT),
        _ => explain!(words, "cannot-read", name, error),
    }
}

fn did_you_mean(unknown: &str, known: &[String], words: Messages) -> String {
    let nearest = known.iter().min_by_key(|known| strsim::damerau_levenshtein(unknown, known));
    say!(words, "did-you-mean", nearest = nearest.map_or("", String::as_str), known = listed(known))
}
