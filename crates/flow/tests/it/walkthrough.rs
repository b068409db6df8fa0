//! Open issues, one to a question.

use munjigi_design::{Field, Term};
use munjigi_protocol::{IssueCard, Task, Topic};
use serde_json::{Value, json};

use crate::answers::*;
use crate::played::*;
use crate::script::Script;

const TABLE: &str = "## Open issues
| Issue | Status |
| --- | --- |
| Old one | resolved |
| Mine? | pending |

## Checks";

fn raising(issues: &[Value]) -> Script {
    Script::team().synthesis(json!({ "issues": issues }))
}

fn one(category: &str) -> Script {
    raising(&[issue("Round?", category)])
}

fn cards(played: &Played) -> Vec<&IssueCard> {
    let topics = played.topics("issue").into_iter();
    topics
        .filter_map(|topic| if let Topic::Issue(card) = topic { Some(&**card) } else { None })
        .collect()
}

fn statuses(played: &Played) -> Vec<Term> {
    played.design().issues().iter().map(|issue| issue.term(Field::Status).unwrap()).collect()
}

#[test]
fn each_category_has_its_menu_and_stop_holds_all_that_are_left() {
    let categories = ["decision", "alternatives", "clarification", "risk", "decision"];
    let issues: Vec<_> =
        (1..).zip(categories).map(|(n, it)| issue(&format!("Q{n}?"), it)).collect();
    let played =
        raising(&issues).person(["issue skip", "issue skip", "issue skip", "issue stop"]).play();
    assert_eq!(
        played.menus("issue"),
        [
            "1 2 other defer team skip stop",
            "1 2 other defer team skip stop",
            "confirm change discuss team skip stop",
            "accept redesign defer team skip stop",
        ]
    );
    assert_eq!(Vec::from_iter(cards(&played).iter().map(|card| card.left)), [5, 4, 3, 2]);
    assert_eq!(statuses(&played), [Term::OnHold; 5]);
    assert_eq!(played.calls("synthesis"), 1);
}

#[test]
fn each_answer_is_recorded_and_only_a_decision_costs_a_revision() {
    for (category, answer, status, reason, revisions) in [
        ("decision", "issue 2", Term::Resolved, "Down", 1),
        ("decision", "issue other: to even", Term::Resolved, "to even", 1),
        ("decision", "issue defer: ask finance", Term::OnHold, "ask finance", 0),
        ("clarification", "issue confirm", Term::Resolved, "is right", 0),
        ("clarification", "issue change: it is cents", Term::Resolved, "it is cents", 1),
        ("risk", "issue accept", Term::Resolved, "is accepted", 0),
        ("risk", "issue accept: below a cent", Term::Resolved, "below a cent", 1),
        ("risk", "issue redesign", Term::OnHold, "Needs redesign", 0),
    ] {
        let played = one(category).person([answer]).play();
        let issue = played.design().issues().remove(0);
        assert_eq!(
            (issue.term(Field::Status), played.calls("synthesis/2")),
            (Some(status), revisions)
        );
        assert_has(issue.text(Field::Reason).unwrap(), reason);
        assert_eq!(played.gate().notices.held.len(), usize::from(status == Term::OnHold));
    }
}

#[test]
fn all_the_decisions_go_into_one_revision_which_cannot_reopen_them() {
    let issues = [issue("Tax?", "decision"), issue("Fees?", "decision")];
    let played = raising(&issues)
        .person(["issue 1", "issue 2"])
        .agent("synthesis/2", [json!({"status": "done", "issues": issues})])
        .play();
    assert_has(played.prompt("synthesis/2"), "- Tax?: Up\n- Fees?: Down");
    assert_eq!((played.calls("synthesis"), statuses(&played)), (2, vec![Term::Resolved; 2]));
}

#[test]
fn a_recommendation_is_shown_only_with_a_citation_that_is_real() {
    for (cites, is_real) in [
        ("src/api.rs:3", true),
        ("REQ1", true),
        ("V1", true),
        ("src/api.rs:99", false),
        ("V2", false),
        ("experience", false),
    ] {
        let recommendation = json!({"choice": "2", "grounds": "It does so today.", "cites": cites});
        let issues =
            [with(issue("Round?", "decision"), json!({ "recommendation": recommendation }))];
        let played = Script::team()
            .synthesis(json!({"issues": issues, "claims": [claim("Today", "probe 0 yes")]}))
            .person(["issue 2"])
            .play();
        assert_eq!(cards(&played)[0].recommended.is_some(), is_real, "{cites}");
        assert_has(played.prompt("synthesis/2"), "Round?: Down");
    }
}

#[test]
fn an_issue_is_not_asked_uninvestigated() {
    let played =
        raising(&[with(issue("Round?", "clarification"), json!({"investigation": ""}))]).play();
    assert_has(played.prompt("synthesis/1/design/repair"), "needs an `investigation`");
}

#[test]
fn an_issue_is_dropped_only_when_the_person_confirms_it() {
    let moot = || {
        raising(&[with(issue("Round?", "clarification"), json!({"moot": "It is whole cents."}))])
    };
    assert_eq!(moot().person(["issue drop"]).play().design().issues(), []);
    let played = moot().person(["issue keep", "issue confirm"]).play();
    assert_eq!(
        played.menus("issue"),
        ["drop keep defer skip stop", "confirm change discuss team skip stop"]
    );
    assert_eq!(statuses(&played), [Term::Resolved]);
}

#[test]
fn a_discussion_happens_once_and_what_it_turns_up_waits_for_another_walkthrough() {
    let found = json!({"issue": issue("Renamed?", "clarification"), "follow_ups": [issue("Fees?", "risk")]});
    let played = one("clarification")
        .agent("investigation", [found])
        .person(["issue discuss: and in Japan?", "issue confirm"])
        .play();
    assert_has(played.prompt("investigation"), "and in Japan?");
    assert_eq!(played.menus("issue")[1..], ["confirm change defer team skip stop"]);
    assert_eq!(statuses(&played), [Term::Resolved, Term::OnHold]);
    assert_eq!(played.design().issues()[1].text(Field::Parent), Some("Round?"));
}

#[test]
fn a_small_team_needs_approval_decides_nothing_and_is_no_author() {
    let played = one("decision").person(["issue team", "roster leave", "issue defer"]).play();
    assert_eq!(played.calls("round"), 4);

    let played = one("decision")
        .person(["issue team", "roster approve", "issue 1"])
        .agent("roster/2", [roster(&["a", "b", "c", "doubt"]), roster(&["tax", "doubt"])])
        .agent("investigation", [json!({"issue": issue("Round?", "alternatives")})])
        .play();
    assert_has(played.prompt("roster/2/lead/repair"), "two to 3 seats");
    assert_has(played.prompt("round/3/tax"), "Round?");
    assert_has(played.prompt("investigation"), "<position seat=\"tax\"");
    assert_eq!((played.calls("coherence/1/api"), played.calls("coherence/1/tax")), (1, 0));
}

#[test]
fn an_issue_that_the_person_settles_in_the_file_is_not_asked_again() {
    let played = one("decision")
        .person(["issue lapse"])
        .edit("**Status**: pending", "**Status**: resolved")
        .play();
    assert_eq!((cards(&played).len(), statuses(&played)), (1, vec![Term::Resolved]));
}

#[test]
fn a_table_of_issues_is_investigated_walked_through_and_stays_a_table() {
    let played = Script::team()
        .person(["design edit", "design decide", "issue 2"])
        .edit("## Checks", TABLE)
        .agent("investigation", [json!({"issue": issue("Mine?", "decision")})])
        .play();
    assert_eq!((cards(&played).len(), statuses(&played)), (1, vec![Term::Resolved; 2]));
    assert_has(played.text(), "| Mine? | resolved |");
}

#[test]
fn every_issue_that_is_left_open_has_a_disposition() {
    let played = Script::team().person(["design edit"]).edit("## Checks", TABLE).play();
    assert_eq!(played.design().issues()[1].term(Field::Disposition), Some(Term::DecideFirst));
}

#[test]
fn only_decide_first_holds_slices_back_and_with_them_those_that_wait_for_them() {
    let slices =
        sliced(&[slice("A", &["a"], &[]), slice("B", &["b"], &[]), slice("C", &["c"], &["B"])]);
    for (fields, held) in [
        (json!({"reaches": ["B"]}), "BC"),
        (json!({"reaches": []}), "ABC"),
        (json!({"reaches": ["Z"]}), "ABC"),
        (json!({"disposition": "unrelated"}), ""),
        (json!({"disposition": "builder_decides", "rule": "As today.", "reaches": ["B"]}), ""),
    ] {
        let issues = json!({"issues": [with(issue("Round?", "decision"), fields)]});
        let played =
            Script::team().synthesis(with(issues, slices.clone())).person(["issue defer"]).play();
        assert_eq!(
            String::from_iter(played.gate().notices.held.iter().map(|id| id.as_str())),
            held
        );
    }
}

#[test]
fn a_run_builds_nothing_while_every_slice_is_held() {
    let run = one("decision").job(|job| job.task = Task::Run { request: "Clamp.".into() });
    assert_eq!(run.person(["issue defer"]).play().menus("undecided"), ["decide edit"]);
}

#[test]
fn no_agent_lifts_a_hold() {
    let harmless = with(issue("Round?", "risk"), json!({"disposition": "unrelated"}));
    let played = raising(std::slice::from_ref(&harmless))
        .person(["issue redesign: never ship this", "design change: mend a typo"])
        .agent("synthesis/2", [json!({"status": "done", "issues": [harmless]})])
        .play();
    assert_eq!((cards(&played)[0].holds.len(), played.gate().notices.held.len()), (0, 1));

    let played = Script::team()
        .person(["design edit", "design decide", "issue defer"])
        .edit("## Checks", "## Open issues\n### Round?\n**Investigation**: Mine.\n\n## Checks")
        .agent("investigation", [json!({ "issue": harmless })])
        .play();
    assert_eq!((cards(&played)[0].holds.len(), played.gate().notices.held.len()), (1, 1));
    assert_has(played.text(), "**Investigation**: Mine. → src/api.rs:3");
}

#[test]
fn the_persons_reason_outlasts_another_walkthrough() {
    let played =
        one("risk").person(["issue redesign: use bignums", "design decide", "issue skip"]).play();
    assert_has(played.text(), "use bignums → Skipped");
}

#[test]
fn an_issue_that_the_person_rewrites_is_investigated_anew() {
    let played = one("decision")
        .person(["issue lapse", "issue 1"])
        .edit("- Up", "- To even")
        .agent("investigation", [json!({"issue": with(issue("Round?", "decision"), json!({"options": [{"label": "To even"}]}))})])
        .play();
    assert_has(played.text(), "**Reason**: To even");
}

#[test]
fn the_architects_later_brief_replaces_its_earlier_one() {
    let later = with(
        issue("Round?", "decision"),
        json!({"why": "It changes tax.", "investigation": "Read again."}),
    );
    let played = one("decision")
        .person(["issue defer", "design change: look again"])
        .agent("synthesis/2", [json!({"status": "done", "issues": [later]})])
        .play();
    assert_has(played.text(), "**Investigation**: Read again.");
    assert_has(played.text(), "It changes tax.");
    assert_lacks(played.text(), "It changes invoices.");
}
