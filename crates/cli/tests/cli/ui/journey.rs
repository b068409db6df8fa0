//! Whole journeys through the web app. Their scripts find each control by its role or its label.

use serde_json::json;

use crate::support::*;

#[test]
#[ignore = "needs Chromium and playwright-core; run scripts/test"]
fn a_run_goes_from_the_form_to_landing_past_stale_approvals_and_a_restart() {
    let world = World::new();
    let options = json!([{"label": "Whole numbers"}, {"label": "Fractions too"}]);
    let asks = json!({"status": "questions", "questions": [{"text": "Which numbers?", "options": options}]});
    let reads_back =
        json!({"status": "read_back", "to_do": ["Add them."], "done_when": ["It adds."]});
    let mut revised = proposal();
    revised["approach"] = json!("Use shell arithmetic, which takes negative numbers too.");
    let reply = json!({"comment": "P1", "changed": true, "text": "It has a heading now."});
    let replies = say(&json!({"status": "done", "summary": "Done.", "replies": [reply]}));
    let builds = format!("touch $TRACE/begun; until [ -e $TRACE/go ]; do sleep 0.05; done\n{FIX}");
    let explains = format!("sed -i '1i # Adds two numbers.' add.sh\n{replies}");
    world.role("interviewer", &first_then(&say(&asks), &say(&reads_back)));
    world.role("architect", &first_then(&say(&proposal()), &say(&revised)));
    world.role("builder", &first_then(&done(&builds), &explains));

    world.browse("journey");
    world.assert_landed();
    assert_has(&world.prompts("interviewer")[1], "Whole numbers");
    assert_has(&world.prompts("architect")[1], "prints 8.\nNegative numbers too.");
    assert_has(&world.prompts("builder")[1], "The person: Say what it does.");
    assert_eq!(world.calls("builder"), 2);
    for gate in ["design", "land"] {
        assert_has(&world.git("log -1"), &format!("Approval: {gate} browser"));
    }
    world.cli(&["verify", "HEAD"]).exits(0).says("in the browser");
}

#[test]
#[ignore = "needs Chromium and playwright-core; run scripts/test"]
fn the_demo_is_reviewed_on_a_phone_and_leaves_nothing_behind() {
    let world = World::new();
    let look = || world.sh("cd ..; ls -AR home; ls tmp 'my app/.git' | sed -n /munjigi/p");
    let before = look();
    world.browse("phone");
    world.wait_for_sweeps();
    assert_eq!((look(), world.survivors()), (before, Vec::new()));
}
