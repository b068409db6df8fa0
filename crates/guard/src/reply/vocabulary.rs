//! What the Korean and Japanese readers share: finding the topics that a sentence mentions, and
//! telling whether it is made only of known pieces.

use munjigi_policy::wildcard::listed;

use super::english;
use super::prose::{QUOTED, after_all, after_any, has_any, has_words, starts_with_any};
use super::topic::{Reading, Topic};
use super::words::mixed::{DIRECTION_PARTICLES, NOUN_PARTICLES, REMOTES, UN};

/// Each list is set apart by `|`, and written without spaces.
pub(crate) struct Vocabulary {
    pub topics: &'static [(Topic, &'static str)],
    /// Known only right after a topic, since "don't" on its own takes a request back.
    pub endings: &'static str,
    /// Endings that tell of the past.
    pub reports: &'static str,
    pub other_tasks: &'static str,
    pub praise: &'static str,
    /// Particles, adverbs and the names of ordinary things.
    pub others: &'static str,
    pub refusals: &'static str,
    /// What may stand between a topic and its refusal.
    pub before_refusal: &'static str,
    pub remote_verbs: &'static str,
    pub run_verbs: &'static str,
    pub write_verbs: &'static str,
    pub do_verbs: &'static str,
    /// An update is one of packages only after these.
    pub packages: &'static str,
    /// After these, a topic's word is not meant in its git or package sense.
    pub other_senses: &'static [(Topic, &'static str)],
}

/// A topic's word in a sentence.
pub(super) struct Mention<'a> {
    pub topic: Topic,
    pub before: &'a str,
    pub after: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Topic,
    Report,
    OtherTask,
    Praise,
    Other,
    /// In Latin letters, katakana or quotation marks.
    Name,
}

impl Vocabulary {
    /// The topics that the sentence asks for, by the language's own test of an order.
    pub(super) fn asked(&self, sentence: &str, is_ordered: fn(&Mention<'_>) -> bool) -> Vec<Topic> {
        self.topics_where(sentence, |mention| self.means_topic(mention) && is_ordered(mention))
    }

    pub(super) fn forbidden(&self, sentence: &str) -> Vec<Topic> {
        self.topics_where(sentence, |mention| {
            let tight = mention.after.trim_start().replace(' ', "");
            starts_with_any(after_all(&tight, self.before_refusal), self.refusals)
        })
    }

    /// `text` after the verb that goes with `topic`, if it starts with that verb.
    pub(super) fn after_verb<'a>(&self, topic: Topic, text: &'a str) -> Option<&'a str> {
        match topic {
            Topic::Remote => after_any(text, self.remote_verbs),
            Topic::Test | Topic::Build => after_any(text, self.run_verbs),
            Topic::Handoff => after_any(text, self.write_verbs),
            _ => after_any(text, self.do_verbs),
        }
    }

    fn topics_where(&self, sentence: &str, test: impl Fn(&Mention<'_>) -> bool) -> Vec<Topic> {
        let mut found = Vec::new();
        for &(topic, spellings) in self.topics {
            for (at, word) in spellings.split('|').flat_map(|word| sentence.match_indices(word)) {
                let (before, after) = (&sentence[..at], &sentence[at + word.len()..]);
                // As in `pre-commit`.
                let ends_longer_name = word.is_ascii()
                    && before.ends_with(|c: char| c.is_ascii_alphabetic() || c == '-');
                if !ends_longer_name && test(&Mention { topic, before, after }) {
                    found.push(topic);
                }
            }
        }
        found
    }

    /// Whether the word is meant in its git or package sense. What stands before it gives other
    /// senses away.
    fn means_topic(&self, &Mention { topic, before, .. }: &Mention<'_>) -> bool {
        let mut senses = self.other_senses.iter();
        match topic {
            _ if senses.any(|&(of, signs)| of == topic && has_any(before, signs)) => false,
            Topic::Push => !goes_elsewhere(before),
            Topic::Update => has_any(before, self.packages),
            Topic::Install => !before.ends_with(UN),
            _ => true,
        }
    }

    /// What the sentence is, given what its verbs ask for. `None` if any of it is unknown.
    pub(super) fn read(&self, sentence: &str, asked: Vec<Topic>) -> Option<Reading> {
        if english::is_doubtful(sentence) || has_words(sentence, "but|not|no|don't|me|first") {
            return None;
        }
        let tight = sentence.replace(' ', "");
        let mut pieces = Vec::new();
        for clause in tight.split(|c: char| !c.is_alphanumeric() && !is_name(c)) {
            let (mut rest, mut last) = (clause, Piece::Other);
            while !rest.is_empty() {
                (last, rest) = self.next(rest, last)?;
                // In "OKでプッシュして" the praise is a thing to wait for.
                if last == Piece::Praise && rest.starts_with(NOUN_PARTICLES) {
                    return None;
                }
                pieces.push(last);
            }
            // With no particle or verb after it, it could be any word at all.
            if last == Piece::Name {
                return None;
            }
        }
        let has = |piece| pieces.contains(&piece);
        if !asked.is_empty() {
            Some(Reading::Request(asked))
        } else if has(Piece::Report) {
            Some(Reading::Report)
        } else if has(Piece::OtherTask) {
            Some(Reading::OtherTask)
        } else {
            let is_praise = pieces.iter().all(|&piece| piece == Piece::Praise);
            (is_praise || !self.forbidden(sentence).is_empty()).then_some(Reading::Remark)
        }
    }

    /// The longest piece that `text` starts with, and what is left.
    fn next<'a>(&self, text: &'a str, last: Piece) -> Option<(Piece, &'a str)> {
        let bound = [(Piece::Topic, self.endings), (Piece::Report, self.reports)];
        let bound = bound.into_iter().filter(|_| matches!(last, Piece::Topic | Piece::Report));
        let topics = self.topics.iter().map(|&(_, words)| (Piece::Topic, words));
        let free = [
            (Piece::OtherTask, self.other_tasks),
            (Piece::Praise, self.praise),
            (Piece::Other, self.others),
        ];
        let lists = bound.chain(topics).chain(free);
        let known = lists.filter_map(|(piece, list)| Some((piece, after_any(text, list)?)));
        let name = || Some((Piece::Name, text.strip_prefix(is_name)?));
        known.min_by_key(|(_, rest)| rest.len()).or_else(name)
    }
}

/// Whether `text` names a destination that is no branch or remote, as in "redis에 push".
fn goes_elsewhere(text: &str) -> bool {
    text.match_indices(DIRECTION_PARTICLES).any(|(at, _)| {
        let lead = text[..at].trim_end();
        let name = lead.rsplit(|c: char| !c.is_ascii_graphic()).next().unwrap_or_default();
        !(name.is_empty() || name.contains('/') || listed(REMOTES, name))
    })
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, 'ァ'..='ヺ' | 'ー' | '.' | '/' | '-' | '_' | '@' | QUOTED)
}
