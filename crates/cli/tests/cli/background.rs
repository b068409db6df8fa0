//! The project's checks run on the base while agents work.

use crate::support::screen::Screen;
use crate::support::*;

/// Configures a check that, on the base, does not end before TRACE has the file `awaited`. It notes
/// the content of `add.sh` at each of its runs.
fn suite_that_waits_for(world: &World, awaited: &str) {
    let trace = world.root.join("trace");
    let wait = format!("touch began; until [ -e {awaited} ]; do sleep 0.02; done");
    let line = format!("cat add.sh >>{0}/suite; cd {0}; {wait}", trace.display());
    world.configure(&format!("[checks.suite]\nrun = '{line}'\nseconds = 90"));
}

/// A line for a role's script that returns once that check has begun.
const AWAIT_SUITE: &str = "until [ -e $TRACE/began ]; do sleep 0.02; done";

#[test]
fn the_builder_works_while_the_suite_runs_on_the_base_and_a_resumed_run_repeats_neither() {
    let world = World::new();
    suite_that_waits_for(&world, "built");
    world.role("builder", &done(&format!("{AWAIT_SUITE}; {FIX}; touch $TRACE/built")));
    world.cli(&FIX_IT[..4]).exits(3).says("before the change: `");
    assert_has(&world.prompts("builder")[0], "still trying these on the old code");
    world.answer("land", "approve").exits(0);
    assert_eq!(world.read("../trace/suite"), format!("{BROKEN}{FIXED}"));
    assert_eq!((world.calls("builder"), world.events("diverged").len()), (1, 0));
}

#[test]
fn a_question_does_not_wait_for_the_suite_and_neither_does_a_run_that_stops_at_one() {
    let world = World::new();
    suite_that_waits_for(&world, "may-end");
    let blocked = say(&serde_json::json!({"status": "blocked", "summary": "Which sums?"}));
    world.role("builder", &first_then(&format!("{AWAIT_SUITE}; {blocked}"), &done(FIX)));
    world.cli(&FIX_IT).exits(3).says("Which sums?");
    assert_eq!(world.survivors(), [""; 0]);

    let mut screen = Screen::start(&world, BINARY, &["resume"]);
    screen.shows("Which sums?");
    world.write("../trace/may-end", "");
    let question = world.question("blocked");
    world.cli(&["answer", question["id"].as_str().unwrap(), "retry", "--note", "All."]).exits(0);
    screen.exits(0);
    world.assert_landed();
}

#[test]
fn the_suite_runs_during_the_interview_and_the_architect_is_told_that_it_fails() {
    let world = World::new();
    let trace = world.root.join("trace");
    let line = format!("touch {}/began; sh test.sh", trace.display());
    world.configure(&format!("[checks.suite]\nrun = '{line}'"));
    let clear = say(&serde_json::json!({"status": "clear"}));
    world.role("interviewer", &format!("{AWAIT_SUITE}; {clear}"));
    world.cli(&["run", "add.sh must add"]).exits(3);
    assert_has(&world.prompts("architect")[0], "FAIL: got 0");
}

#[test]
fn a_command_that_is_both_the_fixs_check_and_the_projects_runs_once_on_each_tree() {
    let world = World::new();
    let line = format!("cat add.sh >>{}/trace/suite; sh test.sh", world.root.display());
    world.configure(&format!("[checks.suite]\nrun = '{line}'")).fix(&["--check", &line]).exits(0);
    assert_eq!(world.read("../trace/suite"), format!("{BROKEN}{FIXED}"));
}

#[test]
fn a_suite_that_names_a_resource_is_over_before_the_builder_starts() {
    let world = World::new();
    world.configure("[checks.suite]\nrun = 'true'\nresource = 'database'").cli(&FIX_IT).exits(0);
    let finished = world.events("step_finished");
    let place = |has: &dyn Fn(&serde_json::Value) -> bool| finished.iter().position(has).unwrap();
    let suite = place(&|event| event["key"]["stage"] == "baseline");
    assert!(suite < place(&|event| event["key"]["stage"] == "start"));
}

#[test]
fn a_test_that_failed_on_the_base_only_beside_the_builder_is_not_excused_when_the_change_breaks_it()
{
    let world = World::new();
    let suite = format!(
        "until [ -e {0}/port -o -e {0}/began ]; do sleep 0.02; done
        if [ -e {0}/port -o -e broken ]; then result='not ok'; else result=ok; fi
        touch {0}/began; printf '1..2\\nok 1 other\\n%s 2 serves\\n' \"$result\" >out.tap
        [ \"$result\" = ok ]",
        world.root.join("trace").display()
    );
    world.commit(&[("suite.sh", &suite)]);
    world.configure("[checks.suite]\nrun = 'sh suite.sh'\nreport = 'out.tap'");
    let holds_port = format!("touch $TRACE/port; {AWAIT_SUITE}; rm $TRACE/port");
    let breaks = done(&format!("{holds_port}; {FIX}; touch broken"));
    world.role("builder", &first_then(&breaks, &done("rm broken"))).cli(&FIX_IT).exits(0);
    assert_has(&world.prompts("builder")[1], "serves");
    assert!(!world.repo.join("broken").exists());
}
