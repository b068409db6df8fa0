//! What a check is called. A design gives its checks ids. In a fix the person has seen none, and
//! knows each check by its command.

use std::collections::BTreeMap;

use munjigi_app::Summary;
use munjigi_protocol::CheckId;
use munjigi_text::{one_line, shorten};

use crate::{listed, literal};

#[derive(Clone, Copy)]
pub(crate) enum CheckNames<'a> {
    Ids,
    Commands(&'a BTreeMap<CheckId, String>),
}

impl<'a> CheckNames<'a> {
    pub(crate) fn of(summary: &'a Summary) -> Self {
        let outline = &summary.outline;
        if outline.is_fix { Self::Commands(&outline.commands) } else { Self::Ids }
    }

    pub(crate) fn name(self, check: &CheckId) -> String {
        match self {
            Self::Commands(commands) if commands.contains_key(check) => {
                format!("`{}`", in_brief(&commands[check]))
            }
            _ => literal(check),
        }
    }

    pub(crate) fn list<'b>(self, checks: impl IntoIterator<Item = &'b CheckId>) -> String {
        listed(checks.into_iter().map(|check| self.name(check)))
    }

    /// `command` must be printable already.
    pub(crate) fn with_command(self, check: &CheckId, command: &str) -> String {
        match self {
            Self::Ids => format!("{} `{command}`", literal(check)),
            Self::Commands(_) => format!("`{command}`"),
        }
    }
}

/// Enough of a command to know it by.
pub(crate) fn in_brief(command: &str) -> String {
    shorten(&one_line(command), 60)
}
