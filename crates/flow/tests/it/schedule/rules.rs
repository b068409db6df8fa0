//! What must hold of any log, read from its first event to its last.

use std::collections::{BTreeMap, BTreeSet};

use munjigi_protocol::step::{Turn, Workspace};
use munjigi_protocol::{BuildNote, Ending, Note, Outcome, Product, RepoPath, Role, StepKey};

use super::case::{Case, test_of};
use super::log::{Event, Log};
use super::repo::{Repo, works};

struct Watch<'a> {
    case: &'a Case,
    repo: &'a Repo,
    live: BTreeMap<&'a StepKey, &'a Turn>,
    /// Under the revision of the design that is being built.
    accepted: BTreeSet<String>,
    /// Left for later, since what they build on does not fit together yet.
    put_off: BTreeSet<String>,
    /// The cases worth testing that this log has come to.
    reached: BTreeSet<&'static str>,
}

pub(super) fn check(
    case: &Case,
    repo: &Repo,
    log: &Log,
    ending: Option<&Ending>,
) -> BTreeSet<&'static str> {
    let (live, accepted, put_off, reached) = Default::default();
    let mut watch = Watch { case, repo, live, accepted, put_off, reached };
    log.events.iter().for_each(|(key, event)| watch.see(key, event));
    match ending {
        Some(ending) => watch.lands_in_order(ending),
        None => watch.parks_only_dependants(log),
    }
    watch.reached
}

fn paths(turn: &Turn) -> impl Iterator<Item = &RepoPath> {
    turn.grants.files.iter().chain(&turn.grants.granted)
}

impl<'a> Watch<'a> {
    fn reach(&mut self, what: &'static str, is_reached: bool) {
        self.reached.extend(is_reached.then_some(what));
    }

    fn see(&mut self, key: &'a StepKey, event: &'a Event) {
        let slice = || key.slice.clone().unwrap().to_string();
        match event {
            Event::Resumed => {
                self.reach("a crash amid turns", self.live.len() > 1);
                self.live.clear();
            }
            Event::Began(turn) => {
                if turn.role == Role::Builder {
                    self.follows_its_dependencies(key, turn);
                    self.keeps_apart(key, turn);
                }
                self.reach("an arbiter", turn.role == Role::Arbiter);
                self.reach("a brainstormer", turn.role == Role::Brainstormer);
                self.live.insert(key, turn);
            }
            Event::Asked(question, _) => {
                self.reach(question.topic.kind(), true);
                self.reach("a question amid turns", !self.live.is_empty());
            }
            Event::Finished(_, result) => {
                self.live.remove(key);
                self.reach(
                    "a baseline amid turns",
                    key.stage == "baseline" && !self.live.is_empty(),
                );
                self.reach(
                    "a recall amid turns",
                    **result == Outcome::WithdrawQuestions(()) && !self.live.is_empty(),
                );
                let conflicts = matches!(&**result, Outcome::Merge(it) if !it.conflicts.is_empty());
                self.reach("a conflict", conflicts);
                self.put_off
                    .extend(key.stage.strip_prefix("cut/").filter(|_| conflicts).map(String::from));
            }
            Event::Noted(note) => match &**note {
                Note::Build(BuildNote::Planned { slices, .. }) => {
                    let kept = slices.iter().filter(|slice| slice.is_kept);
                    self.accepted = kept.map(|slice| slice.id.to_string()).collect();
                    self.put_off.clear();
                    self.reach("a kept slice", !self.accepted.is_empty());
                }
                Note::Build(BuildNote::Milestone(it)) if it.product == Product::Code => {
                    self.accepted.insert(slice());
                }
                _ => {}
            },
        }
    }

    fn follows_its_dependencies(&mut self, key: &StepKey, turn: &Turn) {
        let slice = self.case.slice(turn.slice.as_ref().unwrap().as_str());
        let Workspace::Write { start, .. } = &turn.workspace else { panic!("{key} cannot write") };
        let tree = self.repo.tree(&start.tree);
        for other in self.case.builds_on(slice) {
            assert!(self.accepted.contains(other), "{key} starts before {other} is accepted");
            assert!(works(&tree, other), "{key} starts without the work of {other}");
        }
        let is_early = slice.merge_after.iter().any(|other| !self.accepted.contains(*other));
        self.reach("building ahead of Merge after", is_early);
    }

    fn keeps_apart(&mut self, key: &StepKey, turn: &Turn) {
        let mut builders = 1;
        for (other_key, other) in &self.live {
            assert!(other.slice != turn.slice, "{key} starts during {other_key}");
            if other.role == Role::Builder {
                let is_shared = paths(turn).any(|own| paths(other).any(|path| path.overlaps(own)));
                assert!(!is_shared, "{key} shares a file with {other_key}");
                builders += 1;
            }
        }
        assert!(builders <= self.case.parallel, "{key} is one builder too many");
        self.reach("three builders", builders >= 3);
        self.reach("a granted file amid builders", builders > 1 && !turn.grants.granted.is_empty());
    }

    fn lands_in_order(&mut self, ending: &Ending) {
        let Ending::Landed { commits, .. } = ending else { panic!("it ends in {ending:?}") };
        let trees = Vec::from_iter(commits.iter().map(|commit| self.repo.tree(commit)));
        let place = |id| trees.iter().position(|tree| works(tree, id)).unwrap();
        let last = trees.last().unwrap();
        assert_eq!(trees.len(), self.case.slices.len());
        for slice in &self.case.slices {
            let id = slice.id;
            assert!(self.accepted.contains(id) && works(last, id), "{id} lands unfinished");
            assert_eq!(last.contains_key(&test_of(id)), slice.has_tests, "the tests of {id}");
            for other in slice.after.iter().chain(&slice.merge_after) {
                assert!(place(other) < place(id), "{id} lands before {other}");
            }
        }
        self.reach("a landing", true);
    }

    /// So Merge after holds up no building, either.
    fn parks_only_dependants(&mut self, log: &Log) {
        let mut held = self.put_off.clone();
        held.extend(log.open.keys().filter_map(|key| key.slice.clone()).map(|id| id.to_string()));
        for slice in &self.case.slices {
            let is_parked = self.case.builds_on(slice).iter().any(|other| held.contains(*other));
            let is_accepted = self.accepted.contains(slice.id);
            let (id, open) = (slice.id, log.open.keys());
            assert!(is_accepted || is_parked || held.contains(id), "{id} is held up by {open:?}");
            self.reach("a parked dependant", is_parked && !is_accepted);
        }
    }
}
