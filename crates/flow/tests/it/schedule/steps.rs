//! What each step of a build does to a repository in memory.

use jiff::Timestamp;
use munjigi_protocol::step::{Request, Work};
use munjigi_protocol::{
    CommandResult, Exit, Extent, Landing, Mixed, Outcome, Rebased, RepoPath, Revision, StepKey,
    Survey,
};

use super::agents::take_turn;
use super::repo::{MARKER, works};
use super::sitting::Sitting;

impl Sitting<'_> {
    pub(super) fn carry_out(&self, key: &StepKey, request: Request) -> Outcome {
        let repo = self.repo;
        match request {
            Request::Work(work) => self.work(key, work),
            Request::ReadClock(_) => Outcome::ReadClock(Timestamp::UNIX_EPOCH),
            Request::ListOtherBuilders(_) => Outcome::ListOtherBuilders(vec!["other".into()]),
            Request::WithdrawQuestions(_) => {
                self.withdraw_all();
                Outcome::WithdrawQuestions(())
            }
            Request::TakeSurvey(_) => Outcome::TakeSurvey(Survey::default()),
            // The person has edited it whenever it is read again.
            Request::ReadDesign(it) => Outcome::ReadDesign(Revision {
                file: it.file,
                hash: repo.put(&self.case.design(&key.to_string())),
            }),
            Request::WriteDesign(it) => {
                Outcome::WriteDesign(Revision { file: it.file, hash: repo.put(&it.text) })
            }
            // In some cases the branch has moved since the run began.
            Request::ReadTip(_) => Outcome::ReadTip(match self.case.dice.roll("moved", 4) {
                0 => repo.with_file(&repo.root(), "NEWS"),
                _ => repo.root(),
            }),
            Request::AddDesign(it) => Outcome::AddDesign(repo.with_file(&it.head, "design.md")),
            Request::WriteBackDesign(_) => Outcome::WriteBackDesign(()),
            // Each commit goes by the id of its tree, so that the ending shows what has landed.
            Request::MakeCommits(it) => {
                Outcome::MakeCommits(it.commits.into_iter().map(|it| it.tree).collect())
            }
            Request::Land(_) => Outcome::Land(Landing::Landed),
            _ => panic!("there is to be no step {key}"),
        }
    }

    fn work(&self, key: &StepKey, work: Work) -> Outcome {
        let repo = self.repo;
        match work {
            Work::Turn(turn) => Outcome::Turn(take_turn(self.case, repo, key, &turn).into()),
            Work::FindEdits(_) => Outcome::FindEdits(Vec::new()),
            Work::RunCheck(check) => {
                let slice = check.command.strip_prefix("try ");
                let fails = slice.is_some_and(|id| !works(&repo.tree(&check.commit.tree), id));
                let exit = Exit::Code(fails.into());
                let output = repo.put("Tried.");
                Outcome::RunCheck(CommandResult {
                    exit,
                    output,
                    millis: 0,
                    remembered: false,
                    obstacle: None,
                    tests: None,
                })
            }
            Work::MeasurePaths(it) => {
                let tree = repo.tree(&it.commit.tree);
                let extent = |path: &RepoPath| {
                    tree.get(path.as_str())
                        .map_or(Extent::Absent, |lines| Extent::Lines(lines.len()))
                };
                Outcome::MeasurePaths(it.paths.iter().map(extent).collect())
            }
            Work::MakeDiff(it) => Outcome::MakeDiff(repo.diff(&it.from, &it.to)),
            Work::ListChanges(it) => Outcome::ListChanges(repo.diff(&it.from, &it.to).changes),
            Work::FindMissing(mut it) => {
                let tree = repo.tree(&it.commit.tree);
                it.paths.retain(|path| !tree.contains_key(path.as_str()));
                Outcome::FindMissing(it.paths)
            }
            Work::Mix(it) => Outcome::Mix(Mixed { commit: it.code, files: Vec::new() }),
            Work::Overlay(it) => Outcome::Overlay(repo.overlay(&it.onto, &it.from, &it.paths)),
            Work::Rebase(it) => Outcome::Rebase(match repo.merge(&it) {
                merged if merged.conflicts.is_empty() => Rebased::Clean(merged.commit),
                merged => Rebased::Conflict { detail: merged.conflicts.join("\n") },
            }),
            Work::Merge(it) => Outcome::Merge(repo.merge(&it.0)),
            Work::FindMarkers(mut it) => {
                let tree = repo.tree(&it.head.tree);
                it.paths.retain(|path| tree[path.as_str()].iter().any(|line| line == MARKER));
                Outcome::FindMarkers(it.paths)
            }
            Work::FindLeaks(_) => Outcome::FindLeaks(Vec::new()),
            _ => panic!("there is to be no step {key}"),
        }
    }
}
