//! `verify COMMIT`.

use std::path::Path;

use munjigi_engine::{Halt, Store};
use munjigi_messages::say;
use munjigi_model::{CheckId, Commit, Exit, Receipt};
use serde_json::json;

use super::drive;
use crate::config::{self, Loaded};
use crate::failure::Failure;
use crate::output::Output;
use crate::terminal::Terminal;
use crate::wording::messages::spoken;
use crate::wording::{self, verdicts};

pub(super) fn verify(
    store: &Store,
    revision: &str,
    rerun: bool,
    config: Option<&Path>,
) -> Result<Output, Failure> {
    let mut found = store.verify_receipt(revision)?;
    let sound = found.receipt.as_ref().filter(|_| rerun && found.problems.is_empty());
    let results =
        sound.map(|receipt| run_again(store, &found.commit, receipt, config)).transpose()?;
    for (check, exit, gist) in results.iter().flatten().filter(|(_, exit, _)| !exit.passed()) {
        found.problems.push(format!(
            "{check} {}\n{}",
            verdicts::exit(*exit, spoken()),
            wording::quoted(gist)
        ));
    }
    let text = wording::receipt::text(&found, results.as_ref().map(Vec::len), spoken());
    let result = |(check, exit, _): &(_, Exit, _)| json!({"check": check, "ok": exit.passed()});
    let json = json!({
        "ok": found.problems.is_empty(),
        "commit": found.commit.id,
        "problems": found.problems,
        "receipt": found.receipt,
        "log_compared": found.has_log,
        "signed": found.is_signed,
        "rerun": results.as_ref().map(|results| results.iter().map(result).collect::<Vec<_>>()),
    });
    Ok(Output::new(text, json).failed_unless(found.problems.is_empty()))
}

fn run_again(
    store: &Store,
    commit: &Commit,
    receipt: &Receipt,
    config: Option<&Path>,
) -> Result<Vec<(CheckId, Exit, String)>, Failure> {
    let Loaded { mut config, unconfirmed } = config::load(store, config)?;
    // The commit under examination may have brought that file.
    if unconfirmed.is_some() {
        config = config::personal()?;
    }
    let terminal = Terminal::new();
    let results = munjigi_engine::rerun(store, drive::host(&terminal)?, config, commit, receipt);
    terminal.finish();
    results.map_err(|halt| match halt {
        Halt::Failed(error) => drive::failure(&*error),
        _ => Failure::failed(
            say!(spoken(), "rerun-interrupted"),
            say!(spoken(), "rerun-interrupted-hint"),
        ),
    })
}
