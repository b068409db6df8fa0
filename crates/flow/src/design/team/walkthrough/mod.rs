//! Taking the person through the open issues, one question for each. Each issue's status is kept in
//! the design.

mod card;

use munjigi_design::{Design, Field, Phrases, Record, Term};
use munjigi_facets::Prompt;
use munjigi_protocol::{Answer, Choice, Phase, Stage, TeamNote};
use serde_json::{Value, json};

use self::card::OpenIssue;
use super::{Focus, Team, issues};
use crate::Halt;
use crate::design::Document;
use crate::shared::answers::issue::{Inquest, IssueBrief};
use crate::shared::{Feedback, agent};

impl Team<'_> {
    /// As `walk`, but the issues that are on hold are asked about too.
    pub(super) async fn walk_again(&mut self, document: &mut Document) -> Result<(), Halt> {
        let (mut design, language) = (document.design.clone(), self.run.job.language);
        for (index, issue) in design.issues().into_iter().enumerate() {
            if issue.term(Field::Status) == Some(Term::OnHold) {
                design.set_issue(index, issue.with_term(Field::Status, Term::Pending), language);
            }
        }
        self.amend(document, design).await?;
        self.walk(document).await
    }

    /// All the decisions go into the design in one revision.
    pub(super) async fn walk(&mut self, document: &mut Document) -> Result<(), Halt> {
        let (language, words) = (self.run.job.language, Phrases::of(self.run.job.language));
        let mut decided = Vec::new();
        if !pending(&document.design).is_empty() {
            self.run.enter(Stage::Team(Phase::Walkthrough))?;
        }
        while let Some((index, _)) = pending(&document.design).into_iter().next() {
            let (brief, Answer { choice, note, .. }) = self.take_up(document, index).await?;
            let mut design = document.design.clone();
            let issue = design.issues().swap_remove(index);
            let mut update = |issue| design.set_issue(index, issue, language);
            let mut decide = |issue: Record, decision: String| {
                decided.push(format!("{}: {decision}", issue.title));
                issues::resolved(issue, &decision)
            };
            match choice {
                Choice::Suggested(number) => {
                    let option = issues::option(&brief.options[number - 1]);
                    update(decide(issue, with_note(&option, &note)));
                }
                Choice::Other | Choice::Change => update(decide(issue, note.unwrap_or_default())),
                Choice::Confirm | Choice::Accept => {
                    let yes =
                        if choice == Choice::Accept { words.accepted } else { words.confirmed };
                    // A note with a yes may state a condition, so the architect must see it.
                    match note {
                        Some(_) => update(decide(issue, with_note(yes, &note))),
                        None => update(issues::resolved(issue, yes)),
                    }
                }
                Choice::Redesign => {
                    let why = with_note(words.redesign, &note);
                    update(issues::held(issues::decide_first(issue), &why));
                }
                Choice::Defer => update(issues::held(issue, &with_note(words.deferred, &note))),
                Choice::Skip => update(issues::held(issue, words.skipped)),
                Choice::Drop => design.remove_issue(index),
                Choice::Stop => {
                    for (index, issue) in pending(&design) {
                        design.set_issue(index, issues::held(issue, words.stopped), language);
                    }
                }
                _ => {
                    self.reread(document).await?;
                    continue;
                }
            }
            self.amend(document, design).await?;
        }
        if decided.is_empty() {
            return Ok(());
        }
        self.revise(document, vec![Feedback::Decided(decided)]).await
    }

    /// Asks about an issue until the person has an answer to it. Gives that, with the brief that
    /// they saw last.
    async fn take_up(
        &mut self,
        document: &mut Document,
        index: usize,
    ) -> Result<(IssueBrief, Answer), Halt> {
        let title = document.design.issues().swap_remove(index).title;
        let brief = match self.architect.briefs.get(&title) {
            Some(brief) => brief.clone(),
            None => self.investigate(document, index, Value::Null, None).await?,
        };
        let mut issue = OpenIssue { index, brief, is_kept: false, is_discussed: false };
        loop {
            let key = self.run.attempt("issue");
            let question = issue.question(self, &key, document).await?;
            let Answer { choice, note, .. } = self.run.ask(key.join("question"), question).await?;
            match choice {
                Choice::Keep => issue.is_kept = true,
                Choice::Discuss => {
                    issue.brief = self.investigate(document, index, Value::Null, note).await?;
                    issue.is_discussed = true;
                }
                Choice::Team => {
                    let question = with_note(&format!("{title} {}", issue.brief.why), &note);
                    let focus = Focus { question: &question, design: &document.text };
                    if let Some(debate) = self.convene(Some(focus)).await? {
                        issue.brief =
                            self.investigate(document, index, json!(debate), note).await?;
                    }
                    issue.is_discussed = true;
                }
                _ => return Ok((issue.brief, Answer::new(choice, note))),
            }
        }
    }

    /// Has the lead look into an issue. Further issues that it finds are put on hold, so that this
    /// walkthrough ends.
    async fn investigate(
        &mut self,
        document: &mut Document,
        index: usize,
        debate: Value,
        said: Option<String>,
    ) -> Result<IssueBrief, Halt> {
        let (run, key) = (self.run, self.run.attempt("investigation"));
        let mut design = document.design.clone();
        let issue = design.issues().swap_remove(index);
        let facts =
            json!({"issue": issue.title, "design": document.text, "members": debate, "said": said});
        let mut call = self.call(Prompt::Investigator, facts);
        let inquest: Inquest = call.answer(run, key.join("lead"), agent::any).await?;
        let brief = IssueBrief { title: issue.title.clone(), ..inquest.issue };

        design.set_issue(index, issues::briefed(issue, &brief, &design), run.job.language);
        let titles = self.file_follow_ups(&mut design, inquest.follow_ups, &brief.title);
        if !titles.is_empty() {
            run.note_team(key.join("follow-ups"), TeamNote::FollowUps { titles })?;
        }
        self.architect.briefs.insert(brief.title.clone(), brief.clone());
        self.amend(document, design).await?;
        Ok(brief)
    }
}

fn with_note(text: &str, note: &Option<String>) -> String {
    note.as_ref().map_or(text.to_owned(), |note| format!("{text} — {note}"))
}

fn pending(design: &Design) -> Vec<(usize, Record)> {
    let is_pending =
        |issue: &Record| issue.is_open() && issue.term(Field::Status) != Some(Term::OnHold);
    design.issues().into_iter().enumerate().filter(|(_, issue)| is_pending(issue)).collect()
}
