//! Reading a long design or diff. It is munjigi's own, so that it can give way when the question
//! is answered elsewhere.

use std::io;

use console::{Key, Style};
use munjigi_views::{Messages, QUOTE, say, wrapped};

use super::screen::{Row, Screen, scrolled};

/// `text` must be printable. Returns when the person leaves, or `is_closed` says so.
pub(crate) fn page(
    screen: &mut Screen,
    text: &str,
    words: Messages,
    is_closed: &dyn Fn() -> bool,
) -> io::Result<()> {
    let mut pager = Pager::default();
    while !is_closed() {
        let size = screen.size();
        pager.fit(text, size.columns);
        let (height, total) = (size.rows - 1, pager.rows.len());
        let position = format!("{}/{total}", total.min(pager.top + height));
        let footer = match (&pager.typing, pager.is_missed) {
            (Some(typed), _) => format!("/{typed}"),
            (None, true) => format!("{position}  {}", say!(words, "pager-not-found")),
            (None, false) => format!("{position}  {}", say!(words, "pager-keys")),
        };
        screen.draw(&pager.rows[pager.top.min(total)..], &footer)?;
        let key = screen.key()?;
        if key != Key::Unknown && !pager.press(&key, height) {
            break;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Pager {
    rows: Vec<Row>,
    /// The first row of each line of the text.
    starts: Vec<usize>,
    columns: usize,
    top: usize,
    typing: Option<String>,
    sought: String,
    is_missed: bool,
}

impl Pager {
    fn fit(&mut self, text: &str, columns: usize) {
        if std::mem::replace(&mut self.columns, columns) == columns {
            return;
        }
        let is_diff = text.lines().any(|line| unquoted(line).starts_with("diff --git "));
        let line_at_top = self.starts.partition_point(|&start| start <= self.top).saturating_sub(1);
        (self.rows, self.starts) = Default::default();
        for line in text.lines() {
            self.starts.push(self.rows.len());
            let (text, style) = (wrapped(line, columns), style_of(line, is_diff));
            self.rows.extend(text.split('\n').map(|part| Row::new(part, style.clone())));
        }
        self.top = self.starts.get(line_at_top).copied().unwrap_or(0);
    }

    /// Acts on a key, and says whether the pager stays open.
    fn press(&mut self, key: &Key, height: usize) -> bool {
        self.is_missed = false;
        match (key, &mut self.typing) {
            (Key::Char(letter), Some(typed)) => typed.push(*letter),
            (Key::Backspace, Some(typed)) => drop(typed.pop()),
            (Key::Enter, Some(_)) => {
                self.sought = self.typing.take().unwrap_or_default().to_lowercase();
                self.search(self.top);
            }
            (_, Some(_)) => self.typing = None,
            (Key::Escape | Key::Char('q'), None) => return false,
            (Key::Char('/'), None) => self.typing = Some(String::new()),
            (Key::Char('n'), None) => self.search(self.top + 1),
            (Key::Char(']') | Key::Tab, None) => {
                self.go(self.top + 1..self.rows.len(), begins_a_part)
            }
            (Key::Char('[') | Key::BackTab, None) => self.go((0..self.top).rev(), begins_a_part),
            (Key::Enter, None) => return self.press(&Key::ArrowDown, height),
            // A search may have put the top past the last full page. Scrolling must not jump back.
            _ => {
                let total = self.rows.len().max(self.top + height);
                self.top = scrolled(self.top, key, height, total);
            }
        }
        true
    }

    fn search(&mut self, from: usize) {
        let sought = self.sought.clone();
        let order = (from..self.rows.len()).chain(0..from);
        self.go(order, |line| line.to_lowercase().contains(&sought));
    }

    fn go(&mut self, mut order: impl Iterator<Item = usize>, is_it: impl Fn(&str) -> bool) {
        let found = order.find(|&index| self.rows.get(index).is_some_and(|row| is_it(&row.text)));
        (self.top, self.is_missed) = (found.unwrap_or(self.top), found.is_none());
    }
}

fn unquoted(line: &str) -> &str {
    line.strip_prefix(QUOTE).unwrap_or(line)
}

/// Whether `line` begins a file of a diff or a section of a design.
fn begins_a_part(line: &str) -> bool {
    ["diff --git ", "# ", "## ", "### "].iter().any(|start| unquoted(line).starts_with(start))
}

pub(super) fn style_of(line: &str, is_diff: bool) -> Style {
    match line.strip_prefix(QUOTE).and_then(|line| line.chars().next()) {
        Some(_) if begins_a_part(line) => Style::new().bold(),
        Some('+') if is_diff => Style::new().green(),
        Some('-') if is_diff => Style::new().red(),
        _ => Style::new(),
    }
}
