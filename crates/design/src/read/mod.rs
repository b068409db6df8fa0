//! From a document to a design and its problems.

mod checks;
pub(crate) mod context;
pub(crate) mod extent;
mod fields;
mod items;
mod outline;
mod records;
mod requirements;
mod slices;
mod tickets;
pub(crate) mod values;

use munjigi_protocol::ContractId;
use munjigi_text::encoding;

use self::context::Context;
use self::fields::Fields;
use self::outline::{Entry, Part};
pub use self::records::temporary_paths;
use crate::markdown::{Block, scan};
use crate::{
    Contract, Design, Hint, Mistake, OtherSection, Problem, Prose, Rule, Section, Severity, escape,
    rules,
};

/// Lines are limited apart from bytes, since each line costs far more time and memory than its
/// text.
const MOST_LINES: usize = 100_000;

/// Decodes and parses a document and checks every rule.
pub fn read(bytes: &[u8]) -> Reading {
    let text = match decode(bytes).and_then(not_too_long) {
        Ok(text) => text,
        Err(problem) => return Reading { design: Design::default(), problems: vec![problem] },
    };
    let mut context = Context::default();
    let blocks = scan(&text, &mut context.problems);
    let (above, title, below) = outline::split_at_title(&blocks);
    let mut design = Design {
        front_matter: Prose::of_blocks(above),
        title: escape::inline(title),
        ..Design::default()
    };
    let mut parts = outline::parts(below, &mut context);
    // Requirements go first: they have no headings to declare them, and any check may refer to them.
    parts.sort_by_key(|(part, _)| !matches!(part, Part::Loose(Section::Requirements)));
    for (part, body) in parts {
        match part {
            Part::Preamble => design.preamble = Prose::of_blocks(body),
            Part::Loose(section) => read_loose(section, body, &mut design, &mut context),
            Part::Entry(entry) => read_entry(entry, body, &mut design, &mut context),
            Part::Other { after } => {
                design.other_sections.push(OtherSection { after, text: Prose::of_blocks(body) });
            }
        }
    }
    design.other_sections.sort_by_key(|other| other.after);
    rules::check(&design, &blocks, &mut context);
    Reading { design, problems: context.into_problems() }
}

pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    encoding::decode(bytes).map_err(|error| {
        Problem::error(Rule::Syntax, error.line, Mistake::Encoding, Hint::SaveAsUtf8)
    })
}

fn not_too_long(text: String) -> Result<String, Problem> {
    if text.lines().nth(MOST_LINES).is_none() {
        return Ok(text);
    }
    let mistake = Mistake::TooManyLines(MOST_LINES);
    Err(Problem::error(Rule::Size, MOST_LINES + 1, mistake, Hint::MoveDataOut))
}

/// Each section that stands after one that it should precede, with its line. Order changes no meaning.
pub fn misplaced_sections(text: &str) -> Vec<(usize, Section)> {
    let blocks = scan(text, &mut Vec::new());
    let headings = blocks.iter().filter(|block| block.heading_level() == Some(2));
    let sections: Vec<_> = headings
        .filter_map(|block| Some((block.line, Section::of_heading(&block.text)?)))
        .collect();
    sections.windows(2).filter(|pair| pair[1].1 < pair[0].1).map(|pair| pair[1]).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// As much as could be read. Build it only if the reading is sound.
    pub design: Design,
    /// Sorted by line.
    pub problems: Vec<Problem>,
}

impl Reading {
    /// Whether it has no errors. It may have warnings.
    pub fn is_sound(&self) -> bool {
        self.errors().next().is_none()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.severity == Severity::Error)
    }
}

/// Reads what a section holds outside its entries.
fn read_loose(section: Section, body: &[Block], design: &mut Design, context: &mut Context) {
    let entry = Entry::without_id(section, "", body.first().map_or(1, |block| block.line));
    let prose = match section {
        Section::Requirements => requirements::read(body, design, context),
        Section::Reproduction => records::loose(Fields::of(entry, body, context), design),
        Section::Slices => slices::loose(Fields::of(entry, body, context), design),
        Section::Tickets => tickets::loose(Fields::of(entry, body, context), design),
        _ => Prose::of_blocks(body),
    };
    if !prose.is_empty() {
        design.section_prose.entry(section).or_default().push(prose);
    }
}

fn read_entry(entry: Entry, body: &[Block], design: &mut Design, context: &mut Context) {
    match entry.section {
        Section::Tickets | Section::Contracts if entry.is_duplicate => {}
        Section::Contracts => {
            let (id, text) = (ContractId::new(entry.id), Prose::of_blocks(body));
            design.contracts.push(Contract { id, title: entry.title, text });
        }
        Section::Tickets => design.tickets.push(tickets::read(Fields::of(entry, body, context))),
        Section::Checks => design.checks.push(checks::read(Fields::of(entry, body, context))),
        Section::Slices => slices::add(Fields::of(entry, body, context), design),
        _ => records::add(Fields::of(entry, body, context), design),
    }
}
