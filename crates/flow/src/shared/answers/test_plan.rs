//! The test designer's answer.

use munjigi_protocol::{CheckId, SliceId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Unfit, Validity, has_text, require};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct TestPlan {
    /// Whether the change adds or alters a screen, a page or an interactive terminal view.
    pub(crate) has_user_interface: bool,
    pub(crate) specs: Vec<Spec>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Spec {
    /// The slice that it belongs to: the later one, for an interface between two.
    pub(crate) slice: SliceId,
    pub(crate) kind: Kind,
    /// The other slices whose real code it runs through.
    #[serde(default)]
    pub(crate) crosses: Vec<SliceId>,
    /// The inputs or steps, and exactly what must be observed.
    pub(crate) test: String,
    /// Only if one of the design's checks does this already, with no new test: its id.
    pub(crate) covered_by: Option<CheckId>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Integration,
    EndToEnd,
    UserInterface,
}

impl Spec {
    pub(crate) fn check(&self) -> Option<&CheckId> {
        self.covered_by.as_ref().filter(|id| has_text(id.as_str()))
    }
}

impl Answer for TestPlan {
    fn validate(&self) -> Validity {
        require(self.specs.iter().all(|spec| has_text(&spec.test)), Unfit::EmptySpec)
    }
}
