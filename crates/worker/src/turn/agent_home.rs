//! Keeping an agent from changing what its program runs for the person.

use std::fs;
use std::path::{Path, PathBuf};

use munjigi_agents::Home;
use munjigi_protocol::Hash;
use walkdir::WalkDir;

use crate::Error;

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
    let state = |file: &Path| (file.display().to_string(), fs::read(file).ok().map(Hash::of));
    Hash::of_json(&Vec::from_iter(files.map(|entry| state(entry.path()))))
}

/// Passes a login that was renewed on to the person and to other turns.
pub(crate) fn share_login(home: Option<&Home>) -> Result<(), Error> {
    home.map_or(Ok(()), Home::share_login).map_err(Error::at("the agent's login".as_ref()))
}
