//! Pushing, and opening and merging a pull request. Each first looks whether it has happened.
//!
//! These run as the person, with their credentials and their pre-push hook, and so unconfined.

mod comments;
mod merge;
mod refusal;

use std::fs;

use munjigi_git::forge::{self, Forge, text};
use munjigi_protocol::{Act, Publication, Published, Reason};
use munjigi_text::shorten;
use serde_json::{Value, json};

use crate::child::Streams;
use crate::child::credentials::GivenCredentials;
use crate::child::launch::{Needs, WorkingDir};
use crate::child::scratch::Scratch;
use crate::publish::refusal::Refusal;
use crate::{Error, Execution};

enum PublishError {
    Refused(Reason),
    Failed(Error),
}

impl<E: Into<Error>> From<E> for PublishError {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl PublishError {
    /// Whether GitHub refused, and its reply has these words.
    fn says(&self, words: &str) -> bool {
        matches!(self, Self::Refused(Reason::Verbatim(why)) if why.contains(words))
    }
}

fn refuse<T>(why: impl Into<Reason>) -> Result<T, PublishError> {
    Err(PublishError::Refused(why.into()))
}

/// One publication being carried out. Each way to publish gives the address of the result.
struct Publisher<'a> {
    execution: &'a Execution<'a>,
    publication: &'a Publication,
    forge: Forge<'a>,
}

impl Execution<'_> {
    pub(crate) fn publish(&self, publication: &Publication) -> Result<Published, Error> {
        let forge = Forge { repository: self.repository(), remote: Some(&publication.remote) };
        let publisher = Publisher { execution: self, publication, forge };
        let done = match &publication.act {
            Act::Push { .. } => publisher.push(),
            Act::PullRequest { into, title, body } => {
                publisher.open_pull_request(into, title, body)
            }
            Act::Merge { url, into, base } => publisher.merge(url, into, base),
            Act::Comments { pull_request, comments } => publisher.review(*pull_request, comments),
        };
        match done {
            Ok(place) => Ok(Published::At(place)),
            Err(PublishError::Refused(why)) => {
                Ok(Published::Refused(why.map_verbatim(&|said| shorten(said.trim(), 4000))))
            }
            Err(PublishError::Failed(error)) => Err(error),
        }
    }
}

impl Publisher<'_> {
    fn push(&self) -> Result<String, PublishError> {
        let Publication { remote, branch, commit, .. } = self.publication;
        let now = self.forge.repository.remote(&self.execution.terms.branch, Some(&remote.name))?;
        if now.as_ref() != Some(remote) {
            return refuse(Refusal::RemoteChanged { name: &remote.name, url: &remote.url });
        }
        if self.remote_tip(branch)? != commit.as_str() {
            let push = ["git", "push", "--no-follow-tags", "--recurse-submodules=no", "--"];
            let refspec = format!("{commit}:refs/heads/{branch}");
            self.as_the_person(&[&push[..], &[&remote.name, &refspec]].concat(), "")?;
        }
        Ok(remote.url.clone())
    }

    fn open_pull_request(
        &self,
        into: &str,
        title: &str,
        body: &str,
    ) -> Result<String, PublishError> {
        let branch = &self.publication.branch;
        let earlier = self.get(&format!("pulls?state=all&head={}:{branch}", self.forge.owner()))?;
        if let Some(url) = earlier[0]["html_url"].as_str() {
            return Ok(url.to_owned());
        }
        let request = json!({"head": branch, "base": into, "title": title, "body": body});
        Ok(text(&self.api("POST", "pulls", &request)?["html_url"]))
    }

    /// The commit that `branch` is at on the remote, or an empty text if there is no such branch.
    fn remote_tip(&self, branch: &str) -> Result<String, PublishError> {
        let (remote, name) = (&self.publication.remote.name, format!("refs/heads/{branch}"));
        // Given only the remote's name, git would ask its fetch URL, which may differ from its push
        // URL.
        let git = &self.forge.repository.git;
        let url = |flag| git.run(["remote", "get-url"]).args(flag).args(["--", remote]).text();
        let pushed_to = url(Some("--push"))?;
        let place = if pushed_to == url(None)? { remote } else { &pushed_to };
        let found = self.as_the_person(&["git", "ls-remote", "--", place, &name], "")?;
        let mut refs = found.lines().filter_map(|line| line.split_once('\t'));
        Ok(refs.find(|(_, other)| *other == name).map_or("", |(id, _)| id).to_owned())
    }

    fn get(&self, path: &str) -> Result<Value, PublishError> {
        self.api("GET", path, &Value::Null)
    }

    /// Null if the server, its plan or the person's token has no such thing to show.
    fn get_if_offered(&self, path: &str) -> Result<Value, PublishError> {
        match self.get(path) {
            Err(error) if error.says("(HTTP 404)") || error.says("(HTTP 403)") => Ok(Value::Null),
            reply => reply,
        }
    }

    fn api(&self, method: &str, path: &str, body: &Value) -> Result<Value, PublishError> {
        let reply = self.as_the_person(&self.forge.command(method, path), &body.to_string())?;
        serde_json::from_str(&reply).or_else(|error| refuse(Refusal::NoJson(error)))
    }

    fn as_the_person(
        &self,
        command: &[impl AsRef<str>],
        input: &str,
    ) -> Result<String, PublishError> {
        let (execution, scratch) = (self.execution, Scratch::new()?);
        let file = scratch.private.join("input");
        fs::write(&file, input).map_err(Error::at(&file))?;
        let (checkout, nothing_withheld) =
            (WorkingDir::Empty(&self.forge.repository.root), GivenCredentials::default());
        let mut launch =
            execution.launch(checkout, &scratch, &Needs::default(), &nothing_withheld)?;
        launch.command = command.iter().map(|word| word.as_ref().into()).collect();
        forge::QUIET.into_iter().for_each(|name| launch.set(name, "1"));
        launch.set("GIT_TERMINAL_PROMPT", "0");
        (launch.input, launch.rules) = (Some(file.as_path()), None);
        let (seconds, mut reply) = (execution.config().limits.check_seconds, Streams::new(4 << 20));
        match execution.watch(launch, Some(seconds), &mut reply)?.exit {
            Some(0) => Ok(reply.stdout.into_text()),
            Some(_) => {
                refuse(Reason::Verbatim(reply.stderr.into_text() + &reply.stdout.into_text()))
            }
            None => refuse(Refusal::NoReply(seconds.get())),
        }
    }
}
