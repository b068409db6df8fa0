//! Issues, with who labelled them and when their text last changed.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Forge, ForgeError, items, text};

const FIELDS: &str = "fragment fields on Issue { \
    number title body state lastEditedAt viewerDidAuthor author { __typename login } \
    labels(first: 100) { nodes { name } } \
    timelineItems(last: 100, itemTypes: [LABELED_EVENT, RENAMED_TITLE_EVENT]) { nodes { __typename \
    ... on LabeledEvent { createdAt actor { __typename login } label { name } } \
    ... on RenamedTitleEvent { createdAt } } } }";
const ONE: &str = "query($owner: String!, $name: String!, $number: Int!) { \
    repository(owner: $owner, name: $name) { issue(number: $number) { ...fields } } }";
/// Unlike REST's list, this has no pull requests. A page is short, since bodies can be long.
const WITH_LABEL: &str = "query($owner: String!, $name: String!, $label: String!, $after: String) { \
    repository(owner: $owner, name: $name) { label(name: $label) { \
    issues(first: 25, after: $after, states: [OPEN], orderBy: {field: CREATED_AT, direction: ASC}) { \
    pageInfo { hasNextPage endCursor } nodes { ...fields } } } } }";
const LABEL: &str = "query($owner: String!, $name: String!, $label: String!) { \
    repository(owner: $owner, name: $name) { defaultBranchRef { name } label(name: $label) { name } } }";

pub struct Issue {
    pub number: u64,
    pub title: String,
    pub body: String,
    pub is_open: bool,
    pub author: Account,
    /// Whether the person who is logged in wrote it.
    pub is_own: bool,
    /// When the title or the body last changed.
    pub edited: Option<Timestamp>,
    labels: Vec<String>,
    /// Each time that a label was added, oldest first.
    labellings: Vec<(String, Account, Timestamp)>,
}

pub struct Account {
    pub login: String,
    /// An app is none. Its name may also be that of some user.
    pub is_user: bool,
}

/// GitHub's name for an account that is gone.
impl Default for Account {
    fn default() -> Self {
        Self { login: "ghost".into(), is_user: false }
    }
}

impl Issue {
    pub fn has_label(&self, label: &str) -> bool {
        self.labels.iter().any(|it| is_same_label(it, label))
    }

    /// Who last added `label`, and when.
    pub fn labelling(&self, label: &str) -> Option<(&Account, Timestamp)> {
        let (_, account, at) = self.labellings.iter().rfind(|it| is_same_label(&it.0, label))?;
        Some((account, *at))
    }
}

impl Forge<'_> {
    pub fn issue(self, number: u64) -> Result<Issue, ForgeError> {
        let data = self.query(&format!("{ONE} {FIELDS}"), json!({"number": number}))?;
        Ok(issue(&data["repository"]["issue"]))
    }

    /// The open ones, oldest first.
    pub fn issues_with_label(self, label: &str) -> Result<Vec<Issue>, ForgeError> {
        let (query, variables) = (format!("{WITH_LABEL} {FIELDS}"), json!({"label": label}));
        Ok(self.nodes(&query, variables, "/repository/label/issues")?.iter().map(issue).collect())
    }

    /// Whether the repository has `label`, and the name of its default branch.
    pub fn label_and_default_branch(self, label: &str) -> Result<(bool, String), ForgeError> {
        let found = &self.query(LABEL, json!({"label": label}))?["repository"];
        Ok((!found["label"].is_null(), text(&found["defaultBranchRef"]["name"])))
    }
}

fn issue(node: &Value) -> Issue {
    let time = |value: &Value| value.as_str()?.parse::<Timestamp>().ok();
    let events =
        |kind| items(&node["timelineItems"]["nodes"]).filter(move |it| it["__typename"] == kind);
    let edits = events("RenamedTitleEvent").map(|it| &it["createdAt"]);
    let labelling = |it: &Value| {
        Some((text(&it["label"]["name"]), account(&it["actor"]), time(&it["createdAt"])?))
    };
    Issue {
        number: node["number"].as_u64().unwrap_or_default(),
        title: text(&node["title"]),
        body: text(&node["body"]),
        is_open: node["state"] == "OPEN",
        author: account(&node["author"]),
        is_own: node["viewerDidAuthor"] == true,
        edited: edits.chain([&node["lastEditedAt"]]).filter_map(time).max(),
        labels: items(&node["labels"]["nodes"]).map(|it| text(&it["name"])).collect(),
        labellings: events("LabeledEvent").filter_map(labelling).collect(),
    }
}

fn account(actor: &Value) -> Account {
    match actor["login"].as_str() {
        None => Account::default(),
        Some(name) if actor["__typename"] == "Bot" => {
            Account { login: format!("{name}[bot]"), is_user: false }
        }
        Some(login) => Account { login: login.into(), is_user: actor["__typename"] == "User" },
    }
}

fn is_same_label(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
