//! `learn`: what earlier runs and chats propose, and what accepting or rejecting it does.

use std::fs;
use std::path::PathBuf;

use munjigi_guard::{Guard, Level, Sensor};
use munjigi_protocol::{FacetKind, Hash, Language};
use munjigi_text::{slug, word};
use toml_edit::{DocumentMut, Item, Table, TomlError, value};

use super::facets;
use crate::{App, Failure, ProposedRule, caller, config, input};

/// How many new cases a sensor must have logged before it is proposed that it block.
const ENOUGH_CASES: usize = 3;

pub enum Proposal {
    /// A lesson that has come up twice becomes a policy.
    Rule(ProposedRule),
    /// A sensor of the guard that only logs is to block. `cases` are new since the last decision.
    Block { sensor: Sensor, cases: Vec<String> },
}

impl Proposal {
    pub fn id(&self) -> String {
        match self {
            Self::Rule(rule) => rule.id.clone(),
            Self::Block { sensor, .. } => word(sensor),
        }
    }
}

impl App {
    pub fn proposals(&self) -> Result<Vec<Proposal>, Failure> {
        let mut all = Vec::from_iter(self.store.proposals()?.into_iter().map(Proposal::Rule));
        let Some(guard) = self.guard()? else { return Ok(all) };
        let settled = self.store.settled()?.sensors;
        for (sensor, cases) in guard.sensed()? {
            let seen = settled.get(&word(&sensor)).copied().unwrap_or(0);
            let cases = Vec::from_iter(cases.into_iter().skip(seen));
            let only_logs = sensor.level(&guard.settings().sensors) == Level::Log;
            if only_logs && cases.len() >= ENOUGH_CASES {
                all.push(Proposal::Block { sensor, cases });
            }
        }
        Ok(all)
    }

    /// Finds the proposal that the person is about to decide on.
    pub fn proposal(&self, id: &str) -> Result<Proposal, Failure> {
        caller::require_person()?;
        let mut all = self.proposals()?;
        let known = Vec::from_iter(all.iter().map(Proposal::id));
        let found = known.iter().position(|it| it == id).map(|index| all.swap_remove(index));
        found.ok_or(Failure::NoSuchProposal { id: id.to_owned(), known })
    }

    /// `words` take the place of a rule's own. Gives the file that was written.
    pub fn accept(&self, proposal: &Proposal, words: Option<&str>) -> Result<PathBuf, Failure> {
        let file = match (proposal, words) {
            (Proposal::Rule(rule), _) => self.write_rule(rule, words)?,
            (Proposal::Block { sensor, .. }, None) => self.make_block(*sensor)?,
            (Proposal::Block { .. }, Some(_)) => return Err(Failure::SensorHasNoWords),
        };
        self.dismiss(proposal).map(|()| file)
    }

    /// Sees that the same cases are not proposed again.
    pub fn dismiss(&self, proposal: &Proposal) -> Result<(), Failure> {
        Ok(self.store.settle(|settled| match proposal {
            Proposal::Rule(rule) => {
                settled.lessons.extend(rule.cases.iter().map(|case| case.lesson.clone()))
            }
            Proposal::Block { cases, .. } => {
                *settled.sensors.entry(proposal.id()).or_default() += cases.len()
            }
        })?)
    }

    fn write_rule(&self, proposed: &ProposedRule, words: Option<&str>) -> Result<PathBuf, Failure> {
        let rule = words.unwrap_or(&proposed.rule).trim();
        if rule.is_empty() {
            return Err(Failure::EmptyRule);
        }
        let about = words.or(proposed.cases.last().map(|case| case.lesson.text.as_str()));
        let name = format!("{}-{}.md", slug(about.unwrap_or(""), 40), proposed.id);
        let file = self.facet_folder().join(FacetKind::Policy.folder()).join(name);
        let roles = Vec::from_iter(proposed.roles.iter().map(word)).join(", ");
        facets::create(&file, &format!("---\nroles: [{roles}]\n---\n{rule}\n"))?;
        Ok(file)
    }

    /// Changes that one setting, both in the configuration and in the installed guard.
    fn make_block(&self, sensor: Sensor) -> Result<PathBuf, Failure> {
        let (repository, given) = (&self.store.repository, self.config_file.as_deref());
        config::guard_settings(&repository.root, given)?;
        let file = config::file_of(repository, given);
        let before = if file.exists() { input::read_file(&file)? } else { Vec::new() };
        let failed =
            |why| Failure::SensorUnchanged { sensor: word(&sensor), file: file.clone(), why };
        let text = input::decode(&before, &file.display().to_string())?;
        let after = with_blocking(&text, sensor).map_err(|error| failed(error.to_string()))?;
        fs::write(&file, &after).map_err(|error| failed(error.to_string()))?;
        if self.store.is_trusted(&Hash::of(&before)) {
            self.store.trust(&Hash::of(&after))?;
        }
        self.guard()?.map(|guard| guard.block(sensor)).transpose()?;
        Ok(file)
    }

    /// The guard words nothing in these calls, so its language does not matter.
    fn guard(&self) -> Result<Option<Guard>, Failure> {
        Ok(Guard::around(&self.store.repository.root, Language::English)?)
    }
}

/// The configuration `text` with `sensor` set to block, and its comments and layout kept.
fn with_blocking(text: &str, sensor: Sensor) -> Result<String, TomlError> {
    let mut document: DocumentMut = text.parse()?;
    let implicit = || {
        let mut table = Table::new();
        table.set_implicit(true);
        Item::Table(table)
    };
    let guard = document["guard"].or_insert(implicit());
    let sensors = match guard.is_table() {
        true => guard["sensors"].or_insert(implicit()),
        false => &mut guard["sensors"],
    };
    sensors[word(&sensor)] = value("block");
    Ok(document.to_string())
}
