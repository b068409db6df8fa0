//! What the design gate shows.

use munjigi_design::{Cutpoint, Design, ReviewPolicy, Slice, Stage};
use munjigi_model::config::Project;
use munjigi_model::{DesignGate, DesignNotices, Refusal, RepoPath, Review};

use super::Document;
use crate::Steps;
use crate::checks::{self, Runnable};
use crate::run::Run;

pub(super) fn describe(
    run: &Run<'_, impl Steps>,
    document: &Document,
    review: Option<Review>,
    notices: DesignNotices,
) -> DesignGate {
    let (job, design) = (run.job, &document.design);
    let declared = design.slices.iter().flat_map(|slice| slice.files.iter().chain(&slice.tests));
    let mut files: Vec<_> = declared.cloned().collect();
    files.sort();
    files.dedup();
    let left_out = job.uncommitted.files.iter().filter(|_| run.snapshot.borrow().is_none());
    let overlap =
        left_out.filter(|path| files.iter().any(|file| file.covers(path))).cloned().collect();
    let commands =
        [Runnable::of_design(&design.checks), Runnable::of_project(&job.config)].concat();
    let refused = |file: &RepoPath| Some((file.clone(), refusal(&job.config.project, file)?));
    let notices = DesignNotices {
        held: design.held_slices(),
        undecided: if design.is_base() { design.undecided() } else { Vec::new() },
        refused: files.iter().filter_map(refused).collect(),
        is_base: design.is_base(),
        spans_repositories: design.spans_repositories(),
        ..notices
    };
    DesignGate {
        notices,
        revision: document.revision.clone(),
        text: document.text.clone(),
        files,
        commands: commands.into_iter().map(|check| (check.id, check.command)).collect(),
        judged: checks::judged(&design.checks).into_iter().map(|(id, _)| id).collect(),
        permissions: design
            .slices
            .iter()
            .filter(|slice| !slice.permissions.is_empty())
            .map(|slice| (slice.id.clone(), slice.permissions.clone()))
            .collect(),
        overlap,
        warnings: document.all_problems(),
        not_carried_out: not_carried_out(design),
        review,
    }
}

/// What a build would run into on changing `file`.
fn refusal(project: &Project, file: &RepoPath) -> Option<Refusal> {
    let path = format!("/{file}");
    if project.copy.contains(file) {
        Some(Refusal::NeverCommitted)
    } else if munjigi_policy::is_secret(file.as_str()) {
        Some(Refusal::Secret)
    } else {
        let is_theirs = ["/.claude/settings", "/.codex/"].iter().any(|part| path.contains(part));
        is_theirs.then_some(Refusal::AgentSettings)
    }
}

/// A run builds in this repository, reviews, and commits. A design may ask for more or less.
fn not_carried_out(design: &Design) -> Vec<String> {
    let fields = |slice: &Slice| {
        let stage = slice.stage.filter(|stage| *stage != Stage::Implement);
        let cutpoint = slice.cutpoint.filter(|cutpoint| *cutpoint > Cutpoint::Commit);
        let review = slice.review.filter(|review| *review != ReviewPolicy::BeforeMerge);
        let fields = [
            stage.map(|stage| format!("Stage: {stage}")),
            slice.repo.as_ref().map(|repo| format!("Repo: {repo}")),
            cutpoint.map(|cutpoint| format!("Cutpoint: {cutpoint}")),
            review.map(|review| format!("Review: {review}")),
            slice.apply.as_ref().map(|_| "Apply".to_owned()),
        ];
        let id = slice.id.clone();
        fields.into_iter().flatten().map(move |field| format!("{field} (slice {id})"))
    };
    let claims = (!design.deferred_claims.is_empty()).then(|| "Deferred claims".to_owned());
    design.slices.iter().flat_map(fields).chain(claims).collect()
}
