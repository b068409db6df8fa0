//! What every request must pass, and what every reply carries.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{self, Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL, HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use munjigi_views::Messages;
use munjigi_views::ui::{Alarm, Refused};
use tokio::time::{sleep, timeout};

use crate::Site;
use crate::access::Session;
use crate::connections::Surplus;
use crate::extract::{header, words_for};
use crate::reply::{Refusal, Reply};

/// Leaves room for two of the largest attachments, which grow by a third in JSON.
const LARGEST_BODY: usize = 24 << 20;
const TIME_FOR_BODY: Duration = Duration::from_secs(90);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; worker-src 'none'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

/// None of them allows CORS.
const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

/// Lets through only what is addressed to this server, and comes from no other site's script.
pub(crate) async fn any(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let words = words_for(&site, request.headers());
    let mut response = match admit(&site, &request) {
        Ok(()) => next.run(request).await,
        Err(refused @ Refused::ServiceWorker) => {
            ([("clear-site-data", "\"storage\"")], Refusal::of(refused, words)).into_response()
        }
        Err(refused) => Refusal::of(refused, words).into_response(),
    };
    let headers = response.headers_mut();
    for (name, value) in HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn admit(site: &Site, request: &Request) -> Result<(), Refused> {
    let headers = request.headers();
    if request.extensions().get::<Surplus>().is_some() {
        return Err(Refused::TooManyConnections);
    }
    let host = header(headers, HOST).filter(|host| site.address.answers_to(host));
    let host = host.ok_or(Refused::ForeignHost)?;
    // A proxy may have ended TLS, or have put its own Host in place of the browser's.
    let is_own = |origin: &HeaderValue| {
        *origin == format!("http://{host}")
            || *origin == format!("https://{host}")
            || *origin == site.address.public
    };
    // Another site may lead the person here, as a notification does, and do nothing else.
    let is_foreign = header(headers, "sec-fetch-site").is_some_and(|it| it.ends_with("-site"))
        && header(headers, "sec-fetch-dest") != Some("document");
    if is_foreign || !headers.get_all(ORIGIN).iter().all(is_own) {
        return Err(Refused::ForeignOrigin);
    }
    // A browser asks whether a service worker has changed, past that worker. This server has none,
    // so another program left it on this port, and it has seen every link and secret.
    if headers.contains_key("service-worker") {
        if site.access.revoke_all() {
            site.events.refresh_all();
            (site.alarm)(Alarm::ServiceWorker);
        }
        return Err(Refused::ServiceWorker);
    }
    Ok(())
}

/// Lets through only what bears a secret. Nothing of a body is read before that.
pub(crate) async fn data(
    State(site): State<Arc<Site>>,
    request: Request,
    next: Next,
) -> Reply<Response> {
    let words = words_for(&site, request.headers());
    let locked = || Refusal::of(Refused::Locked, words);
    let session = bearer(&site, request.headers()).ok_or_else(locked)?;
    let (mut head, body) = request.into_parts();
    let reply = match read(body, LARGEST_BODY, TIME_FOR_BODY, words).await {
        Ok(bytes) => {
            let is_held = || head.method != Method::GET && Instant::now() < session.may_act_from;
            while is_held() && site.access.is_in(&session) {
                sleep(Duration::from_millis(100)).await;
            }
            if !site.access.is_in(&session) {
                return Err(locked());
            }
            head.extensions.insert(session.clone());
            next.run(Request::from_parts(head, bytes.into())).await
        }
        Err(refusal) => refusal.into_response(),
    };
    Ok(([("munjigi-seal", session.seal)], reply).into_response())
}

pub(crate) fn bearer(site: &Site, headers: &HeaderMap) -> Option<Session> {
    site.access.session_of(header(headers, AUTHORIZATION)?.strip_prefix("Bearer ")?)
}

pub(crate) async fn read(
    body: Body,
    most: usize,
    time: Duration,
    words: Messages,
) -> Reply<body::Bytes> {
    let too_large = || Refusal::of(Refused::TooLarge { mebibytes: LARGEST_BODY >> 20 }, words);
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let read = timeout(time, body::to_bytes(body, most)).await;
    read.map_err(|_| Refusal::of(Refused::TooSlow, words))?.map_err(|_| too_large())
}
