//! What the person has approved of each slice. A change that is proved again on another base needs
//! no second gate while it is the same to the byte, and weakens no other tests.

use munjigi_policy::decides_ci;
use munjigi_protocol::{Assurance, Change, CheckId, Commit, Evidence, TestNames};

use super::LandStage;
use super::as_built::DesignToLand;
use super::prove::Proved;
use crate::build::{Plan, SliceWork};

pub(crate) struct Approval {
    changes: Vec<Change>,
    weakened: Vec<(CheckId, TestNames)>,
    /// The results of the final checks, which are the baseline of a slice that stands on this one.
    pub(crate) evidence: Vec<Evidence>,
    /// What was settled at that gate about the change as a whole.
    design: DesignToLand,
    harmless: Vec<String>,
    qa: Option<Assurance>,
}

impl<'a> LandStage<'a> {
    /// For slices that have passed a land gate, and are now to be proved on `base`.
    pub(super) fn on(plan: &'a Plan<'a>, works: &'a mut [SliceWork], base: Commit) -> Self {
        let mut stage = Self { given_base: Some(base), ..Self::new(plan, works) };
        if let Some(approval) = stage.works.last().and_then(|work| work.approval.as_ref()) {
            (stage.design, stage.harmless) = (approval.design.clone(), approval.harmless.clone());
            stage.qa.report.clone_from(&approval.qa);
        }
        if !plan.carries_design {
            stage.design = DesignToLand::None;
        }
        stage
    }

    /// `None` takes the approval back.
    pub(super) fn note_approval(&mut self, approved: Option<&Proved>) {
        for work in self.works.iter_mut() {
            work.approval = approved.map(|proved| Approval {
                changes: work.changes().to_vec(),
                weakened: weakened(proved).collect(),
                evidence: proved.evidence.clone(),
                design: self.design.clone(),
                harmless: self.harmless.clone(),
                qa: self.qa.report.clone(),
            });
        }
    }

    /// Whether the approval at an earlier stage's gate covers the change.
    pub(super) fn is_covered(&self, proved: &Proved) -> bool {
        let covers = |work: &SliceWork| {
            work.approval.as_ref().is_some_and(|approval| {
                approval.changes == work.changes()
                    && weakened(proved).all(|it| approval.weakened.contains(&it))
            })
        };
        self.given_base.is_some() && self.works.iter().all(covers)
    }

    /// The settings of CI that have changed since the last approval. A builder that is told to make
    /// CI pass could do so by asking less of it.
    pub(super) fn edited_ci(&self) -> Vec<String> {
        let of_work = |work: &SliceWork| {
            let approved = work.approval.as_ref().map_or(&[][..], |it| &it.changes);
            let is_new = |change: &&Change| decides_ci(&change.path) && !approved.contains(change);
            Vec::from_iter(work.changes().iter().filter(is_new).map(|it| it.path.clone()))
        };
        self.works.iter().filter(|_| self.revision.is_some()).flat_map(of_work).collect()
    }
}

fn weakened(proved: &Proved) -> impl Iterator<Item = (CheckId, TestNames)> {
    proved.assessment.weakened.iter().map(|it| (it.check.clone(), it.tests.clone()))
}
