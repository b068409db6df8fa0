//! One revision of the design, parsed.

use munjigi_design::{Design, Hint, Mistake, Problem, Rule, Section, Severity};
use munjigi_protocol::step::{NamedDesign, ReadDesign, WriteDesign};
use munjigi_protocol::{
    Amendment, DesignFile, Reason, RepoPath, Revision, SliceId, StepKey, Topic,
};
use munjigi_text::slug;

use crate::Halt;
use crate::shared::Run;

#[derive(Clone)]
pub(crate) struct Document {
    pub(crate) revision: Revision,
    pub(crate) text: String,
    pub(crate) design: Design,
    /// Written by the architect and not touched by the person since.
    pub(crate) by_architect: bool,
    /// Whether munjigi wrote it for a fix, in which case nobody approves it.
    pub(crate) is_fix: bool,
    /// Folders in which the person allows files beyond the design.
    pub(crate) spare: Vec<RepoPath>,
    /// The slices that are in `text`, but that an open issue has taken out of `design`.
    pub(crate) held: Vec<SliceId>,
    /// How it differs from the revision that was being built.
    pub(crate) amendment: Option<Amendment>,
    pub(crate) problems: Vec<Problem>,
}

impl Document {
    pub(crate) async fn read(run: &Run<'_>, file: DesignFile) -> Result<Self, Halt> {
        Self::of(run, run.step(run.attempt("read-design"), ReadDesign { file }).await?)
    }

    /// What this revision's file holds now, since the person may have edited it.
    pub(super) async fn reread(&self, run: &Run<'_>) -> Result<Self, Halt> {
        Self::read(run, self.revision.file).await
    }

    /// Makes `design` the run's draft, as a revision of the `current` text if there is one.
    pub(crate) async fn write(
        run: &Run<'_>,
        key: StepKey,
        current: Option<&Self>,
        mut design: Design,
    ) -> Result<Self, Halt> {
        if let Some(ticket) = &run.job.ticket {
            design.set_base_constraints(&ticket.constraints);
        }
        let text = match current {
            Some(current) => munjigi_design::rewrite(&current.text, &design, run.job.language),
            None => munjigi_design::render(&design, run.job.language),
        };
        let revision = run.step(key, WriteDesign { file: DesignFile::Draft, text }).await?;
        Ok(Self { by_architect: true, ..Self::of(run, revision)? })
    }

    pub(super) fn of(run: &Run<'_>, revision: Revision) -> Result<Self, Halt> {
        let bytes = run.steps.blob(&revision.hash)?;
        let mut reading = munjigi_design::read(&bytes);
        let constraints = run.job.ticket.as_ref().map(|ticket| ticket.constraints.as_str());
        reading.problems.extend(constraints.and_then(|text| altered(&reading.design, text)));
        Ok(Self {
            revision,
            text: munjigi_design::decode(&bytes).unwrap_or_default(),
            design: reading.design,
            by_architect: false,
            is_fix: false,
            spare: Vec::new(),
            held: Vec::new(),
            amendment: None,
            problems: reading.problems,
        })
    }

    pub(crate) fn errors(&self) -> Vec<Reason> {
        let is_error = |problem: &&Problem| problem.severity == Severity::Error;
        self.problems.iter().filter(is_error).map(Problem::describe).collect()
    }

    pub(super) fn can_be_approved(&self) -> bool {
        self.errors().is_empty() && self.design.is_complete()
    }

    pub(crate) fn all_problems(&self) -> Vec<Reason> {
        self.problems.iter().map(Problem::describe).collect()
    }

    pub(crate) fn broken(&self) -> Topic {
        Topic::BrokenDesign { revision: self.revision.clone(), problems: self.all_problems() }
    }

    pub(crate) fn named(&self) -> NamedDesign {
        let name = Some(slug(&self.design.title, 48)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| "design".to_owned());
        NamedDesign { revision: self.revision.clone(), name }
    }
}

fn altered(design: &Design, constraints: &str) -> Option<Problem> {
    let mut pinned = Design::default();
    pinned.set_base_constraints(constraints);
    let section = Section::BaseConstraints;
    (design.prose(section) != pinned.prose(section))
        .then(|| Problem::error(Rule::Ticket, 1, Mistake::BaseChanged(section), Hint::RestoreBase))
}
