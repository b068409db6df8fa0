//! What CI says of a commit, and which checks a branch requires.

use std::time::Duration;

use munjigi_text::{one_line, shorten};
use serde_json::Value;

use super::{Forge, ForgeError, Printed, Runner, encoded, if_offered, items, text};

const NAME_CHARS: usize = 200;

/// A check run or a commit status. CI reports in either way.
pub struct Check {
    pub name: String,
    pub verdict: Verdict,
    source: Value,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Running,
    Passed,
    Failed,
    /// It was cancelled, could not start or awaits someone's approval, and so says nothing of the
    /// commit.
    Unfinished,
}

impl Check {
    fn new(name: &Value, result: &Value, source: &Value) -> Self {
        let verdict = match result.as_str() {
            None | Some("pending") => Verdict::Running,
            Some("success" | "neutral" | "skipped") => Verdict::Passed,
            Some("failure" | "error" | "timed_out") => Verdict::Failed,
            Some(_) => Verdict::Unfinished,
        };
        Self { name: name_of(name), verdict, source: source.clone() }
    }
}

fn name_of(name: &Value) -> String {
    shorten(&one_line(&text(name)), NAME_CHARS)
}

impl Forge<'_> {
    /// The latest result of each check that has been reported.
    pub fn checks(self, commit: &str) -> Result<Vec<Check>, ForgeError> {
        let runs = self.list(&format!("commits/{commit}/check-runs"), "/check_runs")?;
        let statuses = self.list(&format!("commits/{commit}/status"), "/statuses")?;
        let runs = runs.iter().map(|run| Check::new(&run["name"], &run["conclusion"], run));
        let statuses = statuses.iter().map(|it| Check::new(&it["context"], &it["state"], it));
        let mut all = Vec::from_iter(runs.chain(statuses));
        // A workflow that has been started anew leaves its cancelled jobs behind.
        let counting = all.iter().filter(|it| it.verdict != Verdict::Unfinished);
        let counting = Vec::from_iter(counting.map(|it| it.name.clone()));
        all.retain(|it| it.verdict != Verdict::Unfinished || !counting.contains(&it.name));
        Ok(all)
    }

    /// The workflows that [`Self::checks`] does not tell of in full. A job that needs another has no
    /// check run until that one has ended, and a workflow that cannot start never has any.
    pub fn workflows(self, commit: &str) -> Result<Vec<Check>, ForgeError> {
        let suites = self.list(&format!("commits/{commit}/check-suites"), "/check_suites");
        let mut suites = if_offered(suites)?;
        // GitHub makes a suite for every app that is installed, and most of those never begin.
        suites.retain(|suite| match suite["status"] == "completed" {
            true => {
                ["startup_failure", "action_required"].iter().any(|it| suite["conclusion"] == *it)
            }
            false => suite["app"]["slug"] == "github-actions",
        });
        let check = |suite: &Value| Check::new(&suite["app"]["name"], &suite["conclusion"], suite);
        Ok(suites.iter().map(check).collect())
    }

    /// The rules of all the rulesets that apply to `branch`. An older server has none, and a plan
    /// without them answers 403.
    pub fn rules(self, branch: &str) -> Result<Vec<Value>, ForgeError> {
        if_offered(self.list(&format!("rules/branches/{}", encoded(branch)), ""))
    }

    /// The names of the checks that a ruleset or a classic protection requires.
    pub fn required_checks(self, branch: &str) -> Result<Vec<String>, ForgeError> {
        let rules = self.rules(branch)?;
        let by_rules =
            rules.iter().flat_map(|it| items(&it["parameters"]["required_status_checks"]));
        let branch = if_offered(self.get(&format!("branches/{}", encoded(branch))))?;
        let classic = &branch["protection"]["required_status_checks"];
        let classic = items(&classic["contexts"]).filter(|_| classic["enforcement_level"] != "off");
        Ok(by_rules.map(|it| &it["context"]).chain(classic).map(name_of).collect())
    }

    /// All that GitHub knows of why `check` has failed. Only a job of GitHub Actions has its log
    /// there, and that expires.
    pub fn account_of(self, check: &Check) -> Result<String, ForgeError> {
        let (source, id) = (&check.source, check.source["id"].as_u64().unwrap_or_default());
        if source["app"]["slug"] == "github-actions" {
            let forge = Forge { runner: &WithEscapes(self.runner), ..self };
            let log = if_offered(forge.get_text(&format!("actions/jobs/{id}/logs")))?;
            if !log.trim().is_empty() {
                return Ok(failed_steps(&log));
            }
        }
        let output = &source["output"];
        let said = [&source["description"], &output["title"], &output["summary"], &output["text"]];
        let mut lines = Vec::from(said.map(text));
        if output["annotations_count"].as_u64() > Some(0) {
            let notes = if_offered(self.get(&format!("check-runs/{id}/annotations")))?;
            lines.extend(items(&notes).map(|note| {
                format!(
                    "{}:{}: {}",
                    text(&note["path"]),
                    note["start_line"],
                    text(&note["message"])
                )
            }));
        }
        lines.extend([&source["details_url"], &source["target_url"]].map(text));
        lines.retain(|line| !line.is_empty());
        Ok(lines.join("\n"))
    }
}

/// Of a job's log, the command and the output of each step that reports an error. The lines lose
/// their times, and a step its list of variables.
fn failed_steps(log: &str) -> String {
    let lines =
        log.trim_start_matches('\u{feff}').lines().map(|line| match line.split_once("Z ") {
            Some((time, rest)) if time.len() < 30 && time.get(10..11) == Some("T") => rest,
            _ => line,
        });
    let lines = Vec::from_iter(lines);
    let mut kept = Vec::new();
    for step in lines.chunk_by(|_, next| !next.starts_with("##[group]Run ")) {
        let Some(end) = step.iter().rposition(|line| line.starts_with("##[error]")) else {
            continue;
        };
        let output = step[..end].iter().position(|line| *line == "##[endgroup]");
        kept.push(step[0].trim_start_matches("##[group]"));
        kept.extend(step.iter().take(end + 1).skip(output.unwrap_or(0) + 1));
    }
    if kept.is_empty() { lines } else { kept }.join("\n")
}

/// Logs have colours. A newer `gh` prints those only with a flag that an older one refuses.
struct WithEscapes<'a>(&'a dyn Runner);

impl Runner for WithEscapes<'_> {
    fn run(&self, command: &[&str], input: &str) -> Result<Printed, ForgeError> {
        const FLAG: &str = "--allow-escape-sequences";
        match self.0.run(command, input)? {
            printed if printed.stderr.contains(FLAG) => {
                self.0.run(&[command, &[FLAG]].concat(), input)
            }
            printed => Ok(printed),
        }
    }

    fn wait(&self, length: Duration) -> Result<(), ForgeError> {
        self.0.wait(length)
    }

    fn patience(&self) -> Duration {
        self.0.patience()
    }
}
