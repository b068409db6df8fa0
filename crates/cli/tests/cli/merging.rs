//! Merging a pull request as its owner, whom GitHub would let through whatever its rules say.

use serde_json::json;

use crate::support::hub::Hub;
use crate::support::hub::checks::{CANCELLED, Job};
use crate::support::*;

/// A run that waits at its merge gate.
fn at_merge_gate(mut world: World) -> (World, Hub) {
    let hub = Hub::for_world(&mut world);
    world
        .cli(&["build", "../design.md", "--to", "merge", "--approve", "design,land,push,pr"])
        .exits(3);
    (world, hub)
}

fn answer_with_config(world: &World, kind: &str, option: &str, config: &str) -> Ran {
    world.cli(&["answer", world.question(kind)["id"].as_str().unwrap(), option]).exits(0);
    world.write("../other.toml", config).cli(&["resume", "--config", "../other.toml"])
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_merge_waits_for_a_required_check_that_nobody_has_reported_and_not_for_ever() {
    let (world, hub) = at_merge_gate(World::new());
    hub.state().require(&["ci"]);
    answer_with_config(&world, "merge", "approve", "limits.ci_seconds = 1")
        .exits(3)
        .says("have not ended in time: ci");

    hub.state().jobs = vec![Job::new("ci", &format!("exit {CANCELLED}"))];
    answer_with_config(&world, "not_green", "retry", "").exits(3).says("were cancelled");
    assert_eq!((hub.state().merged.len(), world.calls("builder")), (0, 1));

    hub.state().jobs = vec![Job::new("ci", "true")];
    hub.state().job_runs.clear();
    hub.state().states = vec!["unknown", "clean"];
    world.answer("not_green", "retry").exits(0).says("passed on GitHub: ci").says("Merged: ");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn what_neither_waiting_nor_a_builder_can_mend_is_said_and_nothing_is_merged() {
    let (world, hub) = at_merge_gate(World::new());
    hub.state().pulls.get_mut(&7).unwrap().issue.is_closed = true;
    world.answer("merge", "approve").exits(3).says("is closed");
    hub.state().pulls.get_mut(&7).unwrap().issue.is_closed = false;
    hub.state().jobs = vec![Job::new("ci", "false")];
    hub.state().require(&["ci"]);
    world.answer("not_green", "retry").exits(3).says("and so left alone: ci");
    world.answer("merge", "approve").exits(3).says("have failed there: ci");

    for (state, why) in [("draft", "is a draft"), ("novel", "`novel`")] {
        hub.state().states = vec![state];
        world.answer("not_published", "retry").exits(3).says(why);
    }
    assert_eq!((hub.state().merged.len(), world.calls("builder")), (0, 1));
    hub.state().states.clear();
    hub.state().rules.clear();
    world.answer("not_published", "retry").exits(0).says("Merged: ");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_squash_only_repository_gets_a_squash_that_keeps_the_receipt() {
    for world in [World::new(), World::sliced(&[("A", ""), ("B", "")])] {
        let (world, hub) = at_merge_gate(world);
        hub.state().forbidden = vec!["merge", "rebase"];
        world.answer("merge", "approve").exits(0);
        world.git("fetch -q");
        let title = hub.state().opened[0]["title"].as_str().unwrap().to_owned();
        assert_eq!(world.git("log --format=%s origin/main"), format!("{title} (#7)\nPrepare"));
        world.cli(&["verify", "origin/main"]).exits(0);
    }
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_chosen_method_that_the_rules_forbid_can_be_changed_on_resuming() {
    let world = World::new();
    world.configure("[delivery]\nmerge = 'squash'");
    let (world, hub) = at_merge_gate(world);
    hub.state().rules = vec![
        json!({"type": "required_linear_history"}),
        json!({"type": "pull_request", "parameters": {"allowed_merge_methods": ["merge", "rebase"]}}),
    ];
    world.answer("merge", "approve").exits(3).says("set `delivery.merge` to `rebase`");
    answer_with_config(&world, "not_published", "retry", "delivery.merge = 'rebase'").exits(0);
    assert_eq!(hub.state().merged[0]["merge_method"], "rebase");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_merged_pull_request_is_undone_once_it_has_been_pulled() {
    for forbidden in [vec![], vec!["merge", "rebase"]] {
        let (world, hub) = at_merge_gate(World::new());
        hub.state().forbidden = forbidden;
        world.answer("merge", "approve").exits(0);
        world.cli(&["undo"]).exits(2).says("pull");
        world.git("pull -q origin main");
        let merged = world.git("rev-parse HEAD");
        world.cli(&["undo"]).exits(0).says("revert");
        assert_eq!(world.read("add.sh"), BROKEN);
        assert_eq!(world.git("rev-parse HEAD^; git status --short"), merged);
        assert_eq!(world.git("-C ../remote.git rev-parse main"), merged);
    }
}
