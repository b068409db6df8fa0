//! What leaves the machine. A gate shows the very text, and then that text is sent.

use munjigi_durable::Durability;
use munjigi_git::forge::{Forge, number_of};
use munjigi_policy::inert_words;
use munjigi_protocol::{Act, Note, ObjectId, Publication, PullNote, Shipment};
use munjigi_text::shorten;

use super::RunRepo;
use crate::scrub::masked;
use crate::{Engine, Error};

/// GitHub refuses a longer title.
const TITLE_CHARS: usize = 256;
/// With the design's 50,000, this stays under the 65,536 characters that GitHub takes.
const RECEIPT_CHARS: usize = 14_000;

impl Engine<'_> {
    /// `publication` as its gate shows it: complete, searched and masked.
    pub(super) fn outgoing(
        &self,
        repo: &RunRepo,
        publication: &Publication,
    ) -> Result<Publication, Error> {
        let Publication { remote, commit, mut act, .. } = publication.clone();
        match &mut act {
            Act::Push { own_commits: count @ 1.., leaks } => {
                *leaks = repo.repository().unpushed_leaks(&commit, &remote, *count, &self.keys)?;
            }
            Act::PullRequest { title, body, .. } => {
                *title = shorten(&self.keys.mask(title), TITLE_CHARS);
                let is_own = |it: &Shipment| it.branch == publication.branch;
                let is_stacked = self.summary().stack.iter().any(is_own);
                let end = match repo.job.config.delivery.upstream {
                    true if is_stacked => commit_body(repo, &commit)?,
                    true => self.commit_messages(),
                    false if is_stacked => {
                        commit_body(repo, &commit)? + &receipt_section(repo, &commit)?
                    }
                    false => receipt_section(repo, &commit)?,
                };
                *body = self.keys.mask(format!("{}\n\n{end}", body.trim_end()).trim_start());
            }
            Act::Replies { replies, .. } => *replies = masked(&self.keys, replies.clone()),
            Act::Comments { comments, .. } => *comments = masked(&self.keys, comments.clone()),
            Act::Push { .. } | Act::Merge { .. } | Act::Enqueue { .. } => {}
        }
        Ok(Publication { act, ..publication.clone() })
    }

    /// GitHub would otherwise merge the change of a run that the person has aborted.
    pub(super) fn leave_merge_queue(&self) -> Result<(), Error> {
        let enqueued = self.summary().outline.enqueued.clone();
        let Some((key, Publication { remote, act: Act::Enqueue { url, .. }, .. })) = enqueued
        else {
            return Ok(());
        };
        let has_left = self.repo(key.repository.as_deref()).is_ok_and(|repo| {
            let forge = Forge::new(repo.repository(), Some(&remote));
            number_of(&url).is_some_and(|number| forge.dequeue(number).is_ok())
        });
        let note = Note::Pull(PullNote::StillQueued { url });
        if has_left { Ok(()) } else { self.note_once(Durability::Deferred, key.join("left"), note) }
    }

    /// What the commits at the land gate say. The subject of a single one is the title already.
    fn commit_messages(&self) -> String {
        let summary = self.summary();
        let text = match summary.land_gate.as_ref().map_or(&[][..], |gate| &gate.messages) {
            [only] => only.split_once("\n\n").map_or("", |(_, body)| body).to_owned(),
            several => several.join("\n"),
        };
        shorten(&text, RECEIPT_CHARS)
    }

    /// The text is taken from the gate, since this process may not know a key that the one that asked has masked.
    pub(super) fn as_approved(
        &self,
        repo: &RunRepo,
        publication: &Publication,
    ) -> Result<Publication, Error> {
        let shown = self.journal.borrow().last_shown.clone();
        let shown = shown.into_iter().find(|it| it.commit == publication.commit).map(|it| it.act);
        let act = match (publication.act.clone(), shown) {
            (act @ (Act::Push { .. } | Act::Merge { .. } | Act::Enqueue { .. }), _) => act,
            (Act::PullRequest { into, .. }, Some(Act::PullRequest { title, body, .. })) => {
                Act::PullRequest { into, title, body }
            }
            _ => return self.outgoing(repo, publication),
        };
        Ok(Publication { act, ..publication.clone() })
    }
}

/// The message of one slice's commit, without its subject and its receipt.
fn commit_body(repo: &RunRepo, commit: &ObjectId) -> Result<String, Error> {
    let stored = repo.repository().git.run(["cat-file", "commit", commit.as_str()]).text()?;
    let body = stored.splitn(3, "\n\n").nth(2).unwrap_or_default();
    let lines = Vec::from_iter(body.lines().filter(|line| !line.starts_with("Munjigi-")));
    let body = shorten(lines.join("\n").trim(), RECEIPT_CHARS);
    Ok(if body.is_empty() { body } else { body + "\n\n" })
}

fn receipt_section(repo: &RunRepo, commit: &ObjectId) -> Result<String, Error> {
    let message = repo.repository().git.run(["cat-file", "commit", commit.as_str()]).text()?;
    let receipt = &message[message.rfind("\nMunjigi-Receipt: ").unwrap_or(0)..];
    let lines = receipt.lines().filter(|line| line.starts_with("Munjigi-"));
    let lines = Vec::from_iter(lines.map(|line| format!("    {line}"))).join("\n");
    let lines = inert_words(&shorten(&lines, RECEIPT_CHARS), "");
    Ok(format!("## Receipt\n\n`munjigi verify {commit}` checks it.\n\n{lines}\n"))
}
