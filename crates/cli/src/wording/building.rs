//! What a build by several hands asks and tells the person.

use munjigi_engine::{Progress, Summary};
use munjigi_model::text::one_line;
use munjigi_model::text::word;
use munjigi_model::{
    Assurance, BuildNote, ClaimResult, Finding, Milestone, Product, QaDefect, Shown, SliceId,
};

use super::events::Tone;
use super::{brief, listed, literal, quoted, report, section, some_of, verdicts};

/// `None` for what is not worth a line.
pub(super) fn note(note: &BuildNote) -> Option<(Tone, String)> {
    Some(match note {
        BuildNote::Planned { slices, .. } => {
            let kept: Vec<_> =
                slices.iter().filter(|slice| slice.is_kept).map(|slice| &slice.id).collect();
            kept.first().map(|_| (Tone::Plain, format!("kept as built: {}", some_of(&kept))))?
        }
        BuildNote::State { .. } | BuildNote::Applying => return None,
        BuildNote::Milestone(reached) => (Tone::Good, milestone(reached)),
        BuildNote::Conflicted { files } => (
            Tone::Bad,
            format!("it conflicts in {}; its builder is to keep both sides", some_of(files)),
        ),
        BuildNote::Relocked { files } => (Tone::Plain, format!("regenerated {}", some_of(files))),
        BuildNote::Blamed { check } => {
            (Tone::Bad, format!("{} begins to fail with this slice", literal(check)))
        }
        BuildNote::SentBack { role, problems } => (
            Tone::Bad,
            format!("the {role}'s answer is sent back:\n{}", quoted(&problems.join("\n"))),
        ),
        BuildNote::Ruled { finding, stands, why } => {
            let ruling = if *stands { "stands" } else { "is dismissed" };
            (Tone::Plain, format!("the builder disputes {finding}, which {ruling}: {}", brief(why)))
        }
        BuildNote::Reported(seen) => (
            Tone::Plain,
            format!("the builder reports of {}: {}", brief(&seen.file), brief(&seen.problem)),
        ),
        BuildNote::Unblocked { idea } => {
            (Tone::Plain, format!("the builder is blocked, and is to try: {}", brief(idea)))
        }
        BuildNote::Tried(result) => {
            (if result.holds == Some(true) { Tone::Good } else { Tone::Bad }, claim(result))
        }
        BuildNote::Assured(found) if found.defects.is_empty() => {
            (Tone::Good, "QA passes it".to_owned())
        }
        BuildNote::Assured(found) => {
            (Tone::Bad, format!("QA sends it back:\n{}", defects(&found.defects)))
        }
    })
}

fn milestone(Milestone { product, commit, approved_by, .. }: &Milestone) -> String {
    let what = if *product == Product::Tests { "tests" } else { "code" };
    let by = if approved_by.is_empty() { "the checks".to_owned() } else { listed(approved_by) };
    format!("{what} accepted by {by} at {}", commit.short())
}

/// Nothing for a single slice, of which the stage says as much.
pub(super) fn slices(summary: &Summary) -> String {
    let row = |slice: &Progress| {
        let last = slice.milestones.last().map_or(String::new(), milestone);
        format!("  {:4} {:16} {last}", slice.id, word(&summary.state_of(slice)))
            .trim_end()
            .to_owned()
            + "\n"
    };
    section("Slices", summary.slices.iter().filter(|_| summary.slices.len() > 1).map(row))
}

pub(super) fn claim(result: &ClaimResult) -> String {
    let verdict = match result.holds {
        Some(true) => "holds",
        Some(false) => "is refuted",
        None => "could not be settled by munjigi",
    };
    format!("{} {verdict}: {}", result.id, brief(&result.claim))
}

pub(super) fn refuted(result: &ClaimResult, slices: &[SliceId]) -> String {
    let seen = if result.seen.is_empty() {
        "Its recipe is no command.\n".to_owned()
    } else {
        report("Seen:", &result.seen)
    };
    format!(
        "{}\n{}{seen}It stops slice {}. What now?",
        claim(result),
        report("Expected:", &result.expected),
        some_of(slices)
    )
}

pub(super) fn disputed(
    slice: &SliceId,
    finding: &Finding,
    evidence: &str,
    arbiter: &str,
) -> String {
    format!(
        "The builder of slice {slice} disputes a finding:\n{}{}{}Does the finding stand?",
        verdicts::finding(finding),
        report("The builder says:", evidence),
        report("The arbiter could not decide:", arbiter)
    )
}

pub(super) fn defects(defects: &[QaDefect]) -> String {
    let defect = |it: &QaDefect| {
        let place = it
            .slice
            .as_ref()
            .map_or(String::new(), |slice| format!(" in slice {}", literal(slice)));
        format!("  {}{place}: {}\n", word(&it.kind).replace('_', " "), one_line(&it.problem))
    };
    defects.iter().map(defect).collect()
}

pub(super) fn assurance(found: &Assurance) -> String {
    let shown = |it: &Shown| {
        let how = match (&it.only_proxy, it.holds && found.defects.is_empty()) {
            _ if !it.holds => "does not hold".to_owned(),
            (None, true) => "seen directly, and again by munjigi".to_owned(),
            (None, false) => "seen directly, by QA's word".to_owned(),
            (Some(why), _) => format!("only proxy evidence ({})", brief(why)),
        };
        let ran = if it.ran.is_empty() { String::new() } else { format!("$ {}\n", it.ran.trim()) };
        format!(
            "  {} {}: {how}\n{}",
            literal(&it.id),
            brief(&it.must_be_true),
            quoted(&(ran + &it.saw))
        )
    };
    let answered = found.observations.iter().map(|(seen, answer)| {
        format!(
            "  {} (from slice {}): {}\n    QA: {}\n",
            one_line(&seen.file),
            seen.by,
            one_line(&seen.problem),
            one_line(answer)
        )
    });
    section("QA", found.requirements.iter().map(shown))
        + &section("You overruled QA on", [defects(&found.defects)].into_iter())
        + &section("Reported by builders", answered)
}
