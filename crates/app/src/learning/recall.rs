//! The little of earlier runs that bears on a new request.

use munjigi_protocol::{Lesson, Recalled};
use munjigi_text::Terms;

use crate::Store;

const RUNS: usize = 3;
const LESSONS: usize = 5;

impl Store {
    pub(crate) fn recall(&self, request: &str) -> Recalled {
        let (wanted, settled) = (Terms::of(request), self.settled().unwrap_or_default());
        let (mut runs, mut lessons) = (Vec::new(), Vec::new());
        for taught in self.taught() {
            let about =
                taught.recap.iter().map(|it| format!("{} {}", it.about, it.files.join(" ")));
            let of_run = wanted.likeness(&Terms::of(&about.collect::<String>()));
            runs.extend(taught.recap.map(|recap| (of_run, recap)));
            // What the person has made a rule of is in force, and what they have turned down is not.
            for lesson in taught.lessons.into_iter().filter(|lesson| !settled.covers(lesson)) {
                let file = lesson.file.as_deref().unwrap_or("");
                let said = format!("{} {} {file}", lesson.text, lesson.fix);
                lessons.push((wanted.likeness(&Terms::of(&said)) + of_run / 2.0, lesson));
            }
        }
        let is_same = |a: &Lesson, b: &Lesson| Terms::of(&a.text).is_like(&Terms::of(&b.text));
        Recalled {
            runs: best(runs, RUNS, |a, b| a.about == b.about),
            lessons: best(lessons, LESSONS, is_same),
        }
    }
}

/// Among equals the newest comes first.
fn best<T>(mut scored: Vec<(f64, T)>, count: usize, is_same: impl Fn(&T, &T) -> bool) -> Vec<T> {
    scored.retain(|(score, _)| *score > 0.0);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<T> = Vec::new();
    for (_, item) in scored {
        if kept.len() < count && !kept.iter().any(|other| is_same(other, &item)) {
            kept.push(item);
        }
    }
    kept
}
