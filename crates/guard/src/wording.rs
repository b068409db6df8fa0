//! What the guard says to the person and to the agent.

use munjigi_messages::say;
use munjigi_protocol::Language;
use munjigi_text::{one_line, revealed, shorten};

use crate::messages::Messages;
use crate::{Decision, Gate, Grant, Next, Part, Relay, Scope, Subject, Task};

fn grant(grant: &Grant, words: Messages) -> String {
    let what = match grant.subject {
        Subject::Opaque => say!(words, "grant-opaque"),
        Subject::Capability(capability) => {
            format!("{capability} ({})", words.name("capability", capability))
        }
        other => other.to_string(),
    };
    let Some(path) = grant.path.as_deref().map(one_line) else { return what };
    match grant.content {
        Some(kind) => say!(words, "grant-content", content = words.name("content", kind), path),
        None => format!("{what}: {path}"),
    }
}

pub(crate) fn grants(scope: &Scope, words: Messages) -> String {
    scope.grants.iter().map(|each| format!("  - {}\n", grant(each, words))).collect()
}

pub(crate) fn stopped_call(scope: &Scope, words: Messages) -> String {
    if let Some(relay) = &scope.relay {
        return relayed_answer(relay, words);
    }
    let call = quoted(scope.call.as_deref().unwrap_or(""));
    let place = match scope.grants.iter().find_map(|grant| Some(&grant.call.as_ref()?.folder)) {
        Some(dir) if !dir.is_empty() => say!(words, "call-in-folder", folder = one_line(dir)),
        _ => String::new(),
    };
    say!(words, "stopped-call", place, call, grants = grants(scope, words) + &changes(scope, words))
}

/// The files that a commit would hold, or nothing for another call.
pub(crate) fn changes(scope: &Scope, words: Messages) -> String {
    let Some((files, more)) = &scope.changes else { return String::new() };
    let mut lines = vec![say!(words, "commit-holds")];
    lines.extend(files.iter().map(|file| format!("  │ {}", one_line(file))));
    lines.extend((*more > 0).then(|| format!("  {}", say!(words, "commit-holds-more", more))));
    lines.join("\n") + "\n"
}

/// What to paste into the next chat, once `handoff.md` is written.
pub(crate) fn restart_prompt(task: Option<&Task>, words: Messages) -> String {
    let mut prompt = say!(words, "restart-prompt");
    if let Some(task) = task {
        let (title, gate) = (one_line(&task.title), task.gate());
        prompt +=
            &format!("\n{}", say!(words, "restart-prompt-task", title, gate, name = task.name));
    }
    format!("{}\n\n{prompt}\n", say!(words, "handed-off"))
}

/// Marks each line as a quotation, so that an agent's text cannot pass for the guard's.
fn quoted(text: &str) -> String {
    revealed(text).lines().map(|line| format!("  │ {line}\n")).collect()
}

/// The question about a relayed answer. The answer comes last, next to where the person replies.
pub(crate) fn relayed_answer(relay: &Relay, words: Messages) -> String {
    let Relay { answer, kind, text, label, .. } = relay;
    // An agent program need not show a hook's message of any length.
    const QUESTION_CHARS: usize = 6000;
    let mut question = shorten(text, QUESTION_CHARS);
    if question != *text {
        question += &format!("\n{}", say!(words, "relay-cut"));
    }
    let note = answer.note.as_deref().map(quoted);
    let note = note.map_or(String::new(), |note| say!(words, "relay-note", note));
    say!(words, "relay", kind, id = answer.question, question, option = answer.option, label, note)
}

pub(crate) fn gate_question(task: &Task, scope: &Scope, words: Messages) -> String {
    let gate = scope.gate.unwrap_or(task.gate());
    let mut lines = vec![say!(words, "gate-question", gate, title = one_line(&task.title))];
    lines.extend(scope.documents.keys().map(|path| say!(words, "gate-rests-on", path)));
    lines.extend(
        scope.lessons.iter().map(|it| say!(words, "gate-lessons", lessons = quoted(it).trim_end())),
    );
    lines.push(match grants(scope, words).trim_end() {
        "" => say!(words, "gate-allows-nothing"),
        grants => say!(words, "gate-allows", grants),
    });
    lines.extend(scope.reason.iter().map(|it| say!(words, "gate-reason", reason = one_line(it))));
    lines.join("\n") + "\n"
}

/// For the agent: why not, and what to do.
pub(crate) fn refusal(decision: &Decision, task: Option<&Task>) -> String {
    let next = match decision.next {
        Some(Next::AskUser) => {
            "Do not look for another way. Say what you wanted to do and end your \
            turn: the person is then shown the question. If they approve, make the same call again."
        }
        Some(Next::OpenGate) => &task_status(task, Language::English),
        _ => "Do not look for another way; tell the person if you cannot go on.",
    };
    format!("munjigi: {}. {next}", decision.reason)
}

/// Where the task stands and what may be done next, in a few lines.
pub fn task_status(task: Option<&Task>, language: Language) -> String {
    let words = Messages(language);
    let Some(task) = task else { return say!(words, "status-no-task") };
    let (gate, title) = (task.gate(), one_line(&task.title));
    let purpose = words.name("purpose", gate);
    let mut lines = vec![say!(words, "status", kind = task.kind, title, gate, purpose)];
    if let Some((lapsed, path)) = &task.lapsed {
        lines.push(say!(words, "status-lapsed", path, lapsed));
    }
    if let Some(pass) = task.passed(Gate::Implementation).filter(|_| gate == Gate::Work) {
        let allowed: Vec<_> = pass.grants.iter().take(12).map(|it| grant(it, words)).collect();
        lines.push(say!(words, "status-approved", grants = allowed.join("; ")));
    }
    lines.push(match (&task.question, gate.rules().artifact) {
        (Some(_), _) => say!(words, "status-waits"),
        (None, Some(file)) => say!(words, "status-write", folder = task.folder(), file),
        (None, None) => say!(words, "status-submit"),
    });
    if gate == Gate::Verification {
        lines.push(say!(words, "status-verification"));
    }
    if task.is_one_of_several {
        lines.push(say!(words, "status-parallel", name = task.name));
    }
    let is_offered = |&&other: &&Gate| {
        task.kind.part_of(other) == Part::Optional
            && other < gate
            && task.passes.last().is_some_and(|last| last.gate < other)
    };
    let optional: Vec<_> = Gate::ALL.iter().filter(is_offered).map(Gate::to_string).collect();
    if !optional.is_empty() {
        lines.push(say!(words, "status-optional", gates = optional.join(", ")));
    }
    lines.join("\n")
}
