//! What a handler gives back, other than a fragment of a page.

use std::cell::RefCell;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use munjigi_app::{Error, Failure, Warn, Warning};
use munjigi_views::pages::stale;
use munjigi_views::ui::Refused;
use munjigi_views::{Explain, Explanation, Messages, warnings};
use serde::Serialize;
use serde_json::json;

pub(crate) type Reply<T> = Result<T, Refusal>;

/// Why a request was not carried out, in the person's words.
pub(crate) struct Refusal {
    status: StatusCode,
    explanation: Explanation,
    /// A fragment that shows more.
    html: Option<String>,
}

/// What the page does once a form has been taken.
#[derive(Default, Serialize)]
pub(crate) struct Done {
    /// The address to go to. Without one, the page is shown anew.
    pub(crate) go: Option<String>,
    /// What the person should know, though all went well.
    pub(crate) notes: Vec<String>,
}

impl Refusal {
    pub(crate) fn of(refused: Refused, words: Messages) -> Self {
        let status = match refused {
            Refused::Locked | Refused::DeadLink | Refused::LinkUsedTwice => {
                StatusCode::UNAUTHORIZED
            }
            Refused::ForeignHost | Refused::ForeignOrigin | Refused::ServiceWorker => {
                StatusCode::FORBIDDEN
            }
            Refused::NotFound => StatusCode::NOT_FOUND,
            Refused::Malformed(_) => StatusCode::BAD_REQUEST,
            Refused::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            Refused::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Refused::TooManyConnections | Refused::TooManyStreams => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            Refused::Crashed => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { status, explanation: refused.explain(words), html: None }
    }

    pub(crate) fn of_failure(failure: &Failure, words: Messages) -> Self {
        let explanation = failure.explain(words);
        let status = match failure {
            // The page was out of date, and its script shows it anew.
            Failure::Stale(_)
            | Failure::Run(
                Error::NoSuchQuestion(_)
                | Error::AlreadyAnswered(_)
                | Error::Outdated(_)
                | Error::Ended(_)
                | Error::Live(_),
            ) => StatusCode::CONFLICT,
            _ if explanation.is_bad_input => StatusCode::BAD_REQUEST,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let html = match failure {
            // A question that can still be answered shows its differences by itself.
            Failure::Stale(it) if it.digest.is_none() => {
                Some(stale::differences(&it.differences, words))
            }
            _ => None,
        };
        Self { status, explanation, html }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Explanation { message, hints, .. } = self.explanation;
        (self.status, Json(json!({"error": message, "hints": hints, "html": self.html})))
            .into_response()
    }
}

impl Done {
    /// Has `act` do something and say where to go, and notes its warnings.
    pub(crate) fn after(
        words: Messages,
        act: impl FnOnce(Warn) -> Result<Option<String>, Failure>,
    ) -> Result<Self, Failure> {
        let notes = RefCell::new(Vec::new());
        let go = act(&|it: Warning| notes.borrow_mut().push(warnings::text(&it, words)))?;
        Ok(Self { go, notes: notes.into_inner() })
    }
}

impl IntoResponse for Done {
    fn into_response(self) -> Response {
        Json(self).into_response()
    }
}
