//! Waiting until a pull request needs something, or nothing more.

use std::collections::BTreeSet;
use std::thread;
use std::time::{Duration, Instant};

use munjigi_git::forge::{Check, Forge, ForgeError, QueuePlace, Removal, Verdict, number_of, text};
use munjigi_policy::CI_SETTINGS;
use munjigi_protocol::{
    CatchUp, Commit, FailedJob, ObjectId, Patience, PullChecks, PullWatch, Remote, Standing,
};
use serde_json::Value;

use super::refusal::Refusal;
use super::{PublishError, refuse};
use crate::child::TICK;
use crate::execution::Activity;
use crate::{Amounts, Error, Execution};

/// The first and the longest pause between two looks. Each is half as long again as the last.
const PAUSES: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(60));
/// How long CI may take to report a check that GitHub does not require.
const TIME_TO_START: Duration = Duration::from_secs(60);
/// How long what GitHub says of a pull request may lag behind a push or a check.
const LAG: Duration = Duration::from_secs(10);

enum Look {
    Over(Standing),
    /// It waits for the checks with these names.
    Pending(Vec<String>),
    /// It waits for this part of GitHub.
    Lagging(&'static str),
}

struct Watch<'a> {
    execution: &'a Execution<'a>,
    forge: Forge<'a>,
    wanted: &'a PullWatch,
    began: Instant,
    /// When a check was last seen to be under way.
    last_busy: Option<Instant>,
    /// These are asked for once.
    has_queue: Option<bool>,
    required: Option<Vec<String>>,
    was_queued: bool,
}

impl Execution<'_> {
    pub(crate) fn await_pull(&self, wanted: &PullWatch) -> Result<Standing, Error> {
        let mut watch = Watch {
            execution: self,
            forge: self.forge(&wanted.remote),
            wanted,
            began: Instant::now(),
            last_busy: None,
            has_queue: None,
            required: None,
            was_queued: wanted.is_queued,
        };
        match watch.until_over() {
            Ok(standing) => Ok(standing),
            Err(error) => error.into_refusal().map(Standing::Held),
        }
    }
}

impl Watch<'_> {
    fn until_over(&mut self) -> Result<Standing, PublishError> {
        let Some(number) = number_of(&self.wanted.url) else {
            return refuse(Refusal::NoPullRequest(&self.wanted.url));
        };
        let seconds = self.execution.config().limits.ci_seconds.get();
        let mut pause = PAUSES.0;
        // A glance comes before more work, and a branch in the queue takes no push.
        if self.wanted.patience == Patience::Glance {
            self.leave_queue(number)?;
        }
        loop {
            let left = Duration::from_secs(seconds).saturating_sub(self.began.elapsed());
            let names = match self.look(number) {
                Ok(Look::Over(standing)) => return Ok(standing),
                Ok(Look::Pending(names)) if left.is_zero() => {
                    return Ok(Standing::Unfinished(names));
                }
                Ok(Look::Pending(names)) => names.join(", "),
                Ok(Look::Lagging(what)) => what.to_owned(),
                // A night's wait outlasts a lost connection.
                Err(PublishError::Passing(why)) if !left.is_zero() => format!("GitHub ({why})"),
                Err(error) => return Err(error),
            };
            if left.is_zero() {
                return refuse(Refusal::StillWaiting { seconds, names: &names });
            }
            self.execution.show_activity(&Activity::Waiting(&names));
            if !self.sleep(pause.min(left))? {
                self.leave_queue(number)?;
                return Ok(Standing::Spoken);
            }
            pause = pause.mul_f32(1.5).min(PAUSES.1);
        }
    }

    /// `false` as soon as the person has said something.
    fn sleep(&self, length: Duration) -> Result<bool, Error> {
        let began = Instant::now();
        while began.elapsed() < length {
            self.execution.check_cancellation()?;
            if self.execution.caller.pause(Amounts::default()).is_some() {
                return Ok(false);
            }
            thread::sleep(TICK);
        }
        Ok(true)
    }

    fn leave_queue(&mut self, number: u64) -> Result<(), ForgeError> {
        if std::mem::take(&mut self.was_queued) { self.forge.dequeue(number) } else { Ok(()) }
    }

    fn look(&mut self, number: u64) -> Result<Look, PublishError> {
        let wanted = self.wanted;
        // The queue is read first, so that leaving it by a merge is seen as the merge.
        let place = match self.has_queue {
            Some(false) => QueuePlace::default(),
            _ => self.forge.queue_place(number)?,
        };
        self.has_queue = Some(place.has_queue);
        let pull = self.forge.get(&format!("pulls/{number}"))?;
        let (into, is_current) =
            (text(&pull["base"]["ref"]), pull["head"]["sha"] == wanted.head.as_str());
        if let Some(own) = wanted.into.as_ref().filter(|own| **own != into) {
            // GitHub gives a pull request another base when that of its parent is merged and deleted.
            let parent = BTreeSet::from_iter(wanted.parent.clone());
            return match self.forge.has_merged(&parent)? {
                true => Ok(Look::Over(Standing::ParentMerged)),
                false => refuse(Refusal::Retargeted(own)),
            };
        } else if pull["merged"] == true && is_current {
            return Ok(Look::Over(Standing::Merged));
        } else if pull["merged"] == true {
            return refuse(Refusal::MergedUnchecked);
        } else if pull["state"] == "closed" {
            return refuse(Refusal::Closed);
        }
        if !is_current {
            let branch = wanted.remote.branch_for(&wanted.branch);
            let tip = self.tip(&wanted.remote, branch)?;
            if tip == wanted.head {
                return Ok(for_github());
            }
            let head = self.fetched(&wanted.remote, branch, &tip)?;
            let base = self.moved_base(&self.base_tip(&into)?, &into)?;
            return Ok(Look::Over(Standing::Pushed { head, base }));
        }
        if wanted.patience != Patience::Glance {
            self.was_queued |= place.is_in_queue;
            if place.is_in_queue || (self.was_queued && place.removal.is_none()) {
                return Ok(Look::Lagging("the merge queue"));
            }
        }

        let (tip, state) = (self.base_tip(&into)?, pull["mergeable_state"].as_str());
        let must_catch_up = matches!(state, Some("behind" | "dirty"))
            || wanted.catch_up == CatchUp::Always
            || (wanted.catch_up == CatchUp::BeforeMerging && !place.has_queue);
        let removal = place.removal.filter(|_| self.was_queued);
        // What the queue has found would be lost in an update, and found again.
        if must_catch_up
            && (removal.is_none() || state == Some("dirty"))
            && let Some(moved) = self.moved_base(&tip, &into)?
        {
            // It may be its own merge that has just moved the branch.
            let is_open = self.forge.get(&format!("pulls/{number}"))?["state"] == "open";
            return Ok(if is_open { Look::Over(Standing::Behind(moved)) } else { for_github() });
        }
        match removal {
            Some(removal) => self.thrown_out(removal, &tip),
            None if wanted.patience == Patience::Glance => Ok(self.ready(PullChecks::default())),
            None => {
                let ends = [&wanted.base, &wanted.head];
                match self.forge.open_threads(number, ends, &wanted.known_threads)? {
                    none if none.is_empty() => self.judge(&pull, &into, &tip),
                    threads => Ok(Look::Over(Standing::Threads(threads))),
                }
            }
        }
    }

    fn ready(&self, checks: PullChecks) -> Look {
        Look::Over(Standing::Ready { checks, has_merge_queue: self.has_queue == Some(true) })
    }

    /// Goes by the checks of a pull request whose branches are where they should be.
    fn judge(&mut self, pull: &Value, into: &str, base: &ObjectId) -> Result<Look, PublishError> {
        let (wanted, state) = (self.wanted, pull["mergeable_state"].as_str().unwrap_or("unknown"));
        let is_new = wanted.patience == Patience::Unreported;
        // GitHub runs no workflow for a pull request that conflicts.
        match state {
            "dirty" if is_new && self.began.elapsed() < LAG => return Ok(for_github()),
            "dirty" => return refuse(Refusal::Conflicts(into)),
            _ => {}
        }
        let mut checks = self.forge.checks(wanted.head.as_str())?;
        if names(&checks, Verdict::Running).is_empty() {
            checks.extend(self.forge.workflows(wanted.head.as_str())?);
        }
        checks.retain(|check| !wanted.accepted.contains(&check.name));
        let running = names(&checks, Verdict::Running);
        if !running.is_empty() {
            self.last_busy = Some(Instant::now());
            return Ok(Look::Pending(running));
        }

        let may_start = is_new && self.began.elapsed() < TIME_TO_START;
        let needs_base = may_start || checks.iter().any(|it| it.verdict == Verdict::Failed);
        let on_base = if needs_base { self.forge.checks(base.as_str())? } else { Vec::new() };
        if let Some(look) = self.failures(&checks, &on_base, false)? {
            return Ok(look);
        }
        let unfinished = names(&checks, Verdict::Unfinished);
        if !unfinished.is_empty() {
            return Ok(Look::Over(Standing::Unfinished(unfinished)));
        }

        if self.required.is_none() {
            self.required = Some(self.forge.required_checks(into)?);
        }
        let likely = on_base.iter().map(|it| &it.name).filter(|_| may_start);
        let awaited = self.required.iter().flatten().chain(&wanted.expected).chain(likely);
        let is_silent = |name: &&String| {
            checks.iter().all(|it| it.name != **name) && !wanted.accepted.contains(name)
        };
        let mut silent = Vec::from_iter(awaited.filter(is_silent).cloned());
        silent.sort();
        silent.dedup();
        if !silent.is_empty() {
            return Ok(Look::Pending(silent));
        }
        let lags = state == "blocked" && self.last_busy.is_some_and(|it| it.elapsed() < LAG);
        // The checks of the push may have ended before those of the pull request have begun.
        let may_be_more = may_start && (checks.is_empty() || self.began.elapsed() < LAG);
        if state == "unknown" || lags || (may_be_more && self.has_ci()?) {
            return Ok(for_github());
        }
        let (passed, fail_on_base) =
            (names(&checks, Verdict::Passed), names(&checks, Verdict::Failed));
        Ok(self.ready(PullChecks { passed, fail_on_base }))
    }

    fn thrown_out(&self, removal: Removal, base: &ObjectId) -> Result<Look, PublishError> {
        let checks =
            removal.commit.map(|it| self.forge.checks(&it)).transpose()?.unwrap_or_default();
        match self.failures(&checks, &self.forge.checks(base.as_str())?, true)? {
            Some(look) => Ok(look),
            None => refuse(Refusal::ThrownOut(&removal.reason)),
        }
    }

    /// `None` unless one of `checks` fails that the base does not fail too.
    fn failures(
        &self,
        checks: &[Check],
        on_base: &[Check],
        in_queue: bool,
    ) -> Result<Option<Look>, PublishError> {
        let is_on_base = |check: &Check, verdict| {
            on_base.iter().any(|it| it.name == check.name && it.verdict == verdict)
        };
        let failed = checks.iter().filter(|check| check.verdict == Verdict::Failed);
        let (old, new): (Vec<_>, Vec<_>) = failed.partition(|it| is_on_base(it, Verdict::Failed));
        if let Some(undecided) = new.iter().find(|it| is_on_base(it, Verdict::Running)) {
            return Ok(Some(Look::Pending(vec![undecided.name.clone()])));
        }
        let mut jobs = Vec::<FailedJob>::new();
        for check in new {
            if jobs.iter().any(|job| job.name == check.name) {
                continue;
            }
            let is_read = jobs.len() < FailedJob::LOGS_READ;
            let account = if is_read { self.forge.account_of(check)? } else { String::new() };
            let log = self.execution.put_blob(account.as_bytes())?;
            jobs.push(FailedJob { name: check.name.clone(), log });
        }
        let fail_on_base = old.iter().map(|it| it.name.clone()).collect();
        Ok((!jobs.is_empty()).then_some(Look::Over(Standing::Failed {
            jobs,
            fail_on_base,
            in_queue,
        })))
    }

    fn has_ci(&self) -> Result<bool, PublishError> {
        let list = ["ls-tree", "--name-only", "--full-tree", self.wanted.head.as_str(), "--"];
        Ok(!self.forge.repository.git.run(list).args(CI_SETTINGS).text()?.is_empty())
    }

    fn base_tip(&self, into: &str) -> Result<ObjectId, PublishError> {
        self.tip(self.wanted.remote.asked(), into)
    }

    fn tip(&self, remote: &Remote, branch: &str) -> Result<ObjectId, PublishError> {
        match self
            .execution
            .tip_on(&self.wanted.remote, remote, branch)
            .map_err(|error| self.of_git(error))?
        {
            tip if tip.is_empty() => refuse(Refusal::BranchGone(branch)),
            tip => Ok(ObjectId::new(tip)),
        }
    }

    /// Git's complaints do not tell a lost connection from a refusal, and those of `gh` do.
    fn of_git(&self, error: PublishError) -> PublishError {
        self.forge.get("").map_or_else(PublishError::from, |_| error)
    }

    /// `tip`, if the change is to be moved there. It is not if it stands on commits of the person's
    /// that the remote lacks, since moving it would take those out of the pull request.
    fn moved_base(&self, tip: &ObjectId, into: &str) -> Result<Option<Commit>, PublishError> {
        let PullWatch { remote, base, base_was_merged, catch_up, .. } = self.wanted;
        if tip == base || *catch_up == CatchUp::Never {
            return Ok(None);
        }
        let moved = self.fetched(remote.asked(), into, tip)?;
        Ok((*base_was_merged || self.forge.repository.contains(tip, base)?).then_some(moved))
    }

    fn fetched(
        &self,
        remote: &Remote,
        branch: &str,
        id: &ObjectId,
    ) -> Result<Commit, PublishError> {
        let repository = self.forge.repository;
        if let Ok(known) = repository.commit_named(id.as_str()) {
            return Ok(known);
        }
        let fetch = ["git", "fetch", "--quiet", "--no-recurse-submodules", "--no-tags"];
        let (without_refs, name) =
            (["--no-write-fetch-head", "--refmap="], format!("refs/heads/{branch}"));
        let command = [&fetch[..], &without_refs, &["--", &remote.name, &name]].concat();
        self.execution.git(&command).map_err(|error| self.of_git(error))?;
        // The branch may have been rewritten since it was read.
        repository.commit_named(id.as_str()).map_err(|error| PublishError::Passing(error.into()))
    }
}

fn for_github() -> Look {
    Look::Lagging("GitHub")
}

fn names(checks: &[Check], verdict: Verdict) -> Vec<String> {
    let mut names =
        Vec::from_iter(checks.iter().filter(|it| it.verdict == verdict).map(|it| it.name.clone()));
    names.sort();
    names.dedup();
    names
}
