//! Posting a review on a pull request, once.

use munjigi_git::forge::{ForgeError, text};
use munjigi_protocol::Comment;
use munjigi_text::shorten;
use serde_json::json;

use super::{PublishError, Publisher};

/// GitHub accepts a body of at most 65,536 characters.
const BODY_CHARS: usize = 60_000;

impl Publisher<'_> {
    pub(super) fn review(&self, number: u64, comments: &[Comment]) -> Result<String, PublishError> {
        let (commit, path) = (&self.publication.commit, format!("pulls/{number}/reviews"));
        let mark = format!("<!-- munjigi {} -->", self.execution.terms.run);
        let look = || {
            Ok(self.forge.list(&path, "")?.into_iter().find(|it| text(&it["body"]).contains(&mark)))
        };
        let review = |is_inline: fn(&&Comment) -> bool| {
            let (inline, rest): (Vec<_>, Vec<_>) = comments.iter().partition(is_inline);
            let placed = |it: &Comment| {
                let place = it.place().map_or(String::new(), |at| format!("`{at}` "));
                format!("\n\n{place}{}", body(it))
            };
            let rest = shorten(&String::from_iter(rest.into_iter().map(placed)), BODY_CHARS);
            let inline = inline.into_iter().map(
                |it| json!({"path": it.file, "line": it.line, "side": "RIGHT", "body": body(it)}),
            );
            let body = format!("Written by review agents, through munjigi.{rest}\n\n{mark}");
            let inline = Vec::from_iter(inline);
            json!({"commit_id": commit, "event": "COMMENT", "body": body, "comments": inline})
        };
        let post = || match self.forge.send("POST", &path, &review(|it| it.is_in_diff)) {
            // GitHub's diff shows fewer lines of a file that it takes for renamed.
            Err(ForgeError::Refused { status: 422, .. }) => {
                self.forge.send("POST", &path, &review(|_| false))
            }
            other => other,
        };
        Ok(text(&self.forge.once(look, post)?["html_url"]))
    }
}

fn body(comment: &Comment) -> String {
    format!("[{}] {}", comment.label, shorten(&comment.text, BODY_CHARS))
}
