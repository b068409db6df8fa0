//! Open issues as the document records them.

use munjigi_design::{Design, Field, Prose, Record, Section, Term, Value};
use munjigi_model::text::{one_line, shorten};
use munjigi_model::{Category, Language, SliceId};

use super::Dossier;
use super::scribe::Scribe;
use super::words::Words;
use crate::answers::given;
use crate::answers::issue::{Brief, Disposition};
use crate::answers::synthesis::Synthesis;
use crate::design::write::list;

/// Adds the issue, or brings it up to date if it is open. No agent can close one. Gives its title.
pub(super) fn file(design: &mut Design, brief: &Brief, language: Language) -> String {
    let new = new_record(design, brief);
    let title = new.title.clone();
    match design.issues().into_iter().enumerate().find(|(_, issue)| issue.title == title) {
        Some((index, issue)) if issue.is_open() => {
            design.set_issue(index, briefed(issue, brief, design), language);
        }
        Some(_) => {}
        None => design.add_issue(new, language),
    }
    title
}

/// `None` if there is such an issue already.
pub(super) fn file_follow_up(
    design: &mut Design,
    brief: &Brief,
    parent: &str,
    language: Language,
) -> Option<String> {
    let issue =
        held(new_record(design, brief), Words::of(language).follow_up).with(Field::Parent, parent);
    let title = issue.title.clone();
    let is_new = design.issues().iter().all(|known| known.title != title);
    is_new.then(|| design.add_issue(issue, language)).map(|()| title)
}

pub(super) fn file_unsettled(
    scribe: &mut Scribe<'_>,
    design: &mut Design,
    problem: &str,
    language: Language,
) {
    let problem = one_line(&problem.replace('§', ""));
    let brief = risk(shorten(&problem, 70), problem);
    scribe.briefs.insert(file(design, &brief, language), brief);
}

/// The person must knowingly accept a cause that was never seen, and a model at run time.
pub(super) fn raised_by_code(
    answer: &Synthesis,
    dossier: &Dossier,
    language: Language,
) -> Vec<Brief> {
    let words = Words::of(language);
    let guess = dossier.reproduction.iter().filter(|it| !it.is_confirmed).map(|_| {
        let why = format!("{} ({})", words.hypothesis_why, Section::Reproduction.anchor(language));
        risk(words.hypothesis.to_owned(), why)
    });
    let classifiers = answer.classifiers.iter();
    let models =
        classifiers.map(|it| risk(format!("{} — {}", words.classifier, it.title), it.why.clone()));
    guess.chain(models).collect()
}

/// An issue that says nothing holds back every slice, so the document may as well say that.
pub(super) fn give_dispositions(design: &mut Design, language: Language) {
    for (index, issue) in design.issues().into_iter().enumerate() {
        if issue.is_open() && issue.term(Field::Disposition).is_none() {
            let issue = issue.with_term(Field::Disposition, Term::DecideFirst);
            design.set_issue(index, issue.with_term(Field::Reaches, Term::AllSlices), language);
        }
    }
}

pub(super) fn resolved(mut issue: Record, decision: &str) -> Record {
    clear_disposition(&mut issue);
    issue.with_term(Field::Status, Term::Resolved).with(Field::Reason, &one_line(decision))
}

pub(super) fn held(issue: Record, why: &str) -> Record {
    issue.with_term(Field::Status, Term::OnHold).with(Field::Reason, &one_line(why))
}

pub(super) fn briefed(mut issue: Record, brief: &Brief, design: &Design) -> Record {
    clear_disposition(&mut issue);
    let category = match brief.category {
        Category::Decision => "UD",
        Category::Clarification => "UC",
        Category::Alternatives => "UA",
        Category::Risk => "UR",
    };
    issue = issue.with(Field::Category, category);
    if !brief.investigation.trim().is_empty() {
        issue = issue.with(Field::Investigation, &one_line(&brief.investigation));
    }
    let is_known = |id: &SliceId| design.slices.iter().any(|slice| slice.id == *id);
    match (brief.disposition, given(&brief.rule)) {
        (Disposition::Unrelated, _) => issue.with_term(Field::Disposition, Term::Unrelated),
        (Disposition::BuilderDecides, Some(rule)) => {
            issue.with_term(Field::Disposition, Term::Discretion).with(Field::DiscretionRule, rule)
        }
        _ => {
            issue = issue.with_term(Field::Reaches, Term::AllSlices);
            if !brief.reaches.is_empty() && brief.reaches.iter().all(is_known) {
                issue.fields.insert(Field::Reaches, Value::Slices(brief.reaches.clone()));
            }
            issue.with_term(Field::Disposition, Term::DecideFirst)
        }
    }
}

pub(super) fn option(label: &str, detail: &str) -> String {
    match detail.trim() {
        "" => label.to_owned(),
        detail => format!("{label} — {detail}"),
    }
}

fn new_record(design: &Design, brief: &Brief) -> Record {
    let options = brief.options.iter().map(|offer| option(&offer.label, &offer.detail));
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

fn risk(title: String, why: String) -> Brief {
    Brief {
        title,
        category: Category::Risk,
        why,
        investigation: String::new(),
        options: Vec::new(),
        recommendation: None,
        moot: None,
        disposition: Disposition::DecideFirst,
        rule: None,
        reaches: Vec::new(),
    }
}
