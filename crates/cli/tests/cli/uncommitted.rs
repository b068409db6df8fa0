//! Building on uncommitted work, and landing without a commit.

use crate::support::screen::Screen;
use crate::support::*;

/// The person has begun `add.sh`, staged a note, and written a check that is not yet tracked.
fn at_work() -> World {
    let world = World::new();
    world.write("add.sh", &format!("# Mine\n{BROKEN}")).write("mine.sh", TEST).write(".env", "A=1");
    world.write("notes.md", "staged").git("add notes.md");
    world.role("builder", &done("ls -a >$TRACE/seen; sed -i 's/echo 0/echo $(($1 + $2))/' add.sh"));
    world
}

const ON_IT: [&str; 6] =
    ["fix", "it must add", "--check", "sh mine.sh", "--uncommitted", "include"];

#[test]
fn overlap_is_named_before_anything_is_paid_for() {
    let world = at_work();
    let ran = world
        .cli(&["build", "../design.md"])
        .exits(3)
        .says("without your changes to add.sh, mine.sh, notes.md");
    ran.says("this task names add.sh").says("would keep it from landing: add.sh");
    assert_eq!(world.status()["calls"], 0);
}

#[test]
fn a_fix_on_a_snapshot_is_applied_to_the_files_and_nothing_else_moves() {
    let world = at_work();
    let before = world.git("status --porcelain; git ls-files -s; git stash list");
    let mut screen = Screen::start(&world, BINARY, &ON_IT[..4]);
    screen.asks("Build on them?").presses("include\r");
    screen.asks("Apply it to your files?").presses("approve\r");
    screen.shows("Applied to your files");

    assert_eq!(world.read("add.sh"), format!("# Mine\n{FIXED}"));
    assert_eq!(world.git("status --porcelain; git ls-files -s; git stash list"), before);
    assert!(!world.read("../trace/seen").contains(".env"));
    world.assert_nothing_landed();
    let kept = world.git("branch --list 'munjigi/*' --format='%(refname:short)'");
    world.cli(&["verify", &kept]).exits(0).says("built on uncommitted work");
}

#[test]
fn what_the_person_writes_meanwhile_is_taken_in_and_checked() {
    let world = at_work();
    world.write("add.sh", &format!("# Mine\n\n\n\n\n{BROKEN}"));
    world.cli(&ON_IT).exits(3);
    world.write("add.sh", &format!("# Later\n\n\n\n\n{BROKEN}"));
    world.answer("land", "approve").exits(3).says("`sh mine.sh` passed");
    world.answer("land", "approve").exits(0);
    assert_eq!(world.read("add.sh"), format!("# Later\n\n\n\n\n{FIXED}"));
}

#[test]
fn a_change_that_is_committed_alone_is_proved_alone() {
    for (check, lands) in [("sh test.sh", true), ("sh mine.sh", false)] {
        let world = at_work();
        world.git("checkout add.sh");
        world.cli(&ON_IT.map(|word| if word == "sh mine.sh" { check } else { word })).exits(3);
        world.answer("land", "commit").exits(if lands { 0 } else { 3 });
        assert_eq!(world.git("show main:add.sh") == FIXED.trim_end(), lands);
        assert_eq!(world.git("status --porcelain"), "A  notes.md\n?? .env\n?? mine.sh");
        if !lands {
            world.sh("chmod +x add.sh");
            world.answer("land", "approve").exits(0);
            assert_eq!((world.sh("./add.sh 2 3"), world.calls("builder")), ("5".into(), 1));
        }
    }
}

#[test]
fn the_land_gate_can_apply_any_change_and_overwrites_nothing() {
    let world = World::new();
    world.commit(&[("old/a", "a")]);
    world.role(
        "builder",
        &done(&format!(
            "{FIX}; chmod +x add.sh; rm -r old; ln -s add.sh old; mkdir new; echo b >new/b"
        )),
    );
    world.cli(&FIX_IT[..4]).exits(3);
    world.write("new", "mine").write("old/mine", "mine");
    world.answer("land", "apply").exits(3).says("your new/b, old would be overwritten");
    assert_eq!(world.read("add.sh"), BROKEN);

    world.sh("rm new old/mine");
    world.answer("obstructed", "retry").exits(0);
    assert_eq!(world.sh("./old 2 3; cat new/b; git diff --cached"), "5\nb");
    world.assert_nothing_landed();
}
