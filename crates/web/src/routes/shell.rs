//! What anyone may load, since it holds no data: the shell of every page, and its assets.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{Html, IntoResponse};
use munjigi_views::pages::{assets, shell};
use munjigi_views::ui::Refused;

use crate::Site;
use crate::extract::Words;
use crate::reply::{Refusal, Reply};

pub(super) async fn page(State(site): State<Arc<Site>>, Words(words): Words) -> Html<String> {
    Html(shell::page(&format!("/assets/{}", site.edition), words))
}

pub(super) async fn asset(
    Path((_edition, name)): Path<(String, String)>,
    Words(words): Words,
) -> Reply<impl IntoResponse> {
    let asset = assets::asset(&name).ok_or_else(|| Refusal::of(Refused::NotFound, words))?;
    Ok(([(CONTENT_TYPE, asset.media_type()), (CACHE_CONTROL, "max-age=86400")], asset.text))
}
