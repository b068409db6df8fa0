//! Which settings hold keys.

use munjigi_protocol::{Reason, reasons};

use super::{armour, shaped};
use crate::is_secret_name;

/// A shorter value is likelier a word such as `postgres` than a key.
const KEY_CHARS: usize = 12;

/// Under a name with one of these endings, even plain words are a secret.
const PHRASE_ENDINGS: &str =
    "PASSWORD PASSWD PASSPHRASE PASS PWD PW SECRET TOKEN API_KEY SECRET_KEY";
const PLACEHOLDERS: &str =
    "your- your_ changeme change-me change_me replace-me replace_me placeholder xxxxxx ${ {{";

reasons! {
    /// A secret that is known by its value, because one of the person's settings holds it.
    enum KnownSecret<'a>: "secret" {
        Value(name: &'a str) = "the value of {name}",
        Password(name: &'a str) = "the value of {name}'s password",
        AgentKey(name: &'a str) = "the value of {name}, which is an agent's key",
    }
}

pub(super) struct Key {
    pub(super) kind: Reason,
    pub(super) value: Vec<u8>,
    /// Whether it comes from a project's file, where test keys are common, and not from the
    /// environment or a login.
    pub(super) may_be_made_up: bool,
}

/// The keys in one setting, each with what it is called, and in each form in which text may hold it.
/// `is_agents` says that an agent program takes its key from this setting, whatever its name.
pub(super) fn keys_in(name: &str, value: &str, is_agents: bool) -> Vec<(Reason, String)> {
    if value.len() < KEY_CHARS {
        return Vec::new();
    }
    let kind = if is_agents { KnownSecret::AgentKey(name) } else { KnownSecret::Value(name) };
    let kind = Reason::from(kind);
    let shapes = shaped(value.as_bytes()).into_iter().filter_map(|(range, _)| value.get(range));
    let mut keys = Vec::from_iter(shapes.map(|text| (kind.clone(), text.to_owned())));
    if let Some(password) = password_in(value).filter(|text| !is_placeholder(text)) {
        keys.push((KnownSecret::Password(name).into(), password.to_owned()));
    }
    let may_be_phrase =
        is_agents || PHRASE_ENDINGS.split(' ').any(|end| name.to_ascii_uppercase().ends_with(end));
    let is_named = is_agents || is_secret_name(name);
    if is_named && !value.contains(armour::LABEL) && !is_ordinary(value, may_be_phrase) {
        // Text of several lines is printed with any prefix before each.
        let lines = value.lines().map(str::trim).filter(|line| !line.starts_with("-----"));
        keys.extend(lines.map(|line| (kind.clone(), line.to_owned())));
    }
    keys.retain(|(_, value)| value.len() >= KEY_CHARS);
    // An agent's transcript is JSON, and often holds JSON in its strings.
    let forms = |(kind, value): (Reason, String)| {
        [escaped(&escaped(&value)), escaped(&value), value].map(|form| (kind.clone(), form))
    };
    keys.into_iter().flat_map(forms).collect()
}

fn escaped(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

fn password_in(url: &str) -> Option<&str> {
    let (login, _) = url.split_once("://")?.1.split_once('@')?;
    Some(login.split_once(':')?.1).filter(|_| !login.contains(char::is_whitespace))
}

fn is_placeholder(value: &str) -> bool {
    let value = value.to_ascii_lowercase();
    PLACEHOLDERS.split(' ').any(|mark| value.contains(mark))
        || (value.starts_with('<') && value.ends_with('>'))
        || (value.starts_with('$')
            && value[1..].chars().all(|c| c.is_ascii_alphabetic() || c == '_'))
}

/// Whether the value is plainly no key, as in `SORT_KEY=created_at_desc`,
/// `TOKEN_ISSUER=https://example.com` or `firstTokenDate`.
fn is_ordinary(value: &str, may_be_phrase: bool) -> bool {
    let words = Vec::from_iter(value.split(|c: char| !c.is_alphanumeric()));
    let is_plain = |word: &&str| {
        word.chars().skip(1).all(char::is_lowercase) || word.chars().all(char::is_uppercase)
    };
    let is_phrase =
        words.len() > 1 && !value.contains(char::is_numeric) && words.iter().all(is_plain);

    let is_random = |word: &&str| word.len() >= 16 && !is_plain(word);
    let is_address = value.contains("://") && !words.iter().any(is_random);
    let is_date =
        value.contains(':') && value.chars().all(|c| c.is_ascii_digit() || "-:.+TZ ".contains(c));
    is_placeholder(value) || (is_phrase && !may_be_phrase) || is_address || is_date
}
