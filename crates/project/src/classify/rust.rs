//! Puts the tests of one version of a Rust file into another.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::Range;

use munjigi_policy::wildcard::listed;

use super::file_cache::FileCache;
use super::join;
use super::rust_outline::{Item, Scope, marks_a_test};
use crate::folder::split;

/// `code` with the tests and doctests of `tests`, or `None` if either does not parse.
pub(super) fn mix(code: &str, tests: &str) -> Option<String> {
    let mut mixer = Mixer { code, tests, edits: Vec::new() };
    mixer.scope(&Scope::of(code)?, &Scope::of(tests)?, !tests.is_empty());
    mixer.edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut mixed, mut done) = (String::new(), 0);
    for (range, text) in &mixer.edits {
        mixed.extend([code.get(done..range.start)?, text]);
        done = range.end;
    }
    Some(mixed + &code[done..])
}

struct Mixer<'a> {
    code: &'a str,
    tests: &'a str,
    /// Ranges of `code`, each with its replacement.
    edits: Vec<(Range<usize>, String)>,
}

impl Mixer<'_> {
    fn scope(&mut self, code: &Scope, tests: &Scope, is_on_both_sides: bool) {
        if is_on_both_sides {
            self.doctests(&code.docs, &tests.docs, code.start);
        }
        // A name may come twice, as with `#[cfg(test)]` and `#[cfg(not(test))]`.
        let mut unmatched = HashMap::<_, VecDeque<_>>::new();
        for item in &tests.items {
            unmatched.entry((item.key.as_str(), item.is_test)).or_default().push_back(item);
        }
        let mut take = |key, is_test| unmatched.get_mut(&(key, is_test))?.pop_front();
        let pairs: Vec<_> = code.items.iter().map(|it| (it, take(&*it.key, it.is_test))).collect();
        for (item, other) in pairs {
            match (item.is_test, other.or_else(|| take(&*item.key, !item.is_test))) {
                (true, None) => self.remove(item),
                (true, Some(other)) if other.is_test => self.replace(item, other),
                (false, Some(other)) if other.is_test && is_disabled(item, other) => {
                    self.replace(item, other);
                }
                // An item that is a test in only one commit stays as the code has it.
                (_, Some(other)) if item.is_test != other.is_test => {}
                (_, other) => self.code_item(item, other),
            }
        }
        let mut missing: Vec<_> =
            unmatched.into_values().flatten().filter(|it| it.is_test).collect();
        missing.sort_by_key(|item| item.range.start);
        for item in missing {
            let text = format!("\n{}\n", &self.tests[item.range.clone()]);
            self.edits.push((code.insert_at..code.insert_at, text));
        }
    }

    fn code_item(&mut self, item: &Item, other: Option<&Item>) {
        if let Some(other) = other {
            self.doctests(&item.docs, &other.docs, item.range.start);
        }
        if let Some(body) = &item.body {
            let other = other.and_then(|other| other.body.as_ref());
            self.scope(body, other.unwrap_or(&Scope::default()), other.is_some());
        }
    }

    fn replace(&mut self, item: &Item, other: &Item) {
        self.edits.push((item.range.clone(), self.tests[other.range.clone()].to_owned()));
    }

    /// Removes an item with the white space before it, or a check of the formatting would fail.
    fn remove(&mut self, item: &Item) {
        let before = self.code[..item.range.start].trim_end();
        // The line break that ends a comment must stay.
        let is_comment = before.rsplit('\n').next().is_some_and(|line| line.contains("//"));
        let start = if is_comment { item.range.start } else { before.len() };
        self.edits.push((start..item.range.end, String::new()));
    }

    /// Replaces the code's doc comments with the other commit's, if their examples differ. They are
    /// inserted at the offset `at` if the code has none.
    fn doctests(&mut self, code: &[Range<usize>], tests: &[Range<usize>], at: usize) {
        if examples(self.code, code) == examples(self.tests, tests) {
            return;
        }
        let at = code.first().map_or(at, |first| first.start);
        let line = self.code[..at].rsplit('\n').next().unwrap_or_default();
        let indent = &line[line.trim_end().len()..];
        let comments =
            tests.iter().flat_map(|it| [self.tests[it.clone()].trim_end(), "\n", indent]);
        self.edits.push((at..at, comments.collect()));
        for range in code {
            let next_indent = self.code[range.end..].starts_with(indent).then_some(indent.len());
            self.edits.push((range.start..range.end + next_indent.unwrap_or(0), String::new()));
        }
    }
}

/// Whether `item` is `test` with its attribute taken away, or changed so that it does not run.
fn is_disabled(item: &Item, test: &Item) -> bool {
    let runs =
        |item: &Item| item.attributes.iter().any(|it| !it.starts_with("cfg") && marks_a_test(it));
    let is_diverted =
        item.attributes.iter().any(|it| it.starts_with("cfg") || it.starts_with("path"));
    runs(test)
        || test.body.as_ref().is_some_and(Scope::has_tests)
        || (is_diverted && test.key.starts_with("mod_item"))
}

/// The lines of the Rust examples in some doc comments, with their opening fences.
fn examples<'a>(text: &'a str, comments: &[Range<usize>]) -> Vec<&'a str> {
    const RUST: &str = "rust ignore no_run should_panic compile_fail";
    let lines = comments.iter().flat_map(|range| text[range.clone()].lines());
    let (mut examples, mut open) = (Vec::new(), None);
    for line in lines.map(|line| line.trim_start_matches([' ', '/', '!', '*']).trim()) {
        let fence = line.strip_prefix("```").or(line.strip_prefix("~~~"));
        if let Some(language) = fence.map(|it| it.trim_start_matches(['`', '~', ' '])) {
            let is_rust = |word: &str| listed(RUST, word) || word.starts_with("edition");
            let is_rust = language.is_empty() || language.split([',', ' ']).any(is_rust);
            open = open.is_none().then_some(is_rust);
        }
        if open == Some(true) {
            examples.push(line);
        }
    }
    examples
}

/// Rust modules, each as its file's path without `.rs`.
#[derive(Default)]
pub(super) struct Modules {
    /// Those that either commit compiles only for tests.
    tests: HashSet<String>,
    code: HashSet<String>,
}

impl Modules {
    /// The modules that the `changed` Rust files, or their possible parents, declare.
    pub(super) fn around(changed: &[&str], cache: &FileCache<'_>) -> Self {
        let mut files = BTreeSet::new();
        for path in changed.iter().filter(|path| path.ends_with(".rs")) {
            files.insert(path.to_string());
            let folders = path.match_indices('/').map(|(at, _)| &path[..at]).chain([""]);
            for folder in folders {
                let roots = ["lib.rs", "main.rs", "mod.rs"].map(|name| join(folder, name));
                files.extend(roots.into_iter().flatten().chain([format!("{folder}.rs")]));
            }
        }
        cache.load(files.iter().cloned());
        let mut modules = Self::default();
        for file in &files {
            let (folder, name) = split(file);
            let stem = file.strip_suffix(".rs").unwrap_or(file);
            let children = if listed("lib.rs main.rs mod.rs", name) { folder } else { stem };
            for scope in cache.get(file).each().filter_map(Scope::of) {
                if scope.is_test {
                    modules.tests.insert(stem.to_owned());
                }
                modules.declare(&scope, folder, children);
            }
        }
        modules
    }

    /// Whether the file at `path` is compiled only for tests. A module that is product code in
    /// either commit counts as code, and is mixed item by item.
    pub(super) fn is_test(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
        let mut modules = folders.chain(path.strip_suffix(".rs"));
        modules.any(|module| self.tests.contains(module) && !self.code.contains(module))
    }

    /// Adds the modules that `scope` declares. Their files are in `children`, unless `#[path]`
    /// names one from `folder`.
    fn declare(&mut self, scope: &Scope, folder: &str, children: &str) {
        for item in &scope.items {
            let Some(name) = item.key.strip_prefix("mod_item ") else { continue };
            let named = item.attributes.iter().find_map(|it| it.strip_prefix("path=\""));
            let module = match named {
                Some(file) => join(folder, file.trim_end_matches('"').trim_end_matches(".rs")),
                None => join(children, name),
            };
            let Some(module) = module else { continue };
            if item.is_test {
                self.tests.insert(module);
            } else if let Some(body) = &item.body {
                self.declare(body, &module, &module);
            } else if !item.attributes.iter().any(|it| it.starts_with("cfg")) {
                self.code.insert(module);
            }
        }
    }
}
