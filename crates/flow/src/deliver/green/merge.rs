//! The merge gate, and the merge or the place in the merge queue that it approves.

use futures_util::FutureExt;
use munjigi_protocol::{Act, Choice, Patience, Standing, Topic};

use super::{Fate, Progress, Watcher};
use crate::deliver::publish;

impl Watcher<'_> {
    pub(super) async fn merge(&mut self, has_merge_queue: bool, failing: Vec<String>) -> Progress {
        let (run, url) = (self.run, self.pull.url.clone());
        let Some(into) = self.pull.into.clone() else { return Ok(Some(Fate::Reached)) };
        let act = match has_merge_queue {
            true => Act::Enqueue { url, into, failing },
            false => Act::Merge { url, into, base: self.base.id.clone(), failing },
        };
        let (publication, key) = (self.publication(&self.head, act), run.attempt("publish"));
        // Hours may pass at the gate, so the pull request is looked at again after it.
        if self.may_merge.as_ref() != Some(&publication) {
            let answer = run.ask(key.join("gate"), Topic::Publish(publication.clone())).await?;
            self.may_merge = (answer.choice == Choice::Approve).then_some(publication);
            return Ok(super::leaves(&answer));
        }
        let Err(reason) = publish::attempt(run, &key, &publication).await? else {
            self.is_queued = has_merge_queue;
            return Ok((!has_merge_queue).then_some(Fate::Merged));
        };
        // Another pull request may just have been merged, which is nothing to ask about.
        match self.look(Patience::Glance).await? {
            Standing::Ready { .. } => {
                let goes_on = publish::asks_for_retry(run, &key, &publication, reason).await?;
                Ok((!goes_on).then_some(Fate::Left))
            }
            other => self.act_on(other).boxed_local().await,
        }
    }
}
