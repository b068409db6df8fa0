//! What the builder and the reviewer of a fix are told, from round to round.

use serde_json::json;

use crate::support::*;

const CLOSING: &str = "Nothing else that you write counts as your answer.";

#[track_caller]
fn assert_lacks(prompt: &str, parts: &[&str]) {
    for part in parts {
        assert!(!prompt.contains(part), "`{part}` is in:\n{prompt}");
    }
}

#[test]
fn a_fix_is_told_its_request_and_after_feedback_each_thing_once_and_in_order() {
    let (world, mut review) = (World::new(), failed("It has no comment."));
    (review["verdict"], review["findings"][0]["severity"]) = (json!("pass"), json!("minor"));
    let second = json!({"status": "done", "summary": "Done.", "why_no_test": "Only words."});
    let builder = first_then(&done(FIX), &format!("echo '# Adds' >>add.sh; {}", say(&second)));
    world.role("builder", &builder).role("reviewer", &first_then(&say(&review), &say(&passed())));
    world.write("../crash.log", "It gave 0.\n").configure("[checks.tidy]\nrun = 'test -e add.sh'");
    world.cli(&["fix", "add.sh must add", "--check", "true", "--attach", "../crash.log"]).exits(3);
    world.answer("unsound_checks", "check: sh test.sh").exits(3);
    world.cli(&["try", "--", "sh", "-c", "echo Mine >NEWS"]).exits(0);
    world.answer("land", "back: Mend the finding.").exits(3);
    world.answer("editing", "done").exits(3);

    let (builder, reviewer) = (world.prompts("builder"), world.prompts("reviewer"));
    assert_eq!((builder.len(), reviewer.len()), (2, 2));
    for prompt in builder.iter().chain(&reviewer) {
        assert_has(prompt, "<request>\nadd.sh must add\n</request>");
        assert_has(prompt, "It gave 0.");
        assert!(prompt.ends_with(CLOSING), "{prompt}");
        assert_lacks(prompt, &["C1", "slice", "the design", "wrong command", "has named a file"]);
        assert_lacks(prompt, &["a breach of a rule", "a fault outside"]);
    }
    assert_has(&reviewer[0], "<check id=\"project.tidy\" result=\"exit 0\">");
    assert_has(&builder[0], "demands no new test");
    assert_has(&builder[0], "FAIL: got 0");
    assert_lacks(&builder[1], &["FAIL: got 0"]);
    assert_has(&builder[1], "F1 (minor) add.sh:1: It has no comment.");
    assert_eq!(builder[1].matches("Mend the finding.").count(), 1, "{}", builder[1]);

    let (_, by_hand) = reviewer[1].split_once("<edit-by-the-person>").unwrap();
    assert_has(by_hand, "+Mine");
    assert_has(&reviewer[1], "Why there is no new test: Only words.");
    assert_has(&reviewer[1], "holds only what is new");
}

#[test]
fn a_reviewer_hears_of_the_files_and_the_rules_that_there_are() {
    let world = World::new();
    world.commit(&[(".munjigi/facets/policies/sh.md", "Quote every variable.\n")]);
    world.fix(&["--check", "sh test.sh", "--files", "add.sh,NEWS"]).exits(0);
    assert_has(&world.prompts("builder")[0], "Change only: add.sh, NEWS.");
    for part in ["a breach of a rule", "a fault outside add.sh, NEWS,"] {
        assert_has(&world.prompts("reviewer")[0], part);
    }
}
