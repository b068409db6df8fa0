//! Reviews of a pull request, and their threads.

use serde_json::{Value, json};

use super::State;
use super::http::{Reply, Request};
use super::pulls::BODY_CHARS;

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    if let Some(variables) = request.graphql("reviewThreads") {
        let threads = &state.pulls.get(&variables["number"].as_u64()?)?.threads;
        let pull = json!({"reviewThreads": request.connection(threads, &variables["after"])});
        return Some(Reply::data(json!({"repository": {"pullRequest": pull}})));
    }
    let [method, "pulls", number, "reviews"] = request.words()[..] else { return None };
    let number = number.parse().ok()?;
    let url = format!("{}#review", state.pull_json(number)?["html_url"].as_str()?);
    Some(match method {
        "GET" => {
            let own = state.reviews.iter().filter(|it| it["html_url"] == url);
            request.page(own.cloned().collect(), None)
        }
        "POST" => state.fault_in_review(number, &request.body).map_or_else(
            || {
                let mut review = request.body.clone();
                review["html_url"] = json!(url);
                state.reviews.push(review.clone());
                Reply::ok(review)
            },
            |why| Reply::invalid(json!(why)),
        ),
        _ => return None,
    })
}

impl State {
    /// Starts a thread on the first line of `add.sh`.
    pub(crate) fn add_thread(&mut self, number: u64, body: &str) -> &mut Value {
        let comments = json!({"nodes": [{"body": body}]});
        let threads = &mut self.pulls.get_mut(&number).unwrap().threads;
        threads
            .push(json!({"isResolved": false, "path": "add.sh", "line": 1, "comments": comments}));
        threads.last_mut().unwrap()
    }

    fn fault_in_review(&self, number: u64, review: &Value) -> Option<&'static str> {
        let range = format!("{}...{}", self.pulls[&number].base, self.head_of(number));
        let changed = self.git(&["diff", "--name-only", &range]).unwrap();
        let comments = review["comments"].as_array().map_or(&[][..], Vec::as_slice);
        let length = |it: &Value| it["body"].as_str().map_or(0, |body| body.chars().count());
        if comments.iter().chain([review]).any(|it| !(1..=BODY_CHARS).contains(&length(it))) {
            Some("Body is missing or too long")
        } else if comments.iter().any(|it| !changed.lines().any(|path| it["path"] == path)) {
            Some("Path could not be resolved")
        } else if comments.iter().any(|it| !it["line"].is_u64()) {
            Some("Line could not be resolved")
        } else {
            None
        }
    }
}
