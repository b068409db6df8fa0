//! Pushing a stack's branches, and opening its pull requests.

use munjigi_policy::inert_words;
use munjigi_protocol::step::CountUnpushed;
use munjigi_protocol::{Act, Choice, Gate, Publication, Reach, Shipment, Topic};
use munjigi_text::{one_line, shorten};

use super::{Member, Stack};
use crate::Halt;
use crate::deliver::publish::{self, DESIGN_CHARS};
use crate::land::message;

/// Where a shipment keeps the address that a push or a pull request has given.
type Place = fn(&mut Shipment) -> &mut Option<String>;

impl Stack<'_> {
    pub(super) async fn push(&mut self) -> Result<(), Halt> {
        let (run, Some(first)) = (self.run, self.members.first()) else { return Ok(()) };
        let Some(remote) = run.remote().cloned() else { return Ok(()) };
        let unpushed = CountUnpushed { remote, commit: first.landed.base.clone() };
        let count = run.step(run.attempt("unpushed"), unpushed).await?;
        // The person's own commits go out with the first branch.
        let push = |at: usize| {
            let act = Act::Push { own_commits: if at == 0 { count } else { 0 }, leaks: Vec::new() };
            (self.members[at].entry.reach >= Reach::Push).then_some(act)
        };
        let acts = (0..self.members.len()).map(push).collect();
        self.publish_each(acts, Gate::Push, |it| &mut it.pushed_to).await
    }

    pub(super) async fn open(&mut self) -> Result<(), Halt> {
        let open = |(at, it): (usize, &Member)| {
            let is_due = it.entry.reach >= Reach::PullRequest && it.shipment.pushed_to.is_some();
            is_due.then(|| {
                let (into, title) = (self.base_branch(at).clone(), title(it).to_owned());
                Act::PullRequest { into, title, body: self.body(at) }
            })
        };
        let acts = self.members.iter().enumerate().map(open).collect();
        self.publish_each(acts, Gate::PullRequest, |it| &mut it.pull_request).await
    }

    /// Asks once about `acts`, of which each member may have one, and carries them out in order.
    async fn publish_each(
        &mut self,
        acts: Vec<Option<Act>>,
        gate: Gate,
        place: Place,
    ) -> Result<(), Halt> {
        let (run, mut due) = (self.run, Vec::new());
        let Some(remote) = run.remote() else { return Ok(()) };
        for (at, act) in acts.into_iter().enumerate() {
            let Member { landed, shipment, .. } = &mut self.members[at];
            // Before a checkpoint, it may have been done for an earlier one of the commits.
            *place(shipment) =
                run.saved.borrow().published.iter().find_map(|(done, commit, url)| {
                    (*done == gate && landed.commits.contains(commit)).then(|| url.clone())
                });
            if let Some(act) = act.filter(|_| place(shipment).is_none()) {
                let (branch, commit) = (landed.branch.clone(), landed.commit.id.clone());
                due.push((at, Publication { remote: remote.clone(), branch, commit, act }));
            }
            self.note(at)?;
        }
        let topic = match &due[..] {
            [] => return Ok(()),
            [(_, only)] => Topic::Publish(only.clone()),
            _ => Topic::PublishEach { publications: due.iter().map(|it| it.1.clone()).collect() },
        };
        if run.ask(run.attempt("publish").join("gate"), topic).await?.choice != Choice::Approve {
            return Ok(());
        }
        for (at, publication) in due {
            let parent = self.members[at].parent.map(|parent| &mut self.members[parent]);
            let lacking = parent.and_then(|it| place(&mut it.shipment).is_none().then_some(it));
            match lacking.map(|parent| parent.entry.slice.clone()) {
                Some(parent) => self.members[at].shipment.waits_for = vec![parent],
                None => {
                    let key = run.attempt_at("publish", &self.members[at].entry.slice);
                    let done = publish::until_done(run, &key, &publication).await?;
                    *place(&mut self.members[at].shipment) = done;
                }
            }
            self.note(at)?;
        }
        Ok(())
    }

    /// The commit's own message and its receipt are added when the gate is opened.
    fn body(&self, at: usize) -> String {
        let (Self { run, plan, members, .. }, own) = (self, &self.members[at]);
        let closes = |number| format!("{}\n\n", mention(number, self.completes(at)));
        let mut body = run.job.route.issue.map_or(String::new(), closes);

        let whole = one_line(&plan.design().title);
        let mut text = format!("Part {} of {} of \"{whole}\":\n\n", at + 1, members.len());
        for (index, member) in members.iter().enumerate() {
            let mark = if index == at { " (this one)" } else { "" };
            text += &format!("{}. {}{mark}\n", index + 1, title(member));
        }
        let first = self.merged_before(at).map(|it| (it + 1).to_string()).collect::<Vec<_>>();
        if !first.is_empty() {
            text += &format!("\nMerge it after part {}.\n", first.join(" and part "));
        }
        if own.parent.is_some() && self.is_from_fork() {
            text += "Until then it also shows the commits of the parts that it builds on.\n";
        }
        // The last has the design, and must leave room for its commit's message too.
        if at + 1 == members.len() && !run.job.config.delivery.upstream {
            let design = shorten(&plan.frozen.text, DESIGN_CHARS / 2);
            text += &format!("\n<details><summary>The design</summary>\n\n{design}\n</details>\n");
        }
        let asked = if self.completes(at) { message::asked(plan) } else { String::new() };
        body += &inert_words(&text, &asked);
        body
    }
}

fn title(member: &Member) -> &str {
    member.landed.subjects.first().unwrap_or(&member.landed.branch)
}

/// The first line of a pull request that comes from an issue.
pub(super) fn mention(issue: u64, closes: bool) -> String {
    format!("{} #{issue}.", if closes { "Closes" } else { "Part of" })
}
