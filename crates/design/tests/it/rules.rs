//! The rules that look past one line.

use insta::assert_snapshot;
use munjigi_design::{Rule, Severity, read};

use crate::{ENGLISH, KOREAN, design, edit, lint, lint_edits};

#[test]
fn unknown_id() {
    assert_snapshot!(lint_edits(ENGLISH, &[
        ("**After**: A", "**After**: A, Q"),
        ("**Checks**: C2", "**Checks**: C3"),
        ("**Proves**: REQ1", "**Proves**: REQ1, REQ7"),
    ]), @r###"
    "**After**: A, Q"
    28 error unknown-id: there is no slice "Q"
      name a slice that is under "## Slices", or add it there

    "**Checks**: C3"
    27 error unknown-id: there is no check "C3"
      name a check that is under "## Checks", or add it there

    "**Proves**: REQ1, REQ7"
    10 error unknown-id: there is no requirement "REQ7"
      name a requirement that is under "## Requirements", or add it there
    "###);
    assert_snapshot!(lint_edits(KOREAN, &[
        ("**폭발 반경**: 슬라이스 C", "**폭발 반경**: 슬라이스 D"),
        ("**닿는 슬라이스**: 슬라이스 B", "**닿는 슬라이스**: D"),
        ("「### R1.", "「### R2."),
        ("§검증 기록 V1", "§검증 기록 V2"),
        ("§주요 결정사항과 근거의", "§운영 계획"),
    ]), @r###"
    "**폭발 반경**: 슬라이스 D"
    97 error unknown-id: there is no slice "D"
      name a slice that is under "## Slices", or add it there

    "**닿는 슬라이스**: D"
    42 error unknown-id: there is no slice "D"
      name a slice that is under "## Slices", or add it there

    "「### R2."
    83 error unknown-id: there is no claim "R2"
      name a claim that is under "## Deferred claims", or add it there

    "§검증 기록 V2"
    13 error unknown-id: there is no claim "V2"
      name a claim that is under "## Verified claims", or add it there

    "§운영 계획"
    53 error unknown-id: "§운영 계획 첫 항목" points at nothing
      name a heading of this design
    "###);
}

#[test]
fn cycle_and_order() {
    let both = "**After**: A\n**After reason**: x\n**Merge after**: A\n**Merge reason**: y";
    assert_snapshot!(lint_edits(ENGLISH, &[
        ("**After**: none", "**After**: B"),
        ("**After**: A", "**After**: B"),
        ("**After**: A", both),
    ]), @r#"
    "**After**: B"
    23 error cycle: slices wait in a loop: A after B after A
      take one of them out of an After or a Merge after, or join the slices

    "**After**: B"
    28 error cycle: slices wait in a loop: B after B
      take one of them out of an After or a Merge after, or join the slices

    "**After**: A\n**After reason**: x\n**Merge after**: A\n**Merge reason**: y"
    30 error order: slice B has A in both After and Merge after
      keep it in After if this slice needs its code, else in Merge after
    "#);
    let independent = edit(ENGLISH, "**After**: A", "**After**: none");
    assert_snapshot!(lint_edits(&independent, &[
        ("**Checks**: C1", "**Merge after**: B\n**Merge reason**: y"),
    ]), @r#"
    "**Merge after**: B\n**Merge reason**: y"
    22 error order: slice A merges after slice B, which comes later
      move slice B above slice A
    "#);
}

#[test]
fn overlap() {
    let independent = edit(ENGLISH, "**After**: A", "**After**: none");
    assert_snapshot!(lint_edits(&independent, &[
        ("`manual.md`", "`lib/deep/a.sh`"),
        ("`lib/`", "`manual.md/a`"),
        ("`manual.md`", "`check.sh`"),
        ("`manual.md`", "`lib/`\n**Merge after**: A\n**Merge reason**: y"),
        ("`manual.md`", "`lib/`\n**Repo**: acme/docs"),
        ("`lib/`", "`check.sh`"),
    ]), @r#"
    "`lib/deep/a.sh`"
    26 error overlap: slice B and slice A both change lib/deep/a.sh
      add "**After**: A" to slice B, or move the file

    "`manual.md/a`"
    26 error overlap: slice B and slice A both change manual.md/a
      add "**After**: A" to slice B, or move the file

    "`check.sh`"
    26 error overlap: slice B and slice A both change check.sh
      add "**After**: A" to slice B, or move the file

    "`lib/`\n**Merge after**: A\n**Merge reason**: y"
    26 error overlap: slice B and slice A both change lib/
      move A from Merge after to After in slice B, or move the file

    "`lib/`\n**Repo**: acme/docs"
    26 warning overlap: slice B and slice A both change lib/, if they are in one repository
      add "**After**: A" to slice B, or move the file

    "`check.sh`"
    21 error overlap: slice A has check.sh in both Files and Tests
      keep it in Tests if the tester writes it, else in Files
    "#);
    design(edit(&independent, "`manual.md`", "`./greet.sh`"));
    design(edit(&independent, "`manual.md`", "`library/`, `lib.sh`"));
    design(edit(ENGLISH, "`check.sh`\n**Checks", "`lib/check.sh`\n**Checks"));
}

#[test]
fn only_a_chain_that_starts_with_after_orders_an_overlap() {
    let slice = |id, file, after, merge_after| {
        format!(
            "### Slice {id}\n**Files**: {file}\n**After**: {after}\n**After reason**: x\n\
             **Merge after**: {merge_after}\n**Merge reason**: y\n"
        )
    };
    let first = format!("## Slices\n{}", slice("A", "a", "none", "none"));
    design(format!("{first}{}{}", slice("B", "b", "none", "A"), slice("C", "a", "B", "none")));
    let late = format!("{first}{}{}", slice("B", "b", "A", "none"), slice("C", "a", "none", "B"));
    assert_snapshot!(lint(late), @r#"
    15 error overlap: slice C and slice A both change a
      add "**After**: A" to slice C, or move the file
    "#);

    // B may share with both, which must not hide that C merges after A.
    let unordered = format!("{first}{}", slice("B", "a/", "none", "none"));
    design(&unordered);
    assert_snapshot!(lint(format!("{unordered}{}", slice("C", "a", "none", "A"))), @r"
    15 error overlap: slice C and slice A both change a
      move A from Merge after to After in slice C, or move the file
    ");
}

#[test]
fn slices_of_two_repositories_do_not_overlap() {
    let shared =
        edit(KOREAN, "acme/notify\n**선언 파일**: `deploy/`", "acme/ops\n**선언 파일**: `src/`");
    design(shared);
}

#[test]
fn path() {
    assert_snapshot!(lint_edits(ENGLISH, &[
        ("`manual.md`", "`/etc/motd`, `a/../../b`, `.git/config`, `./`"),
        ("`check.sh`\n**Checks", "../check.sh\n**Checks"),
    ]), @r#"
    "`/etc/motd`, `a/../../b`, `.git/config`, `./`"
    26 error path: the path "/etc/motd" is absolute
      name a file or folder inside the repository, from its root: `src/lib.rs`
    26 error path: the path "a/../../b" leaves the repository
      name a file or folder inside the repository, from its root: `src/lib.rs`
    26 error path: the path ".git/config" is under .git
      name a file or folder inside the repository, from its root: `src/lib.rs`
    26 error path: the path "./" names the whole repository or nothing
      name a file or folder inside the repository, from its root: `src/lib.rs`

    "../check.sh\n**Checks"
    21 error path: the path "../check.sh" leaves the repository
      name a file or folder inside the repository, from its root: `src/lib.rs`
    "#);
}

#[test]
fn count_size_and_unproved() {
    let files = |count| (0..count).map(|n| format!("`f{n}`")).collect::<Vec<_>>().join(", ");
    design(edit(ENGLISH, "`manual.md`", &files(20)));
    design(edit(ENGLISH, "`manual.md`", &(files(21) + "\n**Size reason**: one format")));
    assert_snapshot!([
        lint(edit(KOREAN, "**슬라이스 수**: 2", "**슬라이스 수**: 3")),
        lint(format!("{ENGLISH}\n**Slice count**: 3")),
        lint(edit(ENGLISH, "`manual.md`", &files(21))),
        lint(edit(ENGLISH, "**Proves**: REQ2", "**Proves**: none")),
    ].concat(), @r#"
    62 error count: Slice count is 3, but the slices at PR or later are 2
      add the slice that is missing, or write "**Slice count**: 2"
    30 error count: Slice count is 3, but the slices at PR or later are 0 to 2
      add the slice that is missing, or write "**Slice count**: 2"
    26 error size: slice B has 21 files, over 20
      split it, or add "**Size reason**: what a split would break"
    5 error unproved: no check proves REQ2
      add REQ2 to the Proves of a check, or add a check for it
    "#);
}

#[test]
fn unverified() {
    assert_snapshot!(lint_edits(KOREAN, &[
        ("검증됨(통과)", "미검증"),
        ("큐에 둔다.", "큐에 둔다 [검증 등급: 미검증]."),
        ("큐에 둔다.", "It scales [unverified]."),
    ]), @r#"
    "미검증"
    27 error unverified: a claim is still marked unverified
      verify it and record it under Verified claims, or move it to Deferred claims

    "큐에 둔다 [검증 등급: 미검증]."
    17 error unverified: a claim is still marked unverified
      verify it and record it under Verified claims, or move it to Deferred claims

    "It scales [unverified]."
    17 error unverified: a claim is still marked unverified
      verify it and record it under Verified claims, or move it to Deferred claims
    "#);
    design(edit(KOREAN, "큐에 둔다.", "`[미검증]` 표시와 미검증 주장은 없다."));
}

#[test]
fn records() {
    assert_snapshot!(lint_edits(KOREAN, &[
        ("**근본 원인**: 재시도가 키를 새로 만든다.\n", ""),
        ("**관측 결과**", "**관측 결고**"),
        ("검증됨(통과)", "구현 시 검증"),
        ("**검증 등급**: 구현 시 검증", "**검증 등급**: 반증됨(실패)"),
        ("구현 필요", "귀찮음"),
        ("`make load`", "`sh /tmp/load.sh`"),
        ("보류", "해결 대기"),
        ("**구현 처분**: 구현 전 결정\n", ""),
        ("구현 전 결정", "구현 재량"),
    ]), @r#"
    ""
    4 error missing-field: this reproduction has no Root cause
      add "**Root cause**: …"

    "**관측 결고**"
    25 error unknown-field: "관측 결고" is not a field of a claim
      did you mean "**관측 결과**:"? If it is a note, reword it

    "구현 시 검증"
    27 error bad-value: Grade cannot be "구현 시 검증"
      write one of: verified (검증됨(통과)), refuted (반증됨(실패))

    "**검증 등급**: 반증됨(실패)"
    46 error missing-field: claim R1 has no Build record
      add "**Build record**: …"

    "귀찮음"
    49 error bad-value: Deferred because cannot be "귀찮음"
      write one of: needs the build (구현 필요), blocked (검증 차단), out of budget (예산 소진), excluded (분류 제외)

    "`sh /tmp/load.sh`"
    51 error bad-value: Recipe uses /tmp, which will be gone by then
      write the script or the data into the claim itself

    "해결 대기"
    38 warning bad-value: the Status "해결 대기" is unknown, so the issue is open
      write one of: pending (대기), investigating (조사중), awaiting decision (결정대기), resolved (해결), on hold (보류), dropped (제외)

    ""
    37 warning missing-field: this issue is open and has no Disposition, so it holds back every slice
      add "**Disposition**:" and write one of: builder decides (구현 재량), decide first (구현 전 결정), unrelated (구현 무관)

    "구현 재량"
    37 error missing-field: this issue has no Discretion rule
      add "**Discretion rule**: …"
    "#);
}

#[test]
fn an_incomplete_design_is_sound() {
    for document in ["", KOREAN, ENGLISH.split("## Slices").next().unwrap()] {
        let reading = read(document.as_bytes());
        let problems: Vec<_> = reading.problems.iter().map(|p| (p.rule, p.severity)).collect();
        assert_eq!(problems, [(Rule::Incomplete, Severity::Warning)]);
        assert!(reading.is_sound() && !reading.design.is_complete());
    }
}

#[test]
fn every_problem_is_reported_at_once_in_line_order() {
    let broken = ENGLISH.replace("fails", "maybe").replace("`lib/`", "`/lib`") + "```";
    let found: Vec<_> = read(broken.as_bytes()).errors().map(|p| (p.line, p.rule)).collect();
    let expected =
        [(11, Rule::BadValue), (16, Rule::BadValue), (20, Rule::Path), (29, Rule::Syntax)];
    assert_eq!(found, expected);
}
