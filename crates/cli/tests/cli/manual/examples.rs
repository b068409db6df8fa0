//! Each command, setting and design that the manual shows.

use std::collections::BTreeSet;
use std::os::unix::fs::symlink;

use super::{blocks, page, pages, with_munjigi};
use crate::support::hub::Hub;
use crate::support::slices::design_of;
use crate::support::team::roster;
use crate::support::*;

/// Gives `world` what an example takes for granted. The stand-in for GitHub, if one is returned,
/// must be kept until the example has run.
fn prepare(world: &mut World, line: &mut String) -> Option<Hub> {
    let is_online =
        ["--to ", "--wait ", "--pr ", "--label "].iter().any(|flag| line.contains(flag));
    let hub = is_online.then(|| Hub::for_world(world));
    let words = Vec::from_iter(line.split(' ').skip(1).map(String::from));
    world.role("lead", &say(&roster(&["doubt", "shell"])));
    world.write("design.md", DESIGN).write("docs/design/sessions.md", DESIGN);
    for pair in words.windows(2).filter(|pair| pair[0] == "--attach") {
        world.write(&pair[1], "What the person saw.\n");
    }
    match words[0].as_str() {
        "followup" if is_online => {
            world
                .cli(&["build", "design.md", "--to", "pr", "--approve", "design,land,push,pr"])
                .exits(0);
            hub.as_ref()?.state().add_thread(7, "Quote it.");
        }
        "followup" | "verify" | "report" | "facets" | "log" => drop(world.build().exits(0)),
        "rewind" if line.contains("--agent") => {
            let own = world.read("../home/.config/munjigi/config.toml");
            let (_, agent) = own.split_once("[agents.scripted]")?;
            world.configure(&format!("[roles]\ndefault = 'scripted'\n[agents.codex]{agent}"));
            world.build_to_land_gate();
        }
        "amend" if line.contains("--check") => drop(world.cli(&FIX_IT[..4]).exits(3)),
        "say" | "edit" | "amend" | "status" | "resume" | "rewind" | "abort" | "diff" | "try"
        | "open" => {
            let slices = [("A", ""), ("B", "")];
            world.design(&design_of(&slices[..1 + usize::from(line.contains("--slice"))]));
            world.role("builder", &done(slices::WRITE)).build_to_land_gate();
            world.write("../bin/pnpm", "#!/bin/sh\n").sh("chmod +x ../bin/pnpm");
            world.env.push(("EDITOR", "true".into()));
            world.sh("echo '## Out of scope\nFractions' >>../design.md");
        }
        "design" if line.contains("#T2") => {
            let base = page("crates/design/tests/it/documents/base.md");
            world.write(words[1].split('#').next()?, &base);
        }
        "learn" => *line = line.replace("611cf1", &crate::learning::twice(world)),
        "gate" => {
            *world = crate::guard::feature_at("implementation");
            symlink(BINARY, world.root.join("bin/munjigi")).ok();
            world.write(&world.in_task("implementation-approval.md"), "Add the cart.\n");
        }
        "doctor" | "uninstall" => drop(world.cli(&["install"]).exits(0)),
        "prune" => {
            world.write("../home/.claude/CLAUDE.md", "Be brief.\n");
            world.commit(&[
                ("CLAUDE.md", &"Rule.\n".repeat(200)),
                (".claude/skills/old-deploy/SKILL.md", "Go.\n"),
            ]);
            world.sh("GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git commit -q --amend --no-edit");
            if line.contains("--restore") {
                world.cli(&["prune", "--delete", ".claude/skills/old-deploy"]).exits(0);
            }
            if line.contains("--check") {
                world.cli(&["prune", "--keep", "CLAUDE.md", "--reason", "Needed"]).exits(0);
            }
        }
        _ => {}
    }
    hub
}

#[test]
#[ignore = "needs gh; run scripts/test"]
fn every_command_ends_well_or_at_a_question() {
    let mut lines = BTreeSet::new();
    for (_, text) in pages() {
        let script = blocks(&text, "sh").join("\n").replace("\\\n", "");
        let own = script.lines().filter(|line| line.starts_with("munjigi "));
        lines.extend(own.map(|line| line.split(" # ").next().unwrap().trim().to_owned()));
    }
    assert!(lines.len() > 30, "{lines:?}");
    let refusal = |mut line: String| {
        let mut world = with_munjigi();
        let _hub = prepare(&mut world, &mut line);
        let ran = Ran::of(world.program("sh").args(["-c", &line]));
        (![Some(0), Some(3)].contains(&ran.code))
            .then(|| format!("{line}\n{}{}\n", ran.err, ran.out))
    };
    let refused: String = lines.into_iter().filter_map(refusal).collect();
    assert!(refused.is_empty(), "{refused}");
}

#[test]
fn every_setting_design_and_facet_is_accepted() {
    let (world, mut facets) = (World::new(), 0);
    for (path, text) in pages() {
        // The other TOML examples are a team's roster and the reasons that `prune` remembers.
        let is_configuration =
            |block: &&str| !block.contains("[[seats]]") && !block.contains("[[keep]]");
        for block in blocks(&text, "toml").into_iter().filter(is_configuration) {
            world.write("../example.toml", block);
            world.cli(&["facets", "--config", "../example.toml"]).exits(0);
        }
        for block in blocks(&text, "markdown") {
            if block.starts_with("# ") {
                world.design(block).cli(&["lint", "../design.md"]).exits(0);
            } else if path == "docs/guides/agents.md" {
                facets += 1;
                let file = if block.starts_with("---") {
                    "policies/sql.md"
                } else {
                    "instructions/builder.md"
                };
                world.write(&format!(".munjigi/facets/{file}"), block);
                let shown =
                    world.cli(&["facets", "show", "builder", "--files", "db/a.sql"]).exits(0).out;
                assert_has(
                    &shown,
                    &block.lines().last().unwrap().replace("{{ slice }}", "‹slice›"),
                );
            }
        }
    }
    assert_eq!(facets, 2);
}
