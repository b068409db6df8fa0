//! The order that After and Merge after put on slices, and After on tickets. Each is known by its
//! index in the document.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use crate::{Slice, Ticket};

pub(crate) struct Graph {
    /// For each slice, those in its After.
    pub after: Vec<Vec<usize>>,
    /// For each slice, those in its Merge after.
    pub merge_after: Vec<Vec<usize>>,
    /// Each slice after all that it waits for.
    pub sorted: Vec<usize>,
    /// The slices in a loop or behind one.
    pub stuck: Vec<usize>,
}

/// An id, with its After and its Merge after.
type Node<'a, Id> = (&'a Id, &'a [Id], Option<&'a [Id]>);

impl Graph {
    pub(crate) fn of(slices: &[Slice]) -> Self {
        let nodes = slices.iter().map(|it| (&it.id, &it.after[..], it.merge_after.as_deref()));
        Self::new(&Vec::from_iter(nodes))
    }

    pub(crate) fn of_tickets(tickets: &[Ticket]) -> Self {
        Self::new(&Vec::from_iter(tickets.iter().map(|it| (&it.id, &it.after[..], None))))
    }

    fn new<Id: Eq + Hash>(nodes: &[Node<Id>]) -> Self {
        let index: HashMap<&Id, usize> = nodes.iter().map(|(id, ..)| *id).zip(0..).collect();
        let resolve = |ids: &[Id]| ids.iter().filter_map(|id| index.get(id).copied()).collect();
        let after = nodes.iter().map(|(_, after, _)| resolve(after)).collect();
        let merge_after = nodes.iter().map(|(.., ids)| resolve(ids.unwrap_or_default())).collect();
        let mut graph = Self { after, merge_after, sorted: Vec::new(), stuck: Vec::new() };
        graph.sort();
        graph
    }

    pub(crate) fn waits_for(&self, slice: usize) -> impl Iterator<Item = usize> {
        self.after[slice].iter().chain(&self.merge_after[slice]).copied()
    }

    fn sort(&mut self) {
        let slices = 0..self.after.len();
        let mut waiting = vec![0; slices.len()];
        let mut followers = vec![Vec::new(); slices.len()];
        for slice in slices.clone() {
            for earlier in self.waits_for(slice) {
                waiting[slice] += 1;
                followers[earlier].push(slice);
            }
        }
        let mut ready: BTreeSet<_> = slices.clone().filter(|&slice| waiting[slice] == 0).collect();
        while let Some(slice) = ready.pop_first() {
            self.sorted.push(slice);
            for &follower in &followers[slice] {
                waiting[follower] -= 1;
                if waiting[follower] == 0 {
                    ready.insert(follower);
                }
            }
        }
        self.stuck = slices.filter(|&slice| waiting[slice] > 0).collect();
    }

    /// Loops that share no slice; at least one if any slice is stuck.
    pub(crate) fn loops(&self) -> Vec<Vec<usize>> {
        let mut visited = vec![false; self.after.len()];
        let is_stuck = |slice: &usize| self.stuck.binary_search(slice).is_ok();
        let mut loops = Vec::new();
        for &start in &self.stuck {
            let mut walk = Vec::new();
            let mut next = Some(start);
            while let Some(slice) = next.filter(|&slice| !visited[slice]) {
                visited[slice] = true;
                walk.push(slice);
                next = self.waits_for(slice).find(is_stuck);
            }
            if let Some(entry) = walk.iter().position(|&slice| Some(slice) == next) {
                loops.push(walk.split_off(entry));
            }
        }
        loops
    }

    /// For each `(later, earlier)`, what leads from the one to the other.
    pub(crate) fn links(&self, pairs: &[(usize, usize)]) -> Vec<Link> {
        // One pass answers for 64 earlier slices, a bit each. A table of all pairs would grow
        // quadratically.
        let mut batches: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (at, &(_, earlier)) in pairs.iter().enumerate() {
            batches.entry(earlier / 64).or_default().push(at);
        }
        let mut links = vec![Link::None; pairs.len()];
        for (batch, members) in batches {
            let bit = |slice: usize| u64::from(slice / 64 == batch) << (slice % 64);
            let (mut waits_for, mut builds_on) =
                (vec![0; self.after.len()], vec![0; self.after.len()]);
            for &slice in &self.sorted {
                let through = |first: &[usize]| {
                    first.iter().fold(0, |all, &it| all | bit(it) | waits_for[it])
                };
                builds_on[slice] = through(&self.after[slice]);
                waits_for[slice] = builds_on[slice] | through(&self.merge_after[slice]);
            }
            for at in members {
                let (later, earlier) = pairs[at];
                if builds_on[later] & bit(earlier) != 0 {
                    links[at] = Link::After;
                } else if waits_for[later] & bit(earlier) != 0 {
                    links[at] = Link::MergeAfter;
                }
            }
        }
        links
    }
}

/// How a chain from one slice to another starts. After wins where there are both kinds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Link {
    After,
    MergeAfter,
    None,
}
