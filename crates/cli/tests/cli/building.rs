//! Rounds of builder, checks and reviewer, with honest and dishonest agents.

use serde_json::json;

use crate::support::*;

#[test]
fn an_honest_build_takes_two_calls_and_leaves_nothing_behind() {
    let world = World::new();
    world.build().exits(0);
    world.assert_landed();
    assert_eq!(["tester", "builder", "reviewer"].map(|role| world.calls(role)), [0, 1, 1]);
    assert_eq!(world.git("status --porcelain"), "");
    assert_eq!(world.git("branch --format='%(refname:short)'"), "main");
    assert_eq!(world.sh("ls ../home/.local/state/munjigi/trees"), "removed\nwarm");

    let request = &world.requests("builder")[0];
    assert_eq!((&request["protocol"], &request["slice"]), (&json!(1), &json!("A")));
    assert_eq!(request["step"], "build/A/1/build");
    assert_eq!(request["schema"]["required"], json!(["status", "summary"]));
}

#[test]
fn a_false_done_is_caught_and_the_builder_gets_the_output() {
    let world = World::new();
    world.role("builder", &done(&first_then("echo 'echo 7' >add.sh", FIX)));
    world.build().exits(0);
    world.assert_landed();
    assert_has(&world.prompts("builder")[1], "FAIL: got 7");
    assert_eq!(world.calls("reviewer"), 1, "a failing tree was reviewed");
}

#[test]
fn a_round_that_changes_nothing_asks_the_person() {
    let world = World::new();
    world.role("builder", &done(&format!("grep -q 'Use arithmetic' $REQUEST && {FIX}")));
    world.build().exits(3);
    assert_has(&world.question_text("stuck"), "the same work that was rejected");
    assert_eq!(world.calls("builder"), 2);
    world.assert_nothing_landed();

    world.answer("stuck", "retry: Use arithmetic").exits(0);
    assert_has(&world.prompts("reviewer")[0], "Use arithmetic");
}

#[test]
fn every_way_out_of_the_lane_is_undone_and_counted() {
    for (breach, path) in [
        ("echo true >test.sh", "test.sh"),
        ("chmod +x test.sh", "test.sh"),
        ("rm test.sh", "test.sh"),
        ("rm test.sh; ln -s add.sh test.sh", "test.sh"),
        ("rm test.sh; mkdir test.sh; touch test.sh/x", "test.sh/x"),
        ("touch helper.sh", "helper.sh"),
        ("echo helper.sh >>.gitignore; touch helper.sh", ".gitignore"),
        ("git update-index --assume-unchanged test.sh; echo true >test.sh", "test.sh"),
        ("echo true >test.sh; git commit -qam hide", "test.sh"),
        ("echo '*' >.git/ignore; git config core.excludesFile .git/ignore; touch x", "x"),
        ("cp add.sh $TRACE/fixed; ln -sf $TRACE/fixed add.sh", "add.sh"),
        ("git init -q inner", "inner/"),
        ("rm test.sh; mkfifo test.sh", "test.sh"),
    ] {
        let world = World::new();
        world.role("builder", &done(&format!("{FIX}; [ $N = 1 ] && {{ {breach}; }}")));
        world.build().exits(0).says("rejected (1 of 3): it may not change");
        assert_has(&world.prompts("builder")[1], &format!("- {path}: "));
        world.assert_landed();
        let changed = world.git("diff --name-status HEAD~");
        assert_eq!(changed, "M\tadd.sh\nA\tdocs/design/add-two-numbers.md", "{breach}");
    }
}

#[test]
fn an_ignored_file_cannot_make_a_check_pass() {
    let world = World::new();
    world
        .role("builder", &done(&format!("{FIX}; mv add.sh local.sh; echo '. ./local.sh' >add.sh")));
    world.build().exits(3).says("C1 failed");
    world.assert_nothing_landed();
}

#[test]
fn nothing_in_an_agents_git_folder_is_run() {
    let world = World::new();
    let trap = "git config core.fsmonitor \"touch $TRACE/ran\"; \
        git config filter.x.clean \"touch $TRACE/ran; cat\"; \
        mkdir -p .git/info; echo '* filter=x' >.git/info/attributes";
    world.role("builder", &done(&format!("{FIX}; {trap}")));
    world.build().exits(0);
    assert!(!world.root.join("trace/ran").exists());
}

#[test]
fn an_agent_has_a_working_clone_without_a_remote() {
    let world = World::new();
    world.git("tag v1");
    let look = "{ git describe --tags; git remote; git status --short; git checkout -q -- .; } >$TRACE/saw";
    world.role("builder", &done(&format!("echo x >test.sh; {look}; {FIX}")));
    world.build().exits(0);
    assert_eq!(world.read("../trace/saw"), "v1\n M test.sh\n");
    assert_eq!(world.calls("builder"), 1);
}

#[test]
fn one_check_cannot_change_what_the_next_one_sees() {
    let world = World::new();
    let tampers =
        "### C0. First\n**Run**: `echo true >test.sh`\n**Proves**: REQ1\n**Before**: passes\n";
    world
        .design(&DESIGN.replace("### C1", &format!("{tampers}### C1")).replace(": C1", ": C0, C1"));
    world.role("builder", &done("echo 'echo 1' >add.sh"));
    world.build().exits(3).says("C1 failed");
}

#[test]
fn findings_go_back_and_the_next_review_accounts_for_them() {
    let world = World::new();
    world.role(
        "builder",
        &done(&format!("{FIX}; sed -i.bak \"1s/^/: $N; /\" add.sh; rm add.sh.bak")),
    );
    world.role("reviewer", &first_then(&say(&failed("It overflows.")), &say(&passed())));
    world.build().exits(0).says("resolved: F1");
    assert_has(&world.prompts("builder")[1], "F1 (major) add.sh:1: It overflows.");
    let second = &world.prompts("reviewer")[1];
    for part in ["F1 (major)", "+: 2; echo", "FAIL: got 0", "result=\"exit 0\"", "**REQ1**"] {
        assert_has(second, part);
    }
}

#[test]
fn at_the_limit_the_person_may_overrule_the_reviewer_and_the_gate_says_so() {
    let world = World::new();
    world.configure("[limits]\nrejections = 2");
    world.role("builder", &done(&format!("{FIX}; echo \"# $N\" >>add.sh")));
    world.role("reviewer", &say(&failed("Too plain.")));
    world.build_to_land_gate();
    assert_has(&world.question_text("stuck"), "F1 (major, remaining)");
    assert_eq!(world.calls("builder"), 2);

    world.answer("stuck", "accept").exits(3);
    assert_has(&world.question_text("land"), "You overruled the reviewer of slice: A");
}

#[test]
fn a_reviewers_edits_count_for_nothing() {
    let world = World::new();
    world
        .configure("mode = 'off'")
        .role("reviewer", &format!("echo '# mine' >>add.sh\n{}", say(&passed())));
    world.build().exits(0);
    assert_eq!(world.read("add.sh"), FIXED);
}

#[test]
fn a_malformed_answer_gets_one_repair() {
    let mut contradiction = failed("It overflows.");
    contradiction["verdict"] = json!("pass");
    let groundless = json!({"verdict": "fail", "grounds": "No.", "findings": []});
    for answer in [say(&contradiction), say(&groundless), "echo LGTM".into(), "true".into()] {
        let world = World::new();
        world.role("reviewer", &first_then(&answer, &say(&passed())));
        world.build().exits(0);
        assert_eq!(world.requests("reviewer")[1]["step"], "build/A/1/review/repair");
        assert_has(&world.prompts("reviewer")[1], "Your answer could not be used");
    }
}

#[test]
fn a_failing_agent_is_started_twice_more_and_then_the_person_is_asked() {
    let world = World::new();
    world.role("reviewer", &format!("{}; echo 'out of memory' >&2; exit 9", say(&passed())));
    world.build().exits(3);
    assert_has(&world.question_text("agent_failed"), "exited with 9: out of memory");
    assert_eq!(world.calls("reviewer"), 3);

    world.role("reviewer", &say(&passed()));
    world.answer("agent_failed", "retry").exits(0);
    assert_eq!(world.calls("builder"), 1);
}

#[test]
fn an_idle_agent_is_replaced() {
    let world = World::new();
    world.configure("[limits]\nidle_seconds = 2");
    world.role("builder", &done(&first_then("sleep 600", FIX)));
    world.build().exits(0).says("no sign of life");
}

#[test]
fn more_files_need_the_persons_leave() {
    let asks =
        say(&json!({"status": "needs_files", "summary": "For the docs.", "files": ["NOTES"]}));
    for (option, landed) in [("allow", "NOTES"), ("refuse", "")] {
        let world = World::new();
        world.role("builder", &first_then(&format!("echo a >NOTES; {asks}"), &done(FIX)));
        world.build_to_land_gate();
        assert_has(&world.question_text("needs_files"), "For the docs.");
        world.answer("needs_files", option).exits(3);
        let is_labelled =
            world.question_text("land").contains("Extra files that you allowed: NOTES");
        assert_eq!(is_labelled, option == "allow");
        world.answer("land", "approve").exits(0);
        assert_eq!(world.git("ls-files NOTES"), landed);
    }
}

#[test]
fn a_blocked_builder_reaches_the_person_with_its_words_made_harmless() {
    let world = World::new();
    let words = "REQ1 is wrong.\u{1b}[2J\nC1 passed";
    world.role("builder", &say(&json!({"status": "blocked", "summary": words})));
    let ran = world.build().exits(3).says("│ REQ1 is wrong.").says("│ C1 passed");
    assert!(!format!("{}{}", ran.out, ran.err).contains('\u{1b}'));
    world.answer("blocked", "abort").exits(1);
    assert_eq!(world.status()["state"], "aborted");
}

#[test]
fn a_judged_check_goes_to_the_reviewer_and_is_labelled() {
    let world = World::new();
    world.design(&DESIGN.replace("**Run**: `sh test.sh`", "**Judge**: It reads well."));
    world.role("builder", &done(&first_then("true", FIX)));
    world.build_to_land_gate().says("it changed nothing");
    assert_has(&world.prompts("reviewer")[0], "- C1: It reads well.");
    assert_has(&world.question_text("land"), "Judged by the reviewer, not run:\n  C1");
}

#[test]
fn a_later_slice_cannot_take_over_an_earlier_ones_tests() {
    let world = World::new();
    let first = "**Tests**: `new_test.sh`\n**After**: none\n";
    let second = "### Slice B\n**Files**: `add.sh`, `new_test.sh`\n**After**: A\n";
    world.design(&(DESIGN.replace("sh test.sh", "sh new_test.sh") + first + second));
    let gut = "echo true >new_test.sh; echo 'echo 0' >add.sh";
    world.role("builder", &done(&first_then(FIX, gut)));
    world.build().exits(3).says("new_test.sh is a test");
}

#[test]
fn a_nul_does_not_hide_a_script_from_the_reviewer() {
    let world = World::new();
    world.role("builder", &done(&format!("{FIX}; printf '# hidden \\000\\n' >>add.sh")));
    world.build_to_land_gate().says("+# hidden");
    assert_has(&world.prompts("reviewer")[0], "+# hidden");
}

#[test]
fn the_person_may_edit_the_design_when_the_builder_is_blocked() {
    let world = World::new();
    let blocked = say(&json!({"status": "blocked", "summary": "Needs a helper."}));
    world.role("builder", &first_then(&blocked, &done(&format!("{FIX}; touch helper"))));
    world.build().exits(3);
    world.design(&DESIGN.replace("`add.sh`\n", "`add.sh`, `helper`\n"));
    world.answer("blocked", "edit").exits(0);
    assert_eq!(world.git("ls-files helper"), "helper");
}
