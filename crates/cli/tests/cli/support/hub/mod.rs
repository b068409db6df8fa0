//! A bare remote, and GitHub's API for it on loopback, for the real `gh` to talk to. It refuses
//! what GitHub's documentation says is refused. Each subject has a file, with a `route`.

pub(crate) mod checks;
mod forks;
pub(crate) mod http;
pub(crate) mod issues;
mod merge_queue;
mod merges;
pub(crate) mod pulls;
pub(crate) mod repository;
mod reviews;

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use serde_json::Value;
use tiny_http::Server;

use self::checks::{Job, JobRun};
use self::http::{Reply, Request};
use self::issues::Issue;
use self::merge_queue::QueueEvent;
use self::pulls::Pull;
use self::repository::Permission;
use super::World;

pub(crate) const PULL_REQUEST: &str = "http://github.localhost/acme/app/pull/7";
/// The user whose token `gh` has. At first an administrator.
pub(crate) const VIEWER: &str = "dev";
/// A test may put something before it.
pub(crate) const TOKEN: &str = "made-up";

/// Each gives `None` for a request that is not its own.
const ROUTES: &[fn(&mut State, &Request) -> Option<Reply>] = &[
    forks::route,
    repository::route,
    // It asks for a timeline too, by which `issues` would take it for its own.
    merge_queue::route,
    issues::route,
    pulls::route,
    merges::route,
    checks::route,
    reviews::route,
];

#[derive(Default)]
pub(crate) struct State {
    bare: PathBuf,
    /// Anyone else may read, as in a public repository.
    pub(crate) users: BTreeMap<&'static str, Permission>,
    pub(crate) is_archived: bool,
    fork_owner: Option<&'static str>,
    pub(crate) issues: BTreeMap<u64, Issue>,
    pub(crate) pulls: BTreeMap<u64, Pull>,

    /// Each request so far, like `GET pulls/7`.
    pub(crate) requests: Vec<String>,
    /// The bodies of the requests that opened, merged and reviewed a pull request.
    pub(crate) opened: Vec<Value>,
    pub(crate) merged: Vec<Value>,
    pub(crate) reviews: Vec<Value>,
    /// The text of each reply to a review thread.
    pub(crate) replies: Vec<String>,

    /// Each takes the place of the reply to one request.
    pub(crate) faults: Vec<Fault>,
    /// Makes pages shorter than was asked for, so that a short list has several.
    pub(crate) page_size: Option<usize>,
    /// The `mergeable_state` for each look at a pull request. The last stays. With none, it is
    /// worked out.
    pub(crate) states: Vec<&'static str>,
    pub(crate) jobs: Vec<Job>,
    /// Clearing these has every job run again.
    pub(crate) job_runs: Vec<JobRun>,
    pub(crate) queue_events: Vec<(u64, QueueEvent)>,
    /// Those of the rulesets for `main`. As on GitHub, an administrator gets past them.
    pub(crate) rules: Vec<Value>,
    /// The merge methods that the repository's settings switch off.
    pub(crate) forbidden: Vec<&'static str>,
}

pub(crate) struct Fault {
    /// The start of a request as [`State::requests`] has it.
    pub(crate) request: &'static str,
    pub(crate) reply: Reply,
    /// Whether the request takes effect all the same.
    pub(crate) is_carried_out: bool,
}

pub(crate) struct Hub {
    server: Arc<Server>,
    state: Arc<Mutex<State>>,
}

impl Hub {
    /// `origin` becomes `../remote.git`, under the name `acme/app`. It has issue 12.
    pub(crate) fn for_world(world: &mut World) -> Self {
        let (url, bare) = ("http://github.localhost/acme/app.git", world.root.join("remote.git"));
        world.sh(&format!(
            "git init -q --bare -b main ../remote.git && git config url.{}.insteadOf {url}",
            bare.display()
        ));
        world.sh(&format!("git remote add origin {url} && git push -q origin main"));

        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        symlink(
            which::which("gh").expect("these tests need gh on PATH"),
            world.root.join("bin/gh"),
        )
        .unwrap();
        // For this one host gh speaks plain HTTP.
        let proxy = format!("http://{}", server.server_addr());
        world.env.extend([
            ("HTTP_PROXY", proxy.into()),
            ("GH_TOKEN", TOKEN.into()),
            ("GH_TELEMETRY", "off".into()),
        ]);

        let state = Arc::new(Mutex::new(State {
            bare,
            users: [(VIEWER, Permission::Admin)].into(),
            issues: [(12, Issue::new("Sums are wrong", "add.sh prints 0."))].into(),
            ..State::default()
        }));
        let hub = Self { server: Arc::clone(&server), state: Arc::clone(&state) };
        thread::spawn(move || {
            for mut incoming in server.incoming_requests() {
                let request = Request::read(&mut incoming);
                let reply = request.map(|request| state.lock().unwrap().answer(request));
                reply.unwrap_or_else(|refusal| refusal).send(incoming);
            }
        });
        hub
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl State {
    fn answer(&mut self, mut request: Request) -> Reply {
        request.page_size = self.page_size;
        let line = request.line();
        let fault = self.faults.iter().position(|fault| line.starts_with(fault.request));
        self.requests.push(line);
        let Some(fault) = fault.map(|at| self.faults.remove(at)) else {
            return self.route(&request);
        };
        if fault.is_carried_out {
            self.route(&request);
        }
        fault.reply
    }

    fn route(&mut self, request: &Request) -> Reply {
        if self.is_archived && request.words()[0] != "GET" && request.line() != "POST /graphql" {
            return Reply::error(403, "Repository was archived so is read-only.");
        }
        ROUTES.iter().find_map(|route| route(self, request)).unwrap_or_else(|| request.unknown())
    }

    /// Issues and pull requests share their numbers.
    pub(crate) fn next_number(&self) -> u64 {
        (7..).find(|it| !self.issues.contains_key(it) && !self.pulls.contains_key(it)).unwrap()
    }
}
