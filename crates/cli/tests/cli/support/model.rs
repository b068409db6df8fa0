//! A scripted model on loopback, for the real agent programs to talk to.

use std::io::{self, Write};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

use super::World;

#[derive(Clone)]
pub(crate) enum Move {
    Tool(&'static str, Value),
    Text(String),
    /// An HTTP error.
    Status(u16),
    /// The stream of this move, without its end.
    Cut(Box<Move>),
    /// The stream of this move, drawn out over seven seconds.
    Slow(Box<Move>),
    /// OpenAI's refusal when a limit of this type is reached.
    Limit(&'static str),
    /// No reply, ever.
    Hang,
}

pub(crate) struct Model {
    server: Arc<Server>,
    requests: Arc<Mutex<Vec<Value>>>,
}

impl Model {
    /// `script` is given the body of each request.
    pub(crate) fn start(script: impl Fn(&Value) -> Move + Send + 'static) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let requests = Arc::<Mutex<Vec<Value>>>::default();
        let (listener, seen) = (Arc::clone(&server), Arc::clone(&requests));
        thread::spawn(move || {
            let mut hanging = Vec::new();
            for (number, mut request) in listener.incoming_requests().enumerate() {
                let body: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                let path = request.url().split('?').next().unwrap_or("").to_owned();
                let is_model = matches!(&*path, "/v1/messages" | "/v1/responses");
                // OpenCode asks for a title on the side.
                let is_aside = body["system"].to_string().contains("title generator");
                let next = match (is_model, is_aside) {
                    (false, _) => Move::Status(404),
                    (_, true) => Move::Text("A title".into()),
                    _ => script(&body),
                };
                seen.lock().unwrap().extend((is_model && !is_aside).then_some(body));
                let events =
                    if path == "/v1/responses" { responses_events } else { messages_events };
                let response = match next {
                    Move::Hang => {
                        hanging.push(request);
                        continue;
                    }
                    Move::Slow(whole) => {
                        let _ = draw_out(request.into_writer(), &events(number, &whole));
                        continue;
                    }
                    Move::Limit(kind) => limit_reached(kind),
                    Move::Status(status) => refusal(status),
                    Move::Cut(whole) => event_stream(&events(number, &whole)[..2]),
                    next => event_stream(&events(number, &next)),
                };
                let _ = request.respond(response);
            }
        });
        Self { server, requests }
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub(crate) fn requests(&self) -> Vec<Value> {
        self.requests.lock().unwrap().clone()
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl World {
    /// Puts the pinned Claude Code on PATH, not logged in, with everything but the model off.
    pub(crate) fn install_claude_code(&mut self) {
        let pinned = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.agents/claude/claude");
        assert!(pinned.exists(), "run scripts/test, which installs the pinned Claude Code");
        symlink(pinned, self.root.join("bin/claude")).unwrap();
        let off = [
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
            "DISABLE_AUTOUPDATER",
            "DISABLE_TELEMETRY",
        ];
        self.env.extend(off.map(|name| (name, "1".into())));
        self.write("../home/.config/munjigi/config.toml", &self.sandbox_table());
    }

    /// Puts the pinned Codex on PATH, with everything but the model off.
    pub(crate) fn install_codex(&mut self, model: &Model) {
        let vendor = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.agents/codex/vendor");
        let mut platforms = vendor.read_dir().expect("run scripts/test, which installs Codex");
        let pinned = platforms.next().unwrap().unwrap().path().join("bin/codex");
        symlink(pinned, self.root.join("bin/codex")).unwrap();
        self.env.push(("MOCK_KEY", "made-up".into()));
        let url = model.url();
        let config = format!(
            "model_provider = 'mock'\ncheck_for_update_on_startup = false\nanalytics.enabled = false\n\
             [features]\nplugins = false\napps = false\n\
             [model_providers.mock]\nname = 'mock'\nbase_url = '{url}/v1'\nenv_key = 'MOCK_KEY'\n\
             wire_api = 'responses'\n"
        );
        self.write("../home/.codex/config.toml", &config);
    }

    /// Puts the pinned OpenCode on PATH, with everything but the model off.
    pub(crate) fn install_opencode(&mut self, model: &Model) {
        let pinned =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.agents/opencode/bin/opencode");
        assert!(pinned.exists(), "run scripts/test, which installs the pinned OpenCode");
        symlink(pinned, self.root.join("bin/opencode")).unwrap();
        let off = [
            "OPENCODE_DISABLE_AUTOUPDATE",
            "OPENCODE_DISABLE_MODELS_FETCH",
            "OPENCODE_DISABLE_DEFAULT_PLUGINS",
        ];
        self.env.extend(off.map(|name| (name, "1".into())));
        // Its runtime's compilers and garbage collector hardly pay in so short a life.
        self.env.extend([
            ("BUN_JSC_useDFGJIT", "0".into()),
            ("BUN_JSC_thresholdForJITAfterWarmUp", "5000".into()),
            ("BUN_JSC_thresholdForJITSoon", "2000".into()),
            ("BUN_JSC_useGC", "0".into()),
        ]);
        // It would spend half of each start on its own list of every provider's models.
        self.write("../models.json", include_str!("opencode_models.json"));
        self.env.push(("OPENCODE_MODELS_PATH", self.root.join("models.json").into()));
        // Unless its package for plugins seems to be installed, each start tries to fetch that.
        let lock = json!({"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}});
        self.write("../home/.config/opencode/package-lock.json", &lock.to_string());
        self.write("../home/.config/opencode/node_modules/.package-lock.json", "{}");
        let options = json!({"baseURL": format!("{}/v1", model.url()), "apiKey": "made-up"});
        let config = json!({"model": "anthropic/claude-sonnet-4-5", "provider": {"anthropic": {"options": options}}});
        self.write("../home/.config/opencode/opencode.json", &config.to_string());
    }

    /// Lays `more` over the top level of Claude Code's user settings.
    pub(crate) fn set_for_claude_code(&self, more: Value) {
        let path = "../home/.claude/settings.json";
        let mut settings: serde_json::Map<_, _> = serde_json::from_str(&self.read(path)).unwrap();
        settings.extend(more.as_object().unwrap().clone());
        self.write(path, &json!(settings).to_string());
    }

    /// The server and a made-up key go in Claude Code's user settings, as a person's provider does.
    pub(crate) fn point_claude_code_at(&self, model: &Model) {
        let env = json!({"ANTHROPIC_BASE_URL": model.url(), "ANTHROPIC_API_KEY": "made-up"});
        self.write("../home/.claude/settings.json", &json!({ "env": env }).to_string());
    }
}

/// The number of the model's own messages in the conversation so far.
pub(crate) fn moves_made(request: &Value) -> usize {
    let items =
        ["messages", "input"].into_iter().filter_map(|key| request[key].as_array()).flatten();
    items.filter(|item| item["role"] == "assistant" || item["type"] == "function_call").count()
}

type Reply = Response<std::io::Cursor<Vec<u8>>>;

fn refusal(status: u16) -> Reply {
    let (kind, message) = match status {
        401 => ("authentication_error", "invalid x-api-key"),
        429 => ("rate_limit_error", "This request would exceed your rate limit"),
        _ => ("api_error", "scripted refusal"),
    };
    let body = json!({"type": "error", "error": {"type": kind, "message": message}});
    let reply = with_type(body.to_string(), "application/json").with_status_code(status);
    if status == 429 {
        reply.with_header(Header::from_bytes("retry-after", "4").unwrap())
    } else {
        reply
    }
}

fn limit_reached(kind: &str) -> Reply {
    // It ends in the year 2096.
    let error = json!({"type": "usage_limit_reached", "resets_at": 4_000_000_000_u64});
    let body = json!({ "error": error }).to_string();
    let header = Header::from_bytes("x-codex-rate-limit-reached-type", kind).unwrap();
    with_type(body, "application/json").with_status_code(429).with_header(header)
}

/// Sends the events of a tool call, with white space before its input, a little at a time.
fn draw_out(mut client: impl Write, events: &[Value]) -> io::Result<()> {
    let delta = json!({"type": "input_json_delta", "partial_json": " "});
    let space = frame(&json!({"type": "content_block_delta", "index": 0, "delta": delta}));
    let [start, rest] =
        [&events[..2], &events[2..]].map(|it| String::from_iter(it.iter().map(frame)));
    let length = start.len() + 14 * space.len() + rest.len();
    write!(client, "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n")?;
    write!(client, "content-length: {length}\r\n\r\n{start}")?;
    for _ in 0..14 {
        client.write_all(space.as_bytes()).and_then(|()| client.flush())?;
        thread::sleep(Duration::from_millis(500));
    }
    client.write_all(rest.as_bytes()).and_then(|()| client.flush())
}

fn messages_events(number: usize, next: &Move) -> Vec<Value> {
    let (block, delta, stop) = match next {
        Move::Tool(name, input) => (
            json!({"type": "tool_use", "id": format!("toolu_{number}"), "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": input.to_string()}),
            "tool_use",
        ),
        Move::Text(text) => (
            json!({"type": "text", "text": ""}),
            json!({"type": "text_delta", "text": text}),
            "end_turn",
        ),
        _ => unreachable!("it is no message"),
    };
    let message = json!({
        "id": format!("msg_{number}"), "type": "message", "role": "assistant", "content": [],
        "model": "claude-opus-5-6", "usage": {"input_tokens": 1000, "output_tokens": 1},
    });
    vec![
        json!({"type": "message_start", "message": message}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 100}}),
        json!({"type": "message_stop"}),
    ]
}

fn responses_events(number: usize, next: &Move) -> Vec<Value> {
    let id = format!("item_{number}");
    let item = match next {
        Move::Tool(name, input) => {
            let (namespace, name) =
                name.split_once('.').map_or((None, *name), |(a, b)| (Some(a), b));
            json!({"type": "function_call", "call_id": id, "namespace": namespace, "name": name,
                "arguments": input.to_string()})
        }
        Move::Text(text) => json!({"type": "message", "role": "assistant", "id": id,
            "content": [{"type": "output_text", "text": text}]}),
        _ => unreachable!("it is no message"),
    };
    let usage = json!({"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100});
    vec![
        json!({"type": "response.created", "response": {"id": id}}),
        json!({"type": "response.output_item.done", "item": item}),
        json!({"type": "response.completed", "response": {"id": id, "usage": usage}}),
    ]
}

fn frame(event: &Value) -> String {
    format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap())
}

fn event_stream(events: &[Value]) -> Reply {
    with_type(events.iter().map(frame).collect(), "text/event-stream")
}

fn with_type(body: String, kind: &str) -> Reply {
    Response::from_string(body).with_header(Header::from_bytes("content-type", kind).unwrap())
}
