//! What prompts are composed from, and the `facets` command.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::support::programs::{Program, play, with_each_program};
use crate::support::*;

const OWN: &str = ".munjigi/facets";

fn entries(world: &World, id: &str) -> Vec<Value> {
    let all = world.cli(&["facets", "list", "--json"]).json();
    all["facets"].as_array().unwrap().iter().filter(|it| it["id"] == id).cloned().collect()
}

#[test]
fn a_role_gets_what_people_keep_for_its_files_and_the_run_records_it() {
    let world = World::new();
    let skill = |name, more| {
        format!("---\nname: {name}\ndescription: All about {name}\n{more}---\nBODY OF {name}\n")
    };
    world.commit(&[
        (".claude/skills/shell/SKILL.md", &skill("shell-style", "paths: '**/*.sh'\n")),
        (".claude/skills/python/SKILL.md", &skill("python-style", "paths: ['**/*.py']\n")),
        (".agents/skills/release/SKILL.md", &skill("release", "")),
        (".claude/skills/deploy/SKILL.md", &skill("deploy", "disable-model-invocation: true\n")),
        (".claude/rules/team/tone.md", "Be {{ terse }}.\n"),
        (
            ".claude/agents/reviewer.md",
            "---\nname: reviewer\ntools: Read\n---\nYou are our pedant.\n",
        ),
        (".claude/agents/poet.md", "You are a poet.\n"),
        (".munjigi/facets/knowledge/schema.md", "# The orders table\nBODY OF schema\n"),
    ]);
    world.write("../home/.claude/rules/mine.md", "---\nroles: builder\n---\nNo emoji.\n");
    world.cli(&["run", "add.sh must add", "--approve", "design,land"]).exits(0);

    let [interviewer, architect, builder, reviewer] =
        ["interviewer", "architect", "builder", "reviewer"]
            .map(|role| world.prompts(role).remove(0));
    for part in [
        "BODY OF shell-style",
        "All about release",
        "The orders table",
        "Be {{ terse }}.",
        "No emoji.",
    ] {
        assert_has(&builder, part);
        assert!(!interviewer.contains(part), "it does not see the project yet");
    }
    for part in ["python-style", "deploy", "BODY OF release", "BODY OF schema", "poet", "pedant"] {
        assert!(!builder.contains(part), "{part}");
    }
    assert_has(&architect, "All about python-style (for work on **/*.py)");
    assert!(reviewer.contains("our pedant") && !reviewer.contains("You are a code reviewer"));
    assert!(reviewer.contains("BODY OF shell-style") && !reviewer.contains("No emoji."));

    let used = world.status()["facets"].to_string();
    assert!(used.contains("instruction/skills/shell-style") && !used.contains("poet"));
    world.cli(&["log", "--full"]).says("facets: persona/builder, policy/fact-check");
}

#[test]
fn the_repository_overrides_the_person_who_overrides_what_is_built_in() {
    let world = World::new();
    let builder = || world.cli(&["facets", "show", "builder"]).exits(0).out;
    assert_has(&builder(), "munjigi makes any commit");
    world
        .cli(&["facets", "eject", "git", "--user"])
        .exits(0)
        .says("~/.config/munjigi/facets/policies/git.md");
    world.sh("echo 'MINE' >>../home/.config/munjigi/facets/policies/git.md");
    assert_has(&builder(), "push.\nMINE");
    world.write(&format!("{OWN}/policies/git.md"), "OURS\n");
    assert!(builder().contains("OURS") && !builder().contains("MINE"));
    assert!(!world.cli(&["facets", "show", "reviewer"]).out.contains("OURS"), "it keeps its roles");
    let all = entries(&world, "policy/git");
    let standings = Vec::from_iter(all.iter().map(|it| json!([it["origin"], it["standing"]])));
    assert_eq!(
        json!(standings),
        json!([["built_in", "replaced"], ["user", "replaced"], ["repository", "in_force"]])
    );

    world.cli(&["facets", "eject", "policy/git"]).exits(2).says("is there already");
    world
        .cli(&["facets", "eject", "builder"])
        .exits(2)
        .says("persona/builder, instruction/builder");
    world.cli(&["facets", "show", "bilder"]).exits(2).says("the nearest is `builder`");
    world.configure("[facets]\noff = ['policy/g*', 'policy/gti']");
    assert!(!builder().contains("OURS") && !builder().contains("munjigi makes any commit"));
    world.cli(&["facets", "show", "builder"]).says("names `policy/gti`");
}

#[test]
fn show_prints_what_a_run_sends() {
    let world = World::new();
    world.write(".claude/rules/shell.md", "---\npaths: '*.sh'\n---\nQuote it.\n");
    world.cli(&["facets", "eject", "instruction/builder"]).exits(0);
    world.sh(&format!("echo 'Slice {{{{ slice }}}} is ours.' >>{OWN}/instructions/builder.md"));
    world.build().exits(0);
    let sent = world.prompts("builder").remove(0);
    assert_has(&sent, "Slice A is ours.");

    let again =
        world.cli(&["facets", "show", "builder", "--run"]).says(&format!("{} bytes", sent.len()));
    assert_eq!(again.out.trim_end(), sent);
    let shown = world.cli(&["facets", "show", "builder", "--files", "add.sh", "--json"]).json();
    let shown = shown["prompt"].as_str().unwrap();
    assert_has(shown, "Quote it.");
    shown.lines().filter(|line| !line.contains('‹')).for_each(|line| assert_has(&sent, line));
}

#[test]
fn a_broken_facet_is_named_before_a_run_and_one_that_fails_in_it_gives_way() {
    let world = World::new();
    for (file, text, problem) in [
        ("policies/a.md", "---\nroles: [biulder]\n---\n", "a.md:2: `biulder` is no role"),
        ("policies/a.md", "---\npath: '*.sh'\n---\n", "a.md:2: `path` seems to be misspelt"),
        ("policies/a.md", "---\npaths: 'src/[a'\n---\n", "a.md:2: the pattern `src/[a`"),
        ("policy/git.md", "", "no folder of this name"),
        ("instructions/builder.md", "Write docs.\n", "would leave the task out"),
        ("instructions/builder.md", "{{ design }}\n{% if %}\n", "builder.md:2: its template fails"),
        (
            "instructions/builder.md",
            "{{ design }}\n{{ desing }}\n",
            "builder.md:2: it names `desing`",
        ),
    ] {
        world.write(&format!("{OWN}/{file}"), text).build().exits(2).says(problem);
        world.cli(&["facets"]).exits(1).says(problem);
        world.sh("rm -r .munjigi");
    }

    world.write("../secret.md", "NOT FOR AGENTS").write(".claude/rules/open.md", "---\npaths: a\n");
    symlink("../../../secret.md", world.repo.join(".claude/rules/link.md")).unwrap();
    world.sh("echo x >.claude/rules/$(printf 'caf\\351').md");
    symlink("..", world.repo.join(".claude/rules/loop")).unwrap();
    world
        .write(&format!("{OWN}/instructions/builder.md"), "{% include 'builder' %}{{ lane.gone }}");
    let ran = world.build().exits(0).says("open.md:1: its front matter is not closed");
    ran.says("link.md:1: it is a link that leaves").says("builder.md is not used this time");
    let prompt = world.prompts("builder").remove(0);
    assert!(prompt.contains("You build slice A") && !prompt.contains("NOT FOR AGENTS"));
}

fn reads_knowledge_on_demand_and_nothing_else_of_the_checkout(program: Program) {
    let (world, model) = program.world(move |request| {
        let prompt = request.to_string();
        let end = prompt.find("/.munjigi/facets/knowledge/").unwrap();
        let checkout = &prompt[prompt[..end].rfind(": ").unwrap() + 2..end];
        let moves = [
            program.shell(&format!("cat '{checkout}/.munjigi/facets/knowledge/sums.md'")),
            program.shell(&format!("cat '{checkout}/local.sh'")),
            program.shell(FIX),
            program.done(),
        ];
        play(&moves, request)
    });
    world
        .write(&format!("{OWN}/knowledge/sums.md"), "# Sums\nCarry the one.\n")
        .write("local.sh", "PRIVATE");
    world.build().exits(0);
    let requests = model.requests();
    let (first, last) = (requests[0].to_string(), requests.last().unwrap().to_string());
    assert!(
        !first.contains("Carry the one.")
            && last.contains("Carry the one.")
            && !last.contains("PRIVATE")
    );
    assert_has(&json!(world.events("step_finished")).to_string(), "\"consulted\":");
}

with_each_program!(reads_knowledge_on_demand_and_nothing_else_of_the_checkout);
