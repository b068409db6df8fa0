//! Running the slices side by side, each on a base that holds what it builds on.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use munjigi_design::{Design, Slice};
use munjigi_protocol::step::Rebase;
use munjigi_protocol::{Commit, Stage};

use super::board::{Board, Entry, Slot, SlotState};
use super::work::SliceStatus;
use super::{Plan, SliceWork, declared, integrate, test_plan};
use crate::Halt;
use crate::shared::{checks, steps};

/// An accepted slice, as those that build on it need it.
#[derive(Clone)]
struct Built {
    base: Commit,
    head: Commit,
    /// The slices whose work is in `head`, this one included. Empty if that is not known.
    holds: BTreeSet<usize>,
}

struct Schedule<'a> {
    plan: &'a Plan<'a>,
    base: &'a Commit,
    needs: Vec<BTreeSet<usize>>,
    built: RefCell<BTreeMap<usize, Built>>,
}

/// Builds the slices. One whose predecessors conflict with each other is left for after they have
/// been merged.
pub(super) async fn side_by_side(
    plan: &Plan<'_>,
    works: &mut [SliceWork],
    base: &Commit,
) -> Result<(), Halt> {
    let run = plan.run;
    let schedule = Schedule {
        plan,
        base,
        needs: needs(plan.design(), &plan.order),
        built: RefCell::default(),
    };
    let mut entries = Vec::new();
    for (index, work) in works.iter().enumerate() {
        let is_kept = work.status == SliceStatus::Accepted;
        if is_kept {
            schedule.record(index, work, BTreeSet::new());
        }
        entries.push(Entry {
            id: work.slice.id.clone(),
            needs: schedule.needs[index].iter().copied().collect(),
            paths: declared(&work.slice).chain(work.extra_files()).cloned().collect(),
            state: if is_kept { SlotState::Finished } else { SlotState::Queued },
        });
    }
    let limit = run.job.config.limits.parallel.get() as usize;
    run.board.replace(Board::new(entries, limit));
    if run.board.borrow().is_shared() {
        run.enter(Stage::Slices)?;
    }
    let open = works.iter_mut().enumerate().filter(|(_, it)| it.status != SliceStatus::Accepted);
    let slices = open.map(|(index, work)| schedule.build_in_slot(Slot(index), work)).collect();
    let outcome = steps::both(test_plan::design(plan), steps::all(slices)).await;
    run.board.take();
    if let Ok(_) | Err(Halt::Waiting | Halt::Redesigning) = outcome {
        run.halt_if_redesigning()?;
    }
    outcome.map(drop)
}

impl Schedule<'_> {
    async fn build_in_slot(&self, slot: Slot, work: &mut SliceWork) -> Result<(), Halt> {
        let run = self.plan.run;
        let outcome = match run.take_slot(slot, run.attempt_at("start", &work.slice.id)).await {
            // Boxed, so that the hundreds of slices that may wait for a slot take little memory.
            Ok(()) => Box::pin(self.build(slot.0, work)).await,
            Err(halt) => Err(halt),
        };
        match &outcome {
            Ok(()) => run.board.borrow_mut().finish(slot),
            Err(halt) => run.board.borrow_mut().halt(slot, halt),
        }
        outcome
    }

    async fn build(&self, index: usize, work: &mut SliceWork) -> Result<(), Halt> {
        let Some(base) = self.base_for(index, work).await? else { return Ok(()) };
        if work.can_be_tested_early() && !self.plan.run.tier().blind_tester {
            self.plan.run.enter(Stage::Red)?;
            work.under(self.plan).see_red().await?;
        }
        work.under(self.plan).advance(base, false).await?;
        self.record(index, work, self.needs[index].iter().copied().chain([index]).collect());
        Ok(())
    }

    fn record(&self, index: usize, work: &SliceWork, holds: BTreeSet<usize>) {
        let [base, head] = work.trees();
        self.built.borrow_mut().insert(index, Built { base, head, holds });
    }

    /// The run's base with every slice that this one builds on. `None` if those conflict with each
    /// other.
    async fn base_for(&self, index: usize, work: &SliceWork) -> Result<Option<Commit>, Halt> {
        let built = |need: &usize| Some((*need, self.built.borrow().get(need)?.clone()));
        let needed: Option<BTreeMap<_, _>> = self.needs[index].iter().map(built).collect();
        let Some(needed) = needed else { return Ok(None) };
        let known = needed.values().filter(|it| !it.holds.is_empty());
        let widest = known.max_by_key(|it| it.holds.len());
        let mut onto = widest.map_or(self.base, |widest| &widest.head).clone();
        let lacking =
            needed.iter().filter(|(at, _)| widest.is_none_or(|it| !it.holds.contains(at)));
        for (_, Built { base, head, .. }) in lacking {
            let key = self.plan.run.attempt(&format!("cut/{}", work.slice.id));
            let (base, head, branch) = (base.clone(), head.clone(), work.merge_branch());
            let rebase = Rebase { base, head, onto, branch };
            let merged = integrate::merge(self.plan.run, &key, rebase).await?;
            if !merged.conflicts.is_empty() {
                return Ok(None);
            }
            onto = merged.commit;
        }
        Ok(Some(onto))
    }
}

/// For each slice, the slices that its base must hold: those in its After, and all that must be
/// built or merged before those.
pub(crate) fn needs(design: &Design, order: &[&Slice]) -> Vec<BTreeSet<usize>> {
    // The last slice's reviewer confirms the Judge checks that no slice names.
    let last_sees_all = !checks::judged(design.unowned_checks()).is_empty();
    let index: BTreeMap<_, _> =
        order.iter().enumerate().map(|(at, slice)| (&slice.id, at)).collect();
    let (mut needs, mut lands_after) = (Vec::new(), Vec::<BTreeSet<usize>>::new());
    for (at, slice) in order.iter().enumerate() {
        let closure = |ids: &[_]| -> BTreeSet<usize> {
            let direct = ids.iter().filter_map(|id| index.get(id).copied());
            direct.flat_map(|other| lands_after[other].iter().copied().chain([other])).collect()
        };
        let sees_all = last_sees_all && at + 1 == order.len();
        let own = if sees_all { (0..at).collect() } else { closure(&slice.after) };
        let merged_first = closure(slice.merge_after.as_deref().unwrap_or_default());
        lands_after.push(&own | &merged_first);
        needs.push(own);
    }
    needs
}
