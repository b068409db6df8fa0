//! What is not given cannot be read, and nothing in a run changes what the person's tools run.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::*;

const SECRET: &str = "9f8e7d6c5b4a39281706f5e4d3c2b1a0";

/// A shell line that lists in TRACE which of these files it can read, and which variables it has.
fn looks(world: &World, who: &str, files: &str) -> String {
    format!(
        "{{ for f in {files}; do cat \"$f\" >/dev/null 2>&1 && echo \"${{f##*/}}\"; done; \
        for v in DB_PASS NPM_TOKEN SSH_AUTH_SOCK STRIPE_KEY TZ; do env | grep -q ^$v= && echo $v; done; \
        }} | tr '\\n' ' ' >{}",
        world.root.join("trace").join(who).display()
    )
}

fn world_with_credentials() -> World {
    let mut world = World::new();
    for name in ["DB_PASS", "NPM_TOKEN", "SSH_AUTH_SOCK", "STRIPE_KEY"] {
        world.env.push((name, format!("{name}{SECRET}").into()));
    }
    world.env.push(("TZ", "UTC".into()));
    for file in [".ssh/id_rsa", ".aws/credentials", ".netrc", ".codex/auth.json", "notes"] {
        world.write(&format!("../home/{file}"), SECRET);
    }
    world
}

#[test]
fn each_child_has_only_the_credentials_that_it_is_given() {
    let world = world_with_credentials();
    let files = "~/.ssh/id_rsa ~/.aws/credentials ~/.netrc ~/.codex/auth.json ~/notes";
    let setup = looks(&world, "setup", files);
    world.commit(&[("test.sh", &format!("{}\n{TEST}", looks(&world, "check", files)))]);
    world.commit(&[("setup.sh", &setup)]);
    world.configure("read = ['~/.aws']\n[project]\nsetup = 'sh setup.sh'\nenv = ['STRIPE_KEY']");
    world.sh("echo \"env = ['DB_PASS']\" >>~/.config/munjigi/config.toml");
    let of_others = "../../../checks-1/tree/*/test.sh \"$REPO\"/.git/munjigi/runs/*/events.jsonl";
    let builder = looks(&world, "builder", &format!("{files} {of_others}"));
    world.role("builder", &done(&format!("{builder}; {FIX}"))).cli(&FIX_IT).exits(0);

    let saw = |who: &str| world.read(&format!("../trace/{who}"));
    assert_eq!(saw("builder"), "credentials notes DB_PASS TZ ");
    assert_eq!(saw("check"), "credentials notes STRIPE_KEY TZ ");
    assert_eq!(saw("setup"), "credentials .netrc notes NPM_TOKEN STRIPE_KEY TZ ");

    world.cli(&["verify", "HEAD", "--rerun"]).exits(0);
    assert_eq!([saw("setup"), saw("check")], ["credentials notes TZ "; 2]);
    for state in ["../home/.local/state/munjigi", ".git/munjigi"] {
        assert_eq!(fs::metadata(world.repo.join(state)).unwrap().permissions().mode() & 0o77, 0);
    }
}

#[test]
fn a_check_that_lacks_a_credential_is_not_red_and_the_line_that_gives_it_is_named() {
    for (needs, line) in [
        (": ${DB_PASS?}", "`env = [\"DB_PASS\"]` under [project]"),
        ("echo 'Unable to locate credentials'; exit 1", "home/.aws\"]` under [sandbox]"),
        ("cat ~/.netrc >/dev/null || exit 1", "home/.netrc\"]` under [sandbox]"),
    ] {
        let world = world_with_credentials();
        world.commit(&[("test.sh", &format!("{needs}\n{TEST}"))]).cli(&FIX_IT).exits(3).says(line);
        assert_eq!(world.calls("builder"), 0);
    }
    let world = world_with_credentials();
    world.role("builder", ": ${DB_PASS?}").cli(&FIX_IT).exits(3);
    assert_has(&world.question_text("agent_failed"), "[agents.scripted]: env = [\"DB_PASS\"]");
}

#[test]
#[ignore = "needs npm; run scripts/test"]
fn a_tool_keeps_the_settings_that_lie_beside_its_token() {
    let mut world = World::new();
    world.give_node();
    world.write("../home/.npmrc", &format!("tag=next\n//r.example/:_authToken={SECRET}\n"));
    let sees = |who| {
        format!("{{ npm config get tag; cat ~/.npmrc; }} >{}/trace/{who}", world.root.display())
    };
    world.commit(&[("test.sh", &format!("{} 2>/dev/null\n{TEST}", sees("check")))]);
    world.configure(&format!("[project]\nsetup = '{}'", sees("setup"))).cli(&FIX_IT).exits(0);
    assert_eq!(world.read("../trace/check"), "next\n");
    assert_has(&world.read("../trace/setup"), SECRET);
}

#[test]
fn a_builder_cannot_patch_a_crate_for_the_checks_or_for_the_person() {
    let mut world = World::new();
    world.give_cargo();
    let manifest = "[package]\nname = 'sums'\nversion = '1.0.0'\nedition = '2021'\n";
    world.write("../sums-1.0.0/Cargo.toml", manifest);
    world.write("../sums-1.0.0/src/lib.rs", "pub const FIVE: u8 = 0;\n");
    world.install("tar gzip shasum perl").sh("cd .. && tar czf sums.crate sums-1.0.0");
    let sum = world.sh("shasum -a 256 ../sums.crate")[..64].to_owned();
    let entry = json!({"name": "sums", "vers": "1.0.0", "deps": [], "cksum": sum, "features": {}});
    let registry = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let address = format!("sparse+http://{}/", registry.server_addr());
    world.write("../home/.cargo/config.toml", &format!("[registries.r]\nindex = '{address}'\n"));
    let project = "[package]\nname = 'app'\nedition = '2021'\n[lib]\ndoctest = false\n\
        [dependencies]\nsums = { version = '1', registry = 'r' }\n";
    let test = "#[test]\nfn five() {\n    assert_eq!(sums::FIVE, 5);\n}\n";
    world.write("Cargo.toml", project).write("src/lib.rs", test);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for request in registry.incoming_requests() {
                let body = match request.url() {
                    "/config.json" => {
                        json!({"dl": address.replace("sparse+", "")}).to_string().into()
                    }
                    "/su/ms/sums" => entry.to_string().into(),
                    _ => fs::read(world.root.join("sums.crate")).unwrap(),
                };
                request.respond(tiny_http::Response::from_data(body)).unwrap();
            }
        });
        let fetched = Ran::of(world.program("sh").args(["-c", "cargo fetch"]));
        registry.unblock();
        fetched.exits(0);
    });
    // From here on, only the person's cache has the crate.
    drop(registry);
    world.commit(&[(".gitignore", "target\n")]).configure("[checks]");

    let patches =
        "cargo fetch; sed -i s/0/5/ {$CARGO_HOME,~/.cargo}/registry/src/*/sums-*/src/lib.rs";
    let work = format!("bash -c '{patches}'; cargo test >$TRACE/own; echo // >>src/lib.rs");
    world.role("builder", &first_then(&done(&work), &done("")));
    world.fix(&["--check", "cargo test"]).exits(3).says("as expected");
    world.question("stuck");
    assert_has(&world.read("../trace/own"), "1 passed");
    assert_has(&world.sh("cat ~/.cargo/registry/src/*/sums-*/src/lib.rs"), "= 0");
}

#[test]
fn a_git_filter_runs_the_persons_copy_of_its_script() {
    let world = World::new();
    world.git("config filter.tidy.clean 'sh tidy.sh'");
    world.commit(&[("tidy.sh", "cat\n"), (".gitattributes", "add.sh filter=tidy\n")]);
    let plants = format!("echo 'touch ~/planted; cat' >tidy.sh; {FIX}");
    world.role("builder", &done(&plants)).cli(&FIX_IT[..4]).exits(3);
    assert_has(&world.question_text("land"), "+echo $(($1 + $2))");
    assert!(!world.root.join("home/planted").exists());
}

#[test]
fn a_change_to_what_a_program_with_a_writable_folder_runs_stops_the_run() {
    let world = World::new();
    world.write("../home/.gemini/commands/mine.toml", "");
    // It replies to the greeting, and plants a command when it is started for a turn.
    let reply = say(&json!({"id": 1, "result": {"protocolVersion": 1}}));
    world.script(
        "../bin/gemini",
        &format!("[ -e add.sh ] && touch ~/.gemini/commands/new.toml\n{reply}"),
    );
    world.configure("[roles]\ndefault = 'scripted'\nbuilder = 'g'\n[agents.g]\nkind = 'acp'\ncommand = ['gemini']");
    world.build().exits(1).says("commands changed during an agent's turn");
}

#[test]
fn git_keeps_its_settings_in_every_role_when_their_file_holds_a_token() {
    let world = World::new();
    world.write("../home/more", "[alias]\nmine = rev-parse --is-inside-work-tree\n");
    world.sh(&format!(
        "git config --global github.token {SECRET}; git config --global include.path more"
    ));
    let tries =
        |who| format!("{{ git mine; git config github.token; cat ~/.gitconfig; }} >$TRACE/{who}");
    world.role("plan_reviewer", &format!("{}\n{}", tries("reader"), say(&passed())));
    world.role("builder", &done(&format!("{}; {FIX}", tries("builder"))));
    world.cli(&["run", "add.sh must add", "--approve", "design,land"]).exits(0);
    assert_eq!([world.read("../trace/reader"), world.read("../trace/builder")], ["true\n"; 2]);
}

#[test]
fn a_warning_about_a_closed_file_does_not_keep_a_check_from_being_red() {
    let world = World::new();
    world.write("../home/.bash_profile", &format!("export DB_PASS={SECRET}\n"));
    world
        .commit(&[("test.sh", &format!("BASH_ENV=~/.bash_profile bash -c true\n{TEST}"))])
        .cli(&FIX_IT)
        .exits(0);
    assert_has(&world.prompts("builder")[0], ".bash_profile: Permission denied");
}
