//! A host's settings file, of which only the guard's own hook entries are munjigi's.

use std::path::{Path, PathBuf};

use munjigi_agents::hook::{Entry, Host, entries, quoted};
use munjigi_protocol::Hash;
use serde::{Deserialize, Serialize};
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Map, Value, json};

use super::with_line_ends_of;
use crate::error::Unreadable;
use crate::{Checkout, Error, files};

/// What the lock holds about one such file.
#[derive(Serialize, Deserialize)]
pub(crate) struct ManagedHooks {
    /// The file before the first install.
    pub(crate) original: Option<String>,
    /// The hash of the guard's entries only, since the hosts themselves write the rest of these
    /// files.
    pub(crate) entries: Hash,
}

pub(super) struct HooksFile {
    pub(super) path: PathBuf,
    host: Host,
    pub(super) found: Option<String>,
    settings: Map<String, Value>,
}

impl HooksFile {
    pub(super) fn read(checkout: &Checkout, host: Host) -> Result<Self, Error> {
        let path = checkout.root.join(host.hooks_file());
        let found = files::read(&path)?;
        let settings = parse(found.as_deref()).map_err(Error::malformed(&path))?;
        Ok(Self { path, host, found, settings })
    }

    pub(super) fn ours(&self) -> Vec<Entry<'_>> {
        let all = self.settings.get("hooks").into_iter().flat_map(entries);
        all.filter(|entry| self.host.runs_guard(entry.command)).collect()
    }

    /// The place of an ill-formed entry, for which the host would drop the guard's hooks too.
    pub(super) fn fatal_entry(&self) -> Option<String> {
        self.host.fatal_entry(self.settings.get("hooks")?)
    }

    /// The hash of the guard's entries, which does not depend on the file's layout or the order of
    /// its keys.
    fn hash(&self) -> Hash {
        let mut entries: Vec<_> =
            self.ours().iter().map(|e| json!([e.event, e.matcher, e.hook])).collect();
        entries.iter_mut().for_each(Value::sort_all_objects);
        entries.sort_by_key(Value::to_string);
        Hash::of_json(&entries)
    }

    pub(super) fn is_as(&self, managed: Option<&ManagedHooks>) -> bool {
        managed.is_some_and(|managed| managed.entries == self.hash())
    }

    /// Adds the guard's entries. Returns `None` when there is nothing to write, because they are
    /// right or the person has changed them.
    pub(super) fn add_ours(
        &mut self,
        program: &Path,
        earlier: Option<&ManagedHooks>,
    ) -> Result<Option<ManagedHooks>, Error> {
        let before = self.hash();
        let is_gone = self.ours().is_empty();
        if earlier.is_some() && !self.is_as(earlier) && !is_gone {
            return Ok(None);
        }
        let unchanged = self.settings.clone();
        self.strip_ours();
        let original = match earlier {
            Some(earlier) if !is_gone => earlier.original.clone(),
            _ if is_gone => self.found.clone(),
            _ => Some(self.text()).filter(|_| !self.settings.is_empty()),
        };
        let misshapen = || Error::unreadable(&self.path, Unreadable::HooksTable);
        let hooks = self.settings.entry("hooks").or_insert(json!({}));
        let hooks = hooks.as_object_mut().ok_or_else(misshapen)?;
        for Entry { event, hook, .. } in entries(&guard_hooks(program, self.host)) {
            let groups = hooks.entry(event).or_insert(json!([]));
            groups.as_array_mut().ok_or_else(misshapen)?.push(json!({ "hooks": [hook] }));
        }
        if earlier.is_some() && self.hash() == before {
            self.settings = unchanged;
            return Ok(None);
        }
        Ok(Some(ManagedHooks { original, entries: self.hash() }))
    }

    /// Removes the guard's entries. If nothing else in the file has changed, the original is
    /// restored byte for byte.
    pub(super) fn remove_ours(mut self, managed: Option<&ManagedHooks>) -> Result<(), Error> {
        self.strip_ours();
        let original = managed.and_then(|managed| managed.original.as_deref());
        let mut then = parse(original).unwrap_or_default();
        drop_empty(&mut then);
        let mut now = self.settings.clone();
        drop_empty(&mut now);
        if now == then {
            return files::restore(&self.path, original);
        }
        files::write(&self.path, &self.text()).map(drop)
    }

    fn strip_ours(&mut self) {
        if self.ours().is_empty() {
            return;
        }
        let events =
            self.settings.get_mut("hooks").and_then(Value::as_object_mut).into_iter().flatten();
        for groups in events.filter_map(|(_, groups)| groups.as_array_mut()) {
            groups.retain_mut(|group| {
                let Some(hooks) = group.get_mut("hooks").and_then(Value::as_array_mut) else {
                    return true;
                };
                let count = hooks.len();
                hooks.retain(|hook| !self.host.runs_guard(hook["command"].as_str().unwrap_or("")));
                count == 0 || !hooks.is_empty()
            });
        }
        drop_empty(&mut self.settings);
    }

    /// The settings as JSON, with the indentation and line ends that the file had.
    pub(super) fn text(&self) -> String {
        let found = self.found.as_deref().unwrap_or("");
        let indented = found.lines().find(|line| line.starts_with([' ', '\t']));
        let indent = indented.map_or("  ", |line| &line[..line.len() - line.trim_start().len()]);
        let mut bytes = Vec::new();
        let mut serializer =
            Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(indent.as_bytes()));
        self.settings.serialize(&mut serializer).expect("JSON values serialise");
        with_line_ends_of(found, format!("{}\n", String::from_utf8_lossy(&bytes)))
    }
}

fn parse(text: Option<&str>) -> serde_json::Result<Map<String, Value>> {
    let text = text.unwrap_or("").trim_start_matches('\u{feff}');
    if text.trim().is_empty() { Ok(Map::new()) } else { serde_json::from_str(text) }
}

fn drop_empty(settings: &mut Map<String, Value>) {
    let Some(hooks) = settings.get_mut("hooks").and_then(Value::as_object_mut) else { return };
    hooks.retain(|_, groups| *groups != json!([]));
    if hooks.is_empty() {
        settings.shift_remove("hooks");
    }
}

pub(super) fn guard_hooks(program: &Path, host: Host) -> Value {
    host.guard_hooks(&format!("{} hook {}", shell_word(program), host.name()))
}

pub(super) fn shell_word(program: &Path) -> String {
    let program = program.to_string_lossy();
    let is_plain = program.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c));
    if is_plain { program.into_owned() } else { quoted(&program) }
}
