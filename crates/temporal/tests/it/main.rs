//! The program against a real Temporal server. The tests in `crates/cli` add a real munjigi at each end.

#![expect(clippy::unwrap_used)]

mod carrying;
mod connecting;
mod support;
