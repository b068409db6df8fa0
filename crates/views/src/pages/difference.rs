//! How one text differs from another, as HTML in which the changed words are marked.

use std::time::Duration;

use similar::{ChangeTag, DiffTag, TextDiff};

use super::escaped;

const CONTEXT_LINES: usize = 2;

/// Texts that take longer to compare get a coarser difference, which is still a true one.
const PATIENCE: Duration = Duration::from_millis(200);

/// Empty if the texts are the same.
pub(crate) fn of(old: &str, new: &str) -> String {
    let lines = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    let mut html = String::new();
    for hunk in lines.grouped_ops(CONTEXT_LINES) {
        html += r#"<pre class="difference">"#;
        for change in hunk {
            let old = lines.old_slices()[change.old_range()].concat();
            let new = lines.new_slices()[change.new_range()].concat();
            match change.tag() {
                DiffTag::Equal => html += &format!("<span>{}</span>", escaped(&old)),
                _ => html += &changed(&old, &new),
            }
        }
        html += "</pre>";
    }
    html
}

/// The old lines, and then the new ones.
fn changed(old: &str, new: &str) -> String {
    let words = TextDiff::configure().timeout(PATIENCE).diff_words(old, new);
    let is_rewritten = words.ratio() < 0.5;
    let side = |element: &str, absent: ChangeTag| {
        let changes = Vec::from_iter(words.iter_all_changes().filter(|it| it.tag() != absent));
        let runs = changes.chunk_by(|a, b| a.tag() == b.tag()).map(|run| {
            let text = escaped(&String::from_iter(run.iter().map(|it| it.value())));
            let is_marked = run[0].tag() != ChangeTag::Equal && !is_rewritten;
            if is_marked { format!("<mark>{text}</mark>") } else { text }
        });
        let text = String::from_iter(runs);
        if text.is_empty() { text } else { format!("<{element}>{text}</{element}>") }
    };
    side("del", ChangeTag::Insert) + &side("ins", ChangeTag::Delete)
}
