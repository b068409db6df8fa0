//! How a team's questions read.

use serde_json::json;

use super::TWO;
use crate::support::screen::Screen;
use crate::support::team::*;
use crate::support::*;

/// The questions and options of a design in which everything comes up.
fn every_question(request: &str) -> String {
    let remote = claim("The manual says so.", "curl https://manual.invalid/sh", "arithmetic");
    let world = World::team(&TWO, &[], &[]);
    let size = json!({"surfaces": ["add.sh", "test.sh"], "repositories": 2, "risks": ["public_api"],
        "is_bug": true, "pieces": ["Adding", "Testing"]});
    world.role("interviewer", &say(&json!({"status": "clear", "size": size})));
    world.role(
        "explorer",
        &say(&json!({"symptom": "It gives 0.", "cause": "add.sh:1", "blocker": "No input."})),
    );
    let bug = json!({"reproduction": {"steps": "Run it.", "symptom": "0", "cause": "add.sh:1", "check": "C1"},
        "responses": [{"number": 1, "adopted": false, "why": "REQ1 needs no more."}]});
    world.role("architect", &say(&with(synthesis(&[issue("What of fractions?")]), bug)));
    let objection = json!({"findings": [{"place": "Decisions", "problem": "Use awk.", "reopens_decision": true}]});
    let objects = say(&with(position(&TWO, &[remote]), objection));
    world.role("seat", &format!("[ $PLAYER = shell ] && exit 1\n{objects}"));
    world.cli(&["design", request]).exits(3);

    let mut shown = String::new();
    for (kind, option) in [
        ("tier", "team"),
        ("split", "team"),
        ("delivery", "1"),
        ("delivery", "1"),
        ("delivery", "other: make deploy"),
        ("delivery", "1"),
        ("delivery", "1"),
        ("not_reproduced", "accept"),
        ("roster", "approve"),
        ("no_answer", "leave"),
        ("consent", "defer"),
        ("unsettled", "accept"),
        ("issue", "defer"),
        ("issue", "accept"),
        ("contradiction", "keep"),
        ("design", "approve"),
    ] {
        let question = world.question(kind);
        // The document has tests of its own.
        let text = question["text"].as_str().unwrap();
        shown += text.rsplit("/design.md\n").next().unwrap();
        for option in question["options"].as_array().unwrap() {
            let label = option["label"].as_str().unwrap().split(" /").next().unwrap();
            shown += &format!("\n  {:8} {label}", option["id"].as_str().unwrap());
        }
        shown += "\n\n";
        world.answer(kind, option);
    }
    assert_eq!(world.status()["state"], "done");
    shown
}

#[test]
fn in_english() {
    insta::assert_snapshot!(every_question("make add.sh add"));
}

#[test]
fn in_the_language_of_the_request() {
    for (request, last) in
        [("add.sh가 더하게 해 줘", "저장합니까?"), ("add.sh で足し算をして", "保存しますか？")]
    {
        let shown = every_question(request);
        assert_has(&shown, last);
        let english = include_str!("../../../../views/messages/en/design.ftl")
            .lines()
            .filter_map(|line| line.split_once(" = "));
        for (_, text) in english.filter(|(_, text)| text.contains(' ')) {
            assert!(!shown.contains(text), "{text:?} in\n{shown}");
        }
    }
}

#[test]
fn so_are_the_questions_and_progress_that_any_run_has() {
    for (request, language) in [("add.sh가 더하게 해 줘", 0), ("add.sh で足し算をして", 1)]
    {
        let world = World::team(&TWO, &[], &[]);
        let blocked = say(&json!({"status": "blocked", "reason": "-"}));
        world.role("interviewer", &format!("[ $N -le 3 ] && exit 1\n{blocked}"));
        world.configure("[limits.run]\ncalls = 3").write("add.sh", "echo 1\n");
        world.write("munjigi.toml", "[project]\nsetup = 'true'\n");
        let mut ran = world.cli(&["design", request, "--tier", "team"]).exits(3);
        for (kind, option, words) in [
            ("config", "trust", ["신뢰합니까?", "信頼しますか？"]),
            ("agent_failed", "retry", ["인터뷰어 실패", "インタビュアー は失敗しました"]),
            ("budget", "raise", ["에이전트 호출 3회", "エージェント呼び出し 3 回"]),
            ("blocked", "abort", ["진행할 수 없다고", "進められない"]),
        ] {
            ran.says(words[language]);
            let question = world.question(kind);
            let labels = question["options"].as_array().unwrap().iter().map(|it| &it["label"]);
            for text in labels.chain([&question["text"]]) {
                assert!(!text.as_str().unwrap().lines().last().unwrap().is_ascii(), "{text}");
            }
            ran = world.answer(kind, option);
        }
    }
}

#[test]
fn a_team_is_steered_from_a_terminal() {
    let mut world = World::team(&TWO, &[], &[issue("What of fractions?")]);
    world.env.push(("EDITOR", "sed -i.bak s/about.shell/about\\ sums/".into()));
    let wait = "until [ -e $TRACE/go ]; do sleep 0.05; done";
    world.role("seat", &format!("{wait}\n{}", say(&position(&TWO, &[]))));

    let mut screen = Screen::start(&world, BINARY, &TEAM_DESIGN);
    screen.asks("Start this team?").types("edit");
    screen.asks("All about sums.").types("approve");
    screen.shows("Round 1: proposals · doubt, shell");
    world.write("../trace/go", "");
    screen.asks("What of fractions?").shows("Refuse them (recommended)");
    screen.types("other round them");
    screen.exits(0);
    assert_has(&world.read(&world.saved()), "**Reason**: round them");
}
