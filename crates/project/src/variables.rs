//! The person's environment variables.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// The folders within the home folder that a variable can move elsewhere.
const MOVABLE_FOLDERS: [(&str, &str); 4] = [
    (".cache/", "XDG_CACHE_HOME"),
    (".config/", "XDG_CONFIG_HOME"),
    (".local/share/", "XDG_DATA_HOME"),
    ("go/", "GOPATH"),
];

#[derive(Default)]
pub struct Variables(BTreeMap<String, OsString>);

impl Variables {
    pub fn of_process() -> Self {
        env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value))).collect()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, &OsStr)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_os_str()))
    }

    /// An empty variable counts as unset.
    pub(crate) fn get(&self, name: &str) -> Option<&OsStr> {
        self.0.get(name).map(OsString::as_os_str).filter(|value| !value.is_empty())
    }

    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        self.get(name).map(PathBuf::from).filter(|path| path.is_absolute())
    }

    /// The folder that the variable names, or else `default` within the home folder.
    pub(crate) fn folder(&self, name: &str, default: &str) -> Option<PathBuf> {
        self.path(name).or_else(|| Some(self.path("HOME")?.join(default)))
    }

    /// Where `path`, which is relative to the home folder, is if a variable has moved its folder.
    pub(crate) fn moved(&self, path: &str) -> Option<PathBuf> {
        let mut folders = MOVABLE_FOLDERS.iter();
        folders.find_map(|(folder, name)| Some(self.path(name)?.join(path.strip_prefix(folder)?)))
    }

    pub(crate) fn holds_home(&self, folder: &Path) -> bool {
        self.path("HOME")
            .is_some_and(|home| home.canonicalize().is_ok_and(|it| it.starts_with(folder)))
    }

    pub(crate) fn program(&self, name: &str) -> Option<PathBuf> {
        which::which_in_global(name, self.get("PATH")).ok()?.next()
    }
}

impl FromIterator<(String, OsString)> for Variables {
    fn from_iter<T: IntoIterator<Item = (String, OsString)>>(pairs: T) -> Self {
        Self(pairs.into_iter().collect())
    }
}
