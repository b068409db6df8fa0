//! What an audit found, grouped by when each defect is to be dealt with.

use munjigi_protocol::{Audit, Defect, Owner, Reason};
use munjigi_text::one_line;

use crate::{Messages, bullets, id, listed, quoted, report, say, section};

pub(super) fn text(audit: &Audit, words: Messages) -> String {
    let problems = |all: &[Reason]| bullets(&Vec::from_iter(all.iter().map(|it| words.reason(it))));
    let mut text = section(&say!(words, "audit-errors"), problems(&audit.errors));
    text += &section(&say!(words, "warnings"), problems(&audit.warnings));
    for owner in
        [Owner::FixNow, Owner::OpenIssue, Owner::BeforeBuild, Owner::AfterBuild, Owner::Rejected]
    {
        let own = audit.defects.iter().filter(|defect| defect.owner == owner);
        text += &section(&words.name(&owner), words.each(own, defect));
    }
    text += &report(&say!(words, "audit-implied"), audit.implied.as_deref().unwrap_or(""));
    let (raw, defects) = (listed(&audit.raw), audit.defects.len());
    let counts = say!(words, "audit-counts", raw, defects);
    let verdict = if audit.is_sound() { id!("audit-sound") } else { id!("audit-unsound") };
    format!("{text}{counts}\n{}", say!(words, verdict, hash = audit.design.short()))
}

fn defect(defect: &Defect, words: Messages) -> String {
    let (place, severity) = (one_line(&defect.place), words.name(&defect.severity));
    let readers = say!(words, "audit-readers", readers = defect.readers);
    let said = quoted(&format!("{}\n→ {}", defect.problem.trim(), defect.action));
    format!("  {place} ({severity}; {readers})\n{said}")
}
