//! A pull request for each slice.

use serde_json::{Value, json};

use crate::support::hub::checks::{Job, RUNNING};
use crate::support::hub::{Hub, VIEWER};
use crate::support::slices::WRITE;
use crate::support::team::{spec, submit, synthesis, with};
use crate::support::*;
use crate::upgrading::upgrade;

const EACH_SLICE: &str = "[delivery]\npull_requests = 'each-slice'\n";

/// An architect's slices, each with its After.
fn slices(all: &[(&str, &[&str])]) -> Value {
    let check = |(id, _): &(&str, _)| {
        json!({"id": format!("C{}", id.as_bytes()[0]), "title": "Built", "proves": ["REQ1"],
            "run": format!("grep -q built {id}.txt"), "before": "fails"})
    };
    let slice = |(id, after): &(&str, &[&str])| {
        json!({"id": id, "title": format!("Part {id}"), "files": [format!("{id}.txt")],
            "checks": [format!("C{}", id.as_bytes()[0])], "after": after})
    };
    let checks = Vec::from_iter(all.iter().map(check));
    json!({"checks": checks, "slices": Vec::from_iter(all.iter().map(slice))})
}

/// Each pull request as `pr-B>main`, with a `!` once it is merged.
fn pulls(hub: &Hub) -> String {
    let name = |branch: &str| branch.rsplit('/').next().unwrap().to_owned();
    let state = hub.state();
    let each = state.pulls.values().map(|it| {
        format!(
            "{}>{}{}",
            name(&it.head),
            name(&it.base),
            it.merge_commit.as_ref().map_or("", |_| "!")
        )
    });
    Vec::from_iter(each).join(" ")
}

fn branch(world: &World, slice: &str) -> String {
    format!("munjigi/{}/pr-{slice}", world.status()["run"].as_str().unwrap())
}

fn parts_in(world: &World, commit: &str) -> String {
    world.git(&format!("ls-tree --name-only {commit} | sed -n 's/.txt$//p' | tr -d '\\n'"))
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn slices_are_stacked_by_after_and_follow_a_parent_that_is_mended_and_squashed() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    world.configure(&format!("{EACH_SLICE}merge = 'squash'"));
    let design = slices(&[("A", &[]), ("B", &["A"]), ("C", &[])]);
    world.role("architect", &say(&with(proposal(), design)));
    let work = format!("{WRITE}; ! grep -q 'lacks a note' $REQUEST || echo note >>$SLICE.txt");
    let answer = json!({"status": "done", "summary": "Done.", "commit_message": "feat: a part\n\nCloses #12"});
    world.role("builder", &format!("{work}\n{} | sed \"s/a part/part $SLICE/\"", say(&answer)));
    let lint =
        "[ ! -e A.txt ] || grep -q note A.txt || { echo 'error: A.txt lacks a note'; exit 1; }";
    hub.state().jobs = vec![Job::new("lint", lint)];

    // One question each for the change, its pushes and its pull requests.
    let gate = world.cli(&["run", "#12", "--to", "merge", "--approve", "design"]).exits(3);
    gate.says("  B, on A, as far as the merge\n").says("each of the 3 slices");
    world.answer("land", "approve").exits(3).says("Push these 3 branches");
    for (slice, parts) in [("A", "A"), ("B", "AB"), ("C", "C")] {
        assert_eq!(parts_in(&world, &branch(&world, slice)), parts);
        world.cli(&["verify", &branch(&world, slice)]).exits(0);
    }
    assert_has(&world.git(&format!("log -1 {}", branch(&world, "B"))), "C65 green");
    assert_eq!(
        (world.slices_of("builder"), world.slices_of("reviewer")),
        ("ABC".into(), "ABC".into())
    );
    world.answer("push", "approve").exits(3).says("Open these 3").says("Merge it after part 1.");
    world.answer("pull_request", "approve").exits(3);
    assert_eq!(pulls(&hub), "pr-A>main pr-B>pr-A pr-C>main");
    assert!(hub.state().pulls.values().all(|it| it.issue.body.starts_with("Part of #12.\n")));

    world.answer("land", "approve").exits(3);
    world.answer("push", "approve").exits(3);
    world.answer("merge", "approve").exits(3).says("A    merged").says("B    open");
    assert_eq!(pulls(&hub), "pr-A>main! pr-B>main pr-C>main");
    world.answer("push", "approve").exits(3);
    // Another build repeats nothing, and has no verdict on the slices that are yet to be updated.
    upgrade(&world).exits(3);
    world.answer("merge", "approve").exits(3);
    assert!(!hub.state().issues[&12].is_closed);
    for kind in ["land", "push"] {
        world.answer(kind, "approve").exits(3);
    }
    world.answer("merge", "approve").exits(0).says("Slice C: Committed on");
    assert_eq!(pulls(&hub), "pr-A>main! pr-B>main! pr-C>main!");
    assert!(hub.state().issues[&12].is_closed);
    assert_eq!(world.slices_of("builder"), "AABC");

    world.git("pull -q origin main");
    for (commit, parts) in [("HEAD~2", "A"), ("HEAD~", "AB"), ("HEAD", "ABC")] {
        assert_eq!(parts_in(&world, commit), parts);
        world.cli(&["verify", commit]).exits(0);
        assert!(!world.message(commit).contains("Closes #12"));
    }
    world.cli(&["diff"]).exits(0).says("+note").says("b/B.txt").says("b/C.txt");
    world.cli(&["report", "--output", "../report.html"]).exits(0);
    assert_eq!(world.read("../report.html").matches("The receipt fits").count(), 3);
    world.cli(&["undo"]).exits(0);
    assert_eq!(parts_in(&world, "HEAD"), "");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_slice_follows_a_parent_that_the_person_merges_during_the_wait() {
    let mut world = World::sliced(&[("A", ""), ("B", "**After**: A")]);
    let hub = Hub::for_world(&mut world);
    world.configure(EACH_SLICE);
    let slow = format!("[ ! -e B.txt ] || [ -e $TRACE/go ] || exit {RUNNING}");
    hub.state().jobs = vec![Job::new("slow", &slow)];
    let gates = "design,land,push,pr";
    let mut engine = world.spawn(&["build", "../design.md", "--wait", "--approve", gates]);
    wait_until("the wait for B", || hub.state().requests.iter().any(|it| it == "GET pulls/8"));

    // GitHub changes the base when the merged branch is deleted.
    let mut state = hub.state();
    let first = state.head_of(8);
    state.merge(7, &json!({"merge_method": "squash"}));
    state.pulls.get_mut(&8).unwrap().base = "main".into();
    drop(state);
    wait_until("the update of B", || hub.state().head_of(8) != first);
    world.write("../trace/go", "");
    assert!(engine.wait().unwrap().success());
    assert_eq!(pulls(&hub), "pr-A>main! pr-B>main");
    let changed = hub.state().git(&["diff", "--name-only", "main...refs/pull/8/head"]).unwrap();
    assert!(changed.contains("B.txt") && !changed.contains("A.txt"), "{changed}");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn each_slice_has_its_own_terms_and_one_that_is_declined_holds_back_only_its_followers() {
    let apply = "**Apply**: `cat C.txt; false`\n**Applied by**: pipeline\n**Review**: after-merge";
    let mut world = World::sliced(&[
        ("A", ""),
        ("B", "**After**: A"),
        ("C", apply),
        ("D", "**Merge after**: A\n**Merge reason**: It announces A."),
        ("E", "**Cutpoint**: commit"),
    ]);
    let hub = Hub::for_world(&mut world);
    world.configure(&format!("{EACH_SLICE}review = 'after-merge'"));
    world
        .cli(&["build", "../design.md", "--to", "deploy", "--approve", "design,land,push,pr"])
        .exits(3);
    assert_eq!(pulls(&hub), "pr-A>main pr-B>pr-A pr-C>main pr-D>main");
    world.answer("merge", "stop").exits(3);
    assert_eq!(world.slices_of("reviewer"), "ABDE");
    world.answer("merge", "approve").exits(3);
    assert_eq!(world.slices_of("reviewer"), "ABCDE");
    let ui = world.ui();
    ui.get(&ui.first_run()).says("/pull/8\"").says("(held back by A)");

    // A run that takes this one up opens nothing again.
    world.cli(&["abort"]).exits(0).says("C    merged");
    world.cli(&["rewind", "--to", "latest", "--approve", "land,push"]);
    world.cli(&["resume"]).exits(3);
    world.answer("merge", "stop").exits(3);
    world.answer("deploy", "approve").exits(3).says("│ built\nParked: D, E");
    let ended = world.answer("deploy_failed", "stop").exits(0).says("Not applied: C");
    ended.says("Slice B (held back by A)").says("Slice D (held back by A, C)").says("Slice E: ");
    assert_eq!(pulls(&hub), "pr-A>main pr-B>pr-A pr-C>main! pr-D>main");
    assert!(!world.git("ls-remote origin").contains("pr-E"));
    world.assert_nothing_landed();
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_slice_that_passes_only_with_another_goes_back_before_anything_is_pushed() {
    let mut world = World::sliced(&[("A", ""), ("B", "")]);
    let hub = Hub::for_world(&mut world);
    let check = "[checks.whole]\nrun = '! grep -qs needs A.txt || test -e B.txt'";
    world.configure(&format!("{EACH_SLICE}{check}"));
    let needs = "[ $SLICE = B ] || [ $N -gt 2 ] || echo needs B >>A.txt";
    world.role("builder", &done(&format!("{WRITE}; {needs}")));
    world.cli(&["build", "../design.md", "--to", "pr", "--approve", "design,push,pr"]).exits(3);
    let again = world.answer("land", "approve").exits(3).says("This slice of the change");
    assert!(!again.out.contains("+needs") && world.git("ls-remote origin 'munjigi/*'").is_empty());
    world.answer("land", "approve").exits(0);
    assert_eq!(pulls(&hub), "pr-A>main pr-B>main");
    assert_eq!(world.git(&format!("show {}:A.txt", branch(&world, "A"))), "built");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn the_delivery_question_gives_a_stack_even_from_a_fork_and_after_a_checkpoint() {
    let mut world = World::team(&["doubt", "shell"], &[], &[]);
    let hub = Hub::for_world(&mut world);
    let size = json!({"surfaces": ["add.sh"], "repositories": 1, "several_pull_requests": true});
    world.role("interviewer", &say(&json!({"status": "clear", "size": size})));
    let plan = |id, why| json!({"id": id, "edits": [{"path": format!("{id}.txt"), "change": "Add."}], "after_reason": why});
    let design = with(synthesis(&[]), slices(&[("A", &[]), ("B", &["A"])]));
    let plans = json!({"slice_plans": [plan("A", ""), plan("B", "It reads A.")]});
    world.role("architect", &say(&with(design, plans)));
    world.commit(&[("add.sh", FIXED)]).git("push -q origin main");
    let fork = hub.fork(&world, VIEWER);
    world.git(&format!("remote rename origin upstream && git remote add origin {fork}"));
    world
        .crew(&[with(spec("B", &["A"]), json!({"covered_by": "C66"}))])
        .role("builder", &submit(WRITE, json!({})));

    world.cli(&["run", "#12", "--tier", "team", "--approve", "land,push,pr"]).exits(3);
    for (kind, option) in
        [("delivery", "1"), ("delivery", "2"), ("delivery", "1"), ("roster", "approve")]
    {
        world.answer(kind, option).exits(3);
    }
    assert_has(&world.prompts("architect")[0], "Each slice becomes a pull request of its own");
    upgrade(&world).exits(3).says("B, on A, as far as a pull request");
    world.answer("design", "approve").exits(0);
    assert_eq!((pulls(&hub), world.calls("qa")), ("pr-A>main pr-B>main".into(), 1));
    assert_has(&hub.state().pulls[&8].issue.body, "also shows the commits of the parts");
    let openings =
        Vec::from_iter(hub.state().pulls.values().map(|it| it.issue.body[..11].to_owned()));
    assert_eq!(openings, ["Part of #12", "Closes #12."]);
    let designs = |slice| world.git(&format!("ls-tree -r {} docs", branch(&world, slice)));
    assert!(designs("A").is_empty() && !designs("B").is_empty());
}
