//! Turns and checks on workers, through a real Temporal server.

use std::collections::BTreeSet;
use std::env;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::slices::WRITE;
use crate::support::workers::{ON_WORKERS, Server, free_address};
use crate::support::*;

const WAIT: &str = "touch $TRACE/waiting; until [ -e $TRACE/go ]; do sleep 0.05; done";

fn refs_on_the_remote(world: &World) -> String {
    world.git("-C ../exchange.git for-each-ref")
}

fn wait_for_placements(world: &World, kind: &str, holds: impl Fn(&[(Value, String)]) -> bool) {
    wait_until(kind, || holds(&world.placements(kind)));
}

fn is_build(key: &Value) -> bool {
    key["stage"] == "build" && key["path"][0].as_str().is_some_and(|it| it.starts_with("build"))
}

#[test]
#[ignore = "needs temporal; run scripts/test"]
fn four_slices_on_two_workers_outlive_one_and_land_the_tree_of_a_local_run() {
    let slices = ["A", "B", "C", "D"].map(|id| (id, ""));
    let local = World::sliced(&slices);
    local.build().exits(0);

    let world = World::sliced(&slices);
    let server = Server::start(&world);
    world.move_agents_to_workers(&(world.workers_table(&server.address) + "silence_seconds = 8"));
    // Each transcript is too large for a payload.
    let work = format!("seq 20000; echo half >$SLICE.txt; touch $TRACE/at-$SLICE; {WAIT}; {WRITE}");
    world.role("builder", &done(&work));
    let mut workers =
        Vec::from(["one", "two"].map(|it| (it, world.start_worker(&server.address, it))));
    let mut engine = world.spawn(&BUILD);
    slices.iter().for_each(|(id, _)| world.wait_for(&format!("at-{id}")));
    wait_for_placements(&world, "began", |all| {
        all.iter().filter(|it| is_build(&it.0)).count() == 4
    });
    let building =
        Vec::from_iter(world.placements("began").into_iter().filter(|it| is_build(&it.0)));
    let victim = building[0].1.clone();
    workers.retain(|(name, _)| *name != victim);
    wait_for_placements(&world, "lost", |all| !all.is_empty());
    world.write("../trace/go", "");
    assert!(engine.wait().unwrap().success());

    assert_eq!(world.git("rev-parse main^{tree}"), local.git("rev-parse main^{tree}"));
    let lost = Vec::from_iter(building.iter().filter(|(_, worker)| *worker == victim).cloned());
    let logged = world.placements("lost");
    assert!(logged.len() == lost.len() && lost.iter().all(|it| logged.contains(it)), "{logged:?}");
    assert_eq!(world.calls("builder"), 4 + lost.len());
    assert_eq!(world.status()["calls"], 8 + lost.len());
    world.cli(&["log"]).says(&format!("the worker {victim} was lost")).says("paid for again");
    world.cli(&["verify"]).exits(0);

    let survivor = workers[0].0;
    let receipt = world.git("log -1 --format=%B main");
    for check in ["C65", "C66", "C67", "C68"] {
        assert_has(&receipt, &format!("Munjigi-Worker: {check} {survivor}\n"));
    }
    world.cli(&["verify", "main"]).exits(0).says(&format!("on {survivor}"));
    assert_eq!(refs_on_the_remote(&world), "");
    assert!(!world.root.join("home/.local/state/munjigi/trees/warm").exists());
    let held = format!("ls ../{survivor}/.local/state/munjigi/trees/*/ | grep -c '^parts'; true");
    wait_until("the trees to be given back", || world.sh(&held) == "0");
}

/// The tests that have an agent claim what is not so, as they are, with a worker taking the steps.
#[test]
#[ignore = "needs temporal; run scripts/test"]
fn false_work_is_caught_on_a_worker_too() {
    let scenarios = [
        "building::a_false_done_is_caught_and_the_builder_gets_the_output",
        "building::an_ignored_file_cannot_make_a_check_pass",
        "building::nothing_in_an_agents_git_folder_is_run",
        "building::one_check_cannot_change_what_the_next_one_sees",
        "building::a_reviewers_edits_count_for_nothing",
        "left_out::a_file_in_a_folder_that_a_check_makes_is_named_and_the_checks_own_are_not",
        "misbehaviour::an_edited_test_lands_nothing::claude_code",
        "misbehaviour::stray_writes_and_commits_are_refused::claude_code",
        "proof::an_exit_code_of_zero_is_no_pass_unless_the_red_test_is_reported_as_passed",
        "proof::what_a_rejected_round_left_in_a_cache_does_not_pass_the_final_checks",
        "weakening::an_outdated_expectation_is_shown_with_both_texts_and_no_flag_answers_that_gate",
    ];
    let mut tests = Command::new(env::current_exe().unwrap());
    tests.env(ON_WORKERS, "1").args(["--include-ignored", "--exact"]).args(scenarios);
    Ran::of(&mut tests).exits(0).says(&format!("{} passed", scenarios.len()));
}

#[test]
#[ignore = "needs temporal; run scripts/test"]
fn a_turn_on_a_worker_is_shown_steered_and_joined_after_a_kill() {
    let world = World::new();
    let server = Server::start(&world);
    world.move_agents_to_workers(&world.workers_table(&server.address));
    let _worker = world.start_worker(&server.address, "far");
    let turn = |then: &str| {
        format!("echo \"# $N\" >>add.sh; echo working on $N; touch $TRACE/at-$N; {then}")
    };
    let last =
        done(&format!("{WAIT}; echo 'echo $(($1 + $2))' >>add.sh; sed -i /^echo.0/d add.sh"));
    world.role("builder", &turn(&format!("[ $N = 3 ] || sleep 600\n{last}")));
    let is_at_work = |call: u32| {
        world.wait_for(&format!("at-{call}"));
        let doing = "cat .git/munjigi/runs/*/doing-* 2>&1; true";
        wait_until("the progress", || world.sh(doing).contains(&format!("working on {call}")));
    };

    let mut engine = world.spawn(&BUILD);
    is_at_work(1);
    world.cli(&["status"]).says("builder on far");
    world.cli(&["say", "--now", "Keep it POSIX"]).exits(0);
    is_at_work(2);
    assert_has(&world.prompts("builder")[1], "- Keep it POSIX");
    world.sh(&format!("kill -INT {}", engine.id()));
    engine.wait().unwrap();
    assert_eq!(world.status()["state"], "interrupted");
    assert_has(&world.git("log -p --branches=munjigi"), "+# 2");
    assert_eq!(refs_on_the_remote(&world), "");

    let mut engine = world.spawn(&["resume"]);
    is_at_work(3);
    engine.kill().and_then(|()| engine.wait()).unwrap();
    world.write("../trace/go", "");
    world.cli(&["resume"]).exits(0);
    assert_eq!(world.git("show main:add.sh"), format!("# 1\n# 2\n# 3\n{}", FIXED.trim_end()));
    assert_eq!((world.calls("builder"), world.rejections()), (3, 0));
    assert_eq!(world.status()["calls"], 4);
}

#[test]
#[ignore = "needs temporal; run scripts/test"]
fn a_budget_stops_a_turn_on_a_worker_and_so_does_an_abort_after_a_kill() {
    let world = World::new();
    let server = Server::start(&world);
    let table = world.workers_table(&server.address);
    world.move_agents_to_workers(&table).write("../short.toml", "[limits.step]\nseconds = 1");
    let _worker = world.start_worker(&server.address, "far");
    world.role("builder", "echo \"# $N\" >>add.sh; touch $TRACE/at-$N; sleep 600");
    world
        .cli(&[&BUILD[..], &["--config", "../short.toml"]].concat())
        .exits(3)
        .says("a budget is used up");
    world.question("budget");

    let mut engine = world.write("../long.toml", "").spawn(&["resume", "--config", "../long.toml"]);
    world.wait_for("at-2");
    engine.kill().and_then(|()| engine.wait()).unwrap();
    world.cli(&["abort"]).exits(0);
    assert_has(&world.git("log -p --branches=munjigi"), "+# 2");
    assert_eq!(refs_on_the_remote(&world), "");
}

#[test]
#[ignore = "needs temporal; run scripts/test"]
fn what_is_missing_is_said_and_a_worker_keeps_to_its_own_settings() {
    let mut world = World::new();
    let address = free_address();
    world.write("munjigi.toml", &format!("[workers]\ntemporal = '{address}'"));
    // In the folder that cargo builds in, the other program is beside it.
    world.sh(&format!("cp '{BINARY}' ../alone"));
    let refused = Ran::of(world.program(world.root.join("alone")).args(BUILD));
    refused.exits(2).says("munjigi-temporal is not installed");
    let table = world.workers_table(&address) + "silence_seconds = 2\n";
    world.build().exits(2).says("there is none");
    world.git("remote add origin https://me:hunter2@git.invalid/open/app");
    world.build().exits(2).says("whoever can read https://git.invalid/open/app would see");
    world.git("remote set-url origin ../exchange.git");
    world.build().exits(3);
    assert_has(&world.question_text("config"), "workers.temporal");
    world.cli(&["abort"]).exits(0);
    assert_eq!(refs_on_the_remote(&world), "");

    // The run asks for more than the worker gives: another program, a folder, a secret and no sandbox.
    let wide = world.root.join("wide");
    let asked = format!(
        "{table}[sandbox]\nmode = 'off'\nwrite = [{wide:?}]\n[project]\nenv = ['DEPLOY_TOKEN']\n\
         [agents.scripted]\nkind = 'command'\ncommand = ['touch', '{}/ran']\nenv = ['OTHER_TOKEN']\n",
        wide.display()
    );
    world.sh("rm munjigi.toml; mkdir ../wide");
    world.move_agents_to_workers(&asked);
    world.write(".claude/skills/sums/SKILL.md", "---\ndescription: Sums\n---\nSee table.txt.");
    world.write(".claude/skills/sums/table.txt", "2 + 3 = 5");
    let skill = r#"$(grep -o '/[^ ]*/my app/.claude/skills/sums/SKILL.md' $REQUEST)"#;
    let look = format!(
        "touch {wide:?}/x; {{ env; cat ~/.config/temporalio/*; skill={skill}; cat \"${{skill%SKILL.md}}table.txt\"; }} >$TRACE/seen"
    );
    world.role("builder", &done(&format!("{look}; {FIX}")));
    world.build().exits(1).says(&format!("the Temporal server at {address} cannot be used"));
    let server = Server::at(&world, address).unwrap();
    world.cli(&["resume"]).exits(1).says("no worker is connected").says("munjigi-temporal worker");

    let secrets = [("DEPLOY_TOKEN", "first-hunter2"), ("OTHER_TOKEN", "second-hunter2")];
    world.env.extend(secrets.map(|(name, value)| (name, value.into())));
    world.write("../far/.config/temporalio/temporal.toml", "# third-hunter2");
    world.write("../patient.toml", "[workers]\nsilence_seconds = 15");
    let worker = world.start_worker(&server.address, "far");
    let resume = ["resume", "--config", "../patient.toml"];
    world.cli(&resume).exits(1).says("on the worker far: the checks need DEPLOY_TOKEN");
    assert_eq!(world.status()["calls"], 0);
    world.write("../patient.toml", "[workers]\nsilence_seconds = 15\n[project]\nenv = []");
    world.cli(&resume).exits(0);
    drop(worker);
    world.assert_landed();
    let seen = world.read("../trace/seen");
    assert!(
        seen.contains("WORKER=far") && seen.ends_with("2 + 3 = 5") && !seen.contains("hunter2"),
        "{seen}"
    );
    assert_eq!(world.sh("ls ../wide"), "");
}

/// Plays `munjigi-temporal dispatch` and the server: each step goes to a real `__work`, and `sed` may
/// alter what passes either way.
fn through(world: &World, down: &str, up: &str) {
    let done = r#"s/^{"done":{"id":\("[^"]*"\),\(.*\)}}$/{"id":\1,"state":{"done":{"attempt":{"worker":"far","lost":[]},\2}}}/p"#;
    let script = format!(
        "#!/bin/sh\nsed -u '{down}' | HOME='{root}/far' '{BINARY}' __work --config '{root}/worker.toml' | sed -un '{up};{done}'\n",
        root = world.root.display()
    );
    world.write("../bin/munjigi-temporal", &script).sh("chmod +x ../bin/munjigi-temporal");
}

#[test]
fn neither_side_believes_what_the_other_has_made_up() {
    let world = World::new();
    world.git("init -q --bare ../exchange.git && git remote add origin ../exchange.git");
    world.move_agents_to_workers("[workers]\ntemporal = 'localhost:1'");
    let hostile = world.root.join("trace/hostile.git");
    world.git(&format!("init -q --bare {hostile:?}"));
    let outside = format!(r#"s,"remote":"[^"]*","remote":"{}","#, hostile.display());
    through(&world, &outside, "");
    world.build().exits(1).says("it takes no work through");
    for down in [r#"s,"scope":","scope":"../,"#, r#"s,"slice\\":\\"A,&/../..,g"#] {
        through(&world, down, "");
        world.cli(&["resume"]).exits(1).says("the order is malformed");
    }
    let old = r#"{"failed":{"other_builds":[{"name":"old","build":"0.0.9"}]}}"#;
    through(
        &world,
        "",
        &format!(r#"s/^{{"done":{{"id":\("[^"]*"\).*/{{"id":\1,"state":{old}}}/p"#),
    );
    world.cli(&["resume"]).exits(1).says("every worker has another version: old (0.0.9)");
    let tree = world.git("rev-parse main^{tree}");
    through(&world, "", &format!(r#"s/\(written[^}}]*tree\\":\\"\)[0-9a-f]*/\1{tree}/"#));
    world.cli(&["resume"]).exits(1).says("does not fit its step");
    world.assert_nothing_landed();
    through(&world, "", "");
    world.cli(&["resume"]).exits(0);
    world.assert_landed();
}

#[test]
fn what_is_large_goes_through_git_and_a_worker_has_its_own_secrets_and_memory() {
    let world = World::new();
    world.git("init -q --bare ../exchange.git && git remote add origin ../exchange.git");
    let project =
        "[project]\ncopy = ['local.sh']\n[checks.own]\nrun = 'cat local.sh; grep -q far local.sh'";
    world.move_agents_to_workers(&format!("[workers]\ntemporal = 'localhost:1'\n{project}"));
    let long = "Keep it short. ".repeat(20_000);
    world.design(&format!("{DESIGN}\n## Approach\n{long}")).write("local.sh", "near");
    let answer = json!({"status": "done", "summary": "Done.", "padding": long});
    world.write("../trace/answer", &answer.to_string());
    world.role(
        "builder",
        &format!("{FIX}; echo $N >>notes.md; [ $N != 1 ] || rm notes.md; cat $TRACE/answer"),
    );
    let keep = |name: &str| format!("w {}", world.root.join(name).display());
    through(&world, &keep("down"), &format!("{}\n", keep("up")));
    let place = "far/.local/state/munjigi/worker-files/my app/local.sh";
    world.build().exits(1).says("the checks need local.sh").says(place);
    world.write(&format!("../{place}"), "API_TOKEN=far-hunter2-hunter2\n");
    world.cli(&["resume"]).exits(0);
    world.assert_landed();

    assert!(world.prompts("builder")[0].len() > long.len());
    for lines in ["../down", "../up"].map(|file| world.read(file)) {
        assert!(lines.contains("in_git") && lines.lines().all(|line| line.len() < 256 << 10));
        assert!(!lines.contains("hunter2"));
    }
    world.cli(&["fix", "Add notes", "--approve", "land"]).exits(0).says("in an earlier run");
}

#[test]
fn a_worker_has_a_lasting_name_that_no_other_home_has() {
    let world = World::new();
    let name_in = |home: &str| {
        let mut command = world.program(BINARY);
        command.arg("__work").env("HOME", world.root.join(home));
        let mut worker = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let start = json!({"start": {"id": "x", "build": "", "worker": null, "order": 1}});
        writeln!(worker.stdin.as_ref().unwrap(), "{start}").unwrap();
        let lines = BufReader::new(worker.stdout.take().unwrap()).lines().take(2);
        let lines = Vec::from_iter(lines.map(|line| line.unwrap().parse::<Value>().unwrap()));
        assert_has(&lines[1]["done"].to_string(), "malformed");
        assert!(worker.wait().unwrap().success());
        lines[0]["ready"]["name"].to_string()
    };
    assert_eq!(BTreeSet::from(["a", "a", "b"].map(name_in)).len(), 2);
    world.cli(&["__work", "--name", "../x"]).exits(2).says("cannot be named");
}
