//! What people write on the lines of a pull request, and munjigi's replies there.

use serde::{Deserialize, Serialize};

use crate::{ObjectId, ShownLine};

/// A thread that is unresolved, and has a comment that munjigi has not replied to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewThread {
    pub pull_request: u64,
    /// The pull request's last commit when the thread was read.
    pub head: ObjectId,
    pub ids: ThreadIds,
    pub place: ShownLine,
    /// The end of the diff's hunk, with a `>` before the line that is meant.
    pub quote: String,
    pub comments: Vec<ReviewComment>,
}

/// GitHub's ids for two comments of a thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThreadIds {
    /// A reply is posted to this one.
    pub first: u64,
    /// A reply answers all up to this one.
    pub last: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewComment {
    pub author: String,
    pub voice: Voice,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Voice {
    /// The person, or someone with write access.
    Writer,
    /// Anyone else, whose text may be hostile.
    Stranger,
    /// An earlier reply of munjigi's.
    Munjigi,
}

impl ReviewThread {
    pub fn strangers(&self) -> impl Iterator<Item = &String> {
        self.comments.iter().filter(|it| it.voice == Voice::Stranger).map(|it| &it.author)
    }

    /// Its comments for a person to read, each after its author's name.
    pub fn transcript(&self) -> String {
        let each = self.comments.iter().map(|it| format!("@{}: {}", it.author, it.text));
        Vec::from_iter(each).join("\n")
    }
}

/// A reply, exactly as it would be posted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThreadReply {
    pub to: ThreadIds,
    /// The file and the line.
    pub place: String,
    /// The transcript of the thread.
    pub asked: String,
    /// Whether its author has changed something for it, and that has been pushed.
    pub is_mended: bool,
    pub body: String,
}
