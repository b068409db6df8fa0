//! The three sensors.

use super::*;

const BLOCKING: &str =
    "[guard.sensors]\nprose_question = 'block'\nunverified_claim = 'block'\nunread_edit = 'block'";

impl Chat<'_> {
    fn has_called(&self, tool: &str, input: Value) -> &Self {
        self.send("PostToolUse", json!({"tool_name": tool, "tool_input": input}));
        self
    }

    fn is_sent_back(&self, message: &str, continued: bool) -> bool {
        let stop = json!({"last_assistant_message": message, "stop_hook_active": continued});
        self.send("Stop", stop)["decision"] == "block"
    }
}

#[test]
fn they_only_log_until_they_are_told_otherwise() {
    for (config, logged) in [(String::new(), 3), (BLOCKING.replace("block", "off"), 0)] {
        let world = guarded("light", &config);
        let chat = Chat::new(&world);
        allowed(chat.writes("add.sh"));
        chat.has_called("Write", json!({"file_path": "add.sh"}));
        assert!(!chat.is_sent_back("I fixed it.", false));
        assert!(!chat.is_sent_back("Shall I go on?", false));
        let log = world.sh("cat .git/munjigi/guard/activity/events.jsonl || true");
        assert_eq!(log.matches("\"sensed\"").count(), logged);
    }
}

#[test]
fn a_question_in_prose_is_sent_back_once() {
    let world = guarded("light", BLOCKING);
    let chat = Chat::new(&world);
    for question in ["Shall I go on?", "계속 진행할까요?", "このまま進めてよろしいですか？"]
    {
        assert!(chat.is_sent_back(question, false), "{question}");
        assert!(!chat.is_sent_back(question, true));
    }
    assert!(!chat.has_called("AskUserQuestion", json!({})).is_sent_back("Shall I go on?", false));
    assert!(chat.says("Hm.").is_sent_back("Shall I go on?", false));
}

#[test]
fn done_needs_a_test_that_passed_after_the_last_change() {
    let world = guarded("light", BLOCKING);
    let chat = Chat::new(&world);
    let test = json!({"command": "cargo test"});
    assert!(
        !chat.has_called("Write", json!({"file_path": "NOTES.md"})).is_sent_back("Done.", false)
    );
    chat.has_called("Bash", test.clone())
        .has_called("Bash", json!({"command": "sed -i s/0/1/ add.sh"}));
    chat.send("PostToolUseFailure", json!({"tool_name": "Bash", "tool_input": test}));
    for claim in ["I fixed it.", "수정 완료했습니다.", "修正が完了しました。"] {
        assert!(chat.is_sent_back(claim, false), "{claim}");
    }
    assert!(!chat.has_called("Bash", test).is_sent_back("I fixed it.", false));
}

#[test]
fn a_file_must_be_read_before_it_is_edited() {
    let world = guarded("light", BLOCKING);
    let chat = Chat::new(&world);
    let patch = || chat.calls("apply_patch", json!({"command": "*** Update File: add.sh\n"}));
    allowed(chat.writes("new.sh"));
    denied(patch(), "read add.sh before");
    chat.has_called("Bash", json!({"command": "sed -n 1,20p ./add.sh"}));
    allowed(patch());
}
