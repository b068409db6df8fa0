//! Answers from a page: comments that get replies, and approvals of exactly what was shown.

use munjigi_app::commands::reviewing::PageAnswer;
use munjigi_app::{App, Difference, Failure, Repository, RunDir, Stale, Store};
use munjigi_protocol::Language;
use munjigi_views::{Explain, Messages};
use serde_json::{Value, json};

use crate::support::slices::WRITE;
use crate::support::*;
use crate::upgrading::upgrade;

/// The open question of the latest run, as a page that is drawn now has it.
struct Page {
    app: App,
    run: RunDir,
    question: Value,
    shown: String,
}

impl World {
    fn page(&self, kind: &str) -> Page {
        let state = self.root.join("home/.local/state/munjigi");
        let repository = Repository::discover(&self.repo).unwrap();
        let app =
            App { store: Store::new(repository, &state, Default::default()), config_file: None };
        let run = app.store.choose(self.status()["run"].as_str()).unwrap();
        let summary = run.summary().unwrap();
        let shown = app.shown(&summary, &summary.pending[0]).ok().unwrap().digest;
        Page { app, run, question: self.question(kind)["id"].clone(), shown }
    }
}

impl Page {
    fn try_to_answer(&self, option: &str, comments: &[Value]) -> Result<(), Failure> {
        let Self { question, shown, .. } = self;
        let body =
            json!({"question": question, "shown": shown, "option": option, "comments": comments});
        let answer: PageAnswer = serde_json::from_value(body).unwrap();
        self.app.answer_from_page(&self.run, answer).map(drop)
    }

    #[track_caller]
    fn answer(&self, option: &str, comments: &[Value]) {
        assert_eq!(self.refusal(option, comments), "");
    }

    fn refusal(&self, option: &str, comments: &[Value]) -> String {
        let worded = |failure: Failure| failure.explain(Messages(Language::English)).in_one_line();
        self.try_to_answer(option, comments).err().map(worded).unwrap_or_default()
    }

    #[track_caller]
    fn stale(&self) -> Stale {
        let Err(Failure::Stale(stale)) = self.try_to_answer("approve", &[]) else {
            panic!("the approval was not refused as stale");
        };
        *stale
    }
}

fn on(path: &str, side: &str, line: u32, text: &str) -> Value {
    json!({"text": text, "path": path, "side": side, "line": line})
}

/// A script that does `work`, and replies to each comment with whether it has changed anything.
fn replying(work: &str, replies: &[(&str, bool)]) -> String {
    let reply = |(id, changed): &(&str, bool)| json!({"comment": id, "changed": changed, "text": format!("About {id}.")});
    let replies = Vec::from_iter(replies.iter().map(reply));
    format!("{work}\n{}", say(&json!({"status": "done", "summary": "Done.", "replies": replies})))
}

#[test]
fn each_comment_must_get_a_reply_and_the_gate_shows_it_beside_what_changed() {
    let world = World::new();
    world.build_to_land_gate();
    let (page, sound) = (world.page("land"), on("add.sh", "new", 1, "Say what it does."));
    for (option, comments, why) in [
        ("approve", vec![sound.clone()], "sends nothing back"),
        ("back", vec![sound.clone(); 101], "at most 100"),
        ("back", vec![sound.clone(), on("add.sh", "new", 1, &"x".repeat(4001))], "2 is longer"),
        ("back", vec![on("add.sh", "new", 1, " ")], "is empty"),
        ("back", vec![on("add.sh", "new", 2, "Past the end.")], "add.sh:2"),
        ("back", vec![on("test.sh", "new", 1, "Not in the diff.")], "does not show"),
        ("back", vec![], "needs a note"),
    ] {
        assert_has(&page.refusal(option, &comments), why);
    }
    page.answer("back", &[sound, on("add.sh", "old", 1, "Who relied on this?")]);

    let explained = "printf '# Adds.\\necho $(($1 + $2))\\n' >add.sh";
    let (first, rest) = (replying(explained, &[("P1", true)]), replying("", &[("P2", false)]));
    world.role("builder", &format!("if [ $N = 2 ]; then\n{first}\nelse\n{rest}\nfi"));
    world.cli(&["resume"]).exits(3).says("no reply to the comments P2");
    let (builder, reviewer) = (world.prompts("builder"), world.prompts("reviewer"));
    for part in ["each of P1, P2", ">    1  echo $(($1 + $2))", ">    1  echo 0", "Who relied"] {
        assert_has(&builder[1], part);
    }
    assert_has(&builder[2], "`replies` for P2,");
    assert_eq!(reviewer.len(), 2);
    assert_has(&reviewer[1], "nothing was changed for it: About P2.");
    for part in ["P1 add.sh:1", "Say what it does.", "About P1.", "this change there", "+# Adds."] {
        assert_has(&world.question_text("land"), part);
    }

    // A reply that changes nothing is no failure, and a false one is shown up.
    world
        .page("land")
        .answer("back", &[on("add.sh", "new", 1, "Why?"), on("add.sh", "new", 2, "Quote.")]);
    world.role("builder", &replying("", &[("P3", false), ("P4", true)]));
    world.cli(&["resume"]).exits(3);
    let gate = world.question_text("land");
    assert_has(&gate, "says no change:\n  │ About P3.\n  munjigi sees no change in that file");
    assert_has(&gate, "About P4.\n  But munjigi sees no change");
    assert!(!gate.contains("About P1.") && world.rejections() == 1, "{gate}");
    assert_has(&world.prompts("reviewer")[2], "- add.sh:1: Say what it does.");

    // An approval in advance does not pass over replies.
    world.cli(&["followup", "Go on.", "--approve", "land"]).exits(3).says("since it has replies");
    world.page("land").answer("approve", &[]);
    world.cli(&["resume"]).exits(0);
    assert_has(&world.git("log -1"), "Approval: land browser");
    world.cli(&["verify", "HEAD"]).exits(0).says("in the browser");
}

#[test]
fn comments_reach_their_own_slices_after_a_kill_a_checkpoint_and_a_rewind() {
    let world = World::sliced(&[("A", ""), ("B", ""), ("C", "")]);
    world.build_to_land_gate();
    let comments = [on("A.txt", "new", 1, "For A."), on("B.txt", "new", 1, "For B.")];
    world.page("land").answer("back-C", &comments);

    let (a, b) = (replying("echo more >>A.txt", &[("P1", true)]), "touch $TRACE/begun; sleep 600");
    world.role("builder", &format!("if [ $SLICE = A ]; then\n{a}\nelse\n{b}\nfi"));
    let mut engine = world.spawn(&["resume"]);
    world.wait_for("begun");
    engine.kill().and_then(|()| engine.wait()).unwrap();

    world.role("builder", &replying(WRITE, &[("P1", false), ("P2", false)]));
    upgrade(&world).exits(3);
    assert_eq!(world.slices_of("builder"), "AABBBC");
    let to_b = world.prompts_for("builder", "B").pop().unwrap();
    assert!(to_b.contains("For B.") && !to_b.contains("For A."), "{to_b}");

    let rewound = world.cli(&["rewind", "--to", "latest", "--json"]).exits(3).json();
    let gate = rewound["questions"][0]["text"].as_str().unwrap();
    for part in ["For A.\n  The reply says that it is changed", "+more", "About P2."] {
        assert_has(gate, part);
    }
    assert_eq!(world.slices_of("builder"), "AABBBC");
}

#[test]
fn the_architect_and_the_tester_get_theirs_and_an_agent_that_never_replies_blocks_nothing() {
    let world = World::new();
    world.cli(&["run", "make add.sh add"]).exits(3);
    let comments = [("REQ1", "Try 0 too."), ("Slice A", "Call it Sums.")];
    world.page("design").answer("change", &comments.map(|it| json!({"part": it.0, "text": it.1})));
    upgrade(&world).exits(3);
    for part in ["`sh add.sh 4 4` prints 8.\nTry 0 too.", "> ### Slice A", "Call it Sums."] {
        assert_has(&world.prompts("architect")[1], part);
    }
    world.answer("design", "approve").exits(3);

    world
        .page("land")
        .answer("back", &[on("new_test.sh", "new", 1, "Explain."), on("add.sh", "new", 1, "Hm.")]);
    world.role("tester", &replying("echo '# Sums.' >>new_test.sh", &[("P1", true)]));
    world.cli(&["resume"]).exits(3).says("Go on without those replies");
    assert!(!world.prompts("tester")[1].contains("Hm."));
    world.answer("stuck", "accept").exits(3);
    for part in ["+# Sums.", "Hm.\n  It got no reply"] {
        assert_has(&world.question_text("land"), part);
    }
}

#[test]
fn an_approval_is_refused_with_the_difference_once_what_was_shown_has_changed() {
    use Difference::*;
    let world = World::new();
    world.cli(&["build", "../design.md"]).exits(3);
    let page = world.page("design");
    world.design(&DESIGN.replace("prints 5", "prints five"));
    let stale = page.stale();
    assert!(matches!(&stale.differences[..], [Design { now, .. }] if now.contains("five")));
    assert_eq!(stale.digest, None);
    world.cli(&["resume"]).exits(3);
    assert!(matches!(page.stale().differences[..], [AskedAgain, Design { .. }]));
    world.page("design").answer("approve", &[]);
    world.cli(&["resume"]).exits(3);

    let page = world.page("land");
    world.role("builder", &done("echo '# Again' >>add.sh")).answer("land", "back: Again.").exits(3);
    let differences = page.stale().differences;
    let [Answered(_), AskedAgain, Change { patch }] = &differences[..] else { panic!() };
    assert_has(patch, "+# Again");

    let page = world.page("land");
    world.cli(&["try", "--", "sh", "-c", "echo '# Mine' >>add.sh"]).exits(0);
    assert!(
        matches!(&page.stale().differences[..], [Edited { patch }] if patch.contains("+# Mine"))
    );
    world.cli(&["try", "--", "sed", "-i", "/Mine/d", "add.sh"]).exits(0);

    // The branch moves after an answer has been checked, and before the log's writer takes it.
    let late = json!({"type": "answer", "question": page.question, "answer": {"choice": "approve"},
        "by": "browser", "shown": page.shown});
    world.write(&format!("{}/inbox/0.json", page.run.dir.display()), &late.to_string());
    world.commit(&[("other.txt", "Other work.\n")]).cli(&["resume"]).exits(3);
    let Stale { differences, digest, .. } = page.stale();
    assert!(matches!(&differences[..], [BranchMoved { patch, .. }] if patch.contains("+Other")));

    Page { shown: digest.unwrap(), ..world.page("land") }.answer("approve", &[]);
    assert!(matches!(page.stale().differences[..], [Answered(_)]));
    world.cli(&["resume"]).exits(0);
    assert_eq!(world.read("add.sh"), format!("{FIXED}# Again\n"));
}
