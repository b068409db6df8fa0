//! GitHub as people use it: bad moments, forks, aliases, and what cannot work.

use serde_json::json;

use crate::support::hub::http::Reply;
use crate::support::hub::issues::Issue;
use crate::support::hub::{Fault, Hub, PULL_REQUEST, VIEWER};
use crate::support::slices::WRITE;
use crate::support::team::submit;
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
        fault("POST /graphql", used_up.with("x-ratelimit-reset", "99999999999"), false),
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

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_change_goes_through_the_persons_fork_to_its_upstream() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    hub.state().users.clear();
    world.cli(&TO_PR).exits(2).says("you may not push to acme/app");

    // As after `gh repo fork`, and the upstream has moved on since.
    let fork = hub.fork(&world, VIEWER);
    world.git("commit -q --allow-empty -m Theirs && git push -q origin main");
    world.git(&format!("remote rename origin upstream && git remote add origin {fork}"));
    world.git("config branch.main.remote upstream");
    world
        .cli(&["build", "../design.md", "--to", "merge"])
        .exits(2)
        .says("may not merge in acme/app");
    world.cli(&["doctor"]).exits(0).says("pull requests go from dev/app to acme/app");

    world.git("config branch.main.remote origin");
    world.cli(&["run", "#12", "--to", "pr", "--approve", "design,land,push"]).exits(3);
    assert_has(&world.question_text("pull_request"), "at http://github.localhost/acme/app.git");
    world.answer("pull_request", "approve").exits(0).says(PULL_REQUEST);
    let head = hub.state().opened[0]["head"].as_str().unwrap().to_owned();
    world.git(&format!("-C ../fork.git rev-parse {}", head.strip_prefix("dev:").unwrap()));
    assert_eq!(world.git("-C ../remote.git branch"), "* main");

    world.git("config remote.origin.gh-resolved base");
    world.cli(&["run", "#12"]).exits(2).says("Could not resolve");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_strangers_issue_is_quoted_and_neither_its_run_nor_a_follow_up_is_approved_in_advance() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    hub.state().issues.get_mut(&12).unwrap().author = Some("mallory");
    world.cli(&["run", "#12", "--approve", "design,land"]).exits(3).says("text by mallory");
    assert_has(&world.prompts("interviewer")[0], "> add.sh prints 0.");
    world.answer("design", "approve").exits(3);
    world.answer("land", "approve").exits(0);

    world.role("builder", &done("echo '# Adds' >>add.sh"));
    let follow = ["followup", "Say what it does.", "--kind", "tweak", "--approve", "land"];
    world.cli(&follow).exits(3).says("text by mallory");
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_follow_up_reaches_a_strangers_fork_that_gh_has_checked_out() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    let fork = hub.fork(&world, "guest");
    world.git("switch -qc guest/main");
    world.commit(&[("add.sh", FIXED)]).git(&format!("push -q {fork} HEAD:main"));
    // What `gh pr checkout` writes for a branch that is named like the default one.
    for (key, value) in [("remote", &*fork), ("pushRemote", &fork), ("merge", "refs/heads/main")] {
        world.git(&format!("config branch.guest/main.{key} {value}"));
    }
    hub.state().add_pull("guest:main", "main", Issue::new("Add", ""));
    world.role("builder", &done("echo '# Adds' >>add.sh"));
    let follow = ["followup", "Explain it", "--pr", "7", "--kind", "tweak", "--to", "push"];
    let follow = [&follow[..], &["--approve", "land,push"]].concat();
    world.cli(&follow).exits(2).says("can allow edits by maintainers");

    hub.state().pulls.get_mut(&7).unwrap().maintainer_can_modify = true;
    world.cli(&follow).exits(0);
    assert_eq!(world.git("-C ../fork.git branch"), "* main");
    assert_has(&world.git("-C ../fork.git show main:add.sh"), "# Adds");
    assert_eq!(world.git("-C ../remote.git show main:add.sh"), BROKEN.trim_end());
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn what_cannot_work_is_found_before_anyone_is_paid() {
    let mut world = World::new();
    let hub = Hub::for_world(&mut world);
    let token = world.env.iter().position(|(name, _)| *name == "GH_TOKEN").unwrap();
    for bad in ["", "expired"] {
        let good = std::mem::replace(&mut world.env[token].1, bad.into());
        world.cli(&TO_PR).exits(2).says("gh auth login --hostname github.localhost");
        world.cli(&["doctor"]).exits(0).says("GitHub: gh is not logged in");
        world.env[token].1 = good;
    }
    hub.state().is_archived = true;
    world.cli(&TO_PR).exits(2).says("acme/app is archived");
    hub.state().is_archived = false;

    world.git("switch -qc topic");
    world.cli(&TO_PR).exits(2).says("acme/app has no branch `topic`");
    world.git("switch -q main && git commit -q --allow-empty -m Mine");
    world.cli(&["build", "../design.md", "--to", "merge"]).exits(2).says("push them first");
    world.git("remote set-url origin http://github.localhost/acme/gone.git");
    world.cli(&TO_PR).exits(2).says("no repository acme/gone");

    // The real ssh reads the settings, and a script stands for the server and for a locked key.
    let ssh = format!(
        "#!/bin/sh\n[ \"$1\" = -G ] && exec {} -F ../home/ssh \"$@\"\n\
        [ -e ../home/unlocked ] || {{ echo 'Permission denied (publickey).' >&2; exit 255; }}\n\
        for last; do :; done; last=${{last%% *}}; exec git ${{last#git-}} ../remote.git\n",
        which::which("ssh").unwrap().display()
    );
    world.write("../home/ssh", "Host github.com-work\nHostName github.localhost\n");
    world.write("../bin/ssh", &ssh).sh("chmod +x ../bin/ssh");
    world.git("remote set-url origin git@github.com-work:acme/old.git");
    world.cli(&TO_PR).exits(2).says("`ssh-add`").says("Permission denied (publickey)");
    assert_eq!(world.calls("builder"), 0);

    world.write("../home/unlocked", "");
    let ran = world.cli(&TO_PR).exits(0).says("acme/old is now called acme/app");
    ran.says("will also hold 1 commit of yours").says(PULL_REQUEST);
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn a_teams_cutpoint_is_tried_before_anything_is_built() {
    let mut world = World::sliced(&[("A", "**Cutpoint**: pr")]);
    world.crew(&[]).commit(&[("add.sh", FIXED)]).role("builder", &submit(WRITE, json!({})));
    let hub = Hub::for_world(&mut world);
    hub.state().users.clear();
    let build = ["build", "../design.md", "--tier", "team", "--approve", "design,land,push,pr"];
    world.cli(&build).exits(3).says("you may not push to acme/app");
    assert_eq!(world.calls("builder"), 0);

    world.git(&format!("remote add mine {}", hub.fork(&world, VIEWER)));
    world.answer("undeliverable", "retry").exits(0).says(PULL_REQUEST);
    assert_has(&hub.state().pulls[&7].head, "dev:munjigi/");
}
