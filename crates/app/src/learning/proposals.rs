//! Lessons that have come up twice, and what the person has made of them.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use munjigi_protocol::{Hash, Lesson, LessonSource, Role, RunId};
use munjigi_text::Terms;
use serde::{Deserialize, Serialize};

use crate::store::write_whole;
use crate::{Error, Store};

/// Lessons are compared in pairs, so only this many of the newest are considered.
const LESSONS: usize = 2000;

pub struct ProposedRule {
    pub id: String,
    pub rule: String,
    pub roles: Vec<Role>,
    /// Oldest first.
    pub cases: Vec<Case>,
}

#[derive(Serialize)]
pub struct Case {
    pub run: RunId,
    #[serde(flatten)]
    pub lesson: Lesson,
}

/// The proposals that the person has accepted or rejected. Neither comes back.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settled {
    pub lessons: Vec<Lesson>,
    /// For each sensor, how many cases it had then.
    pub sensors: BTreeMap<String, usize>,
}

impl Settled {
    pub(super) fn covers(&self, lesson: &Lesson) -> bool {
        self.lessons.iter().any(|settled| Point::of(settled).is_like(&Point::of(lesson)))
    }
}

/// What a lesson says, apart from where it was learnt.
struct Point {
    problem: Terms,
    whole: Terms,
}

impl Point {
    fn of(lesson: &Lesson) -> Self {
        let place = Terms::of(lesson.file.as_deref().unwrap_or(""));
        let terms = |text: &str| Terms::of(text).without(&place);
        let whole = terms(&format!("{} {}", lesson.text, lesson.fix));
        Self { problem: terms(&lesson.text), whole }
    }

    fn is_like(&self, other: &Self) -> bool {
        self.problem.is_like(&other.problem)
            || (self.problem.likeness(&other.problem) > 0.0 && self.whole.is_like(&other.whole))
    }
}

impl Store {
    /// Every draft, oldest first.
    pub fn lessons(&self) -> Vec<Case> {
        let oldest_first = self.taught().into_iter().rev();
        let cases = oldest_first.flat_map(|it| {
            it.lessons.into_iter().map(move |lesson| Case { run: it.run.clone(), lesson })
        });
        cases.collect()
    }

    pub fn proposals(&self) -> Result<Vec<ProposedRule>, Error> {
        let settled = Vec::from_iter(self.settled()?.lessons.iter().map(Point::of));
        let mut all = self.lessons();
        let mut groups: Vec<(Point, Vec<Case>)> = Vec::new();
        for case in all.split_off(all.len().saturating_sub(LESSONS)) {
            let point = Point::of(&case.lesson);
            if settled.iter().any(|other| other.is_like(&point)) {
                continue;
            }
            match groups.iter_mut().find(|(first, _)| first.is_like(&point)) {
                Some((_, cases)) if cases.iter().any(|other| is_one_case(other, &case)) => {}
                Some((_, cases)) => cases.push(case),
                None => groups.push((point, vec![case])),
            }
        }
        Ok(groups.into_iter().filter_map(|(_, cases)| ProposedRule::of(cases)).collect())
    }

    pub fn settled(&self) -> Result<Settled, Error> {
        let path = self.settled_file();
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Settled::default()),
            read => serde_json::from_slice(&read.map_err(Error::at(&path))?)
                .map_err(|error| Error::SettledUnreadable { path, why: error.to_string() }),
        }
    }

    pub fn settle(&self, change: impl FnOnce(&mut Settled)) -> Result<(), Error> {
        let (path, mut settled) = (self.settled_file(), self.settled()?);
        change(&mut settled);
        write_whole(&path, &format!("{:#}", serde_json::json!(settled)))
    }

    fn settled_file(&self) -> PathBuf {
        self.repository.common_dir.join("munjigi/settled.json")
    }
}

/// A finding counts as one case, though two reviewers or two rounds raise it on the same slice, or
/// the person asks for it to be mended.
fn is_one_case(a: &Case, b: &Case) -> bool {
    let is_finding = |case: &Case| case.lesson.source == LessonSource::Finding;
    let slices = a.lesson.slice.as_ref().zip(b.lesson.slice.as_ref());
    a.run == b.run && slices.is_none_or(|(a, b)| a == b) && (is_finding(a) || is_finding(b))
}

/// A rule made of a reviewer's finding.
fn against(Lesson { text, fix, .. }: &Lesson) -> String {
    let lead = "Do not repeat this fault, which reviews have found more than once";
    let mended = if fix.is_empty() { String::new() } else { format!(" What mends it: {fix}") };
    format!("{lead}: \"{text}\"{mended}")
}

impl ProposedRule {
    /// The person's own words make the best rule.
    fn of(cases: Vec<Case>) -> Option<Self> {
        let [first, .., last] = &cases[..] else { return None };
        let said = cases.iter().rfind(|case| case.lesson.source == LessonSource::Correction);
        let rule = said.map_or_else(|| against(&last.lesson), |case| case.lesson.text.clone());
        let mut roles = Vec::from_iter(cases.iter().map(|case| case.lesson.role));
        roles.sort();
        roles.dedup();
        // The id covers the rule's words, so a newer case cannot change what the person accepts.
        let id = Hash::of_json(&(&first.run, &rule, &roles)).as_str()[..6].to_owned();
        Some(Self { id, rule, roles, cases })
    }
}
