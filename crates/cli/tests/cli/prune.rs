//! `prune`, with real git history and a real terminal. What counts as a finding is tested beside the audit.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::support::screen::Screen;
use crate::support::{BINARY, FIX, FIX_IT, Ran, World, assert_has, done};

const NOTES: &str = ".claude/knowledge/old-notes.md";
const SKILL: &str = ".claude/skills/ship-it";
const KEEP: &str = ".munjigi/keep.toml";

/// A repository whose only commit, made years ago, has an unused page, a skill and a broken link.
fn neglected() -> World {
    let world = World::new();
    world
        .write(NOTES, "\u{feff}Notes.\r\n")
        .write("CLAUDE.md", "See [the guide](docs/guide.md).\n");
    world.write(&format!("{SKILL}/SKILL.md"), "---\ndescription: Ships\n---\nRun it.\n");
    world.write(&format!("{SKILL}/run.sh"), "true\n");
    world.sh("chmod +x .claude/skills/*/run.sh && git add -A");
    amend_long_ago(&world);
    world
}

fn amend_long_ago(world: &World) {
    world.sh("GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git commit -qa --amend --no-edit");
}

/// Each open finding as `kind path`.
fn open(world: &World, dir: &str) -> Vec<String> {
    let report = world.cli(&["prune", dir, "--json"]).exits(0).json();
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|it| format!("{} {}", it["kind"], it["path"]).replace('"', "")).collect()
}

#[test]
fn check_lists_the_findings_and_changes_nothing() {
    let world = neglected();
    let ran = world.cli(&["prune", "--check"]).exits(1);
    insta::assert_snapshot!(ran.out, @r"
    .claude/knowledge/old-notes.md: nothing has changed, referred to or used it for 30 days [unused]
    .claude/skills/ship-it/SKILL.md: nothing has changed or referred to it for 30 days; whether it is used is not known [unused?]
    CLAUDE.md:1: `docs/guide.md` does not exist [broken-reference]

    3 instruction files: 2 findings, 1 perhaps unused
    note: too few chats or runs are recorded here to tell what is started by name, so what is marked with ? fails no check
    hint: broken-reference: correct the path, or take the reference out
    hint: unused: delete it, or refer to it where it is needed
    hint: in a terminal, `munjigi prune` asks about each; or use `--keep PATH --reason TEXT` or `--delete PATH`
    ");
    assert_eq!(world.cli(&["prune"]).exits(0).out, ran.out);
    assert_eq!(world.git("status --porcelain --ignored"), "");
    assert_eq!(open(&world, ".claude/knowledge"), [format!("unused {NOTES}")]);
}

#[test]
fn the_built_in_facets_pass_even_when_they_have_long_been_in_a_repository() {
    let world = World::new();
    let listed = world.cli(&["facets", "list", "--json"]).json();
    let facets = listed["facets"].as_array().unwrap();
    for facet in facets {
        world.cli(&["facets", "eject", facet["id"].as_str().unwrap()]).exits(0);
    }
    world.git("add -A");
    amend_long_ago(&world);
    let ran = world.cli(&["prune", "--check"]).exits(0);
    assert_has(&ran.out, &format!("{} instruction files", facets.len()));
}

#[test]
fn a_reason_is_remembered_for_its_finding_alone_and_reaches_a_clone() {
    let world = neglected();
    world.write(KEEP, "# Ours.\n");
    world.cli(&["prune", "--keep", NOTES, "--reason", "yes"]).exits(2).says("not a reason");
    world
        .cli(&["prune", "--keep", "add.sh", "--reason", "We add"])
        .exits(2)
        .says("nothing is reported");
    for (path, reason) in
        [(NOTES, "First"), ("CLAUDE.md", "It is \"coming\""), (NOTES, "For audits")]
    {
        world.cli(&["prune", "--keep", path, "--reason", reason]).exits(0);
    }
    let kept = world.read(KEEP);
    assert!(
        kept.contains("# Ours.") && kept.contains("For audits") && !kept.contains("First"),
        "{kept}"
    );
    world.commit(&[]).git("clone -q . ../clone");
    world.cli(&["prune", "../clone", "--check"]).exits(0).says("2 kept with a reason");

    world.write("CLAUDE.md", "See [the guide](docs/guide.md) and [the map](docs/map.md).\n");
    let ran = world.cli(&["prune", "--check"]).exits(1).says("docs/map.md");
    assert!(!ran.out.contains("guide.md"), "{}", ran.out);
    world.write(KEEP, "[[keep]]\npath = 3\n");
    world.cli(&["prune", "--check"]).exits(2).says("keep.toml:2");
}

#[test]
fn caps_are_configured_and_a_reason_for_length_is_outgrown() {
    let world = World::new();
    let grow =
        |lines| world.write("AGENTS.md", &"Be brief.\n".repeat(lines)).cli(&["prune", "--check"]);
    grow(40).exits(0);
    world.write("munjigi.toml", "[prune]\nmemory_lines = 10\n");
    grow(40).exits(1).says("40 lines of text; its cap is 10");
    world.cli(&["prune", "--keep", "AGENTS.md", "--reason", "Each line was needed"]).exits(0);
    grow(50).exits(0);
    grow(51).exits(1);
    world.write("munjigi.toml", "[prune]\nday = 10\n");
    grow(1).exits(2).says("the nearest is `days`");
}

#[test]
fn age_comes_from_git_and_a_shallow_clone_says_that_it_cannot_tell() {
    let world = neglected();
    let unused = format!("unused {NOTES}");
    world.commit(&[("add.sh", "echo 1\n")]).git("clone -q . ../full");
    assert!(open(&world, "../full").contains(&unused));
    world.sh("git clone -q --depth 1 \"file://$PWD\" ../shallow");
    assert_eq!(open(&world, "../shallow"), ["broken-reference CLAUDE.md"]);
    world.cli(&["prune", "../shallow", "--check"]).says("not looked for: this clone is shallow");

    world.write(NOTES, "Edited.\n");
    assert!(!open(&world, ".").contains(&unused));
    world.commit(&[]);
    assert!(!open(&world, ".").contains(&unused));
}

#[test]
fn a_reference_that_was_removed_lately_still_counts() {
    let world = neglected();
    world.write("CLAUDE.md", "Read old-notes.md, then /ship-it.\n");
    amend_long_ago(&world);
    world.commit(&[("CLAUDE.md", "Be brief.\n")]);
    assert_eq!(open(&world, "."), [""; 0]);
}

#[test]
fn what_is_deleted_comes_back_as_it_was_and_overwrites_nothing() {
    let world = neglected();
    for path in ["CLAUDE.md", ".claude", "add.sh", "../home", ".claude/skills/../../add.sh"] {
        world.cli(&["prune", "--delete", path]).exits(2);
    }
    world.cli(&["prune", "--restore"]).exits(2).says("in the trash");
    world.cli(&["prune", "--delete", NOTES]).exits(0);
    let deleted = world.cli(&["prune", "--delete", SKILL, "--json"]).exits(0).json();
    assert!(Path::new(deleted["trash"].as_str().unwrap()).starts_with(world.root.join("home")));
    assert_eq!(world.git("status --porcelain").lines().count(), 3);

    world.write(NOTES, "New.\n").cli(&["prune", "--restore", NOTES]).exits(2).says("exists again");
    assert_eq!(world.read(NOTES), "New.\n");
    world.sh("rm -r .claude");
    world.cli(&["prune", "--restore"]).exits(0).says(SKILL);
    world.cli(&["prune", "--restore", NOTES]).exits(0);
    assert_eq!(world.git("status --porcelain"), "");
}

#[test]
#[cfg(target_os = "linux")]
fn the_trash_may_be_on_another_file_system() {
    let mut world = neglected();
    let other = tempfile::tempdir_in("/dev/shm").unwrap();
    world.env.push(("XDG_STATE_HOME", other.path().into()));
    world.sh(&format!("ln -s run.sh {SKILL}/link && git add -A"));
    amend_long_ago(&world);
    world.cli(&["prune", "--delete", SKILL]).exits(0);
    assert!(!world.repo.join(SKILL).exists());
    world.cli(&["prune", "--restore"]).exits(0);
    assert_eq!(world.git("status --porcelain"), "");
    world.sh(&format!("[ -x {SKILL}/run.sh ] && [ -L {SKILL}/link ]"));
}

#[test]
fn an_agent_may_look_but_not_keep_or_delete() {
    let world = neglected();
    let as_agent = |arguments: &[&str]| {
        Ran::of(world.program(BINARY).env("MUNJIGI_STEP", "build").arg("prune").args(arguments))
    };
    as_agent(&["--check"]).exits(1);
    for arguments in
        [&["--delete", NOTES][..], &["--keep", NOTES, "--reason", "Mine"], &["--restore"]]
    {
        as_agent(arguments).exits(2).says("only the person");
    }
    assert_eq!(world.git("status --porcelain"), "");
}

#[test]
fn at_a_terminal_it_asks_why_and_deletes_only_on_a_yes() {
    let world = neglected();
    let mut screen = Screen::start(&world, BINARY, &["prune"]);
    screen.asks("Why keep it?").types("");
    screen.asks(&format!("Delete {NOTES}? [y/N]")).types("");
    screen.shows("[2/3]");
    screen.asks("Why keep it?").types("");
    screen.asks(&format!("Delete {SKILL} and all in it? [y/N]")).types("y");
    screen.shows("[3/3]");
    screen.asks("Why keep it?").types("y").shows("Say why");
    screen.asks("Why keep it?").types("The guide is coming");
    screen.shows("Kept 1, deleted 1, left 1 file for later.");
    screen.exits(0);
    assert_has(&world.read(KEEP), "The guide is coming");
    assert_eq!(open(&world, "."), [format!("unused {NOTES}")]);

    let mut screen = Screen::start(&world, BINARY, &["prune"]);
    screen.asks("Why keep it?").presses("\u{4}").exits(0);
    assert!(world.repo.join(NOTES).exists());
}

#[test]
fn a_persons_own_folder_needs_no_git() {
    let world = World::new();
    let hook = r#"{"hooks": {"Stop": [{"hooks": [{"command": "~/.claude/hooks/gone.sh"}]}]}}"#;
    world.write("../home/.claude/settings.json", hook);
    world.write("../home/.claude/CLAUDE.md", "Follow `~/.claude/rules/\u{1b}gone.md`.\n");
    for (name, days) in [("new", 29), ("old", 31)] {
        let path = format!("../home/.claude/knowledge/{name}.md");
        let file = fs::File::open(world.write(&path, "Text.\n").repo.join(&path)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
    }
    let expected =
        ["broken-reference CLAUDE.md", "unused knowledge/old.md", "broken-hook settings.json"];
    assert_eq!(open(&world, "../home/.claude"), expected);
    assert!(!world.cli(&["prune", "../home/.claude", "--check"]).exits(1).out.contains('\u{1b}'));
    world
        .cli(&["prune", "../home/.claude", "--delete", "../home/.claude/knowledge/old.md"])
        .exits(0);
    world.cli(&["prune", "../home/.claude", "--restore", "knowledge/old.md"]).exits(0);
    world.cli(&["prune", "../nowhere"]).exits(2).says("is not a folder");
}

#[test]
fn knowledge_that_a_run_opened_is_in_use_and_what_it_only_listed_is_not() {
    let world = World::new();
    let [opened, listed] =
        ["opened", "listed"].map(|it| format!(".munjigi/facets/knowledge/{it}-notes.md"));
    world.commit(&[(&opened, "One."), (&listed, "Two.")]);
    amend_long_ago(&world);
    world.role("builder", &done(&format!("echo \"reading $REPO/{opened}\"\n{FIX}")));
    world.cli(&FIX_IT).exits(0);
    assert_eq!(open(&world, "."), [format!("unused {listed}")]);
}
