//! From findings and corrections to rules.

use serde_json::{Value, json};

use crate::support::screen::Screen;
use crate::support::*;

/// A fix of `file` whose reviewer first finds `problem`.
fn fix_with_finding(world: &World, request: &str, file: &str, problem: &str) -> Ran {
    let mut finding = failed(problem);
    finding["findings"][0]["file"] = json!(file);
    finding["findings"][0]["fix"] = json!("Put each in double quotes.");
    world.role("builder", &done(&format!("echo \"# $N\" >>{file}")));
    let first =
        format!("case $STEP in build/*/1/*) {};; *) {};; esac", say(&finding), say(&passed()));
    world.role("reviewer", &first).cli(&["fix", request, "--approve", "land"]).exits(0)
}

fn proposals(world: &World) -> Vec<Value> {
    world.cli(&["learn", "--json"]).exits(0).json()["proposals"].as_array().unwrap().clone()
}

pub(crate) fn twice(world: &World) -> String {
    fix_with_finding(
        world,
        "tidy the sums",
        "add.sh",
        "Shell variables in add.sh are left unquoted.",
    );
    assert_eq!(proposals(world), [] as [Value; 0]);
    fix_with_finding(
        world,
        "greet the user",
        "hello.sh",
        "an unquoted shell variable splits the name",
    )
    .says("`munjigi learn` proposes a rule");
    proposals(world)[0]["id"].as_str().unwrap().to_owned()
}

#[test]
fn a_finding_in_two_runs_becomes_a_rule_for_the_third_once_the_person_accepts_it() {
    let world = World::new();
    let id = twice(&world);
    assert_eq!(world.calls("builder") + world.calls("reviewer"), 8, "learning calls no agent");
    world.cli(&["learn"]).says("in add.sh").says("are left unquoted").says("splits the name");
    assert!(!world.cli(&["facets", "show", "builder"]).out.contains("double quotes"));
    world.cli(&["learn", "accept", "nope"]).exits(2).says(&id);
    Ran::of(world.program(BINARY).args(["learn", "accept", &id]).env("MUNJIGI_STEP", "x")).exits(2);

    let mut screen = Screen::start(&world, BINARY, &["learn"]);
    screen.shows("this has come up 2 times");
    screen.asks("Enter leaves it for later").types("accept");
    screen.shows("from now on have the rule");
    screen.exits(0);

    world.role("builder", &done(FIX)).role("reviewer", &say(&passed())).cli(&FIX_IT).exits(0);
    assert_has(
        world.prompts("builder").last().unwrap(),
        "What mends it: Put each in double quotes.",
    );
    world.assert_landed();
}

#[test]
fn a_rejected_proposal_does_not_come_back_and_other_findings_make_none() {
    let world = World::new();
    world.cli(&["learn", "reject", &twice(&world)]).exits(0);
    fix_with_finding(&world, "count", "count.sh", "The shell variables are unquoted.");
    fix_with_finding(&world, "sort", "sort.sh", "The temporary file is never removed.");
    assert_eq!(proposals(&world), [] as [Value; 0]);
    assert!(!world.repo.join(".munjigi").exists());
    world.cli(&["learn", "drafts"]).says("never removed");
}

#[test]
fn a_correction_given_twice_is_proposed_in_the_persons_words() {
    let world = World::new();
    world.role("builder", &done(&format!("{FIX}\necho \"# $N\" >>add.sh")));
    world.build_to_land_gate();
    world.answer("land", "back: Keep to POSIX sh, no bashisms").exits(3);
    world.answer("land", "back: again: no bashisms, POSIX sh only").exits(3);
    world.answer("land", "approve").exits(0);
    let proposal = proposals(&world).remove(0);
    assert_eq!(
        json!([proposal["rule"], proposal["roles"]]),
        json!(["again: no bashisms, POSIX sh only", ["builder"]])
    );
    world
        .cli(&["learn", "accept", proposal["id"].as_str().unwrap(), "--rule", "Write POSIX sh."])
        .exits(0);
    world.cli(&["facets", "show", "builder"]).says("Write POSIX sh.");
    assert!(!world.cli(&["facets", "show", "architect"]).out.contains("POSIX"));
}

#[test]
fn a_later_design_is_told_of_related_runs_only_even_if_their_archive_is_gone() {
    let world = World::new();
    fix_with_finding(&world, "make add.sh print sums", "add.sh", "Negative numbers overflow.");
    fix_with_finding(&world, "greet the user", "hello.sh", "The greeting is rude.");
    world.sh("for file in .git/munjigi/runs/*/taught.json; do echo '{' >\"$file\"; done");
    world.cli(&["design", "add.sh must print the sums of three numbers"]).exits(3);
    let prompt = world.prompts("architect").remove(0);
    for part in [
        "Done: make add.sh print sums (add.sh)",
        "Negative numbers overflow.",
        "the request outranks them",
    ] {
        assert_has(&prompt, part);
    }
    assert!(!prompt.contains("greet"));
}

#[test]
fn a_sensor_with_three_cases_is_proposed_for_blocking_and_blocks_only_once_accepted() {
    let world = World::new();
    world.write("munjigi.toml", "# ours\nlanguage = 'en'\n").cli(&["install"]).exits(0);
    let edit = json!({"hook_event_name": "PreToolUse", "session_id": "s", "cwd": world.repo,
        "tool_name": "Write", "tool_input": {"file_path": world.repo.join("add.sh"), "content": ""}});
    world.write("../edit.json", &edit.to_string());
    let hook = || world.sh(&format!("'{BINARY}' hook claude <../edit.json"));
    for seen in 0..3 {
        assert_eq!((proposals(&world).len(), hook().as_str()), (0, ""), "after {seen}");
    }
    world.cli(&["learn"]).says("unread_edit: 3 times").says("│ add.sh");
    world.cli(&["learn", "accept", "unread_edit"]).exits(0);
    assert_has(&hook(), "read add.sh before you change it");
    assert_eq!(
        world.read("munjigi.toml"),
        "# ours\nlanguage = 'en'\n\n[guard.sensors]\nunread_edit = \"block\"\n"
    );
    world.cli(&["verify"]).exits(0);
}

#[test]
fn asking_for_a_finding_to_be_mended_is_not_a_second_case_of_it() {
    let (world, mut review) = (World::new(), failed("The shell variables are unquoted."));
    (review["verdict"], review["findings"][0]["severity"]) = (json!("pass"), json!("minor"));
    world.role("reviewer", &first_then(&say(&review), &say(&passed())));
    world.role("builder", &done(&format!("{FIX}\necho \"# $N\" >>add.sh")));
    world.cli(&FIX_IT[..4]).exits(3);
    world.answer("land", "back: Yes, the shell variables are unquoted.").exits(3);
    world.answer("land", "approve").exits(0);
    assert_eq!(proposals(&world), [] as [Value; 0]);
}
