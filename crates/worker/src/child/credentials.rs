//! Which of the person's credentials a child is given. The rest it can neither read nor inherit.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::LazyLock;

use munjigi_agents::{Login, credential_variables};
use munjigi_project::{Credentials, Variables};
use munjigi_protocol::config::Agent;
use munjigi_protocol::{Cause, Reason};
use munjigi_sandbox::Rules;

use crate::child::write_policy::Closed;
use crate::files::real;

/// What a tool prints when it lacks a credential, each with the prefix of the variables that could
/// hold it.
const MISSING_CREDENTIAL_MESSAGES: [(&str, &str); 4] = [
    ("Permission denied (publickey", "SSH_AUTH_SOCK"),
    ("Could not open a connection to your authentication agent", "SSH_AUTH_SOCK"),
    ("Unable to locate credentials", "AWS_"),
    ("Could not load credentials from any providers", "AWS_"),
];
/// What a tool says when a server refuses it, with the closed file that may hold its login.
const REFUSED_LOGINS: [(&str, &str); 9] = [
    ("Permission denied (publickey", ".ssh"),
    ("could not read Username", ".git-credentials"),
    ("could not read Username", "gh"),
    ("could not read Username", ".gitconfig"),
    ("Unable to locate credentials", ".aws"),
    ("code E401", ".npmrc"),
    ("status code: 401", "settings.xml"),
    ("status: 401 Unauthorized", "settings.xml"),
    ("Received status code 401", "gradle.properties"),
];
/// Words that, beside a variable's name, say that the variable is needed and not set.
const LACKING: [&str; 12] = [
    "keyerror",
    "not set",
    "unset",
    "missing",
    "required",
    "undefined",
    "not defined",
    "unbound",
    "not found",
    "notpresent",
    "must be set",
    "set the",
];

/// Which credentials one child is given, and which are withheld from it.
#[derive(Default)]
pub(crate) struct GivenCredentials {
    pub(crate) withheld: Vec<String>,
    /// Variables that an agent program is given only so that it can log in.
    pub(crate) for_login: Vec<String>,
    /// The files and folders that it may read, among them those that its variables name.
    pub(crate) reads: Vec<PathBuf>,
}

impl GivenCredentials {
    pub(crate) fn of_agent(agent: &Agent, login: &Login) -> Self {
        let mut credentials = Self::of(|name| agent.env.contains(name) || login.needs(name));
        let is_for_login = |name: &&String| login.needs(name) && !agent.env.contains(name);
        credentials.for_login = IN_ENVIRONMENT.iter().filter(is_for_login).cloned().collect();
        credentials.reads.extend(login.reads.iter().map(|path| real(path)));
        credentials
    }

    /// The credentials for a command. `registries` is passed for a command that installs packages.
    pub(crate) fn of_command(named: &[String], registries: Option<&Credentials>) -> Self {
        let of_registries = registries.map_or(&[][..], |it| &it.registry_variables);
        let mut credentials = Self::of(|name| named.contains(name) || of_registries.contains(name));
        credentials.reads.extend(registries.iter().flat_map(|it| it.registry_files.clone()));
        credentials
    }

    fn of(is_given: impl Fn(&String) -> bool) -> Self {
        let (given, withheld): (Vec<_>, _) = IN_ENVIRONMENT.iter().cloned().partition(is_given);
        let paths = given.iter().filter_map(env::var_os).map(PathBuf::from);
        let files = paths.filter(|path| path.is_absolute() && path.is_file());
        Self { withheld, for_login: Vec::new(), reads: files.map(|it| real(&it)).collect() }
    }

    /// How the child's environment differs for what is withheld. `expected` must not be unset.
    pub(crate) fn environment(&self, expected: &[String]) -> Vec<(String, Option<OsString>)> {
        let stand_in = |name: &String| {
            // Git counts its settings in the environment, and stops if one is missing.
            let is_expected = expected.contains(name) || name.starts_with("GIT_CONFIG_VALUE_");
            (name.clone(), is_expected.then(|| "withheld".into()))
        };
        self.withheld.iter().map(stand_in).collect()
    }
}

/// munjigi's own environment does not change while it runs.
static IN_ENVIRONMENT: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let of_agents = credential_variables().into_iter().filter(|name| env::var_os(name).is_some());
    of_agents.chain(Variables::of_process().credentials()).collect()
});

/// The `withheld` variable that a failed command's `output` asks for.
pub(crate) fn wanted_variable(output: &str, withheld: &[String]) -> Option<Cause> {
    let is_named_in = |name: &str, line: &str| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| word == name) && LACKING.iter().any(|it| line.to_lowercase().contains(it))
    };
    let is_wanted = |name: &&String| {
        MISSING_CREDENTIAL_MESSAGES
            .iter()
            .any(|(words, start)| name.starts_with(start) && output.contains(words))
            || output.contains(name.as_str()) && output.lines().any(|line| is_named_in(name, line))
    };
    withheld.iter().find(is_wanted).map(|name| Cause::WithheldVariable { name: name.clone() })
}

/// The closed file whose login a failed command's `output` asks for.
pub(crate) fn wanted_file(output: &str, rules: &Rules) -> Option<Cause> {
    let names = REFUSED_LOGINS.iter().filter(|(words, _)| output.contains(words));
    let mut closed =
        names.flat_map(|(_, name)| rules.closed.iter().filter(move |it| it.ends_with(name)));
    let path = closed.find(|path| !rules.readable.contains(path))?.clone();
    Some(Cause::ClosedCredential { path })
}

/// [`wanted_variable`] as a line to add to the output. `table` is the one in the configuration that could give it.
pub(crate) fn explain_withheld(output: &str, withheld: &[String], table: &str) -> Option<Reason> {
    let Cause::WithheldVariable { name } = wanted_variable(output, withheld)? else { return None };
    Some(Closed::Variable { quoted: format!("{name:?}"), name, table: table.to_owned() }.into())
}
