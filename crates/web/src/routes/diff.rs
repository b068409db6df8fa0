//! A run's change, the pieces of a diff, and the comments that have not been sent.

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::Html;
use munjigi_app::reading::Draft;
use munjigi_protocol::QuestionId;
use munjigi_views::pages::diff;
use serde::Deserialize;

use super::run::show;
use crate::extract::{InRun, Posted};
use crate::reply::{Done, Reply};

#[derive(Deserialize)]
pub(super) struct Compared {
    comparison: String,
}

#[derive(Deserialize)]
pub(super) struct AtGate {
    question: QuestionId,
}

pub(super) async fn page(at: InRun) -> Reply<Html<String>> {
    show(at, |app, summary, records, base| diff::page(app, summary, records, base).map(Some)).await
}

pub(super) async fn pieces(
    at: InRun,
    Path(Compared { comparison }): Path<Compared>,
    Query(request): Query<diff::Request>,
) -> Reply<Html<String>> {
    at.work(move |at| {
        Ok(Html(diff::process::pieces(&at.app, &at.run, comparison, request, at.words)?))
    })
    .await
}

pub(super) async fn note_look(at: InRun, Path(it): Path<Compared>) -> Reply<Done> {
    at.work(move |at| {
        at.run.note_look(&at.app.comparison(&at.run.summary()?, &it.comparison)?)?;
        Ok(Done::default())
    })
    .await
}

pub(super) async fn drafts(at: InRun, Query(gate): Query<AtGate>) -> Reply<Json<Vec<Draft>>> {
    at.work(move |at| {
        let (summary, records) = at.run.read()?;
        Ok(Json(at.app.drafts_at(&summary, &records, &gate.question)?))
    })
    .await
}

pub(super) async fn save_draft(at: InRun, Posted(draft): Posted<Draft>) -> Reply<Done> {
    at.work(move |at| at.run.save_draft(&draft).map(|()| Done::default())).await
}
