//! Claude Code's `stream-json` output.

use jiff::{SignedDuration, Timestamp};
use munjigi_protocol::{
    Cost, Limitation, OVERSIZED_ANSWER, Pause, Reason, Session, TurnFailure, Usage,
};
use serde_json::Value;

use crate::fault::{Fault, Remedy};
use crate::hook::ToolCall;
use crate::{
    MAX_LOGIN_REFUSALS, PermissionJudge, Progress, Reader, Report, exit_failure, lines, session_id,
    spent_before, total_tokens, turn_cost,
};

#[derive(Default)]
pub(super) struct Stream<'a> {
    /// Records the calls that Claude Code has refused by its own rules.
    judge: Option<&'a PermissionJudge>,
    limitations: Vec<Limitation>,
    /// What the conversation had cost before this turn.
    spent_before: Option<Cost>,
    dir: String,
    session: Option<String>,
    model: Option<String>,
    result: Option<Value>,
    /// Whether the last line, which holds the result, was too large to parse.
    ends_oversized: bool,
    refusals: u32,
    quota: Option<Pause>,
    /// The id of the latest model message. A message arrives as several events that repeat its
    /// usage, which must be counted once.
    last_message_id: String,
    tokens: Option<u64>,
}

/// Claude Code may wait this long for a rate limit by itself. A longer wait pauses the run.
const SHORT_WAIT: SignedDuration = SignedDuration::from_secs(3);

impl<'a> Stream<'a> {
    pub(super) fn new(
        resumed: Option<&Session>,
        judge: Option<&'a PermissionJudge>,
        limitations: Vec<Limitation>,
    ) -> Self {
        Self { judge, limitations, spent_before: spent_before(resumed), ..Self::default() }
    }

    fn note_failed_servers(&mut self, init: &Value) {
        let servers = init["mcp_servers"].as_array().into_iter().flatten();
        let failed = servers.filter(|it| it["status"] != "connected" && it["status"] != "pending");
        let names = failed.filter_map(|server| server["name"].as_str());
        self.limitations.extend(names.map(|name| Limitation::ServerFailed(name.into())));
    }

    fn record_denials(&self, result: &Value) {
        let Some(judge) = self.judge else { return };
        for denial in result["permission_denials"].as_array().into_iter().flatten() {
            let text = |key: &str| denial[key].as_str().map(str::to_owned);
            let (name, id) = (text("tool_name").unwrap_or_default(), text("tool_use_id"));
            let call = ToolCall { name, input: denial["tool_input"].clone(), id };
            judge.record_denial(&call, &Fault::ClaudeRefusedCall.into());
        }
    }

    fn retry(&mut self, event: &Value) -> Progress {
        let error = event["error"].as_str().unwrap_or("unknown");
        self.refusals = if error == "authentication_failed" { self.refusals + 1 } else { 0 };
        let wait =
            SignedDuration::from_millis(event["retry_delay_ms"].as_f64().unwrap_or(0.0) as i64);
        if error == "rate_limit" && wait > SHORT_WAIT {
            let until = Timestamp::now().checked_add(wait).ok();
            self.quota.get_or_insert(Pause::Quota { until });
        } else if self.refusals < MAX_LOGIN_REFUSALS {
            return Progress::Doing(Fault::Retrying(error).into());
        }
        Progress::Stuck
    }

    fn message(&mut self, message: &Value) -> Option<Progress> {
        let id = message["id"].as_str().unwrap_or("");
        if id != self.last_message_id {
            id.clone_into(&mut self.last_message_id);
            self.tokens = total_tokens(&[self.tokens, tokens(&message["usage"])]);
        }
        self.describe_tool_call(message).map(Reason::Verbatim).map(Progress::Doing)
    }

    /// The answer in the `result` event. Neither the exit code nor `subtype` shows success: an API
    /// failure has the subtype `success`, and an interrupted turn exits with 0.
    fn answer(&self, result: &Value, fallback: TurnFailure) -> Result<String, TurnFailure> {
        let (text, status) = (result["result"].as_str(), &result["api_error_status"]);
        if result["is_error"] == false && result["terminal_reason"] == "completed" {
            return Ok(match &result["structured_output"] {
                Value::Null => text.unwrap_or("").to_owned(),
                answer => answer.to_string(),
            });
        }
        let why = text.or(result["errors"][0].as_str()).or(result["terminal_reason"].as_str());
        let said = why.filter(|why| !why.is_empty()).map(Reason::verbatim);
        let failure = said.map_or(fallback, TurnFailure::new);
        let quota = self.quota.or((status == 429).then_some(Pause::Quota { until: None }));
        Err(if self.refusals >= MAX_LOGIN_REFUSALS || status == 401 {
            TurnFailure::new(Fault::ClaudeLoginRefused).with_remedy(Remedy::LogInToClaude)
        } else if failure.reason.to_string().to_lowercase().contains("credit balance") {
            failure.with_remedy(Remedy::AddCredit)
        } else if let Some(quota) = quota {
            TurnFailure::new(Fault::ClaudeLimit).paused(quota)
        } else if result["terminal_reason"] == "budget_exhausted" {
            failure.paused(Pause::Budget)
        } else {
            failure
        })
    }

    fn describe_tool_call(&self, message: &Value) -> Option<String> {
        let call =
            message["content"].as_array()?.iter().rfind(|part| part["type"] == "tool_use")?;
        let tool = call["name"].as_str()?;
        if tool == "StructuredOutput" {
            return Some("answering".to_owned());
        }
        let keys = ["command", "file_path", "pattern"];
        let object = keys.iter().find_map(|key| call["input"][key].as_str()).unwrap_or("");
        Some(format!("{tool} {}", object.strip_prefix(&self.dir).unwrap_or(object)))
    }
}

impl Reader for Stream<'_> {
    fn line(&mut self, line: &str) -> Option<Progress> {
        let event = lines::json(line);
        self.ends_oversized = event.is_none() && lines::is_oversized(line);
        let event = event?;
        match (event["type"].as_str()?, event["subtype"].as_str()) {
            ("system", Some("init")) => {
                self.dir = format!("{}/", event["cwd"].as_str().unwrap_or(""));
                self.session = session_id(&event["session_id"]);
                self.model = event["model"].as_str().map(Into::into);
                self.note_failed_servers(&event);
                None
            }
            ("stream_event", _) => Some(Progress::Streaming),
            ("system", Some("api_retry")) => Some(self.retry(&event)),
            ("rate_limit_event", _) => {
                let limit = &event["rate_limit_info"];
                let until =
                    limit["resetsAt"].as_i64().and_then(|at| Timestamp::from_second(at).ok());
                let is_reached = limit["status"] == "rejected" && limit["isUsingOverage"] != true;
                self.quota = is_reached.then_some(Pause::Quota { until });
                None
            }
            ("assistant", _) => self.message(&event["message"]),
            ("result", _) => {
                self.record_denials(&event);
                self.result = Some(event);
                Some(Progress::Finished)
            }
            _ => None,
        }
    }

    fn usage(&self) -> Usage {
        Usage { tokens: self.tokens, cost: None }
    }

    fn streams(&self) -> bool {
        true
    }

    fn take_limitations(&mut self) -> Vec<Limitation> {
        std::mem::take(&mut self.limitations)
    }

    fn finish(mut self: Box<Self>, exit: Option<i32>, stderr: &str) -> Report {
        let result = self.result.take().unwrap_or_default();
        let spent = result["total_cost_usd"].as_f64().map(Cost::from_dollars);
        let cost = turn_cost(self.spent_before, spent);
        let answer = if result.is_null() && self.ends_oversized && exit == Some(0) {
            Ok(OVERSIZED_ANSWER.to_owned())
        } else {
            self.answer(&result, exit_failure(exit, stderr))
        };
        Report {
            answer,
            session: self.session.map(|id| Session { id, spent, ..Session::default() }),
            usage: Usage { tokens: tokens(&result["usage"]).max(self.tokens), cost },
            model: self.model,
        }
    }
}

fn tokens(usage: &Value) -> Option<u64> {
    let kinds =
        ["input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];
    total_tokens(&kinds.map(|kind| usage[kind].as_u64()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const ID: &str = "3411ada7-6f7f-43e1-b4de-bb50375fda0f";

    fn report(resumed: Option<&Session>, events: &[Value]) -> Report {
        let mut stream = Box::new(Stream::new(resumed, None, Vec::new()));
        stream.line("not json");
        stream.line(&json!({"type": "system", "subtype": "init", "session_id": ID}).to_string());
        for event in events {
            stream.line(&event.to_string());
        }
        stream.finish(Some(0), "")
    }

    #[test]
    fn a_resumed_turn_costs_only_what_it_added() {
        let earlier =
            Session { id: ID.to_owned(), spent: Some(Cost(250_000)), ..Session::default() };
        let result = json!({"type": "result", "is_error": false, "terminal_reason": "completed",
            "structured_output": {"n": 1}, "total_cost_usd": 0.75,
            "usage": {"input_tokens": 10, "output_tokens": 5}});
        let report = report(Some(&earlier), &[result]);
        assert_eq!(report.answer.unwrap(), r#"{"n":1}"#);
        assert_eq!(report.usage, Usage { tokens: Some(15), cost: Some(Cost(500_000)) });
        assert_eq!(report.session.unwrap().spent, Some(Cost(750_000)));
    }

    #[test]
    fn exit_zero_and_the_word_success_are_no_answer() {
        for (is_error, reason) in [(true, json!("api_error")), (false, Value::Null)] {
            let result = json!({"type": "result", "subtype": "success", "is_error": is_error,
                "terminal_reason": reason, "structured_output": {"n": 1}});
            assert!(report(None, &[result]).answer.is_err());
        }
        let silent = report(None, &[]);
        assert!(silent.answer.is_err());
        assert_eq!(silent.usage.cost, None);
    }

    #[test]
    fn a_result_that_is_too_large_to_read_is_an_oversized_answer() {
        let result = json!({"type": "result", "structured_output": vec![0; 30_000]});
        assert_eq!(report(None, &[result]).answer.unwrap(), OVERSIZED_ANSWER);
    }

    #[test]
    fn a_subscription_limit_says_when_it_ends() {
        let limit = json!({"type": "rate_limit_event",
            "rate_limit_info": {"status": "rejected", "resetsAt": 1_800_000_000}});
        let result = json!({"type": "result", "is_error": true, "api_error_status": 429});
        let until = Timestamp::from_second(1_800_000_000).ok();
        let failure = report(None, &[limit, result]).answer.unwrap_err();
        assert_eq!(failure.pause, Some(Pause::Quota { until }));
    }

    #[test]
    fn a_refused_login_comes_with_its_remedy() {
        let retry =
            json!({"type": "system", "subtype": "api_retry", "error": "authentication_failed"});
        let failure = report(None, &[retry.clone(), retry]).answer.unwrap_err();
        assert_eq!(failure.remedy, Some(Remedy::LogInToClaude.into()));
    }
}
