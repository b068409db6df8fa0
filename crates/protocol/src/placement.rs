//! What becomes of a step that is given to another machine.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Placement {
    /// The server is given the step under this id. If it has that id already, the step is joined.
    Sent {
        id: String,
    },
    Began {
        worker: String,
    },
    /// The worker fell silent after it had begun, and may have paid for a turn.
    Lost {
        worker: String,
    },
    /// The worker runs agents and checks outside any sandbox. This is logged once for each.
    Unconfined {
        worker: String,
    },
    /// The step ended with no result to keep, so another try needs another id.
    Abandoned,
}
