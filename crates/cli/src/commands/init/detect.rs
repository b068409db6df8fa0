//! Recognising a project, and the commands that it already uses.
//!
//! A set-up command runs again for each commit that is checked, so each is one that is quick the
//! second time. A linter is added only where the project shows that it uses it.

use std::fs;
use std::path::Path;

use serde_json::Value;

pub(super) struct Ecosystem {
    pub(super) name: &'static str,
    pub(super) setup: String,
    pub(super) checks: Vec<(&'static str, String)>,
}

pub(super) fn all(root: &Path) -> Vec<Ecosystem> {
    let project = Project { root };
    [project.cargo(), project.node(), project.python(), project.go()]
        .into_iter()
        .flatten()
        .collect()
}

struct Project<'a> {
    root: &'a Path,
}

impl Project<'_> {
    fn has(&self, file: &str) -> bool {
        self.root.join(file).exists()
    }

    fn read(&self, file: &str) -> String {
        let text = fs::read_to_string(self.root.join(file)).unwrap_or_default();
        text.trim_start_matches('\u{feff}').to_owned()
    }

    /// Whether the project's automation has `words` in it.
    fn automates(&self, words: &str) -> bool {
        let workflows = fs::read_dir(self.root.join(".github/workflows")).into_iter().flatten();
        let others =
            [".gitlab-ci.yml", ".pre-commit-config.yaml", "Makefile", "justfile", "tox.ini"];
        let others = others.map(|file| self.root.join(file));
        let mut files = workflows.flatten().map(|entry| entry.path()).chain(others);
        files.any(|file| fs::read_to_string(file).is_ok_and(|text| text.contains(words)))
    }

    fn cargo(&self) -> Option<Ecosystem> {
        let manifest = Some(self.read("Cargo.toml")).filter(|text| !text.is_empty())?;
        let scope = if manifest.contains("[workspace") { " --workspace" } else { "" };
        let mut checks = vec![("test", format!("cargo test{scope}"))];
        if self.automates("clippy") || self.has("clippy.toml") || manifest.contains("lints.clippy")
        {
            let strict = if self.automates("warnings") { " -- -D warnings" } else { "" };
            checks.push(("lint", format!("cargo clippy{scope} --all-targets{strict}")));
        }
        if self.automates("fmt") || self.has("rustfmt.toml") || self.has(".rustfmt.toml") {
            checks.push(("format", "cargo fmt --all --check".into()));
        }
        Some(Ecosystem { name: "Cargo", setup: "cargo fetch".into(), checks })
    }

    fn node(&self) -> Option<Ecosystem> {
        let manifest: Value = serde_json::from_str(&self.read("package.json")).ok()?;
        let declared = manifest["packageManager"].as_str().unwrap_or("");
        let (name, setup) = if self.has("pnpm-lock.yaml") {
            ("pnpm", "pnpm install --frozen-lockfile")
        } else if declared.starts_with("pnpm") {
            ("pnpm", "pnpm install --no-lockfile")
        } else if self.has("yarn.lock") {
            ("yarn", "yarn install")
        } else {
            ("npm", "npm install --no-save --no-audit --no-fund")
        };
        let is_real = |script: &&str| {
            manifest["scripts"][script].as_str().is_some_and(|s| !s.contains("no test specified"))
        };
        let scripts = ["test", "lint", "typecheck"].into_iter().filter(is_real);
        let checks = scripts.map(|script| (script, format!("{name} run {script}"))).collect();
        Some(Ecosystem { name, setup: setup.into(), checks })
    }

    fn python(&self) -> Option<Ecosystem> {
        let pyproject = self.read("pyproject.toml");
        let is_package = self.has("setup.py")
            || ["[project]", "[build-system]"].iter().any(|table| pyproject.contains(table));
        if !is_package && !self.has("requirements.txt") {
            return None;
        }
        let uses_ruff =
            pyproject.contains("[tool.ruff") || self.has("ruff.toml") || self.has(".ruff.toml");
        let uses_flake8 = self.has(".flake8") || self.read("setup.cfg").contains("[flake8]");
        let linter = uses_ruff.then_some("ruff check").or(uses_flake8.then_some("flake8"));

        let (setup, runner) = if self.has("uv.lock") {
            ("uv sync --locked --all-extras".to_owned(), "uv run --no-sync ")
        } else if self.has("poetry.lock") {
            ("POETRY_VIRTUALENVS_IN_PROJECT=1 poetry install".to_owned(), ".venv/bin/python -m ")
        } else {
            (self.pip_setup(&pyproject, is_package, linter), ".venv/bin/python -m ")
        };
        let mut checks = vec![("test", format!("{runner}pytest -q"))];
        checks.extend(linter.map(|linter| match linter {
            "flake8" => ("lint", format!("{runner}flake8 --extend-exclude .venv")),
            _ => ("lint", format!("{runner}{linter}")),
        }));
        Some(Ecosystem { name: "Python", setup, checks })
    }

    /// An environment of the tree's own: the person's would import the code from their checkout.
    fn pip_setup(&self, pyproject: &str, is_package: bool, linter: Option<&str>) -> String {
        const FOR_TESTS: [&str; 4] = ["test", "tests", "testing", "dev"];
        let pyproject: toml::Table = pyproject.parse().unwrap_or_default();
        let extras = pyproject.get("project").and_then(|p| p.get("optional-dependencies"));
        let extra = FOR_TESTS.iter().find(|name| extras.is_some_and(|all| all.get(name).is_some()));
        let groups = pyproject.get("dependency-groups");
        let group = FOR_TESTS.iter().find_map(|name| groups?.get(name)?.as_array());

        let mut wanted = Vec::new();
        if is_package {
            wanted.push(extra.map_or("-e .".to_owned(), |extra| format!("-e '.[{extra}]'")));
        }
        let lists = ["requirements.txt", "requirements-dev.txt", "requirements-test.txt"];
        wanted.extend(lists.iter().filter(|list| self.has(list)).map(|list| format!("-r {list}")));
        let members = group.into_iter().flatten().filter_map(toml::Value::as_str);
        wanted.extend(members.map(|member| format!("'{}'", member.replace('\'', "\""))));
        wanted.push("pytest".into());
        wanted.extend(linter.and_then(|linter| linter.split(' ').next()).map(String::from));
        format!("python3 -m venv .venv && .venv/bin/pip install -q {}", wanted.join(" "))
    }

    fn go(&self) -> Option<Ecosystem> {
        let checks = vec![("test", "go test ./...".into()), ("lint", "go vet ./...".into())];
        self.has("go.mod").then(|| Ecosystem {
            name: "Go",
            setup: "go mod download".into(),
            checks,
        })
    }
}
