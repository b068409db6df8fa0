//! `kill -9` at every point where git changes something, from the design to the landing.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::*;

const RUN: [&str; 4] = ["run", "make add.sh add", "--approve", "design,land"];
const ROLES: [&str; 6] =
    ["interviewer", "architect", "plan_reviewer", "tester", "builder", "reviewer"];

/// Call 0 never comes.
fn run_killed_at(call: usize, moment: &str) -> (World, Ran) {
    let world = World::new();
    let (git, fatal) = (world.root.join("bin/git"), world.root.join("fatal"));
    let real = fs::read_link(&git).unwrap();
    fs::create_dir(&fatal).unwrap();
    symlink(
        format!("{}/tests/cli/support/fatal_git.sh", env!("CARGO_MANIFEST_DIR")),
        fatal.join("git"),
    )
    .unwrap();

    let mut engine = world.program(BINARY);
    engine.env("PATH", format!("{}:{}", fatal.display(), world.root.join("bin").display()));
    engine.env("REAL_GIT", real).env("TRACE", world.root.join("trace"));
    engine.env("FATAL_CALL", call.to_string()).env("FATAL_MOMENT", moment);
    let ran = Ran::of(engine.args(RUN));
    (world, ran)
}

/// The design's own file is left out, because it names the run.
fn landed_files(world: &World) -> String {
    world.sh("git ls-tree -r main | grep -v '[.]md$'")
}

fn resumes_after_every_kill(moment: &str) {
    let (whole, ran) = run_killed_at(0, moment);
    ran.exits(0);
    let calls = whole.read("../trace/git-calls");
    assert_has(&calls, "merge --quiet --ff-only");

    for (index, call) in calls.lines().enumerate() {
        let (world, ran) = run_killed_at(index + 1, moment);
        assert_eq!(ran.code, None, "{moment} git {call}: {}", ran.err);

        world.cli(&["resume"]).exits(0);
        world.wait_for("git-ended");
        world.cli(&["verify"]).exits(0);
        assert_eq!(landed_files(&world), landed_files(&whole), "{moment} git {call}");
        for state in ["status --porcelain", "log --format=%s", "branch"] {
            assert_eq!(world.git(state), whole.git(state));
        }
        // Only the turn that was under way may be had again.
        let turns: usize = ROLES.iter().map(|role| world.calls(role)).sum();
        assert!(turns <= ROLES.len() + 1, "{turns} turns");
    }
}

#[test]
fn killed_before_git_runs() {
    resumes_after_every_kill("before");
}

#[test]
fn killed_before_seeing_that_git_has_run() {
    resumes_after_every_kill("after");
}

#[test]
fn killed_while_git_runs_on() {
    resumes_after_every_kill("during");
}
