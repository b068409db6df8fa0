//! An obstacle is not the bug, and not the builder's fault.

use std::net::TcpListener;

use crate::support::*;

const OWN_CONFIG: &str = "../home/.config/munjigi/config.toml";

fn fix(world: &World, check: &str) -> Ran {
    world.cli(&["fix", "add must add", "--check", check, "--approve", "land"])
}

#[test]
fn each_is_named_once_with_its_mend_before_anyone_is_paid() {
    for (check, cause, mend) in [
        ("pytset -q", "`pytset` is not installed.", "install it"),
        ("sh tets.sh", "There is no `tets.sh`.", "correct the command"),
        ("if true", "The shell cannot start it.", "correct the command"),
        ("cat local.sh && sh test.sh", "local.sh, which git ignores", "copy = [\"local.sh\"]"),
        ("sh new_test.sh", "new_test.sh, which is not committed", "--uncommitted include"),
    ] {
        let world = World::new();
        world.write("local.sh", "").write("new_test.sh", TEST);
        let ran = fix(&world, check).exits(3).says(mend);
        let said = ran.err + &ran.out;
        assert_eq!(
            (said.matches(cause).count(), said.contains("as expected")),
            (1, false),
            "{said}"
        );
        world.question("unsound_checks");
        assert_eq!(world.calls("builder"), 0);
    }
}

#[test]
fn the_lack_of_what_is_to_be_built_is_a_failure() {
    for (check, file) in [
        ("[ \"$(sh neg.sh)\" = 1 ]", "neg.sh"),
        ("./tools/neg", "tools/"),
        ("sh calls.sh", "neg.sh"),
    ] {
        let world = World::new();
        world.commit(&[("calls.sh", "./neg.sh\n")]);
        let path = if file.ends_with('/') { "tools/neg" } else { file };
        world.role(
            "builder",
            &done(&format!("mkdir -p tools; echo 'echo 1' >{path}; chmod +x {path}")),
        );
        world
            .cli(&["fix", "add it", "--check", check, "--files", file, "--approve", "land"])
            .exits(0)
            .says("as expected");
    }
}

#[test]
fn what_the_person_installs_meanwhile_is_there_after_a_plain_resume() {
    let world = World::new();
    world.commit(&[(".gitignore", "node_modules\n")]).write("node_modules/other", "");
    fix(&world, "PATH=node_modules:$PATH; runner").exits(3).says("`runner` is not installed");
    world.cli(&["resume"]).exits(3);
    world.script("node_modules/runner", "sh test.sh").cli(&["resume"]).exits(0);
    world.assert_landed();
}

#[test]
fn a_failed_set_up_can_be_changed_and_the_run_resumed() {
    let world = World::new();
    world.configure("[project]\nsetup = 'false'");
    fix(&world, "test -e made && sh test.sh").exits(1).says("resume --config");
    world
        .configure("[project]\nsetup = 'exit 2'")
        .cli(&["resume", "--config", OWN_CONFIG])
        .exits(1)
        .says("command `exit 2` fails");
    world
        .configure("[project]\nsetup = 'touch made'")
        .cli(&["resume", "--config", OWN_CONFIG])
        .exits(0);
    assert_has(&world.git("log -1"), "Munjigi-Setup: \"touch made\"");
    world.cli(&["verify"]).exits(0);
}

#[test]
fn a_set_up_that_is_added_at_an_obstacle_serves_builder_and_checks() {
    let world = World::new();
    world.write("local.sh", "").role("builder", &done(&format!("test -e local.sh && {FIX}")));
    fix(&world, "cat local.sh && sh test.sh").exits(3);
    world
        .configure("[project]\nsetup = 'touch local.sh'")
        .cli(&["resume", "--config", OWN_CONFIG])
        .exits(0);
    assert_eq!(world.calls("builder"), 1);
}

#[test]
#[ignore = "needs Node; run scripts/test"]
fn one_that_shows_only_after_the_change_goes_to_the_person() {
    let (mut world, taken) = (World::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    world.give_node();
    world.commit(&[(
        "serve.js",
        &format!(
            "const s = require('net').createServer().listen({port}, '127.0.0.1', () => s.close())"
        ),
    )]);
    fix(&world, "sh test.sh && node serve.js").exits(3);
    assert_has(&world.question_text("obstacle"), &format!("Port {port} is in use."));
    drop(taken);
    world.cli(&["resume"]).exits(0);
    assert_eq!((world.calls("builder"), world.rejections()), (1, 0));
}

#[test]
fn one_that_the_change_brings_in_goes_back_to_the_builder() {
    let world = World::new();
    world.role("builder", &done(&first_then("echo 'calculate $1 + $2' >add.sh", FIX)));
    world.cli(&FIX_IT).exits(0);
    assert_has(&world.prompts("builder")[1], "calculate: not found");
}

#[test]
fn neither_the_tester_nor_the_builder_answers_for_a_missing_tool() {
    let world = World::new();
    world.design(
        &(DESIGN.replace("sh test.sh", "runner new_test.sh") + "**Tests**: `new_test.sh`\n"),
    );
    world.script(".git/hooks/pre-commit", "tidy").build().exits(3);
    assert_has(&world.question_text("obstacle"), "`runner` is not installed");
    world.script("../bin/runner", "sh \"$1\"").cli(&["resume"]).exits(3);
    assert_has(&world.question_text("obstacle"), "`tidy` is not installed");
    world.answer("obstacle", "skip").exits(0);
    assert_eq!((world.calls("tester"), world.calls("builder"), world.rejections()), (1, 1, 0));
}

#[test]
fn a_configured_check_that_cannot_work_is_asked_about_before_a_fix_is_judged() {
    let world = World::new();
    world.configure("[checks.lint]\nrun = 'tidy'").cli(&FIX_IT).exits(3);
    assert_has(&world.question_text("project_check"), "`tidy` is not installed");
    world.script("../bin/tidy", "true").cli(&["resume"]).exits(0);
    assert_eq!((world.calls("builder"), world.rejections()), (1, 0));
    assert_has(&world.git("log -1"), "project.lint green");
}
