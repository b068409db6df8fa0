//! What a page showed of a question, and how things have changed since.

use munjigi_protocol::{
    Channel, Choice, Commit, Event, Hash, LandGate, QuestionId, Revision, Size, Topic,
};
use munjigi_worker::edits_by_person;

use crate::engine::design_has_changed;
use crate::{App, Asked, Error, Failure, Record, Repository, Store, Summary};

/// How an open question stands now.
pub struct Shown {
    /// What an answer must name, from a page that shows the question and `differences`.
    pub digest: String,
    /// What is no longer as the question has it.
    pub differences: Vec<Difference>,
}

/// Why an answer from a page was refused.
pub struct Stale {
    pub question: QuestionId,
    pub differences: Vec<Difference>,
    /// If the question can still be answered: the digest for a page that shows `differences` too.
    pub digest: Option<String>,
}

pub enum Difference {
    /// In another tab, or anywhere else.
    Answered(Channel),
    /// The run has asked a question of this kind anew.
    AskedAgain,
    /// The person has said something that the run is yet to take in.
    Spoken,
    /// From the change that was shown to the one that is at the gate now.
    Change {
        patch: String,
    },
    Design {
        shown: String,
        now: String,
    },
    /// From the commit that the change was proved on to the branch's tip.
    BranchMoved {
        branch: String,
        tip: Commit,
        patch: String,
    },
    /// What the person has changed in the tree of `try`, and is no part of the change.
    Edited {
        patch: String,
    },
}

impl Asked {
    /// The digest of the question alone. It is [`Shown::digest`] while there are no differences.
    pub fn shown(&self) -> String {
        Hash::of_json(&(&self.id, &self.digest)).to_string()
    }
}

impl Shown {
    /// Whether the run must ask again, since the question itself is out of date.
    pub fn has_lapsed(&self) -> bool {
        self.differences
            .iter()
            .any(|it| matches!(it, Difference::Spoken | Difference::Design { .. }))
    }

    /// Whether a page that named `digest` may give `choice`. Only an approval rests on the branch and
    /// on the person's tree, and any question may be left.
    pub(crate) fn admits(&self, asked: &Asked, digest: &str, choice: &Choice) -> bool {
        let leaves = matches!(choice, Choice::Edit | Choice::Keep | Choice::Abort);
        (leaves || !self.has_lapsed())
            && if choice.approves() {
                digest == self.digest
            } else {
                digest.starts_with(&asked.shown())
            }
    }
}

impl App {
    /// It reads the design's file, the branch and the person's tree afresh.
    pub fn shown(&self, summary: &Summary, asked: &Asked) -> Result<Shown, Failure> {
        Ok(self.store.shown(summary, asked)?)
    }
}

impl Store {
    pub(crate) fn shown(&self, summary: &Summary, asked: &Asked) -> Result<Shown, Error> {
        let (topic, mut differences) = (&asked.question.topic, Vec::new());
        let mut state = Vec::new();
        if summary.has_overtaken(topic) {
            differences.push(Difference::Spoken);
        }
        if let Some(shown) = topic.revision().filter(|_| design_has_changed(summary, topic)) {
            let now = munjigi_durable::read_plain_file(&summary.path_of(shown.file), Size::INPUT);
            let now = String::from_utf8_lossy(&now.unwrap_or_default()).into_owned();
            differences.push(Difference::Design { shown: text_of(summary, shown), now });
        }
        if let Topic::Land(gate) = topic {
            let name = asked.key.repository.as_deref();
            let repository = self.repository_named(summary, name)?;
            let patch = |from: &Commit, to: &Commit| self.patch(summary, &repository, [from, to]);
            let proved_on = proved_on(gate, &repository)?;
            // A pull request stands on the remote's branch, and a slice of a stack on its parent.
            let is_on_branch = gate.notices.pull_request.is_none() && !gate.is_of_slice();
            let has_moved = |tip: &Commit| is_on_branch && *tip != proved_on;
            if let Some(tip) = repository.tip(&gate.branch)?.filter(has_moved) {
                state.push(tip.id.clone());
                let (branch, patch) = (gate.branch.clone(), patch(&proved_on, &tip)?);
                differences.push(Difference::BranchMoved { branch, tip, patch });
            }
            for [given, edited] in edits_by_person(&repository, &summary.run.trees_in(name))? {
                differences.push(Difference::Edited { patch: patch(&given, &edited)? });
                state.push(edited.tree);
            }
        }
        let digest = match state.is_empty() {
            true => asked.shown(),
            false => format!("{}.{}", asked.shown(), Hash::of_json(&state)),
        };
        Ok(Shown { digest, differences })
    }

    /// What has happened since the question `id` was put.
    pub(crate) fn stale(
        &self,
        summary: &Summary,
        records: &[Record<Event>],
        id: &QuestionId,
    ) -> Result<Stale, Error> {
        let mut stale = Stale { question: id.clone(), differences: Vec::new(), digest: None };
        if let Some(asked) = summary.open_questions().find(|asked| asked.id == *id) {
            let shown = self.shown(summary, asked)?;
            let digest = (!shown.has_lapsed()).then_some(shown.digest);
            return Ok(Stale { differences: shown.differences, digest, ..stale });
        }
        let (mut own, mut latest) = (None, None);
        for record in records {
            match (&record.event, own) {
                (Event::Asked { id: it, key, question, .. }, _) if it == id => {
                    own = Some((key, &question.topic));
                }
                (Event::Asked { key, question, .. }, Some((own_key, topic)))
                    if question.topic.kind() == topic.kind()
                        && (&key.repository, &key.slice)
                            == (&own_key.repository, &own_key.slice) =>
                {
                    latest = Some(&question.topic);
                }
                (Event::Answered { id: it, by, .. }, _) if it == id => {
                    stale.differences.push(Difference::Answered(*by));
                }
                _ => {}
            }
        }
        let (key, shown) = own.ok_or_else(|| Error::NoSuchQuestion(id.clone()))?;
        let Some(now) = latest else { return Ok(stale) };
        stale.differences.push(Difference::AskedAgain);
        if let (Topic::Land(shown), Topic::Land(now)) = (shown, now) {
            let repository = self.repository_named(summary, key.repository.as_deref())?;
            let patch = self.patch(summary, &repository, [&shown.commit, &now.commit])?;
            stale.differences.extend((!patch.is_empty()).then_some(Difference::Change { patch }));
        } else if let Some((shown, now)) = shown.revision().zip(now.revision())
            && shown != now
        {
            let (shown, now) = (text_of(summary, shown), text_of(summary, now));
            stale.differences.push(Difference::Design { shown, now });
        }
        Ok(stale)
    }

    fn patch(
        &self,
        summary: &Summary,
        repository: &Repository,
        [from, to]: [&Commit; 2],
    ) -> Result<String, Error> {
        let (_, patch) = repository.diff(from, to)?;
        Ok(self.keys_of(summary).mask(&String::from_utf8_lossy(&patch)))
    }
}

/// The tip that the branch had when the change was proved.
fn proved_on(gate: &LandGate, repository: &Repository) -> Result<Commit, Error> {
    Ok(match gate.notices.on_snapshot {
        true => repository.commit_named(&format!("{}^", gate.base.id))?,
        false => gate.base.clone(),
    })
}

fn text_of(summary: &Summary, revision: &Revision) -> String {
    summary.run.text_of(&revision.hash).unwrap_or_default()
}
