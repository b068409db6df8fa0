//! The two gates. The long part comes first, so that the summary is next to the prompt.

use munjigi_engine::Summary;
use munjigi_model::config::Project;
use munjigi_model::text::one_line;
use munjigi_model::{Change, DesignGate, Evidence, LandGate, Notices, Remark, Role, Task};

use super::{counted, duration, listed, literal, quoted, spent, verdicts};

pub(super) fn design(gate: &DesignGate, summary: &Summary) -> String {
    let path = summary.design_path();
    let mut text = quoted(&gate.text);
    text += &format!("\nDesign {}, in {}\n", gate.revision.hash.short(), path.display());
    text += &format!("Files that may change: {}\n", listed(&gate.files));
    let project = &summary.job.config.project;
    if project.shared_files == Project::default().shared_files {
        text += "  and lock files\n";
    } else if !project.shared_files.is_empty() {
        text += &format!("  and, in any slice: {}\n", listed(&project.shared_files));
    }
    let setup = project.setup.iter().map(|setup| format!("  set-up: {}\n", literal(setup)));
    let checks =
        gate.commands.iter().map(|(id, run)| format!("  {}: {}\n", literal(id), literal(run)));
    text += &section("Commands that munjigi will run", setup.chain(checks));
    text += &permissions(gate, summary);
    text += &line("Open for files that the design forgot", &summary.job.spare);
    text += &line(
        "You have uncommitted changes in these, which would keep it from landing",
        &gate.overlap,
    );
    text += &line("Judged by the reviewer, not run", &gate.judged);
    text += &line("In the design, but not carried out by this run", &gate.not_carried_out);
    text += &section("Warnings", gate.warnings.iter().map(|w| format!("  {}\n", one_line(w))));
    match &gate.review {
        None => text += "No plan reviewer has read this text.\n",
        Some(review) if review.findings.is_empty() => text += "The plan reviewer found nothing.\n",
        Some(review) => {
            text +=
                &section("The plan reviewer found", review.findings.iter().map(verdicts::finding))
        }
    }
    let saves = matches!(summary.job.task, Task::Design { .. });
    text + if saves { "Approve and save this design?" } else { "Approve this design?" }
}

fn permissions(gate: &DesignGate, summary: &Summary) -> String {
    let designed = gate.permissions.iter().map(|(slice, all)| (format!("slice {slice}"), &all[..]));
    let configured = Role::ALL
        .map(|role| (format!("the {role}, by configuration"), summary.config.permissions_of(role)));
    let granted = designed.chain(configured).filter(|(_, all)| !all.is_empty());
    match section("Permissions", granted.map(|(who, all)| format!("  {who}: {}\n", listed(all)))) {
        none if none.is_empty() => {
            "No agent is given installs, the network or MCP servers.\n".into()
        }
        text => text,
    }
}

pub(super) fn land(gate: &LandGate, summary: &Summary) -> String {
    let mut text = quoted(&gate.patch);
    let (from, to) = (gate.base.id.short(), gate.commit.id.short());
    text += &format!("\nThe whole diff: git diff {from} {to}\n");
    text += &section("Commits", gate.messages.iter().map(|message| quoted(message)));
    text += &section("Files", gate.diff.changes.iter().map(change));
    let run = gate.checks.iter().map(|evidence| check(gate, evidence));
    text += &section("Checks that munjigi ran on this very tree", run);
    if gate.checks.is_empty() {
        text += "No command has checked this change.\n";
    }
    let judged = gate.judged.iter().map(|(id, what)| format!("  {id} {}\n", one_line(what)));
    text += &section("Judged by the reviewer, not run", judged);
    text += &line("Waived by you, and not run", &gate.waived);
    text += &line("Allowed by you beyond the design", &gate.extra_files);
    text += &notices(&gate.notices);
    let said = summary.remarks.iter().filter_map(|(_, remark)| match remark {
        Remark::Words { text, .. } => Some(quoted(text)),
        Remark::Edit { .. } => None,
    });
    text += &section("You said", said);
    text += &line("You overruled the reviewer of slice", &gate.overruled);
    text += &section("Findings that remain", gate.findings.iter().map(verdicts::finding));
    text += &section("No secrets, by your word", gate.leaks.iter().map(verdicts::leak));
    if summary.was_unconfined {
        text += "Agents and checks ran without a sandbox.\n";
    }
    text += &format!("Spent: {}\n", spent(summary.spending));
    if gate.notices.on_snapshot {
        return text + "It was built and checked on your uncommitted work. Apply it to your files?";
    }
    text + &format!("Land {} on {}?", counted(gate.messages.len(), "commit"), gate.branch)
}

fn notices(notices: &Notices) -> String {
    let hooks = if notices.hooks_skipped {
        "Commit hooks skipped by you"
    } else {
        "Commit hooks that passed"
    };
    line(hooks, &notices.hooks)
        + &line("For other paths, and not run", &notices.out_of_scope)
        + &line("Existing tests or test settings that changed", &notices.edited_tests)
        + &line("Edited by you", &notices.by_hand)
        + &line("Beyond the design, in the folders that you opened", &notices.spare_files)
}

fn check(gate: &LandGate, evidence: &Evidence) -> String {
    let before = if gate.seen_red.contains(&evidence.check) {
        "failed before and "
    } else if gate.taken_for_red.contains(&evidence.check) {
        "could not run before, which you took for failing, and "
    } else {
        ""
    };
    let (id, command) = (literal(&evidence.check), literal(&evidence.command));
    let flaked = if evidence.flaked { " at the second try" } else { "" };
    format!("  {id} `{command}` {before}passes{flaked} ({})\n", duration(evidence.millis))
}

fn change(change: &Change) -> String {
    let how = match (&change.old, &change.new) {
        (None, _) => "added",
        (_, None) => "deleted",
        _ => "changed",
    };
    format!("  {how:7} {}\n", literal(&change.path))
}

/// Nothing when there are no entries.
fn section(heading: &str, entries: impl Iterator<Item = String>) -> String {
    let entries: String = entries.collect();
    if entries.is_empty() { entries } else { format!("{heading}:\n{entries}") }
}

fn line(heading: &str, items: &[impl std::fmt::Display]) -> String {
    if items.is_empty() { String::new() } else { format!("{heading}: {}\n", listed(items)) }
}
