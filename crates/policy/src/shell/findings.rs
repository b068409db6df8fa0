//! Collecting needs, with each path joined to the folder it was named in.

use super::limits::PATH_BYTES;
use super::{Analysis, Need, Opaque, Word, network};
use crate::wildcard::listed;
use crate::{Capability, is_secret};

impl Analysis {
    pub(super) fn need(&mut self, capability: Capability) -> &mut Need {
        let needs = &mut self.needs;
        let at = needs.iter().position(|need| need.capability == capability).unwrap_or_else(|| {
            needs.push(Need { capability, paths: vec![], unknown_paths: false, targets: vec![] });
            needs.len() - 1
        });
        &mut needs[at]
    }

    /// Records that something is destroyed which no path names, such as a branch or a table.
    pub(super) fn destroy(&mut self) {
        self.need(Capability::ExecDestructive).unknown_paths = true;
    }

    /// Only the first reason is kept.
    pub(super) fn mark_opaque(&mut self, why: Opaque) {
        self.opaque.get_or_insert(why);
    }

    pub(super) fn command(&mut self, words: &[Word]) {
        self.commands.push(words.iter().map(|word| word.text.clone()).collect());
    }

    /// Records a command that only shows something.
    pub(super) fn look(&mut self, words: &[Word]) {
        self.command(words);
        self.need(Capability::ExecReadonlyInfo);
    }

    pub(super) fn target(&mut self, capability: Capability, target: &str) {
        add(&mut self.need(capability).targets, target);
    }

    pub(super) fn path(&mut self, capability: Capability, folder: &Folder, word: &Word) {
        let path = folder.join(word);
        let need = self.need(capability);
        if path.literal { add(&mut need.paths, &path.text) } else { need.unknown_paths = true }
    }

    pub(super) fn read(&mut self, folder: &Folder, word: &Word) {
        if self.is_file(word) && !self.read_if_secret(folder, word) {
            self.path(Capability::FileReadProject, folder, word);
        }
    }

    /// Records a read only if the word names a secret, since it may not be a path at all. Returns
    /// whether it does.
    pub(super) fn read_if_secret(&mut self, folder: &Folder, word: &Word) -> bool {
        let secret = is_secret(&folder.join(word).text);
        if secret {
            self.path(Capability::FileReadSecret, folder, word);
        }
        secret
    }

    pub(super) fn write(&mut self, folder: &Folder, word: &Word) {
        if !self.is_file(word) {
            return;
        }
        if word.text.starts_with("/dev/") && !word.text.starts_with("/dev/shm/") {
            self.destroy();
        }
        self.path(Capability::FileWriteOutsideModules, folder, word);
    }

    /// Streams are not files, and bash's `/dev/tcp` is a connection.
    fn is_file(&mut self, word: &Word) -> bool {
        let text = word.text.as_str();
        if let Some(address) = text.strip_prefix("/dev/tcp/").or(text.strip_prefix("/dev/udp/")) {
            network::request(self, &word.with_text(address));
            return false;
        }
        let is_stream = text.strip_prefix("/dev/").is_some_and(|device| {
            listed("null stdin stdout stderr tty zero random urandom", device)
                || device.starts_with("fd/")
        });
        let is_pipe = !word.literal && (text.starts_with("<(") || text.starts_with(">("));
        !(is_stream || is_pipe || text == "-" || text.is_empty())
    }
}

fn add(list: &mut Vec<String>, item: &str) {
    if !list.iter().any(|held| held == item) {
        list.push(item.to_owned());
    }
}

/// Where a command runs, as seen from the starting folder.
#[derive(Clone)]
pub(super) struct Folder(Word);

/// The starting folder itself.
impl Default for Folder {
    fn default() -> Self {
        Self(Word::literal(""))
    }
}

impl Folder {
    pub(super) fn unknown() -> Self {
        Self(Word::unknown("$PWD"))
    }

    pub(super) fn enter(&self, word: &Word) -> Self {
        let path = self.join(word);
        if path.text.len() > PATH_BYTES { Self::unknown() } else { Self(path) }
    }

    /// Dot-dot is kept, since only the file system knows where it leads.
    pub(super) fn join(&self, word: &Word) -> Word {
        if self.0.text.is_empty() || word.text.starts_with(['/', '~']) {
            return word.clone();
        }
        let text = match word.text.trim_start_matches("./") {
            "." | "" => self.0.text.clone(),
            relative => [self.0.text.trim_end_matches('/'), relative].join("/"),
        };
        Word { text, literal: self.0.literal && word.literal }
    }
}
