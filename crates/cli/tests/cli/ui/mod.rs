//! `munjigi ui`. A test sets up a world, and then speaks HTTP to the server, or has one of the
//! scripts beside it drive a browser.

mod access;
mod actions;
mod client;
mod diff;
mod inbox;
mod journey;
mod limits;
mod questions;
mod run;
mod terminal;

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::json;

use crate::support::*;

impl World {
    /// Runs `NAME.mjs` of this folder, which starts the server and Chromium through `harness.mjs`.
    #[track_caller]
    pub(crate) fn browse(&self, name: &str) {
        let find = |name| which::which(name).ok();
        let chromium = ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(find);
        let playwright = find("playwright-core").and_then(|it| it.canonicalize().ok());
        let env = self.env.iter().map(|(name, value)| (name, value.to_str().unwrap()));
        let world = json!({
            "binary": BINARY,
            "repo": self.repo,
            "env": BTreeMap::from_iter(env),
            "chromium": chromium.expect("run scripts/test, which installs Chromium"),
            "playwright": playwright.expect("run scripts/test, which installs it").parent(),
        });
        let mut node = Command::new(find("node").unwrap());
        node.arg(format!("{}/tests/cli/ui/{name}.mjs", env!("CARGO_MANIFEST_DIR")));
        node.env_clear().env("WORLD", world.to_string()).env("PATH", "/usr/bin:/bin");
        // With the world's home folder, the browser would count as a process that a run left behind.
        node.env("HOME", self.root.join("tmp")).env("TMPDIR", self.root.join("tmp"));
        node.envs(std::env::vars().filter(|(name, _)| name.starts_with("MUNJIGI_UI_")));
        Ran::of(&mut node).exits(0);
    }
}
