//! One turn of an agent.

pub(crate) mod agent_home;
pub(crate) mod ahead;
mod attachments;
pub(crate) mod idle;
pub(crate) mod listen;
mod own_program;
pub mod permission_server;
pub(crate) mod readiness;
pub(crate) mod reading;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memchr::memmem;
use munjigi_agents::{Invocation, PermissionJudge, Report, Request, TrackingLookup};
use munjigi_git::side_by_side;
use munjigi_policy::{MASK, RolePolicy, Tracking};
use munjigi_protocol::step::{Turn, Workspace};
use munjigi_protocol::{
    Commit, Grants, Hash, OVERSIZED_ANSWER, Permission, Reason, Size, StepKey, TurnFailure,
    TurnResult, UsedFacet, step,
};
use munjigi_sandbox::Rules;
use munjigi_text::{one_line, shorten};

use crate::child::credentials::{GivenCredentials, explain_withheld};
use crate::child::launch::{Needs, WorkingDir};

use crate::execution::Activity;
use crate::files::{make_empty, real, save};
use crate::turn::agent_home::{Settings, share_login};
use crate::turn::attachments::with_attachments;
use crate::turn::listen::Listener;
use crate::turn::own_program::find_in_checkout;
use crate::turn::permission_server::PermissionServer;
use crate::warm::Kind;
use crate::workspace::{Assignment, TAKEN};
use crate::{Error, Execution};

/// A skill refers to the files beside it, and OpenCode asks for the folder of what it reads.
fn facet_files(facets: &[UsedFacet], checkout: &Path) -> Vec<PathBuf> {
    let files = facets.iter().filter_map(|facet| facet.file.as_deref());
    let paths = files.flat_map(|file| file.ancestors().take(2).map(real));
    paths.filter(|path| *path != real(checkout)).collect()
}

/// The listed facets that the agent's own output names.
fn consulted(facets: &[UsedFacet], transcript: &[u8]) -> Vec<PathBuf> {
    let listed = facets.iter().filter(|facet| facet.is_listed).filter_map(|it| it.file.clone());
    let is_named =
        |file: &PathBuf| memmem::find(transcript, file.as_os_str().as_encoded_bytes()).is_some();
    listed.filter(is_named).collect()
}

/// `turn`, for an agent that finds the work of one that was killed along with munjigi.
fn taking_over(turn: &Turn, start: &Commit) -> Turn {
    let notice = include_str!("cut-short.md").replace("{start}", start.id.as_str());
    let mut turn = turn.clone();
    for text in [&mut turn.prompt].into_iter().chain(turn.resume.as_mut().map(|it| &mut it.1)) {
        text.extend(["\n\n", notice.trim_end()]);
    }
    turn
}

impl Execution<'_> {
    pub(crate) fn take_turn(&self, key: &StepKey, turn: &Turn) -> Result<TurnResult, Error> {
        let player = turn.player.as_ref().map_or(1, |player| player.number);
        match &turn.workspace {
            Workspace::Empty => {
                let dir = self.trees().join("empty");
                make_empty(&dir)?;
                self.converse(key, turn, WorkingDir::Empty(&dir))
            }
            Workspace::Read(commit) => {
                let tree = &self.lease_for_reading(turn.slice.as_ref(), player)?.tree;
                self.make_readable(tree, commit)?;
                self.converse(key, turn, WorkingDir::Reading(tree))
            }
            Workspace::Throwaway(commit) => {
                let tree = &self.lease_throwaway(turn.slice.as_ref(), player)?.tree;
                self.make_throwaway(tree, commit)?;
                self.converse(key, turn, WorkingDir::Writing(tree))
                    .inspect(|_| self.scan_ahead(tree))
            }
            Workspace::Write { start, branch } => {
                let assignment = Assignment {
                    key: key.to_string(),
                    digest: step::Request::from(turn.clone()).digest(),
                    start: start.clone(),
                    branch: branch.clone(),
                    declared: turn.grants.paths(),
                    is_for_person: false,
                    is_released: false,
                };
                let slice = turn.slice.as_ref().map_or("", |slice| slice.as_str());
                let own = turn.player.as_ref().map_or(String::new(), |it| format!("-{}", it.name));
                let tree = self.warm_tree(&format!("slice-{slice}{own}"), Kind::Writer)?;
                let taken_over = assignment.has_begun_in(&tree).then(|| taking_over(turn, start));
                let turn = taken_over.as_ref().unwrap_or(turn);
                let result = self.with_reviewer_ahead(turn.slice.as_ref(), start, || {
                    self.hand_over(&tree, &assignment)?;
                    self.converse(key, turn, WorkingDir::Writing(&tree))
                })?;
                let left_out = || self.left_out(&tree, &turn.grants);
                let ((written, unstorable), left_out) =
                    self.take_back_and(&tree, &assignment, left_out)?;
                if unstorable.is_empty() && tree.is_intact() {
                    // The next turn needs no reset if it starts from this commit.
                    save(&tree.home.join(TAKEN), &written)?;
                }

                Ok(TurnResult { written: Some(written), unstorable, left_out: left_out?, ..result })
            }
        }
    }

    fn converse(
        &self,
        key: &StepKey,
        turn: &Turn,
        place: WorkingDir<'_>,
    ) -> Result<TurnResult, Error> {
        let scratch = self.worker.scratches.take()?;
        let agent = self.config().agent_of(turn.role, turn.player.as_ref());
        let (name, mut agent) = agent.map_err(Error::UnknownAgent)?;
        let can_read_checkout = self.worker.examine(&name, &agent, self.terms)?.can_read_checkout;
        let (dir, checkout) = (place.dir(), &self.repository().root);
        let mut reads = find_in_checkout(&mut agent, dir, checkout);
        let adapter = munjigi_agents::adapter(&agent);
        let footprint = adapter.footprint();
        reads.extend(facet_files(&turn.facets, checkout));
        let grants = self.grants(turn);
        let servers = Vec::from_iter(grants.permissions.iter().filter_map(Permission::server));
        let login = adapter.login(&servers, checkout);
        let credentials = GivenCredentials::of_agent(&agent, &login);
        let own = [scratch.home(), self.conversations_of(&name, turn)?];
        let home = adapter.make_home(&own[0], &own[1]).map_err(Error::at(&own[0]))?;
        let own = if home.is_some() { own.into() } else { Vec::new() };
        let writes = [footprint.own_files, login.writes, agent.write.clone()].concat();
        let mut launch =
            self.launch(place, &scratch, &Needs { writes, own, reads }, &credentials)?;
        let rules = launch.rules.clone().unwrap_or_default();

        let open =
            self.write_policy().writable(std::slice::from_ref(&scratch.open), &scratch.writable());
        let attachments = self.copy_attachments(turn, &scratch.private)?;
        let mut given = facet_files(&turn.facets, checkout);
        given.extend(attachments.iter().map(|it| it.path.clone()));
        let judge = Arc::new(self.judge(place, grants.clone(), open, given));
        let open_server = |host| PermissionServer::open(&scratch.private, host, Arc::clone(&judge));
        let server = footprint.hooks.map(open_server).transpose()?;

        let hook = server.as_ref().map(|server| server.hook(&self.worker.machine.program));
        let server_cache = self.server_cache(turn, dir, &grants, launch.rules.as_mut())?;
        let prompt = self.masked_prompt(&with_attachments(&turn.prompt, attachments.iter()));
        let prompt = format!("{prompt}\n\n{}", self.worker.keys.mask(&turn.closing));
        let unseen = attachments.iter().filter(|it| !it.was_seen);
        let resume = turn
            .resume
            .as_ref()
            .map(|(session, it)| (session, self.masked_prompt(&with_attachments(it, unseen))));
        let request = Request {
            run: &self.terms.run,
            step: key,
            role: turn.role,
            slice: turn.slice.as_ref(),
            player: turn.player.as_ref().map(|player| player.name.as_str()),
            access: place.access(),
            permissions: &grants.permissions,
            prompt: &prompt,
            schema: &turn.schema,
            resume: resume.as_ref().map(|(session, prompt)| (*session, prompt.as_str())),
            attachments: &attachments,
            dir,
            checkout,
            writable: &rules.writable,
            closed: if can_read_checkout { &[] } else { &rules.closed },
            readable: &rules.readable,
            login_variables: &credentials.for_login,
            is_confined: self.terms.is_sandboxed && !footprint.confines_itself,
            temp: &scratch.open,
            server_cache: &server_cache,
            private: &scratch.private,
            hook: hook.as_deref().unwrap_or_default(),
            judge: &judge,
            dollars: self.terms.dollars_left,
        };
        let Invocation { command, env, files, prompt: sent, input, reader } =
            adapter.invoke(&request);
        let (is_dialogue, input_file) = (input.is_none(), scratch.private.join("input"));
        for (path, text) in files.into_iter().chain(input.map(|text| (input_file.clone(), text))) {
            fs::write(&path, text).map_err(Error::at(&path))?;
        }
        launch.command = command;
        let variables = env.into_iter().chain(home.iter().map(|home| home.variable()));
        variables.for_each(|(name, value)| launch.set(name, value));
        launch.input = (!is_dialogue).then_some(&input_file);
        launch.rules = launch.rules.filter(|_| !footprint.confines_itself);

        let settings = Settings::read(footprint.settings);
        let home = home.as_ref();
        let mut listener = Listener::new(self, &name, home, dir, &judge, reader, is_dialogue);
        let watch = || self.watch(launch, None, &mut listener);
        // An agent may think for long before it prints, and set-up must not get the blame.
        self.show_activity(&Activity::Started);
        let turns = place.written().map(|_| &self.worker.running_turns);
        let (prompt, watched) = side_by_side(
            || self.caller.put_blob(sent.as_bytes()),
            || match turns {
                Some(turns) => turns.count(watch),
                None => watch(),
            },
        );
        share_login(home)?;
        let (watched, prompt) = (watched?, prompt?);
        if let Some(file) = settings.changed() {
            self.caller.report(crate::Report::SettingsChanged(file))?;
        }
        let Report { answer, mut session, usage, model } = listener.finish(watched.exit)?;
        // A conversation that was cut short may not have kept what it was given.
        if let (Some(session), Ok(_)) = (&mut session, &answer) {
            session.attachments = turn.attachments.iter().map(|it| it.content.clone()).collect();
        }
        drop(server);
        self.worker.scratches.give_back(scratch);
        let answer = match answer {
            Ok(text) if text.len() as u64 > Size::ANSWER.bytes() => Ok(OVERSIZED_ANSWER.to_owned()),
            Ok(text) => Ok(text),
            Err(failure) => {
                let (said, table) = (failure.reason.to_string(), format!("agents.{name}"));
                let withheld = explain_withheld(&said, &credentials.withheld, &table);
                let reason =
                    with_line(failure.reason, withheld).map_verbatim(&|it| shorten(it, 4000));
                let refused = self.write_policy().explain_refusal(&reason.to_string(), dir, &rules);
                Err(TurnFailure { reason: with_line(reason, refused), ..failure })
            }
        };
        Ok(TurnResult {
            agent: name,
            model: model.map(|model| one_line(&shorten(&model, 80))),
            answer,
            session,
            usage,
            tool_calls: judge.calls(),
            written: None,
            unstorable: Vec::new(),
            left_out: Vec::new(),
            consulted: consulted(&turn.facets, &watched.output),
            prompt,
            transcript: self.put_blob(&watched.output)?,
            millis: watched.millis,
        })
    }

    fn masked_prompt(&self, prompt: &str) -> String {
        let mut prompt = self.worker.keys.mask(prompt);
        if prompt.contains(MASK) {
            prompt.extend(["\n\n", include_str!("masked.md").trim_end()]);
        }
        prompt
    }

    /// Where the program keeps the conversations that a later turn of this role may take up.
    fn conversations_of(&self, agent: &str, turn: &Turn) -> Result<PathBuf, Error> {
        let owner = Hash::of_json(&(agent, turn.role));
        let folder = self.trees().join(format!(".conversations-{}", owner.short()));
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        Ok(real(&folder))
    }

    /// Where granted MCP servers keep what they fetch. It is made and opened only if there are any.
    /// The agent can write there too, so no other role or tree shares it.
    fn server_cache(
        &self,
        turn: &Turn,
        dir: &Path,
        grants: &Grants,
        rules: Option<&mut Rules>,
    ) -> Result<PathBuf, Error> {
        let owner = Hash::of_json(&(turn.role, dir.to_string_lossy()));
        let cache = self.trees().join(format!(".servers-{}", owner.short()));
        if grants.permissions.iter().any(|granted| matches!(granted, Permission::Mcp(_))) {
            fs::create_dir_all(&cache).map_err(Error::at(&cache))?;
            rules.into_iter().for_each(|rules| rules.writable.push(real(&cache)));
        }
        Ok(cache)
    }

    /// The turn's grants from the design, together with those from the configuration.
    fn grants(&self, turn: &Turn) -> Grants {
        let mut grants = turn.grants.clone();
        grants.permissions.extend_from_slice(self.config().permissions_of(turn.role));
        let hosts = self.config().project.services.iter().filter_map(|it| it.rsplit_once(':'));
        let remote =
            hosts.filter(|(host, _)| !matches!(*host, "localhost" | "127.0.0.1" | "[::1]"));
        if matches!(turn.workspace, Workspace::Write { .. } | Workspace::Throwaway(_)) {
            grants.permissions.extend(remote.map(|(host, _)| Permission::Host(host.to_owned())));
        }
        grants.commands.extend(self.terms.setup.clone());
        grants
    }

    fn judge(
        &self,
        place: WorkingDir<'_>,
        grants: Grants,
        open: Vec<PathBuf>,
        mut readable: Vec<PathBuf>,
    ) -> PermissionJudge {
        let project = self.terms.first_config.project.clone();
        let tracking: TrackingLookup = match place.written() {
            Some(tree) => {
                let (tree, caches) = (tree.clone(), project.caches.clone());
                Box::new(move |path| tree.tracking(path, &caches))
            }
            None => Box::new(|_| Tracking::Tracked),
        };
        let (access, tree, home) = (place.access(), real(place.dir()), std::env::home_dir());
        let closed = self.worker.machine.protected.to_vec();

        readable.extend(self.opened_by_person());
        if let Some(tree) = place.written() {
            // The source of the project's dependencies is in its caches.
            readable.extend([real(&tree.home.join("cache")), real(&self.download_cache(tree))]);
        }
        let policy = RolePolicy { access, grants, project, tree, home, open, closed, readable };
        PermissionJudge::new(policy, tracking)
    }
}

/// Adds a line below a failure's reason.
fn with_line(reason: Reason, line: Option<Reason>) -> Reason {
    let Some(line) = line else { return reason };
    Reason::joined(&[reason, line], "\n")
}
