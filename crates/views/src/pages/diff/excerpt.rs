//! A patch that the log holds as text, such as that of a weakened test, in the form of the diff.

use std::time::Instant;

use munjigi_app::reading::{NEW, OLD};

use super::code;
use super::lines::{Line, TIME_FOR_WORDS, push_changed, push_same};

/// The lines of a file's header that only repeat its name.
const BOOKKEEPING: [&str; 3] = ["index ", "--- ", "+++ "];

/// `text` may be a whole patch, or only hunks. A line of neither kind is shown as it is.
pub fn patch(text: &str) -> String {
    let deadline = Instant::now() + TIME_FOR_WORDS;
    // The number of the next line on each side. There is none within a file's header.
    let mut next = None;
    let classify = |line: &str| {
        if line.starts_with("diff --git ") {
            next = None;
        } else if line.starts_with("@@ ") {
            let mut starts = line.split(' ').skip(1).map(|it| it.get(1..)?.split(',').next());
            next = Some([(); 2].map(|()| starts.next()??.parse::<usize>().ok()));
        }
        let sign = line.bytes().next().filter(|sign| b" -+".contains(sign));
        let (Some(sign), Some(next)) = (sign, &mut next) else {
            let is_news = next.is_some() || !BOOKKEEPING.iter().any(|it| line.starts_with(it));
            return is_news.then_some((None, [None; 2]));
        };
        let mut take = |side: usize, other: u8| {
            let number = next[side].filter(|_| sign != other)?;
            next[side].replace(number + 1)
        };
        Some((Some(sign), [take(OLD, b'+'), take(NEW, b'-')]))
    };
    let all = text.split_terminator('\n');
    let lines = all.clone().zip(all.map(classify)).filter_map(|(it, kind)| Some((it, kind?)));
    let lines = Vec::from_iter(lines);

    let mut html = String::from("<div class=\"excerpt\">");
    let is_changed = |sign: Option<u8>| sign.map(|sign| sign != b' ');
    for run in lines.chunk_by(|(_, (a, _)), (_, (b, _))| is_changed(*a) == is_changed(*b)) {
        let with = |wanted: u8| {
            let lines = run.iter().filter(|(_, (sign, _))| *sign == Some(wanted));
            Vec::from_iter(lines.map(|&(text, (_, numbers))| Line {
                numbers,
                text: &text.as_bytes()[1..],
                colours: &[],
                end: String::new(),
            }))
        };
        match is_changed(run[0].1.0) {
            Some(true) => push_changed(&mut html, &[with(b'-'), with(b'+')], deadline),
            Some(false) => push_same(&mut html, &with(b' ')),
            None => html.extend(run.iter().map(|(line, _)| heading(line))),
        }
    }
    html + "</div>"
}

fn heading(line: &str) -> String {
    let names = line.strip_prefix("diff --git a/");
    let is_one = |(old, new): &(&str, &str)| old == new;
    let name = names.map(|it| it.split_once(" b/").filter(is_one).map_or(it, |(name, _)| name));
    let class = if name.is_some() { "excerpt-file" } else { "excerpt-remark" };
    format!(
        "<div class=\"{class}\">{}</div>",
        code::html(name.unwrap_or(line).as_bytes(), &[], &[])
    )
}
