//! Designs of several slices, in which slice `A` writes `A.txt`.

use super::World;

/// A line for a builder's script that does so.
pub(crate) const WRITE: &str = "echo built >$SLICE.txt";

/// Each slice is its id, and the lines that it has beyond its Files and Checks.
pub(crate) fn design_of(slices: &[(&str, &str)]) -> String {
    let check = |(id, _): &(&str, &str)| {
        format!(
            "### C{}. Built\n**Run**: `grep -q built {id}.txt`\n**Proves**: REQ1\n\n",
            id.as_bytes()[0]
        )
    };
    let slice = |(id, more): &(&str, &str)| {
        let after = if more.contains("**After**") { "" } else { "**After**: none\n" };
        format!(
            "### Slice {id} — Part {id}\n**Files**: `{id}.txt`\n**Checks**: C{}\n{after}{more}\n\n",
            id.as_bytes()[0]
        )
    };
    let (checks, slices) =
        (String::from_iter(slices.iter().map(check)), String::from_iter(slices.iter().map(slice)));
    format!(
        "# Parts\n\n## Requirements\n- **REQ1**: Each part is built.\n\n## Checks\n{checks}## Slices\n{slices}"
    )
}

impl World {
    pub(crate) fn sliced(slices: &[(&str, &str)]) -> Self {
        let world = Self::new();
        world.design(&design_of(slices)).role("builder", &super::done(WRITE));
        world
    }

    /// As `A complete, B blocked`.
    pub(crate) fn states(&self) -> String {
        let status = self.status();
        let slices = status["slices"].as_array().unwrap().iter();
        Vec::from_iter(
            slices.map(|slice| format!("{} {}", slice["id"], slice["state"]).replace('"', "")),
        )
        .join(", ")
    }

    /// The slice of each of the role's calls, sorted.
    pub(crate) fn slices_of(&self, role: &str) -> String {
        let mut slices = Vec::from_iter(
            self.requests(role).iter().map(|it| it["slice"].as_str().unwrap().to_owned()),
        );
        slices.sort();
        slices.concat()
    }

    pub(crate) fn prompts_for(&self, role: &str, slice: &str) -> Vec<String> {
        let own = self.requests(role).into_iter().filter(|request| request["slice"] == slice);
        own.map(|request| request["prompt"].as_str().unwrap().to_owned()).collect()
    }
}
