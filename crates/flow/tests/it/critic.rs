//! The critic of a design.

use munjigi_protocol::Tier;
use serde_json::{Value, json};

use crate::answers::*;
use crate::played::*;
use crate::script::Script;

fn criticised(tier: Tier) -> Script {
    Script::team().job(|job| (job.config.critic, job.tier) = (true, tier))
}

fn failure(severity: &str) -> Value {
    json!({"grounds": "Tried it.", "failures": [{"severity": severity, "problem": "An empty cart panics."}]})
}

fn revision(number: u32) -> Value {
    with(synthesis(), json!({"approach": format!("Try {number}.")}))
}

#[test]
fn there_is_no_critic_unless_one_is_configured() {
    let played = Script::team().play();
    assert_eq!((played.calls("critic"), &played.gate().notices.critique), (0, &None));
}

#[test]
fn a_failure_is_mended_before_the_design_is_shown_in_either_tier() {
    for (tier, key) in [(Tier::Quick, "design/2/design"), (Tier::Team, "synthesis/2")] {
        let played =
            criticised(tier).agent("critic", [failure("major")]).agent(key, [revision(2)]).play();
        assert_has(played.prompt(key), "An empty cart panics.");
        assert_has(played.prompt("critic/2"), "You named these before");
        assert_eq!(played.gate().notices.critique, Some(Vec::new()));
    }
}

#[test]
fn after_three_rounds_the_design_is_shown_with_what_remains() {
    let played = criticised(Tier::Team)
        .agent("critic", vec![failure("critical"); 3])
        .agent("synthesis", (1..=3).map(revision))
        .play();
    assert_eq!((played.calls("critic"), played.calls("synthesis")), (3, 3));
    assert_eq!(played.gate().notices.critique.as_ref().unwrap().len(), 1);
}

#[test]
fn a_minor_failure_is_shown_and_sends_nothing_back() {
    let played = criticised(Tier::Quick).agent("critic", [failure("minor")]).play();
    assert_eq!(
        (played.calls("design/2"), played.gate().notices.critique.as_ref().unwrap().len()),
        (0, 1)
    );
}

#[test]
fn what_a_team_changes_later_is_read_once_more_and_not_revised() {
    let played = criticised(Tier::Team)
        .person(["design change: shorter"])
        .agent("synthesis/2", [revision(2)])
        .agent("critic/2", [failure("major")])
        .play();
    assert_has(played.prompt("critic/2"), "Try 2.");
    assert_eq!(
        (played.calls("synthesis"), played.gate().notices.critique.as_ref().unwrap().len()),
        (2, 1)
    );
}
