//! What the design, the command line and the configuration together allow of each slice.

use munjigi_design::{Applier, Cutpoint, Design, ReviewPolicy, Slice};
use munjigi_protocol::Reach;
use munjigi_protocol::config::ReviewTime;

use crate::shared::{Run, checks};

/// Whether the design's Cutpoint, Review and Apply fields are acted on. A quick run needs `--to`
/// for that.
pub(crate) fn are_carried_out(run: &Run<'_>) -> bool {
    run.tier().follows_delivery || run.job.route.reach.is_some()
}

/// Slices are proved together, so they go only as far as all of them may.
pub(crate) fn reach(run: &Run<'_>, slices: &[&Slice]) -> Reach {
    let each = slices.iter().map(|slice| named_reach(run, slice).unwrap_or_default());
    let reach = each.min().unwrap_or_default();
    if reach > Reach::Branch && run.job.route.remote.is_none() { Reach::Commit } else { reach }
}

/// How far the slice may go. `None` if neither the slice nor the run says.
pub(crate) fn named_reach(run: &Run<'_>, slice: &Slice) -> Option<Reach> {
    let own = slice.cutpoint.filter(|_| are_carried_out(run)).map(reach_of);
    own.into_iter().chain(run.job.route.reach).min()
}

pub fn reach_of(cutpoint: Cutpoint) -> Reach {
    match cutpoint {
        Cutpoint::Commit => Reach::Commit,
        Cutpoint::Branch => Reach::Branch,
        Cutpoint::Push => Reach::Push,
        Cutpoint::PullRequest => Reach::PullRequest,
        Cutpoint::Merge => Reach::Merge,
        Cutpoint::Deploy | Cutpoint::StartAfterMerge => Reach::Deploy,
    }
}

/// Whether its Apply is to be offered once the change is where it is going.
pub(crate) fn may_apply(run: &Run<'_>, slice: &Slice) -> bool {
    let needs = |by| if by == Applier::Person { Reach::Merge } else { Reach::Deploy };
    let is_allowed = |by| named_reach(run, slice).is_none_or(|reach| reach >= needs(by));
    are_carried_out(run) && slice.apply.as_ref().is_some_and(|apply| is_allowed(apply.by))
}

/// When `slice` is reviewed. `beside` are the slices that land with it, in build order.
pub(crate) fn review_time(
    run: &Run<'_>,
    design: &Design,
    beside: &[&Slice],
    slice: &Slice,
) -> ReviewTime {
    // Only a reviewer can confirm a Judge check, and nothing lands unconfirmed.
    let may_wait = are_carried_out(run) && checks::judged_with(design, beside, slice).is_empty();
    let own = slice.review.filter(|_| may_wait).map(time_of).unwrap_or_default();
    own.min(run.job.config.delivery.review)
}

pub(crate) fn time_of(policy: ReviewPolicy) -> ReviewTime {
    match policy {
        ReviewPolicy::BeforeMerge => ReviewTime::BeforeMerge,
        ReviewPolicy::AfterMerge => ReviewTime::AfterMerge,
        ReviewPolicy::None => ReviewTime::None,
    }
}
