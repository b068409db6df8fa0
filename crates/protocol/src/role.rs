//! The parts that agents play.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// Makes [`Role`] and [`PerRole`] from one table. A row has the role, its key in the configuration
/// and its name in prose. Its doc comment describes that key in the configuration's schema.
macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident, $key:ident, $name:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[derive(strum::Display, VariantArray)]
        #[serde(rename_all = "snake_case")]
        pub enum Role {
            $($(#[$doc])* #[strum(to_string = $name)] $role,)*
        }

        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(bound = "T: JsonSchema + Default")]
        pub struct PerRole<T> {
            /// Applies to every role that has no entry of its own.
            pub default: Option<T>,
            $($(#[$doc])* pub $key: Option<T>,)*
        }

        impl<T> PerRole<T> {
            pub fn of(&self, role: Role) -> Option<&T> {
                let own = match role {
                    $(Role::$role => &self.$key,)*
                };
                own.as_ref().or(self.default.as_ref())
            }

            pub fn set(&mut self, role: Role, value: T) {
                match role {
                    $(Role::$role => self.$key = Some(value),)*
                }
            }
        }
    };
}

roles! {
    /// Asks what the request leaves open.
    Interviewer, interviewer, "interviewer";
    /// Writes the design.
    Architect, architect, "architect";
    /// Reviews the design.
    PlanReviewer, plan_reviewer, "plan reviewer";
    /// Writes a slice's tests.
    Tester, tester, "tester";
    /// Writes a slice's code.
    Builder, builder, "builder";
    /// Reviews the code.
    Reviewer, reviewer, "reviewer";
    /// Proposes a team's seats.
    Lead, lead, "lead";
    /// Answers a question by research.
    Explorer, explorer, "explorer";
    /// Takes part in a team's debate.
    Seat, seat, "seat";
    /// Reads a design against the code.
    Auditor, auditor, "auditor";
    /// Reads a design or a result before you do.
    Critic, critic, "critic";
    /// Plans a team's tests.
    TestDesigner, test_designer, "test designer";
    /// Reviews a team's tests.
    TestReviewer, test_reviewer, "test reviewer";
    /// Rules on a disputed finding.
    Arbiter, arbiter, "arbiter";
    /// Suggests ideas when a builder is blocked.
    Brainstormer, brainstormer, "brainstormer";
    /// Tries out a team's finished change.
    Qa, qa, "QA";
}

impl Role {
    pub const ALL: [Self; Role::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    /// As in `[roles]`, in any letter case, and with `-` or a space for `_`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(['-', ' '], "_");
        Self::ALL.into_iter().find(|role| munjigi_text::word(role) == name)
    }
}
