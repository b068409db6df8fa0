//! A change as the person asks to see it: as a patch for a program, or in their own viewer.

use std::process::Command;

use munjigi_protocol::{Commit, ObjectId};

use crate::{Error, LOCATION_VARIABLES, Repository};

#[derive(Clone, Copy)]
pub enum Viewer {
    /// `git diff`, with the person's pager and external diff program.
    Pager,
    /// `git difftool`.
    Tool,
}

impl Repository {
    /// Gives `each` the pieces of a patch that `git apply` takes, whatever the person's settings.
    /// Its paths are within `folder`, if there is one.
    pub fn stream_patch(
        &self,
        [from, to]: [&Commit; 2],
        folder: Option<&str>,
        each: impl FnMut(&[u8]),
    ) -> Result<(), Error> {
        let diff = ["diff-tree", "-r", "--binary", "--find-renames", "--ignore-submodules=none"];
        let ends = [from.id.as_str(), to.id.as_str()];
        self.git.run(diff).args(prefixes(folder)).args(ends).stream(each)
    }

    /// Unlike munjigi's other calls of git, this has all of the person's settings, and their terminal.
    pub fn viewer(
        &self,
        viewer: Viewer,
        [from, to]: [&Commit; 2],
        folder: Option<&str>,
    ) -> Command {
        let mut git = Command::new("git");
        git.current_dir(&self.root).arg(match viewer {
            Viewer::Pager => "diff",
            Viewer::Tool => "difftool",
        });
        git.args(prefixes(folder)).args([from.id.as_str(), to.id.as_str(), "--"]);
        for name in LOCATION_VARIABLES {
            git.env_remove(name);
        }
        git
    }

    /// The tip of a branch below `prefix` whose last commit has this subject.
    pub fn tip_with_subject(&self, prefix: &str, subject: &str) -> Result<Option<ObjectId>, Error> {
        let tips = self.branches_with(prefix, "%(objectname) %(subject)")?;
        let mut tips = tips.iter().filter_map(|(_, rest)| rest.split_once(' '));
        Ok(tips.find(|(_, found)| *found == subject).map(|(id, _)| ObjectId::new(id)))
    }
}

fn prefixes(folder: Option<&str>) -> impl Iterator<Item = String> {
    folder
        .into_iter()
        .flat_map(|it| [format!("--src-prefix=a/{it}/"), format!("--dst-prefix=b/{it}/")])
}
