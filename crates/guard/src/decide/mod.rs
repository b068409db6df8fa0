//! Deciding whether a demand is allowed, and why.

mod light;
mod strict;

use munjigi_policy::Capability;
use serde::{Deserialize, Serialize};

pub(crate) use self::strict::may_change_rules;
use crate::demand::on_file;
use crate::{Approval, Demand, Error, Guard, Profile, Subject, Task, Zone};

/// Ends the refusal to write a log or the lock. `doctor` looks for it in the hook's answer.
pub(crate) const IS_RECORD: &str = "is a record that only munjigi writes";

/// Everything besides the demand that a decision depends on.
pub(crate) struct DecisionContext<'a> {
    pub(crate) guard: &'a Guard,
    /// The approvals that are in force in this turn of this chat.
    pub(crate) approvals: &'a [Approval],
    pub(crate) task: Option<&'a Task>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Decision {
    pub decision: Verdict,
    pub reason: String,
    pub based_on: Vec<Basis>,
    pub next: Option<Next>,
}

/// The variants are ordered from the mildest to the firmest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Allow,
    /// Refused for now. An approval or a later gate may allow it.
    Deny,
    ProposalRequired,
    /// No approval would change it.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Next {
    AskUser,
    OpenGate,
    CreateProposal,
    RunVerify,
    Stop,
}

/// An event, by its log and its number there.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Chat(u64),
    Task(u64),
}

pub(crate) fn decide(demand: &Demand, context: &DecisionContext<'_>) -> Decision {
    // A relayed answer rests on its own confirmation, never on a gate or a grant.
    if matches!(demand.subject, Subject::Impersonation | Subject::Relay) {
        return Decision::block("only the person can answer or approve, in their own words");
    }
    let written = demand.target.as_ref().filter(|_| demand.writes());
    if let Some(target) = written.filter(|target| target.zone == Zone::Records) {
        return Decision::block(format!("{} {IS_RECORD}", target.path));
    }
    match context.guard.profile() {
        Profile::Light => light::decide(demand, context),
        Profile::Strict => strict::decide(demand, context),
    }
}

impl Guard {
    /// Decides, outside any chat, for a capability and a path that were given on the command line,
    /// and so may be wrong. The path is from the repository's root.
    pub fn decide_named(&self, name: &str, path: Option<&str>) -> Result<Decision, Error> {
        let task = self.active_task()?;
        let context = DecisionContext { guard: self, approvals: &[], task: task.as_ref() };
        Ok(decide_named(name, path, &context))
    }
}

fn decide_named(name: &str, path: Option<&str>, context: &DecisionContext<'_>) -> Decision {
    let layout = context.guard.layout(&context.guard.checkout.root);
    let refuse = |reason: String| Decision::deny(Next::Stop, reason);
    let capability: Capability = match name.parse() {
        _ if name.is_empty() => return Decision::block("no capability was named"),
        Ok(capability) => capability,
        Err(unknown) => return refuse(unknown),
    };
    let target = match path.map(|path| layout.locate(path)) {
        Some(target) if target.zone == Zone::Outside => {
            return refuse(format!("{} is outside the repository", target.path));
        }
        Some(target) if capability.is_about_files() => target,
        None if capability.is_about_files() && !capability.reads_file() => {
            return refuse(format!("{name} needs a path"));
        }
        _ => return decide(&Demand::of(capability, None), context),
    };
    let is_skeleton = capability == Capability::FileWriteFolderSkeleton;
    let is_folder = is_skeleton
        && (path.is_some_and(|p| p.ends_with('/')) || layout.root.join(&target.path).is_dir());
    let demands = on_file(capability, target.clone(), is_folder);
    let decisions = demands.iter().map(|demand| decide(demand, context));
    let firmest = decisions.max_by_key(|decision| decision.decision);
    let fits = if is_skeleton {
        target.zone == Zone::Module && (is_folder || strict::is_placeholder(&target))
    } else {
        !capability.writes_file() || demands.iter().any(|demand| demand.is(capability))
    };
    firmest
        .filter(|decision| fits || decision.decision != Verdict::Allow)
        .unwrap_or_else(|| refuse(format!("{name} does not cover {}", target.path)))
}

impl Decision {
    fn new(decision: Verdict, next: Option<Next>, reason: impl Into<String>) -> Self {
        Self { decision, reason: reason.into(), based_on: Vec::new(), next }
    }

    fn allow(reason: impl Into<String>) -> Self {
        Self::new(Verdict::Allow, None, reason)
    }

    pub fn deny(next: Next, reason: impl Into<String>) -> Self {
        Self::new(Verdict::Deny, Some(next), reason)
    }

    fn block(reason: impl Into<String>) -> Self {
        Self::new(Verdict::Block, Some(Next::Stop), reason)
    }

    fn because_of(self, events: impl IntoIterator<Item = Basis>) -> Self {
        Self { based_on: events.into_iter().collect(), ..self }
    }

    /// Whether an approval in the chat would allow it.
    pub fn may_ask(&self) -> bool {
        self.next == Some(Next::AskUser)
    }
}

/// Allows the demand if the person has approved it in this turn, and otherwise says to ask them.
fn by_approval(demand: &Demand, context: &DecisionContext<'_>) -> Decision {
    let covers = |approval: &&Approval| approval.scope.grants.iter().any(|g| g.covers(demand));
    let subject = demand.subject;
    match context.approvals.iter().find(covers) {
        Some(approval) => Decision::allow(format!("the person approved {subject}"))
            .because_of(approval.events.map(Basis::Chat)),
        None => Decision::deny(Next::AskUser, format!("{subject} needs the person's approval")),
    }
}
