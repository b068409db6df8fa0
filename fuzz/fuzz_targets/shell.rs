//! Any line is read, and gives its needs once each, in the order of the catalog.

#![no_main]

use munjigi_policy::analyse;

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    let needs = analyse(&String::from_utf8_lossy(line), &[]).needs;
    assert!(needs.is_sorted_by(|a, b| a.capability < b.capability), "{needs:?}");
});
