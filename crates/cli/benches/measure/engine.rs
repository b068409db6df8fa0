//! Review rounds, against a shell loop that starts the same agents, commits and runs the check.

use std::fs;

use crate::table::{Figure, Unit, print_row};
use crate::world::World;

pub(crate) const ROUNDS: usize = 25;
pub(crate) const CHECK: &str = "sh test.sh";

pub(crate) fn compare() {
    let [ours, floor] = Figure::in_turn(Unit::Seconds, 9, || {
        let world = broken_sum(ROUNDS);
        let ours = world.build().seconds();
        assert_rounds(&world, ROUNDS);
        world.write("count/rounds", "0\n");
        let round = format!(
            "sh ../builder.sh ../count/rounds; git add -A; git commit -qm Round; {CHECK}
            sh ../reviewer.sh ../count/rounds {ROUNDS}\n"
        );
        let floor = world.start("sh", &["-ec", &round.repeat(ROUNDS)]).seconds();
        assert_rounds(&world, ROUNDS);
        [ours, floor]
    });
    print_row("engine", &format!("a build of {ROUNDS} rounds"), &ours, "a shell loop", &floor);
}

pub(crate) fn assert_rounds(world: &World, rounds: usize) {
    assert_eq!(fs::read_to_string(world.path("count/rounds")).unwrap(), format!("{rounds}\n"));
}

/// A script that does not add, a design to mend it, and agents that take `rounds` over that.
pub(crate) fn broken_sum(rounds: usize) -> World {
    let world = World::new();
    world.write("repo/add.sh", "echo 0\n");
    world.write("repo/test.sh", "[ \"$(sh add.sh 2 3)\" = 5 ]\n");
    world.commit();
    let design = format!(
        "# Add\n\n## Requirements\n- **REQ1**: `add.sh` adds.\n\n\
         ## Checks\n### C1. It adds\n**Run**: `{CHECK}`\n**Proves**: REQ1\n**Before**: fails\n\n\
         ## Slices\n### Slice A\n**Files**: `add.sh`\n**Checks**: C1\n"
    );
    world.write("design.md", &design);
    let builder = world.write("builder.sh", include_str!("agents/builder.sh"));
    let reviewer = world.write("reviewer.sh", include_str!("agents/reviewer.sh"));
    let count = world.write("count/rounds", "0\n");
    let config = format!(
        "[agents.builder]\nkind = 'command'\ncommand = ['sh', '{builder}', '{count}']\n\
         [agents.reviewer]\nkind = 'command'\ncommand = ['sh', '{reviewer}', '{count}', '{rounds}']\n\
         [roles]\ndefault = 'reviewer'\nbuilder = 'builder'\n\
         [limits]\nrejections = {rounds}\n[sandbox]\nwrite = ['{count}']\n"
    );
    world.write("config.toml", &config);
    world
}
