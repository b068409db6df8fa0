//! A hook's event, through a role's permission judge and through the guard's readers of chat.

#![no_main]

use munjigi_agents::hook::{Host, Kind};
use munjigi_guard::reply::{asks_in_prose, claims_completion, requested, short_answer, withdrawn};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // With silence, Claude Code would decide by itself.
    assert!(munjigi_fuzz::judge().answer(Host::Claude, input).is_some());
    match Host::Codex.read_event(input).map(|event| event.kind) {
        Ok(Kind::Message { text, .. } | Kind::Stopping { last_message: text, .. }) => {
            let _ = (requested(&text), withdrawn(&text), short_answer(&text));
            let _ = (asks_in_prose(&text), claims_completion(&text));
        }
        Ok(Kind::BeforeTool { call, .. }) => {
            let _ = (call.command(), call.edited_files(), call.with_variable("A", "b"));
        }
        _ => {}
    }
});
