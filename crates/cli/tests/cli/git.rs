//! Git as hooks, checks and agents find it in a tree, and repositories that are set up unusually.

use crate::support::slices::WRITE;
use crate::support::*;

/// `café.txt` and `cafè.txt` in Latin-1, for a shell. Read as UTF-8, they look alike.
const ACUTE: &str = r"$(printf 'caf\351.txt')";
const GRAVE: &str = r"$(printf 'caf\350.txt')";

fn hook(world: &World, name: &str, script: &str) {
    let path = format!(".git/hooks/{name}");
    world.write(&path, &format!("#!/bin/sh\n{script}\n")).sh(&format!("chmod +x {path}"));
}

/// Adds a check that runs `script` and leaves all that it last printed in `../trace/saw`.
fn look(world: &World, script: &str) {
    let trace = world.root.join("trace");
    let run = format!("sh {0}/look.sh >{0}/saw 2>&1; true", trace.display());
    world.write("../trace/look.sh", script).configure(&format!("[checks.look]\nrun = '{run}'"));
}

/// What `script` prints as a check of a fix that lands.
fn seen_by_a_check(world: &World, script: &str) -> String {
    look(world, script);
    world.cli(&FIX_IT).exits(0);
    world.read("../trace/saw")
}

fn with_origin() -> World {
    let world = World::new();
    world.sh("git clone -q --bare . ../remote.git && git remote add origin ../remote.git \
        && git fetch -q origin && git branch -qu origin/main && git remote set-head origin main");
    world
}

#[test]
fn a_check_sees_the_persons_refs_and_its_change_against_them() {
    let world = with_origin();
    world.sh("git branch topic; git tag -am One v1; git branch munjigi/other-run/work");
    let script = "git for-each-ref --format='%(refname) %(symref)'
        git rev-parse --abbrev-ref @{u} main@{u} origin/HEAD
        git diff --name-only main --; git diff --name-only origin/HEAD...; git status --short";
    insta::assert_snapshot!(seen_by_a_check(&world, script).replace(" \n", "\n"), @"
    refs/heads/main
    refs/heads/munjigi/main
    refs/heads/topic
    refs/remotes/origin/HEAD refs/remotes/origin/main
    refs/remotes/origin/main
    refs/tags/v1
    origin/main
    origin/main
    origin/main
    add.sh
    add.sh
    ");
}

#[test]
fn refs_and_settings_that_change_during_a_run_reach_its_trees() {
    let world = World::new();
    world.git("branch old");
    look(&world, "git branch --list old new; git config scan.word");
    let wait = "touch $TRACE/waiting; until [ -e $TRACE/go ]; do sleep 0.02; done";
    let mut run = world.role("builder", &done(&format!("{wait}; {FIX}"))).spawn(&FIX_IT);
    world.wait_for("waiting");
    // The check runs on the base beside the builder.
    wait_until("the first look", || world.sh("cat ../trace/saw 2>&1; true") == "  old");
    world.sh("git update-ref refs/heads/new main; git update-ref -d refs/heads/old");
    world.sh("git config scan.word later; touch ../trace/go");
    assert!(run.wait().unwrap().success());
    assert_eq!(world.read("../trace/saw"), "  new\nlater\n");
}

#[test]
fn a_sign_off_hook_gets_the_identity_that_the_checkout_has() {
    for prepare in [
        "git config user.email dev@work.example",
        "git config -f ~/work user.email dev@work.example; \
         git config --global \"includeIf.gitdir:$PWD/.path\" ~/work",
        // This condition holds in the trees, and not in the checkout.
        "git config --global user.email dev@work.example; git config -f ~/own user.email x@y; \
         git config --global 'includeIf.gitdir:~/.path' ~/own",
    ] {
        let world = World::new();
        world.sh(prepare);
        let line = "Signed-off-by: $GIT_AUTHOR_NAME <$(git config user.email)>";
        hook(&world, "commit-msg", &format!("printf '\\n%s\\n' \"{line}\" >>\"$1\""));
        world.cli(&FIX_IT).exits(0);
        assert_has(&world.git("log -1 --format=%B"), "Signed-off-by: Dev <dev@work.example>\n");
    }
}

#[test]
fn a_scanning_hook_finds_its_rules_wherever_git_keeps_them() {
    let world = World::new();
    world.sh("git config scan.word One; git config -f .git/more scan.word Two; \
        git config include.path more; git config scan.forbiddenToken Five; echo Three >.git/info/words; echo Four >.git/hooks/words; \
        git config scan.file \"$PWD/.git/info/words\"");
    let words = "git config --get-all scan.word; cat \"$(git config scan.file)\" .git/hooks/words; git config scan.forbiddenToken";
    let scan = format!("echo Forbidden: $({words}); ! git diff --cached | grep -q \"$({words})\"");
    hook(&world, "pre-commit", &scan);
    world.role("builder", &done(&format!("{FIX}; echo '# Two' >>add.sh")));
    world.cli(&FIX_IT).exits(3).says("Forbidden: One Two Three Four Five");
    world.assert_nothing_landed();
}

#[test]
fn settings_are_copied_exactly_but_for_those_that_would_break_the_clone() {
    let world = World::new();
    world.write(".git/info/exclude", "one\n").write(".git/mine", "two\n");
    world.write(".git/info/attributes", "add.sh mark\n");
    let settings = format!(
        "[odd \"A.\\\"b\"]\ntext = \" x\\\\;#\\n\\\"y\"\nflag\n[extensions]\nworktreeConfig\n\
         [core]\nworktree = {0}\nexcludesFile = {0}/.git/mine\nhooksPath = /dev/null\nfsmonitor = false\n",
        world.repo.display()
    );
    world.write(".git/config", &(world.read(".git/config") + &settings));
    world.git("config --worktree odd.here yes");
    let script = "git config 'odd.A.\"b.text'; git config --bool 'odd.A.\"b.flag'; git config odd.here
        git config --get-regexp 'worktree|hookspath|fsmonitor'; grep 'my app/.git' .git/config | grep -v trees
        git check-ignore one two; git check-attr mark add.sh; git diff --name-only main --";
    assert_eq!(
        seen_by_a_check(&world, script),
        " x\\;#\n\"y\ntrue\nyes\none\ntwo\nadd.sh: mark: set\nadd.sh\n"
    );
}

#[test]
fn a_tree_has_no_credentials() {
    let world = World::new();
    world.sh("git remote add origin https://dev:hunter2@one.invalid/app.git
        git remote add other https://two.invalid/app.git; git remote add third short:app.git
        git config --global url.https://hunter2@two.invalid/.insteadOf https://two.invalid/
        git config url.https://hunter2@three.invalid/.insteadOf short:
        git config --global credential.helper '!echo username=dev; echo password=hunter2; :'
        git config credential.https://one.invalid.username hunter2
        git config http.https://one.invalid/.extraheader 'Authorization: Basic hunter2'
        git config http.proxy http://dev:hunter2@proxy.invalid
        git config core.sshCommand 'ssh -i hunter2'; git config github.oauth-token hunter2
        git config branch.main.remote https://hunter2@one.invalid/app.git
        git config secrets.patterns 'https?://[^:]+:.+@'");
    let script =
        "grep -r hunter2 .git; for name in origin other third; do git remote get-url $name; done
        git config secrets.patterns
        echo url=https://one.invalid | GIT_TERMINAL_PROMPT=0 git credential fill 2>/dev/null";
    insta::assert_snapshot!(seen_by_a_check(&world, script), @"
    https://one.invalid/app.git
    https://two.invalid/app.git
    https://three.invalid/app.git
    https?://[^:]+:.+@
    ");
}

#[test]
fn a_tree_can_fetch_and_cannot_push() {
    let world = with_origin();
    // The sandbox leaves this folder open, so only git's settings stand in the way.
    world.sh("mv ../remote.git ../trace; git remote set-url origin ../trace/remote.git
        git remote add fork nowhere; git remote set-url --push fork \"$PWD/../trace/remote.git\"
        git config remote.pushDefault fork; git config push.default current");
    let script = "git fetch -q origin && echo fetched
        for to in '' origin fork; do git push $to; done
        git push \"$(git remote get-url origin)\" HEAD:new";
    let refused = "fatal: transport 'no-push-from-a-run' not allowed\n";
    assert_eq!(seen_by_a_check(&world, script), format!("fetched\n{}", refused.repeat(4)));
    assert_eq!(world.git("-C ../trace/remote.git branch"), "* main");
}

#[test]
fn a_partial_clone_has_its_files_and_its_history() {
    let world = World::new();
    world.commit(&[("far/notes", "older\n")]).commit(&[("far/notes", "newer\n")]);
    world.sh("git config uploadpack.allowFilter true; mv .git ../origin.git; rm -r ./* .gitignore
        git clone -q --sparse --filter=blob:none \"file://$PWD/../origin.git\" .");
    assert_eq!(world.git("rev-list --objects --missing=print HEAD | grep -c '^?'"), "2");
    let script = "cat far/notes; git show main~:far/notes";
    assert_eq!(seen_by_a_check(&world, script), "newer\nolder\n");
}

#[test]
fn a_warning_from_git_is_no_error_even_where_slices_conflict() {
    let world = World::sliced(&[("A", ""), ("B", "")]);
    world.git("config --global core.fsyncObjectFiles true");
    assert_has(&world.git("status 2>&1"), "warning: ");
    world.configure("[project]\nshared_files = ['CHANGES']");
    let both = "touch $TRACE/$SLICE; until [ -e $TRACE/A -a -e $TRACE/B ]; do sleep 0.02; done";
    let note = "grep -q '<<<' CHANGES && echo both >CHANGES || echo $SLICE >CHANGES";
    world.role("builder", &done(&format!("{both}; {WRITE}; {note}"))).build().exits(0);
    assert_eq!(world.sh("cat A.txt B.txt CHANGES"), "built\nbuilt\nboth");
}

#[test]
fn a_change_lands_however_the_checkout_is_set_up() {
    for prepare in [
        "git init -q --separate-git-dir ../git-dir",
        "mkdir ../apart; git init -q --separate-git-dir ../apart/.git",
        "git config merge.verifySignatures true",
        "git init -q ../outer; cd ../outer; git submodule -q add '../my app' app; cd app; \
         mv ../../my*/.git ../../old; echo \"gitdir: $PWD/../.git/modules/app\" >'../../my app/.git'; \
         git config core.worktree \"$PWD/../../my app\"",
    ] {
        let world = World::new();
        world.sh(prepare);
        world.cli(&FIX_IT).exits(0);
        world.assert_landed();
        assert_eq!((world.read("add.sh"), world.git("status -s")), (FIXED.into(), "".into()));
    }
}

#[test]
fn a_sparse_index_takes_a_change_outside_its_cone() {
    for (answer, status) in [("approve", ""), ("apply", " M add.sh\n M far/a")] {
        let world = World::new();
        world.commit(&[("far/a", "old\n"), ("far/b", "b\n"), ("near/c", "c\n")]);
        world.git("sparse-checkout set --sparse-index near");
        look(&world, "cat far/a; git status -s");
        world.role("builder", &done(&format!("{FIX}; echo new >far/a")));
        world.cli(&FIX_IT[..4]).exits(3);
        world.answer("land", answer).exits(0);
        assert_eq!(world.read("../trace/saw"), "new\n");
        assert_eq!(world.git("status -s"), status);
        assert_eq!(world.sh("cat far/a 2>/dev/null || git show main:far/a"), "new");
        assert!(!world.repo.join("far/b").exists());
    }
}

#[test]
fn a_run_outlives_a_base_that_was_amended_and_collected() {
    let amend = |world: &World, message: &str| {
        world.sh(&format!(
            "echo {message} >notes; git add notes; git commit -q --amend -m {message}
            git reflog expire --expire=now --all; git gc -q --prune=now"
        ));
    };
    let world = World::new();
    world.cli(&["build", "../design.md"]).exits(3);
    amend(&world, "Once");
    world.answer("design", "approve").exits(3);
    amend(&world, "Twice");
    world.answer("land", "approve").exits(0);
    world.assert_landed();
    assert_eq!(world.git("log --format=%s main~"), "Twice");
    assert_eq!(world.git("for-each-ref --format='%(refname)'"), "refs/heads/main");
}

/// Has two files with Latin-1 names. The builder changes one, deletes the other and adds a third.
fn with_latin_1_names() -> World {
    let world = World::new();
    world.sh(&format!("echo old >{ACUTE}; echo gone >{GRAVE}"));
    let work = format!("{FIX}; echo new >>{ACUTE}; rm {GRAVE}; echo added >x{ACUTE}");
    world.commit(&[]).role("builder", &done(&work));
    world
}

#[test]
fn latin_1_names_are_reviewed_formatted_and_landed() {
    let world = with_latin_1_names();
    world.write(".git/info/attributes", "*.txt -diff\n");
    hook(&world, "pre-commit", &format!("grep -q tidy {ACUTE} || echo tidy >>{ACUTE}"));
    // What the set-up makes must last for the checks, and is not the builder's work.
    world.configure(&format!(
        "[project]\nsetup = '''touch made-{ACUTE}'''\n[checks.made]\nrun = 'ls made-*'"
    ));
    world.cli(&FIX_IT[..4]).exits(3);
    assert_has(&world.prompts("reviewer")[0], " old\n+new\n+tidy\n");

    world.sh(&format!("echo mine >x{ACUTE}"));
    world.answer("land", "approve").exits(3).says("xcaf\u{fffd}.txt would be overwritten");
    world.sh(&format!("echo added >x{ACUTE}"));
    world.answer("obstructed", "retry").exits(0);
    assert_eq!(world.sh("cat *.txt; git status -s"), "old\nnew\ntidy\nadded");
}

#[test]
fn latin_1_names_are_built_on_and_applied_as_uncommitted_work() {
    let world = with_latin_1_names();
    world.sh(&format!("echo mine >>{ACUTE}"));
    world.cli(&[&FIX_IT[..], &["--uncommitted", "include"]].concat()).exits(0);
    assert_eq!(world.sh("cat *.txt"), "old\nmine\nnew\nadded");
    world.assert_nothing_landed();
}

#[test]
fn slices_that_change_look_alike_latin_1_names_do_not_conflict() {
    let world = World::sliced(&[("A", ""), ("B", "")]);
    world.configure("[project]\nshared_files = ['caf\u{fffd}.txt']");
    let both = "touch $TRACE/$SLICE; until [ -e $TRACE/A -a -e $TRACE/B ]; do sleep 0.02; done";
    let own = format!("[ $SLICE = A ] && echo a >{ACUTE} || echo b >{GRAVE}");
    world.role("builder", &done(&format!("{both}; {WRITE}; {own}"))).build().exits(0);
    assert_eq!(
        (world.sh(&format!("cat {ACUTE} {GRAVE}")), world.calls("builder")),
        ("a\nb".into(), 2)
    );
}

#[test]
fn the_reviewer_and_the_gate_see_text_that_attributes_hide() {
    let world = World::new();
    world.sh("git config diff.mute.textconv true; git config diff.mute.command true
        git config diff.opaque.binary true
        git config filter.rot.clean 'tr a-z n-za-m'; git config filter.rot.smudge 'tr a-z n-za-m'");
    let attributes =
        "add.sh -diff\n*.dat binary\nmute diff=mute\nopaque diff=opaque\n*.rot filter=rot -diff\n";
    world.commit(&[(".gitattributes", attributes), ("gone.dat", "deleted text\n")]);
    world.commit(&[("changed.rot", "plain before\n"), ("gone.rot", "plain deleted\n")]);
    let work = r"echo not muted >mute; echo not opaque >opaque; rm gone.*; printf 'ol\351\n' >old.dat
        echo plain after >changed.rot; echo plain added >new.rot
        printf '\211PNG\0\1pixels' >image.dat; cp image.dat image.rot";
    world.role("builder", &done(&format!("{FIX}; {work}")));
    let mut screen = screen::Screen::start(&world, BINARY, &FIX_IT[..4]);
    let gate = screen.asks("Land 1 commit").text();
    screen.presses("\x04").exits(3);

    for shown in [&world.prompts("reviewer")[0], &gate] {
        for text in [
            &format!("+{FIXED}"),
            "+not muted",
            "+not opaque",
            "-deleted text",
            "+ol",
            "-plain before",
            "+plain after",
            "+plain added",
            "-plain deleted",
            "Binary files /dev/null and b/image.dat differ",
            "Binary files /dev/null and b/image.rot differ",
        ] {
            assert_has(shown, text);
        }
        assert_eq!((shown.matches("Binary files").count(), shown.contains("pixels")), (2, false));
    }
    world.answer("land", "approve").exits(0);
    assert_eq!(world.git("show main:new.rot"), "cynva nqqrq");
}

fn with_library(world: &World) {
    world.sh("git clone -q . ../lib");
    world.configure("[repositories]\n'acme/app' = '.'\n'acme/lib' = '../lib'");
}

#[test]
fn a_repository_that_the_run_does_not_use_may_move() {
    let world = World::new();
    with_library(&world);
    world.cli(&FIX_IT[..4]).exits(3);
    world.sh("mv ../lib ../moved");
    world.answer("land", "approve").exits(0);
    world.assert_landed();
}

#[test]
fn a_run_goes_on_once_it_is_told_where_its_other_repository_went_or_can_be_given_up() {
    for is_mended in [true, false] {
        let world = World::sliced(&[("A", "**Repo**: acme/lib"), ("B", "**Repo**: acme/app")]);
        with_library(&world);
        world.build_to_land_gate().says("on main of acme/lib?");
        world.sh("mv ../lib ../moved");
        let stopped = world.answer("land", "approve").exits(1);
        stopped.says("the checkout of acme/lib is no longer at").says("[repositories]");
        if is_mended {
            world.configure("[repositories]\n'acme/app' = '.'\n'acme/lib' = '../moved'");
            let resume = ["resume", "--config", "../home/.config/munjigi/config.toml"];
            world.cli(&resume).exits(3).says("on main of acme/app?");
            assert_eq!(world.read("../moved/A.txt"), "built\n");
        }
        world.cli(&["abort"]).exits(0);
        assert_eq!(world.status()["state"], "aborted");
    }
}
