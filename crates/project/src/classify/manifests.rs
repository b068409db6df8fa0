//! Puts the scripts and check settings of one version of a manifest into another. Dependencies and
//! all else stay with the code.

use munjigi_policy::wildcard::listed;
use serde_json::{Map, Value};
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::Sides;
use crate::folder::file_name;

const PACKAGE_KEYS: &str = "scripts jest mocha ava tap nyc c8 eslintConfig eslintIgnore prettier \
    stylelint xo standard";
const PYPROJECT_KEYS: &str = "tool.pytest tool.coverage tool.tox tool.ruff tool.mypy tool.pyright \
    tool.basedpyright tool.ty tool.pylint tool.flake8 tool.black tool.isort tool.bandit \
    tool.poe tool.taskipy tool.pdm.scripts tool.hatch.envs.default.scripts \
    tool.hatch.envs.test.scripts";
const CARGO_KEYS: &str = "lints workspace.lints test package.autotests profile.test \
    lib.test lib.doctest lib.harness";
/// The keys of each `[[bin]]` in a `Cargo.toml`.
const BINARY_KEYS: &str = "test harness";
/// The prefixes of the `setup.cfg` sections that are check settings.
const SETUP_SECTIONS: &str =
    "tool:pytest coverage: tox: testenv mypy flake8 pycodestyle pydocstyle pylint isort";

pub(super) fn is_manifest(path: &str) -> bool {
    listed("package.json pyproject.toml setup.cfg Cargo.toml", file_name(path))
}

/// The code's manifest with the other commit's check settings. Gives `None`, or the code's own
/// text, if the settings are equal or either version does not parse.
pub(super) fn mix(path: &str, versions: &Sides) -> Option<String> {
    let (code, tests) = (versions.code.as_deref(), versions.tests.as_deref());
    match file_name(path) {
        // If the code has no such package, its settings have nothing to apply to.
        "package.json" => package(code?, tests.unwrap_or("{}")),
        "Cargo.toml" => toml(code?, tests.unwrap_or_default(), CARGO_KEYS),
        "setup.cfg" => setup(code.unwrap_or_default(), tests.unwrap_or_default()),
        _ => toml(code.unwrap_or_default(), tests.unwrap_or_default(), PYPROJECT_KEYS),
    }
}

fn package(code: &str, tests: &str) -> Option<String> {
    let parse = |text: &str| serde_json::from_str::<Map<String, Value>>(text).ok();
    let (original, tests) = (parse(code)?, parse(tests)?);
    let mut mixed = original.clone();
    for key in PACKAGE_KEYS.split_whitespace() {
        match tests.get(key) {
            Some(value) => mixed.insert(key.into(), value.clone()),
            None => mixed.shift_remove(key),
        };
    }
    if mixed == original {
        return None;
    }
    // A check of the formatting may read this file too, so it keeps its indentation.
    let second_line = code.lines().nth(1).unwrap_or("  ");
    let indent = &second_line[..second_line.len() - second_line.trim_start().len()];
    let indented = |line: &str| {
        let rest = line.trim_start();
        format!("{}{rest}\n", indent.repeat((line.len() - rest.len()) / 2))
    };
    Some(serde_json::to_string_pretty(&mixed).ok()?.lines().map(indented).collect())
}

fn toml(code: &str, tests: &str, keys: &str) -> Option<String> {
    let (mut mixed, other): (DocumentMut, DocumentMut) = (code.parse().ok()?, tests.parse().ok()?);
    let parse = |text: &str| text.parse::<toml::Table>().ok().map(toml::Value::Table);
    let (code_value, tests_value) = (parse(code)?, parse(tests)?);
    let mut has_changed = false;
    for key in keys.split_whitespace() {
        let find = |root| key.split('.').try_fold(root, |value: &toml::Value, it| value.get(it));
        if find(&code_value) != find(&tests_value) {
            let item = key.split('.').try_fold(other.as_item(), |item, part| item.get(part));
            has_changed |= set(mixed.as_table_mut(), key, item).is_some();
        }
    }
    let others = other.get("bin").and_then(Item::as_array_of_tables);
    let binaries = mixed.get_mut("bin").and_then(Item::as_array_of_tables_mut);
    for binary in binaries.into_iter().flat_map(|all| all.iter_mut()) {
        let name = |table: &Table| table.get("name").and_then(Item::as_str).map(str::to_owned);
        let other = others.into_iter().flatten().find(|other| name(other) == name(binary));
        for key in BINARY_KEYS.split_whitespace() {
            let item = other.and_then(|other| other.get(key));
            if item.map(Item::as_bool) != binary.get(key).map(Item::as_bool) {
                has_changed |= set(binary, key, item).is_some();
            }
        }
    }
    has_changed.then(|| mixed.to_string())
}

/// Sets or removes what `table` has at a dotted `key`.
fn set(table: &mut dyn TableLike, key: &str, item: Option<&Item>) -> Option<()> {
    if let Some((first, rest)) = key.split_once('.') {
        let mut implicit = Table::new();
        implicit.set_implicit(true);
        if !table.contains_key(first) {
            table.insert(first, Item::Table(implicit));
        }
        return set(table.get_mut(first)?.as_table_like_mut()?, rest, item);
    }
    match item {
        Some(item) => table.insert(key, item.clone()),
        None => table.remove(key),
    };
    Some(())
}

fn setup(code: &str, tests: &str) -> Option<String> {
    let ((own, rest), (settings, _)) = (sections(code), sections(tests));
    let gap = if rest.is_empty() || rest.ends_with('\n') { "" } else { "\n" };
    (own.trim() != settings.trim()).then(|| [&rest, gap, &settings].concat())
}

/// The sections of a `setup.cfg` that are check settings, and the rest.
fn sections(text: &str) -> (String, String) {
    let mut is_settings = false;
    text.split_inclusive('\n').partition(|line| {
        if let Some(name) = line.strip_prefix('[') {
            is_settings = SETUP_SECTIONS.split_whitespace().any(|start| name.starts_with(start));
        }
        is_settings
    })
}
