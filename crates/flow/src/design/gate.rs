//! What the design gate shows.

use std::collections::BTreeMap;

use munjigi_design::{Claim, Cutpoint, Design, Field, Mistake, ReviewPolicy, Stage};
use munjigi_protocol::config::Project;
use munjigi_protocol::{
    CheckId, DesignGate, DesignNotices, Reach, Reason, Refusal, RepoPath, Review, StackEntry,
};
use munjigi_text::one_line;

use super::Document;
use crate::build::claims;
use crate::deliver::{can_be_built, stack, terms};
use crate::shared::{Run, Runnable, checks};

pub(super) fn describe(
    run: &Run<'_>,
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
    let commands = [Runnable::of_design(&design.checks), Runnable::of_project(run)].concat();
    let commands = commands.into_iter().map(|check| (check.id, check.command));
    let refused = |file: &RepoPath| Some((file.clone(), refusal(&job.config.project, file)?));
    let stack = stacks(run, design);
    let (delivery, not_carried_out) = delivery_fields(run, design, &stack);
    let notices = DesignNotices {
        delivery,
        stack,
        held: design.held_slices(),
        undecided: if design.is_base() { design.undecided() } else { Vec::new() },
        refused: files.iter().filter_map(refused).collect(),
        is_base: design.is_base(),
        spans_repositories: !can_be_built(run, design),
        ..notices
    };
    let permitted = design.slices.iter().filter(|slice| !slice.permissions.is_empty());
    DesignGate {
        notices,
        revision: document.revision.clone(),
        text: document.text.clone(),
        files,
        commands: commands.chain(deferred_recipes(run, design)).collect(),
        judged: checks::judged(&design.checks).into_iter().map(|(id, _)| id).collect(),
        permissions: permitted.map(|it| (it.id.clone(), it.permissions.clone())).collect(),
        overlap,
        warnings: [document.all_problems(), unknown_skills(run, design)].concat(),
        not_carried_out,
        review,
    }
}

fn unknown_skills(run: &Run<'_>, design: &Design) -> Vec<Reason> {
    let named = design.slices.iter().flat_map(|it| it.skills.iter().map(|name| (&it.id, name)));
    let unknown = named.filter(|(_, name)| run.facets.skill(name).is_none());
    unknown.map(|(id, name)| Mistake::NoSkill { id, name }.into()).collect()
}

/// The recipe of each deferred claim that a build would run, under the claim's id. One in prose is
/// given as a comment, since its script is yet to be written.
fn deferred_recipes(run: &Run<'_>, design: &Design) -> Vec<(CheckId, String)> {
    let open = design.deferred_claims.iter().filter(|claim| claims::is_to_run(run, claim));
    let listed = |Claim { id, record }: &Claim| {
        let (prose, code) = record.text_and_code(Field::Recipe)?;
        Some((CheckId::new(id.as_str()), code.unwrap_or_else(|| format!("# {}", one_line(prose)))))
    };
    open.filter_map(listed).collect()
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

/// The stack of pull requests in each repository that is to have one.
fn stacks(run: &Run<'_>, design: &Design) -> Vec<StackEntry> {
    let mut by_repository = BTreeMap::<_, Vec<_>>::new();
    for slice in design.build_order() {
        let home = slice.repo.as_ref().filter(|name| run.job.route.checkout(name).is_some());
        by_repository.entry(home).or_default().push(slice);
    }
    by_repository.values().flat_map(|slices| stack::layout(run, design, slices)).collect()
}

/// The delivery fields that depart from a reviewed commit in this repository: first those that the
/// run acts on, then those that it ignores.
fn delivery_fields(
    run: &Run<'_>,
    design: &Design,
    stack: &[StackEntry],
) -> (Vec<String>, Vec<String>) {
    let (mut done, mut ignored) = (Vec::new(), Vec::new());
    let mut list = |field, is_done| if is_done { done.push(field) } else { ignored.push(field) };
    let order = design.build_order();
    for slice in &design.slices {
        let beside = Vec::from_iter(order.iter().copied().filter(|other| other.repo == slice.repo));
        let own = stack.iter().find(|entry| entry.slice == slice.id);
        let reach = || own.map_or_else(|| terms::reach(run, &beside), |entry| entry.reach);
        let review_time = || terms::review_time(run, design, &beside, slice);
        let stage = slice.stage.filter(|stage| *stage != Stage::Implement);
        let cutpoint = slice.cutpoint.filter(|cutpoint| *cutpoint > Cutpoint::Commit);
        let review = slice.review.filter(|review| *review != ReviewPolicy::BeforeMerge);
        let is_applied = || {
            terms::may_apply(run, slice)
                && (own.is_none() && terms::named_reach(run, slice).is_none()
                    || reach() >= Reach::Merge)
        };
        let fields = [
            stage.map(|stage| (format!("Stage: {stage}"), false)),
            slice.repo.as_ref().map(|repo| (format!("Repo: {repo}"), run.job.route.knows(repo))),
            cutpoint.map(|it| (format!("Cutpoint: {it}"), reach() == terms::reach_of(it))),
            review.map(|it| (format!("Review: {it}"), review_time() == terms::time_of(it))),
            slice.apply.as_ref().map(|_| ("Apply".to_owned(), is_applied())),
        ];
        for (field, is_done) in fields.into_iter().flatten() {
            list(format!("{field} (slice {})", slice.id), is_done);
        }
    }
    if !design.deferred_claims.is_empty() {
        list("Deferred claims".to_owned(), run.tier().runs_claims);
    }
    (done, ignored)
}
