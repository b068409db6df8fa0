//! A small project in a scratch folder, and what is recorded of a check that runs in it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use munjigi_project::{Environment, Project, Recorded, Recorder};

/// The programs on every check's `PATH`. The shim for `go` needs the last two.
const BASIC_PROGRAMS: [&str; 3] = ["sh", "tee", "awk"];

pub(crate) struct Scratch {
    _dir: tempfile::TempDir,
    pub(crate) dir: PathBuf,
    pub(crate) tree: PathBuf,
}

impl Scratch {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let dir = temporary.path().canonicalize().unwrap();
        // The helpers' paths go into variables that runners split at spaces.
        let scratch = Self { _dir: temporary, tree: dir.join("the tree"), dir };
        for folder in ["the tree", "bin", "home"] {
            fs::create_dir(scratch.dir.join(folder)).unwrap();
        }
        for (path, text) in files {
            scratch.write(path, text);
        }
        scratch
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.tree.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Puts this machine's programs of these names on the check's `PATH`, which has no others.
    pub(crate) fn using(self, programs: &[&str]) -> Self {
        for name in programs.iter().chain(&BASIC_PROGRAMS) {
            let program = real_program(name);
            let script = format!("#!/bin/sh\nexec '{}' \"$@\"\n", program.display());
            let path = self.dir.join("bin").join(name);
            fs::write(&path, script).unwrap();
            fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
        }
        self
    }

    /// All that the person's environment holds.
    pub(crate) fn variables(&self) -> BTreeMap<String, OsString> {
        let folders = [("HOME", "home"), ("PATH", "bin"), ("TMPDIR", "tmp")];
        folders.map(|(name, folder)| (name.to_owned(), self.dir.join(folder).into())).into()
    }

    pub(crate) fn recorder_of_report(&self, report: &str) -> Recorder {
        Recorder::of_report(&self.tree, &self.dir.join("tmp"), report).unwrap()
    }

    /// A recorder, and all the variables that the check must be run with.
    pub(crate) fn recorder_of_runners(&self) -> (Recorder, BTreeMap<String, OsString>) {
        let (temporary, private) = (self.dir.join("tmp"), self.dir.join("the helpers"));
        if temporary.exists() {
            fs::remove_dir_all(&temporary).unwrap();
        }
        let mut variables = self.variables();
        let inherited = variables.clone().into_iter().collect();
        let project = Project::open(&self.tree, Vec::new(), [].into(), inherited);
        let mut environment = Environment::default();
        let recorder =
            Recorder::of_runners(&project, &self.tree, &temporary, &private, &mut environment);
        variables.extend(environment.variables.into_iter().map(|(name, it)| (name, it.unwrap())));
        (recorder.unwrap(), variables)
    }

    pub(crate) fn run(&self, command: &str) -> Run {
        let (mut recorder, variables) = self.recorder_of_runners();
        let (mut reader, writer) = io::pipe().unwrap();
        let mut child = Command::new("/bin/sh")
            .args(["-c", command])
            .current_dir(&self.tree)
            .env_clear()
            .envs(variables)
            .env("npm_config_update_notifier", "false")
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (mut output, mut buffer) = (Vec::new(), [0; 4096]);
        while let length @ 1.. = reader.read(&mut buffer).unwrap() {
            recorder.read(&buffer[..length]);
            output.extend(&buffer[..length]);
        }
        Run {
            has_passed: child.wait().unwrap().success(),
            recorded: recorder.finish(false),
            output: format!("$ {command}\n{}", String::from_utf8_lossy(&output)),
        }
    }
}

/// The program itself, and no wrapper. A version manager's shim would not work in an empty
/// environment, and uv refuses a Python that is in another project's virtual environment.
fn real_program(name: &str) -> PathBuf {
    let beside_cargo = Path::new(env!("CARGO")).with_file_name(name);
    if name == "python3" {
        let asked =
            Command::new(name).args(["-c", "import sys; print(sys._base_executable)"]).output();
        String::from_utf8(asked.unwrap().stdout).unwrap().trim().into()
    } else if ["cargo", "rustc", "rustdoc"].contains(&name) && beside_cargo.exists() {
        beside_cargo
    } else {
        which::which(name).unwrap_or_else(|_| panic!("{name} is not on PATH; run scripts/test"))
    }
}

pub(crate) struct Run {
    /// Whether the command exited with 0.
    pub(crate) has_passed: bool,
    pub(crate) recorded: Option<Recorded>,
    pub(crate) output: String,
}

impl Run {
    /// Asserts that [`summary`] gives these lines.
    #[track_caller]
    pub(crate) fn reports(&self, lines: &[&str]) -> &Self {
        assert_eq!(summary(self.recorded.as_ref()), lines, "\n{}", self.output);
        self
    }

    /// Asserts that the output kept for the failed test or unloaded file `name` contains `text`.
    #[track_caller]
    pub(crate) fn explains(&self, name: &str, text: &str) -> &Self {
        let kept = &self.recorded.as_ref().unwrap().results.failure_output;
        assert!(kept.get(name).is_some_and(|it| it.contains(text)), "{kept:#?}\n{}", self.output);
        self
    }

    /// Asserts that the command exited with 0, but that its results are incomplete.
    #[track_caller]
    pub(crate) fn exits_well_with_a_flaw(&self) {
        assert!(self.has_passed, "{}", self.output);
        let has_flaw = self.recorded.as_ref().is_some_and(|it| it.flaw.is_some());
        assert!(has_flaw, "{:#?}\n{}", self.recorded, self.output);
    }
}

/// A line for each test, for each unloaded file and for the flaw, in that order.
pub(crate) fn summary(recorded: Option<&Recorded>) -> Vec<String> {
    let Some(Recorded { results, flaw }) = recorded else { return vec!["no runner".into()] };
    let tests = results.tests.iter().map(|(name, outcome)| format!("{outcome:?} {name}"));
    let unloaded = results.unloaded.iter().map(|name| format!("Unloaded {name}"));
    tests.chain(unloaded).chain(flaw.map(|flaw| format!("{flaw:?}"))).collect()
}
