//! The configuration, in the shape of `munjigi.toml`. Doc comments are its schema's descriptions.

use std::collections::{BTreeMap, BTreeSet};
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::{
    Budget, CheckId, Language, Moment, PerRole, Permission, Player, PullRequests, RepoPath, Role,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The language that munjigi and its agents write to you in: `en`, `ko` or `ja`. By default it
    /// is the language of your request, or else that of your locale.
    pub language: Option<Language>,
    /// Whether a critic reads each design and result before you see it.
    pub critic: bool,
    /// The points at which you are walked through the change: `design`, `build` or `land`.
    pub understand: Vec<Moment>,
    /// The files that prompts are composed from.
    pub facets: Facets,
    /// Agent programs, by a name of your choice. `claude` and `codex` need no entry.
    pub agents: BTreeMap<String, Agent>,
    /// The name of the agent that plays each role.
    pub roles: PerRole<String>,
    /// What each role may do beyond its own tree: `install`, `web`, `host:NAME` or `mcp:NAME`.
    pub permissions: PerRole<Vec<Permission>>,
    /// A shell line that is run when a run needs you, stops or ends.
    pub notify: Option<String>,
    /// Rounds, time limits and budgets.
    pub limits: Limits,
    /// What agents and checks can read and write.
    pub sandbox: Sandbox,
    /// How the project is set up, and what its checks need.
    pub project: Project,
    /// The project's own commands, which every run must keep passing. Without this table they are found.
    #[schemars(with = "BTreeMap<String, ProjectCheck>")]
    pub checks: BTreeMap<CheckId, ProjectCheck>,
    /// Pushes, pull requests and merges.
    pub delivery: DeliveryRules,
    /// The checkout of each other repository that a design may name, by `owner/name`.
    pub repositories: BTreeMap<String, PathBuf>,
    /// Turns and checks on other machines.
    pub workers: Workers,
    /// The limits of `munjigi prune`. A limit of 0 is no limit.
    #[serde(skip_serializing)]
    pub prune: Prune,
    /// The guard reads its own table, and a run has no use for it.
    #[serde(skip_serializing)]
    #[schemars(skip)]
    pub guard: IgnoredAny,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Facets {
    /// The ids of the facets to leave out of every prompt. An id that ends in `*` matches every id
    /// with that beginning.
    pub off: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Agent {
    /// How munjigi talks to the program.
    pub kind: AgentKind,
    /// The program and its arguments. The kinds `acp` and `command` need one.
    #[serde(default)]
    pub command: Vec<String>,
    /// The model, in the program's own words.
    pub model: Option<String>,
    /// How hard the model reasons, in the program's own words.
    pub effort: Option<String>,
    /// More files and folders that the program may write its own state to.
    #[serde(default)]
    pub write: Vec<PathBuf>,
    /// More variables with credentials to pass to the program, beyond those that it logs in with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub env: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AgentKind {
    Claude,
    Codex,
    Acp,
    Command,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// How often one agent's design, tests or code may be rejected before you are asked what to do.
    /// The default is 3, or 10 in a team.
    pub rejections: Option<NonZeroU32>,
    /// The most slices that are built at once.
    pub parallel: NonZeroU32,
    /// An agent is stopped after this long with no output, file change or busy process.
    pub idle_seconds: NonZeroU64,
    /// The time limit for one check, or for one run of the set-up command.
    pub check_seconds: NonZeroU64,
    /// How long to wait for a pull request's checks on one commit, or for a merge queue.
    pub ci_seconds: NonZeroU64,
    /// The budget of a whole run.
    pub run: Budget,
    /// The budget of one turn of an agent.
    pub step: Budget,
    /// The budget that all runs of the queue share in one night. If it sets no limit, it is 100
    /// dollars and 300 calls.
    pub night: Budget,
    /// The most runs of the queue that work at once.
    pub queue_places: NonZeroU32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sandbox {
    /// Where the sandbox does not work, `auto` warns and `require` stops. `off` does without.
    pub mode: SandboxMode,
    /// More files and folders that may be written; absolute, or starting with `~/`.
    pub write: Vec<PathBuf>,
    /// Files and folders that agents and checks may read although the sandbox would close them,
    /// such as a file in your checkout or a credential.
    pub read: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SandboxMode {
    #[default]
    Auto,
    Require,
    Off,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Project {
    /// A shell line that makes a fresh tree able to build.
    pub setup: Option<String>,
    /// `.gitignore` patterns for what survives the cleaning of a tree and is never committed.
    pub caches: Vec<String>,
    /// Files that any slice may change. A bare name matches in every folder.
    pub shared_files: Vec<RepoPath>,
    /// The folder that designs are saved in.
    pub designs: Folder,
    /// Whether the repository's commit hooks are run.
    pub hooks: bool,
    /// Ignored files of the checkout that set-up and checks need. They are never committed.
    pub copy: Vec<RepoPath>,
    /// Whether agents get the files of `copy` too.
    pub copy_for_agents: bool,
    /// Variables that set-up and checks need. Other credentials are withheld from them.
    pub env: Vec<String>,
    /// `HOST:PORT`, or the path of a socket, for each service that checks need.
    pub services: Vec<String>,
    /// The resource of each check that names none.
    pub resource: Option<String>,
    /// Files that must change together.
    pub companions: Vec<Companion>,
    /// For a lock file's name, the shell line that brings it up to date, in place of munjigi's own.
    pub relock: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DeliveryRules {
    /// The loosest review policy that a design may give a slice.
    pub review: ReviewTime,
    /// Where a change is pushed. Without one, the branch's remote, or else `origin`.
    pub remote: Option<String>,
    /// Whether the slices share one pull request, or each gets its own.
    pub pull_requests: PullRequests,
    /// How a pull request is merged.
    pub merge: MergeMethod,
    /// Whether the work is for a project that does not use munjigi. Its commits then have no design
    /// file and no trailers, and the receipt is kept in a git note.
    pub upstream: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Workers {
    /// `HOST:PORT` of a Temporal server. Turns and checks then run on its workers.
    pub temporal: Option<String>,
    /// The git remote, by name or address, through which workers get the code. Whoever can read it
    /// sees unpushed work and transcripts. Without one, the branch's remote, if that is a folder.
    pub remote: Option<String>,
    /// After this long without a sign of life, a worker's step goes to another.
    pub silence_seconds: NonZeroU64,
    /// On a worker, the addresses of the remotes that it takes work through. One that ends in `/` or
    /// `:` stands for all below it. Without any, folders that no agent or check can write.
    pub serve: Vec<String>,
}

impl Default for Workers {
    fn default() -> Self {
        let silence_seconds = const { NonZeroU64::new(15).unwrap() };
        Self { temporal: None, remote: None, silence_seconds, serve: Vec::new() }
    }
}

/// Strictest first.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum ReviewTime {
    #[default]
    BeforeMerge,
    AfterMerge,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MergeMethod {
    #[default]
    Merge,
    Rebase,
    Squash,
}

/// A slice that declares `when` must declare `also` too, as for a generated index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Companion {
    /// The file that calls for the others. A bare name matches in every folder.
    pub when: RepoPath,
    /// The files that go with it.
    pub also: Vec<RepoPath>,
}

impl Companion {
    pub fn is_called_for(&self, path: &RepoPath) -> bool {
        self.when.overlaps(path) || is_name_of(&self.when, path.as_str())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
pub enum Folder {
    Inside(RepoPath),
    /// Absolute, or starting with `~/`.
    Outside(PathBuf),
}

impl TryFrom<String> for Folder {
    type Error = crate::Reason;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.starts_with('/') || text.starts_with("~/") {
            return Ok(Self::Outside(text.into()));
        }
        text.try_into().map(Self::Inside)
    }
}

impl From<Folder> for String {
    fn from(folder: Folder) -> Self {
        match folder {
            Folder::Inside(path) => path.to_string(),
            Folder::Outside(path) => path.display().to_string(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProjectCheck {
    /// A shell line, run from the repository's root, that must exit with 0.
    pub run: String,
    /// The check applies only to a change in one of these paths. With none, it applies to every
    /// change.
    #[serde(default)]
    pub paths: Vec<RepoPath>,
    /// Its time limit, in place of `limits.check_seconds`.
    pub seconds: Option<NonZeroU64>,
    /// Something, such as a database, that only one check may use at a time.
    pub resource: Option<String>,
    /// The JUnit XML or TAP file that it writes, a folder of them, or a pattern with `*`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub report: Option<RepoPath>,
}

/// Every cap is in lines of text, without front matter. A limit of 0 is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Prune {
    /// How long a file may go without being changed, referred to or used.
    pub days: u16,
    /// The most lines in `CLAUDE.md` or `AGENTS.md`.
    pub memory_lines: usize,
    /// The most lines in a policy.
    pub policy_lines: usize,
    /// The most lines in a persona.
    pub persona_lines: usize,
    /// The most lines in a persona that passes or fails work, such as a reviewer.
    pub gating_persona_lines: usize,
    /// The most lines in a skill.
    pub skill_lines: usize,
}

impl Default for Prune {
    fn default() -> Self {
        Self {
            days: 30,
            memory_lines: 100,
            policy_lines: 30,
            persona_lines: 40,
            gating_persona_lines: 60,
            skill_lines: 80,
        }
    }
}

impl Config {
    /// The name and settings of the agent that plays `role`. The error is a name that nothing
    /// defines.
    pub fn agent_for(&self, role: Role) -> Result<(String, Agent), String> {
        let only = self.agents.keys().next().filter(|_| self.agents.len() == 1);
        let name = self.roles.of(role).or(only).map_or("claude", |name| name);
        self.agent_named(name)
    }

    /// As [`Self::agent_for`], for a `player` who may have an agent and a model of their own.
    pub fn agent_of(&self, role: Role, player: Option<&Player>) -> Result<(String, Agent), String> {
        let own = player.and_then(|player| player.agent.as_deref());
        let (name, agent) =
            own.map_or_else(|| self.agent_for(role), |own| self.agent_named(own))?;
        let model = player.and_then(|player| player.model.clone()).or(agent.model);
        Ok((name, Agent { model, ..agent }))
    }

    pub fn agent_named(&self, name: &str) -> Result<(String, Agent), String> {
        let agent = match (self.agents.get(name), name) {
            (Some(agent), _) => agent.clone(),
            (None, "claude") => Agent::of_kind(AgentKind::Claude),
            (None, "codex") => Agent::of_kind(AgentKind::Codex),
            (None, _) => return Err(name.to_owned()),
        };
        Ok((name.to_owned(), agent))
    }

    /// The name of every agent, with the two that need no entry.
    pub fn agent_names(&self) -> BTreeSet<&str> {
        self.agents.keys().map(String::as_str).chain(["claude", "codex"]).collect()
    }

    pub fn has_workers(&self) -> bool {
        self.workers.temporal.is_some()
    }

    pub fn permissions_of(&self, role: Role) -> &[Permission] {
        self.permissions.of(role).map_or(&[], Vec::as_slice)
    }
}

impl AgentKind {
    pub fn reports_cost(self) -> bool {
        matches!(self, Self::Claude | Self::Acp)
    }
}

impl Agent {
    pub fn of_kind(kind: AgentKind) -> Self {
        Self {
            kind,
            command: Vec::new(),
            model: None,
            effort: None,
            write: Vec::new(),
            env: Vec::new(),
        }
    }
}

impl Project {
    pub fn shares(&self, file: &str) -> bool {
        self.shared_files.iter().any(|shared| shared.covers(file) || is_name_of(shared, file))
    }

    /// The shell line that regenerates `file` in its folder, if that is a lock file.
    pub fn relock_command(&self, file: &str) -> Option<&str> {
        let name = file.rsplit('/').next()?;
        let usual = || LOCK_FILES.iter().find(|(known, _)| *known == name).map(|(_, line)| *line);
        self.relock.get(name).map(String::as_str).or_else(usual).filter(|_| self.shares(file))
    }
}

/// A bare name matches in every folder.
fn is_name_of(name: &RepoPath, file: &str) -> bool {
    file.rsplit('/').next() == Some(name.as_str())
}

impl Limits {
    /// The default of `rejections` outside a team.
    pub const REJECTIONS: u32 = 3;
    /// An agent that talks for ever is never idle, so a turn has this limit when it is given none.
    pub const STEP_SECONDS: u64 = 2 * 60 * 60;

    /// The night's budget, with `dollars` in place of its own. Nobody watches a queue, so it always
    /// has one. The calls bind an agent that reports no cost.
    pub fn of_night(&self, dollars: Option<f64>) -> Budget {
        let usual =
            Budget { dollars: Some(100.0), calls: NonZeroU64::new(300), ..Budget::default() };
        let budget = if self.night == Budget::default() { usual } else { self.night };
        Budget { dollars: dollars.or(budget.dollars), ..budget }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            rejections: None,
            parallel: const { NonZeroU32::new(4).unwrap() },
            idle_seconds: const { NonZeroU64::new(600).unwrap() },
            check_seconds: const { NonZeroU64::new(1800).unwrap() },
            ci_seconds: const { NonZeroU64::new(10_800).unwrap() },
            run: Budget::default(),
            step: Budget::default(),
            night: Budget::default(),
            queue_places: const { NonZeroU32::new(3).unwrap() },
        }
    }
}

/// Each lock file, with the command that makes it fit its manifests and upgrades nothing else.
const LOCK_FILES: [(&str, &str); 11] = [
    ("Cargo.lock", "cargo update --workspace"),
    ("package-lock.json", "npm install --package-lock-only --ignore-scripts"),
    ("npm-shrinkwrap.json", "npm install --package-lock-only --ignore-scripts"),
    ("pnpm-lock.yaml", "pnpm install --lockfile-only --no-frozen-lockfile --ignore-scripts"),
    ("yarn.lock", "yarn install"),
    ("bun.lock", "bun install --lockfile-only"),
    ("uv.lock", "uv lock"),
    // Poetry 1 upgrades everything without this flag, and Poetry 2 refuses it.
    ("poetry.lock", "poetry lock $(poetry lock --help | grep -o -m1 -e --no-update)"),
    // Given no package, it locks what the Pipfile has changed. `pipenv lock` upgrades everything.
    ("Pipfile.lock", "pipenv upgrade"),
    ("go.sum", "go mod tidy"),
    ("Gemfile.lock", "bundle lock"),
];

impl Default for Project {
    fn default() -> Self {
        let path = |text| RepoPath::parse(text).expect("the default paths are valid");
        Self {
            setup: None,
            caches: ["/target/", "node_modules/", "/.venv/"].map(String::from).into(),
            shared_files: LOCK_FILES.map(|(name, _)| path(name)).into(),
            designs: Folder::Inside(path("docs/design/")),
            hooks: true,
            copy: Vec::new(),
            copy_for_agents: false,
            env: Vec::new(),
            services: Vec::new(),
            resource: None,
            companions: Vec::new(),
            relock: BTreeMap::new(),
        }
    }
}
