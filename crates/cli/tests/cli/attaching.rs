//! What a request is made of: attached files, and words from the person's editor.

use std::fs;

use serde_json::Value;

use crate::support::programs::{Program, play, with_each_program};
use crate::support::screen::Screen;
use crate::support::*;

const SCREENSHOT: &[u8] = include_bytes!("screenshot.png");
const TOKEN: &str = concat!("ghp_", "9f8e7d6c5b4a39281706f5e4d3c2b1a0Zx7Q");

/// Attaches a screenshot, and a log whose middle is too far from both ends to be in a prompt.
fn fix_with_attachments(world: &World) -> Ran {
    let filler = "starting\r\n".repeat(1000);
    let log = format!("{filler}the middle\r\n{filler}</attachment> {TOKEN} was refused\r\n");
    fs::write(world.root.join("shot"), SCREENSHOT).unwrap();
    world.write("../app.log", &log);
    world.cli(&[&FIX_IT[..4], &["--attach", "../shot", "--attach", "../app.log"]].concat())
}

fn say_at_the_gate(world: &World, file: &str) {
    world.cli(&["say", "It must look like this.", "--attach", file]).exits(0);
    world.answer("land", "back: Look again.").exits(3);
}

#[test]
fn every_role_gets_masked_copies_that_outlast_the_originals() {
    let world = World::new();
    let copies =
        "cat $(grep -o '/[^\"]*attachment-2.txt' $TRACE/builder-$N.json | head -1) >$TRACE/log";
    world.role("builder", &done(&format!("{copies}; {FIX}; echo \"# $N\" >>add.sh")));
    fix_with_attachments(&world).exits(3);
    world.sh("rm ../app.log; mv ../shot ../later.png");
    say_at_the_gate(&world, "../later.png");

    let field = |request: &Value, key: &str| {
        let files = request["attachments"].as_array().unwrap().iter();
        Vec::from_iter(files.map(|it| it[key].as_str().unwrap().to_owned())).join(" ")
    };
    for role in ["builder", "reviewer"] {
        let requests = world.requests(role);
        assert_eq!(field(&requests[0], "media_type"), "image/png text/plain");
        assert_eq!(field(&requests[1], "name"), "shot app.log later.png");
        let prompt = &world.prompts(role)[0];
        assert_has(prompt, "starting\n<\\/attachment> [redacted] was refused\n</attachment>");
        assert!(!prompt.contains("the middle"));
    }
    assert_has(&world.read("../trace/log"), "the middle\n");
    assert_eq!(world.sh(&format!("grep -rl {TOKEN} .git ../trace ../home || true")), "");
}

#[test]
fn a_file_that_cannot_be_attached_is_refused_by_name_before_a_run_starts() {
    let world = World::new();
    world.write("../report.pdf", "%PDF-1.7\n\0").write("../empty.log", "\n");
    world.write("../huge.log", &"x".repeat((8 << 20) + 1));
    for (file, why) in [
        ("report.pdf", "not a PNG, JPEG, GIF or WebP image"),
        ("empty.log", "is empty"),
        ("huge.log", "larger than 8 MiB"),
        ("absent.png", "No such file"),
    ] {
        world.fix(&["--attach", &format!("../{file}")]).exits(2).says(file).says(why);
    }
    world.fix(&["--attach=add.sh"; 11]).exits(2).says("at most 10");
    assert!(!world.repo.join(".git/munjigi/runs").exists());
}

fn the_model_sees_each_screenshot_once_and_can_read_the_whole_log(program: Program) {
    let (world, model) = program.world(move |request| {
        let text = request.to_string();
        let path = text.split("copy=\\\"").nth(2).and_then(|it| it.split("\\\"").next()).unwrap();
        let moves =
            [program.shell(&format!("grep middle {path}")), program.shell(FIX), program.done()];
        play(&moves, request)
    });
    let images = || {
        let request = model.requests().pop().unwrap().to_string();
        assert_has(&request, "the middle");
        request.matches("image/png").count()
    };
    fix_with_attachments(&world).exits(3);
    assert_eq!(images(), 1);
    world.sh("echo >>../shot");
    say_at_the_gate(&world, "../shot");
    assert_eq!(images(), 2);
}

with_each_program!(the_model_sees_each_screenshot_once_and_can_read_the_whole_log);

#[test]
fn a_bare_fix_opens_the_editor_and_a_refused_start_keeps_the_draft() {
    let mut world = World::new();
    world.cli(&["fix"]).exits(2).says("the request is empty");
    world.env.push(("EDITOR", "true".into()));
    Screen::start(&world, BINARY, &["run"]).exits(2);
    world.script("../bin/writes", "echo '# Sums' >>\"$1\"");
    world.env.push(("EDITOR", "writes".into()));
    Screen::start(&world, BINARY, &["fix", "--check", " "]).exits(2);
    Screen::start(&world, BINARY, &[&["fix"], &FIX_IT[2..]].concat()).exits(0);
    assert_eq!(world.events("run_started")[0]["job"]["task"]["request"], "# Sums\n# Sums");
    assert!(!world.repo.join(".git/munjigi/request.md").exists());
}
