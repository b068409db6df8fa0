//! The walk through a change, and the questions on it.

use munjigi_protocol::{Marked, Quiz};
use munjigi_text::one_line;

use crate::{Messages, literal, quoted, say, section};

pub(super) fn question(quiz: &Quiz, words: Messages) -> String {
    let stop = |(place, text): &(Option<String>, String)| {
        let place = place.as_ref().map_or(String::new(), |place| format!("  {}\n", literal(place)));
        place + &quoted(text) + "\n"
    };
    let tour = section(&words.name(&quiz.moment), quiz.stops.iter().map(stop));
    let count = say!(words, "understanding", number = quiz.number, of = quiz.of);
    format!("{tour}{count}\n{}", one_line(&quiz.question))
}

pub(super) fn marked(marked: &Marked, words: Messages) -> String {
    match marked.is_right {
        true => format!("{}\n{}", say!(words, "understanding-right"), quoted(&marked.why)),
        false => format!(
            "{}\n{}{}",
            say!(words, "understanding-wrong"),
            quoted(&marked.right),
            quoted(&marked.why)
        ),
    }
}
