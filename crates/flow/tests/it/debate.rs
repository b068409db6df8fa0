//! Research, the rounds, the quality gate, and answers that never come.

use munjigi_protocol::{Gap, Phase, TeamNote};
use serde_json::{Value, json};

use crate::answers::*;
use crate::played::*;
use crate::script::Script;

#[test]
fn from_the_roster_to_the_gate_nothing_is_asked() {
    let played = Script::team().play();
    assert_eq!(played.asked(), "roster design");
    let mut stages: Vec<_> =
        played.turns.iter().map(|(key, _)| key.split('/').next().unwrap()).collect();
    stages.dedup();
    assert_eq!(stages, ["interview", "roster", "round", "synthesis", "fidelity", "design-review"]);
    assert_eq!(played.calls("round"), 4);
}

#[test]
fn a_seat_sees_the_others_in_round_two_and_not_in_round_one() {
    let own = stance(json!({"proposal": "Use a saturating type."}));
    let played = Script::team().agent("round/1/doubt", [own]).play();
    assert_lacks(played.prompt("round/1/api"), "saturating");
    assert_has(played.prompt("round/2/api"), "saturating");
}

#[test]
fn an_unsourced_fact_is_promoted_or_dropped_before_a_seat_sees_it() {
    let fact = |claim: &str, tier: &str, line: Option<u32>| {
        let citation = line.map(|line| json!({"path": "src/api.rs", "line": line}));
        json!({"claim": claim, "tier": tier, "citation": citation, "confidence": "high", "source": "https://example.com"})
    };
    let (recalled, stubborn) = (fact("Promoted.", "T5", None), fact("Recalled.", "T5", None));
    let unread = [fact("Off the end.", "T3", Some(99)), fact("Never fetched.", "T1", None)];
    let played = Script::team()
        .agent("roster", [with(roster(&["api", "doubt"]), json!({"research": ["How?", "Why?"]}))])
        .agent("research/1/explorer-1", [json!({"facts": [recalled, stubborn]})])
        .agent(
            "research/1/explorer-1",
            [json!({"facts": [fact("Promoted.", "T3", Some(3)), stubborn]})],
        )
        .agent("research/1/explorer-2", [json!({"facts": unread}), json!({"facts": unread})])
        .play();
    assert_eq!(played.widths[0], 2);
    assert_has(played.prompt("round/1/api"), "Promoted. [T3: src/api.rs:3, confidence high]");
    for claim in ["Recalled.", "Off the end.", "Never fetched."] {
        assert_lacks(played.prompt("round/1/api"), claim);
        assert!(played.told(TeamNote::Unsourced { claim: claim.into() }));
    }
}

#[test]
fn one_more_explorer_checks_the_facts_of_the_others_and_a_dispute_needs_a_real_line() {
    let at = |line: u32| json!({"path": "src/api.rs", "line": line});
    let fact =
        |claim| json!({"claim": claim, "tier": "T3", "citation": at(3), "confidence": "high"});
    let wrong = |fact, line| json!({"fact": fact, "verdict": "wrong", "instead": "It clamps.", "citation": at(line)});
    let checks = [json!({"fact": 1, "verdict": "holds"}), wrong(2, 9), wrong(3, 99), wrong(0, 9)];
    let played = Script::team()
        .agent("roster", [with(roster(&["api", "doubt"]), json!({"research": ["How?", "Why?"]}))])
        .agent("research/1/explorer-1", [json!({"facts": [fact("It sums.")]})])
        .agent("research/1/explorer-2", [json!({"facts": [fact("It wraps."), fact("It logs.")]})])
        .agent("research/1/cross-check", [json!({ "checks": checks })])
        .play();
    assert_has(played.prompt("research/1/cross-check"), "2. It wraps.\n   Asked: Why?");
    let source = "[T3: src/api.rs:3, confidence high]\n";
    for told in [
        format!("It sums. {source}  Confirmed"),
        format!("It wraps. {source}  DISPUTED by another explorer: It clamps. (src/api.rs:9)"),
        format!("It logs. {source}</research>"),
    ] {
        assert_has(played.prompt("round/1/api"), &told);
    }
    assert!(played.told(TeamNote::Disputed { claim: "It wraps.".into() }));
    assert_has(played.prompt("synthesis/1"), "one EARS sentence");
}

#[test]
fn the_quality_gate_sends_back_only_the_seat_at_fault() {
    let decides = |why: &str, rests_on: &[&str]| json!({"decisions": [{"choice": "Clamp.", "why": why, "rests_on": rests_on}]});
    let fails = with(claim("Fails", "probe 1 no"), json!({"succeeds": false, "output": null}));
    for (fields, problem) in [
        (json!({"citations": [{"path": "src/ghost.rs"}]}), "the project has no src/ghost.rs"),
        (json!({"citations": [{"path": "src/api.rs", "line": 41}]}), "has no line 41, only 40"),
        (json!({"citations": []}), "it cites no file"),
        (json!({"decisions": []}), "it decides nothing"),
        (decides("It is probably cached.", &[]), "says \"probably\""),
        (decides("It is cached.", &["V7"]), "which is unverified"),
        (json!({"claims": [claim("Staged", "echo yes; exit 0")]}), "looks at nothing"),
        (json!({"claims": [claim("Shared", "ls /tmp/x")]}), "uses /tmp"),
        (json!({"claims": [fails]}), "needs its `output`"),
    ] {
        let played = Script::team().agent("round/1/api", [stance(fields)]).play();
        assert_has(played.prompt("round/1/api/2"), problem);
        assert_eq!((played.calls("round/1/doubt"), played.recipes.len()), (1, 0));
    }
}

#[test]
fn a_cross_review_must_speak_of_every_other_seat() {
    let played = Script::team().agent("round/2/api", [position(&["api"])]).play();
    assert_has(played.prompt("round/2/api/1/repair"), "nothing on the seat `doubt`");
}

#[test]
fn a_third_round_opens_only_for_a_new_measurement_and_is_the_last() {
    let measures = |claim: Value| stance(json!({"measurements": [claim]}));
    let played = Script::team()
        .agent("round/2/doubt", [measures(claim("Speed", "probe 0 yes, 3 ms"))])
        .agent("round/3/doubt", [measures(claim("More", "probe 0 yes again"))])
        .play();
    assert_has(played.prompt("round/3/api"), "yes, 3 ms");
    assert_eq!((played.calls("round/3"), played.calls("round/4")), (2, 0));

    let known = claim("Speed", "probe 0 yes");
    let unbuilt = with(claim("Later", "make bench"), json!({"needs_build": "the cache"}));
    for named in [known.clone(), unbuilt] {
        let played = Script::team()
            .agent("round/1/doubt", [stance(json!({"claims": [known]}))])
            .agent("round/2/doubt", [measures(named)])
            .play();
        assert_eq!((played.calls("round/3"), played.recipes.len()), (0, 1));
    }
}

#[test]
fn each_way_of_not_answering_is_tried_again_to_its_limit_and_then_asked_about() {
    let (empty, malformed) = (json!({"proposal": " "}), json!({"proposal": 7}));
    for answers in [
        vec![empty; 2],
        vec![malformed; 4],
        vec![Value::Null; 3],
        vec![stance(json!({"citations": []})); 3],
        vec![json!({"blocked": "I cannot read it."})],
    ] {
        let played = Script::team().agent("round/1/api", answers.clone()).play();
        assert_eq!(
            (played.menus("no_answer"), played.calls("round/2")),
            (vec!["retry leave".into()], 0)
        );
        assert_eq!(played.calls("round/1/api"), answers.len());

        let played = Script::team().agent("round/1/api", answers[1..].to_vec()).play();
        assert_eq!(played.asked(), "roster design");
    }
}

#[test]
fn a_seat_that_the_person_has_try_again_gets_their_advice() {
    let silent = Script::team().agent("round/2/api", vec![Value::Null; 3]);
    let played = silent.person(["no_answer retry: be brief"]).play();
    assert_has(played.prompt("round/2/api/4"), "be brief");
    assert_eq!(played.gate().notices.gaps, []);
}

#[test]
fn a_missing_answer_is_never_agreement() {
    for (key, phase) in [
        ("round/2", Phase::CrossReview),
        ("fidelity/1", Phase::Fidelity),
        ("coherence/1", Phase::Coherence),
    ] {
        let silent = Script::team().agent(&format!("{key}/doubt"), vec![json!({}); 2]);
        // The seats read again only a text that has changed, as an accepted risk changes it.
        let script = match phase {
            Phase::Coherence => silent
                .synthesis(json!({"issues": [issue("Round?", "risk")]}))
                .person(["issue accept"]),
            _ => silent,
        };
        let played = script.person(["no_answer leave"]).play();
        assert_eq!(played.gate().notices.gaps, [Gap { seat: "doubt".into(), phase }]);
        if phase == Phase::CrossReview {
            assert_has(played.prompt("synthesis"), "No answer came from doubt");
            assert_lacks(played.prompt("synthesis"), "<position seat=\"doubt\"");
        }
    }
}

#[test]
fn a_team_with_no_seat_left_writes_nothing() {
    let silent = Script::team().agent("round/1", vec![json!({"blocked": "No."}); 2]);
    let played = silent.person(["no_answer leave"; 2]).play();
    assert_eq!(played.menus("no_seat_left"), ["retry"]);
    assert_eq!(played.calls("synthesis"), 0);
}
