//! The table in `verification.md`. The agent says what it expected of each command, and munjigi
//! writes in what the hook saw that command do.

use munjigi_agents::hook::Outcome;
use munjigi_messages::say;
use munjigi_protocol::Language;
use munjigi_text::one_line;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::chat::brief;
use crate::error::refused;
use crate::messages::Messages;

/// Codex tells no exit code, so there a command ends with this, which has the shell print it.
const PRINT_EXIT_CODE: &str = "echo exit=$?";
const CELL_CHARS: usize = 300;
const OUTPUT_LINES: usize = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct SeenCommand {
    pub command: String,
    pub exit_code: Option<i32>,
    /// The end of what it printed.
    pub output: String,
    /// It did more than look, so the table must list it.
    pub is_check: bool,
}

impl SeenCommand {
    pub(crate) fn new(line: &str, outcome: &Outcome, is_check: bool) -> Self {
        let (mut output, mut exit_code) = (outcome.output.trim_end(), outcome.exit_code);
        let own = without_suffix(line);
        if own.is_some() {
            let printed = output.rsplit_once("exit=");
            exit_code = printed.and_then(|(_, code)| code.parse().ok());
            output = printed.map_or(output, |(before, _)| before);
        }
        let lines = output.lines().rev().filter(|line| !line.trim().is_empty());
        let mut last = Vec::from_iter(lines.take(OUTPUT_LINES).map(|it| brief(it, CELL_CHARS / 3)));
        last.reverse();
        Self { command: known_as(line), exit_code, output: one_line(&last.join(" ⏎ ")), is_check }
    }
}

fn without_suffix(line: &str) -> Option<&str> {
    line.trim_end().strip_suffix(PRINT_EXIT_CODE)?.trim_end_matches(' ').strip_suffix([';', '\n'])
}

/// The command as the table shows it.
fn known_as(line: &str) -> String {
    brief(&one_line(without_suffix(line).unwrap_or(line)), CELL_CHARS)
}

pub(super) fn empty_table(words: Messages) -> String {
    format!("| {} |\n| --- | --- | --- | --- |\n", say!(words, "verification-columns"))
}

/// `text` with a row for each check and the results of every row, and why it cannot pass yet.
/// `seen` holds the latest run of each command.
pub(super) fn filled(text: &str, seen: &[SeenCommand], words: Messages) -> (String, Option<Error>) {
    let headers = [Language::English, Language::Korean, Language::Japanese]
        .map(|language| cells(&say!(Messages(language), "verification-columns")));
    let is_header = |line: &str| headers.contains(&cells(line));
    let text = match text.lines().any(is_header) {
        true => text.to_owned(),
        false => format!("{}\n\n{}", text.trim_end(), empty_table(words)),
    };
    let lines = Vec::from_iter(text.lines());
    let start = lines.iter().position(|line| is_header(line)).map_or(0, |header| header + 2);
    let (before, rest) = lines.split_at(start.min(lines.len()));
    let (table, after) = rest.split_at(rest.iter().take_while(|it| it.starts_with('|')).count());

    let mut rows = Vec::new();
    for row in table.iter().map(|line| cells(line)) {
        if let [command, rest @ ..] = &row[..] {
            let expected = rest.first().cloned().unwrap_or_default();
            rows.push((known_as(command.trim_matches('`')), expected));
        }
    }
    for check in seen.iter().filter(|run| run.is_check) {
        if !rows.iter().any(|(command, _)| *command == check.command) {
            rows.push((check.command.clone(), String::new()));
        }
    }

    let mut fault = rows.is_empty().then(|| refused!(words, "verification-empty"));
    let mut written = Vec::from_iter(before.iter().map(|line| line.to_string()));
    for (command, expected) in rows {
        let run = seen.iter().find(|run| run.command == command);
        let exit_code = run.and_then(|run| run.exit_code).map(|code| code.to_string());
        fault = fault.or_else(|| match (run, &exit_code) {
            (None, _) => Some(refused!(words, "verification-unseen", command)),
            (_, None) => Some(refused!(words, "verification-no-exit-code", command)),
            _ if expected.is_empty() => Some(refused!(words, "verification-unexpected", command)),
            _ => None,
        });
        let actual = run.map(|run| run.output.clone()).unwrap_or_default();
        let row = [format!("`` {command} ``"), expected, actual, exit_code.unwrap_or_default()];
        written.push(format!("| {} |", row.map(|cell| cell.replace('|', "\\|")).join(" | ")));
    }
    written.extend(after.iter().map(|line| line.to_string()));
    (written.join("\n") + "\n", fault)
}

fn cells(row: &str) -> Vec<String> {
    let row = row.replace("\\|", "\0");
    let inside = row.trim().trim_matches('|');
    let cells = inside.split('|').filter(|_| !inside.trim_matches([' ', '|']).is_empty());
    cells.map(|cell| cell.trim().replace('\0', "|")).collect()
}
