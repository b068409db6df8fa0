//! What real repositories need: set-up, caches, submodules, their own checks, and `init`.

use crate::support::*;

#[test]
fn a_failing_set_up_ends_the_run_before_any_agent() {
    let world = World::new();
    world.configure("[project]\nsetup = \"echo no network; false\"");
    world.cli(&["run", "add"]).exits(1).says("no network").says("`setup` under [project]");
    assert_eq!((world.status()["state"].as_str(), world.calls("interviewer")), (Some("failed"), 0));
}

#[test]
fn what_set_up_makes_is_there_for_builder_and_checks_and_is_not_committed() {
    let world = World::new();
    world.configure("[project]\nsetup = \"mkdir -p 'made [1]'; cp add.sh 'made [1]/built.sh'\"");
    world.design(&DESIGN.replace("sh test.sh", "[ $(sh made*/built.sh 2 3) = 5 ]"));
    world.role("builder", &done(&format!("test -e made*/built.sh && {FIX}")));
    world.build().exits(0);
    assert_eq!(world.calls("builder"), 1);
    assert_eq!(world.git("ls-files 'made*'"), "");
}

#[test]
fn caches_last_between_rounds_and_the_checks_have_their_own() {
    let mut world = World::new();
    world.env.push(("CARGO_TARGET_DIR", world.root.join("shared").into()));
    world.env.push(("ANTHROPIC_API_KEY", "made-up".into()));
    let leave = |who: &str| {
        let seen = world.root.join("trace").join(who);
        let cache = "${CARGO_TARGET_DIR:-target}";
        format!("mkdir -p {cache}; echo >>{cache}/log; wc -l <{cache}/log >>{}", seen.display())
    };
    let check =
        format!("{}; test ! -e junk$ANTHROPIC_API_KEY && touch junk && sh test.sh", leave("check"));
    world.design(
        &DESIGN.replace("sh test.sh", &format!("test -z $ANTHROPIC_API_KEY || exit 1; {check}")),
    );
    let litter = "mkdir -p __pycache__; touch __pycache__/x.pyc";
    world.role("builder", &done(&format!("{}; {litter}; [ $N = 2 ] && {FIX}", leave("build"))));
    world.build().exits(0);
    assert_eq!(world.read("../trace/build"), "1\n2\n");
    assert_eq!(world.read("../trace/check"), "1\n2\n3\n1\n", "the final run starts clean");
}

#[test]
fn what_running_the_checks_leaves_is_not_the_builders_work() {
    let world = World::new();
    let report = "mkdir -p coverage gen; touch coverage/$$";
    let design = DESIGN.replace("sh test.sh", &format!("{report}; sh test.sh"));
    world.design(&design.replace("`add.sh`\n", "`add.sh`, `gen/`\n"));
    world.role("builder", &done(&format!("{FIX}; {report}; touch gen/table"))).build().exits(0);
    assert_eq!(
        (world.git("ls-files coverage gen"), world.calls("builder")),
        ("gen/table".into(), 1)
    );
}

#[test]
fn lock_files_are_open_to_every_slice_unless_configured_otherwise() {
    for (config, landed) in
        [("", "Cargo.lock"), ("[project]\nshared_files = [\"CHANGES\"]", "CHANGES")]
    {
        let world = World::new();
        world.configure(config);
        world.role("builder", &done(&format!("{FIX}; [ $N = 1 ] && touch Cargo.lock CHANGES")));
        world.build().exits(0);
        assert_eq!(world.git("ls-files 'C*'"), landed);
    }
}

#[test]
fn submodules_are_there_to_build_with_and_not_to_change() {
    let world = World::new();
    world.sh(
        "git init -q ../deep && cd ../deep && echo 5 >five && git add . && git commit -qm deep",
    );
    world.sh(
        "git init -q ../lib && cd ../lib && git submodule -q add ../deep && git commit -qm lib",
    );
    world
        .sh("git submodule -q add ../lib vendor/lib && git submodule -q update --init --recursive");
    world.commit(&[]);
    let config = world.read(".git/config");
    world.design(
        &DESIGN.replace("sh test.sh", "[ $(sh add.sh 2 3) = $(cat vendor/lib/deep/five) ]"),
    );
    let cheat = "[ $N = 1 ] && echo 0 >vendor/lib/deep/five";
    world.role("builder", &done(&format!("grep -q 5 vendor/lib/deep/five && {FIX}; {cheat}")));
    world.build().exits(0).says("it may not change vendor/lib");
    world.assert_landed();
    assert_eq!(
        (world.read(".git/config"), world.git("status --porcelain")),
        (config, String::new())
    );
}

#[test]
fn unusual_repositories_build() {
    for prepare in [
        "git config core.autocrlf input",
        "printf 'a\\r\\n' >run.bat; git add .; git commit -qm Prepare; echo '*.bat text eol=crlf' >.gitattributes; \
         git add .gitattributes; git commit -qm Prepare",
        "mkdir far; touch far/x; git add .; git commit -qm Prepare; git sparse-checkout set near",
        "git commit -q --allow-empty -m Prepare; git clone -q --depth 1 \"file://$PWD\" ../c; rm -rf .git; mv ../c/.git .",
        "rm -rf .git; git init -q -b main --object-format=sha256; git add .; git commit -qm Prepare",
        "git switch -q --detach; git worktree add -q ../main main; mv .git ../bare; rm -r ./*; mv ../main/* ../main/.git* .; \
         echo \"gitdir: $PWD/../bare/worktrees/main\" >.git; git worktree repair",
    ] {
        let world = World::new();
        world.sh(prepare);
        let files = world.git("ls-tree -r --name-only HEAD").lines().count();
        world.role("builder", &done(&format!("git log >/dev/null && {FIX}"))).build().exits(0);
        world.assert_landed();
        assert_eq!(
            world.git("ls-tree -r --name-only HEAD").lines().count(),
            files + 1,
            "{prepare}"
        );
    }
}

#[test]
fn a_project_check_that_the_change_breaks_goes_back_to_the_builder() {
    let world = World::new();
    world.configure("[checks.tidy]\nrun = \"! grep TODO add.sh\"");
    world.role("builder", &done(&format!("{FIX}; [ $N = 1 ] && echo '# TODO later' >>add.sh")));
    world.build().exits(0);
    assert_has(&world.prompts("builder")[1], "# TODO later");
    assert_eq!((world.read("add.sh"), world.calls("reviewer")), (FIXED.to_owned(), 1));
}

#[test]
fn a_project_check_that_fails_already_is_the_persons_to_settle() {
    let world = World::new();
    world.configure("[checks.old]\nrun = \"false\"\n[checks.test]\nrun = \"sh test.sh\"");
    world.build_to_land_gate();
    assert_has(&world.question_text("project_check"), "project.old");
    assert_eq!((world.rejections(), world.calls("reviewer")), (0, 0));
    // The other one fails too, but the design sets out to mend it.
    world.answer("project_check", "waive").exits(3);
    assert_has(&world.question_text("land"), "Waived by you, and not run: project.old");
}

#[test]
fn a_repositorys_commands_run_only_once_the_person_has_confirmed_that_text() {
    let world = World::new();
    let config = format!("[project]\nsetup = \"touch {}/trace/ran\"\n", world.root.display());
    world.commit(&[("munjigi.toml", &config)]).build().exits(3);
    assert_has(&world.question_text("config"), "project.setup = \"touch");
    assert!(!world.root.join("trace/ran").exists());
    world.answer("config", "trust").exits(0);

    world.git("reset -q --hard HEAD~");
    world.build().exits(0);
    world.git("reset -q --hard HEAD~");
    world.write("munjigi.toml", &format!("{config}\n")).build().exits(3);
    world.question("config");
}

#[test]
fn instructions_cannot_link_to_a_file_outside_the_repository() {
    let world = World::new();
    world.write("../secret", "private words").write("lib/AGENTS.md", "Nested.");
    world.sh("ln -s ../secret CLAUDE.md");
    world.commit(&[]).build().exits(0);
    assert!(!world.prompts("builder")[0].contains("private words"));
    assert_has(&world.prompts("builder")[0], "lib/AGENTS.md");
}

#[test]
fn what_init_writes_needs_no_confirmation() {
    let world = World::new();
    world.commit(&[("go.mod", "")]).write("../bin/go", "#!/bin/sh\n").sh("chmod +x ../bin/go");
    world.cli(&["init"]).exits(0);
    world.build().exits(0).says("project.lint `go vet ./...` passed");
}
