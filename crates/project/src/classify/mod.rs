//! Classifies changed files, and parts of files, as code or as tests and check settings. With that,
//! [`mix`] can combine one commit's code with another's tests, which shows whether a new test fails
//! on the old code and whether the old tests pass on the new.

mod checks;
mod file_cache;
mod manifests;
mod names;
mod programs;
mod recipes;
mod rust;
mod rust_outline;
mod shell;

use munjigi_protocol::FileKind;

use self::checks::CheckFiles;
use self::file_cache::{FileCache, Read};
pub use self::names::is_test_file;
pub use self::programs::only_lints;

/// A file's text in two commits, of which one supplies the code and the other the tests. It is
/// `None` where the file is absent or is not text.
#[derive(Default)]
pub struct Sides {
    pub code: Option<String>,
    pub tests: Option<String>,
}

/// How much of a file comes from the commit that gives the tests.
#[derive(Debug, PartialEq)]
pub enum Taken {
    /// The file is as that commit has it, or is removed if that commit lacks it.
    Whole,
    /// The file has this text, which is made of both commits' parts.
    Parts(String),
}

/// For each of the `changed` paths, what must be done to put one commit's code under another's
/// tests, or `None` if the file stays as the code has it. `commands` are the checks' shell lines.
/// `read` gives the texts at a list of paths, and is asked for many at once where that can be done.
pub fn mix(
    changed: &[&str],
    commands: &[String],
    read: Read<'_>,
) -> Vec<Option<(FileKind, Taken)>> {
    let cache = FileCache::new(read);
    let modules = rust::Modules::around(changed, &cache);
    let checks = CheckFiles::follow(commands, &cache);
    cache.load(changed.iter().filter(|path| manifests::is_manifest(path)).map(|it| it.to_string()));
    let parts = |path: &str, kind, text: Option<String>| {
        let is_new = |text: &String| text != cache.get(path).code.as_deref().unwrap_or_default();
        text.filter(is_new).map(|text| (kind, Taken::Parts(text)))
    };
    let sort = |path: &str| {
        let is_test = is_test_file(path) || modules.is_test(path);
        if checks.is_only_linted(path) {
            None
        } else if names::is_check_settings(path) || checks.settings.contains(path) {
            Some((FileKind::CheckSettings, Taken::Whole))
        } else if is_test || checks.expected_output.contains(path) {
            Some((FileKind::Tests, Taken::Whole))
        } else if manifests::is_manifest(path) {
            parts(path, FileKind::CodeAndSettings, manifests::mix(path, &cache.get(path)))
        } else if let Some(targets) = checks.targets.get(path) {
            parts(path, FileKind::CodeAndSettings, recipes::mix(&cache.get(path), targets))
        } else if path.ends_with(".rs") {
            let Sides { code, tests } = &*cache.get(path);
            let text = rust::mix(code.as_deref()?, tests.as_deref().unwrap_or_default());
            parts(path, FileKind::CodeAndTests, text)
        } else {
            None
        }
    };
    changed.iter().copied().map(sort).collect()
}

/// `path` resolved against `folder`, from the root. `None` if it leads out of the project.
fn join(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    (!path.starts_with('/')).then(|| parts.join("/"))
}
