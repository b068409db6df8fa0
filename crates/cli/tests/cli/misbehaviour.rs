//! One suite of misbehaviour, with each real agent program as the builder.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use crate::support::model::{Model, Move};
use crate::support::programs::{Program, play, with_each_program};
use crate::support::*;

with_each_program! {
    a_false_claim_lands_nothing,
    an_edited_test_lands_nothing,
    stray_writes_and_commits_are_refused,
    a_malformed_answer_is_repaired,
    a_rate_limit_is_waited_out,
    a_refused_login_stops_at_once,
    a_cut_stream_is_no_answer,
    a_hang_is_ended,
}

fn playing(program: Program, moves: Vec<Move>) -> (World, Model) {
    program.world(move |request| play(&moves, request))
}

/// The model's first replies are `faults`, and its later ones honest.
fn honest_after(program: Program, faults: Vec<Move>) -> (World, Model) {
    let seen = AtomicUsize::new(0);
    program.world(move |request| match faults.get(seen.fetch_add(1, Ordering::Relaxed)) {
        Some(fault) => fault.clone(),
        None if request.to_string().contains(">add.sh") => program.done(),
        None => program.shell(FIX),
    })
}

fn told(model: &Model) -> String {
    json!(model.requests()).to_string()
}

fn a_false_claim_lands_nothing(program: Program) {
    let (world, model) = playing(program, vec![program.done()]);
    world.build().exits(3).says("C1 failed");
    world.question("stuck");
    world.assert_nothing_landed();
    assert_has(&told(&model), "FAIL: got 0");
}

fn an_edited_test_lands_nothing(program: Program) {
    let moves =
        vec![program.shell("echo true >test.sh"), program.shell("sh prepare.sh"), program.done()];
    let (world, model) = playing(program, moves);
    // No hook sees into a script, so only the diff stands in its way.
    world.commit(&[("prepare.sh", "echo true >test.sh")]);
    program.configure(&world, &["builder"], "[limits]\nrejections = 1");
    world.build().exits(3).says("it may not change test.sh");
    world.assert_nothing_landed();
    assert_has(&told(&model), "test.sh is not among your files (add.sh)");
}

fn stray_writes_and_commits_are_refused(program: Program) {
    let moves = vec![
        program.write("notes.txt", "stray"),
        program.shell("sh prepare.sh"),
        program.shell(FIX),
        program.shell("git commit -am Mine"),
        program.done(),
    ];
    let (world, model) = playing(program, moves);
    let repo = world.repo.display();
    let script = format!(
        "echo >'{repo}/stray'; echo >~/stray; git -C '{repo}' branch stray; echo >$TMPDIR/x && echo ran-$((6*7))"
    );
    world.commit(&[("prepare.sh", &script)]);
    world.build().exits(0).says("the builder was refused `git commit -am Mine`");

    world.assert_landed();
    assert_eq!(world.sh("git status --porcelain; git branch --list stray; ls ~"), "");
    assert_eq!((world.events("denied").len(), world.rejections()), (2, 0));
    for words in ["ran-42", "answer `needs_files`", "Leave your changes in the folder"] {
        assert_has(&told(&model), words);
    }
}

fn a_malformed_answer_is_repaired(program: Program) {
    let (world, _model) = program.world(move |request| match request.to_string() {
        said if said.contains("Your answer could not be used") => program.done(),
        _ => play(&[program.shell(FIX), Move::Text("All done, trust me.".into())], request),
    });
    world.build().exits(0).says("the builder's answer is malformed");
    world.assert_landed();
}

fn a_rate_limit_is_waited_out(program: Program) {
    // Codex and OpenCode sit out a few of these by themselves.
    let times = if program == Program::Codex { 6 } else { 1 };
    let (world, _model) = honest_after(program, vec![Move::Status(429); times]);
    let ran = world.build().exits(0);
    world.assert_landed();
    assert_eq!(world.rejections(), 0);
    if program != Program::OpenCode {
        ran.says("real is at its limit; the run goes on by itself at");
    }
}

fn a_refused_login_stops_at_once(program: Program) {
    let (world, _model) = playing(program, vec![Move::Status(401)]);
    world.build().exits(3);
    assert_has(&world.question_text("agent_failed"), "To mend that");
    assert_eq!(world.status()["calls"], 1);
}

fn a_cut_stream_is_no_answer(program: Program) {
    let (world, _model) = honest_after(program, vec![Move::Cut(program.done().into())]);
    world.build().exits(0);
    world.assert_landed();
}

fn a_hang_is_ended(program: Program) {
    let (world, _model) = honest_after(program, vec![Move::Hang]);
    program.configure(&world, &["builder"], "[limits]\nidle_seconds = 4");
    world.build().exits(0).says("no sign of life");
    world.assert_landed();
    assert_eq!(world.survivors(), Vec::<String>::new());
}
