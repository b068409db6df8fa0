//! What the hook does for the strict profile's task, besides judging calls.

use std::fs;

use munjigi_agents::hook::{Outcome, Response, ToolCall};
use munjigi_policy::Capability::{ExecBuild, ExecMutating, ExecNetworked, ExecTest};
use munjigi_policy::{Analysis, program_name};

use super::Hook;
use crate::chat::Chat;
use crate::tasks::parallel;
use crate::{Demand, Error, Gate, SeenCommand, Subject, files, wording};

/// The file beside the chat's log that names the task on which the chat works.
const TASK: &str = "task";
/// Marks a turn in which `handoff.md` was written.
const HANDED_OFF: &str = "handed-off";

impl Chat {
    pub(super) fn task(&self) -> Option<String> {
        fs::read_to_string(self.dir.join(TASK)).ok()
    }
}

impl Hook<'_> {
    /// For a call that is allowed: the chat works from now on on the task that the call names.
    pub(super) fn follow_task(&self, analysis: &Analysis) -> Result<(), Error> {
        for words in &analysis.commands {
            if let Some(title) = parallel::opened_by(words) {
                self.guard.approve_parallel_task(title)?;
            }
            if let Some(name) = parallel::named_by(words) {
                files::write(&self.chat.dir.join(TASK), &name)?;
            }
        }
        Ok(())
    }

    /// Notes a handoff that was written, and the result of a command at the verification gate.
    pub(super) fn note_for_task(
        &self,
        call: &ToolCall,
        demands: &[Demand],
        outcome: &Outcome,
    ) -> Result<(), Error> {
        if outcome.succeeded && demands.iter().any(|demand| demand.subject == Subject::Handoff) {
            files::mark(&self.chat.dir.join(HANDED_OFF))?;
        }
        let commands = self.analyse(call).commands;
        let mut programs = commands.iter().filter_map(|words| words.first()).peekable();
        let is_bookkeeping = programs.peek().is_none()
            || programs.any(|program| program_name(program) == "munjigi")
            || demands.iter().any(|demand| demand.writes() || demand.serves_commit);
        let is_check = [ExecTest, ExecBuild, ExecMutating, ExecNetworked]
            .into_iter()
            .any(|capability| demands.iter().any(|demand| demand.is(capability)));
        let tests = demands.iter().any(|demand| demand.is(ExecTest));
        if let Some(line) = call.command().filter(|_| tests || !is_bookkeeping)
            && let Some(mut open) = self.guard.lock_task()?
            && open.task.gate() == Gate::Verification
        {
            open.saw(SeenCommand::new(&line, outcome, is_check))?;
        }
        Ok(())
    }

    /// Puts the prompt for the next chat before `response`, at the end of a turn that wrote a handoff.
    pub(super) fn with_restart_prompt(&self, response: Response) -> Result<Response, Error> {
        let goes_on = matches!(response, Response::Continue(_));
        if goes_on || fs::remove_file(self.chat.dir.join(HANDED_OFF)).is_err() {
            return Ok(response);
        }
        let prompt = wording::restart_prompt(self.guard.active_task()?.as_ref(), self.words());
        Ok(Response::Notice(match response {
            Response::Notice(question) => format!("{prompt}\n{question}"),
            _ => prompt,
        }))
    }
}
