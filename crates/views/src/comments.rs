//! What `review` has found.

use munjigi_protocol::{Comment, Label, Lens};
use munjigi_text::one_line;

use crate::{Messages, listed, literal, quoted, say};

pub(super) fn all(comments: &[Comment]) -> String {
    let one = |it: &Comment| {
        let place = it.place().map_or(String::new(), |place| literal(place) + " ");
        format!("[{}] {place}({})\n{}", it.label, it.lens, quoted(&it.text))
    };
    comments.iter().map(one).collect()
}

pub(super) fn ending(
    lenses: &[Lens],
    comments: &[Comment],
    posted: Option<&str>,
    words: Messages,
) -> String {
    let count =
        |label| format!("{} {label}", comments.iter().filter(|it| it.label == label).count());
    let counts = listed([Label::Must, Label::Imo, Label::Ask, Label::Nit].map(count));
    let posted = posted.map_or(say!(words, "comments-not-posted"), |url| {
        say!(words, "comments-posted", url = one_line(url))
    });
    let total = say!(words, "comments-total", lenses = listed(lenses), counts);
    format!("{}{total} {posted}", all(comments))
}
