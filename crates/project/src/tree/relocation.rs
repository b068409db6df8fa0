//! Rewrites paths into the checkout so that they point into a tree.

use std::env;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use memchr::memchr_iter;

use super::Tree;

#[derive(Default)]
pub struct Relocation {
    /// Each folder with its replacement. Where several match, the longest wins.
    moves: Vec<(PathBuf, PathBuf)>,
}

impl Tree<'_> {
    pub fn relocation(&self) -> Relocation {
        let (copies, mut relocation) = (self.project.other_copies(), Relocation::default());
        let unmoved = self.unmoved_paths();
        // A shell that entered the checkout through a symbolic link has that path in its variables.
        let named = self.project.variables.all().flat_map(|(_, value)| env::split_paths(value));
        let named: Vec<_> = named.filter(|path| path.is_absolute()).collect();
        let mut aliases: Vec<_> = named.iter().flat_map(|path| path.ancestors()).collect();
        aliases.extend(copies.iter().map(PathBuf::as_path));
        aliases.sort_unstable();
        aliases.dedup();
        for alias in aliases {
            let Ok(canonical) = alias.canonicalize() else { continue };
            if copies.contains(&canonical) {
                relocation.add(alias, &self.dir);
                for rest in unmoved.iter().filter_map(|path| path.strip_prefix(&canonical).ok()) {
                    let path: PathBuf = alias.join(rest).components().collect();
                    relocation.add(&path, &path);
                }
            }
        }
        relocation
    }
}

impl Relocation {
    pub(super) fn add(&mut self, from: &Path, to: &Path) {
        self.moves.push((from.to_owned(), to.to_owned()));
    }

    /// `text` with each matching path rewritten, whether it is in a list, a flag or a URL.
    pub fn apply(&self, text: &[u8]) -> Vec<u8> {
        let (mut changed, mut copied) = (Vec::with_capacity(text.len()), 0);
        for at in memchr_iter(b'/', text) {
            let is_here = |(from, _): &&(PathBuf, PathBuf)| {
                let after = text[at..].strip_prefix(from.as_os_str().as_bytes());
                after.is_some_and(|after| !after.first().is_some_and(is_in_name))
            };
            // On a tie the later entry wins, which is the one that leaves the path unchanged.
            let found =
                self.moves.iter().filter(is_here).max_by_key(|(from, _)| from.as_os_str().len());
            if let Some((from, to)) = found.filter(|_| at >= copied && starts_a_path(&text[..at])) {
                changed.extend(&text[copied..at]);
                changed.extend(to.as_os_str().as_bytes());
                copied = at + from.as_os_str().len();
            }
        }
        changed.extend(&text[copied..]);
        changed
    }
}

fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"._-~+@".contains(byte)
}

/// Whether a slash that follows `before` begins a path, as in `-I/app` and `file:///app`, and unlike
/// `/srv/app`, `${HOME}/app` and `http://app`.
fn starts_a_path(before: &[u8]) -> bool {
    let length = before.iter().rev().take_while(|byte| is_in_name(byte)).count();
    let (earlier, word) = before.split_at(before.len() - length);
    match word {
        [] => !earlier.ends_with(b":/") && !earlier.ends_with(b"}") && !earlier.ends_with(b")"),
        [b'-', ..] => !earlier.ends_with(b"/"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::Relocation;

    #[test]
    fn only_whole_paths_into_the_checkout_move() {
        let mut relocation = Relocation::default();
        relocation.add("/app".as_ref(), "/tree/app".as_ref());
        relocation.add("/app/env".as_ref(), "/app/env".as_ref());
        for (text, expected) in [
            ("/app", "/tree/app"),
            ("/app/bin:/usr/bin:/app/app", "/tree/app/bin:/usr/bin:/tree/app/app"),
            ("-I/app/include --require /app/a.js", "-I/tree/app/include --require /tree/app/a.js"),
            ("sqlite:////app/db file:///app", "sqlite:////tree/app/db file:///tree/app"),
            ("{'calc': '/app/calc'}", "{'calc': '/tree/app/calc'}"),
            ("/app/env/bin:/app/envoy", "/app/env/bin:/tree/app/envoy"),
            (
                "/apple /app-2 /srv/app ./app ${X}/app http://app/x",
                "/apple /app-2 /srv/app ./app ${X}/app http://app/x",
            ),
        ] {
            assert_eq!(String::from_utf8(relocation.apply(text.as_bytes())).unwrap(), expected);
        }
    }
}
