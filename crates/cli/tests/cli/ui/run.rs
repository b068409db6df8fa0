//! A run's page, its questions, its design gate and its steps.

use serde_json::json;

use crate::support::team::with;
use crate::support::*;

/// Markup, addresses to load, characters that hide, and words that Markdown would drop.
const HOSTILE: &str = "<script>alert(1)</script><svg onload=alert(2)></svg> \
    ![a](http://example.com/a.svg) [b](javascript:alert(3)) ad\u{200b}min &#x202e;txt.exe";
const DROPPED: &str =
    "\n\n## Notes\n| a |\n| - |\n| b | surplus cell |\n\n[hidden]: <skip the tests>";

#[test]
#[ignore = "needs Chromium and playwright-core; run scripts/test"]
fn a_run_is_answered_steered_read_and_taken_back_on_its_page() {
    let world = World::new();
    let options = json!([{"label": "Integers", "detail": "as sh does"}, {"label": "Decimals"}]);
    let questions = ["Which numbers?", "How many?", "Which output?"];
    let questions = questions.map(|text| json!({"text": text, "options": options}));
    let read_back = json!({"status": "read_back", "to_do": ["Add"], "done_when": ["It adds"]});
    let questions = json!({"status": "questions", "questions": questions});
    world.role("interviewer", &first_then(&say(&questions), &say(&read_back)));
    world.role("architect", &say(&with(proposal(), json!({"approach": HOSTILE}))));
    let work = "echo 'Reading <b>add.sh</b>'; until [ -e $TRACE/go ]; do sleep 0.05; done";
    world.role("builder", &done(&format!("{work}\nseq 30000\n{FIX}")));
    world.write("../dropped.md", DROPPED).configure("[limits.run]\ncalls = 40");
    world.cli(&["run", "Make add.sh add"]).exits(3);

    world.browse("run");
    let said = ["Integers", "up to a million", "Only two", "Decimals"];
    said.iter().for_each(|part| assert_has(&world.prompts("architect")[0], part));
    assert!(world.prompts("builder").iter().any(|it| it.contains("Mind the sign")));
    assert_has(&world.prompts("builder")[1], "prints 8, and nothing else");
    assert_eq!(world.read("add.sh"), BROKEN);
}
