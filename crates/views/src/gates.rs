//! The design gate, and the land gate of a run with a design. Each begins with its document or diff,
//! so that the summary ends up next to the prompt.

use munjigi_app::Summary;
use munjigi_protocol::config::Project;
use munjigi_protocol::{
    Amendment, Change, CheckId, DesignGate, DesignNotices, Evidence, Finding, Gate, LandGate,
    LandNotices, ObjectId, Permission, Reach, Remark, Revision, Role, SliceId, TestProof,
};
use munjigi_text::one_line;

use crate::checks::CheckNames;
use crate::patch::{self, FilePatch};
use crate::{
    Id, Messages, building, bullets, count, duration, events, id, line, listed, literal, obstacles,
    preceded, proof, quoted, report, say, section, shipping, spent, stack, threads, verdicts,
};

pub(super) fn design(gate: &DesignGate, summary: &Summary) -> String {
    let (words, notices) = (Messages(summary.job.language), &gate.notices);
    let mut text = document(&gate.text, &gate.revision, summary);
    if !notices.is_base {
        text += &what_a_build_does(gate, summary);
    }
    text += &design_remarks(gate, words);
    let builds = summary.job.task.builds() && !notices.is_base && !notices.spans_repositories;
    text + &words.get(if builds { id!("design") } else { id!("design-and-save") })
}

/// What munjigi and the design's reviewers have to say of it.
pub(super) fn design_remarks(gate: &DesignGate, words: Messages) -> String {
    let notices = &gate.notices;
    let warnings =
        gate.warnings.iter().map(|warning| format!("  {}\n", one_line(&words.reason(warning))));
    let mut text = section(&say!(words, "warnings"), warnings.collect());
    text += &design_notices(notices, words);
    text += &match notices.is_past_coherence {
        _ if notices.awaits_readers => say!(words, "awaits-readers") + "\n",
        Some(false) => say!(words, "cohered") + "\n",
        Some(true) => say!(words, "past-coherence") + "\n",
        None if gate.review.is_none() => say!(words, "unreviewed") + "\n",
        None => String::new(),
    };
    text.extend(gate.review.iter().map(|review| {
        findings([id!("review-clean"), id!("review-findings")], &review.findings, words)
    }));
    text += &words.each(notices.amendment.as_ref(), amendment);
    text += &words.each(notices.critique.as_deref(), critique);
    text + &report(&say!(words, "it-says"), &notices.reply)
}

pub(super) fn document(text: &str, revision: &Revision, summary: &Summary) -> String {
    let (words, path) = (Messages(summary.job.language), summary.path_of(revision.file));
    let place = say!(words, "design-at", hash = revision.hash.short(), path);
    format!("{}\n{place}\n", quoted(text))
}

fn amendment(amendment: &Amendment, words: Messages) -> String {
    let since = say!(words, "amendment", hash = amendment.from.short());
    report(&since, &amendment.diff)
        + &line(&say!(words, "amendment-rebuilt"), &amendment.rebuilt)
        + &line(&say!(words, "amendment-reviewed"), &amendment.reviewed_again)
        + &line(&say!(words, "amendment-kept"), &amendment.kept)
        + &line(&say!(words, "amendment-dropped"), &amendment.dropped)
        + &line(&say!(words, "amendment-too-late"), &amendment.too_late)
}

fn what_a_build_does(gate: &DesignGate, summary: &Summary) -> String {
    let (words, project) = (Messages(summary.job.language), &summary.job.config.project);
    let mut text = format!("{}: {}\n", say!(words, "files"), listed(&gate.files));
    if project.shared_files == Project::default().shared_files {
        text += &format!("  {}\n", say!(words, "lock-files"));
    } else {
        text += &line(&format!("  {}", say!(words, "shared-files")), &project.shared_files);
    }
    let setup = project.setup.iter().map(|run| (say!(words, "step-setup"), run));
    let commands = setup.chain(gate.commands.iter().map(|(id, run)| (literal(id), run)));
    let commands = commands.map(|(name, run)| format!("  {name}: {}\n", literal(run)));
    text += &section(&say!(words, "commands"), commands.collect());
    text += &permissions(&gate.permissions, &Role::ALL, summary);
    text + &what_else_a_build_does(gate, summary)
}

pub(super) fn what_else_a_build_does(gate: &DesignGate, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let mut text = line(&say!(words, "spare"), &summary.job.spare);
    text += &line(&say!(words, "overlap"), &gate.overlap);
    text += &line(&say!(words, "judged"), &gate.judged);
    if summary.job.task.builds() {
        text += &line(&say!(words, "carried-out"), &gate.notices.delivery);
        text += &stack::planned(&gate.notices.stack, words);
    }
    text + &line(&say!(words, "not-carried-out"), &gate.not_carried_out)
}

fn design_notices(notices: &DesignNotices, words: Messages) -> String {
    let refused = notices.refused.iter();
    let refused = refused.map(|(path, why)| format!("  {}: {}\n", literal(path), words.name(why)));
    let gaps = notices.gaps.iter();
    let gaps = gaps.map(|gap| format!("{} ({})", gap.seat, words.name(&gap.phase)));
    section(&say!(words, "on-hold"), bullets(&notices.on_hold))
        + &line(&say!(words, "held"), &notices.held)
        + &section(&say!(words, "holds-tickets"), bullets(&notices.undecided))
        + &section(&say!(words, "refused"), refused.collect())
        + &line(&say!(words, "gaps"), &Vec::from_iter(gaps))
        + &remark(notices.is_base, id!("is-base"), words)
        + &remark(notices.spans_repositories, id!("spans-repositories"), words)
}

/// A line that is there only if it `applies`.
pub(super) fn remark(applies: bool, id: Id, words: Messages) -> String {
    if applies { words.get(id) + "\n" } else { String::new() }
}

fn critique(found: &[Finding], words: Messages) -> String {
    findings([id!("critic-clean"), id!("critic-findings")], found, words)
}

fn findings([clean, heading]: [Id; 2], found: &[Finding], words: Messages) -> String {
    if found.is_empty() {
        return words.get(clean) + "\n";
    }
    section(&words.get(heading), words.each(found, verdicts::finding))
}

/// Who has any permissions, and which.
pub(super) fn granted<'a>(
    of_slices: &'a [(SliceId, Vec<Permission>)],
    roles: &[Role],
    summary: &'a Summary,
) -> Vec<(String, &'a [Permission])> {
    let words = Messages(summary.job.language);
    let designed = of_slices.iter().map(|(slice, all)| (say!(words, "of-slice", slice), &all[..]));
    let configured = roles.iter().map(|role| {
        let who = say!(words, "by-configuration", role = words.name(role));
        (who, summary.config.permissions_of(*role))
    });
    designed.chain(configured).filter(|(_, all)| !all.is_empty()).collect()
}

pub(super) fn permissions(
    of_slices: &[(SliceId, Vec<Permission>)],
    roles: &[Role],
    summary: &Summary,
) -> String {
    let (words, granted) = (Messages(summary.job.language), granted(of_slices, roles, summary));
    let granted = granted.into_iter().map(|(who, all)| format!("  {who}: {}\n", listed(all)));
    match section(&say!(words, "permissions"), granted.collect()) {
        none if none.is_empty() => say!(words, "no-permissions") + "\n",
        text => text,
    }
}

pub(super) fn land(gate: &LandGate, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    the_change(gate, summary)
        + &exceptions(gate, &gate.notices, summary)
        + &what_the_person_said(summary)
        + &threads::all(&gate.notices.comments, words)
        + &judgements(gate, words)
        + &caveats(gate.notices.proof.as_ref(), summary)
        + &land_question(gate, summary)
}

/// The gate itself holds only an excerpt of a large patch.
pub(super) fn whole_patch(gate: &LandGate, summary: &Summary) -> String {
    summary.run.text_of(&gate.diff.patch).unwrap_or_else(|| gate.patch.clone())
}

/// The proof, the diff, the commits and the checks.
fn the_change(gate: &LandGate, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let (from, to) = (gate.base.id.short(), gate.commit.id.short());
    let messages = gate.messages.iter().map(|message| quoted(message));
    let patch = whole_patch(gate, summary);
    let by_file = patch::by_file(&patch);
    let file = |it: &Change| format!("  {}\n", changed_file(it, by_file.get(&*it.path), words));
    let checks = gate.checks.iter().map(|evidence| check(gate, evidence, words));
    words.each(&gate.notices.proof, |it, words| proof::results(it, CheckNames::Ids, words) + "\n")
        + &quoted(&gate.patch)
        + &format!("\n{}\n", say!(words, "land-whole-diff", from, to))
        + &section(&say!(words, "land-commits"), messages.collect())
        + &(receipt(gate, summary) + "\n")
        + &section(&say!(words, "land-files"), gate.diff.changes.iter().map(file).collect())
        + &section(&say!(words, "land-checks"), checks.collect())
        + &not_run(gate, summary)
}

pub(super) fn receipt(gate: &LandGate, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    match summary.job.config.delivery.upstream {
        true => say!(words, "land-receipt-in-note"),
        false if gate.notices.stack.len() > 1 => say!(words, "stack-land-receipts"),
        false => count!(words, "land-receipt", gate.messages.len()),
    }
}

/// What no command has checked.
pub(super) fn not_run(gate: &LandGate, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let judged = gate.judged.iter().map(|(id, what)| format!("  {id} {}\n", one_line(what)));
    remark(gate.checks.is_empty(), id!("land-unchecked"), words)
        + &words.each(&summary.dropped, |it, words| obstacles::dropped(it, words) + "\n")
        + &section(&say!(words, "judged"), judged.collect())
}

pub(super) fn what_the_person_said(summary: &Summary) -> String {
    let said = summary.remarks.iter().filter_map(|(_, remark)| match remark {
        Remark::Words { text, .. } => Some(quoted(text)),
        _ => None,
    });
    section(&say!(Messages(summary.job.language), "land-said"), said.collect())
}

/// What the reviewers, QA and the person have made of the change.
pub(super) fn judgements(gate: &LandGate, words: Messages) -> String {
    let notices = &gate.notices;
    let claims = notices.claims.iter().map(|it| format!("  {}\n", building::claim(it, words)));
    building::grounds(&notices.grounds, words)
        + &line(&say!(words, "land-overruled"), &gate.overruled)
        + &open_findings(&gate.findings, gate, words)
        + &words.each(notices.critique.as_deref(), critique)
        + &section(&say!(words, "land-claims"), claims.collect())
        + &section(&say!(words, "land-untested"), bullets(&notices.untested))
        + &words.each(&notices.qa, building::assurance)
        + &report(&say!(words, "land-as-built"), notices.as_built.as_deref().unwrap_or(""))
}

/// What was found, and has not been mended.
pub(super) fn open_findings(remaining: &[Finding], gate: &LandGate, words: Messages) -> String {
    let findings = |heading: String, all| section(&heading, words.each(all, verdicts::finding));
    findings(say!(words, "land-findings"), remaining)
        + &findings(say!(words, "land-dismissed"), &gate.notices.dismissed)
        + &section(&say!(words, "land-no-secrets"), words.each(&gate.leaks, verdicts::leak))
}

/// What makes the proof weaker than usual. It comes last, so that it is next to the prompt.
pub(super) fn caveats(shown: Option<&TestProof>, summary: &Summary) -> String {
    let (names, words) = (CheckNames::of(summary), Messages(summary.job.language));
    shown.map_or(String::new(), |it| proof::weakened(it, names, words))
        + &limitations(shown, summary)
}

/// `caveats`, less the weakened tests themselves.
pub(super) fn limitations(shown: Option<&TestProof>, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let overrides_flag =
        shown.is_some_and(TestProof::needs_reading) && summary.approves_in_advance(Gate::Land);
    let mut text = remark(overrides_flag, id!("proof-needs-reading"), words);
    text += &remark(summary.was_unconfined, id!("land-unconfined"), words);
    for (agent, limitation) in &summary.limitations {
        text += &(events::limited(agent, limitation, words) + "\n");
    }
    text
}

/// The cost, and then the question.
pub(super) fn land_question(gate: &LandGate, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let LandNotices { reach, repository, stack, .. } = &gate.notices;
    let commits = count!(words, "count-commits", gate.messages.len());
    let place = repository.as_ref().map(|it| say!(words, "land-of-repository", name = literal(it)));
    let place = preceded(" ", place);
    let question = if gate.notices.on_snapshot {
        say!(words, "land-on-snapshot")
    } else if let Some(url) = &gate.notices.pull_request {
        line(&say!(words, "land-failed-jobs"), &gate.notices.failed_jobs)
            + &line(&say!(words, "land-edited-ci"), &gate.notices.edited_ci)
            + &line(
                &say!(words, "land-takes-in"),
                gate.notices.takes_in.as_ref().map(ObjectId::short).as_slice(),
            )
            + &shipping::onward(Reach::Push, words)
            + &say!(words, "land-on-pull-request", url = literal(url))
    } else if let number @ 2.. = stack.len() {
        shipping::onward(*reach, words) + &say!(words, "stack-land", number, place)
    } else if *reach == Reach::Commit || summary.job.route.pull_request.is_some() {
        shipping::onward(Reach::Push.min(*reach), words)
            + &say!(words, "land", commits, branch = gate.branch, place)
    } else {
        shipping::onward(*reach, words) + &say!(words, "land-on-new-branch", commits, place)
    };
    let unchanged = remark(summary.outline.is_as_sent_back(gate), id!("land-unchanged"), words);
    let spent = say!(words, "land-spent", spent = spent(summary.spending, words));
    let overrides_flag = gate.answers_the_person() && summary.approves_in_advance(Gate::Land);
    let unapproved = remark(overrides_flag, id!("threads-need-reading"), words);
    let stack = stack::planned(stack, words);
    format!("{stack}{unchanged}{unapproved}{spent}\n{question}")
}

/// What was left out, let pass or done differently. `notices` are those of the gate's to show.
pub(super) fn exceptions(gate: &LandGate, notices: &LandNotices, summary: &Summary) -> String {
    let (names, words) = (CheckNames::of(summary), Messages(summary.job.language));
    let named = |checks: &[CheckId]| Vec::from_iter(checks.iter().map(|it| names.name(it)));
    let hooks =
        if notices.hooks_skipped { id!("land-hooks-skipped") } else { id!("land-hooks-passed") };
    line(&say!(words, "land-waived"), &named(&gate.waived))
        + &line(&say!(words, "land-extra-files"), &gate.extra_files)
        + &line(&words.get(hooks), &notices.hooks)
        + &line(&say!(words, "land-out-of-scope"), &named(&notices.out_of_scope))
        + &line(&say!(words, "land-edited-tests"), &notices.edited_tests)
        + &line(&say!(words, "land-relocked"), &notices.relocked)
        + &line(&say!(words, "land-unexplained-locks"), &notices.unexplained_locks)
        + &line(&say!(words, "land-new-at-root"), &notices.new_at_root)
        + &line(&say!(words, "land-left-out"), &notices.left_out)
        + &line(&say!(words, "land-reviews-owed"), &notices.reviews_owed)
        + &line(&say!(words, "land-unreviewed"), &notices.unreviewed)
        + &line(&say!(words, "land-by-hand"), &notices.by_hand)
        + &line(&say!(words, "land-held"), &notices.held)
        + &line(&say!(words, "land-spare-files"), &notices.spare_files)
        + &line(&say!(words, "land-regression-tests"), &notices.regression_tests)
}

fn check(gate: &LandGate, evidence: &Evidence, words: Messages) -> String {
    let (id, command) = (literal(&evidence.check), literal(&evidence.command));
    let took = evidence.exit.passed().then(|| format!("({})", duration(evidence.millis)));
    format!("  {id} `{command}` {}{}\n", check_outcome(gate, evidence, words), preceded(" ", took))
}

pub(super) fn check_outcome(gate: &LandGate, evidence: &Evidence, words: Messages) -> String {
    let before = if !evidence.exit.passed() {
        id!("check-no-new-failures")
    } else if gate.seen_red.contains(&evidence.check) {
        id!("check-red-then-green")
    } else if gate.taken_for_red.contains(&evidence.check) {
        id!("check-taken-for-red")
    } else {
        id!("check-green")
    };
    let passes =
        words.get(if evidence.flaked { id!("check-passes-again") } else { id!("check-passes") });
    say!(words, before, passes)
}

pub(super) fn changed_file(change: &Change, patch: Option<&FilePatch>, words: Messages) -> String {
    let how = match (&change.old, &change.new) {
        (None, _) => id!("file-added"),
        (_, None) => id!("file-deleted"),
        _ => id!("file-changed"),
    };
    let lines = patch.map(FilePatch::size).filter(|lines| *lines != [0, 0]);
    format!("{} {}{}", words.get(how), literal(&change.path), preceded(" ", lines.map(size)))
}

pub(super) fn size([added, removed]: [usize; 2]) -> String {
    format!("(+{added} -{removed})")
}
