//! Changes that are easy to make by accident and easy to overlook.

use std::path::Path;

use munjigi_project::are_of_one_ecosystem;
use munjigi_protocol::Diff;
use munjigi_protocol::config::Project;

use super::Plan;

/// Files added at the repository's root, less those that a slice names.
pub(crate) fn new_at_root(diff: &Diff, plan: &Plan<'_>) -> Vec<String> {
    let is_named = |path: &str| plan.declared().any(|file| file.as_str() == path);
    let added = diff.changes.iter().filter(|change| change.old.is_none());
    let paths = added.map(|change| change.path.clone());
    paths.filter(|path| !path.contains('/') && !is_named(path)).collect()
}

/// Lock files that changed while none of their manifests did.
pub(crate) fn unexplained_locks(diff: &Diff, project: &Project) -> Vec<String> {
    let (locks, others): (Vec<_>, Vec<_>) =
        diff.paths().partition(|path| project.relock_command(path).is_some());
    let is_explained = |lock: &str| others.iter().any(|other| is_manifest_of(other, lock));
    locks.into_iter().filter(|lock| !is_explained(lock)).map(String::from).collect()
}

/// A workspace has one lock file for the manifests in every folder below it. Where munjigi does
/// not know the ecosystem, the two go by one name, as `composer.json` and `composer.lock` do.
fn is_manifest_of(file: &str, lock: &str) -> bool {
    let is_below = Path::new(lock).parent().is_some_and(|it| Path::new(file).starts_with(it));
    let is_namesake = !are_of_one_ecosystem(lock, lock)
        && Path::new(file).file_stem() == Path::new(lock).file_stem();
    is_below && (are_of_one_ecosystem(file, lock) || is_namesake)
}

#[cfg(test)]
mod tests {
    use super::is_manifest_of;

    #[test]
    fn only_a_manifest_of_its_own_ecosystem_and_workspace_explains_a_lock_file() {
        for (file, lock, explains) in [
            ("crates/a/Cargo.toml", "Cargo.lock", true),
            ("web/package.json", "web/yarn.lock", true),
            ("Pipfile", "Pipfile.lock", true),
            ("package.json", "Cargo.lock", false),
            ("website/package.json", "web/yarn.lock", false),
            ("docs/uv.md", "uv.lock", false),
        ] {
            assert_eq!(is_manifest_of(file, lock), explains, "{file} and {lock}");
        }
    }
}
