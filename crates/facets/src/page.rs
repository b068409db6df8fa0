//! A Markdown file with front matter, as people save it.

use std::collections::BTreeMap;

use munjigi_text::{encoding, one_line, printable};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::Flaw;
use crate::flaw::{Hint, Problem};

#[derive(Debug)]
pub struct Page {
    /// The front matter by key, in lower case and with `-` for `_`. Each value has its line number.
    fields: BTreeMap<String, (usize, Value)>,
    pub body: String,
    /// The line of the file at which `body` starts, from 1.
    pub body_line: usize,
}

impl Page {
    pub fn read(bytes: &[u8]) -> Result<Self, Flaw> {
        let text = encoding::decode(bytes)
            .map_err(|error| Flaw::new(error.line, Problem::Encoding, Hint::SaveAsUtf8))?;
        let text: String = text.nfc().collect();
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let is_fence = |line: &str| line.trim().len() >= 3 && line.trim().chars().all(|c| c == '-');
        let is_content = |line: &&&str| !line.trim().is_empty() && !line.trim().starts_with('#');
        let whole = || Self { fields: BTreeMap::new(), body: text.clone(), body_line: 1 };

        let opening = lines.iter().position(|line| !line.trim().is_empty());
        let Some(start) = opening.filter(|&at| is_fence(lines[at])).map(|at| at + 1) else {
            return Ok(whole());
        };
        // If no key follows, the dashes are a horizontal rule and not front matter.
        let first = lines[start..].iter().find(is_content);
        if !first.is_some_and(|line| is_fence(line) || field(line.trim_start()).is_some()) {
            return Ok(whole());
        }
        let length = lines[start..].iter().position(|line| is_fence(line) || line.trim() == "...");
        let unclosed = || Flaw::new(start, Problem::OpenFrontMatter, Hint::CloseFrontMatter);
        let end = start + length.ok_or_else(unclosed)?;
        let fields = fields(&lines[start..end], start + 1)?;
        Ok(Self { fields, body: lines[end + 1..].concat(), body_line: end + 2 })
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.fields.keys().map(String::as_str)
    }

    pub fn line_of(&self, key: &str) -> usize {
        self.fields.get(key).map_or(1, |(line, _)| *line)
    }

    /// A field's value as one line, unless it is empty or no single value.
    pub fn text(&self, key: &str) -> Option<String> {
        scalar(&self.fields.get(key)?.1)
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.text(key).is_some_and(|it| matches!(&*it.to_lowercase(), "true" | "yes" | "on"))
    }

    /// A list, or one value with commas in it.
    pub fn list(&self, key: &str) -> Option<Vec<String>> {
        let value = &self.fields.get(key)?.1;
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        Some(items.iter().filter_map(scalar).flat_map(|text| split_list(&text)).collect())
    }

    /// What its front matter says it is for, or else its first heading.
    pub fn title(&self) -> Option<String> {
        let heading = || {
            let first = self.body.lines().find(|line| line.starts_with('#'))?;
            Some(one_line(first.trim_matches(['#', ' ']))).filter(|text| !text.is_empty())
        };
        self.text("description").or_else(|| self.text("title")).or_else(heading)
    }
}

fn scalar(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => one_line(text),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::Null | Value::Array(_) | Value::Object(_) => return None,
    };
    (!text.is_empty()).then_some(text)
}

/// A comma inside braces belongs to a pattern, as in `*.{ts,tsx}`.
fn split_list(text: &str) -> Vec<String> {
    let mut depth = 0_u32;
    let items = text.split(|c| {
        depth = (depth + u32::from(c == '{')).saturating_sub(u32::from(c == '}'));
        matches!(c, ',' | '，' | '、') && depth == 0
    });
    let items = items.map(|item| item.trim().trim_matches(['"', '\'', '`', '“', '”', '‘', '’']));
    items.filter(|item| !item.is_empty()).map(String::from).collect()
}

/// The key and the rest, if the line starts a field.
fn field(line: &str) -> Option<(String, &str)> {
    let (key, rest) = line.split_once([':', '：'])?;
    let key = key.trim_end().trim_matches(['"', '\'']);
    let is_key = key.starts_with(char::is_alphabetic)
        && key.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    is_key.then(|| (key.to_lowercase().replace('_', "-"), rest))
}

/// Each field is read by itself, since agent programs accept much that is not YAML, and one such
/// line must not lose the others.
fn fields(lines: &[&str], first: usize) -> Result<BTreeMap<String, (usize, Value)>, Flaw> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = lines.iter().find(|line| field(line.trim_start()).is_some());
    let margin = margin.map_or(0, |line| indent(line));
    let mut found: Vec<(usize, String, String)> = Vec::new();
    for (number, line) in (first..).zip(lines) {
        let line = printable(line);
        let line = line[indent(&line).min(margin)..].replace('\t', "  ").replace('\u{a0}', " ");
        match (field(&line), found.last_mut()) {
            (Some((key, rest)), _) => found.push((number, key, rest.to_owned())),
            (None, Some((.., text))) => text.push_str(&line),
            (None, None) => {}
        }
    }
    let mut fields = BTreeMap::new();
    for (line, key, text) in found {
        let earlier = fields.insert(key.clone(), (line, value(&text)));
        if earlier.is_some() && matches!(&*key, "name" | "paths" | "roles") {
            return Err(Flaw::new(line, Problem::KeyTwice(&key), Hint::JoinKeys));
        }
    }
    Ok(fields)
}

fn value(text: &str) -> Value {
    let is_plain =
        |value: &Value| value.as_array().is_none_or(|all| !all.iter().any(Value::is_object));
    // To YAML these start a tag or a map.
    let starts_a_pattern = |line: &str| {
        line.trim_start_matches([' ', '-', '[']).starts_with(['!', '{']) || line.contains(", !")
    };
    let is_quoted = text.trim_start().starts_with(['|', '>', '"', '\'']);
    if (is_quoted || !text.lines().any(starts_a_pattern))
        && let Ok(Value::Object(mut yaml)) = serde_saphyr::from_str(&format!("key: {text}"))
        && yaml.len() == 1
        && let Some(value) = yaml.remove("key").filter(is_plain)
    {
        return value;
    }
    // The value is not YAML, as with a description that has a colon or a pattern that starts with
    // `*`.
    let lines = text.lines().map(|line| line.split(" #").next().unwrap_or(line).trim());
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let items: Option<Vec<_>> = lines.iter().map(|line| line.strip_prefix('-')).collect();
    let joined = lines.join(" ");
    let inner = joined.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    items.map_or_else(|| inner.unwrap_or(&joined).into(), Value::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str =
        "---\ndescription: 'Style: short'\npaths:\n  - '**/*.{ts,tsx}'\n  - lib/\n---\n한 줄.\n";

    fn read(bytes: &[u8]) -> (Option<String>, Option<Vec<String>>, String) {
        let page = Page::read(bytes).unwrap();
        (page.title(), page.list("paths"), page.body.trim().to_owned())
    }

    #[test]
    fn front_matter_is_read_as_people_write_it() {
        let clean = read(CLEAN.as_bytes());
        assert_eq!(clean.1.as_deref().unwrap(), ["**/*.{ts,tsx}", "lib/"]);
        let list = "\n  - '**/*.{ts,tsx}'\n  - lib/";
        for saved in [
            format!("\u{feff}\n\n{CLEAN}"),
            CLEAN.replace('\n', "  \r\n"),
            CLEAN.replace('\'', ""),
            CLEAN.replace("  - ", "\t- "),
            CLEAN.replace("  - ", "- "),
            CLEAN.replace("paths:", "Paths："),
            CLEAN.replace(list, " **/*.{ts,tsx}, lib/ # ours"),
            CLEAN.replace(list, " [**/*.{ts,tsx}, lib/]"),
            CLEAN.replace(list, " “**/*.{ts,tsx}”, “lib/”"),
            CLEAN.replace("'Style: short'", ">\n  Style:\n  short"),
            CLEAN.replace("paths:", "hint: [a] [b\npaths:"),
            CLEAN.nfd().collect(),
        ] {
            assert_eq!(read(saved.as_bytes()), clean, "{saved}");
        }
        let wide = format!("\u{feff}{CLEAN}");
        assert_eq!(read(&Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes))), clean);
    }

    #[test]
    fn a_pattern_that_yaml_has_a_meaning_for_is_a_pattern() {
        for (written, read) in
            [("\n- src\n- !src/gen", "src !src/gen"), (" {a,b}", "{a,b}"), (" [a, !b]", "a !b")]
        {
            let page = Page::read(format!("---\npaths:{written}\n---").as_bytes()).unwrap();
            assert_eq!(page.list("paths").unwrap().join(" "), read);
        }
    }

    #[test]
    fn what_cannot_be_read_is_named_with_its_line() {
        let flaw = |bytes: &[u8]| {
            Page::read(bytes).map_err(|it| (it.line, it.problem.to_string())).unwrap_err()
        };
        assert_eq!(flaw(b"---\npaths: a\ntext"), (1, "its front matter is not closed".into()));
        assert_eq!(flaw(b"---\npaths: a\npaths: b\n---"), (3, "`paths` is given twice".into()));
        assert_eq!(
            flaw(b"a\n\xc7\xd1"),
            (2, "it is neither UTF-8 nor UTF-16 with a byte-order mark".into())
        );
    }

    #[test]
    fn a_rule_across_the_top_is_no_front_matter() {
        let text = "---\nKeep it short.\n---\nMore.\n";
        assert_eq!(Page::read(text.as_bytes()).unwrap().body, text);
    }
}
