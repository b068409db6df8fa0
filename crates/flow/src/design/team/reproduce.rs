//! Seeing a bug happen before anyone designs its cure.

use munjigi_facets::Prompt;
use munjigi_protocol::{
    Choice, Phase, Player, Role, Roster, SeatKind, Stage, StepKey, TeamNote, Topic,
};
use serde::Serialize;
use serde_json::json;

use super::Team;
use super::hearing::{Hearing, TeamAnswer};
use crate::Halt;
use crate::shared::answers::claim::Attempt;
use crate::shared::checks::trial::{Outcome, try_out};
use crate::shared::{Call, Feedback};

#[derive(Serialize)]
pub(super) struct Reproduction {
    pub(super) recipe: Option<String>,
    pub(super) symptom: String,
    pub(super) cause: String,
    /// What the recipe printed, or why it was not run.
    pub(super) observed: String,
    /// munjigi ran the recipe and saw the symptom.
    pub(super) is_confirmed: bool,
}

impl TeamAnswer for Attempt {}

impl Team<'_> {
    /// Tries to reproduce a bug before there are any seats. If that fails, the person is asked
    /// once, and after that the cause counts as a hypothesis.
    pub(super) async fn reproduce_bug(&mut self) -> Result<(), Halt> {
        if !self.dossier.intent.iter().flat_map(|intent| &intent.size).any(|size| size.is_bug) {
            return Ok(());
        }
        self.run.enter(Stage::Team(Phase::Reproduction))?;
        let mut call = self.call(Prompt::Reproducer, json!({}));
        self.try_reproducing(&mut call).await?;
        let Some(failed) = self.dossier.reproduction.as_ref().filter(|it| !it.is_confirmed) else {
            return Ok(());
        };
        let topic = Topic::NotReproduced { observed: failed.observed.clone() };
        let answer = self.run.ask(StepKey::new("reproduction/question"), topic).await?;
        if answer.choice == Choice::Retry {
            call.feedback = Feedback::NotReproduced(failed.observed.clone()).and_note(answer.note);
            self.try_reproducing(&mut call).await?;
        }
        Ok(())
    }

    /// Has the roster's reproduction seat try before the debate, if there is such a seat.
    pub(super) async fn reproduce_by_seat(&mut self, roster: &Roster) -> Result<(), Halt> {
        let Some(seat) = roster.seats.iter().find(|seat| seat.kind == SeatKind::Reproduction)
        else {
            return Ok(());
        };
        self.run.enter(Stage::Team(Phase::Reproduction))?;
        let call = Call { role: Role::Seat, ..self.call(Prompt::Reproducer, json!({})) };
        self.try_reproducing(&mut call.played_by(Player::of(1, seat))).await
    }

    async fn try_reproducing(&mut self, call: &mut Call) -> Result<(), Halt> {
        let (run, key) = (self.run, self.run.attempt("reproduction"));
        let attempt = self.hear(&Hearing::new(&key, Phase::Reproduction), [call]).await?.remove(0);
        let Some(Attempt { trial, symptom, cause, blocker }) = attempt else { return Ok(()) };
        let (is_confirmed, observed) = match &trial {
            None => (false, blocker.unwrap_or_default()),
            Some(trial) => match try_out(run, &key, &run.base, &symptom, trial).await? {
                Outcome::Observed { holds, exit, output, .. } => {
                    (holds, format!("{output}\n(exit {exit})"))
                }
                Outcome::Deferred { why, .. } => (false, why),
            },
        };
        run.note_team(key.join("graded"), TeamNote::Reproduced { is_confirmed })?;
        // A failed attempt does not replace an earlier one that reproduced the bug.
        let known = &mut self.dossier.reproduction;
        if is_confirmed || !known.as_ref().is_some_and(|earlier| earlier.is_confirmed) {
            let (recipe, observed) = (trial.map(|trial| trial.recipe), observed.trim().to_owned());
            *known = Some(Reproduction { recipe, symptom, cause, observed, is_confirmed });
        }
        Ok(())
    }
}
