//! From an intent or a file to a design that the person has approved.

mod architect;
mod fix;
mod gate;
mod write;

use munjigi_design::{Design, Problem};
use munjigi_model::text::slug;
use munjigi_model::{
    Choice, DesignFile, Ending, Evidence, Hash, Note, RepoPath, Revision, Stage, StepKey, Topic,
};

use self::architect::Architect;
pub(crate) use self::fix::of_fix;
use crate::feedback::Feedback;
use crate::interview::Intent;
use crate::run::Run;
use crate::{Halt, NamedDesign, Reopen, Steps};

pub(crate) struct Designer<'a> {
    architect: Architect<'a>,
}

impl<'a> Designer<'a> {
    pub(crate) fn new(intent: Option<Intent>, baseline: &'a [Evidence]) -> Self {
        Self { architect: Architect::new(intent, baseline) }
    }

    pub(crate) async fn first(
        &mut self,
        run: &Run<'_, impl Steps>,
        why: Vec<Feedback>,
    ) -> Result<Document, Halt> {
        run.enter(Stage::Design).await?;
        let document = if self.architect.has_intent() {
            self.architect.draft(run, None, why).await?
        } else {
            Document::read(run, DesignFile::Given).await?
        };
        self.settle(run, document).await
    }

    pub(crate) async fn reopen(
        &mut self,
        run: &Run<'_, impl Steps>,
        frozen: Document,
        by: Reopen,
    ) -> Result<Document, Halt> {
        run.enter(Stage::Design).await?;
        let mut document = Document::read(run, frozen.revision.file).await?;
        if let Reopen::Architect(why) = by {
            document = self.architect.draft(run, Some(document), why).await?;
        }
        self.settle(run, document).await
    }

    /// The design gate, until the person approves the very text that it showed.
    async fn settle(
        &mut self,
        run: &Run<'_, impl Steps>,
        mut document: Document,
    ) -> Result<Document, Halt> {
        loop {
            let file = document.revision.file;
            let errors = document.errors();
            if errors.is_empty() && !document.design.is_complete() && file == DesignFile::Given {
                let why = vec![Feedback::Incomplete];
                document = self.architect.draft(run, Some(document), why).await?;
                continue;
            }
            let key = run.attempt("gate/design");
            let answer = if errors.is_empty() && document.design.is_complete() {
                let review = self.architect.review_of(&document);
                let topic = Topic::Design(gate::describe(run, &document, review));
                run.ask(
                    key.clone(),
                    topic,
                    [Choice::Approve, Choice::Change, Choice::Edit, Choice::Widen],
                )
                .await?
            } else {
                let (revision, problems) = (document.revision.clone(), document.all_problems());
                let topic = Topic::BrokenDesign { revision, problems };
                run.ask(key.clone(), topic, [Choice::Edit, Choice::Change]).await?
            };
            document = match answer.choice {
                Choice::Approve | Choice::Widen => {
                    document.spare =
                        [run.job.spare.clone(), answer.folders().unwrap_or_default()].concat();
                    let design = document.revision.hash.clone();
                    run.steps.note(key.join("frozen"), Note::Frozen { design }).await?;
                    return Ok(document);
                }
                Choice::Change => {
                    let why = answer.note.map(Feedback::Person).into_iter().collect();
                    self.architect.draft(run, Some(document), why).await?
                }
                _ => Document::read(run, file).await?,
            };
        }
    }
}

pub(crate) async fn save(run: &Run<'_, impl Steps>, frozen: &Document) -> Result<Ending, Halt> {
    let path = run.steps.save_design(StepKey::new("save"), frozen.named()).await?;
    Ok(Ending::Saved { path })
}

/// One revision of the design, read.
pub(crate) struct Document {
    pub(crate) revision: Revision,
    pub(crate) text: String,
    pub(crate) design: Design,
    /// Written by the architect and not touched by the person since.
    pub(crate) by_architect: bool,
    /// Written by munjigi, and approved by nobody.
    pub(crate) is_fix: bool,
    /// Folders in which the person allows files beyond the design.
    pub(crate) spare: Vec<RepoPath>,
    problems: Vec<Problem>,
}

impl Document {
    async fn read(run: &Run<'_, impl Steps>, file: DesignFile) -> Result<Self, Halt> {
        let hash = run.steps.read_design(run.attempt("read-design"), file).await?;
        Self::of(run, file, hash).await
    }

    async fn of(run: &Run<'_, impl Steps>, file: DesignFile, hash: Hash) -> Result<Self, Halt> {
        let bytes = run.steps.blob(&hash).await?;
        let reading = munjigi_design::read(&bytes);
        Ok(Self {
            revision: Revision { file, hash },
            text: munjigi_design::decode(&bytes).unwrap_or_default(),
            design: reading.design,
            by_architect: false,
            is_fix: false,
            spare: Vec::new(),
            problems: reading.problems,
        })
    }

    fn errors(&self) -> Vec<String> {
        let is_error = |problem: &&Problem| problem.severity == munjigi_design::Severity::Error;
        self.problems.iter().filter(is_error).map(describe).collect()
    }

    fn all_problems(&self) -> Vec<String> {
        self.problems.iter().map(describe).collect()
    }

    pub(crate) fn named(&self) -> NamedDesign<'_> {
        let name = Some(slug(&self.design.title, 48)).filter(|name| !name.is_empty());
        NamedDesign { revision: &self.revision, name: name.unwrap_or_else(|| "design".to_owned()) }
    }
}

fn describe(problem: &Problem) -> String {
    format!("line {}: {}; {}", problem.line, problem.message, problem.hint)
}
