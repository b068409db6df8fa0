//! What prose must not say: that a claim is unverified, or that something exists which does not.

use std::collections::HashSet;

use crate::heading::{EntryHeading, numbered};
use crate::label::{Label, RequirementLine};
use crate::markdown::inline::Inline;
use crate::markdown::{Block, Kind, tidy};
use crate::problem::quoted;
use crate::read::context::Context;
use crate::read::values::named_with_remark;
use crate::vocabulary::{Named, folded};
use crate::{Field, Hint, Mistake, Rule, Section, Term};

pub(super) fn check(blocks: &[Block], context: &mut Context) {
    let mut targets = None;
    let mut section = None;
    for block in blocks {
        if block.heading_level().is_some_and(|level| level <= 2) {
            section = Section::of_heading(&block.text);
        }
        // Base constraints are copied from another design and refer to that one.
        if section == Some(Section::BaseConstraints) || block.text.is_empty() {
            continue;
        }
        if is_marked_unverified(block) {
            context.error(Rule::Unverified, block.line, Mistake::Unverified, Hint::Verify);
        }
        if section != Some(Section::Slices) {
            report_undeclared(block, context);
        }
        if !block.text.contains('§') {
            continue;
        }
        let text = tidy(&block.text);
        let is_impact = section == Some(Section::DeferredClaims)
            && Label::of_block(block).is_some_and(|label| Field::IfFalse.is_named(label.key));
        for anchor in after_each(&text, "§") {
            if let Some((claims, id)) = claim_anchor(anchor) {
                if context.declared(claims, &id).is_none() {
                    context.unknown_id(claims, &id, block.line);
                }
            } else if is_impact && !targets.get_or_insert_with(|| Targets::of(blocks)).has(anchor) {
                let mistake = Mistake::Dangling(&quoted(&format!("§{anchor}")));
                context.error(Rule::UnknownId, block.line, mistake, Hint::NameHeading);
            }
        }
    }
}

/// As a field, `**Grade**: unverified`, or as a tag, `[Grade: unverified]` or `[unverified]`.
fn is_marked_unverified(block: &Block) -> bool {
    let is_unverified = |value: &str| named_with_remark(value, &[Term::Unverified]).is_some();
    let is_grade = |label: Label| Field::Grade.is_named(label.key) && is_unverified(label.value);
    let tags = after_each(&block.text, "[").into_iter().filter_map(|rest| rest.split_once(']'));
    Label::of_block(block).is_some_and(is_grade)
        || tags
            .filter(|(_, after)| !after.starts_with('('))
            .any(|(tag, _)| is_unverified(tag) || Label::of(tag).is_some_and(is_grade))
}

/// A slice's heading or a requirement's line, outside its section, that is the only one of its id.
fn report_undeclared(block: &Block, context: &mut Context) {
    let (section, id) = match block.kind {
        Kind::Heading { level: 2.. } => {
            let heading = EntryHeading::of(&block.text, Section::Slices);
            (Section::Slices, heading.filter(|found| found.is_certain).map(|found| found.id))
        }
        _ => (Section::Requirements, RequirementLine::of(&block.text).map(|found| found.id)),
    };
    if let Some(id) = id.filter(|id| context.declared(section, id).is_none()) {
        let mistake = Mistake::OutsideSection(&format!("{} {id}", section.noun()));
        context.kept_as_prose(block.line, mistake, Hint::MoveUnder(section));
    }
}

/// The text between each `mark` outside code and the next.
fn after_each<'a>(text: &'a str, mark: &str) -> Vec<&'a str> {
    let inline = Inline::new(text);
    let mut pieces = Vec::new();
    let mut next = inline.find(mark, 0);
    while let Some(start) = next.map(|at| at + mark.len()) {
        next = inline.find(mark, start);
        pieces.push(&text[start..next.unwrap_or(text.len())]);
    }
    pieces
}

/// The claim that an anchor such as `Verified claims V1` points at, in English or Korean.
fn claim_anchor(anchor: &str) -> Option<(Section, String)> {
    [Section::VerifiedClaims, Section::DeferredClaims].into_iter().find_map(|section| {
        let rest = section.spellings().iter().find_map(|name| anchor.strip_prefix(name))?;
        Some((section, numbered(rest.trim_start(), section.id_prefix())?.0))
    })
}

/// The words that an anchor can start with: those of headings, and the first of any line, since
/// decisions are often list items. Where an anchor ends in a sentence cannot be told.
struct Targets(HashSet<String>);

impl Targets {
    fn of(blocks: &[Block]) -> Self {
        let mut known = HashSet::new();
        for block in blocks {
            if block.heading_level().is_none() {
                known.extend(words(&block.text).next());
                continue;
            }
            known.extend(words(&block.text));
            let names = Section::of_heading(&block.text).map(Section::spellings);
            known.extend(names.unwrap_or_default().iter().flat_map(|name| words(name)));
        }
        Self(known)
    }

    fn has(&self, anchor: &str) -> bool {
        // Section numbers are not kept, so an anchor by number cannot be judged.
        let Some(word) = words(anchor).next().filter(|word| !word.starts_with(char::is_numeric))
        else {
            return true;
        };
        // Korean joins a particle to the word.
        let mut stems = word.char_indices().rev().take(3).filter(|(_, c)| !c.is_ascii());
        self.0.contains(&word) || stems.any(|(end, _)| self.0.contains(&word[..end]))
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(folded)
}
