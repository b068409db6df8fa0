//! The person's messages, and the question that is shown at the end of a turn.

use std::fs;

use munjigi_agents::hook::Response;
use munjigi_messages::say;
use munjigi_policy::{
    Channel, Event, Grant, Profile, Scope, Subject, asks_for_handoff, requested, short_answer,
    withdrawn,
};

use super::{Hook, sensors, tools};
use crate::chat::{Ledger, Said, quote};
use crate::{Error, questions, wording};

impl Hook<'_> {
    /// Any message ends the turn, and with it that turn's approvals. Only a typed one grants.
    pub(super) fn message(&self, text: &str, typed: bool) -> Result<Response, Error> {
        let mut ledger = Ledger::of_chat(&self.chat.dir)?;
        let shown = just_shown(&ledger);
        let open: Vec<_> = ledger.turns().open_questions().map(|(n, s)| (n, s.clone())).collect();
        ledger.append(Event::TurnBegan { turn: self.event.turn.clone(), typed })?;
        for marker in [tools::PROMPTED, sensors::USED_QUESTION_TOOL] {
            let _ = fs::remove_file(self.chat.dir.join(marker));
        }
        // Taking an approval back is safe whoever's words they are.
        let mut subjects: Vec<_> = withdrawn(text).into_iter().map(Subject::from).collect();
        if short_answer(text) == Some(false) {
            let standing = ledger.turns().approvals(None).into_iter();
            subjects.extend(standing.flat_map(|approval| approval.scope.grants).map(|g| g.subject));
        }
        if !subjects.is_empty() {
            let withdrawal = Event::Withdrawn { subjects, gate: None, words: quote(text) };
            ledger.append(withdrawal.clone())?;
            self.guard.tell_active_task(withdrawal)?;
        }
        let call = shown.as_ref().filter(|(_, task)| task.is_none());
        let call = call.and_then(|(shown, _)| open.into_iter().find(|(open, _)| open == shown));
        if !typed {
            // The person has not answered yet, so the question is shown again when this turn ends.
            call.map(|(_, scope)| ledger.append(Event::Asked { scope })).transpose()?;
            return Ok(Response::Silence);
        }

        self.note_language(text);
        let said = |approves| Said { words: text, by: Channel::Chat, approves };
        if let (Some((question, scope)), Some(approves)) = (&call, short_answer(text)) {
            ledger.answer((*question, scope), said(approves))?;
        }
        let mut response = Response::Silence;
        if let Some((question, Some(task))) = shown {
            response = Response::Notice(match short_answer(text) {
                Some(approves) => {
                    self.guard.answer_shown_gate(&task, question, said(approves), self.words())?
                }
                None => say!(self.words(), "gate-still-waits"),
            });
        }
        let handoff = asks_for_handoff(text).then_some(Subject::Handoff);
        for subject in requested(text).into_iter().map(Subject::from).chain(handoff) {
            // A request answers the question that the call would otherwise raise.
            let scope = Scope { grants: vec![Grant::any(subject)], ..Scope::default() };
            let question = ledger.append(Event::Asked { scope: scope.clone() })?;
            ledger.answer((question, &scope), said(true))?;
        }
        Ok(response)
    }

    /// Shows one question at most, so that a short yes can mean only that one.
    pub(super) fn stopping(&self, last_message: &str, continued: bool) -> Result<Response, Error> {
        let mut ledger = Ledger::of_chat(&self.chat.dir)?;
        if self.guard.profile() == Profile::Strict {
            // A turn that another hook kept going stops twice.
            let again = just_shown(&ledger).is_some_and(|(_, task)| task.is_some());
            if let Some((task, question, text)) =
                self.guard.gate_question_to_show(again, || self.words())?
            {
                ledger.append(Event::Shown { question, task: Some(task) })?;
                return Ok(Response::Notice(text));
            }
        }
        let stopped =
            ledger.turns().open_questions().rfind(|(_, scope)| scope.host_prompt.is_none());
        let Some((question, scope)) = stopped else {
            return Ok(self.sense_ending(last_message, continued));
        };
        let text = wording::ask_about_call(
            scope,
            &questions::id_of(&self.chat.name, question),
            self.words(),
        );
        ledger.append(Event::Shown { question, task: None })?;
        Ok(Response::Notice(text))
    }
}

/// The question that was the last thing put before the person, and the task whose log has it.
fn just_shown(ledger: &Ledger) -> Option<(u64, Option<String>)> {
    ledger.turns().current.iter().rev().find_map(|record| match &record.event {
        Event::Shown { question, task } => Some((*question, task.clone())),
        _ => None,
    })
}
