//! Going on from a finished run.

use serde_json::json;

use crate::support::team::*;
use crate::support::*;

const ROLES: [&str; 10] = [
    "interviewer",
    "lead",
    "explorer",
    "architect",
    "plan_reviewer",
    "test_designer",
    "tester",
    "builder",
    "reviewer",
    "qa",
];

/// Who is called for a follow-up on a team's run, up to its end or its first question.
fn roles_for(kind: &str, exit: i32) -> (World, String) {
    let world = World::new();
    world.cli(&["followup", "And?"]).exits(2).says("nothing to follow");
    world.crew(&[]).role("builder", &submit(FIX, json!({})));
    world.cli(&[&BUILD[..], &["--tier", "team"]].concat()).exits(0);
    world.sh("rm ../trace/*.json");
    world.crew(&[spec("A", &[])]).role("builder", &submit("echo '# Adds' >>add.sh", json!({})));
    world.role("tester", &done("echo 'grep -q Adds add.sh' >new_test.sh"));
    world.role(
        "lead",
        &first_then(&say(&json!({"kind": kind, "why": "Plainly."})), &say(&roster(&super::TWO))),
    );
    world.role(
        "explorer",
        &say(&json!({"answer": "By the shell.", "citations": [{"path": "add.sh", "line": 1}]})),
    );
    world.cli(&["followup", "About add.sh", "--approve", "design,land"]).exits(exit);
    assert_has(&world.prompts("lead")[0], "**REQ1**: `sh add.sh 2 3` prints 5.");
    let called = ROLES.iter().flat_map(|role| vec![*role; world.calls(role)]);
    let called = Vec::from_iter(called).join(" ");
    (world, called)
}

#[test]
fn a_question_is_answered_and_changes_nothing() {
    let (world, called) = roles_for("question", 0);
    assert_eq!((called.as_str(), world.read("add.sh").as_str()), ("lead explorer", FIXED));
    world.cli(&["status"]).says("By the shell.\nFrom: add.sh:1");

    world.sh("echo '# Unsaved' >>add.sh");
    world.cli(&["followup", "And now?", "--kind", "question", "--uncommitted=include"]).exits(0);
    assert_eq!(world.git("branch --list 'munjigi/*'"), "");
}

#[test]
fn each_larger_kind_takes_more_stages() {
    assert_eq!(roles_for("tweak", 0).1, "lead builder reviewer");
    assert_eq!(
        roles_for("bug", 0).1,
        "lead architect plan_reviewer test_designer tester builder reviewer qa"
    );
    assert_eq!(
        roles_for("change", 0).1,
        "lead architect plan_reviewer plan_reviewer test_designer tester builder reviewer qa"
    );
    roles_for("feature", 3).0.question("roster");
}
