//! Random designs, built with random luck in a random order. The seed is fixed; `PROPTEST_CASES`
//! runs more. Builds are dear, so each is held to every property: `rules` has those of a log, and
//! `sitting` sees to it that a run ends or asks, and that replay decides alike.

mod agents;
mod case;
mod log;
mod person;
mod repo;
mod rules;
mod sitting;
mod steps;

use std::cell::RefCell;
use std::collections::BTreeSet;

use munjigi_protocol::{Ending, Tier};
use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};

use self::case::{Case, cases};
use self::log::{Event, Log};
use self::repo::Repo;
use self::sitting::Sitting;

/// What the cases must come to, or the properties would say little.
const REACHED: [&str; 15] = [
    "a landing",
    "three builders",
    "building ahead of Merge after",
    "a granted file amid builders",
    "a question amid turns",
    "a recall amid turns",
    "a crash amid turns",
    "a baseline amid turns",
    "a kept slice",
    "a conflict",
    "a parked dependant",
    "agent_failed",
    "blocked",
    "needs_files",
    "stuck",
];

#[test]
fn any_design_is_built_by_the_rules() {
    hold(Tier::Quick, 36, &REACHED);
}

#[test]
fn any_design_is_built_by_the_rules_in_a_team() {
    hold(Tier::Team, 14, &["a landing", "a question amid turns", "an arbiter", "a brainstormer"]);
}

fn hold(tier: Tier, count: u32, to_reach: &[&str]) {
    let mut runner = TestRunner::new(contextualize_config(Config {
        cases: count,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    }));
    let reached = RefCell::new(BTreeSet::new());
    let outcome = runner.run(&cases(tier), |case| {
        reached.borrow_mut().extend(try_out(&case));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    for wanted in to_reach {
        assert!(reached.borrow().contains(wanted), "no case comes to {wanted}");
    }
}

fn try_out(case: &Case) -> BTreeSet<&'static str> {
    let repo = Repo::default();
    let (log, ending) = build(case, &repo, Log::default(), "first");
    let mut reached = rules::check(case, &repo, &log, ending.as_ref());

    let length = log.events.len();
    let (again, same) = Sitting::new(case, &repo, log.cut(length), case.dice).play();
    let new = Vec::from_iter(again.events[length + 1..].iter().map(|(key, _)| key));
    assert!(new.is_empty(), "replay goes on to {new:?}");
    assert_eq!(same, ending);

    // Most of a real run's time goes in turns, so half of the crashes do too.
    let is_anywhere = case.dice.roll("anywhere", 2) == 0;
    let is_turn = |events: &usize| matches!(log.events[events - 1].1, Event::Began(_));
    let cuts = Vec::from_iter((1..=length).filter(|events| is_anywhere || is_turn(events)));
    let (log, ending) = build(case, &repo, log.cut(*case.dice.pick("crash", &cuts)), "second");
    reached.extend(rules::check(case, &repo, &log, ending.as_ref()));
    reached
}

/// Resumes the run for as long as the person may yet answer.
fn build(case: &Case, repo: &Repo, mut log: Log, name: &str) -> (Log, Option<Ending>) {
    let mut timing = case.dice;
    loop {
        timing = timing.other(name);
        let ending;
        (log, ending) = Sitting::new(case, repo, log, timing).play();
        if ending.is_some() || log.open.keys().all(|key| person::is_ignored(case, key)) {
            return (log, ending);
        }
        rules::check(case, repo, &log, None);
    }
}
