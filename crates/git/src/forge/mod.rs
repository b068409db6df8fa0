//! GitHub, through the person's own `gh`. Text goes on standard input, never in an argument.
//!
//! This file makes requests, and deals with pages, rate limits and passing errors for all of them.
//! The requests about one subject have a file of their own.

mod checks;
mod edits;
mod error;
mod gh;
mod issues;
mod merge_queue;
mod network;
mod people;
mod pulls;
mod readiness;
mod reply;
mod threads;

use std::time::Duration;

use munjigi_protocol::{Remote, Size, ToReason};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

pub use self::checks::{Check, Verdict};
pub use self::error::ForgeError;
pub use self::gh::{ENVIRONMENT, Printed, Runner};
pub use self::issues::{Account, Issue};
pub use self::merge_queue::{QueuePlace, Removal};
pub use self::pulls::{PullRequest, number_of};
pub use self::readiness::{Blocker, Destination, Readiness};
use self::reply::Reply;
use crate::Repository;

/// The pauses before a request that met a passing error is made again.
const PAUSES: [Duration; 3] =
    [Duration::from_secs(1), Duration::from_secs(2), Duration::from_secs(4)];
/// The most items that GitHub puts on a page.
const PAGE: usize = 100;
const MAX_PAGES: usize = 100;
/// What `gh` replaces by the repository that it finds by itself.
const FOUND_BY_GH: &str = "{owner}/{repo}";

#[derive(Clone, Copy)]
pub struct Forge<'a> {
    pub repository: &'a Repository,
    /// The remote that is pushed to. Requests are about [`Remote::asked`].
    pub remote: Option<&'a Remote>,
    pub runner: &'a dyn Runner,
}

impl<'a> Forge<'a> {
    /// For a command that a person waits for. A step has a [`Runner`] of its own.
    pub fn new(repository: &'a Repository, remote: Option<&'a Remote>) -> Self {
        Self { repository, remote, runner: repository }
    }

    /// `path` is below the repository, unless it begins with `/`. An empty reply is null.
    pub fn get(self, path: &str) -> Result<Value, ForgeError> {
        self.read(path)?.json()
    }

    /// A reply that is no JSON, such as a job's log.
    pub fn get_text(self, path: &str) -> Result<String, ForgeError> {
        Ok(self.read(path)?.body)
    }

    /// The items of every page. `pointer` leads to them in a page: it is empty if the page is the
    /// list, and otherwise like `/check_runs`.
    pub fn list(self, path: &str, pointer: &str) -> Result<Vec<Value>, ForgeError> {
        let (path, query) = path.split_once('?').unwrap_or((path, ""));
        let first = format!("{query}&per_page={PAGE}").trim_start_matches('&').to_owned();
        all_pages(Some(first), |query| {
            let reply = self.read(&format!("{path}?{}", query.unwrap_or_default()))?;
            Ok((take_list(reply.json()?, pointer), reply.next_query()))
        })
    }

    /// Changes something. A passing error leaves open whether that happened, so the request is not
    /// made again here; see [`Self::once`].
    pub fn send(self, method: &str, path: &str, body: &Value) -> Result<Value, ForgeError> {
        self.request(method, &self.endpoint(path), Some(body))?.json()
    }

    /// The `data` of a GraphQL query, which is given `$owner` and `$name` beside its `variables`.
    pub fn query(self, query: &str, mut variables: Value) -> Result<Value, ForgeError> {
        let name = match self.name() {
            FOUND_BY_GH => text(&self.get("")?["full_name"]),
            name => name.to_owned(),
        };
        let (owner, name) = name.split_once('/').unwrap_or_default();
        (variables["owner"], variables["name"]) = (owner.into(), name.into());
        self.retrying(|| self.mutate(query, &variables))
    }

    /// The nodes of every page of the connection at `pointer`. The query takes `$after`, and asks
    /// for `nodes` and `pageInfo { hasNextPage endCursor }`.
    pub fn nodes(
        self,
        query: &str,
        mut variables: Value,
        pointer: &str,
    ) -> Result<Vec<Value>, ForgeError> {
        all_pages(None, |after| {
            variables["after"] = after.into();
            let data = self.query(query, variables.clone())?;
            let page = data.pointer(&format!("{pointer}/pageInfo"));
            let next = page.filter(|it| it["hasNextPage"] == true).map(|it| text(&it["endCursor"]));
            Ok((take_list(data, &format!("{pointer}/nodes")), next))
        })
    }

    /// The `data` of a GraphQL mutation. As with [`Self::send`], it is not made again.
    pub fn mutate(self, mutation: &str, variables: &Value) -> Result<Value, ForgeError> {
        let body = json!({"query": mutation, "variables": variables});
        self.request("POST", "graphql", Some(&body))?.data()
    }

    /// Does `act` unless `look` finds that it has been done, by a process that was killed or by a
    /// request whose reply was lost.
    pub fn once<T>(
        self,
        look: impl Fn() -> Result<Option<T>, ForgeError>,
        act: impl Fn() -> Result<T, ForgeError>,
    ) -> Result<T, ForgeError> {
        self.retrying(|| match look() {
            Ok(None) => act().map(Ok),
            Ok(Some(found)) => Ok(Ok(found)),
            // Its requests have been retried already.
            Err(error) => Ok(Err(error)),
        })?
    }

    /// The `owner/name` of the repository that is asked.
    pub fn name(self) -> &'a str {
        self.address().map_or(FOUND_BY_GH, |(_, name)| name)
    }

    /// The `owner/name` of the repository that is pushed to.
    fn own_name(self) -> &'a str {
        self.remote.and_then(Remote::address).map_or(FOUND_BY_GH, |(_, name)| name)
    }

    fn address(self) -> Option<(&'a str, &'a str)> {
        self.remote?.asked().address()
    }

    fn endpoint(self, path: &str) -> String {
        match path.strip_prefix('/') {
            Some(from_root) => from_root.to_owned(),
            None => format!("repos/{}/{path}", self.name()).trim_end_matches('/').to_owned(),
        }
    }

    fn read(self, path: &str) -> Result<Reply, ForgeError> {
        self.retrying(|| self.request("GET", &self.endpoint(path), None))
    }

    fn retrying<T>(self, attempt: impl Fn() -> Result<T, ForgeError>) -> Result<T, ForgeError> {
        for pause in PAUSES {
            match attempt() {
                Err(error) if error.is_outage() => self.runner.wait(pause)?,
                other => return other,
            }
        }
        attempt()
    }

    /// Waits for a rate limit to end. GitHub has not carried out a request that met one.
    fn request(
        self,
        method: &str,
        endpoint: &str,
        body: Option<&Value>,
    ) -> Result<Reply, ForgeError> {
        // GitHub has `ssh.` for port 443. A host without a dot is a shorthand in git's settings.
        let host = self.address().map(|(host, _)| host.trim_start_matches("ssh."));
        let host = host.filter(|host| host.contains('.'));
        let mut command = vec!["gh", "api", endpoint, "--include", "--method", method];
        command.extend(host.into_iter().flat_map(|host| ["--hostname", host]));
        command.extend(body.into_iter().flat_map(|_| ["--input", "-"]));
        let input = body.map(Value::to_string).unwrap_or_default();
        let (host, mut patience, mut refusals) =
            (host.unwrap_or("github.com"), self.runner.patience(), 0);
        loop {
            let reply = Reply::read(self.runner.run(&command, &input)?, host)?;
            let Some(pause) = reply.rate_limit(refusals) else { return reply.accepted(host) };
            let minutes = pause.as_secs().div_ceil(60);
            patience = patience.checked_sub(pause).ok_or(ForgeError::RateLimited(minutes))?;
            self.runner.wait(pause)?;
            refusals += 1;
        }
    }
}

/// `page` is given a cursor, and gives that page's items and the cursor of the next.
fn all_pages(
    mut cursor: Option<String>,
    mut page: impl FnMut(Option<String>) -> Result<(Vec<Value>, Option<String>), ForgeError>,
) -> Result<Vec<Value>, ForgeError> {
    let mut all = Vec::new();
    for _ in 0..MAX_PAGES {
        let (items, next) = page(cursor)?;
        all.extend(items);
        if next.is_none() {
            return Ok(all);
        }
        cursor = next;
    }
    Err(ForgeError::TooManyPages(MAX_PAGES))
}

/// GraphQL has null in the place of an item that may not be seen.
fn take_list(mut page: Value, pointer: &str) -> Vec<Value> {
    match page.pointer_mut(pointer).map(Value::take) {
        Some(Value::Array(items)) => items.into_iter().filter(|it| !it.is_null()).collect(),
        _ => Vec::new(),
    }
}

/// An empty result, if the server, its plan or the person's token has no such thing to show.
pub fn if_offered<T: Default>(result: Result<T, ForgeError>) -> Result<T, ForgeError> {
    match result {
        Err(ForgeError::Refused { status: 403 | 404 | 410, .. }) => Ok(T::default()),
        other => other,
    }
}

/// A name as a part of a path or a query. A branch or a label may hold `#` or `%`, and `gh` would
/// take `{owner}` and `:branch` for placeholders.
pub fn encoded(name: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    utf8_percent_encode(name, RESERVED).to_string()
}

/// The title, and then the body, of an issue or a pull request.
fn description(issue: &Value) -> Result<String, ForgeError> {
    let description = format!("{}\n\n{}", text(&issue["title"]), text(&issue["body"]));
    let unfit = |why: std::io::Error| ForgeError::BadDescription(why.to_reason());
    Size::INPUT.admit(description.len() as u64).map_err(unfit)?;
    Ok(description)
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
