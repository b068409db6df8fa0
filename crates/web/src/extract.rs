//! What handlers are given, and how they do work that blocks.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use axum::body;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::HeaderMap;
use axum::http::header::{ACCEPT_LANGUAGE, AsHeaderName};
use axum::http::request::Parts;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use munjigi_app::attachments::NewAttachment;
use munjigi_app::{App, Failure, RunDir};
use munjigi_protocol::Language;
use munjigi_views::Messages;
use munjigi_views::ui::Refused;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::Site;
use crate::reply::{Refusal, Reply};

/// The catalogue in the person's language.
pub(crate) struct Words(pub(crate) Messages);

/// The run that an address below `/runs/{repo}/{run}` is about.
pub(crate) struct InRun {
    pub(crate) app: App,
    pub(crate) run: RunDir,
    pub(crate) words: Messages,
    /// `/runs/{repo}/{run}`.
    pub(crate) address: String,
}

/// The fields of a form.
pub(crate) struct Posted<T>(pub(crate) T);

/// The files of a form.
#[derive(Default, Deserialize)]
pub(crate) struct Uploads(Vec<Upload>);

#[derive(Deserialize)]
struct Upload {
    name: PathBuf,
    #[serde(deserialize_with = "from_base64")]
    data: Vec<u8>,
}

/// Does `work` on a thread of its own, since one thread serves all connections.
pub(crate) async fn blocking<T: Send + 'static>(
    words: Messages,
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Reply<T> {
    let explained = move || work().map_err(|failure| Refusal::of_failure(&failure, words));
    let done = tokio::task::spawn_blocking(explained).await;
    done.map_err(|_| Refusal::of(Refused::Crashed, words))?
}

impl InRun {
    pub(crate) async fn work<T: Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> Result<T, Failure> + Send + 'static,
    ) -> Reply<T> {
        blocking(self.words, move || work(&self)).await
    }
}

impl FromRequestParts<Arc<Site>> for InRun {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Reply<Self> {
        #[derive(Deserialize)]
        struct Names {
            repo: String,
            run: String,
        }
        let (words, known) = (words_for(site, &request.headers), Arc::clone(&site.repositories));
        let not_found = || Refusal::of(Refused::NotFound, words);
        let Path(Names { repo, run }) =
            Path::from_request_parts(request, site).await.map_err(|_| not_found())?;
        let found = blocking(words, move || known.open_run(&repo, &run)).await?;
        let (app, run) = found.ok_or_else(not_found)?;
        Ok(Self { address: run.address(), app, run, words })
    }
}

impl FromRequestParts<Arc<Site>> for Words {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self, Infallible> {
        Ok(Self(words_for(site, &request.headers)))
    }
}

impl<T: DeserializeOwned> FromRequest<Arc<Site>> for Posted<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, site: &Arc<Site>) -> Reply<Self> {
        let words = words_for(site, request.headers());
        // The guard has read the body already, within its bounds.
        let bytes = body::to_bytes(request.into_body(), usize::MAX).await.unwrap_or_default();
        Self::parse(&bytes, words)
    }
}

impl<T: DeserializeOwned> Posted<T> {
    pub(crate) fn parse(bytes: &[u8], words: Messages) -> Reply<Self> {
        let fields = serde_json::from_slice(bytes).map(Self);
        fields.map_err(|error| Refusal::of(Refused::Malformed(error.to_string()), words))
    }
}

impl Uploads {
    pub(crate) fn attachments(self) -> Result<Vec<NewAttachment>, Failure> {
        NewAttachment::of_uploads(self.0.into_iter().map(|it| (it.name, it.data)).collect())
    }
}

fn from_base64<'a, D: Deserializer<'a>>(field: D) -> Result<Vec<u8>, D::Error> {
    STANDARD.decode(String::deserialize(field)?).map_err(D::Error::custom)
}

/// The language that the person has set, or else the first of their browser's that munjigi speaks.
pub(crate) fn words_for(site: &Site, headers: &HeaderMap) -> Messages {
    let wishes = header(headers, ACCEPT_LANGUAGE).unwrap_or_default().split([',', ';']);
    let spoken = wishes.map(str::trim).find_map(|tag| {
        let language = Language::of_locale(tag);
        (language != Language::English || tag.starts_with("en")).then_some(language)
    });
    Messages(site.language.or(spoken).unwrap_or(Language::English))
}

pub(crate) fn header(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}
