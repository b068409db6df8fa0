//! GitHub as people use it: bad moments, forks, aliases, and what cannot work.

use crate::support::hub::http::Reply;
use crate::support::hub::{Fault, Hub};
use crate::support::*;

const TO_PR: [&str; 6] =
    ["build", "../design.md", "--to", "pr", "--approve", "design,land,push,pr"];

#[test]
#[ignore = "needs gh; run scripts/test"]
fn rate_limits_outages_and_forced_colours_change_nothing_and_repeat_nothing() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    world.env.extend([("CLICOLOR_FORCE", "1".into()), ("GH_FORCE_TTY", "80".into())]);
    let fault = |request, reply, is_carried_out| Fault { request, reply, is_carried_out };
    let limit = |message| Reply::error(403, message);
    let used_up = limit("API rate limit exceeded").with("x-ratelimit-remaining", "0");
    hub.state().faults = vec![
        fault("GET issues/12", used_up.with("x-ratelimit-reset", "99999999999"), false),
        fault("GET pulls", Reply::text(503, "<html>"), false),
        fault("POST pulls", limit("A secondary rate limit").with("retry-after", "1"), false),
        fault("POST pulls", Reply::error(502, "Server Error"), true),
    ];
    world.cli(&["run", "#12"]).exits(2).says("rate limit is used up");
    world.cli(&TO_PR).exits(0).says("/pull/7");
    let state = hub.state();
    let posts = state.requests.iter().filter(|it| *it == "POST pulls").count();
    assert_eq!((state.faults.len(), posts, state.opened.len()), (0, 2, 1));
}
