//! Reading a pull request's review threads, and replying to them.
//!
//! Each reply ends with a hidden line that names the last comment that it answers. So GitHub itself
//! holds the record of what has been answered, for every run and on every machine.

use std::collections::BTreeMap;
use std::time::Duration;

use munjigi_protocol::{
    DiffLine, GateComment, ObjectId, ReviewComment, ReviewThread, ShownLine, Side, ThreadIds,
    ThreadReply, Voice,
};
use munjigi_text::shorten;
use serde_json::{Value, json};

use super::{Forge, ForgeError, items, text};

const THREADS: &str = "query($owner: String!, $name: String!, $number: Int!, $after: String) { \
    repository(owner: $owner, name: $name) { pullRequest(number: $number) { \
    reviewThreads(first: 50, after: $after) { pageInfo { hasNextPage endCursor } \
    nodes { isResolved path line originalLine diffSide \
    opening: comments(first: 1) { nodes { ...comment diffHunk originalCommit { oid } } } \
    latest: comments(last: 20) { nodes { ...comment } } } } } } } \
    fragment comment on PullRequestReviewComment { fullDatabaseId body state isMinimized \
    viewerDidAuthor authorAssociation author { __typename login } }";
const MARK: (&str, &str) = ("<!-- munjigi answers ", " -->");
const QUOTED_LINES: usize = 6;
/// GitHub asks for a second between requests that create something.
const BETWEEN_REPLIES: Duration = Duration::from_secs(1);

impl Forge<'_> {
    /// The threads that await a reply, but for those whose last comment is among `known`. `head`
    /// and `base` are the ends of the pull request's diff.
    pub fn open_threads(
        self,
        number: u64,
        [base, head]: [&ObjectId; 2],
        known: &[u64],
    ) -> Result<Vec<ReviewThread>, ForgeError> {
        let (mut open, mut access) = (Vec::new(), BTreeMap::new());
        for node in self.threads(number)?.iter().filter(|it| it["isResolved"] == false) {
            let (opening, all) = (&node["opening"]["nodes"][0], comments(node));
            let last = all.iter().rfind(|it| answered_by(it).is_none()).and_then(|it| id(it));
            let Some((first, last)) = id(opening).zip(last) else { continue };
            if known.contains(&last) || is_answered(node, last) || open.len() == GateComment::MOST {
                continue;
            }
            let comments = all.into_iter().map(|it| self.comment(it, &mut access));
            open.push(ReviewThread {
                pull_request: number,
                head: head.clone(),
                ids: ThreadIds { first, last },
                place: place(node, base, head),
                quote: quote(&text(&opening["diffHunk"])),
                comments: comments.collect::<Result<_, _>>()?,
            });
        }
        Ok(open)
    }

    /// Posts each of `replies` that is not there yet, and whose thread still is.
    pub fn reply(self, number: u64, replies: &[ThreadReply]) -> Result<(), ForgeError> {
        for (index, ThreadReply { to, body, .. }) in replies.iter().enumerate() {
            let look = || {
                let is_it = |it: &Value| id(&it["opening"]["nodes"][0]) == Some(to.first);
                let thread = self.threads(number)?.into_iter().find(is_it);
                Ok(thread.is_none_or(|it| is_answered(&it, to.last)).then_some(Value::Null))
            };
            let post = || {
                if index > 0 {
                    self.runner.wait(BETWEEN_REPLIES)?;
                }
                let body = json!({"body": format!("{body}\n\n{}{}{}", MARK.0, to.last, MARK.1)});
                self.send("POST", &format!("pulls/{number}/comments/{}/replies", to.first), &body)
            };
            self.once(look, post)?;
        }
        Ok(())
    }

    fn threads(self, number: u64) -> Result<Vec<Value>, ForgeError> {
        self.nodes(THREADS, json!({"number": number}), "/repository/pullRequest/reviewThreads")
    }

    /// `access` remembers who can write.
    fn comment(
        self,
        node: &Value,
        access: &mut BTreeMap<String, bool>,
    ) -> Result<ReviewComment, ForgeError> {
        // GitHub has this name for a user who has been deleted.
        let author = node["author"]["login"].as_str().unwrap_or("ghost").to_owned();
        let can_write = match access.get(&author) {
            _ if node["viewerDidAuthor"] == true || node["authorAssociation"] == "OWNER" => true,
            // An app may have the name of some user.
            _ if node["author"]["__typename"] != "User" => false,
            Some(known) => *known,
            None => *access.entry(author.clone()).or_insert(self.can_write(&author)?),
        };
        let body = text(&node["body"]);
        let (voice, words) = match answered_by(node).and(body.rsplit_once(MARK.0)) {
            Some((words, _)) => (Voice::Munjigi, words),
            None if can_write => (Voice::Writer, body.as_str()),
            None => (Voice::Stranger, body.as_str()),
        };
        Ok(ReviewComment { author, voice, text: shorten(words.trim(), GateComment::MOST_CHARS) })
    }
}

/// The first and the latest, less drafts of the person's and those that a maintainer has hidden.
fn comments(thread: &Value) -> Vec<&Value> {
    let mut all =
        Vec::from_iter(["opening", "latest"].iter().flat_map(|it| items(&thread[it]["nodes"])));
    all.dedup_by_key(|comment| id(comment));
    all.retain(|it| it["state"] == "SUBMITTED" && it["isMinimized"] == false);
    all
}

/// GraphQL gives a large number as text.
fn id(comment: &Value) -> Option<u64> {
    comment["fullDatabaseId"].as_str()?.parse().ok()
}

/// The comment that this one answers, if munjigi has posted it. Anyone could copy the mark, so it
/// counts only under the person's own name.
fn answered_by(comment: &Value) -> Option<u64> {
    let body = comment["body"].as_str().filter(|_| comment["viewerDidAuthor"] == true)?;
    body.lines().last()?.strip_prefix(MARK.0)?.strip_suffix(MARK.1)?.parse().ok()
}

fn is_answered(thread: &Value, comment: u64) -> bool {
    items(&thread["latest"]["nodes"]).any(|it| answered_by(it) >= Some(comment))
}

/// An outdated thread has a line only in the commit that it began on, and one about a whole file
/// has none.
fn place(thread: &Value, base: &ObjectId, head: &ObjectId) -> ShownLine {
    let number = |name| thread[name].as_u64().and_then(|it| u32::try_from(it).ok());
    let began_on = thread["opening"]["nodes"][0]["originalCommit"]["oid"].as_str();
    let (commit, line) = match (number("line"), number("originalLine").zip(began_on)) {
        (None, Some((line, commit))) => (ObjectId::new(commit), line),
        (line, _) => (head.clone(), line.unwrap_or(1)),
    };
    let side = if thread["diffSide"] == "LEFT" { Side::Old } else { Side::New };
    let line = DiffLine { repository: None, path: text(&thread["path"]), side, line };
    ShownLine { base: base.clone(), commit, line }
}

/// GitHub ends a thread's hunk with the line that is meant.
fn quote(hunk: &str) -> String {
    let lines = Vec::from_iter(hunk.lines().skip(1));
    let quoted = lines.iter().enumerate().skip(lines.len().saturating_sub(QUOTED_LINES));
    let sign = |at| if at + 1 == lines.len() { '>' } else { ' ' };
    quoted.map(|(at, line)| format!("{} {}\n", sign(at), shorten(line, 300))).collect()
}
