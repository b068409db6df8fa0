//! A base design, and `design FILE#T2`.

use serde_json::json;

use super::TWO;
use crate::support::team::*;
use crate::support::*;

#[test]
fn a_ticket_of_a_base_design_is_designed_and_built_under_its_contracts() {
    let world = World::team(&TWO, &[], &[]);
    let split = json!({"slices": [], "checks": [],
        "contracts": [{"id": "K1", "title": "Output", "text": "One line of digits."}],
        "tickets": [
            {"id": "T1", "title": "Adding", "work": "Make it add.", "files": ["add.sh"], "provides": ["K1"]},
            {"id": "T2", "title": "Totals", "work": "Sum a file.", "files": ["total.sh"], "consumes": ["K1"], "after": ["T1"]}]});
    world.role("architect", &say(&with(synthesis(&[]), split)));
    world.cli(&["design", "make add.sh add", "--base"]).exits(3);
    world.answer("roster", "approve").exits(3).says("This is a base design.");
    world.answer("design", "approve").exits(0).says(".md#T1");
    let base = world.saved();
    world.cli(&["lint", &base]).exits(0).says("2 tickets, 1 contract");
    world.cli(&["build", &base]).exits(2).says("design a ticket first");
    world.cli(&["design", &format!("{base}#T9")]).exits(2).says("it has T1, T2");

    world.write("../open.md", &(world.read(&base) + "\n## Open issues\n### Cents or floats?\n"));
    world.cli(&["design", "../open.md#T1"]).exits(2).says("to decide first: Cents or floats?");

    world.commit(&[]).role("architect", &say(&with(proposal(), json!({"title": "Adding"}))));
    world.cli(&["design", &format!("{base}#T1"), "--approve", "design"]).exits(0);
    assert_has(&world.prompts("interviewer")[1], "Make it add.");
    let design = world.read(&world.saved());
    let hash = munjigi_protocol::Hash::of(world.read(&base));
    assert_has(&design, &format!("`{base}`, T1, SHA-256 `{hash}`"));
    assert_has(&design, "One line of digits.");
    assert!(!design.contains("Sum a file."));

    world.cli(&["build", &world.saved(), "--approve", "design,land"]).exits(0);
    assert_has(&world.prompts("builder")[0], "One line of digits.");

    world.git("reset -q --hard HEAD~");
    world.cli(&["run", &format!("{base}#T1"), "--approve", "design"]).exits(3);
    world.cli(&["say", "--slice", "A", "Explain it"]).exits(0);
}

#[test]
fn what_is_no_ticket_is_refused_or_taken_for_a_request() {
    let world = World::new();
    world.cli(&["design", "../design.md#T1"]).exits(2).says("`munjigi design --base`");
    world.cli(&["design", "missing.md#T1"]).exits(2).says("cannot read missing.md");
    world.cli(&["design", "x", "--base", "--tier", "quick"]).exits(2).says("only a team");
    world.cli(&["design", "mend what add.sh does in case #T1"]).exits(3);
}
