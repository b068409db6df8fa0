//! Sorting a command's words into options and operands.

use crate::shell::Word;

#[derive(Default)]
pub(crate) struct Arguments {
    options: Vec<(String, Option<Word>)>,
    pub operands: Vec<Word>,
}

impl Arguments {
    /// `valued` lists the options that take a value. A wrapper has `own_operands` of its own,
    /// and from the next one on every word belongs to the command it starts.
    pub(crate) fn parse(words: &[Word], valued: &[&str], own_operands: Option<usize>) -> Self {
        let mut parsed = Self::default();
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let text = word.text.as_str();
            if text == "--" {
                break;
            } else if !text.starts_with('-') || text == "-" {
                // `cargo +nightly test` and `date +%s` have options that start with a plus.
                if !(text.starts_with('+') && parsed.operands.is_empty() && valued.contains(&"+")) {
                    parsed.operands.push(word.clone());
                }
                if own_operands.is_some_and(|own| parsed.operands.len() > own) {
                    break;
                }
            } else if valued.contains(&text) {
                parsed.options.push((text.to_owned(), words.next().cloned()));
            } else if text.starts_with("--") {
                let (name, value) =
                    text.split_once('=').map_or((text, None), |(n, v)| (n, Some(v)));
                parsed.options.push((name.to_owned(), value.map(|value| word.with_text(value))));
            } else {
                parsed.cluster(word, valued, &mut words);
            }
        }
        parsed.operands.extend(words.cloned());
        parsed
    }

    /// The options before the first operand, of which those listed in `valued` take a value.
    pub(crate) fn leading(words: &[Word], valued: &str) -> Self {
        Self::parse(words, &valued.split_ascii_whitespace().collect::<Vec<_>>(), Some(0))
    }

    /// `-am text` is `-a` and `-m text`. It is also kept whole, for options such as `-version`.
    fn cluster(&mut self, word: &Word, valued: &[&str], later: &mut std::slice::Iter<'_, Word>) {
        if word.text.len() > 2 {
            self.options.push((word.text.clone(), None));
        }
        for (at, letter) in word.text.char_indices().skip(1) {
            if !letter.is_ascii_alphanumeric() {
                return;
            }
            let name = format!("-{letter}");
            if valued.contains(&name.as_str()) {
                let value = match &word.text[at + 1..] {
                    "" => later.next().cloned(),
                    attached => Some(word.with_text(attached)),
                };
                return self.options.push((name, value));
            }
            self.options.push((name, None));
        }
    }

    pub(crate) fn has(&self, names: &[impl AsRef<str>]) -> bool {
        self.options.iter().any(|(option, _)| names.iter().any(|name| name.as_ref() == option))
    }

    pub(crate) fn values<'a>(
        &'a self,
        names: &[impl AsRef<str>],
    ) -> impl Iterator<Item = &'a Word> {
        let named = |option: &str| names.iter().any(|name| name.as_ref() == option);
        self.options.iter().filter(move |(option, _)| named(option)).flat_map(|(_, value)| value)
    }

    /// `--version` counts only alone, since installers use it to choose a version.
    pub(crate) fn ask_for_help(&self) -> bool {
        let alone = self.operands.is_empty() && self.options.len() == 1;
        self.has(&["--help"]) || (alone && self.has(&["--version", "-V"]))
    }
}
