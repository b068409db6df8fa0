//! `[guard]` in the configuration.

use std::collections::BTreeMap;

use munjigi_model::RepoPath;
use serde::{Deserialize, Serialize};

use crate::{Capability, Programs, Row};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Profile {
    #[default]
    Light,
    Strict,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// For the light profile.
    pub gates: Gates,
    pub sensors: Sensors,
    /// The folders that hold product code, for the strict profile.
    pub modules: Vec<RepoPath>,
    /// Fetching a page from these, or from a host below one, is live access and not research.
    pub live_hosts: Vec<String>,
    /// What a tool needs, where its name does not tell.
    pub tools: BTreeMap<String, Vec<Capability>>,
    pub programs: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gates {
    pub commit: Rule,
    pub push: Rule,
    pub remote_change: Rule,
    pub package_install: Rule,
    pub package_update: Rule,
    pub destructive: Rule,
    pub live_target: Rule,
    pub secrets: Rule,
    pub opaque: Rule,
    pub guard_files: Rule,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    #[default]
    Ask,
    Deny,
    Off,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sensors {
    pub prose_question: Level,
    pub unverified_claim: Level,
    pub unread_edit: Level,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Off,
    #[default]
    Log,
    Block,
}

impl Settings {
    /// munjigi's own commands get a row that needs nothing, because `demands` judges each of them.
    pub fn programs(&self) -> Programs {
        let own = Row { names: vec!["munjigi".to_owned()], ..Row::default() };
        Programs::with(self.programs.iter().cloned().chain([own]).collect())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gates: Gates::default(),
            sensors: Sensors::default(),
            modules: RepoPath::parse("modules/").into_iter().collect(),
            live_hosts: Vec::new(),
            tools: BTreeMap::new(),
            programs: Vec::new(),
        }
    }
}
