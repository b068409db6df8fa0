//! The person's messages, and the question that is shown at the end of a turn.

use std::fs;

use munjigi_agents::hook::Response;
use munjigi_messages::{id, say};

use super::{Hook, sensors, tools};
use crate::chat::{ApprovalLog, Reply, quote};
use crate::reply::{answer_about, asks_for_handoff, requested, withdrawn};
use crate::tasks::{HANDOFF, OpenTask};
use crate::{Channel, Error, Event, Gate, Profile, Question, Scope, Subject, questions, wording};

impl Hook<'_> {
    /// Handles a message in the chat. Any message ends the turn and its approvals, but only one
    /// that the person typed can grant anything.
    pub(super) fn message(&self, text: &str, typed: bool) -> Result<Response, Error> {
        let mut log = self.chat.log()?;
        let shown = just_shown(&log);
        let call = log.turns().open_questions().find(|it| shown == Some((it.number, None)));
        let gate = shown.and_then(|(question, task)| Some((question, task?)));
        let asked = call.iter().flat_map(|it| &it.scope.grants).map(|it| it.subject.to_string());
        let asked = Vec::from_iter(asked);
        let answer = answer_about(text, &Vec::from_iter(asked.iter().map(String::as_str)));
        log.append(Event::TurnBegan { turn: self.event.turn.clone(), typed })?;
        for marker in [tools::PROMPTED, sensors::USED_QUESTION_TOOL] {
            let _ = fs::remove_file(self.chat.dir.join(marker));
        }
        // Withdrawing an approval is always safe, so it counts even in a message that the person
        // did not type.
        let mut subjects: Vec<_> = withdrawn(text).into_iter().map(Subject::from).collect();
        if answer == Some(false) {
            let in_force = log.turns().approvals(None).into_iter();
            subjects.extend(in_force.flat_map(|approval| approval.scope.grants).map(|g| g.subject));
        }
        let withdraws = !subjects.is_empty();
        if withdraws {
            let withdrawal = Event::Withdrawn { subjects, gate: None, words: quote(text) };
            log.append(withdrawal.clone())?;
            self.guard.lock_task()?.map(|mut task| task.append(withdrawal)).transpose()?;
        }
        if !typed {
            // The person has not answered yet, so the question is shown again when this turn ends.
            call.map(|it| log.append(Event::Asked { scope: it.scope })).transpose()?;
            gate.map(|(question, task)| log.append(Event::Shown { question, task: Some(task) }))
                .transpose()?;
            return Ok(Response::Silence);
        }

        self.note_language(text);
        let reply = |approves| Reply { words: text, by: Channel::Chat, approves };
        let handoff = asks_for_handoff(text).then_some(Subject::Handoff);
        let requests =
            Vec::from_iter(requested(text).into_iter().map(Subject::from).chain(handoff));
        let is_strict = self.guard.profile() == Profile::Strict;
        let mut response = Response::Silence;
        match (call, answer) {
            (Some(question), Some(approves)) => {
                log.answer(&question, reply(approves))?;
            }
            // In the light profile, a message about something else is the usual way to decline.
            (Some(Question { scope, .. }), None)
                if is_strict && requests.is_empty() && !withdraws =>
            {
                log.append(Event::Asked { scope })?;
                response = Response::Notice(say!(self.words(), "call-still-waits"));
            }
            _ => {}
        }
        if let Some((question, task)) = gate {
            response = Response::Notice(self.answer_gate(&mut log, task, question, text)?);
        }
        if is_strict && handoff.is_some() {
            self.guard.write_template(HANDOFF, Gate::Handoff, "", self.words())?;
        }
        for subject in requests {
            // A plain request counts as a yes to the question that the call would otherwise raise.
            let scope = Scope::granting(subject);
            let number = log.append(Event::Asked { scope: scope.clone() })?;
            log.answer(&Question { number, scope }, reply(true))?;
        }
        Ok(response)
    }

    /// Takes the reply as the answer to the gate that was shown, and returns what to tell the person.
    fn answer_gate(
        &self,
        log: &mut ApprovalLog,
        task: String,
        shown: u64,
        text: &str,
    ) -> Result<String, Error> {
        let still_waits = |open: &OpenTask<'_>| {
            open.task.name == task
                && open.task.question.as_ref().is_some_and(|it| it.number == shown)
        };
        let Some(mut open) = self.guard.lock_task()?.filter(still_waits) else {
            return Ok(say!(self.words(), "gate-lapsed"));
        };
        let (gate, words) = (open.task.gate(), self.words());
        let Some(approves) = answer_about(text, &[&gate.to_string()]) else {
            log.append(Event::Shown { question: shown, task: Some(task) })?;
            return Ok(say!(words, "gate-still-waits", gate));
        };
        open.answer(Reply { words: text, by: Channel::Chat, approves })?;
        drop(open);
        self.guard.start_document(words.0)?;
        let outcome = if approves { id!("gate-approved") } else { id!("gate-rejected") };
        Ok(say!(words, outcome, gate))
    }

    /// Shows one question at most, so that a short yes can mean only that one.
    pub(super) fn stopping(&self, last_message: &str, continued: bool) -> Result<Response, Error> {
        let mut log = self.chat.log()?;
        // The chat that first showed a gate shows it after every turn until it is answered, so that a
        // yes always follows the question. No other chat does, where an "ok" is about something else.
        let stops_again = just_shown(&log).is_some_and(|(_, task)| task.is_some());
        let stopped = log.turns().open_questions().rfind(|it| it.scope.host_prompt.is_none());
        if let Some(mut open) = self.guard.lock_task()?
            && ((stops_again && stopped.is_none()) || !open.task.question_shown)
            && let Some(Question { number, scope }) = open.task.question.clone()
        {
            open.append(Event::Shown { question: number, task: None })?;
            let words = self.words();
            let text = wording::gate_question(&open.task, &scope, words);
            log.append(Event::Shown { question: number, task: Some(open.task.name) })?;
            return Ok(Response::Notice(text + &say!(words, "ask-about-gate")));
        }
        let Some(question) = stopped else { return Ok(self.sense_ending(last_message, continued)) };
        let (id, words) = (questions::id_of(&self.chat, &question), self.words());
        let call = wording::stopped_call(&question.scope, words);
        log.append(Event::Shown { question: question.number, task: None })?;
        Ok(Response::Notice(say!(words, "ask-about-call", call, id)))
    }
}

/// The question that was the last thing put before the person, and the task whose log has it.
fn just_shown(log: &ApprovalLog) -> Option<(u64, Option<String>)> {
    log.turns().current.iter().rev().find_map(|record| match &record.event {
        Event::Shown { question, task } => Some((*question, task.clone())),
        _ => None,
    })
}
