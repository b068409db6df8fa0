//! The strict profile's gates and task types, as data.
//!
//! Gates have one order. A task type says which of them it needs and which it may skip, and a gate
//! opens only when every needed one before it has been passed. So no route leads around one.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name {
            $(#[serde(rename = $text)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }

        impl Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let found = Self::ALL.iter().find(|known| known.name() == text);
                found.copied().ok_or_else(|| format!("use one of: {}", [$($text),*].join(", ")))
            }
        }
    };
}

named! {
    Gate {
        Install "install",
        Intake "intake",
        Grill "grill",
        Research "research",
        CompoundLookup "compound_lookup",
        ArchitectureOrientation "architecture_orientation",
        Prd "prd",
        Issues "issues",
        ModuleStructure "module_structure",
        Proposal "proposal",
        WritingPlan "writing_plan",
        PlanReview "plan_review",
        FolderSkeleton "folder_skeleton",
        Implementation "implementation",
        Work "work",
        Verification "verification",
        Acceptance "acceptance",
        CompoundCapture "compound_capture",
        Archive "archive",
        Handoff "handoff",
    }
}

named! {
    TaskKind {
        ProductFeature "product_feature",
        ProductBugfix "product_bugfix",
        ModuleBootstrap "module_bootstrap",
        TemplateMaintenance "template_maintenance",
        HarnessUpdate "harness_update",
        ProjectPolicyChange "project_policy_change",
        KnowledgeMaintenance "knowledge_maintenance",
        ArchiveMaintenance "archive_maintenance",
        Install "install",
    }
}

pub struct Contract {
    /// The file, in the task's folder, that must be written here.
    pub artifact: Option<&'static str>,
    pub needs_person: bool,
}

impl Gate {
    pub fn contract(self) -> Contract {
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
            Self::CompoundCapture => (false, "learning-capture.md"),
            Self::Archive => (false, "archive-summary.md"),
            Self::Handoff => (false, ""),
        };
        Contract { artifact: Some(artifact).filter(|file| !file.is_empty()), needs_person }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Required,
    Optional,
    Absent,
}

impl TaskKind {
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

    pub fn changes_rules(self) -> bool {
        matches!(self, Self::TemplateMaintenance | Self::HarnessUpdate | Self::ProjectPolicyChange)
    }

    pub fn changes_product(self) -> bool {
        matches!(self, Self::ProductFeature | Self::ProductBugfix)
    }
}
