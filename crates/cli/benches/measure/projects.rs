//! Two fixes in each of three published projects, against the least that they could take.

use std::env;
use std::path::Path;

use serde_json::{Value, json};

use crate::table::{Figure, Unit, print_row};
use crate::world::World;

const TURN_SECONDS: u32 = 10;
const TOOLS: &str = "as cc cp dirname env ld less npm pnpm rm sed uname";

/// A checkout that `scripts/bench-projects` has prepared. `NAME` in a line stands for one of the two
/// constants that it has added, each of which is 0 and should be 42.
struct Project {
    name: &'static str,
    /// The file that holds the constants.
    file: &'static str,
    check: &'static str,
    /// The folder of installed dependencies, if there is one.
    dependencies: Option<&'static str>,
    /// Removes all that the project's checks have built.
    cool: &'static str,
}

const PROJECTS: [Project; 3] = [
    Project {
        name: "find-my-way",
        file: "index.js",
        check: "node -e \"process.exitCode = +(require('./').NAME !== 42)\"",
        dependencies: Some("node_modules"),
        cool: "true",
    },
    Project {
        name: "globset",
        file: "src/lib.rs",
        check: "cargo test --test answers -- --ignored NAME",
        dependencies: None,
        cool: "rm -rf target",
    },
    Project {
        name: "click",
        file: "src/click/utils.py",
        check: ".venv/bin/python -c 'import click.utils; assert click.utils.NAME == 42'",
        dependencies: Some(".venv"),
        cool: "rm -rf src/click/__pycache__ tests/__pycache__ .ruff_cache",
    },
];

pub(crate) fn compare() {
    let folder = env::var("PROJECTS").expect("scripts/bench prepares the projects");
    PROJECTS.iter().for_each(|project| project.measure(Path::new(&folder)));
}

impl Project {
    fn measure(&self, folder: &Path) {
        let world = World::around(&folder.join(self.name), &folder.join("home"), TOOLS);
        let sh = |line: &str| world.start("sh", &["-ec", line]).seconds();
        let start_over = "git reset -q --hard start; rm -rf .git/munjigi";
        let agent = world.write("slow.sh", include_str!("agents/slow.sh"));
        let fix = |name| {
            let command = json!(["sh", agent, TURN_SECONDS.to_string(), self.mend(name)]);
            let config = format!("[agents.slow]\nkind = 'command'\ncommand = {command}\n");
            let (config, check) = (world.write("config.toml", &config), self.check(name));
            let flags = ["--check", &check, "--config", &config, "--approve", "land"];
            world.munjigi(&[&["fix", "Give the answer"], &flags[..]].concat()).seconds()
        };
        sh(start_over);
        let ours = ["FIRST", "SECOND"].map(fix);
        assert_eq!(world.turns().len(), 2);
        let checks = checks_found(&world);

        sh(&format!("{start_over}; {}", self.cool));
        let copy = |it| sh(&format!("cp -a {it} '{}'", world.path("copy").display()));
        let by_hand = |name| {
            let line =
                format!("if {}; then exit 1; fi; {}; {checks}", self.check(name), self.mend(name));
            f64::from(2 * TURN_SECONDS) + sh(&line)
        };
        let floors = [self.dependencies.map_or(0.0, copy) + by_hand("FIRST"), by_hand("SECOND")];
        for (index, which) in ["first", "second"].into_iter().enumerate() {
            let [ours, floor] = [ours, floors].map(|it| Figure::of(Unit::Seconds, [it[index]]));
            print_row(
                "projects",
                &format!("the {which} `fix` in {}", self.name),
                &ours,
                "its floor",
                &floor,
            );
        }
    }

    fn check(&self, name: &str) -> String {
        self.check.replace("NAME", name)
    }

    fn mend(&self, name: &str) -> String {
        format!("sed -i '/{name}/s/= 0/= 42/' {}", self.file)
    }
}

/// The project's checks that the latest run found, as one shell line.
fn checks_found(world: &World) -> String {
    let log: Value = serde_json::from_str(&world.munjigi(&["log", "--json"]).output()).unwrap();
    let checks = log[0]["event"]["job"]["config"]["checks"].as_object().unwrap();
    assert!(!checks.is_empty());
    Vec::from_iter(checks.values().map(|check| check["run"].as_str().unwrap())).join("; ")
}
