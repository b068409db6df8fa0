//! Checks that the sandbox works before munjigi relies on it.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use munjigi_reason::{Reason, reasons};

use crate::{Launch, Output, Rules, Supervisors};

/// The trial script. Each attempt that succeeds leaves a file.
const ATTEMPTS: &str =
    "echo >allowed; echo >../forbidden; read -r line <../closed/file && echo >read";

reasons! {
    enum Unconfined: "sandbox-probe" {
        Write = "a forbidden write went through",
        Read = "a forbidden read went through",
    }
}

/// Runs a sandboxed shell that tries an allowed write, a forbidden write and a forbidden read.
/// `program` is the munjigi binary. The error says what went wrong.
pub fn probe(program: &Path) -> Result<(), Reason> {
    let run = || -> io::Result<Result<(), Reason>> {
        let scratch = tempfile::tempdir()?;
        let root = scratch.path().canonicalize()?;
        let (open, closed, lock) = (root.join("open"), root.join("closed"), root.join("lock"));
        fs::create_dir(&open).and_then(|()| fs::write(&lock, ""))?;
        fs::create_dir(&closed).and_then(|()| fs::write(closed.join("file"), "\n"))?;
        let rules =
            Rules { writable: vec![open.clone()], closed: vec![closed], ..Rules::default() };
        let mut child = Supervisors::new(program.to_owned(), lock).start(Launch {
            command: ["sh", "-c", ATTEMPTS].map(Into::into).into(),
            dir: &open,
            env: Default::default(),
            input: Some("/dev/null".as_ref()),
            merge_output: true,
            rules: Some(rules),
        })?;
        let mut output = Vec::new();
        while let Output::Bytes(_, bytes) = child.next(Duration::from_secs(20))? {
            output.extend(bytes);
        }
        Ok(if root.join("forbidden").exists() {
            Err(Unconfined::Write.into())
        } else if open.join("read").exists() {
            Err(Unconfined::Read.into())
        } else if open.join("allowed").exists() {
            Ok(())
        } else {
            Err(Reason::verbatim(String::from_utf8_lossy(&output).trim().replace("munjigi: ", "")))
        })
    };
    run().unwrap_or_else(|error| Err(Reason::verbatim(error)))
}
