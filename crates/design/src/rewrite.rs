//! Changing a document so that whatever has not changed stays as its author wrote it.

use std::collections::BTreeMap;

use munjigi_protocol::Language;

use crate::heading::EntryHeading;
use crate::label::Label;
use crate::markdown::{Block, scan};
use crate::read::extent::Extent;
use crate::{Design, Field, Section, read, render};

/// `text`, changed to say `design`. What is new has the names that the document uses, or else those
/// of `language`. Where changing only some parts would say something else, all is written anew.
pub fn rewrite(text: &str, design: &Design, language: Language) -> String {
    let language = language_of(text).unwrap_or(language);
    let (old, new) = (render(&read(text.as_bytes()).design, language), render(design, language));
    if old == text {
        return new;
    }
    let patched = patch(text, &old, &new);
    if read(patched.as_bytes()).design == read(new.as_bytes()).design { patched } else { new }
}

/// The language in which the document names its first section.
fn language_of(text: &str) -> Option<Language> {
    let is_section =
        |it: &Block| it.heading_level() == Some(2) && Section::of_heading(&it.text).is_some();
    let heading = scan(text, &mut Vec::new()).into_iter().find(is_section)?;
    let is_korean = heading.text.contains(|c: char| c.is_alphabetic() && !c.is_ascii());
    Some(if is_korean { Language::Korean } else { Language::English })
}

/// Makes in `text` the changes that lead from `old` to `new`.
fn patch(text: &str, old: &str, new: &str) -> String {
    let (own, old) = (parts(text), BTreeMap::from_iter(parts(old)));
    let mut patched = String::new();
    for (name, mut part) in in_place(own, parts(new), &old, Part::updated) {
        // A part that is new, or follows a new one, is set off by a blank line.
        if !old.contains_key(&name) {
            patched = patched.trim_end().to_owned() + "\n\n";
            part.0.push((None, if part.ends_blank() { "" } else { "\n" }.to_owned()));
        }
        patched.extend(part.0.into_iter().map(|(_, lines)| lines));
    }
    patched.trim().to_owned() + "\n"
}

/// `own`, without what `new` has dropped from `old`, with `update` applied to what it has changed,
/// and with each addition below what it follows in `new`.
fn in_place<K: Ord + Clone, V: Clone + PartialEq>(
    own: Vec<(K, V)>,
    new: Vec<(K, V)>,
    old: &BTreeMap<K, V>,
    update: fn(V, &V, &V) -> V,
) -> Vec<(K, V)> {
    let mut added = BTreeMap::from_iter(own.iter().map(|(key, _)| (key.clone(), Vec::new())));
    let mut above = own.first().map(|(key, _)| key.clone());
    for (key, value) in &new {
        if added.contains_key(key) {
            above = Some(key.clone());
        } else if let Some(below) = above.as_ref().and_then(|above| added.get_mut(above))
            && old.get(key) != Some(value)
        {
            below.push((key.clone(), value.clone()));
        }
    }
    let (new, mut result) = (BTreeMap::from_iter(new), Vec::new());
    for (key, value) in own {
        let below = added.remove(&key).unwrap_or_default();
        match (old.get(&key), new.get(&key)) {
            (Some(_), None) => {}
            (Some(old), Some(new)) if old != new => result.push((key, update(value, old, new))),
            _ => result.push((key, value)),
        }
        result.extend(below);
    }
    result
}

/// A section's name, and the id or title of an entry in it.
type Name = (String, String);

/// A heading and what stands below it, cut into fields and the lines between them.
#[derive(Clone, Default, PartialEq)]
struct Part(Vec<(Option<Field>, String)>);

impl Part {
    fn updated(self, old: &Self, new: &Self) -> Self {
        if old.prose().ne(new.prose()) {
            return new.clone();
        }
        // Lines that are no field go by their position, and are only in `self`, so they all stay.
        let keyed =
            |(at, (field, lines)): (usize, (Option<Field>, String))| (field.ok_or(at), lines);
        let fields = |part: &Self| {
            Vec::from_iter(part.0.iter().cloned().enumerate().map(keyed).filter(|it| it.0.is_ok()))
        };
        let (own, old) =
            (self.0.into_iter().enumerate().map(keyed), BTreeMap::from_iter(fields(old)));
        let lines = in_place(own.collect(), fields(new), &old, |_, _, new| new.clone());
        Self(lines.into_iter().map(|(field, lines)| (field.ok(), lines)).collect())
    }

    fn prose(&self) -> impl Iterator<Item = &String> {
        let prose = self.0.iter().filter(|(field, lines)| field.is_none() && *lines != "\n");
        prose.map(|(_, lines)| lines)
    }

    fn ends_blank(&self) -> bool {
        self.0.last().is_some_and(|(_, lines)| lines == "\n")
    }
}

fn parts(text: &str) -> Vec<(Name, Part)> {
    let blocks = scan(text, &mut Vec::new());
    let (mut parts, mut name, mut part) = (Vec::new(), Name::default(), Part::default());
    let (mut section, mut rest) = (None::<Section>, &blocks[..]);
    while let [block, below @ ..] = rest {
        let next = match (block.heading_level(), section) {
            (Some(2), _) => {
                section = Section::of_heading(&block.text);
                Some((section.map_or(block.text.clone(), |it| it.to_string()), String::new()))
            }
            (Some(3), Some(section)) if !section.fields().is_empty() => {
                let entry = EntryHeading::of(&block.text, section);
                Some((name.0.clone(), entry.map_or(block.text.clone(), |it| it.id)))
            }
            _ => None,
        };
        if let Some(next) = next {
            parts.push((std::mem::replace(&mut name, next), std::mem::take(&mut part)));
        }
        let known = section.map_or(&[][..], Section::fields);
        let field_of = |block: &Block| Label::of_block(block)?.field(known);
        let (field, mut length) = (field_of(block), 1);
        if let Some((field, label)) = field.zip(Label::of_block(block)) {
            let end = below.iter().position(|it| field_of(it).is_some()).unwrap_or(below.len());
            length += Extent::measure(block, label.value, &below[..end], field.shape()).below.len();
        }
        part.0.push((field, rest[..length].iter().map(|it| format!("{}\n", it.raw)).collect()));
        rest = &rest[length..];
    }
    parts.push((name, part));
    parts
}
