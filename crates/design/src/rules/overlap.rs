//! The `overlap` rule.
//!
//! "Builds on" is transitive, so the slices that name one path are all in order if each builds
//! on the one sorted before it. That keeps the pairs to look at linear in the paths. Only where
//! slices share a path in no order must each be held against every other.

use std::collections::{BTreeMap, HashSet};

use munjigi_protocol::RepoPath;

use crate::graph::{Graph, Link};
use crate::read::context::Context;
use crate::{Field, Hint, Mistake, Rule, Section, Slice};

/// The time of the overlap rule grows with the square of the number of slices.
const MOST_SLICES: usize = 20_000;
/// With more pairs of claims than this, slices that share a path must be in order.
const MOST_PAIRS: usize = 1_000_000;

pub(super) fn check(slices: &[Slice], graph: &Graph, context: &mut Context) {
    if let Some(slice) = slices.get(MOST_SLICES) {
        let line = context.line_of(Section::Slices, slice.id.as_str());
        let mistake = Mistake::TooManySlices { count: slices.len(), most: MOST_SLICES };
        return context.error(Rule::Size, line, mistake, Hint::SplitDesign);
    }
    for slice in slices {
        files_and_tests(slice, context);
    }
    let all = claimants(slices, graph);
    let mut faults = not_built_on(slices, graph, &all, 1).unwrap_or_default();
    let is_allowed = |(pair, link): &(Pair, Link)| *link == Link::None && may_share(slices, pair);
    if faults.iter().any(is_allowed)
        && let Some(every) = not_built_on(slices, graph, &all, usize::MAX)
    {
        faults = every;
        faults.retain(|fault| !is_allowed(fault));
    }
    let mut seen = HashSet::new();
    faults.retain(|((later, earlier), _)| seen.insert((later.slice, earlier.slice)));

    for (pair, _) in &faults {
        let (later, earlier) = pair;
        let (id, other) = (&slices[later.slice].id, &slices[earlier.slice].id);
        let path = std::cmp::max_by_key(earlier.path, later.path, |path| path.as_str().len());

        let hint = if graph.merge_after[later.slice].contains(&earlier.slice) {
            Hint::MoveToAfter { other, id }
        } else {
            Hint::BuildAfter { other, id }
        };
        let line = context.field_line(id, later.field);
        if is_unsure(slices, pair) {
            context.warn(Rule::Overlap, line, Mistake::PossibleOverlap { id, other, path }, hint);
        } else {
            context.error(Rule::Overlap, line, Mistake::Overlap { id, other, path }, hint);
        }
    }
}

/// Whether two slices that are in no order may make these claims, which munjigi then merges. A test
/// has one owner. A folder that holds another's path is mostly a slip, unless both slices have
/// stated their Merge after too.
fn may_share(slices: &[Slice], &(later, earlier): &Pair) -> bool {
    let is_same_file = later.path == earlier.path && !later.path.is_folder();
    [later, earlier].iter().all(|it| {
        it.field == Field::Files && (is_same_file || slices[it.slice].merge_after.is_some())
    })
}

/// Only the run knows whether a named repository is this one.
fn is_unsure(slices: &[Slice], (later, earlier): &Pair) -> bool {
    slices[later.slice].repo.is_some() != slices[earlier.slice].repo.is_some()
}

/// The pairs of `neighbours` in a repository whose later slice does not build on the earlier.
fn not_built_on<'a>(
    slices: &[Slice],
    graph: &Graph,
    all: &[Claimant<'a>],
    width: usize,
) -> Option<Vec<(Pair<'a>, Link)>> {
    let mut by_repo: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for claimant in all {
        by_repo.entry(&slices[claimant.slice].repo).or_default().push(*claimant);
    }
    let mixed = neighbours(all, width)?.into_iter().filter(|pair| is_unsure(slices, pair));
    let mut pairs = Vec::new();
    for claimants in by_repo.values() {
        pairs.extend(neighbours(claimants, width)?);
    }
    pairs.extend(mixed);
    let indexes = Vec::from_iter(pairs.iter().map(|(later, earlier)| (later.slice, earlier.slice)));
    let linked = pairs.into_iter().zip(graph.links(&indexes));
    Some(linked.filter(|(_, link)| *link != Link::After).collect())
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

/// Each claimant with the `width` nearest others before and after it, on its path or a folder above.
/// `None` if a width above one gives too many pairs.
fn neighbours<'a>(claimants: &[Claimant<'a>], width: usize) -> Option<Vec<Pair<'a>>> {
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
                let earlier = others[..before].iter().rev().take(width);
                pairs.extend(earlier.map(|&earlier| (claimant, earlier)));
                pairs.extend(others[after..].iter().take(width).map(|&later| (later, claimant)));
                if width > 1 && pairs.len() > MOST_PAIRS {
                    return None;
                }
            }
        }
    }
    Some(pairs)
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
