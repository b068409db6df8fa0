//! What each option of a question does.

use munjigi_engine::Summary;
use munjigi_model::text::one_line;
use munjigi_model::{Choice, Reach, Rejection, Role, Suggestion, Topic};

use super::literal;
use super::messages::{Messages, id_of};
use super::questions::amount;

pub(crate) fn label(topic: &Topic, choice: &Choice, summary: &Summary) -> String {
    let words = Messages(summary.job.language);
    let recommended = match topic {
        Topic::Interview { .. } => Some(&Choice::Suggested(1)),
        Topic::Tier(_) => Some(&Choice::Team),
        Topic::Issue(card) => card.recommended.as_ref().map(|(choice, _)| choice),
        _ => None,
    };
    let mark = recommended.filter(|recommended| *recommended == choice);
    let mark = mark.map_or(String::new(), |_| format!(" ({})", words.get("recommended")));
    if let Some(Suggestion { label, detail }) = suggestion(topic, choice) {
        let dash = if detail.is_empty() { "" } else { " — " };
        return one_line(&format!("{label}{mark}{dash}{detail}"));
    }
    if let (Choice::Raise, Topic::Budget(overrun)) = (choice, topic) {
        return words.with(
            "budget-raise",
            &[("amount", &amount(overrun.measure, overrun.span, overrun.raised, words))],
        );
    }
    let family = match topic {
        Topic::Delivery { about } => id_of("delivery", about),
        Topic::BrokenRoster { .. } => "roster".to_owned(),
        _ => topic.kind().to_owned(),
    };
    let path = literal(summary.file_to_edit(topic).display());
    let find = |family: &str| words.find(&format!("{family}-{choice}"), &[("path", &path)]);
    let label = find(&family).or_else(|| of_a_build(topic, choice)).or_else(|| find("option"));
    debug_assert!(label.is_some(), "no label for `{choice}` of {family}");
    label.unwrap_or_default() + &mark
}

fn suggestion<'a>(topic: &'a Topic, choice: &Choice) -> Option<&'a Suggestion> {
    let Choice::Suggested(number) = choice else { return None };
    match topic {
        Topic::Interview { suggestions, .. } => suggestions.get(number - 1),
        Topic::Understanding(quiz) => quiz.answers.get(number - 1),
        Topic::Issue(card) => card.suggestions.get(number - 1),
        _ => None,
    }
}

fn of_a_build(topic: &Topic, choice: &Choice) -> Option<String> {
    let label = match (choice, topic) {
        (Choice::Accept, Topic::Secrets { .. }) => "They are no secrets; the receipt will say so",
        (Choice::Require, Topic::Disputed { .. }) => "Yes, the builder must mend it",
        (Choice::Drop, _) => "No, dismiss it; the land gate will say so",
        (Choice::Accept, Topic::Untestable { .. }) => "Go without them; the land gate will say so",
        (Choice::Accept, Topic::Refuted { .. }) => "Go on all the same; the land gate will say so",
        (Choice::Retry, Topic::Refuted { .. }) => "Run it again",
        (Choice::Retry, Topic::QaRejects { .. }) => "Send it back once more, with your advice",
        (Choice::Accept, Topic::QaRejects { .. }) => "Overrule QA; the land gate will say so",
        (Choice::Accept, Topic::ReviewOwed { .. }) => "I have read the findings",
        (Choice::Approve, Topic::Publish(_) | Topic::Deploy { .. }) => "Yes",
        (Choice::Stop, Topic::Publish(_) | Topic::NotPublished { .. }) => {
            "No, go no further with it"
        }
        (Choice::Skip, _) => "Leave it unapplied",
        (Choice::Done, Topic::DeployByHand { .. }) => "Yes, and it worked",
        (Choice::Stop, Topic::DeployByHand { .. }) => "Yes, and it failed",
        (Choice::Done, Topic::DeployFailed { .. }) => "I have seen to it, and it is applied; go on",
        (Choice::Stop, Topic::DeployFailed { .. }) => "Leave it, and all that is parked",
        (Choice::Merge, _) => "Have its builder keep both sides",
        (Choice::SendBack(Some(slice)), _) => {
            return Some(format!("Send slice {slice} back to its builder"));
        }
        (Choice::SendBack(None), _) => "Send it back to the builder",

        (Choice::Hand(Some(slice)), _) => {
            return Some(format!("Edit slice {slice}'s files yourself"));
        }
        (Choice::Hand(None), _) => "Edit the files yourself",

        (Choice::Run, _) => "Start over as a full run, with a design for you to approve",
        (Choice::Done, _) => "Check and review it with my edits",
        (Choice::Discard, _) => "Go on without my edits",
        (Choice::Commit, _) => "Check it again without your work, and commit it alone",
        (Choice::Accept, Topic::Outgrown { .. }) => "Yes, have it reviewed",
        (Choice::Accept, Topic::Stuck { rejection: Rejection::Hooks(_), .. }) => {
            "Skip the hooks; the receipt will say so"
        }
        (Choice::Approve, Topic::Land(gate)) if !gate.notices.on_snapshot => {
            match gate.notices.reach {
                Reach::Commit => "Land it",
                _ => "Commit it, and go on",
            }
        }
        (Choice::Approve, Topic::Land(_)) | (Choice::Apply, _) => {
            "Apply it to your files, uncommitted"
        }

        (Choice::Change, _) => {
            "Have the architect change the design, and build again what that touches"
        }
        (Choice::Retry, Topic::Stuck { .. }) => "Have it try again, with your advice",
        (
            Choice::Retry,
            Topic::UnsoundChecks { .. }
            | Topic::FinalChecks { .. }
            | Topic::DesignBreaksChecks { .. },
        ) => "Run the checks again",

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
        _ => return None,
    };
    Some(label.to_owned())
}

/// Whether the person's own words would reach an agent with this choice.
pub(crate) fn takes_note(topic: &Topic, choice: &Choice) -> bool {
    match choice {
        Choice::Retry => matches!(
            topic,
            Topic::Blocked { .. }
                | Topic::Stuck { .. }
                | Topic::NotReproduced { .. }
                | Topic::NoAnswer { .. }
                | Topic::Unsettled { .. }
                | Topic::QaRejects { .. }
        ),
        Choice::Require | Choice::Drop => matches!(topic, Topic::Disputed { .. }),
        Choice::Defer => matches!(topic, Topic::Issue(_)),
        Choice::Team => matches!(topic, Topic::Issue(_) | Topic::Refine { .. }),
        Choice::Other
        | Choice::Discuss
        | Choice::Redesign
        | Choice::Widen
        | Choice::Run
        | Choice::Change
        | Choice::Refuse
        | Choice::Retest
        | Choice::SendBack(_) => true,
        _ => false,
    }
}
