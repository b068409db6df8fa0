//! The project's own catalogues and string literals, read as text.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub(super) struct Literal {
    pub(super) file: String,
    /// The code since the literal before it, without spaces.
    pub(super) before: String,
    pub(super) text: String,
}

/// `place` is a file or a folder, from `crates/`.
pub(super) fn files(place: &str) -> Vec<(String, String)> {
    let crates = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..");
    let Ok(entries) = fs::read_dir(crates.join(place)) else {
        return vec![(place.to_owned(), fs::read_to_string(crates.join(place)).unwrap())];
    };
    let within = |name| Path::new(place).join(name).to_str().unwrap().to_owned();
    entries.flat_map(|entry| files(&within(entry.unwrap().file_name()))).collect()
}

pub(super) fn messages(place: &str) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for (_, source) in files(place) {
        let source = source.replace("\n\n    ", "\n    ").replace("\n    ", " ");
        let entries = source.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        for (id, text) in entries.map(|line| line.split_once(" = ").expect(line)) {
            assert!(all.insert(id.to_owned(), text.to_owned()).is_none(), "`{id}` is there twice");
        }
    }
    all
}

/// Those of the Rust files in `place`, but for their unit tests.
pub(super) fn literals(place: &str) -> Vec<Literal> {
    let mut all = Vec::new();
    for (file, source) in files(place).into_iter().filter(|(file, _)| file.ends_with(".rs")) {
        let code = source.split("#[cfg(test)]").next().unwrap().replace("'\"'", "");
        let code = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        let code = code.map(str::trim_start).collect::<Vec<_>>().join("\n").replace("\\\n", "");
        let code = code.replace("\\\\", "").replace("\\\"", "\0").replace("\\n", "\n");
        for pair in code.split('"').collect::<Vec<_>>().chunks_exact(2) {
            let (before, text) =
                (pair[0].split_whitespace().collect(), pair[1].replace('\0', "\""));
            all.push(Literal { file: file.clone(), before, text });
        }
    }
    all
}

/// What lies between the variables of a message or a format string.
pub(super) fn fixed_parts(text: &str) -> Vec<&str> {
    text.split(['{', '}']).step_by(2).collect()
}
