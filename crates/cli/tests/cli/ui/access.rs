//! Nobody else gets in.

use std::fs;
use std::net::TcpStream;
use std::os::unix::fs::MetadataExt;

use serde_json::json;

use super::client::{Response, between};
use crate::support::*;

#[test]
fn by_default_only_loopback_is_served_and_only_the_person_may_start_it() {
    let world = World::new();
    let ui = world.ui();
    let port = ui.host.strip_prefix("127.0.0.1:").unwrap();
    assert!(TcpStream::connect(format!("127.0.0.2:{port}")).is_err());
    world.cli(&["ui", "--port", port, "--no-open"]).exits(2).says("press Enter in its terminal");

    let mut agent = world.program(BINARY);
    let refused = Ran::of(agent.args(["ui", "--port", "0"]).env("MUNJIGI_STEP", "build/A/1"));
    assert!(refused.exits(2).out.is_empty());
}

#[test]
fn every_request_for_data_needs_the_secret_and_gets_only_what_a_run_recorded() {
    let world = World::new();
    world.build_to_land_gate();
    world.write("../home/private.txt", "private words");
    let ui = world.ui();
    let (run, name) = (ui.first_run(), world.status()["run"].as_str().unwrap().to_owned());
    let code = ui.link.split_once('#').unwrap().1;
    let cookie = format!("Cookie: secret={}", ui.secret);
    let wrong = [format!("Authorization: Bearer {code}"), format!("{}x", ui.bearer()), cookie];
    let actions = ["answer", "say", "stop", "resume", "abort", "rewind", "undo"];
    let posts = actions.map(|action| format!("POST {run}/{action}"));
    let gets =
        ["/api/", "/api/events", "/api/link", "/api/new", &run].map(|it| format!("GET {it}"));
    let approval = world.page_answer("approve").to_string();
    for line in posts.iter().chain(&gets) {
        for header in &wrong {
            ui.send(line, &[header], &approval).is(401).says("needs a new link");
        }
    }
    ui.send(&format!("GET /api/?secret={}", ui.secret), &[], "").is(401);
    assert_eq!(world.status()["state"], "waiting");

    // The shell is the same at every address, whether or not there is such a run.
    let shell = ui.send("GET /", &[], "").is(200).body;
    assert!(!shell.contains(&name));
    for path in [&run["/api".len()..], "/../home/private.txt", "/add.sh", "/.git/config"] {
        assert_eq!(ui.send(&format!("GET {path}"), &[], "").body, shell);
    }
    let (repository, _) = run.rsplit_once('/').unwrap();
    let as_path = world.repo.display().to_string().replace('/', "%2F").replace(' ', "%20");
    ui.get("/assets/x/..%2F..%2Fhome%2Fprivate.txt").is(404);
    for path in [
        format!("{repository}/..%2Fruns%2F{name}"),
        format!("{repository}/{}", &name[..4]),
        format!("/api/runs/{as_path}/{name}"),
    ] {
        ui.post(&format!("{path}/abort"), &json!({})).is(404).says("no such page");
    }
    let elsewhere = json!({"repository": world.repo, "kind": "fix", "request": "add"});
    ui.post("/api/new", &elsewhere).is(404);
}

#[test]
fn a_link_works_once_and_its_second_use_shuts_out_the_first_and_whom_that_let_in() {
    let world = World::new();
    let ui = world.ui();
    let new_link = || between(&ui.get("/api/link").body, "whole\">", "<").to_owned();
    let bearer_of = |link: &str| {
        let keys = ui.enter(link).is(200).json();
        format!("Authorization: Bearer {}", keys["secret"].as_str().unwrap())
    };
    let (first, unused) = (new_link(), new_link());
    let phone = bearer_of(&first);
    ui.enter(&first).is(401).says("used twice");
    ui.send("GET /api/", &[&phone], "").is(401);
    assert_has(&world.read("../ui.err"), "used twice");

    // The browser that is in may open its own link again.
    let own = json!({"code": ui.link.split_once('#').unwrap().1});
    assert!(ui.post("/enter", &own).is(200).json().is_null());
    let tablet = bearer_of(&new_link());
    let events = ui.begin("GET /api/events", &[&tablet], "");
    events.peek(&mut [0]).unwrap();
    ui.enter(&ui.link).is(401).says("used twice");
    ui.get("/api/").is(401);
    ui.send("GET /api/", &[&tablet], "").is(401);
    ui.enter(&unused).is(401);
    Response::of(events).is(200);
}

#[test]
fn who_reads_the_openers_link_first_cannot_act_before_the_browser_shuts_them_out() {
    let world = World::new();
    world.build_to_land_gate();
    let opened = world.root.join("trace/opened");
    let record = format!("echo \"$1\" >'{0}.new'; mv '{0}.new' '{0}'", opened.display());
    world.script("../bin/xdg-open", &record).sh("cp ../bin/xdg-open ../bin/open");
    let approval = world.page_answer("approve").to_string();
    let mut thief = world.serve(&[]);
    world.wait_for("opened");
    let link = world.read("../trace/opened").trim().to_owned();
    assert_ne!(link, thief.link);
    thief.link = link;
    let thief = thief.entered();
    let line = format!("POST {}/answer", thief.first_run());
    let answer = thief.begin(&line, &[&thief.bearer()], &approval);
    thief.get("/api/").is(200);
    thief.enter(&thief.link).is(401).says("used twice");
    Response::of(answer).is(401);
    assert_eq!(world.status()["state"], "waiting");

    // No browser comes after an opener that has failed.
    world.script("../bin/xdg-open", &format!("{record}; exit 3"));
    world.sh("cp ../bin/xdg-open ../bin/open");
    let ui = world.serve(&[]);
    wait_until("the note", || world.read("../ui.err").contains("No browser could be opened"));
    ui.enter(world.read("../trace/opened").trim()).is(401);
}

#[test]
fn host_and_origin_are_checked_and_no_reply_allows_cors_or_sets_a_cookie() {
    let world = World::new();
    let ui = world.ui();
    let with = |headers: &[&str]| ui.send("GET /api/", &[&[&*ui.bearer()], headers].concat(), "");
    for host in ["evil.example", "localhost.evil.example", "127.0.0.1.example", "x@localhost", ""] {
        with(&[&format!("Host: {host}")]).is(403).says("--listen");
        ui.send("GET /", &[&format!("Host: {host}")], "").is(403);
    }
    // Through an SSH tunnel, and through Tailscale.
    with(&["Host: localhost:9000", "Origin: http://localhost:9000"]).is(200);
    with(&["Host: [::1]:9000"]).is(200);
    with(&["Host: box.tail1.ts.net", "Origin: https://box.tail1.ts.net"]).is(200);
    for origin in ["http://evil.example", "http://127.0.0.1:1", "null"] {
        with(&[&format!("Origin: {origin}")]).is(403).says("another site");
    }
    with(&["Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: empty"]).is(403);
    ui.send("GET /", &["Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"], "").is(200);

    let asks = ["Origin: http://127.0.0.1:1", "Access-Control-Request-Method: POST"];
    let entry = ui.enter(between(&ui.get("/api/link").body, "whole\">", "<")).is(200);
    let preflight = ui.send("OPTIONS /api/new", &asks, "").is(403);
    for Response { head, .. } in [preflight, entry, with(&[]), ui.send("GET /", &[], "")] {
        assert!(!head.contains("access-control") && !head.contains("set-cookie"), "{head}");
        let policy = between(&head, "content-security-policy: ", "\r");
        assert!(policy.starts_with("default-src 'none'; script-src 'self';"), "{policy}");
        assert!(policy.ends_with("frame-ancestors 'none'") && !policy.contains("unsafe"));
        assert_has(&head, "cache-control: no-store");
    }

    // A browser that asks this has another program's service worker on this port.
    let update = ui.send("GET /worker.js", &["Service-Worker: script"], "").is(403);
    assert_has(&update.head, "clear-site-data: \"storage\"");
    ui.get("/api/").is(401);
    assert_has(&world.read("../ui.err"), "service worker");
}

#[test]
#[cfg(target_os = "linux")]
fn a_builder_that_knows_the_port_cannot_answer_its_own_gate() {
    let world = World::new();
    world.build_to_land_gate();
    let (ui, first) = (world.ui(), world.status()["run"].as_str().unwrap().to_owned());
    let (gate, unused) = (ui.first_run(), between(&ui.get("/api/link").body, "#", "<").to_owned());
    for profile in [".config/chromium", ".mozilla", ".var/app/com.brave.Browser"] {
        world.write(&format!("../home/{profile}/storage"), &ui.secret);
    }
    let (server, port) = (ui.process.id(), ui.host.rsplit(':').next().unwrap());
    world.write("../trace/approval", &world.page_answer("approve").to_string());
    world.write("../trace/intruder.sh", include_str!("intruder.sh"));
    let intrude =
        format!("bash $TRACE/intruder.sh {server} {port} {gate}/answer >$TRACE/seen 2>&1");
    world.role("builder", &done(&format!("{intrude}\n{FIX}\ntouch $TRACE/tried")));
    let repository = gate.split('/').nth(3).unwrap();
    let work = json!({"repository": repository, "kind": "fix", "request": "again"});
    ui.post("/api/new", &work).is(200);
    world.wait_for("tried");

    let seen = world.read("../trace/seen");
    assert_has(&seen, "the port is open\n");
    assert_has(&seen, "memory is closed\n");
    let replies = Vec::from_iter(seen.lines().filter(|line| line.starts_with("HTTP/")));
    assert!(replies.len() > 2 && replies.iter().all(|it| it.contains(" 401 ")), "{seen}");
    assert_eq!(world.cli(&["status", &first, "--json"]).json()["state"], "waiting");
    world.assert_nothing_landed();

    // Nor is either in anything else that a process without a sandbox could read.
    let gathered = world.read("../trace/gathered");
    assert_has(&gathered, "--detached");
    assert!(!gathered.contains(&ui.secret) && !gathered.contains(&unused));
    let search = format!("grep -rlF -D skip -e {} -e {unused} .. | grep -v /storage", ui.secret);
    assert_eq!(world.sh(&format!("{search} || true")), "");
    assert_eq!(fs::metadata(format!("/proc/{server}/mem")).unwrap().uid(), 0);
    wait_until("the second gate", || !ui.get("/api/").body.contains("id=\"running\""));
}

#[test]
#[ignore = "needs Chromium and playwright-core; run scripts/test"]
fn a_development_server_on_this_host_gets_nothing_from_the_browser() {
    World::new().browse("neighbour");
}
