//! The lead's proposal for a team.

use munjigi_protocol::{Roster, Seat, SeatKind};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Answer, Unfit, Validity, given};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Lineup {
    seats: Vec<ProposedSeat>,
    /// Questions of fact to be answered before the debate. Usually none.
    research: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
struct ProposedSeat {
    /// One English word in lower case, such as `storage`.
    name: String,
    kind: SeatKind,
    /// What it answers for, in a sentence.
    scope: String,
    /// Null unless the prompt lists agents.
    agent: Option<String>,
    /// Usually null.
    model: Option<String>,
    /// For a fifth seat, or for a model.
    reason: Option<String>,
}

impl Lineup {
    pub(crate) fn roster(&self) -> Roster {
        let agreed = |seat: &ProposedSeat| Seat {
            name: seat.name.clone(),
            kind: seat.kind,
            scope: seat.scope.clone(),
            agent: given(&seat.agent).map(String::from),
            model: given(&seat.model).map(String::from),
            reason: given(&seat.reason).map(String::from),
        };
        Roster { research: self.research.clone(), seats: self.seats.iter().map(agreed).collect() }
    }
}

impl Answer for Lineup {
    /// The rules for any roster hold too, whoever wrote it.
    fn validate(&self) -> Validity {
        let is_unexplained =
            |seat: &&ProposedSeat| given(&seat.model).is_some() && given(&seat.reason).is_none();
        let unexplained = self.seats.iter().find(is_unexplained);
        unexplained.map_or(Ok(()), |seat| Err(Unfit::ModelWithoutReason(seat.name.clone()).into()))
    }
}
