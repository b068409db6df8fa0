//! Reading a pull request, and opening one.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Forge, ForgeError, description, encoded, text};

pub struct PullRequest {
    pub url: String,
    /// The `owner/name` of the repository that has its branch. Empty if that has been deleted.
    pub source: String,
    pub branch: String,
    pub head: String,
    /// The tip of the branch that the pull request would be merged into.
    pub base: String,
    /// Its title, and then its body.
    pub description: String,
    pub is_open: bool,
}

/// The number in a pull request's address.
pub fn number_of(url: &str) -> Option<u64> {
    url.rsplit('/').next()?.parse().ok()
}

impl Forge<'_> {
    pub fn pull_request(self, number: u64) -> Result<PullRequest, ForgeError> {
        let request = self.get(&format!("pulls/{number}"))?;
        Ok(PullRequest {
            url: text(&request["html_url"]),
            source: text(&request["head"]["repo"]["full_name"]),
            branch: text(&request["head"]["ref"]),
            head: text(&request["head"]["sha"]),
            base: text(&request["base"]["sha"]),
            description: description(&request)?,
            is_open: request["state"] == "open",
        })
    }

    /// Whether some of these addresses are of the repository's pull requests, and all those have
    /// been merged.
    pub fn has_merged(self, urls: &BTreeSet<String>) -> Result<bool, ForgeError> {
        let own = format!("/{}/pull/", self.name());
        let numbers = urls.iter().filter(|url| url.contains(&own)).filter_map(|url| number_of(url));
        let is_merged = |number| Ok(self.get(&format!("pulls/{number}"))?["merged"] == true);
        let merged = numbers.map(is_merged).collect::<Result<Vec<_>, ForgeError>>()?;
        Ok(!merged.is_empty() && !merged.contains(&false))
    }

    /// Gives the address of the pull request from `branch`, and opens one if there is none. One
    /// that was closed counts only if it was for this `commit`, since a branch's name may be used
    /// again.
    pub fn open_pull_request(
        self,
        branch: &str,
        commit: &str,
        into: &str,
        title: &str,
        body: &str,
    ) -> Result<String, ForgeError> {
        let (owner, _) = self.own_name().split_once('/').unwrap_or_default();
        let look = || {
            let all =
                self.list(&format!("pulls?state=all&head={owner}%3A{}", encoded(branch)), "")?;
            Ok(all.into_iter().find(|it| it["state"] == "open" || it["head"]["sha"] == commit))
        };
        let mut request = json!({"head": branch, "base": into, "title": title, "body": body});
        if self.own_name() != self.name() {
            request["head"] = format!("{owner}:{branch}").into();
            // The owner alone does not tell a fork from an upstream of the same organisation.
            if self.name().split('/').next() == Some(owner) {
                request["head_repo"] = self.own_name().into();
            }
        }
        Ok(text(&self.once(look, || self.send("POST", "pulls", &request))?["html_url"]))
    }
}
