//! Past the land gate: a real bare remote, the real `gh`, applies, and other repositories.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::hub::{Hub, PULL_REQUEST};
use crate::support::slices::WRITE;
use crate::support::team::submit;
use crate::support::*;

fn build_to(world: &World, cutpoint: &str, gates: &str) -> Ran {
    world.cli(&[
        "build",
        "../design.md",
        "--to",
        cutpoint,
        "--approve",
        &format!("design,land{gates}"),
    ])
}

fn on_the_remote(world: &World) -> String {
    world.git("-C ../remote.git for-each-ref --format='%(refname:lstrip=-1) %(subject)'")
}

/// Puts `script` in the way of a program on the world's PATH. It finds the real one in `$REAL`.
fn intercept(world: &World, program: &str, script: &str) {
    let path = world.root.join("bin").join(program);
    let real = fs::read_link(&path).unwrap();
    fs::remove_file(&path).unwrap();
    let trace = world.root.join("trace");
    fs::write(
        &path,
        format!("#!/bin/sh\nREAL='{}' TRACE='{}'\n{script}\n", real.display(), trace.display()),
    )
    .unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// Resumes, and kills munjigi once a script has made the file `held`.
fn kill_when_held(world: &World) {
    let mut engine = world.spawn(&["resume"]);
    world.wait_for("held");
    engine.kill().and_then(|()| engine.wait()).unwrap();
    world.sh("rm ../trace/held");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn an_issue_goes_to_a_merged_pull_request_one_approval_at_a_time() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    intercept(&world, "gh", r#"printf '%s\n' "$@" >>$TRACE/gh; exec $REAL "$@""#);
    world.cli(&["run", "#13"]).exits(2).says("number of 13");
    world.cli(&["run", "#12", "--to", "merge", "--approve", "design,land"]).exits(3);
    assert_has(&world.prompts("interviewer")[0], "Sums are wrong\n\nadd.sh prints 0.");
    assert_eq!(on_the_remote(&world), "main Prepare");

    world.answer("push", "approve").exits(3);
    assert_eq!((on_the_remote(&world).lines().count(), hub.state().opened.len()), (2, 0));
    world.answer("pull_request", "approve").exits(3);
    let opened = hub.state().opened[0].clone();
    assert_eq!(
        (&opened["base"], &opened["title"]),
        (&json!("main"), &json!("feat: add two numbers"))
    );
    for part in ["Closes #12.", "**REQ1**", "Munjigi-Check: C1 red-then-green"] {
        assert_has(opened["body"].as_str().unwrap(), part);
    }

    world.answer("merge", "approve").exits(0).says(&format!("Merged: {PULL_REQUEST}"));
    world.assert_nothing_landed();
    world.cli(&["followup", "And?"]).exits(2).says("`git pull` first");
    world.git("fetch -q");
    world.cli(&["verify", "origin/main^2"]).exits(0);

    let (calls, help) = (world.read("../trace/gh"), world.sh("gh api --help; gh --help"));
    assert!(!calls.contains("two numbers"), "{calls}");
    calls
        .lines()
        .filter(|word| word.starts_with("--"))
        .for_each(|flag| assert_has(&help, &format!("{flag} ")));
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn the_lowest_cutpoint_holds_whatever_was_approved_in_advance() {
    let mut world = World::sliced(&[("A", "**Cutpoint**: merge"), ("B", "**Cutpoint**: push")]);
    let hub = Hub::for_world(&mut world);
    world.git("commit -q --allow-empty -m Mine");
    build_to(&world, "deploy", ",pr,merge").exits(3).says("stands on 1 commit of yours");
    world.answer("push", "approve").exits(0);
    assert_eq!(
        (on_the_remote(&world), hub.state().opened.len()),
        ("main Prepare\nresult feat: part B".into(), 0)
    );
}

#[test]
fn a_quick_run_that_is_not_told_how_far_to_go_only_lands() {
    let world = World::sliced(&[(
        "A",
        "**Cutpoint**: deploy\n**Apply**: `false`\n**Applied by**: pipeline",
    )]);
    world.git("remote add origin ../nowhere.git");
    world
        .cli(&BUILD[..2])
        .exits(3)
        .says("not carried out by this run: Cutpoint: deploy (slice A), Apply (slice A)");
    world.answer("design", "approve").exits(3);
    world.answer("land", "approve").exits(0).says("Landed on main");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_kill_just_after_each_act_repeats_none() {
    let apply = "**Apply**: `echo >>$APPLIED; touch $HELD; sleep 600`\n**Applied by**: pipeline";
    let mut world = World::sliced(&[("A", apply)]);
    world.env.extend(
        [("APPLIED", "applied"), ("HELD", "held")]
            .map(|(name, file)| (name, world.root.join("trace").join(file).into())),
    );
    let hub = Hub::for_world(&mut world);
    let hold = r#"$REAL "$@" && echo >>$TRACE/acts && touch $TRACE/held && sleep 600"#;
    intercept(&world, "git", &format!(r#"[ "$1" = push ] || exec $REAL "$@"; {hold}"#));
    intercept(
        &world,
        "gh",
        &format!(
            r#"case "$*" in *graphql*) exec $REAL "$@";; *POST*|*PUT*) {hold};; *) exec $REAL "$@";; esac"#
        ),
    );

    build_to(&world, "deploy", "").exits(3);
    for kind in ["push", "pull_request", "merge", "deploy"] {
        world.cli(&["answer", world.question(kind)["id"].as_str().unwrap(), "approve"]).exits(0);
        kill_when_held(&world);
        world.cli(&["resume"]).exits(3);
    }
    assert_has(&world.question_text("deploy_failed"), "may or may not have worked");
    world.answer("deploy_failed", "done").exits(0).says("Applied: A");
    assert_eq!((world.read("../trace/acts").len(), world.read("../trace/applied").len()), (3, 1));
    let seen = hub.state();
    assert_eq!((seen.opened.len(), seen.merged.len(), world.survivors().len()), (1, 1, 0));
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn unresolved_comments_become_a_follow_up_on_the_pull_requests_branch() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    build_to(&world, "pr", ",push,pr").exits(0);
    world.cli(&["followup", "--pr", "7"]).exits(2).says("no unresolved comment");
    hub.state().add_thread(7, "Settled.")["isResolved"] = json!(true);
    hub.state().add_thread(7, "Say what it does.");
    hub.state().page_size = Some(1);

    world.crew(&[]).role("builder", &submit("echo '# Adds' >>add.sh", json!({})));
    world
        .cli(&[
            "followup",
            "--pr",
            "7",
            "--kind",
            "tweak",
            "--to",
            "merge",
            "--approve",
            "land,push,pr,merge",
        ])
        .exits(0);
    let told = &world.prompts("builder")[1];
    assert!(
        told.contains("add.sh:1")
            && told.contains("Say what it does.")
            && !told.contains("Settled."),
        "{told}"
    );
    assert_has(
        &on_the_remote(&world),
        "main Prepare\nresult fix: address the review of pull request 7",
    );
    assert_eq!(hub.state().opened.len(), 1);
    world.assert_nothing_landed();
}

#[test]
fn a_review_may_wait_or_be_left_out_only_up_to_the_ceiling() {
    let slices = [("A", "**Review**: after-merge"), ("B", "**Review**: none")];
    let world = World::sliced(&slices);
    world.configure("[delivery]\nreview = 'after-merge'");
    let looks = format!("git log -1 --format=%s main >>$TRACE/main\n{}", say(&failed("Late.")));
    world.role("reviewer", &first_then(&looks, &say(&passed())));
    build_to(&world, "commit", "").exits(3);
    assert_eq!(
        (world.read("../trace/main"), world.status()["state"].clone()),
        ("feat: part B\n".into(), json!("waiting"))
    );
    world.answer("review_owed", "accept").exits(0);
    assert_has(&world.git("log -1"), "Review: A owed\n    Munjigi-Review: B owed");

    let world = World::sliced(&slices[1..]);
    build_to(world.configure("[delivery]\nreview = 'none'"), "commit", "").exits(0);
    assert_eq!(world.calls("reviewer"), 0);
    assert_has(&world.git("log -1"), "Review: B unreviewed");
}

#[test]
fn a_failed_apply_parks_its_blast_radius_and_the_rest_go_on() {
    let by_pipeline =
        |line: &str, more: &str| format!("**Apply**: `{line}`\n**Applied by**: pipeline\n{more}");
    let world = World::sliced(&[
        ("A", &by_pipeline("echo broken; false", "**Blast radius**: B")),
        ("B", &by_pipeline("true", "")),
        ("C", &by_pipeline("cat A.txt C.txt", "")),
        ("D", "**Apply**: `make deploy`\n**Applied by**: person"),
    ]);
    world.crew(&[]).commit(&[("add.sh", FIXED)]).role("builder", &submit(WRITE, json!({})));
    world
        .cli(&["build", "../design.md", "--tier", "team", "--approve", "design,land,deploy"])
        .exits(3);
    assert_has(&world.question_text("deploy_by_hand"), "make deploy");
    world.answer("deploy_by_hand", "done").exits(3).says("│ broken\nParked: B");
    world.answer("deploy_failed", "stop").exits(0).says("Applied: C, D\n  Not applied: A, B");
}

#[test]
fn slices_in_two_repositories_land_in_turn_each_with_its_own_checks() {
    let world =
        World::sliced(&[("A", "**Repo**: acme/lib"), ("B", "**Repo**: acme/app\n**After**: A")]);
    world.build().exits(2).says("acme/app has no checkout");
    world.write("../lib/munjigi.toml", "[checks.lib]\nrun = 'test ! -e add.sh'\n");
    world.sh("cd ../lib && git init -q -b trunk && git add -A && git commit -qm Start");
    world.configure("[repositories]\n'acme/app' = '.'\n'acme/lib' = '../lib'");

    world.build_to_land_gate().says("checks.lib.run");
    world.answer("config", "trust").exits(3).says("Land 1 commit on trunk of acme/lib?");
    assert_eq!(world.cli(&["try", "--", "ls"]).exits(0).out, "A.txt\ndocs\nmunjigi.toml\n");
    world.answer("land", "approve").exits(3).says("Land 1 commit on main of acme/app?");
    world.answer("land", "approve").exits(0).says("acme/lib: Landed on trunk");
    world.cli(&["diff"]).exits(0).says("+++ b/acme/lib/A.txt").says("+++ b/B.txt");
    assert_eq!(
        world.git("ls-files '*.txt'; git -C ../lib ls-files '*.txt'; git -C ../lib branch"),
        "B.txt\nA.txt\n* trunk"
    );
    world.cli(&["verify", "HEAD", "--target", "../lib"]).exits(0).says("project.lib");
}
