//! Running the repository's commit hooks, confined.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use munjigi_git::{Repository, fields, lossy};
use munjigi_protocol::Hooked;
use munjigi_protocol::step::RunHooks;
use munjigi_text::{printable, shorten};

use crate::check::diagnosis::Context;
use crate::child::launch::Needs;
use crate::command::Shell;
use crate::files::real;
use crate::{Error, Execution};

pub(crate) const HOOKS: [&str; 3] = ["pre-commit", "prepare-commit-msg", "commit-msg"];
const MESSAGE: &str = ".git/COMMIT_EDITMSG";

impl Execution<'_> {
    pub(crate) fn run_hooks(&self, commit: &RunHooks) -> Result<Hooked, Error> {
        let RunHooks { base, head, message, branch } = commit;
        let (folder, context) = (real(&hooks_folder(self.repository())?), Context::of(base, head));
        let tree = &self.checkout(Some(base), head)?.tree;
        let mut lent = Vec::new();
        let run = || {
            let path = tree.dir.join(MESSAGE);
            fs::write(&path, message).map_err(Error::at(&path))?;
            let hooks = self.lend_hooks(&folder, tree)?;
            lent = hooks.files;
            let env = vec![
                ("MUNJIGI_HOOKS", hooks.folder.into()),
                ("MUNJIGI_BRANCH", self.terms.branch.as_str().into()),
                ("MUNJIGI_BASE", base.id.as_str().into()),
                ("GIT_EDITOR", ":".into()),
            ];
            let needs = Needs { reads: hooks.in_place, ..Needs::default() };
            let shell =
                Shell { env, needs, context: Some(context), ..Shell::of(include_str!("hooks.sh")) };
            self.shell(&shell, tree)
        };
        let result = self.on_clean_checkout(tree, context, None, run)?;
        if !result.exit.passed() || !tree.is_intact() {
            return Ok(Hooked { result, commit: head.clone(), message: message.to_owned() });
        }
        let staged = read_plain(&tree.dir.join(".git/STAGED"));
        let staged: Vec<_> =
            fields(&staged).map(lossy).filter(|file| !lent.contains(file)).collect();
        let commit = self.take_files(tree, head, staged, "Run the commit hooks", branch)?;
        let left = printable(&lossy(&read_plain(&tree.dir.join(MESSAGE))));
        let message =
            if left.trim().is_empty() { message.to_owned() } else { format!("{}\n", left.trim()) };
        Ok(Hooked { result, commit, message })
    }
}

/// Reads a file without following links, since confined code could write the folder and a link
/// there could lead anywhere.
fn read_plain(path: &Path) -> Vec<u8> {
    let is_link = |path: &Path| path.is_symlink();
    let mut bytes = Vec::new();
    if path.is_file() && !path.ancestors().take(2).any(is_link) {
        let _ = File::open(path).and_then(|file| file.take(4 << 20).read_to_end(&mut bytes));
    }
    bytes
}

/// The hooks that a commit in the checkout would run, each with the start of its text.
pub fn commit_hooks(repository: &Repository) -> Result<Vec<(String, String)>, Error> {
    let folder = hooks_folder(repository)?;
    // Husky has a stub for every hook, which runs the file of that name one folder up.
    let scripts = if folder.ends_with("_") { folder.with_file_name("") } else { folder.clone() };
    let is_executable =
        |file: fs::Metadata| file.is_file() && file.permissions().mode() & 0o111 != 0;
    let runs = |name: &&str| {
        fs::metadata(folder.join(name)).is_ok_and(is_executable) && scripts.join(name).exists()
    };
    let text = |name| shorten(&fs::read_to_string(scripts.join(name)).unwrap_or_default(), 8000);
    Ok(HOOKS.into_iter().filter(runs).map(|name| (name.to_owned(), text(name))).collect())
}

/// The person's own folder of hooks, which no agent can have written.
fn hooks_folder(repository: &Repository) -> Result<PathBuf, Error> {
    // The last value of the setting is munjigi's own, which turns hooks off.
    let list = ["config", "-z", "--type=path", "--get-all", "core.hooksPath"];
    let configured = repository.git.run(list).names()?.into_iter().nth_back(1);
    Ok(configured.map_or(repository.common_dir.join("hooks"), |path| repository.root.join(path)))
}
