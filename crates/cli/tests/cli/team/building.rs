//! A team's build: design review, tests, blockers, deferred claims and QA.

use serde_json::{Value, json};

use crate::support::team::*;
use crate::support::*;

pub(crate) const TEAM_BUILD: [&str; 6] =
    ["build", "../design.md", "--tier", "team", "--approve", "design,land"];

pub(super) fn world() -> World {
    let world = World::new();
    world.crew(&[]).role("builder", &submit(FIX, json!({})));
    world
}

fn with_tests() -> String {
    DESIGN.replace("sh test.sh", "sh new_test.sh")
        + "**Tests**: `new_test.sh`\nUse the shell's own arithmetic.\n"
}

fn rejecting(kind: &str) -> Value {
    inspection(
        json!({"defects": [{"kind": kind, "slice": "A", "problem": format!("A {kind} indeed.")}]}),
    )
}

#[test]
fn a_design_that_one_reviewer_fails_goes_through_research_and_back() {
    let world = world();
    let doubt = with(failed("Is it POSIX?"), json!({"research": ["Which shell?"]}));
    let once = format!(
        "if [ $PLAYER = fundamentals-reviewer ] && [ $N -le 2 ]; then {}; else {}; fi",
        say(&doubt),
        say(&passed())
    );
    let fact = json!({"claim": "It is dash.", "tier": "T3", "citation": {"path": "add.sh"}, "confidence": "high"});
    world.role("plan_reviewer", &once).role("explorer", &say(&json!({ "facts": [fact] })));
    world.role("architect", &say(&json!({"status": "done", "out_of_scope": ["bash"]})));

    world.cli(&TEAM_BUILD).exits(3);
    assert_has(&world.question_text("design_rejected"), "Is it POSIX?");
    world.answer("design_rejected", "change").exits(0);
    assert_has(&world.prompts("architect")[0], "It is dash.");
    assert_eq!((world.read("../design.md"), world.calls("plan_reviewer")), (DESIGN.to_owned(), 3));
}

#[test]
fn the_tester_has_the_specs_and_never_sees_the_implementation() {
    let world = world();
    world.design(&with_tests()).crew(&[spec("A", &[])]).configure("[limits]\nidle_seconds = 60");
    world.role("builder", &submit(&format!("{FIX}; touch local.sh $TRACE/built"), json!({})));
    let specs = say(&json!({"specs": [spec("A", &[])]}));
    world
        .role("test_designer", &format!("until [ -e $TRACE/built ]; do sleep 0.02; done; {specs}"));
    let write =
        r#"cat add.sh local.sh >>$TRACE/saw; echo "[ \$(sh add.sh $N 4) -gt 4 ]" >new_test.sh"#;
    let weak = failed("Too weak.").to_string().replace("\"add.sh\"", "\"new_test.sh\"");
    world
        .role("tester", &done(write))
        .role("test_reviewer", &first_then(&say(&weak.parse().unwrap()), &say(&passed())));

    world.cli(&TEAM_BUILD).exits(0).says("tests accepted by test reviewer");
    assert_eq!(world.read("../trace/saw"), BROKEN.repeat(2));
    let told = &world.prompts("tester")[1];
    assert!(
        told.contains("Drive A.") && told.contains("Too weak.") && !told.contains("own arithmetic"),
        "{told}"
    );
    assert_has(&world.git("log -1"), "C1 red-then-green");
}

#[test]
fn an_interface_without_a_test_is_put_to_the_person() {
    let world = World::sliced(&[("A", ""), ("B", "**After**: A")]);
    world.crew(&[]).role("builder", &submit(slices::WRITE, json!({})));
    world.role(
        "test_designer",
        &first_then(&say(&json!({"specs": []})), &say(&json!({"specs": [spec("B", &["A"])]}))),
    );
    world.cli(&TEAM_BUILD).exits(3).says("slice B needs a spec that crosses slice A");
    assert_has(&world.question_text("untestable"), "B: Drive B.");
    assert!(!world.prompts_for("builder", "A")[0].contains("B.txt"));
}

#[test]
fn a_blocked_builder_gets_a_tested_idea_and_failing_that_the_person() {
    let world = world();
    let blocked = say(&json!({"status": "blocked", "summary": "No bc here."}));
    world
        .role("builder", &blocked)
        .role("brainstormer", &say(&json!({"ideas": ["Install bc.", "Use $(( ))."]})));
    let facts = ["add.sh", "gone.sh"].map(|path| json!({"claim": format!("See {path}."), "tier": "T3", "citation": {"path": path}, "confidence": "high"}));
    let (pick, none) = (
        json!({"best": 2, "advice": "Use arithmetic."}),
        json!({"best": null, "advice": "Install bc yourself."}),
    );
    world.role(
        "explorer",
        &format!(
            "case $N in 1|3) {};; 2) {};; *) {};; esac",
            say(&json!({ "facts": facts })),
            say(&pick),
            say(&none)
        ),
    );

    world.cli(&TEAM_BUILD).exits(3);
    let second = &world.prompts("explorer")[1];
    assert!(
        second.contains("2. Use $(( )).")
            && second.contains("See add.sh.")
            && !second.contains("gone.sh"),
        "{second}"
    );
    assert_has(&world.prompts("builder")[1], "Use arithmetic.");
    assert_has(&world.question_text("blocked"), "Install bc yourself.");
}

#[test]
fn deferred_claims_run_at_their_times_and_a_refuted_one_stops_its_slice() {
    let claim = |(id, when, output)| {
        format!(
            "### {id}. Sums\n**Claim**: It prints {output}.\n**Claim kind**: behaviour\n**Deferred because**: needs the build\n\
             **Blocked by**: No code.\n**Recipe**: `sh add.sh 1 1`\n**Expected result**: exit 0, with this in the output\n\
             ```\n{output}\n```\n**If false**: REQ1\n**Grade**: deferred\n**Verify when**: {when}\n\n"
        )
    };
    let claims = [("R1", "before build", 0), ("R2", "during build", 3), ("R3", "after build", 9)]
        .map(claim)
        .concat();
    let world = world();
    world.design(&DESIGN.replace("## Checks", &format!("## Deferred claims\n{claims}## Checks")));
    world.cli(&["build", "../design.md", "--tier", "team", "--approve", "land"]).exits(3);
    assert_has(&world.question_text("design"), "  C1: sh test.sh\n  R1: sh add.sh 1 1\n  R2: sh");
    world.answer("design", "approve").exits(3).says("R1 holds").says("R2 is refuted");
    assert_eq!((world.states(), world.calls("qa")), ("A blocked".into(), 0));
    world.answer("refuted", "accept").exits(0).says("R3 is refuted");
    assert_has(&world.git("log -1"), "claims not borne out: R2, R3");
}

#[test]
fn what_qa_says_that_it_saw_is_run_again_and_proxy_evidence_needs_a_reason() {
    let world = world();
    let shown = inspection(json!({}))["requirements"][0].clone();
    let answer = |fields| say(&inspection(json!({"requirements": [with(shown.clone(), fields)]})));
    let invented = json!({"direct": {"recipe": "sh add.sh 1 1", "succeeds": true, "output": "3"}});
    let script = format!(
        "echo junk >add.sh; case $N in 1) {};; 2) {};; *) {};; esac",
        answer(json!({"direct": null})),
        answer(invented),
        answer(json!({}))
    );
    world
        .role("qa", &script)
        .cli(&TEAM_BUILD)
        .exits(0)
        .says("proxy evidence passes nothing")
        .says("it exits 0 with: 2");
    world.assert_landed();
}

#[test]
fn the_gate_shows_what_munjigi_saw_of_qas_evidence_and_not_qas_words() {
    let world = world();
    let direct = json!({"recipe": "echo sum $(sh add.sh 20 22)", "succeeds": true, "output": "42"});
    let shown = inspection(json!({}))["requirements"][0].clone();
    let shown = with(shown, json!({"direct": direct, "saw": "All is splendid."}));
    world.role("qa", &say(&inspection(json!({"requirements": [shown]}))));
    world.cli(&["build", "../design.md", "--tier", "team", "--approve", "design"]).exits(3);
    let gate = world.question_text("land");
    assert_has(&gate, "munjigi saw (exit 0):");
    assert_has(&gate, "sum 42\n");
    assert!(!gate.contains("splendid"), "{gate}");
}

#[test]
fn qa_sends_each_kind_to_its_role_twice_and_then_the_person_decides() {
    let world = world();
    world.design(&with_tests()).crew(&[spec("A", &[])]);
    let [bug, missing] = ["bug", "missing_test"].map(|kind| say(&rejecting(kind)));
    world.role("qa", &first_then(&missing, &bug));
    world.cli(&TEAM_BUILD).exits(3);
    assert_has(&world.prompts("tester")[1], "A missing_test indeed.");
    assert_has(&world.prompts("builder")[1], "A bug indeed.");
    assert_eq!((world.calls("qa"), world.calls("builder")), (3, 2));
    world.answer("qa_rejects", "accept").exits(0);
    assert_has(&world.git("log -1"), "QA overruled");
    let page = world.cli(&["report", "--output", "-"]).out;
    assert_eq!(
        ["fate=\"resolved", "fate=\"overruled"].map(|fate| page.matches(fate).count()),
        [1, 1]
    );
}

#[test]
fn a_design_flaw_goes_to_the_architect_and_its_slice_is_built_again_after_a_new_approval() {
    let world = world();
    world.role("qa", &first_then(&say(&rejecting("design_flaw")), &say(&inspection(json!({})))));
    let mut revised = with(proposal(), json!({"out_of_scope": ["Fractions"]}));
    (revised["checks"][0]["run"], revised["slices"][0]["tests"]) = (json!("sh test.sh"), json!([]));
    world.role("architect", &say(&revised));
    world.cli(&["build", "../design.md", "--tier", "team", "--approve", "land"]).exits(3);
    world.answer("design", "approve").exits(3).says("Fractions");
    assert_has(&world.prompts("architect")[0], "A design_flaw indeed.");
    world.assert_nothing_landed();
    world.answer("design", "approve").exits(0);
    assert_eq!((world.calls("explorer"), world.calls("builder")), (0, 2));
}

#[test]
fn a_false_fact_goes_to_research_and_the_design_is_approved_anew() {
    let world = world();
    world.role("qa", &first_then(&say(&rejecting("bad_finding")), &say(&inspection(json!({})))));
    world.role("explorer", &say(&json!({"unknown": ["Nothing says."]})));
    world.role("architect", &say(&json!({"status": "done", "out_of_scope": ["Fractions"]})));
    world.cli(&TEAM_BUILD).exits(0);
    assert_has(&world.prompts("explorer")[0], "A bad_finding indeed.");
    let gates =
        world.events("asked").into_iter().filter(|it| it["question"]["topic"]["kind"] == "design");
    assert_eq!((gates.count(), world.calls("builder")), (2, 2));
}

#[test]
fn reports_are_answered_and_the_design_lands_as_built() {
    let world = world();
    world.commit(&[("docs/sum.md", DESIGN)]);
    let outside = json!({"outside": [{"file": "test.sh", "problem": "It has one case."}]});
    world.role("builder", &submit(&format!("{FIX}; mkdir lib; touch lib/sum.sh"), outside));
    let answer = inspection(
        json!({"reports": ["Real, and harmless."], "departures": ["It takes negatives too."]}),
    );
    world.role("qa", &first_then(&say(&inspection(json!({}))), &say(&answer)));
    world
        .cli(&["build", "docs/sum.md", "--tier", "team", "--widen", "lib", "--approve", "design"])
        .exits(3);

    let gate = world.question_text("land");
    for part in [
        "It has one case.\n    QA: Real, and harmless.",
        "seen directly, and again by munjigi",
        "+- It takes negatives too.",
    ] {
        assert_has(&gate, part);
    }
    world.answer("land", "approve").exits(0);
    assert_has(&world.read("docs/sum.md"), "**Files**: `add.sh`, `lib/sum.sh`");
    world.cli(&["verify", "HEAD"]).exits(0).says("docs/sum.md");
}

#[test]
fn a_report_is_still_answered_when_its_slice_has_been_built_anew() {
    let world = world();
    let outside = json!({"outside": [{"file": "test.sh", "problem": "It has one case."}]});
    let blocked = with(outside, json!({"status": "blocked", "summary": "The design is wrong."}));
    world.role("builder", &first_then(&say(&blocked), &submit(FIX, json!({}))));
    world.role("brainstormer", "exit 1").role("explorer", "exit 1");
    world.role("qa", &say(&inspection(json!({"reports": ["Real."]}))));
    world.cli(&TEAM_BUILD).exits(3);
    world.answer("blocked", "edit").exits(0);
    assert_has(&world.prompts("qa")[0], "1. test.sh: It has one case.");
}

#[test]
fn a_user_interface_needs_a_spec_that_drives_it() {
    let world = world();
    let driven = with(spec("A", &[]), json!({"kind": "user_interface"}));
    let plan = |specs| say(&json!({"has_user_interface": true, "specs": specs}));
    world.role("test_designer", &first_then(&plan(json!([])), &plan(json!([driven]))));
    world.cli(&TEAM_BUILD).exits(3).says("a user interface needs a spec that drives it");
    assert_has(&world.question_text("untestable"), "A: Drive A.");
}

#[test]
fn design_review_stops_at_its_limits_of_rounds_and_of_returns_to_research() {
    for (research, reviews, explorers) in [(json!([]), 10, 0), (json!(["Which shell?"]), 3, 2)] {
        let world = world();
        let doubt = with(failed("Is it POSIX?"), json!({ "research": research }));
        let (doubts, passes) = (say(&doubt), say(&passed()));
        world.role(
            "plan_reviewer",
            &format!("if [ $PLAYER = design-reviewer ]; then {doubts}; else {passes}; fi"),
        );
        world.role("explorer", &say(&json!({"unknown": ["Nothing says."]})));
        let revision = say(&with(proposal(), json!({"out_of_scope": ["Case NUMBER"]})));
        world.role("architect", &format!("{revision} | sed s/NUMBER/$N/"));
        world.cli(&TEAM_BUILD).exits(3);
        let before = (world.calls("plan_reviewer"), world.calls("explorer"));
        assert_eq!(before, (2, 0));
        world.answer("design_rejected", "change").exits(3);
        world.question("design_rejected");
        assert_eq!(
            (world.calls("plan_reviewer"), world.calls("explorer")),
            (2 * reviews, explorers)
        );
    }
}
