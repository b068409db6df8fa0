//! Any page is read or has a flaw, and each field can be asked for in any form.

#![no_main]

use munjigi_facets::Page;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(page) = Page::read(bytes) {
        page.title();
        for key in page.keys() {
            assert!(page.line_of(key) < page.body_line);
            let _ = (page.text(key), page.list(key), page.is_set(key));
        }
    }
});
