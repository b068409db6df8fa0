//! The two gates. The long part comes first, so that the summary is next to the prompt.

use munjigi_engine::Summary;
use munjigi_model::config::Project;
use munjigi_model::text::one_line;
use munjigi_model::{
    Amendment, Change, DesignGate, DesignNotices, Evidence, Finding, LandGate, Notices, Permission,
    Reach, Remark, Revision, Role, SliceId,
};

use super::messages::Messages;
use super::{
    building, bullets, counted, duration, line, listed, literal, quoted, report, section, shipping,
    spent, verdicts,
};

pub(super) fn design(gate: &DesignGate, summary: &Summary) -> String {
    let (words, notices) = (Messages(summary.job.language), &gate.notices);
    let mut text = document(&gate.text, &gate.revision, summary);
    if !notices.is_base {
        text += &what_a_build_does(gate, summary);
    }
    let warnings = gate.warnings.iter().map(|warning| format!("  {}\n", one_line(warning)));
    text += &section(&words.get("warnings"), warnings);
    text += &design_notices(notices, words);
    text += &match notices.is_past_coherence {
        Some(false) => words.get("cohered") + "\n",
        Some(true) => words.get("past-coherence") + "\n",
        None if gate.review.is_none() => words.get("unreviewed") + "\n",
        None => String::new(),
    };
    text.extend(gate.review.iter().map(|review| findings("review", &review.findings, words)));
    text.extend(notices.amendment.iter().map(|it| amendment(it, words)));
    text.extend(notices.critique.iter().map(|found| findings("critic", found, words)));
    let builds = summary.job.task.builds() && !notices.is_base && !notices.spans_repositories;
    text + &words.get(if builds { "design" } else { "design-and-save" })
}

pub(super) fn document(text: &str, revision: &Revision, summary: &Summary) -> String {
    let (words, path) = (Messages(summary.job.language), summary.path_of(revision.file));
    let place =
        words.with("design-at", &[("hash", &revision.hash.short()), ("path", &path.display())]);
    format!("{}\n{place}\n", quoted(text))
}

fn amendment(amendment: &Amendment, words: Messages) -> String {
    let since = words.with("amendment", &[("hash", &amendment.from.short())]);
    report(&since, &amendment.diff)
        + &line(&words.get("amendment-rebuilt"), &amendment.rebuilt)
        + &line(&words.get("amendment-reviewed"), &amendment.reviewed_again)
        + &line(&words.get("amendment-kept"), &amendment.kept)
        + &line(&words.get("amendment-dropped"), &amendment.dropped)
        + &line(&words.get("amendment-too-late"), &amendment.too_late)
}

fn what_a_build_does(gate: &DesignGate, summary: &Summary) -> String {
    let (words, project) = (Messages(summary.job.language), &summary.job.config.project);
    let mut text = format!("{}: {}\n", words.get("files"), listed(&gate.files));
    if project.shared_files == Project::default().shared_files {
        text += &format!("  {}\n", words.get("lock-files"));
    } else {
        text += &line(&format!("  {}", words.get("shared-files")), &project.shared_files);
    }
    let setup = project.setup.iter().map(|setup| format!("  set-up: {}\n", literal(setup)));
    let checks =
        gate.commands.iter().map(|(id, run)| format!("  {}: {}\n", literal(id), literal(run)));
    text += &section(&words.get("commands"), setup.chain(checks));
    text += &permissions(&gate.permissions, &Role::ALL, summary);
    text += &line(&words.get("spare"), &summary.job.spare);
    text += &line(&words.get("overlap"), &gate.overlap);
    text += &line(&words.get("judged"), &gate.judged);
    if summary.job.task.builds() {
        text += &line(&words.get("carried-out"), &gate.notices.delivery);
    }
    text + &line(&words.get("not-carried-out"), &gate.not_carried_out)
}

fn design_notices(notices: &DesignNotices, words: Messages) -> String {
    let refused = notices.refused.iter();
    let refused =
        refused.map(|(path, why)| format!("  {}: {}\n", literal(path), words.name("refusal", why)));
    let gaps = notices.gaps.iter();
    let gaps = gaps.map(|gap| format!("{} ({})", gap.seat, words.name("phase", gap.phase)));
    let unbuilt =
        [(notices.is_base, "is-base"), (notices.spans_repositories, "spans-repositories")];
    let unbuilt = unbuilt.into_iter().filter(|(is, _)| *is).map(|(_, id)| words.get(id) + "\n");
    line(&words.get("held"), &notices.held)
        + &section(&words.get("holds-tickets"), bullets(&notices.undecided))
        + &section(&words.get("refused"), refused)
        + &line(&words.get("gaps"), &Vec::from_iter(gaps))
        + &unbuilt.collect::<String>()
}

fn findings(reader: &str, found: &[Finding], words: Messages) -> String {
    if found.is_empty() {
        return words.get(&format!("{reader}-clean")) + "\n";
    }
    section(&words.get(&format!("{reader}-findings")), found.iter().map(verdicts::finding))
}

pub(super) fn permissions(
    of_slices: &[(SliceId, Vec<Permission>)],
    roles: &[Role],
    summary: &Summary,
) -> String {
    let words = Messages(summary.job.language);
    let designed = of_slices.iter().map(|(slice, all)| (format!("slice {slice}"), &all[..]));
    let configured = roles.iter().map(|role| {
        (words.with("by-configuration", &[("role", role)]), summary.config.permissions_of(*role))
    });
    let granted = designed.chain(configured).filter(|(_, all)| !all.is_empty());
    let granted = granted.map(|(who, all)| format!("  {who}: {}\n", listed(all)));
    match section(&words.get("permissions"), granted) {
        none if none.is_empty() => words.get("no-permissions") + "\n",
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
        Remark::Edit { .. } | Remark::Amend { .. } => None,
    });
    text += &section("You said", said);
    text += &line("You overruled the reviewer of slice", &gate.overruled);
    text += &section("Findings that remain", gate.findings.iter().map(verdicts::finding));
    let words = Messages(summary.job.language);
    text.extend(gate.notices.critique.iter().map(|found| findings("critic", found, words)));
    text += &section(
        "Findings dismissed in a dispute",
        gate.notices.dismissed.iter().map(verdicts::finding),
    );
    text += &section(
        "Deferred claims",
        gate.notices.claims.iter().map(|it| format!("  {}\n", building::claim(it))),
    );
    text += &section("Tests that you went without", bullets(&gate.notices.untested));
    text.extend(gate.notices.qa.iter().map(building::assurance));
    text.extend(
        gate.notices
            .as_built
            .iter()
            .map(|diff| report("The design that lands is revised, which you approve too:", diff)),
    );
    text += &section("No secrets, by your word", gate.leaks.iter().map(verdicts::leak));
    if summary.was_unconfined {
        text += "Agents and checks ran without a sandbox.\n";
    }
    text += &format!("Spent: {}\n", spent(summary.spending));
    if gate.notices.on_snapshot {
        return text + "It was built and checked on your uncommitted work. Apply it to your files?";
    }
    let (commits, reach) = (counted(gate.messages.len(), "commit"), gate.notices.reach);
    let place = gate
        .notices
        .repository
        .as_ref()
        .map_or(String::new(), |name| format!(" of {}", literal(name)));
    if reach == Reach::Commit || summary.job.route.pull_request.is_some() {
        return text
            + shipping::onward(reach.min(Reach::Push))
            + &format!("Land {commits} on {}{place}?", gate.branch);
    }
    text + shipping::onward(reach) + &format!("Put {commits} on a new branch{place}?")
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
        + &line("Lock files regenerated", &notices.relocked)
        + &line("Slices to be reviewed only after the merge", &notices.reviews_owed)
        + &line("Slices that nobody reviews", &notices.unreviewed)
        + &line("Edited by you", &notices.by_hand)
        + &line("Slices left out for an open issue", &notices.held)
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
