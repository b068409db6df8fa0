//! Why `prune` did not do what was asked.

use munjigi_prune::{Error, KEEP_FILE};

use super::{Explain, Explanation, unreadable};
use crate::{Messages, explain, say};

impl Explain for Error {
    fn explain(&self, words: Messages) -> Explanation {
        match self {
            Self::NotAFolder(path) => explain!(words, "prune-no-folder", path),
            Self::InHomeFolder => explain!(words, "prune-home"),
            Self::NoSuchPath { path, root } => explain!(words, "prune-absent", path, root),
            Self::NotReported(path) => explain!(words, "prune-unreported", path),
            Self::NotUnused(path) => explain!(words, "prune-in-use", path),
            Self::NotAReason => explain!(words, "prune-no-reason"),

            Self::KeepFileUnreadable { file, error } => {
                unreadable(&file.to_string_lossy(), error, words)
            }
            Self::KeepFileEncoding { line } => {
                explain!(words, "prune-keep-file-encoding", file = KEEP_FILE, line)
            }
            Self::KeepFileMalformed { line, why } => Explanation::bad_input(
                format!("{KEEP_FILE}:{line}: {why}"),
                say!(words, "prune-keep-file-hint"),
            ),
            Self::KeepFileUnwritable { file, error } => {
                explain!(words, "cannot-write" + "hint-io", file, error).failed()
            }

            Self::BehindLink { path, dir } => explain!(words, "trash-linked", path, dir),
            Self::CannotDelete { path, error } => {
                explain!(words, "trash-cannot-delete" + "trash-hint", path, error).failed()
            }
            Self::TrashEmpty { root } => explain!(words, "prune-trash-empty", root),
            Self::NotInTrash { path, held } => {
                let paths = words.some_of(&Vec::from_iter(held.iter().map(|it| it.display())));
                explain!(words, "prune-not-in-trash" + "prune-trash-holds", path, paths)
            }
            Self::ExistsAgain { path, in_trash } => Explanation::bad_input(
                say!(words, "trash-exists", path),
                say!(words, "trash-exists-hint", path = in_trash),
            ),
            Self::CannotRestore { path, error } => {
                explain!(words, "trash-cannot-restore" + "trash-hint", path, error).failed()
            }
        }
    }
}
