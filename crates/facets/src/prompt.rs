//! The tasks that roles are given.

use munjigi_protocol::{Role, spell_out_reasons};
use serde_json::Value;

use crate::templates;

macro_rules! prompts {
    ($($variant:ident $name:literal $role:ident,)*) => {
        /// A task for an agent. Each has its own instruction, which is a template.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Prompt {
            $($variant),*
        }

        impl Prompt {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// The role that usually gets this task.
            pub fn role(self) -> Role {
                match self { $(Self::$variant => Role::$role),* }
            }

            pub(crate) fn template(self) -> &'static str {
                match self {
                    $(Self::$variant => include_str!(concat!("../builtin/instructions/", $name, ".md"))),*
                }
            }
        }
    };
}

prompts! {
    Interviewer "interviewer" Interviewer,
    Architect "architect" Architect,
    PlanReviewer "plan-reviewer" PlanReviewer,
    Tester "tester" Tester,
    Builder "builder" Builder,
    Reviewer "reviewer" Reviewer,
    Lead "lead" Lead,
    Explorer "explorer" Explorer,
    Seat "seat" Seat,
    Auditor "auditor" Auditor,
    Critic "critic" Critic,
    TestDesigner "test-designer" TestDesigner,
    TestReviewer "test-reviewer" TestReviewer,
    Arbiter "arbiter" Arbiter,
    Brainstormer "brainstormer" Brainstormer,
    Qa "qa" Qa,
    Reproducer "reproducer" Explorer,
    Synthesis "synthesis" Architect,
    SeatReading "seat-reading" Seat,
    Investigator "investigator" Lead,
    Reconciler "reconciler" Lead,
    DesignReviewer "design-reviewer" PlanReviewer,
    BlockerExplorer "blocker-explorer" Explorer,
    IdeaTester "idea-tester" Explorer,
    Triage "triage" Lead,
    Explainer "explainer" Explorer,
    DiffReviewer "diff-reviewer" Reviewer,
    Guide "guide" Explorer,
    CrossChecker "cross-checker" Explorer,
    RecipeWriter "recipe-writer" Explorer,
    ClaimJudge "claim-judge" Reviewer,
}

/// A task, with the facts that its instruction is filled in with.
#[derive(Clone, Debug)]
pub struct Brief {
    pub(crate) prompt: Prompt,
    pub(crate) facts: Value,
    /// Its facts are stand-ins, and some are missing.
    pub(crate) is_sample: bool,
    /// The names of the skills that the work calls for.
    pub(crate) skills: Vec<String>,
}

impl Brief {
    pub fn with_skills(self, skills: Vec<String>) -> Self {
        Self { skills, ..self }
    }
}

impl Prompt {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|prompt| prompt.name() == name)
    }

    pub fn with(self, mut facts: Value) -> Brief {
        spell_out_reasons(&mut facts);
        Brief { prompt: self, facts, is_sample: false, skills: Vec::new() }
    }

    /// The task with the `known` facts, and a stand-in such as `‹design›` for each of the others.
    pub fn sample(self, known: Value) -> Brief {
        let mut facts: Value = serde_json::from_str(include_str!("../builtin/parts/sample.json"))
            .expect("the sample is JSON");
        for (key, value) in known.as_object().into_iter().flatten() {
            facts[key] = value.clone();
        }
        Brief { prompt: self, facts, is_sample: true, skills: Vec::new() }
    }
}

/// munjigi's own words, which no facet replaces.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    /// The request of a follow-up, for whoever designs it.
    Followup,
    /// Why work came back. It follows a role's prompt, or continues its conversation.
    Feedback,
    /// The person's comments on parts of a design, as one note for its architect.
    DesignComments,
}

impl Part {
    pub fn render(self, facts: &Value) -> String {
        let mut facts = facts.clone();
        spell_out_reasons(&mut facts);
        templates::built_in(self.into(), &facts, false)
    }
}
