//! Bad input gets its cause and a way out, and starts nothing.

use std::fs::File;

use serde_json::json;

use crate::support::*;

#[track_caller]
fn refused(world: &World, arguments: &[&str]) -> String {
    let ran = world.cli(arguments).exits(2);
    assert!(!world.repo.join(".git/munjigi").exists(), "a run was started");
    ran.err.replace(world.root.to_str().unwrap(), "")
}

#[test]
fn a_repository_that_cannot_take_a_run() {
    let errors = [
        "rm -rf .git; git init -q",
        "git switch -q --detach",
        "git rev-parse HEAD >.git/MERGE_HEAD",
        "git branch munjigi",
        "rm ~/.gitconfig; git config user.useConfigOnly true",
        "rm ~/.config/munjigi/config.toml",
    ]
    .map(|spoil| {
        let world = World::new();
        world.sh(spoil);
        refused(&world, &BUILD)
    });
    insta::assert_snapshot!(errors.concat(), @r"
    error: the repository has no commits yet
    hint: commit the project first: `git add -A && git commit`
    error: HEAD is detached, so there is no branch to land on
    hint: `git switch BRANCH`, or start one here: `git switch -c NAME`
    error: a merge is in progress
    hint: finish it with `git merge --continue`, or `git merge --abort`
    error: the branch `munjigi` is in the way of the branches `munjigi/…` that runs use
    hint: rename it: `git branch -m munjigi NAME`
    error: git does not know who you are, so it could not commit the change
    hint: set user.name and user.email with `git config --global`
    error: cannot find the agent program `claude`
    hint: install Claude Code (`npm install -g @anthropic-ai/claude-code`) or Codex, or name another agent under [agents] in munjigi.toml; `munjigi demo` needs none
    ");
    let world = World::new();
    world.sh("rm -rf .git");
    assert_has(&refused(&world, &BUILD), "git finds no checkout here");
}

#[test]
fn a_broken_configuration() {
    let errors = [
        "[limits]\n\nrejectoins = 2",
        "[limit]",
        "[limits]\nrejections = 0",
        "[sandbox]\nmode = \"of\"",
        "[sandbox]\nwrite = [\"/\"]",
        "[roles]\nbuilder = \"scriptde\"",
        "[agents.x]\nkind = \"command\"",
        "[project]\ndesigns = \"../up\"",
        "[checks.test]\nrun = \"\"",
    ]
    .map(|config| refused(World::new().write("munjigi.toml", config), &BUILD));
    insta::assert_snapshot!(errors.concat(), @r#"
    error: /my app/munjigi.toml:3: unknown key `rejectoins`
    hint: the nearest is `rejections`; known here: rejections, parallel, idle_seconds, check_seconds, ci_seconds, run, step, night, queue_places
    error: /my app/munjigi.toml:1: unknown key `limit`
    hint: the nearest is `limits`; known here: language, critic, understand, facets, agents, roles, permissions, notify, limits, sandbox, project, checks, delivery, repositories, workers, prune, guard
    error: /my app/munjigi.toml:2: invalid value: integer `0`, expected a number above 0
    hint: mend this line: rejections = 0
    error: /my app/munjigi.toml:2: unknown value `of`
    hint: the nearest is `off`; known here: auto, require, off
    error: `write` cannot open /
    hint: give an absolute path that neither holds nor lies in the checkout, its git folder or munjigi's own
    error: [roles] names the agent `scriptde`, which is not defined
    hint: the nearest is `scripted`; known here: scripted, claude, codex
    error: the agent `x` has no command
    hint: add `command = ["program", "argument"]` to [agents.x]
    error: /my app/munjigi.toml:2: the path `../up` leaves the repository
    hint: mend this line: designs = "../up"
    error: the check `test` has an empty command, which could never fail
    hint: fill in or remove [checks.test]
    "#);
}

#[test]
fn a_request_or_design_that_cannot_be_used() {
    let world = World::new();
    assert_has(&refused(&world, &["run", " "]), "the request is empty");
    assert_has(&refused(&world, &["run", "@missing.txt"]), "cannot read missing.txt");
    assert_has(&refused(&world, &["build", "/dev/zero"]), "larger than 4 MiB");
    assert_has(&refused(&world, &["build", "../design.md", "--to", "push"]), "no remote");
    assert_has(&refused(&world, &["run", "x", "--approve", "stuck"]), "design, land");
    assert_has(&refused(&world, &["answer", "../x.1", "approve"]), "no open question");
    assert_has(&refused(world.design(""), &BUILD), "is empty");
    let misspelt = DESIGN.replace("**Checks**", "**Cheks**");
    assert_has(&refused(world.design(&misspelt), &BUILD), "design.md:14: error");

    let error = world.cli(&["status", "--json"]).exits(2).json();
    assert_eq!(error["error"], "there are no runs in this repository");
}

#[test]
fn a_request_comes_from_a_file_or_standard_input_and_never_meets_a_shell() {
    let world = World::new();
    let request = "fix `touch x` and $(touch y)";
    world.write("../request.txt", &format!("\u{feff}{request}\r\n"));
    world.cli(&["design", "@../request.txt"]).exits(3);
    let input = File::open(world.root.join("request.txt")).unwrap();
    Ran::of(world.program(BINARY).args(["design", "-"]).stdin(input)).exits(3);
    for prompt in [0, 1].map(|n| world.prompts("interviewer").remove(n)) {
        assert_has(&prompt, &format!("<request>\n{request}\n</request>"));
    }
}

#[test]
fn lint_reports_every_problem_with_its_line() {
    let world = World::new();
    let sound = world.cli(&["lint", "../design.md", "--json"]).exits(0).json();
    assert_eq!(sound, json!({"ok": true, "problems": [], "slices": ["A"]}));

    world.design(&DESIGN.replace("`add.sh`\n", "`/add.sh`\n").replace(": C1", ": C2"));
    let problems =
        world.cli(&["lint", "../design.md", "--json"]).exits(1).json()["problems"].clone();
    let found =
        problems.as_array().unwrap().iter().map(|p| json!([p["rule"], p["severity"], p["line"]]));
    assert_eq!(
        json!(found.collect::<Vec<_>>()),
        json!([["path", "error", 13], ["unknown-id", "error", 14]])
    );
}

#[test]
fn the_demo_needs_no_identity_and_catches_its_builder() {
    let world = World::new();
    world.sh("rm ~/.gitconfig ~/.config/munjigi/config.toml");
    world.cli(&["demo"]).exits(0).says("is scripted").says("FAIL 2000").says("Landed on main");
    assert_eq!(world.sh("ls ../tmp"), "");
    assert_eq!(world.cli(&["demo", "--json"]).json()["state"], "done");
    let team = world.cli(&["demo", "--tier", "team"]).exits(0);
    team.says("V2 is refuted").says("Must a year with a leading zero work?").says("Landed on main");
}
