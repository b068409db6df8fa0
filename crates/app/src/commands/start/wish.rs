//! A task that is to start later. What the person asked for is settled when they ask. The commit to
//! start from and the configuration are those of the moment when it starts.

use std::path::{self, PathBuf};

use munjigi_protocol::{
    Attachment, Commit, Fix, Gate, Job, Moment, PinnedTicket, Reach, RepoPath, Tier,
};
use serde::{Deserialize, Serialize};

use super::{NewRun, Order, Request, StartOptions};
use crate::attachments::NewAttachment;
use crate::{App, Error, Failure, GitError, Warn};

#[derive(Clone, Serialize, Deserialize)]
pub struct Wish {
    /// Empty for an issue that is read when its turn comes.
    pub(crate) request: String,
    /// The checks and the files, if it is a fix.
    fix: Option<(Vec<String>, Vec<RepoPath>)>,
    tier: Tier,
    ticket: Option<PinnedTicket>,
    pub(crate) attachments: Vec<Attachment>,
    /// The author of the request, if they have no write access.
    pub(crate) stranger: Option<String>,
    pub(crate) branch: String,
    /// Whether to start from the remote's branch, whatever the person's own holds.
    pub(crate) is_from_remote: bool,
    includes_uncommitted: bool,
    pub(crate) reach: Option<Reach>,
    is_upstream: bool,
    approved: Vec<Gate>,
    understand: Vec<Moment>,
    widen: Vec<RepoPath>,
    config_file: Option<PathBuf>,
}

impl Wish {
    /// For the branch that is checked out. Nobody will be there to ask about uncommitted work.
    pub fn new(
        app: &App,
        fix: Option<(Vec<String>, Vec<RepoPath>)>,
        tier: Tier,
        options: &StartOptions,
    ) -> Result<Self, Failure> {
        let whole = |file| path::absolute(file).map_err(Failure::NoCurrentFolder);
        Ok(Self {
            request: String::new(),
            fix,
            tier,
            ticket: None,
            attachments: Vec::new(),
            stranger: None,
            branch: app.store.repository.starting_point()?.0,
            is_from_remote: false,
            includes_uncommitted: options.include_uncommitted == Some(true),
            reach: options.reach,
            is_upstream: options.is_upstream,
            approved: options.approved.clone(),
            understand: options.understand.clone(),
            widen: options.widen.clone(),
            config_file: app.config_file.as_ref().map(whole).transpose()?,
        })
    }

    /// Takes from `earlier` whatever the flags of this one leave open.
    pub(crate) fn fill_in_from(&mut self, earlier: Self) {
        if self.reach.is_none() {
            (self.reach, self.branch) = (earlier.reach, earlier.branch);
            self.is_from_remote = earlier.is_from_remote;
        }
        if self.approved.is_empty() {
            self.approved = earlier.approved;
        }
        if self.tier == Tier::Auto {
            (self.tier, self.fix) = (earlier.tier, self.fix.take().or(earlier.fix));
        }
        self.is_upstream |= earlier.is_upstream;
    }

    /// Keeps what `job` has read from files, which may be gone by the night. Its secrets are masked.
    pub(crate) fn keep_inputs_of(&mut self, job: Job) {
        self.request = job.task.request().unwrap_or_default().to_owned();
        (self.ticket, self.attachments) = (job.ticket, job.attachments);
    }
}

impl App {
    /// The run that would carry `wish` out now, for `request`.
    pub(crate) fn prepare_wish(
        &self,
        wish: &Wish,
        request: Request,
        issue: Option<u64>,
        attachments: Vec<NewAttachment>,
        warn: Warn,
    ) -> Result<NewRun, Failure> {
        let config_file = wish.config_file.clone().or_else(|| self.config_file.clone());
        let app = App { store: self.store.clone(), config_file };
        let order = match (wish.fix.clone(), request) {
            (Some((checks, files)), Request::Text(request)) => {
                Order::fix(Fix { request, checks, files })?
            }
            (_, request) => Order::run(&app, request, wish.tier)?,
        };
        let (base, is_from_remote) = app.base_for(wish)?;
        let (start, strangers) = (Some((wish.branch.clone(), base)), wish.stranger.clone());
        let order = Order { start, issue, strangers: strangers.into_iter().collect(), ..order };
        let options = StartOptions {
            include_uncommitted: Some(wish.includes_uncommitted),
            reach: wish.reach,
            is_upstream: wish.is_upstream,
            approved: wish.approved.clone(),
            understand: wish.understand.clone(),
            widen: wish.widen.clone(),
            attachments,
            ..StartOptions::default()
        };
        let mut new = app.prepare(order, options, app.config()?, warn)?;
        let job = &mut new.job;
        (job.is_queued, job.route.is_from_remote) = (true, is_from_remote);
        job.ticket = job.ticket.take().or_else(|| wish.ticket.clone());
        job.attachments.extend(wish.attachments.iter().cloned());
        Ok(new)
    }

    /// The commit to start from, and whether that is the remote's. A change that is to be pushed
    /// starts there unless the person's branch has commits of its own, since the night's earlier
    /// merges are only there.
    fn base_for(&self, wish: &Wish) -> Result<(Commit, bool), Failure> {
        let (repository, branch) = (&self.store.repository, &wish.branch);
        let gone = || GitError::BranchGone(branch.clone());
        let of_remote = || -> Result<Commit, Failure> {
            let remote =
                self.remote_of(branch, &self.config()?.config)?.ok_or(Failure::NoRemote)?;
            Ok(repository.fetch_branch(remote.asked(), branch)?.ok_or_else(gone)?)
        };
        if wish.is_from_remote {
            return Ok((of_remote()?, true));
        }
        let own = repository.tip(branch)?.ok_or_else(gone)?;
        if wish.includes_uncommitted && repository.current_branch()?.as_ref() != Some(branch) {
            return Err(Error::Elsewhere(branch.clone()).into());
        }
        if wish.reach >= Some(Reach::Push)
            && !wish.includes_uncommitted
            && let Ok(theirs) = of_remote()
            && repository.fork_point(&own, &theirs)?.as_ref() == Some(&own)
        {
            return Ok((theirs, true));
        }
        Ok((own, false))
    }
}
