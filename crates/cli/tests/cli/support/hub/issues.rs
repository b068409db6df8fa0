//! Issues.

use serde_json::{Value, json};

use super::http::{Reply, Request};
use super::repository::user;
use super::{State, VIEWER};

pub(crate) struct Issue {
    pub(crate) title: String,
    pub(crate) body: String,
    /// `None` for a deleted user.
    pub(crate) author: Option<&'static str>,
    pub(crate) is_closed: bool,
}

impl Issue {
    pub(crate) fn new(title: &str, body: &str) -> Self {
        Self { title: title.into(), body: body.into(), author: Some(VIEWER), is_closed: false }
    }
}

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    Some(match request.words()[..] {
        ["GET", "issues", number] => Reply::ok(state.issue_json(number.parse().ok()?)?),
        _ => return None,
    })
}

impl State {
    /// GitHub takes a pull request for an issue too.
    fn issue_json(&self, number: u64) -> Option<Value> {
        if let Some(pull) = self.pulls.get(&number) {
            let mut issue = pull.issue.json(number, "pull");
            issue["pull_request"] = json!({"html_url": issue["html_url"]});
            return Some(issue);
        }
        Some(self.issues.get(&number)?.json(number, "issues"))
    }
}

impl Issue {
    pub(super) fn json(&self, number: u64, page: &str) -> Value {
        json!({
            "number": number,
            "html_url": format!("http://github.localhost/acme/app/{page}/{number}"),
            "title": self.title,
            "body": Some(&self.body).filter(|it| !it.is_empty()),
            "user": user(self.author),
            "state": if self.is_closed { "closed" } else { "open" },
        })
    }
}
