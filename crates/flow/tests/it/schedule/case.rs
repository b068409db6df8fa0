//! A random design, and the luck with which it is built.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::num::NonZeroU32;

use munjigi_protocol::config::{Config, ProjectCheck};
use munjigi_protocol::{CheckId, Commit, Hash, Job, Remark, RunId, SliceId, Task, Tier};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const IDS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

#[derive(Clone, Debug)]
pub(super) struct Case {
    /// Each depends on earlier ones only.
    pub(super) slices: Vec<Slice>,
    pub(super) tier: Tier,
    pub(super) parallel: u32,
    /// How many in a hundred turns go wrong.
    pub(super) trouble: usize,
    /// Each with the number of steps after which it is said.
    pub(super) remarks: Vec<(usize, Remark)>,
    pub(super) dice: Dice,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Slice {
    pub(super) id: &'static str,
    pub(super) after: Vec<&'static str>,
    pub(super) merge_after: Vec<&'static str>,
    /// Those of `after` whose file it changes too.
    shares: Vec<&'static str>,
    pub(super) has_tests: bool,
}

/// The same question always gets the same roll, so luck does not depend on the order of steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dice(u32);

impl Dice {
    pub(super) fn roll(self, about: impl Display, sides: usize) -> usize {
        let hash = Hash::of(format!("{} {about}", self.0));
        usize::from_str_radix(&hash.short()[..7], 16).unwrap() % sides
    }

    pub(super) fn pick<T>(self, about: impl Display, among: &[T]) -> &T {
        &among[self.roll(about, among.len())]
    }

    pub(super) fn other(self, about: impl Display) -> Self {
        Self(self.roll(about, 1 << 28) as u32)
    }
}

pub(super) fn cases(tier: Tier) -> impl Strategy<Value = Case> {
    let slices = vec((any::<[u8; 7]>(), any::<bool>()), 1..=IDS.len());
    let remarks = vec((0..50_usize, 0..4, 0..IDS.len()), 0..3);
    (slices, select(&[1, 2, 2, 3, 4, 4]), select(&[0, 20, 35, 50]), remarks, any::<u32>()).prop_map(
        move |(drawn, parallel, trouble, mut remarks, seed)| {
            let slices = slices_of(&drawn);
            remarks.sort_unstable();
            let remark = |(at, kind, to): (usize, i32, usize)| {
                let slice = (kind == 1).then(|| SliceId::new(slices[to % slices.len()].id));
                let words = Remark::Words {
                    slice,
                    text: format!("Mind {at}."),
                    now: false,
                    attachments: Vec::new(),
                };
                (at * slices.len(), if kind < 2 { words } else { Remark::Amend { note: None } })
            };
            let remarks = remarks.into_iter().map(remark).collect();
            Case { slices, tier, parallel, trouble, remarks, dice: Dice(seed) }
        },
    )
}

fn slices_of(drawn: &[([u8; 7], bool)]) -> Vec<Slice> {
    let (mut slices, mut last_writer) = (Vec::new(), IDS);
    for (at, &(edges, has_tests)) in drawn.iter().enumerate() {
        let mut slice = Slice { id: IDS[at], has_tests, ..Slice::default() };
        for (other, edge) in edges.into_iter().enumerate().take(at) {
            match edge {
                0..160 => {}
                160..195 => slice.merge_after.push(IDS[other]),
                _ => slice.after.push(IDS[other]),
            }
        }
        // All who write a file must lie on one chain of After.
        for other in (0..at).filter(|&other| edges[other] % 2 == 1) {
            if slice.after.contains(&last_writer[other]) {
                slice.shares.push(IDS[other]);
                last_writer[other] = slice.id;
            }
        }
        slices.push(slice);
    }
    slices
}

pub(super) fn file_of(id: &str) -> String {
    format!("src/{id}.txt")
}

pub(super) fn test_of(id: &str) -> String {
    format!("spec/{id}.txt")
}

impl Case {
    pub(super) fn job(&self, base: Commit) -> Job {
        let mut config = Config::default();
        config.limits.parallel = NonZeroU32::new(self.parallel).unwrap();
        config.limits.rejections = NonZeroU32::new(2);
        // The second of the project's checks fails on the base, and the design sets out to mend it.
        for (name, run) in
            [("lint", "true"), ("test", "try A")].into_iter().take(self.dice.roll("checks", 3))
        {
            let check = ProjectCheck { run: run.into(), ..ProjectCheck::default() };
            config.checks.insert(CheckId::new(name), check);
        }
        let task = Task::Build { file: "design.md".into() };
        Job { tier: self.tier, ..Job::new(RunId::new("run"), task, "main".into(), base, config) }
    }

    pub(super) fn slice(&self, id: &str) -> &Slice {
        self.slices.iter().find(|slice| slice.id == id).unwrap()
    }

    /// All that must be in the slice's base: its After, and whatever lands before those.
    pub(super) fn builds_on(&self, slice: &Slice) -> BTreeSet<&'static str> {
        let mut all = BTreeSet::from_iter(slice.after.iter().copied());
        for other in self.slices.iter().rev() {
            if all.contains(other.id) {
                all.extend(other.after.iter().chain(&other.merge_after));
            }
        }
        all
    }

    /// Each `revision` rewords one requirement, and some change what holds for all slices too.
    pub(super) fn design(&self, revision: &str) -> String {
        let reworded = self.dice.pick(revision, &self.slices).id;
        let (mut requirements, mut checks, mut slices) = (Vec::new(), Vec::new(), Vec::new());
        for (n, Slice { id, after, merge_after, shares, has_tests }) in (1..).zip(&self.slices) {
            let since = if *id == reworded { revision } else { "now" };
            requirements.push(format!("- **REQ{n}**: Part {id} works from {since} on.\n"));
            checks.push(format!(
                "### C{n}. Works\n**Run**: `try {id}`\n**Proves**: REQ{n}\n**Before**: fails\n\n"
            ));
            let files = [id].into_iter().chain(shares).map(|id| format!("`{}`", file_of(id)));
            let files = Vec::from_iter(files).join(", ");
            let mut text = format!("### Slice {id} — Part\n**Files**: {files}\n**Checks**: C{n}\n");
            text.extend(has_tests.then(|| format!("**Tests**: `{}`\n", test_of(id))));
            for (field, why, ids) in
                [("After", "After", after), ("Merge after", "Merge", merge_after)]
            {
                let ids = if ids.is_empty() { "none".to_owned() } else { ids.join(", ") };
                text += &format!("**{field}**: {ids}\n**{why} reason**: It must.\n");
            }
            // Shuffled as far as the format allows, so that this order cannot stand in for After.
            let stays = self.slices.iter().any(|other| other.merge_after.contains(id));
            slices.push((if stays { n } else { 10 + self.dice.roll(id, 100) }, text + "\n"));
        }
        slices.sort();
        let style = self.dice.pick(format!("style {revision}"), &["plain", "plain", "terse"]);
        format!(
            "# Parts\n\n## Requirements\n{}\n## Architecture\nKeep it {style}.\n\n\
             ## Checks\n{}## Slices\n{}",
            requirements.concat(),
            checks.concat(),
            String::from_iter(slices.into_iter().map(|(_, text)| text)),
        )
    }
}
