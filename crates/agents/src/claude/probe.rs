//! Checks that Claude Code can run a command and munjigi's hook, without calling a model.
//!
//! A slash command may hold a shell script, which Claude Code runs through its Bash tool before it
//! makes the prompt. The message is marked as one that needs no reply, and the script ends in a
//! failure. Either keeps the model from being called.

use std::path::Path;
use std::{fs, io};

use munjigi_protocol::Reason;
use munjigi_protocol::config::Agent;
use munjigi_text::one_line;
use serde_json::{Value, json};

use super::{PRINT_MODE, SETTING_SOURCES, settings};
use crate::fault::{Fault, Remedy};
use crate::hook::quoted;
use crate::program::command_line;
use crate::{Trial, TrialInput, TrialOutput, Unavailable, lines, shell};

/// The first version that supports `shouldQuery`. An older one is not tried.
pub(super) const MIN_VERSION: &str = "2.1.110";
const FENCE: &str = "```";

pub(super) fn shell(agent: &Agent, trial: &Trial<'_>) -> Result<(), Unavailable> {
    let (plugin, hook_marker) = (trial.dir.join("plugin"), trial.temp.join("hooked"));
    write_plugin(&plugin, &shell::script(trial))
        .map_err(|it| shell::broken(Reason::verbatim(it)))?;
    let hook = format!(": >{}", quoted(&hook_marker.to_string_lossy()));
    let settings = settings(&["SessionStart"], &hook, trial.is_confined);
    let run = |flags: &[&str], input| {
        let arguments = [&SETTING_SOURCES, &["--settings", &settings], flags].concat();
        trial.run(command_line(agent, &arguments), input)
    };

    let plugin = plugin.to_string_lossy();
    let mut flags = Vec::from_iter(PRINT_MODE.split(' '));
    flags.extend(["--no-session-persistence", "--tools", "Bash", "--plugin-dir", &plugin]);
    let message = json!({"role": "user", "content": "/munjigi:shell"});
    let input = format!("{}\n", json!({"type": "user", "shouldQuery": false, "message": message}));
    let output = run(&flags, TrialInput::Text(&input));

    if !shell::has_worked(trial) {
        let has_own_sandbox = || {
            let status = run(&["sandbox", "status"], TrialInput::Nothing);
            lines::json(&status.stdout).is_some_and(|status| status["enabled"] == true)
        };
        // An older version would take the words `sandbox status` for a prompt.
        let has_status_command =
            || run(&["sandbox", "--help"], TrialInput::Nothing).stdout.contains("sandbox [");
        if trial.is_confined && has_status_command() && has_own_sandbox() {
            return Err(Unavailable::new(Fault::ClaudeSandbox, Remedy::RelyOnClaude));
        }
        if let Some(why) = failure_reason(&output) {
            return Err(shell::broken(why));
        }
    }
    if !hook_marker.exists() {
        return Err(Unavailable::new(Fault::ClaudeHook, Remedy::AllowHooks));
    }
    Ok(())
}

fn write_plugin(dir: &Path, script: &str) -> io::Result<()> {
    let command = format!("---\nallowed-tools: Bash\n---\n{FENCE}!\n{script}exit 1\n{FENCE}\n");
    fs::create_dir_all(dir.join(".claude-plugin"))?;
    fs::write(dir.join(".claude-plugin/plugin.json"), json!({"name": "munjigi"}).to_string())?;
    fs::create_dir_all(dir.join("commands"))?;
    fs::write(dir.join("commands/shell.md"), command)
}

/// Why the trial script failed, or `None` if Claude Code never ran it. Settings may forbid plugins
/// or their scripts, which says nothing about whether commands work in a real turn.
fn failure_reason(output: &TrialOutput) -> Option<Reason> {
    if output.exit != Some(0) {
        return Some(output.failure());
    }
    let events: Vec<Value> = output.stdout.lines().filter_map(lines::json).collect();
    let init = events.iter().find(|event| event["subtype"] == "init")?;
    let lists =
        |key: &str, name| init[key].as_array().is_some_and(|all| all.contains(&json!(name)));
    if !lists("tools", "Bash") {
        return Some(Fault::ClaudeNoBash.into());
    }
    let text = events.iter().find_map(|event| event["result"].as_str())?;
    let was_tried = lists("slash_commands", "munjigi:shell")
        && !text.is_empty()
        && !text.contains("permission check failed");
    // Claude Code's message quotes the script, and then gives the cause.
    let cause = text.rsplit_once(&format!("{FENCE}\":")).map_or(text, |(_, cause)| cause);
    let cause = cause.replace("[Error]", "").replace("[stderr]", "");
    was_tried.then(|| Reason::Verbatim(one_line(cause.trim())))
}
