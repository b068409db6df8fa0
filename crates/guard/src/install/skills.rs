//! The skills for the person's chat: starting and following a run, and three that need no run.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use munjigi_messages::say;
use munjigi_protocol::Hash;
use serde::{Deserialize, Serialize};

use super::Write;
use super::hooks_file::shell_word;
use crate::files::hash_of;
use crate::{Error, Guard};

const START: &str = include_str!("../../skills/start.md");
const FOLLOW: &str = include_str!("../../skills/follow.md");

/// The end of each skill's name, and the parts of its text.
const SKILLS: [(&str, &[&str]); 6] = [
    ("run", &[include_str!("../../skills/run.md"), START, FOLLOW]),
    ("design", &[include_str!("../../skills/design.md"), START, FOLLOW]),
    ("status", &[include_str!("../../skills/status.md"), FOLLOW]),
    ("critic", &[include_str!("../../skills/critic.md")]),
    ("next", &[include_str!("../../skills/next.md")]),
    ("handoff", &[include_str!("../../skills/handoff.md")]),
];

/// What the lock holds about the installed skills.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Skills {
    pub(super) declined: bool,
    /// Each file as munjigi wrote it, by its path from the root.
    pub(super) written: BTreeMap<String, Hash>,
}

impl Guard {
    /// Adds the skills to `writes`. Gives the paths at which the person has something of their own.
    pub(super) fn plan_skills(&mut self, writes: &mut Vec<Write>) -> Vec<String> {
        let (written, mut theirs) = (&mut self.lock.skills.written, Vec::new());
        for host in self.lock.hosts.keys() {
            for (command, parts) in SKILLS {
                let name = format!("{}/munjigi-{command}/SKILL.md", host.skills_dir());
                let text = parts.concat().replace("{command}", command);
                let text = text.replace("{munjigi}", &shell_word(&self.lock.machine.program));
                let (path, hash) = (self.checkout.root.join(&name), Hash::of(&text));
                let is_ours = |there: Hash| there == hash || written.get(&name) == Some(&there);
                if is_vacant(&path) || hash_of(&path).is_some_and(is_ours) {
                    writes.push((path, text, say!(self.words, "skill-written", name)));
                    written.insert(name, hash);
                } else {
                    theirs.push(name);
                }
            }
        }
        theirs
    }

    /// Removes the skills that are as munjigi wrote them, and says what became of each.
    pub(super) fn remove_skills(&mut self) -> Result<Vec<String>, Error> {
        let (root, words) = (&self.checkout.root, self.words);
        let mut changes = Vec::new();
        for (name, written) in std::mem::take(&mut self.lock.skills.written) {
            let path = root.join(&name);
            match hash_of(&path) {
                Some(there) if there == written => {
                    fs::remove_file(&path).map_err(Error::at(&path))?;
                    // Only an empty folder can be removed.
                    for folder in path.ancestors().skip(1).take_while(|dir| dir != root) {
                        let _ = fs::remove_dir(folder);
                    }
                    changes.push(say!(words, "skill-removed", name));
                }
                Some(_) => changes.push(say!(words, "skill-left", name)),
                None => {}
            }
        }
        Ok(changes)
    }
}

/// Nothing is there, and no file or broken link is in the way.
fn is_vacant(path: &Path) -> bool {
    let nearest = path.ancestors().find(|place| place.symlink_metadata().is_ok());
    nearest.is_some_and(|place| place != path && place.is_dir())
}
