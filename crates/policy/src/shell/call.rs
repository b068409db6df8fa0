//! Judging one simple command by its row.

use super::find::ANYWHERE;
use super::launchers::ITEM;
use super::reader::{Call, Reader};
use super::word::{Word, name_at};
use super::{Analysis, Opaque, languages, network};
use crate::Capability;
use crate::programs::{Arguments, Operands, Row, builtin_row, program_name, users_row};
use crate::wildcard::{self, listed};

/// After `time` or `!` the grammar takes these for command names.
const KEYWORDS: &str = "{ } ! if then elif else fi while until do done coproc";

impl Reader<'_> {
    pub(super) fn call(&mut self, mut call: Call) {
        let is_prefix = |word: &&Word| listed(KEYWORDS, &word.text) || is_assignment(&word.text);
        call.words.drain(..call.words.iter().take_while(is_prefix).count());
        let Some(first) = call.words.first() else { return };
        let name = program_name(&first.text);
        let is_computed = !first.literal && name.contains(['$', '`', ')', '}', '\\', '{']);
        if is_computed || (wildcard::is_pattern(name) && name != "[") {
            self.found.mark_opaque(Opaque::ComputedCommand);
            self.found.command(&call.words);
        } else if let Some((row, arguments)) = users_row(self.users_rows, &call.words) {
            self.apply(&row, &arguments, &call);
        } else if self.builtin(name, &call) {
            self.found.command(&call.words);
        } else if self.launcher(name, &call) {
            // What it starts is recorded in its place.
        } else if let Some((row, arguments)) = builtin_row(&call.words) {
            let call = self.apply(&row, &arguments, &call);
            match name {
                "git" => self.git(&arguments, &call),
                "rm" if !arguments.ask_for_help() => {
                    for path in arguments.operands.iter().filter(|path| is_sweeping(path)) {
                        self.found.path(Capability::ExecDestructive, &call.folder, path);
                    }
                }
                "npm" | "pnpm" | "yarn" | "bun" if row.needs == [Capability::ExecMutating] => {
                    self.package_script(&call);
                }
                "curl" => network::curl_uploads(&mut self.found, &arguments, &call.folder),
                _ => {}
            }
        } else {
            self.found.command(&call.words);
            if !self.functions.contains(&first.text) {
                self.unknown_program(&call);
            }
        }
    }

    pub(super) fn unknown_program(&mut self, call: &Call) {
        self.found.need(Capability::ExecMutating);
        for word in call.words.iter().skip(1).filter(|word| !word.text.contains([' ', '=', ':'])) {
            self.found.read_if_secret(&call.folder, word);
        }
    }

    /// Records what the row says, and returns the call in the folder that its options name.
    fn apply(&mut self, row: &Row, arguments: &Arguments, call: &Call) -> Call {
        let mut call = call.clone();
        for folder in arguments.values(&row.folder_flags) {
            call.folder = call.folder.enter(folder);
        }
        let wraps = matches!(row.operands, Operands::Command | Operands::Script);
        if !wraps || arguments.operands.len() <= row.skip {
            self.found.command(&call.words);
        }
        if arguments.ask_for_help() {
            self.found.need(Capability::ExecReadonlyInfo);
            return call;
        }
        for &capability in &row.needs {
            // The row knows that files change, and has no operands to say which.
            let unnamed = match capability {
                Capability::ExecDestructive => {
                    arguments.operands.is_empty() || row.operands != Operands::Delete
                }
                _ if !capability.is_about_files() => false,
                _ => arguments.operands.is_empty() || !row.operands.are_changed(),
            };
            self.found.need(capability).unknown_paths |= unnamed;
        }
        arguments.values(&row.read_flags).for_each(|word| self.found.read(&call.folder, word));
        arguments.values(&row.write_flags).for_each(|word| self.found.write(&call.folder, word));
        // A glob that starts with `!` leaves files out.
        for word in arguments.values(&row.secret_flags).filter(|word| !word.text.starts_with('!')) {
            self.found.read_if_secret(&call.folder, word);
        }
        for script in arguments.values(&row.script_flags) {
            self.spawn(script, &call.folder);
        }
        self.operands(row, arguments, &call);
        call
    }

    fn operands(&mut self, row: &Row, arguments: &Arguments, call: &Call) {
        let (found, folder) = (&mut self.found, &call.folder);
        let words = arguments.operands.get(row.skip..).unwrap_or_default();
        let first = &words[..words.len().min(1)];
        let mut each =
            |capability| words.iter().for_each(|word| found.path(capability, folder, word));
        match row.operands {
            Operands::Ignored => {}
            Operands::Read => words.iter().for_each(|word| found.read(folder, word)),
            Operands::Mentioned => {
                for word in words {
                    // As in `git show HEAD:.env`.
                    let path = word.text.rsplit(':').next().unwrap_or_default();
                    found.read_if_secret(folder, &word.with_text(path));
                }
            }
            Operands::Write => words.iter().for_each(|word| found.write(folder, word)),
            Operands::Delete => {
                each(Capability::FileDelete);
                if row.needs.contains(&Capability::ExecDestructive) {
                    each(Capability::ExecDestructive);
                }
            }
            Operands::Move => each(Capability::FileMove),
            Operands::Link => each(Capability::FileSymlink),
            Operands::Copy => self.copy(words, arguments, call),
            Operands::Targets => targets(found, row, words),
            Operands::Remote => targets(found, row, first),
            Operands::Urls => network::requests(found, words, arguments),
            Operands::Host => network::requests(found, first, arguments),
            Operands::Sql => languages::sql(found, arguments, call),
            Operands::Subcommand => {
                if words.first().is_some_and(|word| !word.literal) {
                    found.mark_opaque(Opaque::ComputedSubcommand);
                }
            }
            Operands::Command => {
                // `docker run IMAGE --version` passes options to a program that is not named.
                if words.first().is_some_and(|word| !word.text.starts_with('-')) {
                    self.launch(call.with_words(words.to_vec()));
                }
            }
            Operands::Script => self.spawn(&Word::joined(words), folder),
        }
        if row.needs.is_empty() && row.operands.only_look() {
            self.found.need(Capability::ExecReadonlyInfo);
        }
    }

    fn copy(&mut self, words: &[Word], arguments: &Arguments, call: &Call) {
        let Some((last, sources)) = words.split_last() else { return };
        let is_local = |word: &&Word| !network::is_remote_path(&word.text);
        for remote in words.iter().filter(|word| !is_local(word)) {
            network::request(&mut self.found, remote);
        }
        sources.iter().filter(is_local).for_each(|word| self.found.read(&call.folder, word));
        if arguments.values(&["-t", "--target-directory"]).next().is_some() {
            self.found.read(&call.folder, last);
        } else if is_local(&last) {
            self.found.write(&call.folder, last);
        }
    }
}

/// Records the words that can be told as targets of the row's first need.
fn targets(found: &mut Analysis, row: &Row, words: &[Word]) {
    let Some(&need) = row.needs.first() else { return };
    words.iter().filter(|word| word.literal).for_each(|word| found.target(need, &word.text));
}

/// Whether `path` stands for everything in a folder, or for whatever another command lists without
/// a filter.
fn is_sweeping(path: &Word) -> bool {
    let name = wildcard::file_name(&path.text);
    listed("* ** .* *.*", name)
        || (!path.literal && (name == ITEM || path.text.starts_with(ANYWHERE)))
}

pub(super) fn is_assignment(word: &str) -> bool {
    let name = name_at(word);
    !name.is_empty() && word[name.len()..].starts_with('=')
}
