//! GitHub, through the person's own `gh`. Text goes on standard input, never in an argument.

use std::io;
use std::process::{Command, Stdio};

use munjigi_protocol::{Reason, Remote, Size, ToReason};
use serde_json::Value;

use crate::error::Detail;
use crate::{Error, LOCATION_VARIABLES, Repository, complaint};

pub const QUIET: [&str; 2] = ["GH_PROMPT_DISABLED", "GH_NO_UPDATE_NOTIFIER"];

const THREADS: &str = "query($owner: String!, $name: String!, $number: Int!, $endCursor: String) { \
    repository(owner: $owner, name: $name) { pullRequest(number: $number) { \
    reviewThreads(first: 100, after: $endCursor) { pageInfo { hasNextPage endCursor } \
    nodes { isResolved path line originalLine comments(first: 100) { nodes { body } } } } } } }";

#[derive(Clone, Copy)]
pub struct Forge<'a> {
    pub repository: &'a Repository,
    pub remote: Option<&'a Remote>,
}

pub struct PullRequest {
    pub url: String,
    pub branch: String,
    pub head: String,
    /// The tip of the branch that the pull request would be merged into.
    pub base: String,
    /// Its title, and then its body.
    pub description: String,
    pub is_open: bool,
    pub unresolved: Vec<Thread>,
}

pub struct Thread {
    pub path: String,
    pub line: Option<u64>,
    pub comments: Vec<String>,
}

impl Forge<'_> {
    /// Fails if there is no `gh`.
    pub fn require(self) -> Result<(), Error> {
        self.read(&["gh".into(), "--version".into()]).map(drop)
    }

    /// Its title, and then its body.
    pub fn issue(self, number: u64) -> Result<String, Error> {
        description(&self.get(&format!("issues/{number}"))?)
    }

    pub fn pull_request(self, number: u64) -> Result<PullRequest, Error> {
        let request = self.get(&format!("pulls/{number}"))?;
        let mut command = self.query(THREADS, number);
        command.push("--paginate".into());
        let (pages, mut unresolved) = (self.read(&command)?, Vec::new());
        for page in serde_json::Deserializer::from_slice(&pages).into_iter::<Value>() {
            let page = page.map_err(not_json)?;
            let threads = &page["data"]["repository"]["pullRequest"]["reviewThreads"]["nodes"];
            unresolved.extend(items(threads).filter(|it| it["isResolved"] == false).map(thread));
        }
        Ok(PullRequest {
            url: text(&request["html_url"]),
            branch: text(&request["head"]["ref"]),
            head: text(&request["head"]["sha"]),
            base: text(&request["base"]["sha"]),
            description: description(&request)?,
            is_open: request["state"] == "open",
            unresolved,
        })
    }

    /// The command for a GraphQL query about the pull request `number`.
    pub fn query(self, query: &str, number: u64) -> Vec<String> {
        let (owner, name) = self.name().split_once('/').unwrap_or_default();
        // Only `--field` fills in a placeholder, and it would take a name of digits for a number.
        let flag = if owner.starts_with('{') { "--field" } else { "--raw-field" };
        let mut command = self.gh_api("graphql");
        for (flag, field) in [
            ("--raw-field", format!("query={query}")),
            (flag, format!("owner={owner}")),
            (flag, format!("name={name}")),
            ("--field", format!("number={number}")),
        ] {
            command.extend([flag.to_owned(), field]);
        }
        command
    }

    /// The `gh` command for an API path below the repository. Except for `GET`, it reads the
    /// request's body from standard input.
    pub fn command(self, method: &str, path: &str) -> Vec<String> {
        let mut command =
            self.gh_api(format!("repos/{}/{path}", self.name()).trim_end_matches('/'));
        command.extend(["--method", method].map(String::from));
        command.extend(["--input", "-"].into_iter().filter(|_| method != "GET").map(String::from));
        command
    }

    pub fn owner(&self) -> &str {
        self.name().split('/').next().unwrap_or_default()
    }

    fn name(&self) -> &str {
        self.remote.and_then(Remote::address).map_or("{owner}/{repo}", |(_, name)| name)
    }

    fn gh_api(self, endpoint: &str) -> Vec<String> {
        // A host without a dot is an alias in the SSH configuration.
        let host = self.remote.and_then(Remote::address).map(|it| it.0.trim_start_matches("ssh."));
        let host = host.into_iter().filter(|it| it.contains('.')).flat_map(|it| ["--hostname", it]);
        ["gh", "api", endpoint].into_iter().chain(host).map(String::from).collect()
    }

    fn get(self, path: &str) -> Result<Value, Error> {
        serde_json::from_slice(&self.read(&self.command("GET", path))?).map_err(not_json)
    }

    fn read(self, words: &[String]) -> Result<Vec<u8>, Error> {
        let mut command = Command::new("gh");
        for name in LOCATION_VARIABLES {
            command.env_remove(name);
        }
        command.args(words.iter().skip(1)).current_dir(&self.repository.root).stdin(Stdio::null());
        command.envs(QUIET.map(|name| (name, "1")));
        reply(&mut command).map_err(Error::NoGh)?.map_err(Error::Gh)
    }
}

/// What the program printed, or why that is of no use.
fn reply(command: &mut Command) -> io::Result<Result<Vec<u8>, Reason>> {
    let errors = tempfile::tempfile()?;
    let mut child = command.stdout(Stdio::piped()).stderr(errors.try_clone()?).spawn()?;
    let reply = Size::FORGE_REPLY.read(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
    if reply.is_err() {
        child.kill()?;
    }
    if child.wait()?.success() || reply.is_err() {
        return Ok(reply.map_err(|why| Detail::BadReply(why.to_reason()).into()));
    }
    Ok(Err(Reason::Verbatim(complaint(&errors, 0)?)))
}

fn not_json(error: serde_json::Error) -> Error {
    Error::Gh(Reason::verbatim(error))
}

fn thread(node: &Value) -> Thread {
    Thread {
        path: text(&node["path"]),
        line: node["line"].as_u64().or(node["originalLine"].as_u64()),
        comments: items(&node["comments"]["nodes"]).map(|it| text(&it["body"])).collect(),
    }
}

fn description(issue: &Value) -> Result<String, Error> {
    let description = format!("{}\n\n{}", text(&issue["title"]), text(&issue["body"]));
    let unfit = |why| Error::Gh(Detail::BadDescription(why).into());
    Size::INPUT.admit(description.len() as u64).map_err(unfit)?;
    Ok(description)
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
