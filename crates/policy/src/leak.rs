//! Telling secrets by their text.

use munjigi_model::text::replace_bytes;

/// What starts a vendor's token, and how many token characters follow at least.
const TOKENS: [(&str, usize, &str); 18] = [
    ("sk-ant-", 40, "an Anthropic key"),
    ("sk-proj-", 40, "an OpenAI key"),
    ("sk-svcacct-", 40, "an OpenAI key"),
    ("AIza", 35, "a Google key"),
    ("ghp_", 36, "a GitHub token"),
    ("gho_", 36, "a GitHub token"),
    ("ghs_", 36, "a GitHub token"),
    ("ghu_", 36, "a GitHub token"),
    ("github_pat_", 60, "a GitHub token"),
    ("glpat-", 20, "a GitLab token"),
    ("xoxb-", 30, "a Slack token"),
    ("xoxp-", 30, "a Slack token"),
    ("sk_live_", 20, "a Stripe key"),
    ("rk_live_", 20, "a Stripe key"),
    ("npm_", 36, "an npm token"),
    ("pypi-AgE", 50, "a PyPI token"),
    ("hf_", 34, "a Hugging Face token"),
    ("dop_v1_", 64, "a DigitalOcean token"),
];

/// A shorter value is likelier a word such as `postgres` than a key.
const KEY_CHARS: usize = 12;

/// The kind of secret that `line` seems to hold.
pub fn secret_in(line: &str) -> Option<&'static str> {
    let armour = line.split_once("-----BEGIN ").and_then(|(_, rest)| rest.split_once("-----"));
    if armour.is_some_and(|(label, _)| label.contains("PRIVATE KEY")) {
        return Some("a private key");
    }
    let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
    words.filter(|word| word.len() >= 20).find_map(token)
}

fn token(word: &str) -> Option<&'static str> {
    let is_aws = word.len() == 20
        && (word.starts_with("AKIA") || word.starts_with("ASIA"))
        && !word.contains(char::is_lowercase);
    let fits = |(start, length, _): &&(&str, usize, &str)| {
        word.strip_prefix(start).is_some_and(|rest| rest.len() >= *length && is_random(rest))
    };
    let kind = TOKENS.iter().find(fits).map(|(.., kind)| *kind);
    kind.or((is_aws && is_random(word)).then_some("an AWS key"))
}

/// Unlike a placeholder, or an identifier such as `npm_config_…`.
fn is_random(text: &str) -> bool {
    let mut distinct: Vec<_> = text.bytes().collect();
    distinct.sort_unstable();
    distinct.dedup();
    distinct.len() >= 10 && !text.contains("EXAMPLE") && text.matches('_').count() < 4
}

/// The values of keys that munjigi can see, each with the name that it goes by.
#[derive(Default)]
pub struct KnownKeys(Vec<(String, String)>);

impl KnownKeys {
    /// Keeps those settings whose name says that they are secret, or whose value does.
    pub fn among(settings: impl IntoIterator<Item = (String, String)>) -> Self {
        let is_key = |(name, value): &(String, String)| {
            let name = name.to_ascii_uppercase();
            let is_named = ["KEY", "TOKEN", "SECRET", "PASSWORD"].iter().any(|e| name.ends_with(e));
            (is_named && value.len() >= KEY_CHARS) || token(value).is_some()
        };
        let with_password = |(name, value): (String, String)| {
            let login = value.split_once("://").and_then(|(_, rest)| rest.split_once('@'));
            let password = login.and_then(|(login, _)| Some(login.split_once(':')?.1.to_owned()));
            password
                .map(|text| (format!("{name}'s password"), text))
                .into_iter()
                .chain([(name, value)])
        };
        let mut keys: Vec<_> =
            settings.into_iter().flat_map(with_password).filter(is_key).collect();
        // One key may hold another.
        keys.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        Self(keys)
    }

    /// The name of a key that is in `text`.
    pub fn find(&self, text: &str) -> Option<&str> {
        self.0.iter().find(|(_, value)| text.contains(value)).map(|(name, _)| name.as_str())
    }

    pub fn mask(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.mask_bytes(text.into())).into_owned()
    }

    pub fn mask_bytes(&self, bytes: Vec<u8>) -> Vec<u8> {
        self.0.iter().fold(bytes, |bytes, (_, value)| replace_bytes(bytes, value, "[redacted]"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_told_from_placeholders_and_names() {
        let random = "q7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Jd5Fg0PsAe2Uo7Ki4";
        for (line, expected) in [
            (format!("token = \"ghp_{random}\""), Some("a GitHub token")),
            (format!("KEY=sk-ant-api03-{random}"), Some("an Anthropic key")),
            (format!("id: AKIA{}", random[..16].to_uppercase()), Some("an AWS key")),
            (format!("-----BEGIN RSA {} KEY-----", "PRIVATE"), Some("a private key")),
            ("-----BEGIN PUBLIC KEY-----".to_owned(), None),
            (format!("ghp_{}", "x".repeat(36)), None),
            ("AKIAIOSFODNN7EXAMPLE".to_owned(), None),
            ("npm_config_fetch_retry_maxtimeout_in_millis".to_owned(), None),
            (format!("integrity sha512-{random}{random}"), None),
        ] {
            assert_eq!(secret_in(&line), expected, "{line}");
        }
    }

    #[test]
    fn only_what_is_named_as_a_key_is_masked() {
        let settings = [
            ("MY_API_KEY", "0123456789abcdef"),
            ("DB_PASSWORD", "postgres"),
            ("DATABASE_URL", "postgres://app:s3cret-s3cret-s3cret@db/app"),
            ("EDITOR", "emacsclient -nw"),
        ];
        let keys = KnownKeys::among(settings.map(|(name, value)| (name.into(), value.into())));
        let text = settings.map(|(_, value)| value).join(" ");
        assert_eq!(
            keys.mask(&text),
            "[redacted] postgres postgres://app:[redacted]@db/app emacsclient -nw"
        );
        assert_eq!(keys.find("a 0123456789abcdef"), Some("MY_API_KEY"));
    }
}
