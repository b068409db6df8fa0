//! The worker's own munjigi, which does the work.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::env;
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result, bail};
use munjigi_wire::{Reply, Request, Step, StepId, WorkerId};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{ChildStdin, ChildStdout, Command};
use tokio::sync::{Mutex, watch};

use crate::WorkerOptions;

/// The newest that is known of a step.
#[derive(Clone)]
pub(crate) enum News {
    Progress(Option<Value>),
    Done(Value),
}

/// The process ends, and its steps with it, when this program does.
pub(crate) struct Munjigi {
    pub(crate) id: WorkerId,
    requests: Mutex<ChildStdin>,
    under_way: parking_lot::Mutex<HashMap<StepId, watch::Sender<News>>>,
}

pub(crate) type Replies = Lines<BufReader<ChildStdout>>;

impl Munjigi {
    pub(crate) async fn spawn(options: &WorkerOptions) -> Result<(Self, Replies)> {
        let mut command = Command::new(program()?);
        command.arg("__work");
        if let Some(file) = &options.config {
            command.arg("--config").arg(file);
        }
        command.args(options.name.iter().map(|name| format!("--name={name}")));
        // In a group of its own it does not get Ctrl-C, and so can finish its steps.
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().context("munjigi cannot be started")?;

        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let mut replies = BufReader::new(output).lines();
        let Some(Reply::Ready(id)) = next_reply(&mut replies).await? else {
            bail!("munjigi did not start as a worker");
        };
        Ok((Self { id, requests: input.into(), under_way: Default::default() }, replies))
    }

    pub(crate) async fn start(&self, step: Step) -> Result<watch::Receiver<News>> {
        let (sender, news) = watch::channel(News::Progress(None));
        // A worker that was cut off for a while may be given the step that it is still stopping.
        loop {
            let mut earlier = match self.under_way.lock().entry(step.id.clone()) {
                Entry::Occupied(earlier) => earlier.get().subscribe(),
                Entry::Vacant(vacant) => {
                    vacant.insert(sender);
                    break;
                }
            };
            while earlier.changed().await.is_ok() {}
        }
        self.request(&Request::Start(step)).await?;
        Ok(news)
    }

    pub(crate) async fn request(&self, request: &Request) -> Result<()> {
        let line = serde_json::to_string(request)? + "\n";
        Ok(self.requests.lock().await.write_all(line.as_bytes()).await?)
    }

    /// Hands each reply to its step. It returns only if munjigi has ended.
    pub(crate) async fn listen(&self, mut replies: Replies) -> Result<()> {
        while let Some(reply) = next_reply(&mut replies).await? {
            let mut under_way = self.under_way.lock();
            let (step, news) = match reply {
                Reply::Ready(_) => continue,
                Reply::Progress { id, progress } => {
                    (under_way.get(&id).cloned(), News::Progress(Some(progress)))
                }
                Reply::Done { id, result } => (under_way.remove(&id), News::Done(result)),
            };
            if let Some(step) = step {
                step.send_replace(news);
            }
        }
        bail!("munjigi has ended, and other workers will take over its steps")
    }
}

async fn next_reply(replies: &mut Replies) -> Result<Option<Reply>> {
    let reply = replies.next_line().await?.map(|line| serde_json::from_str(&line));
    reply.transpose().context("munjigi is of another version than munjigi-temporal")
}

/// A service's `PATH` seldom has the folder that the two programs were installed in.
fn program() -> Result<PathBuf> {
    let beside = env::current_exe()?.with_file_name("munjigi");
    which::which("munjigi")
        .or_else(|_| which::which(beside))
        .context("a worker needs munjigi, on PATH or beside munjigi-temporal")
}
