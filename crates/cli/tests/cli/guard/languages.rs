//! The guard in Korean and Japanese.

use super::*;
use crate::languages::{assert_no_english, translated};

const PUSH: &str = "git push origin main";

/// The reply that a question tells the person to give.
fn reply_in(question: &str) -> &str {
    question.lines().last().unwrap().split(['"', '「', '」']).nth(1).unwrap()
}

#[test]
fn it_asks_as_the_person_last_wrote_and_takes_the_reply_that_it_names() {
    let world = guarded("light", "");
    for (message, reply) in [("이것 좀 봐 줘", "네"), ("これを見て", "はい")] {
        let chat = Chat::new(&world).with("session_id", reply);
        denied(chat.says(message).says("ok").runs(PUSH), ASKS);
        let question = chat.stops();
        assert_no_english(&question);
        assert_eq!(reply_in(&question), reply);
        allowed(chat.says(reply).runs(PUSH));

        denied(chat.says("now look at this").runs("git reset --hard"), ASKS);
        assert_eq!(reply_in(&chat.stops()), "yes");
    }
}

#[test]
fn the_configuration_decides_for_its_commands_and_its_gates_but_not_for_the_agent() {
    for (language, approved) in [("ko", "게이트를 승인했습니다"), ("ja", "ゲートを承認しました")]
    {
        let world = World::new();
        world.write("munjigi.toml", &format!("language = '{language}'\n"));
        translated(world.words("install --profile strict --agent claude,codex").exits(0));
        translated(world.words("gate approve").exits(2));
        translated(world.words("task open Sums --type product_bugfix").exits(0));
        world.pass("").submit("").exits(0);
        translated(world.words("gate list").exits(0));

        let chat = Chat::new(&world);
        denied(chat.says("look at this").reads("add.sh"), "is at the grill gate: ask the person");
        let question = chat.stops();
        assert_no_english(&question);
        let notice = chat.send("UserPromptSubmit", json!({"prompt": reply_in(&question)}));
        assert_has(notice["systemMessage"].as_str().unwrap(), approved);
        translated(world.words("uninstall").exits(0));
    }
}
