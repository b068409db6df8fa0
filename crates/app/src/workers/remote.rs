//! Which git remote the code travels through.

use std::path::{Path, PathBuf};

use munjigi_protocol::Remote;
use munjigi_protocol::config::Config;
use munjigi_worker::{expanded, may_be_written};

use super::{Refusal, WorkersError};
use crate::{Error, Repository};

/// The address of the remote that a run's refs are pushed to.
///
/// Unless the person has named one, it is the branch's own, and only if that is a folder. One on the
/// network may be public, and these refs hold what no gate has shown.
pub(crate) fn choose(
    repository: &Repository,
    branch: &str,
    config: &Config,
) -> Result<String, Error> {
    let name = match &config.workers.remote {
        Some(named) => named.clone(),
        None => {
            let usual = repository.remote(branch, config.delivery.remote.as_deref())?;
            usual.ok_or(WorkersError::NoRemote)?.name
        }
    };
    let url = repository.push_url(&name)?.unwrap_or_else(|| name.clone());
    match folder_in(&url) {
        Some(folder) => {
            let folder = expanded(folder).unwrap_or_else(|| repository.root.join(folder));
            let folder = folder.canonicalize().map_err(|_| WorkersError::NoSuchRemote(name))?;
            Ok(folder.to_string_lossy().into_owned())
        }
        None if config.workers.remote.is_some() => Ok(url),
        None => Err(WorkersError::RemoteNotChosen { url: without_login(&url), name }.into()),
    }
}

/// The address as others may see it. A worker logs in by itself, but SSH needs the user's name.
pub(crate) fn without_login(url: &str) -> String {
    if url.starts_with("http") { Remote::new("", url).url } else { url.to_owned() }
}

/// The address that a worker with the configuration `own` uses for an order that names `url`.
///
/// Git runs the hooks of a folder that it pushes to, outside any sandbox. So a folder that the
/// worker's configuration does not name must be one that no agent or check can have made.
pub(crate) fn admit(url: &str, own: &Config, state_dir: &Path) -> Result<String, Refusal> {
    let is_served = |served: &String| match url.strip_prefix(served.as_str()) {
        Some("") => true,
        Some(rest) => served.ends_with(['/', ':']) && !rest.contains("..") && !rest.contains('%'),
        None => false,
    };
    if own.workers.serve.iter().any(is_served) {
        return Ok(url.to_owned());
    }
    let is_safe = |folder: &PathBuf| {
        own.workers.serve.is_empty() && folder.is_dir() && !may_be_written(folder, own, state_dir)
    };
    let folder = folder_in(url).filter(|it| it.is_absolute()).and_then(|it| it.canonicalize().ok());
    let folder = folder.filter(is_safe).and_then(|it| it.into_os_string().into_string().ok());
    folder.ok_or_else(|| Refusal::RemoteNotServed(url.to_owned()))
}

/// Git takes an address for a path unless it has a colon before any slash.
fn folder_in(url: &str) -> Option<&Path> {
    let is_path = !url.split('/').next().unwrap_or(url).contains(':');
    url.strip_prefix("file://").or(is_path.then_some(url)).map(Path::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_takes_only_the_remotes_that_it_serves() {
        let admits = |url, served: &[&str]| {
            let mut own = Config::default();
            own.workers.serve = served.iter().map(|it| it.to_string()).collect();
            admit(url, &own, "/usr/lib".as_ref()).is_ok()
        };
        let served = ["git@example.com:acme/", "https://example.com/one"];
        assert!(admits("git@example.com:acme/app.git", &served));
        assert!(admits("https://example.com/one", &served));
        for url in ["https://example.com/one-more", "git@example.com:acme/../other/app", "/usr"] {
            assert!(!admits(url, &served), "{url}");
        }
        assert!(admits("/usr", &[]));
        for url in ["https://example.com/one", "ext::sh", "--upload-pack=sh", ".", "/usr/lib"] {
            assert!(!admits(url, &[]), "{url}");
        }
        assert_eq!(without_login("https://me:token@example.com/a"), "https://example.com/a");
    }
}
