//! Input past each limit of `docs/limits.md`, given to a munjigi that has too little memory for it.

use std::fs::File;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::*;

/// Runs a shell line in which `munjigi` may have 256 MiB of data and a minute of processor time.
fn capped(world: &World, line: &str) -> Ran {
    let script = format!("munjigi() (ulimit -d 262144; ulimit -t 60; exec \"$0\" \"$@\"); {line}");
    Ran::of(world.program("sh").args(["-c", &script, BINARY]))
}

/// Adds zeros up to 4 GiB, which take no room on disk.
fn inflate(file: impl AsRef<Path>) {
    File::options().append(true).create(true).open(file).unwrap().set_len(4 << 30).unwrap();
}

fn guarded() -> World {
    let world = World::new();
    world.cli(&["install", "--agent", "claude"]).exits(0);
    world
}

fn hook(world: &World, tool: &str, input: Value) -> Ran {
    let event = json!({"hook_event_name": "PreToolUse", "session_id": "c", "cwd": world.repo,
        "tool_name": tool, "tool_input": input});
    world.write("../event.json", &event.to_string());
    capped(world, "munjigi hook claude <../event.json").exits(0)
}

#[test]
fn a_request_design_or_configuration_that_is_too_large_starts_nothing() {
    let world = World::new();
    inflate(world.root.join("huge.md"));
    for line in [
        "munjigi run @../huge.md",
        "munjigi fix @/dev/zero",
        "yes | munjigi design -",
        "munjigi design ../huge.md#T1",
        "munjigi build ../huge.md",
        "munjigi lint /dev/zero",
        "munjigi run x --config ../huge.md",
        "ln -s /dev/zero munjigi.toml; munjigi run x",
    ] {
        capped(&world, line).exits(2).says("is larger than 4 MiB").says("hint:");
    }
    let blank = "yes '' | head -c 4000000 | munjigi lint /dev/stdin";
    capped(&world, blank).exits(1).says("more than 100000 lines");
    assert!(!world.repo.join(".git/munjigi").exists());
}

#[test]
fn a_pipe_is_read_if_anything_writes_to_it() {
    let world = World::new();
    let slow = "(sleep 2.5; cat ../design.md) | munjigi lint /dev/stdin";
    capped(&world, &format!("{slow} & mkfifo pipe; munjigi lint pipe; code=$?; wait; exit $code"))
        .exits(2)
        .says("cannot read pipe: nothing writes to this pipe")
        .says("/dev/stdin is sound");
}

#[test]
fn an_issue_without_end_is_refused() {
    let world = World::new();
    world.write("../bin/gh", "#!/bin/sh\n[ \"$1\" = --version ] || exec yes\n");
    world.sh("chmod +x ../bin/gh");
    capped(&world, "munjigi run '#1'").exits(2).says("larger than 16 MiB");
}

#[test]
fn a_design_that_swells_while_its_question_is_open_is_refused_until_it_is_put_back() {
    let world = World::new();
    world.cli(&["build", "../design.md"]).exits(3);
    let approve = format!("munjigi answer {} approve", world.question("design")["id"]);
    inflate(world.root.join("design.md"));
    capped(&world, &approve).exits(2).says("has changed");
    capped(&world, "munjigi resume").says("larger than 4 MiB").says("put it back");
    world.sh("rm ../design.md; mkfifo ../design.md");
    capped(&world, "munjigi resume").says("not a plain file");
    world.sh("rm ../design.md");
    world.design(DESIGN).cli(&["resume"]).exits(3);
    world.question("design");
}

#[test]
fn an_agent_is_told_that_its_answer_is_too_large() {
    let world = World::new();
    let endless = r#"printf '{"summary": "'; head -c 300000000 /dev/zero"#;
    world.role("builder", &first_then(&format!("{FIX}; {endless}"), &done(FIX)));
    capped(&world, "munjigi build ../design.md --approve design,land").exits(0);
    assert_has(&world.prompts("builder")[1], "too large; keep it under 512 KiB");
}

#[test]
fn a_runs_own_files_are_not_read_without_end() {
    let world = World::new();
    world.cli(&["build", "../design.md"]).exits(3);
    let run = world.repo.join(world.sh("echo .git/munjigi/runs/*"));
    world.sh("cd .git/munjigi/runs/*; mkdir -p inbox; mkfifo inbox/1.json; rm head; mkfifo head");
    inflate(run.join("inbox/2.json"));
    capped(&world, "munjigi resume").exits(3);
    inflate(run.join("events.jsonl"));
    capped(&world, "munjigi resume").exits(1).says("is damaged: it is larger than 1 MiB");
}

#[test]
fn a_hook_denies_what_is_too_much_to_judge() {
    let world = guarded();
    let denied = |ran: Ran, why| drop(ran.says(r#""permissionDecision":"deny""#).says(why));
    denied(capped(&world, "munjigi hook claude </dev/zero").exits(0), "larger than 16 MiB");
    denied(capped(&world, "munjigi __permit socket </dev/zero").exits(0), "larger than 2 MiB");
    denied(hook(&world, "Task", json!(vec![[0]; 1_000_000])), "more than 200000 JSON values");
    let deep = json!({"file_path": "a/".repeat(1_000_000)});
    denied(hook(&world, "Write", deep), "a path of more than 4 KiB");
    let patch: String = (0..10_001).map(|n| format!("*** Add File: {n}\n")).collect();
    denied(hook(&world, "apply_patch", json!({ "command": patch })), "more than 10000 paths");
    let files: String = (0..1000).map(|n| format!(" {n}")).collect();
    let command = format!("touch{files} # {}", "x".repeat(300_000));
    denied(hook(&world, "Bash", json!({ "command": command })), "opaque");

    let whole_file = json!({"file_path": "add.sh", "content": "[{,".repeat(5_000_000)});
    assert_eq!(hook(&world, "Write", whole_file).out, "");
    inflate(world.repo.join(".git/munjigi/guard/lock.json"));
    denied(hook(&world, "Read", json!({"file_path": "add.sh"})), "larger than 4 MiB");
}

#[test]
fn a_batch_stays_in_step_past_a_long_line_and_ends_at_an_endless_one() {
    let world = World::new();
    let lines = r#"head -c 300000000 /dev/zero; echo; echo '{"command": "git push"}'"#;
    let ran = capped(&world, &format!("({lines}) | munjigi perm explain --batch")).exits(0);
    let answers: Vec<_> = ran.out.lines().collect();
    assert_eq!(answers.len(), 2);
    assert_has(answers[0], "larger than 16 MiB");
    assert_has(answers[1], "git.push");
    capped(&world, "munjigi perm explain --batch </dev/zero").exits(2).says("larger than 16 MiB");
}

#[test]
fn an_acp_agent_that_asks_without_reading_the_replies_is_ended() {
    let world = World::new();
    let asks = r#"{"id": "'$(head -c 60000 /dev/zero | tr '\0' x)'", "method": "ask"}"#;
    let greets = r#"{"jsonrpc": "2.0", "id": 1, "result": {"protocolVersion": 1}}"#;
    world.write("../deaf.sh", &format!("read _; echo '{greets}'; read _ && exec yes '{asks}'\n"));
    let command = format!("command = ['sh', '{}/deaf.sh']", world.root.display());
    world.configure(&format!("[roles]\ndefault = 'deaf'\n[agents.deaf]\nkind = 'acp'\n{command}"));
    let fix = "munjigi fix 'make add.sh add' --check 'sh test.sh'";
    capped(&world, fix).exits(3).says("does not read its input");
    assert_eq!(world.survivors(), Vec::<String>::new());
}
