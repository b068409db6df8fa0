//! Where a run stands.

use jiff::Timestamp;
use munjigi_app::{Asked, State, Summary};
use munjigi_protocol::{Cause, DesignFile, Ending, Gate, ObjectId};

use crate::{
    Messages, audit, building, comments, events, id, line, listed, literal, local_time, obstacles,
    options, preceded, pulls, questions, quoted, say, shipping, spent, stack, undo,
};

/// `branches` are those of the run that still exist.
pub fn text(summary: &Summary, branches: &[String], with_questions: bool) -> String {
    let (run, words) = (&summary.run.id, Messages(summary.job.language));
    let state = match summary.state() {
        _ if !summary.undone.is_empty() => id!("run-was-undone"),
        State::Running => id!("run-is-running"),
        State::Waiting => id!("run-is-waiting"),
        State::Interrupted => id!("run-is-paused"),
        State::Done => id!("run-is-done"),
        State::Failed => id!("run-has-failed"),
        State::Aborted => id!("run-was-aborted"),
    };
    let asked = Vec::from_iter(summary.open_questions());
    // The land gate says what has been spent.
    let is_at_gate = asked.iter().any(|it| it.question.topic.gate() == Some(Gate::Land));
    let is_said = is_at_gate || (!with_questions && summary.was_approved_at_the_prompt());
    let id = if is_said { id!("run-state-alone") } else { id!("run-state") };
    let (state, spent) = (words.get(state), spent(summary.spending, words));
    let mut lines = vec![say!(words, id, run, state, spent)];
    if !summary.undone.is_empty() {
        return format!("{}\n{}\n", lines[0], undo::text(summary));
    }
    lines.extend(match &summary.ending {
        Some(ended) => outcome(summary, ended, branches, words),
        None => progress(summary, words),
    });
    lines.extend(pulls::left_failing(summary));
    for one in asked.iter().filter(|_| with_questions) {
        lines.extend(
            (asked.len() > 1).then(|| format!("\n{}", say!(words, "status-question", id = one.id))),
        );
        lines.push(question(one, summary));
    }
    lines.extend((is_at_gate && with_questions).then(|| say!(words, "status-look-first")));
    lines.push(match asked.first() {
        Some(first) => {
            let resume = (!summary.live).then_some(" --resume");
            say!(words, "status-answer-with", id = first.id, resume)
        }
        None => say!(words, "status-next", command = next(summary)),
    });
    lines.join("\n") + "\n"
}

/// How a run ended, and what it left behind.
fn outcome(summary: &Summary, ended: &Ending, branches: &[String], words: Messages) -> Vec<String> {
    use Ending::{Applied, Delivered, Kept, Reviewed};
    let mut lines = Vec::from_iter((*ended != Ending::Aborted).then(|| ending(ended, words)));
    if *ended == Ending::Aborted {
        lines.extend(stack::table(&summary.stack, words).lines().map(String::from));
    }
    let keeps_branches =
        matches!(ended, Kept { .. } | Applied { .. } | Delivered { .. } | Reviewed { .. });
    if !branches.is_empty() && !keeps_branches {
        lines.push(say!(words, "status-unlanded", branches = listed(branches)));
    }
    lines.extend((*ended == Ending::Aborted).then(|| say!(words, "aborted-take-up")));
    let trees = &summary.run.trees;
    lines.extend(trees.exists().then(|| say!(words, "status-trees", dir = trees)));
    lines
}

/// What an unfinished run is doing or waiting for.
fn progress(summary: &Summary, words: Messages) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(stage) = summary.stage.as_ref().filter(|_| summary.state() != State::Waiting) {
        let actor = events::actors(summary);
        let actor = actor.filter(|_| summary.live).map(|who| format!(" ({who})"));
        lines.push(say!(words, "status-stage", stage = events::stage(stage, summary), actor));
    }
    let slices = match &summary.stack[..] {
        [] => building::slices(summary),
        shipments => stack::table(shipments, words),
    };
    lines.extend(slices.lines().map(String::from));
    if let Some((agent, until)) = summary.parked.as_ref().filter(|_| summary.live) {
        lines.push(say!(words, "status-parked", why = parked(agent, *until, words)));
    }
    if let Some(url) = summary.awaited_pull_request() {
        lines.push(say!(words, "status-awaits-pull", url = literal(url)));
    }
    if let Some(error) = &summary.error {
        lines.push(say!(words, "status-error", error));
    }
    lines
}

/// The next useful command.
pub fn next(summary: &Summary) -> String {
    let run = &summary.run.id;
    let log = format!("munjigi log {run}");
    let Some(ending) = &summary.ending else {
        return match summary.open_questions().next() {
            _ if !summary.live => format!("munjigi resume {run}"),
            Some(asked) => format!("munjigi answer {} OPTION", asked.id),
            None => log,
        };
    };
    match ending {
        _ if !summary.undone.is_empty() => log,
        Ending::Landed { commits, .. } => {
            format!("munjigi verify {}", commits.last().map_or("HEAD", ObjectId::short))
        }
        Ending::Delivered { shipments, .. } => {
            let own = shipments.iter().rfind(|it| it.repository.is_none());
            let commit = own.and_then(|it| it.commits.last());
            commit.map_or(log, |commit| format!("munjigi verify {}", commit.short()))
        }
        Ending::Answered { .. } => "munjigi followup \"what you want\"".to_owned(),
        Ending::Kept { branch } => format!("git show {branch}"),
        Ending::Applied { .. } => "git status".to_owned(),
        Ending::Saved { path } if summary.is_base => {
            format!("munjigi design {}", shell_word(&format!("{path}#T1")))
        }
        Ending::Saved { path } => format!("munjigi build {}", shell_word(path)),
        Ending::Audited(found) => {
            let command = if found.is_sound() { "build" } else { "lint" };
            let path = summary.path_of(DesignFile::Given);
            format!("munjigi {command} {}", shell_word(&path.to_string_lossy()))
        }
        Ending::Aborted => format!("munjigi rewind {run} --to latest"),
        Ending::SetupFailed { .. } | Ending::Reviewed { .. } => log,
    }
}

fn shell_word(text: &str) -> String {
    let is_plain =
        text.chars().all(|c| c.is_alphanumeric() || "/._-#".contains(c)) && !text.starts_with('#');
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

fn question(asked: &Asked, summary: &Summary) -> String {
    let (topic, words) = (&asked.question.topic, Messages(summary.job.language));
    let mut text = questions::text(topic, summary);
    let width = options::name_width(&asked.question);
    for choice in &asked.question.options {
        let note = asked.question.needs_note(choice).then(|| say!(words, "needs-note"));
        let note = preceded(" ", note);
        text += &format!("\n  {choice:width$} {}{note}", options::label(topic, choice, summary));
    }
    text
}

pub fn parked(agent: &str, until: Timestamp, words: Messages) -> String {
    say!(words, "parked", agent, time = local_time(until, words))
}

pub fn ending(ending: &Ending, words: Messages) -> String {
    match ending {
        Ending::Landed { branch, commits } => {
            say!(words, "landed", branch, commits = listed(commits.iter().map(ObjectId::short)))
        }
        Ending::Kept { branch } => say!(words, "ending-kept", branch),
        Ending::Applied { branch } => say!(words, "ending-applied", branch),
        Ending::Delivered { shipments, left } => shipping::ending(shipments, left, words),
        Ending::Answered { text, sources } => {
            (quoted(text) + &line(&say!(words, "ending-sources"), sources)).trim_end().to_owned()
        }
        Ending::Saved { path } => say!(words, "saved", path),
        Ending::Audited(found) => audit::text(found, words),
        Ending::Reviewed { lenses, comments, posted } => {
            comments::ending(lenses, comments, posted.as_deref(), words)
        }
        Ending::Aborted => say!(words, "aborted"),
        Ending::SetupFailed { command, output, cause } => {
            let advice = match cause {
                None | Some(Cause::MissingFile { .. } | Cause::CannotStart) => {
                    say!(words, "ending-setup-advice")
                }
                Some(cause) => obstacles::explained(cause, words),
            };
            let command = literal(command);
            say!(words, "ending-setup-failed", command, output = quoted(output), advice)
        }
    }
}
