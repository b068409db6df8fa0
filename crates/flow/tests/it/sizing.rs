//! From the interview to an approved roster.

use munjigi_design::Applier;
use munjigi_protocol::{TeamNote, Tier, Topic};
use serde_json::json;

use crate::answers::*;
use crate::played::*;
use crate::script::Script;

fn auto(size: serde_json::Value) -> Script {
    Script::team().job(|job| job.tier = Tier::Auto).agent("interview", [sized(size)])
}

fn bug() -> Script {
    Script::team().agent("interview", [sized(json!({"is_bug": true}))])
}

#[test]
fn one_surface_with_at_most_one_risk_is_quick_and_says_so() {
    for risks in [&[][..], &["public_api"], &["public_api", "shared_contract"], &["auth", "auth"]] {
        let played = auto(json!({"surfaces": ["api"], "repositories": 1, "risks": risks})).play();
        assert_eq!((played.asked().as_str(), played.turns.len()), ("design", 3));
        assert!(played.told(TeamNote::SizedQuick));
    }
}

#[test]
fn anything_larger_has_a_team_recommended_and_none_started_unasked() {
    let risks = ["database_schema", "auth", "outside_service", "concurrency"];
    let sizes = [json!({"surfaces": ["api", "cli"]}), json!({"repositories": 2})];
    for size in risks.map(|risk| json!({"risks": [risk, "public_api"]})).into_iter().chain(sizes) {
        let played = auto(size).play();
        assert_eq!((played.menus("tier"), played.turns.len()), (vec!["team quick".into()], 1));
    }
    let risky = || auto(json!({"risks": ["auth", "concurrency"]}));
    assert_eq!(risky().person(["tier quick"]).play().asked(), "tier design");
    assert_eq!(risky().person(["tier team"]).play().asked(), "tier roster design");
}

#[test]
fn a_tier_that_was_named_is_not_questioned() {
    let played =
        auto(json!({"risks": ["auth", "concurrency"]})).job(|job| job.tier = Tier::Quick).play();
    assert_eq!(played.asked(), "design");
    assert_has(played.prompt("interview"), "Leave `size` null.");
}

#[test]
fn work_in_several_parts_gets_the_five_delivery_questions() {
    let parts =
        || Script::team().agent("interview", [sized(json!({"several_pull_requests": true}))]);
    assert_eq!(parts().person(["delivery 1"; 3]).play().topics("delivery").len(), 3);

    let applied = with(slice("A", &["up.sql"], &[]), json!({"apply": "migrate up.sql"}));
    let played = parts()
        .person(["delivery 1", "delivery other: schema first", "delivery other: migrate"])
        .person(["delivery 2", "delivery other: only the schema"])
        .synthesis(sliced(&[applied]))
        .play();
    for said in ["Slices: schema first", "applied: migrate", "fails: only the schema"] {
        assert_has(played.prompt("synthesis"), said);
    }
    assert_eq!(played.design().slices[0].apply.as_ref().unwrap().by, Applier::Pipeline);
}

#[test]
fn a_bug_is_reproduced_before_there_is_a_team_and_recorded_as_it_was_seen() {
    let played = bug().play();
    assert_eq!(played.turns[1].0, "reproduction/1/explorer/1");
    assert_has(played.prompt("roster"), "munjigi ran it and saw the symptom");
    assert_has(played.text(), "total: -1\n  (exit 0)");
    assert_has(played.text(), "**Evidence grade**: confirmed");
    assert_has(played.text(), "**Root cause**: As the team found.");
    assert_lacks(played.text(), "Said so.");
}

#[test]
fn a_bug_that_does_not_show_is_asked_about_once_and_is_then_a_hypothesis_to_accept() {
    let played = bug()
        .agent("reproduction", [attempt("probe 0 total: 5"), attempt("probe 0 total: 6")])
        .person(["not_reproduced retry: use a coupon", "issue accept"])
        .play();
    assert_eq!(played.asked(), "not_reproduced roster issue design");
    assert_has(played.prompt("reproduction/2"), "use a coupon");
    assert_has(played.text(), "**Evidence grade**: hypothesis");
    assert_has(played.text(), "Not observed");
}

#[test]
fn a_reproduction_seat_has_round_zero_to_itself() {
    let played = bug()
        .agent(
            "reproduction/1",
            [json!({"symptom": "Negative.", "cause": "?", "blocker": "No data."})],
        )
        .person(["not_reproduced accept"])
        .agent("roster", [roster(&["api", "doubt", "repro"])])
        .play();
    assert_eq!(played.turns[3].0, "reproduction/2/repro/1");
    assert_has(played.prompt("round/1/api"), "munjigi ran it and saw the symptom");
    assert_has(played.text(), "**Evidence grade**: confirmed");
}

#[test]
fn a_roster_that_breaks_a_rule_never_reaches_the_person() {
    let mut costly = roster(&["api", "doubt"]);
    costly["seats"][0]["model"] = json!("opus");
    let mut flagged = costly.clone();
    flagged["seats"][0] =
        with(costly["seats"][0].clone(), json!({"model": "--yolo", "reason": "Hard."}));
    for (lineup, problem) in [
        (roster(&["doubt"]), "two to 5 seats"),
        (roster(&["a", "b", "c", "d", "e", "doubt"]), "two to 5 seats"),
        (roster(&["a", "b"]), "exactly one seat"),
        (roster(&["repro", "doubt"]), "at least one seat"),
        (roster(&["a", "a", "doubt"]), "two seats are `a`"),
        (roster(&["../a", "doubt"]), "not one plain English word"),
        (roster(&["a", "b", "c", "doubt", "e"]), "the fifth seat needs a `reason`"),
        (
            with(roster(&["a", "doubt"]), json!({"research": vec!["Why?"; 5]})),
            "at most four research",
        ),
        (costly, "needs a `reason`"),
        (flagged, "no model's name"),
    ] {
        let played = Script::team().agent("roster", [lineup]).play();
        assert_has(played.prompt("roster/1/lead/repair"), problem);
        assert_eq!(played.topics("roster").len(), 1);
    }
}

#[test]
fn a_fifth_seat_sits_when_it_has_a_reason() {
    let mut five = roster(&["a", "b", "c", "doubt", "e"]);
    five["seats"][4]["reason"] = json!("Only it knows tax.");
    assert_eq!(Script::team().agent("roster", [five]).play().calls("round/1"), 5);
}

#[test]
fn the_team_that_starts_is_the_one_that_the_person_last_approved() {
    let played = Script::team()
        .agent("roster/2", [roster(&["tax", "doubt"])])
        .person([
            "roster change: think of tax",
            "roster edit",
            "broken_roster edit",
            "roster lapse",
        ])
        .edit("kind = \"domain\"", "kind = \"domain\"\nagent = \"nobody\"")
        .edit("nobody", "codex")
        .edit("agent =", "model = \"large\"\nagent =")
        .play();
    assert_has(played.prompt("roster/2"), "think of tax");
    assert_eq!(played.asked(), "roster roster broken_roster roster roster design");
    let turns = played.turns.iter().filter_map(|(_, turn)| turn.player.as_ref());
    let own: Vec<_> = turns.filter(|player| player.name == "tax").collect();
    assert_eq!(own.len(), 3);
    assert!(
        own.iter()
            .all(|it| (it.agent.as_deref(), it.model.as_deref()) == (Some("codex"), Some("large")))
    );
}

#[test]
fn four_seats_take_the_calls_that_the_roster_announced() {
    let played = bug().agent("roster", [roster(&["a", "b", "c", "doubt"])]).play();
    let Topic::Roster { whole_run, .. } = played.topics("roster")[0] else { panic!() };
    assert_eq!((whole_run.unwrap().total, played.turns.len()), (18, 18));
    assert_eq!(played.widths, [4, 4, 4, 2]);
}
