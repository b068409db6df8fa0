//! Bringing the design that lands up to date with what a team has built.

use munjigi_design::{Field, Phrases, Prose, Record, Section, Term};
use munjigi_protocol::config::Folder;
use munjigi_protocol::step::{NamedDesign, WriteBackDesign, WriteDesign};
use munjigi_protocol::{ClaimResult, Commit, DesignFile, RepoPath, Revision};

use super::LandStage;
use crate::Halt;
use crate::build::{Plan, SliceWork, declared};
use crate::design::amendment::difference;
use crate::design::write::list;

/// The design file that lands with the change.
#[derive(Clone)]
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
        NamedDesign { revision: revision.clone(), ..plan.frozen.named() }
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
            _ if !self.run.tier().as_built_design || self.plan.is_of_slice() => return Ok(false),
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

    /// Brings the person's own file of the design up to date. `base` is what the change lands on, or
    /// `None` if their checkout is to stay as it is.
    pub(super) async fn write_back_design(&self, base: Option<&Commit>) -> Result<(), Halt> {
        if matches!(self.design, DesignToLand::None) {
            return Ok(());
        }
        let write = WriteBackDesign { design: self.design.named(self.plan), base: base.cloned() };
        self.run.step(self.key.join("write-back"), write).await
    }
}

fn revised(plan: &Plan<'_>, works: &[SliceWork], departures: &[String]) -> Option<String> {
    let (run, language) = (plan.run, plan.run.job.language);
    let words @ Phrases { as_built: heading, also_changes, .. } = Phrases::of(language);
    // The text is parsed again, since `plan` lacks the slices that were held back.
    let mut design = munjigi_design::read(plan.frozen.text.as_bytes()).design;
    let whole = plan.seen.borrow();
    let results = Vec::from_iter(works.iter().flat_map(|work| &work.claims).chain(&whole.claims));
    for claim in &mut design.deferred_claims {
        // Where several slices ran a claim, its worst result counts.
        let own = results.iter().filter(|result| result.id == claim.id.as_str());
        if let Some(result) = own.min_by_key(|it| (it.holds != Some(false), it.holds)) {
            claim.record = graded(claim.record.clone(), result, words);
        }
    }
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
    if lines.is_empty() && results.is_empty() {
        return None;
    }
    // Another slice may have the file too, which the format forbids.
    if munjigi_design::read(munjigi_design::render(&with_files, language).as_bytes()).is_sound() {
        design = with_files;
    }
    if !lines.is_empty() {
        design.set_other_section(heading, Section::Slices, &Prose::from_agent(&list(&lines)));
    }
    Some(munjigi_design::rewrite(&plan.frozen.text, &design, language))
}

/// What agents and programs said goes in a fence, where no rule of the format reads it.
fn graded(claim: Record, result: &ClaimResult, words: &Phrases) -> Record {
    let (grade, how) = match (result.holds, &result.judged) {
        (None, _) => (Term::Drifted, words.unsettled),
        (Some(holds), judged) => (
            if holds { Term::Verified } else { Term::Refuted },
            if judged.is_some() { words.judged } else { words.compared },
        ),
    };
    let script = result.script.as_ref().map(|script| format!("$ {script}"));
    let grounds = result.judged.as_ref().map(|grounds| format!("\n{}: {grounds}", words.grounds));
    let seen = [script, Some(result.seen.trim_end().to_owned()), grounds];
    let seen = Vec::from_iter(seen.into_iter().flatten()).join("\n");
    claim.with_term(Field::Grade, grade).with_code(Field::BuildRecord, how, &seen)
}
