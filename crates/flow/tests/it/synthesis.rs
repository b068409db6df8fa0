//! The first draft, the fidelity pass and the sweep.

use munjigi_protocol::{Language, Topic};
use serde_json::json;

use crate::answers::*;
use crate::played::*;
use crate::script::Script;

fn disputed() -> Script {
    Script::team()
        .agent("fidelity/1/api", [objection("Clamping hides the bug.", true)])
        .agent("synthesis/2", [response(false)])
}

/// Its component serves nothing, and goes on so through one repair.
fn unmended() -> Script {
    let idle = json!({"components": [{"name": "api", "purpose": "Totals.", "serves": ["REQ1"]},
        {"name": "cache", "purpose": "Speed.", "serves": []}]});
    Script::team()
        .synthesis(idle.clone())
        .agent("synthesis/2", [with(idle, json!({"status": "done"}))])
}

#[test]
fn the_document_has_every_output_of_a_design() {
    let slices = [
        with(
            slice("A", &["src/api.rs"], &[]),
            json!({"tests": ["tests/api.rs"],
        "edits": [{"path": "src/api.rs", "change": "Clamp."}]}),
        ),
        slice("B", &["src/cli.rs"], &["A"]),
    ];
    let rejected = json!([{"alternative": "Panic", "why_not": "Carts come from users."}]);
    let fields = json!({
        "out_of_scope": ["Refunds."], "security": "Carts are untrusted.", "test_design": "An empty cart.",
        "decisions": [{"choice": "Clamp", "why": "It is enough (§Verified claims V1).", "rejected": rejected}],
        "shared": [{"what": "Money", "slices": ["A", "B"], "place": "src/api.rs"}],
        "claims": [claim("Enough", "probe 0 yes"), with(claim("Fast", "make bench"), json!({"needs_build": "the clamp"}))],
        "issues": [issue("Round which way?", "decision")],
    });
    let played = Script::team()
        .agent("interview", [sized(json!({"is_bug": true}))])
        .synthesis(with(fields, sliced(&slices)))
        .person(["issue defer"])
        .play();
    played.design();
    insta::assert_snapshot!(played.text());
}

#[test]
fn a_first_draft_that_lacks_an_output_is_malformed() {
    for (field, empty) in [
        ("components", json!([])),
        ("interfaces", json!("")),
        ("checks", json!([])),
        ("slice_plans", json!([])),
    ] {
        let played = Script::team().synthesis(json!({ field: empty })).play();
        assert_eq!(played.calls("synthesis/1/design/repair"), 1, "{field}");
    }
}

#[test]
fn each_seat_checks_its_own_part_once_and_every_objection_is_answered() {
    let played = Script::team()
        .agent("round/2/api", [stance(json!({"proposal": "Log each clamp."}))])
        .agent("fidelity/1/api", [objection("The logging is gone.", false)])
        .agent("synthesis/2", [json!({"status": "done"}), response(true)])
        .play();
    assert_has(played.prompt("fidelity/1/api"), "Log each clamp.");
    assert_lacks(played.prompt("fidelity/1/doubt"), "Log each clamp.");
    assert_has(played.prompt("synthesis/2/design/repair"), "one for each objection");
    assert_eq!((played.calls("fidelity"), played.asked().as_str()), (2, "roster design"));
}

#[test]
fn a_dispute_that_the_architect_rejects_goes_to_the_person() {
    assert_eq!(disputed().person(["unsettled accept"]).play().calls("synthesis"), 2);

    let played = disputed().person(["unsettled retry: fail loudly"]).play();
    assert_has(played.prompt("synthesis/3"), "sides with this objection");
    assert_has(played.prompt("synthesis/3"), "fail loudly");

    let played = disputed().person(["unsettled defer", "issue defer"]).play();
    assert_has(&played.design().issues()[0].title, "Clamping hides the bug.");
}

#[test]
fn the_sweep_has_each_failing_item_repaired_without_the_person() {
    let decision =
        |why: &str| json!({"decisions": [{"choice": "Cache", "why": why, "rejected": []}]});
    let requirements = json!([{"id": "REQ1", "text": "One."}, {"id": "REQ2", "text": "Two."}]);
    for (fields, problem) in [
        (json!({"requirements": requirements}), "REQ2"),
        (decision("It is safe (§Verified claims V9)."), "V9"),
        (json!({"approach": "It is probably cached."}), "cites no claim"),
        (decision("It is presumably safe."), "cites no claim"),
        (json!({"docs": [{"path": "README.md", "change": "Say so."}]}), "README.md must change"),
    ] {
        let mended = with(synthesis(), decision("It is simple."));
        let played = Script::team().synthesis(fields).agent("synthesis/2", [mended]).play();
        assert_has(
            played.prompt("synthesis/2").rsplit("breaks these rules").next().unwrap(),
            problem,
        );
        assert_eq!((played.calls("synthesis"), played.asked().as_str()), (2, "roster design"));
    }
}

#[test]
fn an_item_that_one_repair_leaves_is_asked_about_once() {
    assert_eq!(unmended().play().menus("unsettled"), ["retry defer accept"]);
    assert_eq!(unmended().person(["unsettled accept"]).play().calls("synthesis"), 2);
    assert_has(
        unmended().person(["unsettled retry: drop it"]).play().prompt("synthesis/3"),
        "drop it",
    );
    let played = unmended().person(["unsettled defer", "issue accept"]).play();
    assert_has(&played.design().issues()[0].title, "`cache` serves no requirement");
}

#[test]
fn a_revision_that_leaves_a_failing_part_out_has_not_mended_it() {
    let hedged = json!({"decisions": [{"choice": "Cache", "why": "It is presumably safe.", "rejected": []}]});
    let idle = json!({"components": [{"name": "cache", "purpose": "Speed.", "serves": []}]});
    let docs = json!({"docs": [{"path": "README.md", "change": "Say so."}]});
    for fields in [hedged, idle, docs] {
        assert_eq!(Script::team().synthesis(fields).play().asked(), "roster unsettled");
    }
}

#[test]
fn repairs_that_keep_bringing_new_items_end_in_a_question() {
    let idle = |n| {
        json!({"status": "done", "components": [{"name": "api", "purpose": "Totals.", "serves": ["REQ1"]},
        {"name": format!("part{n}"), "purpose": "None.", "serves": []}]})
    };
    let played = Script::team().synthesis(idle(0)).agent("synthesis", (1..=3).map(idle)).play();
    assert_eq!(played.asked(), "roster unsettled");
}

#[test]
fn a_design_that_breaks_the_format_cannot_be_approved_even_if_the_item_is_let_stand() {
    let overlapping = sliced(&[slice("A", &["src/api.rs"], &[]), slice("B", &["src/"], &[])]);
    let played = Script::team().synthesis(overlapping).person(["unsettled accept"]).play();
    assert_eq!(played.menus("unsettled"), ["retry accept"]);
    assert_eq!(played.asked(), "roster unsettled broken_design");
}

#[test]
fn a_failing_item_is_in_english_for_the_architect_and_in_the_persons_language_in_the_design() {
    for (language, words) in [
        (Language::Korean, "필요 없는 구성 요소"),
        (Language::Japanese, "どの要件にも必要ありません"),
    ] {
        let script = unmended().job(|job| job.language = language);
        let played = script.person(["unsettled defer", "issue accept"]).play();
        assert_has(played.prompt("synthesis/2"), "serves no requirement");
        let [Topic::Unsettled { problem, .. }] = played.topics("unsettled")[..] else {
            panic!("{played}")
        };
        assert_has(&munjigi_messages::translate(problem, language), words);
        assert_has(&played.design().issues()[0].title, words);
    }
}
