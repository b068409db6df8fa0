//! Merging two slices that would be built one after the other on the same files.

use std::collections::BTreeSet;

use munjigi_design::{
    BlastRadius, Cutpoint, Design, Field, MOST_FILES_WITHOUT_REASON, Phrases, Prose, ReviewPolicy,
    Slice, Stage, Value,
};
use munjigi_protocol::{Language, RepoPath, SliceId, TeamNote};

use super::slicing;
use crate::Halt;
use crate::shared::Run;

pub(super) async fn chains(run: &Run<'_>, design: &mut Design) -> Result<(), Halt> {
    let language = run.job.language;
    let later: Vec<_> = design.build_order().into_iter().map(|slice| slice.id.clone()).collect();
    for id in later {
        let Some((first, second)) = pair(design, &id) else { continue };
        if !belong_together(run, design, first, second) {
            continue;
        }
        let (key, merged) = (run.attempt("fold"), merge(first, second, language));
        let paths = [&merged.files[..], &merged.tests].concat();
        if slicing::mixes(&merged)
            || slicing::size(run, key.clone(), &paths).await? > MOST_FILES_WITHOUT_REASON
        {
            continue;
        }
        let note = TeamNote::Folded { slice: id.to_string(), into: merged.id.to_string() };
        run.note_team(key.join("folded"), note)?;
        replace(design, &id, merged, language);
    }
    Ok(())
}

/// The slice `id` and its predecessor, if it has only one and is that one's only successor.
fn pair<'a>(design: &'a Design, id: &SliceId) -> Option<(&'a Slice, &'a Slice)> {
    let named = |id: &SliceId| design.slices.iter().find(|slice| slice.id == *id);
    let second = named(id)?;
    let [first] = &second.after[..] else { return None };
    let successors = design.slices.iter().filter(|slice| slice.after.contains(first)).count();
    Some((named(first)?, second)).filter(|_| successors == 1 && first != id)
}

fn belong_together(run: &Run<'_>, design: &Design, first: &Slice, second: &Slice) -> bool {
    let (project, language) = (&run.job.config.project, run.job.language);
    let is_own = |path: &&RepoPath| {
        let is_companion = project.companions.iter().any(|companion| companion.also.contains(path));
        !project.shares(path.as_str()) && !is_companion
    };
    let overlap = |a: &[RepoPath], b: &[RepoPath]| {
        a.iter().filter(is_own).any(|path| b.iter().any(|it| it.overlaps(path)))
    };
    let terms = |slice: &Slice| {
        let stage = slice.stage.unwrap_or(Stage::Implement);
        let review = slice.review.unwrap_or(ReviewPolicy::BeforeMerge);
        (slice.repo.clone(), stage, slice.cutpoint, review, slice.permissions.clone())
    };
    let is_plain = |slice: &Slice| {
        let waits_to_merge = slice.merge_after.iter().flatten().next().is_some();
        !waits_to_merge && slice.apply.is_none()
    };
    // A slice that must merge after `first` could otherwise come to wait for one that is declared
    // later.
    let is_awaited =
        design.slices.iter().flat_map(|s| &s.merge_after).any(|ids| ids.contains(&first.id));
    let is_apart =
        second.notes.as_str().lines().any(|line| line.starts_with(Phrases::of(language).apart));
    let held = design.held_slices();

    overlap(&first.files, &second.files)
        && terms(first) == terms(second)
        && is_plain(first)
        && is_plain(second)
        && !(is_awaited || is_apart)
        // A builder may not change its tests, and merging must not hold back a slice that could be
        // built.
        && !(overlap(&first.files, &second.tests) || overlap(&first.tests, &second.files))
        && held.contains(&first.id) == held.contains(&second.id)
}

fn merge(first: &Slice, second: &Slice, language: Language) -> Slice {
    let mut notes = first.notes.clone();
    notes.push(Prose::from_agent(&Phrases::of(language).folded.replace("{}", second.id.as_str())));
    notes.push(second.notes.clone());
    let deferred = first.deferred.iter().chain(&second.deferred).cloned();
    Slice {
        title: format!("{}; {}", first.title, second.title),
        notes,
        files: union(&first.files, &second.files),
        tests: union(&first.tests, &second.tests),
        checks: union(&first.checks, &second.checks),
        deferred: deferred.reduce(|a, b| union(&a, &b)),
        screens: first.screens.as_ref().zip(second.screens.as_ref()).map(|(a, b)| union(a, b)),
        accepted_labels: union(&first.accepted_labels, &second.accepted_labels),
        size_reason: None,
        mix_reason: None,
        ..first.clone()
    }
}

/// `merged` takes the place of `retired`, and whatever named that one names it.
fn replace(design: &mut Design, retired: &SliceId, merged: Slice, language: Language) {
    let kept = merged.id.clone();
    let rename = |ids: &mut Vec<SliceId>| {
        let renamed: Vec<_> =
            ids.iter().map(|id| if id == retired { &kept } else { id }).cloned().collect();
        *ids = union(&renamed, &[]);
    };
    if merged.cutpoint >= Some(Cutpoint::PullRequest) {
        design.slice_count = design.slice_count.map(|count| count.saturating_sub(1));
    }
    design.slices.retain(|slice| slice.id != kept);
    for slice in &mut design.slices {
        if slice.id == *retired {
            *slice = merged.clone();
        }
        rename(&mut slice.after);
        slice.merge_after.iter_mut().for_each(rename);
        if let Some(BlastRadius::Slices(ids)) = &mut slice.blast_radius {
            rename(ids);
        }
    }
    for (index, mut issue) in design.issues().into_iter().enumerate() {
        if let Some(Value::Slices(ids)) = issue.fields.get_mut(&Field::Reaches) {
            rename(ids);
            design.set_issue(index, issue, language);
        }
    }
}

fn union<T: Clone + Ord>(first: &[T], second: &[T]) -> Vec<T> {
    let mut seen = BTreeSet::new();
    first.iter().chain(second).filter(|item| seen.insert(*item)).cloned().collect()
}
