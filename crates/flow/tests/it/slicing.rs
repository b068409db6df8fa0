//! Folding, the self-check, and files that a build would stop at.

use munjigi_protocol::config::Companion;
use munjigi_protocol::{Refusal, RepoPath, TeamNote};
use serde_json::{Value, json};

use crate::answers::*;
use crate::played::*;
use crate::script::Script;

fn of(slices: &[Value]) -> Script {
    Script::team().synthesis(sliced(slices))
}

fn ids(played: &Played) -> String {
    played.design().slices.iter().map(|slice| slice.id.as_str()).collect()
}

fn path(text: &str) -> RepoPath {
    RepoPath::parse(text).unwrap()
}

#[test]
fn a_chain_on_the_same_files_is_folded_after_the_seats_have_read_it() {
    let chain = [
        slice("A", &["x", "a"], &[]),
        slice("B", &["x"], &["A"]),
        slice("C", &["x", "c"], &["B"]),
        slice("D", &["d"], &["C"]),
    ];
    let played = of(&chain).play();
    assert_has(played.prompt("fidelity/1/api"), "### Slice B");
    let slices = played.design().slices;
    assert_eq!((ids(&played).as_str(), slices[1].after[0].as_str()), ("AD", "A"));
    assert_eq!(slices[0].files, ["x", "a", "c"].map(path));
    assert!(played.told(TeamNote::Folded { slice: "C".into(), into: "A".into() }));
}

#[test]
fn slices_stay_apart_unless_every_condition_holds() {
    let (a, b) = (slice("A", &["x"], &[]), slice("B", &["x"], &["A"]));
    let many = |prefix: &str| json!({"files": Vec::from_iter((0..11).map(|n| format!("{prefix}{n}")).chain(["x".into()]))});
    let locked = json!({"files": ["Cargo.lock"]});
    for slices in [
        vec![a.clone(), slice("B", &["y"], &["A"])],
        vec![with(a.clone(), locked.clone()), with(b.clone(), locked)],
        vec![a.clone(), b.clone(), slice("C", &["c"], &["A"])],
        vec![a.clone(), slice("C", &["c"], &[]), slice("B", &["x"], &["A", "C"])],
        vec![a.clone(), with(b.clone(), json!({"repo": "acme/other"}))],
        vec![a.clone(), with(b.clone(), json!({"permissions": ["install"]}))],
        vec![a.clone(), with(b.clone(), json!({"apply": "deploy x"}))],
        vec![a.clone(), with(b.clone(), json!({"apart_reason": "A ships a week earlier."}))],
        vec![with(a.clone(), many("a")), with(b.clone(), many("b"))],
    ] {
        assert_eq!(ids(&of(&slices).play()).len(), slices.len(), "{slices:?}");
    }
}

#[test]
fn slices_that_the_person_laid_down_are_not_folded() {
    let played = of(&[slice("A", &["x"], &[]), slice("B", &["x"], &["A"])])
        .agent("interview", [sized(json!({"several_pull_requests": true}))])
        .person(["delivery 1", "delivery other: two of them", "delivery 1"])
        .play();
    assert_eq!(ids(&played), "AB");

    let by_hand =
        "**After**: none\n\n### Slice B — Mine\n**Files**: `x`\n**After**: A\n\n## Traceability";
    let played = of(&[slice("A", &["x"], &[])])
        .person(["design edit"])
        .edit("## Traceability", by_hand)
        .play();
    assert_eq!(ids(&played), "AB");
}

#[test]
fn what_needs_no_judgement_is_declared_by_code() {
    let edits = json!({"edits": [{"path": "docs/api.md", "change": "Describe it."}]});
    let later = with(claim("Later", "make bench"), json!({"needs_build": "the cache"}));
    let slices = sliced(&[with(slice("A", &["a"], &[]), edits), slice("B", &["b"], &["A"])]);
    let companion = Companion { when: path("api.md"), also: vec![path("docs/index.md")] };
    let played = Script::team()
        .job(|job| job.config.project.companions.push(companion))
        .synthesis(with(slices, json!({"claims": [later]})))
        .play();
    let slices = played.design().slices;
    assert_eq!(slices[0].files, ["a", "docs/api.md", "docs/index.md"].map(path));
    assert_eq!(Vec::from_iter(slices.iter().map(|it| it.deferred.as_ref().unwrap().len())), [0, 1]);
    assert_eq!(played.calls("synthesis"), 1);
}

#[test]
fn a_large_or_mixed_slice_needs_its_reason() {
    let mixed =
        with(slice("A", &["up.sql", "src/api.rs"], &[]), json!({"apply": "migrate up.sql"}));
    for (slice, field) in [(slice("A", &["big/"], &[]), "size_reason"), (mixed, "mix_reason")] {
        let explained = sliced(&[with(slice.clone(), json!({ field: "It is one rename." }))]);
        let played = of(&[slice]).agent("synthesis/2", [explained]).play();
        assert_has(played.prompt("synthesis/2"), &format!("give a `{field}`"));
        assert_has(played.text(), "It is one rename.");
    }
}

#[test]
fn the_gate_names_declared_files_that_policy_would_refuse() {
    let played = of(&[slice("A", &[".env", ".claude/settings.json", "src/api.rs"], &[])]).play();
    let refused =
        [(path(".claude/settings.json"), Refusal::AgentSettings), (path(".env"), Refusal::Secret)];
    assert_eq!(played.gate().notices.refused, refused);
}
