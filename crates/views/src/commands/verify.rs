//! `verify`.

use munjigi_app::commands::guard::GuardCheck;
use munjigi_app::commands::verify::{LogCheck, Rerun};
use munjigi_app::{Tried, Verification};
use munjigi_protocol::Reason;
use serde_json::json;

use super::guard;
use crate::{Explain, Messages, View, count, obstacles, quoted, receipt, say, verdicts};

/// `rerun` is there if the receipt's checks were run again.
pub fn commit(mut found: Verification, rerun: Option<&[Rerun]>, words: Messages) -> View {
    let broken = rerun.into_iter().flatten().filter(|it| !it.holds);
    found.problems.extend(broken.map(|it| Reason::Verbatim(problem(&it.tried, words))));
    let result = |it: &Rerun| json!({"check": it.tried.check, "ok": it.holds});
    let json = json!({
        "ok": found.problems.is_empty(),
        "commit": found.commit.id,
        "problems": found.problems,
        "receipt": found.receipt,
        "log_compared": found.has_log,
        "signed": found.is_signed,
        "rerun": rerun.map(|all| Vec::from_iter(all.iter().map(result))),
    });
    let text = receipt::text(&found, rerun.map(<[_]>::len), words);
    View::new(text, json).ok_if(found.problems.is_empty())
}

fn problem(tried: &Tried, words: Messages) -> String {
    let exit = match tried.exit.passed() {
        true => say!(words, "exit-no-tests"),
        false => verdicts::exit(tried.exit, words),
    };
    let cause = tried.cause.as_ref().map(|cause| obstacles::describe(cause, words));
    format!("{} {exit}\n{}{}", tried.check, quoted(&tried.gist), cause.unwrap_or_default())
}

/// The log of every run, and the guard if there is one.
pub fn repository(logs: &[LogCheck], guard: Option<GuardCheck>, words: Messages) -> View {
    let (mut lines, mut runs) = (Vec::new(), Vec::new());
    for LogCheck { run, events } in logs {
        let events = events.as_ref().map_err(|error| error.explain(words));
        lines.push(match &events {
            Ok(events) => {
                say!(words, "log-sound", run, events = count!(words, "count-events", events))
            }
            Err(why) => format!("{run}: {}\n  {}", why.message, why.hints.join("; ")),
        });
        let problem = events.err().map(|why| why.message);
        runs.push(json!({"run": run, "ok": problem.is_none(), "problem": problem}));
    }
    let faults = guard.map(|check| guard::faults(check, words));
    match faults.as_deref() {
        Some([]) => lines.push(say!(words, "guard-sound")),
        Some(faults) => lines.extend(guard::fault_lines(faults, None, words)),
        None => lines.extend(logs.is_empty().then(|| say!(words, "nothing-to-verify"))),
    }
    let is_ok =
        logs.iter().all(|it| it.events.is_ok()) && faults.as_ref().is_none_or(Vec::is_empty);
    let guard = faults.map(|faults| json!({"ok": faults.is_empty(), "faults": faults}));
    View::of_lines(&lines, json!({"ok": is_ok, "runs": runs, "guard": guard})).ok_if(is_ok)
}
