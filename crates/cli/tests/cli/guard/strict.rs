//! The strict profile's workflow. `regressions` has its numbered cases.

use super::*;

#[test]
fn a_chat_begins_with_where_the_task_stands() {
    let context = |world: &World| {
        let answer = Chat::new(world).send("SessionStart", json!({"source": "compact"}));
        answer["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or("").to_owned()
    };
    assert_eq!(context(&guarded("light", "")), "");
    assert_has(&context(&guarded("strict", "")), "munjigi task open");
    let world = feature_at("prd");
    insta::assert_snapshot!(context(&world).replace(&world.in_task(""), "TASK/"), @r#"
    The product_feature task "Sums" is at the prd gate: state what is to be built.
    Fill in TASK/planning/03-prd.md, then run `munjigi gate submit`.
    Optional first, with `munjigi gate open GATE`: compound_lookup, architecture_orientation.
    "#);
}

#[test]
fn every_kind_of_task_can_be_taken_to_the_archive() {
    for kind in [
        "product_feature",
        "product_bugfix",
        "module_bootstrap",
        "template_maintenance",
        "harness_update",
        "project_policy_change",
        "knowledge_maintenance",
        "archive_maintenance",
        "install",
    ] {
        let world = guarded("strict", "");
        world.words(&format!("task open Sums --type {kind}")).exits(0);
        while let Some(gate) = world.task()["gate"].as_str() {
            world.pass(match gate {
                "implementation" => "--allow exec.test",
                "folder_skeleton" => "--skeleton modules/m",
                _ => "",
            });
        }
        assert_has(
            &world.read("harness/docs/tasks/index.md"),
            &format!("| Sums | {kind} | accepted |"),
        );
        world.words("verify").exits(0);
    }
}

#[test]
fn no_route_leads_around_a_required_gate() {
    let world = feature_at("writing_plan");
    for gate in ["folder_skeleton", "implementation", "compound_capture"] {
        world.words(&format!("gate open {gate}")).exits(2).says("before writing_plan");
    }
    world.words("gate submit").exits(2).says("needs harness/docs/tasks/active");
    world.words("gate open architecture_orientation").exits(0);
    assert_eq!(world.pass("").task()["gate"], "prd");
}

#[test]
fn a_gate_stays_open_in_its_chat_until_an_answer_is_understood() {
    let world = feature_at("implementation");
    let (chat, other) = (Chat::new(&world), Chat::new(&world).with("session_id", "other"));
    world.submit("--code modules/m/ --allow exec.test").exits(0);
    assert_has(&chat.stops(), "write code in modules/m/\n  - exec.test");
    for unclear in ["Why only m?", "I approve the PRD"] {
        assert_has(&chat.replies(unclear), "not understood");
        assert_has(&chat.stops(), "approve the implementation gate");
    }
    assert_eq!(other.stops(), "");
    denied(other.says("ok").writes("modules/m/a.rs"), "at implementation");
    let listed = world.words("gate list");
    listed.says("passed    approved by you").says("current   needs your approval");

    allowed(chat.says("I approve the scope.").writes("modules/m/a.rs"));
    assert_has(&world.read(&world.in_task("gate-ledger.md")), "\"I approve the scope.\"");
    denied(chat.runs("git push"), ASKS);
    chat.stops();
    assert_has(&chat.replies("Where to?"), "not understood");
    assert_has(&chat.stops(), "git push");
    allowed(chat.says("푸시 승인합니다").runs("git push"));
}

#[test]
fn a_requested_commit_neither_opens_the_history_nor_stages_a_secret() {
    let world = feature_at("grill");
    let chat = Chat::new(&world);
    chat.says("Commit this.");
    allowed(chat.runs("git log --oneline -3"));
    for reading in ["git log -p", "git -C . log --patch add.sh", "git whatchanged -p"] {
        denied(chat.runs(reading), "intent comes first");
    }
    world.write("web/.env", "A=1").write("add.sh", "changed");
    for staging in ["git add web/.env", "git add -A", "cd web && git add . && git commit -m x"] {
        denied(chat.runs(staging), "would stage or commit web/.env");
    }
    allowed(chat.runs("git add add.sh && git commit -am x"));
    world.write(".gitignore", ".env");
    allowed(chat.runs("git add -A"));
    denied(chat.runs("git add -f web"), "web/.env");
    world.git("add -f web/.env");
    denied(chat.runs("git commit -m x"), "web/.env");
    world.sh("git commit -qm Leak; git rm -q --cached web/.env");
    allowed(chat.runs("git commit -m x"));
}

#[test]
fn modules_are_found_from_the_project_and_an_approved_file_can_be_written() {
    let world = feature_at("implementation");
    world.write("shop/__init__.py", "").write("src/a.rs", "").write("docs/a.md", "");
    world.submit("--code docs/").exits(2).says("not under shop/ or src/");
    world.submit("--outside .env --reason Keys").exits(2).says("no approval lets");
    world.pass("--code shop/ src/test_a.rs --outside Cargo.toml src/b.rs --reason Wiring");
    let chat = Chat::new(&world);
    for path in ["shop/cart.py", "src/test_a.rs", "Cargo.toml", "src/b.rs"] {
        allowed(chat.writes(path));
    }
    for path in ["src/a.rs", "shop/test_cart.py", "shop/setup.py"] {
        denied(chat.writes(path), "not approved");
    }
}

#[test]
fn a_second_task_needs_approval_and_each_chat_keeps_to_its_own() {
    const OPEN: &str = "munjigi task open Other --parallel";
    let world = working("--code modules/m/");
    let (first, second) = (Chat::new(&world), Chat::new(&world).with("session_id", "second"));
    let open =
        || Ran::of(world.program(BINARY).args(OPEN.split(' ').skip(1)).env("CLAUDECODE", "1"));
    denied(second.runs(OPEN), "parallel.write needs the person's approval");
    open().exits(2).says("still active");
    second.stops();
    allowed(second.says("yes").runs(OPEN));
    open().exits(0).says("add `--task ");

    allowed(first.writes("modules/m/a.rs"));
    denied(second.writes("modules/m/a.rs"), "at intake");
    world.words("gate list").exits(2).says("--task");
    world.words("verify").exits(0);
    let other = world.sh("ls harness/docs/tasks/active | grep other");
    world.words(&format!("task close --as deferred --task {other}")).exits(0);
    assert_eq!(world.task()["title"], "Sums");
}

#[test]
fn a_yes_does_not_count_if_the_document_changed_under_it() {
    let world = feature_at("prd");
    let chat = Chat::new(&world);
    world.submit("").exits(0);
    chat.stops();
    world.write(&world.in_task("planning/03-prd.md"), "More.");
    chat.says("yes");
    assert_eq!(world.task()["gate"], "prd");
}

#[test]
fn a_rejection_or_a_withdrawal_ends_an_approval() {
    let world = working("--code modules/m/ --allow git.commit");
    let chat = Chat::new(&world);
    allowed(chat.runs("git commit -m x"));
    denied(chat.says("Don't commit.").runs("git commit -m x"), ASKS);

    world.words("gate open implementation").exits(0);
    world.submit("--code modules/m/").exits(0);
    world.words("gate reject").exits(0);
    denied(chat.writes("modules/m/a.rs"), "at implementation");
    world.pass("--code modules/m/").words("gate withdraw prd").exits(0);
    denied(chat.writes("modules/m/a.rs"), "at prd");
}

#[test]
fn a_log_that_was_written_elsewhere_approves_nothing_here() {
    let (elsewhere, world) = (working("--code modules/m/"), guarded("strict", ""));
    world.sh(&format!("cp -R '{}/harness' .", elsewhere.repo.display()));
    denied(Chat::new(&world).writes("modules/m/a.rs"), "at grill");
}

#[test]
fn module_roots_are_configurable_and_their_letter_case_counts() {
    let world = guarded("strict", "[guard]\nmodules = ['crates/']");
    world.words("task open Sums --type product_bugfix").exits(0);
    world.pass("").pass("").pass("").pass("").pass("");
    world.submit("--code modules/m/").exits(2).says("not under crates/");
    world.pass("--code crates/m/").write("crates/m/a.rs", "");
    let chat = Chat::new(&world);
    allowed(chat.writes("crates/m/a.rs"));
    denied(chat.writes("crates/mm/a.rs"), "not approved");
    let ignores_case = world.repo.join("CRATES").exists();
    assert_eq!(chat.writes("CRATES/M/a.rs").is_none(), ignores_case);
}

#[test]
fn a_write_whose_path_cannot_be_told_is_denied_and_so_is_an_unapproved_delete() {
    let world = working("--code modules/m/");
    let chat = Chat::new(&world);
    denied(chat.runs("echo x >\"$OUT\""), "cannot be told");
    denied(chat.runs("rm modules/m/a.rs"), "file.delete");
    world.pass_up_to("verification");
    allowed(chat.runs("cargo test"));
    denied(chat.writes("modules/m/a.rs"), "work gate only");
}

#[test]
fn a_maintenance_task_changes_rules_only_after_its_proposal_is_approved() {
    let world = task_at("harness_update", "implementation");
    assert_has(&world.task()["passed"].to_string(), "proposal");
    world.pass("--outside AGENTS.md --reason Stale");
    allowed(Chat::new(&world).writes("AGENTS.md"));
    denied(Chat::new(&world).writes("CLAUDE.md"), "not approved");
}

#[test]
fn handoff_is_written_only_on_request() {
    let world = feature_at("research");
    let chat = Chat::new(&world);
    denied(chat.writes("handoff.md"), ASKS);
    allowed(chat.says("Write a handoff for the next chat.").writes("handoff.md"));
}

#[test]
fn the_person_can_close_a_task_that_will_not_be_finished() {
    let world = feature_at("prd");
    world.words("task close --as deferred --note Later").exits(0);
    assert_has(&world.read("harness/docs/tasks/index.md"), "| deferred |");
    world.words("task open Sums").exits(0);
}

#[test]
fn an_implementations_capabilities_end_with_verification() {
    let world = working("--code modules/m/ --allow git.push");
    denied(Chat::new(&world).runs("sed -i s/a/b/ modules/m/*/*"), "cannot be told");
    allowed(Chat::new(&world).runs("git push"));
    denied(Chat::new(world.pass_up_to("acceptance")).runs("git push"), ASKS);
}

#[test]
fn a_requested_commit_needs_no_task_and_neither_do_the_hosts_own_plans() {
    let world = guarded("strict", "");
    let chat = Chat::new(&world);
    denied(chat.runs("git diff --stat"), "no task is open");
    allowed(chat.says("Commit this.").runs("git diff --stat"));
    allowed(chat.runs("git add -A && git commit -m \"$(cat <<'E'\nAdd\nE\n)\" && git log -1"));
    denied(chat.runs("git add -A && ./release.sh"), "no task is open");
    allowed(chat.writes("../home/.claude/plans/plan.md"));
}

#[test]
fn a_folder_that_a_branch_switch_left_behind_is_no_task() {
    let world = feature_at("research");
    world.sh(&format!(
        "mkdir {}; git switch -qc side; git add -A; git commit -qm Plan; git switch -q main",
        world.in_task("raw")
    ));
    assert_eq!(world.task(), Value::Null);
    world.git("switch -q side");
    assert_eq!(world.task()["gate"], "research");
}
