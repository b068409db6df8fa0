//! `learn`.

use munjigi_app::commands::learn::Proposal;
use munjigi_app::{App, caller};
use munjigi_text::printable;
use munjigi_views::commands::learn as view;
use munjigi_views::{Messages, View, id, say};

use crate::args::upkeep::Learn;
use crate::context::Context;
use crate::output::{Result, to_stderr};
use crate::terminal::{ask_line, can_ask};

pub(super) fn learn(command: Option<Learn>, context: &Context) -> Result {
    let (app, words) = (context.app()?, context.words());
    Ok(match command {
        None => go_through(&app, words)?,
        Some(Learn::Drafts) => view::drafts(&app.store.lessons(), words),
        Some(Learn::Accept { id, rule }) => {
            accept(&app, &app.proposal(&id)?, rule.as_deref(), words)?
        }
        Some(Learn::Reject { id }) => reject(&app, &app.proposal(&id)?, words)?,
    })
}

fn accept(app: &App, proposal: &Proposal, rule: Option<&str>, words: Messages) -> Result<View> {
    Ok(view::accepted(proposal, &app.accept(proposal, rule)?, words))
}

fn reject(app: &App, proposal: &Proposal, words: Messages) -> Result<View> {
    app.dismiss(proposal)?;
    Ok(view::rejected(proposal, words))
}

/// Asks about each proposal if the person is here, and otherwise lists them.
fn go_through(app: &App, words: Messages) -> Result<View> {
    let proposals = app.proposals()?;
    if proposals.is_empty() || !can_ask() || caller::require_person().is_err() {
        return Ok(view::proposals(&proposals, words));
    }
    for proposal in &proposals {
        to_stderr(&printable(&view::proposal(proposal, words)));
        if let Some(decided) = ask(app, proposal, words)? {
            to_stderr(&format!("{}\n", printable(decided.text.trim_end())));
        }
    }
    Ok(View::new("", view::proposals(&app.proposals()?, words).json))
}

/// `None` if the person leaves it for later.
fn ask(app: &App, proposal: &Proposal, words: Messages) -> Result<Option<View>> {
    let is_rule = matches!(proposal, Proposal::Rule(_));
    let question = words.get(if is_rule { id!("learn-ask-rule") } else { id!("learn-ask-sensor") });
    loop {
        match ask_line(&format!("{question}\n> ")).unwrap_or_default().to_lowercase().as_str() {
            "" => return Ok(None),
            "accept" => return accept(app, proposal, None, words).map(Some),
            "reject" => return reject(app, proposal, words).map(Some),
            "reword" if is_rule => {
                let typed = ask_line(&format!("{} ", say!(words, "learn-type-rule")));
                if let Some(rule) = typed.filter(|rule| !rule.is_empty()) {
                    return accept(app, proposal, Some(&rule), words).map(Some);
                }
            }
            _ => {}
        }
    }
}
