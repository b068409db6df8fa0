//! Deciding what each heading starts.

use std::collections::BTreeMap;

use munjigi_text::shorten;

use super::context::Context;
use crate::heading::EntryHeading;
use crate::label::{Label, RequirementLine, Style};
use crate::markdown::{Block, Kind};
use crate::problem::quoted;
use crate::vocabulary::exact;
use crate::{Field, Hint, Mistake, Rule, Section, escape};

/// Ids are limited in length because each is part of a branch's name, and of every message about
/// its entry.
const LONGEST_ID: usize = 200;

/// The blocks above the title, the title, and the blocks below it.
pub(super) fn split_at_title(blocks: &[Block]) -> (&[Block], &str, &[Block]) {
    let is_top = |block: &Block| block.heading_level().is_some_and(|level| level <= 2);
    let title = blocks.iter().position(is_top).filter(|&at| blocks[at].heading_level() == Some(1));
    let front_matter = usize::from(blocks.first().is_some_and(|block| block.kind == Kind::Hidden));
    match title {
        Some(at) => (&blocks[..at], &blocks[at].text, &blocks[at + 1..]),
        None => (&blocks[..front_matter], "", &blocks[front_matter..]),
    }
}

/// The blocks below the title, cut at each heading that means something.
pub(super) fn parts<'a>(blocks: &'a [Block], context: &mut Context) -> Vec<(Part, &'a [Block])> {
    let mut outliner = Outliner { context, current: None, last_known: None, seen: BTreeMap::new() };
    let (mut parts, mut part, mut start) = (Vec::new(), Part::Preamble, 0);
    for (at, block) in blocks.iter().enumerate() {
        let Some(level) = block.heading_level() else { continue };
        let Some(next) = outliner.part(block, level, &blocks[at + 1..]) else { continue };
        parts.push((part, &blocks[start..at]));
        // A heading that names neither a known section nor an entry is kept as prose.
        let is_prose = matches!((&next, level), (Part::Other { .. }, _) | (Part::Loose(_), 3));
        (part, start) = (next, if is_prose { at } else { at + 1 });
    }
    parts.push((part, &blocks[start..]));

    for (part, body) in &parts {
        if let Part::Loose(section @ (Section::Checks | Section::Slices)) = *part {
            report_orphan_fields(section, body, context);
        }
    }
    parts
}

pub(super) enum Part {
    Preamble,
    /// What a known section holds outside its entries.
    Loose(Section),
    Entry(Entry),
    Other {
        after: Option<Section>,
    },
}

pub(super) struct Entry {
    pub section: Section,
    /// Empty for reproductions and issues, and for what a section holds outside its entries.
    pub id: String,
    pub title: String,
    pub line: usize,
    pub is_duplicate: bool,
}

impl Entry {
    pub(super) fn without_id(section: Section, title: &str, line: usize) -> Self {
        Self { section, id: String::new(), title: escape::inline(title), line, is_duplicate: false }
    }

    /// What messages call it: `slice A`.
    pub(super) fn name(&self) -> String {
        let noun = self.section.noun();
        if self.id.is_empty() { format!("this {noun}") } else { format!("{noun} {}", self.id) }
    }
}

struct Outliner<'c> {
    context: &'c mut Context,
    /// `None` in the preamble and in unknown sections.
    current: Option<Section>,
    last_known: Option<Section>,
    seen: BTreeMap<Section, usize>,
}

impl Outliner<'_> {
    /// What the heading starts, unless it belongs to the prose above it.
    fn part(&mut self, heading: &Block, level: usize, rest: &[Block]) -> Option<Part> {
        if let Some(entry) = self.entry(heading, level, body(rest, usize::MAX)) {
            return Some(Part::Entry(entry));
        }
        if level <= 2 {
            self.current = self.section(heading, level, body(rest, 2));
            self.last_known = self.current.or(self.last_known);
            return Some(self.current.map_or(Part::Other { after: self.last_known }, Part::Loose));
        }
        let section = self.current.filter(|_| level == 3)?;
        if matches!(section, Section::Reproduction | Section::OpenIssues) {
            return Some(Part::Entry(Entry::without_id(section, &heading.text, heading.line)));
        }
        let needs_id = EntryHeading::SECTIONS.contains(&section)
            || matches!(section, Section::Tickets | Section::Contracts);
        if needs_id {
            self.report_no_entry(section, heading, body(rest, 3));
        }
        needs_id.then_some(Part::Loose(section))
    }

    fn section(&mut self, heading: &Block, level: usize, body: &[Block]) -> Option<Section> {
        let (text, line) = (quoted(&heading.text), heading.line);
        let section = match Section::of_heading(&heading.text) {
            // Some people order their slices under Build order, in place of Slices.
            Some(Section::BuildOrder)
                if !self.seen.contains_key(&Section::Slices) && declares(Section::Slices, body) =>
            {
                Section::Slices
            }
            Some(section) if level == 2 => section,
            Some(section) => {
                let hint = Hint::Write(&format!("## {section}"));
                self.context.error(Rule::Syntax, line, Mistake::OneHash(&text), hint);
                section
            }
            None => {
                let near = Section::near_heading(&heading.text)?;
                let (mistake, hint) = (Mistake::NoSection(&text), Hint::MeantSection(near));
                if !declares(near, body) {
                    self.context.kept_as_prose(line, mistake, hint);
                    return None;
                }
                self.context.error(Rule::Syntax, line, mistake, hint);
                return Some(near);
            }
        };
        if let Some(first) = self.seen.insert(section, line) {
            let mistake = Mistake::SectionTwice { text: &text, first };
            self.context.error(Rule::Syntax, line, mistake, Hint::JoinSections);
        }
        Some(section)
    }

    /// An entry in the wrong place is reported and then read, so that references to it hold.
    fn entry(&mut self, heading: &Block, level: usize, body: &[Block]) -> Option<Entry> {
        // Base constraints are copied from another design, entries and all.
        if self.current == Some(Section::BaseConstraints) {
            return None;
        }
        let (section, found) = self.entry_heading(heading, level, body)?;
        let name = format!("{} {}", section.noun(), found.id);
        if self.current != Some(section) {
            let (mistake, hint) = (Mistake::OutsideSection(&name), Hint::MoveUnder(section));
            self.context.error(Rule::Syntax, heading.line, mistake, hint);
        } else if level != 3 {
            let mistake = Mistake::HeadingLevel { name: &name, level };
            let hint = Hint::WriteLike(&section.example_heading());
            self.context.error(Rule::Syntax, heading.line, mistake, hint);
        }
        let id = shorten(&found.id, LONGEST_ID);
        if id != found.id {
            let mistake = Mistake::LongId { text: &quoted(&id), most: LONGEST_ID };
            self.context.error(Rule::Size, heading.line, mistake, Hint::Shorten);
        }
        let is_duplicate = !self.context.declare(section, &id, heading.line);
        let title = escape::inline(&found.title);
        Some(Entry { section, id, title, line: heading.line, is_duplicate })
    }

    fn entry_heading(
        &self,
        heading: &Block,
        level: usize,
        body: &[Block],
    ) -> Option<(Section, EntryHeading)> {
        // Anywhere else, `T1` may be a slice or a note.
        if let Some(section @ (Section::Tickets | Section::Contracts)) = self.current
            && let Some(found) = EntryHeading::of(&heading.text, section).filter(|_| level == 3)
        {
            return Some((section, found));
        }
        let named = EntryHeading::SECTIONS
            .into_iter()
            .find_map(|section| Some((section, EntryHeading::of(&heading.text, section)?)));
        let (section, found) = named.or_else(|| {
            let section =
                self.current.filter(|&section| section == Section::Slices && level == 3)?;
            Some((section, EntryHeading::of_bare_slice(&heading.text)?))
        })?;
        let is_entry = if self.current == Some(section) {
            found.is_certain && level == 3 || first_field(section, body).is_some()
        } else {
            // Elsewhere `### Slice A` may well head a discussion of slice A.
            has_main_field(section, body)
        };
        is_entry.then_some((section, found))
    }

    fn report_no_entry(&mut self, section: Section, heading: &Block, body: &[Block]) {
        let mistake = Mistake::NoHeading { text: &quoted(&heading.text), noun: section.noun() };
        let hint = Hint::WriteHeading(&section.example_heading());
        if first_field(section, body).is_some() {
            self.context.error(Rule::Syntax, heading.line, mistake, hint);
            self.context.mark_damaged(section);
        } else {
            self.context.kept_as_prose(heading.line, mistake, hint);
        }
    }
}

fn report_orphan_fields(section: Section, blocks: &[Block], context: &mut Context) {
    let is_reported = blocks.first().is_some_and(|block| block.heading_level() == Some(3));
    if let Some(field) = first_field(section, blocks).filter(|_| !is_reported) {
        let hint = Hint::AddHeading(&section.example_heading());
        context.error(Rule::Syntax, field.line, Mistake::StrayField(section.noun()), hint);
        context.mark_damaged(section);
    }
}

/// The blocks before the next heading with at most `level` hashes.
fn body(rest: &[Block], level: usize) -> &[Block] {
    let ends = |block: &Block| block.heading_level().is_some_and(|next| next <= level);
    &rest[..rest.iter().position(ends).unwrap_or(rest.len())]
}

/// Whether `body` holds entries of the kind that `section` has.
fn declares(section: Section, body: &[Block]) -> bool {
    match section {
        Section::Requirements => {
            body.iter().any(|block| RequirementLine::of(&block.text).is_some())
        }
        _ => has_main_field(section, body),
    }
}

/// Whether `body` has the field that only the declaration of an entry would have.
fn has_main_field(section: Section, body: &[Block]) -> bool {
    let main: &[Field] = match section {
        Section::Checks => &[Field::Run, Field::Judge],
        Section::Slices => &[Field::Files],
        Section::VerifiedClaims | Section::DeferredClaims => &[Field::Claim],
        _ => &[],
    };
    labels(body).any(|(_, label)| exact(label.key, main).is_some())
}

fn first_field(section: Section, body: &[Block]) -> Option<&Block> {
    let is_field = |(block, label): &(&Block, Label)| {
        exact(label.key, section.fields()).is_some_and(|field| field != Field::SliceCount)
            && (label.style != Style::Plain || has_main_field(section, std::slice::from_ref(block)))
    };
    labels(body).find(is_field).map(|(block, _)| block)
}

fn labels(body: &[Block]) -> impl Iterator<Item = (&Block, Label<'_>)> {
    body.iter().filter_map(|block| Some((block, Label::of_block(block)?)))
}
