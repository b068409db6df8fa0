//! What a supervisor is told to start, and how that crosses the pipe to it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::{array, env};

use crate::Rules;

/// What to start. The environment is munjigi's own, changed by `env`.
pub struct Launch<'a> {
    pub command: Vec<OsString>,
    pub dir: &'a Path,
    /// A value of `None` removes the variable, unless that is `PATH`.
    pub env: BTreeMap<String, Option<OsString>>,
    /// The file that is the child's standard input. With `None` it reads what it is told.
    pub input: Option<&'a Path>,
    /// Sends standard error to standard output, which keeps the two in order.
    pub merge_output: bool,
    /// `None` does not confine it.
    pub rules: Option<Rules>,
}

/// A [`Launch`] as the supervisor has it, with the child's whole environment.
pub(crate) struct Received {
    pub(crate) command: Vec<OsString>,
    pub(crate) dir: OsString,
    pub(crate) env: Vec<[OsString; 2]>,
    pub(crate) input: Option<OsString>,
    pub(crate) merge_output: bool,
    pub(crate) rules: Option<Rules>,
}

impl Launch<'_> {
    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.env.insert(name.to_owned(), Some(value.into()));
    }

    /// Two flags, then lists of words. Each list and each word has its length before it.
    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        self.set("PWD", self.dir);
        let is_changed = |name: &OsStr| name.to_str().is_some_and(|it| self.env.contains_key(it));
        let inherited = env::vars_os().filter(|(name, _)| !is_changed(name));
        let changed = self.env.iter().filter_map(|(name, it)| Some((name.into(), it.clone()?)));
        let env = Vec::from_iter(inherited.chain(changed).flat_map(<[OsString; 2]>::from));

        let mut bytes = vec![self.merge_output.into(), self.rules.is_some().into()];
        let Rules { writable, closed, readable } = self.rules.unwrap_or_default();
        let places = Vec::from_iter([self.dir].into_iter().chain(self.input).map(PathBuf::from));
        let paths = [places, writable, closed, readable];
        let paths = paths.map(|list| Vec::from_iter(list.into_iter().map(OsString::from)));
        for list in [self.command, env].into_iter().chain(paths) {
            bytes.extend(list.len().to_ne_bytes());
            for word in list {
                bytes.extend(word.len().to_ne_bytes());
                bytes.extend(word.as_bytes());
            }
        }
        bytes
    }
}

impl Received {
    pub(crate) fn read(pipe: &mut impl Read) -> io::Result<Self> {
        let [merge_output, is_confined] = read_array(pipe)?.map(|flag| flag != 0);
        let [command, env, places, writable, closed, readable] = array::from_fn(|_| list(pipe));
        let paths = |list: Vec<OsString>| list.into_iter().map(PathBuf::from).collect();
        let (writable, closed, readable) = (paths(writable?), paths(closed?), paths(readable?));
        let mut places = places?.into_iter();
        Ok(Self {
            command: command?,
            dir: places.next().unwrap_or_default(),
            env: env?.as_chunks().0.to_vec(),
            input: places.next(),
            merge_output,
            rules: is_confined.then_some(Rules { writable, closed, readable }),
        })
    }
}

fn list(pipe: &mut impl Read) -> io::Result<Vec<OsString>> {
    let count = usize::from_ne_bytes(read_array(pipe)?);
    let word = |_| {
        let mut word = vec![0; usize::from_ne_bytes(read_array(pipe)?)];
        pipe.read_exact(&mut word).map(|()| OsString::from_vec(word))
    };
    (0..count).map(word).collect()
}

fn read_array<const N: usize>(pipe: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    pipe.read_exact(&mut bytes).map(|()| bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_launch_crosses_the_pipe_whole_or_not_at_all() {
        let command = vec!["sh".into(), "".into(), OsString::from_vec(vec![0xff, 0, b'\n'])];
        let rules = Some(Rules { closed: vec!["/closed".into()], ..Rules::default() });
        let env = [("CARGO_MANIFEST_DIR".to_owned(), None), ("ADDED".to_owned(), Some("1".into()))]
            .into();
        let (dir, input) = ("/tree".as_ref(), None);
        let launch = Launch {
            command: command.clone(),
            dir,
            env,
            input,
            merge_output: true,
            rules: rules.clone(),
        };
        let bytes = launch.into_bytes();

        let received = Received::read(&mut &bytes[..]).unwrap();
        let value = |name: &str| received.env.iter().find(|it| it[0] == name)?[1].to_str();
        assert_eq!(
            ["CARGO_MANIFEST_DIR", "ADDED", "PWD"].map(value),
            [None, Some("1"), Some("/tree")]
        );
        assert_eq!((received.command, received.rules, received.input), (command, rules, None));
        assert!(Received::read(&mut &bytes[..bytes.len() - 1]).is_err());
    }
}
