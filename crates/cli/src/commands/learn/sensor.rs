//! A sensor of the guard that has logged enough cases to be made to block.

use std::fs;
use std::path::{Path, PathBuf};

use munjigi_engine::Store;
use munjigi_guard::{Guard, Sensor};
use munjigi_model::Hash;
use munjigi_model::text::word;
use munjigi_policy::Level;
use toml_edit::{DocumentMut, Item, Table, value};

use crate::commands::facets;
use crate::failure::Failure;
use crate::wording::quoted;
use crate::{config, places};

const ENOUGH: usize = 3;
const SHOWN: usize = 10;

pub(super) struct Promotion {
    pub(super) sensor: Sensor,
    /// Since the person last decided.
    pub(super) cases: Vec<String>,
}

pub(super) fn promotions(store: &Store) -> Result<Vec<Promotion>, Failure> {
    let Some(guard) = Guard::around(&store.repository.root)? else { return Ok(Vec::new()) };
    let settled = store.settled()?.sensors;
    let promotion = |(sensor, cases): (Sensor, Vec<String>)| {
        let seen = settled.get(&word(&sensor)).copied().unwrap_or(0);
        let cases = Vec::from_iter(cases.into_iter().skip(seen));
        let only_logs = sensor.level(&guard.settings().sensors) == Level::Log;
        (only_logs && cases.len() >= ENOUGH).then_some(Promotion { sensor, cases })
    };
    Ok(guard.sensed()?.into_iter().filter_map(promotion).collect())
}

impl Promotion {
    pub(super) fn id(&self) -> String {
        word(&self.sensor)
    }

    pub(super) fn describe(&self) -> String {
        let (seen, effect) = match self.sensor {
            Sensor::ProseQuestion => (
                "asked you something without its question tool",
                "sends the agent back to ask with options",
            ),
            Sensor::UnverifiedClaim => (
                "said it was done with no test or build since its last change",
                "sends the agent back to run one",
            ),
            Sensor::UnreadEdit => ("changed a file that it had not read", "refuses such an edit"),
        };
        let newest = &self.cases[self.cases.len().saturating_sub(SHOWN)..];
        format!(
            "{}: {} times, the agent in your chat {seen}. The latest:\n{}If those are real, set the sensor to block, which {effect}.\n",
            self.id(),
            self.cases.len(),
            quoted(&newest.join("\n"))
        )
    }

    /// Changes that one setting, in the configuration and in the installed guard. Gives the file,
    /// and what to say of it.
    pub(super) fn carry_out(
        &self,
        store: &Store,
        given: Option<&Path>,
    ) -> Result<(PathBuf, String), Failure> {
        config::guard_settings(&store.repository.root, given)?;
        let file = config::file_of(&store.repository, given);
        let name = facets::shown(&file);
        let before = if file.exists() { places::read_file(&file)? } else { Vec::new() };
        let by_hand = || {
            format!(
                "set {} = \"block\" under [guard.sensors] yourself, and run `munjigi install`",
                self.id()
            )
        };
        let cannot = |error: &dyn std::fmt::Display| {
            Failure::failed(format!("cannot change {name}: {error}"), by_hand())
        };
        let mut document: DocumentMut =
            places::decode(&before, &name)?.parse().map_err(|error| cannot(&error))?;
        let implicit = || {
            let mut table = Table::new();
            table.set_implicit(true);
            Item::Table(table)
        };
        let guard = document["guard"].or_insert(implicit());
        let sensors = if guard.is_table() {
            guard["sensors"].or_insert(implicit())
        } else {
            &mut guard["sensors"]
        };
        sensors[self.id()] = value("block");
        let after = document.to_string();
        fs::write(&file, &after).map_err(|error| cannot(&error))?;
        if store.trust.has(&Hash::of(&before)) {
            store.trust.add(&Hash::of(&after))?;
        }
        Guard::around(&store.repository.root)?.map(|guard| guard.block(self.sensor)).transpose()?;
        Ok((file, format!("The sensor blocks from now on. The setting is in {name}.")))
    }
}
