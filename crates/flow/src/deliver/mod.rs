//! From an approved design to wherever the person lets the change go, one repository at a time.

mod deploy;
mod parts;
mod publish;
pub(crate) mod terms;

use futures_util::FutureExt;
use munjigi_protocol::config::ReviewTime;
use munjigi_protocol::step::ReadTip;
use munjigi_protocol::{
    Commit, Ending, Evidence, Landed, Reach, SavedLanding, Shipment, SliceId, Stage,
};

use self::parts::RepoPart;
pub(crate) use self::parts::can_be_built;
pub(crate) use self::publish::carry_out;
use crate::Halt;
use crate::build::{self, Plan, SliceWork};
use crate::design::amendment::Earlier;
use crate::design::{self, Document};
use crate::land::LandStage;
use crate::prepare;
use crate::shared::Run;

/// What outlasts a change of the design.
#[derive(Default)]
pub(crate) struct Progress {
    /// The slices that are begun and not delivered.
    pub(crate) works: Vec<SliceWork>,
    shipments: Vec<Shipment>,
    /// The slices that a failed apply has stopped for good.
    parked: Vec<SliceId>,
}

impl Progress {
    pub(crate) fn built_from(&self, document: Document) -> Earlier {
        let at_fault =
            self.works.iter().filter(|it| it.is_at_fault()).map(|it| it.slice.id.clone());
        let shipped = self.shipments.iter().flat_map(|it| it.slices.clone()).collect();
        Earlier { document, at_fault: at_fault.collect(), shipped }
    }

    fn shipment_of(&self, slice: &SliceId) -> Option<&Shipment> {
        self.shipments.iter().find(|shipment| shipment.slices.contains(slice))
    }
}

pub(crate) async fn deliver(
    run: &Run<'_>,
    frozen: &Document,
    base: &Commit,
    baseline: &[Evidence],
    progress: &mut Progress,
) -> Result<Ending, Halt> {
    let buildable = design::held::buildable(run, frozen).await?;
    let mut ending = None;
    while let Some(part) = parts::next(run, &buildable, progress) {
        let ended = match part.repository.as_ref().and_then(|name| run.job.route.checkout(name)) {
            None if progress.shipments.is_empty() => {
                deliver_part(run, &part, base, baseline, progress).await?
            }
            None => {
                let base = run.current_base(run.attempt("part")).await?.commit;
                deliver_part(run, &part, &base, baseline, progress).await?
            }
            Some(checkout) => {
                let job = run.job.in_checkout(checkout);
                let mut there = Run::new(run.steps, &job);
                there.repository = Some(checkout.name.clone());
                there.swap_shared_state(run);
                let delivery = deliver_in_checkout(&mut there, &checkout.name, &part, progress);
                let ended = delivery.boxed_local().await;
                there.swap_shared_state(run);
                ended?
            }
        };
        match ended {
            Ending::SetupFailed { .. } if progress.shipments.is_empty() => return Ok(ended),
            Ending::SetupFailed { .. } => break,
            _ => ending = Some(ended),
        }
    }

    let all = buildable.design.slices.iter().map(|it| &it.id);
    let left: Vec<_> = all.filter(|id| progress.shipment_of(id).is_none()).cloned().collect();
    let is_plain = |it: &Shipment| {
        let has_apply = !it.applied.is_empty() || !it.not_applied.is_empty();
        it.repository.is_none() && it.pushed_to.is_none() && !has_apply
    };
    Ok(match (ending, &progress.shipments[..]) {
        (Some(ending), [only]) if left.is_empty() && is_plain(only) => ending,
        _ => Ending::Delivered { shipments: std::mem::take(&mut progress.shipments), left },
    })
}

async fn deliver_in_checkout(
    run: &mut Run<'_>,
    name: &str,
    part: &RepoPart,
    progress: &mut Progress,
) -> Result<Ending, Halt> {
    run.enter(Stage::Repository(name.to_owned()))?;
    run.is_building.set(true);
    let key = run.attempt("repository");
    run.base = run.step(key.join("tip"), ReadTip).await?;
    if let Some(failure) = prepare::prepare(run, &key).await? {
        return Ok(failure);
    }
    let baseline = prepare::baseline(run, &key.join("baseline")).await?;
    deliver_part(run, part, &run.base, &baseline, progress).await
}

async fn deliver_part(
    run: &Run<'_>,
    part: &RepoPart,
    base: &Commit,
    baseline: &[Evidence],
    progress: &mut Progress,
) -> Result<Ending, Halt> {
    run.is_building.set(true);
    let works = &mut progress.works;
    let landed = build_and_land(run, &part.document, base, baseline, works).boxed_local().await;
    run.is_building.set(false);
    let (plan, landed) = landed?;

    let mut works = std::mem::take(works);
    let mut shipment = Shipment {
        repository: part.repository.clone(),
        slices: plan.slice_ids(),
        branch: landed.branch.clone(),
        commits: landed.commits.clone(),
        is_landed: matches!(landed.ending, Ending::Landed { .. }),
        ..Shipment::default()
    };
    let reach = if landed.may_go_on { terms::reach(run, &plan.order) } else { Reach::Commit };
    let owes_review = |work: &SliceWork| plan.review_time(&work.slice) == ReviewTime::AfterMerge;
    let has_more = |work: &SliceWork| work.slice.apply.is_some() || owes_review(work);
    if reach >= Reach::Push || (terms::are_carried_out(run) && works.iter().any(has_more)) {
        run.enter(Stage::Delivery)?;
        publish::publish(&plan, &landed, reach, &mut shipment).await?;
        for work in works.iter_mut().filter(|work| owes_review(work)) {
            work.under(&plan).review_after_merge(&landed.commit).await?;
        }
        let parked = deploy::apply_all(&plan, &part.later, &landed.commit, &mut shipment).await?;
        progress.parked.extend(parked);
    }
    run.steering.borrow_mut().start_over();
    run.observations.take();
    progress.shipments.push(shipment);
    Ok(landed.ending)
}

async fn build_and_land<'a>(
    run: &'a Run<'a>,
    design: &'a Document,
    base: &Commit,
    baseline: &[Evidence],
    works: &mut Vec<SliceWork>,
) -> Result<(Plan<'a>, Landed), Halt> {
    let plan = Plan::agree(run, design, baseline).await?;
    let is_this = |it: &mut SavedLanding| plan.order.iter().any(|own| it.slices.contains(&own.id));
    let saved = run.saved.borrow_mut().landings.extract_if(.., is_this).next();
    if let Some(SavedLanding { landed, .. }) = saved {
        *works = SliceWork::for_each_slice(&plan, Vec::new(), base);
        return Ok((plan, landed));
    }
    build::all(&plan, works, base).boxed_local().await?;
    let landed = LandStage::new(&plan, works).land().boxed_local().await?;
    Ok((plan, landed))
}
