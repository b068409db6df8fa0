//! Reading what a repository tells agents.

use std::fs::File;
use std::io::Read;

use munjigi_git::lossy;
use munjigi_protocol::config::Config;
use munjigi_protocol::{Commit, Instructions, Survey, Task};
use munjigi_text::{one_line, shorten};

use super::RunRepo;
use crate::keys::scrubber_at_head;
use crate::scrub::masked;
use crate::{Error, Repository, Store};

const INSTRUCTION_FILES: [&str; 4] =
    ["CLAUDE.md", "AGENTS.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const INSTRUCTION_BYTES: u64 = 64 << 10;
const NESTED_FILES: usize = 30;

impl Store {
    /// What a run that started now would find, less its facets.
    pub fn survey(&self, config: &Config) -> Result<Survey, Error> {
        let Ok(head) = self.repository.commit_named("HEAD") else { return Ok(Survey::default()) };
        Ok(masked(&scrubber_at_head(&self.repository, config), of(&self.repository, &head)?))
    }
}

pub(super) fn take(store: &Store, repo: &RunRepo, base: &Commit) -> Result<Survey, Error> {
    let facets = store.facet_folders.load(Some(&repo.repository().root)).facets;
    let recalled = match &repo.job.task {
        Task::Fix(_) => None,
        task => task.request().map(|request| store.recall(request)),
    };
    Ok(Survey { facets, recalled: recalled.unwrap_or_default(), ..of(repo.repository(), base)? })
}

/// Agents run with project settings off, which also keeps them from loading these themselves.
fn of(repository: &Repository, base: &Commit) -> Result<Survey, Error> {
    let mut instructions: Vec<Instructions> = Vec::new();
    for path in INSTRUCTION_FILES {
        let Some(text) = read(repository, path) else { continue };
        if !text.trim().is_empty() && instructions.iter().all(|earlier| earlier.text != text) {
            instructions.push(Instructions { path: path.to_owned(), text });
        }
    }
    let git = &repository.git;
    let mut nested = git.run(["ls-tree", "-r", "-z", "--name-only", base.id.as_str()]).names()?;
    nested.retain(|path| path.ends_with("/CLAUDE.md") || path.ends_with("/AGENTS.md"));
    let nested = nested.into_iter().filter(|path| !INSTRUCTION_FILES.contains(&path.as_str()));
    let log = ["log", "--no-merges", "--no-show-signature", "-20", "--format=%s"];
    // Git words these itself, so they say nothing of the project's style.
    let by_people = ["--invert-grep", "--grep=^Revert \"", "--grep=^Reapply \""];
    let subjects = git.run(log).args(by_people).args([base.id.as_str(), "--"]).text()?;
    let (hooks, scripts) = munjigi_worker::commit_hooks(repository)?.into_iter().unzip();
    Ok(Survey {
        instructions,
        hooks,
        scripts,
        nested_instructions: nested.take(NESTED_FILES).collect(),
        subjects: subjects.lines().map(|subject| shorten(&one_line(subject), 100)).collect(),
        ..Survey::default()
    })
}

/// From the checkout, since many people do not commit these. A link may not lead out of it.
fn read(repository: &Repository, path: &str) -> Option<String> {
    let file = repository.root.join(path).canonicalize().ok()?;
    if !file.starts_with(&repository.root) || file.starts_with(&repository.common_dir) {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(file).ok()?.take(INSTRUCTION_BYTES).read_to_end(&mut bytes).ok()?;
    let is_cut = bytes.len() as u64 == INSTRUCTION_BYTES;
    Some(lossy(&bytes) + if is_cut { "\n[… read the rest in the file]" } else { "" })
}
