//! `init`.

mod detect;
mod surroundings;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use munjigi_engine::Store;
use munjigi_messages::say;
use munjigi_model::Hash;
use munjigi_model::text::one_line;
use serde_json::json;
use toml::Value;

use self::detect::Ecosystem;
use self::surroundings::Surroundings;
use crate::config::FILE_NAME;
use crate::failure::Failure;
use crate::output::Output;
use crate::places;
use crate::terminal::{Terminal, confirm};
use crate::wording::listed;
use crate::wording::messages::spoken;

pub(super) fn init(store: &Store, outside: bool, given: Option<&Path>) -> Result<Output, Failure> {
    let root = &store.repository.root;
    let no_home =
        || Failure::bad_input(say!(spoken(), "init-no-home"), say!(spoken(), "init-no-home-hint"));
    let home =
        outside.then(|| places::outside(&store.repository).ok_or_else(no_home)).transpose()?;
    let path = given.map_or_else(|| home.as_ref().unwrap_or(root).join(FILE_NAME), Path::to_owned);
    if path.exists() {
        return Err(Failure::bad_input(
            say!(spoken(), "init-exists", path = path.display()),
            say!(spoken(), "init-exists-hint"),
        ));
    }
    let found = detect::all(root);
    let mut project = offer(&Surroundings::find(&store.repository)?, Terminal::new().can_ask());
    if let Some(home) = &home {
        let designs = Value::from(home.join("designs").display().to_string());
        project += &format!(
            "# Outside the repository, so designs are not committed.\ndesigns = {designs}\n"
        );
    }
    let text = render(&found, &project);
    let write = || {
        home.iter().try_for_each(fs::create_dir_all)?;
        File::create_new(&path)?.write_all(text.as_bytes())
    };
    write().map_err(|error| {
        Failure::failed(
            say!(spoken(), "cannot-write", file = path.display(), error),
            say!(spoken(), "init-folder-hint"),
        )
    })?;
    // The person is shown it below, which is all that a confirmation would do.
    store.trust.add(&Hash::of(&text))?;

    let names: Vec<_> = found.iter().map(|ecosystem| ecosystem.name).collect();
    let heading = match &names[..] {
        [] => say!(spoken(), "init-found-nothing", path = path.display()),
        names => say!(spoken(), "init-found", names = listed(names), path = path.display()),
    };
    let json = json!({"path": path.to_string_lossy(), "detected": names, "text": text});
    Ok(Output::new(format!("{heading}\n\n{text}"), json))
}

/// Lines of `[project]`. What the person does not take, or cannot be asked about, is commented out.
fn offer(found: &Surroundings, can_ask: bool) -> String {
    let mut text = String::new();
    let mut set = |comment: &str,
                   key: &str,
                   items: &[String],
                   question: &dyn Fn(&str) -> String| {
        let (taken, left): (Vec<_>, Vec<_>) =
            items.iter().cloned().partition(|item| can_ask && confirm(&question(&one_line(item))));
        if !items.is_empty() {
            let (mark, items) = if taken.is_empty() { ("# ", left) } else { ("", taken.clone()) };
            text += &format!("# {comment}\n{mark}{key} = {}\n", Value::from(items));
        }
        taken
    };
    set(
        "Set-up and checks get these, and no run starts without them.",
        "env",
        &found.variables,
        &|name| say!(spoken(), "init-variable", name),
    );
    let services =
        set("No check runs while one of these is down.", "services", &found.services, &|service| {
            say!(spoken(), "init-service", service)
        });
    let copied = set(
        "Copied in for set-up and checks, and never committed.",
        "copy",
        &found.files,
        &|file| say!(spoken(), "init-copy", file),
    );
    if !found.files.is_empty() {
        let question = say!(spoken(), "init-share");
        let is_shared = !copied.is_empty() && confirm(&question);
        text +=
            &format!("# Agents get them only if this is true.\ncopy_for_agents = {is_shared}\n");
    }
    if !found.services.is_empty() {
        let mark = if services.is_empty() { "# " } else { "" };
        text += &format!(
            "# Only one check at a time uses it, across all your runs.\n{mark}resource = \"database\"\n"
        );
    }
    text
}

fn render(found: &[Ecosystem], more: &str) -> String {
    let quoted = |command: &str| Value::from(command).to_string();
    let setups: Vec<_> = found.iter().map(|ecosystem| ecosystem.setup.as_str()).collect();
    let mut text = String::from("[project]\n# Makes a fresh checkout able to build and test.\n");
    text += &match &setups[..] {
        [] => "# setup = \"make deps\"\n".to_owned(),
        setups => format!("setup = {}\n", quoted(&setups.join(" && "))),
    };
    text += "# Kept between rounds, and never committed.\n";
    text += "# caches = [\"/target/\", \"node_modules/\", \"/.venv/\"]\n";
    text += more;
    text += "\n# Every run must keep these passing.\n";
    for ecosystem in found {
        for (name, command) in &ecosystem.checks {
            let prefix =
                if found.len() > 1 { ecosystem.name.to_lowercase() + "-" } else { String::new() };
            text += &format!("[checks.{prefix}{name}]\nrun = {}\n\n", quoted(command));
        }
    }
    if found.iter().all(|ecosystem| ecosystem.checks.is_empty()) {
        text += "# [checks.test]\n# run = \"make test\"\n";
    }
    format!("{}\n", text.trim_end())
}
