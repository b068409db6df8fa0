//! Any program that reads one JSON request and prints its answer as its last line.

use munjigi_model::Usage;
use munjigi_model::config::Agent;
use serde_json::json;

use crate::{Adapter, Invocation, Progress, Reader, Report, Request, Unavailable, died, find};

pub(crate) struct Command {
    command: Vec<String>,
}

impl Command {
    pub(crate) fn new(agent: &Agent) -> Self {
        Self { command: agent.command.clone() }
    }
}

impl Adapter for Command {
    fn check_ready(&self) -> Result<(), Unavailable> {
        let program = self.command.first().map_or("", String::as_str);
        // A relative path is looked up in the role's tree, which does not exist yet.
        if program.contains('/') && !program.starts_with('/') {
            return Ok(());
        }
        find(program, "install it, or correct `command` under [agents] in the configuration")
            .map(drop)
    }

    fn invoke(&self, request: &Request<'_>) -> Invocation {
        let input = json!({
            "protocol": 1,
            "run": request.run,
            "step": request.step,
            "role": request.role,
            "slice": request.slice,
            "prompt": request.prompt,
            "schema": request.schema,
        });
        Invocation {
            command: self.command.iter().map(Into::into).collect(),
            env: Vec::new(),
            own_files: Vec::new(),
            settings: Vec::new(),
            input: format!("{input}\n"),
            reader: Box::<LastLine>::default(),
        }
    }
}

#[derive(Default)]
struct LastLine(String);

impl Reader for LastLine {
    fn line(&mut self, line: &str) -> Option<Progress> {
        line.clone_into(&mut self.0);
        (!line.starts_with('{')).then(|| Progress::Doing(line.chars().take(200).collect()))
    }

    fn finish(self: Box<Self>, exit: Option<i32>, stderr: &str) -> Report {
        let answer = if exit == Some(0) { Ok(self.0) } else { Err(died(exit, stderr)) };
        Report { answer, session: None, usage: Usage::default() }
    }
}
