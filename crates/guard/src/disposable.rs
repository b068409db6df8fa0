//! Recognising a call that only removes build or scratch folders, which needs no approval.
//!
//! A folder must both have such a name and be ignored by git: `src/build` may be source, and an
//! ignored `data` may be the only copy. No git is started, and whatever cannot be told is asked.

use std::fs;
use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use munjigi_policy::Capability::{ExecDestructive, FileMove, FileSymlink};
use munjigi_policy::wildcard::{self, matches_any};
use munjigi_policy::{Analysis, Need, resolve};

use crate::{Checkout, Layout, files};

const NAMES: &str = "build build[-_]* _build* .build cmake-build-* dist dist-* out output target \
    obj bin _site site generated node_modules .venv venv .tox .nox .eggs *.egg-info __pycache__ \
    cache .cache .*[-_]cache .hypothesis .gradle .next .nuxt .output .svelte-kit .turbo .vite \
    .angular .dart_tool deriveddata coverage .nyc_output htmlcov test-results playwright-report \
    storybook-static tmp tmp[-_]* .tmp temp temp[-_]* scratch* .scratch repro repro[-_]* reproduc*";

pub(crate) fn is_all_that_is_destroyed(analysis: &Analysis, layout: &Layout) -> bool {
    let need = |capability| analysis.needs.iter().find(|need| need.capability == capability);
    let Some(Need { paths, unknown_paths: false, .. }) = need(ExecDestructive) else {
        return false;
    };
    // The line could put work into the folder before it removes that.
    let rearranges = need(FileMove).or(need(FileSymlink)).is_some() || analysis.opaque.is_some();
    let mut removed = paths.iter().flat_map(|path| expanded(path, layout));
    !rearranges && !paths.is_empty() && removed.all(|path| is_disposable(&path, layout))
}

/// What the shell makes of a pattern. One that matches nothing stays as it is.
fn expanded(pattern: &str, layout: &Layout) -> Vec<String> {
    let mut found = vec![String::new()];
    for part in pattern.split_inclusive('/') {
        let name = part.trim_end_matches('/');
        let matches_in = |folder: &String| {
            let dir = resolve(&layout.root, &layout.cwd, layout.home.as_deref(), folder).absolute;
            let entries = fs::read_dir(dir).into_iter().flatten().flatten();
            let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
            let names = names.filter(|there| there == name || wildcard::matches(name, there));
            Vec::from_iter(names.map(|there| format!("{folder}{there}/")))
        };
        found = match wildcard::is_pattern(name) {
            true => found.iter().flat_map(matches_in).collect(),
            false => found.into_iter().map(|folder| folder + part).collect(),
        };
    }
    found.extend(found.is_empty().then(|| pattern.to_owned()));
    found
}

fn is_disposable(written: &str, layout: &Layout) -> bool {
    let path = resolve(&layout.root, &layout.cwd, layout.home.as_deref(), written).absolute;
    let checkout = Checkout::around(&path).next();
    let Some(checkout) = checkout.filter(|it| it.root.starts_with(&layout.root)) else {
        return false;
    };
    let is_named = |folder: &&Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        matches_any(NAMES, &name.to_lowercase()) && !folder.is_file()
    };
    let mut folders = path.ancestors().take_while(|it| *it != checkout.root).filter(is_named);
    folders.any(|folder| checkout.ignores(folder) && !checkout.may_track(folder))
}

impl Checkout {
    fn ignores(&self, folder: &Path) -> bool {
        // Virtual environments and many caches ignore themselves.
        let own = files::read(&folder.join(".gitignore")).ok().flatten().unwrap_or_default();
        if own.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).eq(["*"]) {
            return true;
        }
        let read = |dir: &Path, file: &Path| {
            let mut rules = GitignoreBuilder::new(dir);
            rules.add(file);
            rules.build().unwrap_or_else(|_| Gitignore::empty())
        };
        let above = folder.ancestors().skip(1).take_while(|dir| dir.starts_with(&self.root));
        let mut rules = Vec::from_iter(above.map(|dir| read(dir, &dir.join(".gitignore"))));
        rules.push(read(&self.root, &self.common_dir.join("info/exclude")));
        rules.push(GitignoreBuilder::new(&self.root).build_global().0);
        // The nearest file that says anything about a folder decides.
        let is_ignored = |dir: &Path| {
            let over_it = rules.iter().filter(|it| dir != it.path() && dir.starts_with(it.path()));
            let mut answers = over_it.map(|rules| rules.matched(dir, true));
            answers.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore())
        };
        folder.ancestors().any(is_ignored)
    }

    /// Whether the index may list a file in `folder`, as after `git add --force`.
    fn may_track(&self, folder: &Path) -> bool {
        let index = match fs::read(self.git_dir.join("index")) {
            Ok(index) => index,
            Err(error) => return error.kind() != std::io::ErrorKind::NotFound,
        };
        // Version 4 shortens the paths, and a split index keeps them in another file.
        let mut beside = fs::read_dir(&self.git_dir).into_iter().flatten().flatten();
        if !matches!(index.get(7), Some(2 | 3))
            || beside.any(|it| it.file_name().as_encoded_bytes().starts_with(b"sharedindex."))
        {
            return true;
        }
        let start = folder.strip_prefix(&self.root).unwrap_or(folder).join("");
        // A path ends at a zero byte. Its length is in the flags before it, which version 3 may
        // follow with two more bytes.
        memchr::memmem::find_iter(&index, start.as_os_str().as_encoded_bytes()).any(|at| {
            let length = memchr::memchr(0, &index[at..]).unwrap_or_default() as u8;
            matches!(index[..at], [.., low] | [.., low, _, 0] if low == length)
        })
    }
}
