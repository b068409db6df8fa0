//! Whole team designs by the real Claude Code, pinned, against a scripted model.

use serde_json::{Value, json};

use super::TWO;
use crate::support::model::{Model, Move};
use crate::support::programs::Program::ClaudeCode;
use crate::support::programs::play;
use crate::support::team::*;
use crate::support::*;

/// `answers` has, for words that only one prompt holds, the answers in that conversation.
fn world_with(answers: Vec<(&'static str, Vec<Value>)>) -> (World, Model) {
    let model = Model::start(move |request| {
        let opening = request["messages"][0].to_string();
        let moves = match answers.iter().find(|(words, _)| opening.contains(words)) {
            Some((words, answers)) => {
                let looks = (*words != "You find out what")
                    .then(|| Move::Tool("Read", json!({"file_path": "add.sh"})));
                looks.into_iter().chain(answers.iter().map(|it| ClaudeCode.answer(it))).collect()
            }
            None if opening.contains("You write the tests") => {
                vec![
                    ClaudeCode.write("new_test.sh", r#"[ "$(sh add.sh 4 4)" = 8 ]"#),
                    ClaudeCode.done(),
                ]
            }
            None if opening.contains("You build slice") => {
                vec![ClaudeCode.shell(FIX), ClaudeCode.done()]
            }
            None if opening.contains("You review ") => vec![ClaudeCode.answer(&passed())],
            None if opening.contains("You were the seat") => {
                vec![ClaudeCode.answer(&json!({"grounds": "Compared.", "findings": []}))]
            }
            None => vec![Move::Status(400)],
        };
        play(&moves, request)
    });
    let mut world = World::new();
    world.install_claude_code();
    world.point_claude_code_at(&model);
    world.write("add.sh", "echo 0 # mine\n").write("notes.txt", "Mine\n").git("add notes.txt");
    (world, model)
}

fn checkout(world: &World) -> String {
    world.git(
        "status --porcelain -uall; git diff; git diff --cached; git for-each-ref; cat .git/config",
    )
}

/// Returns the document.
fn assert_saved_alone_and_builds(world: &World, before: &str) -> String {
    let path = world.saved();
    assert_eq!(checkout(world).replace(&format!("?? {path}\n"), ""), before);
    world.cli(&["lint", &path]).exits(0);
    world.git("checkout add.sh");
    world.cli(&["build", &path, "--approve", "design,land"]).exits(0);
    world.assert_landed();
    world.read(&path)
}

#[test]
#[ignore = "needs the pinned Claude Code; run scripts/test"]
fn a_korean_bug_fix_with_a_refuted_claim_and_a_walkthrough() {
    let trial =
        json!({"recipe": "echo \"합: $(sh add.sh 4 4)\"", "succeeds": true, "output": "합: 0"});
    let octal = claim("셸은 010을 10으로 읽는다.", "n=010; echo $((n + 0))", "10");
    let design = json!({"title": "덧셈 고치기", "approach": "셸 산술을 쓴다. 앞의 0은 8진수다 (§검증 기록 V1).",
        "reproduction": {"steps": "실행", "symptom": "0", "cause": "add.sh:1", "check": "C1"}});
    let (world, model) = world_with(vec![
        (
            "You find out what",
            vec![
                json!({"status": "clear", "size": {"is_bug": true, "risks": ["public_api", "auth"]}}),
            ],
        ),
        (
            "You make a reported bug",
            vec![
                json!({"trial": trial, "symptom": "합이 0이다.", "cause": "add.sh:1이 상수를 찍는다."}),
            ],
        ),
        ("You choose the seats", vec![roster(&TWO)]),
        ("You are the seat", vec![position(&TWO, &[octal])]),
        (
            "has decided these",
            vec![
                json!({"status": "done", "out_of_scope": ["소수"], "reply": "소수는 범위에서 뺐습니다."}),
            ],
        ),
        ("a team's design for", vec![with(synthesis(&[issue("소수는 어떻게 할까요?")]), design)]),
    ]);
    world.git("config core.quotePath false");
    let before = checkout(&world);
    world
        .cli(&["design", "add.sh가 항상 0을 출력합니다. 고쳐 주세요"])
        .exits(3)
        .says("팀으로 설계할까요?");
    world.answer("tier", "team").exits(3).says("버그를 재현했습니다");
    world.answer("roster", "approve").exits(3).says("V1 반증됨").says("소수는 어떻게 할까요?");
    world.answer("issue", "1").exits(3).says("소수는 범위에서 뺐습니다.");
    world.answer("design", "approve").exits(0);
    assert_has(&json!(model.requests()).to_string(), "REFUTED");

    let design = assert_saved_alone_and_builds(&world, &before);
    for part in [
        "## 재현·근본원인",
        "합: 0",
        "**검증 등급**: 반증됨(실패)",
        "  8\n",
        "**상태**: 해결",
        "## 구현 슬라이싱",
    ] {
        assert_has(&design, part);
    }
}

#[test]
#[ignore = "needs the pinned Claude Code; run scripts/test"]
fn an_english_feature_with_a_third_round() {
    let wide = claim("Sums have 64 bits.", "echo $((4294967296 + 1))", "4294967297");
    let (world, model) = world_with(vec![
        ("You find out what", vec![json!({"status": "clear"})]),
        ("You choose the seats", vec![roster(&TWO)]),
        ("This is round 2", vec![with(position(&TWO, &[]), json!({"measurements": [wide]}))]),
        ("You are the seat", vec![position(&TWO, &[])]),
        ("a team's design for", vec![synthesis(&[])]),
    ]);
    let before = checkout(&world);
    world.cli(&TEAM_DESIGN).exits(3);
    world.answer("roster", "approve").exits(0).says("V1 holds").says("Round 3");
    let third = model
        .requests()
        .into_iter()
        .rfind(|it| it.to_string().contains("no further round"))
        .unwrap();
    assert_has(&third["messages"].to_string(), "Observed: exit 0\\n4294967297");
    assert!(!third["tools"].to_string().contains("\"name\":\"Write\""));

    assert_has(&assert_saved_alone_and_builds(&world, &before), "**Grade**: verified");
}
