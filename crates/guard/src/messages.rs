//! The guard's own catalogues. None is parsed until something is shown to the person.

use munjigi_messages::{Arguments, Catalogue, Id, Ids, translate};
use munjigi_protocol::{Language, ToReason};

pub(crate) const IDS: Ids = include!(concat!(env!("OUT_DIR"), "/ids.rs"));

static CATALOGUE: Catalogue = Catalogue::new(
    include_str!(concat!(env!("OUT_DIR"), "/en.ftl")),
    include_str!(concat!(env!("OUT_DIR"), "/ko.ftl")),
    include_str!(concat!(env!("OUT_DIR"), "/ja.ftl")),
);

#[derive(Clone, Copy)]
pub(crate) struct Messages(pub(crate) Language);

pub(crate) const FOR_AGENTS: Messages = Messages(Language::English);

impl Messages {
    pub(crate) fn with(self, id: Id, arguments: Arguments<'_>) -> String {
        CATALOGUE.get(self.0, id, arguments)
    }

    /// The message for one of a family, such as `capability-git-push` for `git.push`.
    pub(crate) fn name(self, family: &str, name: impl ToString) -> String {
        let id = format!("{family}-{}", name.to_string().replace('.', "-"));
        CATALOGUE.find(self.0, &id, &[]).unwrap_or(id)
    }

    pub(crate) fn reason(self, reason: &dyn ToReason) -> String {
        translate(reason, self.0)
    }
}

#[cfg(test)]
mod tests {
    use munjigi_policy::{Capability, Content};

    use super::*;
    use crate::Gate;

    #[test]
    fn every_capability_gate_and_kind_of_content_has_a_message() {
        let check = |family: &str, name: &dyn ToString| {
            let text = FOR_AGENTS.name(family, name.to_string());
            assert!(!text.starts_with(&format!("{family}-")), "no message `{text}`");
        };
        Capability::ALL.iter().for_each(|it| check("capability", it));
        Gate::ALL.iter().for_each(|it| check("purpose", it));
        Gate::ALL.iter().filter(|it| **it != Gate::Install).for_each(|it| check("headings", it));
        [Content::Code, Content::Tests, Content::Fixtures]
            .iter()
            .for_each(|it| check("content", it));
    }
}
