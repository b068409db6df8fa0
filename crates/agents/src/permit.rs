//! Answering one turn's tool calls from its role's grants.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use munjigi_model::text::{one_line, shorten};
use munjigi_policy::{Charter, Settings, Tracking};
use serde_json::Value;

use crate::hook::{Host, Kind, Response, ToolCall};

/// Says what git makes of a path in the tree.
pub type Query = Box<dyn Fn(&str) -> Tracking + Send + Sync>;

pub struct Doorkeeper {
    charter: Charter,
    tracking: Query,
    calls: AtomicU64,
    denials: Mutex<Vec<Denial>>,
}

pub struct Denial {
    pub call: String,
    pub reason: String,
}

impl Doorkeeper {
    pub fn new(charter: Charter, tracking: Query) -> Self {
        Self { charter, tracking, calls: AtomicU64::new(0), denials: Mutex::default() }
    }

    /// What the hook of `host` prints for `event`.
    pub fn answer(&self, host: Host, event: &[u8]) -> Option<Value> {
        let verdict = host.read_event(event).and_then(|event| match event.kind {
            Kind::BeforeTool { call, .. } => self.judge(&call, &event.cwd),
            _ => Err("munjigi answers only for tool calls.".to_owned()),
        });
        match (verdict, host) {
            (Err(reason), _) => Response::Deny(reason),
            (Ok(()), Host::Claude) => Response::Allow,
            // Codex takes `allow` for a fault of the hook.
            (Ok(()), Host::Codex) => Response::Silence,
        }
        .to_json()
    }

    pub(crate) fn judge(&self, call: &ToolCall, cwd: &Path) -> Result<(), String> {
        self.calls.fetch_add(u64::from(call.name != "StructuredOutput"), Ordering::Relaxed);
        let verdict = match call.server() {
            Some(server) => self.charter.judge_server(server),
            None => self.charter.judge(&call.analyse(&Settings::default()), cwd, &self.tracking),
        };
        if let Err(reason) = &verdict {
            let brief = |text: &str| shorten(&one_line(&shorten(text, 2000)), 500);
            self.denials().push(Denial { call: brief(&call.summary()), reason: brief(reason) });
        }
        verdict
    }

    pub fn calls(&self) -> u64 {
        self.calls.load(Ordering::Relaxed)
    }

    /// Those since the last time.
    pub fn take_denials(&self) -> Vec<Denial> {
        std::mem::take(&mut self.denials())
    }

    fn denials(&self) -> MutexGuard<'_, Vec<Denial>> {
        self.denials.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
