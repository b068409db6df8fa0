//! Habits that the guard notices. They are guesses, so each only logs until it is set to block.
//!
//! What they remember is kept in marker files beside the chat's log, and grants nothing.

use std::fs;
use std::path::PathBuf;

use munjigi_agents::hook::{Response, ToolCall};
use munjigi_policy::Capability::{ExecBuild, ExecTest, FileReadProject};
use munjigi_protocol::Hash;
use munjigi_text::one_line;

use super::Hook;
use crate::activity::{Activity, Sensor};
use crate::chat::brief;
use crate::reply::{asks_in_prose, claims_completion};
use crate::{Demand, Error, Level, Zone, files};

pub(super) const USED_QUESTION_TOOL: &str = "used-question-tool";
const UNVERIFIED: &str = "unverified";

impl Hook<'_> {
    pub(super) fn sense_edit(&self, call: &ToolCall) -> Response {
        let edited = call.edited_files();
        if edited.is_empty() {
            return Response::Silence;
        }
        let layout = self.guard.layout(&self.event.cwd);
        let is_unread =
            |path: &String| layout.root.join(path).is_file() && !self.seen(path).exists();
        match edited.into_iter().map(|path| layout.locate(path).path).find(is_unread) {
            Some(path) if self.blocks(Sensor::UnreadEdit, &path, true) => {
                Response::Deny(format!("munjigi: read {path} before you change it."))
            }
            _ => Response::Silence,
        }
    }

    pub(super) fn sense_call(
        &self,
        call: &ToolCall,
        demands: &[Demand],
        succeeded: bool,
    ) -> Result<(), Error> {
        if call.asks_the_person() {
            return files::mark(&self.chat.dir.join(USED_QUESTION_TOOL));
        }
        let knows = |demand: &&Demand| succeeded && (demand.is(FileReadProject) || demand.writes());
        for target in demands.iter().filter(knows).filter_map(|demand| demand.target.as_ref()) {
            files::mark(&self.seen(&target.path))?;
        }
        // When one line both changes code and tests it, the change is assumed to come first.
        let unverified = self.chat.dir.join(UNVERIFIED);
        if succeeded && demands.iter().any(|demand| demand.is(ExecTest) || demand.is(ExecBuild)) {
            let _ = fs::remove_file(unverified);
        } else if demands.iter().any(changes_code) {
            files::mark(&unverified)?;
        }
        Ok(())
    }

    pub(super) fn sense_ending(&self, message: &str, continued: bool) -> Response {
        let marked = |marker| self.chat.dir.join(marker).exists();
        // Sending the agent back twice could go on for ever.
        let blocks = |sensor| self.blocks(sensor, message, !continued);
        let unverified =
            marked(UNVERIFIED) && claims_completion(message) && blocks(Sensor::UnverifiedClaim);
        let in_prose =
            !marked(USED_QUESTION_TOOL) && asks_in_prose(message) && blocks(Sensor::ProseQuestion);
        let order = if unverified {
            "no test or build has run since your last change. Run one, or say that the change is \
             unverified."
        } else if in_prose {
            "ask that with your question tool, with options, if you have one."
        } else {
            return Response::Silence;
        };
        Response::Continue(format!("munjigi: {order}"))
    }

    /// Logs the case, and says whether to act on it.
    fn blocks(&self, sensor: Sensor, evidence: &str, may_block: bool) -> bool {
        let level = sensor.level(&self.guard.settings().sensors);
        let blocked = level == Level::Block && may_block;
        if level != Level::Off {
            let (chat, evidence) = (self.chat.name.clone(), one_line(&brief(evidence, 500)));
            // Failing to log the case must not stop the agent.
            let _ = self.guard.record(Activity::Sensed { chat, sensor, evidence, blocked });
        }
        blocked
    }

    fn seen(&self, path: &str) -> PathBuf {
        self.chat.dir.join("seen").join(Hash::of(path).short())
    }
}

/// Whether the demand writes code. Changes to prose need no test.
fn changes_code(demand: &Demand) -> bool {
    let is_prose = |name: &str| [".md", ".txt", ".rst"].iter().any(|ending| name.ends_with(ending));
    demand.writes()
        && demand
            .acts_on(|it| matches!(it.zone, Zone::Module | Zone::Elsewhere) && !is_prose(it.name()))
}
