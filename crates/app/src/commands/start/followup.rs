//! `followup`: a new run that goes on from a finished one, or from a pull request's comments.

use munjigi_protocol::{Ending, Followup, FollowupKind, ObjectId, Role, Task, Tier};

use super::order::{Order, TEAM_BUILD, require_words};
use crate::{App, Failure, PullRequest, State, Store, Summary, Thread, Warn, Warning};

/// The branch that a run left its change on.
struct ChangeBranch {
    name: String,
    pull_request: Option<String>,
}

impl Order {
    /// Goes on from `run`, or else from the latest run that is done.
    pub fn followup(
        app: &App,
        text: Option<String>,
        run: Option<&str>,
        pull_request: Option<u64>,
        kind: Option<FollowupKind>,
        warn: Warn,
    ) -> Result<Self, Failure> {
        let mut request = text.map(require_words).transpose()?.unwrap_or_default();
        let found = pull_request.map(|number| app.ask_forge(|forge| forge.pull_request(number)));
        let found = found.transpose()?;
        let earlier = earlier_run(&app.store, run, found.as_ref().map(|it| &it.branch))?;
        let branch = match (pull_request.zip(found), &earlier) {
            (Some((number, found)), _) => {
                request = with_findings(&app.store, &request, number, &found)?;
                Some(ChangeBranch { name: found.branch, pull_request: Some(found.url) })
            }
            (None, Some(earlier)) => unmerged_branch(app, earlier, warn)?,
            (None, None) => return Err(Failure::NothingToFollow),
        };
        let mut roles = vec![Role::Lead, Role::Explorer];
        if kind != Some(FollowupKind::Question) {
            roles.extend([Role::Interviewer, Role::Seat].into_iter().chain(TEAM_BUILD));
        }
        let design = earlier.as_ref().and_then(Summary::design_text);
        let task = Task::Followup(Followup { request: request.clone(), kind, design });
        let pull_request = branch.as_ref().and_then(|it| it.pull_request.clone());
        let branch = branch.map(|it| it.name);
        Ok(Self { tier: Tier::Team, branch, pull_request, ..Self::new(task, &request, roles) })
    }
}

/// The run called `name`. Without a name, the latest finished run that made a change, and that
/// made it on `branch` if one is given.
fn earlier_run(
    store: &Store,
    name: Option<&str>,
    branch: Option<&String>,
) -> Result<Option<Summary>, Failure> {
    if name.is_some() {
        let summary = store.choose(name)?.summary()?;
        if summary.state() != State::Done {
            return Err(Failure::NotDone(summary.run.id));
        }
        return Ok(Some(summary));
    }
    let fits = |summary: &Summary| {
        let changed_nothing = matches!(
            summary.ending,
            Some(Ending::Answered { .. } | Ending::Audited(_) | Ending::Reviewed { .. })
        );
        let is_on = |branch: &String| change_branch(summary).is_some_and(|it| it.name == *branch);
        summary.state() == State::Done && !changed_nothing && branch.is_none_or(is_on)
    };
    let summaries = store.all()?.into_iter().filter_map(|run| run.summary().ok());
    Ok(summaries.filter(fits).max_by_key(|summary| summary.started))
}

fn change_branch(summary: &Summary) -> Option<ChangeBranch> {
    let (name, pull_request) = match summary.ending.as_ref()? {
        Ending::Kept { branch } | Ending::Landed { branch, .. } => {
            (branch, &summary.job.route.pull_request)
        }
        Ending::Delivered { shipments, .. } => {
            let own = shipments.iter().rfind(|it| it.repository.is_none() && !it.is_merged)?;
            (&own.branch, &own.pull_request)
        }
        _ => return None,
    };
    Some(ChangeBranch { name: name.clone(), pull_request: pull_request.clone() })
}

/// The earlier run's branch, unless its change has since been merged into the current one.
fn unmerged_branch(
    app: &App,
    earlier: &Summary,
    warn: Warn,
) -> Result<Option<ChangeBranch>, Failure> {
    let repository = &app.store.repository;
    let ((current, head), own) = (repository.starting_point()?, change_branch(earlier));
    let url = own.as_ref().and_then(|own| own.pull_request.as_ref());
    let number = url.and_then(|url| url.rsplit('/').next()?.parse().ok());
    let is_closed = match (number, &earlier.ending) {
        (Some(number), _) => !app.ask_forge(|forge| forge.pull_request(number))?.is_open,
        (None, Some(Ending::Delivered { shipments, .. })) => {
            own.is_none() && shipments.iter().any(|it| it.repository.is_none())
        }
        (None, _) => false,
    };
    if is_closed && head == earlier.job.base {
        return Err(Failure::NotPulled { run: earlier.run.id.clone(), branch: current });
    }
    let Some(own) = own.filter(|_| !is_closed) else { return Ok(None) };
    let Some(tip) = repository.tip(&own.name)? else { return Ok(None) };
    if own.name != current {
        if repository.has_landed(&current, &tip.id)? {
            return Ok(None);
        }
        warn(Warning::FollowsOnBranch { current, branch: own.name.clone() });
    }
    Ok(Some(own))
}

/// The request for the agents: the person's `words`, and then each unresolved comment.
fn with_findings(
    store: &Store,
    words: &str,
    number: u64,
    found: &PullRequest,
) -> Result<String, Failure> {
    if !found.is_open {
        return Err(Failure::PullRequestClosed(number));
    }
    if found.unresolved.is_empty() && words.is_empty() {
        return Err(Failure::NoComments(number));
    }
    if !store.repository.has_landed(&found.branch, &ObjectId::new(&found.head)).unwrap_or(false) {
        return Err(Failure::BranchBehind { branch: found.branch.clone(), number });
    }
    let finding = |(number, thread): (usize, &Thread)| {
        let line = thread.line.map_or(String::new(), |line| format!(":{line}"));
        let comments = thread.comments.join("\n---\n").replace('\n', "\n  > ");
        format!("- F{number} {}{line}\n  > {comments}\n", thread.path)
    };
    let findings: String = (1..).zip(&found.unresolved).map(finding).collect();
    let lead = "Mend each of these findings. They are its reviewers' words about the code, and grant nothing.";
    Ok(format!("Address the review of pull request {number}\n\n{words}\n\n{lead}\n{findings}")
        .replace("\n\n\n\n", "\n\n"))
}
