//! `init`.

mod detect;

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use munjigi_engine::Store;
use munjigi_model::Hash;
use serde_json::json;
use toml::Value;

use self::detect::Ecosystem;
use crate::config::FILE_NAME;
use crate::failure::Failure;
use crate::output::Output;
use crate::wording::listed;

pub(super) fn init(store: &Store, given: Option<&Path>) -> Result<Output, Failure> {
    let root = &store.repository.root;
    let path = given.map_or_else(|| root.join(FILE_NAME), Path::to_owned);
    let found = detect::all(root);
    let text = render(&found);
    File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(
        |error| {
            let name = path.display();
            match error.kind() {
                ErrorKind::AlreadyExists => Failure::bad_input(
                    format!("{name} exists"),
                    "edit it, or delete it to start again",
                ),
                _ => Failure::failed(format!("cannot write {name}: {error}"), "check the folder"),
            }
        },
    )?;
    // The person is shown it below, which is all that a confirmation would do.
    store.trust.add(&Hash::of(&text))?;

    let names: Vec<_> = found.iter().map(|ecosystem| ecosystem.name).collect();
    let heading = match &names[..] {
        [] => "Found no Cargo, npm, Python or Go project here. Fill in".to_owned(),
        names => format!("Found {}. Wrote", listed(names)),
    };
    let json = json!({"path": path.to_string_lossy(), "detected": names, "text": text});
    Ok(Output::new(format!("{heading} {}:\n\n{text}", path.display()), json))
}

fn render(found: &[Ecosystem]) -> String {
    let quoted = |command: &str| Value::from(command).to_string();
    let setups: Vec<_> = found.iter().map(|ecosystem| ecosystem.setup.as_str()).collect();
    let mut text = String::from("[project]\n# Makes a fresh checkout able to build and test.\n");
    text += &match &setups[..] {
        [] => "# setup = \"make deps\"\n".to_owned(),
        setups => format!("setup = {}\n", quoted(&setups.join(" && "))),
    };
    text += "# Kept between rounds, and never committed.\n";
    text += "# caches = [\"/target/\", \"node_modules/\", \"/.venv/\"]\n";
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
