//! From an approved design to wherever the person lets the change go, one repository at a time.

mod deploy;
mod green;
mod parts;
mod publish;
mod route;
pub(crate) mod stack;
pub(crate) mod terms;

use futures_util::FutureExt;
use munjigi_protocol::config::ReviewTime;
use munjigi_protocol::step::ReadTip;
use munjigi_protocol::{
    Choice, Commit, Ending, Landed, Reach, SavedLanding, Shipment, SliceId, Stage, Topic,
};

use self::deploy::Stopped;
use self::parts::RepoPart;
pub(crate) use self::parts::can_be_built;
pub(crate) use self::publish::carry_out;
use crate::Halt;
use crate::build::{Plan, SliceWork};
use crate::design::amendment::Earlier;
use crate::design::{self, Document};
use crate::land::LandStage;
use crate::prepare;
use crate::shared::Run;

/// How far delivery has come. It outlasts a change of the design.
pub(crate) struct Delivery {
    /// The commit that the current part is built on.
    pub(crate) base: Commit,
    /// The slices that are begun and not delivered.
    pub(crate) works: Vec<SliceWork>,
    shipments: Vec<Shipment>,
    /// The slices that a failed apply has stopped for good.
    parked: Vec<SliceId>,
}

impl Delivery {
    pub(crate) fn new(base: Commit) -> Self {
        Self { base, works: Vec::new(), shipments: Vec::new(), parked: Vec::new() }
    }

    pub(crate) fn built_from(&self, document: Document) -> Earlier {
        let at_fault =
            self.works.iter().filter(|it| it.is_at_fault()).map(|it| it.slice.id.clone());
        let shipped = self.shipments.iter().flat_map(|it| it.slices.clone()).collect();
        Earlier { document, at_fault: at_fault.collect(), shipped }
    }

    fn shipment_of(&self, slice: &SliceId) -> Option<&Shipment> {
        self.shipments.iter().find(|shipment| shipment.slices.contains(slice))
    }

    pub(crate) async fn deliver(
        &mut self,
        run: &Run<'_>,
        frozen: &Document,
    ) -> Result<Ending, Halt> {
        let buildable = design::held::buildable(run, frozen).await?;
        let mut ending = None;
        while let Some(part) = parts::next(run, &buildable, self) {
            let ended = match part.repository.as_ref().and_then(|it| run.job.route.checkout(it)) {
                None => {
                    if !self.shipments.is_empty() {
                        let tip = run.current_base(run.attempt("part")).await?.commit;
                        self.base = self.base_before_rewinding(run).unwrap_or(tip);
                    }
                    self.deliver_part(run, &part).await?
                }
                Some(checkout) => {
                    let job = run.job.in_checkout(checkout);
                    let mut there = Run::new(run.steps, &job);
                    there.repository = Some(checkout.name.clone());
                    there.swap_shared_state(run);
                    let ended = self.in_checkout(&mut there, &part).boxed_local().await;
                    there.swap_shared_state(run);
                    ended?
                }
            };
            match ended {
                Ending::SetupFailed { .. } if self.shipments.is_empty() => return Ok(ended),
                Ending::SetupFailed { .. } => break,
                _ => ending = Some(ended),
            }
        }

        let all = buildable.design.slices.iter().map(|it| &it.id);
        let left: Vec<_> = all.filter(|id| self.shipment_of(id).is_none()).cloned().collect();
        let is_plain = |it: &Shipment| {
            let has_apply = !it.applied.is_empty() || !it.not_applied.is_empty();
            it.repository.is_none() && it.pushed_to.is_none() && !has_apply
        };
        Ok(match (ending, &self.shipments[..]) {
            (Some(ending), [only]) if left.is_empty() && is_plain(only) => ending,
            _ => Ending::Delivered { shipments: std::mem::take(&mut self.shipments), left },
        })
    }

    /// What a rewound run builds its first part in this repository on, if the old change is there.
    fn base_before_rewinding(&self, run: &Run<'_>) -> Option<Commit> {
        let is_first = self.shipments.iter().all(|it| it.repository != run.repository);
        run.job.origin.as_ref().filter(|_| is_first)?.base_in(run.repository.as_deref()).cloned()
    }

    /// Prepares the other repository that `run` is for, and delivers `part` there.
    async fn in_checkout(&mut self, run: &mut Run<'_>, part: &RepoPart) -> Result<Ending, Halt> {
        run.enter(Stage::Repository(part.repository.clone().unwrap_or_default()))?;
        run.is_building.set(true);
        let key = run.attempt("repository");
        let tip = run.step(key.join("tip"), ReadTip).await?;
        run.base = self.base_before_rewinding(run).unwrap_or(tip);
        if let Some(failure) = prepare::prepare(run, &key).await? {
            return Ok(failure);
        }
        self.base = run.base.clone();
        self.deliver_part(run, part).await
    }

    async fn deliver_part(&mut self, run: &Run<'_>, part: &RepoPart) -> Result<Ending, Halt> {
        run.is_building.set(true);
        let plan = Plan::new(run, &part.document);
        route::settle(&plan).boxed_local().await?;
        let landings = self.build_and_land(&plan).boxed_local().await?;
        run.is_building.set(false);

        let mut works = std::mem::take(&mut self.works);
        let ending = match &landings[..] {
            [SavedLanding { landed, .. }] => {
                self.deliver_together(&plan, part, &mut works, landed.clone()).await?
            }
            _ => {
                let (shipments, parked) =
                    stack::deliver(&plan, part, &mut works, &landings).boxed_local().await?;
                self.parked.extend(parked);
                self.shipments.extend_from_slice(&shipments);
                Ending::Delivered { shipments, left: Vec::new() }
            }
        };
        run.steering.borrow_mut().start_over();
        run.observations.take();
        Ok(ending)
    }

    async fn deliver_together(
        &mut self,
        plan: &Plan<'_>,
        part: &RepoPart,
        works: &mut [SliceWork],
        mut landed: Landed,
    ) -> Result<Ending, Halt> {
        let run = plan.run;
        let mut shipment = Shipment {
            repository: part.repository.clone(),
            slices: plan.slice_ids(),
            branch: landed.branch.clone(),
            commits: landed.commits.clone(),
            is_landed: matches!(landed.ending, Ending::Landed { .. }),
            ..Shipment::default()
        };
        let reach = if landed.may_go_on { terms::reach(run, &plan.order) } else { Reach::Commit };
        let has_more = |work: &SliceWork| work.slice.apply.is_some() || owes_review(plan, work);
        if reach >= Reach::Push || (terms::are_carried_out(run) && works.iter().any(has_more)) {
            run.enter(Stage::Delivery)?;
            publish::publish(plan, works, &mut landed, reach, &mut shipment).await?;
            let stopped =
                review_and_apply(plan, works, &part.later, &[], &landed.commit, &mut shipment);
            self.parked.extend(stopped.await?.parked);
        }
        self.shipments.push(shipment);
        Ok(landed.ending)
    }

    /// Gives one landing for all the slices, or one for each slice of a stack.
    async fn build_and_land(&mut self, plan: &Plan<'_>) -> Result<Vec<SavedLanding>, Halt> {
        let is_this =
            |it: &mut SavedLanding| plan.order.iter().any(|own| it.slices.contains(&own.id));
        let saved = Vec::from_iter(plan.run.saved.borrow_mut().landings.extract_if(.., is_this));
        if !saved.is_empty() {
            self.works = SliceWork::for_each_slice(plan, Vec::new(), &self.base);
            return Ok(saved);
        }
        self.works = SliceWork::for_each_slice(plan, std::mem::take(&mut self.works), &self.base);
        plan.build(&mut self.works, &self.base).boxed_local().await?;
        confirm_repeating(plan.run).await?;
        let landed = LandStage::new(plan, &mut self.works).land().boxed_local().await?;
        match landed {
            Some(landed) => Ok(vec![SavedLanding { slices: plan.slice_ids(), landed }]),
            None => stack::commit_each(plan, &mut self.works).boxed_local().await,
        }
    }
}

/// What follows once a change has gone as far as it may: the reviews that are owed, and then the
/// Applies. `later` and `unapplied` are as for [`deploy::apply_all`].
async fn review_and_apply(
    plan: &Plan<'_>,
    works: &mut [SliceWork],
    later: &[(SliceId, bool)],
    unapplied: &[SliceId],
    commit: &Commit,
    shipment: &mut Shipment,
) -> Result<Stopped, Halt> {
    for work in works.iter_mut().filter(|work| owes_review(plan, work)) {
        work.under(plan).review_after_merge(commit).await?;
    }
    deploy::apply_all(plan, later, unapplied, commit, shipment).await
}

fn owes_review(plan: &Plan<'_>, work: &SliceWork) -> bool {
    plan.review_time(&work.slice) == ReviewTime::AfterMerge
}

/// A rewound run asks before it delivers what has gone out once already. This comes before the
/// branch is read for landing, so the person can take the earlier change back first.
async fn confirm_repeating(run: &Run<'_>) -> Result<(), Halt> {
    let Some(origin) = run.job.origin.as_ref().filter(|it| !it.delivered.is_empty()) else {
        return Ok(());
    };
    let topic = Topic::DeliveredBefore { acts: origin.delivered.clone() };
    while run.ask(run.attempt("delivered-before"), topic.clone()).await?.choice != Choice::Accept {}
    Ok(())
}
