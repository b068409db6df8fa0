//! A pull request between its opening and its merge.

use munjigi_app::Summary;
use munjigi_protocol::{CommentThread, Gate, PullChecks, PullNote, Setback, Stall, Standing};

use crate::events::Line;
use crate::events::Tone::{Bad, Good, Plain};
use crate::{Messages, literal, quoted, say};

pub(crate) fn awaiting(url: &str, words: Messages) -> String {
    say!(words, "pull-awaiting", url = literal(url))
}

/// A merge gate names them itself.
pub(crate) fn left_failing(summary: &Summary) -> Option<String> {
    if summary.open_questions().any(|it| it.question.topic.gate() == Some(Gate::Merge)) {
        return None;
    }
    let (jobs, words) = (&summary.outline.fail_on_base, Messages(summary.job.language));
    let jobs = names_of(&Vec::from_iter(jobs.iter().cloned()), words);
    (!jobs.is_empty()).then(|| say!(words, "status-fails-on-base", jobs))
}

/// `None` for what a question is about to say.
pub(crate) fn standing(standing: &Standing, words: Messages) -> Option<Line> {
    let some = |names: &[String]| names_of(names, words);
    let of_base = |names: &[String]| {
        (!names.is_empty()).then(|| say!(words, "pull-fails-on-base", jobs = some(names)))
    };
    let lines = |lines: [Option<String>; 2]| {
        lines.into_iter().flatten().reduce(|first, second| format!("{first}\n{second}"))
    };
    Some(match standing {
        Standing::Ready { checks: PullChecks { passed, fail_on_base }, .. } => {
            let passed =
                (!passed.is_empty()).then(|| say!(words, "pull-passes", jobs = some(passed)));
            let tone = if fail_on_base.is_empty() { Good } else { Plain };
            (tone, lines([passed, of_base(fail_on_base)])?)
        }
        Standing::Failed { jobs, fail_on_base, in_queue } => {
            let jobs = some(&Vec::from_iter(jobs.iter().map(|job| job.name.clone())));
            let failed = match in_queue {
                true => say!(words, "pull-thrown-out", jobs),
                false => say!(words, "pull-fails", jobs),
            };
            (Bad, lines([Some(failed), of_base(fail_on_base)])?)
        }
        Standing::Merged => (Good, say!(words, "pull-merged")),
        Standing::Behind(tip) => (Plain, say!(words, "pull-behind", commit = tip.id.short())),
        Standing::Unfinished(_)
        | Standing::ParentMerged
        | Standing::Pushed { .. }
        | Standing::Threads(_)
        | Standing::Spoken
        | Standing::Held(_) => return None,
    })
}

pub(crate) fn note(note: &PullNote, words: Messages) -> Option<Line> {
    Some(match note {
        PullNote::Awaiting { url } => (Plain, awaiting(url, words)),
        PullNote::Repairing { count, limit } => (Bad, say!(words, "pull-repairing", count, limit)),
        PullNote::Threads(threads) => {
            let place =
                |it: &CommentThread| format!("{} ({})", it.id, literal(&it.place.line.path));
            let threads = words.some_of(&Vec::from_iter(threads.iter().map(place)));
            (Plain, say!(words, "pull-threads", threads))
        }
        PullNote::ThreadsSettled(_) => return None,
        PullNote::StillQueued { url } => {
            (Bad, say!(words, "pull-still-queued", url = literal(url)))
        }
        PullNote::MergedWithout { branch } => (Bad, say!(words, "pull-merged-without", branch)),
        PullNote::Revising { .. } | PullNote::Unchanged { .. } | PullNote::Revised(_) => {
            return None;
        }
    })
}

pub(crate) fn question(url: &str, setback: &Setback, words: Messages) -> String {
    let url = literal(url);
    match setback {
        Setback::Failing { jobs, output, stall, said } => {
            let how = match stall {
                Stall::Limit(limit) => say!(words, "not_green-limit", limit),
                Stall::NothingChanged => say!(words, "not_green-unchanged"),
            };
            let said = (!said.is_empty()).then(|| say!(words, "stuck-says", said = quoted(said)));
            let (jobs, output) = (names_of(jobs, words), quoted(output));
            say!(words, "not_green-failing", url, jobs, how, output, said)
        }
        Setback::Unfinished { jobs } => {
            say!(words, "not_green-unfinished", url, jobs = names_of(jobs, words))
        }
        Setback::Pushed { head, files } => {
            let (commit, files) = (head.short(), crate::line(&say!(words, "land-files"), files));
            say!(words, "not_green-pushed", url, commit, files)
        }
        Setback::ReviewGoesOn { rounds } => say!(words, "not_green-review", url, rounds),
        Setback::KeepsFallingBehind { times } => say!(words, "not_green-behind", url, times),
        Setback::Held(reason) => {
            say!(words, "not_green-held", url, reason = quoted(&words.reason(reason)))
        }
    }
}

fn names_of(jobs: &[String], words: Messages) -> String {
    words.some_of(&Vec::from_iter(jobs.iter().map(literal)))
}
