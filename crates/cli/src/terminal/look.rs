//! `diff`, `try` and `open` from a prompt or from `watch`, which are there again afterwards.

use std::ffi::OsString;
use std::process::Command;
use std::{env, io};

use munjigi_protocol::RunId;

use super::ctrl_c;

#[derive(Debug, PartialEq)]
pub(crate) enum Look {
    Diff,
    DiffTool,
    /// With a shell line, or else in a shell.
    Try(Option<String>),
    Open,
}

impl Look {
    /// A command follows `--`, as on the command line, so that "try a regex" runs nothing.
    pub(super) fn typed(line: &str) -> Option<Self> {
        Some(match line {
            "diff" | "d" => Self::Diff,
            "diff --tool" => Self::DiffTool,
            "try" | "t" => Self::Try(None),
            "open" | "o" => Self::Open,
            _ => Self::Try(Some(line.strip_prefix("try -- ")?.to_owned())),
        })
    }

    /// Runs munjigi's command of that name, and says whether it succeeded. `try` becomes the
    /// person's command, so it needs a process of its own.
    pub(crate) fn at(&self, run: &RunId) -> io::Result<bool> {
        let (mut command, run) = (Command::new(env::current_exe()?), run.as_str());
        match self {
            Self::Diff => command.args(["diff", run]),
            Self::DiffTool => command.args(["diff", run, "--tool"]),
            Self::Try(None) => command.args(["try", run]),
            Self::Try(Some(line)) => {
                command.args(["try", run, "--"]).arg(shell()).args(["-c", line])
            }
            Self::Open => command.args(["open", run]),
        };
        // Standard output is kept for the result of the command that is asking.
        Ok(ctrl_c::left_to_child(|| command.stdout(io::stderr()).status())?.success())
    }
}

pub(crate) fn shell() -> OsString {
    env::var_os("SHELL").filter(|shell| !shell.is_empty()).unwrap_or_else(|| "sh".into())
}
