//! Hooks that point at nothing, enforce no rule, or are never run.

mod command;
mod settings;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use munjigi_agents::hook::Host;
use munjigi_policy::wildcard::listed;

use self::command::Script;
use self::settings::Hook;
use crate::folder::Folder;
use crate::layout::{Collection, Kind, MEMORY_FILES, Owner, dir_of, name_of, stem_of};
use crate::search::{Search, words};
use crate::{Finding, Problem};

/// A script with one of these can stop the agent.
const REFUSALS: [&str; 6] = ["exit 2", "exit(2)", "\"deny\"", "'deny'", "\"block\"", "'block'"];
/// The events at which a hook can stop the agent. At others its refusal is only a message.
const REFUSING_EVENTS: [&str; 5] =
    ["PermissionRequest", "PreToolUse", "Stop", "SubagentStop", "UserPromptSubmit"];
/// A script whose name starts with one of these words enforces something, even if it only logs.
const WATCHING: &str =
    "block check deny enforce forbid gate guard prevent protect require validate verify";
/// Such a word in a script's name says when it runs, not what it is about.
const OCCASIONS: &str = "bash edit handler hook hooks no on post pre stop tool use validator write";

pub(crate) fn check(folder: &Folder) -> Vec<Finding> {
    let mut findings = Vec::new();
    for collection in &folder.collections {
        let (files, mut hooks) = (settings::files(folder, collection), Vec::new());
        for file in &files {
            match settings::in_file(folder, file) {
                Ok(found) => hooks.extend(found),
                Err(flaw) => findings.push(Finding::unreadable(file, &flaw)),
            }
        }
        let is_here =
            |path: &Path| folder.collection_of(path).is_some_and(|it| it.dir == collection.dir);
        let instructions = folder.instructions.iter().filter(|it| is_here(&it.path));
        hooks.extend(instructions.flat_map(|it| settings::in_front_matter(folder, it)));
        hooks.retain(|hook| !Host::ALL.iter().any(|host| host.runs_guard(&hook.command)));
        for hook in &hooks {
            for script in command::scripts(folder, collection, &hook.command) {
                let Some(problem) = judge(folder, collection, hook, script) else { continue };
                if !findings.iter().any(|it| it.path == hook.file && it.problem == problem) {
                    findings.push(Finding::new(&hook.file, hook.line, problem));
                }
            }
        }
        // Scripts that come without settings are registered by an installer, or by hand.
        if !files.is_empty() {
            let idle = idle_scripts(folder, collection).into_iter();
            findings.extend(idle.map(|script| Finding::new(script, None, Problem::IdleHook)));
        }
    }
    findings
}

fn judge(folder: &Folder, collection: &Collection, hook: &Hook, script: Script) -> Option<Problem> {
    let Script { written, path, is_required } = script;
    if !folder.has(&path) {
        let inside = path.strip_prefix(&folder.target.root).unwrap_or(&path);
        let is_built = inside.iter().any(|part| part == "node_modules" || part == ".venv");
        let is_excused = is_built || (inside.is_relative() && folder.may_lack(inside, &hook.file));
        return (is_required && !is_excused).then_some(Problem::BrokenHook { script: written });
    }
    // A plugin cannot bring rules along, and a hook in front matter enforces its own page.
    let needs_rule = collection.owner != Owner::Package && !name_of(&hook.file).ends_with(".md");
    let text = folder.text(&path).filter(|_| needs_rule)?;
    let is_orphan = enforces(hook, &path, &text) && !has_rule(folder, &path, &text);
    is_orphan.then_some(Problem::HookWithoutRule { script: written })
}

/// Whether the hook enforces something, as a formatter or a notifier does not.
fn enforces(hook: &Hook, script: &Path, text: &str) -> bool {
    let first = words(stem_of(script)).next().unwrap_or_default();
    let can_refuse = REFUSING_EVENTS.contains(&hook.event.as_str());
    (can_refuse && REFUSALS.iter().any(|refusal| text.contains(refusal)))
        || listed(WATCHING, &first)
}

/// Whether the script names an instruction, or an instruction names the script or its subject.
fn has_rule(folder: &Folder, script: &Path, text: &str) -> bool {
    let rules = folder.instructions.iter().filter(|it| it.kind != Kind::Companion);
    let files = rules.clone().map(|rule| match name_of(&rule.path) {
        "SKILL.md" => (format!("skills/{}", rule.name()), rule.path.as_path()),
        name => (name.to_owned(), rule.path.as_path()),
    });
    let memory = MEMORY_FILES.map(|name| (name.to_owned(), Path::new(name)));
    if Search::new(files.chain(memory)).found_in(text).next().is_some() {
        return true;
    }
    let is_filler = |word: &String| listed(WATCHING, word) || listed(OCCASIONS, word);
    let subject: Vec<_> = words(stem_of(script)).filter(|word| !is_filler(word)).collect();
    let states_it = |line: &str| {
        let line = line.to_lowercase();
        subject.iter().all(|word| line.contains(without_ending(word)))
    };
    rules.filter_map(|rule| Some((rule, rule.page()?))).any(|(rule, page)| {
        let is_always_loaded = matches!(rule.kind, Kind::Memory | Kind::Policy);
        let is_named = |text: &str| text.contains(name_of(script));
        is_named(&page.body)
            || page.keys().filter_map(|key| page.list(key)).flatten().any(|it| is_named(&it))
            || (is_always_loaded && page.body.lines().chain([rule.name()]).any(states_it))
    })
}

/// Drops an ending, so that `secrets` matches "secret", and `linter` matches "lint".
fn without_ending(word: &str) -> &str {
    let stem = ["ing", "er", "s"].iter().find_map(|ending| word.strip_suffix(ending));
    stem.filter(|stem| stem.len() > 2).unwrap_or(word)
}

/// The scripts right in `hooks/` that no other file names. Deeper down are libraries and tests.
fn idle_scripts<'a>(folder: &'a Folder, collection: &Collection) -> BTreeSet<&'a Path> {
    let dir = collection.dir.join("hooks");
    let is_hook = |file: &&Path| {
        let is_test = words(stem_of(file)).any(|word| word == "test" || word == "spec");
        dir_of(file) == dir
            && command::has_script_extension(file)
            && !(is_test || name_of(file).starts_with('_'))
    };
    let mut idle: BTreeSet<_> =
        folder.files_in(&dir).map(PathBuf::as_path).filter(is_hook).collect();
    if idle.is_empty() {
        return idle;
    }
    // A file that names `hooks/*` or `hooks/$NAME` is a dispatcher, which may run any of them.
    let names = idle.iter().flat_map(|&script| {
        [stem_of(script), "hooks/*", "hooks/$"].map(|name| (name.to_owned(), script))
    });
    let search = Search::new(names);
    for (file, text) in folder.texts() {
        for (_, script) in search.found_in(&text).filter(|&(_, script)| script != file) {
            idle.remove(script);
        }
        if idle.is_empty() {
            break;
        }
    }
    idle
}
