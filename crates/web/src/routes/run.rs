//! A run's own pages. An address names a step by its number, and never a file.

use axum::extract::{Path, Query};
use axum::response::Html;
use munjigi_app::commands::editing::PageEdit;
use munjigi_app::{App, Failure, Record, Summary};
use munjigi_protocol::Event;
use munjigi_views::pages::{design, history, run, step};
use munjigi_views::ui::Refused;
use serde::Deserialize;

use crate::extract::{InRun, Posted};
use crate::reply::{Done, Refusal, Reply};

type Page = Reply<Html<String>>;

/// The parts of an address below the run's. One that is no number names nothing.
#[derive(Deserialize)]
pub(super) struct Below {
    number: String,
    #[serde(default)]
    kind: String,
}

#[derive(Deserialize)]
pub(super) struct Paging {
    #[serde(default)]
    from: usize,
}

pub(super) async fn page(at: InRun) -> Page {
    show(at, |app, summary, records, base| run::page(app, summary, records, base).map(Some)).await
}

pub(super) async fn design(at: InRun) -> Page {
    show(at, |app, summary, _, base| Ok(Some(design::page(app, summary, base)))).await
}

pub(super) async fn history(at: InRun, Path(below): Path<Below>) -> Page {
    show(at, move |app, summary, records, base| {
        Ok(below.number().map(|before| history::page(app, summary, records, before, base)))
    })
    .await
}

pub(super) async fn step(at: InRun, Path(below): Path<Below>) -> Page {
    show(at, move |app, summary, records, base| {
        Ok(below.number().and_then(|number| step::page(app, summary, records, number, base)))
    })
    .await
}

pub(super) async fn recorded(at: InRun, Path(below): Path<Below>, paging: Query<Paging>) -> Page {
    show(at, move |_, summary, records, base| {
        let text =
            |number| step::recorded(summary, records, (number, &below.kind), paging.from, base);
        Ok(below.number().and_then(text))
    })
    .await
}

pub(super) async fn rewind_form(at: InRun) -> Page {
    at.work(|at| {
        let (mut summary, points) = at.run.checkpoints()?;
        summary.job.language = at.words.0;
        Ok(Html(run::rewind_form(&summary, &points, &at.address)))
    })
    .await
}

pub(super) async fn edit(at: InRun, Posted(edit): Posted<PageEdit>) -> Reply<Done> {
    at.work(|at| {
        at.app.edit_from_page(&at.run, edit)?;
        Done::after(at.words, |warn| at.app.go_on(&at.run, warn).map(|()| None))
    })
    .await
}

impl Below {
    fn number(&self) -> Option<usize> {
        self.number.parse().ok()
    }
}

/// Reads the run, and has `render` make a page of it in the person's language, if there is one.
pub(super) async fn show<F>(at: InRun, render: F) -> Page
where
    F: FnOnce(&App, &Summary, &[Record<Event>], &str) -> Result<Option<String>, Failure>,
    F: Send + 'static,
{
    let words = at.words;
    let page = at.work(|at| {
        let (mut summary, records) = at.run.read()?;
        summary.job.language = at.words.0;
        render(&at.app, &summary, &records, &at.address)
    });
    page.await?.map(Html).ok_or_else(|| Refusal::of(Refused::NotFound, words))
}
