//! Merging a pull request in the bare remote, and what stands in the way of that.

use serde_json::{Value, json};

use super::http::{Reply, Request};
use super::repository::Permission;
use super::{State, VIEWER};

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    Some(match request.words()[..] {
        ["GET", "rules", "branches", "main"] => request.page(state.rules.clone(), None),
        ["GET", "rules", "branches", ..] => request.page(Vec::new(), None),
        // GitHub does not tell someone who may not push that there is such a thing.
        ["PUT", "pulls", number, "merge"] if state.can_write(VIEWER) => {
            let number = number.parse().ok().filter(|it| state.pulls.contains_key(it))?;
            state.merge(number, &request.body)
        }
        _ => return None,
    })
}

impl State {
    pub(super) fn mergeable_state(&mut self, number: u64) -> &'static str {
        match self.states[..] {
            [_, _, ..] => self.states.remove(0),
            [last] => last,
            [] if self.pulls[&number].issue.is_closed => "unknown",
            [] if self.merged_tree(number).is_none() => "dirty",
            [] if self.pulls[&number].is_draft => "draft",
            [] => self.state_by_checks(number),
        }
    }

    fn state_by_checks(&mut self, number: u64) -> &'static str {
        let (head, base) = (self.head_of(number), self.pulls[&number].base.clone());
        let results = self.results(&head);
        let rule = self
            .rules
            .iter()
            .find(|rule| base == "main" && rule["type"] == "required_status_checks");
        let rule = rule.map_or(&Value::Null, |rule| &rule["parameters"]);
        let mut required = rule["required_status_checks"].as_array().into_iter().flatten();
        let passes = |check: &Value| {
            results.iter().any(|(name, it)| check["context"] == *name && *it == Some(true))
        };
        if rule["strict_required_status_checks_policy"] == true
            && self.git(&["merge-base", "--is-ancestor", &base, &head]).is_none()
        {
            "behind"
        } else if !required.all(passes) {
            "blocked"
        } else if results.iter().all(|(_, result)| *result == Some(true)) {
            "clean"
        } else {
            "unstable"
        }
    }

    /// Adds a ruleset for `main` that requires these checks.
    pub(crate) fn require(&mut self, checks: &[&str]) {
        let checks = Vec::from_iter(checks.iter().map(|name| json!({"context": name})));
        let parameters = json!({"required_status_checks": checks, "strict_required_status_checks_policy": false});
        self.rules.push(json!({"type": "required_status_checks", "parameters": parameters}));
    }

    /// `None` if the two sides conflict.
    fn merged_tree(&self, number: u64) -> Option<String> {
        let base = self.tip(&self.pulls[&number].base)?;
        self.git(&["merge-tree", "--write-tree", &base, &self.head_of(number)])
    }

    /// `request` is the body of the request to merge.
    pub(crate) fn merge(&mut self, number: u64, request: &Value) -> Reply {
        let method = request["merge_method"].as_str().unwrap_or("merge");
        let is_held_back = self.permission(VIEWER) < Permission::Admin
            && (self.has_merge_queue()
                || matches!(self.mergeable_state(number), "blocked" | "behind"));
        let (pull, head) = (&self.pulls[&number], self.head_of(number));
        if !["merge", "squash", "rebase"].contains(&method) {
            return Reply::invalid(json!({"field": "merge_method", "code": "invalid"}));
        } else if self.forbidden.contains(&method) {
            return Reply::error(405, "That merge method is not allowed on this repository.");
        } else if request["sha"].as_str().is_some_and(|it| it != head) {
            return Reply::error(409, "Head branch was modified. Review and try the merge again.");
        } else if pull.is_draft {
            return Reply::error(405, "Pull Request is still a draft");
        } else if is_held_back {
            return Reply::error(405, "Repository rule violations found");
        }
        let commit = self.merged_commit(number, method, request).filter(|_| !pull.issue.is_closed);
        let Some(commit) = commit else {
            return Reply::error(405, "Pull Request is not mergeable");
        };
        self.put_on_base(number, &commit);
        self.merged.push(request.clone());
        let message = "Pull Request successfully merged";
        Reply::ok(json!({"sha": commit, "merged": true, "message": message}))
    }

    pub(super) fn put_on_base(&mut self, number: u64, commit: &str) {
        self.git(&["update-ref", &format!("refs/heads/{}", self.pulls[&number].base), commit])
            .unwrap();
        let pull = self.pulls.get_mut(&number).unwrap();
        (pull.issue.is_closed, pull.merge_commit) = (true, Some(commit.to_owned()));
        // Only a merge into the default branch closes issues.
        for (closed, issue) in self.issues.iter_mut().filter(|_| pull.base == "main") {
            issue.is_closed |= pull.issue.body.contains(&format!("Closes #{closed}."));
        }
    }

    /// Each method makes new commits, even where the base could simply move forward.
    pub(super) fn merged_commit(
        &self,
        number: u64,
        method: &str,
        request: &Value,
    ) -> Option<String> {
        let (pull, head) = (&self.pulls[&number], self.head_of(number));
        let (base, tree) = (self.tip(&pull.base)?, self.merged_tree(number)?);
        let commit = |title: String, parents: &[&str]| {
            let title = request["commit_title"].as_str().unwrap_or(&title);
            let text = request["commit_message"].as_str().unwrap_or(&pull.issue.title);
            self.git(&[&["commit-tree", "-m", title, "-m", text], parents, &[&tree]].concat())
        };
        match method {
            "merge" => {
                let title = format!("Merge pull request #{number} from acme/{}", pull.head);
                commit(title, &["-p", &base, "-p", &head])
            }
            "squash" => commit(format!("{} (#{number})", pull.issue.title), &["-p", &base]),
            _ => {
                self.git(&["worktree", "add", "--detach", "rebasing", &head])?;
                let rebased = self.git(&["-C", "rebasing", "rebase", "--force-rebase", &base]);
                let tip = rebased.and_then(|_| self.git(&["-C", "rebasing", "rev-parse", "HEAD"]));
                self.git(&["worktree", "remove", "--force", "rebasing"]).and(tip)
            }
        }
    }
}
