//! A server on loopback, and this program's two commands.

use std::env;
use std::io::{BufRead, BufReader, Lines, Write};
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use munjigi_wire::{Request, State, Step, Update};
use serde_json::Value;
use tempfile::TempDir;

/// It is killed when it is dropped.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Server {
    pub(crate) address: String,
    _process: Process,
    pub(crate) home: TempDir,
}

pub(crate) fn beside_tests(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it").join(name)
}

impl Server {
    pub(crate) fn start() -> Self {
        let home = TempDir::new().unwrap();
        symlink(beside_tests("munjigi.py"), home.path().join("munjigi")).unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut command = in_home(home.path(), "temporal");
        command.args(["server", "start-dev", "--headless", "--log-level", "never", "--port"]);
        let process = command.arg(address.port().to_string()).stdout(Stdio::piped()).spawn();
        let mut process = Process(process.unwrap());
        // It listens before it is ready, and names its address once it is.
        let mut said = BufReader::new(process.0.stdout.as_mut().unwrap()).lines();
        assert!(said.any(|line| line.unwrap().contains("Server:")), "the server has ended");
        Self { address: address.to_string(), _process: process, home }
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        in_home(self.home.path(), program)
    }

    pub(crate) fn program(&self, command: &str, address: &str) -> Command {
        let mut program = self.command(env!("CARGO_BIN_EXE_munjigi-temporal"));
        program.args([command, "--address", address]);
        program
    }
}

fn in_home(home: &Path, program: &str) -> Command {
    let path = format!("{}:{}", home.display(), env::var("PATH").unwrap());
    let mut command = Command::new(program);
    command.env_clear().env("HOME", home).env("PATH", path).current_dir(home);
    command
}

pub(crate) struct Dispatcher {
    process: Process,
    updates: Lines<BufReader<ChildStdout>>,
}

impl Dispatcher {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let updates = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { process: Process(child), updates }
    }

    pub(crate) fn send(&mut self, request: &Request) -> &mut Self {
        let input = self.process.0.stdin.as_mut().unwrap();
        writeln!(input, "{}", serde_json::to_string(request).unwrap()).unwrap();
        self
    }

    pub(crate) fn gives(&mut self, id: &str, worker: Option<&str>, order: Value) -> &mut Self {
        let (id, build, worker) = (id.to_owned(), "new".to_owned(), worker.map(str::to_owned));
        self.send(&Request::Start(Step { id, build, worker, order }))
    }

    /// The first state of the step that `is_it` accepts, or else its last.
    pub(crate) fn until(&mut self, id: &str, is_it: impl Fn(&State) -> bool) -> State {
        let updates = self.updates.by_ref().map(|it| serde_json::from_str(&it.unwrap()).unwrap());
        let mut states = updates.filter(|it: &Update| it.id == id).map(|it| it.state);
        states.find(|it| is_it(it) || matches!(it, State::Done { .. } | State::Failed(_))).unwrap()
    }

    pub(crate) fn end_of(&mut self, id: &str) -> State {
        self.until(id, |_| false)
    }
}
