//! The whole terminal, drawn line by line.

use std::io::{self, Write};
use std::panic;

use console::{Key, Style, Term, truncate_str};
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr};

use super::prompt::{discard_typed_ahead, wait_for_input};

/// Switches to the alternate screen, turns wrapping off, hides the cursor and clears the screen.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?7l\x1b[?25l\x1b[2J";
/// Shows the cursor, turns wrapping on and switches back.
const LEAVE: &[u8] = b"\x1b[?25h\x1b[?7h\x1b[?1049l";

/// Dropping this restores the terminal.
pub(crate) struct Screen {
    usual_mode: Termios,
    /// The lines that are on the screen, and the size that it had when they were drawn.
    drawn: (Vec<String>, Size),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Size {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

/// A line of printable text.
#[derive(Clone, Default)]
pub(crate) struct Row {
    pub(crate) text: String,
    pub(crate) style: Style,
}

impl Row {
    pub(crate) fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style }
    }

    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self::new(text, Style::new())
    }
}

impl Screen {
    pub(crate) fn enter() -> io::Result<Self> {
        let screen = Self { usual_mode: tcgetattr(io::stdin())?, drawn: Default::default() };
        // A release build does not unwind, so after a panic nothing is dropped.
        let (usual_mode, report) = (screen.usual_mode.clone(), panic::take_hook());
        panic::set_hook(Box::new(move |bug| {
            restore(&usual_mode);
            report(bug);
        }));
        let mut raw = screen.usual_mode.clone();
        raw.make_raw();
        // Flushing discards the keys that were meant for an earlier screen.
        tcsetattr(io::stdin(), OptionalActions::Flush, &raw)?;
        io::stderr().write_all(ENTER).map(|()| screen)
    }

    pub(crate) fn size(&self) -> Size {
        let (rows, columns) = Term::stderr().size_checked().unwrap_or((24, 80));
        Size { columns: columns.max(20).into(), rows: rows.max(4).into() }
    }

    /// Draws as much of `body` as fits above `footer`. Only lines that have changed are written.
    pub(crate) fn draw(&mut self, body: &[Row], footer: &str) -> io::Result<()> {
        let size @ Size { columns, rows } = self.size();
        let (blank, footer) = (Row::default(), Row::new(footer, Style::new().reverse()));
        let all = body.iter().chain(std::iter::repeat(&blank)).take(rows - 1).chain([&footer]);
        let styled = |row: &Row| {
            let text = truncate_str(&row.text, columns, "…");
            row.style.clone().for_stderr().apply_to(text).to_string()
        };
        let (lines, mut changes) = (Vec::from_iter(all.map(styled)), String::new());
        for (index, line) in lines.iter().enumerate() {
            if self.drawn.1 != size || self.drawn.0.get(index) != Some(line) {
                // Moves to the start of the row, and clears it.
                changes += &format!("\x1b[{};1H\x1b[2K{line}", index + 1);
            }
        }
        self.drawn = (lines, size);
        io::stderr().write_all(changes.as_bytes())
    }

    /// The next key, or `Unknown` if none is pressed in 200 ms. Ctrl-C and Ctrl-D count as Escape.
    pub(crate) fn key(&self) -> io::Result<Key> {
        if !wait_for_input(200)? {
            return Ok(Key::Unknown);
        }
        Ok(match Term::stderr().read_key_raw()? {
            Key::CtrlC | Key::Char('\x04') => Key::Escape,
            Key::Char(letter) if letter.is_control() => Key::Unknown,
            // The rest of the sequence would be taken for keys of its own.
            Key::UnknownEscSeq(_) => {
                discard_typed_ahead();
                Key::Unknown
            }
            key => key,
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore(&self.usual_mode);
    }
}

fn restore(mode: &Termios) {
    let _ = io::stderr().write_all(LEAVE);
    let _ = tcsetattr(io::stdin(), OptionalActions::Now, mode);
}

/// The top line after `key` is pressed, in a window that shows `height` of `total` lines.
pub(crate) fn scrolled(top: usize, key: &Key, height: usize, total: usize) -> usize {
    let wanted = match key {
        Key::ArrowDown | Key::Char('j') => top + 1,
        Key::ArrowUp | Key::Char('k') => top.saturating_sub(1),
        Key::PageDown | Key::Char(' ' | 'f') => top + height - 1,
        Key::PageUp | Key::Char('b') => top.saturating_sub(height - 1),
        Key::Home | Key::Char('g') => 0,
        Key::End | Key::Char('G') => total,
        _ => top,
    };
    wanted.min(total.saturating_sub(height))
}
