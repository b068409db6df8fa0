//! Commands that change the shell's own state, print known text, or have a syntax of their own.

use super::findings::Folder;
use super::languages;
use super::reader::{Call, Input, Reader};
use super::word::{Word, name_at};
use crate::Capability;

impl Reader<'_> {
    /// Reads the call if `name` is one of this file's commands, and returns whether it is.
    pub(super) fn builtin(&mut self, name: &str, call: &Call) -> bool {
        let arguments = &call.words[1..];
        let is_option = |word: &&Word| word.text.starts_with('-') && word.text != "-";
        let operands = &arguments[arguments.iter().take_while(is_option).count()..];
        match name {
            "cd" | "pushd" | "popd" => self.change_folder(name, operands.first(), call),
            "read" | "mapfile" | "readarray" | "getopts" => {
                for word in operands {
                    self.scope.variables.assign(name_at(&word.text), Vec::new());
                }
            }
            ":" | "[" | "[[" => {}
            "echo" | "printf" => self.print(name, operands, call),
            "cat" if arguments.is_empty() => {
                if let Input::Text(text) = &call.input {
                    self.output = Some(text.clone());
                }
                self.found.need(Capability::ExecReadonlyInfo);
            }
            "alias" => {
                for word in operands {
                    let script = word.text.split_once('=').map_or("", |(_, script)| script);
                    self.spawn(&word.with_text(script), &call.folder);
                }
            }
            "trap" if operands.len() > 1 && operands[0].text != "-" => {
                self.spawn(&operands[0], &call.folder);
            }
            "source" | "." => self.script_file(operands.first(), call),
            "find" => self.find(call),
            "sed" | "gsed" => self.sed(call),
            "awk" | "gawk" | "mawk" | "nawk" => self.awk(call),
            "dd" => languages::dd(&mut self.found, call),
            _ => return false,
        }
        true
    }

    fn change_folder(&mut self, name: &str, target: Option<&Word>, call: &Call) {
        let scope = &mut self.scope;
        let next = match target {
            Some(target) if name != "popd" && target.text != "-" => call.folder.enter(target),
            None if name == "cd" => call.folder.enter(&Word::literal("~")),
            _ => {
                scope.folder = scope.earlier_folders.pop().unwrap_or_else(Folder::unknown);
                return;
            }
        };
        // `popd` and `cd -` share one history, which is exact unless a line mixes them.
        scope.earlier_folders.push(call.folder.clone());
        scope.folder = next;
    }

    fn print(&mut self, name: &str, operands: &[Word], call: &Call) {
        self.found.need(Capability::ExecReadonlyInfo);
        if name == "printf" && call.words.get(1).is_some_and(|word| word.text == "-v") {
            self.scope.variables.assign(operands.first().map_or("", |word| &word.text), Vec::new());
            return;
        }
        let mut output = Word::joined(operands);
        output.text = output.text.replace("\\n", "\n");
        output.literal &= !output.text.contains(['\\', '%']);
        self.output = Some(output);
    }
}
