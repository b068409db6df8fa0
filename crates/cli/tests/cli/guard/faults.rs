//! The hook fails closed, and says how to get out.

use std::thread;

use super::*;

#[test]
fn input_that_cannot_be_used_is_denied() {
    let world = guarded("light", "");
    let no_tool = json!({"hook_event_name": "PreToolUse", "session_id": "c", "cwd": world.repo});
    let inputs = [
        Vec::new(),
        b"\xff{".into(),
        b"[".repeat(100_000),
        no_tool.to_string().into(),
        vec![b' '; 17 << 20],
    ];
    for input in inputs {
        let answer = hook(&world, "codex", &input);
        let keys: Vec<_> = answer.as_object().unwrap().keys().collect();
        assert_eq!(keys, ["hookSpecificOutput"], "Codex ignores a denial with any other key");
        assert_eq!(answer["hookSpecificOutput"]["permissionDecision"], "deny");
        assert_has(&answer.to_string(), "munjigi doctor");
    }
}

#[test]
fn a_damaged_chat_log_grants_nothing_and_does_not_silence_the_person() {
    for damage in [
        "sed -i.bak s/git.commit/git.push/ events.jsonl",
        "sed -i.bak '$d' events.jsonl",
        "rm events.jsonl",
    ] {
        let world = guarded("light", "");
        let chat = Chat::new(&world);
        chat.says("commit this");
        world.sh(&format!("cd .git/munjigi/guard/chats/*; {damage}"));
        denied(chat.runs("git commit; git push"), "munjigi doctor");
        let heard = chat.send("UserPromptSubmit", json!({"prompt": "What is wrong?"}));
        assert_eq!(heard.as_object().unwrap().keys().collect::<Vec<_>>(), ["systemMessage"]);

        world.words("doctor").exits(1).says("log_damaged").says("move");
        world.sh("rm -r .git/munjigi/guard/chats/*");
        allowed(chat.says("commit this").runs("git commit"));
    }
}

#[test]
fn the_hook_checks_the_turns_it_rests_on_and_verify_checks_the_rest() {
    let world = guarded("light", "");
    let chat = Chat::new(&world);
    (0..30).for_each(|_| _ = chat.says("commit this"));
    world.sh("cd .git/munjigi/guard/chats/*; sed -i.bak 2s/git.commit/git.push/ events.jsonl");
    allowed(chat.runs("git commit"));
    world.words("verify").exits(1).says("events.jsonl:3 is damaged");
}

#[test]
fn a_guard_without_its_lock_denies_everything_and_can_still_be_removed() {
    for damage in ["rm", "echo '{' >"] {
        let world = guarded("light", "");
        world.sh(&format!("{damage} .git/munjigi/guard/lock.json"));
        denied(Chat::new(&world).runs("ls"), "munjigi uninstall");
        world.words("doctor").exits(1).says("lock_");
        world.words("uninstall").exits(0);
        allowed(Chat::new(&world).runs("ls"));
    }
}

#[test]
fn parallel_calls_lose_no_record() {
    let world = guarded("light", "");
    thread::scope(|scope| {
        for number in 0..24 {
            let world = &world;
            scope.spawn(move || denied(Chat::new(world).runs(&format!("rm -rf d{number}")), ASKS));
        }
    });
    world.words("verify").exits(0);
    for log in ["chats/*", "activity"] {
        assert_eq!(
            world.sh(&format!("cat .git/munjigi/guard/{log}/events.jsonl")).lines().count(),
            24
        );
    }
}
