//! Issues, their labels and their history.

use serde_json::{Value, json};

use super::http::{Reply, Request};
use super::repository::user;
use super::{State, VIEWER};

/// The labels that the repository has.
const LABELS: [&str; 2] = ["bug", "munjigi"];

pub(crate) struct Issue {
    pub(crate) title: String,
    pub(crate) body: String,
    /// `None` for a deleted user.
    pub(crate) author: Option<&'static str>,
    pub(crate) is_closed: bool,
    pub(crate) labels: Vec<&'static str>,
    /// A second passes from each to the next.
    history: Vec<Act>,
}

enum Act {
    Labelled { label: &'static str, by: &'static str },
    Renamed,
    Edited,
}

impl Issue {
    pub(crate) fn new(title: &str, body: &str) -> Self {
        let (title, body, (labels, history)) = (title.into(), body.into(), Default::default());
        Self { title, body, author: Some(VIEWER), is_closed: false, labels, history }
    }

    /// A login that ends in `[bot]` is an app's.
    pub(crate) fn label(&mut self, label: &'static str, by: &'static str) {
        self.labels.retain(|it| *it != label);
        self.labels.push(label);
        self.history.push(Act::Labelled { label, by });
    }

    pub(crate) fn rename(&mut self, title: &str) {
        self.title = title.into();
        self.history.push(Act::Renamed);
    }

    pub(crate) fn edit(&mut self, body: &str) {
        self.body = body.into();
        self.history.push(Act::Edited);
    }

    /// As GraphQL has it. An edit of the body is no item of the timeline, and a new title does not
    /// count for `lastEditedAt`.
    fn node(&self, number: u64) -> Value {
        let actor = |login: &str| match login.strip_suffix("[bot]") {
            Some(name) => json!({"__typename": "Bot", "login": name}),
            None => json!({"__typename": "User", "login": login}),
        };
        let (mut timeline, mut edited) = (Vec::new(), None);
        for (second, act) in self.history.iter().enumerate() {
            let at = format!("2026-01-01T00:00:{second:02}Z");
            match act {
                Act::Labelled { label, by } => timeline.push(json!({
                    "__typename": "LabeledEvent", "createdAt": at, "actor": actor(by), "label": {"name": label},
                })),
                Act::Renamed => timeline.push(json!({"__typename": "RenamedTitleEvent", "createdAt": at})),
                Act::Edited => edited = Some(at),
            }
        }
        json!({
            "number": number,
            "title": self.title,
            "body": self.body,
            "state": if self.is_closed { "CLOSED" } else { "OPEN" },
            "lastEditedAt": edited,
            "author": self.author.map(actor),
            "viewerDidAuthor": self.author == Some(VIEWER),
            "labels": {"nodes": Vec::from_iter(self.labels.iter().map(|it| json!({"name": it})))},
            "timelineItems": {"nodes": timeline},
        })
    }
}

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    let variables = request.graphql("Issue").or(request.graphql("defaultBranchRef"))?;
    Some(state.query_issues(request, variables))
}

impl State {
    /// GraphQL keeps issues and pull requests apart.
    fn query_issues(&self, request: &Request, variables: &Value) -> Reply {
        let Some(label) = variables["label"].as_str() else {
            let number = variables["number"].as_u64().unwrap();
            let missing = format!("Could not resolve to an Issue with the number of {number}.");
            return match self.issues.get(&number) {
                Some(issue) => Reply::data(json!({"repository": {"issue": issue.node(number)}})),
                None => Reply::graphql_error("NOT_FOUND", &missing),
            };
        };
        let is_it = |name: &&str| name.eq_ignore_ascii_case(label);
        let open =
            self.issues.iter().filter(|(_, it)| !it.is_closed && it.labels.iter().any(is_it));
        let nodes = Vec::from_iter(open.map(|(number, issue)| issue.node(*number)));
        let issues = request.connection(&nodes, &variables["after"]);
        let label =
            LABELS.into_iter().find(is_it).map(|name| json!({"name": name, "issues": issues}));
        Reply::data(json!({"repository": {"defaultBranchRef": {"name": "main"}, "label": label}}))
    }
}

impl Issue {
    pub(super) fn json(&self, number: u64) -> Value {
        json!({
            "number": number,
            "html_url": format!("http://github.localhost/acme/app/pull/{number}"),
            "title": self.title,
            "body": Some(&self.body).filter(|it| !it.is_empty()),
            "user": user(self.author),
            "state": if self.is_closed { "closed" } else { "open" },
        })
    }
}
