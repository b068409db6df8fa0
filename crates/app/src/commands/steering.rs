//! `answer`, `say`, `amend`, `edit` and `abort`. Each gives the run as it then stands.

use std::time::Duration;
use std::{fs, thread};

use munjigi_durable::BlobWriter;
use munjigi_protocol::config::Config;
use munjigi_protocol::{
    Channel, Checkpoint, Choice, Ending, FollowupKind, Gate, Hash, QuestionId, Remark, Role,
    SliceId, SliceState, Stage, Task, Topic,
};

use super::start::{StartOptions, require_words};
use crate::attachments::NewAttachment;
use crate::control::Sent;
use crate::inbox::Message;
use crate::{
    Admitted, App, Asked, DesignPurpose, Error, Failure, RunDir, Summary, Warn, Warning, caller,
    input,
};

impl App {
    /// Only the person may answer. Whoever says `Channel::Relayed` has seen their confirmation.
    pub fn answer(&self, id: &QuestionId, option: &str, note: Option<String>, by: Channel) -> Sent {
        if by != Channel::Relayed {
            caller::require_person()?;
        }
        let Admitted { summary, id, answer, .. } = self.store.admit(id, option, note)?;
        self.send(&summary.run, Message::Answer { question: id, answer, by, shown: None })
    }

    /// Ends the run. What was written stays on its branches.
    pub fn abort(&self, run: &RunDir) -> Sent {
        caller::require_no_chat_sandbox(&self.store.repository)?;
        self.send(run, Message::Abort)
    }

    /// Tells the builder of `slice`, or of every slice. `now` interrupts its turn.
    pub fn say(
        &self,
        run: &RunDir,
        slice: Option<&str>,
        text: String,
        now: bool,
        files: Vec<NewAttachment>,
    ) -> Sent {
        caller::require_person()?;
        if text.trim().is_empty() {
            return Err(Failure::NothingToSay);
        }
        let summary = run.summary()?;
        let slice = slice.map(|name| find_slice(&summary, Some(name))).transpose()?;
        let keys = self.store.keys_of(&summary);
        let mut attachments = Vec::new();
        for mut file in files {
            attachments.push(file.mask(&keys));
            BlobWriter::beside(&run.dir).and_then(|it| it.put(&file.bytes)).map_err(Error::from)?;
        }
        self.send(run, Message::Say { remark: Remark::Words { slice, text, now, attachments } })
    }

    /// Gives a follow-up to a run that still waits at its land gate, which then lands both as one
    /// change. A larger `kind` has the design changed, and any other goes to the builder.
    pub fn follow_up_at_gate(
        &self,
        run: &RunDir,
        text: String,
        kind: Option<FollowupKind>,
        options: StartOptions,
    ) -> Sent {
        let StartOptions {
            include_uncommitted,
            reach,
            approved: gates,
            understand,
            attachments,
            is_upstream,
            awaits_checks,
            ..
        } = options;
        let turns_upstream = is_upstream && !run.summary()?.job.config.delivery.upstream;
        if include_uncommitted.is_some()
            || reach.is_some()
            || awaits_checks
            || !understand.is_empty()
            || turns_upstream
        {
            return Err(Failure::FlagsNeedNewRun(run.id.clone()));
        }
        let text = require_words(text)?;
        let sent = match kind {
            Some(FollowupKind::Change | FollowupKind::Feature) => {
                if !attachments.is_empty() {
                    self.say(run, None, text.clone(), false, attachments)?;
                }
                self.amend(run, Some(text))?
            }
            _ => self.say(run, None, text, false, attachments)?,
        };
        // The approval is sent last, so that it cannot answer the gate as it was before the words.
        if gates.is_empty() {
            Ok(sent)
        } else {
            self.send(run, Message::Say { remark: Remark::Approval { gates } })
        }
    }

    /// With a note, the architect makes the change. Without one, the design file holds it.
    pub fn amend(&self, run: &RunDir, note: Option<String>) -> Sent {
        caller::require_person()?;
        let (summary, note) = (run.summary()?, note.filter(|note| !note.trim().is_empty()));
        require_unfinished(&summary)?;
        let frozen = summary.frozen.as_ref().filter(|_| !summary.outline.is_revising);
        let frozen = frozen.ok_or(Failure::NoDesignToAmend)?;
        if note.is_none() {
            let path = summary.path_of(summary.design_file);
            let bytes = input::read_file(&path)?;
            if Hash::of(&bytes) == *frozen || matches!(summary.job.task, Task::Fix(_)) {
                return Err(Failure::DesignUnchanged(path));
            }
            input::sound_design(&path, &bytes, DesignPurpose::Amendment)?;
        }
        self.send(run, Message::Say { remark: Remark::Amend { note } })
    }

    /// Gives a fix the checks `lines` in place of its own. Its work is kept.
    pub fn amend_checks(&self, run: &RunDir, lines: Vec<String>) -> Sent {
        caller::require_person()?;
        let (summary, records) = run.read()?;
        require_unfinished(&summary)?;
        if summary.stage == Some(Stage::Delivery) || summary.outline.is_revising {
            return Err(Failure::AmendAfterEnd(run.id.clone()));
        }
        require_fix_checks(&summary.job.task, &self.store.agreed(&summary, &records), &lines)?;
        self.send(run, Message::Say { remark: Remark::Checks { lines } })
    }

    /// Asks the run to open the tree of a slice for the person. [`wait_for_tree`] waits for that.
    pub fn edit(&self, run: &RunDir, slice: Option<&str>, warn: Warn) -> Result<(), Failure> {
        caller::require_person()?;
        let summary = run.summary()?;
        if !summary.stage.as_ref().is_some_and(has_trees) {
            return Err(Failure::NothingBuilt);
        }
        let editing = editing_question(&summary).map(|asked| &asked.question.topic);
        if let Some(Topic::Editing { slice: open, .. }) = editing {
            let is_other = slice.is_some_and(|name| !name.eq_ignore_ascii_case(open.as_str()));
            return if is_other { Err(Failure::OtherTreeOpen(open.clone())) } else { Ok(()) };
        }
        let slice = find_slice(&summary, slice)?;
        if let Some((asked, choice)) = option_to_edit(&summary, &slice) {
            return self.answer(&asked.id, &choice.to_string(), None, Channel::Command).map(drop);
        }
        if summary.open_questions().next().is_some() {
            warn(Warning::EditWaitsForAnswer);
        }
        self.send(run, Message::Say { remark: Remark::Edit { slice } }).map(drop)
    }
}

impl Summary {
    /// Never once the run holds a stranger's text, since nobody knew what that would make agents do.
    pub fn approves_in_advance(&self, gate: Gate) -> bool {
        let approves =
            |remark: &Remark| matches!(remark, Remark::Approval { gates } if gates.contains(&gate));
        self.strangers.is_empty()
            && (self.job.approved.contains(&gate)
                || self.remarks.iter().any(|(_, it)| approves(it)))
    }
}

fn require_unfinished(summary: &Summary) -> Result<(), Failure> {
    match summary.ending {
        None => Ok(()),
        Some(Ending::Aborted) => Err(Failure::Aborted(summary.run.id.clone())),
        Some(_) => Err(Failure::AmendAfterEnd(summary.run.id.clone())),
    }
}

/// Fails unless the run is a fix or a tweak, and `lines` can be its checks.
pub(super) fn require_fix_checks(
    task: &Task,
    agreed: &Checkpoint,
    lines: &[String],
) -> Result<(), Failure> {
    let began_as_fix = match task {
        Task::Followup(followup) => followup.kind.or(agreed.followup) == Some(FollowupKind::Tweak),
        task => matches!(task, Task::Fix(_)),
    };
    // An interview means that the person has turned the fix into a full run.
    if !began_as_fix || agreed.interview.is_some() {
        return Err(Failure::ChecksAreInDesign);
    }
    if lines.iter().any(|line| line.trim().is_empty()) { Err(Failure::EmptyCheck) } else { Ok(()) }
}

/// Whether slices have trees in `stage`, or are about to.
fn has_trees(stage: &Stage) -> bool {
    use Stage::{Build, Integration, Land, Qa, Red, Slices, Tests};
    matches!(stage, Red | Tests(_) | Build(_) | Slices | Integration | Land | Qa)
}

/// The question that is open while the person edits a slice's tree.
pub fn editing_question(summary: &Summary) -> Option<&Asked> {
    summary.open_questions().find(|asked| matches!(asked.question.topic, Topic::Editing { .. }))
}

/// Returns when the tree is open, or nobody drives the run any more. Calls `on_wait` once, if it
/// has to wait.
pub fn wait_for_tree(run: &RunDir, on_wait: &dyn Fn()) -> Result<Summary, Failure> {
    let mut on_wait = Some(on_wait);
    loop {
        let summary = run.summary()?;
        if !summary.live {
            return Ok(summary);
        }
        if editing_question(&summary).is_some() {
            // A driver that has nobody to ask is about to stop. The caller must see it stopped.
            thread::sleep(Duration::from_millis(300));
            return Ok(run.summary()?);
        }
        on_wait.take().inspect(|tell| tell());
        thread::sleep(Duration::from_millis(50));
    }
}

/// An open question that offers to hand `slice` to the person, and that option.
fn option_to_edit<'a>(summary: &'a Summary, slice: &SliceId) -> Option<(&'a Asked, &'a Choice)> {
    summary.open_questions().find_map(|asked| {
        let about = match &asked.question.topic {
            Topic::Stuck { slice, .. } | Topic::Blocked { slice, .. } => slice.as_ref(),
            Topic::NeedsFiles { slice, .. } => Some(slice),
            _ => None,
        };
        let opens = |choice: &&Choice| match choice {
            Choice::Hand(named) => named.as_ref().or(about).is_none_or(|id| id == slice),
            _ => false,
        };
        Some((asked, asked.question.options.iter().find(opens)?))
    })
}

/// The slice called `name`. Without a name, the only slice, or the only one that is being built.
fn find_slice(summary: &Summary, name: Option<&str>) -> Result<SliceId, Failure> {
    let text = summary.design.as_ref().and_then(|hash| fs::read(summary.run.blob_path(hash)).ok());
    let slices = text.map(|bytes| munjigi_design::read(&bytes).design.slices).unwrap_or_default();
    let mut known: Vec<_> = slices.into_iter().map(|slice| slice.id).collect();
    if known.is_empty() && matches!(summary.job.task, Task::Fix(_)) {
        known.push(SliceId::new("A"));
    }
    let found = match (name, &summary.stage, &known[..]) {
        (_, _, []) => return Err(Failure::NoSlices),
        (Some(name), ..) => known.iter().find(|id| id.as_str().eq_ignore_ascii_case(name)),
        (None, _, [only]) => Some(only),
        (None, Some(Stage::Build(slice) | Stage::Tests(slice)), _) => Some(slice),
        (None, ..) => {
            let idle = [SliceState::Pending, SliceState::BlockedByTask, SliceState::Complete];
            let mut busy = summary.slices.iter().filter(|it| !idle.contains(&summary.state_of(it)));
            busy.next().filter(|_| busy.next().is_none()).map(|slice| &slice.id)
        }
    };
    found.cloned().ok_or_else(|| match name {
        Some(name) => Failure::NoSuchSlice { name: name.to_owned(), known },
        None => Failure::WhichSlice(known),
    })
}

/// The usable agents, less `current`, which by default is the builder's.
pub(crate) fn other_builders(config: &Config, current: Option<String>) -> Vec<String> {
    let current = current.or_else(|| Some(config.agent_for(Role::Builder).ok()?.0));
    usable_agents(config).into_iter().filter(|name| Some(name) != current.as_ref()).collect()
}

/// The agents that are configured or installed.
pub fn usable_agents(config: &Config) -> Vec<String> {
    let is_there = |name: &String| config.agents.contains_key(name) || which::which(name).is_ok();
    config.agent_names().into_iter().map(String::from).filter(is_there).collect()
}
