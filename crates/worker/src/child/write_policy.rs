//! Where a child may read and write, and what it means when one is refused.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use munjigi_protocol::config::{Config, SandboxMode};
use munjigi_protocol::{Cause, Confinement, Reason, reasons};
use munjigi_sandbox::Rules;

use crate::child::scratch::is_temporary;
use crate::files::{expanded, real};
use crate::{Error, Execution};

/// The confinement that `config` asks for and this machine gives, or why no run can go on.
pub fn confinement(
    protected: &[PathBuf],
    program: &Path,
    config: &Config,
) -> Result<Confinement, Error> {
    let sandbox = &config.sandbox;
    if sandbox.mode == SandboxMode::Off {
        return Ok(Confinement::Off);
    }
    for path in sandbox.write.iter().chain(config.agents.values().flat_map(|agent| &agent.write)) {
        if expanded(path).is_none_or(|real| protects(protected, &real)) {
            return Err(Error::NeverWritable(path.clone()));
        }
    }
    // The kernel does not change under a process.
    static PROBED: OnceLock<Result<(), Reason>> = OnceLock::new();
    match PROBED.get_or_init(|| munjigi_sandbox::probe(program)).clone() {
        Ok(()) => Ok(Confinement::Enforced(munjigi_sandbox::MECHANISM.to_owned())),
        Err(why) if sandbox.mode == SandboxMode::Require => Err(Error::NoSandbox(why)),
        Err(why) => Ok(Confinement::Unavailable(why)),
    }
}

/// Whether any agent or check under `config` could write at `path`, which has its links resolved.
pub fn may_be_written(path: &Path, config: &Config, state_dir: &Path) -> bool {
    let agents = config.agent_names().into_iter().filter_map(|it| config.agent_named(it).ok());
    let of_agents = agents.flat_map(|(_, agent)| {
        let adapter = munjigi_agents::adapter(&agent);
        let login = adapter.login(&[], state_dir);
        [adapter.footprint().own_files, login.writes, agent.write.clone()].concat()
    });
    // Every sandbox leaves some devices open, and among them is a folder of shared memory.
    let always = [state_dir.to_owned(), "/dev".into()];
    let mut open = of_agents.chain(config.sandbox.write.clone()).chain(always);
    is_temporary(path) || open.any(|it| expanded(&it).is_some_and(|it| path.starts_with(it)))
}

impl Execution<'_> {
    pub(crate) fn write_policy(&self) -> WritePolicy<'_> {
        WritePolicy::new(&self.worker.machine.protected, self.config(), self.terms.is_sandboxed)
    }
}

/// Whether `path` must stay read-only. The sandbox can only grant access, so neither a protected
/// folder nor any folder around it may be writable.
fn protects(protected: &[PathBuf], path: &Path) -> bool {
    protected.iter().any(|dir| dir.starts_with(path) || path.starts_with(dir))
}

pub struct WritePolicy<'a> {
    protected: &'a [PathBuf],
    configured: Vec<PathBuf>,
    pub(crate) is_enforced: bool,
}

impl<'a> WritePolicy<'a> {
    pub fn new(protected: &'a [PathBuf], config: &Config, is_enforced: bool) -> Self {
        Self { protected, configured: config.sandbox.write.clone(), is_enforced }
    }

    /// The folders that a child may write: `own`, and those of `shared` that are safe.
    pub(crate) fn writable(&self, own: &[PathBuf], shared: &[PathBuf]) -> Vec<PathBuf> {
        let shared = shared.iter().chain(&self.configured).filter_map(|path| expanded(path));
        let shared: Vec<_> = shared.filter(|path| !protects(self.protected, path)).collect();
        // A sandbox rule can only name a folder that exists.
        for folder in shared.iter().filter(|path| !path.exists() && path.extension().is_none()) {
            let _ = fs::create_dir_all(folder);
        }
        own.iter().map(|path| real(path)).chain(shared).collect()
    }

    /// The closed path that `output` complains of. Relative paths in it are from `dir`.
    pub(crate) fn refusal(&self, output: &str, dir: &Path, rules: &Rules) -> Option<Cause> {
        const REFUSALS: [&str; 4] =
            ["ermission denied", "EACCES", "not permitted", "Read-only file"];
        // Docker and login shells complain of settings that they cannot read, and go on.
        let is_harmless_warning = |line: &str| {
            line.contains(".docker/config.json") && line.contains("WARN")
                || line.trim_start_matches('-').starts_with("bash: /")
                    && (line.contains("profile: ") || line.contains("rc: "))
        };
        let refused = output.lines().filter(|_| self.is_enforced).position(|line| {
            REFUSALS.iter().any(|words| line.contains(words)) && !is_harmless_warning(line)
        })?;
        // Some tools name the path a few lines before the cause.
        let near = Vec::from_iter(output.lines().take(refused + 1).skip(refused.saturating_sub(3)));
        let mut paths = near.iter().rev().flat_map(|line| paths_in(line, &rules.closed));
        paths.find_map(|path| {
            let is_in = |folders: &[PathBuf]| {
                folders.iter().any(|it| real(&dir.join(path)).starts_with(it))
            };
            let is_program = ["/bin", "/usr/bin"].iter().any(|dir| path.starts_with(dir));
            if is_in(&rules.writable) || is_program {
                None
            } else if is_in(&rules.closed) && !is_in(&rules.readable) && dir.join(path).is_file() {
                let path = real(&dir.join(path));
                let is_of_project = protects(self.protected, &path)
                    || path.ancestors().any(|it| it.join(".git").is_file());
                Some(if is_of_project {
                    Cause::ClosedToReading { path }
                } else {
                    Cause::ClosedCredential { path }
                })
            } else {
                let path = if path.is_absolute() { path.to_owned() } else { real(&dir.join(path)) };
                Some(Cause::ClosedToWriting { open: self.way_to_open(&path), path })
            }
        })
    }

    /// What `sandbox.write` would have to name for `path` to be writable.
    fn way_to_open(&self, path: &Path) -> Option<PathBuf> {
        let protects = |path: &Path| protects(self.protected, path);
        let folder = path.parent().filter(|parent| !protects(parent) && path.extension().is_some());
        let open = folder.unwrap_or(path);
        // A numbered name directly in the home folder will be different next time, so opening it
        // would not help.
        let will_change = is_numbered(open) && open.parent().is_some_and(protects);
        (!protects(open) && !will_change).then(|| open.to_owned())
    }

    /// The sandbox's refusal as a line to add to the output. A check reports an obstacle instead.
    pub(crate) fn explain_refusal(
        &self,
        output: &str,
        dir: &Path,
        rules: &Rules,
    ) -> Option<Reason> {
        let quoted = |path: &Path| format!("{:?}", path.to_string_lossy());
        Some(Reason::from(match self.refusal(output, dir, rules)? {
            Cause::ClosedToReading { path } | Cause::ClosedCredential { path } => {
                Closed::Read { quoted: quoted(&path), path }
            }
            Cause::ClosedToWriting { path, open } => {
                let way =
                    open.map_or(Closed::OnlyWithout, |open| Closed::AllowWrite(quoted(&open)));
                Closed::Write { path, way: way.into() }
            }
            _ => return None,
        }))
    }
}

reasons! {
    /// What the sandbox keeps from a child, and the setting that would give it.
    pub(crate) enum Closed: "sandbox" {
        Read { path: PathBuf, quoted: String } =
            "munjigi: the sandbox does not let it read {path}; to allow it, set under [sandbox]: \
            read = [{quoted}]",
        Write { path: PathBuf, way: Reason } =
            "munjigi: the sandbox does not let it write {path}; {way}",
        AllowWrite(quoted: String) =
            "to allow it, set under [sandbox]: write = [{quoted}], or mode = \"off\"",
        OnlyWithout = "only `mode = \"off\"` under [sandbox] allows that",
        Variable { name: String, table: String, quoted: String } =
            "munjigi: {name} is withheld; to give it, set under [{table}]: env = [{quoted}]",
    }
}

/// The paths in `line` that are absolute or lead upwards, the last first. A space ends a path, unless
/// it is within one of the `known` folders.
fn paths_in<'a>(line: &'a str, known: &[PathBuf]) -> Vec<&'a Path> {
    const ENDS: [char; 8] = [' ', '\'', '"', '`', '‘', '’', ':', ','];
    let (mut paths, mut rest) = (Vec::new(), line.trim_start_matches(ENDS));
    while !rest.is_empty() {
        let known = known.iter().filter_map(|it| it.to_str()).filter(|it| rest.starts_with(it));
        let start = known.map(str::len).max().unwrap_or(0);
        let (word, after) =
            rest.split_at(rest[start..].find(ENDS).map_or(rest.len(), |end| start + end));
        if word.starts_with('/') || word.starts_with("../") {
            paths.insert(0, Path::new(word));
        }
        rest = after.trim_start_matches(ENDS);
    }
    paths
}

fn is_numbered(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().iter().any(u8::is_ascii_digit))
}
