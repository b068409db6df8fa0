//! `prune`.

use std::path::Path;

use munjigi_app::caller::require_person;
use munjigi_app::commands::prune;
use munjigi_app::folders;
use munjigi_prune::{Finding, Inventory, KEEP_FILE, KeepReason, Target};
use munjigi_text::one_line;
use munjigi_views::commands::prune as view;
use munjigi_views::{Explain, Messages, View, count, id, say};
use serde_json::Value;

use crate::args::upkeep::Prune;
use crate::context::Context;
use crate::output::{Result, to_stderr, warn};
use crate::terminal::{ask_line, can_ask, confirm};

pub(super) fn prune(args: &Prune, context: &Context) -> Result {
    let (target, here) = (prune::target(args.dir.as_deref())?, folders::current()?);
    let words = context.words();
    if args.restore.is_some() || args.keep.is_some() || args.delete.is_some() {
        require_person()?;
    }
    if let Some(path) = &args.restore {
        let restored = prune::trash(&target)?.restore(&here, path.as_deref())?;
        return Ok(view::restored(&restored, words));
    }
    let mut inventory = prune::inventory(&target, context.config_file())?;
    if let (Some(path), Some(reason)) = (&args.keep, &args.reason) {
        let kept = inventory.keep(&target.find(&here, path)?, reason)?;
        return Ok(view::kept(&kept, &inventory.reasons, words));
    }
    if let Some(path) = &args.delete {
        let whole = inventory.removable(&target.find(&here, path)?)?;
        return Ok(view::deleted(&whole, &prune::trash(&target)?.put(&whole)?, words));
    }
    let is_person_here = can_ask() && require_person().is_ok();
    if is_person_here && !args.check && !context.json && !inventory.open().is_empty() {
        return interview(&target, inventory, words);
    }
    let view = view::inventory(&inventory, args.dir.is_some(), words);
    Ok(if args.check { view } else { view.ok_if(true) })
}

enum Reply {
    Because(KeepReason),
    NoReason,
    Stop,
}

/// Asks for the reason to keep each file. Giving none deletes nothing by itself.
fn interview(target: &Target, mut inventory: Inventory, words: Messages) -> Result {
    let open = Vec::from_iter(inventory.open().into_iter().cloned());
    let files = Vec::from_iter(open.chunk_by(|a, b| a.path == b.path));
    inventory.unchecked.iter().for_each(|it| warn(&words.reason(it), words));
    to_stderr(&say!(words, "prune-how"));
    let (mut kept, mut deleted) = (0, 0);
    for (number, findings) in (1..).zip(&files) {
        // The file may have been deleted with its skill's folder, earlier in this loop.
        if !target.root.join(&findings[0].path).exists() {
            continue;
        }
        to_stderr(&format!("\n[{number}/{}]", files.len()));
        findings.iter().for_each(|finding| to_stderr(&view::finding(finding, words)));
        match (ask(words), findings.iter().find_map(Finding::removable)) {
            (Reply::Stop, _) => break,
            (Reply::Because(reason), _) => {
                inventory.reasons.remember(findings, &reason)?;
                kept += 1;
            }
            (Reply::NoReason, Some(path)) => {
                deleted += usize::from(offer_deletion(target, path, words)?)
            }
            (Reply::NoReason, None) => advise(findings, words),
        }
    }
    let left = count!(words, "count-files", files.len() - kept - deleted);
    let mut lines = vec![say!(words, "prune-tally", kept, deleted, left)];
    lines.extend((kept > 0).then(|| say!(words, "prune-reasons", file = KEEP_FILE)));
    lines.extend((deleted > 0).then(|| say!(words, "prune-restore-offer")));
    Ok(View::new(lines.join("\n"), Value::Null))
}

fn ask(words: Messages) -> Reply {
    while let Some(typed) = ask_line(&format!("{} ", say!(words, "prune-why"))) {
        match (typed.to_lowercase().as_str(), KeepReason::new(&typed)) {
            (_, Some(reason)) => return Reply::Because(reason),
            ("q" | "quit", _) => break,
            ("" | "d" | "delete" | "skip", _) => return Reply::NoReason,
            _ => to_stderr(&say!(words, "prune-why-again")),
        }
    }
    Reply::Stop
}

/// Says whether `path` was deleted.
fn offer_deletion(target: &Target, path: &Path, words: Messages) -> Result<bool> {
    let is_folder = target.root.join(path).is_dir();
    let question = if is_folder { id!("prune-ask-folder") } else { id!("prune-ask-file") };
    if !confirm(&one_line(&say!(words, question, path))) {
        return Ok(false);
    }
    let put = prune::trash(target)?.put(path);
    Ok(put.inspect_err(|error| warn(&error.explain(words).message, words)).is_ok())
}

fn advise(findings: &[Finding], words: Messages) {
    let mut hints = Vec::from_iter(findings.iter().map(|it| words.reason(&it.problem.hint())));
    hints.dedup();
    hints.iter().for_each(|hint| to_stderr(&format!("{} {hint}", say!(words, "prefix-hint"))));
}
