//! What a project's tests may need that is not committed.

use std::collections::BTreeSet;
use std::{env, fs};

use munjigi_policy::settings_in;
use toml::Value;

use crate::{Error, Repository};

const TEMPLATES: [&str; 4] = [".env.example", ".env.sample", ".env.template", ".env.test.example"];
const USUAL_VARIABLES: [&str; 3] = ["DATABASE_URL", "TEST_DATABASE_URL", "REDIS_URL"];
const USUAL_PORTS: [(&str, u16); 5] =
    [("postgres", 5432), ("mysql", 3306), ("redis", 6379), ("mongodb", 27017), ("amqp", 5672)];

/// Something that the person is asked whether to provide.
#[derive(Clone, Copy)]
pub enum Need<'a> {
    Variable(&'a str),
    Service(&'a str),
    IgnoredFile(&'a str),
    /// Agents get the ignored files too, and not only the checks.
    FilesForAgents,
}

/// Lines of `[project]`. A key of which the person takes nothing is commented out.
pub(super) fn settings(
    repository: &Repository,
    is_needed: &dyn Fn(Need<'_>) -> bool,
) -> Result<String, Error> {
    let read = |file: &str| settings_in(&fs::read(repository.root.join(file)).unwrap_or_default());
    let mut files = repository.ignored()?;
    files.retain(|file| is_local_setting(file) && repository.root.join(file).is_file());

    let templates = TEMPLATES.into_iter().flat_map(read).map(|(name, _)| name);
    let mut variables: BTreeSet<_> = templates.chain(USUAL_VARIABLES.map(Into::into)).collect();
    variables.retain(|name| env::var_os(name).is_some());

    let values = files.iter().flat_map(|file| read(file)).map(|(_, value)| value);
    let values = values.chain(variables.iter().filter_map(|name| env::var(name).ok()));
    let services: BTreeSet<_> = values.filter_map(|value| local_service(&value)).collect();
    let (variables, services) = (Vec::from_iter(variables), Vec::from_iter(services));

    let mut text = String::new();
    let mut set = |comment: &str, key: &str, items: &[String], need: fn(&str) -> Need<'_>| {
        let taken = Vec::from_iter(items.iter().filter(|it| is_needed(need(it))).cloned());
        if !items.is_empty() {
            let (mark, items) = if taken.is_empty() { ("# ", items) } else { ("", &taken[..]) };
            text += &format!("# {comment}\n{mark}{key} = {}\n", Value::from(items.to_vec()));
        }
        !taken.is_empty()
    };
    let comment = "Set-up and checks get these, and no run starts without them.";
    set(comment, "env", &variables, |name| Need::Variable(name));
    let comment = "No check runs while one of these is down.";
    let has_service = set(comment, "services", &services, |it| Need::Service(it));
    let comment = "Copied in for set-up and checks, and never committed.";
    let has_copy = set(comment, "copy", &files, |file| Need::IgnoredFile(file));
    if !files.is_empty() {
        let is_shared = has_copy && is_needed(Need::FilesForAgents);
        text += "# Agents get them only if this is true.\n";
        text += &format!("copy_for_agents = {is_shared}\n");
    }
    if !services.is_empty() {
        text += "# Only one check at a time uses it, across all your runs.\n";
        text += &format!("{}resource = \"database\"\n", if has_service { "" } else { "# " });
    }
    Ok(text)
}

/// Whether `path` holds settings for development. Those for a live system are not offered.
fn is_local_setting(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_setting = name.starts_with(".env.")
        || name.ends_with(".env")
        || [".dev.vars", "database.yml", "local_settings.py", "application-local.yml"]
            .contains(&name);
    is_setting && !["prod", "staging"].iter().any(|live| name.contains(live))
}

/// The `HOST:PORT` of a database or queue on this machine. An HTTP address is left out, since it is
/// most likely the project's own server, which the tests start themselves.
fn local_service(url: &str) -> Option<String> {
    let (scheme, rest) = url.split_once("://")?;
    let (_, usual) = USUAL_PORTS.iter().find(|(name, _)| scheme.starts_with(name))?;
    let address = rest.rsplit('@').next()?.split(['/', '?']).next()?;
    let (host, port) = address
        .split_once(':')
        .map_or((address, Some(*usual)), |(host, port)| (host, port.parse().ok()));
    ["localhost", "127.0.0.1"].contains(&host).then_some(format!("{host}:{}", port?))
}
