//! The last lists of changes that git has given, from which most others follow.
//!
//! A round asks what one turn has changed, and then for the slice's whole change in both
//! directions. That is the last round's whole change, followed by the turn's.

use std::collections::{BTreeMap, VecDeque};

use munjigi_protocol::ObjectId;

use crate::RawChange;

const KEPT: usize = 4;

/// Each list with the tree that it leads from and the one that it leads to, the newest first.
#[derive(Debug, Default)]
pub(crate) struct KnownDiffs(VecDeque<(ObjectId, ObjectId, Vec<RawChange>)>);

impl KnownDiffs {
    pub(crate) fn add(&mut self, from: &ObjectId, to: &ObjectId, changes: &[RawChange]) {
        self.0.retain(|known| (&known.0, &known.1) != (from, to));
        self.0.push_front((from.clone(), to.clone(), changes.to_vec()));
        self.0.truncate(KEPT);
    }

    pub(crate) fn between(&self, from: &ObjectId, to: &ObjectId) -> Option<Vec<RawChange>> {
        let known =
            |from, to| self.0.iter().find(|it| (&it.0, &it.1) == (from, to)).map(|it| &it.2);
        let reversed = || Some(known(to, from)?.iter().cloned().map(reversed).collect());
        let mut detours = self.0.iter().map(|(_, via, _)| via);
        let chained = || detours.find_map(|via| Some(chained(known(from, via)?, known(via, to)?)));
        known(from, to).cloned().or_else(reversed).or_else(chained)
    }
}

fn reversed(mut raw: RawChange) -> RawChange {
    std::mem::swap(&mut raw.change.old, &mut raw.change.new);
    raw
}

/// In git's order, which is that of the paths' bytes.
fn chained(first: &[RawChange], second: &[RawChange]) -> Vec<RawChange> {
    let mut by_path = BTreeMap::new();
    for raw in first.iter().chain(second) {
        let whole = by_path.entry(raw.path_bytes()).or_insert_with(|| raw.clone());
        whole.change.new.clone_from(&raw.change.new);
    }
    by_path.into_values().filter(|raw| raw.change.old != raw.change.new).collect()
}
