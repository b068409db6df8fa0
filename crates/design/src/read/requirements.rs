//! The Requirements section.

use munjigi_protocol::RequirementId;

use super::context::Context;
use super::extent::Extent;
use crate::heading::EntryHeading;
use crate::label::{Label, RequirementLine};
use crate::markdown::{Block, Kind, line};
use crate::problem::quoted;
use crate::vocabulary::Shape;
use crate::{Design, Hint, Mistake, Prose, Requirement, Rule, Section};

/// Adds the requirements in `blocks` to `design` and returns the rest.
pub(super) fn read(blocks: &[Block], design: &mut Design, context: &mut Context) -> Prose {
    let is_head = |block: &Block| head(block).is_some() || misspelt(block).is_some();
    let mut prose = Prose::default();
    for run in blocks.chunk_by(|_, next| !is_head(next)) {
        let Some((id, first)) = head(&run[0]) else {
            report_unnumbered(run, context);
            prose.push(Prose::of_blocks(run));
            continue;
        };
        let extent = Extent::measure(&run[0], &first, &run[1..], Shape::Text);
        let rest = &run[1 + extent.below.len()..];
        extent.move_comments(&mut prose);
        report_unnumbered(rest, context);
        prose.push(Prose::of_blocks(rest));

        let (text, line) = (extent.text(), run[0].line);
        if text.is_empty() {
            context.error(Rule::BadValue, line, Mistake::EmptyRequirement(&id), Hint::Requirement);
        }
        if context.declare(Section::Requirements, &id, line) {
            design.requirements.push(Requirement { id: RequirementId::new(id), text });
        }
    }
    prose
}

/// The id and first line of the requirement that `block` starts.
fn head(block: &Block) -> Option<(String, String)> {
    match block.kind {
        Kind::Heading { .. } => EntryHeading::of(&block.text, Section::Requirements)
            .map(|heading| (heading.id, heading.title)),
        _ => RequirementLine::of(&block.text).map(|found| (found.id, found.text.to_owned())),
    }
}

fn misspelt(block: &Block) -> Option<Label<'_>> {
    Label::of_block(block).filter(Label::resembles_requirement)
}

/// No check can prove a requirement that has no id, and no rule would miss it.
fn report_unnumbered(blocks: &[Block], context: &mut Context) {
    for block in blocks.iter().filter(|block| block.kind == Kind::Text) {
        if let Some(label) = misspelt(block) {
            let mistake = Mistake::NoRequirementId(&quoted(label.key));
            context.error(Rule::UnknownField, block.line, mistake, Hint::Requirement);
            context.mark_damaged(Section::Requirements);
        } else if block.indent() == 0 && line::list_item(&block.text).is_some() {
            context.warn(Rule::MissingField, block.line, Mistake::ItemWithoutId, Hint::Requirement);
        }
    }
}
