//! A request that the person writes in an editor. The file stays until a run starts from it, so a
//! start that is refused loses nothing.

use std::fs;
use std::path::PathBuf;

use crate::store::write_whole;
use crate::{App, Failure, input};

/// Starts the line that tells the person what to do. `#` would take their Markdown headings too.
const GUIDANCE: &str = "<!-- munjigi:";

pub struct Draft {
    pub path: PathBuf,
}

impl Draft {
    pub fn request(&self) -> Result<String, Failure> {
        let text = input::decode(&input::read_file(&self.path)?, &self.path.to_string_lossy())?;
        let own = Vec::from_iter(text.lines().filter(|line| !line.starts_with(GUIDANCE)));
        Ok(own.join("\n").trim().to_owned())
    }
}

impl App {
    /// The draft that was left last time, or else a new one.
    pub fn draft(&self, guidance: &str) -> Result<Draft, Failure> {
        let draft = self.draft_file();
        if !draft.path.exists() {
            self.store.make_private()?;
            write_whole(&draft.path, &format!("\n\n{GUIDANCE} {guidance} -->\n"))?;
        }
        Ok(draft)
    }

    /// Removes the draft, if `request` is its text.
    pub(super) fn discard_draft(&self, request: &str) {
        let draft = self.draft_file();
        if draft.request().is_ok_and(|text| text == request) {
            let _ = fs::remove_file(draft.path);
        }
    }

    fn draft_file(&self) -> Draft {
        Draft { path: self.store.repository.common_dir.join("munjigi/request.md") }
    }
}
