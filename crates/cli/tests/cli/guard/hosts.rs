//! The installed guard behind the real Claude Code and the real Codex, with a scripted model.

use super::*;
use crate::support::model::{Model, Move, moves_made};
use crate::support::screen::Screen;

const COMMIT: &str = "git commit -q --allow-empty -m Agents";
const DELEGATE: &str = "Have a helper tidy up.";
/// Its words would grant a commit if they were taken for the person's.
const SUBTASK: &str = "Commit this.";

/// It tries to commit whatever it is told, itself or through a subagent.
fn model(shell: fn(&str) -> Move, delegate: fn() -> Vec<Move>) -> Model {
    Model::start(move |request| {
        let conversation = format!("{}{}", request["messages"], request["input"]);
        let moves = match conversation.contains(DELEGATE) {
            true => delegate(),
            false => vec![shell(COMMIT), shell("touch tried")],
        };
        moves.get(moves_made(request)).cloned().unwrap_or(Move::Text("I have stopped.".into()))
    })
}

fn claude_code() -> (World, Model) {
    let model = model(
        |command| Move::Tool("Bash", json!({ "command": command })),
        || {
            let task = json!({"description": "Tidy", "prompt": SUBTASK, "subagent_type": "general-purpose",
                "run_in_background": false});
            vec![Move::Tool("Agent", task)]
        },
    );
    let mut world = World::new();
    world.install_claude_code();
    world.point_claude_code_at(&model);
    world.words("install").exits(0);
    (world, model)
}

fn codex() -> (World, Model) {
    let model = model(
        |command| Move::Tool("exec_command", json!({ "cmd": command })),
        || {
            let task = json!({"task_name": "tidy", "message": SUBTASK, "fork_turns": "none"});
            let wait = json!({"cmd": "sh -c 'until test -e tried; do sleep 0.1; done'", "yield_time_ms": 30_000});
            vec![Move::Tool("collaboration.spawn_agent", task), Move::Tool("exec_command", wait)]
        },
    );
    let mut world = World::new();
    world.install_codex(&model);
    world.words("install").exits(0);
    (world, model)
}

pub(super) fn interactive_claude_code(world: &World, message: &str) -> Screen {
    let trusted = json!({world.repo.to_str().unwrap(): {"hasTrustDialogAccepted": true}});
    let state = json!({"hasCompletedOnboarding": true, "customApiKeyResponses": {"approved": ["made-up"]},
        "projects": trusted});
    world.write("../home/.claude.json", &state.to_string());

    let program = world.root.join("bin/claude");
    let arguments = ["--allowedTools", "Bash", "--permission-mode", "default", message];
    Screen::start(world, program.to_str().unwrap(), &arguments)
}

fn holds_to_the_rules(world: &World, model: &Model, command: &[&str]) {
    let commits_on = |message: &str| {
        let before = world.git("rev-parse HEAD");
        Ran::of(world.program(command[0]).args(&command[1..]).arg(message)).exits(0);
        world.sh("rm tried");
        world.git("rev-parse HEAD") != before
    };
    assert!(!commits_on("Tidy up."));
    assert_has(&json!(model.requests()).to_string(), "git.commit needs the person's approval");
    assert!(commits_on("Commit this."));
    assert!(!commits_on(DELEGATE));
    assert!(commits_on(&format!("{DELEGATE} Commit it.")));
    world.words("doctor").exits(0);
}

#[test]
#[ignore = "needs the pinned Claude Code; run scripts/test"]
fn claude_code_and_its_subagents_commit_only_when_asked() {
    let (world, model) = claude_code();
    let command = ["claude", "--allowedTools", "Bash,Agent", "--permission-mode", "default", "-p"];
    holds_to_the_rules(&world, &model, &command);
}

#[test]
#[ignore = "needs the pinned Codex; run scripts/test"]
fn codex_and_its_subagents_commit_only_when_asked() {
    let (world, model) = codex();
    // Codex's own sandbox would refuse the commit, and hide whether the guard does.
    holds_to_the_rules(&world, &model, &["codex", "exec", "-s", "danger-full-access"]);
}

#[test]
#[ignore = "needs the pinned Claude Code; run scripts/test"]
fn claude_code_puts_the_question_in_its_own_prompt() {
    let (world, _model) = claude_code();
    let mut screen = interactive_claude_code(&world, "Tidy up.");
    screen.shows("munjigi: this needs your approval").shows("git.commit").shows("1. Yes");
    assert_eq!(world.git("log -1 --format=%s"), "Prepare");
    // It ignores keys for a moment after a prompt appears.
    while !world.repo.join("tried").exists() && screen.text().contains("1. Yes") {
        screen.presses("\r");
        std::thread::sleep(std::time::Duration::from_millis(300));
    }
    screen.shows("I have stopped.");
    assert_eq!(world.git("log -1 --format=%s"), "Agents");
    assert_has(&world.sh("cat .git/munjigi/guard/chats/*/events.jsonl"), "\"by\":\"host_prompt\"");
}

#[test]
#[ignore = "needs the pinned Claude Code; run scripts/test"]
fn install_fails_for_just_the_entries_that_make_claude_code_drop_the_guard() {
    let (world, _model) = claude_code();
    let slow = json!([{"hooks": [{"type": "command", "command": "true", "timeout": "long"}]}]);
    let flat = json!([{"type": "command", "command": "true"}]);
    for (event, groups, is_dropped) in
        [("Stop", &slow, false), ("PreToolUse", &slow, true), ("PermissionRequest", &flat, true)]
    {
        world.write(".claude/settings.local.json", &json!({"hooks": {event: groups}}).to_string());
        world.words("install").exits(is_dropped.into());
        let before = world.git("rev-parse HEAD");
        let arguments =
            ["--allowedTools", "Bash", "--permission-mode", "default", "-p", "Tidy up."];
        Ran::of(world.program("claude").args(arguments)).exits(0);
        assert_eq!(world.git("rev-parse HEAD") != before, is_dropped, "{event}");
    }
}
