//! An agent's program: its command line, whether it is installed, and its version.

use std::ffi::{OsStr, OsString};

use munjigi_protocol::config::{Agent, AgentKind};

use crate::fault::{Fault, Remedy};
use crate::{Trial, TrialInput, Unavailable};

/// The program that runs if the agent has no `command`. The kinds that have none require one.
fn default_name(agent: &Agent) -> &'static str {
    match agent.kind {
        AgentKind::Claude => "claude",
        AgentKind::Codex => "codex",
        AgentKind::Acp | AgentKind::Command => "",
    }
}

fn name(agent: &Agent) -> &str {
    agent.command.first().map_or(default_name(agent), String::as_str)
}

/// The agent's command, followed by `arguments`.
pub(crate) fn command_line(agent: &Agent, arguments: &[impl AsRef<OsStr>]) -> Vec<OsString> {
    let mut line = vec![name(agent).into()];
    line.extend(agent.command.iter().skip(1).map(OsString::from));
    line.extend(arguments.iter().map(OsString::from));
    line
}

/// Checks that the agent's program is on `PATH`.
pub(crate) fn require(agent: &Agent, remedy: Remedy) -> Result<(), Unavailable> {
    let missing = |_| Unavailable::new(Fault::NotFound(name(agent)), remedy);
    which::which(name(agent)).map(drop).map_err(missing)
}

/// The version that `--version` prints, or an error if it is before `oldest`. This also shows that
/// the program starts inside the sandbox.
pub(crate) fn require_version(
    agent: &Agent,
    oldest: &str,
    trial: &Trial<'_>,
) -> Result<Option<String>, Unavailable> {
    let name = default_name(agent);
    let output = trial.run(command_line(agent, &["--version"]), TrialInput::Nothing);
    if output.exit != Some(0) {
        let problem = Fault::DoesNotStart { name, why: output.failure() };
        return Err(Unavailable::new(problem, Remedy::StartByItself));
    }
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    match output.stdout.split_whitespace().find(is_number) {
        Some(version) if is_older(version, oldest) => {
            Err(Unavailable::new(Fault::TooOld { name, version }, Remedy::Update(oldest.into())))
        }
        version => Ok(version.map(Into::into)),
    }
}

/// Whether `version` is before `other`. A pre-release counts as its release. A build from source
/// reports 0.0.0, and never counts as older.
pub fn is_older(version: &str, other: &str) -> bool {
    let numbers = |text: &str| -> Vec<u32> {
        text.split(['.', '-', '+']).map_while(|number| number.parse().ok()).collect()
    };
    let own = numbers(version);
    own.iter().any(|&number| number > 0) && own < numbers(other)
}

#[cfg(test)]
mod tests {
    use super::is_older;

    #[test]
    fn versions_are_compared_by_number() {
        assert!(is_older("0.99.0", "0.122.0") && is_older("0.121.0-alpha.3", "0.122.0"));
        for version in ["0.122.0", "0.122.0-alpha.1", "1.0.0", "0.0.0", "7f3a9c"] {
            assert!(!is_older(version, "0.122.0"), "{version}");
        }
    }
}
