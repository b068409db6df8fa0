//! Seeing the sandbox work before relying on it.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use crate::{Launch, Output, Supervisors};

/// Has a confined shell write one file that it may and one that it may not. The error says why
/// that did not go as it should.
pub fn probe(program: &Path) -> Result<(), String> {
    let run = || -> io::Result<Result<(), String>> {
        let scratch = tempfile::tempdir()?;
        let root = scratch.path().canonicalize()?;
        let (open, lock) = (root.join("open"), root.join("lock"));
        fs::create_dir(&open).and_then(|()| fs::write(&lock, ""))?;
        let mut child = Supervisors { program: program.to_owned(), lock }.start(Launch {
            command: ["sh", "-c", "echo >allowed; echo >../forbidden"].map(Into::into).into(),
            dir: &open,
            env: Vec::new(),
            input: Some("/dev/null".as_ref()),
            merge_output: true,
            writable: Some(vec![open.clone()]),
        })?;
        let mut said = Vec::new();
        while let Output::Bytes(_, bytes) = child.next(Duration::from_secs(20))? {
            said.extend(bytes);
        }
        Ok(match (open.join("allowed").exists(), root.join("forbidden").exists()) {
            (true, false) => Ok(()),
            (_, true) => Err("a forbidden write went through".to_owned()),
            (false, false) => Err(String::from_utf8_lossy(&said).trim().replace("munjigi: ", "")),
        })
    };
    run().unwrap_or_else(|error| Err(error.to_string()))
}
