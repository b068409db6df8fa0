//! A team builds designs that people and other tools have written, with prose where munjigi's own
//! have code.

use serde_json::{Value, json};

use super::building::world;
use crate::support::team::*;
use crate::support::*;

/// It has no checks, three claims in prose, a resolved trade-off, and two slices in no order that
/// share a file.
const KOREAN: &str = include_str!("korean.md");

fn completion() -> Value {
    let check = |id, run| json!({"id": id, "title": "출력", "run": run, "proves": ["REQ1"], "before": "fails"});
    let slice = |id, title, files: &[&str], check| json!({"id": id, "title": title, "files": files, "checks": [check]});
    json!({
        "status": "done",
        "title": "Another title",
        "approach": "Another approach.",
        "requirements": [{"id": "REQ1", "text": "언어를 주면 그 언어로 인사해야 한다."}],
        "checks": [
            check("C1", "sh greet.sh a ko | grep 안녕"),
            check("C2", "test -f bye.sh"),
            check("C3", "test -f CHANGELOG.md"),
        ],
        "slices": [
            slice("A", "언어 선택", &["greet.sh", "words.sh", "README.md"], "C1"),
            slice("B", "작별 인사", &["bye.sh", "README.md"], "C2"),
            slice("C", "변경 기록", &["CHANGELOG.md"], "C3"),
        ],
    })
}

#[test]
fn a_korean_design_in_prose_builds_with_two_gates_and_gets_its_grades_where_it_stands() {
    let world = World::new();
    world.commit(&[
        ("greet.sh", "echo Hello, $1\n"),
        ("README.md", "Scripts\n"),
        ("add.sh", FIXED),
    ]);
    world.write("docs/greeting.md", KOREAN).crew(&[]).role("architect", &say(&completion()));
    let builds = r#"case $SLICE in
        A) echo 'ko=안녕하세요' >words.sh; echo greet.sh >>README.md
           echo '. ./words.sh; [ "$2" = ko ] && echo $ko, $1 || echo Hello, $1' >greet.sh;;
        B) echo 'echo Bye, $1' >bye.sh; sed -i '/^[<=>|]/d; /bye/d' README.md; echo bye.sh >>README.md;;
        C) echo News >CHANGELOG.md;;
    esac"#;
    world.role("builder", &submit(builds, json!({})));
    world.role("explorer", &say(&json!({"script": "sh bye.sh Mina"})));

    world.cli(&["build", "docs/greeting.md", "--tier", "team"]).exits(3);
    world.answer("design", "approve").exits(3);
    let gate = world.question_text("land");
    for id in ["R1", "R2", "R3"] {
        assert_has(&gate, &format!("{id} 검증됨(리뷰어 판정)"));
    }
    assert_eq!(world.read("docs/greeting.md"), KOREAN);
    world.answer("land", "approve").exits(0);
    assert_eq!(world.events("asked").len(), 2);

    let mut judges = world.prompts("reviewer");
    judges.retain(|prompt| prompt.contains("<observed"));
    assert_eq!(judges.len(), 3);
    assert_has(&judges[1], "안녕하세요, 미나\nHello, Mina\n</observed>");
    assert_has(&world.git("log -1"), "claims judged by a reviewer: R1, R2, R3");
    assert_eq!(world.git("ls-files docs"), "docs/greeting.md");
    assert_eq!(world.git("status --porcelain"), "");
    world.cli(&["verify", "HEAD"]).exits(0).says("docs/greeting.md");
    world.cli(&["lint", "docs/greeting.md"]).exits(0);

    let built = world.read("docs/greeting.md");
    let graded = "**검증 등급**: 검증됨(통과)\n**구현 시 검증 기록**: munjigi가 관측한 실행 결과를 보고 리뷰어가";
    assert_eq!(built.matches(graded).count(), 3, "{built}");
    let mut lines = built.lines();
    for line in KOREAN.lines().filter(|line| *line != "**검증 등급**: 구현 시 검증") {
        assert!(lines.any(|kept| kept == line), "{line} is lost or moved:\n{built}");
    }
}

fn with_claim() -> String {
    let claim = "## Deferred claims\n### R1. Sums\n**Claim**: It adds.\n**Claim kind**: behaviour\n\
        **Deferred because**: needs the build\n**Blocked by**: No code.\n**Recipe**: `sh add.sh 1 1`\n\
        **Expected result**: The sum, in words.\n**If false**: REQ1\n**Grade**: deferred\n\
        **Verify when**: during build\n\n## Checks";
    DESIGN.replace("## Checks", claim)
}

fn build(world: &World, file: &str) -> Ran {
    world.cli(&["build", file, "--tier", "team", "--approve", "design"])
}

#[test]
fn a_claim_that_the_reviewer_refutes_is_put_to_the_person_and_recorded_in_a_staged_design() {
    let world = world();
    let refutes = say(&with(failed("Digits."), json!({"grounds": "2 is no word; see /tmp §R9."})));
    world.role(
        "reviewer",
        &format!("case $STEP in */judge) {refutes};; *) {};; esac", say(&passed())),
    );
    world.write("sum.md", &with_claim()).git("add sum.md");
    build(&world, "sum.md").exits(3);
    let question = world.question_text("refuted");
    assert_has(&question, "R1 is refuted, as judged by a reviewer");
    assert_has(&question, "2 is no word");
    world.answer("refuted", "accept").exits(3);
    world.answer("land", "approve").exits(0);
    assert_has(&world.read("sum.md"), "**Grade**: refuted\n**Build record**: Judged by a reviewer");
    assert_eq!(world.git("status --porcelain"), "");
    world.cli(&["lint", "sum.md"]).exits(0);
}

#[test]
fn grades_reach_a_design_that_is_in_no_commit_but_never_replace_a_later_edit() {
    for (file, answer, edit) in [
        ("ignored.md", "approve", ""),
        ("../kept/sum.md", "approve", ""),
        ("sum.md", "apply", ""),
        ("sum.md", "approve", "Mine.\n"),
    ] {
        let world = world();
        world.commit(&[(".gitignore", "ignored.md\n")]).write(file, &with_claim());
        if file.contains("kept") {
            world.configure(&format!(
                "[project]\ndesigns = '{}'",
                world.sh("cd ../kept; pwd").trim()
            ));
        }
        build(&world, file).exits(3);
        world.write(file, &(with_claim() + edit));
        world.answer("land", answer);
        let text = world.read(file);
        assert!(
            text.ends_with(edit) && text.contains("**Grade**: verified") == edit.is_empty(),
            "{text}"
        );
        if edit.is_empty() {
            assert_eq!(
                world.sh("ls docs/design ../kept 2>&1 | grep -c add-two; true").trim(),
                "0",
                "{file}"
            );
            assert_eq!(world.read("add.sh"), FIXED);
        }
    }
}

#[test]
fn a_slices_skills_reach_its_builder_whose_attempts_and_reviewer_must_be_specific() {
    let world = world();
    world.commit(&[(
        ".claude/skills/posix/SKILL.md",
        "---\ndescription: Portable sh\n---\nNo bashisms.\n",
    )]);
    world.design(&format!("{DESIGN}**Skills**: posix, `plugin:tdd`\n"));
    let attempt = json!({"tried": "A negative.", "command": "sh add.sh -7 2 | grep -e -5"});
    let (idle, real) = (json!({"critique": "I found no issues."}), json!({"attempts": [attempt]}));
    world.role("builder", &first_then(&submit(FIX, idle), &submit("echo '#' >>add.sh", real)));
    let vague = failed("It overflows.").to_string().replace("Mend add.sh.", "Clean this up.");
    let (vague, passes) = (say(&vague.parse().unwrap()), say(&passed()));
    world.role("reviewer", &format!("if [ $N -le 2 ]; then {vague}; else {passes}; fi"));

    world.cli(&["build", "../design.md", "--tier", "team"]).exits(3);
    assert_has(&world.question_text("design"), "names the skill plugin:tdd");
    world
        .answer("design", "approve")
        .exits(3)
        .says("names nothing that you tried")
        .says("names no symbol");
    world.question("land");
    let (builder, reviewer) = (world.prompts("builder"), world.prompts("reviewer"));
    assert_eq!((builder.len(), reviewer.len()), (3, 3));
    let (_, named) = builder[0].split_once("Read each before you start:\n- posix: ").unwrap();
    assert_has(named, ".claude/skills/posix/SKILL.md\n- plugin:tdd: load it by name");
    assert_has(&reviewer[0], "munjigi ran it, and it exits 0\">\nA negative.");
    assert_has(&builder[2], "It overflows.");
}
