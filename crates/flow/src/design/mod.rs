//! From an intent or a file to a design that the person has approved.
//!
//! `sizing` decides who writes it: one `architect`, or a `team`. The critic and a team's `panel`
//! review it, and `gate` says what the person is shown. A `fix` gets a design that code writes.
//! When an approved design changes, `amendment` says which slices are built again.

pub(crate) mod amendment;
mod architect;
mod comments;
mod document;
mod fault;
mod fix;
mod gate;
pub(crate) mod held;
mod memory;
mod panel;
mod restore;
mod sizing;
mod team;
mod ticket;
pub(crate) mod write;

use futures_util::FutureExt;
use munjigi_protocol::step::SaveDesign;
use munjigi_protocol::{
    Answer, Choice, DesignFile, DesignNotices, Ending, Hash, Moment, Note, Question, Review, Stage,
    StepKey, Topic,
};

use self::amendment::Earlier;
pub use self::comments::design_note;
pub(crate) use self::document::Document;
use self::fault::Fault;
pub(crate) use self::fix::of_fix;
use self::memory::Memory;
use self::panel::Panel;
use self::sizing::Commission;
use self::team::Team;
use crate::Halt;
use crate::interview::Intent;
use crate::shared::agent::critic::{Critic, Subject};
use crate::shared::agent::guide::Guide;
use crate::shared::{Feedback, Findings, Reopen, Run};

pub(crate) struct Designer<'a> {
    run: &'a Run<'a>,
    intent: Option<Intent>,
    /// The lone architect's memory.
    memory: Memory,
    /// Once there is a team, its own architect writes.
    team: Option<Team<'a>>,
    critic: Critic,
    panel: Panel,
    /// What the plan reviewer or the panel has found.
    findings: Findings,
    /// Their latest review, with the hash of the text that they read.
    review: Option<(Hash, Review)>,
    /// The approved revision, while it is being changed.
    earlier: Option<Earlier>,
}

impl<'a> Designer<'a> {
    pub(crate) fn new(run: &'a Run<'a>, intent: Option<Intent>) -> Self {
        Self {
            run,
            intent,
            memory: Memory::default(),
            team: None,
            critic: Critic::default(),
            panel: Panel::new(),
            findings: Findings::default(),
            review: None,
            earlier: None,
        }
    }

    pub(crate) async fn first(&mut self, mut why: Vec<Feedback>) -> Result<Document, Halt> {
        let run = self.run;
        let saved = std::mem::take(&mut run.saved.borrow_mut().design);
        why.extend(saved.notes.iter().skip(saved.heeded).cloned().map(Feedback::Person));
        let has_text = saved.draft.is_some() || saved.approved.is_some();
        if has_text || self.intent.is_none() && !why.is_empty() {
            return self.restore(saved, why).await;
        }
        let Some(intent) = &self.intent else {
            run.enter(Stage::Design)?;
            return self.settle(Document::read(run, DesignFile::Given).await?).await;
        };
        let commission = sizing::commission(run, intent).await?;
        ticket::confirm_base(run).await?;
        let mut document = match commission {
            None => {
                run.enter(Stage::Design)?;
                self.draft(None, why).await?
            }
            Some(commission) => self.team_for(commission).draft().boxed_local().await?,
        };
        self.criticise(&mut document, true).await?;
        if let Some(team) = &mut self.team {
            team.finish(&mut document).boxed_local().await?;
        }
        ticket::confirm_base(run).await?;
        self.settle(document).await
    }

    pub(crate) async fn reopen(&mut self, earlier: Earlier, by: Reopen) -> Result<Document, Halt> {
        self.run.enter(Stage::Design)?;
        let mut document = earlier.document.reread(self.run).await?;
        self.earlier = Some(earlier);
        match by {
            Reopen::Person | Reopen::Checks => {}
            Reopen::Architect(why) => self.revise(&mut document, why).await?,
            Reopen::Research(questions, why) => {
                self.team().research(&questions).await?;
                self.revise(&mut document, why).await?;
            }
            Reopen::Walkthrough => self.team().decide(&mut document).await?,
        }
        self.settle(document).await
    }

    /// The team. If none wrote the design, this makes one that has only an architect.
    fn team(&mut self) -> &mut Team<'a> {
        self.team_for(Commission::default())
    }

    fn team_for(&mut self, commission: Commission) -> &mut Team<'a> {
        let new =
            || Team::new(self.run, self.intent.clone(), commission, self.memory.handed_over());
        self.team.get_or_insert_with(new)
    }

    async fn revise(&mut self, document: &mut Document, why: Vec<Feedback>) -> Result<(), Halt> {
        match &mut self.team {
            Some(team) => team.revise(document, why).boxed_local().await?,
            None => *document = self.draft(Some(document.clone()), why).boxed_local().await?,
        }
        Ok(())
    }

    /// Has the critic read the design. If `may_revise`, it is revised until the critic names no
    /// failure. A text that the person wrote is never changed.
    async fn criticise(&mut self, document: &mut Document, may_revise: bool) -> Result<(), Halt> {
        loop {
            let subject = Subject {
                hash: &document.revision.hash,
                tree: &self.run.base,
                intent: self.intent.as_ref(),
                design: &document.text,
                patch: None,
            };
            let failures = self.critic.read(self.run, subject).await?;
            if failures.is_empty() || !may_revise || !document.by_architect {
                return Ok(());
            }
            self.revise(document, vec![Feedback::Failures(failures)]).await?;
        }
    }

    /// Asks at the design gate until the person approves the exact text that it showed.
    ///
    /// While the person refines a team's draft, nobody is paid to read each version. The one that
    /// they approve is read then, and their approval stands if that leaves it as it is.
    async fn settle(&mut self, mut document: Document) -> Result<Document, Halt> {
        let run = self.run;
        let mut guide = Guide::at(run, Moment::Design);
        let mut is_refining = false;
        let mut approval: Option<(Hash, Answer)> = None;
        loop {
            let is_given = document.revision.file == DesignFile::Given;
            if is_given && document.errors().is_empty() && !document.design.is_complete() {
                self.revise(&mut document, vec![Feedback::Incomplete]).await?;
                continue;
            }
            if document.can_be_approved() {
                // A team's design has had its coherence pass, so the person decides what to do
                // about a failure.
                self.criticise(&mut document, self.team.is_none()).await?;
            }
            let awaits_readers = is_refining && self.review_of(&document).is_none();
            let needs_panel =
                document.can_be_approved() && run.tier().design_panel && !awaits_readers;
            if needs_panel && !self.passes_panel(&mut document).await? {
                continue;
            }
            document.amendment = self.earlier.as_ref().map(|earlier| earlier.amended_to(&document));
            let key = run.attempt("gate/design");
            let answer = match approval.take() {
                Some((approved, answer)) if approved == document.revision.hash => answer,
                _ if document.can_be_approved() => {
                    guide.walk(run, &document.text, &run.base, None, &[]).await?;
                    run.ask(key.clone(), self.gate(&document, awaits_readers)).await?
                }
                _ => run.ask(key.clone(), document.broken()).await?,
            };
            match answer.choice {
                Choice::Approve | Choice::Widen if awaits_readers => {
                    (approval, is_refining) =
                        (Some((document.revision.hash.clone(), answer)), false);
                    self.team().conclude(&mut document).boxed_local().await?;
                }
                Choice::Approve | Choice::Widen => {
                    document.spare =
                        [run.job.spare.clone(), answer.folders().unwrap_or_default()].concat();
                    let design = document.revision.hash.clone();
                    run.note(key.join("frozen"), Note::Frozen { design })?;
                    return Ok(document);
                }
                _ if self.is_teams_draft() => {
                    is_refining = true;
                    self.team().refine(&mut document, &answer).boxed_local().await?;
                }
                Choice::Change => {
                    let mut why = Vec::from_iter(design_note(&answer).map(Feedback::Person));
                    why.extend(Feedback::of_open(self.findings.open.clone()));
                    self.revise(&mut document, why).await?;
                }
                _ => document = document.reread(run).await?,
            }
        }
    }

    fn review_of(&self, document: &Document) -> Option<Review> {
        let (hash, review) = self.review.as_ref()?;
        (*hash == document.revision.hash).then(|| review.clone())
    }

    /// Whether a team is writing the design, and the person has approved no revision of it yet.
    fn is_teams_draft(&self) -> bool {
        self.team.is_some() && self.intent.is_some() && self.earlier.is_none()
    }

    fn gate(&mut self, document: &Document, awaits_readers: bool) -> Question {
        let of_team = self.team.as_mut().map(|team| team.notices(document)).unwrap_or_default();
        let (critique, amendment) = (self.critic.last_word(), document.amendment.clone());
        let notices = DesignNotices { awaits_readers, critique, amendment, ..of_team };
        let may_decide = self.is_teams_draft() && !notices.on_hold.is_empty();
        let gate = gate::describe(self.run, document, self.review_of(document), notices);
        Question::from(Topic::Design(gate.into()))
            .only_if(Choice::Team, self.is_teams_draft())
            .only_if(Choice::Decide, may_decide)
    }
}

pub(crate) async fn save(run: &Run<'_>, frozen: &Document) -> Result<Ending, Halt> {
    let path = run.step(StepKey::new("save"), SaveDesign { design: frozen.named() }).await?;
    Ok(Ending::Saved { path })
}
