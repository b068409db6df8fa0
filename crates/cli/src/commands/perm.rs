//! `perm`.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use munjigi_app::commands::guard::{checkout, installed};
use munjigi_app::{config, folders};
use munjigi_guard::{
    Decision, Error, Guard, Layout, Next, Settings, Subject, Verdict, Zone, demands,
};
use munjigi_policy::analyse;
use munjigi_protocol::Size;
use munjigi_views::{Exit, Messages, View, explain, listed, say};
use serde::Deserialize;
use serde_json::json;

use crate::args::guard::Perm;
use crate::context::Context;
use crate::output::Result;

pub(super) fn perm(command: Perm, context: &Context) -> Result {
    match command {
        Perm::Decide { repo_root, capability, path } => {
            decide(repo_root.as_deref(), &capability, path.as_deref(), context.words())
        }
        Perm::Explain { command: Some(command), .. } => {
            Ok(Explainer::new(context)?.explain(&command))
        }
        Perm::Explain { .. } => batch(&Explainer::new(context)?),
        Perm::Pending => pending(context.words()),
    }
}

fn decide(root: Option<&Path>, capability: &str, path: Option<&str>, words: Messages) -> Result {
    let root = checkout(root)?.root;
    let decide = || {
        let guard = Guard::around(&root, words.0)?.ok_or(Error::NotInstalled(root.clone()))?;
        guard.decide_named(capability, path)
    };
    let decision =
        decide().unwrap_or_else(|error| Decision::deny(Next::RunVerify, error.to_string()));
    let mut json = json!(decision);
    (json["capability"], json["path"]) = (json!(capability), json!(path));
    let exit = if decision.decision == Verdict::Allow { Exit::Done } else { Exit::BadInput };
    Ok(View { exit, ..View::new(json.to_string(), json) })
}

struct Explainer {
    settings: Settings,
    layout: Layout,
    words: Messages,
}

impl Explainer {
    /// Reads the configuration and not the installed settings, so that a new row can be tried first.
    fn new(context: &Context) -> Result<Self> {
        let (cwd, words) = (folders::current()?, context.words());
        let root = checkout(None).map_or(cwd.clone(), |checkout| checkout.root);
        let settings = config::guard_settings(&root, context.config_file())?;
        let mut layout = match Guard::around(&cwd, words.0) {
            Ok(Some(guard)) => guard.layout(&cwd),
            _ => Layout { root, cwd, home: folders::machine()?.home, ..Layout::default() },
        };
        layout.modules.clone_from(&settings.modules);
        Ok(Self { settings, layout, words })
    }

    fn explain(&self, command: &str) -> View {
        let words = self.words;
        let analysis = analyse(command, &self.settings.programs);
        let (mut needs, mut scratch) = (Vec::<(Subject, Vec<String>)>::new(), Vec::new());
        for demand in demands(&analysis, None, &self.layout) {
            let (writes, subject) = (demand.writes(), demand.subject);
            let is_outside = demand.target.as_ref().is_some_and(|it| it.zone == Zone::Outside);
            let path = demand.target.map(|place| place.path);
            if writes && is_outside && path.as_deref().is_some_and(is_temporary) {
                scratch.extend(path);
            } else if let Some((_, paths)) = needs.iter_mut().find(|it| it.0 == subject) {
                paths.extend(path);
            } else if subject != Subject::Opaque {
                needs.push((subject, Vec::from_iter(path)));
            }
        }
        let lines = needs.iter().map(|(subject, paths)| format!("{subject} {}", listed(paths)));
        let lines = lines.chain(scratch.iter().map(|path| say!(words, "perm-temporary", path)));
        let lines = lines.chain(analysis.opaque.iter().map(|why| say!(words, "perm-opaque", why)));
        let text = lines.map(|line| format!("{}\n", line.trim_end())).collect::<String>();
        let needs = needs.iter().map(|(name, paths)| json!({"capability": name, "paths": paths}));
        let (needs, is_opaque) = (Vec::from_iter(needs), analysis.opaque.is_some());
        View::new(text, json!({"needs": needs, "opaque": is_opaque, "temporary": scratch}))
    }
}

/// Temporary files are listed apart, since the `file.write` capabilities are about files that last.
fn is_temporary(path: &str) -> bool {
    ["/tmp", "/var/tmp", "/private/tmp"].iter().any(|dir| Path::new(path).starts_with(dir))
}

/// A line that goes on for this long is taken to have no end.
const ENDLESS_BYTES: u64 = 1 << 30;

/// A line that is no request is answered as opaque, so that each line still gets one answer.
fn batch(explainer: &Explainer) -> Result {
    #[derive(Deserialize)]
    struct Request {
        command: String,
    }
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    let opaque = |error: &str| json!({"needs": [], "opaque": true, "error": error});
    let (limit, words) = (Size::HOOK_EVENT, explainer.words);
    loop {
        let mut line = Vec::new();
        let Ok(length @ 1..) = input.by_ref().take(limit.bytes() + 1).read_until(b'\n', &mut line)
        else {
            break;
        };
        let answer = if let Err(why) = limit.admit(length as u64) {
            let mut rest = input.by_ref().take(ENDLESS_BYTES);
            if !line.ends_with(b"\n") && rest.skip_until(b'\n').is_ok() && rest.limit() == 0 {
                let why = explain!(words, "line-too-large" + "too-large-hint", size = limit);
                return Err(why.into());
            }
            opaque(&why.to_string())
        } else if line.trim_ascii().is_empty() {
            continue;
        } else if let Ok(Request { command }) = serde_json::from_slice(&line) {
            explainer.explain(&command).json
        } else {
            opaque("expected {\"command\": \"…\"}")
        };
        if writeln!(out, "{answer}").is_err() {
            break;
        }
    }
    Ok(View::default())
}

fn pending(words: Messages) -> Result {
    let questions = installed(words.0)?.open_questions();
    let shown = questions.iter().take(10);
    let mut text: String =
        shown.map(|q| format!("{}munjigi answer {} approve\n\n", q.text, q.id)).collect();
    if questions.is_empty() {
        text += &say!(words, "perm-none-waiting");
    }
    let json = questions.iter().map(|q| json!({"id": q.id, "text": q.text, "asked": q.asked}));
    Ok(View::new(text, json!({"questions": json.collect::<Vec<_>>()})))
}
