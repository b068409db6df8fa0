//! The repository itself: its settings, its branches, and who may do what in it.

use std::process::Command;

use serde_json::{Value, json};

use super::http::{Reply, Request};
use super::{State, VIEWER};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Permission {
    Read,
    Write,
    Admin,
}

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    Some(match request.words()[..] {
        ["GET", "", "user"] => Reply::ok(user(Some(VIEWER))),
        ["GET"] => Reply::ok(state.settings()),
        ["GET", "branches", ref name @ ..] => match state.tip(&name.join("/")) {
            Some(tip) => Reply::ok(json!({"name": name.join("/"), "commit": {"sha": tip}})),
            None => Reply::error(404, "Branch not found"),
        },
        ["GET", "collaborators", _, "permission"] if !state.can_write(VIEWER) => {
            Reply::error(403, "Must have push access to view collaborator permission.")
        }
        ["GET", "collaborators", login, "permission"] => {
            let word = ["read", "write", "admin"][state.permission(login) as usize];
            Reply::ok(json!({"permission": word, "role_name": word, "user": user(Some(login))}))
        }
        _ => return None,
    })
}

/// A deleted user is null.
pub(super) fn user(login: Option<&str>) -> Value {
    login.map_or(Value::Null, |login| json!({"login": login, "type": "User"}))
}

impl State {
    pub(super) fn permission(&self, login: &str) -> Permission {
        self.users.get(login).copied().unwrap_or(Permission::Read)
    }

    pub(super) fn can_write(&self, login: &str) -> bool {
        self.permission(login) >= Permission::Write
    }

    fn settings(&self) -> Value {
        let (push, admin) = (self.can_write(VIEWER), self.permission(VIEWER) == Permission::Admin);
        let mut settings = json!({
            "full_name": "acme/app", "default_branch": "main", "fork": false, "has_issues": true,
            "archived": self.is_archived,
            "permissions": {"pull": true, "push": push, "admin": admin},
        });
        let methods =
            [("merge", "merge_commit"), ("squash", "squash_merge"), ("rebase", "rebase_merge")];
        // Only someone who may push sees these.
        for (method, name) in methods.into_iter().filter(|_| push) {
            settings[format!("allow_{name}")] = json!(!self.forbidden.contains(&method));
        }
        settings
    }

    pub(crate) fn tip(&self, branch: &str) -> Option<String> {
        self.git(&["rev-parse", "--verify", &format!("refs/heads/{branch}")])
    }

    /// What git prints in the bare remote, or `None` if it fails.
    pub(crate) fn git(&self, arguments: &[&str]) -> Option<String> {
        let mut git = Command::new("git");
        git.env_clear().env("GIT_CONFIG_NOSYSTEM", "1").current_dir(&self.bare);
        git.args(["-c", "user.name=Hub", "-c", "user.email=hub@example.com"]);
        let output = git.args(arguments).output().ok().filter(|it| it.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}
