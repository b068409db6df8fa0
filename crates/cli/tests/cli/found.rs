//! With no configuration, the project's own commands are found and run.

use serde_json::json;

use crate::support::*;

const FIX_IT_UNCHECKED: [&str; 4] = ["fix", "tidy add.sh", "--approve", "land"];

/// A package whose tests need `runner`, which `npm install` takes from a folder beside the checkout.
fn node_project() -> World {
    let mut world = World::new();
    world.give_node();
    world.write(
        "../runner/package.json",
        r#"{"name": "runner", "version": "1.0.0", "bin": "run.sh"}"#,
    );
    world.script("../runner/run.sh", "sh test.sh");
    let manifest =
        json!({"scripts": {"test": "runner"}, "devDependencies": {"runner": "file:../runner"}});
    world.commit(&[
        ("package.json", &manifest.to_string()),
        (".gitignore", "node_modules\n"),
        ("add.sh", FIXED),
    ]);
    world.role("builder", &done("echo '# Adds.' >>add.sh"));
    world
}

/// Notes each `npm install` in TRACE.
fn count_installs(world: &World) -> impl Fn() -> usize {
    let (npm, log) = (which::which("npm").unwrap(), world.root.join("trace/installs"));
    world.write("../trace/installs", "").sh("rm ../bin/npm");
    world.script(
        "../bin/npm",
        &format!(
            "[ $1 != install ] || echo >>'{}'; exec '{}' \"$@\"",
            log.display(),
            npm.display()
        ),
    );
    || world.read("../trace/installs").len()
}

#[test]
#[ignore = "needs npm; run scripts/test"]
fn the_tests_are_found_and_run_on_what_is_installed() {
    let world = node_project();
    world.sh("npm install --no-save");
    let installs = count_installs(&world);
    world.role(
        "builder",
        &done(&first_then("echo 'echo 1' >add.sh", &format!("{FIX}; echo >>add.sh"))),
    );
    world.cli(&FIX_IT_UNCHECKED).exits(0).says("before the change: `npm test`");
    assert_has(&world.prompts("builder")[1], "FAIL: got 1");
    assert_eq!(installs(), 0);

    assert!(!world.git("log -1").contains("Munjigi-Setup"), "it did not run");
    world.sh("rm -r node_modules");
    world.cli(&["verify", "HEAD", "--rerun"]).exits(0);
    assert_eq!(installs(), 1, "a clone that has nothing installed needs it");
}

#[test]
#[ignore = "needs npm; run scripts/test"]
fn an_install_runs_when_the_folder_is_missing_or_does_not_work_or_the_manifest_changes() {
    let rename = "sed -i 's/\"runner\":/\"sums\":/' package.json";
    for (prepare, change) in [
        ("true", "echo >>add.sh"),
        ("mkdir node_modules", "echo >>add.sh"),
        ("npm install --no-save", rename),
    ] {
        let world = node_project();
        world.sh(prepare);
        let (installs, before) = (count_installs(&world), world.sh("ls node_modules || true"));
        world.role("builder", &done(change));
        world
            .cli(&["fix", "tidy", "--files", "add.sh", "package.json", "--approve", "land"])
            .exits(0);
        assert_has(&world.git("log -1"), "project.test green");
        assert!(installs() > 0, "{prepare}");
        assert_eq!(world.sh("ls node_modules || true"), before);
    }
}

#[test]
#[ignore = "needs make; run scripts/test"]
fn a_found_command_that_cannot_work_is_dropped_with_a_notice() {
    for (files, notice) in [
        (
            vec![("go.mod", "module a")],
            "`go test ./...` is left out of this run. `go` is not installed.",
        ),
        (
            vec![("Makefile", "test:\n\tfalse\n")],
            "`make test` is left out of this run. It fails before any change",
        ),
        (
            vec![("Makefile", "test:\n\t@echo 'Ran 0 tests in 0.000s'; true\n")],
            "It selects no test.",
        ),
        (
            vec![("package.json", r#"{"dependencies": {"a": "1"}}"#)],
            "--no-fund` is left out of this run. `npm` is not installed.",
        ),
    ] {
        let world = World::new();
        world.install("make").commit(&files).cli(&FIX_IT[..4]).exits(3).says(notice);
        assert_has(&world.question_text("land"), notice);
        world.answer("land", "approve").exits(0);
        assert!(!world.git("log -1").contains("project.") && !world.git("log -1").contains("npm"));
    }
}

#[test]
#[ignore = "needs Node; run scripts/test"]
fn a_found_suite_that_is_red_already_still_catches_a_new_failure() {
    let mut world = World::new();
    world.give_node();
    let suite = "const test = require('node:test'), fs = require('fs'), assert = require('assert');\n\
        test('old', () => assert.fail()); test('fine', () => {});\n\
        test('tidy', () => assert(!fs.readFileSync('add.sh').includes('TODO')));\n";
    world.commit(&[
        ("package.json", r#"{"scripts": {"test": "node --test"}}"#),
        ("a.test.js", suite),
    ]);
    world.role("builder", &done(&format!("{FIX}; [ $N = 1 ] && echo '# TODO' >>add.sh")));
    world.cli(&FIX_IT[..4]).exits(3);
    assert_has(&world.question_text("land"), "and still: a.test.js > old");
    assert_eq!(world.calls("builder"), 2);
}

#[test]
fn an_empty_table_of_checks_means_none() {
    let world = World::new();
    world.commit(&[("Makefile", "test:\n\tfalse\n"), ("munjigi.toml", "[checks]\n")]);
    let ran = world.cli(&FIX_IT).exits(0);
    assert!(!ran.err.contains("make"), "{}", ran.err);
}

#[test]
#[ignore = "needs make; run scripts/test"]
fn init_writes_every_finding_down_and_warns_of_what_it_could_not_run() {
    let world = World::new();
    world.install("make").commit(&[
        ("api/go.mod", ""),
        ("web/package.json", "{}"),
        ("web/Makefile", "test:\n\ttrue\n"),
    ]);
    let ran = world.cli(&["init"]).exits(0).says(
        "`cd api && go test ./...` is written down, but does not work here. `go` is not installed.",
    );
    assert!(!ran.err.contains("make test` is written down"), "{}", ran.err);
    world.cli(&["init"]).exits(2).says("exists");
    let text = world.read("munjigi.toml");
    let settings: Vec<_> =
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    insta::assert_snapshot!(settings.join("\n"), @r#"
    [project]
    setup = "(cd api && go mod download) && (cd web && npm install --no-save --no-audit --no-fund)"
    [checks.api-test]
    run = "cd api && go test ./..."
    [checks.api-lint]
    run = "cd api && go vet ./..."
    [checks.web-make-test]
    run = "cd web && make test"
    "#);
}
