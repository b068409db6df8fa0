//! Telling a setting or a variable that holds a credential by its name.

use crate::wildcard::listed;

/// A name with one of these among its words holds a credential.
const SECRET_WORDS: &str = "SECRET SECRETS TOKEN PASSWORD PASSWD PASSPHRASE CREDENTIAL CREDENTIALS \
    CREDS APIKEY AUTHTOKEN ACCESSKEY SECRETKEY PRIVATEKEY PGPASSWORD SSHPASS KEY";
/// These mark a credential only as the last word of a longer name: `DB_PASS`, but not `PWD`.
const SECRET_ENDINGS: &str = "PASS PWD PW PAT AUTH DSN JWT COOKIE WEBHOOK";
/// A name that ends in one of these says something about a credential, and holds none.
const ABOUT_WORDS: &str = "FILE PATH DIR FOLDER URL URI ENDPOINT HOST NAME TYPE TTL TIMEOUT LENGTH \
    SIZE LIMIT PREFIX HEADER ALGORITHM BACKEND HELPER PROVIDER STORE MODE ENABLED COUNT COMMAND";
const PUBLIC_WORDS: &str = "PUBLIC PUBLISHABLE";

/// Whether `name`, as in `SECRET_KEY_BASE`, `db.pass` or `accessToken`, says that its value is secret.
pub fn is_secret_name(name: &str) -> bool {
    let words = words_of(name);
    let has = |list| words.iter().any(|word| listed(list, word));
    let Some((last, before)) = words.split_last() else { return false };
    // Git takes settings from `GIT_CONFIG_KEY_0` and its kin, which hold their names.
    let is_about =
        listed(ABOUT_WORDS, last) || has(PUBLIC_WORDS) || name.starts_with("GIT_CONFIG_KEY_");
    !is_about && (has(SECRET_WORDS) || listed(SECRET_ENDINGS, last) && !before.is_empty())
}

fn words_of(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lowercase) = (String::new(), false);
    for letter in name.chars() {
        if letter.is_uppercase() && was_lowercase {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_uppercase() } else { ' ' });
        was_lowercase = letter.is_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::is_secret_name;

    #[test]
    fn a_name_is_judged_by_its_words() {
        let secret = "SECRET_KEY_BASE DB_PASS GITHUB_PAT AWS_ACCESS_KEY_ID PGPASSWORD accessToken \
            MYSQL_PWD npm_config__auth STRIPE_KEY_2 private_key";
        let plain = "PWD OLDPWD PATH TZ KEYBOARD MONKEY TOKENIZERS_PARALLELISM SSH_KEY_PATH \
            MAX_THINKING_TOKENS GIT_AUTHOR_NAME PASSWORD_STORE_DIR NEXT_PUBLIC_KEY GIT_CONFIG_KEY_0";
        for (names, expected) in [(secret, true), (plain, false)] {
            for name in names.split_whitespace() {
                assert_eq!(is_secret_name(name), expected, "{name}");
            }
        }
    }
}
