//! Open issues in a table.

use munjigi_design::{Field, Record, Term, render};
use munjigi_protocol::Language;

use crate::{ENGLISH, design, edit};

const TABLE: &str = "## Open issues
Mine, before.

| Issue | Owner | 상태 | Disposition |
|:--|--|--|--|
| A \\| B? | me | 대기 | unrelated |
| Old | you | 해결 | |

Mine, after.

## Checks";

#[test]
fn a_row_is_changed_in_place_and_all_around_it_is_kept() {
    let mut read = design(edit(ENGLISH, "## Checks", TABLE));
    let issues = read.issues();
    assert_eq!(
        (issues[0].title.as_str(), issues[0].is_open(), issues[1].is_open()),
        ("A | B?", true, false)
    );

    let decided = issues[0]
        .clone()
        .with_term(Field::Status, Term::Resolved)
        .with(Field::Reason, "x | y\n## Checks");
    read.set_issue(0, decided, Language::English);
    read.remove_issue(1);
    read.add_issue(
        Record::titled("New").with_term(Field::Status, Term::Dropped),
        Language::English,
    );
    let text = render(&read, Language::English);
    let section = text.split("## Open issues\n").nth(1).unwrap().split("\n## ").next().unwrap();
    insta::assert_snapshot!(section);
    assert_eq!(design(&text), read);
}

#[test]
fn a_resolved_trade_off_holds_no_slice_however_that_is_said() {
    for (entry, is_held) in [
        ("### 4.1 속도\n**상태**: 해결\n**구현 처분**: 구현 전 결정", false),
        ("### 속도\n**상태**: 수용", false),
        ("### 4.1 속도 (해결됨)", false),
        ("### 4.2 해결된 트레이드오프\n- 속도", false),
        ("### [Resolved] Speed", false),
        ("### Speed (resolved)\n**Status**: pending", true),
        ("### Resolved paths may escape", true),
        ("### 속도\n**상태**: 해결 대기", true),
    ] {
        let reading = munjigi_design::read(
            edit(ENGLISH, "## Checks", &format!("## 미해결 이슈\n{entry}\n\n## Checks")).as_bytes(),
        );
        assert!(reading.is_sound(), "{entry}");
        let read = reading.design;
        assert_eq!(!read.held_slices().is_empty(), is_held, "{entry}");
    }
}

#[test]
fn a_row_that_says_too_little_holds_every_slice() {
    for (cells, held) in [
        ("대기 | unrelated", 0),
        ("해결 |", 0),
        ("대기 |", 1),
        ("maybe | whatever", 1),
        ("대기 | builder decides", 1),
    ] {
        let text = edit(&edit(ENGLISH, "## Checks", TABLE), "대기 | unrelated", cells);
        let read = munjigi_design::read(text.as_bytes()).design;
        assert_eq!(read.held_slices().len(), held * read.slices.len(), "{cells}");
    }
}
