//! Before and after a tool call.

use munjigi_agents::hook::{Response, ToolCall};
use munjigi_messages::say;
use munjigi_policy::Analysis;
use munjigi_text::one_line;

use super::{Hook, PROBE_CHAT};
use crate::activity::Activity;
use crate::chat::{ALLOWED_IN_PROMPT, brief};
use crate::decide::{DecisionContext, decide};
use crate::demand::sounds_like_consent;
use crate::{
    Approval, Decision, Demand, Error, Grant, Scope, Subject, Task, Verdict, demands, files,
    wording,
};

/// Marks a turn in which the host was told to ask, so that other turns need not read the log.
pub(super) const PROMPTED: &str = "prompted";

impl Hook<'_> {
    pub(super) fn before(&self, call: &ToolCall, can_prompt: bool) -> Result<Response, Error> {
        let demands = self.demands_of(call);
        if demands.iter().any(|demand| demand.subject == Subject::Relay) {
            return self.relay(call, &demands, can_prompt);
        }
        let task = self.guard.active_task()?;
        let judge = |approvals: &[Approval]| {
            let context = DecisionContext { guard: self.guard, approvals, task: task.as_ref() };
            demands.iter().map(|demand| (demand, decide(demand, &context))).collect::<Vec<_>>()
        };

        // Most calls need nobody's approval, and for those no chat log is read.
        let mut decisions = judge(&[]);
        let mut log = None;
        if self.event.chat != PROBE_CHAT {
            if decisions.iter().any(|(_, decision)| decision.decision == Verdict::Deny) {
                let log = log.insert(self.chat.log()?);
                decisions = judge(&log.turns().approvals(self.event.turn.as_deref()));
            }
            self.record(call, &decisions, task.as_ref())?;
        }
        decisions.retain(|(_, decision)| decision.decision != Verdict::Allow);
        let firmest = decisions.iter().max_by_key(|(_, d)| (!d.may_ask(), d.decision));
        let Some((_, firmest)) = firmest else { return Ok(self.sense_edit(call)) };
        let refusal = Response::Deny(wording::refusal(firmest, task.as_ref()));
        let Some(log) = log.as_mut().filter(|_| firmest.may_ask()) else {
            return Ok(refusal);
        };

        let scope = Scope {
            grants: decisions.iter().map(|(demand, _)| Grant::exactly(demand)).collect(),
            call: Some(self.describe(call)),
            host_prompt: call.id.clone().filter(|_| can_prompt),
            ..Scope::default()
        };
        log.ask(scope.clone())?;
        let Some(_) = &scope.host_prompt else { return Ok(refusal) };
        files::mark(&self.chat.dir.join(PROMPTED))?;
        let words = self.words();
        let grants = wording::grants(&scope, words);
        Ok(Response::Ask(say!(words, "ask-in-prompt", grants = grants.trim_end())))
    }

    pub(super) fn after(&self, call: &ToolCall, succeeded: bool) -> Result<Response, Error> {
        if call.id.is_some() && self.chat.dir.join(PROMPTED).exists() {
            let mut log = self.chat.log()?;
            let asked = log.turns().open_questions().find(|it| it.scope.host_prompt == call.id);
            if let Some(question) = asked {
                log.answer(&question, ALLOWED_IN_PROMPT)?;
            }
        }
        self.sense_call(call, succeeded)?;
        Ok(Response::Silence)
    }

    pub(super) fn analyse(&self, call: &ToolCall) -> Analysis {
        call.analyse(&self.guard.settings().tool_rules())
    }

    pub(super) fn demands_of(&self, call: &ToolCall) -> Vec<Demand> {
        let layout = self.guard.layout(&self.event.cwd);
        let mut all = demands(&self.analyse(call), call.command().as_deref(), &layout);
        // A scheduled prompt comes back looking just like a message from the person.
        let schedules_consent = call.scheduled_prompt().is_some_and(sounds_like_consent);
        all.extend(schedules_consent.then(|| Demand::of(Subject::Impersonation, None)));
        all
    }

    /// The call as the person is shown it. A long script is cut short, and then each of its
    /// commands is listed.
    fn describe(&self, call: &ToolCall) -> String {
        const WHOLE_CHARS: usize = 1500;
        let text = call.command().unwrap_or_else(|| call.name.clone());
        if text.chars().count() <= WHOLE_CHARS {
            return brief(&text, WHOLE_CHARS);
        }
        let mut commands = self.analyse(call).commands;
        commands.dedup();
        let commands =
            commands.iter().map(|words| format!("\n{}", brief(&one_line(&words.join(" ")), 300)));
        format!("{}\n[… cut; all its commands:]{}", brief(&text, 300), commands.collect::<String>())
    }

    /// Logs the firmest decision on the call, unless the call was allowed without any approval.
    fn record(
        &self,
        call: &ToolCall,
        decisions: &[(&Demand, Decision)],
        task: Option<&Task>,
    ) -> Result<(), Error> {
        let weight = |decision: &Decision| (decision.decision, decision.based_on.len());
        let notable = decisions.iter().filter(|(_, it)| weight(it) != (Verdict::Allow, 0));
        let Some((demand, decision)) = notable.max_by_key(|(_, it)| weight(it)) else {
            return Ok(());
        };
        let path = demand.target.as_ref().map_or("", |target| &target.path);
        let call = call.command().unwrap_or_else(|| format!("{} {path}", call.name));
        self.guard.record(Activity::Decided {
            chat: self.chat.name.clone(),
            task: task.map(|task| task.name.clone()),
            call: one_line(&brief(&call, 300)),
            subject: demand.subject,
            decision: decision.clone(),
        })
    }
}
