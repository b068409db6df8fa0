//! Questions and their options. The last line of a question's text is the question itself.

use munjigi_engine::Summary;
use munjigi_model::text::{one_line, printable};
use munjigi_model::{
    Choice, Cost, Measure, Obstacle, Overrun, ReadBack, Rejection, Role, SliceId, Span, Stall,
    Topic,
};

use super::{counted, duration, gates, listed, literal, quoted, some_of, verdicts};

pub(crate) fn text(topic: &Topic, summary: &Summary) -> String {
    let evidence = |all: &[_]| all.iter().map(verdicts::evidence).collect::<String>();
    printable(&match topic {
        Topic::Config(config) => format!(
            "{} is new to munjigi, or has changed. It sets:\n{}Do you trust it?",
            config.path.display(),
            quoted(&config.settings.join("\n"))
        ),
        Topic::Interview { text, .. } => one_line(text),
        Topic::ReadBack(read_back) => self::read_back(read_back),
        Topic::Design(gate) => gates::design(gate, summary),
        Topic::Land(gate) => gates::land(gate, summary),
        Topic::BrokenDesign { problems, .. } => {
            format!(
                "The design cannot be built as it is:\n{}Who mends it?",
                quoted(&problems.join("\n"))
            )
        }
        Topic::AgentFailed { role, failure } => format!(
            "The {role} gave no usable answer:\n{}{}.\nTry again?",
            quoted(&failure.reason),
            failure.remedy.as_ref().map_or(
                "`munjigi log --full` names the file with all that it printed".to_owned(),
                |remedy| format!("To mend that, {remedy}")
            )
        ),
        Topic::Blocked { role, slice, reason } => {
            format!(
                "{} says that it cannot go on:\n{}What now?",
                who(*role, slice.as_ref()),
                quoted(reason)
            )
        }
        Topic::NeedsFiles { role, slice, files, reason } => format!(
            "{} asks to change files that the design does not give it:\n{}May it change {}?",
            who(*role, Some(slice)),
            quoted(reason),
            listed(files)
        ),
        Topic::Stuck { role, slice, stall, rejection, said } => {
            stuck(&who(*role, slice.as_ref()), *stall, rejection, said)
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
            format!("You have not committed your changes to {}.\nBuild on them?", some_of(files))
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
            let who = if overrun.span == Span::Run { "The run" } else { "The last turn" };
            let (spent, limit) = (amount(overrun, overrun.spent), amount(overrun, overrun.limit));
            format!("{who} has used {spent}, and its budget is {limit}. Nothing is lost.\nGo on?")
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

fn amount(overrun: &Overrun, amount: u64) -> String {
    match (overrun.measure, overrun.span) {
        (Measure::Cost, _) => format!("${:.2}", Cost(amount).dollars()),
        (Measure::Tokens, _) => counted(amount as usize, "token"),
        (Measure::Calls, Span::Run) => counted(amount as usize, "agent call"),
        (Measure::Calls, Span::Step) => counted(amount as usize, "tool call"),
        (Measure::Seconds, _) => duration(amount.saturating_mul(1000)),
    }
}

fn who(role: Role, slice: Option<&SliceId>) -> String {
    slice.map_or(format!("The {role}"), |slice| format!("The {role} of slice {slice}"))
}

fn read_back(read_back: &ReadBack) -> String {
    let part = |heading: &str, lines: &[String]| match lines {
        [] => format!("{heading}: nothing named\n"),
        _ => lines
            .iter()
            .fold(format!("{heading}:\n"), |text, line| format!("{text}  - {}\n", one_line(line))),
    };
    part("To do", &read_back.to_do)
        + &part("Not changing", &read_back.not_changing)
        + &part("Done when", &read_back.done_when)
        + "Is that what you want?"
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

pub(crate) fn label(topic: &Topic, choice: &Choice, summary: &Summary) -> String {
    let label = match (choice, topic) {
        (Choice::Suggested(number), Topic::Interview { suggestions, .. }) => {
            let Some(suggestion) = suggestions.get(number - 1) else { return String::new() };
            let recommended = if *number == 1 { " (recommended)" } else { "" };
            let dash = if suggestion.detail.is_empty() { "" } else { " — " };
            return one_line(&format!(
                "{}{recommended}{dash}{}",
                suggestion.label, suggestion.detail
            ));
        }
        (Choice::Raise, Topic::Budget(overrun)) => {
            return format!("Raise it to {}", amount(overrun, overrun.raised));
        }
        (Choice::Raise, _) => "Raise it",
        (Choice::Accept, Topic::Secrets { .. }) => "They are no secrets; the receipt will say so",
        (Choice::Edit, Topic::Design(_)) => "Edit that file yourself",
        (Choice::Edit, _) => {
            return format!(
                "Edit the design yourself: {}",
                literal(summary.design_path().display())
            );
        }
        (Choice::SendBack(Some(slice)), _) => {
            return format!("Send slice {slice} back to its builder");
        }
        (Choice::SendBack(None), _) => "Send it back to the builder",
        (Choice::Suggested(_) | Choice::Other, _) => "Answer in your own words",
        (Choice::Hand(Some(slice)), _) => return format!("Edit slice {slice}'s files yourself"),
        (Choice::Hand(None), _) => "Edit the files yourself",
        (Choice::Include, _) => "Build on a private snapshot of them",
        (Choice::Leave, _) => "Start from the last commit",
        (Choice::Widen, _) => "Approve it, and allow extra files in folders that you name",
        (Choice::Run, _) => "Start over as a full run, with a design for you to approve",
        (Choice::Done, _) => "Check and review it with my edits",
        (Choice::Discard, _) => "Go on without my edits",
        (Choice::Commit, _) => "Check it again without your work, and commit it alone",
        (Choice::Accept, Topic::Outgrown { .. }) => "Yes, have it reviewed",
        (Choice::Accept, Topic::Stuck { rejection: Rejection::Hooks(_), .. }) => {
            "Skip the hooks; the receipt will say so"
        }
        (Choice::Approve, Topic::Land(gate)) if !gate.notices.on_snapshot => "Land it",
        (Choice::Approve, Topic::Land(_)) | (Choice::Apply, _) => {
            "Apply it to your files, uncommitted"
        }
        (Choice::Approve, _) => "Approve it as it stands",
        (Choice::Trust, _) => "Run these, now and until the file changes",
        (Choice::Confirm, _) => "Yes, design that",
        (Choice::Change, Topic::ReadBack(_)) => "No, correct it",
        (Choice::Change, Topic::Design(_) | Topic::BrokenDesign { .. }) => {
            "Have the architect change it"
        }
        (Choice::Change, _) => "Have the architect change the design; building starts over",
        (Choice::Retry, Topic::Blocked { .. } | Topic::Stuck { .. }) => {
            "Have it try again, with your advice"
        }
        (
            Choice::Retry,
            Topic::UnsoundChecks { .. }
            | Topic::FinalChecks { .. }
            | Topic::DesignBreaksChecks { .. },
        ) => "Run the checks again",
        (Choice::Retry, _) => "Try again",
        (Choice::Accept, Topic::Stuck { role: Role::Architect, .. }) => {
            "Show me the design as it is"
        }
        (Choice::Accept, Topic::Stuck { rejection: Rejection::Findings(_), .. }) => {
            "Overrule the reviewer; the land gate will say so"
        }
        (Choice::Accept, Topic::DesignBreaksChecks { .. }) => {
            "Leave the design file out of the change"
        }
        (Choice::Accept, _) => "That is the bug, so take it for failing; the land gate will say so",
        (Choice::Allow, _) => "Allow it; the land gate will say so",
        (Choice::Refuse, _) => "Have it do without",
        (Choice::Retest, _) => "Have the tester revise the tests",
        (Choice::Require, _) => "Yes, it must pass before anything lands",
        (Choice::Waive, _) => "No, leave it out of this run; the land gate will say so",
        (Choice::Rebuild, _) => "Build it again",
        (Choice::Keep, _) => "Keep it on its own branch, and land nothing",
        (Choice::Abort, _) => "Give the run up",
    };
    label.to_owned()
}

/// Whether the person's own words would reach an agent with this choice.
pub(crate) fn takes_note(topic: &Topic, choice: &Choice) -> bool {
    match choice {
        Choice::Retry => matches!(topic, Topic::Blocked { .. } | Topic::Stuck { .. }),
        Choice::Other
        | Choice::Widen
        | Choice::Run
        | Choice::Change
        | Choice::Refuse
        | Choice::Retest
        | Choice::SendBack(_) => true,
        _ => false,
    }
}
