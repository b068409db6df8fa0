//! What a run's log shows of the kind of run that it is, and so of how much there is to tell.

use std::collections::{BTreeMap, BTreeSet};

use munjigi_protocol::{
    Act, Action, Channel, CheckId, Choice, Event, Followup, FollowupKind, Gate, Hash, Job,
    LandGate, Note, Outcome, Publication, PullNote, Remark, Stage, Standing, StepKey, Task,
};

use crate::Summary;

#[derive(Default)]
pub struct Outline {
    /// Whether the run has no design that the person sees: a fix or a tweak, unless it has been
    /// started over as a full run. A follow-up counts as a tweak until it is known to be more.
    pub is_fix: bool,
    /// Whether a further commit for an open pull request is being made.
    pub(crate) is_revising: bool,
    /// The checks on GitHub that were left failing, since they fail on the base branch too.
    pub fail_on_base: BTreeSet<String>,
    /// The addresses of the pull requests that the run has waited for.
    pub(crate) awaited: BTreeSet<String>,
    /// The last request for a place in a merge queue, and the step that made it.
    pub(crate) enqueued: Option<(StepKey, Publication)>,
    /// The command that each check ran last.
    pub commands: BTreeMap<CheckId, String>,
    /// The set-up commands that have really run.
    pub(crate) setups: BTreeSet<String>,
    /// The change that the person has sent back, if that was their last answer at the land gate.
    sent_back: Option<Hash>,
}

impl Outline {
    pub(crate) fn of(job: &Job) -> Self {
        let is_fix = matches!(
            job.task,
            Task::Fix(_) | Task::Followup(Followup { kind: None | Some(FollowupKind::Tweak), .. })
        );
        Self { is_fix, ..Self::default() }
    }

    /// Whether `gate` shows the very change that the person has just sent back.
    pub fn is_as_sent_back(&self, gate: &LandGate) -> bool {
        self.sent_back == Some(change_at(gate))
    }
}

fn change_at(gate: &LandGate) -> Hash {
    Hash::of_json(&(gate.diff.fingerprint(), &gate.messages))
}

impl Summary {
    pub(crate) fn follow_outline(&mut self, event: &Event) {
        let is_at_gate = self.is_at_land_gate();
        let outline = &mut self.outline;
        match event {
            Event::Noted { note: Note::Triaged { as_a, .. }, .. } => {
                outline.is_fix = *as_a == FollowupKind::Tweak;
            }
            Event::Noted { note: Note::Pull(PullNote::Revising { .. }), .. } => {
                outline.is_revising = true;
            }
            Event::Noted { note: Note::Stage { stage }, .. } => {
                outline.is_revising &= *stage != Stage::Delivery;
                outline.is_fix &=
                    !matches!(stage, Stage::Interview | Stage::Design | Stage::Team(_));
            }
            // A rewound run starts after the events that would have told.
            Event::Restored { checkpoint, .. } => {
                outline.is_fix &= checkpoint.interview.is_none()
                    && checkpoint.followup.is_none_or(|kind| kind == FollowupKind::Tweak);
            }
            Event::StepStarted { action: Action::Check { check, command, .. }, .. } => {
                outline.commands.insert(check.clone(), command.clone());
            }
            Event::StepStarted { action: Action::AwaitPull { url }, .. } => {
                outline.awaited.insert(url.clone());
            }
            Event::StepStarted { key, action: Action::Publish { publication }, .. }
                if matches!(publication.act, Act::Enqueue { .. }) =>
            {
                outline.enqueued = Some((key.clone(), publication.clone()));
            }
            Event::StepFinished { key, outcome, .. } => {
                if let Outcome::AwaitPull(Standing::Ready { checks, .. }) = &**outcome {
                    outline.fail_on_base.retain(|name| !checks.passed.contains(name));
                    outline.fail_on_base.extend(checks.fail_on_base.iter().cloned());
                }
                let step = self.under_way.iter().find(|(started, _)| started == key);
                if let Some((_, Action::Setup { command })) = step
                    && outcome.command().is_some_and(|result| !result.remembered)
                {
                    outline.setups.insert(command.clone());
                }
            }
            Event::Answered { id, answer, .. } => {
                let asked = self.pending.iter().find(|asked| asked.id == *id);
                if asked.is_some_and(|asked| asked.question.topic.gate() == Some(Gate::Land)) {
                    let is_back = matches!(answer.choice, Choice::SendBack(_));
                    outline.sent_back =
                        self.land_gate.as_deref().filter(|_| is_back).map(change_at);
                }
            }
            // Words that are said at the gate go to the builder just as well.
            Event::Said { remark: Remark::Words { .. }, .. } if is_at_gate => {
                outline.sent_back = self.land_gate.as_deref().map(change_at);
            }
            _ => {}
        }
    }

    /// Whether the person approved the land gate at its prompt, and so has just read it.
    pub fn was_approved_at_the_prompt(&self) -> bool {
        self.approvals.get(&Gate::Land) == Some(&Channel::Terminal)
    }
}
