//! Files that the person gives the agents.

use serde::{Deserialize, Serialize};

use crate::Hash;

/// A screenshot or a log, whose content is a blob of the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    /// The file's name, without its folder.
    pub name: String,
    pub kind: AttachmentKind,
    pub content: Hash,
}

/// Text, or one of the kinds of image that every model reads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AttachmentKind {
    Text,
    Png,
    Jpeg,
    Gif,
    Webp,
}

impl AttachmentKind {
    /// The kind of image that `bytes` start like.
    pub fn of_image(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::Webp),
            _ => None,
        }
    }

    pub fn is_image(self) -> bool {
        self != Self::Text
    }

    pub fn extension(self) -> &'static str {
        if self.is_image() { self.into() } else { "txt" }
    }

    pub fn media_type(self) -> String {
        if self.is_image() { format!("image/{}", self.extension()) } else { "text/plain".into() }
    }
}
