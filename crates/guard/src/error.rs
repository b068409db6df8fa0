//! What can go wrong with the guard.

use std::io;
use std::path::{Path, PathBuf};

use munjigi_protocol::{Reason, reasons};

reasons! {
    #[derive(Debug, thiserror::Error)]
    pub enum Error: "guard" {
        Io { path: PathBuf, source: io::Error } = "{path}: {source}",
        Log(#[from] error: munjigi_durable::Error) = "{error}",
        Unreadable { path: PathBuf, why: Reason } = "{path} cannot be read: {why}",
        NotInstalled(path: PathBuf) = "no guard is installed in {path}",
        /// The command cannot be carried out as it was given, and nothing was changed. Both texts
        /// are in the language that the caller gave.
        Refused { problem: String, remedy: String } = "{problem}",
    }
}

reasons! {
    /// Why one of the guard's files or folders cannot be read.
    pub(crate) enum Unreadable: "guard" {
        NewerFormat = "a newer munjigi wrote it",
        SeveralTasks = "more than one task is active",
        NoTask = "it has no task in it",
        CodexTables = "`hooks` or `projects` is not a table",
        HooksTable = "`hooks` is not a table of lists",
    }
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(crate) fn unreadable(path: &Path, why: impl Into<Reason>) -> Self {
        Self::Unreadable { path: path.to_owned(), why: why.into() }
    }

    /// For the error of a library that reads the file's format.
    pub(crate) fn malformed<E: std::error::Error>(path: &Path) -> impl Fn(E) -> Self {
        move |error| Self::unreadable(path, Reason::verbatim(error))
    }
}

/// An [`Error::Refused`] from the message `id`, with variables as for `say!`, and the message
/// `id-remedy`.
macro_rules! refused {
    ($words:expr, $id:literal $($variables:tt)*) => {
        $crate::Error::Refused {
            problem: munjigi_messages::say!($words, $id $($variables)*),
            remedy: $words.with(munjigi_messages::id!(concat!($id, "-remedy"), Some(&[])), &[]),
        }
    };
}
pub(crate) use refused;
