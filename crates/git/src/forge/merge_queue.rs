//! A pull request's place in a merge queue. Only GraphQL tells of that.

use serde_json::json;

use super::{Forge, ForgeError, text};

const PLACE: &str = "query($owner: String!, $name: String!, $number: Int!) { \
    repository(owner: $owner, name: $name) { pullRequest(number: $number) { \
    id isMergeQueueEnabled isInMergeQueue \
    timelineItems(last: 1, itemTypes: [ADDED_TO_MERGE_QUEUE_EVENT, REMOVED_FROM_MERGE_QUEUE_EVENT]) { \
    nodes { __typename ... on RemovedFromMergeQueueEvent { reason beforeCommit { oid } } } } } } }";
const ENQUEUE: &str = "mutation($id: ID!, $head: GitObjectID!) { \
    enqueuePullRequest(input: {pullRequestId: $id, expectedHeadOid: $head}) { clientMutationId } }";
const DEQUEUE: &str =
    "mutation($id: ID!) { dequeuePullRequest(input: {id: $id}) { clientMutationId } }";

#[derive(Default)]
pub struct QueuePlace {
    id: String,
    /// Whether the branch that the pull request is for has a merge queue.
    pub has_queue: bool,
    pub is_in_queue: bool,
    /// Set if it has left the queue unmerged since it last entered it.
    pub removal: Option<Removal>,
}

pub struct Removal {
    pub reason: String,
    /// The merge that the queue was checking.
    pub commit: Option<String>,
}

impl Forge<'_> {
    pub fn queue_place(self, number: u64) -> Result<QueuePlace, ForgeError> {
        let data = match self.query(PLACE, json!({"number": number})) {
            // An older server has no merge queues.
            Err(ForgeError::Query { kind, .. }) if kind == "undefinedField" => {
                return Ok(QueuePlace::default());
            }
            data => data?,
        };
        let pull = &data["repository"]["pullRequest"];
        let last = &pull["timelineItems"]["nodes"][0];
        let reason = text(&last["reason"]);
        let is_removed = last["__typename"] == "RemovedFromMergeQueueEvent"
            && !reason.to_lowercase().starts_with("merged");
        let commit = last["beforeCommit"]["oid"].as_str().map(String::from);
        Ok(QueuePlace {
            id: text(&pull["id"]),
            has_queue: pull["isMergeQueueEnabled"] == true,
            is_in_queue: pull["isInMergeQueue"] == true,
            removal: is_removed.then_some(Removal { reason, commit }),
        })
    }

    /// Adds the pull request to the queue, unless it is there. GitHub refuses if its last commit is
    /// not `head`, or it does not meet the branch's rules.
    pub fn enqueue(self, number: u64, head: &str) -> Result<(), ForgeError> {
        let variables = json!({"id": self.queue_place(number)?.id, "head": head});
        let look = || Ok(self.queue_place(number)?.is_in_queue.then_some(()));
        self.once(look, || self.mutate(ENQUEUE, &variables).map(drop))
    }

    /// Takes the pull request out of the queue, if it is there.
    pub fn dequeue(self, number: u64) -> Result<(), ForgeError> {
        let place = self.queue_place(number)?;
        if place.is_in_queue {
            self.mutate(DEQUEUE, &json!({"id": place.id}))?;
        }
        Ok(())
    }
}
