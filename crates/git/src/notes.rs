//! Receipts that are kept beside their commits, as git notes.

use std::fs::{self, File};

use munjigi_protocol::ObjectId;

use crate::{Error, Repository};

const NOTES: &str = "refs/notes/munjigi";

impl Repository {
    pub fn add_note(&self, commit: &ObjectId, text: &str) -> Result<(), Error> {
        // Of two notes that are added at once, git keeps only the later.
        let folder = self.common_dir.join("munjigi");
        let path = folder.join("noting");
        let _one_at_a_time = fs::create_dir_all(&folder)
            .and_then(|()| File::create(&path))
            .and_then(|file| file.lock().map(|()| file))
            .map_err(Error::at(&path))?;
        let add = ["notes", "--ref", NOTES, "add", "--force", "--file=-", commit.as_str()];
        self.git.run(add).input(text).uninterrupted().done()
    }

    pub fn note(&self, commit: &ObjectId) -> Result<Option<String>, Error> {
        self.git.run(["notes", "--ref", NOTES, "show", commit.as_str()]).optional()
    }
}
