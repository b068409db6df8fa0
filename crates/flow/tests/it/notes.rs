//! The person's words beside an option. Every script also checks that a terminal would take them.

use munjigi_protocol::{Checkpoint, DesignFile, Moment, SavedDesign};
use serde_json::{Value, json};

use crate::played::assert_has;
use crate::script::Script;

#[test]
fn advice_reaches_an_agent_whose_turns_keep_failing() {
    let script = Script::team().agent("synthesis/1", vec![Value::Null; 3]);
    let played = script.person(["agent_failed retry: Keep it short."]).play();
    assert_has(played.prompt("synthesis/1"), "The person says: Keep it short.");
}

#[test]
fn advice_reaches_an_agent_whose_answers_keep_being_sent_back() {
    let tour = |path: &str| {
        let question = json!({"question": "Why?", "right": "So.", "wrong": ["No."], "why": "So."});
        json!({"stops": [{"place": {"path": path}, "text": "Here."}], "questions": [question]})
    };
    let played = Script::team()
        .job(|job| job.config.understand = vec![Moment::Design])
        .agent("understand", ["gone.rs", "gone.rs", "gone.rs", "src/api.rs"].map(tour))
        .person(["agent_failed retry: It is in src/api.rs.", "understanding skip"])
        .play();
    assert_has(played.prompt("understand"), "The person says: It is in src/api.rs.");
}

#[test]
fn a_team_that_goes_on_from_a_checkpoint_knows_what_the_person_has_asked() {
    let earlier = Script::team().play();
    let design = SavedDesign {
        draft: Some(earlier.gate().revision.clone()),
        has_reached_gate: true,
        notes: vec!["Keep the old name.".to_owned()],
        heeded: 1,
        ..SavedDesign::default()
    };
    let checkpoint = Some(Checkpoint { design, ..Checkpoint::default() });
    let played = Script { checkpoint, ..Script::team() }
        .file(DesignFile::Draft, &[earlier.text()])
        .person(["design change: Make it shorter."])
        .play();
    assert_has(played.prompt("synthesis/1"), "Keep the old name.");
}
