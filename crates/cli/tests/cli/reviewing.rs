//! `review`, on diffs that no run made.

use serde_json::{Value, json};

use crate::support::hub::Hub;
use crate::support::hub::issues::Issue;
use crate::support::*;

/// `topic` adds two commits to `main`, which has moved on since.
fn world() -> World {
    let world = World::new();
    world.git("switch -qc topic");
    world.commit(&[("add.sh", FIXED)]).commit(&[("more.sh", "true\n")]);
    world.git("switch -q main");
    world.commit(&[("later.sh", "true\n")]).git("switch -q topic");
    let finding = |severity, file, problem| json!({"severity": severity, "file": file, "line": 1, "problem": problem, "fix": "Mend it."});
    let findings = [
        finding("nit", "add.sh", "A space too many."),
        finding("major", "add.sh", "The arguments are evaluated."),
        finding("minor", "test.sh", "It tries one sum."),
    ];
    let questions =
        [json!({"file": "add.sh", "line": 1, "question": "Are fractions meant to work?"})];
    let answer = json!({"verdict": "fail", "grounds": "Read it.", "findings": findings, "questions": questions});
    world.role("reviewer", &say(&answer));
    world
}

fn labels(status: &Value) -> Vec<&str> {
    status["ending"]["comments"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["label"].as_str().unwrap())
        .collect()
}

#[test]
fn findings_are_labelled_and_what_two_lenses_both_say_is_said_once() {
    let world = world();
    let ran = world.cli(&["review", "main..topic", "--lens", "security,correctness"]).exits(1);
    ran.says("[must] add.sh:1").says("1 must, 1 imo, 1 ask, 1 nit").says("Nothing was posted");
    assert_eq!(labels(&world.status()), ["must", "imo", "ask", "nit"]);
    assert_eq!(
        world.prompts("reviewer").iter().filter(|it| it.contains("lens is security")).count(),
        1
    );
    assert_eq!(world.git("status --porcelain") + &world.git("branch --list 'munjigi/*'"), "");
}

#[test]
fn it_reviews_the_diff_that_the_person_means() {
    let world = world();
    world.role("reviewer", &say(&passed()));
    let files = |arguments: &[&str]| {
        world.cli(&[&["review"], arguments].concat()).exits(0);
        let prompt = world.prompts("reviewer").pop().unwrap();
        Vec::from_iter(prompt.lines().filter_map(|line| line.strip_prefix("+++ b/"))).join(" ")
    };
    assert_eq!(files(&[]), "add.sh more.sh");
    world.git("update-ref refs/remotes/origin/topic topic");
    assert_eq!(files(&["origin/topic"]), "add.sh more.sh");
    assert_eq!(files(&["HEAD"]), "more.sh");
    world.write("new.sh", "true\n");
    assert_eq!(files(&[]), "new.sh");
    world.git("switch -q --detach main");
    assert_eq!(files(&["topic"]), "add.sh more.sh");
    assert_eq!(world.git("status --porcelain"), "?? new.sh");

    world.cli(&["review", "topic..topic~2"]).exits(2).says("no difference");
    world.cli(&["review", "mian..topic"]).exits(2).says("mian");
    world.cli(&["review", "topic", "--post"]).exits(2).says("only on a pull request");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn comments_are_posted_once_and_only_when_the_person_says_so() {
    let mut world = world();
    let hub = Hub::for_world(&mut world);
    world.sh("git push -q origin topic && git switch -q main && git branch -qD topic");
    world.sh("git update-ref -d refs/remotes/origin/topic && git reflog expire --expire=now --all && git gc -q --prune=now");
    hub.state().add_pull("topic", "main", Issue::new("Add", ""));
    let refs = world.git("for-each-ref");

    world.cli(&["review", "7"]).exits(1).says("Nothing was posted");
    world.cli(&["review", "https://example.com/other/app/pull/7"]).exits(2).says("is not one of");
    world.cli(&["review", "#7", "--post"]).exits(3).says("Are fractions meant to work?");
    world.answer("comments", "stop").exits(1);
    assert!(hub.state().reviews.is_empty());

    world.cli(&["review", crate::support::hub::PULL_REQUEST, "--post"]).exits(3);
    let run = format!(".git/munjigi/runs/{}", world.status()["run"].as_str().unwrap());
    world.sh(&format!("cp -R {run} ../waiting"));
    world.answer("comments", "approve").exits(1).says("Posted: ");
    // As if it had been killed between posting and logging that.
    world.sh(&format!("rm -r {run} && mv ../waiting {run}"));
    world.answer("comments", "approve").exits(1).says("Posted: ");

    let [review] = &hub.state().reviews[..] else { panic!("not one review") };
    let inline = review["comments"].as_array().unwrap();
    assert_eq!(
        (inline.len(), &inline[0]["path"], &inline[0]["line"]),
        (3, &json!("add.sh"), &json!(1))
    );
    assert_has(inline[0]["body"].as_str().unwrap(), "[must] The arguments are evaluated.");
    assert_has(review["body"].as_str().unwrap(), "`test.sh:1` [imo] It tries one sum.");
    assert_eq!((&review["event"], world.git("for-each-ref")), (&json!("COMMENT"), refs));
}
