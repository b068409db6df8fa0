//! Who answers what in one test.

use std::collections::{BTreeMap, VecDeque};

use munjigi_protocol::config::Config;
use munjigi_protocol::{Checkpoint, Commit, DesignFile, Job, ObjectId, RunId, Task, Tier};
use serde_json::Value;

use crate::answers::with;
use crate::played::Played;
use crate::steps::Scripted;

pub(crate) struct Script {
    pub(crate) job: Job,
    pub(crate) checkpoint: Option<Checkpoint>,
    /// By the start of a step's key. `null` is a turn that fails.
    pub(crate) agents: Vec<(String, VecDeque<Value>)>,
    pub(crate) person: VecDeque<String>,
    pub(crate) edits: VecDeque<(String, String)>,
    pub(crate) files: BTreeMap<String, VecDeque<String>>,
}

impl Script {
    /// `design --tier team`, with honest agents.
    pub(crate) fn team() -> Self {
        let base = Commit { id: ObjectId::new("c0"), tree: ObjectId::new("t0") };
        let task = Task::Design { request: "Totals go negative.".to_owned() };
        let job = Job::new(RunId::new("run"), task, "main".to_owned(), base, Config::default());
        let (checkpoint, agents, person, edits, files) = Default::default();
        Self { job: Job { tier: Tier::Team, ..job }, checkpoint, agents, person, edits, files }
    }

    pub(crate) fn job(mut self, change: impl FnOnce(&mut Job)) -> Self {
        change(&mut self.job);
        self
    }

    /// The next turns under `key` give these. Every one must be asked for.
    pub(crate) fn agent(mut self, key: &str, answers: impl IntoIterator<Item = Value>) -> Self {
        self.agents.push((format!("{key}/"), answers.into_iter().collect()));
        self
    }

    pub(crate) fn synthesis(self, fields: Value) -> Self {
        self.agent("synthesis/1", [with(crate::answers::synthesis(), fields)])
    }

    /// Each is `KIND OPTION`, perhaps with `: NOTE`, and every one must be asked for. A roster or
    /// a design gate that is not next here passes. Any other question stops the run.
    pub(crate) fn person<'a>(mut self, answers: impl IntoIterator<Item = &'a str>) -> Self {
        self.person.extend(answers.into_iter().map(String::from));
        self
    }

    /// What the person replaces at the next `edit`. With the option `lapse`, they do it unasked.
    pub(crate) fn edit(mut self, old: &str, new: &str) -> Self {
        self.edits.push_back((old.to_owned(), new.to_owned()));
        self
    }

    /// What each reading of a person's file gives. The last text stays.
    pub(crate) fn file(mut self, file: DesignFile, texts: &[&str]) -> Self {
        self.files.insert(format!("{file:?}"), texts.iter().map(ToString::to_string).collect());
        self
    }

    #[track_caller]
    pub(crate) fn play(self) -> Played {
        let (job, checkpoint) = (self.job.clone(), self.checkpoint.clone());
        let steps = Scripted::new(self);
        let ending = steps.scheduler.block_on(munjigi_flow::run(&steps, &job, checkpoint.as_ref()));
        let (script, mut played) = steps.into_parts();
        played.ending = ending.ok();
        let left: Vec<_> = script.agents.iter().filter(|(_, left)| !left.is_empty()).collect();
        assert!(
            left.is_empty() && script.person.is_empty(),
            "unused: {left:?} {:?}\n{played}",
            script.person
        );
        played
    }
}
