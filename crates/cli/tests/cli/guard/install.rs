//! `install`, `uninstall`, `verify` and `doctor`.

use super::*;

const CLAUDE: &str = ".claude/settings.local.json";
const THEIRS: &str = "{\n\t\"zebra\": 1,\n\t\"hooks\": {\"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"say done\"}]}]}\n}";
const CODEX_CONFIG: &str =
    "# mine\nmodel   = 'x'\n\n[projects.\"/other\"]\ntrust_level = 'trusted'\n";

/// Every file of the repository and the home folder, with its content.
fn everything(world: &World) -> String {
    world.sh("grep -r '' . ../home --exclude-dir=objects --exclude=index; ls -AR . ../home")
}

fn lived_in() -> World {
    let world = World::new();
    world.write(CLAUDE, THEIRS).write("../home/.codex/config.toml", CODEX_CONFIG);
    world
}

#[test]
fn twice_changes_nothing_and_uninstall_restores_every_byte() {
    let (windows, linked) = (World::new(), World::new());
    windows.write("../home/.codex/config.toml", "model = 'x'\r\n[projects]\r\n");
    linked.sh("mkdir ~/.codex; touch ~/dotfile; ln -s ../dotfile ~/.codex/config.toml");
    for world in [World::new(), lived_in(), windows, linked] {
        let before = everything(&world);
        world.words("install --agent claude,codex").exits(0).says("told Codex");
        let installed = everything(&world);
        world.words("install").exits(0).says("nothing needed changing");
        world.words("doctor").exits(0);
        assert_eq!(everything(&world), installed);
        world.words("uninstall").exits(0);
        assert_eq!(everything(&world), before);
    }
}

#[test]
fn the_persons_settings_survive_from_before_and_from_after() {
    let world = lived_in();
    world.words("install --agent claude").exits(0);
    let merged = world.read(CLAUDE);
    assert!(merged.starts_with("{\n\t\"zebra\": 1,"));
    assert_has(&merged, "say done");

    world.write(CLAUDE, &merged.replace("\"zebra\": 1", "\"zebra\": 2"));
    world.words("verify").exits(0);
    world.words("uninstall").exits(0);
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(parse(&world.read(CLAUDE)), parse(&THEIRS.replace('1', "2")));
}

#[test]
fn a_file_that_cannot_be_read_stops_the_install_before_any_write() {
    for (path, text) in [
        (CLAUDE, "{,"),
        (".codex/hooks.json", "{\"hooks\": 1}"),
        ("../home/.codex/config.toml", "["),
    ] {
        let world = World::new();
        let before = everything(world.write(path, text));
        world.words("install --agent claude,codex").exits(2).says("cannot be read");
        assert_eq!(everything(&world), before);
    }
}

#[test]
fn codex_is_not_made_to_trust_what_is_not_the_guards() {
    let world = World::new();
    world.write(".codex/config.toml", "sandbox_mode = 'danger-full-access'");
    world.words("install --agent codex").exits(1).says("does not trust this folder");
    assert!(!world.read("../home/.codex/config.toml").contains("trust_level"));

    let world = World::new();
    world.words("install --agent codex --no-trust").exits(0).says("/hooks");
    assert!(!world.root.join("home/.codex").exists());
}

#[test]
fn doctor_names_each_fault_with_its_next_step() {
    for (spoil, fault) in [
        ("rm .codex/hooks.json", "hooks_missing"),
        ("echo '{\"disableAllHooks\": true}' >.claude/settings.json", "hooks_disabled"),
        (": >~/.codex/config.toml", "codex_trust"),
        ("echo , >.claude/settings.local.json", "settings_unreadable"),
        ("rm ../bin/munjigi", "program_missing"),
        ("rm ../bin/munjigi; echo true >../bin/munjigi; chmod +x ../bin/munjigi", "hook_silent"),
    ] {
        let world = World::new();
        world.sh(&format!("cp '{BINARY}' ../bin/ && munjigi install --agent claude,codex"));
        world.sh(spoil);
        let found = world.words("doctor --json").exits(1).json();
        assert_eq!(found["faults"][0]["id"], fault);
        assert_ne!(found["faults"][0]["next"], "");
    }
    let world = World::new();
    world.words("verify --target .").exits(1).says("not_installed");
    world.words("install --target ../home").exits(2).says("git init");
}

#[test]
fn installing_again_follows_a_binary_that_has_moved() {
    let world = World::new();
    world.sh(&format!(
        "cp '{BINARY}' ../bin/ && munjigi install --agent claude,codex; rm ../bin/munjigi"
    ));
    world.words("install").exits(0);
    world.words("doctor").exits(0);
    assert_eq!(world.read(CLAUDE).matches("hook claude").count(), 6);
}

#[test]
fn what_would_keep_the_hooks_from_running_is_named() {
    let world = World::new();
    world.write("../home/.codex/config.toml", "[features]\nhooks = false\n");
    world.write(CLAUDE, r#"{"hooks": {"PreToolUse": [{"hooks": [{"command": "true"}]}]}}"#);
    for command in ["install --agent claude,codex", "doctor"] {
        world
            .words(command)
            .exits(1)
            .says("hooks.PreToolUse.0.hooks.0 in .claude/settings.local.json")
            .says("`features.hooks = false` in ")
            .says(".codex/config.toml");
    }
}
