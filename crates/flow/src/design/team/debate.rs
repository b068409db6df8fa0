//! The seats' debate. They propose alone, review each other, and meet a third time only after a new
//! measurement.

use munjigi_facets::Prompt;
use munjigi_protocol::{Grade, Phase, Player, Roster, Seat, Stage, Topic};
use serde::Serialize;
use serde_json::json;

use super::hearing::{self, Hearing};
use super::{Focus, Team, quality};
use crate::Halt;
use crate::shared::answers::position::Position;

/// A seat that is still in the debate, with its latest position.
#[derive(Serialize)]
pub(super) struct Member {
    pub(super) seat: Seat,
    position: Option<Position>,
}

impl Team<'_> {
    pub(super) async fn debate(
        &mut self,
        roster: &Roster,
        focus: Option<Focus<'_>>,
    ) -> Result<Vec<Member>, Halt> {
        let members = roster.seats.iter().map(|seat| Member { seat: seat.clone(), position: None });
        let mut members: Vec<_> = members.collect();
        for phase in [Phase::Proposals, Phase::CrossReview, Phase::Measurement] {
            if phase == Phase::Measurement && !self.measure(&members).await? {
                break;
            }
            let gaps = self.dossier.gaps.len();
            // A round is held again if the person has gone on without any of the seats.
            members = loop {
                let heard = self.round(&members, phase, focus).await?;
                if !heard.is_empty() {
                    break heard;
                }
                self.dossier.gaps.truncate(gaps);
                self.run.ask(self.run.attempt("deserted"), Topic::NoSeatLeft).await?;
            };
        }
        Ok(members)
    }

    /// Runs the measurements that the seats have asked for. Says whether any new one had a result.
    async fn measure(&mut self, members: &[Member]) -> Result<bool, Halt> {
        let claims = &mut self.dossier.claims;
        let known = claims.entries.len();
        let named = members.iter().flat_map(|it| &it.position).flat_map(|it| &it.measurements);
        claims.settle(self.run, named.flatten()).await?;
        Ok(claims.entries[known..].iter().any(|entry| entry.outcome.grade() != Grade::Deferred))
    }

    /// A seat that the person goes on without leaves the team, and its position with it.
    async fn round(
        &mut self,
        members: &[Member],
        phase: Phase,
        focus: Option<Focus<'_>>,
    ) -> Result<Vec<Member>, Halt> {
        let run = self.run;
        run.enter(Stage::Team(phase))?;
        let call = |(number, Member { seat, .. }): (usize, &Member)| {
            let facts = json!({"seat": seat, "phase": phase, "members": members, "focus": focus});
            self.call(Prompt::Seat, facts).played_by(Player::of(number, seat))
        };
        let mut calls: Vec<_> = (1..).zip(members).map(call).collect();
        let seats = members.iter().map(|member| member.seat.name.clone()).collect();
        let mut hearing = Hearing { key: run.attempt("round"), phase, seats };
        let mut positions: Vec<Option<Position>> = self.hear(&hearing, &mut calls).await?;
        self.dossier.claims.settle(run, positions.iter().flatten().flat_map(|p| &p.claims)).await?;

        // A seat whose position rests on a refuted claim answers again. After round 1, round 2
        // serves for that.
        if phase != Phase::Proposals {
            hearing.key = hearing.key.join("refuted");
            let (mut undermined, mut again) = (Vec::new(), Vec::new());
            for ((seat, call), slot) in hearing.seats.iter().zip(&mut calls).zip(&mut positions) {
                let Some(position) = slot else { continue };
                let problems = quality::unfounded(position, &self.dossier.claims);
                if !problems.is_empty() {
                    hearing::send_back(run, &hearing.key.join(seat), call, &problems)?;
                    undermined.push(slot);
                    again.push(call);
                }
            }
            for (slot, position) in undermined.into_iter().zip(self.hear(&hearing, again).await?) {
                *slot = position;
                self.dossier.claims.settle(run, slot.iter().flat_map(|p| &p.claims)).await?;
            }
        }
        let advance = |(member, position): (&Member, Option<Position>)| {
            let mut position = position?;
            if position.remarks.is_empty() {
                position.remarks.extend(member.position.iter().flat_map(|it| &it.remarks).cloned());
            }
            Some(Member { seat: member.seat.clone(), position: Some(position) })
        };
        Ok(members.iter().zip(positions).filter_map(advance).collect())
    }
}
