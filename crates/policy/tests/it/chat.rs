use munjigi_policy::{
    Capability, asks_for_handoff, asks_in_prose, claims_completion, requested, short_answer,
    withdrawn,
};
use serde::Deserialize;

use crate::{check_cases, listing};

#[test]
fn a_huge_message_grants_nothing_and_is_read_at_its_ends() {
    let pasted = "Thanks. ".repeat(500_000);
    assert_eq!(requested("Commit this.\nThanks.\nThanks."), [Capability::GitCommit]);
    assert_eq!(requested(&format!("Commit this.\n{}", "Thanks.\n".repeat(10_000))), []);
    let forbidden = withdrawn(&format!("Don't commit.\n{pasted}\nDon't push."));
    assert_eq!(forbidden, [Capability::GitCommit, Capability::GitPush]);
}

#[test]
fn labelled_replies_grant_what_is_labelled() {
    #[derive(Deserialize)]
    struct Label {
        message: String,
        grants: Vec<Capability>,
    }
    for line in include_str!("data/replies.jsonl").lines() {
        let label: Label = serde_json::from_str(line).unwrap();
        assert_eq!(requested(&label.message), label.grants, "{}", label.message);
    }
}

#[test]
fn only_plain_requests_grant() {
    check_cases(include_str!("data/requests.txt"), |message| listing(requested(message)));
}

#[test]
fn answers_refusals_and_handoffs_are_recognised() {
    check_cases(include_str!("data/answers.txt"), |message| {
        let answer = short_answer(message).map(|yes| if yes { "yes" } else { "no" }.to_owned());
        let refusals = withdrawn(message).into_iter().map(|capability| format!("-{capability}"));
        let handoff = asks_for_handoff(message).then(|| "handoff".to_owned());
        listing(answer.into_iter().chain(refusals).chain(handoff))
    });
}

#[test]
fn sensors_notice_questions_and_claims() {
    check_cases(include_str!("data/sensors.txt"), |message| {
        let asks = asks_in_prose(message).then_some("asks");
        listing(asks.into_iter().chain(claims_completion(message).then_some("claims")))
    });
}
