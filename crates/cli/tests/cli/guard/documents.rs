//! The strict profile's documents: templates, the verification's table, lessons and the handoff.

use super::*;

#[test]
fn a_document_starts_from_a_template_in_the_persons_language_and_must_be_filled_in() {
    let world = guarded("strict", "");
    let chat = Chat::new(&world);
    chat.says("합계 기능을 만들어 줘");
    Ran::of(world.program(BINARY).args(["task", "open", "Sums"]).env("CLAUDECODE", "1")).exits(0);
    let brief = world.in_task("brief.md");
    let template = world.read(&brief);
    assert_has(&template, "## 요청 원문");
    for text in [template.clone(), "x".into(), format!("{template}x\n")] {
        world.write(&brief, &text).words("gate submit").exits(2).says("says nothing yet");
    }
    world.write(&brief, &format!("{template}합계를 더한다\n")).words("gate submit").exits(0);

    world.submit("").exits(0);
    chat.stops();
    chat.says("그렇게 하자");
    assert_has(&world.read(&world.in_task("planning/02-research-summary.md")), "# 자료 조사: Sums");
}

#[test]
fn the_verification_holds_what_the_hook_saw_and_nothing_else() {
    let world = feature_at("verification");
    let (codex, path) = (Chat::new(&world), world.in_task("verification.md"));
    let claude = Chat { host: "claude", ..Chat::new(&world) };
    let refused = |why| drop(world.words("gate submit").exits(2).says(why));
    refused("lists no command");
    world.write(&path, &format!("{TABLE}| `cargo test` | passes | all pass | 0 |\n\nNo risks.\n"));
    refused("did not see `cargo test`");
    codex.ran("cargo test", "1 failed");
    refused("not told the exit code");

    let call = |line| json!({"tool_name": "Bash", "tool_input": {"command": line}});
    let (mut failed, mut passed) = (call("cargo test"), call("cargo build | tail -1"));
    failed["error"] = json!("Exit code 101\n1 failed");
    passed["tool_response"] = json!({"stdout": "Finished", "stderr": "", "interrupted": false});
    claude.send("PostToolUseFailure", failed);
    claude.send("PostToolUse", passed);
    codex.ran("ls", "add.sh");
    refused("what was expected of `cargo build | tail -1`");
    world.write(&path, &world.read(&path).replace("|  |", "| builds |"));
    world.words("gate submit").exits(0);
    let rows = "| `` cargo test `` | passes | 1 failed | 101 |\n\
        | `` cargo build \\| tail -1 `` | builds | Finished | 0 |\n";
    assert_eq!(world.read(&path), format!("{TABLE}{rows}\nNo risks.\n"));

    // What ran before the work changed again says nothing about it.
    world.words("gate open work").exits(0);
    world.pass("");
    refused("did not see");
}

#[test]
fn lessons_are_shown_to_the_person_and_recalled_only_if_approved() {
    let world = guarded("strict", "");
    for (title, answer) in [("Kept", "I approve the lessons"), ("Dropped", "no")] {
        world.words(&format!("task open {title} --type knowledge_maintenance")).exits(0);
        world.pass_up_to("implementation").pass("--allow exec.test").pass_up_to("archive");
        world.words("gate open compound_capture").exits(0);
        world.write(&world.in_task("learning-capture.md"), "Mind leap years.");
        world.words("gate submit").exits(0);
        let chat = Chat::new(&world);
        assert_has(&chat.stops(), "│ Mind leap years.");
        chat.says(answer);
        world.words("gate open archive").exits(0);
        world.pass("");
    }
    world.words("task open Next").exits(0);
    let found = world.words("task recall leap --json").exits(0).json()["paths"].to_string();
    assert!(found.contains("kept") && !found.contains("dropped"), "{found}");
}

#[test]
fn a_handoff_ends_with_the_prompt_for_the_next_chat() {
    let world = feature_at("research");
    let chat = Chat::new(&world);
    assert_eq!(chat.says("Write a handoff.").stops(), "");
    assert_has(&world.read("handoff.md"), "## Work that is left");
    chat.send(
        "PostToolUse",
        json!({"tool_name": "Write", "tool_input": {"file_path": "handoff.md"}}),
    );
    let shown = chat.stops();
    assert_has(&shown, "Read handoff.md");
    assert_has(&shown, "\"Sums\" is at the research gate");
    assert_eq!(chat.stops(), "");
}
