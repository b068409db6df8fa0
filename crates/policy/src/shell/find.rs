//! What `find` does with what it finds, and whether that could be anything at all.

use super::Word;
use super::launchers::filled;
use super::reader::{Call, Reader};
use crate::wildcard::{file_name, listed};
use crate::{Capability, is_secret};

/// Stands for the folder of a file that a search with no narrow name has found.
pub(super) const ANYWHERE: &str = "$ANYWHERE";

const COMMANDS: &str = "-exec -execdir -ok -okdir";
const NAME_TESTS: &str = "-name -iname -path -ipath -wholename -iwholename -regex -iregex";
/// Folders that hold far more than one project.
const WIDE_FOLDERS: &str = "~ .. ../.. /home /Users /root /etc /usr /var /opt /srv /mnt";
/// Files of these kinds are somebody's work, so naming only the kind narrows nothing.
const WORK_EXTENSIONS: &str = "rs py ts tsx jsx go rb java kt swift c h cc cpp cs php sh sql vue \
    md rst json yaml yml toml csv db sqlite pdf doc docx xlsx jpg jpeg png heic mp3 mp4 mov";

impl Reader<'_> {
    pub(super) fn find(&mut self, call: &Call) {
        let words = &call.words[1..];
        let tests = tests(words);
        let name = names(&tests).max_by_key(|name| is_secret(name)).unwrap_or("*");
        let is_narrow = !starts_wide(call) && is_narrow(&tests);
        // The name is carried along so that reading what was found can count as a secret.
        let item = Word::unknown(&match (is_narrow, file_name(name)) {
            (true, "*") => "$FOUND/$NAME".to_owned(),
            (true, _) => format!("$FOUND/{name}"),
            (false, _) => format!("{ANYWHERE}/{name}"),
        });
        self.found.need(Capability::ExecReadonlyInfo);
        let mut rest = words;
        while let [word, later @ ..] = rest {
            rest = later;
            match word.text.as_str() {
                action if listed(COMMANDS, action) => {
                    let end = later.iter().position(|word| listed("; +", &word.text));
                    let command;
                    (command, rest) = later.split_at(end.unwrap_or(later.len()));
                    self.launch(call.with_words(filled(command, "{}", &item)));
                }
                "-delete" => {
                    self.found.path(Capability::FileDelete, &call.folder, &item);
                    if !is_narrow {
                        self.found.destroy();
                    }
                }
                "-fprint" | "-fprint0" | "-fprintf" | "-fls" => {
                    later.iter().take(1).for_each(|file| self.found.write(&call.folder, file));
                }
                _ => {}
            }
        }
        self.output = Some(item);
    }
}

/// The words of the expression, without what is negated and without the commands that it runs.
fn tests(words: &[Word]) -> Vec<&str> {
    let mut words = words.iter().map(|word| word.text.as_str());
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        if listed("! -not", word) {
            let mut depth = 0;
            // A negated test's value is left, and means nothing without the test's name.
            words.find(|&word| {
                depth += i32::from(word == "(") - i32::from(word == ")");
                depth == 0
            });
        } else if listed(COMMANDS, word) {
            words.find(|word| listed("; +", word));
            kept.push("-exec");
        } else {
            kept.push(word);
        }
    }
    kept
}

/// Each alternative that is not pruned, up to its first action: later tests do not hold that back.
fn alternatives<'a>(tests: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    let all = tests.split(|word| listed("-o -or ,", word));
    let kept = all.filter(|tests| !tests.contains(&"-prune") || tests.contains(&"-exec"));
    kept.filter_map(|tests| tests.split(|word| listed("-delete -exec", word)).next())
}

fn names<'a>(tests: &'a [&'a str]) -> impl Iterator<Item = &'a str> {
    let pairs = alternatives(tests).flat_map(|tests| tests.windows(2));
    pairs.filter(|pair| listed(NAME_TESTS, pair[0])).map(|pair| pair[1])
}

fn is_narrow(tests: &[&str]) -> bool {
    let is_narrow_name = |pattern: &str| {
        let name = file_name(pattern).trim_start_matches(['*', '?', '.', '+', '\\']);
        let is_kind = name.len() < file_name(pattern).len();
        !(name.is_empty() || (is_kind && listed(WORK_EXTENSIONS, &name.to_ascii_lowercase())))
    };
    alternatives(tests).all(|tests| tests.contains(&"-empty") || names(tests).any(is_narrow_name))
}

fn starts_wide(call: &Call) -> bool {
    let words = call.words[1..].iter().skip_while(|word| listed("-H -L -P", &word.text));
    let mut starts = Vec::from_iter(words.take_while(|it| !it.text.starts_with(['-', '(', '!'])));
    let here = Word::literal(".");
    starts.extend(starts.is_empty().then_some(&here));
    starts.into_iter().any(|start| {
        let path = call.folder.join(start).text;
        let path = path.trim_end_matches('/');
        let is_home = path.rsplit_once('/').is_some_and(|(above, _)| listed("/home /Users", above));
        path.is_empty() || is_home || listed(WIDE_FOLDERS, path)
    })
}
