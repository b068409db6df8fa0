//! Changing a tree in which the person has been working. It is never reset or cleaned, since
//! whatever is there may be theirs.

use munjigi_git::{Error, scratch_dir};
use munjigi_protocol::ObjectId;

use super::{Ignored, Known, Tree};
use crate::files::entries;

impl Tree {
    /// Rewrites the files that differ between `staged`, which is what the index holds, and `wanted`.
    /// Where `wanted` differs from `start`, the files then count as edited.
    pub(crate) fn move_files(
        &self,
        staged: &ObjectId,
        wanted: &ObjectId,
        start: &ObjectId,
    ) -> Result<(), Error> {
        let edited = self.edited_submodules()?;
        *self.known.lock() = Known::default();
        self.git.run(["read-tree", "--reset", "-u", staged.as_str(), wanted.as_str()]).done()?;
        self.note_false_changes()?;
        self.git.run(["read-tree", "--reset", start.as_str()]).done()?;
        for (path, commit, submodule) in self.submodules()? {
            if !edited.contains(&path) {
                submodule.reset_to(&commit, None, Ignored::Keep, &["*".to_owned()])?;
            }
        }
        Ok(())
    }

    /// Puts the clone's HEAD and index at `base`, so that git and an editor show the rest as
    /// uncommitted. New files are noted as `git add -N` does, or `git diff` would leave them out.
    pub(crate) fn show_against(&self, base: &ObjectId) -> Result<(), Error> {
        let scratch = scratch_dir()?;
        let copy = self.with_index_in(scratch.path())?;
        copy.git.run(["reset", "-q", "-N", base.as_str(), "--", "."]).done()?;
        copy.write_clone(base)
    }

    /// Whether the person has a stash or a branch of their own in the clone. The refs that munjigi
    /// gives it are packed, and its HEAD is on a branch in a folder.
    pub(crate) fn has_own_refs(&self) -> bool {
        let refs = self.dir.join(".git/refs");
        refs.join("stash").exists()
            || entries(&refs.join("heads")).any(|it| !it.ends_with("munjigi"))
    }
}
