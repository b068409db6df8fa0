//! `hook`, `install`, `uninstall`, and `answer` for a call that the guard stopped.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use munjigi_app::commands::guard;
use munjigi_app::{App, caller};
use munjigi_guard::install::Choices;
use munjigi_guard::{Host, Relay, RunAnswer, hook};
use munjigi_protocol::Language;
use munjigi_views::commands::guard as view;
use munjigi_views::{Explain, Messages, View, explain, relay, say};
use serde_json::json;

use crate::args::guard::Install;
use crate::context::Context;
use crate::output::Result;

/// Prints one answer or nothing. It always exits with 0, since any other code lets the tool run.
pub(crate) fn hook(host: Host) -> ExitCode {
    hook::respond(host, io::stdin().lock(), look_up, caller::chat_language);
    ExitCode::SUCCESS
}

/// What the person must confirm before an agent may relay `answer`. An error is for the agent.
fn look_up(dir: &Path, answer: &RunAnswer) -> std::result::Result<Relay, String> {
    let words = Messages(Language::English);
    let app = App::open(dir, None).map_err(|failure| failure.explain(words));
    app.and_then(|app| relay::describe(&app.store, answer, words)).map_err(|why| why.in_one_line())
}

pub(super) fn answer(id: &str, option: &str, note: Option<String>, context: &Context) -> Result {
    caller::require_person()?;
    let words = context.words();
    let (approves, outcome) = match option {
        "approve" => (true, say!(words, "guard-approved")),
        "deny" => (false, say!(words, "guard-denied")),
        _ => return Err(explain!(words, "guard-not-offered", option).into()),
    };
    let question =
        guard::installed(words.0)?.answer(id, approves, note.as_deref().unwrap_or(option))?;
    Ok(View::new(question + &outcome, json!({"id": id, "approved": approves})))
}

pub(super) fn install(args: Install, context: &Context) -> Result {
    let (checkout, words) = (guard::checkout(args.target.dir())?, context.words());
    let choices = Choices {
        profile: args.profile,
        hosts: args.agent,
        trust_in_codex: !args.no_trust,
        skills: (args.skills || args.no_skills).then_some(args.skills),
    };
    let installation = guard::install(&checkout, choices, context.config_file(), words.0)?;
    Ok(view::installed(&checkout.root, &installation, words))
}

pub(super) fn uninstall(target: Option<&Path>, context: &Context) -> Result {
    let (checkout, words) = (guard::checkout(target)?, context.words());
    Ok(view::uninstalled(&checkout.root, &guard::uninstall(&checkout, words.0)?, words))
}
