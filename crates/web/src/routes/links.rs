//! Getting in with a link, and making one for another device.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::response::{Html, IntoResponse};
use axum::{Extension, Json};
use munjigi_views::pages::shell;
use munjigi_views::ui::{Alarm, Refused};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::access::{Carrier, Session};
use crate::extract::{Posted, Words};
use crate::reply::{Refusal, Reply};
use crate::{Link, Site, guard};

/// Anyone may send this form, so it gets little room and time.
const LARGEST_FORM: usize = 256;
const TIME_FOR_FORM: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Entry {
    code: String,
}

/// Gives `{secret, seal}`, or null to a browser that this very link has let in.
pub(super) async fn enter(
    State(site): State<Arc<Site>>,
    Words(words): Words,
    request: Request,
) -> Reply<Json<Value>> {
    let bearer = guard::bearer(&site, request.headers());
    let form = guard::read(request.into_body(), LARGEST_FORM, TIME_FOR_FORM, words).await?;
    let Posted(Entry { code }) = Posted::parse(&form, words)?;
    let traded = site.access.trade(&code, bearer.as_ref(), Instant::now()).map_err(|refused| {
        if matches!(refused, Refused::LinkUsedTwice) {
            site.events.refresh_all();
            (site.alarm)(Alarm::LinkUsedTwice);
        }
        Refusal::of(refused, words)
    })?;
    let keys =
        traded.map(|(secret, session)| json!({"secret": secret.as_str(), "seal": session.seal}));
    Ok(Json(json!(keys)))
}

/// Has the browser drop the pages that another program on this port may have left in its cache.
/// That can take seconds, so it is no part of entering.
pub(super) async fn forget() -> impl IntoResponse {
    [("clear-site-data", "\"cache\"")]
}

pub(super) async fn page(
    State(site): State<Arc<Site>>,
    Extension(session): Extension<Session>,
    Words(words): Words,
) -> Html<String> {
    let link = Link::at(site.origin(), site.access.new_code(Carrier::Screen, Some(&session)));
    Html(shell::link(&link.url, site.address.public != site.address.local, words))
}
