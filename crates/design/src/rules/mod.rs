//! The rules that look at more than one entry, or at prose.

mod mentions;
mod ordering;
mod overlap;
mod tickets;

use std::collections::{BTreeMap, HashSet};

use crate::graph::Graph;
use crate::markdown::Block;
use crate::read::context::Context;
use crate::{Cutpoint, Design, Field, Rule, Section};

pub const MOST_FILES_WITHOUT_REASON: usize = 20;

pub(crate) fn check(design: &Design, places: &Places, blocks: &[Block], context: &mut Context) {
    let graph = Graph::of(&design.slices);
    ordering::check(&design.slices, &places.slices, &graph, context);
    overlap::check(&design.slices, &places.slices, &graph, context);
    mentions::check(blocks, context);
    tickets::check(design, places, context);
    size(design, places, context);
    count(design, places, context);
    unproved(design, places, context);
    incomplete(design, context);
}

/// The lines of a design's parts, in the order in which the design lists them.
#[derive(Default)]
pub(crate) struct Places {
    pub requirements: Vec<usize>,
    pub slices: Vec<SlicePlace>,
    pub tickets: Vec<usize>,
    pub contracts: Vec<usize>,
    pub slice_count: Option<usize>,
    pub has_lost_slice: bool,
}

pub(crate) struct SlicePlace {
    pub heading: usize,
    pub fields: BTreeMap<Field, usize>,
}

impl SlicePlace {
    fn line(&self, field: Field) -> usize {
        self.fields.get(&field).copied().unwrap_or(self.heading)
    }
}

fn size(design: &Design, places: &Places, context: &mut Context) {
    for (slice, place) in design.slices.iter().zip(&places.slices) {
        if slice.files.len() > MOST_FILES_WITHOUT_REASON && slice.size_reason.is_none() {
            let (id, files) = (&slice.id, slice.files.len());
            let message = format!("slice {id} has {files} files, over {MOST_FILES_WITHOUT_REASON}");
            let hint = "split it, or add \"**Size reason**: what a split would break\"";
            context.error(Rule::Size, place.line(Field::Files), message, hint);
        }
    }
}

fn count(design: &Design, places: &Places, context: &mut Context) {
    let (Some(stated), Some(line)) = (design.slice_count, places.slice_count) else { return };
    if places.has_lost_slice || context.is_damaged(Section::Slices) {
        return;
    }
    let cutpoints = || design.slices.iter().map(|slice| slice.cutpoint);
    let least = cutpoints().flatten().filter(|&cutpoint| cutpoint >= Cutpoint::PullRequest).count();
    // A slice without a cutpoint takes the run's, so it may count or not.
    let most = least + cutpoints().filter(Option::is_none).count();
    if !(least..=most).contains(&stated) {
        let found = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let message = format!("Slice count is {stated}, but the slices at PR or later are {found}");
        let hint = format!("add the slice that is missing, or write \"**Slice count**: {most}\"");
        context.error(Rule::Count, line, message, hint);
    }
}

fn unproved(design: &Design, places: &Places, context: &mut Context) {
    if design.checks.is_empty() || context.is_damaged(Section::Checks) {
        return;
    }
    let proved: HashSet<_> = design.checks.iter().flat_map(|check| &check.proves).collect();
    for (requirement, &line) in design.requirements.iter().zip(&places.requirements) {
        let id = &requirement.id;
        if !proved.contains(id) {
            let hint = format!("add {id} to the Proves of a check, or add a check for it");
            context.error(Rule::Unproved, line, format!("no check proves {id}"), hint);
        }
    }
}

fn incomplete(design: &Design, context: &mut Context) {
    let missing = match (design.checks.is_empty(), design.slices.is_empty()) {
        _ if design.is_base() => return,
        (false, false) => return,
        (true, false) => "checks",
        (false, true) => "slices",
        (true, true) => "checks and no slices",
    };
    let hint = "add them, or let `munjigi build` have the architect propose them";
    context.warn(Rule::Incomplete, 1, format!("the design has no {missing}"), hint);
}
