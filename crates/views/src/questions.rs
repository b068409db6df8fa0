//! The text of each question, whose last line is the question itself, and the labels of its options.

use munjigi_app::Summary;
use munjigi_protocol::{
    Act, Choice, Cost, Delivery, LandGate, Measure, Obstacle, Publication, Quiz, Reach, ReadBack,
    Rejection, Role, SliceId, Span, Stall, Topic, options,
};
use munjigi_text::{one_line, revealed};

use crate::checks::CheckNames;
use crate::commands::look;
use crate::commands::rewind;
use crate::{
    Id, Messages, Room, building, bullets, count, duration, fix_gate, gates, id, line, listed,
    literal, quoted, report, say, section, shipping, stack, team, verdicts,
};

pub fn text(topic: &Topic, summary: &Summary) -> String {
    fitting(topic, summary, Room::default())
}

/// As `text`, for a screen of a known size.
pub fn fitting(topic: &Topic, summary: &Summary, room: Room) -> String {
    let text = of_topic(topic, summary, room);
    if topic.gate().is_none() || summary.strangers.is_empty() {
        return text;
    }
    let (words, author) = (Messages(summary.job.language), listed(&summary.strangers));
    format!("{}\n{text}", say!(words, "strangers-text", author))
}

fn of_topic(topic: &Topic, summary: &Summary, room: Room) -> String {
    let (names, words) = (CheckNames::of(summary), Messages(summary.job.language));
    let is_fix = summary.outline.is_fix;
    let who = |role, slice: Option<&SliceId>| who(role, slice.filter(|_| !is_fix), words);
    let what_now = |situation: String| situation + &say!(words, "what-now");
    revealed(&match topic {
        Topic::Config(config) => {
            report(&say!(words, "config", path = config.path), &config.settings.join("\n"))
                + &say!(words, "config-question")
        }
        Topic::Interview { text, .. } => one_line(text),
        Topic::ReadBack(read_back) => self::read_back(read_back, words),
        Topic::Design(gate) => gates::design(gate, summary),
        Topic::Land(gate) if is_fix => fix_gate::fitting(gate, summary, room),
        Topic::Land(gate) => gates::land(gate, summary),
        Topic::BrokenDesign { problems, .. } => {
            report(&say!(words, "broken_design"), &words.reasons(problems))
                + &say!(words, "who-mends")
        }
        Topic::Tier(sizing) => team::tier(sizing, words),
        Topic::Split { pieces } => {
            report(&say!(words, "split"), &pieces.join("\n")) + &say!(words, "split-question")
        }
        Topic::Delivery { about } => words.name(about),
        Topic::NotReproduced { observed } => {
            what_now(say!(words, "not_reproduced") + "\n" + &quoted(observed))
        }
        Topic::Roster { roster, calls, whole_run, .. } => {
            team::roster(roster, *calls, *whole_run, summary)
        }
        Topic::BrokenRoster { problem, .. } => {
            report(&say!(words, "broken_roster"), &words.reason(problem))
                + &say!(words, "who-mends")
        }
        Topic::Consent { claim, recipe, why } => {
            report(&say!(words, "consent"), claim)
                + &report(&say!(words, "consent-recipe"), recipe)
                + &report(&say!(words, "consent-why"), why)
                + &say!(words, "consent-question")
        }
        Topic::NoAnswer { who, phase, reason } => {
            let phase = words.name(phase);
            what_now(report(&say!(words, "no_answer", who, phase), &words.reason(reason)))
        }
        Topic::Unsettled { problem, reply } => {
            let problem = report(&say!(words, "unsettled"), &words.reason(problem));
            what_now(problem + &report(&say!(words, "it-says"), reply))
        }
        Topic::Contradiction { seat, problem } => {
            what_now(report(&say!(words, "contradiction", seat), problem))
        }
        Topic::Issue(card) => team::issue(card, words),
        Topic::Refine { revision, text, reply, on_hold } => {
            gates::document(text, revision, summary)
                + &report(&say!(words, "it-says"), reply)
                + &section(&say!(words, "on-hold"), bullets(on_hold))
                + &say!(words, "refine")
        }
        Topic::Undecided { issues, slices } => {
            report(&say!(words, "undecided"), &issues.join("\n"))
                + &say!(words, "undecided-question", slices = listed(slices))
        }
        Topic::BaseChanged { base } => {
            what_now(say!(words, "base_changed", path = literal(base.display())) + "\n")
        }
        Topic::DesignRejected { findings, .. } => {
            let findings = words.each(findings, verdicts::finding);
            what_now(section(&say!(words, "design_rejected"), findings))
        }
        Topic::Disputed { slice, finding, evidence, arbiter } => {
            let finding = verdicts::finding(finding, words);
            let builder = report(&say!(words, "builder-says"), evidence);
            let arbiter = report(&say!(words, "arbiter-undecided"), arbiter);
            say!(
                words,
                "disputed",
                who = who(Role::Builder, Some(slice)),
                finding,
                builder,
                arbiter
            )
        }
        Topic::Untestable { gaps } => what_now(section(&say!(words, "untestable"), bullets(gaps))),
        Topic::Refuted { claim, slices } => building::refuted(claim, slices, words),
        Topic::QaRejects { defects } => {
            say!(words, "qa_rejects", defects = words.each(defects, building::defect))
        }
        Topic::Understanding(quiz) => self::quiz(quiz, words),
        Topic::Publish(publication) => shipping::question(publication, words),
        Topic::PublishEach { publications } => stack::question(publications, words),
        Topic::Undeliverable { reason } => {
            say!(words, "undeliverable", reason = quoted(&words.reason(reason)))
        }
        Topic::NotPublished { publication, reason } => {
            let act = words.name(&publication.act);
            say!(words, "not_published", act, reason = quoted(&words.reason(reason)))
        }
        Topic::NotGreen { url, setback } => crate::pulls::question(url, setback, words),
        Topic::ReviewOwed { slice, findings } => {
            say!(words, "review_owed", slice, findings = words.each(findings, verdicts::finding))
        }
        Topic::Deploy { slice, command, commit } => {
            say!(words, "deploy", command = quoted(command), slice, commit = commit.short())
        }
        Topic::DeployByHand { slice, command } => {
            say!(words, "deploy_by_hand", slice, command = quoted(command))
        }
        Topic::DeployFailed { slice, command, output, parked } => {
            let how = if output.is_some() { id!("apply-failed") } else { id!("apply-cut-short") };
            let (how, command) = (words.get(how), quoted(command));
            let output = report(&say!(words, "apply-said"), output.as_deref().unwrap_or(""));
            let parked = line(&say!(words, "apply-parked"), parked);
            say!(words, "deploy_failed", slice, how, command, output, parked)
        }
        Topic::NoSeatLeft => say!(words, "no_seat_left"),
        Topic::AuditOutdated => say!(words, "audit_outdated"),
        Topic::AgentFailed { role, failure } => {
            let heading = say!(words, "agent_failed", role = words.name(role));
            let advice = match &failure.remedy {
                Some(remedy) => say!(words, "agent_failed-remedy", remedy),
                None => say!(words, "agent_failed-log"),
            };
            let question = say!(words, "agent_failed-question");
            format!("{heading}\n{}{advice}\n{question}", quoted(&words.reason(&failure.reason)))
        }
        Topic::Blocked { role, slice, reason } => {
            let heading = say!(words, "blocked", who = who(*role, slice.as_ref()));
            what_now(heading + "\n" + &quoted(reason))
        }
        Topic::NeedsFiles { role, slice, files, reason } => {
            let who = who(*role, Some(slice));
            say!(words, "needs_files", who, reason = quoted(reason), files = listed(files))
        }
        Topic::Stuck { role, slice, stall, rejection, said } => {
            stuck(&who(*role, slice.as_ref()), *stall, rejection, said, summary)
        }
        Topic::UnsoundChecks { checks, .. } => {
            say!(words, "unsound_checks", checks = verdicts::unsound(checks, names, words))
        }
        Topic::ProjectCheck { evidence } => {
            say!(words, "project_check", evidence = verdicts::evidence(evidence, names, words))
        }
        Topic::Obstacle { evidence } => {
            say!(words, "obstacle", evidence = verdicts::evidence(evidence, names, words))
        }
        Topic::FinalChecks { failed } => {
            let id = if is_fix { id!("fix-final-checks") } else { id!("final_checks") };
            say!(words, id, evidence = verdicts::all_evidence(failed, names, words))
        }
        Topic::DesignBreaksChecks { failed } => {
            say!(
                words,
                "design_breaks_checks",
                evidence = verdicts::all_evidence(failed, names, words)
            )
        }
        Topic::Conflict { slice, branch, detail } => {
            let id = if is_fix { id!("fix-conflict") } else { id!("conflict") };
            say!(words, id, slice, detail = quoted(detail), branch)
        }
        Topic::DeliveredBefore { acts } => {
            rewind::delivered(acts, words) + &say!(words, "delivered_before")
        }
        Topic::AlreadyThere { .. } if is_fix => say!(words, "fix-already-there"),
        Topic::AlreadyThere { slice } => say!(words, "already_there", slice),
        Topic::BranchKeepsMoving { branch } => say!(words, "branch_keeps_moving", branch),
        Topic::Uncommitted { files } => {
            let heading = say!(words, "uncommitted", files = words.some_of(files));
            format!("{heading}\n{}", say!(words, "uncommitted-question"))
        }
        Topic::Outgrown { files, lines } => {
            let lines = count!(words, "count-lines", lines);
            say!(words, "outgrown", lines, files = count!(words, "count-files", files))
        }
        Topic::Editing { dir, edits: Some(edits), .. } => look::offer(edits, dir, words),
        Topic::Editing { slice, dir, edits: None } => {
            let id = if is_fix { id!("fix-editing") } else { id!("editing") };
            say!(words, id, slice, dir = format!("  {}", literal(dir.display())))
        }
        Topic::Budget(overrun) => {
            let id = match overrun.span {
                Span::Run => id!("budget-run"),
                Span::Step => id!("budget-step"),
                Span::Night => id!("budget-night"),
            };
            let [spent, limit] = [overrun.spent, overrun.limit]
                .map(|n| amount(overrun.measure, overrun.span, n, words));
            let used = say!(words, id, spent, limit);
            format!("{used}\n{}", say!(words, "budget-question"))
        }
        Topic::Secrets { leaks } => {
            say!(words, "secrets", leaks = words.each(leaks, verdicts::leak))
        }
        Topic::Obstructed { branch, obstacle, .. } => {
            say!(words, "obstructed", branch, why = why_it_cannot_land(obstacle, words))
        }
    })
}

/// Matches `$choice` to its label. A question or an option that is left out does not compile.
macro_rules! labels {
    (@id None) => { return None };
    (@id $label:literal) => { id!($label, Some(&["amount", "path", "slice"])) };
    (@id ($label:expr)) => { $label };
    (@id $label:ident) => { $label };
    ($topic:ident, $choice:ident; $($question:ident { $($option:ident $label:tt),* })*) => {
        match $topic {$(
            Topic::$question { .. } => match options::$question::of($choice)? {
                $(options::$question::$option => labels!(@id $label),)*
            },
        )*}
    };
}

/// `None` for an agent's suggestion, which is its own label, and for an undeclared option.
pub(super) fn label_id(topic: &Topic, choice: &Choice) -> Option<Id> {
    let (back, hand) = match choice {
        Choice::Abort => return Some(id!("option-abort")),
        Choice::SendBack(Some(_)) | Choice::Hand(Some(_)) => {
            (id!("label-send-slice-back"), id!("label-edit-slice"))
        }
        _ => (id!("label-send-back"), id!("label-edit-files")),
    };
    let (publish, stop) = match topic {
        Topic::Publish(Publication { act: Act::Comments { .. }, .. }) => {
            (id!("comments-approve"), id!("comments-stop"))
        }
        Topic::Publish(Publication { act: Act::Replies { .. }, .. }) => {
            (id!("replies-approve"), id!("replies-stop"))
        }
        _ => (id!("label-yes"), id!("label-no-further")),
    };
    Some(labels! {
        topic, choice;
        Config { Trust "config-trust" }
        Uncommitted { Include "uncommitted-include", Leave "uncommitted-leave" }
        Interview { Suggested None, Other "option-other" }
        ReadBack { Confirm "read_back-confirm", Change "read_back-change" }
        Tier { Team "tier-team", Quick "tier-quick" }
        ProjectCheck { Retry "label-check-again", Require "label-must-pass", Waive "label-waive" }
        Design {
            Approve "design-approve", Change "design-change", Edit "design-edit",
            Widen "design-widen", Team "refine-team", Decide "refine-decide"
        }
        BrokenDesign { Edit "option-edit", Change "broken_design-change" }
        Undecided { Decide "undecided-decide", Edit "option-edit", Leave "undecided-leave" }
        BaseChanged { Retry "base_changed-retry", Accept "base_changed-accept" }
        AuditOutdated { Retry "option-retry" }
        Understanding { Suggested None, Skip "understanding-skip" }
        Split { Team "split-team", Base "split-base" }
        Delivery { Suggested (delivery(topic, choice)), Other "option-other" }
        NotReproduced { Retry "not_reproduced-retry", Accept "not_reproduced-accept" }
        Roster {
            Approve "roster-approve", Change "roster-change", Edit "roster-edit",
            Leave "roster-leave"
        }
        BrokenRoster { Edit "roster-edit", Change "roster-change", Leave "roster-leave" }
        Consent { Defer "consent-defer", Allow "consent-allow" }
        NoAnswer { Retry "no_answer-retry", Leave "no_answer-leave" }
        NoSeatLeft { Retry "option-retry" }
        Unsettled { Retry "unsettled-retry", Defer "unsettled-defer", Accept "unsettled-accept" }
        Issue {
            Suggested None, Other "option-other", Drop "issue-drop", Keep "issue-keep",
            Confirm "issue-confirm", Change "issue-change", Discuss "issue-discuss",
            Accept "issue-accept", Redesign "issue-redesign", Defer "issue-defer",
            Team "issue-team", Skip "issue-skip", Stop "issue-stop"
        }
        Refine {
            Done "refine-done", Change "refine-change", Edit "option-edit", Team "refine-team",
            Decide "refine-decide"
        }
        Contradiction { Keep "contradiction-keep", Change "contradiction-change" }
        DesignRejected {
            Change "design_rejected-change", Edit "option-edit", Accept "design_rejected-accept"
        }
        UnsoundChecks {
            Edit "option-edit", Change "label-change-design", Retry "label-check-again",
            Run "label-full-run", Accept "label-take-for-failing", Check "label-other-check"
        }
        Obstacle { Retry "obstacle-retry", SendBack "obstacle-back", Skip "obstacle-skip" }
        Blocked {
            Retry "blocked-retry", Skip "blocked-skip", SendBack back, Retest "label-retest",
            Run "label-full-run", Change "label-change-design", Edit "option-edit", Hand hand,
            Check "label-other-check", Afresh "label-afresh"
        }
        NeedsFiles {
            Allow "label-allow", Refuse "label-do-without", SendBack back, Retest "label-retest",
            Run "label-full-run", Change "label-change-design", Edit "option-edit", Hand hand
        }
        Stuck {
            Retry "label-retry-advised", Accept (overrule(topic)), SendBack back,
            Retest "label-retest", Run "label-full-run", Change "label-change-design",
            Edit "option-edit", Hand hand, Check "label-other-check", Afresh "label-afresh"
        }
        AgentFailed { Retry "option-retry", Skip "agent_failed-skip", Hand hand, Afresh "label-afresh" }
        Outgrown { Accept "label-have-reviewed", Run "label-full-run" }
        Editing { Done "label-with-edits", Discard "label-without-edits" }
        Budget { Raise "budget-raise" }
        Disputed { Require "label-must-mend", Drop "label-dismiss" }
        Untestable { Change "label-change-design", Edit "option-edit", Accept "label-go-untested" }
        Refuted {
            SendBack back, Change "label-change-design", Edit "option-edit",
            Retry "label-run-again", Accept "label-go-on-anyway"
        }
        QaRejects { Retry "label-send-back-again", Accept "label-overrule-qa" }
        Secrets { SendBack back, Accept "label-no-secrets", Hand hand }
        FinalChecks { SendBack back, Retry "label-check-again", Hand hand }
        DesignBreaksChecks { Retry "label-check-again", Accept "label-leave-design-out", Hand hand }
        Land {
            Approve (land(topic)), Keep "label-keep", SendBack back, Apply "label-apply",
            Commit "label-commit-alone", Hand hand
        }
        Conflict { Rebuild "label-rebuild", Merge "label-keep-both" }
        DeliveredBefore { Accept "delivered_before-accept" }
        AlreadyThere { Rebuild "label-rebuild" }
        Obstructed { Retry "option-retry", Keep "label-keep" }
        BranchKeepsMoving { Retry "option-retry", Keep "label-keep" }
        Publish { Approve publish, Stop stop }
        PublishEach { Approve publish, Stop stop }
        Undeliverable { Retry "option-retry", Accept "undeliverable-accept" }
        NotPublished { Retry "option-retry", Stop "label-no-further" }
        NotGreen {
            Retry "not_green-retry", Include "not_green-include", SendBack back,
            Accept "not_green-accept", Stop "not_green-stop"
        }
        ReviewOwed { Accept "label-have-read" }
        Deploy { Approve "label-yes", Skip "label-unapplied" }
        DeployByHand { Done "label-it-worked", Skip "label-unapplied", Stop "label-it-failed" }
        DeployFailed { Done "label-seen-to", Stop "label-leave-parked" }
    })
}

fn delivery(topic: &Topic, choice: &Choice) -> Id {
    match topic {
        Topic::Delivery { about: Delivery::Repositories } => id!("delivery-repositories-1"),
        Topic::Delivery { about: Delivery::Slices } if *choice == Choice::Suggested(2) => {
            id!("delivery-slices-2")
        }
        Topic::Delivery { about: Delivery::Slices } => id!("delivery-slices-1"),
        Topic::Delivery { about: Delivery::StackedSlices } => id!("delivery-stacked_slices-1"),
        Topic::Delivery { about: Delivery::Apply } => id!("delivery-apply-1"),
        Topic::Delivery { about: Delivery::BlastRadius } => id!("delivery-blast_radius-1"),
        _ if *choice == Choice::Suggested(1) => id!("delivery-applied_by-1"),
        _ => id!("delivery-applied_by-2"),
    }
}

fn overrule(topic: &Topic) -> Id {
    match topic {
        Topic::Stuck { role: Role::Architect, .. } => id!("label-show-design"),
        Topic::Stuck { rejection: Rejection::Hooks(_), .. } => id!("label-skip-hooks"),
        Topic::Stuck { rejection: Rejection::Findings(_), .. } => id!("label-overrule-reviewer"),
        Topic::Stuck { rejection: Rejection::Unanswered(_), .. } => id!("label-go-unanswered"),
        _ => id!("label-take-for-failing"),
    }
}

fn land(topic: &Topic) -> Id {
    match topic {
        Topic::Land(gate) if gate.notices.on_snapshot => id!("label-apply"),
        Topic::Land(gate) if gate.notices.pull_request.is_some() => id!("label-add-commit"),
        Topic::Land(gate) if gate.notices.reach > Reach::Commit => id!("label-commit"),
        _ => id!("label-land"),
    }
}

/// As `text`, with nothing of a large diff left out.
pub fn in_full(topic: &Topic, summary: &Summary) -> String {
    let Topic::Land(gate) = topic else { return text(topic, summary) };
    if summary.outline.is_fix {
        return revealed(&fix_gate::in_full(gate, summary));
    }
    let patch = gates::whole_patch(gate, summary);
    text(&Topic::Land(LandGate { patch, ..(**gate).clone() }.into()), summary)
}

pub(super) fn amount(measure: Measure, span: Span, amount: u64, words: Messages) -> String {
    match (measure, span) {
        (Measure::Cost, _) => format!("${:.2}", Cost(amount).dollars()),
        (Measure::Tokens, _) => count!(words, "tokens", amount),
        (Measure::Calls, Span::Run | Span::Night) => count!(words, "agent-calls", amount),
        (Measure::Calls, Span::Step) => count!(words, "tool-calls", amount),
        (Measure::Seconds, _) => duration(amount.saturating_mul(1000)),
    }
}

fn who(role: Role, slice: Option<&SliceId>, words: Messages) -> String {
    match slice {
        Some(slice) => say!(words, "who-of-slice", role = words.name(&role), slice),
        None => say!(words, "who", role = words.name(&role)),
    }
}

fn read_back(read_back: &ReadBack, words: Messages) -> String {
    let part = |heading, lines: &[String]| match lines {
        [] => format!("{}: {}\n", words.get(heading), say!(words, "nothing-named")),
        _ => section(&words.get(heading), bullets(lines)),
    };
    part(id!("to-do"), &read_back.to_do)
        + &part(id!("not-changing"), &read_back.not_changing)
        + &part(id!("done-when"), &read_back.done_when)
        + &say!(words, "read_back")
}

/// A question on the change, after the walk through it.
fn quiz(quiz: &Quiz, words: Messages) -> String {
    let stop = |(place, text): &(Option<String>, String)| {
        let place = place.as_ref().map_or(String::new(), |place| format!("  {}\n", literal(place)));
        place + &quoted(text) + "\n"
    };
    let tour = section(&words.name(&quiz.moment), quiz.stops.iter().map(stop).collect());
    let count = say!(words, "understanding", number = quiz.number, of = quiz.of);
    format!("{tour}{count}\n{}", one_line(&quiz.question))
}

fn why_it_cannot_land(obstacle: &Obstacle, words: Messages) -> String {
    match obstacle {
        Obstacle::Uncommitted(files) => say!(words, "obstacle-uncommitted", files = listed(files)),
        Obstacle::Changed(files) => say!(words, "obstacle-changed", files = listed(files)),
        Obstacle::Elsewhere => say!(words, "obstacle-elsewhere"),
        Obstacle::Busy(what) => say!(words, "obstacle-busy", what),
        Obstacle::Refused(it) => say!(words, "obstacle-refused", said = quoted(&words.reason(it))),
    }
}

fn stuck(who: &str, stall: Stall, rejection: &Rejection, said: &str, summary: &Summary) -> String {
    let (names, words) = (CheckNames::of(summary), Messages(summary.job.language));
    let how = match stall {
        Stall::Limit(limit) => say!(words, "stall-limit", limit),
        Stall::NothingChanged => say!(words, "stall-unchanged"),
    };
    let why = verdicts::rejection_in_brief(rejection, names, words);
    let detail = verdicts::rejection_in_full(rejection, names, words);
    let said = (!said.is_empty()).then(|| say!(words, "stuck-says", said = quoted(said)));
    say!(words, "stuck", who, how, why, detail, said)
}
