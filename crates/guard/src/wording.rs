//! What the guard says to the person and to the agent.

use munjigi_model::text::{one_line, revealed, shorten};
use munjigi_policy::{Decision, Gate, Grant, Next, Part, Relay, Scope, Subject, Task};

use crate::Error;

const OPEN_A_TASK: &str = "Open one with `munjigi task open \"title\" --type product_feature` \
    (or product_bugfix; `munjigi task open --help` lists all).";

pub(crate) const GATE_STILL_WAITS: &str = "munjigi: that was no plain yes or no, so it does not \
    answer the gate. Have the agent submit it again, or run `munjigi gate approve` yourself.";

pub(crate) const RELAY_ALONE: &str = "munjigi: only the person can answer a run's question. To \
    relay their answer, run `munjigi answer` by itself, with no other command or redirection.";

pub(crate) const RELAY_WAITS: &str = "munjigi: a relayed answer needs the person's confirmation. \
    Do not look for another way. End your turn: the person is then shown the answer. If they \
    confirm it, make the same call again.";

fn grant(grant: &Grant) -> String {
    let what = match grant.subject {
        Subject::Opaque => "run something that munjigi cannot read".to_owned(),
        Subject::Capability(capability) => {
            format!("{capability} ({})", capability.description().to_lowercase())
        }
        other => other.to_string(),
    };
    match (&grant.path, grant.content) {
        (Some(path), Some(content)) => format!("write {content} in {}", one_line(path)),
        (Some(path), None) => format!("{what}: {}", one_line(path)),
        (None, _) => what,
    }
}

pub(crate) fn grants(scope: &Scope) -> String {
    scope.grants.iter().map(|each| format!("  - {}\n", grant(each))).collect()
}

pub(crate) fn stopped_call(scope: &Scope) -> String {
    if let Some(relay) = &scope.relay {
        return relayed_answer(relay);
    }
    let call = quoted(scope.call.as_deref().unwrap_or(""));
    let folder =
        scope.grants.iter().find_map(|grant| grant.call.as_ref()).filter(|c| !c.folder.is_empty());
    let place = folder.map_or(String::new(), |call| format!(", in {}", one_line(&call.folder)));
    format!(
        "munjigi stopped this call{place}:\n{call}It needs your approval to:\n{}",
        grants(scope)
    )
}

/// So that no line of an agent's can pass for the guard's.
fn quoted(text: &str) -> String {
    revealed(text).lines().map(|line| format!("  │ {line}\n")).collect()
}

/// The answer comes last, next to where the person replies.
pub(crate) fn relayed_answer(Relay { answer, kind, text, label, .. }: &Relay) -> String {
    // An agent program need not show a hook's message of any length.
    const QUESTION_CHARS: usize = 6000;
    let mut question = shorten(text, QUESTION_CHARS);
    if question != *text {
        question += "\nThe question is cut here. Read the rest first, with `munjigi status`.";
    }
    let note = answer.note.as_deref().map(quoted);
    let note = note.map_or(String::new(), |note| format!("With this note, as your words:\n{note}"));
    format!(
        "munjigi: the agent wants to answer the {kind} question {} for you.\n{question}\n\
         Confirm that your answer is: {} ({label})\n{note}",
        answer.question, answer.option
    )
}

/// For the agent. The person is not asked about an answer that the run would refuse.
pub(crate) fn relay_unfit(why: &str) -> String {
    format!("munjigi: that answer cannot be relayed: {why}.")
}

pub(crate) fn ask_about_call(scope: &Scope, id: &str) -> String {
    format!(
        "{}Reply \"yes\" to allow that and nothing else, for one turn. Or, in your own terminal: \
         munjigi answer {id} approve",
        stopped_call(scope)
    )
}

pub(crate) fn gate_question(task: &Task, scope: &Scope) -> String {
    let gate = scope.gate.unwrap_or(task.gate());
    let mut text =
        format!("munjigi asks you to approve the {gate} gate of \"{}\".\n", one_line(&task.title));
    text.extend(
        scope.documents.keys().map(|path| format!("It rests on {path}, as that is now.\n")),
    );
    if scope.grants.is_empty() {
        text += "It allows no change to the project.\n";
    } else {
        text += &format!("It allows this, and nothing else:\n{}", grants(scope));
    }
    text.extend(
        scope.reason.iter().map(|reason| format!("The reason given: {}\n", one_line(reason))),
    );
    text
}

pub(crate) fn ask_about_gate(task: &Task, scope: &Scope) -> String {
    let how = "Reply \"yes\" to approve it. Or, in your own terminal: munjigi gate approve";
    gate_question(task, scope) + how
}

/// For the agent: why not, and what to do.
pub(crate) fn refusal(decision: &Decision, task: Option<&Task>) -> String {
    let next = match decision.next {
        Some(Next::AskUser) => {
            "Do not look for another way. Say what you wanted to do and end your \
            turn: the person is then shown the question. If they approve, make the same call again."
                .to_owned()
        }
        Some(Next::OpenGate) => standing(task),
        _ => "Do not look for another way; tell the person if you cannot go on.".to_owned(),
    };
    format!("munjigi: {}. {next}", decision.reason)
}

/// Where the task stands and what may be done next, in a few lines.
pub fn standing(task: Option<&Task>) -> String {
    let Some(task) = task else {
        return format!(
            "Every change here goes through munjigi's gates, and no task is open. {OPEN_A_TASK}"
        );
    };
    let (gate, title) = (task.gate(), one_line(&task.title));
    let contract = gate.contract();
    let mut text = format!(
        "The {} task \"{title}\" is at the {gate} gate: {}.\n",
        task.kind, contract.purpose
    );
    if let Some((lapsed, path)) = &task.lapsed {
        text +=
            &format!("{path} changed, so {lapsed} and the gates after it must be passed again.\n");
    }
    if let Some(pass) = task.passed(Gate::Implementation).filter(|_| gate == Gate::Work) {
        let allowed: Vec<_> = pass.grants.iter().take(12).map(grant).collect();
        text += &format!("Approved: {}.\n", allowed.join("; "));
    }
    text += &match (&task.question, contract.artifact) {
        (Some(_), _) => {
            "It waits for the person. `munjigi gate submit` puts the question to them again."
                .to_owned()
        }
        (None, Some(file)) => {
            format!("Write {}/{file}, then run `munjigi gate submit`.", task.folder())
        }
        (None, None) => "Then run `munjigi gate submit`.".to_owned(),
    };
    let is_offered = |&&other: &&Gate| {
        task.kind.part_of(other) == Part::Optional
            && other < gate
            && task.passes.last().is_some_and(|last| last.gate < other)
    };
    let optional: Vec<_> = Gate::ALL.iter().filter(is_offered).map(|gate| gate.name()).collect();
    if !optional.is_empty() {
        text +=
            &format!("\nOptional first, with `munjigi gate open GATE`: {}.", optional.join(", "));
    }
    text
}

/// A broken guard must not trap the person, so this says how to get out.
pub(crate) fn broken(why: &str) -> String {
    format!(
        "munjigi's guard could not do its job: {why}. Tell the person: `munjigi doctor`, in their own \
         terminal, says how to mend it, and `munjigi uninstall` removes it."
    )
}

pub(crate) fn broken_by(error: &Error) -> String {
    broken(&error.to_string())
}
