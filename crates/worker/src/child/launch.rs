//! What a child is started with: its variables, and what it may read and write.

use std::path::{Path, PathBuf};

use munjigi_project::Environment;
use munjigi_protocol::Access;
use munjigi_sandbox::{Launch, Rules};

use crate::child::credentials::GivenCredentials;
use crate::child::scratch::Scratch;
use crate::files::real;
use crate::tree::Tree;
use crate::{Error, Execution};

/// Where a child works.
#[derive(Clone, Copy)]
pub(crate) enum WorkingDir<'a> {
    /// A folder that holds no tree.
    Empty(&'a Path),
    Reading(&'a Tree),
    Writing(&'a Tree),
}

impl<'a> WorkingDir<'a> {
    pub(crate) fn dir(self) -> &'a Path {
        match self {
            Self::Empty(dir) => dir,
            Self::Reading(tree) | Self::Writing(tree) => &tree.dir,
        }
    }

    pub(crate) fn access(self) -> Access {
        match self {
            Self::Empty(_) => Access::Nothing,
            Self::Reading(_) => Access::Read,
            Self::Writing(_) => Access::Write,
        }
    }

    pub(crate) fn written(self) -> Option<&'a Tree> {
        if let Self::Writing(tree) = self { Some(tree) } else { None }
    }
}

/// What one child needs beyond its tree.
#[derive(Default)]
pub(crate) struct Needs {
    pub(crate) writes: Vec<PathBuf>,
    /// Folders of munjigi's that it may write.
    pub(crate) own: Vec<PathBuf>,
    /// These stay readable, and keep their paths, even if they lie in the checkout.
    pub(crate) reads: Vec<PathBuf>,
}

impl Execution<'_> {
    /// A child that has no command yet.
    pub(crate) fn launch<'a>(
        &self,
        place: WorkingDir<'a>,
        scratch: &Scratch,
        needs: &Needs,
        credentials: &GivenCredentials,
    ) -> Result<Launch<'a>, Error> {
        let needed: Vec<_> =
            needs.reads.iter().chain(&credentials.reads).map(|path| real(path)).collect();
        // munjigi's own files may lie in the checkout too, as its binary does while it is developed.
        let mut own = vec![place.dir(), &scratch.private, &self.worker.machine.program];
        let Environment { variables: mut env, caches } = match place {
            WorkingDir::Empty(_) => Environment::default(),
            WorkingDir::Reading(tree) | WorkingDir::Writing(tree) => {
                own.push(&tree.home);
                self.environment_in(tree, place.access(), &needed)?
            }
        };
        let tree = place.written().map(|tree| tree.dir.clone());
        let alone =
            [vec![scratch.open.clone()], caches, needs.own.clone(), Vec::from_iter(tree)].concat();
        let shared = [needs.writes.clone(), scratch.writable()].concat();
        let writable = self.write_policy().writable(&alone, &shared);

        let (scanned, mut closed) = (self.scanned()?, self.closed_paths()?);
        closed.extend(scratch.folders_of_all_children());
        let own = own.into_iter().map(real).collect();
        let mut readable = [own, needed, scanned.readable.clone()].concat();
        // A closed path becomes readable through a folder around it only if the person named that
        // folder.
        let opened = self.opened_by_person();
        closed.retain(|path| !opened.iter().any(|open| path.starts_with(open)));
        readable.extend(opened);
        readable.retain(|path| closed.iter().any(|closed| path.starts_with(closed)));
        env.extend(scratch.environment(place.dir()));
        env.extend(credentials.environment(&scanned.project.credentials().expected_variables));
        env.extend(self.worker.machine.withheld.variables.iter().map(|name| (name.clone(), None)));
        Ok(Launch {
            command: Vec::new(),
            dir: place.dir(),
            env,
            input: Some("/dev/null".as_ref()),
            merge_output: false,
            rules: Some(Rules { writable, closed, readable }),
        })
    }

    fn environment_in(
        &self,
        tree: &Tree,
        access: Access,
        needed: &[PathBuf],
    ) -> Result<Environment, Error> {
        let (mut in_project, failed) = (self.project_tree(tree)?, Error::at(&tree.home));
        in_project.opened.extend_from_slice(needed);
        in_project.link_siblings().map_err(&failed)?;
        if access == Access::Write {
            return in_project.environment(self.dependencies_of(tree)).map_err(failed);
        }
        let mut environment = in_project.reading_environment();
        in_project.stand_in_for_settings(&mut environment).map_err(failed)?;
        Ok(environment)
    }
}
