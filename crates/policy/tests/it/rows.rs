use munjigi_policy::{Capability, Row, analyse, failed_examples};
use serde::Deserialize;

#[derive(Deserialize)]
struct Guard {
    programs: Vec<Row>,
}

fn programs(rows: &str) -> Result<Vec<Row>, toml::de::Error> {
    toml::from_str(rows).map(|guard: Guard| guard.programs)
}

#[test]
fn the_row_in_the_manual_works() {
    let manual = include_str!("../../../../docs/reference/guard.md");
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let programs = programs(&example.replace("guard.programs", "programs")).unwrap();
    assert_eq!(failed_examples(&programs), [""; 0]);
    let needs = analyse("sudo ./bin/shipit --env prod release web", &programs).needs;
    assert_eq!(needs[0].capability, Capability::NetworkLiveTarget);
    assert_eq!(needs[0].targets, ["web"]);
}

#[test]
fn a_users_row_comes_first_and_leaves_the_others() {
    let row = "[[programs]]\nnames = ['git']\nsubcommands = ['up']\nneeds = ['git.push']";
    for line in ["git up", "git push"] {
        let needs = analyse(line, &programs(row).unwrap()).needs;
        assert!(needs.iter().any(|need| need.capability == Capability::GitPush), "{line}");
    }
}

#[test]
fn examples_that_do_not_hold_are_reported() {
    let row =
        "[[programs]]\nnames = ['a']\nneeds = []\nmust_match = ['b']\nmust_not_match = ['a c']";
    assert_eq!(
        failed_examples(&programs(row).unwrap()),
        ["the row for a must match `b`, but does not", "the row for a must not match `a c`"]
    );
}

#[test]
fn mistakes_in_a_row_are_refused() {
    for rest in ["needs = ['git']", "needs = []\nflag = ['-f']", ""] {
        assert!(programs(&format!("[[programs]]\nnames = ['a']\n{rest}")).is_err(), "{rest}");
    }
}
