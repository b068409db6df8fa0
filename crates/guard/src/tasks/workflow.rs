//! The strict profile's gates and task types, as data.
//!
//! Gates have one order. A task type says which of them it needs and which it may skip, and a gate
//! opens only when every needed one before it has been passed. So no route leads around one.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[derive(Display, EnumString, VariantNames, VariantArray)]
#[strum(serialize_all = "snake_case", parse_err_ty = String, parse_err_fn = unknown_gate)]
pub enum Gate {
    Install,
    Intake,
    Grill,
    Research,
    CompoundLookup,
    ArchitectureOrientation,
    Prd,
    Issues,
    ModuleStructure,
    Proposal,
    WritingPlan,
    PlanReview,
    FolderSkeleton,
    Implementation,
    Work,
    Verification,
    Acceptance,
    CompoundCapture,
    Archive,
    Handoff,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[derive(Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum TaskKind {
    #[default]
    ProductFeature,
    ProductBugfix,
    ModuleBootstrap,
    TemplateMaintenance,
    HarnessUpdate,
    ProjectPolicyChange,
    KnowledgeMaintenance,
    ArchiveMaintenance,
    Install,
}

pub struct GateRules {
    /// The file, in the task's folder, that must be written here.
    pub artifact: Option<&'static str>,
    pub needs_person: bool,
}

fn unknown_gate(_: &str) -> String {
    format!("use one of: {}", <Gate as VariantNames>::VARIANTS.join(", "))
}

impl Gate {
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    pub fn rules(self) -> GateRules {
        let (needs_person, artifact) = match self {
            Self::Install => (false, ""),
            Self::Intake => (false, "brief.md"),
            Self::Grill => (true, "planning/01-grill-summary.md"),
            Self::Research => (false, "planning/02-research-summary.md"),
            Self::CompoundLookup => (false, "planning/02b-compound-lookup.md"),
            Self::ArchitectureOrientation => (false, "planning/02c-architecture-orientation.md"),
            Self::Prd => (true, "planning/03-prd.md"),
            Self::Issues => (true, "planning/04-issues.md"),
            Self::ModuleStructure => (true, "planning/05-module-structure.md"),
            Self::Proposal => (true, "proposal.md"),
            Self::WritingPlan => (false, "planning/06-writing-plan.md"),
            Self::PlanReview => (false, "planning/07-plan-review.md"),
            Self::FolderSkeleton => (true, "skeleton-log.md"),
            Self::Implementation => (true, "implementation-approval.md"),
            Self::Work => (false, "implementation-log.md"),
            Self::Verification => (false, "verification.md"),
            Self::Acceptance => (true, "acceptance.md"),
            Self::CompoundCapture => (true, "learning-capture.md"),
            Self::Archive => (false, "archive-summary.md"),
            Self::Handoff => (false, ""),
        };
        GateRules { artifact: Some(artifact).filter(|file| !file.is_empty()), needs_person }
    }
}

#[derive(PartialEq)]
pub enum Part {
    Required,
    Optional,
    Absent,
}

impl TaskKind {
    pub const NAMES: &[&str] = Self::VARIANTS;

    pub fn part_of(self, gate: Gate) -> Part {
        use Gate::*;
        use Part::*;
        let required_if = |required| if required { Required } else { Optional };
        let (feature, bootstrap) = (self == Self::ProductFeature, self == Self::ModuleBootstrap);
        match gate {
            Acceptance | Archive => Required,
            Install if self == Self::Install => Required,
            Install | Handoff => Absent,
            _ if self == Self::Install => Absent,
            Intake | Grill | Research | WritingPlan | PlanReview | Verification => Required,
            CompoundLookup | ArchitectureOrientation | CompoundCapture => Optional,
            Prd | Issues => required_if(feature),
            ModuleStructure => required_if(feature || bootstrap),
            Proposal => required_if(self.changes_rules()),
            FolderSkeleton if feature || bootstrap => required_if(bootstrap),
            FolderSkeleton => Absent,
            Implementation | Work if bootstrap => Absent,
            Implementation | Work => Required,
        }
    }

    pub(crate) fn changes_rules(self) -> bool {
        matches!(self, Self::TemplateMaintenance | Self::HarnessUpdate | Self::ProjectPolicyChange)
    }

    pub(crate) fn changes_product(self) -> bool {
        matches!(self, Self::ProductFeature | Self::ProductBugfix)
    }
}
