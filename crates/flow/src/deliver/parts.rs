//! Cutting a design into the parts that are each built and landed in one repository.

use munjigi_design::{Design, Slice};
use munjigi_protocol::{Shipment, SliceId};

use super::Delivery;
use crate::design::Document;
use crate::shared::Run;

pub(super) struct RepoPart {
    /// `None` for the run's own repository.
    pub(super) repository: Option<String>,
    /// The design with only the slices of this part.
    pub(super) document: Document,
    /// The slices of later parts, each with whether it is in this repository too.
    pub(super) later: Vec<(SliceId, bool)>,
}

/// Whether there is a checkout for every repository that the design names.
pub(crate) fn can_be_built(run: &Run<'_>, design: &Design) -> bool {
    let is_known = |name: &String| run.job.route.knows(name);
    !design.spans_repositories() || design.slices.iter().flat_map(|slice| &slice.repo).all(is_known)
}

/// The next part: as many slices of one repository as can be built on what has been delivered.
pub(super) fn next(run: &Run<'_>, frozen: &Document, delivery: &Delivery) -> Option<RepoPart> {
    let home_of =
        |slice: &Slice| slice.repo.clone().filter(|name| run.job.route.checkout(name).is_some());
    let mut open = frozen.design.build_order();
    open.retain(|slice| delivery.shipment_of(&slice.id).is_none());

    let (mut own, mut repository) = (Vec::<SliceId>::new(), None);
    for slice in open.iter().filter(|slice| !delivery.parked.contains(&slice.id)) {
        let home = home_of(slice);
        // What was merged on the remote is not in the checkout's own branch.
        if delivery.shipments.iter().any(|it| it.repository == home && !it.is_landed) {
            continue;
        }
        let has_arrived = |it: &Shipment| it.is_landed || it.is_merged;
        let is_there = |id| delivery.shipment_of(id).is_some_and(has_arrived);
        let mut earlier = slice.after.iter().chain(slice.merge_after.iter().flatten());
        let is_ready =
            earlier.all(|id| own.contains(id) || is_there(id) || frozen.held.contains(id));
        if is_ready && (own.is_empty() || home == repository) {
            own.push(slice.id.clone());
            repository = home;
        }
    }
    open.retain(|slice| !own.contains(&slice.id));
    let later: Vec<_> = open.iter().map(|it| (it.id.clone(), home_of(it) == repository)).collect();
    // Checks and claims that no slice names go with the last part in the run's own repository, or
    // else with the last of all.
    let has_own = frozen.design.slices.iter().any(|slice| home_of(slice).is_none());
    let is_last = match has_own {
        true => repository.is_none() && later.iter().all(|(_, is_here)| !is_here),
        false => later.is_empty(),
    };
    let document = Document { design: design_of(&frozen.design, &own, is_last), ..frozen.clone() };
    (!own.is_empty()).then_some(RepoPart { repository, document, later })
}

fn design_of(whole: &Design, own: &[SliceId], is_last: bool) -> Design {
    let mut part = whole.clone();
    if own.len() == whole.slices.len() {
        return part;
    }
    part.slices.retain(|slice| own.contains(&slice.id));
    part.slices.iter_mut().for_each(|slice| slice.after.retain(|id| own.contains(id)));
    let belongs = |names: &dyn Fn(&Slice) -> bool| {
        part.slices.iter().any(names) || (is_last && !whole.slices.iter().any(names))
    };
    part.checks.retain(|check| belongs(&|slice| slice.checks.contains(&check.id)));
    part.deferred_claims.retain(|claim| {
        belongs(&|slice| slice.deferred.iter().flatten().any(|id| *id == claim.id))
    });
    part
}
