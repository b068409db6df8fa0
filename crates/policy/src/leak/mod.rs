//! Finding and masking secrets in text. Each search is linear in the text, and compiles nothing.

mod armour;
mod cuts;
mod files;
mod known;
mod tokens;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::OnceLock;

use memchr::memmem;
use munjigi_protocol::{Reason, reasons};
use munjigi_text::shorten;

pub use self::armour::PRIVATE_KEY_BYTES;
pub use self::files::{settings_in, settings_in_json};
use self::known::Key;

pub const MASK: &str = "[redacted]";

reasons! {
    /// What a secret is called when it is reported.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum SecretKind: "secret" {
        PrivateKey = "a private key",
        AnthropicKey = "an Anthropic key",
        OpenAiKey = "an OpenAI key",
        OpenRouterKey = "an OpenRouter key",
        GoogleKey = "a Google key",
        GitHubToken = "a GitHub token",
        GitLabToken = "a GitLab token",
        SlackToken = "a Slack token",
        StripeKey = "a Stripe key",
        NpmToken = "an npm token",
        PypiToken = "a PyPI token",
        HuggingFaceToken = "a Hugging Face token",
        DigitalOceanToken = "a DigitalOcean token",
        JsonWebToken = "a JSON Web Token",
        AwsKey = "an AWS key",
    }
}

/// The kind of secret that `text` seems to hold, by its shape alone.
pub fn secret_in(text: &str) -> Option<SecretKind> {
    shaped(text.as_bytes()).first().map(|(_, kind)| *kind)
}

fn shaped(text: &[u8]) -> Vec<(Range<usize>, SecretKind)> {
    let lines = armour::lines(text).into_iter().map(|line| (line, SecretKind::PrivateKey));
    tokens::whole(text).into_iter().chain(lines).collect()
}

/// A secret in a text. A private key is one for each of its lines.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub range: Range<usize>,
    pub kind: Reason,
}

/// Gives the committed lines that hold one of these texts, each with this many lines after it.
pub type Search = Box<dyn Fn(&[&[u8]], usize) -> Vec<u8> + Send + Sync>;

/// Knows the shapes of tokens and private keys, and the keys that it has been told.
#[derive(Default)]
pub struct Scrubber {
    keys: Vec<Key>,
    search: Option<Search>,
    /// The secrets that the project has committed. They are searched for when the first secret
    /// turns up, which in most runs is never.
    committed: OnceLock<HashSet<Vec<u8>>>,
}

impl Scrubber {
    /// Knows the keys among the person's `own` settings, and among those in a project's files.
    /// `of_agents` names the variables from which agent programs take their keys.
    pub fn knowing(
        own: Vec<(String, String)>,
        in_project: Vec<(String, String)>,
        of_agents: &[String],
    ) -> Self {
        let (mut keys, mut seen) = (Vec::new(), HashSet::new());
        // A project's settings come first, since a tool such as direnv copies them to the
        // environment.
        for (settings, may_be_made_up) in [(in_project, true), (own, false)] {
            let keys_in = |(name, value): &(String, String)| {
                // JSON in such a variable is a whole configuration, and no key.
                let is_agents =
                    !may_be_made_up && of_agents.contains(name) && !value.starts_with('{');
                known::keys_in(name, value, is_agents)
            };
            for (kind, value) in settings.iter().flat_map(keys_in) {
                if seen.insert(value.clone()) {
                    keys.push(Key { kind, value: value.into(), may_be_made_up });
                }
            }
        }
        Self { keys, ..Self::default() }
    }

    /// Treats secrets that the project has committed as made-up test keys, and leaves them
    /// unmasked. Agents read those in the files anyway, and one that saw a mask in their place
    /// might write the mask.
    pub fn sparing(self, search: Search) -> Self {
        Self { search: Some(search), ..self }
    }

    /// The secrets in `text`, in order and with none inside another. Those that the project has
    /// committed are left out.
    pub fn find(&self, text: &[u8]) -> Vec<Found> {
        let mut found = self.find_even_committed(text);
        found.retain(|it| !self.is_committed(&text[it.range.clone()]));
        found
    }

    pub fn find_even_committed(&self, text: &[u8]) -> Vec<Found> {
        let mut found = Vec::new();
        for Key { kind, value, .. } in &self.keys {
            let places = memmem::find_iter(text, value).map(|at| at..at + value.len());
            found.extend(places.map(|range| Found { range, kind: kind.clone() }));
        }
        for (range, kind) in shaped(text) {
            found.push(Found { range, kind: kind.into() });
        }
        found.sort_by_key(|it| it.range.start);
        found.dedup_by(|later, earlier| {
            let overlaps = later.range.start < earlier.range.end;
            if overlaps {
                earlier.range.end = earlier.range.end.max(later.range.end);
            }
            overlaps
        });
        found
    }

    fn is_committed(&self, secret: &[u8]) -> bool {
        let Some(search) = &self.search else { return false };
        if self.keys.iter().any(|key| !key.may_be_made_up && key.value == secret) {
            return false;
        }
        let committed = self.committed.get_or_init(|| {
            let starts = tokens::SHAPES.iter().flat_map(|it| it.starts).map(|it| it.as_bytes());
            let keys = self.keys.iter().filter(|key| key.may_be_made_up);
            let texts = Vec::from_iter(starts.chain(keys.map(|key| &key.value[..])));
            let lines = [search(&texts, 0), search(&[armour::LABEL.as_bytes()], 200)].concat();
            let found = self.find_even_committed(&lines).into_iter();
            found.map(|it| without_plus(&lines[it.range]).to_vec()).collect()
        });
        committed.contains(without_plus(secret))
    }

    pub fn mask(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.mask_bytes(text.into())).into_owned()
    }

    /// Also masks the piece of a secret that a cut has left.
    pub fn mask_bytes(&self, text: Vec<u8>) -> Vec<u8> {
        // Most texts of an event are single words.
        if text.len() < cuts::PIECE_BYTES + "…".len() {
            return text;
        }
        let mut ranges = cuts::pieces(&text, &self.keys);
        ranges.extend(self.find(&text).into_iter().map(|it| it.range));
        if ranges.is_empty() {
            return text;
        }
        ranges.sort_by_key(|range| range.start);
        let (mut masked, mut done) = (Vec::with_capacity(text.len()), 0);
        for range in ranges {
            if range.start >= done {
                masked.extend_from_slice(&text[done..range.start]);
                masked.extend_from_slice(MASK.as_bytes());
            }
            done = done.max(range.end);
        }
        masked.extend_from_slice(&text[done..]);
        masked
    }

    /// The start of one line of a stream. A line of a private key comes there without its armour, so
    /// whatever could be one is masked.
    pub fn glimpse(&self, line: &str, chars: usize) -> String {
        let mut line = self.mask(&shorten(line, chars));
        let runs = armour::runs(line.as_bytes(), 0..line.len()).into_iter().rev();
        for run in runs.filter(|run| run.len() >= 60) {
            if armour::is_line(line[run.clone()].as_bytes()) {
                line.replace_range(run, MASK);
            }
        }
        line
    }
}

/// A line of a private key may start with a plus, and so may a line of a patch.
fn without_plus(mut secret: &[u8]) -> &[u8] {
    while let [b'+', rest @ ..] = secret {
        secret = rest;
    }
    secret
}

#[cfg(test)]
mod tests;
