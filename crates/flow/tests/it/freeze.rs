//! Refinement, the one coherence pass, and the freeze.

use munjigi_protocol::{Hash, Note};
use serde_json::json;

use crate::answers::*;
use crate::played::*;
use crate::script::Script;

#[test]
fn refinement_lasts_until_the_person_ends_it_and_the_seats_read_only_the_final_text() {
    let played = Script::team()
        .person(["design change: shorter"; 12])
        .agent(
            "synthesis/13",
            [json!({"status": "done", "approach": "The last word.", "reply": "Cut."})],
        )
        .play();
    let notices = &played.gate().notices;
    assert_eq!((notices.reply.as_str(), notices.awaits_readers), ("Cut.", true));
    // The approval of the last text stands, since its readers leave it as it is.
    assert_eq!((played.topics("design").len(), played.text()), (13, played.gate().text.as_str()));
    assert_eq!((played.calls("coherence"), played.calls("design-review")), (2, 4));
    assert_has(played.prompt("design-review"), "+The last word.");
    assert_has(played.prompt("coherence/1/api"), "The last word.");
}

#[test]
fn a_fresh_team_debates_only_if_its_roster_is_approved() {
    let played = Script::team().person(["design team: is it fast?", "roster leave"]).play();
    assert_eq!((played.calls("round"), played.calls("synthesis")), (4, 1));

    let played = Script::team()
        .person(["design team: is it fast?"])
        .agent("roster/2", [roster(&["speed", "doubt"])])
        .play();
    assert_has(played.prompt("round/3/speed"), "is it fast?");
    assert_has(played.prompt("synthesis/2"), "<position seat=\"speed\"");
    assert_eq!(played.calls("coherence/1/speed"), 0);
}

#[test]
fn the_persons_edit_is_kept_and_one_that_breaks_the_format_is_never_rewritten() {
    let played = Script::team()
        .person(["design edit", "broken_design edit", "design change: go on"])
        .edit("**Checks**: C1", "**Chekcs**: C1\n\nMy own note.")
        .edit("Chekcs", "Checks")
        .play();
    assert_has(played.text(), "My own note.");
}

/// The person has the draft changed at the gate, and approves the result.
fn refined() -> Script {
    Script::team()
        .person(["design change: once more"])
        .agent("synthesis/2", [json!({"status": "done", "approach": "Later."})])
}

#[test]
fn a_text_that_does_not_change_is_read_once_by_the_seats_and_shown_once() {
    let played = Script::team().play();
    assert_eq!((played.calls("fidelity"), played.calls("coherence")), (2, 0));
    assert_eq!(played.asked(), "roster design");
}

#[test]
fn corrections_after_an_approval_need_another_and_are_not_read_by_the_seats() {
    let played = refined()
        .agent("coherence/1/api", [objection("C1 contradicts REQ1.", false)])
        .agent("synthesis/3", [with(response(true), json!({"approach": "Corrected."}))])
        .play();
    assert_eq!(played.asked(), "roster design design design");
    assert_has(&played.gate().text, "Corrected.");
    let notices = &played.gate().notices;
    assert_eq!((notices.is_past_coherence, notices.awaits_readers), (Some(false), false));
    assert_eq!(played.calls("coherence"), 2);
}

#[test]
fn only_the_person_can_overturn_a_decision_in_the_coherence_pass() {
    let objected = |answer| {
        let script = refined().agent("coherence/1/api", [objection("Do not clamp.", true)]);
        script.person(["design approve", answer]).play()
    };
    assert_eq!(objected("contradiction keep").calls("synthesis"), 2);
    assert_has(objected("contradiction change").prompt("synthesis/3"), "Do not clamp.");
}

#[test]
fn an_approval_does_not_outlast_a_reviewers_objection_and_only_that_reviewer_reads_again() {
    let finding = json!({"severity": "major", "problem": "It does too much.", "fix": "Cut it."});
    let played = refined()
        .agent(
            "design-review/2/fundamentals",
            [json!({"verdict": "fail", "grounds": "Read.", "findings": [finding]})],
        )
        .agent("synthesis/3", [json!({"status": "done", "out_of_scope": ["Refunds"]})])
        .play();
    assert_eq!(
        (played.asked().as_str(), played.calls("design-review/3")),
        ("roster design design design", 1)
    );
    assert_has(played.prompt("design-review/3/fundamentals"), "+- Refunds");
    assert_eq!(played.gate().notices.is_past_coherence, Some(true));
}

#[test]
fn what_is_saved_is_what_was_shown_and_frozen_and_nothing_follows_but_saving() {
    let played = Script::team().play();
    assert_eq!(played.text(), played.gate().text);
    assert_eq!(played.notes.last(), Some(&Note::Frozen { design: Hash::of(played.text()) }));
    assert_eq!(played.keys[played.keys.len() - 2..], ["gate/design/1/frozen", "save"]);
}

#[test]
fn the_persons_notes_stay_in_the_sections_that_code_writes() {
    let played = Script::team()
        .person(["design edit", "design edit", "design change: go on"])
        .edit("## Requirements", "Seen on Fridays.\n\n## Requirements")
        .edit("| REQ1 | C1 | A |", "| REQ1 | C1 | A |\n\nFor the auditors.")
        .agent("synthesis/2", [synthesis()])
        .play();
    assert_has(played.text(), "Seen on Fridays.");
    assert_has(played.text(), "| REQ1 | C1 | A |\n\nFor the auditors.");
}
