//! The `review` command: reviewers read a diff that no run made. Nothing is posted without the
//! person's approval.

use munjigi_facets::Prompt;
use munjigi_protocol::{
    Act, Comment, Ending, Inspection, Label, Lens, Player, Publication, RepoPath, Stage, StepKey,
};
use munjigi_text::Terms;
use serde_json::json;

use crate::Halt;
use crate::deliver::carry_out;
use crate::shared::agent::{self, findings, lenses};
use crate::shared::answers::given;
use crate::shared::answers::review::DiffJudgement;
use crate::shared::{Call, Run, excerpt, patch, steps};

pub(crate) async fn review(run: &Run<'_>, inspection: &Inspection) -> Result<Ending, Halt> {
    run.enter(Stage::Review)?;
    let diff = run.diff(StepKey::new("review/diff"), &inspection.from, &run.base).await?;
    let patch = run.text(&diff.patch)?;
    let lenses = match &inspection.lenses[..] {
        [] => lenses::by_diff(&run.job.config.project, &diff, &patch),
        named => named.to_vec(),
    };
    let read = async |(number, &lens): (usize, &Lens)| {
        let facts = json!({
            "lens": lens,
            "others": Vec::from_iter(lenses.iter().filter(|other| **other != lens)),
            "description": inspection.description,
            "patch": excerpt::of_patch(&patch),
        });
        let player = Player::named(lenses::reviewer(lens), number);
        let mut call = Call::on_base(run, Prompt::DiffReviewer, facts).played_by(player);
        call.files = diff.paths().filter_map(|path| RepoPath::parse(path).ok()).collect();
        let examine = async |key: &StepKey, it: &DiffJudgement| {
            findings::inadmissible(run, key, &it.judgement, [&inspection.from, &run.base]).await
        };
        let key = StepKey::new("review").join(lens);
        Ok(comments(call.examined(run, key, agent::any, examine).await?, &patch, lens))
    };
    let readings = steps::all((1..).zip(&lenses).map(read).collect()).await?;
    let comments = without_repeats(readings.concat());

    let mut posted = None;
    let target = inspection.post_to.zip(run.job.route.remote.clone());
    if let Some((pull_request, remote)) = target.filter(|_| !comments.is_empty()) {
        let act = Act::Comments { pull_request, comments: comments.clone() };
        let (branch, commit) = (run.job.branch.clone(), run.base.id.clone());
        posted = carry_out(run, Publication { remote, branch, commit, act }).await?;
    }
    Ok(Ending::Reviewed { lenses, comments, posted })
}

fn comments(found: DiffJudgement, patch: &str, lens: Lens) -> Vec<Comment> {
    let comment = |label, file: &Option<String>, line: Option<u32>, text: String| {
        let file = given(file).and_then(|file| RepoPath::parse(file).ok()).map(|it| it.to_string());
        let is_in_diff = file.as_ref().zip(line).is_some_and(|(it, n)| patch::shows(patch, it, n));
        Comment { label, file, line, is_in_diff, text: text.trim().to_owned(), lens }
    };
    let findings = found.judgement.findings.into_iter().map(|it| {
        comment(it.severity.into(), &it.file, it.line, format!("{}\n\n{}", it.problem, it.fix))
    });
    let questions =
        found.questions.into_iter().map(|it| comment(Label::Ask, &it.file, it.line, it.question));
    findings.chain(questions).collect()
}

/// When two lenses say the same about one line, keeps only the more severe comment.
fn without_repeats(mut all: Vec<Comment>) -> Vec<Comment> {
    all.sort_by_key(|comment| (comment.label, comment.file.clone(), comment.line));
    let mut kept: Vec<Comment> = Vec::new();
    for comment in all {
        let terms = Terms::of(&comment.text);
        let says_it = |other: &Comment| {
            other.lens != comment.lens
                && other.place() == comment.place()
                && Terms::of(&other.text).is_like(&terms)
        };
        if !kept.iter().any(says_it) {
            kept.push(comment);
        }
    }
    kept
}
