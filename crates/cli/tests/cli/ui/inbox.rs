//! The inbox, the form that starts work, and pages that outlast their server.

use crate::support::*;

#[test]
#[ignore = "needs Chromium and playwright-core; run scripts/test"]
fn work_is_started_from_the_form_and_followed_in_the_inbox_across_a_restart() {
    let world = World::new();
    world.role("builder", &done(&format!("until [ -e $TRACE/go ]; do sleep 0.05; done\n{FIX}")));
    std::fs::write(world.root.join("shot.png"), include_bytes!("../screenshot.png")).unwrap();
    world.browse("inbox");
    world.assert_landed();
    assert_eq!(world.calls("builder"), 1);
    let job = &world.events("run_started")[0]["job"];
    assert_eq!(job["attachments"][0]["name"], "image.png", "{job:#}");
}
