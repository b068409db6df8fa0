use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::PathBuf;

use super::{Dependencies, Tree};
use crate::Project;
use crate::testing::Scratch;

/// Calls `test` with a tree at `state/tree/app` that holds `files`.
fn with_tree<T>(
    scratch: &Scratch,
    project: &Project,
    files: &[(&str, &str)],
    test: impl FnOnce(&Tree<'_>) -> T,
) -> T {
    let home = scratch.dir.join("state");
    let dir = home.join("tree/app");
    fs::create_dir_all(&dir).unwrap();
    for (path, text) in files {
        scratch.write(&[(&format!("../state/tree/app/{path}"), text)]);
    }
    let shared_cache = scratch.dir.join("shared");
    test(&Tree { project, dir, home, shared_cache, opened: Vec::new() })
}

#[test]
fn a_copy_of_node_modules_shares_nothing_and_leads_into_the_tree() {
    let scratch = Scratch::tracking(&[("package.json", "{}"), ("packages/a/package.json", "{}")]);
    let (root, at) = (scratch.dir.join("app"), scratch.dir.display());
    scratch.write(&[
        ("node_modules/pad/index.js", "pad"),
        ("node_modules/.cache/built.js", "stale"),
        ("node_modules/.bin/pad", &format!("NODE_PATH={at}/app/node_modules\n")),
        ("node_modules/.modules.yaml", &format!("storeDir: {at}/home/store/v10\n")),
        ("packages/a/node_modules/b/index.js", ""),
    ]);
    for (name, target) in [
        ("a", "../packages/a".into()),
        ("whole", root.join("packages/a")),
        ("far", PathBuf::from("../../far")),
    ] {
        symlink(target, root.join("node_modules").join(name)).unwrap();
    }
    let project = scratch.project(&[]);
    assert_eq!(project.dependency_folders(), ["node_modules", "packages/a/node_modules"]);
    with_tree(&scratch, &project, &[], |tree| {
        let copy = tree.dir.join("node_modules");
        tree.mirror(&project.installed().unwrap()).unwrap();
        let read = |file| fs::read_to_string(copy.join(file)).unwrap();
        let link = |name| fs::read_link(copy.join(name)).unwrap();
        assert_eq!(read(".bin/pad"), format!("NODE_PATH={at}/state/tree/app/node_modules\n"));
        assert_eq!(read(".modules.yaml"), format!("storeDir: {at}/shared/pnpm/v10\n"));
        assert_eq!(link("a"), PathBuf::from("../packages/a"));
        assert_eq!(link("whole"), tree.dir.join("packages/a"));
        assert_eq!(link("far"), scratch.dir.join("far"));
        assert!(!copy.join(".cache").exists());
        let [theirs, own] = [root.join("node_modules"), copy.clone()]
            .map(|it| fs::metadata(it.join("pad/index.js")).unwrap());
        assert_eq!((own.nlink(), own.mode()), (1, theirs.mode()));
        assert_eq!(own.modified().unwrap(), theirs.modified().unwrap());
    });
}

#[test]
fn an_install_is_needed_only_where_something_that_it_installs_differs() {
    let manifest = |more: &str| format!(r#"{{"dependencies": {{"pad": "1"}}{more}}}"#);
    let scratch = Scratch::tracking(&[("web/package.json", &manifest("")), ("api/go.mod", "a")]);
    let needed = |files: &[(&str, &str)]| {
        with_tree(&scratch, &scratch.project(&[]), files, |tree| {
            tree.needed_install().map(|it| it.command)
        })
    };
    let of_web = Some("(cd web && npm install --no-save --no-audit --no-fund)".to_owned());
    assert_eq!(needed(&[("web/package.json", &manifest("")), ("api/go.mod", "a")]), of_web);
    scratch.write(&[("web/node_modules/pad/index.js", ""), ("web/package-lock.json", "untracked")]);
    assert_eq!(needed(&[]), None);
    assert_eq!(needed(&[("web/package.json", &manifest(r#", "scripts": {"a": "b"}"#))]), None);
    assert_eq!(needed(&[("api/go.mod", "b")]).as_deref(), Some("(cd api && go mod download)"));
    let overridden = manifest(r#", "overrides": {}"#);
    assert_eq!(needed(&[("api/go.mod", "a"), ("web/package.json", &overridden)]), of_web);
}

#[test]
fn variables_follow_every_spelling_of_the_checkout_and_leave_conda_in_place() {
    let scratch = Scratch::tracking(&[("a.txt", "")]);
    scratch.write(&[("conda/conda-meta/history", "")]);
    symlink("app", scratch.dir.join("link")).unwrap();
    let project = scratch.project(&[
        ("PATH", "@/link/bin:@/app/conda/bin:@/bin"),
        ("CONDA_PREFIX", "@/app/conda"),
        ("DATABASE_URL", "sqlite:///@/app/test.db"),
    ]);
    let changed = with_tree(&scratch, &project, &[], |tree| tree.reading_environment().variables);
    let shown = |name: &str| {
        let value = changed[name].as_ref().unwrap().to_string_lossy();
        value.replace(scratch.dir.to_str().unwrap(), "@")
    };
    assert_eq!(Vec::from_iter(changed.keys()), ["DATABASE_URL", "PATH"]);
    assert_eq!(shown("DATABASE_URL"), "sqlite:///@/state/tree/app/test.db");
    assert_eq!(shown("PATH"), "@/state/tree/app/bin:@/app/conda/bin:@/bin");
    assert_eq!(project.installed_paths(), [scratch.dir.join("app/conda")]);
}

#[test]
fn the_programs_that_the_project_has_installed_end_the_path() {
    let scratch = Scratch::tracking(&[("package.json", "{}"), ("pyproject.toml", "")]);
    scratch.write(&[
        ("node_modules/.bin/jest", ""),
        (".venv/pyvenv.cfg", ""),
        (".venv/bin/ruff", ""),
    ]);
    let project = scratch.project(&[]);
    let path = with_tree(&scratch, &project, &[], |tree| {
        tree.mirror(&project.installed().unwrap()).unwrap();
        tree.environment(Dependencies::Borrowed).unwrap().get("PATH", &project.variables)
    });
    assert_eq!(
        path.to_string_lossy().replace(scratch.dir.to_str().unwrap(), "@"),
        "@/bin:@/state/tree/app/.venv/bin:@/state/tree/app/node_modules/.bin"
    );
}

#[test]
fn a_cache_is_seeded_with_what_the_lock_file_names_and_never_through_a_link() {
    let sums =
        "example.com/Pad v1.0.0 h1:a=\nexample.com/Pad v1.0.0/go.mod h1:b=\n../../../x v1 h1:c=\n";
    let crates = "[[package]]\nname = \"pad\"\nversion = \"1.0.0\"\nsource = \"registry+r\"\n";
    let scratch = Scratch::tracking(&[("go.mod", ""), ("go.sum", sums), ("Cargo.toml", "")]);
    scratch.write(&[
        ("Cargo.lock", crates),
        ("../home/.cargo/registry/cache/r/pad-1.0.0.crate", "pad"),
        ("../home/.cargo/registry/cache/r/other-1.0.0.crate", "other"),
        ("../home/.cargo/registry/index/r/.cache/3/p/pad", "index"),
        ("../home/go/pkg/mod/cache/download/example.com/!pad/@v/v1.0.0.zip", "pad"),
        ("../shared/cargo/registry/index/keep", ""),
        ("../elsewhere/keep", ""),
    ]);
    symlink(scratch.dir.join("elsewhere"), scratch.dir.join("shared/cargo/registry/index/r"))
        .unwrap();
    let project = scratch.project(&[]);
    let environment = with_tree(&scratch, &project, &[], |tree| {
        tree.environment(Dependencies::Borrowed).unwrap()
    });
    let has = |name: &str, path| {
        PathBuf::from(environment.variables[name].as_ref().unwrap()).join(path).exists()
    };
    assert!(has("CARGO_HOME", "registry/cache/r/pad-1.0.0.crate"));
    assert!(!has("CARGO_HOME", "registry/cache/r/other-1.0.0.crate"));
    assert!(has("GOMODCACHE", "cache/download/example.com/!pad/@v/v1.0.0.zip"));
    assert!(!scratch.dir.join("elsewhere/.cache").exists());
    assert_eq!(environment.caches, ["state/cache", "shared"].map(|it| scratch.dir.join(it)));
}

#[test]
fn a_checkout_that_is_the_home_folder_is_not_closed() {
    let scratch = Scratch::tracking(&[(".zshrc", "")]);
    assert_eq!(scratch.project(&[]).other_copies(), [scratch.dir.join("app")]);
    assert!(scratch.project(&[("HOME", "@/app")]).other_copies().is_empty());
}
