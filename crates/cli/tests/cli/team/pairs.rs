//! A team's builders and their reviewers.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use super::building::{TEAM_BUILD, world};
use crate::support::model::Model;
use crate::support::programs::Program::{ClaudeCode, Codex};
use crate::support::team::*;
use crate::support::*;

fn dispute(id: &str, path: &str) -> Value {
    json!({"disputes": [{"finding": id, "evidence": "It is handled.", "citation": {"path": path, "line": 1}}]})
}

fn ruling(ruling: &str) -> String {
    say(&json!({"ruling": ruling, "grounds": "Read add.sh:1."}))
}

#[test]
fn risk_adds_lenses_that_are_blind_to_each_other() {
    let world = world();
    world.design(&format!("{DESIGN}**Permissions**: web\n"));
    world.role(
        "builder",
        &submit("{ seq 400 | sed \"s/^/# $N /\"; echo 'echo $(($1 + $2))'; } >add.sh", json!({})),
    );
    let nit = passed()
        .to_string()
        .replace("[]", r#"[{"severity": "nit", "problem": "Long.", "fix": ""}]"#);
    let script = format!(
        "case $STEP in */1/review/security) {};; */design) {};; *) {};; esac",
        say(&failed("Injection.")),
        say(&nit.parse().unwrap()),
        say(&passed())
    );
    world.role("reviewer", &script).cli(&TEAM_BUILD).exits(0).says("rejected (1 of 10)");

    let told = world
        .requests("reviewer")
        .into_iter()
        .filter(|it| it["prompt"].as_str().unwrap().contains("Injection."));
    assert_eq!(Vec::from_iter(told.map(|it| it["step"].clone())), ["build/A/2/review/security"]);
    // The builder wrote every line anew, which touches every concern.
    assert_eq!(world.calls("reviewer"), 8);
    assert_has(&world.git("log -1"), "Review: A conditional");
}

#[test]
fn each_lens_tries_things_in_a_tree_of_its_own_and_is_asked_again_there() {
    let world = world();
    world.design(&format!("{DESIGN}**Permissions**: web\n"));
    let long = "{ seq 400 | sed 's/^/# /'; echo 'echo $(($1 + $2))'; } >add.sh";
    world.role("builder", &submit(long, json!({})));
    let mut doubt = failed("Injection.");
    doubt["findings"][0]["reproduce"] = json!("sh add.sh 1 1");
    // No lens answers before all four are at work, so none can inherit another's tree.
    let script = format!(
        "touch mine && pwd >>$TRACE/tree-$PLAYER
        for _ in $(seq 600); do [ -e $TRACE/reviewer-4.json ] && break; sleep 0.05; done
        case $STEP in */review/security) {};; *) {};; esac",
        say(&doubt),
        say(&passed())
    );
    world.role("reviewer", &script).cli(&TEAM_BUILD).exits(0);
    assert_eq!((world.calls("reviewer"), world.calls("builder")), (5, 1));
    let trees = world.sh("cat ../trace/tree-*");
    assert_eq!(std::collections::BTreeSet::from_iter(trees.lines()).len(), 4, "{trees}");
    let security = world.read("../trace/tree-security-reviewer");
    let security: Vec<_> = security.lines().collect();
    assert_eq!(security[0], security[1]);
}

#[test]
fn a_finding_without_a_real_line_is_refused_and_is_no_pass() {
    let world = world();
    world.role(
        "reviewer",
        &say(&failed("Vague.").to_string().replace("\"line\":1", "\"line\":9").parse().unwrap()),
    );
    world.cli(&TEAM_BUILD).exits(3);
    assert_has(&world.question_text("agent_failed"), "add.sh has no line 9");
    assert_eq!((world.calls("reviewer"), world.calls("builder")), (3, 1));
}

#[test]
fn a_submission_needs_a_critique_and_sources_before_anyone_reviews_it() {
    let world = world();
    let recalled =
        json!({"claims": [{"claim": "Sums never overflow.", "tier": "T5", "confidence": "high"}]});
    let script = format!(
        "case $N in 1) {};; 2) {};; *) {};; esac",
        done(FIX),
        submit(":", recalled),
        submit(":", json!({}))
    );
    world
        .role("builder", &script)
        .cli(&TEAM_BUILD)
        .exits(0)
        .says("needs your `critique`")
        .says("it is from memory");
    assert_eq!(world.calls("reviewer"), 1);
    assert_has(&world.prompts("reviewer")[0], "Tried zero.");
}

#[test]
fn a_finding_is_disputed_once_and_the_person_decides_what_the_arbiter_cannot() {
    let world = world();
    world.role(
        "builder",
        &first_then(&submit(FIX, json!({})), &submit(":", dispute("F1", "add.sh"))),
    );
    world.role("reviewer", &say(&failed("It overflows."))).role("arbiter", &ruling("undecided"));
    world.configure("[limits]\nrejections = 2").cli(&TEAM_BUILD).exits(3);
    assert_has(&world.question_text("disputed"), "It is handled. (add.sh:1)");
    world.answer("disputed", "require").exits(3).says("it has been ruled on, and stands");
    assert_eq!(world.calls("arbiter"), 1);
    world.assert_nothing_landed();
}

const THREE: &str = "\
# Arithmetic

## Requirements
- **REQ1**: The scripts add, negate and subtract.

## Checks
### C1. Adds
**Run**: `sh test.sh`
**Proves**: REQ1

### C2. Negates
**Run**: `[ \"$(sh neg.sh 2)\" = -2 ]`
**Proves**: REQ1

### C3. Subtracts
**Run**: `sh sub_test.sh`
**Proves**: REQ1

## Slices
### Slice A — Add
**Files**: `add.sh`
**Checks**: C1
**After**: none

### Slice B — Negate
**Files**: `neg.sh`
**Checks**: C2
**After**: none

### Slice C — Subtract
**Files**: `sub.sh`
**Tests**: `sub_test.sh`
**Checks**: C3
**After**: A
";

/// The work and the answer for a builder's latest instruction.
fn builders_move(conversation: &str) -> (&'static str, Value) {
    let says = |words| conversation.contains(words);
    match ["slice A of", "slice B of"].map(says) {
        [true, _] if says("It ignores its operands.") => (FIX, json!({})),
        [true, _] => ("echo 'echo 5' >add.sh", json!({})),
        [_, true] if says("these failed") => ("echo 'echo $((0 - $1))' >neg.sh", json!({})),
        // Right only for as long as add.sh is broken.
        [_, true] => ("echo 'echo $(($(sh add.sh 0 1) - $1))' >neg.sh", json!({})),
        _ if says("QA has tried") => ("echo 'sh add.sh $1 $((0 - $2))' >sub.sh", json!({})),
        _ if says("It never calls add.sh.") => ("true", dispute("F2", "sub.sh")),
        _ => ("echo 'sh add.sh $1 -$2' >sub.sh", json!({})),
    }
}

#[test]
#[ignore = "needs the pinned Claude Code and Codex, and user namespaces; run scripts/test"]
fn claude_code_builds_and_codex_reviews_three_slices_to_landing_in_namespaces() {
    let reviews_of_c = AtomicUsize::new(0);
    let model = Model::start(move |request| {
        let text = request.to_string();
        if let Some(messages) = request["messages"].as_array() {
            let (work, fields) = builders_move(&text);
            let last = messages.iter().rfind(|message| message["role"] == "assistant");
            let has_worked = last.is_some_and(|last| last.to_string().contains("\"Bash\""));
            return if has_worked {
                ClaudeCode.answer(&submission(fields))
            } else {
                ClaudeCode.shell(work)
            };
        }
        let is_first_lens = text.contains("First: does it work?");
        Codex.answer(&if is_first_lens && text.contains("+echo 5") {
            failed("It ignores its operands.")
        } else if text.contains("builds slice C")
            && reviews_of_c.fetch_add(1, Ordering::Relaxed) == 0
        {
            failed("It never calls add.sh.")
        } else {
            passed()
        })
    });
    let mut world = World::new();
    world.install_claude_code();
    world.point_claude_code_at(&model);
    world.install_codex(&model);
    world
        .design(THREE)
        .configure("[roles]\ndefault = 'scripted'\nbuilder = 'claude'\nreviewer = 'codex'");
    world.crew(&[spec("C", &["A"])]).role("arbiter", &ruling("dismissed"));
    world.role("tester", &done(r#"echo '[ "$(sh sub.sh 5 3)" = 2 ]' >sub_test.sh"#));
    let bug = inspection(
        json!({"defects": [{"kind": "bug", "slice": "C", "problem": "It passes on two signs."}]}),
    );
    world.role(
        "qa",
        &format!(
            "if grep -q -- ' -.2' sub.sh; then {}; else {}; fi",
            say(&bug),
            say(&inspection(json!({})))
        ),
    );

    let ran = world
        .cli(&TEAM_BUILD)
        .exits(0)
        .says("[A] the builder's work is rejected (1 of 10): the review found F1");
    ran.says("[C] the builder disputes F2, which is dismissed")
        .says("[B] C2 begins to fail with this slice")
        .says("QA sends it back");
    world.assert_landed();
    assert_eq!(world.sh("sh sub.sh 5 -3; sh neg.sh 2; git rev-list --count HEAD"), "8\n-2\n4");
    world
        .cli(&["verify", "HEAD", "--rerun"])
        .exits(0)
        .says("builder: claude")
        .says("reviewer: codex");
}
