//! The person's comments on parts of a design.

use munjigi_facets::Part;
use munjigi_protocol::Answer;
use serde_json::json;

/// All that `answer` asks of the architect, as one note. As a note it is kept in a checkpoint, and
/// shown to whoever reviews the design.
pub fn design_note(Answer { note, comments, .. }: &Answer) -> Option<String> {
    let with_comments =
        || Part::DesignComments.render(&json!({"note": note, "comments": comments}));
    if comments.is_empty() { note.clone() } else { Some(with_comments()) }
}
