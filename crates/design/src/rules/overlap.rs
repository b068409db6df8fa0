//! The `overlap` rule.
//!
//! "Builds on" is transitive, so the slices that name one path are all in order if each builds
//! on the one sorted before it. That keeps the pairs to look at linear in the paths.

use std::collections::{BTreeMap, HashSet};

use munjigi_protocol::RepoPath;

use crate::graph::Graph;
use crate::read::context::Context;
use crate::{Field, Hint, Mistake, Rule, Section, Slice};

/// The time of the overlap rule grows with the square of the number of slices.
const MOST_SLICES: usize = 20_000;

pub(super) fn check(slices: &[Slice], graph: &Graph, context: &mut Context) {
    if let Some(slice) = slices.get(MOST_SLICES) {
        let line = context.line_of(Section::Slices, slice.id.as_str());
        let mistake = Mistake::TooManySlices { count: slices.len(), most: MOST_SLICES };
        return context.error(Rule::Size, line, mistake, Hint::SplitDesign);
    }
    for slice in slices {
        files_and_tests(slice, context);
    }
    let repo = |claimant: &Claimant| slices[claimant.slice].repo.as_deref();
    let all = claimants(slices, graph);
    let mut by_repo: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for claimant in &all {
        by_repo.entry(repo(claimant)).or_default().push(*claimant);
    }
    let mut pairs: Vec<_> = by_repo.values().flat_map(|claimants| neighbours(claimants)).collect();
    // Only the run knows whether a named repository is this one.
    let is_unsure = |(later, earlier): &Pair| repo(later).is_some() != repo(earlier).is_some();
    pairs.extend(neighbours(&all).into_iter().filter(is_unsure));
    let mut seen = HashSet::new();
    pairs.retain(|(later, earlier)| seen.insert((later.slice, earlier.slice)));

    let indexes: Vec<_> =
        pairs.iter().map(|(later, earlier)| (later.slice, earlier.slice)).collect();
    for (pair, _) in pairs.iter().zip(graph.builds_on(&indexes)).filter(|(_, ordered)| !ordered) {
        let (later, earlier) = pair;
        let (id, other) = (&slices[later.slice].id, &slices[earlier.slice].id);
        let path = std::cmp::max_by_key(earlier.path, later.path, |path| path.as_str().len());

        let hint = if graph.merge_after[later.slice].contains(&earlier.slice) {
            Hint::MoveToAfter { other, id }
        } else {
            Hint::BuildAfter { other, id }
        };
        let line = context.field_line(id, later.field);
        if is_unsure(pair) {
            context.warn(Rule::Overlap, line, Mistake::PossibleOverlap { id, other, path }, hint);
        } else {
            context.error(Rule::Overlap, line, Mistake::Overlap { id, other, path }, hint);
        }
    }
}

/// A slice's claim on a path.
#[derive(Clone, Copy)]
struct Claimant<'a> {
    /// The slice's position in the build order.
    rank: usize,
    slice: usize,
    field: Field,
    path: &'a RepoPath,
}

/// Claimants of overlapping paths, the later one first.
type Pair<'a> = (Claimant<'a>, Claimant<'a>);

/// Every slice's claims on paths, in build order. Slices in a loop are left out: they have no
/// order, and the loop has been reported.
fn claimants<'a>(slices: &'a [Slice], graph: &Graph) -> Vec<Claimant<'a>> {
    let mut claimants = Vec::new();
    for (rank, &slice) in graph.sorted.iter().enumerate() {
        let Slice { files, tests, .. } = &slices[slice];
        for (field, paths) in [(Field::Files, files), (Field::Tests, tests)] {
            claimants.extend(paths.iter().map(|path| Claimant { rank, slice, field, path }));
        }
    }
    claimants
}

/// Each claimant with the nearest other slice before and after it on its path or a folder above.
fn neighbours<'a>(claimants: &[Claimant<'a>]) -> Vec<Pair<'a>> {
    let mut by_path: BTreeMap<Vec<&str>, Vec<Claimant>> = BTreeMap::new();
    for claimant in claimants {
        by_path.entry(stem(claimant.path).split('/').collect()).or_default().push(*claimant);
    }
    let mut pairs = Vec::new();
    let mut enclosing: Vec<(&[&str], &[Claimant])> = Vec::new();
    for (path, here) in &by_path {
        enclosing.retain(|(outer, _)| path.starts_with(outer));
        enclosing.push((path, here));
        for (_, others) in &enclosing {
            for &claimant in here {
                let before = others.partition_point(|other| other.rank < claimant.rank);
                let after = others.partition_point(|other| other.rank <= claimant.rank);
                pairs.extend(others[..before].last().map(|&earlier| (claimant, earlier)));
                pairs.extend(others.get(after).map(|&later| (later, claimant)));
            }
        }
    }
    pairs
}

fn files_and_tests(slice: &Slice, context: &mut Context) {
    let files: HashSet<_> = slice.files.iter().map(stem).collect();
    for path in slice.tests.iter().filter(|path| files.contains(stem(path))) {
        let mistake = Mistake::FilesAndTests { id: &slice.id, path };
        let line = context.field_line(&slice.id, Field::Tests);
        context.error(Rule::Overlap, line, mistake, Hint::FilesOrTests);
    }
}

fn stem(path: &RepoPath) -> &str {
    path.as_str().trim_end_matches('/')
}
