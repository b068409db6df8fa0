//! A gate's document: the template that it starts from, and whether anything was written in it.

use std::collections::BTreeSet;

use munjigi_policy::wildcard::listed;
use munjigi_protocol::Language;
use munjigi_text::one_line;

use super::verification;
use crate::messages::Messages;
use crate::{Error, Gate, Guard, files};

pub(crate) const HANDOFF: &str = "handoff.md";
const PLACEHOLDERS: &str = "todo tbd fixme wip placeholder";
/// Counting different letters, and not all of them, keeps an `x` under each heading from adding up.
const FEWEST_LETTERS: usize = 5;

impl Guard {
    /// Writes the template for the gate that the task is at, unless its document is there.
    pub fn start_document(&self, language: Language) -> Result<(), Error> {
        let Some(task) = self.active_task()? else { return Ok(()) };
        let Some(file) = task.gate().rules().artifact else { return Ok(()) };
        let path = format!("{}/{file}", task.folder());
        self.write_template(&path, task.gate(), &task.title, Messages(language))
    }

    pub(crate) fn write_template(
        &self,
        path: &str,
        gate: Gate,
        title: &str,
        words: Messages,
    ) -> Result<(), Error> {
        let path = self.checkout.root.join(path);
        if path.symlink_metadata().is_ok() {
            return Ok(());
        }
        let headings = words.name("headings", gate);
        let (name, sections) = headings.split_once(": ").unwrap_or_default();
        let heading = format!("# {name}: {}", one_line(title));
        let purpose = words.name("purpose", gate);
        let mut text = format!("{}\n\n<!-- {purpose} -->\n", heading.trim_end_matches([':', ' ']));
        if gate == Gate::Verification {
            text += &format!("\n{}", verification::empty_table(words));
        }
        text.extend(sections.split(" / ").map(|section| format!("\n## {section}\n")));
        files::write(&path, &text).map(drop)
    }
}

/// The lines that no template has: all but headings and comments.
pub(super) fn own_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| line.starts_with("<!--") && line.ends_with("-->");
    text.lines().filter(move |line| !line.starts_with('#') && !is_comment(line.trim()))
}

pub(super) fn says_something(text: &str) -> bool {
    let words = own_lines(text).flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    let words = words.filter(|word| !listed(PLACEHOLDERS, &word.to_lowercase()));
    BTreeSet::from_iter(words.flat_map(str::chars)).len() >= FEWEST_LETTERS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_comments_and_placeholders_say_nothing() {
        for text in ["", "x", "# Sums\n<!-- say what -->\n## Goal\nx\n## Risks\nx", "TODO\n- tbd"] {
            assert!(!says_something(text), "{text}");
        }
        for text in ["Add sums.", "## 목표\n합계를 더한다", "合計を足す"] {
            assert!(says_something(text), "{text}");
        }
    }
}
