//! Cargo, Go, Maven and Gradle. Their test commands fetch what they need into a shared cache.

use super::Commands;
use crate::folder::{Folder, quoted};

/// The files whose text shows which linters a project runs.
const AUTOMATION: [&str; 5] =
    [".github/workflows/", ".gitlab-ci.yml", ".pre-commit-config.yaml", "Makefile", "justfile"];

/// A linter is added only where the project shows that it uses it.
pub(crate) fn cargo(folder: &Folder<'_>) -> Option<Commands> {
    let manifest = folder.has("Cargo.toml").then(|| folder.read("Cargo.toml"))?;
    let root = folder.project.folder("");
    let files = root.files().filter(|file| AUTOMATION.iter().any(|start| file.starts_with(start)));
    let automation: String = files.map(|file| root.read(file)).collect();
    let line_with = |words: &str| automation.lines().find(|line| line.contains(words));

    let is_workspace = manifest.contains("[workspace");
    let scope = if is_workspace { " --workspace" } else { "" };
    // By default Cargo stops at the first test binary that fails, and the rest give no results.
    let mut checks = vec![("test", format!("cargo test{scope} --no-fail-fast"))];
    let clippy = line_with("cargo clippy").or(line_with("clippy"));
    if clippy.is_some() || folder.has("clippy.toml") || manifest.contains("lints.clippy") {
        let is_strict = clippy.is_some_and(|line| line.contains("warnings"));
        let strict = if is_strict { " -- -D warnings" } else { "" };
        checks.push(("lint", format!("cargo clippy{scope} --all-targets{strict}")));
    }
    if line_with("fmt").is_some() || folder.has("rustfmt.toml") || folder.has(".rustfmt.toml") {
        checks.push(("format", "cargo fmt --all --check".into()));
    }
    let install = Some("cargo fetch".into());
    Some(Commands { tool: "Cargo", install, is_workspace, checks, ..Commands::default() })
}

pub(crate) fn go(folder: &Folder<'_>) -> Option<Commands> {
    let is_workspace = folder.has("go.work");
    // `./...` does not reach into other modules, so each module of a workspace is listed.
    let packages = if is_workspace {
        let work = folder.read("go.work");
        let uses = work.lines().map(|it| it.trim().trim_start_matches("use ").trim_matches('"'));
        let paths = uses.filter_map(|it| it.split(" //").next());
        let modules = paths.filter(|it| it.starts_with('.') && !it.starts_with(".."));
        let patterns = modules.map(|it| quoted(&format!("{}/...", it.trim_end_matches('/'))));
        Vec::from_iter(patterns).join(" ")
    } else {
        folder.has("go.mod").then(|| "./...".to_owned())?
    };
    let checks =
        vec![("test", format!("go test {packages}")), ("lint", format!("go vet {packages}"))];
    let install = Some("go mod download".into());
    Some(Commands { tool: "Go", install, is_workspace, checks, ..Commands::default() })
}

pub(crate) fn jvm(folder: &Folder<'_>) -> Option<Commands> {
    const GRADLE: [&str; 4] =
        ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];
    let (tool, program, arguments) = if folder.has("pom.xml") {
        ("Maven", if folder.has("mvnw") { "./mvnw" } else { "mvn" }, "--batch-mode test")
    } else if GRADLE.iter().any(|file| folder.has(file)) {
        ("Gradle", if folder.has("gradlew") { "./gradlew" } else { "gradle" }, "test")
    } else {
        return None;
    };
    let checks = vec![("test", format!("{program} {arguments}"))];
    Some(Commands { tool, is_workspace: true, checks, ..Commands::default() })
}
