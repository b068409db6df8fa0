use std::path::Path;

use munjigi_policy::{RolePolicy, Tracking};
use munjigi_protocol::config::{Agent, AgentKind};
use munjigi_protocol::{Access, Cost, Role, RunId, Session, StepKey, Usage};
use serde_json::{Value, json};

use super::client::last_object;
use crate::{PermissionJudge, Report, Request, adapter};

/// Plays the agent's `messages` to a builder's turn, and gives all that the client sent.
fn turn(model: Option<&str>, resume: Option<&Session>, messages: &[Value]) -> (Vec<Value>, Report) {
    let dir = Path::new("/nonexistent/tree");
    let policy = RolePolicy {
        access: Access::Write,
        grants: Default::default(),
        project: Default::default(),
        tree: dir.into(),
        home: None,
        open: Vec::new(),
        closed: vec!["/nonexistent/checkout".into()],
        readable: Vec::new(),
    };
    let request = Request {
        run: &RunId::new("run"),
        step: &StepKey::new("step"),
        role: Role::Builder,
        slice: None,
        player: None,
        access: Access::Write,
        permissions: &[],
        prompt: "Build it.",
        schema: &json!({}),
        resume: resume.map(|session| (session, "Go on.")),
        dir,
        attachments: &[],
        checkout: dir,
        writable: &[],
        closed: &[],
        readable: &[],
        login_variables: &[],
        is_confined: true,
        temp: dir,
        server_cache: dir,
        private: dir,
        hook: "",
        judge: &PermissionJudge::new(policy, Box::new(|_| Tracking::Tracked)),
        dollars: None,
    };
    let agent = Agent { model: model.map(Into::into), ..Agent::of_kind(AgentKind::Acp) };
    let mut reader = adapter(&agent).invoke(&request).reader;
    for message in messages {
        reader.line(&message.to_string());
    }
    let sent = reader.reply().lines().map(|line| line.parse().unwrap()).collect();
    (sent, reader.finish(None, ""))
}

fn update(kind: &str, mut update: Value) -> Value {
    update["sessionUpdate"] = json!(kind);
    json!({"method": "session/update", "params": {"sessionId": "s", "update": update}})
}

#[test]
fn what_the_schema_does_not_know_does_not_stop_a_turn() {
    let options = json!([
        {"id": "heat", "name": "Heat", "type": "slider"},
        {"id": "m", "name": "Model", "category": "model", "type": "select", "currentValue": "big", "options": []},
    ]);
    let messages = [
        json!({"id": 1, "result": {"protocolVersion": 1, "agentCapabilities": {"loadSession": true, "new": 1}}}),
        json!({"id": 2, "result": {"sessionId": "s", "configOptions": options, "new": 1}}),
        update("new_kind", json!({})),
        update("tool_call", json!({"toolCallId": "t", "kind": "new", "status": "new"})),
        json!({"method": "_vendor/note"}),
        json!({"id": "q", "method": "_vendor/question"}),
        update("usage_update", json!({"cost": {"amount": 0.5, "currency": "USD"}})),
        update("agent_message_chunk", json!({"content": {"type": "new"}})),
        update("agent_message_chunk", json!({"content": {"type": "text", "text": "{}", "new": 1}})),
        json!({"id": 3, "result": {"stopReason": "end_turn", "usage": {"totalTokens": 4}}}),
    ];
    let (sent, report) = turn(None, None, &messages);
    assert_eq!((&sent[3]["id"], &sent[3]["error"]["code"]), (&json!("q"), &json!(-32601)));
    assert_eq!(report.answer.unwrap(), "{}");
    assert_eq!(report.usage, Usage { tokens: Some(4), cost: Some(Cost(500_000)) });
    assert_eq!((report.model.unwrap(), report.session.unwrap().id), ("big".into(), "s".into()));
}

#[test]
fn a_request_for_permission_is_completed_from_the_call_and_every_path_is_checked() {
    let options = json!([
        {"optionId": "new", "name": "", "kind": "new"},
        {"optionId": "yes", "name": "", "kind": "allow_once"},
        {"optionId": "no", "name": "", "kind": "reject_once"},
    ]);
    let ask = |content| {
        let params =
            json!({"toolCall": {"toolCallId": "t", "content": content}, "options": options});
        json!({"id": 0, "method": "session/request_permission", "params": params})
    };
    let messages = [
        update(
            "tool_call",
            json!({"toolCallId": "t", "kind": "read", "locations": [{"path": "a"}]}),
        ),
        ask(json!([])),
        ask(json!([{"type": "diff", "path": "/nonexistent/checkout/a"}])),
    ];
    let (sent, _) = turn(None, None, &messages);
    let outcomes = Vec::from_iter(sent[1..].iter().map(|it| it["result"]["outcome"].clone()));
    assert_eq!(outcomes, ["yes", "no"].map(|id| json!({"outcome": "selected", "optionId": id})));
}

#[test]
fn an_older_agent_loads_its_session_and_has_its_model_set() {
    let session = Session { id: "s".into(), ..Session::default() };
    let messages = [
        json!({"id": 1, "result": {"agentCapabilities": {"loadSession": true}}}),
        json!({"id": 2, "result": {"models": {"currentModelId": "small"}}}),
        json!({"id": 3, "result": null}),
        json!({"id": 4, "result": {"stopReason": "new"}}),
    ];
    let (sent, report) = turn(Some("big"), Some(&session), &messages);
    let methods = Vec::from_iter(sent.iter().map(|it| it["method"].as_str().unwrap()));
    assert_eq!(methods, ["initialize", "session/load", "session/set_model", "session/prompt"]);
    assert!(sent[1..].iter().all(|it| it["params"]["sessionId"] == "s"));
    assert_eq!(report.answer.unwrap_err().reason.to_string(), "it ended its turn early: new");
}

#[test]
fn the_answer_is_the_object_at_the_end() {
    let answer = r#"{"a": {"b": "}"}}"#;
    let fenced = format!("I wrote `fn f() {{}}`.\n```json\n{answer}\n```\n");
    assert_eq!(last_object(&fenced), Some(answer));
    assert_eq!(last_object(&format!("{answer}\nbut that was only an example")), None);
}
