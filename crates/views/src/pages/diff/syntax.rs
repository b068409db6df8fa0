//! Syntax colours, as far as there is time for them.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use munjigi_app::reading::{NEW, OLD};
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

/// The hidden command that runs [`print_notices`].
pub const NOTICES_ARGUMENT: &str = "__notices";

/// The CSS class of a scope. The first row that fits the innermost scope with a row decides.
const CLASSES: [(&str, &str); 24] = [
    ("comment", "comment"),
    ("string", "string"),
    ("constant", "constant"),
    ("variable.language", "constant"),
    ("keyword.operator.logical", "keyword"),
    ("keyword.operator.word", "keyword"),
    ("keyword.operator", ""),
    ("keyword", "keyword"),
    ("storage", "keyword"),
    ("entity.name.tag", "keyword"),
    ("entity.name.function", "function"),
    ("entity.other.attribute-name", "function"),
    ("support.function", "function"),
    ("support.macro", "function"),
    ("variable.function", "function"),
    ("variable.annotation", "function"),
    ("entity", "type"),
    ("support.type", "type"),
    ("support.class", "type"),
    ("markup.heading", "type"),
    ("markup.raw.inline", "string"),
    ("markup.underline.link", "string"),
    ("meta.interpolation", ""),
    ("meta.template.expression", ""),
];

/// Lines of a file that follow one another.
pub(super) struct Passage {
    pub(super) file_name: String,
    /// It tells the language of a script whose name does not.
    pub(super) first_line: String,
    /// Each with the side that has it, or `None` if both do.
    pub(super) lines: Vec<(Option<usize>, String)>,
}

/// The parts of a line: where each ends, and its class.
pub(super) type Colours = Vec<(usize, &'static str)>;

/// The colours of as many of the passages' lines as can be had in `time`, in order. The thread that
/// reads them may go on until the process ends.
pub(super) fn colours(passages: Vec<Passage>, time: Duration) -> Vec<Colours> {
    let (deadline, (sender, receiver)) = (Instant::now() + time, mpsc::channel());
    thread::spawn(move || {
        let highlighter = Highlighter::new();
        for passage in &passages {
            highlighter.read(passage, |colours| drop(sender.send(colours)));
        }
    });
    let next = || receiver.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
    std::iter::from_fn(next).collect()
}

/// Prints the licences of the syntaxes, as Markdown for the release archive.
pub fn print_notices() -> ExitCode {
    let mut text =
        "# Notices\n\nmunjigi holds syntax definitions that the bat project has collected \
        (Copyright (c) 2018-2021 bat-developers, MIT or Apache-2.0). These are their licences.\n\n"
            .to_owned();
    for licence in two_face::acknowledgement::listing().for_syntaxes() {
        licence.write_md(&mut text);
    }
    io::stdout().write_all(text.as_bytes()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

struct Highlighter {
    syntaxes: SyntaxSet,
    classes: Vec<(Scope, &'static str)>,
}

/// How far one side of a file has been read.
type State = (ParseState, ScopeStack);

impl Highlighter {
    fn new() -> Self {
        let classes = CLASSES.iter().filter_map(|(it, class)| Some((Scope::new(it).ok()?, *class)));
        Self { syntaxes: two_face::syntax::extra_newlines(), classes: classes.collect() }
    }

    fn syntax_of(&self, passage: &Passage) -> &SyntaxReference {
        let (all, name) = (&self.syntaxes, &passage.file_name);
        let extension = match name.rsplit('.').next().unwrap_or_default() {
            "mjs" | "cjs" => "js",
            "jsx" => "tsx",
            other => other,
        };
        all.find_syntax_by_extension(name)
            .or_else(|| all.find_syntax_by_extension(extension))
            .or_else(|| all.find_syntax_by_first_line(&passage.first_line))
            .unwrap_or_else(|| all.find_syntax_plain_text())
    }

    /// Each side has a state of its own, since a change may open or close a comment. While the two
    /// are the same, a line that both sides have is read once.
    fn read(&self, passage: &Passage, mut each: impl FnMut(Colours)) {
        let start = (ParseState::new(self.syntax_of(passage)), ScopeStack::new());
        let (mut new, mut old) = (start, None::<State>);
        for (side, line) in &passage.lines {
            if side.is_some() {
                old.get_or_insert_with(|| new.clone());
            } else {
                old.take_if(|old| *old == new);
            }
            let of_old = old.as_mut().filter(|_| *side != Some(NEW)).map(|it| self.line(it, line));
            each(match of_old.filter(|_| *side == Some(OLD)) {
                Some(colours) => colours,
                None => self.line(&mut new, line),
            });
        }
    }

    fn line(&self, (parser, scopes): &mut State, line: &str) -> Colours {
        let mut colours = Colours::new();
        let mut colour_to = |end: usize, scopes: &ScopeStack| {
            let class = self.class_of(scopes);
            if end > colours.last().map_or(0, |(end, _)| *end) {
                colours.pop_if(|(_, last)| *last == class);
                colours.push((end, class));
            }
        };
        for (at, change) in parser.parse_line(line, &self.syntaxes).unwrap_or_default() {
            colour_to(at, scopes);
            // A syntax that pops too much only loses colours.
            let _ = scopes.apply(&change);
        }
        colour_to(line.len(), scopes);
        colours
    }

    fn class_of(&self, scopes: &ScopeStack) -> &'static str {
        let row = |scope: &Scope| self.classes.iter().find(|(it, _)| it.is_prefix_of(*scope));
        scopes.as_slice().iter().rev().find_map(row).map_or("", |(_, class)| class)
    }
}
