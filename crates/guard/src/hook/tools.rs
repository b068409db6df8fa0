//! Before and after a tool call.

use munjigi_agents::hook::{Outcome, Response, ToolCall};
use munjigi_messages::say;
use munjigi_policy::Analysis;
use munjigi_policy::Capability::{ExecDestructive, FileReadSecret, GitCommit, ParallelWrite};
use munjigi_text::one_line;

use super::{Hook, PROBE_CHAT};
use crate::activity::Activity;
use crate::chat::{ALLOWED_IN_PROMPT, brief};
use crate::decide::{DecisionContext, decide};
use crate::demand::sounds_like_consent;
use crate::{
    Approval, Decision, Demand, Error, Grant, Layout, Next, Profile, Scope, Subject, Task, Verdict,
    changes, demands, disposable, files, wording,
};

/// Marks a turn in which the host was told to ask, so that other turns need not read the log.
pub(super) const PROMPTED: &str = "prompted";
const FILES_SHOWN: usize = 20;

impl Hook<'_> {
    pub(super) fn before(&self, call: &ToolCall, can_prompt: bool) -> Result<Response, Error> {
        let (analysis, layout) = (self.analyse(call), self.guard.layout(&self.event.cwd));
        let mut demands = demands_of(call, &analysis, &layout);
        if demands.iter().any(|demand| demand.subject == Subject::Relay) {
            return self.relay(call, &demands, can_prompt);
        }
        let is_strict = self.guard.profile() == Profile::Strict;
        if is_strict {
            let secrets = Vec::from_iter(changes::secrets(&analysis, &layout));
            if !secrets.is_empty() {
                let refusal = Decision::deny(Next::Stop, would_stage(&secrets));
                let refused = [(&Demand::of(FileReadSecret, None), refusal)];
                self.record(call, &refused, None)?;
                return Ok(Response::Deny(wording::refusal(&refused[0].1, None)));
            }
        } else if disposable::is_all_that_is_destroyed(&analysis, &layout) {
            demands.retain(|demand| !demand.is(ExecDestructive));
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
        let Some((_, firmest)) = firmest else {
            if is_strict {
                self.follow_task(&analysis)?;
            }
            return Ok(self.sense_edit(call));
        };
        let refusal = Response::Deny(wording::refusal(firmest, task.as_ref()));
        let Some(log) = log.as_mut().filter(|_| firmest.may_ask()) else {
            return Ok(refusal);
        };

        let asks_for = |capability| decisions.iter().any(|(demand, _)| demand.is(capability));
        let changed = asks_for(GitCommit).then(|| changes::files(&analysis, &layout));
        let changes = changed.filter(|files| !files.is_empty()).map(|files| {
            let more = files.len().saturating_sub(FILES_SHOWN);
            (files.into_iter().take(FILES_SHOWN).collect(), more)
        });
        // The hook hears of a yes in the host's prompt only afterwards, too late for `task open`.
        let can_prompt = can_prompt && !asks_for(ParallelWrite);
        let scope = Scope {
            changes,
            grants: decisions.iter().map(|(demand, _)| Grant::exactly(demand)).collect(),
            call: Some(self.describe(call)),
            host_prompt: call.id.clone().filter(|_| can_prompt),
            ..Scope::default()
        };
        log.ask(scope.clone())?;
        let Some(_) = &scope.host_prompt else { return Ok(refusal) };
        files::mark(&self.chat.dir.join(PROMPTED))?;
        let words = self.words();
        let grants = wording::grants(&scope, words) + &wording::changes(&scope, words);
        Ok(Response::Ask(say!(words, "ask-in-prompt", grants = grants.trim_end())))
    }

    pub(super) fn after(&self, call: &ToolCall, outcome: &Outcome) -> Result<Response, Error> {
        if call.id.is_some() && self.chat.dir.join(PROMPTED).exists() {
            let mut log = self.chat.log()?;
            let asked = log.turns().open_questions().find(|it| it.scope.host_prompt == call.id);
            if let Some(question) = asked {
                log.answer(&question, ALLOWED_IN_PROMPT)?;
            }
        }
        let demands = demands_of(call, &self.analyse(call), &self.guard.layout(&self.event.cwd));
        self.sense_call(call, &demands, outcome.succeeded)?;
        if self.guard.profile() == Profile::Strict {
            self.note_for_task(call, &demands, outcome)?;
        }
        Ok(Response::Silence)
    }

    pub(super) fn analyse(&self, call: &ToolCall) -> Analysis {
        call.analyse(&self.guard.settings().tool_rules())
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

fn demands_of(call: &ToolCall, analysis: &Analysis, layout: &Layout) -> Vec<Demand> {
    let mut all = demands(analysis, call.command().as_deref(), layout);
    // A scheduled prompt comes back looking just like a message from the person.
    let schedules_consent = call.scheduled_prompt().is_some_and(sounds_like_consent);
    all.extend(schedules_consent.then(|| Demand::of(Subject::Impersonation, None)));
    all
}

fn would_stage(secrets: &[String]) -> String {
    format!(
        "this would stage or commit {}, and no approval puts a secret file in git; stage the other \
         files by name",
        one_line(&brief(&secrets.join(", "), 300))
    )
}
