//! What the person does to a run. Whatever makes it go on does so in a process of its own, which
//! outlives this server.

use munjigi_app::commands::reviewing::PageAnswer;
use munjigi_app::commands::start::Rewind;
use munjigi_app::{Failure, State, Warn};
use munjigi_protocol::Role;
use munjigi_views::ui::Refused;
use serde::Deserialize;

use crate::extract::{InRun, Posted, Uploads};
use crate::reply::{Done, Refusal, Reply};

#[derive(Deserialize)]
pub(super) struct Said {
    text: String,
    /// Empty for every slice.
    #[serde(default)]
    slice: String,
    #[serde(default)]
    now: bool,
    #[serde(default)]
    files: Uploads,
}

#[derive(Deserialize)]
pub(super) struct Rewinding {
    to: String,
    note: Option<String>,
    /// `ROLE=NAME`, or empty.
    #[serde(default)]
    agent: String,
}

pub(super) async fn answer(at: InRun, Posted(answer): Posted<PageAnswer>) -> Reply<Done> {
    act(at, |at, warn| match at.app.answer_from_page(&at.run, answer) {
        Ok(_) => at.app.go_on(&at.run, warn),
        Err(Failure::Stale(stale)) => {
            at.app.renew_question(&at.run, &stale.question, warn)?;
            Err(Failure::Stale(stale))
        }
        Err(failure) => Err(failure),
    })
    .await
}

pub(super) async fn say(at: InRun, Posted(said): Posted<Said>) -> Reply<Done> {
    act(at, move |at, warn| {
        let (slice, files) = (Some(&*said.slice).filter(|it| !it.is_empty()), said.files);
        // A turn that was stopped begins again with its old prompt, and should not finish with that.
        let now = said.now || at.run.summary()?.state() == State::Interrupted;
        let (_, status) = at.app.say(&at.run, slice, said.text, now, files.attachments()?)?;
        // Words may overtake an open question. A run that the person has stopped stays stopped.
        match status.summary.state() {
            State::Waiting => at.app.go_on(&at.run, warn),
            _ => Ok(()),
        }
    })
    .await
}

pub(super) async fn stop(at: InRun) -> Reply<Done> {
    act(at, |at, _| at.app.stop(&at.run)).await
}

pub(super) async fn resume(at: InRun) -> Reply<Done> {
    act(at, |at, warn| {
        at.app.prepare_resume(&at.run, warn)?;
        at.app.detach(&at.run, None).map(drop)
    })
    .await
}

pub(super) async fn abort(at: InRun) -> Reply<Done> {
    act(at, |at, _| at.app.abort(&at.run).map(drop)).await
}

pub(super) async fn undo(at: InRun) -> Reply<Done> {
    act(at, |at, _| at.app.undo(&at.run).map(drop)).await
}

pub(super) async fn rewind(at: InRun, Posted(form): Posted<Rewinding>) -> Reply<Done> {
    let Rewinding { to: checkpoint, note, agent } = form;
    let named = agent.split_once('=').and_then(|(role, it)| Some((Role::named(role)?, it.into())));
    if named.is_none() && !agent.is_empty() {
        return Err(Refusal::of(Refused::Malformed(agent), at.words));
    }
    let (agents, (checks, approved)) = (Vec::from_iter(named), Default::default());
    let rewind = Rewind { checkpoint, note, agents, checks, approved };
    at.work(|at| {
        Done::after(at.words, |warn| {
            let new = at.app.rewind(&at.run, rewind, warn)?;
            at.app.detach(&new, None)?;
            Ok(Some(new.address()))
        })
    })
    .await
}

/// For what leads back to the run's own page.
async fn act(
    at: InRun,
    action: impl FnOnce(&InRun, Warn) -> Result<(), Failure> + Send + 'static,
) -> Reply<Done> {
    at.work(|at| Done::after(at.words, |warn| action(at, warn).map(|()| Some(at.address.clone()))))
        .await
}
