//! Questions. The last line of a question's text is the question itself.

use munjigi_engine::Summary;
use munjigi_model::text::{one_line, printable};
use munjigi_model::{
    Cost, LandGate, Language, Measure, Obstacle, ReadBack, Rejection, Role, SliceId, Span, Stall,
    Topic,
};

use super::messages::Messages;
use super::{
    building, bullets, counted, duration, gates, listed, literal, quoted, report, section,
    shipping, team, understanding, verdicts,
};

pub(crate) fn text(topic: &Topic, summary: &Summary) -> String {
    let (words, english) = (Messages(summary.job.language), Messages(Language::English));
    let evidence = |all: &[_]| all.iter().map(verdicts::evidence).collect::<String>();
    printable(&match topic {
        Topic::Config(config) => {
            let heading = words.with("config", &[("path", &config.path.display())]);
            let settings = quoted(&config.settings.join("\n"));
            format!("{heading}\n{settings}{}", words.get("config-question"))
        }
        Topic::Interview { text, .. } => one_line(text),
        Topic::ReadBack(read_back) => self::read_back(read_back, words),
        Topic::Design(gate) => gates::design(gate, summary),
        Topic::Land(gate) => gates::land(gate, summary),
        Topic::BrokenDesign { problems, .. } => {
            report(&words.get("broken_design"), &problems.join("\n")) + &words.get("who-mends")
        }
        Topic::Tier(sizing) => team::tier(sizing, words),
        Topic::Split { pieces } => {
            report(&words.get("split"), &pieces.join("\n")) + &words.get("split-question")
        }
        Topic::Delivery { about } => words.name("delivery", about),
        Topic::NotReproduced { observed } => {
            format!(
                "{}\n{}{}",
                words.get("not_reproduced"),
                quoted(observed),
                words.get("what-now")
            )
        }
        Topic::Roster { roster, calls, .. } => team::roster(roster, *calls, summary),
        Topic::BrokenRoster { problem, .. } => {
            report(&words.get("broken_roster"), problem) + &words.get("who-mends")
        }
        Topic::Consent { claim, recipe, why } => {
            report(&words.get("consent"), claim)
                + &report(&words.get("consent-recipe"), recipe)
                + &report(&words.get("consent-why"), why)
                + &words.get("consent-question")
        }
        Topic::NoAnswer { who, phase, reason } => {
            let phase = words.name("phase", phase);
            report(&words.with("no_answer", &[("who", who), ("phase", &phase)]), reason)
                + &words.get("what-now")
        }
        Topic::Unsettled { problem, reply } => {
            report(&words.get("unsettled"), problem)
                + &report(&words.get("it-says"), reply)
                + &words.get("what-now")
        }
        Topic::Contradiction { seat, problem } => {
            report(&words.with("contradiction", &[("seat", seat)]), problem)
                + &words.get("what-now")
        }
        Topic::Issue(card) => team::issue(card, words),
        Topic::Refine { revision, text, reply, on_hold } => {
            gates::document(text, revision, summary)
                + &report(&words.get("it-says"), reply)
                + &section(&words.get("on-hold"), bullets(on_hold))
                + &words.get("refine")
        }
        Topic::Undecided { issues, slices } => {
            report(&words.get("undecided"), &issues.join("\n"))
                + &words.with("undecided-question", &[("slices", &listed(slices))])
        }
        Topic::BaseChanged { base } => {
            let changed = words.with("base_changed", &[("path", &literal(base.display()))]);
            format!("{changed}\n{}", words.get("what-now"))
        }
        Topic::DesignRejected { findings, .. } => {
            section(&words.get("design_rejected"), findings.iter().map(verdicts::finding))
                + &words.get("what-now")
        }
        Topic::Disputed { slice, finding, evidence, arbiter } => {
            building::disputed(slice, finding, evidence, arbiter)
        }
        Topic::Untestable { gaps } => {
            section("These need a test, and their slices have no Tests", bullets(gaps))
                + "What now?"
        }
        Topic::Refuted { claim, slices } => building::refuted(claim, slices),
        Topic::QaRejects { defects } => format!(
            "QA has sent the change back twice, and rejects it again:\n{}What now?",
            building::defects(defects)
        ),
        Topic::Understanding(quiz) => understanding::question(quiz, words),
        Topic::Publish(publication) => shipping::question(publication, words),
        Topic::NotPublished { publication, reason } => {
            format!(
                "There is no result from {}:\n{}Try again?",
                shipping::act(&publication.act),
                quoted(reason)
            )
        }
        Topic::ReviewOwed { slice, findings } => format!(
            "The review that slice {slice} was owed fails it:\n{}`munjigi followup` can mend that once this run has ended. Go on?",
            findings.iter().map(verdicts::finding).collect::<String>()
        ),
        Topic::Deploy { slice, command, commit } => {
            format!(
                "{}Apply slice {slice} by running this once, on a clean checkout of {}?",
                quoted(command),
                commit.short()
            )
        }
        Topic::DeployByHand { slice, command } => {
            format!("Slice {slice} is yours to apply:\n{}Have you done it?", quoted(command))
        }
        Topic::DeployFailed { slice, command, output, parked } => {
            shipping::deploy_failed(slice, command, output.as_deref(), parked)
        }
        Topic::NoSeatLeft => words.get("no_seat_left"),
        Topic::AuditOutdated => words.get("audit_outdated"),
        Topic::AgentFailed { role, failure } => {
            let heading = words.with("agent_failed", &[("role", role)]);
            let advice = match &failure.remedy {
                Some(remedy) => words.with("agent_failed-remedy", &[("remedy", remedy)]),
                None => words.get("agent_failed-log"),
            };
            let question = words.get("agent_failed-question");
            format!("{heading}\n{}{advice}\n{question}", quoted(&failure.reason))
        }
        Topic::Blocked { role, slice, reason } => {
            let heading = words.with("blocked", &[("who", &who(*role, slice.as_ref(), words))]);
            format!("{heading}\n{}{}", quoted(reason), words.get("what-now"))
        }
        Topic::NeedsFiles { role, slice, files, reason } => format!(
            "{} asks to change files that the design does not give it:\n{}May it change {}?",
            who(*role, Some(slice), english),
            quoted(reason),
            listed(files)
        ),
        Topic::Stuck { role, slice, stall, rejection, said } => {
            stuck(&who(*role, slice.as_ref(), english), *stall, rejection, said)
        }
        Topic::UnsoundChecks { checks, .. } => {
            format!(
                "{}Checks run on what the run started from.\nWhat now?",
                checks.iter().map(verdicts::unsound).collect::<String>()
            )
        }
        Topic::ProjectCheck { evidence } => format!(
            "One of the project's checks fails before anything is changed:\n{}Must this run make it pass?",
            verdicts::evidence(evidence)
        ),
        Topic::FinalChecks { failed } => {
            format!(
                "The slices together fail:\n{}Which builder should mend that?",
                evidence(failed)
            )
        }
        Topic::DesignBreaksChecks { failed } => format!(
            "These failed with the design file added, and passed without it:\n{}\
             Either they are flaky, or they object to that file. What now?",
            evidence(failed)
        ),
        Topic::Conflict { slice, branch, detail } => format!(
            "Slice {slice} conflicts with what has changed beneath it:\n{}\
             Its work stays on {branch}. Build it again on the new code?",
            quoted(detail)
        ),
        Topic::AlreadyThere { slice } => {
            format!(
                "The branch already has all that slice {slice} changes. Is there more to build?"
            )
        }
        Topic::BranchKeepsMoving { branch } => {
            format!("{branch} keeps moving while the final checks run. Try again?")
        }
        Topic::Uncommitted { files } => {
            let heading = words.with("uncommitted", &[("files", &words.some_of(files))]);
            format!("{heading}\n{}", words.get("uncommitted-question"))
        }
        Topic::Outgrown { files, lines } => format!(
            "The change has grown to {} in {}, which is a lot for one with no design.\nGo on as a fix?",
            counted(*lines, "line"),
            counted(*files, "file")
        ),
        Topic::Editing { slice, dir } => format!(
            "Slice {slice} is paused. Change any of its files, in:\n  {}\nAre you done?",
            literal(dir.display())
        ),
        Topic::Budget(overrun) => {
            let id = if overrun.span == Span::Run { "budget-run" } else { "budget-step" };
            let [spent, limit] = [overrun.spent, overrun.limit]
                .map(|n| amount(overrun.measure, overrun.span, n, words));
            let used = words.with(id, &[("spent", &spent), ("limit", &limit)]);
            format!("{used}\n{}", words.get("budget-question"))
        }
        Topic::Secrets { leaks } => format!(
            "The change seems to hold secrets:\n{}A real one should be revoked, since an agent has seen it. What now?",
            leaks.iter().map(verdicts::leak).collect::<String>()
        ),
        Topic::Obstructed { branch, obstacle, .. } => {
            let why = match obstacle {
                Obstacle::Uncommitted(files) => format!(
                    "your uncommitted {} would be overwritten.\nCommit, stash or move that first.",
                    listed(files)
                ),
                Obstacle::Changed(files) => format!(
                    "your {} would be overwritten.\nStash or move that first.",
                    listed(files)
                ),
                Obstacle::Elsewhere => {
                    "your checkout is on another branch.\nSwitch back first.".to_owned()
                }
                Obstacle::Busy(what) => format!("a {what} is in progress.\nFinish that first."),
                Obstacle::Refused(words) => format!("git says:\n{}Mend that first.", quoted(words)),
            };
            format!(
                "The change cannot land on {branch}, because {why} Nothing of yours was touched.\nTry again?"
            )
        }
    })
}

/// As `text`, with nothing of a large diff left out.
pub(crate) fn in_full(topic: &Topic, summary: &Summary) -> String {
    let Topic::Land(gate) = topic else { return text(topic, summary) };
    let patch = summary.run.text_of(&gate.diff.patch).unwrap_or_else(|| gate.patch.clone());
    text(&Topic::Land(LandGate { patch, ..(**gate).clone() }.into()), summary)
}

pub(super) fn amount(measure: Measure, span: Span, amount: u64, words: Messages) -> String {
    match (measure, span) {
        (Measure::Cost, _) => format!("${:.2}", Cost(amount).dollars()),
        (Measure::Tokens, _) => words.counted("tokens", amount),
        (Measure::Calls, Span::Run) => words.counted("agent-calls", amount),
        (Measure::Calls, Span::Step) => words.counted("tool-calls", amount),
        (Measure::Seconds, _) => duration(amount.saturating_mul(1000)),
    }
}

fn who(role: Role, slice: Option<&SliceId>, words: Messages) -> String {
    match slice {
        Some(slice) => words.with("who-of-slice", &[("role", &role), ("slice", slice)]),
        None => words.with("who", &[("role", &role)]),
    }
}

fn read_back(read_back: &ReadBack, words: Messages) -> String {
    let part = |heading: &str, lines: &[String]| match lines {
        [] => format!("{}: {}\n", words.get(heading), words.get("nothing-named")),
        _ => section(&words.get(heading), bullets(lines)),
    };
    part("to-do", &read_back.to_do)
        + &part("not-changing", &read_back.not_changing)
        + &part("done-when", &read_back.done_when)
        + &words.get("read_back")
}

fn stuck(who: &str, stall: Stall, rejection: &Rejection, said: &str) -> String {
    let how = match stall {
        Stall::Limit(limit) => format!("has reached the limit of rejections ({limit})"),
        Stall::NothingChanged => "changed nothing after its work was rejected".to_owned(),
    };
    let (why, detail) =
        (verdicts::rejection_in_brief(rejection), verdicts::rejection_in_full(rejection));
    let said = if said.is_empty() { String::new() } else { format!("It says:\n{}", quoted(said)) };
    format!("{who} {how}. The last time, {why}.\n{detail}{said}What now?")
}
