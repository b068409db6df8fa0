//! Slices side by side, and merging them.

use serde_json::json;

use crate::support::slices::WRITE;
use crate::support::*;

/// A line for a role's script that returns once `count` slices have come to it.
fn meet(count: usize) -> String {
    format!(
        "mkdir -p $TRACE/met; touch $TRACE/met/$SLICE; until [ $(ls $TRACE/met | wc -l) -ge {count} ]; do sleep 0.02; done"
    )
}

#[test]
fn merge_after_builds_alongside_and_after_gets_all_that_it_builds_on() {
    let world = World::sliced(&[
        ("A", ""),
        ("B", "**Merge after**: A\n**Merge reason**: It must land last."),
        ("C", "**After**: B"),
    ]);
    world.configure("[limits]\nidle_seconds = 60");
    world.role("builder", &done(&format!("echo *.txt >$TRACE/saw-$SLICE; {}; {WRITE}", meet(2))));
    world.build().exits(0).says("[C] code accepted by reviewer at");

    assert_eq!(world.sh("cat ../trace/saw-?"), "*.txt\n*.txt\nA.txt B.txt");
    assert_eq!(
        world.git("log -3 --reverse --format=%s"),
        "feat: part A\nfeat: part B\nfeat: part C"
    );
    assert_eq!((world.slices_of("reviewer"), world.git("branch")), ("ABC".into(), "* main".into()));
    assert_eq!(world.status()["slices"][1]["milestones"][0]["files"], json!(["B.txt"]));
    world.cli(&["verify", "HEAD"]).exits(0);
}

#[test]
fn a_stuck_slice_gives_up_its_place_and_parks_only_its_dependants() {
    let world = World::sliced(&[("A", ""), ("B", "**After**: A"), ("C", "")]);
    world.configure("[limits]\nparallel = 1");
    let blocked = say(&json!({"status": "blocked", "summary": "No idea."}));
    world.role("builder", &first_then(&blocked, &done(WRITE)));
    world.build().exits(3).says("is open while the rest goes on").says("B    blocked_by_task");
    assert_eq!(world.states(), "A blocked, B blocked_by_task, C complete");

    world.cli(&["say", "Mind C", "--slice", "c"]).exits(0);
    world.answer("blocked", "retry").exits(0);
    assert_eq!(world.slices_of("builder"), "AABCC");
    assert_has(&world.prompts_for("builder", "C")[1], "Mind C");
    assert!(!world.prompts_for("builder", "B")[0].contains("Mind C"));
}

#[test]
fn a_conflict_goes_to_the_later_builder_with_both_sides_and_no_marker_lands() {
    let world = World::sliced(&[("A", ""), ("B", "")]);
    world.commit(&[("NEWS", "News\n")]).configure("[project]\nshared_files = ['NEWS']");
    let resolve = "cp NEWS $TRACE/given; sed -i '/^[<=>]/d' NEWS";
    let script = format!(
        "case $N in 1|2) {WRITE}; echo $SLICE >>NEWS;; 3) echo built again >B.txt;; *) {resolve};; esac"
    );
    world
        .role("builder", &done(&script))
        .build()
        .exits(0)
        .says("conflict markers are left in NEWS");

    assert_eq!(
        world.read("../trace/given"),
        "News\n<<<<<<< the others\nA\n=======\nB\n>>>>>>> this slice\n"
    );
    assert_eq!(
        (world.read("NEWS"), world.slices_of("reviewer")),
        ("News\nA\nB\n".into(), "ABB".into())
    );
}

#[test]
fn a_lock_file_that_two_slices_change_is_regenerated_without_an_agent() {
    let world = World::sliced(&[("A", ""), ("B", ""), ("C", "**After**: A, B")]);
    world
        .commit(&[("uv.lock", "\n")])
        .configure("[project.relock]\n'uv.lock' = 'ls *.txt >uv.lock; touch stray'");
    world.role(
        "builder",
        &done(&format!(
            "{WRITE}; cp uv.lock $TRACE/lock-$SLICE; [ $SLICE = C ] || ls *.txt >uv.lock"
        )),
    );
    world.build_to_land_gate().says("Lock files regenerated: uv.lock");
    world.answer("land", "approve").exits(0);
    assert_eq!([world.read("uv.lock"), world.read("../trace/lock-C")], ["A.txt\nB.txt\n"; 2]);
    assert_eq!(
        (world.calls("builder"), world.calls("reviewer"), world.git("ls-files stray")),
        (3, 3, String::new())
    );
}

#[test]
fn a_failure_of_the_whole_goes_to_the_slice_that_brings_it() {
    let world = World::sliced(&[("A", ""), ("B", ""), ("C", "")]);
    world.configure("[checks.once]\nrun = '[ $(cat *.txt | grep -c main) -le 1 ]'");
    let script = format!("{WRITE}; [ $SLICE = C ] || [ $N -gt 3 ] || echo main >>$SLICE.txt");
    world.role("builder", &done(&script)).build().exits(0);
    assert_eq!(
        (world.slices_of("builder"), world.read("B.txt")),
        ("ABBC".into(), "built\n".into())
    );
}
