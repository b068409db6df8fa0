//! How another process reaches a run: it leaves a file, and the log's writer takes it.

use std::path::PathBuf;

use jiff::Timestamp;
use munjigi_durable::read_plain_file;
use munjigi_protocol::{Answer, Channel, QuestionId, Remark, Size};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::store::{names_in, write_whole};
use crate::{Error, RunDir};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Message {
    /// An answer from a page counts only while things are as it has `shown` them.
    Answer {
        question: QuestionId,
        answer: Answer,
        by: Channel,
        shown: Option<String>,
    },
    Say {
        remark: Remark,
    },
    Stop,
    Abort,
}

impl RunDir {
    /// Gives the message's file, which goes away when the message has been taken.
    pub(crate) fn post(&self, message: &Message) -> Result<PathBuf, Error> {
        let name = format!("{}-{}.json", Timestamp::now().as_nanosecond(), std::process::id());
        let (path, text) = (self.inbox().join(name), json!(message).to_string());
        Size::INPUT.admit(text.len() as u64).map_err(Error::at(&path))?;
        write_whole(&path, &text).map(|()| path)
    }

    /// Oldest first. A file that is no message is left alone.
    pub(crate) fn messages(&self) -> Vec<(PathBuf, Message)> {
        let read = |name: String| {
            let path = self.inbox().join(name);
            let bytes = read_plain_file(&path, Size::INPUT).ok()?;
            Some((path, serde_json::from_slice(&bytes).ok()?))
        };
        names_in(&self.inbox()).unwrap_or_default().into_iter().filter_map(read).collect()
    }

    fn inbox(&self) -> PathBuf {
        self.dir.join("inbox")
    }
}
