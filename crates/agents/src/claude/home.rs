//! A configuration folder for one start of Claude Code.
//!
//! To renew its login, Claude Code must create files at the top of its configuration folder. If the
//! sandbox allowed that in the person's own folder, an agent could also add hooks, skills and
//! servers there.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::Value;
use tempfile::NamedTempFile;

use super::{config_dir, state_file};
use crate::json_file;

const LOGIN: &str = ".credentials.json";
const STATE: &str = ".claude.json";
/// The folders that Claude Code only reads, which are linked to the person's own.
const LINKED_FOLDERS: [&str; 7] =
    ["agents", "commands", "hooks", "output-styles", "plugins", "rules", "skills"];
const MAX_LOGIN_BYTES: u64 = 1 << 20;

/// A temporary copy of the folder in which Claude Code keeps the person's settings and login.
pub struct Home {
    folder: PathBuf,
}

impl Home {
    pub(super) fn make(parent: &Path, conversations: &Path) -> io::Result<Self> {
        // Claude Code puts a lock beside its folder, so the folder is one level down.
        let home = Self { folder: parent.join("claude") };
        fs::create_dir_all(&home.folder)?;
        symlink(conversations, home.folder.join("projects"))?;
        for entry in fs::read_dir(config_dir()).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let (original_path, copy_path) = (entry.path(), home.folder.join(&name));
            if LINKED_FOLDERS.contains(&&*name) || name.ends_with(".md") {
                symlink(original_path, copy_path)?;
            } else if name.ends_with(".json") && name != STATE && original_path.is_file() {
                fs::copy(original_path, copy_path)?;
            }
        }
        // Granted MCP servers are passed on the command line. The others are left out, since their
        // settings may hold keys.
        if let Value::Object(mut state) = json_file(&state_file()) {
            state.retain(|key, _| !matches!(key.as_str(), "mcpServers" | "projects"));
            fs::write(home.folder.join(STATE), Value::Object(state).to_string())?;
        }
        // `share_login` takes the newer file for a renewal, so the copy keeps the original's time.
        if let Ok(modified) = fs::metadata(config_dir().join(LOGIN)).and_then(|it| it.modified()) {
            fs::File::open(home.folder.join(LOGIN))?.set_modified(modified)?;
        }
        Ok(home)
    }

    /// The variable that points the program at this folder.
    pub fn variable(&self) -> (&'static str, OsString) {
        ("CLAUDE_CONFIG_DIR", self.folder.clone().into())
    }

    /// Copies a renewed login token from this folder to the person's, or the other way. Renewal
    /// invalidates the old token, so both folders must have the new one.
    pub fn share_login(&self) -> io::Result<()> {
        let Ok(original_path) = config_dir().join(LOGIN).canonicalize() else { return Ok(()) };
        let copy_path = self.folder.join(LOGIN);
        let Some(original) = LoginFile::at(&original_path).filter(|_| !self.folder.is_symlink())
        else {
            return Ok(());
        };
        match LoginFile::at(&copy_path) {
            Some(copy) if copy.bytes == original.bytes => Ok(()),
            Some(copy) if copy.is_renewal_of(&original) => copy.save_as(&original_path),
            _ => original.save_as(&copy_path),
        }
    }
}

struct LoginFile {
    bytes: Vec<u8>,
    modified: SystemTime,
    /// Whether the file has a refresh token. It lacks one if it holds only the logins of MCP
    /// servers, or if a renewal was refused.
    has_subscription: bool,
}

impl LoginFile {
    /// `None` unless `path` is a small regular file of JSON.
    fn at(path: &Path) -> Option<Self> {
        let file =
            path.symlink_metadata().ok().filter(|it| it.is_file() && it.len() < MAX_LOGIN_BYTES)?;
        let (bytes, modified) = (fs::read(path).ok()?, file.modified().ok()?);
        let login: Value = serde_json::from_slice(&bytes).ok()?;
        let token = login["claudeAiOauth"]["refreshToken"].as_str();
        Some(Self { bytes, modified, has_subscription: token.is_some_and(|it| !it.is_empty()) })
    }

    fn is_renewal_of(&self, other: &Self) -> bool {
        self.modified > other.modified && self.has_subscription == other.has_subscription
    }

    fn save_as(&self, path: &Path) -> io::Result<()> {
        let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        file.write_all(&self.bytes)?;
        file.as_file().set_modified(self.modified.min(SystemTime::now()))?;
        file.as_file().sync_all()?;
        Ok(file.persist(path).map(drop)?)
    }
}
