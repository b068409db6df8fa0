//! The files of both commits, each read at most once.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::Sides;

pub(super) type Read<'a> = &'a mut dyn FnMut(&[String]) -> Vec<Sides>;

pub(super) struct FileCache<'a> {
    read: RefCell<Read<'a>>,
    known: RefCell<HashMap<String, Rc<Sides>>>,
}

impl<'a> FileCache<'a> {
    pub(super) fn new(read: Read<'a>) -> Self {
        Self { read: RefCell::new(read), known: RefCell::default() }
    }

    /// Reads many files at once, since each call of `read` starts a process.
    pub(super) fn load(&self, paths: impl IntoIterator<Item = String>) {
        let mut known = self.known.borrow_mut();
        let new: BTreeSet<_> = paths.into_iter().filter(|path| !known.contains_key(path)).collect();
        if !new.is_empty() {
            let new = Vec::from_iter(new);
            for (path, Sides { code, tests }) in new.iter().zip(self.read.borrow_mut()(&new)) {
                let sides = Sides { code: code.map(without_bom), tests: tests.map(without_bom) };
                known.insert(path.clone(), Rc::new(sides));
            }
        }
    }

    pub(super) fn get(&self, path: &str) -> Rc<Sides> {
        self.load([path.to_owned()]);
        self.known.borrow().get(path).cloned().unwrap_or_default()
    }
}

/// npm and cargo ignore a byte-order mark, so it must not hide a file's scripts or tests.
fn without_bom(text: String) -> String {
    text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text)
}

impl Sides {
    /// The file's distinct texts: none, one or two.
    pub(super) fn each(&self) -> impl Iterator<Item = &str> {
        let other = self.tests.as_deref().filter(|_| self.tests != self.code);
        self.code.as_deref().into_iter().chain(other)
    }
}
