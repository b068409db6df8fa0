//! A base design's tickets, each of which is designed later, and the contracts between them.

use munjigi_protocol::{ContractId, Hash, Language, RepoPath, TicketId};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::graph::Graph;
use crate::markdown::inline::code_span;
use crate::{Design, Phrases, Prose, Section, escape, read, render};

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Ticket {
    pub id: TicketId,
    pub title: String,
    /// What it is to do and when it is done, for someone who has only this and its contracts.
    #[schemars(with = "String")]
    pub work: Prose,
    #[schemars(with = "Vec<String>")]
    pub files: Vec<RepoPath>,
    pub repo: Option<String>,
    #[serde(default)]
    pub after: Vec<TicketId>,
    /// For an `after` that no contract explains.
    pub after_reason: Option<String>,
    #[serde(default)]
    pub provides: Vec<ContractId>,
    #[serde(default)]
    pub consumes: Vec<ContractId>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Contract {
    pub id: ContractId,
    pub title: String,
    /// Markdown: the exact shape, its errors and invariants.
    #[schemars(with = "String")]
    pub text: Prose,
}

/// What the document declares of its tickets as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Split {
    pub count: Option<usize>,
    pub critical_path: Option<Vec<TicketId>>,
    pub width: Option<usize>,
    pub depth_reason: Option<String>,
}

impl Split {
    /// What is true of `tickets`. Those in a loop are left out of the path and the width.
    pub fn of(tickets: &[Ticket]) -> Self {
        let graph = Graph::of_tickets(tickets);
        // For each ticket, the longest chain of After that ends in it.
        let mut chains: Vec<Vec<TicketId>> = vec![Vec::new(); tickets.len()];
        for &at in &graph.sorted {
            let earlier = graph.after[at].iter().map(|&earlier| &chains[earlier]);
            let longest = earlier.rev().max_by_key(|chain| chain.len());
            chains[at] = longest.into_iter().flatten().chain([&tickets[at].id]).cloned().collect();
        }
        let at_depth = |depth| chains.iter().filter(|chain| chain.len() == depth).count();
        Self {
            count: Some(tickets.len()),
            critical_path: chains.iter().rev().max_by_key(|chain| chain.len()).cloned(),
            width: (1..=tickets.len()).map(at_depth).max(),
            depth_reason: None,
        }
    }
}

impl Design {
    pub fn is_base(&self) -> bool {
        !self.tickets.is_empty()
    }

    /// The text of Base constraints for a design of `ticket`. `path` and `hash` identify this base
    /// design.
    pub fn constraints_for(
        &self,
        ticket: &Ticket,
        path: &str,
        hash: &Hash,
        language: Language,
    ) -> String {
        let (path, id) = (code_span(&escape::inline(path)), &ticket.id);
        let source = format!("{path}, {id}, SHA-256 `{hash}`");
        let opening = Phrases::of(language).copied_from.replace("{}", &source);
        let is_its = |contract: &&Contract| {
            ticket.provides.iter().chain(&ticket.consumes).any(|id| *id == contract.id)
        };
        let contracts = self.contracts.iter().filter(is_its).map(render::contract);
        let parts: Vec<_> =
            [opening, render::ticket(ticket, language)].into_iter().chain(contracts).collect();
        parts.join("\n\n")
    }

    pub fn set_base_constraints(&mut self, text: &str) {
        let alone = read(format!("## {}\n{text}\n", Section::BaseConstraints).as_bytes());
        let prose = alone.design.prose(Section::BaseConstraints).clone();
        self.set_prose(Section::BaseConstraints, prose);
    }
}
