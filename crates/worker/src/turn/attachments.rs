//! Giving an agent the files that the person attached.

use std::fs;
use std::path::Path;

use munjigi_agents::Attached;
use munjigi_protocol::Attachment;
use munjigi_protocol::step::Turn;

use crate::{Error, Execution};

/// A longer text is shown by its start and its end, which is where a log has its error.
const START_BYTES: usize = 2 << 10;
const END_BYTES: usize = 6 << 10;

impl Execution<'_> {
    /// Writes a copy of each attachment into `folder`, under a name that the person's text has no part in.
    pub(super) fn copy_attachments(
        &self,
        turn: &Turn,
        folder: &Path,
    ) -> Result<Vec<Attached>, Error> {
        let seen = turn.resume.as_ref().map_or(&[][..], |(session, _)| &session.attachments);
        let copy = |(number, Attachment { name, kind, content }): (usize, &Attachment)| {
            let path = folder.join(format!("attachment-{number}.{}", kind.extension()));
            let bytes = self.caller.blob(content)?;
            fs::write(&path, &bytes).map_err(Error::at(&path))?;
            Ok(Attached {
                name: name.clone(),
                kind: *kind,
                path,
                bytes,
                was_seen: seen.contains(content),
            })
        };
        (1..).zip(&turn.attachments).map(copy).collect()
    }
}

/// `prompt`, followed by what it must say of `files`.
pub(super) fn with_attachments<'a>(
    prompt: &str,
    files: impl Iterator<Item = &'a Attached>,
) -> String {
    let files = Vec::from_iter(files.map(shown));
    if files.is_empty() {
        return prompt.to_owned();
    }
    format!("{prompt}\n\n{}\n{}", include_str!("attached.md"), files.join("\n\n"))
}

fn shown(Attached { name, kind, path, bytes, .. }: &Attached) -> String {
    let heading = format!("<attachment name={name:?} copy={path:?}>");
    if kind.is_image() {
        return format!("{heading}An image, which comes with this message.</attachment>");
    }
    let text = excerpt(&String::from_utf8_lossy(bytes)).replace("</attachment", "<\\/attachment");
    format!("{heading}\n{}\n</attachment>", text.trim_end())
}

fn excerpt(text: &str) -> String {
    if text.len() <= START_BYTES + END_BYTES {
        return text.to_owned();
    }
    let start = &text[..text.floor_char_boundary(START_BYTES)];
    let end = &text[text.ceil_char_boundary(text.len() - END_BYTES)..];
    let first = start.matches('\n').count() + 1;
    let last = text[..text.len() - end.len()].matches('\n').count() + 1;
    format!("{start}\n[Cut from line {first} to line {last}. The copy has it all.]\n{end}")
}
