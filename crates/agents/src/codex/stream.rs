//! The events of `codex exec --json`.

use jiff::civil::DateTime;
use jiff::fmt::strtime;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use munjigi_protocol::{Limitation, OVERSIZED_ANSWER, Pause, Reason, Session, TurnFailure, Usage};
use serde_json::Value;

use crate::fault::{Fault, Remedy};
use crate::{MAX_LOGIN_REFUSALS, Progress, Reader, Report, exit_failure, lines, session_id};

#[derive(Default)]
pub(super) struct Stream {
    /// The conversation's tokens before this turn. Codex reports only a running total.
    tokens_before: Option<u64>,
    tokens: Option<u64>,
    model: Option<String>,
    session: Option<String>,
    last_message: String,
    completed: bool,
    error: Option<String>,
    refusals: u32,
    limitations: Vec<Limitation>,
}

impl Stream {
    pub(super) fn new(
        resumed: Option<&Session>,
        model: Option<&str>,
        limitations: Vec<Limitation>,
    ) -> Self {
        let tokens_before = resumed.map_or(Some(0), |session| session.tokens);
        Self { tokens_before, model: model.map(Into::into), limitations, ..Self::default() }
    }

    fn item(&mut self, item: &Value) -> Option<Progress> {
        let doing = match item["type"].as_str()? {
            "agent_message" => {
                item["text"].as_str()?.clone_into(&mut self.last_message);
                return None;
            }
            "command_execution" => item["command"].as_str()?.to_owned(),
            "file_change" => format!("changing {}", item["changes"][0]["path"].as_str()?),
            "mcp_tool_call" => item["tool"].as_str()?.to_owned(),
            _ => return None,
        };
        Some(Progress::Doing(Reason::Verbatim(doing)))
    }
}

impl Reader for Stream {
    fn line(&mut self, line: &str) -> Option<Progress> {
        let event = lines::json(line);
        // An earlier message must not be taken for an answer that is too large to parse.
        if event.is_none() && lines::is_oversized_event(line, "agent_message") {
            OVERSIZED_ANSWER.clone_into(&mut self.last_message);
        }
        let event = event?;
        match event["type"].as_str()? {
            "thread.started" => {
                self.session = session_id(&event["thread_id"]);
                None
            }
            "item.started" | "item.completed" => self.item(&event["item"]),
            // An `error` event does not end the turn: Codex retries.
            "error" => {
                let message = event["message"].as_str()?;
                self.refusals = if is_refused_login(message) { self.refusals + 1 } else { 0 };
                self.error = Some(message.to_owned());
                let retrying = Progress::Doing(Reason::Verbatim(message.to_owned()));
                Some(if self.refusals < MAX_LOGIN_REFUSALS { retrying } else { Progress::Stuck })
            }
            "turn.completed" => {
                // Cached and reasoning tokens are part of these two.
                let [input, output] =
                    ["input_tokens", "output_tokens"].map(|kind| event["usage"][kind].as_u64());
                self.tokens = input.zip(output).map(|(input, output)| input.saturating_add(output));
                self.completed = true;
                Some(Progress::Finished)
            }
            "turn.failed" => {
                self.error = event["error"]["message"].as_str().map(Into::into);
                Some(Progress::Finished)
            }
            _ => None,
        }
    }

    fn take_limitations(&mut self) -> Vec<Limitation> {
        std::mem::take(&mut self.limitations)
    }

    fn finish(self: Box<Self>, exit: Option<i32>, stderr: &str) -> Report {
        let answer = match self.error {
            _ if self.completed => Ok(self.last_message),
            Some(message) => Err(failure(message, &ZonedDateTime::now())),
            None => Err(failed_server(stderr).unwrap_or_else(|| exit_failure(exit, stderr))),
        };
        let tokens =
            self.tokens.zip(self.tokens_before).and_then(|(now, then)| now.checked_sub(then));
        // An unfinished turn's usage is counted only if the conversation is resumed.
        let counted = self.tokens.or(self.tokens_before);
        Report {
            answer,
            session: self.session.map(|id| Session { id, tokens: counted, ..Session::default() }),
            usage: Usage { tokens, cost: None },
            model: self.model,
        }
    }
}

/// Codex reports a required MCP server that did not start only on its standard error.
fn failed_server(stderr: &str) -> Option<TurnFailure> {
    let (_, rest) = stderr.split_once("required MCP servers failed to initialize: ")?;
    let cause = rest.lines().next()?;
    Some(TurnFailure::new(Fault::Server(cause)).with_remedy(Remedy::MendServer))
}

/// Classifies an error by its wording, since Codex gives no error codes.
fn failure(message: String, now: &ZonedDateTime) -> TurnFailure {
    let lower = message.to_lowercase();
    let failure = TurnFailure::new(Reason::verbatim(&message));
    let says = |phrases: &[&str]| phrases.iter().any(|words| lower.contains(words));
    if is_refused_login(&message) {
        failure.with_remedy(Remedy::LogInToCodex)
    } else if says(&["quota exceeded", "out of credits"]) {
        failure.with_remedy(Remedy::AddCredit)
    } else if says(&["spend cap", "spend limit"]) {
        failure.with_remedy(Remedy::RaiseLimit)
    } else if says(&["status: 429", "usage limit", "rate limit"]) {
        failure.paused(Pause::Quota { until: reset_time(&message, now) })
    } else {
        failure
    }
}

fn is_refused_login(message: &str) -> bool {
    let phrases = ["401 Unauthorized", "Missing environment variable", "sign in again"];
    phrases.iter().any(|words| message.contains(words))
}

/// When a usage limit ends, read from "… again at 4:45 PM." or "… again at Dec 30th, 2026 6:45
/// AM.", in local time.
fn reset_time(message: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    let when = message.rsplit_once("again at ")?.1.trim_end_matches('.');
    let at = match when.split_once(',') {
        Some((day, rest)) => {
            let day = day.trim_end_matches(char::is_alphabetic);
            DateTime::strptime("%b %d %Y %I:%M %p", format!("{day}{rest}")).ok()?
        }
        None => now.date().to_datetime(strtime::parse("%I:%M %p", when).ok()?.to_time().ok()?),
    };
    // The message omits the seconds, so round up to the next minute.
    let at = now.time_zone().to_timestamp(at).ok()?;
    at.checked_add(SignedDuration::from_mins(1)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_message_does_not_stand_in_for_one_that_was_cut() {
        let start = r#"{"type":"item.completed","item":{"type":"agent_message","text":""#;
        let mut stream = Box::new(Stream::new(None, None, Vec::new()));
        stream.line(&format!("{start}earlier\"}}}}"));
        assert_eq!(stream.last_message, "earlier");
        stream.line(&format!("{start}{}", "x".repeat(1 << 20)));
        stream.line(r#"{"type":"turn.completed"}"#);
        assert_eq!(stream.finish(Some(0), "").answer.unwrap(), OVERSIZED_ANSWER);
    }

    #[test]
    fn a_usage_limit_says_when_it_ends() {
        let now: ZonedDateTime = "2026-12-25T15:00+09:00[+09:00]".parse().unwrap();
        for (ending, until) in [
            ("or try again at 4:45 PM.", Some("2026-12-25T07:46Z")),
            ("Try again at Jan 3rd, 2027 6:45 AM.", Some("2027-01-02T21:46Z")),
            ("Try again later.", None),
        ] {
            let pause = failure(format!("You’ve hit your usage limit. {ending}"), &now).pause;
            assert_eq!(pause, Some(Pause::Quota { until: until.map(|at| at.parse().unwrap()) }));
        }
    }
}
