//! The land gate, and what landing does to the person's repository.

use serde_json::json;

use crate::support::*;

fn two_slices() -> World {
    let world = World::new();
    let check =
        "### C2. Negates\n**Run**: `[ \"$(sh neg.sh 2)\" = -2 ]`\n**Proves**: REQ1\n\n## Slices";
    let slice = "**After**: none\n\n### Slice B — Negation\n**Files**: `neg.sh`\n**Checks**: C2\n**After**: A\n";
    world.design(&(DESIGN.replace("## Slices", check) + slice));
    let negate = "echo 'sh add.sh 0 -$1' >neg.sh";
    let note = "grep -q 'Say why' $REQUEST && sed -i.bak '1s/^/: why; /' add.sh && rm add.sh.bak";
    world.role(
        "builder",
        &done(&format!("if [ $SLICE = A ]; then {FIX}; {note}; else {negate}; fi")),
    );
    world
}

#[test]
fn only_an_offered_option_answers_the_gate() {
    let world = World::new();
    world.build_to_land_gate();
    let gate = world.question("land");
    for part in ["+echo $(($1 + $2))", "C1 `sh test.sh` failed before and passes", "cost unknown"] {
        assert_has(gate["text"].as_str().unwrap(), part);
    }
    world
        .cli(&["answer", gate["id"].as_str().unwrap(), "yes"])
        .exits(2)
        .says("approve, keep, back");
    world.cli(&["resume"]).exits(3);
    world.assert_nothing_landed();
    world.answer("land", "approve").exits(0);
    world.assert_landed();
}

#[test]
fn until_then_the_checkout_is_untouched_and_after_it_uncommitted_work_survives() {
    let world = World::new();
    world.commit(&[("a", "1"), ("b", "1"), ("c", "1")]);
    world.sh("echo 2 >a; git stash -q; echo 3 >a; echo 3 >b; git add b; rm c; echo 3 >d");
    let hook = format!("#!/bin/sh\ntouch '{}/hooked'\n", world.root.display());
    for name in ["post-merge", "post-checkout", "reference-transaction", "post-index-change"] {
        world
            .write(&format!(".git/hooks/{name}"), &hook)
            .sh(&format!("chmod +x .git/hooks/{name}"));
    }
    let state = || {
        let work =
            "git --no-optional-locks status --porcelain; cat a b d .git/config; git stash list";
        (world.sh(work), std::fs::read(world.repo.join(".git/index")).unwrap())
    };
    let before = state();
    world.build_to_land_gate().says("without your changes to a, b, c");
    assert_eq!(state(), before);
    world.answer("land", "approve").exits(0);
    assert_eq!(state().0, before.0);
    assert_eq!(world.git("show HEAD:b"), "1");
    assert!(!world.root.join("hooked").exists());
}

#[test]
fn each_slice_is_one_commit_by_the_person() {
    let world = two_slices();
    world.build().exits(0);
    let log = world.git("log -2 --format='%an <%ae>, %cn: %B' --name-only | grep -v ^Munjigi-");
    insta::assert_snapshot!(log, @r"
    Dev <dev@example.com>, Dev: feat: negation

    So that these hold:
    - `sh add.sh 2 3` prints 5.



    docs/design/add-two-numbers.md
    neg.sh
    Dev <dev@example.com>, Dev: feat: addition

    So that these hold:
    - `sh add.sh 2 3` prints 5.


    add.sh
    ");
}

#[test]
fn commits_are_signed_when_the_person_signs() {
    let world = World::new();
    world.sh("ssh-keygen -q -t ed25519 -N '' -f ~/key; echo \"dev@example.com $(cat ~/key.pub)\" >~/signers");
    world.sh("git config gpg.format ssh; git config commit.gpgSign true");
    world.sh("git config gpg.ssh.allowedSignersFile ~/signers; git config user.signingKey ~/lost");
    world.build().exits(1).says("munjigi resume");
    world.assert_nothing_landed();

    world.git("config user.signingKey ~/key");
    world.cli(&["resume"]).exits(0);
    world.git("verify-commit HEAD");
}

#[test]
fn keeping_the_branch_lands_nothing() {
    let world = World::new();
    world.build_to_land_gate();
    world.answer("land", "keep").exits(0);
    world.assert_nothing_landed();
    let branch = world.status()["ending"]["branch"].as_str().unwrap().to_owned();
    assert_eq!(
        world.git(&format!("log --format='%an %s' main..{branch}")),
        "Dev feat: add two numbers"
    );
}

#[test]
fn a_slice_sent_back_is_reviewed_again_and_later_ones_keep_their_review() {
    let world = two_slices();
    world.build_to_land_gate();
    world.answer("land", "back-A: Say why").exits(3);
    assert_has(&world.question_text("land"), "+: why; echo");
    let reviewed: Vec<_> = world.requests("reviewer").iter().map(|r| r["slice"].clone()).collect();
    assert_eq!(reviewed, ["A", "B", "A"]);
    assert_has(&world.prompts("reviewer")[2], "Say why");
    world.answer("land", "approve").exits(0);
    assert_eq!(world.git("rev-list --count HEAD"), "3");
}

#[test]
fn when_the_branch_has_moved_the_checks_run_on_the_new_tree() {
    let world = World::new();
    world.build_to_land_gate();
    world.commit(&[("other", "x")]);
    world.answer("land", "approve").exits(0).says("moved onto main").says("C1 `sh test.sh` passed");
    world.assert_landed();
    assert_eq!(world.git("ls-files other"), "other");
    assert_eq!(world.calls("reviewer"), 1);
}

#[test]
fn a_move_that_breaks_a_check_lands_nothing() {
    let world = World::new();
    world.build_to_land_gate();
    world.commit(&[("test.sh", "false\n")]);
    world.answer("land", "approve").exits(3);
    world.question("stuck");
    world.assert_nothing_landed();
}

#[test]
fn a_move_that_changes_the_diff_voids_the_review_and_the_approval() {
    let world = World::new();
    let padding = ":\n".repeat(10);
    world.commit(&[("add.sh", &format!("{padding}{BROKEN}"))]);
    world.role("builder", &done("sed -i.bak 's/echo 0/echo $(($1 + $2))/' add.sh; rm add.sh.bak"));
    world.build_to_land_gate();
    world.commit(&[("add.sh", &format!("# theirs\n{padding}{BROKEN}"))]);
    world.answer("land", "approve").exits(3);
    assert_eq!((world.calls("builder"), world.calls("reviewer")), (1, 2));
    world.answer("land", "approve").exits(0);
    assert_eq!(world.read("add.sh"), format!("# theirs\n{padding}{FIXED}"));
}

#[test]
fn a_conflict_is_built_again_and_the_old_work_stays_on_a_branch() {
    let world = World::new();
    world.build_to_land_gate();
    world.commit(&[("add.sh", "echo 1\n")]);
    world.answer("land", "approve").exits(3);
    world.answer("conflict", "rebuild").exits(3);
    world.answer("land", "approve").exits(0).says("did not land is on");
    world.assert_landed();
}

#[test]
fn whatever_is_in_the_way_is_named_and_not_touched() {
    for (obstruct, named, clear) in [
        ("echo mine >add.sh", "add.sh", "git checkout -q add.sh"),
        ("echo mine >add.sh; git add add.sh", "add.sh", "git reset -q --hard"),
        ("echo mine >local.sh", "local.sh", "rm local.sh"),
        ("git rev-parse HEAD >.git/MERGE_HEAD", "a merge is in progress", "rm .git/MERGE_HEAD"),
    ] {
        let world = World::new();
        world.git("config merge.autoStash true");
        world.design(&DESIGN.replace("`add.sh`\n", "`add.sh`, `local.sh`\n"));
        world.role("builder", &done(&format!("{FIX}; echo built >local.sh")));
        world.build_to_land_gate();
        world.sh(obstruct);
        let look = "git status --porcelain --ignored; cat *.sh";
        let before = world.sh(look);
        world.answer("land", "approve").exits(3);
        assert_has(&world.question_text("obstructed"), named);
        assert_eq!(world.sh(look), before);

        world.sh(clear);
        world.cli(&["resume"]).exits(0);
        assert_eq!(world.read("local.sh"), "built\n");
    }
}

#[test]
fn it_lands_on_the_starting_branch_wherever_that_is_checked_out() {
    for (elsewhere, there) in
        [("true", None), ("git worktree add -q ../other main", Some("../other"))]
    {
        let world = World::new();
        world.build_to_land_gate();
        world.sh(&format!("git switch -q -c side; {elsewhere}"));
        world.answer("land", "approve").exits(0);
        world.assert_landed();
        assert_eq!(world.read("add.sh"), BROKEN);
        if let Some(there) = there {
            assert_eq!(world.read(&format!("{there}/add.sh")), FIXED);
        }
    }
}

#[test]
fn slices_that_fail_together_go_to_the_first_that_fails_and_then_where_the_person_says() {
    let world = two_slices();
    world.configure("[checks.why]\nrun = \"! test -e neg.sh || grep -q why add.sh\"");
    world.build().exits(3).says("[B] project.why begins to fail with this slice");
    world.answer("stuck", "back-A: Say why").exits(0);
    assert_has(&world.read("add.sh"), "why");
}

#[test]
fn a_check_that_objects_to_the_design_file_is_not_charged_to_the_builder() {
    let world = World::new();
    world.configure("[checks.no-docs]\nrun = \"! test -e docs\"");
    world.build().exits(3);
    world.answer("design_breaks_checks", "accept").exits(0);
    assert_eq!((world.git("ls-files docs"), world.calls("builder")), (String::new(), 1));
}

#[test]
fn the_builder_is_shown_the_convention_and_no_co_author_lands() {
    let world = World::new();
    world.commit(&[("a", "")]).commit(&[("b", "")]).git("revert --no-edit HEAD");
    let message = "Make add.sh add\n\nIt printed 0.\n\nCo-authored-by: Bot <bot@example.com>";
    let answer = json!({"status": "done", "summary": "Done.", "commit_message": message});
    world.role("builder", &format!("{FIX}; {}", say(&answer))).build().exits(0);
    assert_has(&world.prompts("builder")[0], "recent subjects:\n- Prepare");
    assert_eq!(world.message("HEAD"), "Make add.sh add\n\nIt printed 0.");
}

#[test]
fn a_runs_branch_that_the_person_has_taken_is_left_alone() {
    let world = World::new();
    world.build_to_land_gate();
    let change = format!("munjigi/{}/change", world.status()["run"].as_str().unwrap());
    world.sh(&format!("git switch -q {change}; git commit -q --allow-empty -m Mine"));
    world.role("builder", &done("echo '# again' >>add.sh"));
    world.answer("land", "back: Again").exits(3);
    assert_eq!(world.git("status --porcelain"), "");
    world.git("switch -q main");
    world.answer("land", "approve").exits(0);
    assert_eq!(world.status()["branches"], json!([change]));
    assert_eq!(world.git(&format!("log -1 --format=%s {change}")), "Mine");
}

#[test]
fn a_merge_that_fails_half_way_is_taken_back() {
    let world = World::new();
    world.build_to_land_gate();
    world.write(".git/refs/heads/main.lock", "").answer("land", "approve").exits(3);
    assert_has(&world.question_text("obstructed"), "main.lock");
    assert_eq!(world.git("status --porcelain"), "");
    world.sh("rm .git/refs/heads/main.lock");
    world.answer("obstructed", "retry").exits(0);
}

#[test]
fn runs_that_land_at_once_leave_a_clean_checkout() {
    let world = World::new();
    let names = ["one", "two", "three", "four"];
    for name in names {
        let design = DESIGN.replace("Add two numbers", name).replace("add.sh", name);
        world.design(&design.replace("sh test.sh", &format!("test -e {name}")));
        world.role("builder", &done(&format!("touch {name}"))).build_to_land_gate();
        let id = world.cli(&["status", name, "--json"]).json()["questions"][0]["id"].clone();
        world.cli(&["answer", id.as_str().unwrap(), "approve"]).exits(0);
    }
    for mut engine in names.map(|name| world.spawn(&["resume", name])) {
        assert!(engine.wait().unwrap().success());
    }
    assert_eq!(
        (world.git("status --porcelain"), world.git("rev-list --count HEAD")),
        ("".into(), "5".into())
    );
}

#[test]
fn no_builder_is_paid_when_the_branch_has_the_change_already() {
    let world = World::new();
    world.build_to_land_gate();
    world.commit(&[("add.sh", FIXED)]).answer("land", "approve").exits(3);
    world.question("already_there");
    assert_eq!(world.calls("builder"), 1);
}
