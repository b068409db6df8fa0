//! A design cut into the parts that a comment can be about.

use std::collections::{HashMap, HashSet};

use munjigi_text::{one_line, shorten};
use pulldown_cmark::{Event, Tag};
use serde::Serialize;

use super::markdown;

const LONGEST_NAME: usize = 120;

/// A heading with the text under it, or one requirement.
#[derive(Serialize)]
pub(crate) struct Part<'a> {
    /// What the architect would call it. No two parts of a design have the same name.
    name: String,
    text: &'a str,
    /// That of its heading, or 0.
    level: usize,
    is_changed: bool,
}

/// The parts hold all of `text`. Those that the `earlier` revision lacks are marked as changed.
pub(crate) fn parts<'a>(text: &'a str, earlier: Option<&str>) -> Vec<Part<'a>> {
    let earlier = earlier.map(|it| parts(it, None));
    let earlier = earlier.map(|all| HashSet::<&str>::from_iter(all.iter().map(|it| it.text)));
    let (starts, mut uses) = (starts(text), HashMap::new());
    let ends = starts.iter().skip(1).map(|(at, ..)| *at).chain([text.len()]);
    let parts = starts.iter().zip(ends).map(|((start, level, name), end)| {
        let text = text[*start..end].trim_end();
        let name = match uses.entry(name).and_modify(|count| *count += 1).or_insert(1) {
            1 => name.clone(),
            count => format!("{name} ({count})"),
        };
        let is_changed = earlier.as_ref().is_some_and(|all| !all.contains(text));
        Part { name, text, level: *level, is_changed }
    });
    parts.filter(|part| !part.text.is_empty()).collect()
}

/// Where each part starts, with its level and its name.
fn starts(text: &str) -> Vec<(usize, usize, String)> {
    let requirements = munjigi_design::read(text.as_bytes()).design.requirements;
    let requirements = HashSet::<&str>::from_iter(requirements.iter().map(|it| it.id.as_str()));
    let first_line = |at: usize| text[at..].trim_start().lines().next().unwrap_or_default();
    let name = |at| shorten(&one_line(first_line(at).trim_matches('#')), LONGEST_NAME);
    let (mut starts, mut depth) = (Vec::new(), 0);
    for (event, range) in markdown::parser(text).into_offset_iter() {
        match &event {
            Event::Start(Tag::Heading { level, .. }) if depth == 0 => {
                starts.push((range.start, *level as usize, name(range.start)));
            }
            Event::Start(Tag::Item) if depth == 1 => {
                let mut words = first_line(range.start).split(|c: char| !c.is_alphanumeric());
                let id = words.find(|it| !it.is_empty()).filter(|it| requirements.contains(it));
                starts.extend(id.map(|id| (range.start, 0, id.to_owned())));
            }
            _ => {}
        }
        depth += i32::from(matches!(event, Event::Start(_)));
        depth -= i32::from(matches!(event, Event::End(_)));
    }
    if !text[..starts.first().map_or(text.len(), |(at, ..)| *at)].trim().is_empty() {
        starts.insert(0, (0, 0, name(0)));
    }
    starts
}
