//! Gives the build an id that changes whenever the process may decide otherwise.
//!
//! A log is replayed only by a build with the id that wrote it. Taking the id from the source means
//! that nobody has to remember to change it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

/// `flow`, what it imports, what puts its steps in order, and what an engine and its workers tell each other.
const DECIDING: [&str; 12] = [
    "app/src/engine",
    "app/src/workers",
    "design/src",
    "durable/src",
    "facets/builtin",
    "facets/src",
    "flow/src",
    "messages/reasons",
    "policy/src",
    "project/src",
    "protocol/src",
    "text/src",
];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in DECIDING {
        println!("cargo::rerun-if-changed=../{folder}");
        hash_files(&Path::new("..").join(folder), &mut hasher)?;
    }
    println!("cargo::rustc-env=MUNJIGI_BUILD_ID={:016x}", hasher.finish());
    Ok(())
}

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash_files(entry, hasher))
}
