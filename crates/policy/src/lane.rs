//! Which files a role may change. Both the hook and the check of the finished diff use this rule.

use munjigi_protocol::config::Project;
use munjigi_protocol::{BreachKind, Grants, RepoPath};

use crate::Content;
use crate::wildcard::{self, file_name, listed, matches_any};

/// Files that configure test runners. A new one can switch tests off just as an edited one can.
const TEST_CONFIGURATION: &str = "conftest.py pytest.ini tox.ini noxfile.py .coveragerc \
    sitecustomize.py jest.config.* jest.setup.* vitest.config.* vitest.workspace.* vitest.setup.* \
    playwright.config.* cypress.config.* karma.conf.* ava.config.* .mocharc* .nycrc* .c8rc* .rspec \
    phpunit.xml* nextest.toml";
const HOOK_SETTINGS: &str = "munjigi.toml .pre-commit-config.yaml lefthook* .lefthook* .lintstagedrc* \
    lint-staged.config.* .commitlintrc* commitlint.config.* .gitleaks* .secrets.baseline";
const HOOK_FOLDERS: &str = ".husky .githooks";

/// Runners, and the files that tell them what to run.
const RUNNERS: [(&str, &str); 9] = [
    (
        "npm pnpm yarn bun npx jest vitest",
        "package.json pnpm-workspace.yaml .npmrc turbo.json vite.config.*",
    ),
    ("pytest tox nox", "pyproject.toml setup.cfg"),
    ("cargo", "Cargo.toml"),
    ("make", "Makefile GNUmakefile makefile *.mk"),
    ("just", "justfile Justfile"),
    ("rake", "Rakefile"),
    ("mvn mvnw", "pom.xml"),
    ("gradle gradlew", "build.gradle*"),
    ("ctest cmake", "CMakeLists.txt"),
];

/// Why the role may not change `path`, if it may not. `exists` says whether the file is in the
/// commit that the role started from.
pub fn breach(grants: &Grants, project: &Project, path: &str, exists: bool) -> Option<BreachKind> {
    let within = |paths: &[RepoPath]| paths.iter().any(|own| own.covers(path));
    let is_meant = |own: &RepoPath| {
        let is_chosen =
            !grants.is_fix || !own.is_folder() || Content::of(own.as_str()) != Content::Code;
        own.covers(path) && is_chosen
    };
    let exists = exists && !grants.made.iter().any(|made| made == path);
    let is_new_test = grants.may_add_tests && !exists && Content::of(path) == Content::Tests;
    let is_open = within(&grants.files)
        || (grants.is_fix && grants.files.is_empty())
        || ((within(&grants.spare) || is_new_test) && !within(&grants.taken));
    let is_named_by_person =
        grants.said.iter().any(|words| names_file(words, path)) && !within(&grants.taken);
    if within(&grants.read_only) {
        Some(BreachKind::Test)
    } else if grants.files.iter().any(is_meant)
        || within(&grants.granted)
        || project.shares(path)
        || is_named_by_person
    {
        None
    } else if !is_open {
        Some(BreachKind::Undeclared)
    } else {
        let names = |texts: &[String]| exists && texts.iter().any(|text| names_file(text, path));
        // A fix may change tests and their settings, since munjigi also runs the old tests on the
        // new code.
        let decides = match grants.is_fix {
            true => decides_hooks(path),
            false => names(&grants.commands) || decides_checks(path, exists, &grants.commands),
        };
        (decides || names(&grants.scripts)).then_some(BreachKind::DecidesChecks)
    }
}

fn decides_hooks(path: &str) -> bool {
    matches_any(HOOK_SETTINGS, file_name(path))
        || path.split('/').any(|part| listed(HOOK_FOLDERS, part))
}

/// The files and folders, at the root of a repository, that tell a CI service what to run.
pub const CI_SETTINGS: [&str; 10] = [
    ".github/workflows",
    ".github/actions",
    ".buildkite",
    ".circleci",
    ".cirrus.yml",
    ".drone.yml",
    ".travis.yml",
    "appveyor.yml",
    "azure-pipelines.yml",
    "Jenkinsfile",
];

pub fn decides_ci(path: &str) -> bool {
    let rest = CI_SETTINGS.iter().find_map(|setting| path.strip_prefix(setting));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether `path` is an existing test, or says how the tests of `commands` are run.
pub fn decides_checks(path: &str, exists: bool, commands: &[String]) -> bool {
    let is_among = |patterns| matches_any(patterns, file_name(path));
    let uses =
        |runners| commands.iter().flat_map(|it| words(it)).any(|it| listed(runners, file_name(it)));
    (exists && Content::of(path) != Content::Code)
        || is_among(TEST_CONFIGURATION)
        || decides_hooks(path)
        || (!exists && commands.iter().any(|command| shadows_runner(command, path)))
        || (uses("cargo") && format!("/{path}").contains("/.cargo/"))
        || RUNNERS.iter().any(|(runners, files)| is_among(files) && uses(runners))
}

/// `python -m NAME` prefers a module of that name in its own folder.
fn shadows_runner(command: &str, path: &str) -> bool {
    let stem =
        path.trim_end_matches(".py").trim_end_matches("/__main__").trim_end_matches("/__init__");
    let mut modules = words(command).zip(words(command).skip(1)).filter(|(flag, _)| *flag == "-m");
    path.ends_with(".py") && modules.any(|(_, module)| file_name(stem) == module)
}

/// Whether a word of `text` is `path`, its end as seen from some folder, or a pattern for it.
pub fn names_file(text: &str, path: &str) -> bool {
    let path = format!("/{path}");
    words(text).map(|word| word.trim_start_matches("./").trim_end_matches('.')).any(|word| {
        let is_narrow = wildcard::is_pattern(word) && word.contains('/') && !word.contains("**");
        path[1..] == *word
            || (word.contains(['.', '/']) && path.ends_with(&format!("/{word}")))
            || (is_narrow && wildcard::matches(word, &path[1..]))
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "'\"`:;,()<>|&=".contains(c))
        .filter(|w| !w.is_empty())
}
