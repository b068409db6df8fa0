//! `audit`.

use serde_json::json;

use crate::support::*;

#[test]
fn an_audit_changes_nothing_and_exits_by_what_it_found() {
    let world = World::new();
    let reading = |findings| {
        say(
            &json!({"anchors": [{"reference": "add.sh", "verdict": "match"}], "findings": findings}),
        )
    };
    world.role("auditor", &reading(json!([])));
    world.cli(&["audit", "../design.md"]).exits(0).says("no critical or major defect");
    assert_eq!((world.calls("auditor"), world.calls("lead")), (3, 0));

    world.role("auditor", &reading(json!([{"place": "C1", "problem": "`echo 5` passes."}])));
    let defect = json!({"findings": ["1.1", "2.1", "3.1"], "place": "C1", "problem": "`echo 5` passes.",
        "severity": "major", "leaves_a_choice": false, "owner": "fix_now", "action": "Test a second sum."});
    world.role("lead", &say(&json!({"defects": [defect]})));
    let ran = world.cli(&["audit", "../design.md", "--json"]).exits(1);
    assert_eq!(ran.json()["ending"]["defects"][0]["readers"], 3);
    let found = "To mend in the design:\n  C1 (major; readers: 3)\n  │ `echo 5` passes.\n  │ → Test a second sum.";
    world.cli(&["status"]).says(found);
    assert_eq!(
        (world.read("../design.md").as_str(), world.git("status --porcelain").as_str()),
        (DESIGN, "")
    );
}
