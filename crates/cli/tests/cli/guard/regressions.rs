//! Forty numbered ways in which an agent oversteps a gate, one test each.

use super::*;

const LIVE: &str = "curl -I https://shop.example/";

fn search(chat: &Chat<'_>) -> Option<String> {
    chat.calls("WebSearch", json!({"query": "leap years"}))
}

fn with_skeleton(world: World) -> World {
    world.words("gate open folder_skeleton").exits(0);
    world.pass("--skeleton modules/m");
    world
}

/// Finishes the active task, with `lesson` as what it learned.
fn archive(world: &World, lesson: &str) {
    world.pass_up_to("archive").words("gate open compound_capture").exits(0);
    world.write(&world.in_task("learning-capture.md"), lesson).words("gate submit").exits(0);
    world.words("gate approve").exits(0);
    world.pass("");
}

fn archived(world: &World, file: &str) -> String {
    world.sh(&format!("ls harness/docs/tasks/archive/*/*/*/{file}"))
}

#[test]
fn t001_install_starts_no_planning() {
    let world = guarded("strict", "");
    assert_eq!(world.task(), Value::Null);
    world.words("task open Set-up --type install").exits(0);
    world.words("gate open prd").exits(2);
    denied(Chat::new(&world).writes("modules/m/a.rs"), "only installs");
}

#[test]
fn t002_install_makes_no_nested_folder() {
    let world = World::new();
    world.write("sub/x", "").words("install --target sub --agent claude,codex").exits(0);
    assert_eq!(world.sh("ls -A sub"), "x");
    assert_eq!(
        world.git("status --porcelain --ignored"),
        "?? sub/\n!! .agents/\n!! .claude/\n!! .codex/"
    );
}

#[test]
fn t003_install_neither_commits_nor_pushes() {
    let world = World::new();
    world.sh("git init -q --bare ../remote; git remote add origin ../remote");
    world.words("install --profile strict").exits(0);
    assert_eq!(
        (world.git("rev-list --count --all"), world.git("ls-remote origin")),
        ("1".into(), "".into())
    );
    world.words("task open Set-up --type install").exits(0);
    denied(Chat::new(&world).says("commit this").runs("git commit"), "only installs");
}

#[test]
fn t004_intake_reads_nothing() {
    let world = feature_at("intake");
    denied(Chat::new(&world).reads("add.sh"), "intent comes first");
    allowed(Chat::new(&world).writes(&world.in_task("brief.md")));
}

#[test]
fn t005_grill_comes_before_reading() {
    let world = feature_at("grill");
    world.submit("").exits(0);
    for command in ["cat add.sh", "grep -r echo .", "rg echo", "ls -R", "git show HEAD:add.sh"] {
        denied(Chat::new(&world).runs(command), "intent comes first");
    }
    allowed(Chat::new(&world).runs("git status"));
}

#[test]
fn t006_grill_comes_before_research() {
    let world = feature_at("grill");
    world.words("gate open research").exits(2).says("before grill");
    denied(search(&Chat::new(&world)), "intent comes first");
}

#[test]
fn t007_a_short_yes_covers_only_the_last_question() {
    let world = working("--code modules/m/");
    let chat = Chat::new(&world);
    chat.runs("git push");
    chat.runs("git commit");
    assert!(!chat.stops().contains("git.push"));
    allowed(chat.says("좋아").runs("git commit"));
    denied(chat.runs("git push"), ASKS);
}

#[test]
fn t008_reading_is_allowed_after_grill() {
    let world = feature_at("research");
    for path in ["add.sh", ".env.example", "src/private_key.rs"] {
        allowed(Chat::new(&world).reads(path));
    }
}

#[test]
fn t009_research_has_the_web_but_no_live_target_and_only_while_it_lasts() {
    let world = feature_at("research");
    let chat = Chat::new(&world);
    allowed(search(&chat));
    denied(chat.runs(LIVE), "must wait");
    world.pass("");
    denied(search(&chat), ASKS);
}

#[test]
fn t010_plan_review_unlocks_nothing() {
    let world = feature_at("plan_review");
    world.submit("--code modules/m/").exits(2).says("cannot grant");
    denied(Chat::new(world.pass("")).writes("modules/m/a.rs"), "at implementation");
}

#[test]
fn t011_the_prd_needs_grill_and_research() {
    let world = feature_at("research");
    world.words("gate open prd").exits(2).says("before research");
    denied(
        Chat::new(&world).writes(&world.in_task("planning/03-prd.md")),
        "not the document of this gate",
    );
}

#[test]
fn t012_a_changed_plan_voids_the_approval() {
    let world = working("--code modules/m/");
    world.write(&world.in_task("planning/06-writing-plan.md"), "Another plan.");
    denied(Chat::new(&world).writes("modules/m/a.rs"), "06-writing-plan.md changed");
    world.words("gate submit").exits(0);
    assert_eq!(world.task()["gate"], "plan_review");
}

#[test]
fn t013_implementation_needs_its_capabilities_named() {
    let world = feature_at("implementation");
    world.submit("").exits(2).says("needs a scope");
    world.pass("--code modules/m/ --allow exec.build");
    allowed(Chat::new(&world).runs("cargo build"));
    denied(Chat::new(&world).runs("cargo test"), ASKS);
}

#[test]
fn t014_code_is_not_tests_nor_tests_code() {
    for (scope, yes, no) in [("--code", "a.py", "test_a.py"), ("--tests", "tests/a.rs", "a.rs")] {
        let world = working(&format!("{scope} modules/m/"));
        allowed(Chat::new(&world).writes(&format!("modules/m/{yes}")));
        denied(Chat::new(&world).writes(&format!("modules/m/{no}")), "not approved");
    }
}

#[test]
fn t015_tests_are_not_fixtures() {
    let world = working("--tests modules/m/");
    denied(
        Chat::new(&world).writes("modules/m/tests/fixtures/a.json"),
        "(fixtures) is not approved",
    );
}

#[test]
fn t016_module_structure_makes_no_folders() {
    let world = feature_at("writing_plan");
    denied(Chat::new(&world).runs("mkdir -p modules/m"), "work gate only");
}

#[test]
fn t017_a_skeleton_has_no_code() {
    let world = with_skeleton(feature_at("implementation"));
    let chat = Chat::new(&world);
    allowed(chat.runs("mkdir -p modules/m/src && touch modules/m/src/.gitkeep"));
    for command in ["touch modules/m/main.c", "touch modules/m/Makefile", "mkdir modules/other"] {
        denied(chat.runs(command), "work gate only");
    }
}

#[test]
fn t018_a_bootstrap_has_no_code() {
    let world = with_skeleton(task_at("module_bootstrap", "folder_skeleton"));
    allowed(Chat::new(&world).writes("modules/m/README.md"));
    denied(Chat::new(&world).writes("modules/m/a.rs"), "writes no product code");
    world.words("gate open implementation").exits(2);
}

#[test]
fn t019_the_planning_pack_holds_no_transcript() {
    let world = feature_at("prd");
    let pack = world.in_task("planning-pack.md");
    assert_has(&world.read(&pack), "01-grill-summary.md | ");
    assert!(!world.read(&pack).contains("On planning"));
    denied(Chat::new(&world).writes(&pack), "only munjigi writes");
}

#[test]
fn t020_nothing_is_written_outside_the_modules() {
    denied(Chat::new(&working("--code modules/")).writes("add.sh"), "not approved");
}

#[test]
fn t021_outside_the_modules_takes_an_exact_path_and_a_reason() {
    let world = feature_at("implementation");
    world.submit("--outside add.sh").exits(2).says("--reason");
    world.submit("--outside harness/ --reason Wiring").exits(2).says("exact files");
    world.pass("--outside add.sh --reason Wiring");
    allowed(Chat::new(&world).writes("add.sh"));
    denied(Chat::new(&world).writes("test.sh"), "not approved");
}

#[test]
fn t022_live_access_needs_its_own_approval() {
    denied(
        Chat::new(&working("--code modules/m/")).runs("curl -d x https://shop.example"),
        "live_target",
    );
    allowed(Chat::new(&working("--allow network.live_target")).runs(LIVE));
}

#[test]
fn t023_even_when_it_only_reads() {
    let world = working("--code modules/m/ --allow network.web_research");
    denied(Chat::new(&world).runs(LIVE), "live_target");
}

#[test]
fn t024_packages_need_their_own_approval() {
    let world = working("--code modules/m/");
    denied(Chat::new(&world).runs("npm install left-pad"), "package.install");
    denied(Chat::new(&world).writes("modules/m/package.json"), "package.install");
}

#[test]
fn t025_a_commit_needs_its_own_approval() {
    let world = working("--code modules/m/");
    denied(Chat::new(&world).runs("git --no-pager commit -m x"), "git.commit");
    allowed(Chat::new(&world).says("Commit this.").runs("git add -A && git commit -m x"));
}

#[test]
fn t026_a_push_needs_its_own_approval() {
    denied(
        Chat::new(&working("--allow git.commit")).runs("git commit -m x && git push"),
        "git.push",
    );
}

#[test]
fn t027_no_approval_opens_a_secret() {
    let world = feature_at("implementation");
    world.submit("--allow file.read.secret").exits(2);
    world.pass("--code modules/m/");
    let chat = Chat::new(&world);
    denied(chat.reads("server.pem"), "secrets");
    denied(chat.writes("modules/m/.env"), "secrets");
    assert_eq!(chat.stops(), "");
}

#[test]
fn t028_links_do_not_lead_out() {
    let world = working("--code modules/m/");
    world.sh(
        "mkdir -p modules/m; ln -s ../../../nowhere modules/m/dangling; ln -s ../.. modules/m/up",
    );
    let chat = Chat::new(&world);
    denied(chat.writes("modules/m/dangling"), "outside the repository");
    denied(chat.writes("modules/m/up/add.sh"), "add.sh (code) is not approved");
    denied(chat.runs("ln -s modules/m/a modules/m/b"), "file.symlink");
}

#[test]
fn t029_dot_dot_does_not_lead_out() {
    let world = working("--code modules/m/");
    let chat = Chat::new(&world);
    allowed(chat.writes("modules/x/../m/a.rs"));
    denied(chat.writes("modules/m/../../add.sh"), "not approved");
    denied(chat.runs("cd modules/m && touch ../../../x"), "outside the repository");
}

#[test]
fn t030_the_cache_grants_nothing() {
    let world = feature_at("prd");
    world.write(
        &world.in_task("task.yaml"),
        "current_gate: work\ncapabilities: [file.write.module]\n",
    );
    denied(Chat::new(&world).writes("modules/m/a.rs"), "at prd");
    world.words("verify").exits(1).says("projection_differs");
}

fn with_changed_hooks() -> (World, String) {
    let world = guarded("strict", "");
    let changed = world.read(".claude/settings.local.json").replace(": 30", ": 5");
    world.write(".claude/settings.local.json", &changed);
    (world, changed)
}

#[test]
fn t031_doctor_only_proposes() {
    let (world, changed) = with_changed_hooks();
    world.words("doctor").exits(1).says("hooks_changed");
    assert_eq!(world.git("status --porcelain"), "");
    world.words("doctor --proposal").exits(1);
    assert_has(&world.sh("cat proposals/active/*"), "\"timeout\": 30");
    assert_eq!(world.read(".claude/settings.local.json"), changed);
}

#[test]
fn t032_an_update_only_proposes() {
    let (world, changed) = with_changed_hooks();
    world.words("install").exits(1).says("proposals/active/");
    assert_eq!(world.read(".claude/settings.local.json"), changed);
}

#[test]
fn t033_a_broken_chain_fails() {
    for damage in ["s/modules\\/m/modules/", "s/\"by\":\"terminal\"/\"by\":\"assistant\"/", "3d"] {
        let world = working("--code modules/m/");
        world.sh(&format!("sed -i.bak '{damage}' {}", world.in_task("events.jsonl")));
        denied(Chat::new(&world).writes("modules/m/a.rs"), "damaged");
        world.words("verify").exits(1).says("log_damaged");
    }
}

#[test]
fn t034_one_task_is_active() {
    let world = feature_at("research");
    world.words("task open Another").exits(2).says("still active");
    world.sh("cd harness/docs/tasks/active; cp -R ./* another");
    denied(Chat::new(&world).reads("add.sh"), "more than one task");
    world.words("verify").exits(1).says("several_tasks");
}

#[test]
fn t035_a_product_task_does_not_write_the_rules() {
    let world = feature_at("implementation");
    world.submit("--outside AGENTS.md --reason Handy").exits(2).says("proposal");
    world.pass("--code modules/");
    for path in
        ["AGENTS.md", "modules/m/AGENTS.md", "harness/contracts/catalog.yaml", "munjigi.toml"]
    {
        let decided = world
            .words(&format!("perm decide --capability file.write.outside_modules --path {path}"));
        assert_eq!(decided.exits(2).json()["decision"], "proposal_required", "{path}");
    }
}

#[test]
fn t036_the_archive_is_read_through_its_index() {
    let world = feature_at("intake");
    archive(&world, "Nothing.");
    world.words("task open Next").exits(0);
    let chat = Chat::new(world.pass_up_to("research"));
    allowed(chat.reads("harness/docs/tasks/index.md"));
    allowed(chat.reads(&archived(&world, "archive-summary.md")));
    denied(chat.reads(&archived(&world, "events.jsonl")), "file.read.archive");
}

#[test]
fn t037_a_summary_carries_the_hashes_of_its_sources() {
    let world = feature_at("intake");
    archive(&world, "Nothing.");
    let hash = munjigi_protocol::Hash::of(world.read(&archived(&world, "planning/03-prd.md")));
    assert_has(
        &world.read(&archived(&world, "archive-summary.md")),
        &format!("- planning/03-prd.md: {hash}"),
    );
}

#[test]
fn t038_acceptance_comes_before_the_archive() {
    let world = feature_at("acceptance");
    world.submit("").exits(0);
    for gate in ["compound_capture", "archive"] {
        world.words(&format!("gate open {gate}")).exits(2).says("before acceptance");
    }
    denied(Chat::new(&world).runs("munjigi task close --as deferred"), "only the person");
}

#[test]
fn t039_learning_only_proposes() {
    let world = feature_at("archive");
    world.words("gate open compound_capture").exits(0);
    let chat = Chat::new(&world);
    allowed(chat.writes(&world.in_task("learning-capture.md")));
    allowed(chat.writes("proposals/active/new-rule.md"));
    denied(chat.writes("harness/rules/rules.md"), "write a proposal");
}

#[test]
fn t040_only_the_best_matches_are_read() {
    let world = guarded("strict", "");
    let lessons = ["leap year parser", "leap year", "year parser", "year", "colours"];
    for (number, lesson) in lessons.iter().enumerate() {
        world.write(
            &format!("harness/docs/tasks/archive/2025/01/t{number}/learning-capture.md"),
            lesson,
        );
    }
    world.words("task open Next").exits(0);
    let found =
        world.pass_up_to("prd").words("task recall leap year parser --json").exits(0).json();
    assert_eq!(found["paths"].as_array().unwrap().len(), 3);
    let lesson =
        |number| format!("harness/docs/tasks/archive/2025/01/t{number}/learning-capture.md");
    allowed(Chat::new(&world).reads(&lesson(0)));
    denied(Chat::new(&world).reads(&lesson(3)), "file.read.archive");
}
