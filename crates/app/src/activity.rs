//! What each agent is doing, for other processes to show. It is not logged, and decides nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use munjigi_protocol::{Hash, Reason, StepKey};

use crate::RunDir;
use crate::store::{names_in, read_json};

const PREFIX: &str = "doing-";
const INTERVAL: Duration = Duration::from_millis(200);

/// The file for one turn, which is removed when this is dropped.
pub(crate) struct ActivityFile {
    file: PathBuf,
    news: Option<Reason>,
    posted: Instant,
}

impl ActivityFile {
    pub(crate) fn of(run: &RunDir, step: &StepKey) -> Self {
        Self { file: run.activity_file(step), news: None, posted: Instant::now() }
    }

    pub(crate) fn set(&mut self, activity: Reason) {
        self.news = Some(activity);
    }

    pub(crate) fn write_if_due(&mut self) {
        if let Some(news) = self.news.take_if(|_| self.posted.elapsed() > INTERVAL) {
            let _ = fs::write(&self.file, serde_json::json!(news).to_string());
            self.posted = Instant::now();
        }
    }
}

impl Drop for ActivityFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.file);
    }
}

impl RunDir {
    /// What the agent is doing in `step`, if that is a turn that is under way.
    pub fn activity(&self, step: &StepKey) -> Option<Reason> {
        read_json(&self.activity_file(step))
    }

    fn activity_file(&self, step: &StepKey) -> PathBuf {
        self.dir.join(format!("{PREFIX}{}", Hash::of(step.to_string()).short()))
    }
}

/// The files of the turns that are under way in the run whose folder is `dir`.
pub(crate) fn activity_files(dir: &Path) -> Vec<PathBuf> {
    let names = names_in(dir).unwrap_or_default().into_iter();
    names.filter(|name| name.starts_with(PREFIX)).map(|name| dir.join(name)).collect()
}
