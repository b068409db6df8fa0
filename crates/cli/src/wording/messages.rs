//! The catalogues in `messages/`, which word the design of a change in the person's language.

use std::fmt::Display;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use munjigi_model::Language;
use munjigi_model::text::word;
use serde::Serialize;

use super::listed;

const SOURCES: [&str; 3] = [
    include_str!("../../messages/en.ftl"),
    include_str!("../../messages/ko.ftl"),
    include_str!("../../messages/ja.ftl"),
];

/// A run needs only one.
static CATALOGUES: [LazyLock<FluentBundle<FluentResource>>; 3] = [
    LazyLock::new(|| catalogue(SOURCES[0])),
    LazyLock::new(|| catalogue(SOURCES[1])),
    LazyLock::new(|| catalogue(SOURCES[2])),
];

fn catalogue(source: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(Vec::new());
    // Terminals print the marks of direction as boxes.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(source.to_owned()).expect("a catalogue parses");
    bundle.add_resource(resource).expect("a catalogue has each id once");
    bundle
}

type Arguments<'a> = &'a [(&'static str, &'a dyn Display)];

#[derive(Clone, Copy)]
pub(crate) struct Messages(pub(crate) Language);

impl Messages {
    pub(crate) fn get(self, id: &str) -> String {
        self.with(id, &[])
    }

    pub(crate) fn with(self, id: &str, arguments: Arguments<'_>) -> String {
        let text = self.find(id, arguments);
        debug_assert!(text.is_some(), "no message `{id}`");
        text.unwrap_or_else(|| id.to_owned())
    }

    /// The message for one variant of an enum, such as `phase-research`.
    pub(crate) fn name(self, family: &str, variant: impl Serialize) -> String {
        self.get(&id_of(family, variant))
    }

    pub(super) fn counted(self, id: &str, count: u64) -> String {
        match count {
            1 => self.get(&format!("{id}-one")),
            _ => self.with(id, &[("count", &count)]),
        }
    }

    pub(super) fn some_of(self, items: &[impl Display]) -> String {
        match items.split_at_checked(5) {
            Some((first, rest @ [_, ..])) => {
                self.with("and-more", &[("first", &listed(first)), ("count", &rest.len())])
            }
            _ => listed(items),
        }
    }

    pub(super) fn find(self, id: &str, arguments: Arguments<'_>) -> Option<String> {
        let bundle = &CATALOGUES[match self.0 {
            Language::English => 0,
            Language::Korean => 1,
            Language::Japanese => 2,
        }];
        let arguments: FluentArgs =
            arguments.iter().map(|(name, value)| (*name, value.to_string())).collect();
        let (pattern, mut errors) = (bundle.get_message(id)?.value()?, Vec::new());
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        debug_assert!(errors.is_empty(), "the message `{id}`: {errors:?}");
        Some(text.into_owned())
    }
}

pub(super) fn id_of(family: &str, variant: impl Serialize) -> String {
    format!("{family}-{}", word(&variant))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_language_has_the_same_messages_with_the_same_variables() {
        let shape = |source: &'static str| {
            let messages = source.lines().filter_map(|line| line.split_once(" = "));
            let variables = |text: &'static str| {
                BTreeSet::from_iter(text.split(' ').filter(|word| word.starts_with('$')))
            };
            Vec::from_iter(messages.map(|(id, text)| (id, variables(text))))
        };
        for (source, catalogue) in SOURCES.into_iter().zip(&CATALOGUES) {
            assert_eq!(shape(source), shape(SOURCES[0]));
            assert!(shape(source).iter().all(|(id, _)| catalogue.has_message(id)));
        }
    }
}
