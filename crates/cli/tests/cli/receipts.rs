//! Receipts, and secrets.

use serde_json::json;

use crate::support::*;

fn landed() -> World {
    let world = World::new();
    world
        .configure("[project]\nsetup = 'touch local.sh'\n[checks.ready]\nrun = 'test -e local.sh'");
    world.design(&DESIGN.replace(
        "## Slices",
        "### C2. Plain\n**Judge**: It is plain.\n**Proves**: REQ1\n\n## Slices",
    ));
    world.build_to_land_gate();
    world.answer("land", "approve").exits(0);
    world
}

#[test]
fn a_receipt_says_how_the_change_was_proved_and_holds_in_a_fresh_clone() {
    let mut world = landed();
    let trailers = world.git("log -1 --format='%(trailers)' | sed 's/[0-9a-f]\\{12,\\}/HASH/; s/numbers-.*[0-9a-f]$/…/; s/Log: [0-9]*/Log: N/'");
    insta::assert_snapshot!(trailers, @r#"
    Munjigi-Receipt: 1 HASH
    Munjigi-Run: add-two-…
    Munjigi-Base: HASH
    Munjigi-Tree: HASH
    Munjigi-Design: HASH "docs/design/add-two-numbers.md"
    Munjigi-Approval: design flag
    Munjigi-Approval: land command
    Munjigi-Setup: "touch local.sh"
    Munjigi-Check: C1 red-then-green "sh test.sh"
    Munjigi-Check: project.ready green "test -e local.sh"
    Munjigi-Check: C2 judged
    Munjigi-Tests-Passing: 0
    Munjigi-Exit-Code-Only: ["C1","project.ready"]
    Munjigi-Review: A passed
    Munjigi-Grounds: A reviewer "Read add.sh:1."
    Munjigi-Agent: builder,reviewer scripted
    Munjigi-Sandbox: Landlock
    Munjigi-Cost: unknown, 2 calls
    Munjigi-Log: N HASH
    "#);
    world.cli(&["verify", "HEAD"]).exits(0).says("log is here, and agrees");

    world.git("clone -q --depth 1 \"file://$PWD\" ../clone");
    world.repo = world.root.join("clone");
    world.write("../home/.config/munjigi/config.toml", "").write("add.sh", BROKEN);
    let found = world.cli(&["verify", "HEAD", "--rerun", "--json"]).exits(0).json();
    assert_eq!(
        found["rerun"],
        json!([{"check": "C1", "ok": true}, {"check": "project.ready", "ok": true}])
    );
    assert_eq!((&found["log_compared"], &found["signed"]), (&json!(false), &json!(false)));
    let left = world.sh("git status --porcelain; ls ~/.local/state/munjigi/trees");
    assert_eq!(left, " M add.sh\nremoved\nwarm");
    world.cli(&["verify", "--", "--nothing"]).exits(2).says("names no commit");
}

#[test]
fn a_receipt_fits_one_tree_on_one_base_and_no_edit() {
    let world = landed();
    let landed = world.git("rev-parse HEAD");
    for (forgery, problem) in [
        ("git reset -q --hard HEAD~", "has no receipt"),
        ("echo 'echo 5' >add.sh; git commit -qa --amend --no-edit", "is for the tree"),
        (
            "other=$(git commit-tree -m Other HEAD^{tree}); git reset -q $(git log -1 --format=%B | git commit-tree -p HEAD~ -p $other HEAD^{tree})",
            "mixed with others",
        ),
        ("git commit -q --allow-empty -C HEAD", "on another commit"),
        (
            "git log -1 --format=%B | sed 's/C2 judged/C2 green/' | git commit -q --amend -F -",
            "edited",
        ),
    ] {
        world.sh(forgery);
        world.cli(&["verify", "HEAD"]).exits(1).says(problem);
        world.git(&format!("reset -q --hard {landed}"));
    }
    world.git("log -1 --format=%B | sed '1s/.*/Reworded/' | git commit -q --amend -F -");
    world.cli(&["verify", "HEAD"]).exits(0);
    world.sh("cd .git/munjigi/runs/*; rm head; head -9 events.jsonl >cut; mv cut events.jsonl");
    world.cli(&["verify", "HEAD"]).exits(1).says("holds no such receipt");
}

#[test]
fn a_rerun_is_confined_and_believes_only_what_it_sees() {
    let world = World::new();
    let stray = world.repo.join("stray");
    let check = format!("touch '{}'; test ! -e ~/gone && sh test.sh", stray.display());
    world
        .design(&DESIGN.replace("`sh test.sh`", &format!("`({check}) 2>/dev/null`")))
        .build()
        .exits(0);
    world.write("../home/gone", "").write("munjigi.toml", "[sandbox]\nmode = 'off'");
    world.cli(&["verify", "HEAD"]).exits(0);
    world.cli(&["verify", "HEAD", "--rerun"]).exits(1).says("C1 failed with exit 1");
    assert!(!stray.exists());
}

const KEY: &str = "made-up-0123456789";

#[test]
fn a_known_key_reaches_no_check_and_no_record() {
    let mut world = World::new();
    world.env.extend([
        ("ANTHROPIC_API_KEY", KEY.into()),
        ("DEPLOY_TOKEN", format!("other-{KEY}").into()),
    ]);
    world.configure("[project]\nenv = ['DEPLOY_TOKEN']");
    world.commit(&[("test.sh", &format!("echo \"[$ANTHROPIC_API_KEY] $DEPLOY_TOKEN\"; {TEST}"))]);
    let answer = r#"echo "{\"status\": \"done\", \"summary\": \"$ANTHROPIC_API_KEY\"}""#;
    let leak = "echo \"# $ANTHROPIC_API_KEY\" >>add.sh";
    world.role("builder", &format!("env; {FIX}; [ $N != 1 ] || {leak}; {answer}"));

    world.build().exits(3).says("add.sh:2: the value of ANTHROPIC_API_KEY");
    world.answer("secrets", &format!("back: Remove {KEY}")).exits(0);
    assert_has(&world.prompts("builder")[0], "[] [redacted]");
    assert_has(&world.prompts("builder")[1], "must not be committed");
    assert_eq!(
        world.sh(&format!("git log -p main | grep {KEY}; grep -rl {KEY} .git/munjigi; true")),
        ""
    );
}

#[test]
fn what_looks_like_a_secret_lands_only_on_the_persons_word() {
    let world = World::new();
    let token = format!("ghp_{}", "q7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Jd5Fg0PsAe2Uo");
    world.design(&DESIGN.replace("`add.sh`\n", "`add.sh`, `fixtures/`\n"));
    world.role("builder", &done(&format!("{FIX}; mkdir fixtures; printf '\\0\\n++ {token}\\n' >fixtures/a; echo A=1 >fixtures/.env")));
    world.build().exits(3).says("fixtures/a:2: a GitHub token").says("fixtures/.env: a file");
    world.assert_nothing_landed();
    world.answer("secrets", "accept").exits(0);
    world
        .cli(&["verify", "HEAD"])
        .exits(0)
        .says("Relaxed   no secret in fixtures/.env, fixtures/a");
}
