//! Where to draw each slice: to the right of all that it comes after.

use std::collections::BTreeMap;

use console::truncate_str;
use munjigi_app::Summary;
use munjigi_design::Design;
use munjigi_protocol::{SliceId, SliceState};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Messages, count};

const BOX: Point = Point { x: 190, y: 52 };
const GAP: Point = Point { x: 56, y: 18 };
const TITLE_COLUMNS: usize = 24;

#[derive(Clone, Copy, Serialize)]
struct Point {
    x: usize,
    y: usize,
}

/// The facts for `graph` in `design-parts.html`. With `progress` each slice has its state, and
/// otherwise its size.
pub(crate) fn of(design: &Design, progress: Option<&Summary>, words: Messages) -> Value {
    let mut positions = BTreeMap::<&SliceId, Point>::new();
    // The next free `y` in the column at each `x`.
    let mut filled = BTreeMap::new();
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    for slice in design.build_order() {
        // An edge from `merge_after` orders only the merges, and not the building.
        let merges = slice.merge_after.iter().flatten().map(|id| (id, true));
        let before = slice.after.iter().map(|id| (id, false)).chain(merges);
        let drawn = |(id, is_merge)| Some((*positions.get(id)?, is_merge));
        let before: Vec<(Point, bool)> = before.filter_map(drawn).collect();
        let x = before.iter().map(|(at, _)| at.x + BOX.x + GAP.x).max().unwrap_or(1);
        let next = filled.entry(x).or_insert(1_usize);
        let at = Point { x, y: std::mem::replace(next, *next + BOX.y + GAP.y) };
        positions.insert(&slice.id, at);
        for (from, is_merge) in before {
            let start = Point { x: from.x + BOX.x, y: from.y + BOX.y / 2 };
            let end = Point { x, y: at.y + BOX.y / 2 };
            edges.push(json!({"start": start, "end": end, "is_merge": is_merge}));
        }
        let (id, title) = (&slice.id, &slice.title);
        let (detail, tone) = match progress.map(|summary| summary.last_state_of(id)) {
            Some(state) => (words.name(&state), tone(state)),
            None => (count!(words, "count-files", slice.files.len() + slice.tests.len()), ""),
        };
        let label = format!("{id} · {title}");
        let label = truncate_str(label.trim_end_matches([' ', '·']), TITLE_COLUMNS, "…");
        nodes.push(json!({"id": id, "title": title, "label": label, "detail": detail, "tone": tone, "at": at}));
    }
    let end =
        |of: fn(&Point) -> usize| positions.values().map(of).max().unwrap_or(0) + of(&BOX) + 1;
    let size = Point { x: end(|it| it.x), y: end(|it| it.y) };
    json!({"size": size, "box_size": BOX, "nodes": nodes, "edges": edges})
}

pub(super) fn tone(state: SliceState) -> &'static str {
    match state {
        SliceState::Pending | SliceState::BlockedByTask => "",
        SliceState::Blocked => "wait",
        SliceState::Complete => "good",
        _ => "work",
    }
}
