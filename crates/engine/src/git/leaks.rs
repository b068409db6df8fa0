//! Looking through a change for secrets.

use munjigi_agents::Lines;
use munjigi_model::{Hash, Leak, ObjectId};
use munjigi_policy::{KnownKeys, is_secret, secret_in};

use super::Repository;
use crate::Error;

/// Nobody would read a longer list.
const LEAKS: usize = 200;

impl Repository {
    /// In what each tree adds to the one before it: history keeps what a later commit removes.
    pub(crate) fn leaks(
        &self,
        trees: &[&ObjectId],
        messages: &[&str],
        keys: &KnownKeys,
    ) -> Result<Vec<Leak>, Error> {
        let mut scan =
            Scan { keys, leaks: Vec::new(), path: String::new(), is_new: false, line: None };
        for pair in trees.windows(2) {
            let diff = ["diff-tree", "-r", "-p", "-U0", "--text", "--find-renames", "--no-prefix"];
            let mut lines = Lines::default();
            let call = self.git.run(diff).args(pair.iter().map(|tree| tree.as_str()));
            call.stream(|piece| lines.push(piece, |line| scan.read(line)))?;
        }
        "the commit message".clone_into(&mut scan.path);
        for line in messages.iter().flat_map(|message| message.lines()) {
            secret_in(line).into_iter().for_each(|kind| scan.found(None, kind.into(), line));
        }
        Ok(scan.leaks)
    }
}

struct Scan<'a> {
    keys: &'a KnownKeys,
    leaks: Vec<Leak>,
    path: String,
    is_new: bool,
    /// The number of the next added line. `None` in a file's header.
    line: Option<u32>,
}

impl Scan<'_> {
    fn read(&mut self, text: &str) {
        if text.starts_with("diff --git ") {
            (self.line, self.is_new) = (None, false);
        } else if let Some(ranges) = text.strip_prefix("@@ ") {
            let start = ranges.split_once('+').and_then(|(_, new)| new.split([',', ' ']).next());
            self.line = Some(start.and_then(|number| number.parse().ok()).unwrap_or(0));
        } else if let (Some(line), Some(added)) = (self.line, text.strip_prefix('+')) {
            let known = self.keys.find(added).map(|name| format!("the value of {name}"));
            if let Some(kind) = known.or_else(|| secret_in(added).map(Into::into)) {
                self.found(Some(line), kind, added);
            }
            self.line = Some(line.saturating_add(1));
        } else if let Some(path) = text.strip_prefix("+++ ") {
            path.clone_into(&mut self.path);
            if self.is_new && is_secret(path) {
                self.found(None, "a file whose name says that it holds secrets".into(), "");
            }
        } else {
            self.is_new |= text.starts_with("new file mode");
        }
    }

    fn found(&mut self, line: Option<u32>, kind: String, text: &str) {
        let fingerprint = Hash::of_json(&(&self.path, text)).short().to_owned();
        if self.leaks.len() < LEAKS {
            self.leaks.push(Leak { path: self.path.clone(), line, kind, fingerprint });
        }
    }
}
