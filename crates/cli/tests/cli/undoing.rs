//! `undo`.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::*;

/// Far enough from the first line that git merges an edit of either.
const PADDING: &str = "# 1\n# 2\n# 3\n# 4\n# 5\n";
const MEND: &str = "sed -i '1s/.*/echo $(($1 + $2))/' add.sh; echo new >new.txt";

fn padded_world() -> World {
    let world = World::new();
    world.commit(&[("add.sh", &format!("{BROKEN}{PADDING}"))]).role("builder", &done(MEND));
    world
}

/// All that an undo may touch.
fn state(world: &World) -> String {
    world.sh("git log --format=%H; git status --short; git diff --cached; git diff; ls")
}

/// Runs the command that `said` gives for getting the change back.
fn get_back(world: &World, said: &str) {
    world.sh(said.lines().find_map(|line| line.strip_prefix("To get it back: ")).expect(said));
}

#[test]
fn an_unpublished_tip_is_removed_once_and_can_be_had_back() {
    let world = padded_world();
    world.cli(&["undo"]).exits(2).says("no run has landed");
    let (before, base) = (state(&world), world.git("rev-parse HEAD"));
    world.cli(&FIX_IT[..4]).exits(3);
    let run = world.status()["run"].as_str().unwrap().to_owned();
    world.cli(&["undo", &run]).exits(2).says("has not ended");
    world.answer("land", "approve").exits(0);

    let said = world.cli(&["undo"]).exits(0).says("removed from main").out;
    assert_eq!(state(&world), before);
    assert!(world.cli(&["status"]).out.starts_with(&format!("Run {run} was undone")));
    let status = world.status();
    assert_eq!((&status["state"], &status["undone"][0]["base"]), (&"done".into(), &base.into()));
    world.cli(&["list"]).says("undone");
    world.cli(&["undo"]).exits(2).says("has been undone already").says("git cherry-pick");
    world.cli(&["verify"]).exits(0);
    get_back(&world, &said);
    assert_eq!(world.read("add.sh"), format!("{FIXED}{PADDING}"));
}

#[test]
fn later_commits_and_uncommitted_work_survive_and_a_conflict_changes_nothing() {
    let world = padded_world();
    world.cli(&FIX_IT).exits(0);
    world.keep_a_copy();
    for conflicting in ["sed -i 1s/1/3/ add.sh", "echo mine >>new.txt; git commit -qam Mine"] {
        world.sh(conflicting);
        let before = state(&world);
        world.cli(&["undo"]).exits(1).says("conflicts with later work in");
        assert_eq!((state(&world), world.git("branch")), (before, "* main".to_owned()));
        world.go_back_to_the_copy();
    }

    world.sh("git mv add.sh sum.sh && git commit -qm Rename && echo draft >draft.txt");
    world.sh("echo '# staged' >>sum.sh && git add sum.sh && echo '# unstaged' >>sum.sh");
    let before = state(&world);
    world.write(".git/refs/heads/main.lock", "").cli(&["undo"]).exits(1).says("main.lock");
    assert_eq!(state(&world), before);
    world.sh("rm .git/refs/heads/main.lock");

    world.cli(&["undo"]).exits(0).says("reverted on main");
    assert_eq!(world.git("log -2 --format=%s"), "Revert \"fix: add.sh must add\"\nRename");
    let old = format!("{BROKEN}{PADDING}");
    assert_eq!(world.git("show HEAD:sum.sh :sum.sh"), format!("{old}{old}# staged"));
    assert_eq!(world.read("sum.sh"), format!("{old}# staged\n# unstaged\n"));
    assert_eq!(world.git("status --short; git branch"), "MM sum.sh\n?? draft.txt\n* main");
}

#[test]
fn what_is_published_is_reverted_and_what_was_rebased_is_still_found() {
    let world = padded_world();
    world.cli(&FIX_IT).exits(0);
    world.keep_a_copy();
    let subjects_after = |what: &str| {
        world.go_back_to_the_copy();
        world.sh(what);
        world.cli(&["undo"]).exits(0);
        assert_eq!(
            world.git("show main:add.sh; git status --short"),
            format!("{BROKEN}{PADDING}").trim_end()
        );
        world.git("log -1 --format=%s main")
    };
    let push = "git init -q --bare ../remote && git remote add origin ../remote && git push -q origin main";
    for publish in [push, "git tag v1"] {
        assert!(subjects_after(publish).starts_with("Revert"), "{publish}");
    }
    let rebase = "git switch -qc other HEAD~ && touch theirs && git add -A && git commit -qm Theirs \
        && git rebase -q other main && git switch -q other";
    assert_eq!(subjects_after(rebase), "Theirs");

    world.go_back_to_the_copy();
    world.git("revert --no-edit HEAD");
    world.cli(&["undo"]).exits(2).says("nothing to undo");
}

#[test]
fn an_applied_change_leaves_the_files_as_they_were_wherever_it_has_got_to() {
    let world = padded_world();
    world.sh("echo '# mine' >>add.sh; echo gone >doomed.txt");
    let before = state(&world);
    world.role("builder", &done(&format!("{MEND}; rm doomed.txt")));
    world.cli(&[&FIX_IT[..], &["--uncommitted", "include"]].concat()).exits(0).says("Applied");
    let applied = state(&world);
    world.keep_a_copy();

    let said = world.cli(&["undo"]).exits(0).says("out of your files").out;
    assert_eq!(state(&world), before);
    get_back(&world, &said);
    assert_eq!(state(&world), applied);

    world.go_back_to_the_copy();
    world.commit(&[]).cli(&["undo"]).exits(0).says("reverted on main");
    assert_eq!(world.git("show HEAD:add.sh"), format!("{BROKEN}{PADDING}# mine"));
    assert_eq!(world.sh("ls"), "add.sh\ndoomed.txt\ntest.sh");
}

#[test]
fn a_run_in_two_repositories_is_undone_in_both_or_in_neither() {
    let lib = "**Repo**: acme/lib";
    let world =
        World::sliced(&[("A", lib), ("B", lib), ("C", "**Repo**: acme/app\n**After**: A, B")]);
    world.sh("git init -q -b trunk ../lib && git -C ../lib commit -q --allow-empty -m Start");
    world.configure("[repositories]\n'acme/app' = '.'\n'acme/lib' = '../lib'").build().exits(0);
    let landed = state(&world);
    world.write("../lib/B.txt", "mine").cli(&["undo"]).exits(1).says("B.txt");
    assert_eq!(state(&world), landed);

    world.git("-C ../lib checkout -q B.txt");
    world.cli(&["undo"]).exits(0).says("acme/lib: The change is removed from trunk");
    assert_eq!(world.git("-C ../lib log --format=%s; ls ../lib"), "Start");
    assert_eq!(world.git("log -1 --format=%s; git status --short"), "Prepare");
}

#[test]
fn an_undo_that_is_killed_at_any_write_is_finished_by_the_next() {
    let world = padded_world();
    world.cli(&FIX_IT).exits(0);
    world.commit(&[("later.txt", "")]).sh("echo '# mine' >>add.sh; mkdir ../fatal");
    world.keep_a_copy();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/crashes/fatal_git.sh");
    symlink(script, world.root.join("fatal/git")).unwrap();
    let undo_killed_at = |call: usize| {
        world.go_back_to_the_copy();
        let mut undo = world.program(BINARY);
        undo.env("PATH", format!("{0}/fatal:{0}/bin", world.root.display()));
        undo.env("REAL_GIT", fs::read_link(world.root.join("bin/git")).unwrap());
        undo.env("TRACE", world.root.join("trace")).env("FATAL_MOMENT", "after");
        Ran::of(undo.env("FATAL_CALL", call.to_string()).arg("undo"))
    };
    undo_killed_at(0).exits(0);
    let calls = world.read("../trace/git-calls");
    // Calls before the commit only plan, and the last comes after the log has been written.
    let writes = (1..calls.lines().count())
        .zip(calls.lines())
        .skip_while(|it| !it.1.contains("commit-tree"));
    for (number, call) in writes {
        assert_eq!(undo_killed_at(number).code, None, "{call}");
        world.cli(&["undo"]).exits(0).says("was undone");
        assert_eq!(
            world.git("rev-list --count HEAD; git status --short"),
            "5\n M add.sh",
            "{call}"
        );
        assert_eq!(world.read("add.sh"), format!("{BROKEN}{PADDING}# mine\n"), "{call}");
    }
}
