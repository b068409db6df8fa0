//! What a role may do in one turn.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::RepoPath;

/// Something beyond the role's own tree, which only a design or the configuration grants.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, strum::Display,
)]
#[serde(into = "String", try_from = "String")]
#[strum(serialize_all = "lowercase")]
#[schemars(extend("examples" = ["install", "web", "host:example.com", "mcp:docs"]))]
pub enum Permission {
    /// Adding, removing and updating packages.
    Install,
    /// Searching the web and reading pages there.
    Web,
    /// Requests to this host and those below it.
    #[strum(to_string = "host:{0}")]
    Host(String),
    /// The tools of one of the person's MCP servers.
    #[strum(to_string = "mcp:{0}")]
    Mcp(String),
}

impl Permission {
    pub const FORMS: &str = "install, web, host:NAME or mcp:NAME";

    /// The name of the MCP server that it grants.
    pub fn server(&self) -> Option<&str> {
        if let Self::Mcp(server) = self { Some(server) } else { None }
    }
}

impl FromStr for Permission {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_name = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        let (kind, name) = text.split_once(':').unwrap_or((text, ""));
        match (kind.trim().to_ascii_lowercase().as_str(), name.trim()) {
            ("install", "") => Ok(Self::Install),
            ("web", "") => Ok(Self::Web),
            ("host", name) if is_name(name) => Ok(Self::Host(name.to_ascii_lowercase())),
            ("mcp", name) if is_name(name) => Ok(Self::Mcp(name.to_owned())),
            _ => Err(format!("`{text}` is no permission; write {}", Self::FORMS)),
        }
    }
}

impl From<Permission> for String {
    fn from(permission: Permission) -> Self {
        permission.to_string()
    }
}

impl TryFrom<String> for Permission {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// How much of the project a role has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Nothing,
    Read,
    Write,
}

/// What the design gives a role.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Grants {
    pub files: Vec<RepoPath>,
    /// The files that the person allowed during the run.
    pub granted: Vec<RepoPath>,
    /// Folders that are open too, less what is `taken` and what decides a check.
    pub spare: Vec<RepoPath>,
    /// The files that the role has added in earlier turns.
    pub made: Vec<String>,
    /// Whether it may add test files anywhere, less what is `taken` and what decides a check.
    pub may_add_tests: bool,
    /// The files of other slices.
    pub taken: Vec<RepoPath>,
    /// If so and `files` is empty, every file is open but the settings of munjigi and of the commit
    /// hooks.
    pub is_fix: bool,
    /// Not to be changed, whatever else covers them.
    pub read_only: Vec<RepoPath>,
    pub permissions: Vec<Permission>,
    /// Shell lines that the person has approved. The role may do what they do.
    pub commands: Vec<String>,
    /// The text of the commit hooks.
    pub scripts: Vec<String>,
    /// What the person has said to the role. A path that they name there is open.
    pub said: Vec<String>,
}

impl Grants {
    pub fn paths(&self) -> Vec<RepoPath> {
        [self.files.clone(), self.granted.clone()].concat()
    }
}
