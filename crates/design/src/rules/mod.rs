//! The rules that look at more than one entry, or at prose.

mod mentions;
mod overlap;
mod tickets;

use std::collections::HashSet;

use munjigi_protocol::Reason;
use munjigi_text::shorten;

use crate::graph::Graph;
use crate::markdown::Block;
use crate::read::context::Context;
use crate::{Cutpoint, Design, Field, Hint, Mistake, Rule, Section, Slice};

pub const MOST_FILES_WITHOUT_REASON: usize = 20;

pub(crate) fn check(design: &Design, blocks: &[Block], context: &mut Context) {
    let graph = Graph::of(&design.slices);
    ordering(&design.slices, &graph, context);
    overlap::check(&design.slices, &graph, context);
    mentions::check(blocks, context);
    tickets::check(design, context);
    size(design, context);
    count(design, context);
    unproved(design, context);
    incomplete(design, context);
}

fn ordering(slices: &[Slice], graph: &Graph, context: &mut Context) {
    for mut members in graph.loops() {
        let first = members[0];
        members.push(first);
        let is_after = graph.after[first].contains(&members[1]);
        let field = if is_after { Field::After } else { Field::MergeAfter };
        let line = context.field_line(&slices[first].id, field);
        let ids: Vec<_> = members.iter().map(|&member| slices[member].id.as_str()).collect();
        let mistake = Mistake::SliceLoop(&shorten(&ids.join(" after "), 200));
        context.error(Rule::Cycle, line, mistake, Hint::BreakSliceLoop);
    }
    for (index, slice) in slices.iter().enumerate() {
        let after: HashSet<_> = graph.after[index].iter().collect();
        for &earlier in &graph.merge_after[index] {
            let (id, other) = (&slice.id, &slices[earlier].id);
            let line = context.field_line(id, Field::MergeAfter);
            if after.contains(&earlier) {
                let mistake = Mistake::BothAfters { id, other };
                context.error(Rule::Order, line, mistake, Hint::KeepOneAfter);
            } else if earlier > index {
                let hint = Hint::MoveSlice { other, id };
                context.error(Rule::Order, line, Mistake::MergeOrder { id, other }, hint);
            }
        }
    }
}

fn size(design: &Design, context: &mut Context) {
    for slice in &design.slices {
        if slice.files.len() > MOST_FILES_WITHOUT_REASON && slice.size_reason.is_none() {
            let (count, most) = (slice.files.len(), MOST_FILES_WITHOUT_REASON);
            let mistake = Mistake::TooManyFiles { id: &slice.id, count, most };
            let line = context.field_line(&slice.id, Field::Files);
            context.error(Rule::Size, line, mistake, Hint::SplitSlice);
        }
    }
}

fn count(design: &Design, context: &mut Context) {
    let (Some(stated), Some(line)) = (design.slice_count, context.slice_count_line) else { return };
    if context.has_duplicate_slice || context.is_damaged(Section::Slices) {
        return;
    }
    let cutpoints = || design.slices.iter().map(|slice| slice.cutpoint);
    let least = cutpoints().flatten().filter(|&cutpoint| cutpoint >= Cutpoint::PullRequest).count();
    // A slice without a cutpoint takes the run's, so it may count or not.
    let most = least + cutpoints().filter(Option::is_none).count();
    if !(least..=most).contains(&stated) {
        let range = Mistake::Between { least, most };
        let found = if least == most { Reason::verbatim(least) } else { range.into() };
        let mistake = Mistake::WrongCount { stated, found };
        context.error(Rule::Count, line, mistake, Hint::CorrectCount(most));
    }
}

fn unproved(design: &Design, context: &mut Context) {
    if design.checks.is_empty() || context.is_damaged(Section::Checks) {
        return;
    }
    let proved: HashSet<_> = design.checks.iter().flat_map(|check| &check.proves).collect();
    for id in design.requirements.iter().map(|it| &it.id).filter(|id| !proved.contains(id)) {
        let line = context.line_of(Section::Requirements, id.as_str());
        context.error(Rule::Unproved, line, Mistake::Unproved(id), Hint::Prove(id));
    }
}

fn incomplete(design: &Design, context: &mut Context) {
    let missing = match (design.checks.is_empty(), design.slices.is_empty()) {
        _ if design.is_base() => return,
        (false, false) => return,
        (true, false) => Mistake::NoChecks,
        (false, true) => Mistake::NoSlices,
        (true, true) => Mistake::NoChecksOrSlices,
    };
    context.warn(Rule::Incomplete, 1, missing, Hint::Complete);
}
