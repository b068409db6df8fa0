//! Opening, listing, reading and editing pull requests.

use serde_json::{Value, json};

use super::forks::end;
use super::http::{Reply, Request};
use super::issues::Issue;
use super::{State, VIEWER};

/// The most characters that a body may have.
pub(super) const BODY_CHARS: usize = 65_536;

pub(crate) struct Pull {
    pub(crate) issue: Issue,
    /// A branch of the fork has `owner:` before it.
    pub(crate) head: String,
    pub(crate) base: String,
    pub(crate) is_draft: bool,
    pub(crate) maintainer_can_modify: bool,
    pub(crate) merge_commit: Option<String>,
    pub(crate) threads: Vec<Value>,
}

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    Some(match request.words()[..] {
        ["POST", "pulls"] => state.open(&request.body),
        ["GET", "pulls"] => {
            let all = state.pulls.keys().rev().filter_map(|number| state.pull_json(*number));
            let wanted = request.parameter("state").unwrap_or("open");
            // GitHub ignores a head that names no owner.
            let head = request.parameter("head").filter(|it| it.contains(':'));
            let is_wanted = |pull: &Value| {
                (wanted == "all" || pull["state"] == wanted)
                    && head.is_none_or(|it| pull["head"]["label"] == it)
                    && request.parameter("base").is_none_or(|it| pull["base"]["ref"] == it)
            };
            request.page(all.filter(is_wanted).collect(), None)
        }
        ["GET", "pulls", number] => {
            let number = number.parse().ok()?;
            let mut pull = state.pull_json(number)?;
            // A list leaves these out.
            pull["merged"] = json!(state.pulls[&number].merge_commit.is_some());
            pull["maintainer_can_modify"] = json!(state.pulls[&number].maintainer_can_modify);
            pull["mergeable_state"] = json!(state.mergeable_state(number));
            Reply::ok(pull)
        }
        ["PATCH", "pulls", number] => {
            let number = number.parse().ok().filter(|it| state.pulls.contains_key(it))?;
            state.edit(number, &request.body)
        }
        _ => return None,
    })
}

impl State {
    /// Opens a pull request from a branch that has been pushed, and gives its number.
    pub(crate) fn add_pull(&mut self, head: &str, base: &str, issue: Issue) -> u64 {
        let (number, head, base) = (self.next_number(), head.into(), base.into());
        let pull = Pull {
            issue,
            head,
            base,
            is_draft: false,
            maintainer_can_modify: false,
            merge_commit: None,
            threads: Vec::new(),
        };
        self.pulls.insert(number, pull);
        self.head_of(number);
        number
    }

    /// The pull request's last commit. It follows the branch for as long as it is open.
    pub(crate) fn head_of(&self, number: u64) -> String {
        let (pull, own) = (&self.pulls[&number], format!("refs/pull/{number}/head"));
        if let Some(tip) = self.tip_of_head(&pull.head).filter(|_| !pull.issue.is_closed) {
            self.git(&["update-ref", &own, &tip]);
        }
        self.git(&["rev-parse", &own]).unwrap()
    }

    fn open(&mut self, request: &Value) -> Reply {
        let field = |name: &str| request[name].as_str().unwrap_or_default();
        let bad = |field, code| Reply::invalid(json!({"field": field, "code": code}));
        let custom =
            |message: String| Reply::invalid(json!({"code": "custom", "message": message}));
        if let Some(name) = ["head", "base", "title"].into_iter().find(|it| field(it).is_empty()) {
            return bad(name, "missing_field");
        }
        let (head, base) = (field("head").trim_start_matches("acme:"), field("base"));
        let Some(from) = self.tip(base) else { return bad("base", "invalid") };
        let Some(to) = self.tip_of_head(head) else { return bad("head", "invalid") };
        if !head.contains(':') && !self.can_write(VIEWER) {
            return custom("must be a collaborator".into());
        }
        if self.git(&["merge-base", "--is-ancestor", &to, &from]).is_some() {
            return custom(format!("No commits between {base} and {head}"));
        }
        if self.pulls.values().any(|it| !it.issue.is_closed && it.head == head && it.base == base) {
            return custom(format!("A pull request already exists for acme:{head}."));
        }
        for (name, most) in [("title", 256), ("body", BODY_CHARS)] {
            if field(name).chars().count() > most {
                return custom(format!("{name} is too long (maximum is {most} characters)"));
            }
        }
        let number = self.add_pull(head, base, Issue::new(field("title"), field("body")));
        self.pulls.get_mut(&number).unwrap().is_draft = request["draft"] == true;
        self.opened.push(request.clone());
        Reply::json(201, self.pull_json(number).unwrap())
    }

    fn edit(&mut self, number: u64, request: &Value) -> Reply {
        let refuse = |field, message: String| {
            Reply::invalid(json!({"field": field, "code": "invalid", "message": message}))
        };
        if request["body"].as_str().is_some_and(|it| it.chars().count() > BODY_CHARS) {
            return refuse(
                "body",
                format!("body is too long (maximum is {BODY_CHARS} characters)"),
            );
        }
        if let Some(base) = request["base"].as_str() {
            let Some(tip) = self.tip(base) else {
                return refuse("base", format!("Proposed base branch '{base}' was not found"));
            };
            if self.pulls[&number].issue.is_closed {
                return refuse(
                    "base",
                    "Cannot change the base branch of a closed pull request.".into(),
                );
            } else if self
                .git(&["merge-base", "--is-ancestor", &self.head_of(number), &tip])
                .is_some()
            {
                return refuse(
                    "base",
                    format!(
                        "There are no new commits between base branch '{base}' and head branch"
                    ),
                );
            }
            self.pulls.get_mut(&number).unwrap().base = base.into();
        }
        if let Some(body) = request["body"].as_str() {
            self.pulls.get_mut(&number).unwrap().issue.body = body.into();
        }
        Reply::ok(self.pull_json(number).unwrap())
    }

    pub(super) fn pull_json(&self, number: u64) -> Option<Value> {
        let pull = self.pulls.get(&number)?;
        let mut json = pull.issue.json(number);
        json["node_id"] = json!(format!("PR_{number}"));
        json["head"] = end(&pull.head, Some(self.head_of(number)));
        json["base"] = end(&pull.base, self.tip(&pull.base));
        json["draft"] = json!(pull.is_draft);
        json["merge_commit_sha"] = json!(pull.merge_commit);
        json["merged_at"] = json!(pull.merge_commit.as_ref().map(|_| "2026-01-01T00:00:00Z"));
        Some(json)
    }
}
