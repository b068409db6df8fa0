//! The `cycle` and `order` rules.

use std::collections::HashSet;

use munjigi_text::shorten;

use crate::graph::Graph;
use crate::read::context::Context;
use crate::{Field, Hint, Mistake, Rule, Slice};

pub(super) fn check(slices: &[Slice], graph: &Graph, context: &mut Context) {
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
