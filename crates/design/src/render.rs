//! Writing a design as a document.

use std::fmt::Display;

use munjigi_protocol::{Language, RepoPath, SliceId};

use crate::markdown::inline::code_span;
use crate::vocabulary::{Named, Word};
use crate::{
    Before, BlastRadius, Check, Claim, Contract, Design, Field, Method, Prose, Record, Requirement,
    Section, Slice, Ticket, Value, command, escape,
};

/// The document for `design`, with Korean names for Korean and English ones otherwise.
pub fn render(design: &Design, language: Language) -> String {
    let other_sections = |after| {
        let here = design.other_sections.iter().filter(move |other| other.after == after);
        here.map(|other| other.text.as_str().to_owned())
    };
    let mut parts = vec![
        design.front_matter.as_str().to_owned(),
        heading("#", " ", &design.title),
        design.preamble.as_str().to_owned(),
    ];
    parts.extend(other_sections(None));
    for &section in Section::ALL {
        let mut body = section_body(design, section, language);
        body.extend(other_sections(Some(section)));
        let body = paragraphs(body);
        if !body.is_empty() {
            let gap = if body.starts_with("## ") { "\n\n" } else { "\n" };
            parts.push(format!("## {}{gap}{body}", section.name(language)));
        }
    }
    paragraphs(parts) + "\n"
}

fn section_body(design: &Design, section: Section, language: Language) -> Vec<String> {
    let mut parts = vec![design.prose(section).as_str().to_owned()];
    let record = |head, it: &Record| FieldLines::of_record(it, language).entry(head, &it.notes);
    let titled = |it: &Record| record(heading("###", " ", &it.title), it);
    let claim = |it: &Claim| record(id_heading(it.id.as_str(), &it.record.title), &it.record);
    let mut fields = FieldLines::new(language);
    match section {
        Section::Reproduction => match design.reproductions.as_slice() {
            [only] if only.title.is_empty() && only.notes.is_empty() => {
                parts.push(FieldLines::of_record(only, language).lines.join("\n"));
            }
            several => parts.extend(several.iter().map(titled)),
        },
        Section::Requirements => {
            let items: Vec<_> = design.requirements.iter().map(requirement).collect();
            parts.push(items.join("\n"));
        }
        Section::VerifiedClaims => parts.extend(design.verified_claims.iter().map(claim)),
        Section::OpenIssues => parts.extend(design.open_issues.iter().map(titled)),
        Section::DeferredClaims => parts.extend(design.deferred_claims.iter().map(claim)),
        Section::Checks => parts.extend(design.checks.iter().map(|it| check(it, language))),
        Section::Slices => {
            fields.line(Field::SliceCount, design.slice_count);
            parts.extend(fields.lines);
            let has_others = design.slices.len() > 1;
            parts.extend(design.slices.iter().map(|it| slice(it, has_others, language)));
        }
        Section::Contracts => parts.extend(design.contracts.iter().map(contract)),
        Section::Tickets => {
            fields.line(Field::TicketCount, design.split.count);
            fields.list(Field::CriticalPath, design.split.critical_path.as_deref());
            fields.line(Field::Width, design.split.width);
            fields.text(Field::DepthReason, design.split.depth_reason.as_deref());
            parts.push(fields.lines.join("\n"));
            parts.extend(design.tickets.iter().map(|it| ticket(it, language)));
        }
        _ => {}
    }
    parts
}

fn check(check: &Check, language: Language) -> String {
    let mut fields = FieldLines::new(language);
    match &check.method {
        Method::Run(run) => fields.push(Field::Run, &command::write(run)),
        Method::Judge(text) => fields.push(Field::Judge, &text_value(text)),
    }
    fields.list(Field::Proves, Some(&check.proves));
    // A judged check is not run before the build, so writing the default Before for it would
    // mislead.
    let is_telling = matches!(check.method, Method::Run(_)) || check.before != Before::Fails;
    fields.named(Field::Before, is_telling.then_some(check.before));
    fields.line(Field::Resource, check.resource.as_ref());
    fields.entry(id_heading(check.id.as_str(), &check.title), &check.notes)
}

fn slice(slice: &Slice, has_others: bool, language: Language) -> String {
    let mut fields = FieldLines::new(language);
    let permissions: Vec<_> = slice.permissions.iter().map(|it| format!("`{it}`")).collect();
    fields.paths(Field::Files, &slice.files);
    if !slice.tests.is_empty() {
        fields.paths(Field::Tests, &slice.tests);
    }
    fields.list(Field::Checks, unless_empty(&slice.checks));
    fields.list(Field::Permissions, unless_empty(&permissions));
    fields.list(Field::Skills, unless_empty(&slice.skills));
    if has_others || !slice.after.is_empty() {
        fields.slices(Field::After, &slice.after);
    }
    fields.text(Field::AfterReason, slice.after_reason.as_deref());
    if let Some(merge_after) = &slice.merge_after {
        fields.slices(Field::MergeAfter, merge_after);
    }
    fields.text(Field::MergeReason, slice.merge_reason.as_deref());
    fields.named(Field::Stage, slice.stage);
    fields.line(Field::Repo, slice.repo.as_ref());
    fields.named(Field::Cutpoint, slice.cutpoint);
    fields.named(Field::Review, slice.review);
    if let Some(apply) = &slice.apply {
        fields.push(Field::Apply, &command::write(&apply.command));
        fields.named(Field::AppliedBy, Some(apply.by));
    }
    match &slice.blast_radius {
        Some(BlastRadius::Repo) => fields.named(Field::BlastRadius, Some(Word::Repo)),
        Some(BlastRadius::Run) => fields.named(Field::BlastRadius, Some(Word::Run)),
        Some(BlastRadius::Slices(ids)) => fields.slices(Field::BlastRadius, ids),
        None => {}
    }
    fields.list(Field::Deferred, slice.deferred.as_deref());
    fields.text(Field::SizeReason, slice.size_reason.as_deref());
    fields.text(Field::MixReason, slice.mix_reason.as_deref());
    fields.list(Field::Screens, slice.screens.as_deref());
    fields.list(Field::AcceptedLabels, unless_empty(&slice.accepted_labels));
    let start = format!("### {} {}", Word::Slice.name(language), escape::inline(slice.id.as_str()));
    fields.entry(heading(&start, " — ", &slice.title), &slice.notes)
}

pub(crate) fn ticket(ticket: &Ticket, language: Language) -> String {
    let mut fields = FieldLines::new(language);
    fields.paths(Field::Files, &ticket.files);
    fields.line(Field::Repo, ticket.repo.as_ref());
    fields.list(Field::After, Some(&ticket.after));
    fields.text(Field::AfterReason, ticket.after_reason.as_deref());
    fields.list(Field::Provides, Some(&ticket.provides));
    fields.list(Field::Consumes, Some(&ticket.consumes));
    fields.entry(id_heading(ticket.id.as_str(), &ticket.title), &ticket.work)
}

pub(crate) fn contract(Contract { id, title, text }: &Contract) -> String {
    format!("{}\n{}", id_heading(id.as_str(), title), text.as_str()).trim_end().to_owned()
}

fn requirement(Requirement { id, text }: &Requirement) -> String {
    format!("- **{}**:{}", escape::inline(id.as_str()), text_value(text))
}

/// The fields of one entry, as they are written. A value of `None` leaves its field out.
struct FieldLines {
    language: Language,
    lines: Vec<String>,
}

impl FieldLines {
    fn new(language: Language) -> Self {
        Self { language, lines: Vec::new() }
    }

    fn of_record(record: &Record, language: Language) -> Self {
        let mut fields = Self::new(language);
        for (&field, value) in &record.fields {
            match value {
                Value::Text(text) => fields.text(field, Some(text)),
                Value::Term { .. } => fields.line(field, Some(value.to_line(language))),
                Value::Slices(ids) => fields.slices(field, ids),
            }
        }
        fields
    }

    fn entry(&self, heading: String, notes: &Prose) -> String {
        let mut parts = vec![self.lines.join("\n"), notes.as_str().to_owned()];
        // Below the fields, such notes would read as more of the last value.
        if notes.as_str().starts_with(char::is_whitespace) || parts[0].ends_with(':') {
            parts.reverse();
        }
        format!("{heading}\n{}", paragraphs(parts)).trim_end().to_owned()
    }

    fn push(&mut self, field: Field, after_colon: &str) {
        self.lines.push(format!("**{}**:{after_colon}", field.name(self.language)));
    }

    fn line(&mut self, field: Field, value: Option<impl Display>) {
        if let Some(value) = value {
            self.push(field, &format!(" {}", escape::inline(&value.to_string())));
        }
    }

    fn named(&mut self, field: Field, value: Option<impl Named>) {
        self.line(field, value.map(|value| value.name(self.language)));
    }

    fn text(&mut self, field: Field, text: Option<&str>) {
        if let Some(value) = text.map(text_value).filter(|value| !value.is_empty()) {
            self.push(field, &value);
        }
    }

    fn list(&mut self, field: Field, items: Option<&[impl Display]>) {
        let joined = |items: &[_]| Vec::from_iter(items.iter().map(ToString::to_string)).join(", ");
        match items {
            Some([]) => self.named(field, Some(Word::None)),
            _ => self.line(field, items.map(joined)),
        }
    }

    fn paths(&mut self, field: Field, paths: &[RepoPath]) {
        if paths.is_empty() {
            return self.named(field, Some(Word::None));
        }
        let spans: Vec<_> = paths.iter().map(|path| code_span(path.as_str())).collect();
        self.push(field, &format!(" {}", spans.join(", ")));
    }

    fn slices(&mut self, field: Field, ids: &[SliceId]) {
        // Alone, a longer id could be a word of the format, such as `none` or `run`.
        let reference = |id: &SliceId| match (self.language, id.as_str().len()) {
            (Language::Korean, _) | (_, 3..) => format!("{} {id}", Word::Slice.name(self.language)),
            _ => id.to_string(),
        };
        self.list(field, Some(&Vec::from_iter(ids.iter().map(reference))));
    }
}

fn unless_empty<T>(items: &[T]) -> Option<&[T]> {
    (!items.is_empty()).then_some(items)
}

/// What follows a colon. Indentation ties the later lines to the first, across blank lines too.
fn text_value(text: &str) -> String {
    let value = escape::value(text);
    let mut lines = value.lines();
    let first = if escape::starts_below(&value) { None } else { lines.next() };
    let mut out = first.map(|first| format!(" {first}")).unwrap_or_default();
    for line in lines {
        out.push_str(if line.is_empty() { "\n" } else { "\n  " });
        out.push_str(line);
    }
    out
}

fn heading(start: &str, separator: &str, title: &str) -> String {
    let title = escape::inline(title);
    if title.is_empty() { start.to_owned() } else { format!("{start}{separator}{title}") }
}

fn id_heading(id: &str, title: &str) -> String {
    heading(&format!("### {}.", escape::inline(id)), " ", title)
}

fn paragraphs(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}
