//! Which words of a changed line differ from those of the line that it replaces.

use std::ops::Range;
use std::time::Instant;

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

/// How many new lines are tried as the counterpart of an old one.
const CANDIDATES: usize = 8;
/// Lines that share less than this have been rewritten, and marks in them would be noise.
const LEAST_LIKENESS: f32 = 0.45;

/// A few lines are compared as one text if they have at least this much in common.
const REWRAPPED_LIKENESS: f32 = 0.7;
const REWRAPPED_BYTES: usize = 2000;

/// The bytes that differ, in one line.
pub(super) type Marks = Vec<Range<usize>>;

/// The marks of each old line and each new one. Lines that the deadline leaves out have none.
pub(super) fn marks([old, new]: [&[&[u8]]; 2], deadline: Instant) -> [Vec<Marks>; 2] {
    if let Some(marks) = of_rewrapped([old, new], deadline) {
        return marks;
    }
    let mut all = [old, new].map(|lines| vec![Marks::new(); lines.len()]);
    let mut first_free = 0;
    for (index, line) in old.iter().enumerate().take_while(|_| Instant::now() < deadline) {
        let candidates = (first_free..new.len()).take(CANDIDATES);
        // Of two that are as good, the first is taken.
        let compared = candidates.rev().map(|at| (at, compare([line, new[at]], deadline)));
        let best = compared.max_by(|(_, (a, _)), (_, (b, _))| a.total_cmp(b));
        if let Some((at, (LEAST_LIKENESS.., [of_old, of_new]))) = best {
            (all[0][index], all[1][at], first_free) = (of_old, of_new, at + 1);
        }
    }
    all
}

/// The marks of lines that have been split or joined, and so have no one counterpart.
fn of_rewrapped(sides: [&[&[u8]]; 2], deadline: Instant) -> Option<[Vec<Marks>; 2]> {
    let is_short =
        |lines: &&[&[u8]]| lines.iter().map(|it| it.len() + 1).sum::<usize>() < REWRAPPED_BYTES;
    (sides[0].len() != sides[1].len() && sides.iter().all(is_short)).then_some(())?;
    let texts = sides.map(|lines| lines.join(&b'\n'));
    let (likeness, marks) = compare([&texts[0], &texts[1]], deadline);
    let by_line = |side: usize| {
        let mut start = 0;
        let of_line = |line: &&[u8]| {
            let within = |at: usize| at.saturating_sub(start).min(line.len());
            let mut own =
                Marks::from_iter(marks[side].iter().map(|it| within(it.start)..within(it.end)));
            // Marking only spaces, or the whole of a line, would tell nothing.
            own.retain(|mark| (1..weight(line)).contains(&weight(&line[mark.clone()])));
            start += line.len() + 1;
            own
        };
        sides[side].iter().map(of_line).collect()
    };
    (likeness >= REWRAPPED_LIKENESS).then(|| [0, 1].map(by_line))
}

/// The share of their text that two lines have in common, and the marks of each.
fn compare(lines: [&[u8]; 2], deadline: Instant) -> (f32, [Marks; 2]) {
    let words = lines.map(|line| Vec::from_iter(line.chunk_by(are_one_word)));
    let changes =
        capture_diff_slices_deadline(Algorithm::Myers, &words[0], &words[1], Some(deadline));
    let (mut marks, mut ends, mut differing) = ([Marks::new(), Marks::new()], [0, 0], 0);
    for (tag, old, new) in changes.iter().map(|change| change.as_tag_tuple()) {
        for (side, range) in [old, new].into_iter().enumerate() {
            let start = ends[side];
            ends[side] += words[side][range].iter().map(|word| word.len()).sum::<usize>();
            if tag != DiffTag::Equal && start < ends[side] {
                differing += weight(&lines[side][start..ends[side]]);
                let joined = marks[side].pop_if(|last| weight(&lines[side][last.end..start]) == 0);
                marks[side].push(joined.map_or(start, |last| last.start)..ends[side]);
            }
        }
    }
    (1.0 - differing as f32 / (weight(lines[0]) + weight(lines[1])).max(1) as f32, marks)
}

/// Each letter outside ASCII is a word, since Japanese has no spaces.
fn are_one_word(a: &u8, b: &u8) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let continues_character = b & 0b1100_0000 == 0b1000_0000 && !a.is_ascii();
    (is_letter(a) && is_letter(b)) || (*a == b' ' && *b == b' ') || continues_character
}

fn weight(text: &[u8]) -> usize {
    text.iter().filter(|byte| !byte.is_ascii_whitespace()).count()
}
