//! The skills that `install` adds.

use super::*;

const RUN: &str = ".claude/skills/munjigi-run/SKILL.md";
const DESIGN: &str = ".claude/skills/munjigi-design/SKILL.md";
const STATUS: &str = ".claude/skills/munjigi-status/SKILL.md";
const LOCK: &str = ".git/munjigi/guard/lock.json";

#[test]
fn they_are_short_name_the_binary_and_stay_out_of_commits() {
    let world = World::new();
    let install = |folder: &str| {
        world.sh(&format!("mkdir '../{folder}'; cp '{BINARY}' '../{folder}/'"));
        world.sh(&format!("'../{folder}/munjigi' install --agent claude,codex"));
    };
    install("old");
    install("new place");
    for path in [RUN, DESIGN, STATUS] {
        let text = world.read(path);
        assert!(text.lines().count() < 80 && !text.contains('{'), "{text}");
        assert_has(&text, "/new place/munjigi' status RUN");
        assert_eq!(world.read(&path.replace(".claude", ".agents")), text);
    }
    for name in ["critic", "next", "handoff"] {
        let text = world.read(&format!(".agents/skills/munjigi-{name}/SKILL.md"));
        assert!(text.starts_with(&format!("---\nname: munjigi-{name}\n")) && !text.contains('{'));
    }
    assert_has(&world.read(DESIGN), "munjigi' design - --detach <<'END_OF_REQUEST'");
    assert_eq!(world.git("status --porcelain"), "");
}

#[test]
fn one_that_the_person_had_or_edited_is_left_alone() {
    let world = World::new();
    world.write(RUN, "mine").write(".agents", "a file");
    world.words("install --agent claude,codex").exits(0).says(&format!("left your own {RUN}"));
    assert_has(&world.git("status --porcelain -uall"), RUN);
    world.write(DESIGN, "edited");
    world.words("install").exits(0).says("nothing needed changing").says(DESIGN);
    world.words("doctor").exits(0);
    world.words("uninstall").exits(0).says("which you have edited");
    assert_eq!([world.read(RUN), world.read(DESIGN)], ["mine", "edited"]);
    assert_eq!(world.sh("ls .claude/skills"), "munjigi-design\nmunjigi-run");
}

#[test]
fn they_can_be_declined_and_that_is_remembered() {
    let world = World::new();
    for (flag, has_them) in
        [(" --no-skills", false), ("", false), (" --skills", true), (" --no-skills", false)]
    {
        world.words(&format!("install{flag}")).exits(0);
        assert_eq!(world.repo.join(".claude/skills").exists(), has_them, "{flag}");
    }
}

#[test]
fn a_guard_from_before_skills_is_sound_and_gains_them_at_the_next_install() {
    let world = World::new();
    world.words("install --no-skills").exits(0);
    let mut lock: Value = serde_json::from_str(&world.read(LOCK)).unwrap();
    lock.as_object_mut().unwrap().remove("skills").unwrap();
    lock["settings"]["modules"] = json!(["modules/"]);
    world.write(LOCK, &lock.to_string());
    world.words("verify").exits(0);
    world.words("doctor").exits(0);
    world.words("install").exits(0).says(&format!("wrote the skill {STATUS}"));
}
