//! The rules of a base design.

use std::collections::HashSet;

use munjigi_protocol::{RepoPath, TicketId};

use crate::graph::Graph;
use crate::read::context::Context;
use crate::{Design, Field, Hint, Mistake, Rule, Section, Split, Ticket};

const MOST_TICKETS: usize = 100;
const DEEPEST_WITHOUT_REASON: usize = 2;

pub(super) fn check(design: &Design, context: &mut Context) {
    let tickets = &design.tickets;
    let line_of = |ticket: &Ticket| context.line_of(Section::Tickets, ticket.id.as_str());
    let lines: Vec<_> = tickets.iter().map(line_of).collect();
    let Some(&first) = lines.first() else { return };
    if let Some(slice) = design.slices.first() {
        let line = context.line_of(Section::Slices, slice.id.as_str());
        context.error(Rule::Ticket, line, Mistake::SlicesInBase, Hint::SlicesInTickets);
    }
    if tickets.len() > MOST_TICKETS {
        let mistake = Mistake::TooManyTickets { count: tickets.len(), most: MOST_TICKETS };
        return context.error(Rule::Size, first, mistake, Hint::SplitBase);
    }
    let graph = Graph::of_tickets(tickets);
    if let Some(&at) = graph.stuck.first() {
        let mistake = Mistake::TicketLoop(&tickets[at].id);
        return context.error(Rule::Cycle, lines[at], mistake, Hint::BreakTicketLoop);
    }
    let provided: Vec<HashSet<_>> = tickets.iter().map(|it| it.provides.iter().collect()).collect();
    let owned: Vec<_> = tickets.iter().map(OwnedPaths::by).collect();
    for contract in &design.contracts {
        let providers = provided.iter().filter(|own| own.contains(&contract.id)).count();
        if providers != 1 {
            let line = context.line_of(Section::Contracts, contract.id.as_str());
            let mistake = Mistake::Providers { count: providers, id: &contract.id };
            context.error(Rule::Ticket, line, mistake, Hint::OneProvider);
        }
    }
    // For each ticket, those that it waits for, directly or through others.
    let mut earlier = vec![HashSet::<usize>::new(); tickets.len()];
    for &at in &graph.sorted {
        let after = graph.after[at].iter();
        earlier[at] = after.clone().chain(after.flat_map(|&it| &earlier[it])).copied().collect();
    }
    for (at, ticket) in tickets.iter().enumerate() {
        let (id, line) = (&ticket.id, lines[at]);
        for there in (0..tickets.len()).filter(|&there| there != at) {
            let other = &tickets[there].id;
            let follows = earlier[at].contains(&there);
            let contract = ticket.consumes.iter().find(|used| provided[there].contains(used));
            if !follows && let Some(contract) = contract {
                let mistake = Mistake::ConsumesEarly { id, contract, other };
                context.error(Rule::Ticket, line, mistake, Hint::Follow { other, id });
            }
            if ticket.after.contains(other) && contract.is_none() && ticket.after_reason.is_none() {
                let hint = Hint::AddField { field: Field::AfterReason, example: "…" };
                let mistake = Mistake::AfterWithoutReason { id, other };
                context.error(Rule::MissingField, line, mistake, hint);
            }
            let is_alongside = !follows && !earlier[there].contains(&at) && other < id;
            if is_alongside
                && tickets[there].repo == ticket.repo
                && let Some(path) = ticket.files.iter().find(|own| owned[there].overlaps(own))
            {
                let mistake = Mistake::SharedPath { id, other, path };
                context.error(Rule::Overlap, line, mistake, Hint::FollowOrMove { other, id });
            }
        }
    }
    declared(design, first, context);
}

/// A ticket's paths, sorted, each with a `/` at its end. Paths inside another of them are left out.
struct OwnedPaths(Vec<String>);

impl OwnedPaths {
    fn by(ticket: &Ticket) -> Self {
        let mut paths: Vec<_> = ticket.files.iter().map(as_folder).collect();
        paths.sort();
        paths.dedup_by(|inner, outer| inner.starts_with(outer.as_str()));
        Self(paths)
    }

    /// In sorted order, a folder that contains `path` comes just before it, and the paths inside it
    /// come just after.
    fn overlaps(&self, path: &RepoPath) -> bool {
        let path = as_folder(path);
        let at = self.0.partition_point(|own| *own < path);
        self.0[..at].last().is_some_and(|outer| path.starts_with(outer))
            || self.0.get(at).is_some_and(|inner| inner.starts_with(&path))
    }
}

fn as_folder(path: &RepoPath) -> String {
    format!("{}/", path.as_str().trim_end_matches('/'))
}

/// Checks what the document states about its tickets as a whole.
fn declared(design: &Design, line: usize, context: &mut Context) {
    let (stated, truth) = (&design.split, Split::of(&design.tickets));
    let longest: Vec<_> = truth.critical_path.iter().flatten().map(TicketId::as_str).collect();
    let is_edge = |pair: &[TicketId]| {
        design.tickets.iter().any(|t| t.id == pair[1] && t.after.contains(&pair[0]))
    };
    let is_longest =
        |path: &Vec<TicketId>| path.len() == longest.len() && path.windows(2).all(is_edge);
    let is_path_true = stated.critical_path.as_ref().is_some_and(is_longest);
    let number = |number: Option<usize>| number.unwrap_or(0).to_string();
    for (field, is_true, value) in [
        (Field::TicketCount, stated.count == truth.count, number(truth.count)),
        (Field::CriticalPath, is_path_true, longest.join(", ")),
        (Field::Width, stated.width == truth.width, number(truth.width)),
    ] {
        if !is_true {
            let hint = Hint::StateAbove { field, value: &value };
            context.error(Rule::Count, line, Mistake::Untrue(field), hint);
        }
    }
    if longest.len() > DEEPEST_WITHOUT_REASON && stated.depth_reason.is_none() {
        let mistake = Mistake::LongChain(longest.len());
        context.error(Rule::MissingField, line, mistake, Hint::ShortenChain);
    }
}
