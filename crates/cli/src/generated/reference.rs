//! The command reference, in Markdown.

use clap::{Arg, Command};

use super::{GROUPS, full_name, meaning, own_arguments, usage, with_subcommands};

const OPENING: &str = "\
# Command reference

`scripts/generate` makes this page from the text of `--help`. [Commands](commands.md) has the exit codes, the
questions and the JSON.
";

pub(super) fn page(root: &Command) -> String {
    let mut page = format!("{OPENING}\n| group | commands |\n| --- | --- |\n");
    for group in &GROUPS {
        let link = |command: &Command| format!("[`{0}`](#munjigi-{0})", command.get_name());
        let links = Vec::from_iter(group.commands(root).map(link));
        page += &format!("| {} | {} |\n", group.heading, links.join(", "));
    }
    page += "\nEvery command takes `--help`, and these:\n";
    page += &table(root.get_arguments().filter(|argument| argument.is_global_set()));
    for group in &GROUPS {
        page += &format!("\n## {}\n", group.heading);
        page.extend(group.commands(root).flat_map(with_subcommands).map(section));
    }
    page
}

fn section(command: &Command) -> String {
    let (name, about) = (full_name(command), command.get_about().unwrap_or_default());
    let after = command.get_after_help().map(|text| format!("\n\n{text}")).unwrap_or_default();
    format!("\n### {name}\n\n{about}.\n\n```text\n{}{after}\n```\n", usage(command))
        + &table(own_arguments(command))
}

fn table<'a>(arguments: impl Iterator<Item = &'a Arg>) -> String {
    let rows = String::from_iter(arguments.map(|argument| {
        let cells = [format!("`{}`", spelling(argument)), meaning(argument)];
        format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
    }));
    if rows.is_empty() { rows } else { format!("\n| argument | meaning |\n| --- | --- |\n{rows}") }
}

fn spelling(argument: &Arg) -> String {
    argument.get_short().map(|short| format!("-{short}, ")).unwrap_or_default()
        + &argument.to_string()
}
