//! Why a request to GitHub gave nothing of use.

use munjigi_protocol::{Reason, reasons};

reasons! {
    #[derive(Debug, thiserror::Error)]
    pub enum ForgeError: "forge" {
        Cancelled = "the request was cancelled",
        NoGh(why: Reason) = "cannot run gh: {why}",
        NotLoggedIn(host: String) = "gh is not logged in to {host}",
        Unreachable(said: String) = "gh could not reach GitHub: {said}",
        NoReply(seconds: u64) = "GitHub gave no answer in {seconds} s",
        RateLimited(minutes: u64) = "GitHub's rate limit is used up for another {minutes} min",
        Refused { status: u16, message: String } = "GitHub says: {message} (HTTP {status})",
        /// `kind` is GraphQL's type or code for the first error, such as `NOT_FOUND` or
        /// `undefinedField`.
        Query { kind: String, message: String } = "GitHub says: {message}",
        BadReply(why: Reason) = "GitHub's reply cannot be used: {why}",
        BadDescription(why: Reason) = "the description cannot be used: {why}",
        TooManyPages(pages: usize) = "GitHub's list goes on for more than {pages} pages",
    }
}

impl ForgeError {
    /// Whether the same request may well succeed later, with nothing mended.
    pub fn is_passing(&self) -> bool {
        self.is_outage() || matches!(self, Self::RateLimited(_) | Self::NoReply(_))
    }

    pub(super) fn is_outage(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Refused { status: 500.., .. })
    }
}
