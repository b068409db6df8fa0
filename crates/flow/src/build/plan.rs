//! What an approved design and the project's configuration ask of a build.

use munjigi_design::{Check, Design, Slice};
use munjigi_model::{CheckId, Choice, Evidence, Hash, Topic};

use crate::checks::{self, Runnable};
use crate::design::Document;
use crate::run::Run;
use crate::{Halt, Steps};

pub(crate) struct Plan<'a> {
    pub(crate) frozen: &'a Document,
    pub(crate) order: Vec<&'a Slice>,

    /// The project's own checks, less those that the person waived.
    pub(crate) project_checks: Vec<Runnable>,
    pub(crate) waived: Vec<CheckId>,
    /// Everything that must pass on the tree that lands.
    pub(crate) final_checks: Vec<Runnable>,
}

impl<'a> Plan<'a> {
    /// Asks about each project check that fails already, unless the design sets out to mend it.
    pub(crate) async fn agree(
        run: &Run<'_, impl Steps>,
        frozen: &'a Document,
        baseline: &[Evidence],
    ) -> Result<Self, Halt> {
        let own = Runnable::of_design(&frozen.design.checks);
        let mut waived = Vec::new();
        for evidence in baseline {
            if own.iter().any(|check| check.fails_before && check.command == evidence.command) {
                continue;
            }
            let key = run.attempt(&format!("baseline/{}", evidence.check));
            let topic = Topic::ProjectCheck { evidence: evidence.clone() };
            if run.ask(key, topic, [Choice::Require, Choice::Waive]).await?.choice == Choice::Waive
            {
                waived.push(evidence.check.clone());
            }
        }
        let mut project_checks = Runnable::of_project(&run.job.config);
        project_checks.retain(|check| !waived.contains(&check.id));
        let order = frozen.design.build_order();
        Ok(Self {
            frozen,

            order,
            final_checks: [own, project_checks.clone()].concat(),
            project_checks,
            waived,
        })
    }

    pub(crate) fn design(&self) -> &'a Design {
        &self.frozen.design
    }

    pub(crate) fn checks_of(&self, slice: &Slice) -> Vec<&'a Check> {
        self.design().checks.iter().filter(|check| slice.checks.contains(&check.id)).collect()
    }

    /// The checks that no slice names, which hold for the change as a whole.
    pub(crate) fn unowned_checks(&self) -> Vec<&'a Check> {
        let owned = |check: &Check| self.order.iter().any(|s| s.checks.contains(&check.id));
        self.design().checks.iter().filter(|check| !owned(check)).collect()
    }

    /// What this slice's reviewer must confirm. The last one sees the whole change.
    pub(crate) fn judged_with(&self, slice: &Slice) -> Vec<(CheckId, String)> {
        let last = self.order.last().is_some_and(|last| last.id == slice.id);
        let unowned = if last { self.unowned_checks() } else { Vec::new() };
        checks::judged(self.checks_of(slice).into_iter().chain(unowned))
    }

    /// The text of each requirement that the slice's checks prove.
    pub(crate) fn requirements_of(&self, slice: &Slice) -> Vec<&'a str> {
        let checks = self.checks_of(slice);
        let requirements = self.design().requirements.iter();
        let proved =
            requirements.filter(|r| checks.iter().any(|check| check.proves.contains(&r.id)));
        proved.map(|requirement| requirement.text.as_str()).collect()
    }

    /// What the slice means, apart from the rest of the design and its wording.
    pub(crate) fn basis(&self, slice: &Slice) -> Hash {
        let checks = self.checks_of(slice);
        let commands = Runnable::of_design(checks.iter().copied());
        let commands: Vec<_> = commands.iter().map(|c| (&c.command, c.fails_before)).collect();
        let judged = checks::judged(checks);
        Hash::of_json(&(&slice.files, &slice.tests, commands, judged, self.requirements_of(slice)))
    }
}
