//! Several active tasks. Each one beyond the first needs the person's approval of `parallel.write`,
//! which is kept under `.git`, and each chat works on one of them.

use std::path::PathBuf;

use munjigi_policy::program_name;

use super::name_for;
use crate::error::refused;
use crate::{Error, Guard, files};

impl Guard {
    /// Makes the commands that follow act on the task `name`, which is needed if several are active.
    pub fn choose_task(&mut self, name: Option<String>) -> Result<(), Error> {
        let active = self.active_names();
        if name.as_ref().map_or(active.len() > 1, |name| !active.contains(name)) {
            return Err(refused!(self.words, "which-task", names = active.join(", ")));
        }
        self.chosen_task = name;
        Ok(())
    }

    /// Records that the person lets the task with this title be active beside others.
    pub fn approve_parallel_task(&self, title: &str) -> Result<(), Error> {
        name_for(title).map_or(Ok(()), |name| files::mark(&self.parallel_witness(&name)))
    }

    pub(super) fn parallel_witness(&self, name: &str) -> PathBuf {
        self.dir.join("parallel").join(name)
    }

    /// Those of `names` that the person has not approved as parallel. There may be one.
    pub(crate) fn unapproved<'a>(&self, names: &'a [String]) -> Vec<&'a String> {
        names.iter().filter(|name| !self.parallel_witness(name).exists()).collect()
    }
}

/// The title, if the command is `munjigi task open --parallel`.
pub(crate) fn opened_by(words: &[String]) -> Option<&str> {
    let mut words = arguments(words).filter(|all| all.iter().any(|it| it == "--parallel"))?.iter();
    let mut operands = Vec::new();
    while let Some(word) = words.next() {
        match word.as_str() {
            "--type" | "--config" | "--task" => drop(words.next()),
            option if option.starts_with('-') => {}
            operand => operands.push(operand),
        }
    }
    if let ["task", "open", title] = operands[..] { Some(title) } else { None }
}

/// The task that a munjigi command opens beside others, or names with `--task`.
pub(crate) fn named_by(words: &[String]) -> Option<String> {
    let all = arguments(words)?;
    let apart = all.windows(2).find(|pair| pair[0] == "--task").map(|pair| pair[1].as_str());
    let named = apart.or_else(|| all.iter().find_map(|word| word.strip_prefix("--task=")));
    opened_by(words).and_then(name_for).or(named.map(String::from))
}

fn arguments(words: &[String]) -> Option<&[String]> {
    let (program, arguments) = words.split_first()?;
    (program_name(program) == "munjigi").then_some(arguments)
}
