//! What the person says to a run without being asked.

use serde::{Deserialize, Serialize};

use crate::{Attachment, Gate, SliceId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Remark {
    Words {
        slice: Option<SliceId>,
        text: String,
        now: bool,
        #[serde(default)]
        attachments: Vec<Attachment>,
    },
    /// The person wants the slice's tree.
    Edit { slice: SliceId },
    /// The design is to change: by the architect if there is a note, else as its file has it now.
    Amend { note: Option<String> },
    /// A fix is to have these checks in place of its own.
    Checks { lines: Vec<String> },
    /// These gates are approved in advance, as if the run had started so.
    Approval { gates: Vec<Gate> },
}

impl Remark {
    /// Whether it changes what is being built, so that open questions no longer apply.
    pub fn is_amendment(&self) -> bool {
        matches!(self, Self::Amend { .. } | Self::Checks { .. })
    }

    /// Whether it cuts short a turn for `working_on`.
    pub fn interrupts(&self, working_on: Option<&SliceId>) -> bool {
        match self {
            Self::Words { slice, now, .. } => {
                *now && (slice.is_none() || slice.as_ref() == working_on)
            }
            Self::Edit { slice } => Some(slice) == working_on,
            Self::Amend { .. } | Self::Checks { .. } | Self::Approval { .. } => false,
        }
    }
}
