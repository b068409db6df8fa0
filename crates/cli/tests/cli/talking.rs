//! Going on from a result: feedback, tweaks, another check and another agent.

use crate::support::*;

#[test]
fn an_answer_can_resume_the_run_and_exits_as_resume_does() {
    let world = World::new();
    world.cli(&["build", "../design.md"]).exits(3);
    for (kind, exit) in [("design", 3), ("land", 0)] {
        let question = world.question(kind);
        world.cli(&["answer", question["id"].as_str().unwrap(), "approve", "--resume"]).exits(exit);
    }
    world.assert_landed();
}
