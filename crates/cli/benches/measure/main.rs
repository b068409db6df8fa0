//! Prints the table of `docs/contributing/benchmarks.md`, which gives the method. `scripts/bench` starts it.
#![expect(clippy::unwrap_used, clippy::print_stdout, reason = "a benchmark")]

mod engine;
mod growth;
mod history;
mod hook;
mod projects;
mod table;
mod takt;
mod ui;
mod workers;
mod world;

use std::process::ExitCode;

const PARTS: [(&str, fn()); 12] = [
    ("hook", hook::compare),
    ("engine", engine::compare),
    ("projects", projects::compare),
    ("takt", takt::compare),
    ("slices", growth::slices),
    ("events", history::events),
    ("runs", history::runs),
    ("ui", ui::inbox),
    ("diff", ui::diff),
    ("files", growth::files),
    ("parallel", growth::parallel),
    ("workers", workers::compare),
];

#[expect(clippy::print_stderr, reason = "a mistyped part")]
fn main() -> ExitCode {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("error: there is no part '{unknown}'\nhint: the parts are {}", names.join(", "));
        return ExitCode::from(2);
    }
    table::print_head();
    for (name, measure) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            measure();
        }
    }
    ExitCode::SUCCESS
}
