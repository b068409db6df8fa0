//! Merging a pull request, once GitHub's rules allow it.
//!
//! GitHub lets an administrator's request through whatever its rules say, so munjigi reads them
//! first and does not rely on being refused.

use std::thread;
use std::time::{Duration, Instant};

use munjigi_git::forge::{Forge, items, text};
use munjigi_protocol::config::MergeMethod;
use munjigi_protocol::{ObjectId, Publication, Reason};
use munjigi_text::word;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::child::TICK;
use crate::execution::Activity;
use crate::publish::PublishError;
use crate::publish::refusal::Refusal;
use crate::{Error, Execution};

/// The first and the longest pause between two looks at a pull request. The pause doubles each
/// time.
const PAUSES: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(30));
/// How long CI may take to report a check. A pull request that stays blocked for longer with none
/// under way waits for a person, such as a reviewer.
const TIME_TO_START: Duration = Duration::from_secs(60);
/// The ways to merge, with the setting that allows each. If the default is not allowed, the first
/// that is takes its place. All three give the tree that was checked.
const METHODS: [(MergeMethod, &str); 3] = [
    (MergeMethod::Merge, "allow_merge_commit"),
    (MergeMethod::Squash, "allow_squash_merge"),
    (MergeMethod::Rebase, "allow_rebase_merge"),
];
/// A branch's name may hold `#`, `%` or `{`.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
const MERGE_QUEUE: &str = "query($owner: String!, $name: String!, $number: Int!) { \
    repository(owner: $owner, name: $name) { pullRequest(number: $number) { isMergeQueueEnabled } } }";

struct Merge<'a> {
    forge: Forge<'a>,
    publication: &'a Publication,
    number: u64,
    into: &'a str,
    base: &'a ObjectId,
}

/// The names of a commit's checks on GitHub that have not passed.
#[derive(Default)]
struct Checks {
    running: Vec<String>,
    failed: Vec<String>,
}

impl Execution<'_> {
    pub(crate) fn merge_pull_request(
        &self,
        publication: &Publication,
        url: &str,
        into: &str,
        base: &ObjectId,
    ) -> Result<String, PublishError> {
        let forge = Forge { repository: self.repository(), remote: Some(&publication.remote) };
        let Some(number) = url.rsplit('/').next().and_then(|number| number.parse().ok()) else {
            return refuse(Refusal::NoPullRequest(url));
        };
        let merge = Merge { forge, publication, number, into, base };
        let Some(pull) = self.unmerged(&merge)? else { return Ok(url.to_owned()) };
        self.require_base(&merge)?;
        let method = self.merge_method(&merge)?;
        let Some(pull) = self.await_mergeable(&merge, pull)? else {
            return Ok(url.to_owned());
        };
        // The branch may have moved during the wait.
        self.require_base(&merge)?;

        let mut request = json!({"sha": publication.commit, "merge_method": method});
        if method == MergeMethod::Squash {
            let (title, message) = self.squashed_message(&merge, &text(&pull["title"]))?;
            request["commit_title"] = json!(format!("{title} (#{number})"));
            request["commit_message"] = json!(message);
        }
        match self.api(forge, "PUT", &format!("pulls/{number}/merge"), &request)? {
            reply if reply["merged"] == true => Ok(url.to_owned()),
            reply => refuse(Reason::Verbatim(text(&reply["message"]))),
        }
    }

    /// The pull request as it is now, or `None` if it has been merged.
    fn unmerged(&self, merge: &Merge<'_>) -> Result<Option<Value>, PublishError> {
        let pull = self.get(merge, &format!("pulls/{}", merge.number))?;
        if pull["head"]["sha"] != merge.publication.commit.as_str() {
            refuse(Refusal::UncheckedCommits)
        } else if pull["base"]["ref"] != merge.into {
            refuse(Refusal::Retargeted(merge.into))
        } else if pull["merged"] == true {
            Ok(None)
        } else if pull["state"] == "closed" {
            refuse(Refusal::Closed)
        } else {
            Ok(Some(pull))
        }
    }

    fn require_base(&self, merge: &Merge<'_>) -> Result<(), PublishError> {
        let Merge { publication, into, base, .. } = merge;
        if self.remote_tip(&publication.remote, into)? == base.as_str() {
            return Ok(());
        }
        refuse(Refusal::BaseMoved { branch: into, commit: base.short() })
    }

    fn merge_method(&self, merge: &Merge<'_>) -> Result<MergeMethod, PublishError> {
        let rules = self.branch_rules(merge)?;
        let of_type = |kind: &'static str| items(&rules).filter(move |rule| rule["type"] == kind);
        if of_type("merge_queue").next().is_some() || self.has_merge_queue(merge)? {
            return refuse(Refusal::MergeQueue(merge.into));
        }
        let settings = self.get(merge, "")?;
        let is_allowed = |(method, setting): &(MergeMethod, &str)| {
            let mut lists = of_type("pull_request")
                .filter_map(|rule| rule["parameters"]["allowed_merge_methods"].as_array());
            let is_linear = of_type("required_linear_history").next().is_some();
            // GitHub leaves a setting out for someone who may not see it.
            settings[setting] != false
                && lists.all(|list| list.contains(&json!(method)))
                && !(is_linear && *method == MergeMethod::Merge)
        };
        let allowed = Vec::from_iter(METHODS.into_iter().filter(is_allowed).map(|(it, _)| it));
        let wanted = self.config().delivery.merge;
        match allowed.first() {
            _ if allowed.contains(&wanted) => Ok(wanted),
            Some(other) if wanted == MergeMethod::default() => Ok(*other),
            Some(other) => {
                refuse(Refusal::Method { wanted: &word(&wanted), allowed: &word(other) })
            }
            None => refuse(Refusal::NoMethod),
        }
    }

    /// An older server has no rulesets, and a plan without them answers 403.
    fn branch_rules(&self, merge: &Merge<'_>) -> Result<Value, PublishError> {
        let branch = utf8_percent_encode(merge.into, RESERVED);
        self.get_if_offered(merge, &format!("rules/branches/{branch}?per_page=100"))
    }

    /// Whether the branch has a merge queue. One that a classic branch protection asks for is not
    /// listed among the rules. An older server does not know the field, and refuses the merge
    /// itself if it must.
    fn has_merge_queue(&self, merge: &Merge<'_>) -> Result<bool, PublishError> {
        let command = merge.forge.query(MERGE_QUEUE, merge.number);
        match self.as_the_person(&command, "") {
            Ok(reply) => Ok(serde_json::from_str::<Value>(&reply).is_ok_and(|reply| {
                reply["data"]["repository"]["pullRequest"]["isMergeQueueEnabled"] == true
            })),
            Err(PublishError::Refused(Reason::Verbatim(why)))
                if why.contains("isMergeQueueEnabled") =>
            {
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    /// Waits while GitHub is working out the state, or a check that may unblock it is under way.
    /// `None` if someone else has merged it meanwhile.
    fn await_mergeable(
        &self,
        merge: &Merge<'_>,
        mut pull: Value,
    ) -> Result<Option<Value>, PublishError> {
        let seconds = self.config().limits.check_seconds.get();
        let (began, mut last_busy, mut pause) = (Instant::now(), Instant::now(), PAUSES.0);
        loop {
            let state = match pull["draft"] == true {
                true => "draft",
                false => pull["mergeable_state"].as_str().unwrap_or("unknown"),
            };
            let resource = match state {
                // In an unstable one, only checks that GitHub does not require have not passed.
                "clean" | "has_hooks" | "unstable" => return Ok(Some(pull)),
                "unknown" => "GitHub".to_owned(),
                "blocked" => match self.checks_there(merge)? {
                    Checks { running, .. } if !running.is_empty() => {
                        last_busy = Instant::now();
                        running.join(", ")
                    }
                    Checks { failed, .. } if !failed.is_empty() => {
                        return refuse(Refusal::ChecksFailed(&failed.join(", ")));
                    }
                    _ if last_busy.elapsed() < TIME_TO_START
                        && began.elapsed().as_secs() < seconds =>
                    {
                        "GitHub".to_owned()
                    }
                    _ => return refuse(Refusal::Blocked),
                },
                "draft" => return refuse(Refusal::Draft),
                "behind" => return refuse(Refusal::Behind(merge.into)),
                "dirty" => return refuse(Refusal::Conflicts(merge.into)),
                other => return refuse(Refusal::UnknownState(other)),
            };
            let left = Duration::from_secs(seconds).saturating_sub(began.elapsed());
            if left.is_zero() {
                return refuse(Refusal::StillWaiting { seconds, names: &resource });
            }
            self.show_activity(&Activity::Waiting(&resource));
            self.pause(pause.min(left))?;
            pause = (pause * 2).min(PAUSES.1);
            let Some(now) = self.unmerged(merge)? else { return Ok(None) };
            pull = now;
        }
    }

    /// CI reports either check runs or commit statuses.
    fn checks_there(&self, merge: &Merge<'_>) -> Result<Checks, PublishError> {
        let path = |what| format!("commits/{}/{what}?per_page=100", merge.publication.commit);
        let runs = self.get_if_offered(merge, &path("check-runs"))?;
        let statuses = self.get_if_offered(merge, &path("status"))?;
        let runs = items(&runs["check_runs"]).map(|run| (&run["name"], &run["conclusion"]));
        let statuses = items(&statuses["statuses"]).map(|it| (&it["context"], &it["state"]));
        let mut checks = Checks::default();
        for (name, result) in runs.chain(statuses) {
            match result.as_str() {
                None | Some("pending") => checks.running.push(text(name)),
                Some("success" | "neutral" | "skipped") => {}
                Some(_) => checks.failed.push(text(name)),
            }
        }
        Ok(checks)
    }

    /// The title and the message of the one commit. The receipt stays its last paragraph, where
    /// `verify` reads it; GitHub's own message would drop it or put text after it.
    fn squashed_message(&self, merge: &Merge<'_>, title: &str) -> Result<(String, String), Error> {
        let range = format!("{}..{}", merge.base, merge.publication.commit);
        let git = &self.repository().git;
        let mut messages = Vec::new();
        for id in git.run(["rev-list", "--reverse", &range]).text()?.lines() {
            let commit = git.run(["cat-file", "commit", id]).text()?;
            messages.extend(commit.split_once("\n\n").map(|(_, message)| message.to_owned()));
        }
        Ok(match &messages[..] {
            [only] => {
                let (subject, body) = only.split_once('\n').unwrap_or((only, ""));
                (subject.to_owned(), body.trim().to_owned())
            }
            _ => (title.to_owned(), messages.join("\n\n")),
        })
    }

    fn get(&self, merge: &Merge<'_>, path: &str) -> Result<Value, PublishError> {
        self.api(merge.forge, "GET", path, &Value::Null)
    }

    /// Null if the server, its plan or the person's token has no such thing to show.
    fn get_if_offered(&self, merge: &Merge<'_>, path: &str) -> Result<Value, PublishError> {
        let is_absent = |why: &str| why.contains("(HTTP 404)") || why.contains("(HTTP 403)");
        match self.get(merge, path) {
            Err(PublishError::Refused(Reason::Verbatim(why))) if is_absent(&why) => Ok(Value::Null),
            reply => reply,
        }
    }

    fn pause(&self, length: Duration) -> Result<(), Error> {
        let began = Instant::now();
        while began.elapsed() < length {
            self.check_cancellation()?;
            thread::sleep(TICK);
        }
        Ok(())
    }
}

fn refuse<T>(why: impl Into<Reason>) -> Result<T, PublishError> {
    Err(PublishError::Refused(why.into()))
}
