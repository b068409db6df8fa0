//! `diff`, `try` and `open`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::Command;

use munjigi_app::{App, GIT_LOCATION_VARIABLES, RepoChange, RunDir, ShownTree, Viewer, folders};
use munjigi_text::{one_line, printable, revealed};
use munjigi_views::commands::look;
use munjigi_views::{Messages, View, explain, say};
use rustix::io::{FdFlags, fcntl_setfd};
use signal_hook::consts::SIGPIPE;

use crate::context::Context;
use crate::output::{Result, to_stderr, warn};
use crate::terminal::{ctrl_c, edit, shell, spinner};

pub(super) fn diff(run: Option<&str>, tool: bool, context: &Context) -> Result {
    let app = context.app()?;
    let run = context.choose_run(&app, run)?;
    let (changes, words) = (app.changes(&run)?, context.words());
    if context.json {
        let patches = changes.iter().map(|change| Ok((change, patch_of(change)?)));
        return Ok(look::patches(&run.id, &patches.collect::<Result<Vec<_>>>()?));
    }
    let mut is_ok = true;
    for change in &changes {
        if tool {
            is_ok &= view(change, Viewer::Tool, words)?;
        } else if io::stdout().is_terminal() {
            is_ok &= page(change, words)?;
        } else {
            // A reader that has gone away, as `head` does, is no reason to fail.
            change.stream_patch(|piece| drop(io::stdout().write_all(piece)))?;
        }
    }
    let note = changes.is_empty().then(|| say!(words, "diff-none", run = run.id));
    Ok(View { note, ..View::default() }.ok_if(is_ok))
}

fn patch_of(change: &RepoChange) -> Result<String> {
    let mut bytes = Vec::new();
    change.stream_patch(|piece| bytes.extend(piece))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Git and its pager pass control characters on, and with those an agent could hide lines.
fn page(change: &RepoChange, words: Messages) -> Result<bool> {
    let patch = patch_of(change)?.replace("\r\n", "\n");
    if printable(&patch) == patch {
        return view(change, Viewer::Pager, words);
    }
    let _ = io::stdout().write_all(revealed(&patch).as_bytes());
    warn(&say!(words, "diff-spelled-out"), words);
    Ok(true)
}

/// Says whether the viewer succeeded. If not, it has said why.
fn view(change: &RepoChange, viewer: Viewer, words: Messages) -> Result<bool> {
    let status = ctrl_c::left_to_child(|| change.viewer(viewer).status());
    let status =
        status.map_err(|error| explain!(words, "try-cannot-start", program = "git", error))?;
    // Git ends so when the person leaves the pager early.
    Ok(status.success() || status.signal() == Some(SIGPIPE))
}

/// This process becomes the command, whose output, signals and exit code are then its own.
pub(super) fn try_out(run: Option<&str>, words_typed: Vec<OsString>, context: &Context) -> Result {
    let app = context.app()?;
    let run = context.choose_run(&app, run)?;
    let (tree, words) = (ready_tree(&app, &run, context)?, context.words());
    let mut typed = words_typed.into_iter();
    let program = typed.next().unwrap_or_else(|| {
        to_stderr(&printable(&say!(words, "try-shell", dir = tree.dir)));
        shell()
    });
    // The command starts in the folder that the person is in, as it would in their checkout.
    let here = folders::current()?;
    let same = here.strip_prefix(&app.store.repository.root).map(|rest| tree.dir.join(rest));
    let dir = same.ok().filter(|dir| dir.is_dir());
    let dir = PathBuf::from_iter(dir.as_ref().unwrap_or(&tree.dir).components());

    let mut command = Command::new(&program);
    for (name, value) in &tree.variables {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    for name in GIT_LOCATION_VARIABLES {
        command.env_remove(name);
    }
    let error = command.args(typed).env("PWD", &dir).current_dir(dir).exec();
    let program = one_line(&program.to_string_lossy());
    Err(explain!(words, "try-cannot-start", program, error).into())
}

pub(super) fn open(run: Option<&str>, context: &Context) -> Result {
    let app = context.app()?;
    let run = context.choose_run(&app, run)?;
    let tree = ready_tree(&app, &run, context)?;
    let is_opened = edit(&tree.dir, context.words());
    Ok(look::opened(&run.id, &tree.dir).ok_if(is_opened))
}

fn ready_tree(app: &App, run: &RunDir, context: &Context) -> Result<ShownTree> {
    let words = context.words();
    let spinner = spinner(say!(words, "try-preparing"));
    let tree = app.show(run, &|doing| spinner.set_message(one_line(&words.reason(doing))));
    spinner.finish_and_clear();
    let tree = tree?;
    look::remarks(&tree, &run.summary()?).iter().for_each(|remark| warn(remark, words));
    // A server or an editor that goes to the background inherits this, and so keeps its tree.
    let _ = fcntl_setfd(&tree.in_use, FdFlags::empty());
    Ok(tree)
}
