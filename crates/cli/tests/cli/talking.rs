//! Going on from a result: feedback, tweaks, another check and another agent.

use serde_json::json;

use crate::support::*;

#[test]
fn an_answer_can_resume_the_run_and_exits_as_resume_does() {
    let world = World::new();
    world.cli(&["build", "../design.md"]).exits(3);
    for (kind, exit) in [("design", 3), ("land", 0)] {
        let question = world.question(kind);
        world.cli(&["amend", "--check", "true"]).exits(2).says("only a fix");
        world.cli(&["answer", question["id"].as_str().unwrap(), "approve", "--resume"]).exits(exit);
    }
    world.assert_landed();
}

const WRONG: [&str; 2] = ["--check", r#"[ "$(sh add.sh 2 3)" = 6 ]"#];

#[test]
fn a_wrong_check_is_corrected_without_paying_for_the_work_again() {
    let world = World::new();
    world.fix(&WRONG).exits(3).says("Correct the check");
    let paid = world.calls("builder");
    world.cli(&["amend", "--check", " "]).exits(2);
    world.cli(&["amend", "--check", "true"]).exits(3).says("would prove nothing");
    world.answer("unsound_checks", "check: sh test.sh").exits(0);
    world.assert_landed();
    assert_eq!((world.calls("builder"), world.calls("reviewer")), (paid, 1));
    let receipt = world.git("log -1");
    assert_has(&receipt, r#"C1 red-then-green "sh test.sh""#);
    assert!(!receipt.contains("= 6"), "{receipt}");
}

#[test]
fn work_that_fails_the_new_check_goes_back_to_its_builder() {
    let world = World::new();
    let gives_up = say(&json!({"status": "blocked", "summary": "The check is wrong."}));
    world.role("builder", &first_then(&format!("echo 'echo 4' >add.sh; {gives_up}"), &done(FIX)));
    world.fix(&WRONG).exits(3);
    world.answer("blocked", "check: sh test.sh").exits(0);
    world.assert_landed();
    let prompt = &world.prompts("builder")[1];
    assert_has(prompt, "FAIL: got 4");
    assert!(!prompt.contains("= 6"), "{prompt}");
}

#[test]
#[ignore = "needs make; run scripts/test"]
fn a_project_check_that_the_fix_had_as_its_own_still_counts_under_another() {
    let world = World::new();
    world.install("make").commit(&[("Makefile", "test:\n\t! grep -q '[$$]1' add.sh\n")]);
    world.fix(&["--check", "make test"]).exits(3).says("would prove nothing");
    world.cli(&["amend", "--check", "sh test.sh"]).exits(3);
    assert_has(&world.question_text("stuck"), "make test");
    world.assert_nothing_landed();
}

#[test]
fn a_stuck_builder_can_be_replaced_and_its_work_stays_on_a_branch() {
    let world = World::new();
    world.with_other_agent(&done(&format!("[ ! -e mess ] && [ -e new_test.sh ] && {FIX}")));
    let mut design = proposal();
    design["slices"][0]["files"] = json!(["add.sh", "mess"]);
    let gives_up = say(&json!({"status": "blocked", "summary": "No idea."}));
    let builder =
        format!("case $N in 1|2) {};; 3) {gives_up};; *) exit 1;; esac", done("echo >mess"));
    world.role("architect", &say(&design)).role("builder", &builder);
    world.cli(&["run", "make add.sh add", "--approve", "design,land"]).exits(3);
    for kind in ["stuck", "blocked"] {
        assert_has(&world.question(kind).to_string(), "Start afresh with another agent, other");
        world.answer(kind, "afresh").exits(3).says("\n  abort        Give");
    }
    world.answer("agent_failed", "afresh-other: Use arithmetic.").exits(0);

    world.assert_landed();
    assert_has(&world.read("../trace/other.json"), "Use arithmetic.");
    assert_eq!((world.calls("tester"), world.git("ls-files mess").as_str()), (1, ""));
    let run = world.status()["run"].as_str().unwrap().to_owned();
    assert_has(&world.git(&format!("ls-tree munjigi/{run}/slice-A")), "mess");
}

impl World {
    /// Configures an agent called `other`, which plays no role. It keeps its last request in
    /// `other.json`, and then runs `script`.
    pub(crate) fn with_other_agent(&self, script: &str) -> &Self {
        let script = format!("cat >{}/trace/other.json; {script}", self.root.display());
        let command = json!(["sh", "-c", script]);
        self.configure(&format!(
            "[roles]\ndefault = 'scripted'\n[agents.other]\nkind = 'command'\ncommand = {command}"
        ))
    }
}

/// The part of a prompt between `<tag>` and `</tag>`.
fn between<'a>(prompt: &'a str, tag: &str) -> &'a str {
    let (_, rest) = prompt.split_once(&format!("<{tag}>")).unwrap();
    rest.split_once(&format!("</{tag}>")).unwrap().0
}

#[test]
fn after_feedback_the_builder_knows_its_work_and_the_reviewer_reads_what_changed() {
    let world = World::new();
    world.role("builder", &first_then(&done(FIX), &done("echo Adds. >>NEWS")));
    world.cli(&FIX_IT[..4]).exits(3);
    world.answer("land", "back: Tell the users.").exits(3);
    assert_eq!(world.status()["calls"], 4);
    let (builder, reviewer) = (&world.prompts("builder")[1], &world.prompts("reviewer")[1]);
    assert_has(builder, "add.sh must add");
    assert_has(between(builder, "work-so-far"), &format!("+{FIXED}"));
    assert_has(reviewer, "Tell the users.");
    let diff = between(reviewer, "diff");
    assert!(diff.contains("+Adds.") && !diff.contains("add.sh"), "{diff}");
}

#[test]
fn a_tweak_is_two_calls_and_its_builder_knows_what_came_before() {
    let world = World::new();
    world.role("builder", &first_then(&done(FIX), &done("echo Entry $N >>NEWS")));
    world.cli(&FIX_IT).exits(0);
    world.cli(&["followup", "--kind", "tweak", "tell the users"]).exits(3);
    world.answer("land", "apply").exits(0);
    world.cli(&["followup", "--kind", "tweak", "once more", "--approve", "land"]).exits(0);
    assert_eq!(
        (world.status()["calls"].as_u64(), world.read("NEWS").as_str()),
        (Some(2), "Entry 2\nEntry 3\n")
    );
    for part in
        ["add.sh must add", &format!("+{FIXED}"), "`sh test.sh`", "tell the users", "+Entry 2"]
    {
        assert_has(&world.prompts("builder")[2], part);
    }
    let reviewer = &world.prompts("reviewer")[2];
    assert!(reviewer.contains("add.sh must add") && !reviewer.contains(FIXED), "{reviewer}");
}

#[test]
fn a_follow_up_on_a_quick_run_is_quick() {
    let world = World::new();
    world.cli(&FIX_IT).exits(0);
    world.role("tester", &done("echo 'grep -q Adds add.sh' >new_test.sh"));
    world.role("builder", &done("echo '# Adds' >>add.sh")).configure("[checks.lint]\nrun = 'true'");
    world
        .cli(&["followup", "--kind", "bug", "it has no comment", "--approve", "design,land"])
        .exits(0)
        .says("\nDesign\n  architect answered");
    assert_eq!(world.status()["calls"], 5);
    assert_has(&world.prompts("architect")[0], "add.sh must add");
}

#[test]
fn a_follow_up_on_a_run_at_its_land_gate_goes_to_that_run() {
    let world = World::new();
    let cites = json!({"answer": "It is new.", "citations": [{"path": "NEWS", "line": 1}]});
    world
        .role("builder", &done(&format!("{FIX}; echo Entry $N >>NEWS")))
        .role("explorer", &say(&cites));
    world.cli(&FIX_IT[..4]).exits(3);
    let run = world.status()["run"].clone();
    world.cli(&["followup", "--kind", "question", "why NEWS?"]).exits(0).says("It is new.");
    world.cli(&["followup", "say more", "--to", "branch"]).exits(2).says("still waits to land");
    let landed =
        world.cli(&["followup", "say more", "--approve", "land", "--json"]).exits(0).json();
    assert_eq!((&landed["run"], landed["calls"].as_u64()), (&run, Some(4)));
    assert_eq!(world.git("show main:NEWS"), "Entry 1\nEntry 2");
}

#[test]
fn a_fix_may_still_change_any_file_after_a_conflict() {
    let world = World::new();
    let notes = |text| done(&format!("{FIX}; echo {text} >NEWS; echo $N >count"));
    world.role("builder", &first_then(&notes("Mine"), &notes("Both")));
    world.cli(&FIX_IT[..4]).exits(3);
    world.commit(&[("NEWS", "Theirs\n")]).answer("land", "approve").exits(3);
    world.answer("conflict", "merge").exits(3);
    world.answer("land", "approve").exits(0);
    assert_eq!((world.read("count").as_str(), world.rejections()), ("2\n", 0));
}
