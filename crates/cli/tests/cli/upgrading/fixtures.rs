//! Runs that release 0.1.0 left, each of which must open whole and go on.
//!
//! `fixtures/0.1.0/NAME.tar.gz` holds a repository, its remote, and what the release said of the
//! run. If a test fails, mend the code and not the fixture. To add one, run its test with
//! `MUNJIGI_RELEASED` set to a binary of that release.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use super::authors_calls;
use crate::support::team::{issue, spec, submit};
use crate::support::*;

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    /// The architect has written a draft, which has not come to the gate.
    MidDesign,
    Gate(&'static str),
    Pushed,
    Finished,
}

fn world_of(tier: &str) -> World {
    if tier == "quick" {
        return World::new();
    }
    let world = World::team(&["doubt", "shell"], &[], &[issue("What of fractions?")]);
    world.crew(&[spec("A", &[])]).role("builder", &submit(FIX, json!({})));
    world
}

fn usual_answer(question: &Value) -> &str {
    match question["kind"].as_str().unwrap() {
        "issue" => "1",
        "refine" => "done",
        "roster" | "design" | "land" | "push" => "approve",
        _ => panic!("the run asks {question:#}"),
    }
}

/// What `status` and `log` say that no release may change.
fn story(world: &World, binary: &Path) -> Value {
    let json = |command| Ran::of(world.program(binary).args([command, "--json"])).exits(0).json();
    let (status, log) = (json("status"), json("log"));
    let line = |it: &Value| json!([it["seq"], it["at"], it["event"]["type"]]);
    let questions =
        status["questions"].as_array().unwrap().iter().map(|it| [&it["id"], &it["kind"]]);
    json!({
        "status": (["run", "state", "calls", "ending", "branch", "slices"].map(|field| &status[field])),
        "questions": Vec::from_iter(questions),
        "events": Vec::from_iter(log.as_array().unwrap().iter().map(line)),
    })
}

fn write_fixture(released: &Path, tier: &str, stop: Stop, archive: &Path) {
    let world = world_of(tier);
    let cli = |arguments: &[&str]| Ran::of(world.program(released).args(arguments));
    world.sh("git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -q origin main");
    if stop == Stop::MidDesign {
        world.role("plan_reviewer", "exit 1");
    }
    let reach = if matches!(stop, Stop::Pushed | Stop::Gate("push")) { "push" } else { "commit" };
    let mut ran = cli(&["run", "make add.sh add", "--tier", tier, "--to", reach]);
    while ran.code == Some(3) {
        let question = cli(&["status", "--json"]).json()["questions"][0].clone();
        let kind = question["kind"].as_str().unwrap();
        let is_there = match stop {
            Stop::MidDesign => matches!(kind, "agent_failed" | "issue"),
            Stop::Gate(gate) => kind == gate,
            Stop::Pushed | Stop::Finished => false,
        };
        if is_there {
            break;
        }
        cli(&["answer", question["id"].as_str().unwrap(), usual_answer(&question)]).exits(0);
        ran = cli(&["resume"]);
    }
    if stop == Stop::Pushed {
        // As a kill just before the run's last event would leave it.
        world.sh("cd .git/munjigi/runs/*; rm -f head taught.json; sed '$d' events.jsonl >cut; mv cut events.jsonl");
    }
    world.write("../story.json", &story(&world, released).to_string());
    world.sh("rm -rf .git/hooks ../remote.git/hooks .git/munjigi/runs/*/trees");
    let mut tar = Command::new("tar");
    tar.args(["--owner=0", "--group=0", "--numeric-owner", "-czf"]).arg(archive);
    Ran::of(tar.args(["my app", "remote.git", "story.json"]).current_dir(&world.root)).exits(0);
}

/// Gives the kinds of the questions that were asked on the way to the end.
fn open_and_finish(tier: &str, stop: Stop, name: &str) -> (World, Vec<String>) {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cli/fixtures/0.1.0");
    let archive = folder.join(format!("{tier}-{name}.tar.gz"));
    if let Some(released) = std::env::var_os("MUNJIGI_RELEASED") {
        write_fixture(released.as_ref(), tier, stop, &archive);
    }
    let world = world_of(tier);
    // The design's text has less of an open issue than the team had said, so the lead looks into it.
    world.role("lead", &say(&json!({"issue": issue("What of fractions?")})));
    world.sh("rm -rf .git .gitignore ./*");
    Ran::of(
        Command::new("tar")
            .arg("-xzf")
            .arg(archive)
            .arg("--no-same-owner")
            .current_dir(&world.root),
    )
    .exits(0);
    let told: Value = serde_json::from_str(&world.read("../story.json")).unwrap();
    assert_eq!(story(&world, BINARY.as_ref()), told);
    world.cli(&["report", "--output", "-"]).exits(0).says("add.sh");
    assert_eq!(world.cli(&["list", "--json"]).json()["runs"][0]["state"], world.status()["state"]);
    let is_built = !matches!(stop, Stop::MidDesign | Stop::Gate("refine" | "design"));
    assert_eq!(world.cli(&["diff"]).exits(0).out.contains(&format!("+{FIXED}")), is_built);

    if stop == Stop::Gate("refine") {
        super::answer_only(&world, "refine", "done", "");
    }
    let (log, mut asked) = (world.sh("cat .git/munjigi/runs/*/events.jsonl"), Vec::new());
    // The job names the agents' folder as it was when the fixture was written.
    let resume = ["resume", "--config", "../home/.config/munjigi/config.toml"];
    while stop != Stop::Finished && world.cli(&resume).code == Some(3) {
        let question = world.status()["questions"][0].clone();
        let kind = question["kind"].as_str().unwrap();
        world.cli(&["answer", question["id"].as_str().unwrap(), usual_answer(&question)]).exits(0);
        asked.push(kind.to_owned());
    }
    let status = world.status();
    assert_eq!(status["state"], "done", "{status:#}");
    assert!(world.sh("cat .git/munjigi/runs/*/events.jsonl").starts_with(&log));
    world.cli(&["verify"]).exits(0);
    let result = status["ending"]["shipments"][0]["branch"].as_str().unwrap_or("main");
    world.cli(&["verify", result]).exits(0).says("log is here, and agrees");
    assert_eq!(world.git(&format!("show {result}:add.sh")), FIXED.trim_end());
    (world, asked)
}

#[test]
fn a_finished_run_tells_the_same_story_and_can_be_rewound() {
    for tier in ["quick", "team"] {
        let (world, _) = open_and_finish(tier, Stop::Finished, "finished");
        world.cli(&["verify", "HEAD", "--rerun"]).exits(0);
        world.git("reset -q --hard HEAD^");
        for (checkpoint, calls) in [("land", [0, 0, 0]), ("design", [0, 1, 1])] {
            let old = serde_json::from_str::<Value>(&world.read("../story.json")).unwrap();
            let old = old["status"][0].as_str().unwrap();
            let new = world.cli(&["rewind", old, "--to", checkpoint, "--json"]).exits(3).json();
            assert_eq!(new["questions"][0]["kind"], "land", "{tier}");
            assert_eq!(authors_calls(&world), calls, "{tier}");
        }
    }
}

#[test]
fn a_draft_is_reviewed_and_not_written_again() {
    let (world, asked) = open_and_finish("quick", Stop::MidDesign, "mid-design");
    assert_eq!(asked, ["design", "land"]);
    assert_eq!(["interviewer", "architect", "plan_reviewer"].map(|it| world.calls(it)), [0, 0, 1]);

    let (world, asked) = open_and_finish("team", Stop::MidDesign, "mid-design");
    assert_eq!(asked, ["issue", "design", "land"]);
    // The architect's one turn works the decision in.
    assert_eq!(["interviewer", "seat", "architect"].map(|it| world.calls(it)), [0, 0, 1]);
}

#[test]
fn the_design_gate_is_asked_again() {
    for tier in ["quick", "team"] {
        let (world, asked) = open_and_finish(tier, Stop::Gate("design"), "design-gate");
        assert_eq!(asked, ["design", "land"]);
        assert_eq!(authors_calls(&world), [0, 1, 1], "{tier}");
    }
}

#[test]
fn ending_the_refinement_approves_nothing_and_leads_to_the_design_gate() {
    let (world, asked) = open_and_finish("team", Stop::Gate("refine"), "refine");
    assert_eq!(asked, ["design", "land"]);
    assert_eq!((authors_calls(&world), world.calls("seat")), ([0, 1, 1], 0));
}

#[test]
fn at_the_land_gate_the_checks_run_again_and_no_author_is_paid() {
    for tier in ["quick", "team"] {
        let (world, asked) = open_and_finish(tier, Stop::Gate("land"), "land-gate");
        assert_eq!((asked, authors_calls(&world)), (vec!["land".to_owned()], [0; 3]), "{tier}");
        assert_has(&world.git("log -1 --format=%B"), "Munjigi-Check: C1 red-then-green");
        assert_eq!(world.git("branch --format='%(refname:short)'"), "main");
    }
}

#[test]
fn what_has_been_approved_or_pushed_is_not_done_again() {
    for tier in ["quick", "team"] {
        for (stop, name, gates) in
            [(Stop::Gate("push"), "push-gate", 1), (Stop::Pushed, "pushed", 0)]
        {
            let (world, asked) = open_and_finish(tier, stop, name);
            assert_eq!((asked, world.calls("reviewer")), (vec!["push".to_owned(); gates], 0));
            assert_eq!(authors_calls(&world), [0; 3]);
            let started = world.events("step_started");
            assert_eq!(started.iter().filter(|it| it["action"]["kind"] == "publish").count(), 1);
            assert_eq!(world.git("-C ../remote.git branch").lines().count(), 2);
        }
    }
}
