//! What a design team asks and tells the person.

use munjigi_app::Summary;
use munjigi_protocol::{Grade, IssueCard, Player, Role, Roster, RunCalls, Seat, Sizing, TeamNote};
use munjigi_text::one_line;

use crate::events::Tone::{self, Bad, Good, Plain};
use crate::{
    Messages, Named, brief, bullets, gates, line, listed, literal, quoted, report, say, section,
};

pub(super) fn tier(sizing: &Sizing, words: Messages) -> String {
    let surfaces: Vec<_> = sizing.surfaces.iter().map(|surface| one_line(surface)).collect();
    let repositories = Some(sizing.repositories).filter(|count| *count > 1);
    let risks: Vec<_> = sizing.risks.iter().map(|risk| words.name(risk)).collect();
    say!(words, "tier")
        + "\n"
        + &line(&say!(words, "tier-surfaces"), &surfaces)
        + &line(&say!(words, "tier-repositories"), repositories.as_slice())
        + &line(&say!(words, "tier-risks"), &risks)
        + &say!(words, "tier-question")
}

pub(super) fn roster(
    roster: &Roster,
    calls: usize,
    whole_run: Option<RunCalls>,
    summary: &Summary,
) -> String {
    let words = Messages(summary.job.language);
    let mut text = say!(words, "roster") + "\n";
    text.extend(roster.seats.iter().map(|seat| self::seat(seat, summary)));
    text += &section(&say!(words, "roster-research"), bullets(&roster.research));
    let calls = match whole_run {
        None => say!(words, "roster-calls", calls),
        Some(RunCalls { total, per_slice: None }) => say!(words, "roster-design-calls", total),
        Some(RunCalls { total, per_slice: Some(per_slice) }) => {
            say!(words, "roster-run-calls", total, per_slice)
        }
    };
    text += &format!("{calls}\n");
    text += &format!("{}\n", say!(words, "roster-access"));
    text += &gates::permissions(&[], &[Role::Explorer, Role::Seat, Role::Architect], summary);
    text + &say!(words, "roster-question")
}

fn seat(seat: &Seat, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let (agent, model) = match summary.config.agent_of(Role::Seat, Some(&Player::of(1, seat))) {
        Ok((name, agent)) => (name, agent.model),
        Err(name) => (name, None),
    };
    let model = model.unwrap_or_else(|| say!(words, "roster-default-model"));
    let kind = words.name(&seat.kind);
    let reason = seat.reason.iter().map(|why| format!("\n{}: {why}", say!(words, "roster-reason")));
    let about = seat.scope.clone() + &reason.collect::<String>();
    format!("  {} ({kind}): {}\n{}", seat.name, listed([agent, model]), quoted(&about))
}

pub(super) fn issue(card: &IssueCard, words: Messages) -> String {
    let category = words.name(&card.category);
    let mut text = say!(words, "issue", left = card.left, category) + "\n";
    text += &quoted(&card.why);
    text += &report(&say!(words, "issue-found"), &card.investigation);
    text += &report(&say!(words, "issue-moot"), card.moot.as_deref().unwrap_or(""));
    text += &match &card.holds[..] {
        [] => say!(words, "issue-holds-none") + "\n",
        slices => line(&say!(words, "issue-holds"), slices),
    };
    if let Some((choice, grounds)) = &card.recommended {
        text += &say!(words, "recommendation", option = choice, grounds = one_line(grounds));
        text += "\n";
    }
    text + &one_line(&card.title)
}

pub(super) fn note(note: &TeamNote, words: Messages) -> (Tone, String) {
    match note {
        TeamNote::SizedQuick => (Plain, say!(words, "sized-quick")),
        TeamNote::Reproduced { is_confirmed: true } => (Good, say!(words, "reproduced")),
        TeamNote::Reproduced { .. } => (Bad, say!(words, "unreproduced")),
        TeamNote::Unsourced { claim } => (Bad, say!(words, "unsourced", claim = brief(claim))),
        TeamNote::Disputed { claim } => (Bad, say!(words, "fact-disputed", claim = brief(claim))),
        TeamNote::Graded { id, claim, grade } => {
            let tone = match grade {
                Grade::Verified => Good,
                Grade::Refuted => Bad,
                Grade::Deferred => Plain,
            };
            (tone, say!(words, grade.id(), id, claim = brief(claim)))
        }
        TeamNote::SentBack { who, problems } => {
            (Bad, report(&say!(words, "sent-back", who), &words.reasons(problems)))
        }
        TeamNote::Gap(gap) => {
            let phase = words.name(&gap.phase);
            (Bad, say!(words, "gap", who = literal(&gap.seat), phase))
        }
        TeamNote::FollowUps { titles } => {
            (Plain, say!(words, "follow-ups", titles = brief(&titles.join("; "))))
        }
        TeamNote::Folded { slice, into } => (Plain, say!(words, "folded", slice, into)),
    }
}
