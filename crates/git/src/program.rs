//! The `git` program, without hooks and without anything that an agent could have configured.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, panic, thread};

use munjigi_protocol::ObjectId;
use munjigi_sandbox::Capture;
use rustix::process::{Pid, setpriority_process};
use tempfile::TempDir;

use crate::{Error, Repository};

/// Variables that would point git, munjigi's or an agent's, at another repository.
pub const LOCATION_VARIABLES: [&str; 7] = [
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_PREFIX",
];

/// The least exit code with which git says that it could not do what it was asked.
const FATAL: i32 = 128;
/// At the highest, a busy machine would starve a git whose result is wanted by now.
const BACKGROUND_NICENESS: i32 = 10;

pub(crate) const OWN_EMAIL: &str = "munjigi@localhost";

const ALWAYS: [&str; 6] = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "gc.auto=0",
    "maintenance.auto=false",
    "submodule.recurse=false",
];

/// Settings for munjigi's own indexes. Those that suit the person's checkout could hide a change in
/// a tree.
const OWN_INDEX: [&str; 10] = [
    "core.sparseCheckout=false",
    "index.sparse=false",
    "core.splitIndex=false",
    "core.untrackedCache=false",
    "core.ignoreStat=false",
    "core.trustCtime=true",
    "core.checkStat=default",
    "core.fileMode=true",
    "core.symlinks=true",
    "core.safecrlf=false",
];

/// Where git runs.
#[derive(Clone, Debug, Default)]
pub struct Git {
    dir: PathBuf,
    env: Vec<(&'static str, OsString)>,
    settings: &'static [&'static str],
    /// Settings that take the place of the person's filters.
    filters: Vec<OsString>,
    /// The lock that a run's child processes share.
    pub(crate) children: Option<PathBuf>,
}

impl Git {
    /// Runs git in `dir` with the person's own settings.
    pub fn at(dir: &Path) -> Self {
        Self { dir: dir.to_owned(), ..Self::default() }
    }

    /// Runs git on the files in `tree`, with munjigi's `index`. Any `.git` in `tree` is ignored.
    pub fn on_tree(source: &Repository, tree: &Path, index: &Path) -> Self {
        let git_dir = source.common_dir.as_path();
        let env = [("GIT_DIR", git_dir), ("GIT_WORK_TREE", tree), ("GIT_INDEX_FILE", index)];
        Self {
            dir: tree.to_owned(),
            env: env.map(|(name, path)| (name, path.into())).into(),
            settings: &OWN_INDEX,
            filters: source.filters_run_in_checkout(),
            children: source.git.children.clone(),
        }
    }

    /// Runs git on the person's files, with their settings for modes and links, but with another
    /// index.
    pub(crate) fn with_index(&self, index: &Path) -> Self {
        let settings =
            &["core.sparseCheckout=false", "index.sparse=false", "core.splitIndex=false"];
        Self { env: vec![("GIT_INDEX_FILE", index.into())], settings, ..self.clone() }
    }

    pub(crate) fn with_settings(self, settings: &'static [&'static str]) -> Self {
        Self { settings, ..self }
    }

    pub fn run(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Call {
        let mut command = Command::new("git");
        let settings = ALWAYS.iter().chain(self.settings).map(OsStr::new);
        for setting in settings.chain(self.filters.iter().map(OsString::as_os_str)) {
            command.arg("-c").arg(setting);
        }
        for name in LOCATION_VARIABLES {
            command.env_remove(name);
        }
        command.stdin(Stdio::null()).current_dir(&self.dir).envs(self.env.clone());
        // These would change what munjigi's own pathspecs mean.
        for kind in ["LITERAL", "GLOB", "NOGLOB", "ICASE"] {
            command.env_remove(format!("GIT_{kind}_PATHSPECS"));
        }
        // Without this, `status` would rewrite the person's index.
        command.env("GIT_OPTIONAL_LOCKS", "0").env("GIT_TERMINAL_PROMPT", "0");
        let before = command.get_args().len();
        command.args(arguments);
        let name = command.get_args().nth(before).unwrap_or_default().display().to_string();
        let children = self.children.clone();
        Call { command, name, input: Vec::new(), children, is_in_background: false }
    }
}

#[must_use]
pub struct Call {
    command: Command,
    name: String,
    input: Vec<u8>,
    children: Option<PathBuf>,
    is_in_background: bool,
}

impl Call {
    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    pub(crate) fn env(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn input(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.input = bytes.into();
        self
    }

    /// Commits as munjigi. Work in progress must not need the person's identity, or pass for their
    /// commit.
    pub fn by_munjigi(mut self) -> Self {
        for who in ["AUTHOR", "COMMITTER"] {
            self.command.env(format!("GIT_{who}_NAME"), "munjigi");
            self.command.env(format!("GIT_{who}_EMAIL"), OWN_EMAIL);
        }
        self
    }

    pub(crate) fn dated(mut self, date: &str) -> Self {
        self.command.env("GIT_AUTHOR_DATE", date).env("GIT_COMMITTER_DATE", date);
        self
    }

    /// Keeps Ctrl-C from stopping git half-way through the person's files.
    pub fn uninterrupted(mut self) -> Self {
        self.command.process_group(0);
        self
    }

    /// Has git give way to other work. It is for a result that nothing waits for yet.
    pub fn in_background(self) -> Self {
        Self { is_in_background: true, ..self }
    }

    pub fn bytes(self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.stream(|piece| bytes.extend(piece))?;
        Ok(bytes)
    }

    /// The start and end of output that may be of any size.
    pub fn capped(self, limit: usize) -> Result<Vec<u8>, Error> {
        let mut capture = Capture::new(limit);
        self.stream(|piece| capture.push(piece))?;
        Ok(capture.into_bytes())
    }

    /// The output without its final line feed.
    pub fn text(self) -> Result<String, Error> {
        self.bytes().map(|bytes| without_line_feed(&bytes))
    }

    pub fn id(self) -> Result<ObjectId, Error> {
        self.text().map(ObjectId::new)
    }

    /// The names that a command lists with `-z`, as text.
    pub fn names(self) -> Result<Vec<String>, Error> {
        Ok(fields(&self.bytes()?).map(lossy).collect())
    }

    pub fn done(self) -> Result<(), Error> {
        self.stream(|_| {})
    }

    /// Runs a command whose `input` is worked out while git starts.
    pub fn feed(mut self, input: impl FnOnce() -> Result<Vec<u8>, Error>) -> Result<(), Error> {
        let (theirs, mut ours) = io::pipe().map_err(Error::NoGit)?;
        self.command.stdin(theirs);
        // If git has stopped reading, its own error says why.
        let (done, fed) =
            side_by_side(|| self.done(), move || input().map(|bytes| drop(ours.write_all(&bytes))));
        fed.and(done)
    }

    /// The command's output if it succeeds, and `None` if it exits with a low code, as in `answer`.
    pub fn optional(self) -> Result<Option<String>, Error> {
        let mut bytes = Vec::new();
        let is_yes = self.answer(|piece| bytes.extend(piece))?;
        Ok(is_yes.then(|| without_line_feed(&bytes)))
    }

    /// Runs a command that answers yes or no by its exit code. Its standard error is ignored, since
    /// git may warn there of an old setting whatever the answer.
    pub(crate) fn answer(self, each: impl FnMut(&[u8])) -> Result<bool, Error> {
        match self.finish(each)? {
            None => Ok(true),
            Some((code, _)) if code < FATAL => Ok(false),
            Some((_, error)) => Err(error),
        }
    }

    pub fn stream(self, each: impl FnMut(&[u8])) -> Result<(), Error> {
        self.finish(each)?.map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Leaves git running, with pipes for its input and output. Also gives the file of its errors.
    pub(crate) fn start(mut self) -> Result<(Child, File), Error> {
        let errors = self.error_file()?;
        self.command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let git = errors.try_clone().and_then(|errors| self.command.stderr(errors).spawn());
        Ok((git.map_err(Error::NoGit)?, errors))
    }

    /// The file for git's standard error. It holds a share of the children's lock, so that `resume`
    /// waits for a git that outlived a killed munjigi.
    fn error_file(&self) -> Result<File, Error> {
        let Some(children) = &self.children else { return scratch_file(&[]) };
        let file = File::options().read(true).append(true).create(true).open(children);
        file.and_then(|file| file.lock_shared().map(|()| file)).map_err(Error::at(children))
    }

    /// Gives the exit code and the error, unless git succeeds. Long input and errors go through
    /// files, so that no pipe can fill up while another is read.
    fn finish(mut self, mut each: impl FnMut(&[u8])) -> Result<Option<(i32, Error)>, Error> {
        let mut errors = self.error_file()?;
        if !self.input.is_empty() {
            self.command.stdin(input_of(&self.input)?);
        }
        let mut run = || -> io::Result<Option<(i32, String)>> {
            let start = errors.seek(SeekFrom::End(0))?;

            self.command.stdout(Stdio::piped()).stderr(errors.try_clone()?);
            let mut child = self.command.spawn()?;
            if self.is_in_background {
                let _ = setpriority_process(Some(Pid::from_child(&child)), BACKGROUND_NICENESS);
            }
            let mut buffer = [0; 16 << 10];
            while let Some(stdout) = &mut child.stdout {
                match stdout.read(&mut buffer) {
                    Ok(0) => break,
                    Ok(count) => each(&buffer[..count]),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Err(error) => return Err(error),
                }
            }
            let status = child.wait()?;
            errors.unlock()?;
            if status.success() {
                return Ok(None);
            }
            // A git that was killed has said nothing about the question that it was asked.
            let code = status.code().ok_or_else(|| io::Error::other(status.to_string()))?;
            Ok(Some((code, complaint(&errors, start)?)))
        };
        let failure = run().map_err(Error::NoGit)?;
        Ok(failure.map(|(code, stderr)| (code, Error::Git { command: self.name, stderr })))
    }
}

/// The beginning of what a program wrote to its error file, from the offset `start`.
pub(crate) fn complaint(mut errors: &File, start: u64) -> io::Result<String> {
    let mut said = Vec::new();
    errors.seek(SeekFrom::Start(start))?;
    errors.take(4000).read_to_end(&mut said)?;
    Ok(lossy(&said).trim().to_owned())
}

fn without_line_feed(output: &[u8]) -> String {
    lossy(output.strip_suffix(b"\n").unwrap_or(output))
}

pub fn scratch_dir() -> Result<TempDir, Error> {
    TempDir::new().map_err(Error::at("the temporary folder".as_ref()))
}

/// Any pipe holds this much without being read.
const PIPE_BYTES: usize = 512;

/// A pipe is much cheaper to make than a file.
fn input_of(bytes: &[u8]) -> Result<Stdio, Error> {
    if bytes.len() > PIPE_BYTES {
        return scratch_file(bytes).map(Stdio::from);
    }
    let (theirs, mut ours) = io::pipe().map_err(Error::NoGit)?;
    ours.write_all(bytes).map(|()| theirs.into()).map_err(Error::NoGit)
}

pub(crate) fn scratch_file(content: &[u8]) -> Result<File, Error> {
    let make = || {
        let mut file = tempfile::tempfile()?;
        file.write_all(content).and_then(|()| file.rewind()).map(|()| file)
    };
    make().map_err(Error::at(&env::temp_dir()))
}

/// Runs two independent pieces of work at once. It is for work that mostly waits for git or the
/// disk.
pub fn side_by_side<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().unwrap_or_else(|bug| panic::resume_unwind(bug)), second)
    })
}

/// The fields of `-z` output.
pub fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|field| !field.is_empty())
}

/// Paths as `-z --stdin` takes them.
pub fn listed(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<u8> {
    let terminated = |path: &Path| [path.as_os_str().as_bytes(), b"\0"].concat();
    paths.into_iter().flat_map(|path| terminated(path.as_ref())).collect()
}

/// A name that git has printed, which need not be UTF-8.
pub fn path_of(bytes: &[u8]) -> &Path {
    OsStr::from_bytes(bytes).as_ref()
}

/// A name as text, for people, agents and the log. A name that is not UTF-8 cannot be found again
/// by this text.
pub fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
