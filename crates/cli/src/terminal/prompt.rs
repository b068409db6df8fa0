//! Reading an answer from the terminal.
//!
//! Answers are typed lines. A menu would let a stray Enter approve something, and could not give
//! way when the answer comes from another terminal.

use std::env;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use console::{Term, style};
use munjigi_app::Summary;
use munjigi_protocol::{Answer, Choice, NoteUse, Question, Topic};
use munjigi_views::{Messages, id, options, questions, say};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::termios::{QueueSelector, tcflush};

use super::{Look, Screen, ctrl_c, fitted, page};
use crate::output::{to_stderr, warn};

/// Anything but `y` or `yes` is a no.
pub(crate) fn confirm(question: &str) -> bool {
    ask_line(&format!("{question} [y/N] "))
        .is_some_and(|typed| matches!(&*typed.to_lowercase(), "y" | "yes"))
}

/// `None` at the end of input.
pub(crate) fn ask_line(prompt: &str) -> Option<String> {
    discard_typed_ahead();
    read_line(prompt, &|| false)
}

/// What was typed before a question was shown cannot be an answer to it.
pub(super) fn discard_typed_ahead() {
    let _ = tcflush(io::stdin(), QueueSelector::IFlush);
}

/// `None` at the end of input, or once `is_closed` says so.
pub(super) fn ask(
    question: &Question,
    summary: &Summary,
    is_closed: &dyn Fn() -> bool,
) -> Option<Answer> {
    let words = Messages(summary.job.language);
    list_options(question, summary);
    let whole = questions::in_full(&question.topic, summary);
    let lines = whole.lines().count();
    let height = Term::stderr().size_checked().map_or(usize::MAX, |(rows, _)| rows.into());
    let is_long = lines + question.options.len() >= height;
    // One line, since the land gate has room for no more.
    let more_to_type = match (offers_looks(&question.topic), is_long) {
        (true, true) => Some(say!(words, "type-to-look-or-view")),
        (true, false) => Some(say!(words, "type-to-look")),
        (false, true) => Some(say!(words, "pager-offer", lines)),
        (false, false) => None,
    };
    let offer_more = || more_to_type.iter().for_each(|line| to_stderr(&fitted(line)));
    offer_more();
    loop {
        let typed = read_line("> ", is_closed)?;
        if ["view", "v"].contains(&typed.as_str()) && (is_long || !is_open_ended(question)) {
            let paged =
                Screen::enter().and_then(|mut screen| page(&mut screen, &whole, words, is_closed));
            paged.err().inspect(|error| warn(&error.to_string(), words));
            discard_typed_ahead();
            continue;
        }
        if let Some(look) = Look::typed(&typed).filter(|_| offers_looks(&question.topic)) {
            look.at(&summary.run.id).err().inspect(|error| warn(&error.to_string(), words));
            discard_typed_ahead();
            // What was run may have pushed the question off the screen.
            to_stderr(&format!("\n{}", fitted(whole.lines().last().unwrap_or_default())));
            list_options(question, summary);
            offer_more();
            continue;
        }
        if let (Topic::Editing { dir, .. }, "") = (&question.topic, typed.as_str()) {
            edit(dir, words);
            continue;
        }
        let Some(mut answer) = interpret(question, &typed) else {
            to_stderr(&say!(words, "type-an-option"));
            continue;
        };
        let note_use = question.note_use(&answer.choice);
        if answer.note.is_none() && note_use >= NoteUse::Prompted {
            let prompt = match (&answer.choice, note_use) {
                (Choice::Widen, _) => id!("type-folders"),
                (Choice::Check, _) => id!("type-check"),
                (_, NoteUse::Required) => id!("type-words"),
                _ => id!("type-more"),
            };
            let note = read_line(&(words.get(prompt) + " "), is_closed)?;
            answer.note = Some(note).filter(|note| !note.is_empty());
        }
        answer.folders().err().inspect(|problem| warn(&words.reason(problem), words));
        let edited =
            answer.choice != Choice::Edit || edit(&summary.file_to_edit(&question.topic), words);
        if edited && question.admits(&answer) {
            return Some(answer);
        }
    }
}

fn offers_looks(topic: &Topic) -> bool {
    matches!(topic, Topic::Land(_))
}

/// Whether any typed words answer the question. No such question approves anything.
fn is_open_ended(question: &Question) -> bool {
    matches!(question.topic, Topic::Interview { .. } | Topic::Delivery { .. })
        && question.options.contains(&Choice::Other)
}

pub(super) fn list_options(question: &Question, summary: &Summary) {
    let (words, is_open_ended) = (Messages(summary.job.language), is_open_ended(question));
    let width = options::name_width(question);
    for (number, choice) in (1..).zip(&question.options) {
        let label = options::label(&question.topic, choice, summary);
        let name = match choice {
            Choice::Suggested(_) => String::new(),
            _ if is_open_ended => continue,
            _ => format!("{:width$} ", style(choice).for_stderr().cyan()),
        };
        to_stderr(&fitted(&format!("  {number}  {name}{label}")));
    }
    if let Topic::Editing { .. } = question.topic {
        to_stderr(&say!(words, "type-enter-to-edit"));
    }
    if is_open_ended {
        to_stderr(&say!(words, "type-freely"));
    }
}

/// "approve, but…" is no approval: words may follow only an option that passes them on.
fn interpret(question: &Question, typed: &str) -> Option<Answer> {
    let is_open_ended = is_open_ended(question);
    let named = |word: &str| {
        let is_it = |(number, choice): &(usize, &Choice)| {
            let listed = !is_open_ended || matches!(choice, Choice::Suggested(_));
            word.eq_ignore_ascii_case(&choice.to_string()) || (listed && word == number.to_string())
        };
        (1..).zip(&question.options).find(is_it).map(|(_, choice)| choice.clone())
    };
    if let Some(choice) = named(typed) {
        return Some(Answer::new(choice, None));
    }
    if is_open_ended {
        let note = Some(typed.to_owned()).filter(|typed| !typed.is_empty());
        let choice = if note.is_some() { Choice::Other } else { Choice::Suggested(1) };
        return Some(Answer::new(choice, note));
    }
    let (word, note) = typed.split_once(char::is_whitespace)?;
    let choice = named(word).filter(|choice| question.note_use(choice) != NoteUse::Ignored)?;
    Some(Answer::new(choice, Some(note.trim().to_owned())))
}

/// Lines that arrive together, as pasted ones do, are one answer.
fn read_line(prompt: &str, is_closed: &dyn Fn() -> bool) -> Option<String> {
    let _ = write!(io::stderr(), "{prompt}");
    let (mut typed, mut buffer) = (Vec::new(), [0; 4096]);
    while let (Ok(has_input), false) = (wait_for_input(30), is_closed()) {
        if has_input {
            let Ok(count @ 1..) = rustix::io::read(io::stdin(), &mut buffer) else { break };
            typed.extend(&buffer[..count]);
        } else if typed.ends_with(b"\n") {
            return Some(String::from_utf8_lossy(&typed).trim().to_owned());
        }
    }
    to_stderr("");
    None
}

/// Says whether something was typed within `millis`, which is under a second, and before a signal.
pub(super) fn wait_for_input(millis: i32) -> io::Result<bool> {
    let wait = Timespec { tv_sec: 0, tv_nsec: (millis * 1_000_000).into() };
    match poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&wait)) {
        Err(Errno::INTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}

/// Opens the person's editor, and says whether it succeeded.
pub(crate) fn edit(path: &Path, words: Messages) -> bool {
    let set = |name| env::var(name).ok().filter(|editor| !editor.trim().is_empty());
    let editor = set("VISUAL").or_else(|| set("EDITOR")).unwrap_or_else(|| "vi".to_owned());
    // The variable may hold arguments, as in `code --wait`.
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{editor} \"$1\""), "sh"]).arg(path).stdout(io::stderr());
    if path.is_dir() {
        command.current_dir(path);
    }
    let edited = ctrl_c::left_to_child(|| command.status()).is_ok_and(|status| status.success());
    if !edited {
        warn(&say!(words, "editor-failed", editor, path), words);
    }
    edited
}

#[cfg(test)]
mod tests {
    use munjigi_protocol::{ReadBack, Role, SliceId};

    use super::*;

    #[test]
    fn words_may_follow_each_option_that_passes_them_on() {
        let (slice, text) = (|| SliceId::new("A"), String::new);
        let needs_files = Topic::NeedsFiles {
            role: Role::Builder,
            slice: slice(),
            files: Vec::new(),
            reason: text(),
        };
        let conflict = Topic::Conflict { slice: slice(), branch: text(), detail: text() };
        for (topic, passes_on, refuses) in [
            (Topic::ReadBack(ReadBack::default()), "confirm", "abort"),
            (needs_files, "allow", "edit"),
            (conflict.clone(), "merge", "abort"),
            (conflict, "rebuild", "abort"),
            (Topic::Editing { slice: slice(), dir: text().into(), edits: None }, "done", "abort"),
            (Topic::DeployByHand { slice: slice(), command: text() }, "stop", "done"),
        ] {
            let question = Question::from(topic);
            let note = |option| interpret(&question, &format!("{option} keep the name"))?.note;
            assert_eq!(note(passes_on).as_deref(), Some("keep the name"), "{passes_on}");
            assert_eq!(note(refuses), None, "{refuses}");
        }
    }
}
