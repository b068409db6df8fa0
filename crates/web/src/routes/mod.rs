//! Every address. Data is only below `/api`, and any other address gives the shell or an asset.

mod actions;
mod diff;
mod inbox;
mod links;
mod run;
mod shell;
mod start;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
use munjigi_views::ui::Refused;

use crate::extract::Words;
use crate::reply::Refusal;
use crate::{Site, events, guard};

pub(crate) fn all(site: Arc<Site>) -> Router {
    Router::new()
        .merge(api().layer(from_fn_with_state(Arc::clone(&site), guard::data)))
        .route("/enter", post(links::enter))
        .route("/assets/{edition}/{name}", get(shell::asset))
        .fallback(get(shell::page))
        .layer(from_fn_with_state(Arc::clone(&site), guard::any))
        .with_state(site)
}

/// A page's fragment is at `/api` and the page's address.
fn api() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/", get(inbox::page))
        .route("/api/events", get(events::stream))
        .route("/api/link", get(links::page))
        .route("/api/forget", get(links::forget))
        .route("/api/new", get(start::page).post(start::start))
        .route("/api/runs/{repo}/{run}", get(run::page))
        .route("/api/runs/{repo}/{run}/design", get(run::design))
        .route("/api/runs/{repo}/{run}/history/{number}", get(run::history))
        .route("/api/runs/{repo}/{run}/steps/{number}", get(run::step))
        .route("/api/runs/{repo}/{run}/steps/{number}/{kind}", get(run::recorded))
        .route("/api/runs/{repo}/{run}/edit", post(run::edit))
        .route("/api/runs/{repo}/{run}/answer", post(actions::answer))
        .route("/api/runs/{repo}/{run}/say", post(actions::say))
        .route("/api/runs/{repo}/{run}/stop", post(actions::stop))
        .route("/api/runs/{repo}/{run}/resume", post(actions::resume))
        .route("/api/runs/{repo}/{run}/abort", post(actions::abort))
        .route("/api/runs/{repo}/{run}/rewind", get(run::rewind_form).post(actions::rewind))
        .route("/api/runs/{repo}/{run}/undo", post(actions::undo))
        .route("/api/runs/{repo}/{run}/diff", get(diff::page))
        .route("/api/runs/{repo}/{run}/diff/{comparison}", get(diff::pieces).post(diff::note_look))
        .route("/api/runs/{repo}/{run}/drafts", get(diff::drafts).post(diff::save_draft))
        .route("/api/{*unknown}", axum::routing::any(not_found))
}

async fn not_found(Words(words): Words) -> Refusal {
    Refusal::of(Refused::NotFound, words)
}
