//! Keeping an agent from changing what its program runs for the person.

use std::fs;
use std::path::{Path, PathBuf};

use munjigi_agents::Home;
use munjigi_protocol::Hash;
use munjigi_sandbox::{Child, Stream};
use walkdir::WalkDir;

use crate::Error;
use crate::child::Watcher;

/// An agent program's settings as they were before a turn.
pub(crate) struct Settings(Vec<(PathBuf, Hash)>);

impl Settings {
    pub(crate) fn read(paths: Vec<PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| (path.clone(), digest(&path))).collect())
    }

    pub(crate) fn changed(self) -> Option<PathBuf> {
        self.0.into_iter().find(|(path, before)| digest(path) != *before).map(|(path, _)| path)
    }
}

fn digest(path: &Path) -> Hash {
    let files = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().flatten();
    let files = files.filter(|entry| entry.file_type().is_file());
    let each = files.map(|it| {
        (it.path().to_string_lossy().into_owned(), fs::read(it.path()).ok().map(Hash::of))
    });
    Hash::of_json(&Vec::from_iter(each))
}

/// Watches a turn as `inner` does, and passes a renewed login on while it lasts.
pub(crate) struct SharingLogin<'a, W> {
    pub(crate) inner: &'a mut W,
    pub(crate) home: Option<&'a Home>,
}

impl<W: Watcher> Watcher for SharingLogin<'_, W> {
    fn started(&mut self, child: &mut Child) {
        self.inner.started(child);
    }

    fn output(&mut self, child: &mut Child, stream: Stream, bytes: &[u8]) {
        self.inner.output(child, stream, bytes);
    }

    fn transcribe<'b>(&'b mut self, stream: Stream, bytes: &'b [u8]) -> &'b [u8] {
        self.inner.transcribe(stream, bytes)
    }

    fn is_over(&mut self, child: &mut Child) -> Result<bool, Error> {
        share_login(self.home)?;
        self.inner.is_over(child)
    }
}

pub(crate) fn share_login(home: Option<&Home>) -> Result<(), Error> {
    home.map_or(Ok(()), Home::share_login).map_err(Error::at("the agent's login".as_ref()))
}
