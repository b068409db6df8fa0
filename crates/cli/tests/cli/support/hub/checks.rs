//! What CI has reported about a commit.

use super::State;
use super::http::{Reply, Request};

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    Some(match request.words()[..] {
        ["GET", "commits", _, "check-runs"] => {
            request.page(state.check_runs.clone(), Some("check_runs"))
        }
        ["GET", "commits", _, "status"] => request.page(Vec::new(), Some("statuses")),
        _ => return None,
    })
}
