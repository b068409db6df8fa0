//! Allow or not, and why.

mod light;
mod strict;

use serde::{Deserialize, Serialize};

use crate::demand::{is_write, on_file};
use crate::{Approval, Capability, Demand, Layout, Profile, Settings, Subject, Task, Zone};

/// What decisions rest on.
pub struct Standing<'a> {
    pub profile: Profile,
    pub settings: &'a Settings,
    /// In force in this turn of this chat.
    pub approvals: &'a [Approval],
    pub task: Option<&'a Task>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub decision: Verdict,
    pub reason: String,
    pub based_on: Vec<Basis>,
    pub next: Option<Next>,
}

/// From the mildest to the firmest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Allow,
    /// Not as things stand.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Chat(u64),
    Task(u64),
}

pub fn decide(demand: &Demand, standing: &Standing<'_>) -> Decision {
    // A relayed answer rests on its own confirmation, never on a gate or a grant.
    if matches!(demand.subject, Subject::Impersonation | Subject::Relay) {
        return Decision::block("only the person can answer or approve, in their own words");
    }
    if let Some(place) =
        demand.place.as_ref().filter(|p| demand.writes() && p.zone == Zone::Records)
    {
        return Decision::block(format!("{} is a record that only munjigi writes", place.path));
    }
    match standing.profile {
        Profile::Light => light::decide(demand, standing),
        Profile::Strict => strict::decide(demand, standing),
    }
}

/// For a capability that someone names, who may have named it or its path wrongly.
pub fn decide_named(
    name: &str,
    path: Option<&str>,
    layout: &Layout,
    standing: &Standing<'_>,
) -> Decision {
    let refuse = |reason: String| Decision::deny(Next::Stop, reason);
    let capability: Capability = match name.parse() {
        _ if name.is_empty() => return Decision::block("no capability was named"),
        Ok(capability) => capability,
        Err(unknown) => return refuse(unknown.to_string()),
    };
    let place = match path.map(|path| layout.place(path)) {
        Some(place) if place.zone == Zone::Outside => {
            return refuse(format!("{} is outside the repository", place.path));
        }
        Some(place) if name.starts_with("file.") => place,
        None if name.starts_with("file.") && !name.starts_with("file.read.") => {
            return refuse(format!("{name} needs a path"));
        }
        _ => return decide(&Demand::of(capability, None), standing),
    };
    let is_skeleton = capability == Capability::FileWriteFolderSkeleton;
    let is_folder = is_skeleton
        && (path.is_some_and(|p| p.ends_with('/')) || layout.root.join(&place.path).is_dir());
    let demands = on_file(capability, place.clone(), is_folder);
    let decisions = demands.iter().map(|demand| decide(demand, standing));
    let firmest = decisions.max_by_key(|decision| decision.decision);
    let fits = match capability {
        _ if is_skeleton => {
            place.zone == Zone::Module && (is_folder || strict::is_placeholder(&place))
        }
        _ => !is_write(capability) || demands.iter().any(|demand| demand.is(capability)),
    };
    firmest
        .filter(|decision| fits || decision.decision != Verdict::Allow)
        .unwrap_or_else(|| refuse(format!("{name} does not cover {}", place.path)))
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

    /// Whether the person's word in the chat would settle it.
    pub fn may_ask(&self) -> bool {
        self.next == Some(Next::AskUser)
    }
}

/// Allowed if the person has approved it in this turn, and otherwise theirs to be asked.
fn by_leave(demand: &Demand, standing: &Standing<'_>) -> Decision {
    let covers = |approval: &&Approval| approval.scope.grants.iter().any(|g| g.covers(demand));
    match standing.approvals.iter().find(covers) {
        Some(approval) => Decision {
            based_on: approval.events.map(Basis::Chat).into(),
            ..Decision::allow(format!("the person approved {}", demand.subject))
        },
        None => {
            Decision::deny(Next::AskUser, format!("{} needs the person's approval", demand.subject))
        }
    }
}
