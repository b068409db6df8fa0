//! A message that is a yes or a no and nothing more.

use super::prose::{after_any, has_any, normal};
use super::words::mixed::*;

/// `Some(true)` for a short yes and `Some(false)` for a short no. Anything more is neither.
pub fn short_answer(message: &str) -> Option<bool> {
    answer_about(message, &[])
}

/// As `short_answer`, but the message may name what it answers, as in "I approve the PRD". `asked`
/// holds the gate or the capabilities of the question, so naming anything else is no answer.
pub fn answer_about(message: &str, asked: &[&str]) -> Option<bool> {
    if message.len() > MAX_BYTES {
        return None;
    }
    let text = normal(message);
    let mut asides = COURTESIES.to_owned();
    // Without a verdict, "continue the PRD" would be a yes.
    if has_any(&text, VERDICTS) {
        asides = format!("{asides}|{BESIDE_VERDICT}");
        for (subject, names) in subjects().filter(|(subject, _)| asked.contains(subject)) {
            asides = format!("{asides}|{subject}|{}|{names}", subject.replace(['_', '.'], " "));
        }
    }
    let is_made_of = |answers: &str| {
        // The lists go through the same normalisation, which changes lone Korean letters.
        let answers = normal(answers);
        let (mut rest, mut answered) = (text.trim(), false);
        while !rest.is_empty() {
            let pieces = [(after_any(rest, &answers), true), (after_any(rest, &asides), false)];
            let pieces = pieces.into_iter().filter_map(|(later, answers)| Some((later?, answers)));
            let Some((later, answers)) = pieces.min_by_key(|(later, _)| later.len()) else {
                return false;
            };
            // "yesterday" does not start with a yes, and "ok..." hesitates.
            if later.starts_with(|c: char| c.is_ascii_alphanumeric()) || later.starts_with("..") {
                return false;
            }
            answered |= answers;
            rest = later.trim_start_matches([' ', ',', '.', '!', '~', '。', '、', '\n']);
        }
        answered
    };
    if is_made_of(YES) { Some(true) } else { is_made_of(NO).then_some(false) }
}

/// Whether there is a question to which the message would be a yes.
pub(crate) fn approves_anything(message: &str) -> bool {
    answer_about(message, &Vec::from_iter(subjects().map(|(subject, _)| subject))) == Some(true)
}

fn subjects() -> impl Iterator<Item = (&'static str, &'static str)> {
    SUBJECTS.lines().filter_map(|line| line.trim().split_once('='))
}

const MAX_BYTES: usize = 120;
