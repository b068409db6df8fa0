//! The questions and progress of a build with several slices or a team.

use munjigi_app::{SliceProgress, Summary};
use munjigi_protocol::{
    Assurance, BuildNote, ClaimResult, Grounds, Language, Milestone, QaDefect, QaEvidence, QaRerun,
    ReproductionOutcome, SliceId, SliceState,
};
use munjigi_text::{one_line, word};

use crate::events::Tone::{self, Bad, Good, Plain};
use crate::{
    Messages, Named, brief, id, listed, literal, padded, player, preceded, quoted, report, say,
    section,
};

/// `None` for a note that is only bookkeeping.
pub(super) fn note(note: &BuildNote, words: Messages) -> Option<(Tone, String)> {
    Some(match note {
        BuildNote::Planned { slices, .. } => {
            let kept = Vec::from_iter(slices.iter().filter(|it| it.is_kept).map(|it| &it.id));
            if kept.is_empty() {
                return None;
            }
            (Plain, say!(words, "kept-as-built", slices = words.some_of(&kept)))
        }
        BuildNote::State { .. } | BuildNote::Shipped(_) | BuildNote::Applying => return None,
        BuildNote::Stacked { landings } => {
            let slices = Vec::from_iter(landings.iter().flat_map(|it| &it.slices));
            (Good, say!(words, "stack-proved", slices = words.some_of(&slices)))
        }
        BuildNote::Milestone(reached) => (Good, milestone(reached, words)),
        BuildNote::Conflicted { files } => {
            (Bad, say!(words, "conflicted", files = words.some_of(files)))
        }
        BuildNote::Relocked { files } => {
            (Plain, say!(words, "relocked", files = words.some_of(files)))
        }
        BuildNote::Blamed { check } => (Bad, say!(words, "blamed", check = literal(check))),
        BuildNote::SentBack { role, problems } => {
            let problems = quoted(&words.reasons(problems));
            (Bad, say!(words, "answer-sent-back", role = words.name(role), problems))
        }
        BuildNote::Replied { comment, reply } => {
            (Plain, say!(words, "thread-replied", comment, text = brief(&reply.text)))
        }
        BuildNote::Ruled { finding, stands, why } => {
            let id = if *stands { id!("dispute-stands") } else { id!("dispute-dismissed") };
            (Plain, say!(words, id, finding, why = brief(&words.reason(why))))
        }
        BuildNote::ReproductionTried { problem, reproduction, is_rerun } => {
            let outcome = match (reproduction.outcome, is_rerun) {
                // The finding follows, with its line and what that printed.
                (ReproductionOutcome::Fails, false) => return None,
                (ReproductionOutcome::Fails, true) => say!(words, "finding-still-there"),
                (ReproductionOutcome::Passes, true) => say!(words, "finding-mended"),
                (outcome, _) => words.name(&outcome),
            };
            (Plain, format!("{outcome}: {}", brief(problem)))
        }
        BuildNote::Reported(seen) => {
            let (file, problem) = (brief(&seen.file), brief(&seen.problem));
            (Plain, say!(words, "builder-reports", file, problem))
        }
        BuildNote::Unblocked { idea } => (Plain, say!(words, "unblocked", idea = brief(idea))),
        BuildNote::Tried(result) if result.holds == Some(true) => (Good, claim(result, words)),
        BuildNote::Tried(result) => (Bad, claim(result, words)),
        BuildNote::Assured(found) if found.defects.is_empty() => (Good, say!(words, "qa-passes")),
        BuildNote::Assured(found) => {
            (Bad, say!(words, "qa-sends-back", defects = words.each(&found.defects, defect)))
        }
    })
}

fn milestone(reached: &Milestone, words: Messages) -> String {
    let Milestone { product, commit, approved_by, .. } = reached;
    let by = if approved_by.is_empty() {
        say!(words, "the-checks")
    } else {
        listed(approved_by.iter().map(|who| player(&who.to_string(), words)))
    };
    say!(words, product.id(), by, commit = commit.short())
}

/// A table of the slices and their states. It is empty for one slice, whose state is the stage.
pub(super) fn slices(summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let row = |slice: &SliceProgress| {
        let last = slice.milestones.last().map_or(String::new(), |it| milestone(it, words));
        let state = padded(&state(summary.state_of(slice), words), 16);
        format!("  {:4} {state} {last}", slice.id).trim_end().to_owned() + "\n"
    };
    let rows = summary.slices.iter().filter(|_| summary.slices.len() > 1).map(row);
    section(&say!(words, "watch-slices"), rows.collect())
}

/// In English the state is shown as the word that `--json` has for it.
fn state(state: SliceState, words: Messages) -> String {
    match words.0 {
        Language::English => word(&state),
        _ => words.name(&state),
    }
}

pub(super) fn claim(result: &ClaimResult, words: Messages) -> String {
    let verdict = match result.holds {
        Some(true) if result.judged.is_some() => id!("claim-judged-to-hold"),
        Some(false) if result.judged.is_some() => id!("claim-judged-refuted"),
        Some(true) => id!("claim-holds"),
        Some(false) => id!("claim-refuted"),
        None => id!("claim-unsettled"),
    };
    say!(words, verdict, id = result.id, claim = brief(&result.claim))
}

pub(super) fn refuted(result: &ClaimResult, slices: &[SliceId], words: Messages) -> String {
    let seen = if result.seen.is_empty() {
        format!("{}\n", say!(words, "recipe-no-command"))
    } else {
        report(&say!(words, "claim-seen"), &result.seen)
    };
    let expected = report(&say!(words, "claim-expected"), &result.expected);
    let question = say!(words, "refuted", slices = words.some_of(slices));
    let basis = basis(result, words);
    format!("{}\n{expected}{seen}{basis}{question}", claim(result, words))
}

/// What agents have contributed to a claim's result.
fn basis(result: &ClaimResult, words: Messages) -> String {
    let part = |title: String, text: &Option<String>| report(&title, text.as_deref().unwrap_or(""));
    part(say!(words, "claim-script"), &result.script)
        + &part(say!(words, "claim-grounds"), &result.judged)
}

pub(super) fn defect(defect: &QaDefect, words: Messages) -> String {
    let place = defect.slice.as_ref().map(|it| say!(words, "defect-in-slice", slice = literal(it)));
    let (kind, problem) = (words.name(&defect.kind), one_line(&defect.problem));
    format!("  {kind}{}: {problem}\n", preceded(" ", place))
}

pub(super) fn grounds(all: &[Grounds], words: Messages) -> String {
    let said = |it: &Grounds| {
        let who = player(&it.reviewer, words);
        let slice = Some(literal(&it.slice)).filter(|slice| !slice.is_empty());
        let slice = slice.map_or(String::new(), |slice| format!("[{slice}] "));
        format!("  {slice}{who}\n{}", quoted(&brief(&it.text)))
    };
    section(&say!(words, "land-grounds"), all.iter().map(said).collect())
}

pub(super) fn assurance(found: &Assurance, words: Messages) -> String {
    let shown = |it: &QaEvidence| {
        let how = match (&it.only_proxy, it.holds && found.defects.is_empty()) {
            _ if !it.holds => say!(words, "shown-fails"),
            (None, true) => say!(words, "shown-twice"),
            (None, false) => say!(words, "shown-by-qa"),
            (Some(why), _) => say!(words, "shown-by-proxy", why = brief(why)),
        };
        let ran = if it.ran.is_empty() { String::new() } else { format!("$ {}\n", it.ran.trim()) };
        let evidence = match &it.rerun {
            Some(QaRerun { exit, output }) => {
                report(&format!("    {}", say!(words, "shown-munjigi-saw", exit)), &(ran + output))
            }
            None => {
                quoted(&ran) + &report(&format!("    {}", say!(words, "shown-qa-says")), &it.saw)
            }
        };
        format!("  {} {}: {how}\n{evidence}", literal(&it.id), brief(&it.must_be_true))
    };
    let answered = found.observations.iter().map(|(seen, answer)| {
        let (file, problem) = (one_line(&seen.file), one_line(&seen.problem));
        let seen = say!(words, "observation", file, slice = seen.by, problem);
        format!("  {seen}\n    QA: {}\n", one_line(answer))
    });
    section("QA", found.requirements.iter().map(shown).collect())
        + &report(&say!(words, "qa-on-security"), &found.security)
        + &section(&say!(words, "qa-overruled"), words.each(&found.defects, defect))
        + &section(&say!(words, "reported-by-builders"), answered.collect())
}
