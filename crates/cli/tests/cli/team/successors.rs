//! A builder that takes over from one that crashed.

use serde_json::json;

use super::building::{TEAM_BUILD, world};
use crate::support::team::submit;
use crate::support::*;

#[test]
fn what_a_builder_left_is_shown_as_unreviewed_whether_it_or_munjigi_crashed() {
    let world = world();
    let script = format!(
        "case $N in
            1) echo '# One' >add.sh; exit 1;;
            2) echo '# Two' >>add.sh; touch $TRACE/begun; sleep 600;;
            *) {};;
        esac",
        submit("echo 'echo $(($1 + $2))' >>add.sh", json!({}))
    );
    let mut engine = world.role("builder", &script).spawn(&TEAM_BUILD);
    world.wait_for("begun");
    engine.kill().and_then(|()| engine.wait()).unwrap();
    world.cli(&["resume"]).exits(0);

    let told = world.prompts("builder");
    assert!(!told[0].contains("unreviewed") && !told[1].contains("was cut short"));
    assert_has(&told[1], "+# One\n</unreviewed-work>");
    assert_has(&told[2], "was cut short, and whatever it wrote is still in the folder");
    assert_has(&world.prompts("reviewer")[0], "+# One\n+# Two\n");
}
