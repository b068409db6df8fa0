//! From arguments to a request, and the options that go with it.

use std::io;
use std::path::{Path, PathBuf};

use munjigi_app::attachments::NewAttachment;
use munjigi_app::commands::start::{NamedTicket, Request, StartOptions};
use munjigi_app::{App, Failure, input};
use munjigi_protocol::Reach;
use munjigi_views::say;

use crate::args::Start;
use crate::context::Context;
use crate::output::Result;
use crate::terminal::{can_ask, edit};

pub(crate) fn options_of(app: &App, flags: &Start, widen: &[PathBuf]) -> Result<StartOptions> {
    Ok(StartOptions {
        include_uncommitted: flags.uncommitted,
        can_ask: !flags.detach && can_ask(),
        reach: flags.to.or(flags.wait.then_some(Reach::PullRequest)),
        awaits_checks: flags.wait,
        is_upstream: flags.upstream,
        approved: flags.approve.clone(),
        understand: flags.understand.clone(),
        attachments: NewAttachment::read_all(&flags.attach)?,
        widen: app.repo_paths(&Vec::from_iter(widen.iter().map(|folder| folder.join(""))))?,
    })
}

/// `FILE#T2` is a ticket and `#12` is an issue. Anything else is as for [`text_of`].
pub(crate) fn request_of(task: Option<String>, app: &App, context: &Context) -> Result<Request> {
    let Some(task) = task.as_deref() else { return from_editor(app, context).map(Request::Text) };
    let issue = task.strip_prefix('#').and_then(|number| number.parse().ok());
    Ok(match (issue, NamedTicket::read(task)?) {
        (Some(number), _) => Request::Issue(number),
        (None, Some(ticket)) => Request::Ticket(ticket.into()),
        (None, None) => Request::Text(text_of(task, context)?),
    })
}

/// `-` is standard input, and `@FILE` is what the file holds.
pub(crate) fn text_of(task: &str, context: &Context) -> Result<String> {
    Ok(match (task, task.strip_prefix('@')) {
        ("-", _) => {
            let name = say!(context.words(), "standard-input");
            input::decode(&input::read(io::stdin(), &name)?, &name)?
        }
        // "@scope/package fails to load" is a request, not a path.
        (_, Some(path)) if !path.contains(' ') || Path::new(path).exists() => {
            input::decode(&input::read_file(path.as_ref())?, path)?
        }
        _ => task.to_owned(),
    })
}

/// Has the person write the request in their editor.
pub(crate) fn from_editor(app: &App, context: &Context) -> Result<String> {
    let words = context.words();
    let draft = can_ask().then(|| app.draft(&say!(words, "draft-guidance"))).transpose()?;
    let draft = draft.filter(|draft| edit(&draft.path, words));
    Ok(draft.ok_or(Failure::EmptyRequest)?.request()?)
}
