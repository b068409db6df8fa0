//! Merging a pull request, once GitHub's rules allow it.
//!
//! GitHub lets an administrator's request through whatever its rules say, so munjigi reads them
//! first and does not rely on being refused.

use munjigi_git::forge::{Verdict, number_of, text};
use munjigi_protocol::config::MergeMethod;
use munjigi_protocol::{ObjectId, Reason};
use munjigi_text::word;
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::{PublishError, Publisher, refuse};
use crate::Error;

/// The ways to merge, with the setting that allows each. If the default is not allowed, the first
/// that is takes its place. All three give the tree that was checked.
const METHODS: [(MergeMethod, &str); 3] = [
    (MergeMethod::Merge, "allow_merge_commit"),
    (MergeMethod::Squash, "allow_squash_merge"),
    (MergeMethod::Rebase, "allow_rebase_merge"),
];

struct Merge<'a> {
    publisher: &'a Publisher<'a>,
    number: u64,
    into: &'a str,
}

impl Publisher<'_> {
    pub(super) fn merge(
        &self,
        url: &str,
        into: &str,
        base: &ObjectId,
    ) -> Result<String, PublishError> {
        Merge::of(self, url, into)?.carry_out(base).map(|()| url.to_owned())
    }

    /// The queue holds an administrator to the branch's rules too.
    pub(super) fn enqueue(&self, url: &str, into: &str) -> Result<String, PublishError> {
        let merge = Merge::of(self, url, into)?;
        if merge.unmerged()?.is_some() {
            self.forge.enqueue(merge.number, self.publication.commit.as_str())?;
        }
        Ok(url.to_owned())
    }
}

impl<'a> Merge<'a> {
    fn of(publisher: &'a Publisher<'a>, url: &str, into: &'a str) -> Result<Self, PublishError> {
        let Some(number) = number_of(url) else { return refuse(Refusal::NoPullRequest(url)) };
        Ok(Self { publisher, number, into })
    }

    fn carry_out(&self, base: &ObjectId) -> Result<(), PublishError> {
        let Self { publisher, number, into } = *self;
        let Some(pull) = self.unmerged()? else { return Ok(()) };
        self.require_mergeable(&pull)?;
        let commits = self.commits_since(base)?;
        let method = self.method(commits.iter().any(|commit| commit.is_merge))?;
        if publisher.remote_tip(into)? != base.as_str() {
            return refuse(Refusal::BaseMoved { branch: into, commit: base.short() });
        }

        let mut request = json!({"sha": publisher.publication.commit, "merge_method": method});
        if method == MergeMethod::Squash {
            let (title, message) = squashed_message(&text(&pull["title"]), &commits);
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

    /// `has_merges` says whether the pull request has been brought up to date.
    fn method(&self, has_merges: bool) -> Result<MergeMethod, PublishError> {
        let rules = self.publisher.forge.rules(self.into)?;
        let of_type = |kind: &'static str| rules.iter().filter(move |rule| rule["type"] == kind);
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
            // A rebase would drop the merge, and with it the receipt. A squash is as linear.
            _ if wanted == MergeMethod::Rebase
                && has_merges
                && allowed.contains(&MergeMethod::Squash) =>
            {
                Ok(MergeMethod::Squash)
            }
            _ if allowed.contains(&wanted) => Ok(wanted),
            Some(other) if wanted == MergeMethod::default() => Ok(*other),
            Some(other) => {
                refuse(Refusal::Method { wanted: &word(&wanted), allowed: &word(other) })
            }
            None => refuse(Refusal::NoMethod),
        }
    }

    fn require_mergeable(&self, pull: &Value) -> Result<(), PublishError> {
        match pull["mergeable_state"].as_str().unwrap_or("unknown") {
            state if state == "draft" || pull["draft"] == true => refuse(Refusal::Draft),
            // In an unstable one, only checks that GitHub does not require have not passed.
            "clean" | "has_hooks" | "unstable" => Ok(()),
            "blocked" => {
                let checks =
                    self.publisher.forge.checks(self.publisher.publication.commit.as_str())?;
                let failed = checks.into_iter().filter(|check| check.verdict == Verdict::Failed);
                match Vec::from_iter(failed.map(|check| check.name)).join(", ") {
                    names if names.is_empty() => refuse(Refusal::Blocked),
                    names => refuse(Refusal::ChecksFailed(&names)),
                }
            }
            "behind" => refuse(Refusal::Behind(self.into)),
            "dirty" => refuse(Refusal::Conflicts(self.into)),
            other => refuse(Refusal::UnknownState(other)),
        }
    }

    /// Oldest first.
    fn commits_since(&self, base: &ObjectId) -> Result<Vec<OwnCommit>, Error> {
        let range = format!("{base}..{}", self.publisher.publication.commit);
        let (git, mut commits) = (&self.publisher.forge.repository.git, Vec::new());
        for id in git.run(["rev-list", "--topo-order", "--reverse", &range]).text()?.lines() {
            let commit = git.run(["cat-file", "commit", id]).text()?;
            let (headers, message) = commit.split_once("\n\n").unwrap_or((&commit, ""));
            let is_merge = headers.matches("\nparent ").count() > 1;
            commits.push(OwnCommit { message: message.to_owned(), is_merge });
        }
        Ok(commits)
    }
}

struct OwnCommit {
    message: String,
    is_merge: bool,
}

/// The title and the message of the one commit. The latest receipt stays its last paragraph, where
/// `verify` reads it; GitHub's own message would drop it or put text after it.
fn squashed_message(title: &str, commits: &[OwnCommit]) -> (String, String) {
    let start_of_receipt =
        |message: &str| message.rfind("\nMunjigi-Receipt: ").unwrap_or(message.len());
    let told = commits.iter().filter(|commit| !commit.is_merge).map(|commit| &commit.message);
    let told = Vec::from_iter(told.map(|it| it[..start_of_receipt(it)].trim_end()));
    let (title, body) = match told[..] {
        [only] => {
            only.split_once('\n').map_or((only, String::new()), |(it, body)| (it, body.into()))
        }
        _ => (title, told.join("\n\n")),
    };
    let receipt =
        commits.last().map_or("", |last| &last.message[start_of_receipt(&last.message)..]);
    (title.to_owned(), format!("{body}\n{receipt}").trim().to_owned())
}
