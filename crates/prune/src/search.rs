//! Looking for many names in much text.

use std::path::Path;

use aho_corasick::AhoCorasick;
use unicode_normalization::UnicodeNormalization;

/// Names, each with the file that it stands for.
pub(crate) struct Search<'a> {
    names: AhoCorasick,
    files: Vec<&'a Path>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(names: impl IntoIterator<Item = (String, &'a Path)>) -> Self {
        let names = names.into_iter().filter(|(name, _)| !name.is_empty());
        let (names, files): (Vec<String>, _) =
            names.map(|(name, file)| (name.nfc().collect::<String>(), file)).unzip();
        Self { names: AhoCorasick::new(names).expect("file names are short enough"), files }
    }

    /// Each name that `text` has as a whole word, with its file. Only ASCII letters count as joined
    /// to a name, since Korean and Japanese put no space after one.
    pub(crate) fn found_in<'t>(&self, text: &'t str) -> impl Iterator<Item = (&'t str, &'a Path)> {
        let joins = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        let found = self.names.find_overlapping_iter(text).filter(move |found| {
            let runs_on =
                text[found.range()].ends_with(joins) && text[found.end()..].starts_with(joins);
            !runs_on && !text[..found.start()].ends_with(joins)
        });
        found.map(|found| (&text[found.range()], self.files[found.pattern().as_usize()]))
    }
}

/// The words of `text` in lower case.
pub(crate) fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}
