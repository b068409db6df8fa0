//! Merging a pull request, once GitHub's rules allow it.
//!
//! GitHub lets an administrator's request through whatever its rules say, so munjigi reads them
//! first and does not rely on being refused.

use std::time::{Duration, Instant};

use munjigi_git::forge::{ForgeError, encoded, if_offered, items, text};
use munjigi_protocol::config::MergeMethod;
use munjigi_protocol::{ObjectId, Reason};
use munjigi_text::word;
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::{PublishError, Publisher, refuse};
use crate::Error;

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
const MERGE_QUEUE: &str = "query($owner: String!, $name: String!, $number: Int!) { \
    repository(owner: $owner, name: $name) { pullRequest(number: $number) { isMergeQueueEnabled } } }";

struct Merge<'a> {
    publisher: &'a Publisher<'a>,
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

impl Publisher<'_> {
    pub(super) fn merge(
        &self,
        url: &str,
        into: &str,
        base: &ObjectId,
    ) -> Result<String, PublishError> {
        let Some(number) = url.rsplit('/').next().and_then(|number| number.parse().ok()) else {
            return refuse(Refusal::NoPullRequest(url));
        };
        Merge { publisher: self, number, into, base }.carry_out()?;
        Ok(url.to_owned())
    }
}

impl Merge<'_> {
    fn carry_out(&self) -> Result<(), PublishError> {
        let Self { publisher, number, .. } = self;
        let Some(pull) = self.unmerged()? else { return Ok(()) };
        self.require_base()?;
        let method = self.method()?;
        let Some(pull) = self.await_mergeable(pull)? else { return Ok(()) };
        // The branch may have moved during the wait.
        self.require_base()?;

        let mut request = json!({"sha": publisher.publication.commit, "merge_method": method});
        if method == MergeMethod::Squash {
            let (title, message) = self.squashed_message(&text(&pull["title"]))?;
            request["commit_title"] = json!(format!("{title} (#{number})"));
            request["commit_message"] = json!(message);
        }
        match publisher.forge.send("PUT", &format!("pulls/{number}/merge"), &request)? {
            reply if reply["merged"] == true => Ok(()),
            reply => refuse(Reason::Verbatim(text(&reply["message"]))),
        }
    }

    /// The pull request as it is now, or `None` if it has been merged.
    fn unmerged(&self) -> Result<Option<Value>, PublishError> {
        let pull = self.publisher.forge.get(&format!("pulls/{}", self.number))?;
        if pull["head"]["sha"] != self.publisher.publication.commit.as_str() {
            refuse(Refusal::UncheckedCommits)
        } else if pull["base"]["ref"] != self.into {
            refuse(Refusal::Retargeted(self.into))
        } else if pull["merged"] == true {
            Ok(None)
        } else if pull["state"] == "closed" {
            refuse(Refusal::Closed)
        } else {
            Ok(Some(pull))
        }
    }

    fn require_base(&self) -> Result<(), PublishError> {
        if self.publisher.remote_tip(self.into)? == self.base.as_str() {
            return Ok(());
        }
        refuse(Refusal::BaseMoved { branch: self.into, commit: self.base.short() })
    }

    fn method(&self) -> Result<MergeMethod, PublishError> {
        // An older server has no rulesets, and a plan without them answers 403.
        let path = format!("rules/branches/{}", encoded(self.into));
        let rules = Value::from(if_offered(self.publisher.forge.list(&path, ""))?);
        let of_type = |kind: &'static str| items(&rules).filter(move |rule| rule["type"] == kind);
        if of_type("merge_queue").next().is_some() || self.has_merge_queue()? {
            return refuse(Refusal::MergeQueue(self.into));
        }
        let settings = self.publisher.forge.get("")?;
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
        let wanted = self.publisher.execution.config().delivery.merge;
        match allowed.first() {
            _ if allowed.contains(&wanted) => Ok(wanted),
            Some(other) if wanted == MergeMethod::default() => Ok(*other),
            Some(other) => {
                refuse(Refusal::Method { wanted: &word(&wanted), allowed: &word(other) })
            }
            None => refuse(Refusal::NoMethod),
        }
    }

    /// Whether the branch has a merge queue. One that a classic branch protection asks for is not
    /// listed among the rules. An older server does not know the field, and refuses the merge
    /// itself if it must.
    fn has_merge_queue(&self) -> Result<bool, PublishError> {
        match self.publisher.forge.query(MERGE_QUEUE, json!({"number": self.number})) {
            Ok(data) => Ok(data["repository"]["pullRequest"]["isMergeQueueEnabled"] == true),
            Err(ForgeError::Query { kind, .. }) if kind == "undefinedField" => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    /// Waits while GitHub is working out the state, or a check that may unblock it is under way.
    /// `None` if someone else has merged it meanwhile.
    fn await_mergeable(&self, mut pull: Value) -> Result<Option<Value>, PublishError> {
        let seconds = self.publisher.execution.config().limits.check_seconds.get();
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
                "blocked" => match self.checks_there()? {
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
                "behind" => return refuse(Refusal::Behind(self.into)),
                "dirty" => return refuse(Refusal::Conflicts(self.into)),
                other => return refuse(Refusal::UnknownState(other)),
            };
            let left = Duration::from_secs(seconds).saturating_sub(began.elapsed());
            if left.is_zero() {
                return refuse(Refusal::StillWaiting { seconds, names: &resource });
            }
            self.publisher.execution.wait_for(&resource, pause.min(left))?;
            pause = (pause * 2).min(PAUSES.1);
            let Some(now) = self.unmerged()? else { return Ok(None) };
            pull = now;
        }
    }

    /// CI reports either check runs or commit statuses.
    fn checks_there(&self) -> Result<Checks, PublishError> {
        let commit = &self.publisher.publication.commit;
        let list = |what, pointer| {
            if_offered(self.publisher.forge.list(&format!("commits/{commit}/{what}"), pointer))
        };
        let (runs, statuses) = (list("check-runs", "/check_runs")?, list("status", "/statuses")?);
        let runs = runs.iter().map(|run| (&run["name"], &run["conclusion"]));
        let statuses = statuses.iter().map(|it| (&it["context"], &it["state"]));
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
    fn squashed_message(&self, title: &str) -> Result<(String, String), Error> {
        let range = format!("{}..{}", self.base, self.publisher.publication.commit);
        let git = &self.publisher.forge.repository.git;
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
}
