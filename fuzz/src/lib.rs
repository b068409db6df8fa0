//! What the targets for agents' output and hook input share.

use std::path::Path;

use munjigi_agents::{Lines, PermissionJudge, Request, adapter};
use munjigi_policy::{RolePolicy, Tracking};
use munjigi_protocol::config::{Agent, AgentKind, Project};
use munjigi_protocol::{Access, Grants, Role, RunId, Session, StepKey};
use serde_json::json;

const TREE: &str = "/nonexistent/tree";

/// Takes `output` for all that an agent printed in one turn. Its length picks the circumstances.
pub fn read_turn(kind: AgentKind, output: &[u8]) {
    let [is_resumed, has_model, was_stopped] = [1, 2, 4].map(|bit| output.len() & bit != 0);
    let model = has_model.then(|| "model".to_owned());
    let agent = Agent { command: vec!["agent".into()], model, ..Agent::of_kind(kind) };
    let session = Session { id: "earlier".into(), tokens: Some(7), ..Session::default() };
    let schema = json!({"required": ["status"], "properties": {"status": {"enum": ["done"]}}});
    let (judge, dir) = (judge(), Path::new(TREE));
    let request = Request {
        run: &RunId::new("run"),
        step: &StepKey::new("step"),
        role: Role::Builder,
        slice: None,
        player: None,
        access: Access::Write,
        permissions: &[],
        prompt: "Build it.",
        schema: &schema,
        resume: is_resumed.then_some((&session, "Go on.")),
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
        hook: "hook",
        judge: &judge,
        dollars: None,
    };
    let (mut reader, mut lines) = (adapter(&agent).invoke(&request).reader, Lines::default());
    for chunk in output.chunks(61) {
        lines.push(chunk, |line| drop(reader.line(line)));
        for reply in reader.reply().lines() {
            assert!(serde_json::from_str::<serde_json::Value>(reply).is_ok(), "it said {reply}");
        }
    }
    lines.flush(|line| drop(reader.line(line)));
    reader.finish((!was_stopped).then_some(0), "");
}

/// That of a builder in a tree that does not exist.
pub fn judge() -> PermissionJudge {
    let charter = RolePolicy {
        access: Access::Write,
        grants: Grants::default(),
        project: Project::default(),
        tree: TREE.into(),
        home: Some("/nonexistent/home".into()),
        open: Vec::new(),
        closed: Vec::new(),
        readable: Vec::new(),
    };
    PermissionJudge::new(charter, Box::new(|_| Tracking::Tracked))
}
