//! The catalogue in `messages/`, in the language that the caller chooses.

use std::fmt::Display;

use munjigi_messages::{Arguments, Catalogue, translate};
pub use munjigi_messages::{Id, Ids};
use munjigi_protocol::{Language, Reason, ToReason};

use crate::{Explanation, Named, listed, say};

/// What `say!` checks ids against. A crate that calls it imports this module at its root.
pub const IDS: Ids = include!(concat!(env!("OUT_DIR"), "/ids.rs"));

static CATALOGUE: Catalogue = Catalogue::new(
    include_str!(concat!(env!("OUT_DIR"), "/en.ftl")),
    include_str!(concat!(env!("OUT_DIR"), "/ko.ftl")),
    include_str!(concat!(env!("OUT_DIR"), "/ja.ftl")),
);

/// A number of things. The catalogue has `ID-one` for one of them, and `ID` for any other `$count`.
#[macro_export]
macro_rules! count {
    ($words:expr, $id:literal, $count:expr $(,)?) => {
        $words.counted($crate::id!(concat!($id, "-one")), $crate::id!($id), &$count)
    };
}

/// The values of a message's variables. A reason among them is translated, a path or a number is
/// shown as it is, and `None` is shown as nothing.
type Variables<'a> = &'a [(&'a str, &'a dyn ToReason)];

/// The catalogue in one language.
#[derive(Clone, Copy)]
pub struct Messages(pub Language);

impl Messages {
    pub fn get(self, id: Id) -> String {
        self.with(id, &[])
    }

    pub fn with(self, id: Id, variables: Variables<'_>) -> String {
        let texts = Vec::from_iter(variables.iter().map(|(name, it)| (*name, self.reason(it))));
        let arguments = Vec::from_iter(texts.iter().map(|(name, it)| (*name, it as &dyn Display)));
        CATALOGUE.get(self.0, id, &arguments)
    }

    /// The word for one variant of an enum.
    pub fn name(self, variant: &dyn Named) -> String {
        self.get(variant.id())
    }

    /// A reason in this language. The words of an agent, a tool or a person stay as they are.
    pub fn reason(self, reason: &(impl ToReason + ?Sized)) -> String {
        translate(&reason, self.0)
    }

    /// Several reasons, one a line.
    pub(super) fn reasons(self, all: &[Reason]) -> String {
        Vec::from_iter(all.iter().map(|text| self.reason(text))).join("\n")
    }

    /// The texts that `show` gives for `items`, one after another.
    pub(crate) fn each<T>(
        self,
        items: impl IntoIterator<Item = T>,
        show: fn(T, Self) -> String,
    ) -> String {
        items.into_iter().map(|item| show(item, self)).collect()
    }

    #[doc(hidden)]
    pub fn explanation(self, message: Id, hint: Id, variables: Variables<'_>) -> Explanation {
        Explanation::bad_input(self.with(message, variables), self.with(hint, variables))
    }

    #[doc(hidden)]
    pub fn counted(self, one: Id, other: Id, count: &dyn ToReason) -> String {
        self.with(if self.reason(count) == "1" { one } else { other }, &[("count", count)])
    }

    /// The first five of `items`, and how many more there are.
    pub fn some_of(self, items: &[impl Display]) -> String {
        match items.split_at_checked(5) {
            Some((first, rest @ [_, ..])) => {
                say!(self, "and-more", first = listed(first), count = rest.len())
            }
            _ => listed(items),
        }
    }

    /// A message whose id is known only while the program runs, as in a template.
    pub(crate) fn find(self, id: &str, arguments: Arguments<'_>) -> Option<String> {
        CATALOGUE.find(self.0, id, arguments)
    }
}
