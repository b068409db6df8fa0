//! Which pull request stands on which, how far each goes, and in what order.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use munjigi_design::{Design, Slice};
use munjigi_protocol::{PullRequests, Reach, StackEntry};

use crate::build::needs;
use crate::deliver::terms;
use crate::shared::Run;

/// An entry for each of `slices`, in the order of merging. It is empty if they share one pull
/// request, or get none. `slices` are those of one repository, in build order.
pub(crate) fn layout(run: &Run<'_>, design: &Design, slices: &[&Slice]) -> Vec<StackEntry> {
    let route = &run.job.route;
    let named = || slices.iter().map(|slice| terms::named_reach(run, slice));
    // The answer to the delivery question asks for pull requests. The setting only says how many
    // there are to be, if the change goes that far.
    let is_set = run.job.config.delivery.pull_requests == PullRequests::EachSlice;
    let is_asked_for = run.scope.borrow().wants_stack;
    let gets_one = |reach: Option<Reach>| reach.map_or(is_asked_for, |it| it >= Reach::PullRequest);
    let is_wanted = (is_asked_for || is_set) && named().any(gets_one);
    if !is_wanted || slices.len() < 2 || route.remote.is_none() || route.pull_request.is_some() {
        return Vec::new();
    }
    // The pull requests stand on the person's branch, so no slice may move that.
    let unnamed = if is_asked_for { Reach::PullRequest } else { Reach::Branch };
    let allowed = named().map(|reach| reach.unwrap_or(unnamed).max(Reach::Branch));
    arrange(slices, &needs(design, slices), allowed.collect())
}

/// `needs` are the slices that each one's base must hold, and `reaches` how far each may go alone.
fn arrange(
    slices: &[&Slice],
    needs: &[BTreeSet<usize>],
    mut reaches: Vec<Reach>,
) -> Vec<StackEntry> {
    for (at, slice) in slices.iter().enumerate() {
        let stops_short = |other: &usize| reaches[*other] < Reach::Merge;
        let merges_first =
            |other: &usize| slice.merge_after.iter().flatten().any(|id| *id == slices[*other].id);
        let beneath = needs[at].iter().copied().filter(stops_short).map(|other| reaches[other]);
        let waiting = (0..at).filter(merges_first).filter(stops_short).map(|_| Reach::PullRequest);
        reaches[at] = beneath.chain(waiting).fold(reaches[at], Reach::min);
    }
    // Those that go furthest come first, so that none is put on a slice that would hold it back.
    let mut order = Vec::from_iter(0..slices.len());
    order.sort_by_key(|&at| Reverse(reaches[at].min(Reach::Merge)));
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &at)| places[at] = place);
    let placed = |&at: &usize| BTreeSet::from_iter(needs[at].iter().map(|&need| places[need]));
    let mut beneath = Vec::from_iter(order.iter().map(placed));

    // A pull request has one base. So a slice stands on the last of those that it needs, and that
    // one on the rest.
    let mut entries = Vec::new();
    for &at in order.iter().rev() {
        let mut rest = beneath.pop().unwrap_or_default();
        let parent = rest.pop_last().map(|parent| {
            beneath[parent].append(&mut rest);
            slices[order[parent]].id.clone()
        });
        entries.push(StackEntry { slice: slices[at].id.clone(), parent, reach: reaches[at] });
    }
    entries.reverse();
    entries
}

#[cfg(test)]
mod tests {
    use munjigi_protocol::SliceId;

    use super::*;

    /// Each slice is its id, its After, its Merge after and its reach. Gives `B<A Merge` for each.
    fn arranged(given: &[(char, &str, &str, Reach)]) -> String {
        let ids =
            |names: &str| Vec::from_iter(names.chars().map(|it| SliceId::new(it.to_string())));
        let slice = |(id, after, merge_after, _): &(char, &str, &str, Reach)| Slice {
            after: ids(after),
            merge_after: Some(ids(merge_after)),
            ..Slice::new(SliceId::new(id.to_string()))
        };
        let design = Design { slices: given.iter().map(slice).collect(), ..Design::default() };
        let (order, reaches) = (design.build_order(), given.iter().map(|it| it.3).collect());
        let entries = arrange(&order, &needs(&design, &order), reaches).into_iter().map(|it| {
            let parent = it.parent.map_or(String::new(), |parent| format!("<{parent}"));
            format!("{}{parent} {:?}", it.slice, it.reach)
        });
        Vec::from_iter(entries).join(", ")
    }

    #[test]
    fn only_slices_that_another_needs_together_are_put_in_a_row() {
        let after = |id, after| (id, after, "", Reach::Merge);
        let mut slices = vec![after('A', ""), after('B', "A"), after('C', "A"), after('D', "")];
        assert_eq!(arranged(&slices), "A Merge, B<A Merge, C<A Merge, D Merge");
        slices.push(after('E', "BC"));
        assert_eq!(arranged(&slices), "A Merge, B<A Merge, C<B Merge, D Merge, E<C Merge");
    }

    #[test]
    fn a_slice_is_held_back_by_those_that_it_waits_for_and_by_no_other() {
        let slices = [
            ('A', "", "", Reach::Branch),
            ('B', "", "", Reach::Merge),
            ('C', "AB", "", Reach::Merge),
            ('D', "", "A", Reach::Merge),
            ('E', "B", "", Reach::Deploy),
        ];
        assert_eq!(arranged(&slices), "B Merge, E<B Deploy, D PullRequest, A<B Branch, C<A Branch");
    }
}
