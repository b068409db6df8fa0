//! How little a fix says, and that its land gate fits one screen.

use serde_json::json;

use crate::support::screen::Screen;
use crate::support::*;

const TO_THE_GATE: [&str; 4] = ["fix", "add must add", "--check", "sh test.sh"];

#[track_caller]
fn assert_plain(text: &str) {
    for word in ["slice", "design", "sandbox", "landlock", "project.", "final checks"] {
        assert!(!text.to_lowercase().contains(word), "{word:?} in:\n{text}");
    }
    // In lower case this may be part of a hash.
    assert!(!text.contains("C1"), "a check's id in:\n{text}");
}

#[track_caller]
fn assert_once(text: &str, part: &str) {
    assert_eq!(text.matches(part).count(), 1, "{part:?} in:\n{text}");
}

#[test]
fn a_fix_says_each_thing_once_and_nothing_of_its_machinery() {
    let world = World::new();
    let mut review = passed();
    review["findings"] = json!([
        {"severity": "minor", "file": "add.sh", "line": 1, "problem": "No comment.", "fix": "Add one."}
    ]);
    world.configure("[checks.lint]\nrun = 'true'").role("reviewer", &say(&review));
    world.role("builder", &done(&format!("echo 'echo 7' >add.sh; [ $N -lt 3 ] || {FIX}")));

    let stuck = world.cli(&TO_THE_GATE).exits(3);
    let stuck = stuck.err + &stuck.out;
    assert_plain(&stuck.replace("a full run, with a design", ""));
    assert_has(&stuck, "The last time, `sh test.sh` failed");
    assert_eq!(stuck.matches("Done.").count(), 2, "once for each turn:\n{stuck}");

    let gate = world.answer("stuck", "retry: Add them.").exits(3);
    let said = format!("{}{}", gate.err, gate.out);
    assert_plain(&said);
    for part in ["No comment.", "Read add.sh:1.", "`sh test.sh` passed", "agent calls"] {
        assert_once(&said, part);
    }
    assert!(gate.out.starts_with("Run add-must-add-") && gate.out.lines().count() <= 24, "{said}");
    let diff = "changed add.sh (+1 -1)\n  │ -echo 0\n  │ +echo $(($1 + $2))\n";
    gate.says("`sh test.sh` failed before and passes, by its exit code alone.").says(diff);

    assert!(!said.contains("Nothing has changed"));
    world
        .answer("land", "back: Say why.")
        .exits(3)
        .says("Nothing has changed since you sent it back.");
    let landed = world.answer("land", "approve").exits(0);
    assert_plain(&(landed.err + &landed.out + &world.cli(&["log"]).out));
    world.cli(&["log", "--full"]).says("confines what agents and checks write");
}

#[test]
fn the_gate_fits_the_terminal_and_leaves_out_only_what_it_must() {
    let world = World::new();
    let more = "[ $N = 1 ] || { seq 30 >>add.sh; sed -i 's/^[0-9]/# &/' add.sh; for n in $(seq 9); do echo $n >doc$n.md; done; }";
    world.role("builder", &done(&format!("{FIX}; chmod +x add.sh; {more}")));
    let mut screen = Screen::small(&world, &TO_THE_GATE);
    screen.asks("Land 1 commit").shows("failed before and passes").shows("│ new mode 100755");
    screen.shows("│ +echo $(($1 + $2))");
    screen.types("back Document it.");

    screen.asks("The diff does not fit here").shows("failed before and passes");
    screen.shows("changed add.sh (+31 -1)").shows("and 3 files more (+3 -0)");
    assert!(!screen.text().contains("│ +"), "{}", screen.text());
    screen.types("approve").exits(0);
    assert!(!screen.text().contains("you answered"), "{}", screen.text());
}

#[test]
fn long_findings_are_cut_short_before_the_gate_outgrows_the_screen() {
    let world = World::new();
    let finding = |number| {
        let problem = format!("Remark {number}. {}", "It could be put more plainly. ".repeat(12));
        json!({"severity": "minor", "file": "add.sh", "line": 1, "problem": problem, "fix": "Do."})
    };
    let mut review = passed();
    review["findings"] = (1..=3).map(finding).collect();
    world.role("reviewer", &say(&review));
    let mut screen = Screen::small(&world, &TO_THE_GATE);
    screen.asks("Land 1 commit").shows("failed before and passes").shows("Remark 3.").shows("…");
}

#[test]
fn a_gate_that_was_approved_in_advance_still_tells_what_is_unproved() {
    let world = World::new();
    world.fix(&[]).exits(0).says("Unproved: nothing was seen to fail").says("add.sh (+1 -1)");
}

#[test]
fn a_stage_with_nothing_to_tell_has_no_heading() {
    let world = World::new();
    world.commit(&[(".gitignore", "docs/\n")]);
    let said = world.build().exits(0).says("Build slice A").err + &world.cli(&["log"]).out;
    assert!(!said.contains("Final checks"), "{said}");
}

#[test]
fn the_gate_starts_with_what_failed_before_and_long_test_names_do_not_push_it_off_the_screen() {
    let world = World::new();
    let suite = "sh test.sh && r=ok || r='not ok'; name=$(seq -s _ 40)
        { echo 1..6; echo ok 1 old; for n in 2 3 4 5 6; do echo $r $n sum$n$name; done; } >out.tap
        [ \"$r\" = ok ]";
    world.commit(&[("suite.sh", suite), ("green.sh", "printf '1..1\\nok 1 old\\n' >out.tap")]);
    world.configure("[checks.suite]\nrun = 'sh green.sh'\nreport = 'out.tap'");
    world.cli(&TO_THE_GATE).exits(3);
    let gate = world.cli(&["status"]).out;
    assert!(gate.lines().nth(1).unwrap().starts_with("`sh test.sh` failed before"), "{gate}");
    assert_has(&gate, "\n1 test passes.\n");

    world.configure("[checks.suite]\nrun = 'sh suite.sh'\nreport = 'out.tap'");
    let mut screen = Screen::small(&world, &TO_THE_GATE[..2]);
    screen.asks("Land 1 commit").shows("Tests that failed before").shows("and 4 more");
}

#[test]
fn the_live_line_names_the_command_that_is_running() {
    let world = World::new();
    let go = world.root.join("trace/go");
    let check = format!("until [ -e {} ]; do sleep 0.05; done; sh test.sh", go.display());
    world.role("builder", &done(&format!("until [ -e $TRACE/on ]; do sleep 0.05; done; {FIX}")));
    world.commit(&[("slow.sh", &check)]);
    let long = format!("sh slow.sh {}", "word ".repeat(12));
    let mut screen = Screen::small(&world, &["fix", "add must add", "--check", &long]);
    screen.shows("· before the change: `sh slow.sh");
    let is_whole = |line: &str| line.contains("`sh slow.sh") && line.chars().count() <= 80;
    screen.wait_until("a line that fits", |text| text.lines().any(is_whole));
    world.write("../trace/go", "");
    screen.shows("builder has started");
    world.write("../trace/on", "");
    screen.asks("Land 1 commit");
}
