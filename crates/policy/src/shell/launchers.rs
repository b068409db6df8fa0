//! Programs that start other commands in ways that a row cannot describe.

use super::reader::{Call, Input, Reader};
use super::{Opaque, Word, languages};
use crate::Capability;
use crate::programs::{Arguments, builtin_row, program_name, users_row};
use crate::wildcard::{is_pattern, listed};

/// Stands for the words that `xargs` is fed, when they cannot be told.
pub(super) const ITEM: &str = "$ITEM";

impl Reader<'_> {
    /// Reads the call if `name` is one of this file's commands, and returns whether it is.
    pub(super) fn launcher(&mut self, name: &str, call: &Call) -> bool {
        match name {
            "eval" => self.evaluate(&Word::joined(&call.words[1..])),
            "sh" | "bash" | "zsh" | "dash" | "ksh" | "ash" | "fish" => self.shell(call),
            "xargs" | "parallel" => self.xargs(call),
            "command" => {
                let arguments = Arguments::leading(&call.words[1..], "");
                if arguments.has(&["-v", "-V"]) {
                    self.found.look(&call.words);
                } else {
                    self.launch(call.with_words(arguments.operands));
                }
            }
            "env" => self.env(call),
            "nix" => return self.nix(call),
            "fd" | "fdfind" => return self.fd(call),
            _ if is_interpreter(name) => self.interpreter(name, call),
            _ => return false,
        }
        true
    }

    fn shell(&mut self, call: &Call) {
        let words: Vec<Word> = call.words[1..].iter().map(plus_as_minus).collect();
        let arguments = Arguments::leading(&words, "-o -O --rcfile --init-file");
        let operands = arguments.operands.as_slice();
        if arguments.ask_for_help() || arguments.has(&["-n"]) {
            self.found.look(&call.words);
        } else if let (true, [script, rest @ ..]) = (arguments.has(&["-c"]), operands) {
            self.spawn_with(script, &call.folder, rest);
        } else if operands.first().is_some_and(|file| !is_stdin(file)) && !arguments.has(&["-s"]) {
            self.run_file(operands, call);
        } else {
            self.script_file(None, call);
        }
    }

    /// A script in `file`, or on standard input. Only one that is on the line can be read.
    pub(super) fn script_file(&mut self, file: Option<&Word>, call: &Call) {
        match (file.filter(|file| !is_stdin(file)), &call.input) {
            (Some(file), _) if file.text.starts_with("<(") => {
                self.found.mark_opaque(Opaque::UnseenScript)
            }
            (Some(file), _) => self.found.read(&call.folder, file),
            (None, Input::Text(script)) => return self.spawn(script, &call.folder),
            (None, Input::File) => {}
            (None, Input::Pipe | Input::Inherited) => self.found.mark_opaque(Opaque::UnseenScript),
        }
        self.found.need(Capability::ExecMutating);
    }

    /// `bash test.sh` is judged as `./test.sh` would be.
    fn run_file(&mut self, words: &[Word], call: &Call) {
        match words.first() {
            Some(file) if file.literal && !is_pattern(&file.text) => {
                self.launch(call.with_words(words.to_vec()));
            }
            file => {
                self.found.command(&call.words);
                self.script_file(file, call);
            }
        }
    }

    fn env(&mut self, call: &Call) {
        let valued = "-u --unset -C --chdir -S --split-string";
        let arguments = Arguments::leading(&call.words[1..], valued);
        let mut inner = call.with_words(arguments.operands.clone());
        inner.words.drain(..inner.words.iter().take_while(|word| word.text == "-").count());
        for folder in arguments.values(&["-C", "--chdir"]) {
            inner.folder = inner.folder.enter(folder);
        }
        if let Some(start) = arguments.values(&["-S", "--split-string"]).next() {
            inner.words.insert(0, start.clone());
            self.spawn(&Word::joined(&inner.words), &inner.folder);
        } else if inner.words.is_empty() {
            self.found.look(&call.words);
        } else {
            self.launch(inner);
        }
    }

    fn xargs(&mut self, call: &Call) {
        let valued = "-a -d -E -I -J -j -L -n -P -s --arg-file --delimiter --max-args --max-procs \
                      --max-lines --jobs";
        let arguments = Arguments::leading(&call.words[1..], valued);
        for file in arguments.values(&["-a", "--arg-file"]) {
            self.found.read(&call.folder, file);
        }
        if arguments.operands.is_empty() {
            return self.found.command(&call.words);
        }
        let items = match &call.input {
            Input::Text(text) if text.literal => {
                text.text.split_whitespace().map(Word::literal).collect()
            }
            Input::Text(hint) => vec![hint.clone()],
            _ => vec![Word::unknown(ITEM)],
        };
        let marker = arguments.values(&["-I", "-J", "--replace"]).next().map(|word| &*word.text);
        let words = match marker.or(arguments.has(&["-i", "--replace"]).then_some("{}")) {
            Some(marker) if items.len() == 1 => filled(&arguments.operands, marker, &items[0]),
            Some(marker) => filled(&arguments.operands, marker, &Word::unknown(ITEM)),
            None => [arguments.operands.clone(), items].concat(),
        };
        if words[0].text.contains(' ') {
            // GNU parallel takes a script.
            return self.spawn(&Word::joined(&words), &call.folder);
        }
        self.launch(Call { words, input: Input::Inherited, folder: call.folder.clone() });
    }

    /// Returns whether it starts a command, which is all that follows the option.
    fn nix(&mut self, call: &Call) -> bool {
        let Some(at) = call.words.iter().position(|word| listed("-c --command", &word.text)) else {
            return false;
        };
        self.launch(call.with_words(call.words[at + 1..].to_vec()));
        true
    }

    /// Returns whether it starts a command on what it finds.
    fn fd(&mut self, call: &Call) -> bool {
        let starts = |word: &Word| listed("-x -X --exec --exec-batch", &word.text);
        let Some(at) = call.words.iter().position(starts) else { return false };
        let valued = ["-e", "--extension", "-t", "--type", "-d", "--max-depth", "-E", "--exclude"];
        let search = Arguments::parse(&call.words[1..at], &valued, None);
        let pattern = search.operands.first().filter(|word| word.text != ".");
        let extension = search.values(&["-e", "--extension"]).next();
        let name = match (extension, pattern) {
            (Some(extension), _) => format!("*.{}", extension.text),
            (None, Some(pattern)) => pattern.text.replace(['\\', '^', '$'], ""),
            (None, None) => "*".to_owned(),
        };
        let item = Word::unknown(&format!("$FOUND/{name}"));
        self.found.need(Capability::ExecReadonlyInfo);
        for command in call.words[at..].split(starts) {
            let command = command.split(|word| word.text == ";").next().unwrap_or_default();
            let mut words = filled(command, "{}", &item);
            if !command.is_empty() && !command.iter().any(|word| word.text.contains("{}")) {
                words.push(item.clone());
            }
            self.launch(call.with_words(words));
        }
        true
    }

    /// pnpm, Yarn and Bun run an installed program by its bare name, and a package's script is
    /// often named after the program that it runs. So a name that has a row is judged by it.
    pub(super) fn package_script(&mut self, call: &Call) {
        let valued = "--prefix -C --dir --cwd --filter -F --workspace --loglevel";
        let valued = match program_name(&call.words[0].text) {
            "npm" => format!("{valued} -w"),
            _ => valued.to_owned(),
        };
        let mut words = Arguments::leading(&call.words[1..], &valued).operands;
        while let Some(first) = words.first() {
            let own = match first.text.as_str() {
                "workspace" => 2,
                "run" | "run-script" | "exec" | "workspaces" | "foreach" | "recursive" => 1,
                _ => break,
            };
            words = Arguments::leading(words.get(own..).unwrap_or_default(), &valued).operands;
        }
        if words.get(1).is_some_and(|word| word.text == "--") {
            words.remove(1);
        }
        let is_program = words.first().is_some_and(|it| !listed(NOT_PROGRAMS, &it.text));
        if is_program && users_row(self.users_rows, &words).or(builtin_row(&words)).is_some() {
            self.launch(call.with_words(words));
        }
    }

    fn interpreter(&mut self, name: &str, call: &Call) {
        let is_python = name.starts_with("py");
        let module = call.words.iter().position(|word| word.text.starts_with("-m"));
        let valued = match name {
            "perl" | "ruby" => "-e -E -I -M -r",
            _ if is_python => "-c -m -W -X",
            _ => "-e -r --eval --require --import --loader",
        };
        let arguments = Arguments::leading(&call.words[1..], valued);
        if let (true, Some(at), true) = (is_python, module, arguments.has(&["-m"])) {
            let mut words = call.words[at..].to_vec();
            words[0].text.drain(..2);
            words.retain(|word| !word.text.is_empty());
            return self.launch(call.with_words(words));
        }
        let code: Vec<&Word> = arguments.values(&["-c", "-e", "-E", "--eval"]).collect();
        let file = arguments.operands.first().filter(|file| !is_stdin(file));
        let in_place = matches!(name, "perl" | "ruby") && arguments.has(&["-i"]);
        if code.is_empty() && file.is_some() && !in_place && !arguments.has(&["--test"]) {
            return self.run_file(&arguments.operands, call);
        }
        self.found.command(&call.words);
        if arguments.ask_for_help() {
            self.found.need(Capability::ExecReadonlyInfo);
        } else if arguments.has(&["--test"]) {
            self.found.need(Capability::ExecTest);
        } else if in_place {
            let files = arguments.operands.iter().skip(usize::from(code.is_empty()));
            files.for_each(|file| self.found.write(&call.folder, file));
        } else {
            self.unknown_program(call);
            match &call.input {
                Input::Pipe if code.is_empty() => self.found.mark_opaque(Opaque::UnseenScript),
                Input::Text(code) => languages::opened_secrets(&mut self.found, code, call),
                _ => {}
            }
            code.iter().for_each(|code| languages::opened_secrets(&mut self.found, code, call));
        }
    }
}

const INTERPRETERS: &str = "python pypy py node nodejs perl ruby php";
/// Package managers' own commands, and usual names of scripts, that are also names of programs.
const NOT_PROGRAMS: &str = "bundle install link unlink patch watch";

/// A version may follow the name, as in `python3.12`.
fn is_interpreter(name: &str) -> bool {
    listed(INTERPRETERS, name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
}

fn is_stdin(file: &Word) -> bool {
    listed("- /dev/stdin", &file.text)
}

/// Shells turn options off with `+`.
fn plus_as_minus(word: &Word) -> Word {
    word.text.strip_prefix('+').map_or(word.clone(), |rest| word.with_text(&format!("-{rest}")))
}

/// `words` with `item` wherever `marker` stands. In a script the item becomes an unknown
/// variable, so the script stays readable.
pub(super) fn filled(words: &[Word], marker: &str, item: &Word) -> Vec<Word> {
    let fill = |word: &Word| {
        if marker.is_empty() || !word.text.contains(marker) {
            return word.clone();
        }
        let literal = word.literal && (item.literal || word.text.contains(' '));
        Word { text: word.text.replacen(marker, &item.text, MAX_MARKERS), literal }
    };
    words.iter().map(fill).collect()
}

const MAX_MARKERS: usize = 16;
