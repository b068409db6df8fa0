//! How a build grows with its slices and with the repository's files.

use jiff::Timestamp;

use crate::table::{Figure, Unit, print_row};
use crate::world::World;

#[derive(Clone, Copy)]
pub(crate) struct Build {
    pub(crate) slices: usize,
    /// That each turn of an agent takes.
    pub(crate) seconds: u32,
    pub(crate) rounds: usize,
    pub(crate) files: usize,
    pub(crate) parallel: usize,
}

pub(crate) const PLAIN: Build = Build { slices: 1, seconds: 0, rounds: 1, files: 1, parallel: 8 };

pub(crate) fn slices() {
    let [many, few] = Figure::in_turn(Unit::Seconds, 3, || {
        [100, 10].map(|slices| Build { slices, ..PLAIN }.seconds())
    });
    print_row("slices", "a build of 100 slices", &many, "10 slices", &few);
}

pub(crate) fn parallel() {
    let [eight, one] = Figure::in_turn(Unit::Seconds, 3, || {
        [8, 1].map(|slices| Build { slices, seconds: 2, ..PLAIN }.seconds())
    });
    print_row("parallel", "8 slices, at 2 s a turn", &eight, "1 slice", &one);
}

pub(crate) fn files() {
    let [(whole_large, round_large), (whole_small, round_small)] = [50_000, 5000].map(|files| {
        let world = Build { rounds: 12, files, ..PLAIN }.prepare();
        let whole = Figure::of(Unit::Seconds, [world.build().seconds()]);
        // The first round makes the trees.
        (whole, Figure::of(Unit::Seconds, rounds_in(&world).into_iter().skip(1)))
    });
    print_row("files", "a later round in 50,000 files", &round_large, "5,000 files", &round_small);
    print_row("files", "the whole build of 12 rounds", &whole_large, "5,000 files", &whole_small);
}

/// The seconds from each of the builder's turns to its next.
fn rounds_in(world: &World) -> Vec<f64> {
    let turns = world.turns();
    let built = turns.iter().filter(|record| record["event"]["action"]["role"] == "builder");
    let times = Vec::from_iter(
        built.map(|record| record["at"].as_str().unwrap().parse::<Timestamp>().unwrap()),
    );
    times.windows(2).map(|pair| pair[1].duration_since(pair[0]).as_secs_f64()).collect()
}

impl Build {
    pub(crate) fn seconds(self) -> f64 {
        let world = self.prepare();
        let seconds = world.build().seconds();
        assert_eq!(world.turns().len(), 2 * self.slices * self.rounds);
        seconds
    }

    pub(crate) fn prepare(self) -> World {
        let (world, Self { slices, seconds, rounds, files, parallel }) = (World::new(), self);
        for number in 0..files {
            world.write(&format!("repo/src/{}/{number}.txt", number / 50), &format!("{number}\n"));
        }
        world.commit();
        world.start("git", &["repack", "-adq"]).output();

        let check =
            |n| format!("### C{n}. Built\n**Run**: `grep -q built S{n}.txt`\n**Proves**: REQ1\n\n");
        let slice = |n| {
            format!("### Slice S{n}\n**Files**: `S{n}.txt`\n**Checks**: C{n}\n**After**: none\n\n")
        };
        let checks = String::from_iter((1..=slices).map(check));
        let slices = String::from_iter((1..=slices).map(slice));
        let design = format!(
            "# Parts\n\n## Requirements\n- **REQ1**: All is built.\n\n\
             ## Checks\n{checks}## Slices\n{slices}"
        );
        world.write("design.md", &design);
        let agent = world.write("agent.sh", include_str!("agents/slices.sh"));
        let config = format!(
            "[agents.sh]\nkind = 'command'\ncommand = ['sh', '{agent}', '{seconds}', '{rounds}']\n\
             [limits]\nparallel = {parallel}\nrejections = 100\n"
        );
        world.write("config.toml", &config);
        world
    }
}
