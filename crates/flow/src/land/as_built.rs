//! Bringing the design that lands up to date with what a team has built.

use munjigi_design::{Phrases, Prose, Section};
use munjigi_protocol::step::{NamedDesign, WriteDesign};
use munjigi_protocol::{DesignFile, RepoPath, Revision};

use crate::Halt;
use crate::build::{Plan, SliceWork, declared};
use crate::design::amendment::difference;
use crate::design::write::list;

/// The design file that lands with the change.
pub(super) struct DesignToLand<'a> {
    plan: &'a Plan<'a>,
    /// A fix has none, and the person may leave out one that breaks a check.
    pub(super) is_included: bool,
    /// The updated design, if it differs from the approved one. The land gate shows the difference,
    /// and its approval covers it.
    as_built: Option<(Revision, String)>,
}

impl<'a> DesignToLand<'a> {
    pub(super) fn new(plan: &'a Plan<'a>) -> Self {
        Self { plan, is_included: !plan.frozen.is_fix, as_built: None }
    }

    /// Says whether the text that is to land has changed.
    pub(super) async fn update(
        &mut self,
        works: &[SliceWork],
        departures: &[String],
    ) -> Result<bool, Halt> {
        let run = self.plan.run;
        let is_due = self.is_included && run.tier().as_built_design;
        let text = if is_due { revised(self.plan, works, departures) } else { None };
        if text.as_ref() == self.as_built.as_ref().map(|(_, text)| text) {
            return Ok(false);
        }
        self.as_built = None;
        if let Some(text) = text {
            let write = WriteDesign { file: DesignFile::AsBuilt, text: text.clone() };
            self.as_built = Some((run.step(run.attempt("as-built"), write).await?, text));
        }
        Ok(true)
    }

    pub(super) fn leave_out(&mut self) {
        (self.is_included, self.as_built) = (false, None);
    }

    pub(super) fn named(&self) -> NamedDesign {
        let approved = self.plan.frozen.named();
        let Some((revision, _)) = &self.as_built else { return approved };
        let replaces = Some(self.plan.frozen.revision.hash.clone());
        NamedDesign { revision: revision.clone(), replaces, ..approved }
    }

    pub(super) fn difference(&self) -> Option<String> {
        self.as_built.as_ref().map(|(_, text)| difference(&self.plan.frozen.text, text))
    }
}

fn revised(plan: &Plan<'_>, works: &[SliceWork], departures: &[String]) -> Option<String> {
    let (run, language) = (plan.run, plan.run.job.language);
    let Phrases { as_built: heading, also_changes, .. } = Phrases::of(language);
    // The text is parsed again, since `plan` lacks the slices that were held back.
    let mut design = munjigi_design::read(plan.frozen.text.as_bytes()).design;
    let (mut with_files, mut lines) = (design.clone(), Vec::new());
    for work in works {
        let declares = |path: &str| declared(&work.slice).any(|own| own.covers(path));
        let extra = work.changed().filter(|it| !declares(it) && !run.job.config.project.shares(it));
        for path in extra.filter_map(|path| RepoPath::parse(path).ok()) {
            lines.push(format!("{} — {also_changes}: `{path}`", work.slice.id));
            for slice in with_files.slices.iter_mut().filter(|it| it.id == work.slice.id) {
                slice.files.push(path.clone());
            }
        }
    }
    lines.extend_from_slice(departures);
    if lines.is_empty() {
        return None;
    }
    // Another slice may have the file too, which the format forbids.
    if munjigi_design::read(munjigi_design::render(&with_files, language).as_bytes()).is_sound() {
        design = with_files;
    }
    design.set_other_section(heading, Section::Slices, &Prose::from_agent(&list(&lines)));
    Some(munjigi_design::render(&design, language))
}
