//! What git does beyond its rows: aliases, settings that are commands, and discarding changes.

use super::reader::{Call, Reader};
use super::{Opaque, Staging, Word, quoted};
use crate::Capability;
use crate::programs::Arguments;
use crate::wildcard::{self, listed};

impl Reader<'_> {
    pub(super) fn git(&mut self, arguments: &Arguments, call: &Call) {
        let globals = Arguments::leading(&call.words[1..], GLOBAL_VALUE_FLAGS);
        let Some((subcommand, rest)) = globals.operands.split_first() else { return };
        if globals.values(&["--config-env"]).any(|setting| setting.text.starts_with("alias.")) {
            self.found.mark_opaque(Opaque::GitAlias);
        }
        for setting in globals.values(&["-c"]) {
            let Some((key, value)) = setting.text.split_once('=') else { continue };
            let (key, value) = (key.to_ascii_lowercase(), setting.with_text(value));
            match key.strip_prefix("alias.") {
                // Any alias may be reached through another one, so each is read.
                Some(name) if name.eq_ignore_ascii_case(&subcommand.text) => {
                    self.git_alias(&value, rest, call);
                }
                Some(_) => self.git_alias(&value, &[], call),
                None if listed(COMMAND_SETTINGS, &key) && !listed("false true", &value.text) => {
                    self.spawn(&value, &call.folder);
                }
                None => {}
            }
        }
        let forces = arguments.operands.iter().any(forces_or_deletes);
        match subcommand.text.as_str() {
            "checkout" | "restore" => self.git_discard(&subcommand.text, arguments, call),
            "add" | "stage" | "update-index" | "commit" if !arguments.has(&["--dry-run"]) => {
                self.git_stage(&subcommand.text, rest, call);
            }
            "config" => self.git_config(arguments, call),
            "push" if forces && !arguments.has(&["-n", "--dry-run"]) => {
                self.found.destroy();
            }
            _ => {}
        }
    }

    fn git_stage(&mut self, subcommand: &str, words: &[Word], call: &Call) {
        let valued = ["-m", "-F", "-C", "-c", "-t", "--message", "--file", "--author", "--date"];
        let arguments = Arguments::parse(words, &valued, None);
        let (folder, is_commit) = (call.folder.join(&Word::literal(".")), subcommand == "commit");
        let pathspec = |word: &Word| {
            String::from(if word.literal && folder.literal { word.text.as_str() } else { ":/" })
        };
        let mut pathspecs = Vec::from_iter(arguments.operands.iter().map(pathspec));
        let takes_all = ["-a", "-A", "--all", "-u", "--update", "--pathspec-from-file", "--stdin"];
        if arguments.has(&takes_all) && (is_commit || pathspecs.is_empty()) {
            pathspecs = vec![":/".to_owned()];
        }
        self.found.stagings.push(Staging {
            folder: if folder.literal { folder.text } else { ".".to_owned() },
            pathspecs,
            takes_index: is_commit,
            takes_untracked: !is_commit && !arguments.has(&["-u", "--update"]),
            takes_ignored: arguments.has(&["-f", "--force", "--add"]),
        });
    }

    fn git_alias(&mut self, value: &Word, rest: &[Word], call: &Call) {
        let start =
            value.text.strip_prefix('!').map_or(format!("git {}", value.text), String::from);
        let mut words = vec![value.with_text(&start)];
        words.extend(rest.iter().map(|word| word.with_text(&quoted(&word.text))));
        self.spawn(&Word::joined(&words), &call.folder);
    }

    /// Restoring named files is a write. Restoring in bulk is as final as a hard reset.
    fn git_discard(&mut self, subcommand: &str, arguments: &Arguments, call: &Call) {
        if arguments.has(&["--staged", "-S", "-b", "-B"]) && !arguments.has(&["--worktree", "-W"]) {
            return;
        }
        if arguments.has(&["--pathspec-from-file"]) {
            self.found.destroy();
        }
        let separator = call.words.iter().position(|word| word.text == "--");
        let named = separator.map_or(&arguments.operands[..], |at| &call.words[at + 1..]);
        for path in named {
            // Without `--`, what `checkout` is given may be a branch.
            let is_path = separator.is_some() || subcommand == "restore";
            let is_bulk = is_many_files(path, is_path);
            if is_bulk {
                self.found.destroy();
            }
            if is_bulk || is_path || has_extension(&path.text) {
                self.found.write(&call.folder, path);
            }
        }
    }

    fn git_config(&mut self, arguments: &Arguments, call: &Call) {
        let (verb, rest) = match arguments.operands.split_first() {
            Some((verb, rest)) if !verb.text.contains('.') => (verb.text.as_str(), rest),
            _ => ("", &arguments.operands[..]),
        };
        let reads =
            listed("get list", verb) || arguments.has(&["--get", "--get-all", "--get-regexp"]);
        let removes = !verb.is_empty()
            || arguments.has(&["--unset", "--unset-all", "--remove-section", "--edit", "-e"]);
        if reads || (rest.len() < 2 && !removes) {
            return;
        }
        self.found.need(Capability::ExecMutating);
        match rest {
            [key, ..] if key.text.starts_with("remote.") || key.text.starts_with("url.") => {
                self.found.need(Capability::GitRemoteChange);
            }
            // The alias could not be seen when it is used later.
            [key, value] if key.text.starts_with("alias.") => self.git_alias(value, &[], call),
            _ => {}
        }
    }
}

/// `+main` overwrites a remote branch and `:old` removes one.
fn forces_or_deletes(refspec: &Word) -> bool {
    refspec.text.starts_with(['+', ':']) && refspec.text != ":"
}

fn is_many_files(path: &Word, is_path: bool) -> bool {
    let text = path.text.as_str();
    let name = wildcard::file_name(text);
    let is_folder = matches!(name, "" | "." | "..") || text.starts_with(':');
    if !path.literal {
        // "$ROOT/a.rs" is still one file.
        let is_one_file = has_extension(name) && !name.contains(['$', ')', '`']);
        return is_folder || (is_path && (!is_one_file || wildcard::is_pattern(text)));
    }
    // Brackets are left out: in `app/[id].tsx` they are part of a name.
    is_folder || text.contains(['*', '?']) || (text.starts_with(['/', '~']) && !has_extension(name))
}

fn has_extension(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    extension.starts_with(char::is_alphabetic) && extension != "x"
}

pub(crate) const GLOBAL_VALUE_FLAGS: &str = "-C -c --git-dir --work-tree --namespace --config-env";
const COMMAND_SETTINGS: &str =
    "core.pager core.editor core.sshcommand core.fsmonitor sequence.editor diff.external";
