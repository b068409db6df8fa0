//! Telling a command that checks from one that rewrites files or never ends.

use munjigi_policy::wildcard::listed;

use crate::folder::file_name;

/// The flags that make any program rewrite files or watch them.
const FLAGS: &str = "--apply --apply-unsafe --autocorrect --fix --in-place --snapshot-update \
    --update-snapshot --update-snapshots --updateSnapshot --watch --watchAll --write";

/// Programs, each with the arguments that make it rewrite files or watch them.
const PROGRAM_FLAGS: [(&str, &str); 4] = [
    ("gofmt goimports mocha prettier", "-w"),
    ("jest", "-u"),
    ("rubocop", "-a -A"),
    ("vitest", "-u --update -w watch dev"),
];

/// Formatters, which rewrite files unless they are given one of `CHECK_FLAGS`.
const FORMATTERS: [&str; 7] =
    ["black", "cargo fmt", "deno fmt", "dprint fmt", "go fmt", "isort", "ruff format"];
const CHECK_FLAGS: &str = "--check --check-only --diff -c";

/// Whether any command in the shell text `script` rewrites files or watches them.
pub(super) fn rewrites_or_watches(script: &str) -> bool {
    script.split(['&', '|', ';', '\n']).any(|command| {
        let words = command.split_whitespace().map(|word| word.trim_matches(['"', '\'', '@']));
        let words: Vec<_> = words.map(file_name).collect();
        let has_any = |list| words.iter().any(|word| listed(list, word));
        let line = format!(" {} ", words.join(" "));
        let formats = FORMATTERS.iter().any(|formatter| line.contains(&format!(" {formatter} ")));
        has_any(FLAGS)
            || PROGRAM_FLAGS.iter().any(|(programs, flags)| has_any(programs) && has_any(flags))
            || (formats && !has_any(CHECK_FLAGS))
    })
}
