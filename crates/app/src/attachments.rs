//! Taking in the files that the person attaches to a request or a remark.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use munjigi_policy::Scrubber;
use munjigi_protocol::{Attachment, AttachmentKind, Hash, Size};
use munjigi_text::encoding::{NotText, decode};
use munjigi_text::one_line;

use crate::{Failure, input};

/// The most files that one command may attach. Each is sent to every role.
pub const MOST_ATTACHMENTS: usize = 10;

/// A file that can be attached, and that no run holds yet.
pub struct NewAttachment {
    name: String,
    kind: AttachmentKind,
    pub(crate) bytes: Vec<u8>,
}

impl NewAttachment {
    pub fn read_all(paths: &[impl AsRef<Path>]) -> Result<Vec<Self>, Failure> {
        if paths.len() > MOST_ATTACHMENTS {
            return Err(Failure::TooManyAttachments);
        }
        paths.iter().map(|path| Self::read(path.as_ref())).collect()
    }

    /// Files that came with a form, each with its name.
    pub fn of_uploads(files: Vec<(PathBuf, Vec<u8>)>) -> Result<Vec<Self>, Failure> {
        if files.len() > MOST_ATTACHMENTS {
            return Err(Failure::TooManyAttachments);
        }
        let take = |(name, bytes): (PathBuf, Vec<u8>)| match bytes.len() as u64 {
            length if length > Size::ATTACHMENT.bytes() => Err(Failure::LargeAttachment(name)),
            _ => Self::of(&name, bytes),
        };
        files.into_iter().map(take).collect()
    }

    fn read(path: &Path) -> Result<Self, Failure> {
        let bytes = match input::read_file_within(path, Size::ATTACHMENT) {
            Err(Failure::Unreadable { error, .. }) if error.kind() == ErrorKind::FileTooLarge => {
                return Err(Failure::LargeAttachment(path.to_owned()));
            }
            read => read?,
        };
        Self::of(path, bytes)
    }

    /// A file is known by its content, whatever its name says.
    fn of(path: &Path, bytes: Vec<u8>) -> Result<Self, Failure> {
        let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy());
        if let Some(kind) = AttachmentKind::of_image(&bytes) {
            return Ok(Self { name, kind, bytes });
        }
        match decode(&bytes) {
            Ok(text) if text.trim().is_empty() => Err(Failure::EmptyAttachment(path.to_owned())),
            Ok(text) => Ok(Self { name, kind: AttachmentKind::Text, bytes: text.into_bytes() }),
            Err(NotText { line }) => {
                Err(Failure::UnknownAttachment { path: path.to_owned(), line })
            }
        }
    }

    /// Masks the secrets in a text, and gives what the log says of the file.
    pub(crate) fn mask(&mut self, keys: &Scrubber) -> Attachment {
        if !self.kind.is_image() {
            self.bytes = keys.mask(&String::from_utf8_lossy(&self.bytes)).into_bytes();
        }
        Attachment { name: keys.mask(&self.name), kind: self.kind, content: Hash::of(&self.bytes) }
    }
}
