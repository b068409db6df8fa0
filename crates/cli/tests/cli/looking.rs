//! `diff`, `try` and `open`, and what becomes of the edits that the person makes there.

use std::path::Path;

use crate::support::screen::Screen;
use crate::support::slices::WRITE;
use crate::support::*;

const TO_THE_GATE: [&str; 4] = ["fix", "add.sh must add", "--check", "sh test.sh"];

fn tried(world: &World, line: &str) -> Ran {
    world.cli(&["try", "--", "sh", "-c", line])
}

fn tree_of(world: &World) -> String {
    tried(world, "echo \"$PWD\"").exits(0).out.trim_end().to_owned()
}

/// The files that `diff` has, as `a.txt b.txt`.
fn files_in_diff(world: &World) -> String {
    let patch = world.cli(&["diff"]).exits(0).out;
    Vec::from_iter(patch.lines().filter_map(|line| line.strip_prefix("+++ b/"))).join(" ")
}

#[test]
fn a_change_is_seen_and_tried_in_a_ready_tree_and_the_gate_stays_open() {
    let world = World::new();
    world.commit(&[
        (".gitignore", ".env\nbuilt\n"),
        ("sub/file", ""),
        ("test.sh", &format!("echo ran >report.txt; {TEST}")),
    ]);
    world.write(".env", "PORT=1\n").git("config diff.noprefix true; git config color.ui always");
    world.configure("[project]\nsetup = 'echo ready >built'\ncopy = ['.env']");
    world.role("builder", &done(&format!("{FIX}; printf 'a\\0\\377' >new.bin")));
    world.cli(&TO_THE_GATE).exits(3).says("To look first: munjigi diff");
    let question = world.question("land");

    let patch = world.cli(&["diff"]).exits(0).out;
    world.write("../change.patch", &patch).git("apply --check ../change.patch");
    assert_eq!(world.cli(&["diff", "--json"]).json()["changes"][0]["patch"], patch);
    let ran = tried(&world, "sh add.sh 20 22; cat built .env; echo PORT=2 >.env; exit 7").exits(7);
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("42\nready\nPORT=1\n", ""));
    let seen = tried(&world, "git status --porcelain; cat .env; sh test.sh").exits(0);
    assert_eq!(seen.out, " M add.sh\n A new.bin\nPORT=2\n");
    let mut in_folder = world.program(BINARY);
    let listed = Ran::of(in_folder.args(["try", "--", "ls"]).current_dir(world.repo.join("sub")));
    assert_eq!(listed.exits(0).out, "file\n");
    world.cli(&["try", "--", "no-such-program"]).exits(2).says("cannot start `no-such-program`");
    assert_eq!(world.question("land"), question);
    assert_eq!(world.git("status --porcelain"), "");

    // What the tests left there is no edit, so nothing more is asked.
    world.answer("land", "approve").exits(0);
    world.commit(&[("later.txt", "")]);
    assert_eq!(world.cli(&["diff"]).exits(0).out, patch);
    // The tree has stayed for the copied file that the person changed.
    assert_eq!(tried(&world, "sh add.sh 1 1; cat .env; rm .env").exits(0).out, "2\nPORT=2\n");
    world.cli(&["clean"]).exits(0);
    assert_eq!(tried(&world, "sh add.sh 1 1; cat .env").exits(0).out, "2\nPORT=1\n");
}

#[test]
fn diff_holds_every_slice_while_they_are_written_and_after_an_abort() {
    let world = World::sliced(&[("A", ""), ("B", ""), ("C", "**After**: A")]);
    world.cli(&["build", "../design.md"]).exits(3);
    assert_eq!(world.cli(&["diff"]).exits(0).says("changed nothing so far").out, "");
    world.cli(&["try"]).exits(2).says("nothing has been built");

    // What B writes outside its lane is undone, and it is then at work for good, as C is.
    let waits = "touch $TRACE/$SLICE; sleep 600";
    let script =
        format!("{WRITE}\ncase $STEP in build/B/1/*) echo x >stray;; build/[BC]/*) {waits};; esac");
    world.role("builder", &done(&script));
    world.cli(&["answer", world.question("design")["id"].as_str().unwrap(), "approve"]).exits(0);
    let mut engine = world.spawn(&["resume"]);
    world.wait_for("B");
    world.wait_for("C");
    assert_eq!(files_in_diff(&world), "A.txt B.txt C.txt");
    tried(&world, "cat A.txt B.txt C.txt && echo Mine >notes.md").exits(0);

    let tree = tree_of(&world);
    world.cli(&["abort"]).exits(0).says("/edit-C-");
    engine.wait().unwrap();
    assert_eq!(files_in_diff(&world), "A.txt B.txt C.txt");
    assert_eq!(world.sh("git show $(git branch --list '*/edit-C-*'):notes.md"), "Mine");
    assert!(!Path::new(&tree).exists());
}

#[test]
fn edits_outlast_later_rounds_and_are_offered_before_anything_lands() {
    let world = World::new();
    world.commit(&[("notes.txt", "one\n\n\n\ntwo\n")]);
    let later = "sed -i \"s/^two.*/two $N/\" notes.txt";
    world.role("builder", &first_then(&done(FIX), &done(later)));
    world.cli(&TO_THE_GATE).exits(3);
    tried(&world, "echo Stashed >test.sh; git stash -q -- test.sh; sed -i s/one/mine/ notes.txt")
        .exits(0);
    tried(&world, "echo true >local.sh").exits(0).says("your edits of notes.txt");

    world.cli(&["say", "Number it"]).exits(0);
    world.cli(&["resume"]).exits(3);
    let ran = tried(&world, "cat notes.txt local.sh; git show stash:test.sh").exits(0);
    assert_eq!(ran.out, "mine\n\n\n\ntwo 2\ntrue\nStashed\n");
    world.answer("land", "approve").exits(3).says("You have edited notes.txt");
    world.assert_nothing_landed();
    world.answer("editing", "done").exits(3).says("Edited by you: notes.txt");

    // The editor is still open, and its next edit is offered before the builder goes on.
    let tree = tree_of(&world);
    world.write(&format!("{tree}/more.txt"), "More\n");
    world.answer("land", "back: Again").exits(3).says("You have edited more.txt");
    assert_eq!(world.calls("builder"), 2);
    world.answer("editing", "done").exits(3);
    world.write(&format!("{tree}/unwanted.txt"), "No\n");
    world.answer("land", "approve").exits(3).says("You have edited unwanted.txt");
    world.answer("editing", "discard").exits(0);
    assert_eq!(
        world.sh("cat notes.txt more.txt; ls unwanted.txt || true"),
        "mine\n\n\n\ntwo 3\nMore"
    );
    assert_eq!(world.git("branch"), "* main");

    // No branch can take an ignored file or a stash, so the tree stays for either.
    for line in ["rm local.sh", "git stash drop"] {
        world.cli(&["clean"]).exits(0).says("holds edits that are on no branch");
        world.sh(&format!("cd '{tree}'; {line}"));
    }
    world.cli(&["clean"]).exits(0);
    assert!(!Path::new(&tree).exists());
}

#[test]
fn an_edit_that_a_later_round_conflicts_with_is_marked_and_kept() {
    let world = World::new();
    world.role("builder", &first_then(&done(FIX), &done("echo '# Theirs' >>add.sh")));
    world.cli(&TO_THE_GATE).exits(3);
    tried(&world, "echo '# Mine' >>add.sh").exits(0);
    world.cli(&["say", "Explain it"]).exits(0);
    world.cli(&["resume"]).exits(3);
    world.answer("land", "approve").exits(3).says("conflict markers in add.sh");
    tried(&world, "cat add.sh").exits(0).says("# Theirs\n").says("# Mine\n>>>>>>> your edit");
    assert_has(&world.sh("git show $(git branch --list '*/edit-A-*'):add.sh"), "# Mine");

    tried(&world, "sed -i '/^[<=>]/d' add.sh").exits(0);
    world.answer("editing", "done").exits(3);
    // A server that runs in the tree keeps it through the landing.
    let wait = format!(
        "cd {}/trace; touch serving; until [ -e go ]; do sleep 0.05; done",
        world.root.display()
    );
    let (tree, mut server) = (tree_of(&world), world.spawn(&["try", "--", "sh", "-c", &wait]));
    world.wait_for("serving");
    world.answer("land", "approve").exits(0);
    assert_eq!(world.read("add.sh"), format!("{FIXED}# Theirs\n# Mine\n"));
    world.cli(&["clean"]).exits(0).says("still runs there");
    world.write("../trace/go", "");
    assert!(server.wait().unwrap().success());
    world.cli(&["clean"]).exits(0);
    assert!(!Path::new(&tree).exists());
}

#[test]
fn the_prompt_and_watch_offer_all_three_with_the_persons_own_programs() {
    let mut world = World::new();
    world.env.push(("EDITOR", "git diff --name-only | sed 's/^/Marked /'; echo Opened".into()));
    world.git("config core.pager \"sed 's/^/Paged /'\"; git config diff.external 'echo Outside'");
    let mut screen = Screen::start(&world, BINARY, &TO_THE_GATE);
    screen.asks("Or look first").types("d").asks("Paged Outside add.sh");
    screen.types("open").asks("Opened /").shows("Marked add.sh");
    // Ctrl-C ends the person's server, however often, and not the run.
    for sum in ["20 22", "20 23"] {
        screen.types(&format!("try -- echo Sum $(sh add.sh {sum}); cat"));
        screen.wait_until("the sum", |text| {
            text.trim_end().lines().last().unwrap().starts_with("Sum 4")
        });
        screen.presses("\x03").asks("Or look first");
    }
    screen.presses("\x04").exits(3);

    let mut screen = Screen::small(&world, &["watch"]);
    screen.shows("c diff of the change");
    screen.presses("c").shows("Paged Outside add.sh").shows("Enter goes back");
    screen.presses("\r").shows("c diff of the change");
    screen.presses("t").shows("This shell is in");
    screen.presses("printf '\\033[8m# Hidden\\n' >>add.sh; exit\r").shows("c diff of the change");
    screen.presses("q").exits(0);

    world.answer("land", "approve").exits(3);
    world.answer("editing", "done").exits(3);
    let mut screen = Screen::start(&world, BINARY, &["diff"]);
    screen.shows("+\\u{1b}[8m# Hidden").shows("control characters");
    screen.exits(0);
    world.git("config diff.tool own; git config difftool.own.cmd 'cat \"$REMOTE\"'");
    world.git("config difftool.prompt false");
    world.cli(&["diff", "--tool"]).exits(0).says(FIXED);
}
