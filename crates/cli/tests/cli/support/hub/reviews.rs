//! Reviews of a pull request, and their threads.

use serde_json::{Value, json};

use super::http::{Reply, Request};
use super::pulls::BODY_CHARS;
use super::{State, VIEWER};

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    if let Some(variables) = request.graphql("reviewThreads") {
        let threads = &state.pulls.get(&variables["number"].as_u64()?)?.threads;
        let threads = Vec::from_iter(threads.iter().map(thread_json));
        let pull = json!({"reviewThreads": request.connection(&threads, &variables["after"])});
        return Some(Reply::data(json!({"repository": {"pullRequest": pull}})));
    }
    if let ["POST", "pulls", number, "comments", to, "replies"] = request.words()[..] {
        return state.reply(number.parse().ok()?, to, &request.body);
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

/// Under the aliases that munjigi's query has.
fn thread_json(thread: &Value) -> Value {
    let (mut node, all) = (thread.clone(), thread["comments"].as_array().unwrap());
    node["opening"] = json!({"nodes": all[..1]});
    node["latest"] = json!({"nodes": all[all.len().saturating_sub(20)..]});
    node
}

impl State {
    /// Starts a thread on the first line of `add.sh`.
    pub(crate) fn add_thread(&mut self, number: u64, body: &str) -> &mut Value {
        self.add_thread_by(number, VIEWER, body)
    }

    pub(crate) fn add_thread_by(&mut self, number: u64, login: &str, body: &str) -> &mut Value {
        let mut comment = self.new_comment(login, body);
        comment["diffHunk"] = json!("@@ -1 +1 @@\n-echo 0\n+echo $(($1 + $2))");
        comment["originalCommit"] = json!({"oid": self.head_of(number)});
        let threads = &mut self.pulls.get_mut(&number).unwrap().threads;
        threads.push(json!({
            "isResolved": false, "path": "add.sh", "line": 1, "originalLine": 1,
            "diffSide": "RIGHT", "comments": [comment],
        }));
        threads.last_mut().unwrap()
    }

    fn new_comment(&self, login: &str, body: &str) -> Value {
        let threads = self.pulls.values().flat_map(|pull| &pull.threads);
        let earlier: usize = threads.map(|it| it["comments"].as_array().unwrap().len()).sum();
        json!({
            "fullDatabaseId": (5_000_000_000 + earlier).to_string(), "body": body,
            "state": "SUBMITTED", "isMinimized": false, "viewerDidAuthor": login == VIEWER,
            // A member of the organisation may well have no write access.
            "authorAssociation": "MEMBER", "author": {"__typename": "User", "login": login},
        })
    }

    /// Only the first comment of a thread takes replies.
    fn reply(&mut self, number: u64, to: &str, request: &Value) -> Option<Reply> {
        let Some(body) = request["body"].as_str().filter(|it| !it.is_empty()) else {
            return Some(Reply::invalid(json!({"field": "body", "code": "missing_field"})));
        };
        let comment = self.new_comment(VIEWER, body);
        let mut threads = self.pulls.get_mut(&number)?.threads.iter_mut();
        let thread = threads.find(|it| it["comments"][0]["fullDatabaseId"] == to)?;
        thread["comments"].as_array_mut()?.push(comment);
        self.replies.push(body.to_owned());
        Some(Reply::json(201, json!({"body": body})))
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
