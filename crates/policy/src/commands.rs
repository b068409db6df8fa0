//! Recognising the commands of git, munjigi and the agent programs among a line's simple commands.

use crate::programs::program_name;
use crate::shell::GLOBAL_VALUE_FLAGS;
use crate::wildcard::listed;

/// What a munjigi command does, when it does more than show something.
pub enum MunjigiCommand {
    /// It starts or changes a run, or writes files.
    Works,
    Installs,
    Uninstalls,
    /// It answers or approves something, or it is not known.
    SpeaksForPerson,
}

impl MunjigiCommand {
    /// `None` for another program, and for a command that any agent may run.
    pub fn of(words: &[String]) -> Option<Self> {
        let (_, arguments) = words.split_first().filter(|it| program_name(it.0) == "munjigi")?;
        let mut operands = Vec::new();
        let mut words = arguments.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word {
                "--help" | "-h" if operands.len() < 3 && arguments.len() <= 3 => return None,
                "--config" | "--task" => drop(words.next()),
                _ if word.starts_with("--approve") => return Some(Self::SpeaksForPerson),
                _ if word.starts_with('-') => {}
                _ => operands.push(word),
            }
        }
        match operands[..] {
            []
            | ["status" | "log" | "lint" | "verify" | "doctor" | "perm" | "help", ..]
            | ["list" | "diff" | "report" | "completions", ..]
            | ["facets" | "learn"]
            | ["learn", "drafts"]
            | ["queue", "list"]
            | ["facets", "list" | "show", ..]
            | ["task", "open" | "status" | "recall", ..]
            | ["gate", "open" | "submit" | "list", ..] => None,
            ["prune", ..] if arguments.iter().any(|word| word == "--check") => None,
            ["run" | "fix" | "design" | "build" | "review" | "audit" | "followup", ..]
            | ["resume" | "rewind" | "abort" | "clean" | "init" | "demo", ..]
            | ["facets", "eject", ..] => Some(Self::Works),
            ["install", ..] => Some(Self::Installs),
            ["uninstall", ..] => Some(Self::Uninstalls),
            // `hook`, `watch`, `gate approve`, `learn accept`, and whatever cannot be told.
            _ => Some(Self::SpeaksForPerson),
        }
    }
}

/// The arguments that may be a prompt, if the command starts Claude Code or Codex.
pub fn agent_prompts(words: &[String]) -> impl Iterator<Item = &String> {
    let is_agent = words.first().is_some_and(|it| listed("claude codex", program_name(it)));
    let arguments = if is_agent { &words[1..] } else { &[] };
    arguments.iter().filter(|word| !word.starts_with('-') || word.contains(' '))
}

/// Whether the command is git with one of `subcommands`, which are set apart by spaces.
pub fn is_git(words: &[String], subcommands: &str) -> bool {
    let mut words = words.iter();
    if words.next().is_none_or(|program| program_name(program) != "git") {
        return false;
    }
    while let Some(word) = words.next() {
        if listed(GLOBAL_VALUE_FLAGS, word) {
            words.next();
        } else if !word.starts_with('-') {
            return listed(subcommands, word);
        }
    }
    false
}
