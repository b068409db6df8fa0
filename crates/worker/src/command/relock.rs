//! Regenerating a lock file that two slices have changed.

use munjigi_protocol::step::Relock;
use munjigi_protocol::{Exit, Relocked};

use crate::command::Shell;
use crate::{Error, Execution};

impl Execution<'_> {
    /// Regenerates the lock file. The set-up command is not run first, since it may refuse a lock
    /// file that is out of date.
    pub(crate) fn run_relock(&self, relock: &Relock) -> Result<Relocked, Error> {
        let Relock { file, command, commit, branch } = relock;
        let tree = &self.checkout(None, commit)?.tree;
        self.make_bare(tree, commit)?;
        let folder = file.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let line = format!("cd \"./$MUNJIGI_FOLDER\" && {command}");
        let env = vec![("MUNJIGI_FOLDER", folder.into())];
        let shell = Shell { env, installs: true, ..Shell::of(&line) };
        let mut result = self.shell(&shell, tree)?;
        if !tree.is_intact() {
            result.exit = Exit::Code(1);
        }
        if !result.exit.passed() {
            return Ok(Relocked { result, commit: commit.clone() });
        }
        let paths = vec![file.clone()];
        let commit = self.take_files(tree, commit, paths, "Regenerate a lock file", branch)?;
        Ok(Relocked { result, commit })
    }
}
