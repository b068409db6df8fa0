//! Where a team's calls go.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::TWO;
use crate::support::team::*;
use crate::support::*;

const ROLES: &str = "interviewer lead seat architect plan_reviewer test_designer builder tester \
    test_reviewer reviewer qa";

/// Slice A mends `add.sh`. Slice B builds `sub.sh` on it, and has a tester.
fn two_slices() -> Value {
    let check = |id, run| json!({"id": id, "title": "Right", "run": run, "proves": ["REQ1"], "before": "fails"});
    let plan = |id, path| json!({"id": id, "edits": [{"path": path, "change": "Compute."}]});
    let fields = json!({
        "checks": [check("C1", "sh test.sh"), check("C2", "sh sub_test.sh")],
        "slices": [
            {"id": "A", "title": "Add", "files": ["add.sh"], "checks": ["C1"]},
            {"id": "B", "title": "Subtract", "files": ["sub.sh"], "tests": ["sub_test.sh"],
                "checks": ["C2"], "after": ["A"]},
        ],
        "slice_plans": [plan("A", "add.sh"), plan("B", "sub.sh")],
    });
    with(synthesis(&[]), fields)
}

#[test]
fn two_seats_and_two_slices_with_a_rejection_and_a_return_from_qa_take_at_most_26_calls() {
    let world = World::team(&TWO, &[], &[]);
    world.crew(&[spec("B", &["A"])]).role("architect", &say(&two_slices()));
    world.role("tester", &done(r#"echo '[ "$(sh sub.sh 5 3)" = 2 ]' >sub_test.sh"#));
    let builds = r#"case $N in
        1) printf '%s\n' '# Sums' : : : : 'echo 5' >add.sh;;
        2) printf '%s\n' '# Sums' : : : : 'echo $(($1 + $2))' >add.sh
            cp test.sh sum_test.sh;;
        3) echo 'sh add.sh $1 $((0 - $2))' >sub.sh;;
        4) sed -i 's/Sums/Prints the sum/' add.sh;;
    esac"#;
    world.role("builder", &submit(builds, json!({})));
    let (rejects, passes) = (say(&failed("It ignores its operands.")), say(&passed()));
    let reviews = format!("case $STEP in */A/1/review/correctness) {rejects};; *) {passes};; esac");
    let bug = json!({"defects": [{"kind": "bug", "slice": "A", "problem": "Its help is vague."}]});
    world.role("reviewer", &reviews);
    let content = inspection(json!({"security": "It takes only numbers."}));
    world.role("qa", &first_then(&say(&inspection(bug)), &say(&content)));

    world.cli(&["run", "make add.sh add", "--tier", "team"]).exits(3);
    assert_has(&world.question_text("roster"), "about 17 with one slice, and 4 more for each");
    world.answer("roster", "approve").exits(3);
    world.answer("design", "approve").exits(3);
    let gate = world.question_text("land");
    assert_has(&gate, "Tests added for findings: sum_test.sh");
    assert_has(&gate, "It takes only numbers.");
    world.answer("land", "approve").exits(0);
    assert_eq!(world.sh("sh sum_test.sh && sh sub.sh 5 3"), "2");

    let prompts = Vec::from_iter(ROLES.split(' ').flat_map(|role| world.prompts(role)));
    assert_eq!(world.status()["calls"], prompts.len());
    assert!(prompts.len() <= 26, "{} calls", prompts.len());
    assert_eq!(BTreeSet::from_iter(&prompts).len(), prompts.len());

    // The reviewer for design had no objection, and neither mend touches its concern.
    let expected =
        ["A/1 correctness", "A/1 design", "A/2 correctness", "A/3 correctness", "B/1 correctness"];
    assert_eq!(reviews_of(&world), expected);
    let told = world.prompts_for("reviewer", "A");
    assert!(told[2].contains("-echo 5\n") && !told[2].contains("+# Sums"), "{}", told[2]);
    assert_has(&told[2], "a fault outside add.sh, sum_test.sh");
    assert_has(&told[3], "Its help is vague.");
    let qa = world.prompts("qa");
    for part in ["bug in slice A: Its help is vague.", "+# Prints the sum", "OWASP Top 10"] {
        assert_has(&qa[1], part);
    }
}

/// Each review, as its slice, round and lens.
fn reviews_of(world: &World) -> Vec<String> {
    let name =
        |it: &Value| it["step"].as_str().unwrap().replace("build/", "").replace("/review/", " ");
    Vec::from_iter(BTreeSet::from_iter(world.requests("reviewer").iter().map(name)))
}

#[test]
fn every_change_is_read_by_whoever_objected_or_is_concerned_and_findings_never_share_an_id() {
    let world = super::building::world();
    world.design(&format!("{DESIGN}**Permissions**: web\n"));
    let builds = format!(
        "case $N in
            1) {FIX};;
            2) echo '# Two' >>add.sh;;
            3) echo '# Three' >>add.sh; echo true >more_test.sh; echo true >test.sh; touch conftest.py;;
            5) echo '# Never eval' >>add.sh;;
            6) echo '# Six' >>add.sh;;
        esac"
    );
    world.role("builder", &submit(&builds, json!({})));
    let nit = json!({"findings": [{"severity": "nit", "problem": "Terse.", "fix": ""}]});
    world.role("plan_reviewer", &first_then(&say(&with(passed(), nit)), &say(&passed())));
    let [injection, wrong, passes] =
        [failed("Injection."), failed("Wrong."), passed()].map(|it| say(&it));
    let reviews = format!(
        "case $STEP in */1/review/security) {injection};; */4/review/correctness) {wrong};; *) {passes};; esac"
    );
    world.role("reviewer", &reviews);
    world.cli(&["build", "../design.md", "--tier", "team", "--approve", "design"]).exits(3);
    assert_has(&world.prompts("builder")[1], "F2 (major) add.sh:1: Injection.");
    assert_eq!(reviews_of(&world), ["A/1 correctness", "A/1 security", "A/2 security"]);
    let alone = &world.prompts("reviewer")[2];
    for part in ["+# Two", "report a fault of any kind", "OWASP Top 10"] {
        assert_has(alone, part);
    }

    // A new test is the builder's to add, but an old one and the tests' settings are not.
    world.answer("land", "back: Say more.").exits(3).says("conftest.py").says("test.sh");
    let later = ["A/4 correctness", "A/5 correctness", "A/5 security"];
    assert_eq!(reviews_of(&world)[3..], later);
    assert_has(&world.prompts("reviewer")[3], "+# Two\n+# Three\n");

    world.role("reviewer", &say(&failed("Again.")));
    crate::upgrading::upgrade(&world).exits(3);
    assert_has(&world.question_text("stuck"), "F4 (major");
    let change = world.cli(&["diff"]).out;
    assert!(change.contains("more_test.sh") && !change.contains("conftest.py"), "{change}");
}
