//! Any program that reads one JSON request and prints its answer as its last line.

use munjigi_protocol::config::Agent;
use munjigi_protocol::{Reason, Usage};
use serde_json::{Value, json};

use crate::fault::Remedy;
use crate::{
    Adapter, Attached, Invocation, Progress, Reader, Ready, Report, Request, Trial, Unavailable,
    exit_failure, lines, program,
};

pub(crate) struct Command<'a>(pub(crate) &'a Agent);

impl Adapter for Command<'_> {
    fn examine(&self, _: &Trial<'_>) -> Result<Ready, Unavailable> {
        // A relative path is looked up in the role's tree, which does not exist yet.
        let is_relative = |program: &String| program.contains('/') && !program.starts_with('/');
        if !self.0.command.first().is_some_and(is_relative) {
            program::require(self.0, Remedy::CorrectCommand)?;
        }
        Ok(Ready::default())
    }

    fn invoke<'a>(&self, request: &Request<'a>) -> Invocation<'a> {
        let file = |it: &Attached| json!({"name": it.name, "media_type": it.kind.media_type(), "path": it.path.to_string_lossy()});
        let input = json!({
            "protocol": 1,
            "run": request.run,
            "step": request.step.to_string(),
            "role": request.role,
            "slice": request.slice,
            "player": request.player,
            "prompt": request.prompt,
            "attachments": Vec::from_iter(request.attachments.iter().map(file)),
            "schema": request.schema,
            "model": self.0.model,
            "effort": self.0.effort,
        });
        Invocation {
            command: self.0.command.iter().map(Into::into).collect(),
            env: Vec::new(),
            files: Vec::new(),
            prompt: format!("{input}\n"),
            input: Some(format!("{input}\n")),
            reader: Box::new(LastLine { schema: request.schema, line: String::new() }),
        }
    }
}

struct LastLine<'a> {
    schema: &'a Value,
    line: String,
}

impl LastLine<'_> {
    /// Whether the line looks like the answer: it has each required field of the schema, and those
    /// with an `enum` have one of its values.
    fn is_answer(&self) -> bool {
        let Some(Value::Object(object)) = lines::json(&self.line) else { return false };
        let required = self.schema["required"].as_array().into_iter().flatten();
        required.filter_map(Value::as_str).all(|field| {
            let choices = self.schema["properties"][field]["enum"].as_array();
            object.get(field).is_some_and(|value| choices.is_none_or(|all| all.contains(value)))
        })
    }
}

impl Reader for LastLine<'_> {
    fn line(&mut self, line: &str) -> Option<Progress> {
        line.clone_into(&mut self.line);
        let doing = || Progress::Doing(Reason::Verbatim(line.chars().take(200).collect()));
        Some(if self.is_answer() { Progress::Finished } else { doing() })
    }

    fn finish(self: Box<Self>, exit: Option<i32>, stderr: &str) -> Report {
        let has_answered = exit.map_or_else(|| self.is_answer(), |code| code == 0);
        let answer = if has_answered { Ok(self.line) } else { Err(exit_failure(exit, stderr)) };
        Report { answer, session: None, usage: Usage::default(), model: None }
    }
}
