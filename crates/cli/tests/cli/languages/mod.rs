//! Korean and Japanese, from the first line of a run to its receipt.

mod catalogues;
mod source;

use console::measure_text_width;
use serde_json::json;

use crate::support::*;

/// Fails on two English words in a row, but for commands and for what others said.
#[track_caller]
pub(crate) fn assert_no_english(text: &str) {
    assert!(!text.is_ascii(), "{text}");
    for line in text.lines().filter(|line| !line.trim_start().starts_with('│')) {
        let prose = line.split('`').step_by(2).collect::<Vec<_>>().join("_");
        let prose = ["munjigi ", "git "].iter().fold(&*prose, |it, command| {
            it.split_once(&format!(": {command}")).map_or(it, |(before, _)| before)
        });
        let is_word = |word: &&str| {
            let word = word.trim_end_matches(['.', ':', '?']);
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic())
        };
        let words = Vec::from_iter(prose.split(' '));
        assert!(!words.windows(2).any(|pair| pair.iter().all(is_word)), "{line:?} in\n{text}");
    }
}

#[track_caller]
pub(crate) fn translated(ran: Ran) -> Ran {
    // The scratch repository's folder is named with two words.
    assert_no_english(&format!("{}{}", ran.err, ran.out).replace("my app", "app"));
    ran
}

#[test]
fn a_run_speaks_the_language_of_its_request_to_the_end() {
    for (request, locale, [rejected, stuck, land, error, exited]) in [
        (
            "add.sh가 더하게 해 줘",
            "ko_KR.UTF-8",
            ["빌더의 작업을 반려", "바꾸지 않았습니다", "반영할까요?", "오류:", "종료 코드 7"],
        ),
        (
            "add.sh で足し算をして",
            "ja_JP.UTF-8",
            [
                "ビルダーの作業を差し戻し",
                "変更しませんでした",
                "反映しますか？",
                "エラー:",
                "終了コード 7",
            ],
        ),
    ] {
        let mut world = World::new();
        let claim = say(&json!({"status": "done", "summary": request}));
        let mends = format!("grep -q R2D2 $REQUEST && {FIX}");
        world.role("builder", &format!("echo 'echo 7' >add.sh\n{mends}\n{claim}"));
        let review = say(&json!({"verdict": "pass", "grounds": "add.sh:1", "findings": []}));
        world.role("reviewer", &format!("[ -e $TRACE/up ] || exit 7\n{review}"));

        let first = world.cli(&["fix", request, "--check", "sh test.sh"]).exits(3);
        translated(first).says(rejected).says(stuck);
        let id = world.question("stuck")["id"].as_str().unwrap().to_owned();
        translated(world.cli(&["answer", &id, "?"]).exits(2)).says(error);
        translated(world.answer("stuck", "retry: R2D2").exits(3)).says(exited);
        world.write("../trace/up", "");
        translated(world.answer("agent_failed", "retry").exits(3)).says(land);
        translated(world.answer("land", "approve").exits(0));
        world.assert_landed();
        translated(world.cli(&["log"]).exits(0));

        world.env.push(("LANG", locale.into()));
        let receipt = translated(world.cli(&["verify", "HEAD"]).exits(0)).out;
        let column = |row: &str| {
            let value = row.split_once(' ').unwrap().1.trim_start();
            measure_text_width(row) - measure_text_width(value)
        };
        let columns = Vec::from_iter(receipt.lines().take_while(|row| !row.is_empty()).map(column));
        assert!(columns.len() > 4 && columns.iter().all(|it| *it == columns[0]), "{receipt}");
    }
}

#[test]
fn outside_a_run_the_configuration_decides_and_then_the_locale() {
    let mut world = World::new();
    world.cli(&["status"]).exits(2).says("error: there are no runs");
    world.env.push(("LANG", "ja_JP.UTF-8".into()));
    translated(world.cli(&["status"]).exits(2)).says("実行はありません");
    world.write("munjigi.toml", "language = 'ko'\n");
    translated(world.cli(&["status"]).exits(2)).says("실행이 없습니다");
    world.write("munjigi.toml", "language = 'ko'\nlimtis = 1\n");
    world.cli(&["fix", "x"]).exits(2).says("알 수 없는 키 `limtis`");
    world.write("munjigi.toml", "language = 'ko'\n[limits\n");
    world.cli(&["fix", "x"]).exits(2).says("이 줄을 고치세요");
}

#[test]
fn so_does_what_is_wrong_with_an_answer() {
    let world = World::new();
    world.role("builder", &say(&json!({"status": "blocked", "summary": ""})));
    let ran = world.cli(&["fix", "add.sh가 더하게 해 줘", "--check", "sh test.sh"]).exits(3);
    translated(ran).says("│ 답을 쓸 수 없었습니다: `blocked`에는 이유가 필요합니다");
}

#[test]
fn and_with_a_design_or_an_instruction_file() {
    let mut world = World::new();
    world.env.push(("LANG", "ja_JP.UTF-8".into()));
    world.write("design.md", &format!("{}\n<!--\n", DESIGN.replace("`add.sh`", "`/add.sh`")));
    let linted = translated(world.cli(&["lint", "design.md"]).exits(1));
    linted.says("絶対パスです").says("コメントが閉じられていません");

    world.write(".claude/rules/open.md", "---\npaths: a\n");
    world.write("CLAUDE.md", "Read `.claude/rules/gone.md`.\n");
    let pruned = translated(world.cli(&["prune", "--check"]).exits(1));
    pruned.says("フロントマターが閉じられていません").says("は存在しません");
    assert!(world.cli(&["prune", "--check", "--json"]).out.contains("does not exist"));
    world.cli(&["facets", "list"]).says("`---` の行で終えてください");
}
