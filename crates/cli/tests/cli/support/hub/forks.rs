//! A fork of the repository, and a name that the repository has had.

use serde_json::{Value, json};

use super::http::{Reply, Request};
use super::{Hub, State, VIEWER};
use crate::support::World;

impl Hub {
    /// `../fork.git` becomes `OWNER/app`, a fork. Gives its URL.
    pub(crate) fn fork(&self, world: &World, owner: &'static str) -> String {
        let url = format!("http://github.localhost/{owner}/app.git");
        let bare = world.root.join("fork.git");
        world.git("clone -q --bare ../remote.git ../fork.git");
        world.git(&format!("config url.{}.insteadOf {url}", bare.display()));
        self.state().fork_owner = Some(owner);
        url
    }
}

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    match request.words()[..] {
        ["GET", "", "repos", owner, "app"] if state.fork_owner == Some(owner) => {
            let parent = json!({"full_name": "acme/app"});
            Some(Reply::ok(json!({
                "full_name": format!("{owner}/app"), "fork": true, "parent": parent,
                "source": parent, "has_issues": false, "archived": false,
                "permissions": {"pull": true, "push": owner == VIEWER},
            })))
        }
        [method, "", "repos", "acme", "old", ref rest @ ..] => {
            let to = format!("http://api.github.localhost/repos/acme/app/{}", rest.join("/"));
            let moved = Reply::error(if method == "GET" { 301 } else { 307 }, "Moved Permanently");
            Some(moved.with("location", to.trim_end_matches('/')))
        }
        _ => None,
    }
}

impl State {
    /// The commit of a branch that is named as in a request to open a pull request.
    pub(super) fn tip_of_head(&self, head: &str) -> Option<String> {
        let Some((owner, branch)) = head.split_once(':') else { return self.tip(head) };
        self.fork_owner.filter(|it| *it == owner)?;
        self.git(&["fetch", "../fork.git", &format!("refs/heads/{branch}")])?;
        self.git(&["rev-parse", "FETCH_HEAD"])
    }
}

/// A pull request's head or base. `branch` begins with `owner:` if it is in the fork.
pub(super) fn end(branch: &str, commit: Option<String>) -> Value {
    let (owner, branch) = branch.split_once(':').unwrap_or(("acme", branch));
    let repo = json!({"full_name": format!("{owner}/app")});
    json!({"label": format!("{owner}:{branch}"), "ref": branch, "sha": commit, "repo": repo})
}
