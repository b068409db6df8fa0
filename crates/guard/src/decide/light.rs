//! The light profile: a few gates, and silence about everything else.

use munjigi_policy::Capability::*;

use super::{Decision, DecisionContext, by_approval};
use crate::{Demand, Gates, Rule, Subject, Zone};

pub(super) fn decide(demand: &Demand, context: &DecisionContext<'_>) -> Decision {
    match rule(demand, &context.guard.settings().gates) {
        Rule::Off => Decision::allow("the light profile leaves this to the agent program's rules"),
        Rule::Deny => Decision::block(format!("the configuration denies {}", demand.subject)),
        Rule::Ask => by_approval(demand, context),
    }
}

fn rule(demand: &Demand, gates: &Gates) -> Rule {
    let Subject::Capability(capability) = demand.subject else {
        return if demand.subject == Subject::Opaque { gates.opaque } else { Rule::Off };
    };
    let is_setting = demand.acts_on(|target| target.zone == Zone::Settings);
    match capability {
        GitCommit => gates.commit,
        GitPush => gates.push,
        GitRemoteChange => gates.remote_change,
        PackageInstall => gates.package_install,
        PackageUpdate => gates.package_update,
        ExecDestructive => gates.destructive,
        NetworkLiveTarget => gates.live_target,
        FileReadSecret => gates.secrets,
        FileWriteHarnessCore if is_setting => gates.guard_files,
        InstallerInstall | InstallerUpdate | InstallerRepair | InstallerRollback
        | HarnessCoreChange | ProjectPolicyChange => gates.guard_files,
        _ => Rule::Off,
    }
}
