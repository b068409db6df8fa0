//! What `gh api --include` prints: the status, the headers and the body.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use munjigi_protocol::Reason;
use munjigi_text::shorten;
use serde_json::Value;

use super::{ForgeError, Printed, items, text};

/// The exit code with which `gh` asks for a login.
const NEEDS_LOGIN: i32 = 4;

pub(super) struct Reply {
    status: u16,
    /// By their names in lower case.
    headers: BTreeMap<String, String>,
    pub(super) body: String,
    has_failed: bool,
}

impl Reply {
    pub(super) fn read(printed: Printed, host: &str) -> Result<Self, ForgeError> {
        let Printed { exit, stdout, stderr } = printed;
        let parts = stdout.strip_prefix("HTTP/").and_then(|rest| rest.split_once("\n\r\n"));
        let (head, body) = match (parts, exit) {
            (Some(parts), _) => parts,
            (None, 0) => ("", stdout.as_str()),
            (None, NEEDS_LOGIN) => return Err(ForgeError::NotLoggedIn(host.to_owned())),
            (None, _) => return Err(ForgeError::Unreachable(stderr.trim().to_owned())),
        };
        let status = head.split_whitespace().nth(1).and_then(|it| it.parse().ok()).unwrap_or(200);
        let headers = head.lines().skip(1).filter_map(|line| line.split_once(':'));
        let headers = headers.map(|(name, value)| (name.to_lowercase(), value.trim().to_owned()));
        let reply = Self {
            status,
            headers: headers.collect(),
            body: body.to_owned(),
            has_failed: exit != 0,
        };
        // gh fails for GraphQL's errors too. Without any, the connection broke within the body.
        if reply.has_failed && status < 300 && reply.lenient_json()["errors"].is_null() {
            return Err(ForgeError::Unreachable(stderr.trim().to_owned()));
        }
        Ok(reply)
    }

    /// How long GitHub wants a pause to be, if the request has met a rate limit after `earlier`
    /// such refusals.
    pub(super) fn rate_limit(&self, earlier: u32) -> Option<Duration> {
        if !self.has_failed {
            return None;
        }
        let number = |name| self.headers.get(name)?.parse::<u64>().ok();
        let (asked, is_used_up) =
            (number("retry-after"), number("x-ratelimit-remaining") == Some(0));
        let is_named = self.message().to_lowercase().contains("rate limit");
        let is_limited = match self.status {
            429 => true,
            403 => is_named || is_used_up || asked.is_some(),
            // GraphQL reports a limit among its errors.
            200 => is_named,
            _ => false,
        };
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let reset = number("x-ratelimit-reset").filter(|_| is_used_up);
        let seconds = asked.max(reset.map(|at| at.saturating_sub(now)));
        // Doubling also bounds the tries where this machine's clock is ahead of GitHub's.
        let doubled = 2_u64.saturating_pow(earlier);
        let seconds = seconds.map_or(doubled.saturating_mul(60), |it| it.max(doubled));
        is_limited.then(|| Duration::from_secs(seconds))
    }

    pub(super) fn accepted(self, host: &str) -> Result<Self, ForgeError> {
        match self.status {
            ..300 => Ok(self),
            401 => Err(ForgeError::NotLoggedIn(host.to_owned())),
            status => Err(ForgeError::Refused { status, message: self.message() }),
        }
    }

    pub(super) fn json(&self) -> Result<Value, ForgeError> {
        if self.body.trim().is_empty() {
            return Ok(Value::Null);
        }
        serde_json::from_str(&self.body).map_err(|why| ForgeError::BadReply(Reason::verbatim(why)))
    }

    /// The result of a GraphQL request.
    pub(super) fn data(&self) -> Result<Value, ForgeError> {
        let mut reply = self.json()?;
        let Some(first) = reply["errors"].get(0) else {
            return Ok(reply.get_mut("data").map(Value::take).unwrap_or_default());
        };
        let kind = text(first.get("type").unwrap_or(&first["extensions"]["code"]));
        Err(ForgeError::Query { kind, message: self.message() })
    }

    /// The query of the next page's address.
    pub(super) fn next_query(&self) -> Option<String> {
        let mut links = self.headers.get("link")?.split('<').filter_map(|it| it.split_once('>'));
        let (address, _) = links.find(|(_, relation)| relation.contains(r#"rel="next""#))?;
        Some(address.split_once('?')?.1.to_owned())
    }

    /// A proxy's error is a page of HTML.
    fn lenient_json(&self) -> Value {
        self.json().unwrap_or_default()
    }

    /// What went wrong. For a 422 that is in the list of errors, whose items have three forms.
    fn message(&self) -> String {
        let reply = self.lenient_json();
        let detail = |error: &Value| match error.as_str().or(error["message"].as_str()) {
            Some(words) => words.to_owned(),
            None => format!("{} is {}", text(&error["field"]), text(&error["code"])),
        };
        let parts = reply["message"].as_str().map(String::from).into_iter();
        let parts = Vec::from_iter(parts.chain(items(&reply["errors"]).map(detail)));
        if parts.is_empty() { "-".into() } else { shorten(&parts.join(": "), 2000) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(status: u16, headers: &str, body: &str) -> Reply {
        let stdout = format!("HTTP/2.0 {status} Words\nServer: GitHub\r\n{headers}\r\n{body}");
        Reply::read(Printed { exit: 1, stdout, stderr: String::new() }, "github.com").unwrap()
    }

    #[test]
    fn a_rate_limit_is_waited_for_as_long_as_github_says_or_else_longer_each_time() {
        let secondary = r#"{"message": "You have exceeded a secondary rate limit."}"#;
        let of_graphql = r#"{"errors": [{"message": "API rate limit exceeded"}]}"#;
        let reset_is_past = "X-Ratelimit-Remaining: 0\r\nX-Ratelimit-Reset: 1\r\n";
        for (reply, earlier, seconds) in [
            (failure(403, "Retry-After: 30\r\n", secondary), 0, Some(30)),
            (failure(403, "", secondary), 0, Some(60)),
            (failure(429, "", ""), 2, Some(240)),
            (failure(403, reset_is_past, "{}"), 3, Some(8)),
            (failure(200, reset_is_past, of_graphql), 0, Some(1)),
            (failure(403, "X-Ratelimit-Remaining: 9\r\n", r#"{"message": "No."}"#), 0, None),
            (failure(404, reset_is_past, "{}"), 0, None),
        ] {
            assert_eq!(reply.rate_limit(earlier).map(|it| it.as_secs()), seconds, "{}", reply.body);
        }
    }

    #[test]
    fn a_refusal_names_each_error_in_any_of_its_forms() {
        let body = r#"{"message": "Validation Failed",
            "errors": ["One", {"message": "Two"}, {"field": "base", "code": "invalid"}]}"#;
        assert_eq!(
            failure(422, "", body).message(),
            "Validation Failed: One: Two: base is invalid"
        );
    }
}
