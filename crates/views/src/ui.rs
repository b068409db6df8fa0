//! What `munjigi ui` says in its terminal, and why its server refuses a request.

use std::io;
use std::net::SocketAddr;

use console::Style;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::{Explain, Explanation, Messages, explain, say};

/// How long a link that is shown to the person can be used.
pub const LINK_MINUTES: u64 = 5;

pub enum CannotServe {
    BadAddress(String),
    CannotListen { address: SocketAddr, error: io::Error },
    Broken(io::Error),
}

pub enum Refused {
    /// The request bears no secret that counts.
    Locked,
    DeadLink,
    LinkUsedTwice,
    ForeignHost,
    ForeignOrigin,
    ServiceWorker,
    NotFound,
    Malformed(String),
    TooLarge {
        mebibytes: usize,
    },
    TooSlow,
    TooManyConnections,
    TooManyStreams,
    Crashed,
}

/// A sign that someone else has tried to get in.
pub enum Alarm {
    LinkUsedTwice,
    ServiceWorker,
}

impl Explain for CannotServe {
    fn explain(&self, words: Messages) -> Explanation {
        match self {
            Self::BadAddress(address) => explain!(words, "ui-bad-address", address),
            Self::CannotListen { address, error } => {
                let address = address.to_string();
                match error.kind() {
                    io::ErrorKind::AddrInUse => explain!(words, "ui-port-taken", address),
                    _ => explain!(words, "ui-cannot-listen", address, error),
                }
            }
            Self::Broken(error) => explain!(words, "ui-broken" + "try-again", error).failed(),
        }
    }
}

impl Explain for Refused {
    fn explain(&self, words: Messages) -> Explanation {
        match self {
            Self::Locked => explain!(words, "ui-locked" + "ui-new-link"),
            Self::DeadLink => explain!(words, "ui-dead-link" + "ui-new-link"),
            Self::LinkUsedTwice => explain!(words, "ui-used-twice" + "ui-new-link"),
            Self::ServiceWorker => explain!(words, "ui-service-worker" + "ui-new-link"),
            Self::ForeignHost => explain!(words, "ui-foreign-host"),
            Self::ForeignOrigin => explain!(words, "ui-foreign-origin" + "ui-new-link"),
            Self::NotFound => explain!(words, "ui-not-found"),
            Self::Malformed(why) => explain!(words, "ui-malformed", why),
            Self::TooLarge { mebibytes } => explain!(words, "ui-too-large", mebibytes),
            Self::TooSlow => explain!(words, "ui-too-slow" + "try-again"),
            Self::TooManyConnections | Self::TooManyStreams => explain!(words, "ui-too-many"),
            Self::Crashed => explain!(words, "ui-crashed").failed(),
        }
    }
}

impl Alarm {
    pub fn text(&self, words: Messages) -> String {
        let refused = match self {
            Self::LinkUsedTwice => Refused::LinkUsedTwice,
            Self::ServiceWorker => Refused::ServiceWorker,
        };
        let Explanation { message, hints, .. } = refused.explain(words);
        format!("{message}\n{}", hints.concat())
    }
}

pub fn is_encrypted(url: &str) -> bool {
    url.starts_with("https:")
}

pub fn link_text(url: &str, with_qr_code: bool, words: Messages) -> String {
    let code = qr_code(url).filter(|_| with_qr_code).map(|code| {
        // A code is dark on light. The blocks draw the light, as on a dark terminal without colours.
        let mut image = code.render();
        let blocks = image.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        let style = Style::new().color256(231).on_color256(16);
        String::from_iter(blocks.lines().map(|line| format!("{}\n", style.apply_to(line))))
    });
    let heading = say!(words, "ui-open-link", minutes = LINK_MINUTES);
    format!("{}{heading}\n\n    {url}\n", code.unwrap_or_default())
}

/// `None` for an address that is too long for one.
pub(crate) fn qr_code(url: &str) -> Option<QrCode> {
    QrCode::with_error_correction_level(url, EcLevel::L).ok()
}
