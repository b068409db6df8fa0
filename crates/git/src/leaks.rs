//! Looking through commits for secrets.

use std::path::Path;

use munjigi_policy::{Found, PRIVATE_KEY_BYTES, Scrubber, is_secret};
use munjigi_protocol::step::FindLeaks;
use munjigi_protocol::{Hash, Leak, ObjectId, Reason, Remote};

use crate::error::Detail;
use crate::range::not_on;
use crate::{Call, Error, Git, Repository, lossy};

/// The most leaks that are reported. Nobody would read a longer list.
const LEAKS: usize = 200;
/// A hunk or a line of any length is searched in windows of this size.
const WINDOW_BYTES: usize = 1 << 20;
const HEADER_BYTES: usize = 8 << 10;
const COMMITTED_BYTES: usize = 32 << 20;

/// One line of context shows the armour around a private key whose body alone is new.
const DIFF: [&str; 7] = ["diff-tree", "-r", "-p", "-U1", "--text", "--find-renames", "--no-prefix"];

impl Repository {
    /// Finds secrets in what each commit adds to the one before it, since history keeps what a later
    /// commit removes.
    pub fn leaks(&self, request: &FindLeaks, keys: &Scrubber) -> Result<Vec<Leak>, Error> {
        let (mut scan, mut before) = (Scan::new(keys, Scrubber::find), &request.parent.tree);
        for commit in &request.commits {
            scan.patch(self.git.run(DIFF).args([before.as_str(), commit.tree.as_str()]))?;
            before = &commit.tree;
        }
        request.commits.iter().for_each(|commit| scan.message(commit.message.as_bytes()));
        Ok(scan.leaks)
    }

    /// Finds secrets in the `count` oldest commits that a push of `tip` would send. The person made
    /// those commits, so a key in them counts as real although it is committed.
    pub fn unpushed_leaks(
        &self,
        tip: &ObjectId,
        remote: &Remote,
        count: usize,
        keys: &Scrubber,
    ) -> Result<Vec<Leak>, Error> {
        let list = ["rev-list", "--topo-order", "--reverse", tip.as_str()];
        let all = self.git.run(list).args(not_on(remote)).text()?;
        let commits = String::from_iter(all.lines().take(count).map(|id| format!("{id}\n")));
        let mut scan = Scan::new(keys, Scrubber::find_even_committed);
        if !commits.is_empty() {
            let diff = self.git.run(DIFF).args(["--stdin", "--root", "--no-commit-id"]);
            scan.patch(diff.input(commits.clone()))?;
            let messages = self.git.run(["rev-list", "--no-walk", "--format=%B", "--stdin"]);
            scan.message(&messages.input(commits).capped(COMMITTED_BYTES)?);
        }
        Ok(scan.leaks)
    }

    /// The lines of `commit` that hold one of `texts`, each with `after` more lines. If git fails
    /// there are none, which makes the caller mask more and never less.
    pub fn lines_with(root: &Path, commit: &str, texts: &[&[u8]], after: usize) -> Vec<u8> {
        let grep =
            ["grep", "-I", "-h", "--no-color", "--no-line-number", "--no-column", "-F", "-f", "-"];
        let call = Git::at(root).run(grep).args([&format!("-A{after}"), commit, "--"]);
        call.input(texts.join(&b'\n')).capped(COMMITTED_BYTES).unwrap_or_default()
    }
}

struct Scan<'a> {
    keys: &'a Scrubber,
    find: fn(&Scrubber, &[u8]) -> Vec<Found>,
    leaks: Vec<Leak>,
    path: Reason,
    is_new: bool,
    /// The number of the next line of the new file. `None` in a file's header.
    line: Option<u32>,
    /// The first byte of the line that is being read, until that has ended.
    mark: Option<u8>,
    header: Vec<u8>,
    /// The new file's side of the hunk.
    window: Vec<u8>,
    /// Where each line starts in `window`, and its number if it is added.
    starts: Vec<(usize, Option<u32>)>,
}

impl<'a> Scan<'a> {
    fn new(keys: &'a Scrubber, find: fn(&Scrubber, &[u8]) -> Vec<Found>) -> Self {
        let path = Reason::verbatim("");
        let (leaks, is_new, line, mark, header, window, starts) = Default::default();
        Self { keys, find, leaks, path, is_new, line, mark, header, window, starts }
    }

    fn patch(&mut self, call: Call) -> Result<(), Error> {
        call.stream(|bytes| {
            bytes.split_inclusive(|&byte| byte == b'\n').for_each(|it| self.read(it))
        })?;
        self.search(0);
        Ok(())
    }

    /// `piece` is a line, or a part of one.
    fn read(&mut self, piece: &[u8]) {
        let Some(&first) = piece.first() else { return };
        let (is_start, mark) = (self.mark.is_none(), *self.mark.get_or_insert(first));
        match (self.line, mark) {
            // `diff.suppressBlankEmpty` leaves an empty line of context without its space.
            (Some(line), b'+' | b' ' | b'\n') => {
                if is_start {
                    self.starts.push((self.window.len(), (mark == b'+').then_some(line)));
                    self.line = Some(line.saturating_add(1));
                }
                self.window.extend_from_slice(&piece[usize::from(is_start)..]);
                if self.window.len() > WINDOW_BYTES {
                    self.search(PRIVATE_KEY_BYTES);
                }
            }
            (Some(_), b'-' | b'\\') => {}
            _ => {
                self.header.extend(piece.iter().take(HEADER_BYTES - self.header.len()));
                if piece.ends_with(b"\n") {
                    let header = lossy(&std::mem::take(&mut self.header));
                    self.read_header(header.trim_end());
                }
            }
        }
        self.mark.take_if(|_| piece.ends_with(b"\n"));
    }

    fn read_header(&mut self, text: &str) {
        self.search(0);
        if text.starts_with("diff --git ") {
            (self.line, self.is_new) = (None, false);
        } else if let Some(ranges) = text.strip_prefix("@@ ") {
            let start = ranges.split_once('+').and_then(|(_, new)| new.split([',', ' ']).next());
            self.line = Some(start.and_then(|number| number.parse().ok()).unwrap_or(0));
        } else if let Some(path) = text.strip_prefix("+++ ") {
            self.path = Reason::Verbatim(self.keys.mask(path));
            if self.is_new && is_secret(path) {
                self.found(None, Detail::SecretFile.into(), b"");
            }
            if self.is_new {
                self.search_whole(path.as_bytes());
            }
        } else {
            self.is_new |= text.starts_with("new file mode");
        }
    }

    /// Keeps the last `overlap` bytes, in which a secret may have begun.
    fn search(&mut self, overlap: usize) {
        if self.starts.is_empty() {
            return;
        }
        let window = std::mem::take(&mut self.window);
        let mut found = (self.find)(self.keys, &window);
        found.retain(|it| self.line_at(it.range.start).is_some());
        for (Found { range, kind }, secret) in joined(found, &window) {
            self.found(self.line_at(range.start), kind, secret);
        }
        let kept = window.len().saturating_sub(overlap);
        let first = self.starts.partition_point(|(start, _)| *start <= kept).saturating_sub(1);
        self.starts.drain(..if overlap == 0 { self.starts.len() } else { first });
        self.starts.iter_mut().for_each(|(start, _)| *start = start.saturating_sub(kept));
        self.window = window[kept..].to_vec();
    }

    /// `None` in a line of context.
    fn line_at(&self, offset: usize) -> Option<u32> {
        let after = self.starts.partition_point(|(start, _)| *start <= offset);
        self.starts.get(after.checked_sub(1)?)?.1
    }

    fn message(&mut self, text: &[u8]) {
        self.path = Detail::CommitMessage.into();
        self.search_whole(text);
    }

    fn search_whole(&mut self, text: &[u8]) {
        for (found, secret) in joined((self.find)(self.keys, text), text) {
            self.found(None, found.kind, secret);
        }
    }

    fn found(&mut self, line: Option<u32>, kind: Reason, secret: &[u8]) {
        if self.leaks.len() < LEAKS {
            let fingerprint =
                Hash::of_json(&(self.path.to_string(), lossy(secret))).short().to_owned();
            let leak = Leak { path: self.path.clone(), line, kind, fingerprint };
            self.leaks.extend((!self.leaks.contains(&leak)).then_some(leak));
        }
    }
}

/// Pairs each secret with its text. The lines of one private key are joined into one secret.
fn joined(mut found: Vec<Found>, text: &[u8]) -> Vec<(Found, &[u8])> {
    found.dedup_by(|later, earlier| {
        let between = &text[earlier.range.end..later.range.start];
        let is_next_line = between.len() < 16
            && !between.iter().any(|it| it.is_ascii_alphanumeric() && *it != b'n');
        let goes_on = is_next_line && later.kind == earlier.kind;
        if goes_on {
            earlier.range.end = later.range.end;
        }
        goes_on
    });
    found.into_iter().map(|it| (it.clone(), &text[it.range])).collect()
}
