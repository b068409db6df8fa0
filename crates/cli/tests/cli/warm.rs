//! What one run leaves for the next: warm trees, the result of set-up, and passes.

use std::fs::File;
use std::path::Path;

use crate::support::*;

const WARM: &str = "~/.local/state/munjigi/trees/warm";

/// A shell line that adds `text` to a file in TRACE.
fn notes(world: &World, file: &str, text: &str) -> String {
    format!("echo {text} >>{}", world.root.join("trace").join(file).display())
}

fn noted(world: &World, file: &str) -> String {
    world
        .sh(&format!("touch ../trace/{file}; cat ../trace/{file}; rm ../trace/{file}"))
        .replace('\n', " ")
}

fn add_notes(world: &World, work: &str) -> Ran {
    world.role("builder", &done(&format!("{work}; echo more >>notes.md")));
    world.cli(&["fix", "Add notes", "--check", "test -e notes.md", "--approve", "land"])
}

#[test]
fn set_up_runs_once_for_a_commit_and_a_second_fix_repeats_nothing_for_its_base() {
    let world = World::new();
    let set_up = "mkdir -p made; echo \"cat '$PWD/node_modules/five'\" >made/five.sh";
    let suite = format!("[ -e target ] || {}; mkdir -p target", notes(&world, "work", "cold"));
    world.commit(&[
        (".gitignore", "*.log\nmade\nnode_modules\ntarget\n"),
        ("setup.sh", &format!("{}; {set_up}", notes(&world, "work", "set-up"))),
        ("suite.sh", &format!("{suite}; {}", notes(&world, "work", "suite"))),
    ]);
    world.write("node_modules/five", "5\n").write("node_modules/old", "");
    world.configure("[project]\nsetup = 'sh setup.sh'\n[checks.suite]\nrun = 'sh suite.sh'");
    let looks = "sh made/five.sh >>$TRACE/saw; ls -d mine.log target node_modules/* >>$TRACE/saw";
    let leaves = "mkdir -p target; touch mine.log node_modules/mine; echo 0 >node_modules/five";
    world.role("builder", &done(&format!("{looks}; {leaves}; {FIX}")));
    world.role("reviewer", &format!("sh made/five.sh >>$TRACE/reviewed\n{}", say(&passed())));
    world.cli(&FIX_IT[..4]).exits(3);
    world.cli(&["try", "--", "sh", "made/five.sh"]).exits(0).says("5");
    world.answer("land", "approve").exits(0);
    assert_eq!(noted(&world, "work"), "set-up cold suite set-up suite");
    assert_eq!(noted(&world, "saw"), "5 node_modules/five node_modules/old");

    add_notes(&world, looks).exits(0).says("in an earlier run");
    assert_eq!(noted(&world, "work"), "set-up suite");
    assert_eq!(noted(&world, "saw"), "5 node_modules/five node_modules/old target");

    // What the person installs reaches every tree, and no pass from before it counts.
    world.sh(
        "git rm -q notes.md; git commit -qm Remove; rm node_modules/old; echo 6 >node_modules/five",
    );
    add_notes(&world, looks).exits(0);
    assert_eq!(noted(&world, "work"), "set-up suite set-up suite");
    assert_eq!(noted(&world, "saw"), "6 node_modules/five target");
    assert_eq!(noted(&world, "reviewed"), "5 5 6");
}

#[test]
fn a_result_that_works_only_where_it_was_made_is_not_copied() {
    let world = World::new();
    world.configure(
        r#"[project]
setup = '''printf '%s\0' "$PWD" >local.sh'''"#,
    );
    let work = format!("[ \"$(tr -d '\\0' <local.sh)\" = \"$PWD\" ] && {FIX}");
    world.role("builder", &done(&work)).cli(&FIX_IT).exits(0);
    assert_eq!(world.calls("builder"), 1);
}

#[test]
fn what_unaccepted_work_left_is_gone_for_the_next_run_and_what_the_base_built_stays() {
    let world = World::new();
    let sees = notes(&world, "saw", "$(cat node_modules/*) $(ls target)");
    let suite =
        format!("{sees}; mkdir -p target; [ -e target/base ] || touch target/base; sh build.sh");
    world.commit(&[
        (".gitignore", "node_modules\ntarget\n"),
        ("suite.sh", &suite),
        ("build.sh", ""),
    ]);
    world.write("node_modules/five", "5\n").write("node_modules/six", "6\n");
    world.configure("[checks.suite]\nrun = 'sh suite.sh'");
    let spoils = "touch target/left; echo 0 >node_modules/five; rm node_modules/six";
    world.role("builder", &done(&format!("{FIX}; echo '{spoils}' >build.sh")));
    world.cli(&FIX_IT[..4]).exits(3);
    world.cli(&["abort"]).exits(0);
    assert_eq!(noted(&world, "saw"), "5 6 5 6 base");

    world.role("builder", &done(&format!("{FIX}; echo 'touch target/landed' >build.sh")));
    world.cli(&FIX_IT).exits(0);
    assert_eq!(noted(&world, "saw"), "5 6 base");
    add_notes(&world, "true").exits(0);
    assert_eq!(noted(&world, "saw"), "5 6 base landed");

    world.git("reset -q --hard HEAD~2");
    add_notes(&world, "true").exits(0);
    assert_eq!(noted(&world, "saw"), "5 6 base", "the landed work has been taken back");
}

#[test]
fn copied_files_and_what_was_made_of_them_reach_no_agent_and_go_with_their_run() {
    let world = World::new();
    world.commit(&[(".gitignore", ".env\nlocal.sh\n")]).write(".env", "WORD=opensesame\n");
    world.configure("[project]\ncopy = ['.env']\nsetup = 'cat .env >local.sh; true'");
    world.role("builder", &done(&format!("cat .env local.sh >$TRACE/saw; {FIX}")));
    world.cli(&["fix", "Add", "--check", "grep -q WORD local.sh && sh test.sh"]).exits(3);
    let holders = || world.sh(&format!("grep -rl opensesame {WARM} | wc -l"));
    assert_eq!((holders().trim(), noted(&world, "saw").as_str()), ("2", ""));
    world.answer("land", "approve").exits(0);
    assert_eq!(holders().trim(), "0");

    let copy = world.cli(&["try", "--", "sh", "-c", "grep -l WORD \"$PWD/.env\""]).exits(0).out;
    wait_until("the copy is gone", || !Path::new(copy.trim()).exists());
}

#[test]
fn runs_that_overlap_share_a_pass_and_no_tree() {
    let world = World::new();
    let trace = world.root.join("trace").display().to_string();
    let waits = format!("touch {trace}/began; until [ -e {trace}/go ]; do sleep 0.05; done");
    let suite = format!("{}; {waits}", notes(&world, "suite", "$(ls *.md)."));
    world.commit(&[("suite.sh", &suite)]).configure("[checks.suite]\nrun = 'sh suite.sh'");
    let file = "$(grep -o '[ab]\\.md' $REQUEST | head -1)";
    world.role("builder", &done(&format!("touch {file}; pwd >$TRACE/in-{file}")));
    let start = |file: &str| world.spawn(&["fix", file, "--check", &format!("test -e {file}")]);
    let first = start("a.md");
    world.wait_for("began");
    let second = start("b.md");
    ["in-a.md", "in-b.md"].into_iter().for_each(|file| world.wait_for(file));
    world.write("../trace/go", "");
    assert_eq!([first, second].map(|mut run| run.wait().unwrap().code()), [Some(3); 2]);
    assert_eq!(world.sh("cat ../trace/suite | grep -c '^\\.'"), "1");
    assert_ne!(world.read("../trace/in-a.md"), world.read("../trace/in-b.md"));
}

#[test]
fn a_pass_on_the_same_change_is_reused_and_named_but_cannot_be_forged_or_serve_a_rerun() {
    let world = World::new();
    let forges = "for f in \"$REPO\"/.git/munjigi/passed/* \"$REPO\"/.git/munjigi/passed/new; do \
        (: >>\"$f\") 2>/dev/null && echo forged >>$TRACE/suite; done";
    world.configure(&format!("[checks.suite]\nrun = '{}'", notes(&world, "suite", "ran")));
    world.role("builder", &done(&format!("{forges}; {FIX}"))).cli(&FIX_IT[..4]).exits(3);
    world.cli(&["abort"]).exits(0);
    assert_eq!(noted(&world, "suite"), "ran ran");

    world.cli(&FIX_IT).exits(0);
    assert_eq!(noted(&world, "suite"), "");
    assert_has(&world.git("log -1"), "passed on this tree in another run: C1, project.suite");
    world.cli(&["verify", "HEAD", "--rerun"]).exits(0);
    assert_eq!(noted(&world, "suite"), "ran");
}

#[test]
fn trees_beyond_the_bound_go_after_the_command_has_returned_and_clean_frees_the_rest() {
    let world = World::new();
    let limit = world.cli(&["clean", "--json"]).exits(0).json()["warm"]["limit"].as_u64().unwrap();
    world.cli(&FIX_IT[..4]).exits(3);
    let kinds = || world.sh(&format!("cd {WARM}; ls *")).replace('\n', " ");
    let large = world.sh(&format!("echo {WARM}/*/writer-1")) + "/large";
    File::create(large).unwrap().set_len(limit * 10).unwrap();
    // No sweep can begin while this is held.
    let sweeping =
        File::create(world.root.join("home/.local/state/munjigi/trees/.sweeping")).unwrap();
    sweeping.lock().unwrap();
    world.answer("land", "approve").exits(0).says("Landed");
    assert_has(&kinds(), "writer-1");
    drop(sweeping);
    world.wait_for_sweeps();
    assert_eq!(world.sh(&format!("cd {WARM}/*/; ls; ls ../../removed")), "checks-1\nreviewer-1");

    world.cli(&["clean"]).exits(0).says("MiB of warm trees").says("take at most");
    assert_eq!(kinds(), "lock");
}

#[test]
fn cargo_compiles_nothing_again_for_a_second_fix_and_no_dependency_after_a_rejection() {
    let mut world = World::new();
    world.give_cargo();
    let package =
        |name| format!("[package]\nname = '{name}'\nedition = '2021'\n[lib]\ndoctest = false\n");
    let compiled = notes(&world, "compiled", "$(grep -o 'Checking [a-z]*' $TMPDIR/said).");
    world.commit(&[
        ("Cargo.toml", &(package("app") + "[dependencies]\nsums.path = 'sums'\n")),
        ("src/lib.rs", ""),
        ("sums/Cargo.toml", &package("sums")),
        ("sums/src/lib.rs", ""),
        (
            "build.sh",
            &format!("cargo check 2>$TMPDIR/said || exit; {compiled}; grep -q $1 src/lib.rs"),
        ),
        (".gitignore", "target\nCargo.lock\n"),
    ]);
    world.configure("[checks]").role("builder", &done("echo \"// turn$N\" >>src/lib.rs"));
    world.fix(&["--check", "sh build.sh turn1"]).exits(0);
    assert_eq!(noted(&world, "compiled"), "Checking sums Checking app. Checking app.");
    world.fix(&["--check", "sh build.sh turn3"]).exits(0);
    assert_eq!(noted(&world, "compiled"), ". Checking app. Checking app. Checking app.");
}

#[test]
fn nothing_that_a_check_or_a_reviewer_did_outlasts_its_round() {
    assert_rounds_are_clean(1);
}

/// Such a tree is not scanned whole at each reset.
#[test]
fn in_a_large_tree_nothing_that_a_check_or_a_reviewer_did_outlasts_its_round() {
    assert_rounds_are_clean(1500);
}

fn assert_rounds_are_clean(files: usize) {
    let world = World::new();
    let sees = "$(cat many/1 kept/a kept/b) $(ls kept target/x */node_modules/x)";
    let litters = "echo spoilt >many/1; rm kept/a; touch 'kept/:junk'; \
        mkdir -p target many/node_modules; touch target/x many/node_modules/x";
    let script = |who| format!("{}; {litters}", notes(&world, who, sees));
    world
        .sh(&format!("mkdir many; for n in $(seq {files}); do echo >many/$n$(seq -s '' 60); done"));
    let check = format!("{}\n{TEST}", script("check"));
    world.commit(&[("many/1", "one"), ("kept/a", "a"), ("test.sh", &check)]);
    let rounds =
        format!("case $N in 1) {FIX};; 2) echo b >kept/b;; *) rm kept/b; echo 1 >many/1;; esac");
    let verdict =
        format!("if [ $N = 3 ]; then {}; else {}; fi", say(&passed()), say(&failed("No.")));
    world
        .role("builder", &done(&rounds))
        .role("reviewer", &format!("{}\n{verdict}", script("review")));
    world.cli(&FIX_IT).exits(0);

    let caches = "many/node_modules/x target/x kept:";
    let later = format!("oneab {caches} a b 1 a {caches} a");
    assert_eq!(noted(&world, "review"), format!("onea kept: a {later}"));
    assert_eq!(noted(&world, "check"), format!("onea kept: a onea {caches} a {later} 1 a kept: a"));
    assert_eq!(world.git("diff --name-only HEAD~"), "add.sh\nmany/1");
}
