//! Events, for live progress and for `log`.

use munjigi_app::Summary;
use munjigi_protocol::step::CheckPurpose;
use munjigi_protocol::{
    Action, CommandResult, Confinement, Event, Exit, Expected, Limitation, Note, Outcome,
    Published, Rejection, Remark, Reply, Review, Role, Stage, StepKey, TurnResult,
};
use munjigi_text::{one_line, shorten};

use crate::{
    Messages, brief, building, duration, id, listed, literal, obstacles, player, quoted, say,
    shipping, status, team, understanding, verdicts,
};

pub struct Line {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum Tone {
    Heading,
    Plain,
    Good,
    Bad,
}

/// The line for an event, or `None` if it is only bookkeeping. `summary` includes the event.
pub fn describe(event: &Event, summary: &Summary) -> Option<Line> {
    let words = Messages(summary.job.language);
    let (tone, text) = match event {
        Event::RunStarted { job, .. } => {
            let started = say!(
                words,
                "run-started",
                run = job.run,
                branch = job.branch,
                commit = job.base.id.short()
            );
            let found = obstacles::found(job, words)
                .map(|found| format!("\n{found}").replace('\n', "\n  "));
            (Tone::Heading, started + &found.unwrap_or_default())
        }
        Event::Resumed { .. } => (Tone::Heading, say!(words, "resuming", run = summary.run.id)),
        Event::Restored { .. } => (Tone::Plain, say!(words, "restored")),
        Event::StepStarted { .. } | Event::Sealed { .. } | Event::Diverged { .. } => return None,
        Event::StepFinished { outcome, .. } => match (&**outcome, summary.finished.as_ref()) {
            (Outcome::Reply(Reply::Lapsed), _) => (Tone::Plain, say!(words, "withdrawn")),
            (Outcome::Turn(result), Some(action)) => turn(&actor(action, words)?, result, words),
            (Outcome::Publish(Published::At(place)), Some(Action::Publish { publication })) => (
                Tone::Good,
                say!(
                    words,
                    "published",
                    act = shipping::act(&publication.act, words),
                    place = brief(place)
                ),
            ),
            (outcome, Some(action)) => {
                let (tone, text) = command(action, outcome.command()?, words)?;
                match action {
                    Action::Check { purpose: CheckPurpose::Trial, .. } => {
                        (Tone::Plain, format!("{}: {text}", say!(words, "with-old-tests")))
                    }
                    _ => (tone, text),
                }
            }
            _ => return None,
        },
        Event::Asked { id, question, .. } => {
            (Tone::Plain, say!(words, "asked", id, kind = question.topic.kind()))
        }
        Event::Answered { answer, by, .. } => {
            let by = words.name(by);
            let note =
                answer.note.as_ref().map_or(String::new(), |note| format!(": {}", brief(note)));
            (Tone::Plain, format!("{by} {}{note}", answer.choice))
        }
        Event::Noted { note, .. } => noted(note, summary)?,
        Event::Said { remark: Remark::Words { text, .. }, .. } => {
            (Tone::Plain, say!(words, "you-said", text = brief(text)))
        }
        Event::Said { remark: Remark::Edit { slice }, .. } => {
            (Tone::Plain, say!(words, "you-asked-to-edit", slice))
        }
        Event::Said { remark: Remark::Amend { .. }, .. } => {
            (Tone::Plain, say!(words, "you-asked-to-amend"))
        }
        Event::Denied { role, call, reason, .. } => {
            let why = reason.without_advice();
            let call = shorten(call, 80);
            (Tone::Plain, say!(words, "denied", role = words.role(role), call, why))
        }
        Event::Limited { agent, limitation } => (Tone::Bad, limited(agent, limitation, words)),
        Event::Parked { agent, until } => (Tone::Plain, status::parked(agent, *until, words)),
        Event::Confined { level: level @ Confinement::Unavailable(_) } => {
            (Tone::Bad, confinement(level, words))
        }
        Event::Confined { level } => (Tone::Plain, confinement(level, words)),
        Event::Reconfigured { .. } => (Tone::Plain, say!(words, "reconfigured")),
        Event::Interrupted { error: None } => (Tone::Heading, say!(words, "interrupted")),
        Event::Interrupted { error: Some(error) } => (Tone::Heading, say!(words, "stopped", error)),
        Event::RunEnded { ending } => (Tone::Heading, status::ending(ending, words)),
    };
    let slice = match event {
        Event::StepFinished { key, .. } | Event::Noted { key, .. } | Event::Denied { key, .. } => {
            key.slice.clone()
        }
        _ => None,
    };
    let slice = slice.filter(|_| summary.slices.len() > 1);
    let text = slice.map_or(text.clone(), |slice| format!("[{slice}] {text}"));
    let indent = if matches!(tone, Tone::Heading) { "" } else { "  " };
    let text = format!("{indent}{}", text.trim_end().replace('\n', &format!("\n{indent}")));
    Some(Line { tone, text })
}

/// For `log --full`: the step that an event finishes, and the files with its input and output.
pub fn detail(event: &Event, summary: &Summary) -> Option<String> {
    let Event::StepFinished { key, outcome, .. } = event else { return None };
    let words = Messages(summary.job.language);
    let blobs = outcome.blobs().into_iter();
    let files = blobs
        .map(|(what, hash)| format!("\n      {what}: {}", summary.run.blob_path(hash).display()));
    let facets = match &summary.finished {
        Some(Action::Turn { facets, .. }) if !facets.is_empty() => {
            format!(
                "\n      {}",
                say!(words, "detail-facets", facets = listed(facets.iter().map(|facet| &facet.id)))
            )
        }
        _ => String::new(),
    };
    Some(format!(
        "    {}",
        say!(words, "detail-step", key, files = files.collect::<String>(), facets)
    ))
}

pub fn confinement(level: &Confinement, words: Messages) -> String {
    match level {
        Confinement::Enforced(by) => say!(words, "confined", by),
        Confinement::Off => say!(words, "confined-off"),
        Confinement::Unavailable(why) => {
            say!(words, "confined-unavailable", why = brief(&words.reason(why)))
        }
    }
}

pub fn limited(agent: &str, limitation: &Limitation, words: Messages) -> String {
    match limitation {
        Limitation::ReadsCheckout => say!(words, "limited-reads-checkout", agent),
        Limitation::ServerMissing(server) => say!(words, "limited-server-missing", agent, server),
        Limitation::ServerFailed(server) => say!(words, "limited-server-failed", agent, server),
    }
}

pub fn stage(stage: &Stage, words: Messages) -> String {
    match stage {
        Stage::Prepare => say!(words, "stage-prepare"),
        Stage::Interview => say!(words, "stage-interview"),
        Stage::Baseline => say!(words, "stage-baseline"),
        Stage::Design => say!(words, "stage-design"),
        Stage::Team(phase) => words.name(phase),
        Stage::Audit => say!(words, "stage-audit"),
        Stage::Review => say!(words, "stage-review"),
        Stage::Red => say!(words, "stage-red"),
        Stage::Build(slice) => say!(words, "stage-build", slice),
        Stage::Tests(slice) => say!(words, "stage-tests", slice),
        Stage::Slices => say!(words, "stage-slices"),
        Stage::Integration => say!(words, "stage-integration"),
        Stage::Qa => words.role(&Role::Qa),
        Stage::Delivery => say!(words, "stage-delivery"),
        Stage::Repository(name) => say!(words, "stage-repository", name = literal(name)),
        Stage::Land => say!(words, "stage-land"),
    }
}

/// Who is at work, if a step that takes time is under way.
pub fn actors(summary: &Summary) -> Option<String> {
    let actors =
        summary.under_way.iter().filter_map(|(key, action)| actor_at(key, action, summary));
    actors.reduce(|all, next| format!("{all}, {next}"))
}

/// Who or what carries out a step, or `None` if the step is only bookkeeping.
pub fn actor_at(key: &StepKey, action: &Action, summary: &Summary) -> Option<String> {
    let slice = key.slice.clone().filter(|_| summary.slices.len() > 1);
    let words = Messages(summary.job.language);
    let who = actor(action, words)?;
    Some(slice.map_or(who.clone(), |slice| say!(words, "actor-of-slice", who, slice)))
}

fn actor(action: &Action, words: Messages) -> Option<String> {
    match action {
        Action::Turn { role, player: name, .. } => {
            Some(name.as_ref().map_or_else(|| words.role(role), |name| player(name, words)))
        }
        Action::Recipe { .. } => Some(say!(words, "step-recipe")),
        Action::Check { check, .. } => Some(say!(words, "step-check", check)),
        Action::Publish { publication } => Some(shipping::act(&publication.act, words)),
        Action::Deploy { .. } => Some(say!(words, "step-apply")),
        Action::Relock { .. } => Some(say!(words, "step-lock-file")),
        Action::Hooks => Some(say!(words, "step-hooks")),
        Action::Setup { .. } => Some(say!(words, "step-setup-command")),
        _ => None,
    }
}

fn turn(who: &str, result: &TurnResult, words: Messages) -> (Tone, String) {
    let cost = result.usage.cost.map_or(String::new(), |cost| format!(", ${:.2}", cost.dollars()));
    let took = format!("({}{cost})", duration(result.millis));
    let (tone, id, reason) = match &result.answer {
        Ok(_) => (Tone::Plain, id!("turn-answered"), None),
        Err(failure) if failure.pause.is_some() => {
            (Tone::Plain, id!("turn-paused"), Some(&failure.reason))
        }
        Err(failure) => (Tone::Bad, id!("turn-failed"), Some(&failure.reason)),
    };
    (tone, say!(words, id, who, took, reason = brief(&words.reason(&reason))))
}

fn command(action: &Action, result: &CommandResult, words: Messages) -> Option<(Tone, String)> {
    let (name, command, expected) = match action {
        Action::Check { check, command, expected, .. } => (literal(check), command, *expected),
        Action::Setup { .. } if result.remembered => {
            return Some((Tone::Plain, say!(words, "setup-not-needed")));
        }
        Action::Setup { command } => (say!(words, "step-setup"), command, Expected::Pass),
        Action::Deploy { command } => (say!(words, "step-apply"), command, Expected::Pass),
        Action::Relock { command } => (say!(words, "step-lock-file"), command, Expected::Pass),
        Action::Hooks => {
            let tone = if result.exit.passed() { Tone::Good } else { Tone::Bad };
            return Some((
                tone,
                say!(
                    words,
                    "hooks-ran",
                    exit = verdicts::exit(result.exit, words),
                    took = duration(result.millis)
                ),
            ));
        }
        _ => return None,
    };
    let is_obstructed =
        result.obstacle.as_ref().is_some_and(|it| !it.is_of_change || expected == Expected::Fail);
    let ran_no_tests =
        result.exit.passed() && result.tests.as_ref().is_some_and(|it| !it.has_run_tests());
    let (tone, remark) = match (expected, result.exit) {
        _ if is_obstructed || ran_no_tests => (Tone::Bad, None),
        (Expected::Pass, Exit::Code(0)) => (Tone::Good, None),
        (Expected::Fail, Exit::Code(0)) => (Tone::Bad, Some(id!("should-fail"))),
        (Expected::Fail, Exit::Code(_)) => (Tone::Plain, Some(id!("as-expected"))),
        _ => (Tone::Bad, None),
    };
    let remark = remark.map_or(String::new(), |id| words.get(id));
    let took = if result.remembered { say!(words, "remembered") } else { duration(result.millis) };
    let command = shorten(&one_line(command), 60);
    let exit = match (is_obstructed, ran_no_tests) {
        (true, _) => say!(words, "exit-obstacle"),
        (_, true) => say!(words, "exit-no-tests"),
        _ => verdicts::exit(result.exit, words),
    };
    let counts = result.tests.as_ref().filter(|it| it.has_run_tests());
    let counts =
        counts.map(|it| say!(words, "step-counts", passed = it.passed, failed = it.failed));
    let took = listed(counts.into_iter().chain([took]));
    Some((tone, format!("{name} `{command}` {exit}{remark} ({took})")))
}

fn noted(note: &Note, summary: &Summary) -> Option<(Tone, String)> {
    let words = Messages(summary.job.language);
    Some(match note {
        Note::Build(note) => building::note(note, words)?,
        Note::Triaged { as_a, why } => {
            (Tone::Plain, format!("{}: {}", words.name(as_a), brief(why)))
        }
        Note::Stage { stage: entered } => (Tone::Heading, stage(entered, words)),
        Note::Team(note) => team::note(note, words),
        Note::Marked(marked) => (
            if marked.is_right { Tone::Good } else { Tone::Bad },
            understanding::marked(marked, words),
        ),
        Note::FacetSetAside { file, why } => (
            Tone::Bad,
            say!(
                words,
                "facet-set-aside",
                path = literal(file.display()),
                why = brief(&words.reason(why))
            ),
        ),
        Note::Dropped(dropped) => (Tone::Plain, obstacles::dropped(dropped, words)),
        Note::InterviewSkipped => (Tone::Plain, say!(words, "interview-skipped")),
        Note::Frozen { design } => (Tone::Good, say!(words, "frozen", hash = design.short())),
        Note::Claimed { role, summary } => {
            (Tone::Plain, say!(words, "claimed", role = words.role(role), summary = brief(summary)))
        }
        Note::Malformed { role, problem } => (
            Tone::Bad,
            say!(
                words,
                "malformed",
                role = words.role(role),
                problem = brief(&words.reason(problem))
            ),
        ),
        Note::Reviewed { role, review, lens } => reviewed(
            &lens.map_or(words.role(role), |lens| player(&format!("{lens}-reviewer"), words)),
            review,
            words,
        ),
        Note::Rejected { role, rejection, count, limit } => {
            let why = verdicts::rejection_in_brief(rejection, words);
            let detail = match rejection {
                Rejection::Checks(failed) => {
                    failed.iter().map(|it| verdicts::output(it, words)).collect()
                }
                Rejection::Hooks(refusal) => quoted(&refusal.gist),
                Rejection::Lint(_) | Rejection::Submission(_) => {
                    verdicts::rejection_in_full(rejection, words)
                }
                _ => String::new(),
            };
            (Tone::Bad, say!(words, "rejected", role = words.role(role), count, limit, why, detail))
        }
        Note::Flaked { check } => (Tone::Plain, say!(words, "flaked", check)),
        Note::EditedByHand { files, .. } => {
            (Tone::Plain, say!(words, "you-edited", files = words.some_of(files)))
        }
        Note::LeftOut { role, files } => {
            (Tone::Bad, say!(words, "left-out", role = words.role(role), files = listed(files)))
        }
        Note::LateEdits { branch } => (Tone::Bad, say!(words, "late-edits", branch)),
        Note::NeedsUncommitted => (Tone::Bad, say!(words, "needs-uncommitted")),
        Note::DraftSetAside { design } => {
            let path = summary.run.blob_path(design);
            (Tone::Bad, say!(words, "draft-set-aside", path))
        }
        Note::BranchMoved { branch } => (Tone::Plain, say!(words, "branch-moved", branch)),
    })
}

fn reviewed(role: &str, review: &Review, words: Messages) -> (Tone, String) {
    let (tone, id) = match review.blocking().is_empty() {
        true if review.findings.iter().any(|it| it.lens.is_some()) => {
            (Tone::Good, id!("review-conditional"))
        }
        true => (Tone::Good, id!("review-passes")),
        false => (Tone::Bad, id!("review-fails")),
    };
    let mut text = say!(words, id, role, grounds = brief(&review.grounds)) + "\n";
    text.extend(review.findings.iter().map(|it| verdicts::finding(it, words)));
    if !review.resolved.is_empty() {
        text +=
            &format!("  {}", say!(words, "review-resolved", findings = listed(&review.resolved)));
    }
    (tone, text)
}
