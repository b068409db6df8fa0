//! The lines of a diff, a piece at a time.
//!
//! A piece is a range of one file's rows. Unchanged rows that are far from a change are folded into
//! a gap, and opening a gap asks for the same rows as a piece with some of them revealed. What is too
//! long for one reply leaves placeholders, each of which names a piece.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::ops::Range;
use std::time::{Duration, Instant};

use munjigi_app::reading::{FileContent, FilePair, FileText, NEW, OLD, Row};
use munjigi_app::{App, Failure, Summary};
use munjigi_protocol::Mode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::code;
use super::lines::{Line, TIME_FOR_WORDS, push_changed, push_same};
use super::syntax::{self, Colours, Passage};
use crate::pages::{escaped, render};
use crate::{Messages, say};

const MOST_PIECES: usize = 50;
/// The most rows that one piece shows.
const PIECE_ROWS: usize = 400;
const CONTEXT_ROWS: usize = 3;
/// Fewer unchanged rows than this take no more room than their gap would.
const LEAST_GAP_ROWS: usize = 3;
/// How many rows a gap's buttons reveal.
const STEP_ROWS: usize = 20;
/// The rest of a longer line is shown on request, and it has no colours.
const LINE_BYTES: usize = 2000;
/// Up to so many unseen rows are read only to learn whether a hunk starts in a comment or a string.
const LEAD_ROWS: usize = 4000;
/// After a longer jump, reading starts at a line at the margin, up to so many rows before the hunk.
const SHORT_LEAD_ROWS: usize = 200;
/// How long colours may take: while someone waits for the text, and afterwards.
const TIME_FOR_COLOURS: [Duration; 2] = [Duration::from_millis(150), Duration::from_secs(4)];

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// With commas between them.
    pieces: String,
    /// Nobody waits for these, so their colours may take longer.
    #[serde(default)]
    patient: bool,
    /// Long lines are not cut.
    #[serde(default)]
    whole: bool,
}

struct Piece {
    file: usize,
    rows: Range<usize>,
    revealed: Range<usize>,
}

impl Piece {
    /// A file's number alone is all of that file.
    fn parse(text: &str) -> Option<Self> {
        let numbers: Option<Vec<usize>> = text.split('.').map(|it| it.parse().ok()).collect();
        match numbers?[..] {
            [file] => Some(Self { file, rows: 0..usize::MAX, revealed: 0..0 }),
            [file, a, b, c, d] => Some(Self { file, rows: a..b, revealed: c..d }),
            _ => None,
        }
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, rows, revealed } = self;
        write!(f, "{file}.{}.{}.{}.{}", rows.start, rows.end, revealed.start, revealed.end)
    }
}

pub(super) fn html(
    app: &App,
    summary: &Summary,
    id: &str,
    request: &Request,
    words: Messages,
) -> Result<String, Failure> {
    let comparison = app.comparison(summary, id)?;
    let files = comparison.files()?;
    let known = |text| Piece::parse(text).filter(|piece| piece.file < files.len());
    let pieces: Option<Vec<_>> = request.pieces.split(',').map(known).collect();
    let pieces = pieces.filter(|all| all.len() <= MOST_PIECES).ok_or(Failure::NoSuchDiff)?;
    let wanted = Vec::from_iter(pieces.iter().map(|piece| &files[piece.file]));

    let (mut laid_out, mut passages) = (Vec::new(), Vec::new());
    app.read_files(summary, &comparison, &wanted, |index, content| {
        let (piece, file) = (&pieces[index], wanted[index]);
        laid_out.push(LaidOut::new(piece, file, &content, request.whole, &mut passages, words));
    })?;
    let colours = syntax::colours(passages, TIME_FOR_COLOURS[usize::from(request.patient)]);
    let deadline = Instant::now() + TIME_FOR_WORDS * if request.patient { 10 } else { 1 };
    Ok(laid_out.iter().map(|it| it.html(&colours, deadline, words)).collect())
}

/// A piece with all that it needs of its file, which is too large to keep.
#[derive(Default)]
struct LaidOut {
    remarks: Vec<String>,
    parts: Vec<Part>,
    placeholders: Vec<Value>,
}

enum Part {
    Gap(Value),
    Same(Vec<KeptLine>),
    Changed([Vec<KeptLine>; 2]),
}

struct KeptLine {
    numbers: [Option<usize>; 2],
    text: Vec<u8>,
    /// Its index among the lines of all passages.
    colours: usize,
    end: String,
}

impl LaidOut {
    fn new(
        piece: &Piece,
        file: &FilePair,
        content: &FileContent,
        is_whole: bool,
        passages: &mut Vec<Passage>,
        words: Messages,
    ) -> Self {
        let remark = |remark| Self { remarks: vec![remark], ..Self::default() };
        let sizes = |sizes: &[u64; 2]| {
            let sizes = sizes.iter().zip(file.versions()).filter(|(_, it)| it.is_some());
            Vec::from_iter(sizes.map(|(size, _)| say!(words, "diff-bytes", size))).join(" → ")
        };
        let text = match content {
            FileContent::Text(text) if text.rows.is_empty() => {
                return remark(say!(words, "diff-empty-file"));
            }
            FileContent::Text(text) => text,
            FileContent::Binary(it) => {
                return remark(say!(words, "diff-binary", sizes = sizes(it)));
            }
            FileContent::TooLarge(it) => {
                return remark(say!(words, "diff-too-large", sizes = sizes(it)));
            }
        };
        let mut ended = text.lines(OLD).chain(text.lines(NEW)).filter(|it| it.ends_with(b"\n"));
        let is_crlf = ended.clone().next().is_some() && ended.all(|it| it.ends_with(b"\r\n"));
        let cutter = Cutter { piece, file, text, is_crlf, is_whole, words };

        let mut stretches = cutter.stretches().into_iter();
        let own = stretches.next().unwrap_or_default();
        let colours = cutter.add_passages(&own, passages);
        let mut parts = Vec::new();
        for (rows, is_shown) in own {
            if !is_shown {
                parts.push(Part::Gap(cutter.gap(rows)));
                continue;
            }
            let rows = Vec::from_iter(rows);
            for run in rows.chunk_by(|&a, &b| text.rows[a].is_changed == text.rows[b].is_changed) {
                let of = |side| {
                    Vec::from_iter(run.iter().filter_map(|&row| cutter.line(row, side, &colours)))
                };
                parts.push(match text.rows[run[0]].is_changed {
                    true => Part::Changed([of(OLD), of(NEW)]),
                    false => Part::Same(of(NEW)),
                });
            }
        }
        let is_first = piece.rows.end == usize::MAX;
        let remarks = Vec::from_iter((is_crlf && is_first).then(|| say!(words, "diff-crlf")));
        Self { remarks, parts, placeholders: stretches.map(|it| cutter.placeholder(&it)).collect() }
    }

    fn html(&self, colours: &[Colours], deadline: Instant, words: Messages) -> String {
        let mut is_coloured = true;
        let mut lines = |kept| {
            let (lines, has_all) = with_colours(kept, colours);
            is_coloured &= has_all;
            lines
        };
        let mut html = String::new();
        for part in &self.parts {
            match part {
                Part::Gap(gap) => html += &render("diff-gap.html", gap, words),
                Part::Same(same) => push_same(&mut html, &lines(same)),
                Part::Changed([old, new]) => {
                    push_changed(&mut html, &[lines(old), lines(new)], deadline)
                }
            }
        }
        let facts = json!({
            "remarks": self.remarks,
            "lines": html,
            "is_finished": is_coloured && Instant::now() < deadline,
            "placeholders": self.placeholders,
        });
        render("diff-piece.html", &facts, words)
    }
}

/// Also says whether each line has got its colours.
fn with_colours<'a>(kept: &'a [KeptLine], colours: &'a [Colours]) -> (Vec<Line<'a>>, bool) {
    let line = |it: &'a KeptLine| Line {
        numbers: it.numbers,
        text: &it.text,
        colours: colours.get(it.colours).map_or(&[], Vec::as_slice),
        end: it.end.clone(),
    };
    (kept.iter().map(line).collect(), kept.iter().all(|it| it.colours < colours.len()))
}

/// Rows, each range with whether it is shown.
type Stretch = Vec<(Range<usize>, bool)>;

/// Takes one piece out of its file.
struct Cutter<'a> {
    piece: &'a Piece,
    file: &'a FilePair,
    text: &'a FileText,
    /// Every line ends in CRLF, which is then said once.
    is_crlf: bool,
    is_whole: bool,
    words: Messages,
}

impl Cutter<'_> {
    /// The piece's rows, in stretches that are each short enough for one reply.
    fn stretches(&self) -> Vec<Stretch> {
        let (Piece { rows, revealed, .. }, all) = (self.piece, &self.text.rows);
        let is_near = |&row: &usize| {
            let near =
                &all[row.saturating_sub(CONTEXT_ROWS)..all.len().min(row + CONTEXT_ROWS + 1)];
            revealed.contains(&row) || near.iter().any(|it| it.is_changed)
        };
        let rows =
            Vec::from_iter((rows.start..rows.end.min(all.len())).map(|it| (it, is_near(&it))));
        let (mut stretches, mut last, mut room) = (Vec::new(), Stretch::new(), PIECE_ROWS);
        for run in rows.chunk_by(|a, b| a.1 == b.1) {
            let mut rest = run[0].0..run[0].0 + run.len();
            if !run[0].1 && run.len() >= LEAST_GAP_ROWS {
                last.push((rest, false));
                continue;
            }
            while !rest.is_empty() {
                if room == 0 {
                    stretches.push(std::mem::take(&mut last));
                    room = PIECE_ROWS;
                }
                let taken = rest.len().min(room);
                last.push((rest.start..rest.start + taken, true));
                (rest.start, room) = (rest.start + taken, room - taken);
            }
        }
        stretches.push(last);
        stretches
    }

    /// Adds what must be read to colour `stretch`. Gives the index of each row's line on each side.
    fn add_passages(
        &self,
        stretch: &Stretch,
        passages: &mut Vec<Passage>,
    ) -> HashMap<(usize, usize), usize> {
        let readable = |side, line| match code::body(self.text.line(side, line)) {
            body if body.len() > LINE_BYTES => "\n".to_owned(),
            body => code::as_text(body) + "\n",
        };
        let mut count = passages.iter().map(|passage| passage.lines.len()).sum();
        let (mut indexes, mut reached) = (HashMap::new(), None);
        for (shown, _) in stretch.iter().filter(|(_, is_shown)| *is_shown) {
            let is_far = shown.start - reached.unwrap_or(0) > LEAD_ROWS;
            let mut near = shown.start.saturating_sub(SHORT_LEAD_ROWS)..shown.start;
            let start = match is_far {
                true => near.find(|&row| self.is_at_margin(row)).unwrap_or(shown.start),
                false => reached.unwrap_or(0),
            };
            let continued = passages.pop_if(|_| reached.is_some() && !is_far);
            let mut passage = continued.unwrap_or_else(|| Passage {
                file_name: self.file.path().file_name().unwrap_or_default().display().to_string(),
                first_line: readable(if self.file.new.is_some() { NEW } else { OLD }, 0),
                lines: Vec::new(),
            });
            for index in start..shown.end {
                let Row { lines, is_changed } = self.text.rows[index];
                for side in [OLD, NEW].into_iter().filter(|side| is_changed || *side == NEW) {
                    let Some(line) = lines[side] else { continue };
                    passage.lines.push((is_changed.then_some(side), readable(side, line)));
                    indexes.insert((index, side), count);
                    count += 1;
                }
            }
            passages.push(passage);
            reached = Some(shown.end);
        }
        indexes
    }

    /// Whether the row starts as a definition does, which is also how git finds a hunk's heading.
    fn is_at_margin(&self, row: usize) -> bool {
        let line = self.text.rows[row].lines[NEW].map(|line| self.text.line(NEW, line));
        line.and_then(<[u8]>::first).is_some_and(u8::is_ascii_alphabetic)
    }

    fn line(
        &self,
        index: usize,
        side: usize,
        colours: &HashMap<(usize, usize), usize>,
    ) -> Option<KeptLine> {
        let (words, row) = (self.words, self.text.rows[index]);
        let line = self.text.line(side, row.lines[side]?);
        let body = code::body(line);
        let text = if self.is_whole { body } else { code::start(body, LINE_BYTES) };
        let mut end = String::new();
        if text.len() < body.len() {
            let piece = self.piece_of(index..index + 1, index..index + 1);
            let label = escaped(&say!(words, "diff-rest-of-line", size = body.len() - text.len()));
            end += &format!("<button class=\"small\" data-whole=\"{piece}\">{label}</button>");
        }
        let is_link = self.file.versions()[side].is_some_and(|it| it.entry.mode == Mode::Symlink);
        if line.ends_with(b"\r\n") && !self.is_crlf {
            end += "<span class=\"spelled ending\">CRLF</span>";
        } else if !line.ends_with(b"\n") && !is_link {
            let remark = escaped(&say!(words, "diff-no-newline"));
            end += &format!("<span class=\"spelled ending\">{remark}</span>");
        }
        let number = |of: usize| Some(row.lines[of].filter(|_| of == side || !row.is_changed)? + 1);
        let colours = *colours.get(&(index, side))?;
        Some(KeptLine { numbers: [OLD, NEW].map(number), text: text.to_vec(), colours, end })
    }

    fn gap(&self, rows: Range<usize>) -> Value {
        let revealing = |revealed| self.piece_of(rows.clone(), revealed).to_string();
        let (is_long, is_last) = (rows.len() > STEP_ROWS, rows.end == self.text.rows.len());
        let heading = (0..rows.end).rev().take(LEAD_ROWS).find(|&row| self.is_at_margin(row));
        let heading = heading.filter(|_| !is_last).and_then(|row| self.text.rows[row].lines[NEW]);
        let heading = heading.map_or(&[][..], |line| code::body(self.text.line(NEW, line)));
        json!({
            "length": rows.len(),
            "step": STEP_ROWS,
            "rows": self.piece_of(rows.clone(), 0..0).to_string(),
            "numbers": self.numbers(&rows),
            "all": revealing(rows.clone()),
            "first": (is_long && rows.start > 0).then(|| revealing(rows.start..rows.start + STEP_ROWS)),
            "last": (is_long && !is_last).then(|| revealing(rows.end - STEP_ROWS..rows.end)),
            "heading": code::html(code::start(heading, 120), &[], &[]),
        })
    }

    fn placeholder(&self, stretch: &Stretch) -> Value {
        let ends = stretch.first().zip(stretch.last());
        let rows = ends.map_or(0..0, |((first, _), (last, _))| first.start..last.end);
        let height = |(rows, is_shown): &(Range<usize>, bool)| match is_shown {
            true => rows.len(),
            false => 1,
        };
        json!({
            "numbers": self.numbers(&rows),
            "piece": self.piece_of(rows, self.piece.revealed.clone()).to_string(),
            "height": stretch.iter().map(height).sum::<usize>(),
        })
    }

    /// The first and the last number of these rows' lines on each side, such as `3-17`.
    fn numbers(&self, rows: &Range<usize>) -> [String; 2] {
        [OLD, NEW].map(|side| {
            let mut lines = self.text.rows[rows.clone()].iter().filter_map(|row| row.lines[side]);
            let ends = lines.clone().next().zip(lines.next_back());
            ends.map_or(String::new(), |(first, last)| format!("{}-{}", first + 1, last + 1))
        })
    }

    fn piece_of(&self, rows: Range<usize>, revealed: Range<usize>) -> Piece {
        Piece { file: self.piece.file, rows, revealed }
    }
}
