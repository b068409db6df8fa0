//! The form that starts work.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Html;
use munjigi_app::commands::start::{Order, Request, StartOptions};
use munjigi_app::{App, Failure, Warn};
use munjigi_protocol::{Fix, Tier};
use munjigi_views::pages::start;
use munjigi_views::ui::Refused;
use serde::Deserialize;

use crate::Site;
use crate::extract::{Posted, Uploads, Words, blocking};
use crate::reply::{Done, Refusal, Reply};

#[derive(Deserialize)]
pub(super) struct Work {
    repository: String,
    kind: Kind,
    request: String,
    /// A fix's check. Empty leaves it to the project's.
    #[serde(default)]
    check: String,
    #[serde(default)]
    files: Uploads,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Fix,
    Run,
}

pub(super) async fn page(
    State(site): State<Arc<Site>>,
    Words(words): Words,
) -> Reply<Html<String>> {
    blocking(words, move || Ok(Html(start::page(&site.repositories.stores()?, words)))).await
}

pub(super) async fn start(
    State(site): State<Arc<Site>>,
    Words(words): Words,
    Posted(work): Posted<Work>,
) -> Reply<Done> {
    let started = blocking(words, move || {
        let app = site.repositories.open(&work.repository)?;
        app.map(|app| Done::after(words, |warn| work.start(&app, warn).map(Some))).transpose()
    });
    started.await?.ok_or_else(|| Refusal::of(Refused::NotFound, words))
}

impl Work {
    /// Gives the address of the new run.
    fn start(self, app: &App, warn: Warn) -> Result<String, Failure> {
        let Self { kind, request, check, files, .. } = self;
        let checks = Vec::from_iter(Some(check).filter(|line| !line.trim().is_empty()));
        let order = match kind {
            Kind::Fix => Order::fix(Fix { request, checks, files: Vec::new() })?,
            Kind::Run => Order::run(app, Request::Text(request), Tier::Auto)?,
        };
        // The run's page is next, and shows whatever the run has to ask first.
        let attachments = files.attachments()?;
        let options = StartOptions { can_ask: true, attachments, ..StartOptions::default() };
        let new = app.prepare(order, options, app.config()?, warn)?;
        Ok(app.start_detached(new)?.run.address())
    }
}
