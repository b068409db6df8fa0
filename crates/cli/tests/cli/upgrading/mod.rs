//! Going on from a checkpoint, as a run does under any other build than the one that began it.

mod fixtures;

use std::path::Path;

use munjigi_durable::{Format, Lock, Writer};
use serde_json::{Value, json};

use crate::support::slices::WRITE;
use crate::support::team::submit;
use crate::support::*;

fn authors_calls(world: &World) -> [usize; 3] {
    ["architect", "tester", "builder"].map(|role| world.calls(role))
}

struct Unread;

impl Format for Unread {
    type Event = ();
    const VERSION: u32 = munjigi_app::LOG_FORMAT;

    fn decode(&mut self, _: u32, _: &str) -> serde_json::Result<()> {
        Ok(())
    }
}

fn append(world: &World, event: &Value) {
    let status = world.status();
    let folder = Path::new(status["log"].as_str().unwrap()).parent().unwrap();
    Writer::open(Lock::take(folder).unwrap().unwrap(), Unread).unwrap().0.append(event).unwrap();
}

/// Resumes as a later release would, which cannot replay the log.
pub(crate) fn upgrade(world: &World) -> Ran {
    append(world, &json!({"type": "diverged", "key": {"stage": "any", "path": []}}));
    world.cli(&["resume"]).says("Going on from the last checkpoint")
}

fn answer_only(world: &World, kind: &str, option: &str, note: &str) {
    world
        .cli(&["answer", world.question(kind)["id"].as_str().unwrap(), option, "--note", note])
        .exits(0);
}

#[test]
fn a_log_that_replay_does_not_follow_is_an_error_and_then_goes_on_from_its_checkpoint() {
    let world = World::new();
    world.build_to_land_gate();
    let mut stray = world.events("step_finished").remove(0);
    stray["key"]["stage"] = json!("elsewhere");
    append(&world, &stray);
    world.answer("land", "approve").exits(1).says("a step, elsewhere/").says("last checkpoint");
    world.assert_nothing_landed();

    world.cli(&["resume"]).exits(3);
    world.answer("land", "approve").exits(0);
    world.assert_landed();
    assert_eq!(world.calls("builder"), 1);
}

#[test]
fn the_interview_and_a_wish_for_the_design_are_kept() {
    let world = World::new();
    let asks = json!({"status": "questions", "questions": [{"text": "Which base?",
        "options": [{"label": "Ten", "detail": ""}, {"label": "Two", "detail": ""}]}]});
    let reads_back = json!({"status": "read_back", "to_do": ["Add."], "done_when": ["It adds."]});
    world.role("interviewer", &first_then(&say(&asks), &say(&reads_back)));
    world.cli(&["run", "make add.sh add"]).exits(3);
    answer_only(&world, "interview", "other", "Sixteen.");
    upgrade(&world).exits(3);
    answer_only(&world, "read_back", "confirm", "");
    upgrade(&world).exits(3);
    assert_has(&world.prompts("architect")[0], "Sixteen.");

    answer_only(&world, "design", "change", "Mind the overflow.");
    upgrade(&world).exits(3);
    assert_has(&world.prompts("architect")[1], "Mind the overflow.");
    upgrade(&world).exits(3);
    world.question("design");
    assert_eq!((world.calls("interviewer"), world.calls("architect")), (2, 2));
}

#[test]
fn a_file_that_the_builder_was_never_given_does_not_land() {
    let world = World::new();
    let asks = json!({"status": "needs_files", "summary": "It is wrong.", "files": ["test.sh"]});
    world.role(
        "builder",
        &first_then(&format!("{FIX}; echo true >test.sh\n{}", say(&asks)), &done(":")),
    );
    world.build().exits(3);
    world.question("needs_files");
    upgrade(&world).exits(0);
    world.assert_landed();
    assert_has(&world.prompts("builder")[1], "test.sh");
}

#[test]
fn a_file_that_the_person_gave_and_a_note_to_the_builder_are_kept() {
    let world = World::new();
    let asks = json!({"status": "needs_files", "summary": "For people.", "files": ["NEWS"]});
    let explains = "! grep -q 'Explain it' $REQUEST || echo Sums >>NEWS";
    world.role(
        "builder",
        &first_then(&format!("{FIX}; echo Adds >NEWS\n{}", say(&asks)), &done(explains)),
    );
    world.build_to_land_gate();
    world.answer("needs_files", "allow").exits(3);
    answer_only(&world, "land", "back", "Explain it");
    upgrade(&world).exits(3);
    world.answer("land", "approve").exits(0);
    assert_eq!(world.read("NEWS"), "Adds\nSums\n");
}

#[test]
fn what_a_killed_turn_had_written_is_there_for_the_next() {
    let world = World::new();
    let begins = "echo '# Begun' >add.sh; touch $TRACE/begun; sleep 600";
    world.role("builder", &first_then(begins, &done("echo 'echo $(($1 + $2))' >>add.sh")));
    let mut engine = world.spawn(&BUILD);
    world.wait_for("begun");
    engine.kill().and_then(|()| engine.wait()).unwrap();
    upgrade(&world).exits(0);
    assert_eq!(world.read("add.sh"), format!("# Begun\n{FIXED}"));
    assert_has(&world.prompts("builder")[1], "+# Begun\n</unreviewed-work>");
}

#[test]
fn a_tree_that_the_person_has_open_keeps_their_edits() {
    let world = World::new();
    world.build_to_land_gate();
    world.answer("land", "hand").exits(3);
    let opened = world.events("asked").pop().unwrap();
    let notes = format!("{}/notes.md", opened["question"]["topic"]["dir"].as_str().unwrap());
    world.write(&notes, "Mine\n");
    upgrade(&world).exits(3);
    world.write(&notes, &format!("{}And more\n", world.read(&notes)));
    world.answer("editing", "done").exits(3);
    world.cli(&["try", "--", "sh", "-c", "echo Tried >>notes.md"]).exits(0);
    upgrade(&world).exits(3);
    world.answer("land", "approve").exits(3);
    world.answer("editing", "done").exits(3);
    world.answer("land", "approve").exits(0);
    assert_eq!(
        (world.read("notes.md"), world.calls("builder")),
        ("Mine\nAnd more\nTried\n".to_owned(), 1)
    );
}

#[test]
fn slices_keep_their_own_work_on_a_branch_that_has_moved_and_a_blocked_one_still_waits() {
    let world = World::sliced(&[("A", ""), ("B", "**After**: A"), ("C", "")]);
    let blocked = say(&json!({"status": "blocked", "summary": "Which word?"}));
    let builds = format!(
        "if [ $SLICE = C ] && ! grep -q 'Any word' $REQUEST; then {blocked}; else {}; fi",
        done(WRITE)
    );
    world.role("builder", &builds).build().exits(3);
    world.commit(&[("NEWS", "Theirs\n")]);
    upgrade(&world).exits(3);
    assert_has(&world.question_text("blocked"), "Which word?");
    assert_eq!(world.slices_of("builder"), "ABC");

    world.answer("blocked", "retry: Any word").exits(0);
    assert_eq!(world.slices_of("builder"), "ABCC");
    let files = world.git("log -4 --format= --name-only -- ':!docs'");
    assert_eq!(files.lines().collect::<Vec<_>>(), ["C.txt", "B.txt", "A.txt", "NEWS"]);
}

#[test]
fn an_amendment_that_is_under_way_keeps_the_slices_that_it_does_not_touch() {
    let world = World::sliced(&[("A", ""), ("B", "")]);
    world.cli(&BUILD[..2]).exits(3);
    world.answer("design", "approve").exits(3);
    world.design(
        &world.read("../design.md").replace("`B.txt`\n**Checks", "`B.txt`, `b.md`\n**Checks"),
    );
    world.cli(&["amend"]).exits(3);
    upgrade(&world).exits(3);
    world.answer("design", "approve").exits(3);
    world.answer("land", "approve").exits(0);
    assert_eq!(world.slices_of("builder"), "ABB");
}

#[test]
fn an_apply_that_has_run_or_may_have_is_never_run_again() {
    let apply = |line| format!("**Apply**: `echo >>$APPLIED; {line}`\n**Applied by**: pipeline");
    let mut world = World::sliced(&[("A", &apply("true")), ("B", &apply("false"))]);
    world.env.push(("APPLIED", world.root.join("trace/applied").into()));
    world.crew(&[]).commit(&[("add.sh", FIXED)]).role("builder", &submit(WRITE, json!({})));
    world
        .cli(&["build", "../design.md", "--tier", "team", "--approve", "design,land,deploy"])
        .exits(3);
    let landed = world.git("rev-parse main");
    upgrade(&world).exits(3);
    world.answer("deploy_failed", "stop").exits(0).says("Applied: A");
    assert_eq!(
        (world.read("../trace/applied"), world.git("rev-parse main")),
        ("\n\n".to_owned(), landed)
    );
}
