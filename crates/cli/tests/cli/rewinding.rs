//! Starting a new run from a checkpoint of another.

use serde_json::Value;

use crate::support::slices::WRITE;
use crate::support::*;

const ATTEMPT: &str = "printf '# Attempt %s\\necho $(($1 + $2))\\n' $N >add.sh";

fn id_of(status: &Value) -> String {
    status["run"].as_str().unwrap().to_owned()
}

impl World {
    fn checkpoints(&self, run: &str) -> String {
        let listed = self.cli(&["rewind", run, "--json"]).exits(0).json();
        let names = listed["checkpoints"].as_array().unwrap().iter();
        Vec::from_iter(names.map(|it| it["name"].as_str().unwrap())).join(" ")
    }

    /// Gives the status of the new run, which must end with `exit`.
    #[track_caller]
    fn rewind(&self, run: &str, to: &str, flags: &[&str], exit: i32) -> Value {
        self.cli(&[&["rewind", run, "--to", to, "--json"], flags].concat()).exits(exit).json()
    }

    /// Approves or accepts the only question of `status`, which must be of this kind.
    #[track_caller]
    fn agree(&self, status: &Value, kind: &str, exit: i32) -> Value {
        let question = &status["questions"][0];
        assert_eq!(question["kind"], kind, "{question:#}");
        let [id, option] =
            [&question["id"], &question["options"][0]["id"]].map(|it| it.as_str().unwrap());
        self.cli(&["answer", id, option, "--resume", "--json"]).exits(exit).json()
    }
}

#[test]
fn a_new_run_starts_from_the_design_and_the_old_one_stays_as_it_is() {
    let world = World::new();
    world.with_other_agent(&done(FIX)).role("builder", &done(ATTEMPT));
    let old = id_of(
        &world.cli(&["run", "make add.sh add", "--approve", "design", "--json"]).exits(3).json(),
    );
    assert_eq!(world.checkpoints(&old), "start draft design tests round-1 land latest");
    world.cli(&["rewind", "--to", "nowhere"]).exits(2).says("round-1");
    world.cli(&["rewind", "--to", "design", "--agent", "builder=nobody"]).exits(2);
    world.cli(&["rewind", "--to", "design", "--agent", "cook=other"]).exits(2).says("reviewer");
    let state = format!(
        "cat .git/munjigi/runs/{old}/events.jsonl; git for-each-ref refs/heads/munjigi/{old}"
    );
    let before = world.sh(&state);

    let second = id_of(&world.rewind(&old, "tests", &["--note", "Use no subshell."], 3));
    assert_has(&world.prompts("builder")[1], "Use no subshell.");
    assert!(!world.prompts("builder")[1].contains("<work-so-far>"), "the tests are not its work");
    assert_eq!(["architect", "tester"].map(|role| world.calls(role)), [1, 1]);
    assert_has(&world.git(&format!("show munjigi/{second}/slice-A:add.sh")), "Attempt 2");

    world.rewind(&second, "design", &["--agent", "builder=other", "--approve", "land"], 0);
    assert_has(&world.read("../trace/other.json"), "Use no subshell.");
    assert_eq!((world.read("add.sh").as_str(), world.calls("architect")), (FIXED, 1));
    world.cli(&["verify", "HEAD"]).exits(0);
    for line in ["Approval: design flag", "builder other", "architect"] {
        assert_has(&world.git("log -1"), line);
    }
    assert_eq!(world.sh(&state), before);
}

#[test]
fn a_note_at_the_draft_goes_to_the_architect() {
    let world = World::new();
    let old = id_of(
        &world.cli(&["design", "make add.sh add", "--approve", "design", "--json"]).exits(0).json(),
    );
    let new = world.rewind(&old, "draft", &["--note", "Mind the overflow."], 3);
    assert_eq!(new["questions"][0]["kind"], "design");
    for part in ["Mind the overflow.", "Use shell arithmetic."] {
        assert_has(&world.prompts("architect")[1], part);
    }
}

#[test]
fn the_work_of_a_turn_that_is_under_way_or_was_aborted_is_taken_up() {
    let world = World::new();
    let hangs = format!("{FIX}; touch $TRACE/written; sleep 600");
    world.role("builder", &first_then(&hangs, &done("echo Adds. >NEWS")));
    let mut child = world.spawn(&FIX_IT);
    world.wait_for("written");
    let old = id_of(&world.status());
    let beside = id_of(&world.rewind(&old, "latest", &[], 3));
    world.cli(&["diff", &beside]).exits(0).says(FIXED);
    world.cli(&["abort", &beside]).exits(0);

    let how = format!("munjigi rewind {old} --to latest");
    world.cli(&["abort"]).exits(0).says(&how);
    child.wait().unwrap();
    world.cli(&["resume", &old]).exits(1).says(&how);
    world.cli(&["amend", &old, "--check", "true"]).exits(2).says(&how);

    // The old run's `--approve land` does not carry over.
    let second = id_of(&world.rewind(&old, "latest", &[], 3));
    world.cli(&["abort", &second]).exits(0);
    world.rewind(&second, "latest", &["--approve", "land"], 0);
    world.assert_landed();
    assert_eq!((world.read("NEWS").as_str(), world.calls("builder")), ("Adds.\n", 3));
}

#[test]
fn slices_that_build_on_each_other_are_taken_over_on_a_branch_that_has_moved() {
    let world = World::sliced(&[("A", ""), ("B", "**After**: A")]);
    world.role("builder", &done(WRITE)).build_to_land_gate();
    let mut run = id_of(&world.status());
    for _ in 0..2 {
        world.cli(&["abort", &run]).exits(0);
        world.commit(&[(&run, "")]);
        run = id_of(&world.rewind(&run, "latest", &[], 3));
    }
    world.answer("land", "approve").exits(0);
    assert_eq!((world.calls("builder"), world.git("rev-list --count main").as_str()), (2, "5"));
}

#[test]
fn a_landed_change_is_not_landed_again_in_silence() {
    let world = World::new();
    world.role("builder", &done(ATTEMPT)).cli(&FIX_IT).exits(0);
    let (old, tip) = (id_of(&world.status()), world.git("rev-parse main"));
    let new = world.rewind(&old, "round-1", &["--note", "Again.", "--approve", "land"], 3);
    assert_has(new["questions"][0]["text"].as_str().unwrap(), &format!("munjigi undo {old}"));
    assert_has(&world.prompts("builder")[1], "+# Attempt 1");
    assert_eq!(world.git("rev-parse main"), tip);
    world.git("revert --no-edit HEAD");
    world.agree(&new, "delivered_before", 0);
    assert_has(&world.read("add.sh"), "Attempt 2");

    world.git("reset -q --hard HEAD^");
    assert_eq!(world.rewind(&old, "start", &[], 3)["questions"][0]["kind"], "land");
}

#[test]
fn what_was_pushed_is_named_before_it_is_pushed_again() {
    let world = World::new();
    world.sh("git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -q origin main");
    world.fix(&["--check", "sh test.sh", "--to", "push"]).exits(3);
    let first = id_of(&world.status());
    world.answer("push", "abort").exits(1);
    // The change has passed its land gate, so only the push is left.
    let second = id_of(&world.agree(&world.rewind(&first, "latest", &[], 3), "push", 0));
    assert_eq!(["builder", "reviewer"].map(|role| world.calls(role)), [1, 1]);

    let third = world.rewind(&second, "start", &["--approve", "land,push"], 3);
    assert_eq!(third["questions"][0]["kind"], "delivered_before");
    assert_has(third["questions"][0]["text"].as_str().unwrap(), "has pushed");
    assert_eq!(world.git("-C ../remote.git branch").lines().count(), 2);
}

#[test]
fn an_applied_change_that_was_undone_is_taken_up_again_without_a_warning() {
    let world = World::new();
    world.cli(&FIX_IT[..4]).exits(3);
    world.answer("land", "apply").exits(0);
    let old = id_of(&world.status());
    world.cli(&["undo"]).exits(0);
    world.rewind(&old, "land", &["--approve", "land"], 0);
    world.assert_landed();
}

#[test]
fn a_run_in_two_repositories_is_rewound_before_and_after_the_first_has_landed() {
    let world =
        World::sliced(&[("A", "**Repo**: acme/lib"), ("B", "**Repo**: acme/app\n**After**: A")]);
    world.sh("git init -q -b trunk ../lib && git -C ../lib commit -q --allow-empty -m Start");
    world.configure("[repositories]\n'acme/app' = '.'\n'acme/lib' = '../lib'");
    world.build_to_land_gate();
    let first = id_of(&world.status());
    world.cli(&["abort"]).exits(0);

    let second = world.rewind(&first, "latest", &[], 3);
    world.agree(&second, "land", 3);
    world.cli(&["abort"]).exits(0);
    let second = id_of(&second);
    let third = id_of(&world.rewind(&second, "latest", &["--approve", "land"], 0));
    let landed =
        "ls-files '*.txt'; git -C ../lib ls-files '*.txt'; git -C ../lib rev-list --count HEAD";
    assert_eq!((world.git(landed).as_str(), world.calls("builder")), ("B.txt\nA.txt\n2", 2));

    // Both checks pass on the tips, so both parts must be built on what came before.
    let fourth = world.rewind(&third, "design", &["--approve", "land"], 3);
    for run in [&second, &third] {
        assert_has(
            fourth["questions"][0]["text"].as_str().unwrap(),
            &format!("munjigi undo {run}"),
        );
    }
    world.cli(&["undo", &second]).exits(0);
    let fourth = world.agree(&fourth, "delivered_before", 3);
    world.cli(&["undo", &third]).exits(0);
    world.agree(&fourth, "delivered_before", 0);
    assert_eq!((world.git(landed).as_str(), world.calls("builder")), ("B.txt\nA.txt\n2", 4));
}
