//! Asking for the reason to keep each thing. The burden is on keeping, but silence deletes nothing.

use std::path::Path;

use munjigi_facets::audit::{Finding, KEEP_FILE, Site};
use munjigi_model::text::one_line;
use serde_json::Value;

use super::reasons::{Reason, Reasons};
use super::report::describe;
use super::survey::Survey;
use super::trash::Trash;
use crate::failure::Failure;
use crate::output::{Output, to_stderr, warn};
use crate::terminal::{ask_line, confirm};
use crate::wording::counted;

enum Reply {
    Because(Reason),
    NoReason,
    Stop,
}

pub(super) fn hold(site: &Site, survey: &Survey, reasons: &mut Reasons) -> Result<Output, Failure> {
    let open = reasons.unexplained(&survey.findings);
    let files: Vec<_> = open.chunk_by(|a, b| a.path == b.path).collect();
    survey.unchecked.iter().for_each(|note| warn(note));
    to_stderr("Type the reason to keep each as it is. Enter gives none; q stops.");
    let (mut kept, mut deleted) = (0, 0);
    for (number, findings) in (1..).zip(&files) {
        // It may have gone with its skill.
        if !site.root.join(&findings[0].path).exists() {
            continue;
        }
        to_stderr(&format!("\n[{number}/{}]", files.len()));
        findings.iter().for_each(|finding| to_stderr(&describe(finding)));
        match (ask(), findings.iter().find_map(|finding| finding.removable())) {
            (Reply::Stop, _) => break,
            (Reply::Because(reason), _) => {
                reasons.remember(findings, &reason)?;
                kept += 1;
            }
            (Reply::NoReason, Some(whole)) => deleted += usize::from(offer_deletion(site, whole)?),
            (Reply::NoReason, None) => advise(findings),
        }
    }
    let left = counted(files.len() - kept - deleted, "file");
    let mut lines = vec![format!("Kept {kept}, deleted {deleted}, left {left} for later.")];
    lines.extend((kept > 0).then(|| format!("The reasons are in {KEEP_FILE}.")));
    lines.extend((deleted > 0).then(|| "`--restore [PATH]` brings back what was deleted.".into()));
    Ok(Output::new(lines.join("\n"), Value::Null))
}

fn ask() -> Reply {
    loop {
        let Some(typed) = ask_line("Why keep it? ") else { return Reply::Stop };
        match (typed.to_lowercase().as_str(), Reason::new(&typed)) {
            (_, Some(reason)) => return Reply::Because(reason),
            ("q" | "quit", _) => return Reply::Stop,
            ("" | "d" | "delete" | "skip", _) => return Reply::NoReason,
            _ => to_stderr("Say why in a few words, or press Enter."),
        }
    }
}

fn offer_deletion(site: &Site, whole: &Path) -> Result<bool, Failure> {
    let contents = if site.root.join(whole).is_dir() { " and all in it" } else { "" };
    if !confirm(&one_line(&format!("Delete {}{contents}?", whole.display()))) {
        return Ok(false);
    }
    let put = Trash::of(&site.root)?.put(whole);
    Ok(put.inspect_err(|failure| warn(&failure.message)).is_ok())
}

fn advise(findings: &[&Finding]) {
    let mut hints: Vec<_> = findings.iter().map(|finding| finding.problem.hint()).collect();
    hints.dedup();
    hints.iter().for_each(|hint| to_stderr(&format!("hint: {hint}")));
}
