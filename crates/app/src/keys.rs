//! Finding the keys that must stay out of what a run records and sends.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{env, fs};

use munjigi_agents::{credential_variables, stored_settings};
use munjigi_durable::read_plain_file;
use munjigi_policy::{Scrubber, is_secret, is_secret_name, settings_in};
use munjigi_protocol::config::{Config, Project};
use munjigi_protocol::{Job, Size, Task};

use crate::{Repository, Store, Summary};

/// The most folders searched in a checkout, from its root down, so that a huge one starts quickly.
const FOLDERS: usize = 1000;
/// These hold other people's code, or what was built.
const FOREIGN_FOLDERS: [&str; 6] =
    ["node_modules", "vendor", "target", "venv", "dist", "__pycache__"];

impl Store {
    /// The scrubber for a run that has begun.
    pub(crate) fn keys_of(&self, summary: &Summary) -> Scrubber {
        scrubber(&self.repository, &summary.job, &summary.config)
    }
}

/// The scrubber for `job`. It spares keys that were committed before the change, as test data.
pub fn scrubber(repository: &Repository, job: &Job, config: &Config) -> Scrubber {
    let before = if let Task::Review(review) = &job.task { &review.from } else { &job.base };
    let mut checkouts = vec![(repository.root.clone(), &config.project, before.id.to_string())];
    let others = job.route.checkouts.iter();
    checkouts.extend(others.map(|it| (it.root.clone(), &it.project, it.base.id.to_string())));
    of_checkouts(checkouts)
}

/// The scrubber for what is shown of `repository` while there is no run.
pub(crate) fn scrubber_at_head(repository: &Repository, config: &Config) -> Scrubber {
    of_checkouts(vec![(repository.root.clone(), &config.project, "HEAD".to_owned())])
}

/// Each checkout is a root, with its settings and a commit.
fn of_checkouts(checkouts: Vec<(PathBuf, &Project, String)>) -> Scrubber {
    let credentials = credential_variables();
    let variables = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let mut own = Vec::from_iter(variables.chain(stored_settings()));
    let mut in_projects = Vec::new();
    for (root, project, _) in &checkouts {
        let copied = project.copy.iter().map(|path| root.join(path.as_str()));
        let copied = copied
            .flat_map(|path| if path.is_dir() { files_in(&path, |_| true) } else { vec![path] });
        let files = files_in(root, is_environment_file).into_iter().chain(copied);
        in_projects.extend(files.flat_map(|file| settings_of(&file)));
    }
    // A setting such as `SIGNING_KEY` often names a file.
    let is_file = |value: &str| {
        let exists = || checkouts.iter().any(|(root, ..)| root.join(value).exists());
        value.starts_with("~/") || value.starts_with("./") || (value.contains('/') && exists())
    };
    for settings in [&mut own, &mut in_projects] {
        settings.retain(|(name, value)| {
            !((is_secret_name(name) || credentials.contains(name)) && is_file(value))
        });
    }
    let commits = Vec::from_iter(checkouts.into_iter().map(|(root, _, commit)| (root, commit)));
    Scrubber::knowing(own, in_projects, &credentials).sparing(Box::new(move |texts, after| {
        let search =
            |(root, commit): &(PathBuf, String)| Repository::lines_with(root, commit, texts, after);
        commits.iter().flat_map(search).collect()
    }))
}

fn is_environment_file(name: &str) -> bool {
    (name.contains(".env") || name == ".dev.vars") && is_secret(name)
}

fn files_in(root: &Path, is_wanted: fn(&str) -> bool) -> Vec<PathBuf> {
    let (mut pending, mut files) = (VecDeque::from([root.to_owned()]), Vec::new());
    for _ in 0..FOLDERS {
        let Some(folder) = pending.pop_front() else { break };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.extend(is_wanted(&name).then(|| entry.path()));
            } else if name != ".git" && !is_foreign(&name) {
                pending.push_back(entry.path());
            }
        }
    }
    files.truncate(FOLDERS);
    files
}

fn is_foreign(folder: &str) -> bool {
    FOREIGN_FOLDERS.contains(&folder) || (folder.starts_with('.') && folder != ".devcontainer")
}

fn settings_of(file: &Path) -> Vec<(String, String)> {
    let bytes = read_plain_file(file, Size::INPUT).unwrap_or_default();
    let (name, text) =
        (file.file_name().unwrap_or_default().to_string_lossy(), String::from_utf8_lossy(&bytes));
    // A file such as `id_rsa` or Rails's `master.key` holds a key and no setting.
    let is_bare =
        text.trim_start().starts_with("-----") || !text.trim().contains(['\n', ' ', '=', '{']);
    if is_bare { vec![(name.into_owned(), text.trim().to_owned())] } else { settings_in(&bytes) }
}
