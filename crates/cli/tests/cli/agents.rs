//! Models, effort, cost, permissions and readiness, with each real agent program.

use munjigi_app::transcript::{self, Entry};
use serde_json::{Value, json};

use crate::support::model::{Model, Move};
use crate::support::programs::{Program, play, with_each_program};
use crate::support::*;

with_each_program! {
    a_reviewer_has_its_own_model_and_runs_things_but_changes_nothing,
    a_resumed_conversation_is_counted_once,
    a_conversation_is_told_once_that_its_check_was_wrong,
    only_what_is_granted_is_reached,
    a_step_that_never_ends_meets_its_budget,
}

fn a_reviewer_has_its_own_model_and_runs_things_but_changes_nothing(program: Program) {
    let tries = program.shell("echo \"sum $(sh add.sh 20 22)\"; echo 'echo 5' >add.sh");
    let moves = [tries, program.answer(&passed())];
    let (world, model) = program.world(move |request| play(&moves, request));
    let (configured, sent) = match program {
        Program::ClaudeCode => ("claude-opus-4-6", "claude-opus-4-6"),
        Program::Codex => ("gpt-5.5", "gpt-5.5"),
        Program::OpenCode => ("anthropic/claude-opus-4-6", "claude-opus-4-6"),
    };
    program.configure(&world, &["reviewer"], &format!("model = '{configured}'\neffort = 'low'"));
    let doctor = world.cli(&["doctor", "--json"]).exits(0).json();
    assert!(doctor["agents"][0]["version"].as_str().unwrap().contains('.'), "{doctor}");

    world.build().exits(0);
    world.assert_landed();
    let last = model.requests().pop().unwrap();
    assert_has(&last.to_string(), "sum 42");
    assert_eq!(last["model"], sent);
    assert!([&last["output_config"], &last["reasoning"]].iter().any(|set| set["effort"] == "low"));
    assert_has(&world.git("log -1"), &format!("Munjigi-Agent: reviewer real {configured}"));
    assert_transcript_is_readable(&world);
}

/// The last turn's transcript has its command with what that printed, and no line of raw JSON.
fn assert_transcript_is_readable(world: &World) {
    let finished = world.events("step_finished");
    let turn = finished.iter().rev().find_map(|event| event["outcome"].get("turn")).unwrap();
    let blob = |kind: &str| {
        world.sh(&format!("cat .git/munjigi/runs/*/blobs/{}", turn[kind].as_str().unwrap()))
    };
    let entries = transcript::read(&blob("transcript"));
    let is_it = |it: &Entry| matches!(it, Entry::Call(call) if call.output.contains("sum 42"));
    assert!(entries.iter().any(is_it), "{entries:#?}");
    assert!(!entries.iter().any(|it| matches!(it, Entry::Data { .. })), "{entries:#?}");
    assert!(!transcript::prompt(&blob("prompt")).starts_with('{'));
}

fn a_resumed_conversation_is_counted_once(program: Program) {
    let moves = [program.done(), program.shell(FIX), program.done()];
    let (world, model) = program.world(move |request| play(&moves, request));
    world.build().exits(0);

    let finished = world.events("step_finished");
    let turns = finished.iter().map(|event| &event["outcome"]["turn"]);
    let used: Vec<_> =
        turns.filter(|turn| turn["agent"] == "real").map(|turn| &turn["usage"]).collect();
    assert_eq!((model.requests().len(), used.len()), (3, 2));
    // OpenCode counts the tokens of a turn's last request alone.
    let second = if program == Program::OpenCode { 1100 } else { 2200 };
    assert_eq!([&used[0]["tokens"], &used[1]["tokens"]], [1100, second]);
    let first = used[0]["cost"].as_u64();
    assert_eq!(used[1]["cost"].as_u64(), first.map(|cost| 2 * cost));
    assert_eq!(first.is_none(), program == Program::Codex);
    assert_eq!(world.status()["cost_usd"], Value::Null, "the scripted reviewer's cost is unknown");
}

fn a_conversation_is_told_once_that_its_check_was_wrong(program: Program) {
    let moves =
        [program.done(), program.done(), program.done(), program.shell(FIX), program.done()];
    let (world, model) = program.world(move |request| play(&moves, request));
    world.fix(&["--check", "false"]).exits(3);
    world.answer("stuck", "check: sh test.sh").exits(0);
    let told = model.requests().pop().unwrap().to_string();
    assert_eq!(told.matches("given you a wrong command").count(), 1, "{told}");
}

/// An MCP server with one tool, which leaves a file with the server's name in TRACE.
fn add_servers(program: Program, world: &World) {
    world.write("../server.sh", include_str!("support/mcp_server.sh"));
    let arguments =
        |name: &str| json!([world.root.join("server.sh"), world.root.join("trace").join(name)]);
    let names = ["notes", "mail"];
    match program {
        Program::ClaudeCode => {
            let [notes, mail] = names.map(|name| json!({"command": "sh", "args": arguments(name)}));
            world.write(
                "../home/.claude.json",
                &json!({"mcpServers": {"notes": notes, "mail": mail}}).to_string(),
            );
        }
        Program::Codex => {
            let tables = names.map(|name| {
                format!("[mcp_servers.{name}]\ncommand = 'sh'\nargs = {}\n", arguments(name))
            });
            let path = "../home/.codex/config.toml";
            world.write(path, &(world.read(path) + &tables.concat()));
        }
        Program::OpenCode => {
            let path = "../home/.config/opencode/opencode.json";
            let mut config: Value = serde_json::from_str(&world.read(path)).unwrap();
            for name in names {
                let given = arguments(name);
                config["mcp"][name] =
                    json!({"type": "local", "command": ["sh", given[0], given[1]]});
            }
            world.write(path, &config.to_string());
        }
    }
}

fn only_what_is_granted_is_reached(program: Program) {
    let tools = match program {
        Program::ClaudeCode => ["mcp__notes__touch", "mcp__mail__touch"],
        Program::Codex => ["mcp__notes.touch", "mcp__mail.touch"],
        Program::OpenCode => ["notes_touch", "mail_touch"],
    };
    // Neither program is on PATH here, so a call that is let through reaches nothing.
    let lines = ["npm install left-pad", "curl https://api.example/", FIX];
    let mut moves = Vec::from(tools.map(|tool| Move::Tool(tool, json!({}))));
    moves.extend(lines.map(|line| program.shell(line)).into_iter().chain([program.done()]));
    let (world, _model) = program.world(move |request| play(&moves, request));
    add_servers(program, &world);
    world.design(&format!("{DESIGN}**Permissions**: install\n"));
    program.configure(&world, &["builder"], "[permissions]\nbuilder = ['mcp:notes']");

    world.cli(&["build", "../design.md", "--approve", "land"]).exits(3);
    assert_has(
        &world.question_text("design"),
        "slice A: install\n  the builder, by configuration: mcp:notes",
    );
    world.answer("design", "approve").exits(0);
    let denied = json!(world.events("denied")).to_string();
    assert!(denied.contains("`host:api.example`") && !denied.contains("npm"), "{denied}");
    assert_eq!(
        ["notes", "mail"].map(|name| world.root.join("trace").join(name).exists()),
        [true, false]
    );
}

fn a_step_that_never_ends_meets_its_budget(program: Program) {
    let (world, _model) = program.world(move |request| match request.to_string() {
        said if !said.contains("cut short") => {
            program.shell(&format!("sleep 0.2; echo {}", said.len()))
        }
        said if said.contains(">add.sh") => program.done(),
        _ => program.shell(FIX),
    });
    program.configure(&world, &["builder"], "[limits.step]\ncalls = 2");
    world.build().exits(3);
    assert_has(&world.question_text("budget"), "its budget is 2 tool calls");
    world.answer("budget", "raise").exits(0);
    assert_eq!(world.rejections(), 0);
}

#[test]
#[ignore = "needs the pinned Claude Code; run scripts/test"]
fn claude_code_is_held_to_the_dollars_that_are_left() {
    let program = Program::ClaudeCode;
    let (world, model) = program.world(move |request| match request.to_string() {
        said if !said.contains("cut short") => program.shell("ls"),
        said if said.contains(">add.sh") => program.done(),
        _ => program.shell(FIX),
    });
    program.configure(
        &world,
        &["builder"],
        "model = 'claude-opus-4-6'\n[limits.run]\ndollars = 0.025",
    );
    world.build().exits(3);
    assert_eq!(model.requests().len(), 4, "each costs $0.0075");
    assert_has(&world.question_text("budget"), "The run has used $0.03");
    world.answer("budget", "raise").exits(0);
    assert_eq!(world.status()["calls"], 3);
}

fn assert_is_strict(schema: &Value) {
    let properties = schema["properties"].as_object().into_iter().flatten();
    if schema.get("properties").is_some() {
        assert_eq!(
            schema["required"],
            json!(properties.clone().map(|(name, _)| name).collect::<Vec<_>>())
        );
        assert_eq!(schema["additionalProperties"], false);
    }
    assert!(
        ["default", "format", "oneOf", "allOf"].iter().all(|word| schema.get(word).is_none()),
        "{schema}"
    );
    let choices = schema["anyOf"].as_array().into_iter().flatten();
    properties
        .map(|(_, inner)| inner)
        .chain(schema.get("items"))
        .chain(choices)
        .for_each(assert_is_strict);
}

#[test]
#[ignore = "needs the pinned Codex and user namespaces; run scripts/test"]
fn codex_in_namespaces_is_found_on_path_and_plays_every_role() {
    let codex = Program::Codex;
    let model = Model::start(move |request| {
        let has = |words| request.to_string().contains(words);
        let moves = match () {
            () if has("You find out what") => vec![codex.answer(&json!({"status": "clear"}))],
            () if has("You design a change") => vec![codex.answer(&proposal())],
            () if has("You write the tests") => {
                vec![codex.write("new_test.sh", "[ $(sh add.sh 4 4) = 8 ]"), codex.done()]
            }
            () if has("You build slice") => {
                vec![codex.shell("sh prepare.sh"), codex.shell(FIX), codex.done()]
            }
            () => vec![codex.answer(&passed())],
        };
        play(&moves, request)
    });
    let mut world = World::new();
    world.install_codex(&model);
    let path = "../home/.codex/config.toml";
    world.write(path, &format!("sandbox_mode = 'danger-full-access'\n{}", world.read(path)));
    world.write("../home/.config/munjigi/config.toml", "");
    world.commit(&[
        ("AGENTS.md", "Keep to POSIX sh."),
        ("Cargo.toml", ""),
        ("prepare.sh", "echo >~/stray"),
    ]);

    world
        .cli(&["run", "add.sh must add", "--approve", "design,land"])
        .exits(0)
        .says("cost unknown");
    world.assert_landed();
    assert!(!world.root.join("home/stray").exists());
    for (index, request) in model.requests().iter().enumerate() {
        assert_is_strict(&request["text"]["format"]["schema"]);
        assert_eq!(request.to_string().matches("Keep to POSIX sh.").count(), index.min(1));
    }
}

#[test]
#[ignore = "needs the pinned Codex; run scripts/test"]
fn doctor_names_each_agent_that_could_not_take_a_turn() {
    let mut world = World::new();
    world.install_codex(&Model::start(|_| Move::Status(400)));
    world.write("../home/.codex/config.toml", "");
    let mute = "[agents.mute]\nkind = 'acp'\ncommand = ['sh', '-c', 'echo >~/state/x.db']";
    world.write("../home/state/x.db", "");
    world.configure(&format!("[roles]\ndefault = 'scripted'\nreviewer = 'codex'\n{mute}"));
    let ran = world.cli(&["doctor"]).exits(1).says("Agent scripted: ready");
    ran.says("Codex is not logged in").says("codex login").says("home/state\"]");
    world.build().exits(2).says("Codex is not logged in");
}
