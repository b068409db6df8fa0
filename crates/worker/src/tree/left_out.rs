//! Telling which of the files that no commit takes were written by somebody, and which are output.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use munjigi_git::{Error, fields, lossy};
use munjigi_project::are_of_one_ecosystem;
use munjigi_protocol::{LeftOut, RepoPath};
use serde::{Deserialize, Serialize};

use super::snapshot::TOOL_DEBRIS;
use super::{Tree, excluding};

/// Patterns for what only tools write, wherever it is.
const OUTPUT: &str = "*.log *.log.[0-9]* *.pid *.tmp *.swp *~ nohup.out *.o *.a *.so *.dylib *.d \
    *.class *.jar *.pyc *.map *.tsbuildinfo *.gcda *.gcno *.gcov *.profraw *.prof *.lcov lcov.info \
    .coverage.* coverage.xml coverage.json coverage.out cover.out junit*.xml .eslintcache \
    lcov-report/ htmlcov/ node_modules/ .cache/ .eggs/ .gradle/ .hypothesis/ .next/ .nox/ .nuxt/ \
    .nyc_output/ .parcel-cache/ .svelte-kit/ .tox/ .turbo/ .vite/";
/// A tool puts one of these in a folder that is all its own.
const CACHE_MARKS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"];
/// At the top of a package these hold output. Further down they may be modules, as `src/build/` is.
const OUTPUT_FOLDERS: &str =
    "_build build coverage dist log logs obj out reports target temp test-results tmp";
const SOURCE_EXTENSIONS: &str = "bash c cc cjs cpp cs css dart ex exs go h hpp hs java js jsx kt \
    lua m md mjs php pl proto py rb rs scala scss sh sql svelte swift toml ts tsx vue yaml yml zig";

/// What the checks and the set-up command were seen to leave in their trees.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct CommandOutputs {
    /// Each untracked file, and each folder that held nothing else.
    pub(crate) entries: BTreeSet<String>,
    /// The files in those folders.
    pub(crate) files: BTreeSet<String>,
}

impl Tree {
    /// The files that the last snapshot passed over, less those that `skip` names and less output.
    /// A folder that is `declared` is not taken for output by its name.
    pub(crate) fn left_out(
        &self,
        skip: &[String],
        declared: &[RepoPath],
        command_outputs: &CommandOutputs,
    ) -> Result<Vec<LeftOut>, Error> {
        let mut loose = self.loose_files(skip, declared)?;
        loose.retain(|path| {
            !command_outputs.entries.contains(path) && !command_outputs.files.contains(path)
        });
        loose.retain(|path| !is_compiled(&self.dir.join(path)));
        if loose.is_empty() {
            return Ok(Vec::new());
        }
        let tracked = self.git.run(["ls-files", "-z"]).names()?;
        let mut extensions: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for path in &tracked {
            extensions.entry(stem(path)).or_default().insert(extension(path));
        }
        let folders = Vec::from_iter(command_outputs.entries.iter().filter(|it| it.ends_with('/')));
        let made_kinds = BTreeSet::from_iter(
            command_outputs.files.iter().map(|file| (Path::new(file).parent(), extension(file))),
        );
        let judge = |path: &String| {
            // `lib/sum.js` is probably made from `src/sum.ts`, which no check has compiled yet.
            let namesakes = extensions.get(stem(path));
            if namesakes.is_some() && folders.iter().any(|folder| path.starts_with(*folder)) {
                return None;
            }
            let may_be_made = namesakes.is_some_and(|all| !all.contains(extension(path)))
                || made_kinds.contains(&(Path::new(path).parent(), extension(path)));
            Some(LeftOut { path: path.clone(), is_source: is_source(path) && !may_be_made })
        };
        Ok(loose.iter().filter_map(judge).collect())
    }

    /// Untracked files, ignored or not, less those that `skip` names and those whose names tell
    /// that they are output.
    pub(crate) fn loose_files(
        &self,
        skip: &[String],
        declared: &[RepoPath],
    ) -> Result<Vec<String>, Error> {
        let skip =
            skip.iter().map(String::as_str).chain(TOOL_DEBRIS).chain(OUTPUT.split_whitespace());
        let list = self.git.run(["ls-files", "-z", "--others"]).args(excluding(skip));
        let mut files = Vec::from_iter(fields(&self.on_untracked(list)?).map(lossy));
        let caches = Vec::from_iter(files.iter().filter_map(|path| {
            let (folder, name) = path.rsplit_once('/')?;
            CACHE_MARKS.contains(&name).then(|| format!("{folder}/"))
        }));
        let mut packages = BTreeMap::new();
        let mut is_output = |path: &str| {
            let mut folders = Path::new(path).ancestors().skip(1).filter(|folder| {
                OUTPUT_FOLDERS.split_whitespace().any(|name| folder.ends_with(name))
                    && !declared.iter().any(|own| Path::new(own.as_str()).starts_with(folder))
            });
            folders.any(|folder| {
                let parent = folder.parent().unwrap_or(folder);
                !is_source(path)
                    || folder.ends_with("dist")
                    || *packages.entry(parent.to_owned()).or_insert_with(|| self.is_package(parent))
            })
        };
        files.retain(|path| !caches.iter().any(|it| path.starts_with(it)) && !is_output(path));
        Ok(files)
    }

    fn is_package(&self, folder: &Path) -> bool {
        let entries = fs::read_dir(self.dir.join(folder)).into_iter().flatten().flatten();
        let mut names = entries.map(|entry| entry.file_name().display().to_string());
        folder == Path::new("") || names.any(|name| are_of_one_ecosystem(&name, &name))
    }
}

fn is_source(path: &str) -> bool {
    SOURCE_EXTENSIONS.split_whitespace().any(|known| known == extension(path))
}

/// Whether it is a program and no script.
fn is_compiled(path: &Path) -> bool {
    let is_executable = |it: fs::Metadata| it.is_file() && it.permissions().mode() & 0o111 != 0;
    let mut start = Vec::new();
    fs::symlink_metadata(path).is_ok_and(is_executable)
        && fs::File::open(path).and_then(|file| file.take(512).read_to_end(&mut start)).is_ok()
        && start.contains(&0)
}

/// The file's name without any extension, so `sum` for `lib/sum.d.ts`.
fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').next().filter(|stem| !stem.is_empty()).unwrap_or(name)
}

fn extension(path: &str) -> &str {
    Path::new(path).extension().and_then(|it| it.to_str()).unwrap_or_default()
}
