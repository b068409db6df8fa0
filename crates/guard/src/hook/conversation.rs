//! The person's messages, and the question that is shown at the end of a turn.

use std::fs;

use munjigi_agents::hook::Response;
use munjigi_messages::{id, say};

use super::{Hook, sensors, tools};
use crate::chat::{ApprovalLog, Reply, quote};
use crate::reply::{asks_for_handoff, requested, short_answer, withdrawn};
use crate::tasks::OpenTask;
use crate::{Channel, Error, Event, Question, Scope, Subject, questions, wording};

impl Hook<'_> {
    /// Handles a message in the chat. Any message ends the turn and its approvals, but only one
    /// that the person typed can grant anything.
    pub(super) fn message(&self, text: &str, typed: bool) -> Result<Response, Error> {
        let mut log = self.chat.log()?;
        let (shown, answer) = (just_shown(&log), short_answer(text));
        let call = log.turns().open_questions().find(|it| shown == Some((it.number, None)));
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
        if !subjects.is_empty() {
            let withdrawal = Event::Withdrawn { subjects, gate: None, words: quote(text) };
            log.append(withdrawal.clone())?;
            self.guard.lock_task()?.map(|mut task| task.append(withdrawal)).transpose()?;
        }
        if !typed {
            // The person has not answered yet, so the question is shown again when this turn ends.
            call.map(|it| log.append(Event::Asked { scope: it.scope })).transpose()?;
            return Ok(Response::Silence);
        }

        self.note_language(text);
        let reply = |approves| Reply { words: text, by: Channel::Chat, approves };
        if let (Some(question), Some(approves)) = (&call, answer) {
            log.answer(question, reply(approves))?;
        }
        let mut response = Response::Silence;
        if let Some((question, Some(task))) = shown {
            response = Response::Notice(match answer {
                Some(approves) => self.answer_gate(&task, question, reply(approves))?,
                None => say!(self.words(), "gate-still-waits"),
            });
        }
        let handoff = asks_for_handoff(text).then_some(Subject::Handoff);
        for subject in requested(text).into_iter().map(Subject::from).chain(handoff) {
            // A plain request counts as a yes to the question that the call would otherwise raise.
            let scope = Scope::granting(subject);
            let number = log.append(Event::Asked { scope: scope.clone() })?;
            log.answer(&Question { number, scope }, reply(true))?;
        }
        Ok(response)
    }

    /// Takes the reply as the answer to the gate that was shown, and returns what to tell the person.
    fn answer_gate(&self, task: &str, shown: u64, reply: Reply<'_>) -> Result<String, Error> {
        let still_waits = |open: &OpenTask<'_>| {
            open.task.name == task
                && open.task.question.as_ref().is_some_and(|it| it.number == shown)
        };
        let Some(mut open) = self.guard.lock_task()?.filter(still_waits) else {
            return Ok(say!(self.words(), "gate-lapsed"));
        };
        let gate = open.task.gate();
        open.answer(reply)?;
        let outcome = if reply.approves { id!("gate-approved") } else { id!("gate-rejected") };
        Ok(say!(self.words(), outcome, gate))
    }

    /// Shows one question at most, so that a short yes can mean only that one.
    pub(super) fn stopping(&self, last_message: &str, continued: bool) -> Result<Response, Error> {
        let mut log = self.chat.log()?;
        // A gate is shown only once, or a later "ok" about something else would approve it. But a
        // turn that another hook kept going stops twice.
        let stops_again = just_shown(&log).is_some_and(|(_, task)| task.is_some());
        if let Some(mut open) = self.guard.lock_task()?
            && (stops_again || !open.task.question_shown)
            && let Some(Question { number, scope }) = open.task.question.clone()
        {
            open.append(Event::Shown { question: number, task: None })?;
            let words = self.words();
            let text = wording::gate_question(&open.task, &scope, words);
            log.append(Event::Shown { question: number, task: Some(open.task.name) })?;
            return Ok(Response::Notice(text + &say!(words, "ask-about-gate")));
        }
        let stopped = log.turns().open_questions().rfind(|it| it.scope.host_prompt.is_none());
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
