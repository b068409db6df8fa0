//! One decision of the guard's hook, against starting `true` and against cc-safety-net.

use serde_json::{Value, json};

use crate::table::{Figure, Unit, print_row};
use crate::world::{Program, World};

const HARMLESS: &str = "git status --short && git diff --stat | head -20";
const DESTRUCTIVE: &str = "git reset --hard";
const EARLIER_DECISIONS: usize = 3000;

pub(crate) fn compare() {
    let world = World::new();
    world.write("repo/notes.txt", "notes\n");
    world.commit();
    let install = ["install", "--target", ".", "--profile", "light", "--agent", "claude,codex"];
    world.munjigi(&install).output();

    let [ours, rival] = hooks(&world, HARMLESS);
    for hook in [&ours, &rival] {
        assert_eq!(hook.output(), "", "a harmless command was not let through");
    }
    for _ in 0..EARLIER_DECISIONS {
        ours.output();
    }
    let floor = world.start("true", &[]).input(&event(&world, HARMLESS));
    let [hook, floor] = Figure::in_turn(Unit::Seconds, 300, || [ours.seconds(), floor.seconds()]);
    print_row("hook", "allowing a command", &hook, "starting `true`", &floor);

    let against_rival = |what, [ours, theirs]: [Figure; 2]| {
        print_row("hook", what, &ours, "cc-safety-net", &theirs);
    };
    let seconds = |hooks: [&Program<'_>; 2]| {
        Figure::in_turn(Unit::Seconds, 30, || hooks.map(Program::seconds))
    };
    against_rival("allowing a command", seconds([&ours, &rival]));
    let denying = hooks(&world, DESTRUCTIVE);
    for hook in &denying {
        let answer: Value = serde_json::from_str(&hook.output()).unwrap();
        assert_eq!(answer["hookSpecificOutput"]["permissionDecision"], "deny");
    }
    against_rival("denying a command", seconds(denying.each_ref()));
    let peaks = Figure::in_turn(Unit::Mebibytes, 5, || [ours.mebibytes(), rival.mebibytes()]);
    against_rival("peak memory", peaks);
}

/// munjigi's and cc-safety-net's. Neither runs the command.
fn hooks<'a>(world: &'a World, command: &str) -> [Program<'a>; 2] {
    let rival = world.rival("cc-safety-net/dist/bin/cc-safety-net.js", &["hook", "--claude-code"]);
    // munjigi does not record what needs no approval either.
    let rival = rival.env("CC_SAFETY_NET_AUDIT_SCOPE", "blocked");
    [world.munjigi(&["hook", "claude"]), rival].map(|hook| hook.input(&event(world, command)))
}

fn event(world: &World, command: &str) -> String {
    let event = json!({
        "session_id": "chat",
        "transcript_path": null,
        "cwd": world.path("repo"),
        "hook_event_name": "PreToolUse",
        "tool_name": "Bash",
        "tool_input": {"command": command},
        "tool_use_id": "call",
    });
    event.to_string()
}
