//! Follows the checks' commands, through make, just and package scripts, to the files that decide
//! them.

use std::collections::{BTreeMap, BTreeSet};

use munjigi_policy::wildcard::listed;

use super::file_cache::FileCache;
use super::programs::{self, LINTERS};
use super::shell::{self, SUBSTITUTION};
use super::{is_test_file, join};
use crate::detect::package_script;
use crate::folder::file_name;
use crate::task_file::{TASK_RUNNERS, TaskFile};

/// Programs whose first operand is a file to run. A version number may follow the name.
const INTERPRETERS: &str =
    "sh bash dash zsh . source python pypy node tsx ts-node deno bun ruby perl php";
const PACKAGE_MANAGERS: &str = "npm pnpm yarn bun";
const SETTINGS_OPTIONS: &str = "-c --config --config-file --rcfile --ignore-path";
/// The programs for which `-c` means `--check`, so that the next word is not a settings file.
const CHECK_WITH_C: &str = "prettier isort";
/// Options that take a value, among those of interpreters and of package managers.
const VALUE_OPTIONS: &str = "-W -X -o -r --require --import --loader --filter --workspace";
const FOLDER_OPTIONS: &str = "-C --directory --prefix --cwd --dir";
const FILE_OPTIONS: &str = "-f --file --makefile --justfile";
/// How far one script or recipe may lead to another.
const MAX_DEPTH: usize = 8;

/// The files that decide whether the checks pass, other than tests that are known by their names.
#[derive(Default)]
pub(super) struct CheckFiles {
    /// Scripts whose exit status is a check's, settings that a command names, and modules that
    /// take the place of a runner.
    pub(super) settings: BTreeSet<String>,
    /// The files that a check compares a command's output with.
    pub(super) expected_output: BTreeSet<String>,
    /// For each Makefile or justfile, the targets by which a check runs tests or linters.
    pub(super) targets: BTreeMap<String, BTreeSet<String>>,
    /// The files that a linter is given by name.
    linted: BTreeSet<String>,
    /// Whether any check does more than run a linter.
    runs_code: bool,
}

impl CheckFiles {
    pub(super) fn follow(commands: &[String], cache: &FileCache<'_>) -> Self {
        let (found, seen, written) = Default::default();
        let mut follower = Follower { cache, found, seen, written, depth: 0 };
        for command in commands {
            follower.follow_text("", command);
        }
        follower.found
    }

    /// Whether `path` is a test file that the checks lint but never run, and so counts as code.
    pub(super) fn is_only_linted(&self, path: &str) -> bool {
        !self.runs_code && self.linted.contains(path) && is_test_file(path)
    }
}

struct Follower<'a, 'b> {
    cache: &'a FileCache<'b>,
    found: CheckFiles,
    /// Each folder and shell text that has been followed, with the result of `follow_text`.
    seen: BTreeMap<(String, String), bool>,
    /// The files that commands send their output to, as they spell them.
    written: BTreeSet<String>,
    /// How many scripts and recipes lead to the text that is being followed.
    depth: usize,
}

impl Follower<'_, '_> {
    /// Follows each command in a shell text, and says whether any leads to a script or a target
    /// that checks something.
    fn follow_text(&mut self, folder: &str, text: &str) -> bool {
        let key = (folder.to_owned(), text.to_owned());
        if self.depth > MAX_DEPTH || self.seen.contains_key(&key) {
            return self.seen.get(&key) == Some(&true);
        }
        self.seen.insert(key.clone(), false);
        self.depth += 1;
        let (mut folder, mut checks) = (folder.to_owned(), false);
        for command in shell::commands(text) {
            self.written.extend(redirections(&command.words).map(str::to_owned));
            match programs::without_wrappers(&command.words) {
                [cd, to] if cd == "cd" => folder = join(&folder, to).unwrap_or(folder),
                _ if command.is_piped && !text.contains("pipefail") => self.found.runs_code = true,
                words => checks |= self.command(&folder, words),
            }
        }
        self.depth -= 1;
        self.seen.insert(key, checks);
        checks
    }

    fn command(&mut self, folder: &str, words: &[String]) -> bool {
        let [program, arguments @ ..] = words else { return false };
        let name = file_name(program);
        let unversioned = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        if programs::is_checker(name) {
            self.checker(folder, name, arguments);
            false
        } else if let Some((_, files)) = TASK_RUNNERS.iter().find(|(runner, _)| *runner == name) {
            self.task_runner(folder, files, arguments)
        } else if listed(INTERPRETERS, unversioned) || name == "." {
            let is_bun = name == "bun" && self.package_manager(folder, arguments);
            self.interpreter(folder, unversioned, arguments) || is_bun
        } else if listed(PACKAGE_MANAGERS, name) {
            self.package_manager(folder, arguments)
        } else {
            self.found.runs_code = true;
            if listed("diff cmp", name) {
                self.comparison(folder, arguments);
            }
            let is_file = program.contains('/') || program.ends_with(".py");
            is_file && self.script(folder, program, arguments)
        }
    }

    fn checker(&mut self, folder: &str, name: &str, arguments: &[String]) {
        let is_kept = |word: &&String| *word != "-c" || !listed(CHECK_WITH_C, name);
        let arguments = &Vec::from_iter(arguments.iter().filter(is_kept).cloned());
        let settings = value(arguments, SETTINGS_OPTIONS).and_then(|file| join(folder, file));
        // A manifest is left out, since only some parts of it are settings.
        self.found.settings.extend(settings.filter(|file| !super::manifests::is_manifest(file)));
        self.found.runs_code |= !listed(LINTERS, name);
        self.found.linted.extend(operands(arguments).filter_map(|file| join(folder, file)));
    }

    /// Records the files that `diff` or `cmp` compares with a command's output.
    fn comparison(&mut self, folder: &str, arguments: &[String]) {
        let is_output =
            |word: &str| word == "-" || word == SUBSTITUTION || self.written.contains(word);
        if arguments.iter().any(|word| is_output(word)) {
            let files = operands(arguments).filter(|file| !is_output(file));
            self.found.expected_output.extend(files.filter_map(|file| join(folder, file)));
        }
    }

    fn interpreter(&mut self, folder: &str, name: &str, mut rest: &[String]) -> bool {
        let is_shell = name.ends_with("sh");
        while let [word, after @ ..] = rest {
            match (word.as_str(), after) {
                ("-m", [module, arguments @ ..]) => return self.module(folder, module, arguments),
                ("--run", _) => return self.package_manager(folder, after),
                (flags, [text, ..]) if is_shell && listed("-c -ec -lc -euc", flags) => {
                    return self.follow_text(folder, text);
                }
                // These flags check syntax or run inline text, so no file is run.
                ("-c" | "--check" | "-n" | "-p", _) => break,
                ("-e", _) if !is_shell => break,
                (option, [_, after @ ..]) if listed(VALUE_OPTIONS, option) => rest = after,
                (option, _) if option.starts_with('-') || listed("run pipefail", option) => {
                    rest = after
                }
                (file, _) => return self.script(folder, file, after),
            }
        }
        self.found.runs_code = true;
        false
    }

    fn module(&mut self, folder: &str, module: &str, arguments: &[String]) -> bool {
        let path = module.replace('.', "/");
        let files = [".py", "/__main__.py", "/__init__.py"].map(|ending| format!("{path}{ending}"));
        if !programs::is_checker(module) {
            return files[..2].iter().any(|file| self.script(folder, file, arguments));
        }
        self.checker(folder, module, arguments);
        // `python -m pytest` prefers a `pytest.py` in the current folder, so adding or removing one
        // changes the check. A module that both commits have is the project itself.
        let files = Vec::from_iter(files.iter().filter_map(|file| join(folder, file)));
        self.cache.load(files.clone());
        self.found.settings.extend(files.into_iter().filter(|file| {
            let versions = self.cache.get(file);
            versions.code.is_some() != versions.tests.is_some()
        }));
        false
    }

    fn script(&mut self, folder: &str, file: &str, arguments: &[String]) -> bool {
        self.found.runs_code = true;
        let Some(path) = join(folder, file) else { return false };
        if is_test_file(&path) {
            return true;
        }
        // A script that is asked for its version or its help is the product, and not a check.
        let checks = !arguments.iter().any(|word| listed("--help -h --version", word))
            && self.cache.get(&path).each().any(|text| programs::is_checking_script(&path, text));
        if checks {
            self.found.settings.insert(path);
        }
        checks
    }

    fn package_manager(&mut self, folder: &str, arguments: &[String]) -> bool {
        let Some(folder) = working_folder(folder, arguments) else { return false };
        let name = operands(arguments).find(|word| !listed("run run-script", word));
        let (Some(name), Some(manifest)) = (name, join(&folder, "package.json")) else {
            return false;
        };
        let mut checks = false;
        for manifest in self.cache.get(&manifest).each() {
            // Each script starts in the package's folder, wherever the one before it went.
            for script in package_script(manifest, name).lines() {
                checks |= self.follow_text(&folder, script);
            }
        }
        checks
    }

    fn task_runner(&mut self, folder: &str, files: &[&str], arguments: &[String]) -> bool {
        let Some(folder) = working_folder(folder, arguments) else { return false };
        let files = value(arguments, FILE_OPTIONS).map_or(files.to_vec(), |file| vec![file]);
        let paths = Vec::from_iter(files.iter().filter_map(|file| join(&folder, file)));
        self.cache.load(paths.clone());
        let is_goal = |word: &&str| !word.contains('=') && word.parse::<u32>().is_err();
        let goals = Vec::from_iter(operands(arguments).filter(is_goal));
        let mut checks = false;
        for path in paths {
            for text in self.cache.get(&path).each() {
                let file = TaskFile::read(text);
                let default = file.default_target().filter(|_| goals.is_empty());
                let goals = goals.iter().copied().chain(default);
                for target in goals.flat_map(|goal| file.reached(goal)) {
                    if self.target(&folder, &file, target) {
                        self.found.targets.entry(path.clone()).or_default().insert(target.into());
                        checks = true;
                    }
                }
            }
        }
        checks
    }

    /// Follows a target's recipe, and says whether it checks something rather than builds.
    fn target(&mut self, folder: &str, file: &TaskFile<'_>, name: &str) -> bool {
        let recipe = file.recipe(name);
        // A target such as `build/test.o` is a file to make.
        let mut checks = programs::has_check_word(name) && !name.contains(['.', '/']);
        for line in &recipe {
            checks |= self.follow_text(folder, line) || programs::runs_a_checker(line);
        }
        checks || recipe.last().is_some_and(|line| programs::ends_in_a_comparison(line))
    }
}

fn working_folder(folder: &str, arguments: &[String]) -> Option<String> {
    join(folder, value(arguments, FOLDER_OPTIONS).unwrap_or_default())
}

/// The files after `>`, with or without a space.
fn redirections(words: &[String]) -> impl Iterator<Item = &str> {
    words.iter().enumerate().filter_map(|(index, word)| match word.rsplit_once('>')?.1 {
        "" => words.get(index + 1).map(String::as_str),
        file => Some(file),
    })
}

/// The value of one of `options`, as the next word or after `=`.
fn value<'a>(arguments: &'a [String], options: &str) -> Option<&'a str> {
    arguments.iter().enumerate().find_map(|(index, word)| match word.split_once('=') {
        Some((option, value)) => listed(options, option).then_some(value),
        None => arguments.get(index + 1).filter(|_| listed(options, word)).map(String::as_str),
    })
}

/// The arguments that are neither options, nor the values of options, nor redirections.
fn operands(arguments: &[String]) -> impl Iterator<Item = &str> {
    let mut is_value = false;
    arguments.iter().map(String::as_str).filter(move |word| {
        let is_operand = !is_value && !word.starts_with('-') && !word.contains(['<', '>']);
        let options = [SETTINGS_OPTIONS, VALUE_OPTIONS, FOLDER_OPTIONS, FILE_OPTIONS];
        is_value = word.ends_with(['<', '>']) || options.iter().any(|it| listed(it, word));
        is_operand
    })
}
