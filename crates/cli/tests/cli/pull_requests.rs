//! The workflow that the manual offers for verifying pull requests.

use std::os::unix::fs::symlink;

use serde_json::Value;

use crate::support::*;

const WORKFLOW: &str = include_str!("../../../../docs/examples/verify-receipts.yml");
const TWO_FILES: &str = "\
# Two files

## Requirements
- **REQ1**: `a` and `b` exist.

## Checks
### C1. The first
**Run**: `test -e a && test ! -e ~/gone`
**Proves**: REQ1

### C2. The second
**Run**: `test -e b`
**Proves**: REQ1

## Slices
### Slice A — First
**Files**: `a`
**After**: none
**Checks**: C1

### Slice B — Second
**Files**: `b`
**After**: A
**Checks**: C2
";

/// The branch `topic` has two changes that munjigi landed, the second in several commits.
fn pull_request() -> World {
    let world = World::new();
    world.git("switch -qc topic");
    world.cli(&FIX_IT).exits(0);
    world.design(TWO_FILES);
    world.role("builder", &done("if [ $SLICE = A ]; then touch a; else touch b; fi"));
    world.build().exits(0);
    world.git("tag landed");
    world
}

fn verify(world: &World, rerun: bool) -> Ran {
    verify_branch(world, "topic", rerun)
}

/// Runs the workflow's last step in a fresh clone of `branch`, as a runner would.
pub(crate) fn verify_branch(world: &World, branch: &str, rerun: bool) -> Ran {
    let jq = which::which("jq").expect("these tests need jq on PATH");
    let _ = symlink(jq, world.root.join("bin/jq"));
    let _ = symlink(BINARY, world.root.join("bin/munjigi"));
    let workflow: Value = serde_saphyr::from_str(WORKFLOW).unwrap();
    let step = workflow["jobs"]["verify"]["steps"].as_array().unwrap().last().unwrap();
    world.sh("rm -rf ../runner; git clone -q . ../runner");
    world.git(&format!("-C ../runner switch -qd origin/{branch}"));
    let mut bash = world.program("bash");
    bash.current_dir(world.root.join("runner"));
    bash.env("GITHUB_BASE_REF", "main").env("RERUN", rerun.to_string());
    Ran::of(bash.args(["-eo", "pipefail", "-c", step["run"].as_str().unwrap()]))
}

#[test]
#[ignore = "needs jq; run scripts/test"]
fn landed_changes_pass_and_so_does_a_clean_merge_of_the_base_branch() {
    let world = pull_request();
    assert!(world.git("rev-list main..topic").lines().count() > 2);
    assert_eq!(verify(&world, false).exits(0).out.matches("The receipt fits").count(), 2);

    world.git("switch -q main");
    world.commit(&[("news", "By hand.")]).sh("git switch -q topic && git merge -q --no-edit main");
    assert_eq!(verify(&world, true).exits(0).out.matches("ran again and passed").count(), 2);

    world.write("../home/gone", "");
    verify(&world, false).exits(0);
    verify(&world, true).exits(1).says("C1 failed");
}

#[test]
#[ignore = "needs jq; run scripts/test"]
fn a_commit_that_no_receipt_covers_fails_wherever_it_is() {
    let world = pull_request();
    let on = |branch: &str| {
        format!("git switch -q {branch}; git commit -q --allow-empty -m On; git switch -q topic")
    };
    let tamper = "echo 'echo 5' >add.sh; git commit -qa --amend --no-edit";
    for (change, problem) in [
        (tamper.to_owned(), "is for the tree"),
        ("git commit -q --allow-empty -m 'By hand'".to_owned(), "has no receipt"),
        (format!("git branch side main; {}; git merge -q side", on("side")), "has no receipt"),
        (format!("{}; git merge -q main; {tamper}", on("main")), "has changes of its own"),
        ("git rebase -q main".to_owned(), "on another commit"),
    ] {
        world.git("reset -q --hard landed");
        world.sh(&change);
        verify(&world, false).exits(1).says(problem);
    }

    world.git("reset -q --hard main");
    world.commit(&[("smuggled", "")]).role("builder", &done(FIX)).cli(&FIX_IT).exits(0);
    verify(&world, false).exits(1).says("The receipt fits").says("has no receipt");
}
