//! What `watch` shows when several runs are unfinished: a live list, from which one is opened.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use console::{Key, Style};
use munjigi_app::{Listed, RunDir, Store};
use munjigi_protocol::RunId;
use munjigi_views::commands::list::{self, Layout, Line};
use munjigi_views::{Messages, say};

use super::unusable;
use crate::output::Result;
use crate::terminal::{Row, Screen, scrolled};

const REFRESH: Duration = Duration::from_secs(1);

pub(super) struct Picker<'a> {
    store: &'a Store,
    words: Messages,
    /// A run stays on the list when it ends, so that the person sees how it did.
    seen: BTreeSet<RunId>,
    /// Kept by id, since a run moves between the groups as its state changes.
    marked: Option<RunId>,
}

impl<'a> Picker<'a> {
    pub(super) fn new(store: &'a Store, words: Messages) -> Self {
        Self { store, words, seen: BTreeSet::new(), marked: None }
    }

    /// `None` when the person leaves.
    pub(super) fn pick(&mut self, must_end: &dyn Fn() -> bool) -> Result<Option<RunDir>> {
        let words = self.words;
        let unusable = |error| unusable(error, words);
        let mut screen = Screen::enter().map_err(unusable)?;
        let (mut runs, mut read) = (self.runs()?, Instant::now());
        while !must_end() {
            if read.elapsed() > REFRESH {
                (runs, read) = (self.runs()?, Instant::now());
            }
            let at = runs.iter().position(|it| Some(&it.run) == self.marked.as_ref()).unwrap_or(0);
            self.draw(&mut screen, &runs, runs.get(at)).map_err(unusable)?;
            match (screen.key().map_err(unusable)?, runs.get(at)) {
                (Key::Escape | Key::Char('q'), _) => break,
                (Key::Enter, Some(Listed { run, overview: Ok(_), .. })) => {
                    return Ok(Some(self.store.choose(Some(run.as_str()))?));
                }
                (key, _) => {
                    let next = runs.get(scrolled(at, &key, 1, runs.len()));
                    self.marked = next.map(|it| it.run.clone());
                }
            }
        }
        Ok(None)
    }

    fn runs(&mut self) -> Result<Vec<Listed>> {
        let mut runs = self.store.list()?;
        runs.retain(|it| it.is_unfinished() || self.seen.contains(&it.run));
        self.seen.extend(runs.iter().map(|it| it.run.clone()));
        Ok(runs)
    }

    fn draw(
        &self,
        screen: &mut Screen,
        runs: &[Listed],
        marked: Option<&Listed>,
    ) -> std::io::Result<()> {
        let lines =
            list::table(runs, Layout { names_repositories: false, columns: None }, self.words);
        let is_marked = |(run, _): &Line<'_>| run.zip(marked).is_some_and(|(a, b)| a.run == b.run);
        let row = |line: &Line<'_>| match line {
            (None, heading) => Row::new(heading, Style::new().bold()),
            (_, text) if is_marked(line) => {
                Row::new(text.replacen(' ', ">", 1), Style::new().cyan())
            }
            (_, text) => Row::plain(text),
        };
        let at = lines.iter().position(is_marked).unwrap_or(0);
        let top = (at + 2).saturating_sub(screen.size().rows);
        screen.draw(&Vec::from_iter(lines[top..].iter().map(row)), &say!(self.words, "list-keys"))
    }
}
