//! Finds the person's credentials, so that they can be withheld from commands in a tree.

mod locations;
mod settings;

use std::collections::BTreeSet;
use std::path::PathBuf;

use munjigi_policy::wildcard::listed;
use munjigi_policy::{is_secret_name, secret_in};
use serde_json::Value;

use self::settings::Purpose;
pub(crate) use self::settings::SecretSettings;
use crate::folder::{file_name, read_text};
use crate::{Project, Variables};

/// The variables that point to a program which holds keys or supplies passwords, such as ssh-agent.
const KEY_HELPERS: &str = "SSH_AUTH_SOCK SSH_ASKPASS GPG_AGENT_INFO GIT_ASKPASS SUDO_ASKPASS \
    VSCODE_GIT_IPC_HANDLE AWS_CONTAINER_CREDENTIALS_RELATIVE_URI";
/// The prefixes of the variables with which package managers log in to a registry.
const REGISTRY_VARIABLES: &str = "NPM_ NODE_AUTH_ PNPM_ YARN_ BUN_ COREPACK_ CARGO_REGISTR PIP_ UV_ \
    POETRY_ PIPENV_ GOPROXY BUNDLE_ ORG_GRADLE_PROJECT_ MAVEN_ COMPOSER_AUTH";
/// A project's own settings for a registry, which may refer to variables.
const PROJECT_SETTINGS: [&str; 4] = [".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml"];
/// Text that marks a dependency as fetched by git, which may have to log in.
const GIT_SOURCES: [&str; 6] = ["ssh://", "git@", "git+https://", "git = \"", "git: ", "github: "];
/// The manifests that are searched for git dependencies.
const MANIFESTS: &str = "package.json Cargo.toml pyproject.toml requirements.txt Gemfile";

#[derive(Default)]
pub struct Credentials {
    /// The files and folders that hold credentials, with symbolic links resolved.
    pub files: Vec<PathBuf>,
    /// The names of the variables that hold credentials.
    pub variables: Vec<String>,
    /// The files and variables, among those above, that an install needs for a private registry.
    pub registry_files: Vec<PathBuf>,
    pub registry_variables: Vec<String>,
    /// The credentials that a package manager's settings refer to. Yarn fails if they are unset.
    pub expected_variables: Vec<String>,
    pub(crate) settings: Vec<SecretSettings>,
}

impl Credentials {
    pub(crate) fn of(project: &Project) -> Self {
        let inherited = &project.variables;
        let settings = settings::of(inherited);
        let project_texts = PROJECT_SETTINGS.map(|name| read_text(&project.root.join(name)));
        let texts = [&settings::registry_texts(inherited)[..], &project_texts].concat();
        let referred: BTreeSet<_> = texts.iter().flat_map(|text| references(text)).collect();
        let variables = inherited.credentials();
        let files = locations::existing(inherited, &locations::ALL.concat());

        let mut registry_files = locations::existing(inherited, locations::REGISTRIES);
        let has_git_login = !files.is_empty() || !settings.is_empty() || !variables.is_empty();
        let has_private_modules = inherited.get("GOPRIVATE").is_some()
            || texts.iter().any(|it| it.contains("GOPRIVATE="));
        let needs_git = has_git_login
            && (has_private_modules && project.tools().contains(&"go") || depends_on_git(project));
        let is_needed = |it: &&SecretSettings| {
            it.purpose == Purpose::Registry || needs_git && it.purpose == Purpose::Git
        };
        registry_files.extend(settings.iter().filter(is_needed).map(|it| it.path.clone()));
        if needs_git {
            registry_files.extend(locations::existing(inherited, locations::GIT));
        }
        let is_for_registry = |name: &&String| {
            let starts = |start| name.to_ascii_uppercase().starts_with(start);
            REGISTRY_VARIABLES.split_whitespace().any(starts)
                || referred.contains(name.as_str())
                || needs_git && *name == "SSH_AUTH_SOCK"
        };
        let expected = variables.iter().filter(|name| referred.contains(name.as_str()));
        Self {
            files: files.into_iter().chain(settings.iter().map(|it| it.path.clone())).collect(),
            registry_files,
            registry_variables: variables.iter().filter(is_for_registry).cloned().collect(),
            expected_variables: expected.cloned().collect(),
            variables,
            settings,
        }
    }
}

/// Whether a manifest has a git dependency. The project's own `repository` URL does not count.
fn depends_on_git(project: &Project) -> bool {
    let mut manifests = project.files.iter().filter(|file| listed(MANIFESTS, file_name(file)));
    manifests.any(|file| {
        let mut text = project.folder("").read(file);
        if let Ok(Value::Object(mut package)) = text.parse() {
            package.retain(|key, _| key.to_lowercase().ends_with("dependencies"));
            text = Value::Object(package).to_string();
        }
        let mut lines =
            text.lines().filter(|line| !line.trim_start().to_lowercase().starts_with("repository"));
        lines.any(|line| GIT_SOURCES.iter().any(|source| line.contains(source)))
    })
}

impl Variables {
    /// The names of the variables that hold a credential, or point to one.
    pub fn credentials(&self) -> Vec<String> {
        let secret =
            self.all().filter(|(name, value)| is_credential(name, &value.to_string_lossy()));
        secret.map(|(name, _)| name.to_owned()).collect()
    }
}

fn is_credential(name: &str, value: &str) -> bool {
    let is_switch = matches!(value, "" | "0" | "1" | "true" | "false");
    // A proxy's URL is passed on even with a password, since commands reach nothing without it.
    let is_proxy = name.to_ascii_lowercase().ends_with("_proxy");
    listed(KEY_HELPERS, name)
        || is_secret_name(name) && !is_switch
        || secret_in(value).is_some()
        || has_remote_password(value) && !is_proxy
}

/// Whether `value` is a URL with a password for another machine. A local one, as in
/// `postgres://app:app@localhost`, protects nothing.
fn has_remote_password(value: &str) -> bool {
    let authority = value.split_once("://").and_then(|(_, rest)| rest.split('/').next());
    authority.and_then(|it| it.rsplit_once('@')).is_some_and(|(login, host)| {
        let is_local = |name: &&str| host == *name || host.starts_with(&format!("{name}:"));
        login.contains(':') && !["localhost", "127.0.0.1", "[::1]"].iter().any(is_local)
    })
}

/// The variables that `text` refers to, as `${NAME}` or as Maven's `${env.NAME}`.
fn references(text: &str) -> impl Iterator<Item = &str> {
    let starts =
        text.split('$').skip(1).map(|it| it.trim_start_matches('{').trim_start_matches("env."));
    starts.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

#[cfg(test)]
mod tests {
    use super::is_credential;
    use crate::testing::Scratch;

    #[test]
    fn an_address_is_a_credential_if_its_password_opens_another_machine() {
        assert!(is_credential("DATABASE_URL", "postgres://app:abc@db.example/app"));
        assert!(!is_credential("DATABASE_URL", "postgres://app:abc@localhost:5432/app"));
        assert!(!is_credential("HTTPS_PROXY", "http://me:abc@proxy.example"));
    }

    #[test]
    fn an_install_is_given_what_its_registries_need_and_no_more() {
        let scratch = Scratch::tracking(&[
            ("package.json", r#"{"repository": {"url": "git+ssh://git@host/app"}}"#),
            (".npmrc", "//r/:_authToken=${CI_TOKEN}"),
        ]);
        scratch.write(&[
            ("../home/.ssh/id_rsa", ""),
            ("../home/.netrc", ""),
            ("../home/.npmrc", "//r/:_authToken=abc\n"),
            ("../home/.gitconfig", "[user]\nsigningkey = ABC\n"),
            ("../home/.zshrc", "[ -f ~/.secrets ] && source ~/.secrets\n"),
            ("../home/.secrets", "export DB_PASS=abc\n"),
            ("../elsewhere/kube", ""),
            ("../cache/huggingface/token", ""),
        ]);
        let variables = [
            ("CI_TOKEN", "abc"),
            ("NPM_TOKEN", "abc"),
            ("DB_PASS", "abc"),
            ("SSH_AUTH_SOCK", "/agent"),
            ("SKIP_AUTH", "1"),
            ("KUBECONFIG", "@/elsewhere/kube"),
            ("XDG_CACHE_HOME", "@/cache"),
        ];
        let at = |paths: &str| Vec::from_iter(paths.split(' ').map(|it| scratch.dir.join(it)));
        let project = scratch.project(&variables);
        let found = project.credentials();
        assert_eq!(found.variables, ["CI_TOKEN", "DB_PASS", "NPM_TOKEN", "SSH_AUTH_SOCK"]);
        let files = "home/.ssh home/.netrc elsewhere/kube cache/huggingface/token \
            home/.npmrc home/.secrets";
        assert_eq!(found.files, at(files));
        assert_eq!(found.registry_files, at("home/.netrc home/.npmrc"));
        assert_eq!(found.registry_variables, ["CI_TOKEN", "NPM_TOKEN"]);

        scratch.write(&[("package.json", r#"{"dependencies": {"a": "git+ssh://git@host/a"}}"#)]);
        let project = scratch.project(&variables);
        assert_eq!(project.credentials().registry_files, at("home/.netrc home/.npmrc home/.ssh"));
        assert!(project.credentials().registry_variables.contains(&"SSH_AUTH_SOCK".into()));
    }
}
