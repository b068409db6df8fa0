//! Masking secrets in what a run logs. The terminal, the report and notifications are made from the log.

use munjigi_policy::Scrubber;
use munjigi_protocol::{Event, Job, Outcome, Reason};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Engine;

/// Fields by which munjigi finds something again. A password may happen to be the project's name too.
const NAMES: [&str; 11] = [
    "key",
    "digest",
    "id",
    "tree",
    "hash",
    "branch",
    "session",
    "file",
    "files",
    "unstorable",
    "consulted",
];

impl Engine<'_> {
    /// A job and a configuration hold commands that must still work after `resume`. Results have been
    /// masked already, and so has all that a checkpoint is made from.
    pub(crate) fn masked_event(&self, event: Event) -> Event {
        match event {
            Event::RunStarted { .. }
            | Event::Reconfigured { .. }
            | Event::Restored { .. }
            | Event::StepFinished { .. } => event,
            other => masked(&self.keys, other),
        }
    }

    /// The process goes on with the very result that replay would hand it.
    pub(crate) fn masked_outcome(&self, outcome: Outcome) -> Outcome {
        match outcome {
            Outcome::Turn(it) => Outcome::Turn(masked(&self.keys, it)),
            Outcome::TakeSurvey(it) => Outcome::TakeSurvey(masked(&self.keys, it)),
            Outcome::RunHooks(it) => Outcome::RunHooks(masked(&self.keys, it)),
            Outcome::VetCommand(it) => Outcome::VetCommand(masked(&self.keys, it)),
            Outcome::TraceLines(it) => Outcome::TraceLines(masked(&self.keys, it)),
            Outcome::Publish(it) => Outcome::Publish(masked(&self.keys, it)),
            Outcome::EditPull(it) => Outcome::EditPull(masked(&self.keys, it)),
            Outcome::AwaitPull(it) => Outcome::AwaitPull(masked(&self.keys, it)),
            // These hold only git's names, blobs, and what was masked when it was logged.
            other => other,
        }
    }
}

/// Masks the words that a job holds. Gives the kind of the first secret in its request.
pub fn mask_job(keys: &Scrubber, job: &mut Job) -> Option<Reason> {
    let found = job.task.request().and_then(|text| keys.find(text.as_bytes()).into_iter().next());
    job.task.words_mut().into_iter().for_each(|text| *text = keys.mask(text));
    job.ticket = masked(keys, job.ticket.take());
    found.map(|it| it.kind)
}

/// `value` with each text in it masked. Texts are masked one by one, so its structure stays.
pub(crate) fn masked<T: Serialize + DeserializeOwned>(keys: &Scrubber, value: T) -> T {
    // Going through text uses the code that writes and reads the log. `to_value` and `from_value`
    // would compile all of that a second time.
    let json = serde_json::to_string(&value).and_then(|text| text.parse());
    let Ok(mut json) = json else { return value };
    if !mask_texts(keys, "", &mut json) {
        return value;
    }
    // It fails only if a key is one of munjigi's own words, such as the name of a variant.
    serde_json::from_str(&json.to_string()).unwrap_or(value)
}

/// Says whether anything was masked.
fn mask_texts(keys: &Scrubber, field: &str, value: &mut Value) -> bool {
    match value {
        Value::String(text) if !is_name(field, text) => {
            let masked = keys.mask(text);
            std::mem::replace(text, masked) != *text
        }
        Value::Array(items) => {
            items.iter_mut().fold(false, |any, it| mask_texts(keys, field, it) | any)
        }
        Value::Object(table) if field != "key" => {
            table.iter_mut().fold(false, |any, (field, it)| mask_texts(keys, field, it) | any)
        }
        _ => false,
    }
}

fn is_name(field: &str, text: &str) -> bool {
    // A variable such as `CACHE_KEY` may hold the id of a commit.
    let is_hash = matches!(text.len(), 40 | 64) && text.bytes().all(|it| it.is_ascii_hexdigit());
    NAMES.contains(&field) || (is_hash && !matches!(field, "note" | "text"))
}
