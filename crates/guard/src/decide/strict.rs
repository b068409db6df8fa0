//! The strict profile: what the task's gate allows, and nothing else.

use munjigi_policy::Capability::{self, *};
use munjigi_policy::wildcard::listed;

use super::{Basis, Decision, DecisionContext, Next, Verdict, by_approval};
use crate::layout::PROPOSALS;
use crate::{Demand, Gate, Grant, Pass, Subject, Task, TaskKind, Zone, ZonedPath};

pub(super) fn decide(demand: &Demand, context: &DecisionContext<'_>) -> Decision {
    if demand.is(FileReadSecret) || demand.acts_on(|target| target.secret) {
        return Decision::deny(Next::Stop, "the strict profile keeps secrets from agents");
    }
    if demand.is(ExecReadonlyInfo) || (demand.is(FileReadProject) && demand.acts_on(is_guidance)) {
        return Decision::allow("it only looks");
    }
    let from_chat = by_approval(demand, context);
    if demand.serves_commit && !from_chat.may_ask() {
        return from_chat;
    }
    let is_installer = matches!(demand.subject, Subject::Capability(it) if it.is_installer());
    if is_installer || demand.is(ParallelWrite) || demand.subject == Subject::Handoff {
        return from_chat;
    }
    let on_rules = [FileWriteHarnessCore, HarnessCoreChange, ProjectPolicyChange];
    let changes_rules = on_rules.into_iter().any(|capability| demand.is(capability));
    if changes_rules && !context.task.is_some_and(|task| may_change_rules(task.kind, demand)) {
        let reason = format!("this task cannot change the rules; write a proposal in {PROPOSALS}/");
        return Decision::new(Verdict::ProposalRequired, Some(Next::CreateProposal), reason);
    }
    match (demand.subject, context.task) {
        _ if demand.writes() && demand.acts_on(is_proposal) => {
            Decision::allow("a proposal changes nothing")
        }
        (_, Some(task)) if task.kind == TaskKind::Install => installing(demand, task),
        (Subject::Capability(GitCommit | GitPush | GitRemoteChange), task) => {
            task.and_then(|task| in_scope(demand, task)).unwrap_or(from_chat)
        }
        (_, None) if demand.serves_commit && demand.is(ExecMutating) => from_chat,
        (_, None) => Decision::deny(Next::OpenGate, "no task is open"),
        (_, Some(task)) if demand.writes() => write(demand, task),
        (_, Some(task)) if task.passed(Gate::Grill).is_none() => {
            not_yet(task, "the person's intent comes first, at the grill gate")
        }
        (Subject::Capability(capability), Some(task)) => {
            act(capability, demand, task).unwrap_or(from_chat)
        }
        (_, Some(_)) => from_chat,
    }
}

/// Whether the file tells an agent how to work, and so may be read at every gate.
fn is_guidance(target: &ZonedPath) -> bool {
    matches!(target.zone, Zone::Core | Zone::Task { .. } | Zone::Handoff | Zone::Proposal)
        || (target.zone == Zone::Records && target.path.starts_with("harness/"))
}

pub(crate) fn may_change_rules(kind: TaskKind, demand: &Demand) -> bool {
    let is_policy_file = |target: &ZonedPath| {
        listed("munjigi.toml AGENTS.md CLAUDE.md", target.name()) || target.path.contains("/rules/")
    };
    let is_projects_own = demand.is(ProjectPolicyChange) || demand.acts_on(is_policy_file);
    kind.changes_rules() && (kind != TaskKind::ProjectPolicyChange || is_projects_own)
}

fn is_proposal(target: &ZonedPath) -> bool {
    target.zone == Zone::Proposal && (target.path.ends_with(".md") || target.path == PROPOSALS)
}

fn installing(demand: &Demand, task: &Task) -> Decision {
    match demand.subject {
        Subject::Capability(FileReadProject) if !is_outside(demand) => {
            Decision::allow("it only looks")
        }
        Subject::Capability(FileWriteTaskArtifact) => write(demand, task),
        _ => Decision::deny(Next::Stop, "an install task only installs and verifies"),
    }
}

fn is_outside(demand: &Demand) -> bool {
    demand.acts_on(|target| target.path.starts_with('/'))
}

/// Decides every capability but those for writing files and for git. `None` leaves it to the
/// person's approval in the chat.
fn act(capability: Capability, demand: &Demand, task: &Task) -> Option<Decision> {
    let gate = task.gate();
    let at_this_gate = || Decision::allow(format!("the {gate} gate allows {capability}"));
    Some(match capability {
        FileReadProject if is_outside(demand) => return None,
        FileReadProject => {
            resting_on(task.passed(Gate::Grill), "the person has said what they want")
        }
        FileReadArchive if task.kind == TaskKind::ArchiveMaintenance => at_this_gate(),
        FileReadArchive if demand.acts_on(|target| task.recalled.contains(&target.path)) => {
            Decision::allow("it is among the best matches of `munjigi task recall`")
        }
        NetworkWebResearch if gate == Gate::Research => at_this_gate(),
        ExecTest if gate == Gate::Verification => at_this_gate(),
        PackageInstall
        | PackageUpdate
        | NetworkLiveTarget
        | NetworkAuthenticated
        | NetworkPackageRegistry
            if task.passed(Gate::Implementation).is_none() =>
        {
            not_yet(task, &format!("{capability} must wait for the implementation gate"))
        }
        FileDelete | FileMove | FileSymlink if demand.target.is_none() => unknown_path(),
        FileDelete | FileMove | FileSymlink | HarnessCoreChange | ProjectPolicyChange
            if gate != Gate::Work =>
        {
            not_yet(task, &format!("{capability} belongs to the work gate"))
        }
        _ => return in_scope(demand, task),
    })
}

fn write(demand: &Demand, task: &Task) -> Decision {
    let Some(target) = &demand.target else { return unknown_path() };
    let (path, gate) = (&target.path, task.gate());
    match &target.zone {
        Zone::Outside => Decision::deny(Next::Stop, format!("{path} is outside the repository")),
        // A pattern could match tests where only code is approved.
        _ if path.contains(['*', '?']) => unknown_path(),
        Zone::Task { task: owner, file } => {
            let is_own = gate.rules().artifact.is_some_and(|artifact| {
                artifact == file || (demand.makes_folder && artifact.starts_with(file))
            });
            if *owner == task.name && (is_own || (gate > Gate::Grill && file.starts_with("raw/"))) {
                return Decision::allow(format!("it belongs to the {gate} gate"));
            }
            not_yet(task, &format!("{path} is not the document of this gate"))
        }
        Zone::Module if is_skeleton(demand, target, task) => {
            resting_on(task.passed(Gate::FolderSkeleton), "it is part of the approved skeleton")
        }
        Zone::Module if !task.kind.changes_product() => {
            Decision::deny(Next::Stop, format!("a {} task writes no product code", task.kind))
        }
        Zone::Archive if task.kind != TaskKind::ArchiveMaintenance => {
            Decision::deny(Next::Stop, "only an archive_maintenance task changes the archive")
        }
        _ if gate != Gate::Work => not_yet(task, "files are changed at the work gate only"),
        _ if target.is_package_file() && !changes_packages(demand, task) => {
            out_of_scope(&format!("{path} sets dependencies, and package.install is not approved"))
        }
        _ => in_scope(demand, task).unwrap_or_else(|| {
            out_of_scope(&format!("{path} ({}) is not approved", target.content()))
        }),
    }
}

fn is_skeleton(demand: &Demand, target: &ZonedPath, task: &Task) -> bool {
    let reaches = |pass: &Pass| pass.grants.iter().any(|grant| grant.reaches(demand));
    (demand.makes_folder || is_placeholder(target))
        && task.gate() <= Gate::Verification
        && task.passed(Gate::FolderSkeleton).is_some_and(reaches)
}

/// Whether the file only keeps a folder in git. The allowed names are listed, since a list of
/// forbidden kinds of code would miss some language.
pub(super) fn is_placeholder(target: &ZonedPath) -> bool {
    listed(".gitkeep .keep README.md", target.name())
}

/// Whether the person approved a change of dependencies, or of this very file.
fn changes_packages(demand: &Demand, task: &Task) -> bool {
    let is_package = |grant: &Grant| {
        [PackageInstall, PackageUpdate].map(Subject::from).contains(&grant.subject)
            || grant.names_file_of(demand)
    };
    task.passed(Gate::Implementation).is_some_and(|pass| pass.grants.iter().any(is_package))
}

/// Only the implementation gate grants capabilities, and only until the work is verified.
fn in_scope(demand: &Demand, task: &Task) -> Option<Decision> {
    let pass = task.passed(Gate::Implementation).filter(|_| task.gate() <= Gate::Verification);
    let covered = pass?.grants.iter().any(|grant| grant.covers(demand));
    covered.then(|| resting_on(pass, "it is within the approved implementation"))
}

fn resting_on(pass: Option<&Pass>, reason: &str) -> Decision {
    let events = pass.into_iter().flat_map(|pass| &pass.events);
    Decision::allow(reason).because_of(events.copied().map(Basis::Task))
}

fn not_yet(task: &Task, why: &str) -> Decision {
    let lapsed = task.lapsed.as_ref().map(|(_, path)| format!(" again, because {path} changed"));
    let at = format!("{why}; the task is at {}{}", task.gate(), lapsed.unwrap_or_default());
    let last = task.passes.last().and_then(|pass| pass.events.last());
    Decision::deny(Next::OpenGate, at).because_of(last.copied().map(Basis::Task))
}

fn out_of_scope(why: &str) -> Decision {
    let way = "to widen the scope, `munjigi gate open implementation` and submit it again";
    Decision::deny(Next::OpenGate, format!("{why}; {way}"))
}

fn unknown_path() -> Decision {
    Decision::deny(Next::Stop, "the path cannot be told, so write it out")
}
