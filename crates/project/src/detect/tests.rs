use crate::testing::Scratch;

/// The install command, and then each check as `name: command`.
fn found(files: &[(&str, &str)]) -> Vec<String> {
    described(&Scratch::tracking(files), &[])
}

fn described(scratch: &Scratch, variables: &[(&str, &str)]) -> Vec<String> {
    let project = scratch.project(variables);
    let checks = project.checks().into_iter().map(|it| format!("{}: {}", it.name, it.command));
    [project.install().map(|it| it.command).unwrap_or_default()].into_iter().chain(checks).collect()
}

fn scripts(scripts: &str) -> Vec<String> {
    found(&[("package.json", &format!(r#"{{"scripts": {{{scripts}}}}}"#))]).split_off(1)
}

const TESTED: (&str, &str) = ("package.json", r#"{"scripts": {"test": "vitest"}}"#);
const NPM: &str = "npm install --no-save --no-audit --no-fund";

#[test]
fn each_package_manager_is_known_by_its_lock_file_or_by_its_declaration() {
    for (sign, expected) in [
        ("package-lock.json", [NPM, "test: npm test"]),
        ("pnpm-lock.yaml", ["pnpm install --frozen-lockfile", "test: pnpm test"]),
        ("yarn.lock", ["yarn install", "test: yarn test"]),
        ("bun.lockb", ["bun install --frozen-lockfile", "test: bun run test"]),
    ] {
        assert_eq!(found(&[TESTED, (sign, "")]), expected);
    }
    let declared = "\u{feff}{\"packageManager\": \"pnpm@10.0.0\"}";
    let commands = found(&[("package.json", declared), ("yarn.lock", "")]);
    assert_eq!(commands, ["pnpm install --no-lockfile"]);
    let commands = found(&[("package.json", "{}"), ("bun.lock", ""), ("a.test.ts", "")]);
    assert_eq!(commands[1], "test: bun test");
}

#[test]
fn a_script_that_rewrites_or_watches_is_passed_over() {
    assert_eq!(scripts(r#""test": "jest --watch", "test:ci": "jest""#), ["test: npm run test:ci"]);
    let commands = scripts(r#""lint": "eslint --fix .", "lint:check": "eslint .""#);
    assert_eq!(commands, ["lint: npm run lint:check"]);
    for rewriting in [
        r#""lint": "prettier -w src""#,
        r#""test": "jest -u""#,
        r#""test": "jest", "pretest": "npm run tidy", "tidy": "biome check --write""#,
        r#""lint": "run-p lint:*", "lint:css": "stylelint --fix""#,
        r#""test": "echo \"Error: no test specified\" && exit 1""#,
    ] {
        assert_eq!(scripts(rewriting), [""; 0], "{rewriting}");
    }
    assert_eq!(scripts(r#""test": "react-scripts test""#), ["test: CI=true npm test"]);
}

#[test]
fn the_linter_is_not_run_twice() {
    let lint = r#""lint": "eslint . && prettier -c src", "lint:fix": "eslint --fix .""#;
    for test in
        [r#""test": "pnpm lint && vitest""#, r#""test": "vitest", "posttest": "npm run lint""#]
    {
        assert_eq!(scripts(&format!("{test}, {lint}")), ["test: npm test"]);
    }
    assert_eq!(scripts(r#""test": "xo && ava", "lint": "xo""#), ["test: npm test"]);
    let commands = scripts(&format!(r#""test": "vitest", {lint}"#));
    assert_eq!(commands, ["test: npm test", "lint: npm run lint"]);
}

#[test]
fn a_workspace_is_one_project() {
    let member =
        ("packages/a/package.json", r#"{"scripts": {"test": "vitest", "lint": "eslint --fix"}}"#);
    let pnpm =
        [("package.json", "{}"), ("pnpm-workspace.yaml", ""), ("pnpm-lock.yaml", ""), member];
    assert_eq!(
        found(&pnpm),
        ["pnpm install --frozen-lockfile", "test: pnpm --recursive --if-present run test"]
    );
    let turbo = r#"{"workspaces": ["*"], "scripts": {"test": "turbo test", "lint": "turbo lint"}}"#;
    let commands = found(&[("package.json", turbo), ("a/package.json", member.1)]);
    assert_eq!(commands, [NPM, "test: npm test"]);
    let cargo = [("Cargo.toml", "[workspace]"), ("core/Cargo.toml", "[package]")];
    assert_eq!(found(&cargo), ["cargo fetch", "test: cargo test --workspace --no-fail-fast"]);
    let go =
        [("go.work", "go 1.22\nuse (\n\t./api // the server\n\t./cli\n)\n"), ("api/go.mod", "")];
    assert_eq!(found(&go)[1], "test: go test ./api/... ./cli/...");
}

#[test]
fn projects_one_folder_down_are_found_and_examples_are_not() {
    let files = [
        ("my web/package.json", TESTED.1),
        ("api/go.mod", ""),
        ("examples/Cargo.toml", ""),
        ("lib/Makefile", "test:"),
    ];
    let expected = [
        &format!("(cd api && go mod download) && (cd 'my web' && {NPM})"),
        "api-test: cd api && go test ./...",
        "api-lint: cd api && go vet ./...",
        "my-web-test: cd 'my web' && npm test",
    ];
    assert_eq!(found(&files), expected);
    let side_by_side = found(&[TESTED, ("Cargo.toml", "[package]")]);
    assert_eq!(side_by_side[1..], ["cargo-test: cargo test --no-fail-fast", "npm-test: npm test"]);
}

#[test]
fn cargo_is_linted_as_its_automation_does() {
    let workflow =
        (".github/workflows/ci.yml", "run: cargo clippy -- -D warnings\nrun: cargo fmt --check");
    let expected =
        ["lint: cargo clippy --all-targets -- -D warnings", "format: cargo fmt --all --check"];
    assert_eq!(found(&[("Cargo.toml", "[package]"), workflow])[2..], expected);
}

#[test]
fn maven_gradle_and_bundler_use_the_projects_own_wrappers() {
    let commands = found(&[("pom.xml", ""), ("mvnw", ""), ("core/pom.xml", "")]);
    assert_eq!(commands, ["", "test: ./mvnw --batch-mode test"]);
    assert_eq!(found(&[("build.gradle.kts", "")]), ["", "test: gradle test"]);
    let ruby = found(&[("Gemfile", ""), ("spec/a_spec.rb", ""), (".rubocop.yml", "")]);
    assert_eq!(ruby[1..], ["test: bundle exec rspec", "lint: bundle exec rubocop"]);
}

#[test]
fn make_and_just_serve_where_nothing_else_has_a_test() {
    let makefile = "CC := gcc\n.PHONY: test\ntest: build\n\t./run\nlint:\n\tshellcheck *.sh\n";
    assert_eq!(found(&[("Makefile", makefile)]), ["", "test: make test", "lint: make lint"]);
    let commands = found(&[("justfile", "test *args: lint\n  ./run\nlint:\n  ./lint\n")]);
    assert_eq!(commands, ["", "test: just test"]);
    for rule in
        ["test: tidy\n\t./run", "test: a \\\n  tidy", "a test:\nifdef A\n\tmake tidy\nendif"]
    {
        assert_eq!(found(&[("Makefile", &format!("{rule}\ntidy:\n\t@black .\n"))]), [""], "{rule}");
    }
    assert_eq!(found(&[("Makefile", "test = yes\nall:\n\tcc a.c\n")]), [""]);
    assert_eq!(found(&[("Makefile", makefile), TESTED]), [NPM, "test: npm test"]);
}

#[test]
fn python_is_run_in_the_environment_that_the_person_has() {
    let pyproject =
        ("pyproject.toml", "[project]\noptional-dependencies.test = ['pytest']\n[tool.ruff]\n");
    let pip = |env: &str| {
        format!(
            "python3 -m venv {env} && {env}/bin/python -m pip install -q -e '.[test]' pytest ruff"
        )
    };
    assert_eq!(found(&[pyproject]), [&pip(".venv"), "test: python3 -m pytest -q"]);

    let scratch = Scratch::tracking(&[pyproject, ("uv.lock", "")]);
    let uv = ["uv sync --locked --all-extras", "test: uv run --no-sync python -m pytest -q"];
    let commands = described(&scratch, &[]);
    assert_eq!(commands, [uv[0], uv[1], "lint: uv run --no-sync python -m ruff check --no-fix"]);
    scratch.write(&[("../elsewhere/pyvenv.cfg", "")]);
    let commands = described(&scratch, &[("VIRTUAL_ENV", "@/elsewhere")]);
    assert_eq!(commands, [&pip(".venv"), "test: python3 -m pytest -q"]);
    scratch.write(&[("venv/pyvenv.cfg", "")]);
    assert_eq!(described(&scratch, &[]), [&pip("venv"), "test: venv/bin/python -m pytest -q"]);
    scratch.write(&[(".venv/pyvenv.cfg", ""), ("../bin/uv", "")]);
    assert_eq!(described(&scratch, &[]), uv);

    let poetry =
        found(&[("pyproject.toml", "[tool.poetry]"), ("poetry.lock", ""), ("tests/test_a.py", "")]);
    assert_eq!(poetry[1], "test: poetry run python -m pytest -q");
}

#[test]
fn unittest_is_chosen_only_where_nothing_needs_pytest() {
    let case = ("tests/test_a.py", "class A(unittest.TestCase): ...");
    let commands = found(&[case]);
    assert_eq!(commands, ["python3 -m venv .venv", "test: python3 -m unittest discover -s tests"]);
    assert_eq!(found(&[case, ("tests/__init__.py", "")])[1], "test: python3 -m unittest discover");
    let commands = found(&[case, ("tests/test_b.py", "\ndef test_b(): ...")]);
    assert_eq!(commands[1], "test: python3 -m pytest -q");
    assert_eq!(found(&[("tools/lint/test_rules.py", "")]), [""]);
}
