//! The land gate. An approval covers what was shown, so this page has all that the terminal's gate
//! has, and takes its sentences from there.

use munjigi_app::reading::{CheckOutputs, Printed};
use munjigi_app::{App, Asked, Failure, Record, Summary};
use munjigi_protocol::{
    CommentThread, DiffLine, Event, Finding, LandGate, LandNotices, Side, SliceId, TestProof,
    Weakening,
};
use munjigi_text::printable;
use serde_json::{Value, json};

use super::{diff, question, render, stale};
use crate::checks::CheckNames;
use crate::{Messages, duration, gates, id, proof, say, threads, verdicts};

/// `base` is the run's address.
pub(super) fn gate(
    app: &App,
    gate: &LandGate,
    asked: &Asked,
    summary: &Summary,
    records: &[Record<Event>],
    base: &str,
) -> Result<String, Failure> {
    let (words, names) = (Messages(summary.job.language), CheckNames::of(summary));
    let whole =
        app.compare(summary, asked.key.repository.as_deref(), [&gate.base, &gate.commit])?;
    let since = app.since_last_look(summary, records, &whole);
    let outputs = summary.run.proof_outputs(gate, records);

    // The page shows the fixed tests, the weakened ones and the findings in its own way. Each is
    // taken out of what the terminal's words are asked for.
    let shown = gate.notices.proof.clone().unwrap_or_default();
    let TestProof { is_unproved, why_no_test, .. } = shown.clone();
    let doubts = TestProof { is_unproved, why_no_test, ..TestProof::default() };
    let results = TestProof { is_unproved: false, ..shown.clone() };
    let results = proof::other_results(&results, names, words);

    let weakened = |it: &Weakening| {
        let patch = (!it.patch.is_empty()).then(|| diff::patch(&it.patch));
        let text = proof::weakening(it, names, words);
        let lines = it.patch.lines().count();
        json!({"text": text, "patch": patch, "lines": lines, "is_expected": it.is_expected})
    };
    let tests = outputs.tests.iter().map(|test| {
        let of = |it: &Option<Printed>, tone, id| Some(printed(it.as_ref()?, tone, words.get(id)));
        let before = of(&test.before, "bad", id!("land-failed"));
        let after = of(&test.after, "good", id!("land-passed"));
        json!({"name": test.name, "before": before, "after": after})
    });
    let groups =
        [(id!("land-findings"), &gate.findings), (id!("land-dismissed"), &gate.notices.dismissed)];
    let groups = groups.into_iter().filter(|(_, all)| !all.is_empty()).map(|(heading, all)| {
        let are_dismissed = *all == gate.notices.dismissed;
        let all = Vec::from_iter(all.iter().map(|it| finding(it, gate, words)));
        json!({"heading": words.get(heading), "are_dismissed": are_dismissed, "all": all})
    });
    let commits = gate.messages.iter().map(|message| {
        let (subject, body) = message.split_once('\n').unwrap_or((message, ""));
        (subject, body.trim_matches('\n'))
    });
    let mut exceptions = gates::exceptions(gate, &gate.notices, summary);
    let mut notices = LandNotices { dismissed: Vec::new(), ..gate.notices.clone() };
    let mut overruled = gate.overruled.clone();
    // A fix speaks of no slice.
    if summary.outline.is_fix {
        exceptions += &gates::remark(!overruled.is_empty(), id!("fix-overruled"), words);
        overruled.clear();
        notices.grounds.iter_mut().for_each(|it| it.slice = SliceId::default());
    }
    let rest = LandGate { findings: Vec::new(), overruled, notices, ..gate.clone() };
    let closing = gates::land_question(gate, summary);
    // An approval names the branch and the person's tree too, as this page shows them.
    let (now, mut form) = (app.shown(summary, asked)?, question::form(asked, summary, base));
    form["shown"] = now.digest.into();
    let facts = json!({
        "base": base,
        "id": asked.id,
        "verdict": verdict(gate, &shown, words),
        "doubts": proof::other_results(&doubts, names, words),
        "weakened": Vec::from_iter(shown.weakened.iter().map(weakened)),
        "caveats": gates::limitations(gate.notices.proof.as_ref(), summary),
        "fixed": shown.fixed.count,
        "tests": Vec::from_iter(tests),
        "results": results,
        "checks": Vec::from_iter(outputs.checks.iter().map(|it| check(it, gate, summary))),
        "not_run": gates::not_run(gate, summary),
        "threads_heading": threads::heading(&gate.notices.comments, words),
        "threads": Vec::from_iter(gate.notices.comments.iter().map(|it| thread(it, gate, words))),
        "exceptions": exceptions,
        "findings": Vec::from_iter(groups),
        "judgements": gates::what_the_person_said(summary) + &gates::judgements(&rest, words),
        "commits": Vec::from_iter(commits),
        "receipt": gates::receipt(gate, summary),
        "change": diff::facts(&whole, since.as_ref(), summary)?,
        // The form has the last line, which is the question.
        "closing": closing.rsplit_once('\n').map_or("", |(before, _)| before),
        "differences": stale::differences(&now.differences, words),
        "form": form,
    });
    Ok(render("land.html", &facts, words))
}

/// A tone, and the proof in a word.
fn verdict(gate: &LandGate, shown: &TestProof, words: Messages) -> (&'static str, String) {
    let has_red = !gate.seen_red.is_empty() || !shown.fixed.is_empty();
    match (shown.weakened.is_empty(), has_red) {
        _ if shown.needs_reading() => ("bad", say!(words, "land-verdict-weakened")),
        (false, _) => ("wait", say!(words, "land-verdict-weakened")),
        (true, true) => ("good", say!(words, "land-verdict-proved")),
        (true, false) => ("wait", say!(words, "land-verdict-unproved")),
    }
}

fn check(outputs: &CheckOutputs<'_>, gate: &LandGate, summary: &Summary) -> Value {
    let (evidence, words) = (outputs.evidence, Messages(summary.job.language));
    let ended = |it: &Printed, if_failed| {
        printed(
            it,
            if it.exit.passed() { "good" } else { if_failed },
            verdicts::exit(it.exit, words),
        )
    };
    json!({
        "id": (!summary.outline.is_fix).then_some(&evidence.check),
        "command": evidence.command,
        "outcome": gates::check_outcome(gate, evidence, words),
        "took": duration(evidence.millis),
        "is_proof": gate.seen_red.contains(&evidence.check),
        "before": outputs.before.as_ref().map(|it| ended(it, "bad")),
        "after": ended(&outputs.after, "wait"),
    })
}

fn printed(run: &Printed, tone: &str, outcome: String) -> Value {
    let step = run.step.map(|index| index + 1);
    json!({"tone": tone, "outcome": outcome, "text": printable(&run.text), "step": step})
}

fn finding(finding: &Finding, gate: &LandGate, words: Messages) -> Value {
    let reproduction = finding.reproduction.as_ref().map(|tried| {
        (words.name(&tried.outcome), format!("$ {}\n{}", tried.command, printable(&tried.gist)))
    });
    let path = finding.file.as_deref().map(|path| path.trim_start_matches("./"));
    json!({
        "id": finding.id,
        "severity": words.name(&finding.severity),
        "blocks": finding.severity.blocks(),
        "remaining": finding.remaining,
        "where": path.map(|path| label(path, finding.line)),
        "place": path.zip(finding.line).and_then(|(path, line)| place(gate, path, line)),
        "problem": finding.problem,
        "fix": finding.fix,
        "reproduction": reproduction,
    })
}

fn thread(thread: &CommentThread, gate: &LandGate, words: Messages) -> Value {
    let (written_at, trace) = (&thread.place.line, thread.trace.as_ref());
    let line = trace.and_then(|trace| trace.line);
    let claims_change = thread.reply.as_ref().is_some_and(|reply| reply.changed);
    json!({
        "id": thread.id,
        "where": label(&written_at.path, line.or(Some(written_at.line))),
        "place": line.and_then(|line| place(gate, &written_at.path, line)),
        "text": thread.text,
        "quote": thread.quote,
        "claim": threads::claim(thread, words),
        "reply": thread.reply.as_ref().map(|reply| &reply.text),
        "sight": threads::sight(thread, words),
        "is_doubtful": claims_change && trace.is_some_and(|trace| !trace.has_file_changed),
        "hunks": trace.filter(|it| !it.hunks.is_empty()).map(|it| diff::patch(&it.hunks)),
    })
}

fn label(path: &str, line: Option<u32>) -> String {
    format!("{path}{}", crate::preceded(":", line))
}

/// A new line, for the script. `None` in a file that the diff does not have.
fn place(gate: &LandGate, path: &str, line: u32) -> Option<String> {
    let place = DiffLine { repository: None, path: path.to_owned(), side: Side::New, line };
    let is_shown = gate.diff.changes.iter().any(|it| it.path == path && it.new.is_some());
    is_shown.then(|| diff::attribute(&place))
}
