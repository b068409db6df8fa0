//! The person's comments on lines, each with its reply and with what munjigi sees there.

use munjigi_protocol::{CommentThread, LineTrace, Side};

use crate::{Messages, id, literal, quoted, say, section};

pub(crate) fn all(threads: &[CommentThread], words: Messages) -> String {
    section(&heading(threads, words), words.each(threads, one))
}

pub(crate) fn heading(threads: &[CommentThread], words: Messages) -> String {
    let are_own = threads.iter().all(CommentThread::is_by_person);
    words.get(if are_own { id!("threads") } else { id!("threads-of-review") })
}

fn one(thread: &CommentThread, words: Messages) -> String {
    let at = &thread.place.line;
    let place = format!("{}:{}", literal(&at.path), at.line);
    let place = if at.side == Side::Old { say!(words, "thread-old-line", place) } else { place };
    let reply = thread.reply.as_ref().map_or(String::new(), |reply| quoted(&reply.text));
    // Where nothing has changed, the line itself tells what the comment was about.
    let hunks = thread.trace.as_ref().map(|it| it.hunks.as_str()).filter(|it| !it.is_empty());
    let code = hunks.or_else(|| thread.quote.lines().find_map(|line| line.strip_prefix("> ")));
    format!(
        "  {} {place}\n{}  {}\n{reply}  {}\n{}",
        thread.id,
        quoted(&thread.text),
        claim(thread, words),
        sight(thread, words),
        quoted(code.unwrap_or_default()),
    )
}

/// What the reply claims, as a heading for its text.
pub(crate) fn claim(thread: &CommentThread, words: Messages) -> String {
    words.get(match &thread.reply {
        Some(reply) if reply.changed => id!("thread-reply-changed"),
        Some(_) => id!("thread-reply-unchanged"),
        None => id!("thread-no-reply"),
    })
}

/// What munjigi itself sees at the comment's place.
pub(crate) fn sight(thread: &CommentThread, words: Messages) -> String {
    let is_claimed = thread.reply.as_ref().is_some_and(|reply| reply.changed);
    words.get(match &thread.trace {
        None => id!("thread-not-compared"),
        Some(LineTrace { line: None, has_file_changed: true, .. }) => id!("thread-file-gone"),
        Some(trace) if !trace.hunks.is_empty() => id!("thread-changed-here"),
        Some(trace) if trace.has_file_changed => id!("thread-changed-elsewhere"),
        Some(_) if is_claimed => id!("thread-unchanged-despite-reply"),
        Some(_) => id!("thread-unchanged"),
    })
}
