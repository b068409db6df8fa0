//! `review`: which diff the person means.

use munjigi_protocol::config::Config;
use munjigi_protocol::{Commit, Inspection, Lens, Role, Task};

use super::{Order, is_read_from_checkout};
use crate::{App, Failure, Forge, Repository, Warn, Warning};

struct Diff {
    from: Commit,
    /// `None` for the files of the checkout.
    to: Option<Commit>,
    description: String,
}

impl Order {
    /// `what` is a range, a commit or a pull request. The run offers to post the comments on a pull
    /// request if the person asked for that with `post`, or `can_ask`.
    pub fn review(
        app: &App,
        what: Option<&str>,
        mut lenses: Vec<Lens>,
        post: bool,
        can_ask: bool,
        warn: Warn,
    ) -> Result<Self, Failure> {
        let (repository, config) = (&app.store.repository, app.config()?.config);
        let number = what.and_then(|what| pull_request_number(repository, what));
        if post && number.is_none() {
            return Err(Failure::PostNeedsPullRequest);
        }
        let Diff { from, to, description } = match (number, what) {
            (Some(number), Some(what)) => of_pull_request(app, &config, number, what)?,
            (_, Some(range)) => of_range(repository, range)?,
            (_, None) => of_checkout(repository, &config, warn)?,
        };
        if let Some(to) = &to {
            if to.tree == from.tree {
                return Err(Failure::NoDifference);
            }
            warn(Warning::ReviewsDiff { from: from.id.clone(), to: to.id.clone() });
        }
        lenses.sort();
        lenses.dedup();
        let post_to = number.filter(|_| post || can_ask);
        let task = Inspection { from, description: description.clone(), lenses, post_to };
        let order = Self::new(Task::Review(task), &description, vec![Role::Reviewer]);
        let subject = number.map_or(what.unwrap_or("").to_owned(), |it| it.to_string());
        let (title, include_uncommitted) = (format!("review {subject}"), Some(to.is_none()));
        Ok(Self { title, include_uncommitted, commit: to, ..order })
    }
}

/// Takes `12`, `#12` or a pull request's address. Digits that name a commit are that commit.
fn pull_request_number(repository: &Repository, what: &str) -> Option<u64> {
    let of_address = what.split_once("/pull/").filter(|_| what.contains("://"));
    let digits = match (of_address, what.strip_prefix('#')) {
        (Some((_, rest)), _) => rest.split(['/', '#', '?']).next()?,
        (_, Some(digits)) => digits,
        _ => Some(what).filter(|_| what.len() < 7 || repository.commit_named(what).is_err())?,
    };
    digits.parse().ok()
}

fn of_pull_request(app: &App, config: &Config, number: u64, what: &str) -> Result<Diff, Failure> {
    let repository = &app.store.repository;
    let branch = repository.starting_point().map(|(branch, _)| branch).unwrap_or_default();
    let remote = app.remote_of(&branch, config)?.ok_or(Failure::NoForge)?.asked().clone();
    let is_here = |(_, name): (&str, &str)| {
        what.to_lowercase().contains(&format!("/{}/pull/", name.to_lowercase()))
    };
    if what.contains("://") && !remote.address().is_some_and(is_here) {
        return Err(Failure::ForeignPullRequest { url: remote.url });
    }
    let found = Forge::new(repository, Some(&remote)).pull_request(number)?;
    let to = repository.fetched(&remote, &format!("refs/pull/{number}/head"), &found.head)?;
    let base = repository.fetched(&remote, &found.base, &found.base)?;
    let from = repository.fork_point(&base, &to)?.ok_or(Failure::NoCommonHistory)?;
    Ok(Diff { from, to: Some(to), description: found.description })
}

/// A range is shown as a pull request would show it, so `A..B` and `A...B` are the same. A branch
/// alone means what it adds to the main branch, and any other name means that one commit.
fn of_range(repository: &Repository, range: &str) -> Result<Diff, Failure> {
    let named = |name: &str| repository.commit_named(if name.is_empty() { "HEAD" } else { name });
    let Some((older, newer)) = range.split_once("...").or(range.split_once("..")) else {
        let to = named(range)?;
        let from = if repository.is_branch(range) { repository.branch_point(&to)? } else { None };
        return of_commits(repository, from, to);
    };
    let to = named(newer)?;
    let from = repository.fork_point(&named(older)?, &to)?.ok_or(Failure::NoCommonHistory)?;
    of_commits(repository, Some(from), to)
}

/// The uncommitted work, or else this branch, or else the last commit.
fn of_checkout(repository: &Repository, config: &Config, warn: Warn) -> Result<Diff, Failure> {
    let head = repository.commit_named("HEAD")?;
    if repository.uncommitted_work(&config.project)?.iter().all(|it| is_read_from_checkout(it)) {
        return of_commits(repository, repository.branch_point(&head)?, head);
    }
    warn(Warning::ReviewsUncommitted);
    Ok(Diff { from: head, to: None, description: "Work that is not committed yet.".into() })
}

/// Without `from`, the diff is that of `to` against its parent.
fn of_commits(repository: &Repository, from: Option<Commit>, to: Commit) -> Result<Diff, Failure> {
    let from = from.or_else(|| repository.commit_named(&format!("{}^", to.id)).ok());
    let from = from.ok_or_else(|| Failure::NoParent(to.id.clone()))?;
    Ok(Diff { description: repository.messages(&from, &to)?, from, to: Some(to) })
}
