//! A scratch repository with a broken `add.sh`, and munjigi started in an empty environment.

mod files;
pub(crate) mod hub;
pub(crate) mod model;
pub(crate) mod programs;
pub(crate) mod screen;
pub(crate) mod slices;
pub(crate) mod team;
pub(crate) mod tools;
pub(crate) mod workers;

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use munjigi_app::SWEEP_ARGUMENT;
use serde_json::{Value, json};
use tempfile::TempDir;

use self::files::Files;

/// The binary that is tested. For the whole suite, `scripts/test` names a release build.
pub(crate) const BINARY: &str = match option_env!("MUNJIGI_TESTED") {
    Some(path) => path,
    None => env!("CARGO_BIN_EXE_munjigi"),
};
pub(crate) const BROKEN: &str = "echo 0\n";
pub(crate) const FIXED: &str = "echo $(($1 + $2))\n";
/// A line for a role's script that writes `FIXED`.
pub(crate) const FIX: &str = "echo 'echo $(($1 + $2))' >add.sh";
pub(crate) const TEST: &str =
    "got=$(sh add.sh 2 3); [ \"$got\" = 5 ] || { echo \"FAIL: got $got\"; exit 1; }\n";
pub(crate) const DESIGN: &str = "\
# Add two numbers

## Requirements
- **REQ1**: `sh add.sh 2 3` prints 5.

## Checks
### C1. Sums are right
**Run**: `sh test.sh`
**Proves**: REQ1

## Slices
### Slice A — Addition
**Files**: `add.sh`
**Checks**: C1
";

const TOOLS: &str = "git sh cat sed grep sleep true false ls mkdir rm mv cp ln chmod touch env \
    head mkfifo uname bash wc seq setsid yes tr ssh-keygen";

/// A line for a role's script that prints `answer`.
pub(crate) fn say(answer: &Value) -> String {
    format!("printf '%s\\n' '{}'", answer.to_string().replace('\'', r"'\''"))
}

/// A role's script that does `work` and says that it is done.
pub(crate) fn done(work: &str) -> String {
    format!("{work}\n{}", say(&json!({"status": "done", "summary": "Done."})))
}

pub(crate) fn passed() -> Value {
    json!({"verdict": "pass", "grounds": "Read add.sh:1.", "findings": []})
}

pub(crate) fn failed(problem: &str) -> Value {
    let finding = json!({
        "severity": "major", "file": "add.sh", "line": 1, "problem": problem, "fix": "Mend add.sh."
    });
    json!({"verdict": "fail", "grounds": "Read add.sh:1.", "findings": [finding]})
}

/// A script that is `first` on the role's first call and `later` after it.
pub(crate) fn first_then(first: &str, later: &str) -> String {
    format!("if [ $N = 1 ]; then\n{first}\nelse\n{later}\nfi")
}

/// An architect's answer for one slice with a new test.
pub(crate) fn proposal() -> Value {
    json!({
        "status": "done",
        "title": "Add two numbers",
        "requirements": [{"id": "REQ1", "text": "`sh add.sh 4 4` prints 8."}],
        "approach": "Use shell arithmetic.",
        "checks": [{"id": "C1", "title": "Sums", "run": "sh new_test.sh", "proves": ["REQ1"],
            "before": "fails"}],
        "slices": [{"id": "A", "title": "Addition", "files": ["add.sh"], "tests": ["new_test.sh"],
            "checks": ["C1"]}],
    })
}

/// Where this machine has the programs that every world has.
static TOOL_PATHS: LazyLock<Vec<(&str, PathBuf)>> = LazyLock::new(|| {
    TOOLS.split(' ').filter_map(|name| Some((name, which::which(name).ok()?))).collect()
});

/// The repository that every world starts with. Git makes it once, since copying is much cheaper.
static FIRST_REPOSITORY: LazyLock<Files> = LazyLock::new(|| {
    let world = World::without_repository();
    world.git("init -q -b main && rm .git/hooks/*.sample");
    world.commit(&[("add.sh", BROKEN), ("test.sh", TEST), (".gitignore", "local.sh\n")]);
    Files::read(&world.repo)
});

/// The folders of a world that a run changes.
const CHANGING_FOLDERS: &str = "'my app' home trace";

pub(crate) struct World {
    /// It comes first, so that its processes end before their folders go.
    farm: Mutex<Option<workers::Farm>>,
    /// `None` if another process made the world, and will remove it.
    _dir: Option<TempDir>,
    pub(crate) root: PathBuf,
    pub(crate) repo: PathBuf,
    pub(crate) env: Vec<(&'static str, OsString)>,
}

impl World {
    /// The world whose folders are in `root`.
    pub(crate) fn at(root: PathBuf) -> Self {
        let env = [("PATH", "bin"), ("HOME", "home"), ("TMPDIR", "tmp")];
        let mut env = Vec::from(env.map(|(name, dir)| (name, root.join(dir).into())));
        env.push(("GIT_CONFIG_NOSYSTEM", "1".into()));
        Self { farm: Mutex::default(), _dir: None, repo: root.join("my app"), root, env }
    }

    fn without_repository() -> Self {
        let dir = TempDir::new().unwrap();
        let root = dir.path().canonicalize().unwrap();
        for folder in ["my app", "trace", "home", "tmp", "bin"] {
            fs::create_dir(root.join(folder)).unwrap();
        }
        for (name, path) in TOOL_PATHS.iter() {
            symlink(path, root.join("bin").join(name)).unwrap();
        }
        let world = Self { _dir: Some(dir), ..Self::at(root) };
        let identity = "[user]\nname = Dev\nemail = dev@example.com\n";
        let settings = "[protocol \"file\"]\nallow = always\n";
        world.write("../home/.gitconfig", &format!("{identity}{settings}"));
        world
    }

    /// Every role is honest until `role` says otherwise.
    pub(crate) fn new() -> Self {
        let world = Self::without_repository();
        FIRST_REPOSITORY.write(&world.repo);
        world.write("../agent.sh", include_str!("agent.sh"));
        world.design(DESIGN).configure("");
        world.role("interviewer", &say(&json!({"status": "clear"})));
        world.role("architect", &say(&proposal())).role("plan_reviewer", &say(&passed()));
        world.role("tester", &done(r#"echo '[ "$(sh add.sh 4 4)" = 8 ]' >new_test.sh"#));
        world.role("builder", &done(FIX)).role("reviewer", &say(&passed()));
        world
    }

    pub(crate) fn role(&self, role: &str, script: &str) -> &Self {
        self.write(&format!("../trace/{role}.sh"), script)
    }

    pub(crate) fn design(&self, text: &str) -> &Self {
        self.write("../design.md", text)
    }

    /// Writes the person's own configuration: the scripted agent, and `more`, which may begin with
    /// keys of `[sandbox]`.
    pub(crate) fn configure(&self, more: &str) -> &Self {
        let command = json!(["sh", self.root.join("agent.sh"), self.root.join("trace"), self.repo]);
        let agent = format!("[agents.scripted]\nkind = \"command\"\ncommand = {command}\n");
        self.write(
            "../home/.config/munjigi/config.toml",
            &format!("{}{more}\n{agent}", self.sandbox_table()),
        )
    }

    /// Opens the folder in which scripts leave what they saw.
    pub(crate) fn sandbox_table(&self) -> String {
        format!("[sandbox]\nwrite = {}\n", json!([self.root.join("trace")]))
    }

    /// Paths are from the repository's root.
    pub(crate) fn write(&self, path: &str, text: &str) -> &Self {
        let path = self.repo.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.repo.join(path)).unwrap()
    }

    pub(crate) fn program(&self, program: impl AsRef<Path>) -> Command {
        if program.as_ref() == Path::new(BINARY) {
            self.put_on_workers_if_asked();
        }
        let mut command = Command::new(program.as_ref());
        command.env_clear().envs(self.env.clone()).current_dir(&self.repo).stdin(Stdio::null());
        command
    }

    /// Runs a shell line in the repository, which must succeed.
    pub(crate) fn sh(&self, line: &str) -> String {
        Ran::of(self.program("sh").args(["-c", line])).exits(0).out.trim_end().to_owned()
    }

    pub(crate) fn git(&self, arguments: &str) -> String {
        self.sh(&format!("git {arguments}"))
    }

    /// A commit's message without its receipt.
    pub(crate) fn message(&self, commit: &str) -> String {
        let whole = self.git(&format!("log -1 --format=%B {commit}"));
        whole.split("\n\nMunjigi-").next().unwrap().to_owned()
    }

    /// The events of this type in the latest run's log.
    pub(crate) fn events(&self, kind: &str) -> Vec<Value> {
        let log = self.cli(&["log", "--json"]).json();
        let events = log.as_array().unwrap().iter().map(|record| record["event"].clone());
        events.filter(|event| event["type"] == kind).collect()
    }

    pub(crate) fn rejections(&self) -> usize {
        self.events("noted").iter().filter(|event| event["note"]["kind"] == "rejected").count()
    }

    pub(crate) fn commit(&self, files: &[(&str, &str)]) -> &Self {
        for (path, text) in files {
            self.write(path, text);
        }
        self.sh("git add -A && git commit -q -m Prepare");
        self
    }

    pub(crate) fn keep_a_copy(&self) {
        self.wait_for_sweeps();
        self.sh(&format!("cd ..; rm -rf kept; mkdir kept; cp -a {CHANGING_FOLDERS} kept"));
    }

    pub(crate) fn go_back_to_the_copy(&self) {
        self.wait_for_sweeps();
        self.sh(&format!("cd ..; rm -rf {CHANGING_FOLDERS}; cp -a kept/* ."));
    }

    pub(crate) fn cli(&self, arguments: &[&str]) -> Ran {
        Ran::of(self.program(BINARY).args(arguments))
    }

    pub(crate) fn spawn(&self, arguments: &[&str]) -> Child {
        let mut command = self.program(BINARY);
        command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// Builds the design with both gates approved in advance.
    pub(crate) fn build(&self) -> Ran {
        self.cli(&BUILD)
    }

    /// Runs a fix with the land gate approved in advance.
    pub(crate) fn fix(&self, flags: &[&str]) -> Ran {
        self.cli(&[&["fix", "add must add", "--approve", "land"], flags].concat())
    }

    pub(crate) fn build_to_land_gate(&self) -> Ran {
        self.cli(&["build", "../design.md", "--approve", "design"]).exits(3)
    }

    pub(crate) fn status(&self) -> Value {
        self.cli(&["status", "--json"]).exits(0).json()
    }

    /// The first open question, which must be of this kind.
    pub(crate) fn question(&self, kind: &str) -> Value {
        let question = self.status()["questions"][0].clone();
        assert_eq!(question["kind"], kind, "{question:#}");
        question
    }

    pub(crate) fn question_text(&self, kind: &str) -> String {
        self.question(kind)["text"].as_str().unwrap().to_owned()
    }

    /// Answers the open question and resumes. `option` may be followed by `: ` and a note.
    pub(crate) fn answer(&self, kind: &str, option: &str) -> Ran {
        let question = self.question(kind);
        let (option, note) = option.split_once(": ").unwrap_or((option, ""));
        self.cli(&["answer", question["id"].as_str().unwrap(), option, "--note", note]).exits(0);
        self.cli(&["resume"])
    }

    pub(crate) fn requests(&self, role: &str) -> Vec<Value> {
        let read = |n| fs::read(self.root.join(format!("trace/{role}-{n}.json"))).ok();
        (1..).map_while(read).map(|bytes| serde_json::from_slice(&bytes).unwrap()).collect()
    }

    pub(crate) fn prompts(&self, role: &str) -> Vec<String> {
        self.requests(role).iter().map(|r| r["prompt"].as_str().unwrap().to_owned()).collect()
    }

    pub(crate) fn calls(&self, role: &str) -> usize {
        self.requests(role).len()
    }

    /// A run that has ended leaves a process to delete its trees.
    pub(crate) fn wait_for_sweeps(&self) {
        wait_until("the sweep", || self.processes().iter().all(|it| !it.contains(SWEEP_ARGUMENT)));
    }

    pub(crate) fn survivors(&self) -> Vec<String> {
        Vec::from_iter(self.processes().into_iter().filter(|it| !it.contains(SWEEP_ARGUMENT)))
    }

    /// The command lines of the other processes that have this world's home folder.
    fn processes(&self) -> Vec<String> {
        let mark = format!("HOME={}\0", self.root.join("home").display());
        let text = |path: PathBuf| {
            String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
        };
        let own = Path::new("/proc/self").canonicalize().unwrap();
        let processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let processes = processes.filter(|process| *process != own && !process.is_symlink());
        let ours = processes.filter(|process| text(process.join("environ")).contains(&mark));
        ours.map(|process| text(process.join("cmdline"))).collect()
    }

    pub(crate) fn wait_for(&self, file: &str) {
        wait_until(file, || self.root.join("trace").join(file).exists());
    }

    #[track_caller]
    pub(crate) fn assert_landed(&self) {
        assert!(self.git("show main:add.sh").ends_with(FIXED.trim_end()));
        assert_eq!(self.git("show main:test.sh"), TEST.trim_end());
        assert_eq!(self.status()["state"], "done");
    }

    #[track_caller]
    pub(crate) fn assert_nothing_landed(&self) {
        assert_eq!(self.git("log -1 --format=%s main"), "Prepare");
        assert_eq!(self.git("show main:add.sh"), BROKEN.trim_end());
    }
}

pub(crate) const FIX_IT: [&str; 6] =
    ["fix", "add.sh must add", "--check", "sh test.sh", "--approve", "land"];
pub(crate) const BUILD: [&str; 4] = ["build", "../design.md", "--approve", "design,land"];

/// The deadline only keeps a broken test from hanging.
#[track_caller]
pub(crate) fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.err, self.out);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, part: &str) -> Self {
        assert_has(&format!("{}{}", self.err, self.out), part);
        self
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
