//! Open issues as the document records them.

use std::collections::BTreeMap;

use munjigi_design::{Design, Field, Phrases, Prose, Record, Section, Term, Value};
use munjigi_messages::translate;
use munjigi_protocol::{Category, Language, Reason, SliceId};
use munjigi_text::{one_line, shorten};

use super::Team;
use crate::design::write::list;
use crate::shared::answers::given;
use crate::shared::answers::interview::Offer;
use crate::shared::answers::issue::{Disposition, IssueBrief};
use crate::shared::answers::synthesis::{Classifier, Synthesis};

/// The latest brief for each issue, by its title.
pub(super) type Briefs = BTreeMap<String, IssueBrief>;

impl Team<'_> {
    /// Adds the issue, or brings it up to date if it is open. No agent can close or reopen one.
    pub(super) fn file_issue(&mut self, design: &mut Design, brief: &IssueBrief) {
        let (new, language) = (new_record(design, brief), self.run.job.language);
        let earlier = self.architect.briefs.insert(new.title.clone(), brief.clone());
        match design.issues().into_iter().enumerate().find(|(_, issue)| issue.title == new.title) {
            Some((index, mut issue)) if issue.is_open() => {
                // An agent's earlier text is replaced by its later one, but text that the person
                // has edited stays.
                if let Some(earlier) = earlier.map(|earlier| new_record(design, &earlier)) {
                    if issue.notes.as_str().trim() == earlier.notes.as_str().trim() {
                        issue.notes = new.notes;
                    }
                    if issue.text(Field::Investigation) == earlier.text(Field::Investigation) {
                        issue.fields.remove(&Field::Investigation);
                    }
                }
                design.set_issue(index, briefed(issue, brief, design), language);
            }
            Some(_) => {}
            None => design.add_issue(new, language),
        }
    }

    /// Adds the issues that came up under `parent`, on hold. Gives the titles of those that are new.
    pub(super) fn file_follow_ups(
        &mut self,
        design: &mut Design,
        briefs: Vec<IssueBrief>,
        parent: &str,
    ) -> Vec<String> {
        let (language, mut titles) = (self.run.job.language, Vec::new());
        for brief in briefs {
            let issue = held(new_record(design, &brief), Phrases::of(language).follow_up);
            if design.issues().iter().all(|known| known.title != issue.title) {
                titles.push(issue.title.clone());
                self.architect.briefs.insert(issue.title.clone(), brief);
                design.add_issue(issue.with(Field::Parent, parent), language);
            }
        }
        titles
    }

    pub(super) fn file_unsettled(&mut self, design: &mut Design, problem: &Reason) {
        let problem = one_line(&translate(problem, self.run.job.language).replace('§', ""));
        self.file_issue(design, &risk(shorten(&problem, 70), problem));
    }

    /// Issues for two risks that the person must accept knowingly: a cause that was never
    /// reproduced, and a classifier model at run time.
    pub(super) fn risks_to_accept(&self, answer: &Synthesis) -> Vec<IssueBrief> {
        let (language, mut risks) = (self.run.job.language, Vec::new());
        let words = Phrases::of(language);
        if self.dossier.reproduction.as_ref().is_some_and(|it| !it.is_confirmed) {
            let anchor = Section::Reproduction.anchor(language);
            risks.push(risk(
                words.hypothesis.into(),
                format!("{} ({anchor})", words.hypothesis_why),
            ));
        }
        for Classifier { title, why, .. } in &answer.classifiers {
            risks.push(risk(format!("{} — {title}", words.classifier), why.clone()));
        }
        risks
    }
}

/// An open issue with no Disposition holds back every slice. This writes that into the design.
pub(super) fn give_dispositions(design: &mut Design, language: Language) {
    for (index, issue) in design.issues().into_iter().enumerate() {
        if issue.is_open() && issue.term(Field::Disposition).is_none() {
            design.set_issue(index, decide_first(issue), language);
        }
    }
}

pub(super) fn resolved(mut issue: Record, decision: &str) -> Record {
    clear_disposition(&mut issue);
    appended(issue, Field::Reason, decision).with_term(Field::Status, Term::Resolved)
}

pub(super) fn held(issue: Record, why: &str) -> Record {
    appended(issue, Field::Reason, why).with_term(Field::Status, Term::OnHold)
}

/// Makes the issue hold back every slice, unless it already holds back some.
pub(super) fn decide_first(mut issue: Record) -> Record {
    if issue.term(Field::Disposition) == Some(Term::DecideFirst) {
        return issue;
    }
    clear_disposition(&mut issue);
    issue
        .with_term(Field::Disposition, Term::DecideFirst)
        .with_term(Field::Reaches, Term::AllSlices)
}

/// Updates the issue from an agent's brief. Only the person may lift or narrow its hold on slices.
pub(super) fn briefed(mut issue: Record, brief: &IssueBrief, design: &Design) -> Record {
    let category = match brief.category {
        Category::Decision => "UD",
        Category::Clarification => "UC",
        Category::Alternatives => "UA",
        Category::Risk => "UR",
    };
    issue =
        appended(issue.with(Field::Category, category), Field::Investigation, &brief.investigation);
    let are_known =
        |ids: &[SliceId]| ids.iter().all(|id| design.slices.iter().any(|it| it.id == *id));
    let is_held = issue.term(Field::Disposition) == Some(Term::DecideFirst);
    let is_stale =
        matches!(issue.fields.get(&Field::Reaches), Some(Value::Slices(ids)) if !are_known(ids));
    if is_held && !is_stale {
        return issue;
    }
    clear_disposition(&mut issue);
    match (brief.disposition, given(&brief.rule)) {
        (Disposition::Unrelated, _) if !is_held => {
            issue.with_term(Field::Disposition, Term::Unrelated)
        }
        (Disposition::BuilderDecides, Some(rule)) if !is_held => {
            issue.with_term(Field::Disposition, Term::Discretion).with(Field::DiscretionRule, rule)
        }
        _ => {
            issue = decide_first(issue);
            if !brief.reaches.is_empty() && are_known(&brief.reaches) {
                issue.fields.insert(Field::Reaches, Value::Slices(brief.reaches.clone()));
            }
            issue
        }
    }
}

/// Adds `text` to the field and keeps what is there, since that may be the person's words.
fn appended(issue: Record, field: Field, text: &str) -> Record {
    let (earlier, text) = (issue.text(field).unwrap_or("").to_owned(), one_line(text));
    match earlier.as_str() {
        _ if earlier.contains(&text) => issue,
        "" => issue.with(field, &text),
        _ => issue.with(field, &format!("{earlier} → {text}")),
    }
}

pub(super) fn option(Offer { label, detail }: &Offer) -> String {
    match detail.trim() {
        "" => label.to_owned(),
        detail => format!("{label} — {detail}"),
    }
}

fn new_record(design: &Design, brief: &IssueBrief) -> Record {
    let options = brief.options.iter().map(option);
    let notes =
        Prose::from_agent(&format!("{}\n\n{}", brief.why.trim(), list(&Vec::from_iter(options))));
    let issue = Record { notes, ..Record::titled(&brief.title) };
    briefed(issue.with_term(Field::Status, Term::Pending), brief, design)
}

fn clear_disposition(issue: &mut Record) {
    for field in [Field::Disposition, Field::DiscretionRule, Field::Reaches] {
        issue.fields.remove(&field);
    }
}

fn risk(title: String, why: String) -> IssueBrief {
    IssueBrief { title, category: Category::Risk, why, ..IssueBrief::default() }
}
