//! The optional walks through a change.

use serde_json::json;

use crate::support::*;

fn guide(line: u32) -> String {
    let question = |text| json!({"question": text, "right": "Their sum", "wrong": ["Zero", "An error"], "why": "It adds."});
    let stop = json!({"place": {"path": "add.sh", "line": line}, "text": "The sum is made here."});
    say(
        &json!({"stops": [stop], "questions": [question("What do 2 and 3 give?"), question("And 0 and 1?")]}),
    )
}

fn option(world: &World, label: &str) -> String {
    let options = world.question("understanding")["options"].as_array().unwrap().clone();
    options.iter().find(|it| it["label"] == label).unwrap()["id"].as_str().unwrap().to_owned()
}

#[test]
fn the_person_is_walked_through_at_each_point_and_every_gate_is_still_asked() {
    let world = World::new();
    world.role("explorer", &first_then(&guide(99), &guide(1)));
    let ran = world.cli(&["build", "../design.md", "--understand", "design,build,land"]).exits(3);
    ran.says("add.sh has no line 99").says("add.sh:1").says("The sum is made here.");
    assert!(!world.question("understanding").to_string().contains("It adds."));
    world.answer("understanding", &option(&world, "Their sum")).exits(3).says("right\n");
    world
        .answer("understanding", &option(&world, "Zero"))
        .exits(3)
        .says("another answer")
        .says("It adds.");
    assert_eq!(world.calls("builder"), 0);

    world.answer("design", "approve").exits(3).says("what was built");
    let prompt = world.prompts("explorer").pop().unwrap();
    assert_has(&prompt, "+echo $(($1 + $2))");
    assert_eq!(prompt.matches("Sums are right").count(), 1, "the design is given once");
    world.answer("understanding", "skip").exits(3).says("What is proved");
    world.answer("understanding", "skip").exits(3);
    world.assert_nothing_landed();
    world.answer("land", "approve").exits(0);
    assert_eq!(world.calls("explorer"), 4);
    world.assert_landed();
}

#[test]
fn work_that_fails_its_checks_is_never_explained_and_no_flag_answers_for_the_person() {
    let world = World::new();
    world.write("munjigi.toml", "understand = ['land']\n").role("explorer", &guide(1));
    world.role("builder", &done("echo 'echo 1' >add.sh")).build().exits(3);
    assert_eq!(world.calls("explorer"), 0);
    world.role("builder", &done(FIX)).answer("stuck", "retry").exits(3);
    world.assert_nothing_landed();
    world.answer("understanding", "skip").exits(0);
    world.assert_landed();
}

#[test]
fn a_walk_that_cannot_be_given_strands_nothing() {
    let world = World::new();
    world.role("explorer", &say(&json!({"blocked": "It is beyond me."})));
    world.cli(&[&FIX_IT[..], &["--understand", "land"]].concat()).exits(3).says("beyond me");
    world.answer("blocked", "skip").exits(0);
    world.assert_landed();
}
