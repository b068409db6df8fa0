//! Bringing the design that lands up to date with what a team has built.

use munjigi_design::{Phrases, Prose, Section};
use munjigi_protocol::config::Folder;
use munjigi_protocol::step::{NamedDesign, WriteDesign};
use munjigi_protocol::{DesignFile, RepoPath, Revision};

use super::LandStage;
use crate::Halt;
use crate::build::{Plan, SliceWork, declared};
use crate::design::amendment::difference;
use crate::design::write::list;

/// The design file that lands with the change.
pub(super) enum DesignToLand {
    /// A fix and work for upstream have none, and the person may leave out one that breaks a check.
    None,
    Approved,
    /// An updated text. The land gate shows how it differs, and its approval covers that.
    AsBuilt(Revision, String),
}

impl DesignToLand {
    pub(super) fn at_first(plan: &Plan<'_>) -> Self {
        let config = &plan.run.job.config;
        // A design that is saved outside the repository is in no commit anyway.
        let is_unwanted =
            config.delivery.upstream && matches!(config.project.designs, Folder::Inside(_));
        if plan.frozen.is_fix || is_unwanted { Self::None } else { Self::Approved }
    }

    pub(super) fn named(&self, plan: &Plan<'_>) -> NamedDesign {
        let Self::AsBuilt(revision, _) = self else { return plan.frozen.named() };
        let replaces = Some(plan.frozen.revision.hash.clone());
        NamedDesign { revision: revision.clone(), replaces, ..plan.frozen.named() }
    }

    pub(super) fn difference(&self, plan: &Plan<'_>) -> Option<String> {
        let Self::AsBuilt(_, text) = self else { return None };
        Some(difference(&plan.frozen.text, text))
    }
}

impl LandStage<'_> {
    /// Says whether the text that is to land has changed.
    pub(super) async fn update_design(&mut self) -> Result<bool, Halt> {
        let earlier = match &self.design {
            _ if !self.run.tier().as_built_design => return Ok(false),
            DesignToLand::None => return Ok(false),
            DesignToLand::Approved => None,
            DesignToLand::AsBuilt(_, text) => Some(text),
        };
        let text = revised(self.plan, self.works, &self.qa.departures);
        if text.as_ref() == earlier {
            return Ok(false);
        }
        self.design = DesignToLand::Approved;
        if let Some(text) = text {
            let write = WriteDesign { file: DesignFile::AsBuilt, text: text.clone() };
            let revision = self.run.step(self.run.attempt("as-built"), write).await?;
            self.design = DesignToLand::AsBuilt(revision, text);
        }
        Ok(true)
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
