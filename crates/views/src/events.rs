//! Events, for live progress and for `log`.

use munjigi_app::Summary;
use munjigi_protocol::step::CheckPurpose;
use munjigi_protocol::{
    Action, Cause, CommandResult, Confinement, Event, Exit, Expected, Limitation, Note, Outcome,
    Published, Rejection, Remark, Reply, Review, Role, RunOrigin, Stage, StepKey, TurnResult,
};
use munjigi_text::shorten;

use self::Tone::{Bad, Good, Heading, Plain};
use crate::checks::{self, CheckNames};
use crate::commands::rewind;
use crate::{
    Messages, brief, building, count, duration, id, listed, literal, obstacles, player, preceded,
    pulls, quoted, say, status, team, undo, verdicts, workers,
};

/// A line of progress, and how to show it.
pub type Line = (Tone, String);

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
        Event::RunStarted { job, .. } => (Heading, started(job.origin.as_ref(), summary)),
        // A detached or a rewound run is made by one process, and begun by another.
        Event::Resumed { .. } if !summary.has_begun() => (Heading, started(None, summary)),
        Event::Resumed { .. } => (Heading, say!(words, "resuming", run = summary.run.id)),
        Event::Restored { .. } => (Plain, say!(words, "restored")),
        Event::StepStarted { .. } | Event::Sealed { .. } | Event::Diverged { .. } => return None,
        Event::StepFinished { outcome, .. } => {
            let ((tone, text), worker) =
                (finished(outcome, summary)?, &summary.placements.finished_on);
            (tone, workers::with_worker(text, worker.as_deref(), words))
        }
        Event::Placed { key, placement } => (Bad, workers::placed(key, placement, summary)?),
        Event::Asked { id, question, .. } => {
            (Plain, say!(words, "asked", id, kind = question.topic.kind()))
        }
        Event::Answered { answer, by, .. } => {
            let note = preceded(": ", answer.note.as_deref().map(brief));
            let count = Some(answer.comments.len()).filter(|count| *count > 0);
            let comments = preceded(", ", count.map(|it| count!(words, "count-gate-comments", it)));
            (Plain, format!("{} {}{comments}{note}", words.name(by), answer.choice))
        }
        Event::Noted { note, .. } => noted(note, summary)?,
        Event::Said { remark, .. } => match remark {
            Remark::Words { text, .. } => (Plain, say!(words, "you-said", text = brief(text))),
            Remark::Edit { .. } if summary.outline.is_fix => {
                (Plain, say!(words, "you-asked-to-edit-fix"))
            }
            Remark::Edit { slice } => (Plain, say!(words, "you-asked-to-edit", slice)),
            Remark::Amend { .. } => (Plain, say!(words, "you-asked-to-amend")),
            Remark::Approval { gates } => {
                let gates = listed(gates.iter().map(<&str>::from));
                (Plain, say!(words, "you-approved-in-advance", gates))
            }
            Remark::Checks { lines } => {
                (Plain, say!(words, "you-gave-checks", lines = listed(lines)))
            }
        },
        Event::Denied { role, call, reason, .. } => {
            let (call, why) = (shorten(call, 80), reason.without_advice());
            (Plain, say!(words, "denied", role = words.name(role), call, why))
        }
        Event::Limited { agent, limitation } => (Bad, limited(agent, limitation, words)),
        Event::Parked { agent, until } => (Plain, status::parked(agent, *until, words)),
        Event::Confined { level: level @ Confinement::Unavailable(_) } => {
            (Bad, confinement(level, words))
        }
        Event::Confined { level } => (Plain, confinement(level, words)),
        Event::Reconfigured { .. } => (Plain, say!(words, "reconfigured")),
        Event::Interrupted { error: None } => (Heading, say!(words, "interrupted")),
        Event::Interrupted { error: Some(error) } => (Heading, say!(words, "stopped", error)),
        Event::Undone { .. } => (Heading, undo::text(summary)),
        Event::RunEnded { ending } => (Heading, status::ending(ending, words)),
    };
    let slice = match event {
        Event::StepFinished { key, .. } | Event::Noted { key, .. } | Event::Denied { key, .. } => {
            key.slice.as_ref().filter(|_| summary.slices.len() > 1)
        }
        _ => None,
    };
    let text = slice.map_or(text.clone(), |slice| format!("[{slice}] {text}"));
    let indent = if matches!(tone, Heading) { "" } else { "  " };
    let text = format!("{indent}{}", text.trim_end().replace('\n', &format!("\n{indent}")));
    Some((tone, text))
}

fn started(origin: Option<&RunOrigin>, summary: &Summary) -> String {
    let job = &summary.job;
    let (commit, words) = (job.base.id.short(), Messages(job.language));
    let heading = say!(words, "run-started", run = job.run, branch = job.branch, commit);
    // In a fix, the next lines name each command as it is run.
    let found = obstacles::found(job, words).filter(|_| !summary.outline.is_fix);
    let origin = origin.map(|origin| rewind::origin(&job.run, origin, words));
    heading
        + &preceded("\n", origin).replace('\n', "\n  ")
        + &preceded("\n", found).replace('\n', "\n  ")
}

fn finished(outcome: &Outcome, summary: &Summary) -> Option<Line> {
    let (action, words) = (summary.finished.as_ref(), Messages(summary.job.language));
    let ran = || {
        let (tone, text) = command(action?, outcome.command()?, summary)?;
        Some((tone, with_occasion(text, action?, summary)))
    };
    Some(match (outcome, action) {
        (Outcome::Reply(Reply::Lapsed), _) => (Plain, say!(words, "withdrawn")),
        (Outcome::Turn(result), _) => turn(&actor(action?, summary)?, result, words),
        (Outcome::AwaitPull(standing), _) => pulls::standing(standing, words)?,
        (Outcome::Publish(Published::At(place)), Some(Action::Publish { publication })) => {
            let act = words.name(&publication.act);
            (Good, say!(words, "published", act, place = brief(place)))
        }
        (_, Some(Action::Check { purpose: CheckPurpose::Trial, .. })) => (Plain, ran()?.1),
        _ => ran()?,
    })
}

/// `text` about a step, led by what the step runs on if that is not simply the change.
fn with_occasion(text: String, action: &Action, summary: &Summary) -> String {
    let Action::Check { purpose, expected, .. } = action else { return text };
    let occasion = match (purpose, expected) {
        (CheckPurpose::Trial, _) => id!("with-old-tests"),
        // A fix has no headings to say this.
        (CheckPurpose::Before | CheckPurpose::Baseline, _) if summary.outline.is_fix => {
            id!("before-the-change")
        }
        (CheckPurpose::Change, Expected::Fail) | (CheckPurpose::Baseline, _) => {
            id!("without-the-change")
        }
        _ => return text,
    };
    format!("{}: {text}", Messages(summary.job.language).get(occasion))
}

/// For `log --full`: the step that an event finishes, and the files with its input and output.
pub fn detail(event: &Event, summary: &Summary) -> Option<String> {
    let Event::StepFinished { key, outcome, .. } = event else { return None };
    let words = Messages(summary.job.language);
    let file = |(what, hash)| format!("\n      {what}: {}", summary.run.blob_path(hash).display());
    let files = String::from_iter(outcome.blobs().into_iter().map(file));
    let facets = match &summary.finished {
        Some(Action::Turn { facets, .. }) if !facets.is_empty() => {
            let facets = listed(facets.iter().map(|facet| &facet.id));
            format!("\n      {}", say!(words, "detail-facets", facets))
        }
        _ => String::new(),
    };
    Some(format!("    {}", say!(words, "detail-step", key, files, facets)))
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

pub fn stage(stage: &Stage, summary: &Summary) -> String {
    stage_in(stage, summary.outline.is_fix, Messages(summary.job.language))
}

pub(crate) fn stage_in(stage: &Stage, is_fix: bool, words: Messages) -> String {
    match stage {
        Stage::Prepare => say!(words, "stage-prepare"),
        Stage::Interview => say!(words, "stage-interview"),
        Stage::Baseline => say!(words, "stage-baseline"),
        Stage::Design => say!(words, "stage-design"),
        Stage::Team(phase) => words.name(phase),
        Stage::Audit => say!(words, "stage-audit"),
        Stage::Review => say!(words, "stage-review"),
        Stage::Red => say!(words, "stage-red"),
        Stage::Build(_) if is_fix => say!(words, "stage-build-fix"),
        Stage::Build(slice) => say!(words, "stage-build", slice),
        Stage::Tests(slice) => say!(words, "stage-tests", slice),
        Stage::Slices => say!(words, "stage-slices"),
        Stage::Integration => say!(words, "stage-integration"),
        Stage::Qa => words.name(&Role::Qa),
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
    let who =
        workers::with_worker(actor(action, summary)?, summary.placements.worker_of(key), words);
    Some(slice.map_or(who.clone(), |slice| say!(words, "actor-of-slice", who, slice)))
}

/// The command that a step runs, or what its agent is doing now.
pub fn doing(key: &StepKey, action: &Action, summary: &Summary) -> Option<String> {
    match action {
        Action::Check { command, .. }
        | Action::Recipe { command }
        | Action::Setup { command }
        | Action::Relock { command }
        | Action::Deploy { command } => Some(command.clone()),
        _ => summary.run.activity(key).map(|it| Messages(summary.job.language).reason(&it)),
    }
}

fn actor(action: &Action, summary: &Summary) -> Option<String> {
    let words = Messages(summary.job.language);
    Some(match action {
        Action::Turn { player: Some(name), .. } => player(name, words),
        Action::Turn { role, .. } => words.name(role),
        Action::Recipe { .. } => say!(words, "step-recipe"),
        Action::Check { command, .. } if summary.outline.is_fix => {
            with_occasion(format!("`{}`", checks::in_brief(command)), action, summary)
        }
        Action::Check { check, .. } => say!(words, "step-check", check),
        Action::Publish { publication } => words.name(&publication.act),
        Action::AwaitPull { .. } => say!(words, "step-await-pull"),
        Action::Deploy { .. } => say!(words, "step-apply"),
        Action::Relock { .. } => say!(words, "step-lock-file"),
        Action::Hooks => say!(words, "step-hooks"),
        Action::Setup { .. } => say!(words, "step-setup-command"),
        _ => return None,
    })
}

fn turn(who: &str, result: &TurnResult, words: Messages) -> Line {
    let cost = result.usage.cost.map_or(String::new(), |cost| format!(", ${:.2}", cost.dollars()));
    let took = format!("({}{cost})", duration(result.millis));
    let Err(failure) = &result.answer else {
        return (Plain, say!(words, "turn-answered", who, took));
    };
    let reason = brief(&words.reason(&failure.reason));
    match failure.pause {
        Some(_) => (Plain, say!(words, "turn-paused", who, took, reason)),
        None => (Bad, say!(words, "turn-failed", who, took, reason)),
    }
}

fn command(action: &Action, result: &CommandResult, summary: &Summary) -> Option<Line> {
    let (names, words) = (CheckNames::of(summary), Messages(summary.job.language));
    let must_pass =
        |name, command| (format!("{name} `{}`", checks::in_brief(command)), Expected::Pass);
    let (what, expected) = match action {
        Action::Check { check, command, expected, .. } => {
            (names.with_command(check, &checks::in_brief(command)), *expected)
        }
        Action::Setup { .. } if result.remembered => {
            return Some((Plain, say!(words, "setup-not-needed")));
        }
        Action::Setup { command } => must_pass(say!(words, "step-setup"), command),
        Action::Deploy { command } => must_pass(say!(words, "step-apply"), command),
        Action::Relock { command } => must_pass(say!(words, "step-lock-file"), command),
        Action::Hooks => {
            let tone = if result.exit.passed() { Good } else { Bad };
            let (exit, took) = (verdicts::exit(result.exit, words), duration(result.millis));
            return Some((tone, say!(words, "hooks-ran", exit, took)));
        }
        _ => return None,
    };
    let is_obstructed =
        result.obstacle.as_ref().is_some_and(|it| !it.is_of_change || expected == Expected::Fail);
    let ran_no_tests =
        result.exit.passed() && result.tests.as_ref().is_some_and(|it| !it.has_run_tests());
    // The check of a fix may name a test that the builder is to write.
    let is_early = summary.outline.is_fix
        && matches!(action, Action::Check { purpose: CheckPurpose::Before, .. })
        && result.obstacle.as_ref().is_some_and(|it| {
            matches!(it.cause, Cause::NothingSelected | Cause::MissingFile { .. })
        });
    let exit = verdicts::exit(result.exit, words);
    let (tone, exit) = match (expected, result.exit) {
        _ if is_early => (Plain, say!(words, "exit-nothing-yet")),
        _ if is_obstructed => (Bad, say!(words, "exit-obstacle")),
        _ if ran_no_tests => (Bad, say!(words, "exit-no-tests")),
        (Expected::Pass, Exit::Code(0)) => (Good, exit),
        (Expected::Fail, Exit::Code(0)) => (Bad, exit + &say!(words, "should-fail")),
        (Expected::Fail, Exit::Code(_)) => (Plain, exit + &say!(words, "as-expected")),
        _ => (Bad, exit),
    };
    let took = if result.remembered { say!(words, "remembered") } else { duration(result.millis) };
    let counts = result.tests.as_ref().filter(|it| it.has_run_tests());
    let counts =
        counts.map(|it| say!(words, "step-counts", passed = it.passed, failed = it.failed));
    let took = listed(counts.into_iter().chain([took]));
    Some((tone, format!("{what} {exit} ({took})")))
}

fn noted(note: &Note, summary: &Summary) -> Option<Line> {
    let (names, words) = (CheckNames::of(summary), Messages(summary.job.language));
    Some(match note {
        Note::Build(note) => building::note(note, words)?,
        Note::Pull(note) => pulls::note(note, words)?,
        Note::Triaged { as_a, why } => (Plain, format!("{}: {}", words.name(as_a), brief(why))),
        Note::Stage { stage: entered } => (Heading, stage(entered, summary)),
        Note::Team(note) => team::note(note, words),
        Note::Marked(marked) if marked.is_right => {
            (Good, say!(words, "understanding-right") + "\n" + &quoted(&marked.why))
        }
        Note::Marked(marked) => {
            let (right, why) = (quoted(&marked.right), quoted(&marked.why));
            (Bad, format!("{}\n{right}{why}", say!(words, "understanding-wrong")))
        }
        Note::FacetSetAside { file, why } => {
            let (path, why) = (literal(file.display()), brief(&words.reason(why)));
            (Bad, say!(words, "facet-set-aside", path, why))
        }
        Note::RefsLeft { remote, refs, why } => {
            let (remote, refs, why) = (literal(remote), literal(refs), brief(&words.reason(why)));
            (Bad, say!(words, "workers-refs-left", remote, refs, why))
        }
        Note::Dropped(dropped) => (Plain, obstacles::dropped(dropped, words)),
        Note::InterviewSkipped => (Plain, say!(words, "interview-skipped")),
        Note::Frozen { design } => (Good, say!(words, "frozen", hash = design.short())),
        Note::Claimed { role, summary } => {
            (Plain, say!(words, "claimed", role = words.name(role), summary = brief(summary)))
        }
        Note::Malformed { role, problem } => {
            let problem = brief(&words.reason(problem));
            (Bad, say!(words, "malformed", role = words.name(role), problem))
        }
        Note::Reviewed { role, review, lens } => {
            let of_lens = lens.map(|lens| player(&format!("{lens}-reviewer"), words));
            reviewed(&of_lens.unwrap_or_else(|| words.name(role)), review, words)
        }
        Note::Rejected { role, rejection, count, limit } => {
            let why = verdicts::rejection_in_brief(rejection, names, words);
            let detail = match rejection {
                Rejection::Checks(failed) => words.each(failed, verdicts::output),
                Rejection::Hooks(refusal) => quoted(&refusal.gist),
                Rejection::Lint(_) | Rejection::Submission(_) => {
                    verdicts::rejection_in_full(rejection, names, words)
                }
                _ => String::new(),
            };
            (Bad, say!(words, "rejected", role = words.name(role), count, limit, why, detail))
        }
        Note::Flaked { check } => (Plain, say!(words, "flaked", check = names.name(check))),
        Note::EditedByHand { files, .. } => {
            (Plain, say!(words, "you-edited", files = words.some_of(files)))
        }
        Note::LeftOut { role, files } => {
            (Bad, say!(words, "left-out", role = words.name(role), files = listed(files)))
        }
        Note::LateEdits { branch } => (Bad, say!(words, "late-edits", branch)),
        Note::NeedsUncommitted => (Bad, say!(words, "needs-uncommitted")),
        Note::DraftSetAside { design } => {
            (Bad, say!(words, "draft-set-aside", path = summary.run.blob_path(design)))
        }
        Note::StrangersText { author } => (Plain, say!(words, "strangers-text", author)),
        Note::AwaitsPlace => (Plain, say!(words, "queue-awaits-place")),
        Note::AwaitsTurn { branch } => (Plain, say!(words, "awaits-turn", branch)),
        Note::BranchMoved { branch } => (Plain, say!(words, "branch-moved", branch)),
    })
}

fn reviewed(role: &str, review: &Review, words: Messages) -> Line {
    let is_conditional = review.findings.iter().any(|it| it.lens.is_some());
    let (tone, id) = match (review.blocking().is_empty(), is_conditional) {
        (true, true) => (Good, id!("review-conditional")),
        (true, false) => (Good, id!("review-passes")),
        (false, _) => (Bad, id!("review-fails")),
    };
    let verdict = say!(words, id, role, grounds = brief(&review.grounds));
    let resolved = (!review.resolved.is_empty())
        .then(|| say!(words, "review-resolved", findings = listed(&review.resolved)));
    let findings = words.each(&review.findings, verdicts::finding);
    (tone, format!("{verdict}\n{findings}{}", preceded("  ", resolved)))
}
