//! Tests of the built binary, with real git and real processes. Only the model is scripted.
#![expect(clippy::unwrap_used, reason = "a test's helpers may panic as the test would")]

mod agents;
mod amending;
mod building;
mod claude_code;
mod confinement;
mod crashes;
mod delivery;
mod designing;
mod durability;
mod facets;
mod fixing;
mod guard;
mod hooks;
mod input;
mod landing;
mod languages;
mod learning;
mod limits;
mod manual;
mod misbehaviour;
mod projects;
mod prune;
mod receipts;
mod red;
mod report;
mod reviewing;
mod slices;
mod steering;
mod suites;
mod support;
mod team;
mod terminal;
mod uncommitted;
mod understanding;
mod watching;
