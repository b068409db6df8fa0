//! The inbox.

use std::sync::Arc;

use axum::extract::{RawQuery, State};
use axum::response::Html;
use munjigi_views::pages::inbox;

use crate::Site;
use crate::extract::{Words, blocking};
use crate::reply::Reply;

/// `?all` shows the older of the ended runs too.
pub(super) async fn page(
    State(site): State<Arc<Site>>,
    RawQuery(query): RawQuery,
    Words(words): Words,
) -> Reply<Html<String>> {
    let shows_all = query.as_deref() == Some("all");
    let page = move || {
        let runs = site.repositories.runs()?;
        Ok(Html(inbox::page(&runs, &site.repositories.queue_news(&runs)?, shows_all, words)))
    };
    blocking(words, page).await
}
