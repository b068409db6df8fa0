//! Trees that any step may use, but only one at a time.

use std::collections::{BTreeMap, BTreeSet};

use parking_lot::Mutex;

use crate::tree::Tree;
use crate::warm::Kind;
use crate::{Error, Execution};

#[derive(Default)]
pub(crate) struct Leases {
    taken: BTreeSet<String>,
    /// What each tree was last wanted for.
    uses: BTreeMap<String, String>,
}

/// A tree for one step. Steps that run side by side each have their own.
pub(crate) struct Lease<'a> {
    pub(crate) tree: Tree,
    name: String,
    leases: &'a Mutex<Leases>,
}

impl Leases {
    fn take(&mut self, series: &str, wanted_for: &str) -> String {
        let is_free = |name: &String| !self.taken.contains(name);
        let names =
            || [series.to_owned()].into_iter().chain((2..).map(|n| format!("{series}-{n}")));
        let mut known = names().map_while(|name| self.uses.get(&name).map(|last| (name, last)));
        let same = known.find(|(name, last)| *last == wanted_for && is_free(name));
        let name = same.map(|(name, _)| name).or_else(|| names().find(is_free)).unwrap_or_default();
        self.taken.insert(name.clone());
        self.uses.insert(name.clone(), wanted_for.to_owned());
        name
    }
}

impl Execution<'_> {
    /// Takes a free tree among `series`, `series-2` and so on: the one that was last `wanted_for` the
    /// same thing, or else the first.
    pub(crate) fn lease(
        &self,
        series: &str,
        wanted_for: &str,
        kind: Kind,
    ) -> Result<Lease<'_>, Error> {
        let leases = &self.worker.leases;
        let name = leases.lock().take(series, wanted_for);
        let tree =
            self.warm_tree(&name, kind).inspect_err(|_| drop(leases.lock().taken.take(&name)))?;
        Ok(Lease { tree, name, leases })
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.leases.lock().taken.remove(&self.name);
    }
}
