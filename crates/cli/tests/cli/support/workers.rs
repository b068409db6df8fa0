//! A real Temporal server on loopback, and workers with homes of their own.

use std::cell::RefCell;
use std::fs::{self, File};
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::{env, io};

use serde_json::Value;

use super::{BINARY, World, wait_until};

/// With this variable set, the runs of every world take their turns and checks on a worker.
pub(crate) const ON_WORKERS: &str = "MUNJIGI_TESTS_ON_WORKERS";
const CONFIG: &str = "../home/.config/munjigi/config.toml";

/// Dropping it is a `kill -9`.
pub(crate) struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub(crate) struct Server {
    pub(crate) address: String,
    _process: Process,
}

pub(crate) fn free_address() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

impl Server {
    pub(crate) fn start(world: &World) -> Self {
        // Another test may take the port between its being found and being used.
        (0..5).find_map(|_| Self::at(world, free_address())).expect("the server starts")
    }

    pub(crate) fn at(world: &World, address: String) -> Option<Self> {
        let program = which::which("temporal").expect("run scripts/test, which installs Temporal");
        let mut command = Command::new(program);
        command.env_clear().env("HOME", world.root.join("server"));
        command.args(["server", "start-dev", "--headless", "--log-level", "never", "--port"]);
        command.arg(address.rsplit(':').next().unwrap()).stderr(Stdio::null());
        let said = world.root.join("server.out");
        let process =
            RefCell::new(Process(command.stdout(File::create(&said).unwrap()).spawn().unwrap()));
        let has_ended = || process.borrow_mut().0.try_wait().unwrap().is_some();
        // It listens before it is ready.
        let is_up = || fs::read_to_string(&said).unwrap().contains("Server:");
        wait_until("the server", || has_ended() || is_up());
        (!has_ended()).then(|| Self { address: address.clone(), _process: process.into_inner() })
    }
}

/// What [`ON_WORKERS`] has started for a world.
pub(crate) struct Farm {
    /// With the configuration and the variables that it was started with.
    worker: Option<(Process, String)>,
    server: Server,
}

impl World {
    /// Installs both programs, and makes the bare repository that the code travels through. Gives the
    /// table that has a run use them.
    pub(crate) fn workers_table(&self, address: &str) -> String {
        let temporal = env::var_os("MUNJIGI_TEMPORAL").expect("run scripts/test, which builds it");
        for (program, name) in [(temporal, "munjigi-temporal"), (BINARY.into(), "munjigi")] {
            let linked = symlink(program, self.root.join("bin").join(name));
            assert!(linked.err().is_none_or(|it| it.kind() == io::ErrorKind::AlreadyExists));
        }
        if !self.exchange().exists() {
            self.git("init -q --bare --template= ../exchange.git");
        }
        format!("[workers]\ntemporal = '{address}'\nremote = '../exchange.git'\n")
    }

    pub(crate) fn exchange(&self) -> PathBuf {
        self.root.join("exchange.git")
    }

    /// Gives the scripted agent to the workers, and leaves the person only `table`.
    pub(crate) fn move_agents_to_workers(&self, table: &str) -> &Self {
        self.write("../worker.toml", &self.read(CONFIG)).write(CONFIG, table)
    }

    /// Returns once it takes steps. Its scripts see its name as `$WORKER`.
    pub(crate) fn start_worker(&self, address: &str, name: &str) -> Process {
        let home = self.root.join(name);
        fs::create_dir_all(&home).unwrap();
        let mut command = self.worker_command(address, name);
        self.await_worker(command.env("HOME", &home).current_dir(&home), name)
    }

    fn worker_command(&self, address: &str, name: &str) -> Command {
        let mut command = self.program(self.root.join("bin/munjigi-temporal"));
        command.args(["worker", "--address", address, "--name", name, "--config"]);
        command.arg(self.root.join("worker.toml")).env("WORKER", name);
        command
    }

    fn await_worker(&self, command: &mut Command, name: &str) -> Process {
        let said = self.root.join(format!("{name}.err"));
        let worker = Process(command.stderr(File::create(&said).unwrap()).spawn().unwrap());
        wait_until("the worker", || fs::read_to_string(&said).unwrap().ends_with('\n'));
        worker
    }

    /// Each of the latest run's placements of this kind, as its step's stage and slice and the worker.
    pub(crate) fn placements(&self, kind: &str) -> Vec<(Value, String)> {
        let of_kind =
            self.events("placed").into_iter().filter(|it| it["placement"]["kind"] == kind);
        let worker = |it: &Value| it["placement"]["worker"].as_str().unwrap_or_default().to_owned();
        of_kind.map(|it| (it["key"].clone(), worker(&it))).collect()
    }

    /// Under [`ON_WORKERS`], sees that a worker runs with what the test has set up for the person. It
    /// shares their home, where the test may have logged an agent in.
    pub(super) fn put_on_workers_if_asked(&self) {
        if env::var_os(ON_WORKERS).is_none() {
            return;
        }
        let mut farm = self.farm.lock().unwrap();
        let Farm { worker, server } =
            farm.get_or_insert_with(|| Farm { worker: None, server: Server::start(self) });
        let table = self.workers_table(&server.address);
        let own =
            fs::read_to_string(self.repo.join(CONFIG)).unwrap_or_default().replace(&table, "");
        let own = format!("{}\n", own.trim_end());
        self.write(CONFIG, &format!("{own}{table}"));
        let settings = format!("{own}{:?}", self.env);
        if worker.as_ref().is_none_or(|(_, then)| *then != settings) {
            *worker = None;
            self.write("../worker.toml", &own);
            let started = self.await_worker(&mut self.worker_command(&server.address, "w"), "w");
            *worker = Some((started, settings));
        }
    }
}
