//! A change may alter tests and their settings. What that weakens is shown, and waits for the person.

use serde_json::json;

use crate::support::tools::TEST_PY;
use crate::support::*;

const FIX_PY: &str = "sed -i 's/a - b/a + b/' calc.py";
const OUTDATED: &str = "from calc import add\n\ndef test_adds():\n    assert add(2, 3) == -1\n";
const UPDATE: &str = "sed -i 's/== -1/== 5/' tests/test_calc.py";
const OTHER: (&str, &str) = ("tests/test_other.py", "def test_other():\n    pass\n");
const LIB_RS: &str = "pub fn add(a: i32, b: i32) -> i32 {\n    a - b\n}\n\n\
    #[test]\nfn zero() {\n    assert_eq!(add(1, 0), 1);\n}\n";

fn with_cargo(source: &str) -> World {
    let mut world = World::new();
    world.give_cargo();
    world.commit(&[
        ("Cargo.toml", "[package]\nname = 'calc'\nedition = '2021'\n[lib]\ndoctest = false\n"),
        ("src/lib.rs", source),
        (".gitignore", "target\nCargo.lock\n"),
    ]);
    world
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn an_outdated_expectation_is_shown_with_both_texts_and_no_flag_answers_that_gate() {
    let world = World::with_pytest(&[("tests/test_calc.py", OUTDATED)]);
    world.role("builder", &done(&format!("{FIX_PY}; {UPDATE}"))).fix(&[]).exits(3);
    assert_has(&world.prompts("reviewer")[0], "fails on the new code in: tests/test_calc.py::");
    let gate = world.question_text("land");
    for part in ["::test_adds.", "-    assert add(2, 3) == -1", "+    assert add(2, 3) == 5"] {
        assert_eq!(gate.matches(part).count(), 1, "{part} in:\n{gate}");
    }
    assert_has(&gate, "--approve does not answer this");
    world.answer("land", "approve").exits(0);
    assert_eq!(world.calls("builder"), 1);
    world.cli(&["verify", "HEAD"]).says("Weakened: in its old form, `python -m pytest");
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn the_flag_answers_it_if_the_person_named_that_very_file() {
    for (named, exit) in [("tests/test_calc.py", 0), ("tests/", 3)] {
        let world = World::with_pytest(&[("tests/test_calc.py", OUTDATED)]);
        world.role("builder", &done(&format!("{FIX_PY}; {UPDATE}")));
        world.fix(&["--files", "calc.py", named]).exits(exit);
        assert_eq!(world.status()["proof"]["weakened"][0]["is_expected"], exit == 0);
    }
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn a_test_that_vanishes_or_is_skipped_weakens_the_proof_and_a_renamed_one_does_not() {
    for (change, lost) in [
        ("rm tests/test_other.py", true),
        ("echo 'collect_ignore = [\"test_other.py\"]' >tests/conftest.py", true),
        ("sed -i 's/pass/import pytest; pytest.skip()/' tests/test_other.py", true),
        ("mv tests/test_other.py tests/test_moved.py", false),
    ] {
        let world = World::with_pytest(&[("tests/test_calc.py", TEST_PY), OTHER]);
        world.role("builder", &done(&format!("{FIX_PY}; {change}")));
        world.fix(&["--check", "python -m pytest -k adds"]).exits(if lost { 3 } else { 0 });
        if lost {
            assert_has(&world.question_text("land"), "no longer runs tests/test_other.py::");
        }
    }
}

#[test]
fn a_test_beside_rust_code_is_run_on_the_old_code_and_an_old_one_on_the_new() {
    let fix = "sed -i 's/a - b/a + b/' src/lib.rs";
    let add = r"printf '\n#[test]\nfn adds() {\n    assert_eq!(add(2, 3), 5);\n}\n' >>src/lib.rs";
    let world = with_cargo(LIB_RS);
    world.role("builder", &done(&format!("{fix}; {add}"))).fix(&[]).exits(0);
    assert_eq!(world.status()["proof"]["fixed"]["first"], json!(["calc::adds"]));

    // A file that also holds code is never excused by being named.
    let world = with_cargo(&LIB_RS.replace("add(1, 0), 1", "add(3, 2), 1"));
    world.role("builder", &done(&format!("{fix}; sed -i 's/, 1)/, 5)/' src/lib.rs")));
    world.fix(&["--files", "src/lib.rs"]).exits(3);
    assert_has(&world.question_text("land"), "fails on the new code in calc::zero.");
}

#[test]
fn a_filter_that_selects_nothing_does_not_pass() {
    let world = with_cargo(LIB_RS);
    let design = DESIGN.replace("sh test.sh", "cargo test zeroo").replace("add.sh", "src/lib.rs");
    world.design(&design.replace("REQ1\n\n", "REQ1\n**Before**: passes\n\n")).build().exits(3);
    world.question("unsound_checks");
    assert_eq!(world.calls("builder"), 0);
}

#[test]
#[ignore = "needs make; run scripts/test"]
fn a_script_or_a_setting_that_decides_a_check_is_run_as_it_was() {
    let world_with = |change: &str| {
        let world = World::new();
        world.install("make").script("../bin/tsc", "! grep -q true tsconfig.json || sh test.sh");
        world.commit(&[
            ("Makefile", "check:\n\tsh verify.sh\n"),
            ("verify.sh", TEST),
            ("tsconfig.json", "{\"strict\": true}"),
        ]);
        world.role("builder", &done(change));
        world
    };
    for (check, change, file) in [
        ("make check", "echo true >verify.sh", "verify.sh"),
        ("make check", "sed -i 's/sh verify.sh/true/' Makefile", "Makefile"),
        ("tsc", "echo {} >tsconfig.json", "tsconfig.json"),
    ] {
        let world = world_with(change);
        world.fix(&["--check", check]).exits(3);
        assert_has(&world.question_text("land"), &format!("The change alters {file}."));
        assert_has(&world.question_text("land"), "Unproved");
    }
    // The same script may change freely while its old form still passes.
    world_with(&format!("{FIX}; echo true >>verify.sh")).fix(&["--check", "make check"]).exits(0);
}

#[test]
fn an_edit_that_needs_consent_waits_for_it_and_is_not_paid_for_twice() {
    for (answer, calls, files) in [("allow", 1, ".lintstagedrc\nadd.sh"), ("refuse", 2, "add.sh")] {
        let world = World::new();
        world.role("builder", &done(&first_then(&format!("{FIX}; touch .lintstagedrc"), ":")));
        world.cli(&FIX_IT).exits(3);
        world.answer("needs_files", answer).exits(0);
        assert_eq!(world.git("show --format= --name-only"), files);
        assert_eq!((world.calls("builder"), world.rejections()), (calls, 0));
    }
}

#[test]
fn a_path_that_the_person_names_in_their_feedback_is_open() {
    let world = World::new();
    world.role("builder", &done(&first_then(FIX, "echo Adds. >NOTES.md"))).build_to_land_gate();
    world.answer("land", "back: Say so in NOTES.md, please.").exits(3);
    world.answer("land", "approve").exits(0);
    assert_eq!((world.git("show main:NOTES.md").as_str(), world.rejections()), ("Adds.", 0));
}
