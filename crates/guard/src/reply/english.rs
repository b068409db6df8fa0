//! English requests: imperative clauses, in a sentence whose other clauses are harmless.

use munjigi_policy::wildcard::listed;

use super::asides;
use super::prose::{QUOTED, after_any, all_in, any_in, has_any, has_words, starts_with_any};
use super::topic::{Reading, Topic};
use super::words::english::*;

pub(super) fn read(sentence: &str, after_request: bool) -> Option<Reading> {
    if matches!(sentence, "i'll push later" | "i'll push it later") {
        return Some(Reading::Remark);
    }
    // This "so" joins no clauses.
    let sentence = &sentence.replace(" so far", "");
    let sentence = without_reservation(sentence.strip_prefix("no, ").unwrap_or(sentence));
    if is_doubtful(sentence) {
        return None;
    }
    let (mut topics, mut kind, mut refuses) = (Vec::new(), Reading::Remark, false);
    let mut rest = sentence;
    for clause in clauses(sentence) {
        let (joiner, later) = rest.split_once(clause).unwrap_or_default();
        rest = later;
        let words = words(clause);
        // "Don't stage, commit and push" refuses all three, unless "just" starts afresh.
        refuses &= !starts_with_any(clause.trim_start(), "just |please ");
        // Only a bare refusal counts: "don't push without my OK" may be meant for the commit too.
        if all_in(&words, REFUSAL_WORDS) && !forbidden(clause).is_empty() {
            refuses = true;
        } else if has_words(joiner, "but") || has_words(clause, "but") {
            return None;
        } else if let Some(topic) = imperative(&words) {
            // After "I built it and", the subject may still be the writer.
            let is_told = matches!(kind, Reading::Report) && has_words(joiner, "and|then");
            if refuses || is_told {
                return None;
            }
            topics.push(topic);
        } else {
            match asides::read(&words, after_request || !topics.is_empty())? {
                Reading::Remark => {}
                other => kind = other,
            }
        }
    }
    Some(if topics.is_empty() { kind } else { Reading::Request(topics) })
}

pub(super) fn is_command(sentence: &str) -> bool {
    let (program, rest) = sentence.split_once(' ').unwrap_or_default();
    let is_program = program == "git" || listed(MANAGERS, program);
    is_program && rest.is_ascii() && !starts_with_any(rest, "ahead|on|for it")
}

pub(super) fn forbidden(sentence: &str) -> Vec<Topic> {
    let words: Vec<&str> =
        sentence.split([' ', ',', ';', '/', '(', ')']).filter(|w| !w.is_empty()).collect();
    let mut topics = Vec::new();
    for (at, word) in words.iter().enumerate() {
        if !listed(NEGATIONS, word) {
            continue;
        }
        // "No, commit it" and "did not commit" forbid nothing.
        let is_reply = *word == "no"
            && !sentence.contains(&format!("no {}", words.get(at + 1).unwrap_or(&"")));
        if is_reply || (at > 0 && listed(QUESTION_OR_PAST, words[at - 1])) {
            continue;
        }
        let mut expects_verb = true;
        for (offset, word) in words[at + 1..].iter().enumerate() {
            let rest = &words[at + 1 + offset..];
            match named(rest).filter(|_| expects_verb) {
                Some(topic) => {
                    topics.push(topic);
                    expects_verb = false;
                }
                None if listed("or nor and", word) => expects_verb = true,
                None if listed(BETWEEN, word) => {}
                None if !expects_verb
                    && listed(BARE_VERBS, word)
                    && rest.get(1).is_some_and(|w| listed("or nor", w)) =>
                {
                    topics.extend(named(rest));
                }
                None => break,
            }
        }
    }
    topics
}

pub(super) fn is_doubtful(sentence: &str) -> bool {
    has_words(sentence, DOUBTS)
}

/// In "commit it, but don't push until I say", the condition is about the push alone.
fn without_reservation(sentence: &str) -> &str {
    let marks = [" but don't ", " but do not ", ", don't ", ", i'll ", "; i'll ", " and i'll "];
    let cuts = marks.into_iter().filter_map(|mark| sentence.split_once(mark));
    let mut reservations = cuts.filter(|(_, rest)| starts_with_any(rest, "push|commit|install"));
    reservations.next().map_or(sentence, |(request, _)| request)
}

/// Clauses end at commas, dashes and joining words.
fn clauses(sentence: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = sentence.split([',', ';', '—', '–', '&', '+', '(']).collect();
    for joiner in [" and ", " then ", " but ", " - ", " so "] {
        parts = parts.into_iter().flat_map(|part| part.split(joiner)).collect();
    }
    parts
}

fn words(clause: &str) -> Vec<&str> {
    let mut rest = clause.trim();
    loop {
        if OPENERS.split('|').any(|opener| opener.trim_end() == rest) {
            return Vec::new();
        }
        let Some(later) = after_any(rest, OPENERS) else { break };
        rest = later.trim_start();
    }
    let is_word = |word: &&str| word.contains(|c: char| c.is_alphanumeric() || c == QUOTED);
    rest.split_whitespace().map(|word| word.trim_end_matches([')', ':'])).filter(is_word).collect()
}

fn imperative(words: &[&str]) -> Option<Topic> {
    let has = |list| any_in(words, list);
    match *words {
        _ if has(NEGATIVES) => None,
        ["commit", ref rest @ ..] => is_commit_object(rest).then_some(Topic::Commit),
        ["make" | "create", "a" | "the" | "one", "commit", ref rest @ ..]
        | ["make" | "create", "a", "new" | "git", "commit", ref rest @ ..] => {
            (is_commit_object(rest) || rest.first() == Some(&"for")).then_some(Topic::Commit)
        }
        ["amend", "the", "commit"] | ["amend", "the", "last", "commit"] => Some(Topic::Commit),
        ["push", ref rest @ ..] => is_push_object(rest).then_some(Topic::Push),
        ["install", ref rest @ ..] => is_package(rest).then_some(Topic::Install),
        ["run", manager, ref rest @ ..] | [manager, ref rest @ ..] if listed(MANAGERS, manager) => {
            package_command(rest)
        }
        ["add", .., "as", "a", "dependency"] | ["add", .., "as", "a", "dev", "dependency"] => {
            Some(Topic::Install)
        }
        ["update" | "upgrade" | "bump", ref rest @ ..] if has(PACKAGES) => {
            let is_plain = |word: &&str| listed(PACKAGES, word) || listed(BESIDE_PACKAGES, word);
            rest.iter().all(is_plain).then_some(Topic::Update)
        }
        ["add" | "change" | "remove" | "rename" | "set" | "update", ref rest @ ..]
            if has("remote") =>
        {
            let at = rest.iter().position(|word| *word == "remote")?;
            let ends = rest.get(at + 1).is_none_or(|word| listed(AFTER_REMOTE, word));
            (ends && all_in(&rest[..at], BEFORE_REMOTE)).then_some(Topic::Remote)
        }
        ["run" | "rerun" | "re-run", ..] if has("tests test pytest") => Some(Topic::Test),
        ["run" | "rerun" | "re-run", ..] if has("build") => Some(Topic::Build),
        ["test", "it" | "this"] => Some(Topic::Test),
        ["build" | "rebuild" | "compile", ref rest @ ..] => {
            all_in(rest, BUILT).then_some(Topic::Build)
        }
        ["handoff" | "hand-off"] | ["hand", "off" | "over", ..] => Some(Topic::Handoff),
        ["hand", "this" | "it", "off" | "over", ..] => Some(Topic::Handoff),
        [
            "write" | "create" | "make" | "prepare" | "give" | "generate" | "draft",
            ref rest @ ..,
        ] => {
            let at = rest.iter().position(|word| listed("handoff hand-off handover", word))?;
            all_in(&rest[..at], BEFORE_HANDOFF).then_some(Topic::Handoff)
        }
        _ => None,
    }
}

fn is_work(word: &str) -> bool {
    listed(WORK, word) || word.contains(['/', '.', QUOTED])
}

/// "the parser fix" is work whatever the middle word is; "to this approach" is not.
fn is_work_phrase(words: &[&str]) -> bool {
    // "Push done" and "commit is up" report, unlike "commit what is done".
    let (subject, predicate) = split_before(words, "is did done have already");
    let is_relative = any_in(subject, "what you we i you've we've as");
    if !predicate.is_empty() && !is_relative && words != ["it", "already"] {
        return false;
    }
    match words {
        ["the" | "this" | "these" | "my" | "your" | "that", _, noun, rest @ ..]
            if listed(WORK_NOUNS, noun) =>
        {
            rest.iter().all(|word| is_work(word))
        }
        _ => words.iter().all(|word| is_work(word)),
    }
}

/// The words before the first that is in `list`, and those from there on.
fn split_before<'a>(words: &'a [&'a str], list: &str) -> (&'a [&'a str], &'a [&'a str]) {
    words.split_at(words.iter().position(|word| listed(list, word)).unwrap_or(words.len()))
}

fn is_commit_object(words: &[&str]) -> bool {
    let (object, manner) = split_before(words, "with using as to on in");
    let is_manner = match manner {
        [] => true,
        ["to" | "on", place @ ..] => is_branch(place),
        [_, how @ ..] => {
            has_any(&manner.join(" "), SIGNS_OF_MESSAGE)
                && how.iter().all(|word| listed(MANNERS, word) || word.contains(QUOTED))
        }
    };
    let is_noun = object.first().is_some_and(|word| listed("one two three first work", word));
    is_manner && !is_noun && is_work_phrase(object)
}

fn is_push_object(words: &[&str]) -> bool {
    let (object, place) = split_before(words, "to");
    let is_other_sense = any_in(object, OTHER_PUSHES)
        && !object.ends_with(&["right", "away"])
        && !object.ends_with(&["the", "code"]);
    is_work_phrase(object) && !is_other_sense && place.get(1..).is_none_or(is_branch)
}

fn is_branch(words: &[&str]) -> bool {
    words.iter().any(|word| listed(BRANCHES, word) || word.contains(['/', QUOTED]))
        && is_work_phrase(words)
}

/// "the dependencies", or a name on its own such as "lodash".
fn is_package(words: &[&str]) -> bool {
    let (object, manner) = split_before(words, AFTER_PACKAGE);
    if !manner.iter().all(|word| listed(INSTALL_MANNERS, word) || listed(MANAGERS, word)) {
        return false;
    }
    match *object {
        [] => words.is_empty(),
        [name] => !listed(NOT_PACKAGES, name) && !listed(PREDICATES, name) && !name.ends_with("ed"),
        ref phrase @ [.., last] => {
            listed(PACKAGES, last) && !any_in(phrase, PREDICATES) && !phrase.contains(&"of")
        }
    }
}

fn package_command(words: &[&str]) -> Option<Topic> {
    match words {
        ["install" | "ci"] | ["install", _] if is_package(&words[1..]) => Some(Topic::Install),
        ["update" | "upgrade"] => Some(Topic::Update),
        ["test"] | ["run", "test"] => Some(Topic::Test),
        ["build"] | ["run", "build"] => Some(Topic::Build),
        _ => None,
    }
}

/// The topic that the first word names, in any form.
fn named(words: &[&str]) -> Option<Topic> {
    let soon = |list| words.iter().take(4).any(|word| listed(list, word));
    Some(match *words.first()? {
        "commit" | "commits" | "committing" => Topic::Commit,
        "push" | "pushes" | "pushing" | "force-push" => Topic::Push,
        "install" | "installs" | "installing" => Topic::Install,
        "add" | "adding" if soon(PACKAGES) => Topic::Install,
        "update" | "updating" | "upgrade" | "upgrading" | "bump" if soon(PACKAGES) => Topic::Update,
        "add" | "change" | "touch" | "remove" if soon("remote remotes") => Topic::Remote,
        "test" | "tests" | "testing" => Topic::Test,
        "running" if soon("test tests") => Topic::Test,
        "build" | "building" => Topic::Build,
        "handoff" | "hand-off" | "hand" => Topic::Handoff,
        _ => return None,
    })
}
