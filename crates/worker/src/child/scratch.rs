//! The temporary folders of one child.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};
use std::{env, io};

use munjigi_agents::hook::CHAT_VARIABLES;
use munjigi_agents::{STEP_VARIABLE, zsh_prefix};
use munjigi_git::LOCATION_VARIABLES;
use parking_lot::Mutex;
use tempfile::TempDir;

use crate::Error;
use crate::files::{entries, real, remove};

const PREFIX: &str = "munjigi-0";
const RANDOM_LETTERS: usize = 5;

/// A socket's path may have about a hundred bytes, and agent programs make theirs in `$TMPDIR`.
const LONGEST_PARENT: usize = 50;

/// Variables that are unset for children. With one shared build folder, a builder's output could
/// stand in for a check's.
pub(crate) const SHARED_OUTPUT_VARIABLES: [&str; 2] =
    ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"];

/// The JVM reads its options from this, and ignores `$TMPDIR`.
const JAVA_OPTIONS: &str = "JAVA_TOOL_OPTIONS";

/// Apple's `mktemp`, `xcrun` and compilers use these whatever `$TMPDIR` says.
static SYSTEM_FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let names = ["DARWIN_USER_TEMP_DIR", "DARWIN_USER_CACHE_DIR"];
    names.into_iter().filter(|_| cfg!(target_os = "macos")).filter_map(configured_folder).collect()
});

pub(crate) struct Scratch {
    _dir: TempDir,
    /// For what munjigi hands to the child, which cannot write here.
    pub(crate) private: PathBuf,
    /// The child's `$TMPDIR`.
    pub(crate) open: PathBuf,
}

/// Keeps used scratch folders for later children, and empties them in the background. Dropping it
/// waits for that, and removes them.
#[derive(Default)]
pub(crate) struct ScratchSupply {
    spare: Arc<Mutex<Vec<Scratch>>>,
    emptying: Mutex<Option<JoinHandle<()>>>,
}

impl ScratchSupply {
    pub(crate) fn take(&self) -> Result<Scratch, Error> {
        // A run may wait for days at a question, and old temporary folders get cleared away.
        let spare = self.spare.lock().pop().filter(|spare| spare.open.exists());
        spare.map_or_else(Scratch::new, Ok)
    }

    pub(crate) fn give_back(&self, used: Scratch) {
        let spare = Arc::clone(&self.spare);
        let empty = move || {
            if used.empty().is_ok() {
                spare.lock().push(used);
            }
        };
        let earlier = self.emptying.lock().replace(thread::spawn(empty));
        let _ = earlier.map(JoinHandle::join);
    }
}

impl Drop for ScratchSupply {
    fn drop(&mut self) {
        let _ = self.emptying.get_mut().take().map(JoinHandle::join);
    }
}

impl Scratch {
    pub(crate) fn new() -> Result<Self, Error> {
        let parent = short_parent(&tempfile::env::temp_dir());
        let make = || {
            let mut builder = tempfile::Builder::new();
            builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS);
            let dir = builder.permissions(Permissions::from_mode(0o700)).tempdir_in(&parent)?;
            let private = dir.path().canonicalize()?;
            let open = private.join("t");
            fs::create_dir(&open)?;
            Ok(Self { _dir: dir, private, open })
        };
        make().map_err(Error::at(&parent))
    }

    /// Makes it as good as new, whatever its child did there.
    fn empty(&self) -> io::Result<()> {
        for folder in [&self.private, &self.open] {
            if !fs::symlink_metadata(folder)?.is_dir() {
                return Err(io::ErrorKind::NotADirectory.into());
            }
            fs::set_permissions(folder, Permissions::from_mode(0o700))?;
            for entry in fs::read_dir(folder)? {
                let path = entry?.path();
                if path != self.open {
                    remove(&path)?;
                }
            }
        }
        Ok(())
    }

    /// The place for an agent program's own files. It is apart from `$TMPDIR`, in which the agent is
    /// welcome to write.
    pub(crate) fn home(&self) -> PathBuf {
        self.private.join("h")
    }

    /// The folders of all children, which hold their prompts and their agents' logins.
    pub(crate) fn folders_of_all_children(&self) -> Vec<PathBuf> {
        self.private.parent().into_iter().flat_map(entries).filter(|it| is_scratch(it)).collect()
    }

    /// Where the child may keep temporary files. All but the first are shared with other programs.
    pub(crate) fn writable(&self) -> Vec<PathBuf> {
        [&self.open].into_iter().chain(&*SYSTEM_FOLDERS).cloned().collect()
    }

    /// How the environment of any child that is started in `dir` differs from munjigi's.
    pub(crate) fn environment(&self, dir: &Path) -> BTreeMap<String, Option<OsString>> {
        let unset =
            LOCATION_VARIABLES.into_iter().chain(SHARED_OUTPUT_VARIABLES).chain(CHAT_VARIABLES);
        let set = [
            (STEP_VARIABLE, dir.into()),
            ("TMPDIR", self.open.clone().into()),
            ("TMPPREFIX", zsh_prefix(&self.open).into()),
            (JAVA_OPTIONS, java_options(env::var_os(JAVA_OPTIONS), &self.open)),
            // Without it, nyc makes a folder with a random name in the home folder.
            ("SPAWN_WRAP_SHIM_ROOT", self.open.clone().into()),
        ];
        let set = set.map(|(name, value)| (name.to_owned(), Some(value)));
        unset.map(|name| (name.to_owned(), None)).chain(set).collect()
    }
}

fn is_scratch(folder: &Path) -> bool {
    let rest = folder.file_name().and_then(OsStr::to_str).and_then(|it| it.strip_prefix(PREFIX));
    rest.is_some_and(|rest| rest.len() == RANDOM_LETTERS)
}

/// Whether some child may keep temporary files at `path`.
pub(crate) fn is_temporary(path: &Path) -> bool {
    path.ancestors().any(is_scratch) || SYSTEM_FOLDERS.iter().any(|it| path.starts_with(it))
}

/// A child is given its folder with links resolved, so that is the length that counts.
fn short_parent(usual: &Path) -> PathBuf {
    let usual = Some(real(usual)).filter(|dir| dir.as_os_str().len() <= LONGEST_PARENT);
    usual.unwrap_or_else(|| "/tmp".into())
}

/// The person's options and then the temporary folder, since the last of two settings counts.
fn java_options(own: Option<OsString>, folder: &Path) -> OsString {
    let mut options = own.unwrap_or_default();
    if !options.is_empty() {
        options.push(" ");
    }
    options.push("-Djava.io.tmpdir=");
    // The JVM splits at white space and knows both kinds of quotes, but no escapes.
    let text = folder.to_string_lossy();
    if text.contains(|c: char| c.is_whitespace() || c == '"' || c == '\'') {
        options.push(format!("\"{}\"", text.replace('"', r#""'"'""#)));
    } else {
        options.push(folder);
    }
    options
}

/// The folder that `confstr` has under this name.
fn configured_folder(name: &str) -> Option<PathBuf> {
    let output = Command::new("/usr/bin/getconf").arg(name).output().ok()?;
    let text = String::from_utf8(output.stdout).ok().filter(|text| text.starts_with('/'))?;
    Some(real(text.trim_end().as_ref()))
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_short_link_to_a_long_folder_is_too_long() {
        let dir = tempfile::tempdir_in("/tmp").unwrap();
        let (long, link) = (dir.path().join("x".repeat(LONGEST_PARENT)), dir.path().join("t"));
        fs::create_dir(&long).unwrap();
        symlink(&long, &link).unwrap();
        assert_eq!(short_parent(&link), Path::new("/tmp"));
        assert_eq!(short_parent(dir.path()), dir.path().canonicalize().unwrap());
    }

    #[test]
    fn the_system_is_asked_for_its_folders() {
        // Every system has `PATH`, and its value starts with a folder.
        assert!(configured_folder("PATH").is_some_and(|path| path.is_absolute()));
        assert_eq!(configured_folder("NO_SUCH_NAME"), None);
        let scratch = Scratch::new().unwrap();
        let writable = scratch.writable();
        assert_eq!(writable.len(), if cfg!(target_os = "macos") { 3 } else { 1 });
        assert_eq!(writable[0], scratch.open);
    }
}
