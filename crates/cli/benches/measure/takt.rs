//! Start-up, a small change and one more step, against takt with its mock provider.

use std::fs;

use serde_json::{Value, json};

use crate::engine::{CHECK, ROUNDS, assert_rounds, broken_sum};
use crate::table::{Figure, Unit, print_row};
use crate::world::{Program, World};

const REQUEST: &str = "Make add.sh add";
const SETTINGS: &str = "provider: mock\nnotification_sound: false\nanalytics:\n  enabled: false\n";
/// The one that does as many turns as `munjigi fix`.
const TWO_STEPS: &str = "../takt.yaml";
/// The smallest general workflow that takt comes with.
const BUILT_IN: &str = "default-mini";
/// The numbers of the reviewer's rules. In the built-in workflow, too, the first rule leads on.
const APPROVED: usize = 1;
const REJECTED: usize = 2;

#[derive(Clone, Copy)]
struct Outcome {
    figure: f64,
    calls: f64,
}

type Measure = fn(&Program<'_>) -> f64;
const SECONDS: Measure = |program| program.seconds();
const MEBIBYTES: Measure = |program| program.mebibytes();

pub(crate) fn compare() {
    let world = World::new();
    let programs = [world.munjigi(&["--version"]), takt(&world, &["--version"])];
    let [ours, theirs] = Figure::in_turn(Unit::Seconds, 9, || programs.each_ref().map(SECONDS));
    print_row("takt", "start-up", &ours, "takt", &theirs);

    let small_change = |measure| {
        let built_in = workflow(BUILT_IN, &[APPROVED; 5], measure);
        [fix(1, measure), review_loop(1, measure), built_in]
    };
    let print_rows = |what, [ours, two_steps, built_in]: [Figure; 3]| {
        print_row("takt", what, &ours, "takt, two steps", &two_steps);
        print_row("takt", what, &ours, &format!("takt, `{BUILT_IN}`"), &built_in);
    };
    let figures = |unit, times, measure| {
        Figure::in_turn(unit, times, || small_change(measure).map(|outcome| outcome.figure))
    };
    print_rows("a small change", figures(Unit::Seconds, 5, SECONDS));
    print_rows("its peak memory", figures(Unit::Mebibytes, 3, MEBIBYTES));
    let calls = small_change(SECONDS).map(|outcome| Figure::of(Unit::Count, [outcome.calls]));
    print_rows("its calls to an agent", calls);

    let [ours, theirs] = Figure::in_turn(Unit::Seconds, 3, || [fix, review_loop].map(per_step));
    print_row("takt", "one more step", &ours, "takt, two steps", &theirs);
}

/// The difference between a long run and a short one leaves out what a run does only once.
fn per_step(run: fn(usize, Measure) -> Outcome) -> f64 {
    (run(ROUNDS, SECONDS).figure - run(1, SECONDS).figure) / (2 * (ROUNDS - 1)) as f64
}

fn fix(rounds: usize, measure: Measure) -> Outcome {
    let world = broken_sum(rounds);
    let options = ["--check", CHECK, "--config", "../config.toml", "--approve", "land"];
    let figure = measure(&world.munjigi(&[&["fix", REQUEST], &options[..]].concat()));
    assert_rounds(&world, rounds);
    // It fails unless the change has landed.
    world.start("sh", &["-c", CHECK]).output();
    Outcome { figure, calls: world.turns().len() as f64 }
}

fn review_loop(rounds: usize, measure: Measure) -> Outcome {
    workflow(TWO_STEPS, &[vec![REJECTED; rounds - 1], vec![APPROVED]].concat(), measure)
}

/// Each verdict is given in the form that takt asks for first, so it never has to ask again.
fn workflow(name: &str, verdicts: &[usize], measure: Measure) -> Outcome {
    let world = broken_sum(1);
    world.write("takt.yaml", include_str!("takt.yaml"));
    let answer =
        |rule| json!({"persona": "conductor", "content": "", "structured_output": {"step": rule}});
    let scenario = Value::from_iter(verdicts.iter().map(answer));
    let scenario = world.write("scenario.json", &scenario.to_string());
    let options = ["--pipeline", "--skip-git", "--quiet", "--workflow", name, "--task", REQUEST];
    let figure = measure(&takt(&world, &options).env("TAKT_MOCK_SCENARIO", &scenario));

    let log = session_log(&world);
    assert_eq!(log.last().unwrap()["type"], "workflow_complete");
    let judgments = log.iter().filter(|entry| entry["type"] == "phase_judge_stage").count();
    assert_eq!(judgments, verdicts.len());
    // The third phase is the judgment, which makes no call in a step with only one rule.
    let is_turn = |entry: &&Value| entry["type"] == "phase_start" && entry["phase"] != 3;
    Outcome { figure, calls: (log.iter().filter(is_turn).count() + judgments) as f64 }
}

fn takt<'a>(world: &'a World, arguments: &[&str]) -> Program<'a> {
    world.write("home/.takt/config.yaml", SETTINGS);
    world.rival("takt/bin/takt", arguments).env("NO_UPDATE_NOTIFIER", "1")
}

fn session_log(world: &World) -> Vec<Value> {
    let first_in = |folder| fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    let log = first_in(first_in(world.path("repo/.takt/runs")).join("logs"));
    let log = fs::read_to_string(log).unwrap();
    log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
