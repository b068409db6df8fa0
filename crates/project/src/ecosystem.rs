//! The table of ecosystems. A new one is a row here, and a function that reads its commands.
//!
//! Lists of file names are separated by spaces.

use std::sync::LazyLock;

use globset::GlobSet;
use munjigi_policy::wildcard;

use crate::detect::{self, Commands};
use crate::folder::{Folder, file_name, globs};
use crate::seeds::{self, CachePicker};

pub(crate) struct Ecosystem {
    /// The names of the files that say what is installed. A `*` stands for any text.
    pub(crate) manifests: &'static str,
    /// What an install creates beside a manifest, such as `node_modules`. A tree gets a copy of it.
    pub(crate) installed: &'static str,
    /// The download caches. A command in a tree uses munjigi's in place of the person's.
    pub(crate) caches: &'static [Cache],
    /// The variables to set for commands in a tree. In a value, `{shared}` is the cache folder that
    /// munjigi keeps between runs, `{private}` is the cache folder of that tree alone,
    /// `{inherited}` is the person's value, and `~` is their home folder.
    pub(crate) variables: &'static [(&'static str, &'static str)],
    /// Detects the ecosystem's commands in a folder, or gives `None` if the folder does not use it.
    pub(crate) commands: fn(&Folder<'_>) -> Option<Commands>,
}

/// A tool's download cache.
pub(crate) struct Cache {
    /// The name of its folder in munjigi's shared cache.
    pub(crate) name: &'static str,
    /// The variable that tells the tool where its cache is.
    pub(crate) variable: &'static str,
    /// Where the person's cache is when `variable` is unset, relative to the home folder.
    pub(crate) default_path: &'static str,
    pub(crate) home: Option<ToolHome>,
    pub(crate) seed: Seed,
    /// Whether only installs read the cache. If so, it is seeded only before an install.
    pub(crate) is_for_installs: bool,
}

/// How a cache is filled from the person's.
pub(crate) enum Seed {
    Nothing,
    /// A lock file's name, and the function that picks the packages which its text lists.
    Locked(&'static str, Pick),
    /// For a tool whose projects do not list all that they need.
    Whole(fn(&mut CachePicker)),
}

type Pick = fn(&str, &mut CachePicker);

/// A tool's home folder, such as `~/.cargo`, which holds settings or unpacked code as well as
/// downloads. Each tree gets its own, made of symbolic links.
pub(crate) struct ToolHome {
    /// The entries that link to munjigi's shared cache. A name that ends in `/` is a folder.
    pub(crate) shared: &'static str,
    /// The entries that link to the person's own tool home.
    pub(crate) from_original: &'static str,
}

impl Cache {
    /// A cache that builds read too, and that starts empty.
    const fn new(name: &'static str, variable: &'static str, default_path: &'static str) -> Self {
        Self {
            name,
            variable,
            default_path,
            home: None,
            seed: Seed::Nothing,
            is_for_installs: false,
        }
    }

    const fn seeded(self, lock_file: &'static str, pick: Pick) -> Self {
        Self { seed: Seed::Locked(lock_file, pick), ..self }
    }

    const fn seeded_whole(self, pick: fn(&mut CachePicker)) -> Self {
        Self { seed: Seed::Whole(pick), ..self }
    }

    const fn for_installs(self) -> Self {
        Self { is_for_installs: true, ..self }
    }

    const fn with_home(self, shared: &'static str, from_original: &'static str) -> Self {
        Self { home: Some(ToolHome { shared, from_original }), ..self }
    }
}

const IS_MACOS: bool = cfg!(target_os = "macos");
pub(crate) const USER_CACHE: &str = if IS_MACOS { "Library/Caches" } else { ".cache" };
const PNPM_STORE: &str = if IS_MACOS { "Library/pnpm/store" } else { ".local/share/pnpm/store" };
const YARN_CACHE: &str = if IS_MACOS { "Library/Caches/Yarn" } else { ".cache/yarn" };
const PIP_CACHE: &str = if IS_MACOS { "Library/Caches/pip" } else { ".cache/pip" };
const POETRY_CACHE: &str = if IS_MACOS { "Library/Caches/pypoetry" } else { ".cache/pypoetry" };
const BUN: Cache = Cache::new("bun", "BUN_INSTALL_CACHE_DIR", ".bun/install/cache").for_installs();
const MAVEN: Cache = Cache::new("maven", "MAVEN_USER_HOME", ".m2");

/// The cache of Yarn 1. It is outside the table because Yarn 2 reads the same variable, and would
/// then no longer find the packages that a project has committed.
pub(crate) const YARN_CLASSIC: Cache = Cache::new("yarn", "YARN_CACHE_FOLDER", YARN_CACHE)
    .seeded("yarn.lock", seeds::yarn_classic)
    .for_installs();

/// Maven before 3.9 cannot fall back on a second local repository.
pub(crate) const OLD_MAVEN: Cache = MAVEN.seeded_whole(seeds::maven);

/// The caches in which hook frameworks keep the tools that hooks run. Each is used where the
/// project has the file that seeds it.
pub(crate) static HOOK_CACHES: [Cache; 3] = [
    Cache::new("pre-commit", "PRE_COMMIT_HOME", ".cache/pre-commit")
        .seeded(".pre-commit-config.yaml", seeds::pre_commit),
    Cache::new("prek", "PREK_HOME", ".cache/prek").seeded(".pre-commit-config.yaml", seeds::prek),
    Cache::new("prek", "PREK_HOME", ".cache/prek").seeded("prek.toml", seeds::prek),
];

pub(crate) static ECOSYSTEMS: [Ecosystem; 7] = [
    Ecosystem {
        manifests: "Cargo.toml Cargo.lock",
        installed: "",
        caches: &[Cache::new("cargo", "CARGO_HOME", ".cargo")
            .seeded("Cargo.lock", seeds::cargo)
            .with_home(
                "registry/index/ registry/cache/ git/db/ .package-cache .package-cache-mutate",
                "bin config config.toml credentials credentials.toml",
            )],
        variables: &[],
        commands: detect::cargo,
    },
    Ecosystem {
        manifests: "package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml \
            pnpm-workspace.yaml yarn.lock bun.lock bun.lockb",
        installed: "node_modules .pnp.cjs .pnp.data.json .pnp.loader.mjs .yarn/cache \
            .yarn/install-state.gz .yarn/unplugged",
        caches: &[
            Cache::new("npm", "npm_config_cache", ".npm")
                .seeded("package-lock.json", seeds::npm)
                .for_installs(),
            Cache::new("yarn-berry", "YARN_GLOBAL_FOLDER", ".yarn/berry")
                .seeded("yarn.lock", seeds::yarn_berry)
                .for_installs(),
            BUN.seeded("bun.lock", seeds::bun),
            BUN.seeded("bun.lockb", seeds::bun),
        ],
        variables: &[],
        commands: detect::node,
    },
    // pnpm has its own row, because npm warns about `npm_config_` variables that it does not know.
    Ecosystem {
        manifests: "pnpm-lock.yaml pnpm-workspace.yaml",
        installed: "",
        caches: &[Cache::new("pnpm", "npm_config_store_dir", PNPM_STORE)
            .seeded("pnpm-lock.yaml", seeds::pnpm)
            .for_installs()],
        variables: &[
            ("pnpm_config_store_dir", "{shared}/pnpm"),
            ("npm_config_cache_dir", "{shared}/pnpm-metadata"),
            ("pnpm_config_cache_dir", "{shared}/pnpm-metadata"),
            // A hard link would let a tree's command change the store.
            ("npm_config_package_import_method", "clone-or-copy"),
            ("pnpm_config_package_import_method", "clone-or-copy"),
            ("npm_config_confirm_modules_purge", "false"),
            ("pnpm_config_confirm_modules_purge", "false"),
            // A fresh tree's files are newer than any install, which pnpm would take for a change.
            ("npm_config_verify_deps_before_run", "false"),
            ("pnpm_config_verify_deps_before_run", "false"),
        ],
        commands: |_| None,
    },
    Ecosystem {
        manifests: "pyproject.toml setup.py setup.cfg requirements*.txt uv.lock poetry.lock",
        // Virtual environments go by many names, and are known by their `pyvenv.cfg`.
        installed: "",
        caches: &[
            Cache::new("pip", "PIP_CACHE_DIR", PIP_CACHE).seeded_whole(seeds::pip).for_installs(),
            Cache::new("poetry", "POETRY_CACHE_DIR", POETRY_CACHE)
                .seeded("poetry.lock", seeds::poetry)
                .for_installs(),
            Cache::new("uv", "UV_CACHE_DIR", ".cache/uv")
                .seeded("uv.lock", seeds::uv)
                .for_installs(),
        ],
        variables: &[("UV_LINK_MODE", "copy")],
        commands: detect::python,
    },
    Ecosystem {
        manifests: "go.mod go.sum go.work",
        installed: "vendor",
        caches: &[
            Cache::new("go-modules", "GOMODCACHE", "go/pkg/mod").seeded("go.sum", seeds::go),
            Cache::new("gopath", "GOPATH", "go").with_home("pkg/sumdb/", "bin"),
        ],
        // Go keeps build output and test results here, which no two trees may share.
        variables: &[("GOCACHE", "{private}/go")],
        commands: detect::go,
    },
    // Maven and Gradle have no lock file, and use the person's cache as a read-only fallback.
    Ecosystem {
        manifests: "pom.xml build.gradle* settings.gradle*",
        installed: "",
        caches: &[
            MAVEN.seeded("maven-wrapper.properties", seeds::wrapper),
            Cache::new("gradle", "GRADLE_USER_HOME", ".gradle")
                .seeded("gradle-wrapper.properties", seeds::wrapper)
                .with_home(
                    "caches/ jdks/ wrapper/",
                    "gradle.properties init.d init.gradle init.gradle.kts",
                ),
        ],
        variables: &[
            (
                "MAVEN_OPTS",
                "{inherited} -Dmaven.repo.local={shared}/maven/repository \
                    -Dmaven.repo.local.tail=~/.m2/repository",
            ),
            ("GRADLE_RO_DEP_CACHE", "~/.gradle/caches"),
            // A daemon that the person started would run the build outside the sandbox.
            ("GRADLE_OPTS", "{inherited} -Dorg.gradle.daemon=false"),
        ],
        commands: detect::jvm,
    },
    Ecosystem {
        manifests: "Gemfile Gemfile.lock *.gemspec",
        installed: "vendor/bundle .bundle",
        caches: &[Cache::new("bundler", "BUNDLE_USER_CACHE", ".bundle/cache")
            .seeded("Gemfile.lock", seeds::bundler)
            .for_installs()],
        variables: &[],
        commands: detect::bundler,
    },
];

impl Ecosystem {
    pub(crate) fn is_manifest(&self, path: &str) -> bool {
        let name = file_name(path);
        self.manifests.split(' ').any(|pattern| wildcard::matches(pattern, name))
    }
}

/// Those of `paths` that are manifests or lock files of any ecosystem.
pub(crate) fn manifests_among<'a>(
    paths: impl Iterator<Item = &'a String>,
) -> impl Iterator<Item = &'a String> {
    // One matcher for all the names is much quicker than trying each on every file.
    static NAMES: LazyLock<GlobSet> = LazyLock::new(|| {
        globs(ECOSYSTEMS.iter().flat_map(|it| it.manifests.split_whitespace()))
            .expect("the patterns are valid")
    });
    paths.filter(|path| NAMES.is_match(file_name(path)))
}

/// Whether both paths are manifests or lock files of the same ecosystem.
pub fn are_of_one_ecosystem(one: &str, other: &str) -> bool {
    ECOSYSTEMS.iter().any(|ecosystem| ecosystem.is_manifest(one) && ecosystem.is_manifest(other))
}
