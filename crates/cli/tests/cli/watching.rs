//! `watch` and the pager, in a real terminal of 80 columns.

use serde_json::json;

use crate::support::screen::Screen;
use crate::support::slices::WRITE;
use crate::support::*;

/// Slice A asks for a file, B works until `go` appears, and C waits for B.
fn under_way(config: &str, activity: &str) -> World {
    let world = World::sliced(&[("A", ""), ("B", ""), ("C", "**After**: B")]);
    world.write("munjigi.toml", &format!("{config}\n[limits.run]\ncalls = 40\n"));
    let asks =
        say(&json!({"status": "needs_files", "files": ["extra.txt"], "summary": "One more."}));
    world.role("builder", &format!(
        "case $STEP in\nbuild/A/1/*) {asks}; exit;;\nbuild/B/*) echo '{activity}'; until [ -e $TRACE/go ]; do sleep 0.05; done;;\nesac\n{}",
        done(WRITE)
    ));
    world.cli(&["build", "../design.md", "--approve", "design", "--detach"]).exits(0);
    world
}

#[test]
fn a_question_is_answered_while_other_slices_go_on_and_a_parked_run_goes_on_after_one() {
    let world = under_way("", "Editing B.txt");
    let mut screen = Screen::small(&world, &["watch"]);
    screen.shows("Editing B.txt").shows("builder of B").shows("[Build the slices]");
    screen.shows("waits for you: A").shows("waits for a slice: C").shows("of 40 agent calls");
    screen.shows("1  The builder of slice A asks to change files");
    assert!(screen.has_colour());
    // The keys that follow at once are no answer.
    screen.presses("11\r").asks("May it change extra.txt").types("allow");
    screen.shows("complete: A").shows("being built: B");

    world.write("../trace/go", "");
    screen.shows("1  Land 3 commits on main?");
    screen.presses("d").shows("# Parts");
    screen.presses("q").shows("Enter or 1-9 open");
    screen.presses("\r").shows("space/b page");
    screen.presses("q").asks("Land 3 commits").types("approve");
    screen.shows("Landed on main");
    screen.presses("q").exits(0);
    assert_eq!(world.git("show main:C.txt"), "built");
    assert_has(&world.git("log -1"), "Approval: land terminal");
    world.cli(&["watch"]).exits(2).says("needs a terminal");
}

#[test]
fn wide_text_is_cut_at_the_margin_and_nothing_needs_colour() {
    for (language, activity, state) in
        [("ko", "한글 작업", "구현 중: B"), ("ja", "日本語の作業", "実装中: B")]
    {
        let mut world = under_way(
            &format!("language = '{language}'"),
            &format!("\x1b[2J{}", activity.repeat(20)),
        );
        world.env.push(("NO_COLOR", "1".into()));
        let mut screen = Screen::small(&world, &["watch"]);
        screen.shows(state).shows(activity).shows("  1  ");
        let text = screen.text();
        let lines = Vec::from_iter(text.lines().filter(|line| line.contains(activity)));
        assert!(lines.len() == 1 && lines[0].ends_with('…'), "{text}");
        assert!(!screen.has_colour());
        world.cli(&["abort"]).exits(0);
        screen.presses("q").exits(0);
    }
}

#[test]
fn seats_are_shown_with_their_states() {
    let world = World::team(&["doubt", "shell"], &[], &[]);
    world.role("seat", "sleep 60");
    world.cli(&["design", "add.sh must add", "--tier", "team"]).exits(3);
    let mut screen = Screen::small(&world, &["watch"]);
    screen.shows("Seats").shows(": waiting");
    screen.presses("\r");
    screen.shows("Ctrl-D goes back");
    world.cli(&["answer", world.question("roster")["id"].as_str().unwrap(), "approve"]).exits(0);
    screen.shows("r resume");
    screen.presses("r").shows(": at work").shows("[Round 1: proposals]");
    world.cli(&["abort"]).exits(0);
}

#[test]
fn a_long_diff_is_paged_whole_at_the_gate_and_the_pager_gives_way_to_an_answer() {
    let world = World::new();
    world.role("builder", &done(&format!("{FIX}\nseq 20000 | sed 's/^/# line /' >>add.sh")));
    let mut screen = Screen::small(&world, &["build", "../design.md", "--approve", "design"]);
    screen.asks("Type `view` to page through").types("view");
    screen.shows("diff --git a/add.sh").shows("23/");
    screen.presses("/line 19999\r").shows("+# line 19999");
    screen.presses("]").shows("diff --git a/docs/design");
    screen.presses("G").shows("Land 1 commit on main?");
    world.cli(&["answer", world.question("land")["id"].as_str().unwrap(), "approve"]).exits(0);
    screen.exits(0);
    screen.shows("Landed on main");
}

#[test]
fn the_view_comes_back_when_the_question_that_it_pages_is_answered_elsewhere() {
    let world = World::new();
    world.build_to_land_gate();
    let mut screen = Screen::small(&world, &["watch"]);
    screen.shows("1  Land 1 commit");
    screen.presses("\r").shows("space/b page");
    world.cli(&["answer", world.question("land")["id"].as_str().unwrap(), "keep"]).exits(0);
    screen.shows("r resume");
}

#[test]
fn the_pager_takes_special_keys_and_leaves_the_prompt_as_it_was() {
    let world = World::new();
    world.role("builder", &done(&format!("{FIX}\nseq 200 | sed 's/^/# 줄 /' >>add.sh")));
    let mut screen = Screen::small(&world, &["build", "../design.md", "--approve", "design"]);
    screen.asks("Type `view` to page through").types("view");
    screen.shows("23/");
    screen.presses("\x1b[B").shows("24/");
    screen.presses("\x1b[6~").shows("46/");
    screen.presses("\x1b[H").shows("23/");
    screen.presses("/줄 1500\x7f\r").shows("+# 줄 150");
    screen.presses("\x03").asks("Land 1 commit").types("approve");
    screen.exits(0);
}
