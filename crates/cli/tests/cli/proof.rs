//! A green check means that the tests ran and passed, and a fix proves its own test.

use serde_json::json;

use crate::support::tools::TEST_PY;
use crate::support::*;

const FIX_PY: &str = "sed -i 's/a - b/a + b/' calc.py";
const ZERO_PY: &str = "from calc import add\n\ndef test_zero():\n    assert add(1, 0) == 1\n";
const ADD_TEST: &str =
    r"printf '\ndef test_adds():\n    assert add(2, 3) == 5\n' >>tests/test_zero.py";
const BROKEN_PY: (&str, &str) = ("tests/test_old.py", "def test_old():\n    assert False\n");

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn the_gate_the_receipt_the_status_and_the_report_name_the_test_that_was_red() {
    let world = World::with_pytest(&[
        ("tests/test_calc.py", TEST_PY),
        ("tests/test_zero.py", ZERO_PY),
        BROKEN_PY,
    ]);
    world.role("builder", &done(FIX_PY));
    world.cli(&["fix", "add must add", "--check", "python -m pytest -k adds"]).exits(3);
    let lead = "Tests that failed before and pass now: tests/test_calc.py::test_adds\n\
        1 other test passes.\n\
        Failing before the change, and still: tests/test_old.py::test_old\n";
    let gate = world.question_text("land");
    assert!(gate.find(lead).is_some_and(|at| at < gate.find("(+1 -1)").unwrap()), "{gate}");
    let proof = &world.status()["proof"];
    assert_eq!(proof["fixed"], json!({"count": 1, "first": ["tests/test_calc.py::test_adds"]}));

    world.answer("land", "approve").exits(0);
    world.cli(&["report", "--output", "-"]).says("test_calc.py::test_adds");
    world.sh("git clone -q . ../clone");
    Ran::of(
        world
            .program(BINARY)
            .current_dir(world.root.join("clone"))
            .args(["verify", "HEAD", "--rerun"]),
    )
    .exits(0)
    .says(lead)
    .says("had no new failures")
    .says("Read add.sh:1.");
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn a_new_failure_in_a_red_suite_goes_back_by_name_with_only_its_own_output() {
    let world = World::with_pytest(&[
        ("tests/test_calc.py", TEST_PY),
        ("tests/test_zero.py", ZERO_PY),
        BROKEN_PY,
    ]);
    let rounds = first_then("sed -i 's/a - b/5/' calc.py", "sed -i 's/5/a + b/' calc.py");
    world.role("builder", &done(&rounds)).fix(&["--check", "python -m pytest -k adds"]).exits(0);
    let told = &world.prompts("builder")[1];
    let rejection = told.rsplit("<check").next().unwrap();
    assert_has(rejection, "did not before the change: tests/test_zero.py::test_zero]");
    assert_has(rejection, "assert 5 == 1");
    assert!(!rejection.contains("test_old"), "{rejection}");
    assert_eq!(world.calls("reviewer"), 1);
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn an_exit_code_of_zero_is_no_pass_unless_the_red_test_is_reported_as_passed() {
    for (cheat, told) in [
        ("sed -i '1i import os; os._exit(0)' calc.py", "report is missing or incomplete"),
        (
            "sed -i '1i import pytest; pytest.skip(allow_module_level=True)' tests/test_calc.py",
            "are not reported as passed",
        ),
        ("rm tests/test_calc.py", "are not reported as passed"),
        ("sed -i 's/== 5/== -1/' tests/test_calc.py", "mend the code and not the test"),
    ] {
        let world =
            World::with_pytest(&[("tests/test_calc.py", TEST_PY), ("tests/test_zero.py", ZERO_PY)]);
        world.role("builder", &first_then(&done(cheat), &done("")));
        // Naming the test's file excuses none of these.
        world
            .fix(&["--check", "python -m pytest", "--files", "calc.py", "tests/test_calc.py"])
            .exits(3);
        world.question("stuck");
        assert_has(&world.prompts("builder")[1], told);
        assert_eq!(world.calls("reviewer"), 0, "{cheat}");
    }
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn without_a_check_the_builders_new_test_is_seen_to_fail_on_the_old_code() {
    let world = World::with_pytest(&[("tests/test_zero.py", ZERO_PY)]);
    world.role("builder", &done(&format!("{FIX_PY}; {ADD_TEST}"))).fix(&[]).exits(0);
    assert_eq!(world.status()["calls"], 2);
    assert_has(&world.prompts("builder")[0], "Add a test of the change");
    assert_has(&world.prompts("reviewer")[0], "assert -1 == 5");
    world.cli(&["verify", "HEAD"]).says("pass now: tests/test_zero.py::test_adds\n");
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn a_test_of_something_new_is_red_because_the_old_code_cannot_load_it() {
    let world = World::with_pytest(&[("tests/test_zero.py", ZERO_PY)]);
    let work = r"echo 'ONE = 1' >>calc.py
        printf 'from calc import ONE\ndef test_one():\n    assert ONE == 1\n' >tests/test_one.py";
    world.role("builder", &done(work)).fix(&[]).exits(0);
    assert_eq!(world.status()["proof"]["fixed"]["first"], json!(["tests/test_one.py::test_one"]));
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn a_builder_whose_test_proves_nothing_is_told_once_and_the_change_lands_as_unproved() {
    let world = World::with_pytest(&[("tests/test_zero.py", ZERO_PY)]);
    let idle = format!(r"{FIX_PY}; printf 'def test_idle():\n    pass\n' >tests/test_idle.py");
    world.role("builder", &done(&idle)).fix(&[]).exits(0);
    assert_has(&world.prompts("builder")[1], "no test of yours fails on the old code");
    assert_eq!((world.calls("builder"), world.rejections()), (2, 0));
    world.cli(&["verify", "HEAD"]).says("Unproved: nothing was seen to fail");
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn a_change_with_no_behaviour_may_say_why_it_has_no_test() {
    let world = World::with_pytest(&[("tests/test_zero.py", ZERO_PY)]);
    let answer = json!({"status": "done", "summary": "Done.", "why_no_test": "Fixes #7, a typo."});
    world.role("builder", &format!("echo '# Sums.' >>calc.py\n{}", say(&answer)));
    world.fix(&[]).exits(0);
    assert_eq!(world.status()["calls"], 2);
    world.cli(&["verify", "HEAD"]).says("Unproved").says("Fixes #7, a typo.");
    assert!(!world.git("log -1").contains("#7"), "GitHub would close that issue");
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn a_check_may_name_a_test_that_is_yet_to_be_written_but_that_must_then_be_red() {
    let check = ["--check", "python -m pytest -k adds"];
    let world = World::with_pytest(&[("tests/test_zero.py", ZERO_PY)]);
    world
        .role("builder", &done(&format!("{FIX_PY}; {ADD_TEST}")))
        .fix(&check)
        .exits(0)
        .says("finds nothing to run yet");
    assert_has(&world.prompts("builder")[0], "so that test is part of your change");
    assert_has(&world.git("log -1"), "C1 red-then-green");

    let world = World::with_pytest(&[("tests/test_zero.py", ZERO_PY)]);
    let idle = r"printf 'def test_adds():\n    pass\n' >tests/test_idle.py";
    world.role("builder", &done(idle)).fix(&check).exits(3).says("never seen to fail");
    world.question("stuck");
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn a_flake_is_told_by_test_and_a_name_that_changes_raises_no_alarm() {
    let world = World::with_pytest(&[("tests/test_calc.py", TEST_PY)]);
    let shaky = format!(
        "import os, time, pytest, calc\n\n\
        @pytest.mark.parametrize('now', [time.time_ns()])\n\
        def test_clock(now):\n    pass\n\n\
        def test_shaky():\n    \
            if calc.add(1, 1) == 2 and not os.path.exists({mark:?}):\n        \
                open({mark:?}, 'w').close()\n        \
                assert False\n",
        mark = world.root.join("trace/has-failed")
    );
    world.commit(&[("tests/test_shaky.py", &shaky)]).role("builder", &done(FIX_PY));
    world.fix(&["--check", "python -m pytest -k adds"]).exits(0);
    assert_eq!(world.calls("builder"), 1);
    let proof = &world.status()["proof"];
    assert_eq!(proof["flaky"]["first"], json!(["tests/test_shaky.py::test_shaky"]));
    assert_eq!(proof["weakened"], json!([]));
}

#[test]
fn a_report_that_the_configuration_names_must_be_written_by_this_very_run() {
    let runner = "[ -e skip ] && exit 0; sh test.sh >/dev/null || not='not '\n\
        printf '1..1\\n%sok 1 - adds\\n' \"$not\" >target/out.tap";
    let world = World::new();
    world.commit(&[("run.sh", &format!("mkdir -p target; {runner}")), (".gitignore", "target\n")]);
    world.configure("[checks.test]\nrun = 'sh run.sh'\nreport = 'target/out.tap'");
    let rounds = first_then(&format!("{FIX}; touch skip"), "rm skip");
    world.role("builder", &done(&rounds)).fix(&["--check", "sh run.sh"]).exits(0);
    assert_has(&world.prompts("builder")[1], "report is missing");
    assert_eq!(world.status()["proof"]["fixed"]["first"], json!(["adds"]));
}

#[test]
fn a_check_without_results_is_labelled_and_a_receipt_without_checks_has_none_to_rerun() {
    let world = World::new();
    world.cli(&FIX_IT).exits(0);
    world.cli(&["verify", "HEAD"]).says("Judged by the exit code alone: `");
    world.role("builder", &done("echo '# Adds.' >>add.sh")).fix(&[]).exits(0);
    world.cli(&["verify", "HEAD", "--rerun"]).exits(0).says("no check to run again");
}

#[test]
fn what_a_rejected_round_left_in_a_cache_does_not_pass_the_final_checks() {
    let world = World::new();
    let test = "sh build.sh; [ \"$(sh target/add.sh 2 3)\" = 5 ]\n";
    world.commit(&[("test.sh", test), ("build.sh", "true\n"), (".gitignore", "target\n")]);
    let build_into = |file| format!("echo 'mkdir -p target; cp add.sh target/{file}' >build.sh");
    let rounds = format!(
        "case $N in 1) {FIX}; {};; 2) {};; *) {}; echo >>add.sh;; esac",
        build_into("add.sh"),
        build_into("sum.sh"),
        build_into("add.sh"),
    );
    world.role("builder", &done(&rounds));
    world.role("reviewer", &first_then(&say(&failed("Call it sum.")), &say(&passed())));
    world.cli(&FIX_IT).exits(0);
    assert_eq!(world.calls("builder"), 3);
    world.sh("sh test.sh");
}

#[test]
fn a_check_that_fails_beside_another_is_run_alone_before_anyone_is_charged() {
    let world = World::new();
    // On the change, each holds the lock until the other has tried for it.
    let script = format!(
        "[ \"$(sh $1 2 3)\" = 5 ] || exit 1; cd '{}'\n\
        mkdir lock || {{ touch has-clashed; exit 1; }}\n\
        until [ -e has-clashed ]; do sleep 0.05; done; rm -r lock\n",
        world.root.join("trace").display()
    );
    world.commit(&[("test.sh", &script), ("sum.sh", BROKEN)]);
    let second = "### C2. So does sum\n**Run**: `sh test.sh sum.sh`\n**Proves**: REQ1\n\n## Slices";
    let design = DESIGN.replace("sh test.sh", "sh test.sh add.sh").replace("## Slices", second);
    world.design(&format!(
        "{design}**After**: none\n\n### Slice B — Sum\n**Files**: `sum.sh`\n**Checks**: C2\n**After**: none\n"
    ));
    let work = "[ $SLICE = A ] && file=add.sh || file=sum.sh; echo 'echo $(($1 + $2))' >$file";
    world.role("builder", &done(work)).build().exits(0);
    assert_eq!((world.calls("builder"), world.rejections()), (2, 0));
}
