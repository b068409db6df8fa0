//! A call that answers a run's question for the person.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use munjigi_agents::hook::{Response, ToolCall, fits_in_prompt};
use munjigi_policy::Capability;
use munjigi_protocol::Hash;

use super::Hook;
use crate::{Demand, Error, RunAnswer, Scope, Subject, TICKET_VARIABLE, wording};

const RELAY_ALONE: &str = "munjigi: only the person can answer a run's question. To \
    relay their answer, run `munjigi answer` by itself, with no other command or redirection.";

const RELAY_WAITS: &str = "munjigi: a relayed answer needs the person's confirmation. \
    Do not look for another way. End your turn: the person is then shown the answer. If they \
    confirm it, make the same call again.";

impl Hook<'_> {
    /// Asks the person to confirm the answer. No profile, gate or earlier request can allow it.
    pub(super) fn relay(
        &self,
        call: &ToolCall,
        demands: &[Demand],
        can_prompt: bool,
    ) -> Result<Response, Error> {
        let Some(answer) = self.sole_answer(call, demands) else {
            return Ok(Response::Deny(RELAY_ALONE.to_owned()));
        };
        let relay = match (self.look_up)(&self.event.cwd, &answer) {
            Ok(relay) => relay,
            // The run would refuse the answer, so the person is not asked.
            Err(why) => {
                return Ok(Response::Deny(format!(
                    "munjigi: that answer cannot be relayed: {why}."
                )));
            }
        };
        let mut log = self.chat.log()?;
        if log.turns().confirmation(&relay, self.event.turn.as_deref()).is_some() {
            return Ok(Response::Silence);
        }

        let reason = wording::relayed_answer(&relay, self.words()).trim_end().to_owned();
        let mut scope = Scope { relay: Some(Box::new(relay)), ..Scope::granting(Subject::Relay) };
        let ticket = new_ticket()?;
        let input = call.with_variable(TICKET_VARIABLE, &ticket);
        // A question that the prompt would cut short is shown at the end of the turn.
        let prompts = can_prompt && call.id.is_some() && fits_in_prompt(&reason);
        let response = match input.filter(|_| prompts) {
            Some(input) => {
                (scope.host_prompt, scope.ticket) = (call.id.clone(), Some(Hash::of(ticket)));
                Response::AskInstead { reason, input }
            }
            None => Response::Deny(RELAY_WAITS.to_owned()),
        };
        log.ask(scope)?;
        Ok(response)
    }

    /// The person is shown the answer and not the call, so the call may do nothing besides.
    fn sole_answer(&self, call: &ToolCall, demands: &[Demand]) -> Option<RunAnswer> {
        let is_part = |demand: &Demand| {
            demand.subject == Subject::Relay || demand.is(Capability::ExecReadonlyInfo)
        };
        match &self.analyse(call).commands[..] {
            [words] if demands.iter().all(is_part) => RunAnswer::of_command(words),
            _ => None,
        }
    }
}

fn new_ticket() -> Result<String, Error> {
    let (source, mut bytes) = (Path::new("/dev/urandom"), [0; 8]);
    File::open(source).and_then(|mut it| it.read_exact(&mut bytes)).map_err(Error::at(source))?;
    Ok(format!("{:016x}", u64::from_le_bytes(bytes)))
}
