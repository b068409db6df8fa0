//! Checking a draft against every rule that code can check. The architect gets one try at each
//! fault, and then the person is asked.

use futures_util::FutureExt;
use munjigi_design::Severity;
use munjigi_protocol::{Choice, Question, Reason, Rejection, StepKey, Topic};

use super::{Team, slicing};
use crate::Halt;
use crate::design::Document;
use crate::shared::Feedback;

struct Item {
    /// Identifies the fault even when its line number changes.
    id: String,
    text: Reason,
    /// Such an item keeps the design from being approved, so it cannot be an open issue.
    breaks_format: bool,
}

impl Team<'_> {
    /// Has the architect revise the design, and mend whatever rules that breaks.
    pub(crate) async fn revise(
        &mut self,
        document: &mut Document,
        why: Vec<Feedback>,
    ) -> Result<(), Halt> {
        *document = self.write(Some(document), why).boxed_local().await?;
        // The person is to see the reply to `why`, and not one about the repairs.
        let reply = self.architect.reply.clone();
        self.sweep(document).boxed_local().await?;
        self.architect.reply = reply;
        Ok(())
    }

    pub(super) async fn sweep(&mut self, document: &mut Document) -> Result<(), Halt> {
        let (mut tried, mut cycles) = (Vec::new(), 0);
        loop {
            let key = self.run.attempt("sweep");
            let items = self.failing(&key, document).await?;
            if items.is_empty() {
                return Ok(());
            }
            // Each repair might cause a new fault, so the person is asked after a few rounds.
            cycles = (cycles + 1) % (self.run.repair_limit() + 1);
            let (mut to_mend, mut notes) = (Vec::new(), Vec::new());
            let mut design = document.design.clone();
            for (number, Item { id, text, breaks_format }) in (1..).zip(items) {
                if tried.contains(&id) || cycles == 0 {
                    let reply = self.architect.reply.clone();
                    let topic = Topic::Unsettled { problem: text.clone(), reply };
                    let question = Question::from(topic).only_if(Choice::Defer, !breaks_format);
                    let answer = self.run.ask(key.join(number), question).await?;
                    if answer.choice == Choice::Defer {
                        self.file_unsettled(&mut design, &text);
                    }
                    if answer.choice != Choice::Retry {
                        self.architect.tolerated.push(id);
                        continue;
                    }
                    notes.extend(answer.note.map(Feedback::Person));
                }
                tried.push(id);
                to_mend.push(text);
            }
            if design != document.design {
                self.amend(document, design).await?;
            }
            if !to_mend.is_empty() {
                let why = [vec![Feedback::Rejected(Rejection::Lint(to_mend))], notes].concat();
                *document = self.write(Some(document), why).await?;
            }
        }
    }

    /// The design's faults, less those that the person has chosen to leave.
    async fn failing(&self, key: &StepKey, document: &Document) -> Result<Vec<Item>, Halt> {
        let mut items = Vec::new();
        for error in document.problems.iter().filter(|it| it.severity == Severity::Error) {
            let id = error.message.to_string();
            items.push(Item { id, text: error.describe(), breaks_format: true });
        }
        let of_slices = slicing::problems(self.run, key, &document.design).await?;
        for fault in [self.architect.faults.clone(), of_slices].concat() {
            items.push(Item { id: fault.to_string(), text: fault.into(), breaks_format: false });
        }
        items.retain(|item| !self.architect.tolerated.contains(&item.id));
        Ok(items)
    }

    /// Reads the draft again after the person has edited it.
    pub(super) async fn reread(&mut self, document: &mut Document) -> Result<(), Halt> {
        let before = document.design.clone();
        *document = document.reread(self.run).await?;
        self.ask_until_readable(document).await?;
        self.heed(&before, &document.design);
        Ok(())
    }

    /// Asks until the design parses. Rewriting a text that was only partly read would lose some of
    /// the person's words.
    pub(super) async fn ask_until_readable(&mut self, document: &mut Document) -> Result<(), Halt> {
        while !document.errors().is_empty() && !document.by_architect {
            let answer = self.run.ask(self.run.attempt("broken"), document.broken()).await?;
            if answer.choice == Choice::Change {
                let errors = Feedback::Rejected(Rejection::Lint(document.errors()));
                self.revise(document, errors.and_note(answer.note)).await?;
            } else {
                *document = document.reread(self.run).await?;
            }
        }
        self.dossier.claims.skip_past(&document.design);
        Ok(())
    }
}
