//! The words that flags take, each with its value and its help.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use munjigi_guard::{Closing, Host, Profile, TaskKind};
use munjigi_protocol::{FollowupKind, Gate, Lens, Moment, Reach, Role, Tier};

pub(super) fn tier() -> impl TypedValueParser<Value = Tier> {
    one_of(&[
        ("auto", Tier::Auto, "Quick, but `run` and `design` offer a team for wide or risky work"),
        ("quick", Tier::Quick, "One architect, and a builder and a reviewer for each slice"),
        ("team", Tier::Team, "A debated design, several reviewers, and QA"),
    ])
}

pub(super) fn gate() -> impl TypedValueParser<Value = Gate> {
    one_of(&[
        ("design", Gate::Design, ""),
        ("land", Gate::Land, ""),
        ("push", Gate::Push, ""),
        ("pr", Gate::PullRequest, ""),
        ("replies", Gate::Replies, ""),
        ("merge", Gate::Merge, ""),
        ("deploy", Gate::Deploy, ""),
    ])
}

pub(super) fn cutpoint() -> impl TypedValueParser<Value = Reach> {
    one_of(&[
        ("commit", Reach::Commit, "Land on the branch that the run started from"),
        ("branch", Reach::Branch, "Commit on a branch of its own"),
        ("push", Reach::Push, "Push that branch"),
        ("pr", Reach::PullRequest, "Open a pull request"),
        ("merge", Reach::Merge, "Merge it"),
        ("deploy", Reach::Deploy, "Run the design's Apply commands"),
    ])
}

pub(super) fn followup_kind() -> impl TypedValueParser<Value = FollowupKind> {
    one_of(&[
        ("question", FollowupKind::Question, "An agent answers, and nothing changes"),
        ("tweak", FollowupKind::Tweak, "A small change: one builder call and one review"),
        ("bug", FollowupKind::Bug, "A design with a failing test, then the build"),
        ("change", FollowupKind::Change, "A design, then the build"),
        ("feature", FollowupKind::Feature, "An interview and a design, then the build"),
    ])
}

pub(super) fn agent_in_role(text: &str) -> Result<(Role, String), String> {
    let (role, agent) =
        text.split_once('=').ok_or("write it as ROLE=NAME, such as builder=codex")?;
    let roles = || Role::ALL.map(|role| munjigi_text::word(&role)).join(", ");
    let role = Role::named(role).ok_or_else(|| format!("the roles are {}", roles()))?;
    Ok((role, agent.to_owned()))
}

pub(super) fn dollars(text: &str) -> Result<f64, &'static str> {
    let amount = text.trim_start_matches('$').parse::<f64>().ok();
    amount.filter(|it| it.is_finite() && *it > 0.0).ok_or("write an amount above 0, such as 20")
}

/// Whether uncommitted work is included.
pub(super) fn uncommitted() -> impl TypedValueParser<Value = bool> {
    one_of(&[("include", true, ""), ("leave", false, "")])
}

pub(super) fn moment() -> impl TypedValueParser<Value = Moment> {
    one_of(&[
        ("design", Moment::Design, ""),
        ("build", Moment::Build, ""),
        ("land", Moment::Land, ""),
    ])
}

pub(super) fn lens() -> impl TypedValueParser<Value = Lens> {
    one_of(&[
        ("correctness", Lens::Correctness, ""),
        ("security", Lens::Security, ""),
        ("design", Lens::Design, ""),
        ("edge-cases", Lens::EdgeCases, ""),
    ])
}

pub(super) fn profile() -> impl TypedValueParser<Value = Profile> {
    const LIGHT: &str =
        "Gates commits, pushes, installs, destructive commands, live targets and secrets";
    const STRICT: &str = "Takes every change through a task and its gates";
    one_of(&[("light", Profile::Light, LIGHT), ("strict", Profile::Strict, STRICT)])
}

pub(super) fn closing() -> impl TypedValueParser<Value = Closing> {
    one_of(&[("deferred", Closing::Deferred, ""), ("blocked", Closing::Blocked, "")])
}

pub(super) fn host() -> impl TypedValueParser<Value = Host> {
    PossibleValuesParser::new(Host::ALL.map(Host::name))
        .try_map(|name| Host::named(&name).ok_or("no such agent"))
}

pub(super) fn task_kind() -> impl TypedValueParser<Value = TaskKind> {
    PossibleValuesParser::new(TaskKind::NAMES).try_map(|name| name.parse::<TaskKind>())
}

fn one_of<T: Copy + Send + Sync>(
    rows: &'static [(&str, T, &str)],
) -> impl TypedValueParser<Value = T> {
    let words = rows.iter().map(|&(word, _, help)| match help {
        "" => PossibleValue::new(word),
        _ => PossibleValue::new(word).help(help),
    });
    PossibleValuesParser::new(words).try_map(move |given| {
        rows.iter().find(|(word, ..)| *word == given).map(|row| row.1).ok_or("no such value")
    })
}
