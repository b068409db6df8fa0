//! A scratch repository, and programs that run in it with nothing of the person's environment.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

const TOOLS: [&str; 7] = ["cat", "git", "grep", "node", "sh", "sleep", "true"];

pub(crate) struct World(TempDir);

impl World {
    /// Its repository has no commit yet.
    pub(crate) fn new() -> Self {
        let world = Self(TempDir::new().unwrap());
        for folder in ["bin", "repo", "tmp"] {
            fs::create_dir(world.path(folder)).unwrap();
        }
        for tool in TOOLS {
            symlink(installed(tool), world.path("bin").join(tool)).unwrap();
        }
        let settings = "[user]\nname = Dev\nemail = dev@example.com\n[gc]\nauto = 0\n";
        world.write("home/.gitconfig", settings);
        world.start("git", &["init", "-q", "-b", "main"]).output();
        world
    }

    /// A world whose repository is `checkout`, with the download caches of `home`, Rust's toolchain
    /// and more `tools`.
    pub(crate) fn around(checkout: &Path, home: &Path, tools: &str) -> Self {
        let world = Self::new();
        fs::remove_dir_all(world.path("repo")).unwrap();
        symlink(checkout, world.path("repo")).unwrap();
        for cache in [".cache", ".cargo", ".local/share"] {
            let link = world.path("home").join(cache);
            fs::create_dir_all(link.parent().unwrap()).unwrap();
            symlink(home.join(cache), link).unwrap();
        }
        let toolchain = fs::read_dir(Path::new(env!("CARGO")).parent().unwrap()).unwrap();
        for tool in tools.split(' ').map(installed).chain(toolchain.map(|it| it.unwrap().path())) {
            symlink(&tool, world.path("bin").join(tool.file_name().unwrap())).unwrap();
        }
        world
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Gives the file's whole path.
    pub(crate) fn write(&self, name: &str, text: &str) -> String {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path.display().to_string()
    }

    pub(crate) fn commit(&self) {
        self.start("git", &["add", "-A"]).output();
        self.start("git", &["commit", "-qm", "Start"]).output();
    }

    pub(crate) fn start(&self, program: &str, arguments: &[&str]) -> Program<'_> {
        let words = [program].into_iter().chain(arguments.iter().copied()).map(String::from);
        let mut words = Vec::from_iter(words);
        // A whole path takes the folder's place.
        words[0] = self.path("bin").join(program).display().to_string();
        let folders = [("PATH", "bin"), ("HOME", "home"), ("TMPDIR", "tmp")];
        let env = folders.map(|(name, folder)| (name, self.path(folder).display().to_string()));
        Program { world: self, words, env: env.into(), input: String::new() }
    }

    pub(crate) fn munjigi(&self, arguments: &[&str]) -> Program<'_> {
        self.start(&measured_binary(), arguments)
    }

    /// `script` is below the `node_modules` that `RIVALS` names.
    pub(crate) fn rival(&self, script: &str, arguments: &[&str]) -> Program<'_> {
        let modules = env::var("RIVALS").expect("scripts/bench installs the rivals");
        self.start("node", &[&[format!("{modules}/{script}").as_str()], arguments].concat())
    }

    /// Takes `design.md` to a landed change, with `config.toml`.
    pub(crate) fn build(&self) -> Program<'_> {
        let words = "build ../design.md --config ../config.toml --tier quick --approve design,land";
        self.munjigi(&Vec::from_iter(words.split(' ')))
    }

    /// The records of the latest run that start an agent's turn.
    pub(crate) fn turns(&self) -> Vec<Value> {
        let log = self.munjigi(&["log", "--json"]).output();
        let mut records: Vec<Value> = serde_json::from_str(&log).unwrap();
        records.retain(|record| record["event"]["action"]["kind"] == "turn");
        records
    }
}

/// Each way to run it panics unless it exits with 0.
pub(crate) struct Program<'a> {
    world: &'a World,
    words: Vec<String>,
    env: Vec<(&'static str, String)>,
    input: String,
}

impl Program<'_> {
    pub(crate) fn env(mut self, name: &'static str, value: &str) -> Self {
        self.env.push((name, value.into()));
        self
    }

    pub(crate) fn input(self, input: &str) -> Self {
        Self { input: input.into(), ..self }
    }

    pub(crate) fn output(&self) -> String {
        self.run(Command::new(&self.words[0]).args(&self.words[1..]))
    }

    pub(crate) fn seconds(&self) -> f64 {
        let began = Instant::now();
        self.output();
        began.elapsed().as_secs_f64()
    }

    /// The peak resident size of its largest process. A child of this process would count this
    /// process's size as its own, so the small GNU `time` starts it.
    pub(crate) fn mebibytes(&self) -> f64 {
        let report = self.world.path("peak");
        let mut time = Command::new(installed("time"));
        self.run(time.args(["-f", "%M", "-o"]).arg(&report).args(&self.words));
        fs::read_to_string(report).unwrap().trim().parse::<f64>().unwrap() / 1024.0
    }

    /// Leaves it running, once it has printed `sign`.
    pub(crate) fn serve(&self, sign: &str) -> Service {
        let (said, output) = io::pipe().unwrap();
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env_clear().envs(self.env.clone());
        command.stdin(Stdio::null()).stdout(output.try_clone().unwrap()).stderr(output);
        let service = Service(command.spawn().unwrap());
        drop(command);
        let mut lines = BufReader::new(said).lines().map_while(Result::ok);
        assert!(lines.any(|line| line.contains(sign)), "{:?} has ended", self.words);
        thread::spawn(|| lines.count());
        service
    }

    fn run(&self, command: &mut Command) -> String {
        command.env_clear().envs(self.env.clone()).current_dir(self.world.path("repo"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // `true` may be gone before it is told anything.
        let _ = child.stdin.take().unwrap().write_all(self.input.as_bytes());
        let done = child.wait_with_output().unwrap();
        let [output, errors] = [&done.stdout, &done.stderr].map(|it| String::from_utf8_lossy(it));
        assert!(done.status.success(), "{:?}: {}\n{output}{errors}", self.words, done.status);
        output.into()
    }
}

/// A program that runs until this is dropped.
pub(crate) struct Service(Child);

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The binary that `MUNJIGI` names, or else the one that cargo built with this.
pub(crate) fn measured_binary() -> String {
    env::var("MUNJIGI").unwrap_or(env!("CARGO_BIN_EXE_munjigi").into())
}

pub(crate) fn installed(tool: &str) -> PathBuf {
    which::which(tool).unwrap_or_else(|_| panic!("`{tool}` is not on the PATH"))
}
