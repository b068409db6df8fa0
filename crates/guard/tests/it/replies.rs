use munjigi_guard::reply::{
    answer_about, asks_for_handoff, asks_in_prose, claims_completion, requested, short_answer,
    withdrawn,
};
use munjigi_policy::Capability;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;

use crate::cases::{check_cases, listing};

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
fn an_answer_may_name_the_gate_that_was_asked_and_no_other() {
    check_cases(include_str!("data/named_answers.txt"), |message| {
        listing(answer_about(message, &["prd"]).map(|yes| if yes { "yes" } else { "no" }))
    });
}

#[test]
fn sensors_notice_questions_and_claims() {
    check_cases(include_str!("data/sensors.txt"), |message| {
        let asks = asks_in_prose(message).then_some("asks");
        listing(asks.into_iter().chain(claims_completion(message).then_some("claims")))
    });
}

const WORDS: &str = "commit|push|don't|and|커밋|해줘|하고|コミット|して|、|「|」|\"|'|`|```|<a>|\n|.|?|: |İ|1. |- | ";

fn word_soup() -> impl Strategy<Value = String> {
    let piece = (select(Vec::from_iter(WORDS.split('|'))), select(&["", " "][..]));
    prop::collection::vec(piece, 0..24)
        .prop_map(|pieces| pieces.into_iter().flat_map(<[&str; 2]>::from).collect())
}

proptest! {
    #![proptest_config(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(34),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_readers_never_panic(text in prop_oneof![3 => word_soup(), 1 => any::<String>()]) {
        let _ = (requested(&text), short_answer(&text), asks_in_prose(&text), claims_completion(&text));
    }
}
