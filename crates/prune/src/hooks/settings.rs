//! The hooks that settings files and front matter register.

use std::path::{Path, PathBuf};

use munjigi_agents::hook::{Entry, entries};
use munjigi_facets::{Flaw, Page};
use serde_json::Value;

use crate::finding::{Hint, Unreadable};
use crate::folder::Folder;
use crate::layout::{Collection, Instruction, Owner};

const FILES: [&str; 4] = ["settings.json", "settings.local.json", "hooks.json", "hooks/hooks.json"];

pub(super) struct Hook {
    pub(super) file: PathBuf,
    pub(super) line: Option<usize>,
    /// Empty for a hook in front matter.
    pub(super) event: String,
    pub(super) command: String,
}

pub(super) fn files(folder: &Folder, collection: &Collection) -> Vec<PathBuf> {
    // A plugin's `settings.json` holds no hooks, and the name is common.
    let names =
        FILES.iter().filter(|it| collection.owner != Owner::Package || it.contains("hooks"));
    names.map(|name| collection.dir.join(name)).filter(|file| folder.files.contains(file)).collect()
}

pub(super) fn in_file(folder: &Folder, file: &Path) -> Result<Vec<Hook>, Flaw> {
    let text = folder.text(file).unwrap_or_default();
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let settings: Value = serde_json::from_str(&text)
        .map_err(|error| Flaw::new(error.line(), Unreadable::NotJson(error), Hint::MendJson))?;
    let hooks = entries(&settings["hooks"]).into_iter().map(|Entry { event, command, .. }| {
        let written = Value::from(command).to_string();
        let line = text.lines().position(|line| line.contains(&written)).map(|index| index + 1);
        Hook { file: file.to_owned(), line, event: event.into(), command: command.into() }
    });
    Ok(hooks.collect())
}

pub(super) fn in_front_matter(folder: &Folder, instruction: &Instruction) -> Vec<Hook> {
    let has_hooks = |page: &&Page| page.keys().any(|key| key == "hooks");
    let Some(page) = instruction.page().filter(has_hooks) else { return Vec::new() };
    let (file, text) = (&instruction.path, folder.text(&instruction.path).unwrap_or_default());
    let lines = (1..page.body_line).zip(text.lines()).skip(page.line_of("hooks"));
    let hooks = lines.filter_map(|(line, text)| {
        let value = text.trim_start_matches([' ', '\t', '-']).strip_prefix("command:")?;
        let command = serde_saphyr::from_str(value).ok()?;
        Some(Hook { file: file.clone(), line: Some(line), event: String::new(), command })
    });
    hooks.collect()
}
