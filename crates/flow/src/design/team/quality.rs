//! The quality gate: what code can tell of a proposal before other seats spend time on it.

use munjigi_design::hedge;
use munjigi_protocol::{Grade, Phase, Reason, StepKey};

use super::Team;
use super::claims::ClaimRecord;
use super::hearing::{Hearing, TeamAnswer};
use crate::Halt;
use crate::shared::agent::sources::dangling;
use crate::shared::answers::position::Position;
use crate::shared::answers::{Unfit, Unfounded, Validity, has_text, require};

impl TeamAnswer for Position {
    fn fits(&self, hearing: &Hearing, player: &str) -> Validity {
        if hearing.phase != Phase::CrossReview {
            return Ok(());
        }
        require(self.measurements.is_some(), Unfit::EvenIfEmpty("measurements"))?;
        for peer in hearing.seats.iter().filter(|seat| *seat != player) {
            let is_reviewed = self.remarks.iter().any(|r| r.seat == *peer && has_text(&r.remark));
            require(is_reviewed, Unfit::NoRemark(peer.clone()))?;
        }
        Ok(())
    }

    async fn problems(&self, team: &Team<'_>, key: &StepKey, _: u32) -> Result<Vec<Reason>, Halt> {
        let flaws = dangling(team.run, key, &team.run.base, &self.citations).await?;
        let mut problems = Vec::from_iter(flaws.into_iter().flatten());
        if self.citations.is_empty() {
            problems.push(Unfounded::CitesNothing.into());
        }
        if !self.decisions.iter().any(|it| has_text(&it.choice) && has_text(&it.why)) {
            problems.push(Unfounded::DecidesNothing.into());
        }
        for claim in self.claims_and_measurements() {
            let in_claim = |why| Unfit::InClaim { title: claim.title.clone(), why }.into();
            problems.extend(claim.trial.validate().err().map(in_claim));
        }
        for stance in self.decisions.iter().filter(|stance| stance.rests_on.is_empty()) {
            let problem = |word| Unfounded::Hedges { choice: stance.choice.clone(), word }.into();
            problems.extend(hedge(&stance.why).map(problem));
        }
        Ok([problems, unfounded(self, &team.dossier.claims)].concat())
    }
}

/// The decisions that rest on a claim which is refuted, or was never made.
pub(super) fn unfounded(position: &Position, record: &ClaimRecord) -> Vec<Reason> {
    let mut problems = Vec::new();
    for stance in &position.decisions {
        for name in &stance.rests_on {
            let own = position.claims_and_measurements().find(|claim| claim.title == *name);
            let earlier =
                || record.entries.iter().rfind(|e| e.id == *name || e.claim.title == *name);
            let choice = stance.choice.clone();
            match own.map_or_else(earlier, |claim| record.of(claim)) {
                Some(entry) if entry.outcome.grade() == Grade::Refuted => {
                    let (id, claim, seen) =
                        (entry.id.clone(), entry.claim.statement.clone(), entry.seen());
                    problems.push(Unfounded::RestsOnRefuted { choice, id, claim, seen }.into());
                }
                None if own.is_none() => problems
                    .push(Unfounded::RestsOnUnverified { choice, claim: name.clone() }.into()),
                _ => {}
            }
        }
    }
    problems
}
