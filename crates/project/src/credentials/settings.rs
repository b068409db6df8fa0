//! Files that hold settings, and sometimes a credential among them.
//!
//! The sandbox blocks such a file only if it holds a credential. Its tool then gets a redacted
//! copy.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use munjigi_policy::{is_secret_name, secret_in};
use regex::Regex;

use super::locations::{existing, paths_of};
use crate::Variables;
use crate::folder::read_text;

/// What a file of settings is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Registry,
    Git,
    /// A shell's start-up file would export again what is withheld from the environment.
    Shell,
    Other,
}

/// Each file's location and purpose, and the variable that points its tool at a copy. `{}` stands
/// for the copy's path.
const FILES: [(&str, Purpose, &str); 28] = [
    (".npmrc", Purpose::Registry, "npm_config_userconfig={}"),
    ("$NPM_CONFIG_USERCONFIG", Purpose::Registry, "NPM_CONFIG_USERCONFIG={}"),
    (".yarnrc", Purpose::Registry, ""),
    (".yarnrc.yml", Purpose::Registry, ""),
    (".bunfig.toml", Purpose::Registry, ""),
    (".config/pnpm/rc", Purpose::Registry, ""),
    (".pip/pip.conf", Purpose::Registry, "PIP_CONFIG_FILE={}"),
    (".config/pip/pip.conf", Purpose::Registry, "PIP_CONFIG_FILE={}"),
    (".config/uv/uv.toml", Purpose::Registry, "UV_CONFIG_FILE={}"),
    (".config/go/env", Purpose::Registry, "GOENV={}"),
    (".bundle/config", Purpose::Registry, "BUNDLE_USER_CONFIG={}"),
    (".m2/settings.xml", Purpose::Registry, "MAVEN_ARGS=--settings {}"),
    (".gradle/gradle.properties", Purpose::Registry, ""),
    ("$GRADLE_USER_HOME/gradle.properties", Purpose::Registry, ""),
    (".cargo/config.toml", Purpose::Registry, ""),
    ("$CARGO_HOME/config.toml", Purpose::Registry, ""),
    (".gitconfig", Purpose::Git, "GIT_CONFIG_GLOBAL={}"),
    (".config/git/config", Purpose::Git, "GIT_CONFIG_GLOBAL={}"),
    (".profile", Purpose::Shell, ""),
    (".bash_profile", Purpose::Shell, ""),
    (".bashrc", Purpose::Shell, ""),
    (".zshenv", Purpose::Shell, ""),
    (".zprofile", Purpose::Shell, ""),
    (".zshrc", Purpose::Shell, ""),
    (".config/fish/config.fish", Purpose::Shell, ""),
    (".config/fish/fish_variables", Purpose::Shell, ""),
    (".docker/config.json", Purpose::Other, ""),
    ("$DOCKER_CONFIG/config.json", Purpose::Other, ""),
];

/// Matches the login in a URL, Maven's password elements, and Docker's `auth` field.
static INLINE_CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(://)[^/\s:@$]+:[^/\s@$]+@|<(?:password|passphrase)>[^$<][^<]*</[a-z]+>|"(?:auth|identitytoken)": ?"[^"]+""#;
    Regex::new(pattern).expect("the pattern is written above")
});

/// A settings file that holds a credential.
pub(crate) struct SecretSettings {
    /// The file's path, with symbolic links resolved.
    pub(crate) path: PathBuf,
    /// The path at which its tool looks for it.
    pub(crate) location: PathBuf,
    /// Its text without the credentials.
    pub(crate) redacted: String,
    /// The `NAME=VALUE` that points its tool at a copy, where `{}` stands for the copy's path.
    /// Empty if the tool has no such variable.
    pub(crate) variable: &'static str,
    pub(crate) purpose: Purpose,
}

/// The person's settings files that hold a credential.
pub(super) fn of(inherited: &Variables) -> Vec<SecretSettings> {
    let mut found = Vec::new();
    for (location, purpose, variable) in FILES {
        let mut locations = paths_of(inherited, location);
        if purpose == Purpose::Shell {
            let scripts = Vec::from_iter(locations.iter().map(|it| read_text(it)));
            let files = scripts.iter().flat_map(|script| sourced(script));
            locations.extend(files.flat_map(|file| paths_of(inherited, file)));
        }
        for location in locations.into_iter().filter(|it| it.is_file()) {
            let text = read_text(&location);
            let mut redacted = without_credentials(&text, location.ends_with("gradle.properties"));
            let Some(path) = location.canonicalize().ok().filter(|_| redacted != text) else {
                continue;
            };
            if purpose == Purpose::Git {
                redacted = with_absolute_includes(&redacted, &location);
            }
            found.push(SecretSettings { path, location, redacted, variable, purpose });
        }
    }
    found
}

pub(super) fn registry_texts(inherited: &Variables) -> Vec<String> {
    let files = FILES.iter().filter(|(_, purpose, _)| *purpose == Purpose::Registry);
    let paths = existing(inherited, &Vec::from_iter(files.map(|(location, ..)| *location)));
    paths.iter().map(|path| read_text(path)).collect()
}

/// The files in the home folder that a shell script sources, as with `source ~/.secrets`.
fn sourced(script: &str) -> Vec<&str> {
    let words: Vec<_> = script.split_whitespace().map(|it| it.trim_matches(['"', ';'])).collect();
    let commands = words.windows(2).filter(|pair| matches!(pair[0], "source" | "."));
    let homes = ["~/", "$HOME/", "${HOME}/"];
    commands.filter_map(|pair| homes.iter().find_map(|home| pair[1].strip_prefix(home))).collect()
}

/// Makes the include paths in a git configuration absolute. Git resolves them from the including
/// file, and the copy is in another folder.
fn with_absolute_includes(text: &str, location: &Path) -> String {
    let absolute = |line: &str| {
        let (key, file) = line.split_once('=').unwrap_or_default();
        let file = file.trim().trim_matches('"');
        if key.trim() != "path" || file.starts_with(['/', '~']) {
            return line.to_owned();
        }
        format!("path = \"{}\"\n", location.with_file_name(file).display())
    };
    text.split_inclusive('\n').map(absolute).collect()
}

/// `text` without its credentials. With `keeps_names` only their values are replaced, since a
/// Gradle build fails on a property that is not set.
fn without_credentials(text: &str, keeps_names: bool) -> String {
    let redacted = |line: &str| match line.split_once('=') {
        _ if !sets_credential(line) => line.to_owned(),
        Some((name, _)) if keeps_names => format!("{name}=withheld\n"),
        _ => String::new(),
    };
    let kept: String = text.split_inclusive('\n').map(redacted).collect();
    let may_have_more = kept.contains(['@', '<']) || kept.contains("\"auth");
    if may_have_more { INLINE_CREDENTIAL.replace_all(&kept, "$1").into_owned() } else { kept }
}

fn sets_credential(line: &str) -> bool {
    let (name, value) = assignment(line.trim()).unwrap_or_default();
    let value = value.trim().trim_matches(['"', '\'']);
    let is_literal =
        !matches!(value, "" | "true" | "false") && !value.starts_with(['$', '[', '(', '{']);
    // Git's `signingkey` only names a key. Bundler names a login after its host, as in
    // `BUNDLE_GEMS__EXAMPLE__COM`.
    let is_bundlers = name.starts_with("BUNDLE_") && name.contains("__");
    let is_login = match name.to_lowercase().as_str() {
        "signingkey" => return false,
        "_auth" | "npmauthident" | "extraheader" => true,
        _ => is_bundlers && !value.contains('/') && value.len() > 12,
    };
    (is_secret_name(name) || is_login) && is_literal || secret_in(line).is_some()
}

/// Parses `//host/:_authToken=…`, `export NAME=…`, `name: …`, and fish's `set` and `SETUVAR`.
fn assignment(line: &str) -> Option<(&str, &str)> {
    if let Some(rest) = line.strip_prefix("set ") {
        let mut words = rest.split_whitespace().skip_while(|word| word.starts_with('-'));
        return words.next().zip(words.next());
    }
    let (start, value) = match line.starts_with("SETUVAR") {
        true => line.split_once(':')?,
        false => line.split_once('=').or(line.split_once(": "))?,
    };
    Some((start.trim().rsplit([':', ' ']).next()?, value))
}

#[cfg(test)]
mod tests {
    use super::without_credentials;

    #[test]
    fn only_the_credentials_are_taken_out() {
        for (text, left) in [
            (
                "registry=https://r/\n//r/:_authToken=abc\n//r/:_auth=YQ==\n",
                "registry=https://r/\n",
            ),
            ("//r/:_authToken=${NPM_TOKEN}\n", "//r/:_authToken=${NPM_TOKEN}\n"),
            ("npmAuthToken: abc\r\nnpmAlwaysAuth: true\r\n", "npmAlwaysAuth: true\r\n"),
            ("index-url = https://me:abc@r/simple\n", "index-url = https://r/simple\n"),
            ("set -gx DB_PASS abc\nSETUVAR --export API_KEY:abc\n", ""),
            ("signingKey = ABC\n", "signingKey = ABC\n"),
            (r#"{"auths": {"r": {"auth": "YTpi"}}}"#, r#"{"auths": {"r": {}}}"#),
            ("<id>r</id><password>abc</password>", "<id>r</id>"),
            ("BUNDLE_R__COM: \"me:abcdefghijklm\"\nBUNDLE_JOBS: \"4\"\n", "BUNDLE_JOBS: \"4\"\n"),
            ("export DB_PASS=abc\nexport PATH=/a:$PATH\n", "export PATH=/a:$PATH\n"),
            ("[url \"ssh://git@host/\"]\n", "[url \"ssh://git@host/\"]\n"),
        ] {
            assert_eq!(without_credentials(text, false), left);
        }
        assert_eq!(without_credentials("nexusPassword=abc\n", true), "nexusPassword=withheld\n");
    }
}
