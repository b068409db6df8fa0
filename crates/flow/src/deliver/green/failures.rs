//! Jobs of CI that fail on the pull request.

use munjigi_protocol::{Choice, FailedJob, ObjectId, PullNote, Setback, Stall};

use super::{Progress, Watcher, leaves};
use crate::Halt;
use crate::build::SliceWork;
use crate::shared::agent::feedback::JobLog;
use crate::shared::{Feedback, excerpt};

#[derive(Default)]
pub(super) struct Failures {
    /// How often a builder has been sent back since the person was last asked.
    repairs: u32,
    /// The commit whose failures a builder has been given last.
    given: Option<ObjectId>,
    /// The checks that have failed on any commit.
    pub(super) expected: Vec<String>,
    /// Those that the person has let fail on the latest.
    pub(super) accepted: Vec<String>,
}

impl Watcher<'_> {
    /// Sends `jobs` to a builder, or asks the person once that has stopped helping.
    pub(super) async fn repair(&mut self, jobs: Vec<FailedJob>, in_queue: bool) -> Progress {
        let names = Vec::from_iter(jobs.iter().map(|job| job.name.clone()));
        // Some jobs run only in the merge queue, and the pull request itself never hears of those.
        if !in_queue {
            self.failures.expected.retain(|name| !names.contains(name));
            self.failures.expected.extend_from_slice(&names);
        }
        let (logs, limit) = (self.logs_of(&jobs)?, self.run.repair_limit());
        let stall = match &self.failures {
            Failures { given: Some(given), .. } if *given == self.head.id => {
                Some(Stall::NothingChanged)
            }
            Failures { repairs, .. } => (*repairs >= limit).then_some(Stall::Limit(limit)),
        };
        let mut note = None;
        if let Some(stall) = stall {
            let output = logs.first().map(|log| excerpt::gist(&log.excerpt)).unwrap_or_default();
            let said = self.works[suspect(self.works, &logs)].builder.said.clone();
            let setback = Setback::Failing { jobs: names.clone(), output, stall, said };
            let mut choices = vec![Choice::Retry, Choice::SendBack(None)];
            choices.extend((!in_queue).then_some(Choice::Accept));
            let answer = self.ask(setback, &choices).await?;
            match answer.choice {
                Choice::SendBack(_) => (self.failures.repairs, note) = (0, answer.note),
                Choice::Accept => {
                    self.failures.accepted.extend(names);
                    return Ok(None);
                }
                _ => return Ok(leaves(&answer)),
            }
        }
        self.failures.repairs += 1;
        self.failures.given = Some(self.head.id.clone());
        self.note(PullNote::Repairing { count: self.failures.repairs, limit })?;
        self.restore().await?;
        let index = suspect(self.works, &logs);
        // The reviewer reads the whole change, and so must know what the earlier repairs were for.
        let known = &mut self.works[index].failed_jobs;
        *known = logs.iter().chain(&*known).take(FailedJob::LOGS_READ).cloned().collect();
        self.revise(vec![(index, Feedback::FailedJobs(logs).and_note(note))]).await
    }

    /// Checks that could not finish are no pass, and no fault of the builder's.
    pub(super) async fn ask_about_unfinished(&mut self, jobs: Vec<String>) -> Progress {
        let setback = Setback::Unfinished { jobs: jobs.clone() };
        let answer = self.ask(setback, &[Choice::Retry, Choice::Accept]).await?;
        self.failures.accepted.extend(jobs.into_iter().filter(|_| answer.choice == Choice::Accept));
        Ok(leaves(&answer))
    }

    fn logs_of(&self, jobs: &[FailedJob]) -> Result<Vec<JobLog>, Halt> {
        let log = |job: &FailedJob| {
            let excerpt = excerpt::of_output(&self.run.text(&job.log)?);
            Ok(JobLog { name: job.name.clone(), excerpt })
        };
        jobs.iter().take(FailedJob::LOGS_READ).map(log).collect()
    }
}

/// The index of the slice whose files the logs name most. Among equals it is the last, whose
/// builder has all the others' work before it.
fn suspect(works: &[SliceWork], logs: &[JobLog]) -> usize {
    let is_named = |path: &&str| logs.iter().any(|log| log.excerpt.contains(path));
    (0..works.len()).max_by_key(|&at| works[at].changed().filter(is_named).count()).unwrap_or(0)
}
