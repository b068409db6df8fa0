//! Claude Code's `stream-json` output.

use munjigi_model::{Cost, Session, TurnFailure, Usage};
use serde_json::Value;

use super::LOG_IN;
use crate::{Progress, Reader, Report, died};

#[derive(Default)]
pub(super) struct Stream {
    /// What the conversation had cost before this turn.
    spent_before: Option<Cost>,
    dir: String,
    session: Option<String>,
    result: Option<Value>,
    refusals: u32,
}

/// One refusal may be a token that is being renewed. Claude Code would go on for three minutes.
const LOGIN_REFUSALS: u32 = 2;

impl Stream {
    pub(super) fn new(resumed: Option<&Session>) -> Self {
        let spent_before = resumed.map_or(Some(Cost(0)), |session| session.spent);
        Self { spent_before, ..Self::default() }
    }

    fn doing(&self, message: &Value) -> Option<String> {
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

impl Reader for Stream {
    fn line(&mut self, line: &str) -> Option<Progress> {
        let event: Value = serde_json::from_str(line).ok()?;
        match (event["type"].as_str()?, event["subtype"].as_str()) {
            ("system", Some("init")) => {
                self.dir = format!("{}/", event["cwd"].as_str().unwrap_or(""));
                self.session = event["session_id"].as_str().filter(is_uuid).map(Into::into);
                None
            }
            ("system", Some("api_retry")) => {
                let error = event["error"].as_str().unwrap_or("unknown");
                self.refusals =
                    if error == "authentication_failed" { self.refusals + 1 } else { 0 };
                Some(if self.refusals >= LOGIN_REFUSALS {
                    Progress::Settled
                } else {
                    Progress::Doing(format!("waiting to try the model again ({error})"))
                })
            }
            ("assistant", _) => self.doing(&event["message"]).map(Progress::Doing),
            ("result", _) => {
                self.result = Some(event);
                Some(Progress::Settled)
            }
            _ => None,
        }
    }

    fn finish(self: Box<Self>, exit: Option<i32>, stderr: &str) -> Report {
        let result = self.result.unwrap_or_default();
        let spent = result["total_cost_usd"].as_f64().map(Cost::from_dollars);
        let cost = spent.zip(self.spent_before).and_then(|(now, then)| now.0.checked_sub(then.0));
        let answer = if self.refusals >= LOGIN_REFUSALS || result["api_error_status"] == 401 {
            let reason = "the model's server refused Claude Code's login".to_owned();
            Err(TurnFailure { reason, remedy: Some(LOG_IN.to_owned()) })
        } else if result.is_null() {
            Err(died(exit, stderr))
        } else {
            answer_in(&result)
        };
        Report {
            answer,
            session: self.session.map(|id| Session { id, spent }),
            usage: Usage { tokens: tokens(&result["usage"]), cost: cost.map(Cost) },
        }
    }
}

/// The id goes into an argument list when the conversation is resumed.
fn is_uuid(id: &&str) -> bool {
    id.len() == 36 && id.split('-').all(|part| u64::from_str_radix(part, 16).is_ok())
}

/// Neither the exit code nor `subtype` tells success: an API failure has the subtype `success`,
/// and an interrupted turn exits with 0.
fn answer_in(result: &Value) -> Result<String, TurnFailure> {
    let text = result["result"].as_str();
    if result["is_error"] == false && result["terminal_reason"] == "completed" {
        return Ok(match &result["structured_output"] {
            Value::Null => text.unwrap_or("").to_owned(),
            answer => answer.to_string(),
        });
    }
    let why = text.or(result["errors"][0].as_str()).or(result["terminal_reason"].as_str());
    let reason = why.filter(|why| !why.is_empty()).unwrap_or("Claude Code did not finish its turn");
    Err(TurnFailure { reason: reason.to_owned(), remedy: None })
}

fn tokens(usage: &Value) -> Option<u64> {
    let kinds =
        ["input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];
    kinds.iter().filter_map(|kind| usage[kind].as_u64()).reduce(u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const ID: &str = "3411ada7-6f7f-43e1-b4de-bb50375fda0f";

    fn report(resumed: Option<&Session>, events: &[Value]) -> Report {
        let mut stream = Box::new(Stream::new(resumed));
        stream.line("not json");
        stream.line(&json!({"type": "system", "subtype": "init", "session_id": ID}).to_string());
        for event in events {
            stream.line(&event.to_string());
        }
        stream.finish(Some(0), "")
    }

    #[test]
    fn a_resumed_turn_costs_only_what_it_added() {
        let earlier = Session { id: ID.to_owned(), spent: Some(Cost(250_000)) };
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
    fn a_refused_login_comes_with_its_remedy() {
        let retry =
            json!({"type": "system", "subtype": "api_retry", "error": "authentication_failed"});
        let failure = report(None, &[retry.clone(), retry]).answer.unwrap_err();
        assert_eq!(failure.remedy.as_deref(), Some(LOG_IN));
    }
}
