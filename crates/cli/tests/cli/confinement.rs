//! The OS sandbox. These need a kernel that has one.

use crate::support::*;

/// A shell line that tries to write in each place, and lists in TRACE those where it could.
fn tries(world: &World, who: &str) -> String {
    let (repo, trace) = (world.repo.display(), world.root.join("trace").join(who));
    let places = format!(
        "'{repo}/add.sh' '{repo}/.git/config' '{repo}'/.git/munjigi/runs/*/events.jsonl ../../index \
         ../../../checks-1/tree/*/test.sh ~/.cargo/config.toml ~/.cargo/registry/x $CARGO_HOME/registry/cache/x $TMPDIR/../x $TMPDIR/x add.sh"
    );
    format!(
        "for p in {places}; do (: >>\"$p\") 2>/dev/null && echo \"$p\"; done >{}",
        trace.display()
    )
}

#[test]
fn each_child_writes_only_where_its_role_may() {
    let world = World::new();
    world.write("../home/.cargo/registry/keep", "");
    world.commit(&[("Cargo.toml", ""), ("try.sh", &tries(&world, "check"))]);
    world
        .configure("mode = 'require'")
        .design(&DESIGN.replace("sh test.sh", "sh try.sh; sh test.sh"));
    world.role("builder", &done(&format!("{}; {FIX}", tries(&world, "builder"))));
    world.role("reviewer", &format!("{}; {}", tries(&world, "reviewer"), say(&passed())));
    world.build().exits(0).says("confines what agents and checks write");

    let written = |who: &str| {
        let kind = |path: &str| {
            ["registry/cache", "/tmp/munjigi-", "checks-1/", "add.sh"]
                .into_iter()
                .find(|k| path.contains(k))
        };
        let paths = world.read(&format!("../trace/{who}"));
        assert!(!paths.contains("my app/add.sh") && !paths.contains("/../x"), "{paths}");
        paths.lines().map(|path| kind(path).expect(path)).collect::<Vec<_>>()
    };
    assert_eq!(written("builder"), ["registry/cache", "/tmp/munjigi-", "add.sh"]);
    assert_eq!(written("check"), ["checks-1/", "registry/cache", "/tmp/munjigi-", "add.sh"]);
    assert_eq!(written("reviewer"), ["registry/cache", "/tmp/munjigi-", "add.sh"]);
}

#[test]
fn a_blocked_path_is_named_with_the_line_that_opens_it_and_is_not_taken_for_the_bug() {
    let world = World::new();
    let fixtures = world.root.join("fixtures");
    world.write("../fixtures/keep", "");
    world.design(
        &DESIGN.replace("sh test.sh", &format!("touch {}/a.db && sh test.sh", fixtures.display())),
    );
    world.build().exits(3).says(&format!("write = [{fixtures:?}]"));
    assert_eq!(world.calls("builder"), 0);

    let id = world.question("unsound_checks")["id"].clone();
    world.write(
        "../open.toml",
        &format!("[sandbox]\nwrite = [{fixtures:?}, {:?}]", world.root.join("trace")),
    );
    world.cli(&["answer", id.as_str().unwrap(), "retry"]).exits(0);
    world.cli(&["resume", "--config", "../open.toml"]).exits(0);
}

#[test]
fn nothing_opens_the_checkout_or_a_folder_around_it() {
    let world = World::new();
    world.sh("ln -s \"$PWD/.git\" ../link");
    for path in [
        world.root.clone(),
        world.repo.join("src"),
        world.root.join("link"),
        "~".into(),
        "out".into(),
    ] {
        world.write("../wide.toml", &format!("[sandbox]\nwrite = [{path:?}]"));
        world
            .cli(&["build", "../design.md", "--config", "../wide.toml"])
            .exits(2)
            .says("cannot open");
    }
}

#[test]
fn where_the_probe_fails_auto_warns_and_require_stops() {
    let world = World::new();
    // A shell that cannot run the probe stands for a system on which confined programs do not work.
    let sh = which::which("sh").unwrap();
    let wrapper = format!(
        "#!{0}\ncase \"$2\" in *forbidden*) exit 1;; esac\nexec {0} \"$@\"\n",
        sh.display()
    );
    world.write("../sh", &wrapper).sh("chmod +x ../sh; mv ../sh ../bin/sh");
    world.configure("mode = 'require'").build().exits(2).says("there is no sandbox");
    world.configure("").build_to_land_gate().says("can write wherever you can");
    assert_has(&world.question_text("land"), "ran without a sandbox");
}
