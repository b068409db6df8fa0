//! npm, pnpm, Yarn and Bun.

use munjigi_policy::wildcard::listed;
use serde_json::Value;

use super::Commands;
use super::rewriting::rewrites_or_watches;
use crate::folder::Folder;

struct Manager {
    name: &'static str,
    /// The files that only this package manager creates.
    marker_files: &'static [&'static str],
    /// The install command for when one of `marker_files` exists, and the one for when none does.
    /// Neither writes a lock file, if the manager can be told not to.
    install: [&'static str; 2],
    /// The command that runs a script in every package of a workspace that has it.
    run_in_each: &'static str,
}

/// The last row is the default, for a project that has no marker file.
const MANAGERS: [Manager; 5] = [
    Manager {
        name: "pnpm",
        marker_files: &["pnpm-lock.yaml"],
        install: ["pnpm install --frozen-lockfile", "pnpm install --no-lockfile"],
        run_in_each: "pnpm --recursive --if-present run",
    },
    Manager {
        name: "bun",
        marker_files: &["bun.lock", "bun.lockb"],
        install: ["bun install --frozen-lockfile", "bun install --no-save"],
        run_in_each: "bun run --filter '*'",
    },
    Manager {
        name: "yarn",
        marker_files: &[".yarnrc.yml"],
        install: ["yarn install", "yarn install"],
        run_in_each: "yarn workspaces foreach --all run",
    },
    // Yarn 1 cannot skip a package that lacks the script, so npm runs its workspaces.
    Manager {
        name: "yarn",
        marker_files: &["yarn.lock"],
        install: ["yarn install", "yarn install"],
        run_in_each: "npm run --workspaces --if-present",
    },
    Manager {
        name: "npm",
        marker_files: &["package-lock.json", "npm-shrinkwrap.json"],
        install: ["npm install --no-save --no-audit --no-fund"; 2],
        run_in_each: "npm run --workspaces --if-present",
    },
];

/// Each check with the scripts that may serve for it, the best first.
const CHECKS: [(&str, &[&str]); 3] = [
    ("test", &["test", "test:ci", "test:unit", "test:run"]),
    ("lint", &["lint", "lint:check", "lint:ci"]),
    ("typecheck", &["typecheck", "type-check"]),
];
const INSTALL_SCRIPTS: [&str; 4] = ["preinstall", "install", "postinstall", "prepare"];
/// Programs whose arguments are the names of other scripts.
const SCRIPT_RUNNERS: &str = "npm pnpm yarn bun run-s run-p npm-run-all concurrently --run";
/// The words which show that a script runs the script of the same name in other packages.
const DELEGATION: &str = "turbo nx lerna -r --recursive --filter --workspaces workspaces";

pub(crate) fn node(folder: &Folder<'_>) -> Option<Commands> {
    let manifest = Manifest::read(folder, "package.json")?;
    let has_marker = |manager: &&Manager| manager.marker_files.iter().any(|file| folder.has(file));
    let is_pnpm = folder.has("pnpm-workspace.yaml");
    let declared = manifest.0["packageManager"].as_str().or(is_pnpm.then_some("pnpm"));
    let candidates =
        || MANAGERS.iter().filter(|it| declared.is_none_or(|name| name.starts_with(it.name)));
    let manager = candidates().find(has_marker).or(candidates().next_back()).or(MANAGERS.last())?;

    let is_workspace = is_pnpm || !manifest.0["workspaces"].is_null();
    let members = folder.files().filter(|file| is_workspace && file.ends_with("/package.json"));
    let members: Vec<_> = members.filter_map(|file| Manifest::read(folder, file)).collect();
    let mut checks = checks(manager, &manifest, &members);
    let has_test_files =
        || folder.files().any(|file| file.contains(".test.") || file.contains(".spec."));
    if manager.name == "bun" && checks.iter().all(|(name, _)| *name != "test") && has_test_files() {
        checks.insert(0, ("test", "bun test".into()));
    }
    let is_installed = folder.has("node_modules") || folder.has(".pnp.cjs");
    Some(Commands {
        tool: manager.name,
        install: Some(manager.install[usize::from(!has_marker(&manager))].into()),
        lacks_dependencies: !is_installed && (is_workspace || manifest.has_dependencies()),
        has_install_scripts: INSTALL_SCRIPTS.iter().any(|name| manifest.script(name).is_some()),
        is_workspace,
        checks,
    })
}

fn checks(manager: &Manager, root: &Manifest, members: &[Manifest]) -> Vec<(&'static str, String)> {
    let (mut checks, mut already_run) = (Vec::new(), String::new());
    for (check, scripts) in CHECKS {
        let members_only_check =
            |name: &str| members.iter().all(|it| !rewrites_or_watches(&it.expanded_script(name)));
        let is_usable = |name: &&&str| {
            let text = root.expanded_script(name);
            let delegates = text.split_whitespace().any(|word| listed(DELEGATION, word));
            root.script(name).is_some()
                && !rewrites_or_watches(&text)
                && (!delegates || members_only_check(name))
        };
        let is_new = |it: &Manifest| it.script(check).is_some_and(|it| !already_run.contains(it));
        if let Some(name) = scripts.iter().find(is_usable) {
            if root.script(name).is_some_and(|script| already_run.contains(script)) {
                continue;
            }
            let text = root.expanded_script(name);
            // `bun test` is Bun's own runner, and not the script.
            let run = if *name == "test" && manager.name != "bun" { "" } else { "run " };
            // Create React App watches for changes unless it is told that this is CI.
            let once = if text.contains("react-scripts test") { "CI=true " } else { "" };
            checks.push((check, format!("{once}{} {run}{name}", manager.name)));
            already_run += &text;
        } else if members.iter().any(is_new) && members_only_check(check) {
            checks.push((check, format!("{} {check}", manager.run_in_each)));
            already_run.extend(members.iter().map(|member| member.expanded_script(check)));
        }
    }
    checks
}

/// The text of the script `name` in a `package.json`, and of every script that running it runs.
pub(crate) fn package_script(manifest: &str, name: &str) -> String {
    serde_json::from_str(manifest).map(|it| Manifest(it).expanded_script(name)).unwrap_or_default()
}

struct Manifest(Value);

impl Manifest {
    fn read(folder: &Folder<'_>, file: &str) -> Option<Self> {
        serde_json::from_str(&folder.read(file)).ok().map(Self)
    }

    fn has_dependencies(&self) -> bool {
        let lists = ["dependencies", "devDependencies"].map(|key| self.0[key].as_object());
        lists.into_iter().flatten().any(|list| !list.is_empty())
    }

    /// The text of the script `name`. The placeholder that `npm init` writes does not count.
    fn script(&self, name: &str) -> Option<&str> {
        let script = self.0["scripts"][name].as_str()?.trim();
        (!script.is_empty() && !script.contains("no test specified")).then_some(script)
    }

    /// The text of the script `name` and of every script that running it runs, one a line.
    fn expanded_script(&self, name: &str) -> String {
        let names = || self.0["scripts"].as_object().into_iter().flat_map(|all| all.keys());
        let (mut text, mut seen, mut pending) = (String::new(), Vec::new(), vec![name.to_owned()]);
        while let Some(name) = pending.pop() {
            let Some(script) = self.script(&name).filter(|_| !seen.contains(&name)) else {
                continue;
            };
            text.extend([script, "\n"]);
            for command in script.split(['&', '|', ';']) {
                let words =
                    command.split([' ', '"', '\'']).skip_while(|it| !listed(SCRIPT_RUNNERS, it));
                for word in words.map(|word| word.trim_start_matches("npm:")) {
                    let is_named = |name: &&String| match word.split_once('*') {
                        Some((start, _)) => !start.is_empty() && name.starts_with(start),
                        None => *name == word,
                    };
                    pending.extend(names().filter(is_named).cloned());
                }
            }
            pending.extend([format!("pre{name}"), format!("post{name}")]);
            seen.push(name);
        }
        text
    }
}
