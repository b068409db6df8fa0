//! Calling several of a team's agents at once. If one gives no answer, the person is asked, and
//! none is made up.

use munjigi_protocol::{Choice, Gap, Phase, Reason, StepKey, TeamNote, Topic};

use super::Team;
use crate::Halt;
use crate::shared::agent::{NoAnswer, Retries};
use crate::shared::answers::{Answer, Unfit, Validity};
use crate::shared::{Call, Feedback, Run, steps};

/// The first empty answer is asked for again. The second is the person's to deal with.
const EMPTY_ANSWERS: u32 = 2;

/// An answer that a team's agent gives, with the rules that it must keep beyond its own.
pub(super) trait TeamAnswer: Answer {
    /// An answer that fails this counts as malformed.
    fn fits(&self, _hearing: &Hearing, _player: &str) -> Validity {
        Ok(())
    }

    /// What a well-formed answer is sent back for, when it has been sent back `times` already.
    async fn problems(&self, _: &Team<'_>, _: &StepKey, _times: u32) -> Result<Vec<Reason>, Halt> {
        Ok(Vec::new())
    }
}

pub(super) struct Hearing {
    pub(super) key: StepKey,
    pub(super) phase: Phase,
    /// In a round of the debate, the names of all the seats that take part.
    pub(super) seats: Vec<String>,
}

impl Hearing {
    pub(super) fn new(key: &StepKey, phase: Phase) -> Self {
        Self { key: key.clone(), phase, seats: Vec::new() }
    }
}

/// What has gone wrong with one agent since the person was last asked.
#[derive(Default)]
struct Failures {
    empty: u32,
    sent_back: u32,
    retries: Retries,
}

impl Team<'_> {
    /// Gives each agent's answer. One that the person goes on without is `None`, and is recorded
    /// as a gap.
    pub(super) async fn hear<'c, A: TeamAnswer>(
        &mut self,
        hearing: &Hearing,
        calls: impl IntoIterator<Item = &'c mut Call>,
    ) -> Result<Vec<Option<A>>, Halt> {
        let branches = calls.into_iter().map(|call| self.hear_one(hearing, call));
        let heard = steps::all(branches.collect()).await?;
        let gaps = &mut self.dossier.gaps;
        Ok(heard.into_iter().map(|heard| heard.map_err(|gap| gaps.push(gap)).ok()).collect())
    }

    async fn hear_one<A: TeamAnswer>(
        &self,
        hearing: &Hearing,
        call: &mut Call,
    ) -> Result<Result<A, Gap>, Halt> {
        let (run, phase) = (self.run, hearing.phase);
        let who = call.player.as_ref().map_or(call.role.to_string(), |player| player.name.clone());
        let fits = |answer: &A| answer.fits(hearing, &who);
        let (mut failures, mut tries) = (Failures::default(), 0);
        loop {
            tries += 1;
            let key = hearing.key.join(&who).join(tries);
            let (may_retry, reason) = match call.turn_with_repair(run, &key, &fits).await? {
                Ok(answer) if answer.is_empty() => {
                    failures.empty += 1;
                    call.feedback.push(Feedback::Empty);
                    (failures.empty < EMPTY_ANSWERS, Unfit::EmptyAnswers.into())
                }
                Ok(answer) => {
                    let problems = answer.problems(self, &key, failures.sent_back).await?;
                    if problems.is_empty() {
                        return Ok(Ok(answer));
                    }
                    (failures.empty, failures.sent_back) = (0, failures.sent_back + 1);
                    send_back(run, &key, call, &problems)?;
                    let may_retry = failures.sent_back < run.repair_limit().max(2);
                    (may_retry, Reason::joined(&problems, "\n"))
                }
                Err(NoAnswer::Blocked(reason)) => (false, Reason::Verbatim(reason)),
                Err(NoAnswer::Malformed(problem)) => {
                    failures.empty += 1;
                    call.feedback.push(Feedback::Malformed(problem.clone()));
                    (failures.empty < EMPTY_ANSWERS, problem)
                }
                Err(NoAnswer::Failed(failure)) => {
                    let may_retry = failures.retries.allow(call, &failure);
                    let remedy = failure.remedy.filter(|_| failure.pause.is_none());
                    let lines: Vec<_> = [failure.reason].into_iter().chain(remedy).collect();
                    (may_retry, Reason::joined(&lines, "\n"))
                }
            };
            if may_retry {
                continue;
            }
            let topic = Topic::NoAnswer { who: who.clone(), phase, reason };
            let answer = run.ask(key.join("question"), topic).await?;
            if answer.choice == Choice::Leave {
                let gap = Gap { seat: who.clone(), phase };
                run.note_team(key.join("gap"), TeamNote::Gap(gap.clone()))?;
                return Ok(Err(gap));
            }
            call.feedback.extend(answer.note.map(Feedback::Person));
            failures = Failures::default();
        }
    }
}

pub(super) fn send_back(
    run: &Run<'_>,
    key: &StepKey,
    call: &mut Call,
    problems: &[Reason],
) -> Result<(), Halt> {
    call.feedback.retain(|earlier| matches!(earlier, Feedback::Person(_)));
    call.feedback.push(Feedback::SentBack(problems.to_vec()));
    let who = call.player.as_ref().map(|player| player.name.clone()).unwrap_or_default();
    run.note_team(key.join("sent-back"), TeamNote::SentBack { who, problems: problems.to_vec() })
}
