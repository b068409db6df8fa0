//! The commands in groups, everyday ones first. clap by itself makes one long list.

use clap::Subcommand;

use super::Command;

pub(crate) struct Group {
    pub(crate) heading: &'static str,
    /// The commands' names, with spaces between. A slice of strings would need relocating each
    /// time that the hook starts.
    names: &'static str,
}

pub(crate) const GROUPS: [Group; 8] = [
    Group { heading: "Start here", names: "demo init fix run status answer resume ui" },
    Group {
        heading: "Follow and steer a run",
        names: "list watch log say edit amend followup rewind abort undo",
    },
    Group { heading: "Work while you are away", names: "queue" },
    Group { heading: "Work with designs", names: "design build lint audit" },
    Group { heading: "Examine a change", names: "diff try open review verify report" },
    Group { heading: "Guard your own chat", names: "install uninstall perm task gate hook" },
    Group { heading: "Shape what agents are told", names: "facets learn prune" },
    Group { heading: "Set-up and upkeep", names: "doctor clean completions" },
];

impl Group {
    pub(crate) fn commands<'a>(
        &self,
        root: &'a clap::Command,
    ) -> impl Iterator<Item = &'a clap::Command> {
        self.names.split(' ').filter_map(|name| root.find_subcommand(name))
    }
}

pub(super) fn help_template() -> String {
    let root = Command::augment_subcommands(clap::Command::new("munjigi"));
    let (header, literal) = (root.get_styles().get_header(), root.get_styles().get_literal());
    let width = root.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut text = String::from("{about}\n\n{usage-heading} {usage}\n");
    for group in &GROUPS {
        text += &format!("\n{header}{}:{header:#}\n", group.heading);
        for command in group.commands(&root) {
            let about = command.get_about().unwrap_or_default();
            text += &format!("  {literal}{:width$}{literal:#}  {about}\n", command.get_name());
        }
    }
    text + &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}")
}
