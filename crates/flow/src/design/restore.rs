//! Restoring the design from a checkpoint.

use munjigi_protocol::{DesignFile, Revision, SavedDesign, Stage};

use super::amendment::Earlier;
use super::{Designer, Document};
use crate::Halt;
use crate::shared::Feedback;

impl Designer<'_> {
    /// `why` is what the person has asked for and the saved draft does not reflect yet.
    pub(super) async fn restore(
        &mut self,
        saved: SavedDesign,
        why: Vec<Feedback>,
    ) -> Result<Document, Halt> {
        let run = self.run;
        let is_draft = |revision: &Revision| saved.draft.as_ref() == Some(revision);

        self.memory.notes = saved.notes.iter().take(saved.heeded).cloned().collect();
        if run.tier().team_designs && self.intent.is_some() {
            self.team();
        }
        if let Some(approved) = &saved.approved {
            let document = Document {
                by_architect: is_draft(approved),
                spare: [&run.job.spare[..], &saved.spare].concat(),
                ..Document::of(run, approved.clone())?
            };
            if !saved.is_reopened {
                return Ok(document);
            }
            let shipped =
                run.saved.borrow().landings.iter().flat_map(|it| it.slices.clone()).collect();
            self.earlier = Some(Earlier { document, at_fault: Vec::new(), shipped });
        }

        run.enter(Stage::Design)?;
        let file = saved.draft.as_ref().map_or(DesignFile::Given, |draft| draft.file);
        let mut document = Document::read(run, file).await?;
        document.by_architect = is_draft(&document.revision);
        if !why.is_empty() {
            self.revise(&mut document, why).await?;
        } else if !saved.has_reached_gate && self.earlier.is_none() {
            if let Some(team) = &mut self.team {
                team.finish(&mut document).await?;
            } else if document.by_architect
                && let Some(rejection) =
                    self.judge(&run.attempt("design"), &document, document.errors()).await?
            {
                self.revise(&mut document, vec![Feedback::Rejected(rejection)]).await?;
            }
        }
        let approved = self.settle(document).await?;
        if let Some(amendment) = &approved.amendment {
            run.saved.borrow_mut().slices.retain(|slice| amendment.keeps_work_of(&slice.id));
        }
        Ok(approved)
    }
}
