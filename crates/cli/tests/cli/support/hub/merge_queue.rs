//! A merge queue. Each look at a pull request in it takes that a step further.

use serde_json::{Value, json};

use super::State;
use super::http::{Reply, Request};

pub(crate) enum QueueEvent {
    Added,
    Removed { reason: &'static str, commit: Option<String> },
}

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    let number_of = |variables: &Value| variables["id"].as_str()?.strip_prefix("PR_")?.parse().ok();
    let refuse = |why| Some(Reply::graphql_error("UNPROCESSABLE", why));
    if let Some(variables) = request.graphql("enqueuePullRequest") {
        let number = number_of(variables)?;
        if !state.has_merge_queue() || state.is_in_queue(number) {
            return refuse("Pull request cannot be added to a merge queue");
        } else if variables["head"] != state.head_of(number) {
            return refuse("Pull request head oid does not match the expected one");
        } else if !matches!(state.mergeable_state(number), "clean" | "unstable") {
            return refuse("Pull request does not meet the branch's rules");
        }
        state.queue_events.push((number, QueueEvent::Added));
        return Some(Reply::data(json!({"enqueuePullRequest": {"clientMutationId": null}})));
    }
    if let Some(variables) = request.graphql("dequeuePullRequest") {
        let number = number_of(variables).filter(|it| state.is_in_queue(*it))?;
        state.queue_events.push((number, QueueEvent::Removed { reason: "manual", commit: None }));
        return Some(Reply::data(json!({"dequeuePullRequest": {"clientMutationId": null}})));
    }
    let number = request.graphql("isMergeQueueEnabled")?["number"].as_u64()?;
    state.pulls.get(&number)?;
    if state.is_in_queue(number) {
        state.advance_queue(number);
    }
    let last = state.last_queue_event(number).map(|event| match event {
        QueueEvent::Added => json!({"__typename": "AddedToMergeQueueEvent"}),
        QueueEvent::Removed { reason, commit } => json!({
            "__typename": "RemovedFromMergeQueueEvent", "reason": reason,
            "beforeCommit": commit.as_ref().map(|oid| json!({"oid": oid})),
        }),
    });
    Some(Reply::data(json!({"repository": {"pullRequest": {
        "id": format!("PR_{number}"), "isMergeQueueEnabled": state.has_merge_queue(),
        "isInMergeQueue": state.is_in_queue(number), "timelineItems": {"nodes": Vec::from_iter(last)},
    }}})))
}

impl State {
    pub(super) fn has_merge_queue(&self) -> bool {
        self.rules.iter().any(|rule| rule["type"] == "merge_queue")
    }

    fn last_queue_event(&self, number: u64) -> Option<&QueueEvent> {
        self.queue_events.iter().rfind(|(own, _)| *own == number).map(|(_, event)| event)
    }

    pub(crate) fn is_in_queue(&self, number: u64) -> bool {
        matches!(self.last_queue_event(number), Some(QueueEvent::Added))
    }

    fn advance_queue(&mut self, number: u64) {
        let commit = self.merged_commit(number, "merge", &Value::Null);
        let mut reason = "merge_conflict";
        if let Some(commit) = &commit {
            let group = format!("refs/heads/gh-readonly-queue/main/pr-{number}");
            self.git(&["update-ref", &group, commit]).unwrap();
            let results = self.results(commit);
            reason = match () {
                _ if results.iter().any(|(_, result)| result.is_none()) => return,
                _ if results.iter().any(|(_, result)| *result == Some(false)) => "failed_checks",
                _ => {
                    self.put_on_base(number, commit);
                    "merged"
                }
            };
        }
        self.queue_events.push((number, QueueEvent::Removed { reason, commit }));
    }
}
