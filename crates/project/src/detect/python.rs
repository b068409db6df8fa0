//! uv, Poetry and pip; pytest and unittest.

use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use sha2::{Digest, Sha256};

use super::Commands;
use crate::ecosystem::USER_CACHE;
use crate::folder::{Folder, entries, file_name, quoted};
use crate::tree::{active_environment, virtual_environments};

const REQUIREMENTS: &str = "requirements.txt requirements-dev.txt requirements-test.txt \
    dev-requirements.txt test-requirements.txt requirements/test.txt requirements/tests.txt";
/// The usual names of the extra, or the dependency group, that tests need.
const TEST_GROUPS: [&str; 4] = ["test", "tests", "testing", "dev"];

pub(crate) fn python(folder: &Folder<'_>) -> Option<Commands> {
    let pyproject = folder.read("pyproject.toml");
    let is_package = folder.has("setup.py")
        || ["[project]", "[build-system]"].iter().any(|table| pyproject.contains(table));
    let has_manifest =
        is_package || pyproject.contains("[tool.poetry") || folder.has("requirements.txt");
    let tests: Vec<_> = folder.files().filter(|file| is_test(file)).collect();
    let is_shallow =
        |file: &&str| !file.trim_start_matches("tests/").trim_start_matches("test/").contains('/');
    let is_bare_project = folder.prefix.is_empty() && tests.iter().any(is_shallow);
    if !has_manifest && !is_bare_project {
        return None;
    }

    let virtualenv = virtual_environments(folder).into_iter().next();
    let has_environment = virtualenv.is_some() || active_environment(folder.project).is_some();
    let is_workspace = pyproject.contains("[tool.uv.workspace]");
    let runner = test_runner(folder, &tests);
    let linter = linter(folder, &pyproject);
    // A lock file may be there for the project's maintainers, and this person may use plain pip.
    let uses = |tool: &str| {
        let is_usable = folder.has_program(tool) && virtualenv.as_deref() == Some(".venv");
        folder.has(&format!("{tool}.lock")) && (is_usable || !has_environment)
    };
    let (install, python, lacks_dependencies) = if uses("uv") {
        let members = if is_workspace { " --all-packages" } else { "" };
        let install = format!("uv sync --locked --all-extras{members}");
        (install, "uv run --no-sync python".to_owned(), virtualenv.is_none())
    } else if uses("poetry") {
        let install = "POETRY_VIRTUALENVS_IN_PROJECT=1 poetry install".to_owned();
        let is_installed = virtualenv.is_some() || poetry_environment(folder).is_some();
        (install, "poetry run python".to_owned(), !is_installed)
    } else {
        let environment = virtualenv.as_deref().unwrap_or(".venv");
        let install = pip_install(folder, environment, is_package, [runner, linter]);
        // No install is asked for yet, since the person's own interpreter may have everything.
        (install, virtualenv.as_deref().map_or("python3".into(), interpreter), false)
    };

    let mut checks = Vec::from_iter(runner.map(|runner| match runner {
        "django" => ("test", format!("{python} manage.py test")),
        _ => ("test", format!("{python} -m {runner}")),
    }));
    if let Some(linter) = linter {
        let program = linter.split(' ').next().unwrap_or(linter);
        let is_in_virtualenv =
            virtualenv.is_some_and(|virtualenv| folder.has(&format!("{virtualenv}/bin/{program}")));
        if is_in_virtualenv || lacks_dependencies {
            checks.push(("lint", format!("{python} -m {linter}")));
        } else if folder.has_program(program) {
            checks.push(("lint", linter.to_owned()));
        }
    }
    let (tool, install) = ("Python", Some(install));
    Some(Commands {
        tool,
        install,
        lacks_dependencies,
        is_workspace,
        checks,
        ..Commands::default()
    })
}

/// The Python of a virtual environment, as a word of a shell line.
fn interpreter(environment: &str) -> String {
    quoted(&format!("{environment}/bin/python"))
}

fn is_test(file: &str) -> bool {
    let name = file_name(file);
    name.ends_with("_test.py")
        || name == "tests.py"
        || (name.starts_with("test_") && name.ends_with(".py"))
}

/// The test runner's module, with its arguments.
fn test_runner(folder: &Folder<'_>, tests: &[&str]) -> Option<&'static str> {
    let mut settings =
        "pyproject.toml setup.cfg setup.py tox.ini".split(' ').chain(REQUIREMENTS.split(' '));
    let names_pytest = settings.any(|file| folder.read(file).contains("pytest"))
        || folder.files().any(|file| matches!(file_name(file), "conftest.py" | "pytest.ini"));
    let is_unittest = |file: &&str| {
        let text = folder.read(file);
        text.contains("TestCase") && !text.contains("pytest") && !text.contains("\ndef test")
    };
    if names_pytest {
        return Some("pytest -q");
    }
    let first = tests.first()?;
    // unittest's discovery enters only the folders that are packages.
    let is_plain_folder =
        |name: &str| first.starts_with(name) && !folder.has(&format!("{name}__init__.py"));
    Some(match () {
        () if folder.has("manage.py") => "django",
        () if !tests.iter().all(is_unittest) => "pytest -q",
        () if is_plain_folder("tests/") => "unittest discover -s tests",
        () if is_plain_folder("test/") => "unittest discover -s test",
        () => "unittest discover",
    })
}

fn linter(folder: &Folder<'_>, pyproject: &str) -> Option<&'static str> {
    if pyproject.contains("[tool.ruff") || folder.has("ruff.toml") || folder.has(".ruff.toml") {
        // Without `--no-fix`, Ruff's settings could make it rewrite files.
        Some("ruff check --no-fix")
    } else if folder.has(".flake8") || folder.read("setup.cfg").contains("[flake8]") {
        Some("flake8 --extend-exclude .venv,venv")
    } else {
        None
    }
}

/// `tools` are the test runner and the linter, with their arguments.
fn pip_install(
    folder: &Folder<'_>,
    environment: &str,
    is_package: bool,
    tools: [Option<&str>; 2],
) -> String {
    let pyproject: toml::Table = folder.read("pyproject.toml").parse().unwrap_or_default();
    let extras = pyproject.get("project").and_then(|it| it.get("optional-dependencies"));
    let extra = TEST_GROUPS.iter().find(|name| extras.is_some_and(|all| all.get(name).is_some()));
    let groups = pyproject.get("dependency-groups");
    let group = TEST_GROUPS.iter().find_map(|name| groups?.get(name)?.as_array());

    let mut wanted = Vec::new();
    if is_package {
        wanted.push(extra.map_or("-e .".to_owned(), |extra| format!("-e '.[{extra}]'")));
    }
    let lists = REQUIREMENTS.split(' ').filter(|list| folder.has(list));
    wanted.extend(lists.map(|list| format!("-r {list}")));
    wanted.extend(group.into_iter().flatten().filter_map(toml::Value::as_str).map(quoted));
    for tool in tools.into_iter().flatten().filter_map(|line| line.split(' ').next()) {
        if !matches!(tool, "unittest" | "django") && !wanted.iter().any(|word| word == tool) {
            wanted.push(tool.to_owned());
        }
    }
    let create = format!("python3 -m venv {}", quoted(environment));
    let install = format!("{} -m pip install -q {}", interpreter(environment), wanted.join(" "));
    if wanted.is_empty() { create } else { format!("{create} && {install}") }
}

/// The environment that Poetry keeps for this folder in its cache. Its name has a hash of the
/// folder's path, so Poetry would not find it from a tree.
pub(crate) fn poetry_environment(folder: &Folder<'_>) -> Option<PathBuf> {
    let variables = &folder.project.variables;
    let usual = || Some(variables.folder("XDG_CACHE_HOME", USER_CACHE)?.join("pypoetry"));
    let cache = variables.path("POETRY_CACHE_DIR").or_else(usual);
    let all =
        variables.path("POETRY_VIRTUALENVS_PATH").or_else(|| Some(cache?.join("virtualenvs")))?;
    let hash = URL_SAFE.encode(Sha256::digest(folder.path().as_os_str().as_bytes()));
    let infix = format!("-{}-py", &hash[..8]);
    let matching = entries(&all).filter(|it| it.file_name().to_string_lossy().contains(&infix));
    let newest = matching.max_by_key(|entry| entry.metadata().and_then(|it| it.modified()).ok());
    newest.map(|entry| entry.path())
}
