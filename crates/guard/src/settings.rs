//! `[guard]` in the configuration.

use std::collections::BTreeMap;

use munjigi_policy::{Capability, Row, ToolRules};
use munjigi_protocol::RepoPath;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Profile {
    #[default]
    Light,
    Strict,
}

/// The guard behind your own Claude Code or Codex chat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// What the light profile does about each kind of action.
    pub gates: Gates,
    /// Whether each slip of an agent is ignored, logged or blocked.
    pub sensors: Sensors,
    /// The folders that hold product code, for the strict profile. Without any, they are found from
    /// the project.
    pub modules: Vec<RepoPath>,
    /// Fetching a page from these, or from a host below one, is live access and not research.
    pub live_hosts: Vec<String>,
    /// What a tool needs, where its name does not tell.
    pub tools: BTreeMap<String, Vec<Capability>>,
    /// What your own programs need.
    pub programs: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Gates {
    /// Making or rewriting a commit.
    pub commit: Rule,
    /// Sending commits to a remote.
    pub push: Rule,
    /// Adding, editing or removing a remote.
    pub remote_change: Rule,
    /// Adding, removing or installing packages.
    pub package_install: Rule,
    /// Moving packages to newer versions.
    pub package_update: Rule,
    /// `rm -r`, `git reset --hard`, a forced push and the like.
    pub destructive: Rule,
    /// A request to a real site or machine.
    pub live_target: Rule,
    /// Reading `.env`, keys and tokens.
    pub secrets: Rule,
    /// A command that cannot be read.
    pub opaque: Rule,
    /// Changing the hooks' settings, `munjigi.toml` or the munjigi binary.
    pub guard_files: Rule,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    #[default]
    Ask,
    Deny,
    Off,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sensors {
    /// A turn that ends by asking, without the question tool.
    pub prose_question: Level,
    /// A claim of completion with no test or build since the last change to code.
    pub unverified_claim: Level,
    /// An edit to a file that the chat has not read.
    pub unread_edit: Level,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Off,
    #[default]
    Log,
    Block,
}

impl Settings {
    pub(crate) fn tool_rules(&self) -> ToolRules {
        let Self { live_hosts, tools, programs, .. } = self.clone();
        ToolRules { live_hosts, tools, programs }
    }

    /// Whether a lock with these settings is what `configured` asks for. Where no modules were set,
    /// a lock of 0.1.0 has `modules/`.
    pub(crate) fn are_as(&self, configured: &Self) -> bool {
        let was_unset = matches!(&self.modules[..], [only] if only.as_str() == "modules/");
        self == configured || (was_unset && *configured == Self { modules: vec![], ..self.clone() })
    }
}
