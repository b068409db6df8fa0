//! The crate's tests, linked as one binary.

mod catalog;
mod paths;
