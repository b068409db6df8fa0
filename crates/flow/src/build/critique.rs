//! Whether a team's builder has really tried to break its work.

use munjigi_protocol::{Reason, ReproductionOutcome, StepKey};

use super::SliceBuild;
use super::reproductions::Reproducer;
use crate::Halt;
use crate::shared::answers::{Unfounded, has_text};

const MOST_ATTEMPTS: usize = 5;

/// The words of a critique that only gives a verdict, such as "I found no issues".
const VERDICT_WORDS: &str = "all and any anything applicable are at bugs checked code critique did \
    done everything faults find fine found good is issue issues it lgtm looks me my no none not \
    nothing ok okay pass passed passes problem problems reviewed self tested tests the to tried was \
    work works wrong 문제 문제가 문제없음 이상 없음 없습니다 なし 特になし 問題なし 問題ありません";

impl SliceBuild<'_> {
    /// Runs the attempts that the builder names, and keeps the results for the reviewers. A slice's
    /// critique goes back only once. After that the reviewers judge it, with those results.
    pub(super) async fn examine_critique(&mut self, key: &StepKey) -> Result<Vec<Reason>, Halt> {
        let work = &mut *self.work;
        let Some(account) = &mut work.builder.account else { return Ok(Vec::new()) };
        account.attempts.retain(|attempt| has_text(&attempt.command));
        account.attempts.truncate(MOST_ATTEMPTS);
        let (reproducer, mut problems) = (Reproducer::new(self.run, &work.head), Vec::new());
        for (number, attempt) in (1..).zip(&mut account.attempts) {
            let key = key.join("attempt").join(number);
            let seen = reproducer.outcome_of(&key, &attempt.command).await?;
            if seen.outcome != ReproductionOutcome::Passes {
                let (tried, output) = (attempt.tried.clone(), seen.gist.clone());
                problems.push(Unfounded::AttemptFails { tried, output }.into());
            }
            attempt.seen = Some(seen);
        }
        if account.attempts.is_empty() && is_only_a_verdict(&account.critique) {
            problems.push(Unfounded::NoAttempt.into());
        }
        if work.reviews.is_critique_doubted {
            problems.clear();
        }
        work.reviews.is_critique_doubted |= !problems.is_empty();
        Ok(problems)
    }
}

fn is_only_a_verdict(critique: &str) -> bool {
    let is_empty = |word: &str| {
        let is_letter = word.len() < 2 && !word.contains(char::is_numeric);
        is_letter || VERDICT_WORDS.split(' ').any(|known| known == word)
    };
    critique.to_lowercase().split(|c: char| !c.is_alphanumeric()).all(is_empty)
}
