//! The repository's remotes, as its configuration has them.

use std::process::{Command, Stdio};

use munjigi_protocol::{Commit, Remote};

use crate::{Error, Repository, lossy};

/// The settings under `branch` and `remote`.
pub struct Remotes(String);

impl Repository {
    pub fn remotes(&self) -> Result<Remotes, Error> {
        let list = ["config", "-z", "--get-regexp", r"^(branch|remote)\."];
        Ok(Remotes(self.git.run(list).optional()?.unwrap_or_default()))
    }

    /// The remote that is `named`, or else the one that `branch` is pushed to.
    pub fn remote(&self, branch: &str, named: Option<&str>) -> Result<Option<Remote>, Error> {
        let remotes = self.remotes()?;
        let keys = [
            format!("branch.{branch}.pushremote"),
            "remote.pushdefault".into(),
            format!("branch.{branch}.remote"),
        ];
        let configured = keys.iter().find_map(|key| remotes.get(key).filter(|name| *name != "."));
        Ok(remotes.named(named.or(configured).unwrap_or("origin")))
    }

    /// Goes through a push of `commit` up to where something would be sent. As in a run, neither
    /// git nor ssh may ask at the terminal.
    pub(crate) fn try_pushing(&self, remote: &Remote, commit: &Commit) -> Result<(), Error> {
        let push = ["push", "--dry-run", "--no-follow-tags", "--recurse-submodules=no", "--"];
        let refspec = format!("+{}:refs/heads/munjigi/trial", commit.id);
        let call = self.git.run(push).args([&remote.name, &refspec]);
        call.env("SSH_ASKPASS_REQUIRE", "force").done()
    }
}

impl Remotes {
    /// Git lists a setting's own name in lower case, and the last value counts.
    fn get(&self, key: &str) -> Option<&str> {
        self.0.rsplit('\0').find_map(|entry| entry.strip_prefix(key)?.strip_prefix('\n'))
    }

    /// Each branch or remote that has the setting `key`, with its value.
    fn with<'a>(&'a self, section: &'a str, key: &'a str) -> impl Iterator<Item = [&'a str; 2]> {
        self.0.split('\0').filter_map(move |entry| {
            let (name, value) = entry.strip_prefix(section)?.split_once('\n')?;
            Some([name.strip_prefix('.')?.strip_suffix(key)?.strip_suffix('.')?, value])
        })
    }

    /// Git takes a URL wherever it takes a name, and `gh pr checkout` writes one for a fork.
    fn named(&self, name: &str) -> Option<Remote> {
        let url = |key| self.get(&format!("remote.{name}.{key}"));
        match url("pushurl").or(url("url")) {
            Some(url) => Some(Remote::new(name, url)),
            None => name.contains(':').then(|| Remote::unnamed(name)),
        }
    }

    /// Each remote, with the URL that it is fetched from.
    pub(crate) fn all(&self) -> impl Iterator<Item = Remote> {
        self.with("remote", "url").map(|[name, url]| Remote::new(name, url))
    }

    /// The `owner/name` that `gh repo set-default` has chosen.
    pub(crate) fn default_of_gh(&self) -> Option<String> {
        match self.with("remote", "gh-resolved").next()? {
            [remote, "base"] => Some(self.all().find(|it| it.name == remote)?.address()?.1.into()),
            [_, name] => Some(name.to_owned()),
        }
    }

    /// The local branch that follows pull request `number`, which comes from `branch` in the
    /// repository called `source`. `gh pr checkout` may have given it another name.
    pub fn branch_of_pull(&self, number: u64, source: &str, branch: &str) -> String {
        let follows = |[local, followed]: &[&str; 2]| {
            let remote = self.get(&format!("branch.{local}.remote")).and_then(|it| self.named(it));
            *followed == format!("refs/pull/{number}/head")
                || followed.strip_prefix("refs/heads/") == Some(branch)
                    && remote.is_some_and(|it| it.is_called(source))
        };
        let found = self.with("branch", "merge").filter(follows).map(|[local, _]| local);
        found.min_by_key(|local| *local != branch).unwrap_or(branch).to_owned()
    }
}

/// The machine that `host`, in the URL of `remote`, stands for in the SSH configuration.
pub(crate) fn real_host(remote: &Remote, host: &str) -> String {
    let is_ssh = remote.url.split_once("://").is_none_or(|(scheme, _)| scheme.contains("ssh"));
    // People send this one through proxies and tunnels, and it is still GitHub.
    if !is_ssh || host == "github.com" {
        return host.to_owned();
    }
    let output = Command::new("ssh").args(["-G", "--", host]).stdin(Stdio::null()).output();
    let settings = output.map(|it| lossy(&it.stdout)).unwrap_or_default();
    settings.lines().find_map(|line| line.strip_prefix("hostname ")).unwrap_or(host).to_owned()
}
