//! Rules on the size and the contents of a team's slices. Those on order and on shared files are in
//! `lint`.

use munjigi_design::{Design, MOST_FILES_WITHOUT_REASON, Slice, Stage};
use munjigi_policy::names_file;
use munjigi_protocol::config::Project;
use munjigi_protocol::step::MeasurePaths;
use munjigi_protocol::{Extent, Permission, RepoPath, StepKey};
use munjigi_text::one_line;

use crate::Halt;
use crate::design::Fault;
use crate::shared::Run;

/// How a slice's notes say what is done to a file.
pub(super) fn edit_line(path: &RepoPath, change: &str) -> String {
    format!("- `{path}` — {}\n", one_line(change))
}

pub(super) fn edited_by(line: &str) -> Option<RepoPath> {
    RepoPath::parse(line.strip_prefix("- `")?.split_once("` — ")?.0).ok()
}

/// Declares what needs no judgement: files that a slice says it edits, their companions, and who
/// settles each deferred claim.
pub(super) fn mend(design: &mut Design, project: &Project) {
    for slice in &mut design.slices {
        let edited: Vec<_> = slice.notes.as_str().lines().filter_map(edited_by).collect();
        declare(slice, &edited);
        for companion in &project.companions {
            if slice.files.iter().any(|file| companion.is_called_for(file)) {
                declare(slice, &companion.also);
            }
        }
    }
    let implements = |slice: &Slice| slice.stage.is_none_or(|stage| stage == Stage::Implement);
    let last =
        design.build_order().into_iter().rfind(|slice| implements(slice)).map(|s| s.id.clone());
    let is_split = design.slices.iter().filter(|slice| implements(slice)).count() > 1;
    if design.deferred_claims.is_empty() || !is_split {
        return;
    }
    let is_owned =
        |id: &_| design.slices.iter().flat_map(|s| &s.deferred).any(|own| own.contains(id));
    let unowned: Vec<_> =
        design.deferred_claims.iter().map(|c| c.id.clone()).filter(|id| !is_owned(id)).collect();
    for slice in design.slices.iter_mut().filter(|slice| implements(slice)) {
        let own = slice.deferred.get_or_insert_default();
        if Some(&slice.id) == last.as_ref() {
            own.extend(unowned.clone());
        }
    }
}

fn declare(slice: &mut Slice, paths: &[RepoPath]) {
    for path in paths {
        if !slice.files.iter().chain(&slice.tests).any(|own| own.covers(path.as_str())) {
            slice.files.push(path.clone());
        }
    }
}

/// What the architect must split, or give a reason for.
pub(super) async fn problems(
    run: &Run<'_>,
    key: &StepKey,
    design: &Design,
) -> Result<Vec<Fault>, Halt> {
    let mut problems = Vec::new();
    for slice in &design.slices {
        let (id, paths) = (&slice.id, [&slice.files[..], &slice.tests].concat());
        if slice.size_reason.is_none()
            && size(run, key.join("size").join(id), &paths).await? > MOST_FILES_WITHOUT_REASON
        {
            problems.push(Fault::Large { id: id.clone(), most: MOST_FILES_WITHOUT_REASON });
        }
        if slice.mix_reason.is_none() && mixes(slice) {
            problems.push(Fault::Mixed(id.clone()));
        }
    }
    Ok(problems)
}

/// A folder counts as the files in it, and as one at least.
pub(super) async fn size(run: &Run<'_>, key: StepKey, paths: &[RepoPath]) -> Result<usize, Halt> {
    if !paths.iter().any(RepoPath::is_folder) {
        return Ok(paths.len());
    }
    let extents =
        run.step(key, MeasurePaths { commit: run.base.clone(), paths: paths.to_vec() }).await?;
    let files = |extent| if let Extent::Files(count) = extent { count.max(1) } else { 1 };
    Ok(extents.into_iter().map(files).sum())
}

/// Whether the slice acts outside the repository beside other work. An Apply that names all the
/// slice's files counts as one act.
pub(super) fn mixes(slice: &Slice) -> bool {
    let reaches_out = |p: &Permission| matches!(p, Permission::Host(_) | Permission::Mcp(_));
    let has_other_work =
        |command| slice.files.iter().any(|file| !names_file(command, file.as_str()));
    slice.permissions.iter().any(reaches_out)
        || slice.apply.as_ref().is_some_and(|apply| has_other_work(&apply.command))
}
