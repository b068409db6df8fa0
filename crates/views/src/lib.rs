//! Everything that munjigi says, in the person's language, and the report's page. Internal: not a
//! stable interface.

mod audit;
mod building;
mod checks;
pub mod commands;
mod comments;
mod errors;
pub mod events;
mod fix_gate;
mod gates;
pub mod messages;
mod names;
mod narrator;
mod obstacles;
pub mod options;
pub mod pages;
mod patch;
mod proof;
mod pulls;
pub mod questions;
mod receipt;
pub mod relay;
pub mod report;
mod shipping;
mod stack;
pub mod status;
mod team;
mod threads;
pub mod ui;
mod undo;
mod verdicts;
pub mod warnings;
mod workers;

use std::env;
use std::fmt::Display;
use std::path::Path;

use console::{Alignment, pad_str};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use munjigi_app::{Spending, Summary};
pub use munjigi_messages::{id, say};
use munjigi_protocol::{Role, Span};
use munjigi_text::{one_line, revealed, shorten};

pub use self::commands::{Exit, View};
pub use self::errors::{Explain, Explanation};
pub use self::fix_gate::Room;
pub use self::messages::{Id, Messages};
pub use self::names::Named;
pub use self::narrator::Narrator;

/// Starts every line of someone else's text, so that it cannot pass for a line of munjigi's.
pub const QUOTE: &str = "  │ ";

pub fn quoted(text: &str) -> String {
    let text = revealed(text.trim_end());
    text.lines().map(|line| format!("{}\n", format!("{QUOTE}{line}").trim_end())).collect()
}

/// Someone else's words under a heading. Nothing if there are none.
fn report(heading: &str, said: &str) -> String {
    if said.trim().is_empty() { String::new() } else { format!("{heading}\n{}", quoted(said)) }
}

fn brief(text: &str) -> String {
    shorten(&one_line(text), 200)
}

/// Something to be approved, such as a command or a path, with nothing in it hidden.
fn literal(text: impl Display) -> String {
    revealed(&text.to_string()).replace('\n', &format!("\n    {QUOTE}"))
}

pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(literal).collect::<Vec<_>>().join(", ")
}

/// `file` from the current folder or from `~`, if it is in one of them.
fn short_path(file: &Path) -> String {
    let from_here = env::current_dir().ok().and_then(|here| file.strip_prefix(here).ok());
    let from_home = env::home_dir().and_then(|home| file.strip_prefix(home).ok());
    let short = from_here.map(Path::to_owned).or(from_home.map(|rest| Path::new("~").join(rest)));
    short.as_deref().unwrap_or(file).display().to_string()
}

/// `text` at least `columns` wide on a terminal, where a Korean or Japanese letter takes two.
fn padded(text: &str, columns: usize) -> String {
    pad_str(text, columns, Alignment::Left, None).into_owned()
}

/// What to call a player that a log names: a role, the reviewer with a lens, or a team's seat.
fn player(name: &str, words: Messages) -> String {
    let of_lens = || words.find(&format!("reviewer-{}", name.strip_suffix("-reviewer")?), &[]);
    let role = Role::ALL.iter().find(|role| role.to_string() == name);
    role.map(|role| words.name(role)).or_else(of_lens).unwrap_or_else(|| name.to_owned())
}

/// A heading over its entries, or nothing when there are none.
fn section(heading: &str, entries: String) -> String {
    if entries.is_empty() { entries } else { format!("{heading}:\n{entries}") }
}

fn line(heading: &str, items: &[impl Display]) -> String {
    if items.is_empty() { String::new() } else { format!("{heading}: {}\n", listed(items)) }
}

fn bullets(items: &[String]) -> String {
    items.iter().map(|item| format!("  - {}\n", one_line(&revealed(item)))).collect()
}

/// `part` after its `separator`, or nothing if there is no such part.
fn preceded(separator: &str, part: Option<impl Display>) -> String {
    part.map_or(String::new(), |part| format!("{separator}{part}"))
}

fn duration(millis: u64) -> String {
    match millis / 1000 {
        0..10 => format!("{:.1}s", millis as f64 / 1000.0),
        seconds @ 10..60 => format!("{seconds}s"),
        seconds => format!("{}m{:02}s", seconds / 60, seconds % 60),
    }
}

fn local_time(at: Timestamp, words: Messages) -> String {
    TimeZone::system().to_datetime(at).strftime(&say!(words, "time-format")).to_string()
}

pub fn known_cost(spending: Spending) -> Option<String> {
    (spending.priced_calls > 0).then(|| format!("${:.2}", spending.cost.dollars()))
}

fn spent(spending: Spending, words: Messages) -> String {
    let calls = count!(words, "agent-calls", spending.calls);
    match (known_cost(spending), spending.calls - spending.priced_calls) {
        (None, 0) => calls,
        (None, _) => say!(words, "spent-unknown", calls),
        (Some(cost), 0) => format!("{calls}, {cost}"),
        (Some(cost), unknown) => say!(words, "spent-partly-known", calls, cost, unknown),
    }
}

/// What the run has spent, and then how much of each budget that is.
pub fn against_budgets(summary: &Summary, words: Messages) -> Vec<String> {
    let against = |(measure, used, limit)| {
        let [used, limit] = [used, limit].map(|n| questions::amount(measure, Span::Run, n, words));
        say!(words, "budget-used", spent = used, limit)
    };
    let budgets = summary.run_budgets().into_iter().map(against);
    [spent(summary.spending, words)].into_iter().chain(budgets).collect()
}

/// `line` broken between words to fit. Its indent and quote mark carry over, so a long
/// quoted line cannot reach the margin where munjigi's own lines start.
pub fn wrapped(line: &str, columns: usize) -> String {
    let mark = QUOTE.trim();
    let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
    let is_quoted = line[indent.len()..].starts_with(mark);
    let indent = format!("{indent}{}  ", if is_quoted { mark } else { "" });
    let options = textwrap::Options::new(columns.max(20)).subsequent_indent(&indent);
    textwrap::fill(
        &line.replace('\t', "    "),
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}
