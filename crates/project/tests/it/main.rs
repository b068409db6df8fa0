//! Tests of seeding caches, of recording test results, and of classifying changed files.
#![expect(clippy::unwrap_used, reason = "test helpers")]

mod caches;
mod classify;
mod compiled;
mod jvm;
mod mixing;
mod node;
mod properties;
mod python;
mod reports;
mod scratch;
