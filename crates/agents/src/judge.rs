//! Allows or denies each tool call of a turn, according to the role's grants.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use munjigi_policy::{RolePolicy, ToolRules, Tracking};
use munjigi_protocol::Reason;
use munjigi_text::{one_line, shorten};
use parking_lot::Mutex;
use serde_json::Value;

use crate::hook::{Host, Kind, Response, ToolCall};

/// Says whether git tracks or ignores a path in the tree.
pub type TrackingLookup = Box<dyn Fn(&str) -> Tracking + Send + Sync>;

/// Decides the tool calls of one turn, counts them, and records those that it denies.
pub struct PermissionJudge {
    policy: RolePolicy,
    tracking: TrackingLookup,
    calls: AtomicU64,
    denials: Mutex<Denials>,
}

#[derive(Default)]
struct Denials {
    /// The denials that `take_denials` has not returned yet.
    new: Vec<Denial>,
    /// The ids of all denied calls, for the programs that give calls an id.
    ids: HashSet<String>,
}

pub struct Denial {
    pub call: String,
    pub reason: Reason,
}

impl PermissionJudge {
    pub fn new(policy: RolePolicy, tracking: TrackingLookup) -> Self {
        Self { policy, tracking, calls: AtomicU64::new(0), denials: Mutex::default() }
    }

    /// The JSON that the hook should print in reply to `event`, if any.
    pub fn answer(&self, host: Host, event: &[u8]) -> Option<Value> {
        let response = match host.read_event(event).map(|event| (event.kind, event.cwd)) {
            Ok((Kind::BeforeTool { call, .. }, cwd)) => match self.admit(&call, &cwd) {
                Err(reason) => Response::Deny(reason.to_string()),
                // Codex treats an explicit `allow` as an error of the hook.
                Ok(()) if host == Host::Codex => Response::Silence,
                Ok(()) => Response::Allow,
            },
            // `BeforeTool` counted this call. Decide again, as another hook may have changed it.
            Ok((Kind::PermissionRequest { call }, cwd)) => {
                Response::Permission(self.decide(&call, &cwd).map_err(|why| why.to_string()))
            }
            Ok(_) => Response::Deny("munjigi answers only for tool calls.".to_owned()),
            Err(error) => Response::Deny(error),
        };
        response.to_json()
    }

    /// Counts and decides a call. The error is the reason for denying it.
    pub(crate) fn admit(&self, call: &ToolCall, cwd: &Path) -> Result<(), Reason> {
        self.calls.fetch_add(u64::from(call.name != "StructuredOutput"), Ordering::Relaxed);
        self.decide(call, cwd).inspect_err(|reason| self.record_denial(call, reason))
    }

    fn decide(&self, call: &ToolCall, cwd: &Path) -> Result<(), Reason> {
        match call.server() {
            Some(server) => self.policy.judge_server(server),
            None => self.policy.judge(&call.analyse(&ToolRules::default()), cwd, &self.tracking),
        }
        .map_err(|refusal| refusal.with_advice())
    }

    /// Records a denied call once, even if the program later reports the same denial itself.
    pub(crate) fn record_denial(&self, call: &ToolCall, reason: &Reason) {
        let brief = |text: &str| shorten(&one_line(&shorten(text, 2000)), 500);
        let mut denials = self.denials.lock();
        if call.id.clone().is_none_or(|id| denials.ids.insert(id)) {
            let reason = reason.clone().map_verbatim(&brief);
            denials.new.push(Denial { call: brief(&call.summary()), reason });
        }
    }

    pub fn calls(&self) -> u64 {
        self.calls.load(Ordering::Relaxed)
    }

    /// The denials since the last call.
    pub fn take_denials(&self) -> Vec<Denial> {
        std::mem::take(&mut self.denials.lock().new)
    }
}
