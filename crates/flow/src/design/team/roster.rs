//! Who sits on a team: the lead proposes, and the person approves or edits.

use std::collections::BTreeSet;

use munjigi_facets::Prompt;
use munjigi_protocol::config::Config;
use munjigi_protocol::step::{ReadDesign, WriteDesign};
use munjigi_protocol::{
    Choice, DesignFile, Hash, Moment, Phase, Question, Reason, Revision, Roster, RunCalls, Seat,
    SeatKind, Stage, Topic, reasons,
};
use serde_json::json;

use super::{Focus, Team};
use crate::Halt;
use crate::shared::agent::{CALLS, lenses};
use crate::shared::answers::lineup::Lineup;
use crate::shared::answers::{Validity, given, has_text, require};
use crate::shared::{Call, Feedback, Run};

const SEATS_WITHOUT_REASON: usize = 4;
const SEATS_FOR_A_QUESTION: usize = 3;
const MOST_EXPLORERS: usize = 4;

reasons! {
    /// A rule that every roster must keep, whether the lead or the person wrote it.
    enum RosterFlaw: "roster" {
        SeatCount(most: usize) =
            "this team has two to {most} seats; work that needs more should be split",
        VerificationSeats = "exactly one seat is of the kind `verification`",
        NoDomainSeat = "at least one seat is of the kind `domain`",
        ReproductionSeats = "at most one seat is of the kind `reproduction`",
        FifthSeat = "the fifth seat needs a `reason`: the domain that no other covers",
        OverFourQuestions = "there are at most four research questions",
        EmptyQuestion = "a research question is empty",
        BadName(name: String) = "the name `{name}` is not one plain English word",
        SameName(name: String) = "two seats are `{name}`",
        NoScope(name: String) = "`{name}` has no `scope`",
        UnknownAgent(agent: String) = "no agent `{agent}` is configured",
        BadModel(name: String) = "the `model` of `{name}` is no model's name",
    }
}

const HEADER: &str = "\
# Each seat has a name, a kind (domain, verification or reproduction) and a scope.
# It may have an agent, a model and a reason. A fifth seat needs a reason.
";

impl Team<'_> {
    /// The roster for the design, or for one question. Only the latter can the person decline.
    pub(super) async fn agree_on_roster(
        &self,
        focus: Option<Focus<'_>>,
    ) -> Result<Option<Roster>, Halt> {
        let (run, config) = (self.run, &self.run.job.config);
        run.enter(Stage::Team(Phase::Roster))?;
        let most = if focus.is_some() { SEATS_FOR_A_QUESTION } else { SEATS_WITHOUT_REASON + 1 };
        let rules = |roster: &Roster| check(roster, config, most);
        let size = self.dossier.intent.as_ref().and_then(|intent| intent.size.as_ref());
        let is_small = size.is_some_and(|size| size.sizing().is_small());
        let agents = Vec::from_iter(config.agents.keys());
        let facts = json!({"focus": focus, "agents": agents, "is_small": is_small});
        let mut lead = self.call(Prompt::Lead, facts);
        let (file, mut hash) = (DesignFile::Roster, propose(run, &mut lead, rules).await?);
        loop {
            let (key, text) = (run.attempt("roster/question"), run.text(&hash)?);
            let roster = toml::from_str::<Roster>(&text).map_err(Reason::verbatim);
            let roster = roster.and_then(|roster| rules(&roster).map(|()| roster));
            let revision = Revision { file, hash };
            let topic = match roster.clone() {
                Ok(roster) => {
                    let calls = expected_calls(&roster, config, focus.is_none());
                    let whole_run = focus.is_none().then(|| self.calls_of_run(calls));
                    Topic::Roster { revision, roster, calls, whole_run }
                }
                Err(problem) => Topic::BrokenRoster { revision, problem },
            };
            let question = Question::from(topic).only_if(Choice::Leave, focus.is_some());
            let answer = run.ask(key.clone(), question).await?;
            hash = match answer.choice {
                Choice::Approve => return Ok(roster.ok()),
                Choice::Leave => return Ok(None),
                Choice::Change => {
                    let note = answer.note.unwrap_or_else(|| "Mend it.".to_owned());
                    let note = format!("{note}\nThe roster is now:\n{text}");
                    lead.feedback.push(Feedback::Person(note));
                    propose(run, &mut lead, rules).await?
                }
                _ => run.step(key.join("read"), ReadDesign { file }).await?.hash,
            };
        }
    }

    /// The calls so far, the `team`'s, and those of building. Nobody knows the slices yet, so each
    /// is taken to have Tests, and the reviewers that the request's risks call for.
    fn calls_of_run(&self, team: usize) -> RunCalls {
        let (run, config) = (self.run, &self.run.job.config);
        let builds = run.job.task.builds() && !self.dossier.commission.is_base;
        let tours = config.understand.iter().filter(|it| builds || **it == Moment::Design).count();
        let so_far = run.counted(CALLS) as usize;
        if !builds {
            return RunCalls { total: so_far + team + tours, per_slice: None };
        }
        let lenses = BTreeSet::from_iter(lenses::by_risks(&run.scope.borrow().risks)).len();
        // A builder, a tester, a test reviewer and the reviewer for correctness.
        let slice = 4 + lenses;
        // The test designer, QA and the critic.
        let once = 2 + usize::from(config.critic);
        RunCalls { total: so_far + team + tours + slice + once, per_slice: Some(slice) }
    }
}

async fn propose(
    run: &Run<'_>,
    lead: &mut Call,
    rules: impl Fn(&Roster) -> Validity,
) -> Result<Hash, Halt> {
    let key = run.attempt("roster");
    let lineup =
        lead.answer(run, key.join("lead"), |lineup: &Lineup| rules(&lineup.roster())).await?;
    let text = toml::to_string(&lineup.roster()).map_err(|error| Halt::Failed(error.into()))?;
    let write = WriteDesign { file: DesignFile::Roster, text: format!("{HEADER}\n{text}") };
    Ok(run.step(key.join("write"), write).await?.hash)
}

/// How many agent calls the team will take, if nothing is sent back or revised and there is no
/// third round.
fn expected_calls(roster: &Roster, config: &Config, writes_design: bool) -> usize {
    let round_zero = roster.seats.iter().filter(|seat| seat.kind == SeatKind::Reproduction).count();
    let (rounds, readers) =
        if writes_design { (3, 2 + usize::from(config.critic)) } else { (2, 0) };
    let cross_check = usize::from(roster.research.len() > 1);
    roster.research.len() + cross_check + round_zero + rounds * roster.seats.len() + 1 + readers
}

fn check(roster: &Roster, config: &Config, most: usize) -> Validity {
    let seats = &roster.seats;
    let count = |kind| seats.iter().filter(|seat| seat.kind == kind).count();
    require((2..=most).contains(&seats.len()), RosterFlaw::SeatCount(most))?;
    require(count(SeatKind::Verification) == 1, RosterFlaw::VerificationSeats)?;
    require(count(SeatKind::Domain) > 0, RosterFlaw::NoDomainSeat)?;
    require(count(SeatKind::Reproduction) <= 1, RosterFlaw::ReproductionSeats)?;
    let mut extra = seats.iter().skip(SEATS_WITHOUT_REASON);
    require(extra.all(|seat| given(&seat.reason).is_some()), RosterFlaw::FifthSeat)?;
    require(roster.research.len() <= MOST_EXPLORERS, RosterFlaw::OverFourQuestions)?;
    require(roster.research.iter().all(|text| has_text(text)), RosterFlaw::EmptyQuestion)?;
    for (index, Seat { name, scope, agent, model, .. }) in seats.iter().enumerate() {
        require(is_word(name, "-", 24), RosterFlaw::BadName(name.clone()))?;
        let is_new = seats[..index].iter().all(|seat| seat.name != *name);
        require(is_new, RosterFlaw::SameName(name.clone()))?;
        require(has_text(scope), RosterFlaw::NoScope(name.clone()))?;
        if let Some(Err(agent)) = agent.as_ref().map(|agent| config.agent_named(agent)) {
            return Err(RosterFlaw::UnknownAgent(agent).into());
        }
        // It becomes an argument of the agent program.
        let is_model = model.iter().all(|model| is_word(model, "-_.:/@[]", 100));
        require(is_model, RosterFlaw::BadModel(name.clone()))?;
    }
    Ok(())
}

fn is_word(text: &str, also: &str, longest: usize) -> bool {
    text.len() <= longest
        && text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || also.contains(c))
}
