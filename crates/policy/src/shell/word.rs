//! Expanding words as far as that can be done without running anything.

use std::collections::BTreeMap;

use super::substitutions;

/// One argument, without its quotes.
#[derive(Clone, PartialEq)]
pub(crate) struct Word {
    /// Expansions that cannot be told are left as written.
    pub text: String,
    pub literal: bool,
}

impl Word {
    pub(crate) fn literal(text: &str) -> Self {
        Self { text: text.to_owned(), literal: true }
    }

    pub(crate) fn unknown(text: &str) -> Self {
        Self { text: text.to_owned(), literal: false }
    }

    /// A word made from this one, and as certain as it is.
    pub(crate) fn with_text(&self, text: &str) -> Self {
        Self { text: text.to_owned(), literal: self.literal }
    }

    pub(crate) fn joined(words: &[Self]) -> Self {
        let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
        Self { text: texts.join(" "), literal: words.iter().all(|word| word.literal) }
    }
}

/// Every value that each variable may hold. An assignment adds to the earlier values, because
/// it may sit in a branch that is not taken.
#[derive(Clone, Default)]
pub(super) struct Variables(BTreeMap<String, Vec<Word>>);

/// One value for each variable.
pub(super) type Binding<'a> = Vec<(&'a str, &'a Word)>;

const MAX_CHOICES: usize = 64;
const MAX_VALUE_BYTES: usize = 4096;

impl Variables {
    /// No values means one that cannot be told.
    pub(super) fn assign(&mut self, name: &str, mut values: Vec<Word>) {
        let held = self.0.entry(name.to_owned()).or_default();
        let too_many = held.len() + values.len() >= MAX_CHOICES;
        if values.is_empty() || too_many || values.iter().any(|v| v.text.len() > MAX_VALUE_BYTES) {
            values = vec![Word::unknown(&format!("${name}"))];
        }
        values.retain(|value| !held.contains(value));
        held.extend(values);
    }

    /// Each way to give values to the variables in `sources`. One that would make too many
    /// ways is left unknown.
    pub(super) fn bindings(&self, sources: &[&str]) -> Vec<Binding<'_>> {
        let mut bindings = vec![Binding::new()];
        let mentions = sources.iter().flat_map(|source| source.split('$').skip(1));
        let mut names: Vec<&str> = mentions.map(|m| name_at(m.trim_start_matches('{'))).collect();
        names.sort_unstable();
        names.dedup();
        for (name, values) in names.into_iter().filter_map(|name| self.0.get_key_value(name)) {
            if bindings.len() * values.len() <= MAX_CHOICES {
                for binding in &std::mem::take(&mut bindings) {
                    let with = |value| [binding, &[(name.as_str(), value)][..]].concat();
                    bindings.extend(values.iter().map(with));
                }
            }
        }
        bindings
    }
}

/// The arguments that one source word becomes.
pub(super) fn fields(source: &str, binding: &Binding<'_>) -> Vec<Word> {
    let Some(sources) = without_braces(source) else { return vec![Word::unknown(source)] };
    sources.iter().flat_map(|source| expand(source, binding)).collect()
}

/// The text of an unquoted here-document, as the program receives it.
pub(super) fn here_document(body: &str, binding: &Binding<'_>) -> Word {
    let mut fields = Fields::default();
    let mut rest = body;
    while !rest.is_empty() {
        rest = fields.take(rest, Some("$`\\"), binding);
    }
    fields.open.unwrap_or_else(|| Word::literal(""))
}

fn expand(source: &str, binding: &Binding<'_>) -> Vec<Word> {
    let mut fields = Fields::default();
    let mut in_quotes = false;
    let mut rest = source;
    while !rest.is_empty() {
        rest = if let Some(after) = rest.strip_prefix('"') {
            in_quotes = !in_quotes;
            fields.push("", true);
            after
        } else if in_quotes {
            fields.take(rest, Some("$`\\\""), binding)
        } else if let Some(after) = rest.strip_prefix('\'') {
            let (quoted, after) = after.split_once('\'').unwrap_or((after, ""));
            fields.push(quoted, true);
            after
        } else if let Some(after) = rest.strip_prefix("$'") {
            fields.take_ansi_c(after)
        } else if rest.starts_with("$\"") {
            &rest[1..]
        } else {
            fields.take(rest, None, binding)
        };
    }
    fields.done.into_iter().chain(fields.open).collect()
}

#[derive(Default)]
struct Fields {
    done: Vec<Word>,
    open: Option<Word>,
}

impl Fields {
    fn push(&mut self, text: &str, literal: bool) {
        let word = self.open.get_or_insert_with(|| Word::literal(""));
        word.text += text;
        word.literal &= literal;
    }

    /// Takes one character, escape or expansion and returns the rest. Within quotes, a backslash
    /// escapes only the characters of `escapable`.
    fn take<'t>(&mut self, text: &'t str, escapable: Option<&str>, known: &Binding<'_>) -> &'t str {
        let quoted = escapable.is_some();
        let (first, rest) = text.split_at(text.ceil_char_boundary(1));
        let (second, later) = rest.split_at(rest.ceil_char_boundary(1));
        let length = match (first, second) {
            ("\\", "\n") => return later,
            ("\\", _) if escapable.is_none_or(|set| set.contains(second)) => {
                self.push(second, true);
                return later;
            }
            ("$", "(" | "{") | ("`", _) => substitutions::length(text).unwrap_or(text.len()),
            ("<" | ">", "(") if !quoted => substitutions::length(text).unwrap_or(text.len()),
            ("$", "@" | "*" | "#" | "?" | "$" | "!" | "-" | "[") => 2,
            ("$", _) if !name_at(rest).is_empty() => 1 + name_at(rest).len(),
            _ => {
                self.push(first, true);
                return rest;
            }
        };
        let (expansion, rest) = text.split_at(length);
        let name = expansion.strip_prefix('$').unwrap_or_default().trim_matches(['{', '}']);
        match known.iter().find(|(known, _)| *known == name) {
            Some((_, value)) if quoted || !value.literal => self.push(&value.text, value.literal),
            Some((_, value)) => self.push_split(&value.text),
            None if name == "HOME" => self.push("~", true),
            None => self.push(expansion, false),
        }
        rest
    }

    fn push_split(&mut self, value: &str) {
        for (index, piece) in value.split([' ', '\t', '\n']).enumerate() {
            if index > 0 {
                self.done.extend(self.open.take());
            }
            if !piece.is_empty() {
                self.push(piece, true);
            }
        }
    }

    /// The inside of `$'…'`. A numeric escape makes the word unknown.
    fn take_ansi_c<'t>(&mut self, text: &'t str) -> &'t str {
        let mut chars = text.chars();
        self.push("", true);
        while let Some(c) = chars.next().filter(|&c| c != '\'') {
            match (c == '\\').then(|| chars.next()).flatten() {
                None => self.push(c.encode_utf8(&mut [0; 4]), true),
                Some('n') => self.push("\n", true),
                Some('t') => self.push("\t", true),
                Some(c @ ('\\' | '\'' | '"')) => self.push(c.encode_utf8(&mut [0; 4]), true),
                Some(c) => self.push(&format!("\\{c}"), false),
            }
        }
        chars.as_str()
    }
}

/// The variable name that `text` starts with.
pub(super) fn name_at(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())]
}

/// `a{b,c}` as `ab` and `ac`, or nothing when there would be too many.
fn without_braces(source: &str) -> Option<Vec<String>> {
    let (mut pending, mut done) = (vec![source.to_owned()], Vec::new());
    while let Some(word) = pending.pop() {
        let Some(marks) = brace_marks(&word) else {
            done.push(word);
            continue;
        };
        if done.len() + pending.len() + marks.len() > MAX_CHOICES {
            return None;
        }
        let (head, tail) = (&word[..*marks.first()?], &word[marks.last()? + 1..]);
        let choices = marks.windows(2).rev().map(|pair| &word[pair[0] + 1..pair[1]]);
        pending.extend(choices.map(|choice| [head, choice, tail].concat()));
    }
    Some(done)
}

/// The positions of the braces and commas of an innermost unquoted `{a,b}`.
fn brace_marks(word: &str) -> Option<Vec<usize>> {
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut quote = None;
    let mut at = 0;
    while let Some(rest @ [byte, ..]) = word.as_bytes().get(at..) {
        match (quote, rest) {
            (Some(closer), _) if closer == *byte => quote = None,
            (Some(b'\''), _) => {}
            (_, [b'\\', ..]) => at += 1,
            (_, [b'$', b'(' | b'{', ..] | [b'`', ..] | [b'<' | b'>', b'(', ..]) => {
                at += substitutions::length(&word[at..])? - 1;
            }
            (None, [b'\'' | b'"', ..]) => quote = Some(*byte),
            (None, [b'{', ..]) => open.push(vec![at]),
            (None, [b',', ..]) => open.last_mut().into_iter().for_each(|marks| marks.push(at)),
            (None, [b'}', ..]) => {
                if let Some(marks) = open.pop().filter(|marks| marks.len() > 1) {
                    return Some([marks, vec![at]].concat());
                }
            }
            _ => {}
        }
        at += 1;
    }
    None
}
