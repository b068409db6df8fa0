//! Which programs check something, and how to tell a script that does.

use std::sync::LazyLock;

use munjigi_policy::wildcard::listed;
use regex::Regex;

use super::shell;
use crate::folder::{file_name, split};

const TEST_RUNNERS: &str = "pytest py.test unittest doctest tox nox coverage jest vitest mocha ava \
    tap playwright cypress rspec bats shellspec ctest phpunit gotestsum";
/// Programs that read the files that they are given, and do not run them.
pub(super) const LINTERS: &str = "mypy pyright ruff flake8 pylint pyflakes black isort py_compile \
    compileall eslint prettier biome oxlint stylelint tsc golangci-lint staticcheck gofmt rubocop \
    shellcheck yamllint";
/// The subcommands, scripts and targets by which other tools run a linter.
const LINTING_ACTIONS: &str = "clippy fmt format lint type-check typecheck vet";
/// Tools that check something when one of their first arguments is among [`CHECKING_ACTIONS`].
const TOOLS: &str = "cargo go node deno bun npm pnpm yarn mvn mvnw gradle gradlew dotnet rake mix";
const CHECKING_ACTIONS: &str = "test --test nextest clippy vet lint check verify spec";
/// Shell keywords and wrappers, which come before the program that a command really runs.
const PREFIXES: &str = "! { if then else do env exec time timeout nice command npx bunx uvx c8 nyc \
    cross-env xvfb-run";
/// Tools whose `run` or `exec` subcommand starts another program.
const ENVIRONMENT_TOOLS: &str = "uv poetry pipenv pdm hatch bundle pnpm npm yarn";
/// The options of those tools that take a value.
const ENVIRONMENT_OPTIONS: &str = "--with --group --extra --python --project --package --env-file";
/// Words by which the name of a script or a target says that it checks something.
const CHECKING_WORDS: &str = "test tests runtests selftest unittest check checks verify validate \
    lint typecheck ci smoke e2e qa repro reproduce acceptance regression";
/// The folders of product code. A `check.py` in one of them is not a check.
const PRODUCT_FOLDERS: &str = "src lib app cmd internal";

/// Matches a top-level assertion, or the import of a test library.
static ASSERTS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?m-u)^(assert[ (._]|console\.assert|(import|from) (unittest|pytest)\b)|["'](node:test|minitest/autorun)["']"#;
    Regex::new(pattern).expect("the pattern is written above")
});

/// A command without the variables and the wrappers that come before its program.
pub(super) fn without_wrappers(mut words: &[String]) -> &[String] {
    while let [first, rest @ ..] = words {
        let action = rest.first().map_or("", String::as_str);
        let is_package_script = action == "run" && listed("npm pnpm yarn", first);
        let is_wrapper = listed(ENVIRONMENT_TOOLS, first) && listed("run exec", action);
        let has_value = listed(ENVIRONMENT_OPTIONS, first) && !rest.is_empty();
        if (is_wrapper && !is_package_script) || has_value {
            words = &rest[1..];
        } else if listed(PREFIXES, first)
            || first.contains('=')
            || first.starts_with('-')
            || first.trim_end_matches(['s', 'm']).parse::<f32>().is_ok()
        {
            words = rest;
        } else {
            break;
        }
    }
    words
}

pub(super) fn is_checker(program: &str) -> bool {
    listed(TEST_RUNNERS, program) || listed(LINTERS, program)
}

/// Whether shell text runs a test runner or a linter.
pub(super) fn runs_a_checker(text: &str) -> bool {
    shell::commands(text).iter().any(|command| {
        let [program, arguments @ ..] = without_wrappers(&command.words) else { return false };
        let program = file_name(program);
        is_checker(program)
            || matches!(arguments, [flag, module, ..] if flag == "-m" && is_checker(module))
            || (listed(TOOLS, program)
                && arguments.iter().take(2).any(|word| listed(CHECKING_ACTIONS, word)))
    })
}

/// Whether each command of the shell line is a linter, a formatter or a type checker. To those, a
/// test is source like any other.
pub fn only_lints(line: &str) -> bool {
    let commands = shell::commands(line);
    let is_harmless = |words: &[String]| matches!(words, [cd, ..] if cd == "cd") || lints(words);
    !commands.is_empty() && commands.iter().all(|command| is_harmless(&command.words))
}

fn lints(words: &[String]) -> bool {
    let parts = words.iter().flat_map(|word| word.split(':'));
    let words = Vec::from_iter(parts.map(|it| it.trim_start_matches("node_modules/.bin/")));
    let is_linter = |word: &&str| listed(LINTERS, word) || listed(LINTING_ACTIONS, word);
    let Some(at) = words.iter().position(is_linter) else { return false };
    // The words after a linter are files to read, but a word after `lint` may be another target, as
    // in `make lint test`.
    let others = if words[at] == "lint" { &words[..] } else { &words[..at] };
    !others.iter().any(|word| word.ends_with("test") || listed(TEST_RUNNERS, word))
}

/// Whether the exit status of shell text is that of a comparison.
pub(super) fn ends_in_a_comparison(text: &str) -> bool {
    let commands = shell::commands(text);
    let mut commands =
        commands.iter().rev().filter_map(|it| without_wrappers(&it.words).split_first());
    let last = commands.find(|(program, _)| !listed("exit } fi done", program));
    last.is_some_and(|(program, arguments)| {
        let is_quiet = arguments.iter().any(|word| word.starts_with('-') && word.contains('q'));
        listed("[ [[ test diff cmp", program) || (program == "grep" && is_quiet)
    })
}

pub(super) fn has_check_word(name: &str) -> bool {
    let name = name.to_lowercase();
    name.split(|c: char| !c.is_alphanumeric()).any(|word| listed(CHECKING_WORDS, word))
}

/// Whether a file that a check runs is itself a test, judged by its name, folder or text. Otherwise
/// it is the product, as in `python app.py`, where the crash is the bug to fix.
pub(super) fn is_checking_script(path: &str, text: &str) -> bool {
    let (folder, name) = split(path);
    let is_product = folder.split('/').any(|part| listed(PRODUCT_FOLDERS, part));
    let is_named = has_check_word(name) || listed("ci .ci checks qa", file_name(folder));
    let first_line = text.lines().next().unwrap_or_default();
    let is_shell = name.ends_with("sh") || (text.starts_with("#!") && first_line.contains("sh"));
    let looks_like_test = if is_shell {
        runs_a_checker(text) || ends_in_a_comparison(text)
    } else {
        ASSERTS.is_match(text)
    };
    !is_product && (is_named || looks_like_test)
}
