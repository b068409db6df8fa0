//! How one open issue is put to the person.

use munjigi_protocol::{
    Category, Choice, IssueCard, Question, RepoPath, StepKey, Suggestion, Topic,
};

use crate::Halt;
use crate::design::Document;
use crate::design::team::Team;
use crate::shared::agent::sources::dangling;
use crate::shared::answers::claim::Citation;
use crate::shared::answers::given;
use crate::shared::answers::issue::{IssueBrief, Recommendation};

/// An open issue that is being put to the person, with what they have done with it so far.
pub(super) struct OpenIssue {
    /// Its place among the design's issues.
    pub(super) index: usize,
    pub(super) brief: IssueBrief,
    /// Whether they have declined to drop it.
    pub(super) is_kept: bool,
    pub(super) is_discussed: bool,
}

impl OpenIssue {
    pub(super) async fn question(
        &self,
        team: &Team<'_>,
        key: &StepKey,
        document: &Document,
    ) -> Result<Question, Halt> {
        let brief = &self.brief;
        let may_drop = brief.category == Category::Clarification && !self.is_kept;
        let moot = given(&brief.moot).filter(|_| may_drop).map(String::from);
        let options = self.options(moot.is_some());
        let offered =
            options.iter().filter(|option| matches!(option, Choice::Suggested(_))).count();
        let suggestions = brief.options.iter().take(offered).map(Suggestion::from).collect();
        let mut recommended = None;
        if let Some(Recommendation { choice, grounds, cites }) = &brief.recommendation
            && let Some(at) = options.iter().position(|option| option.to_string() == choice.trim())
            && moot.is_none()
            && is_real(team, key, document, cites.trim()).await?
        {
            recommended =
                Some((options[at].clone(), format!("{} ({})", grounds.trim(), cites.trim())));
        }
        // Numbered options keep their places, since the grounds and the document may name them.
        let first = recommended.clone().filter(|_| offered == 0).map(|(choice, _)| choice);
        let card = IssueCard {
            revision: document.revision.clone(),
            left: super::pending(&document.design).len(),
            holds: document.design.reached_by(&document.design.issues()[self.index]),
            title: brief.title.clone(),
            category: brief.category,
            why: brief.why.clone(),
            investigation: brief.investigation.clone(),
            suggestions,
            recommended,
            moot,
        };
        let mut question = Question::from(Topic::Issue(card.into()))
            .among(&[&options[..], &[Choice::Skip, Choice::Stop]].concat());
        question.options.sort_by_key(|option| Some(option) != first.as_ref());
        Ok(question)
    }

    fn options(&self, is_moot: bool) -> Vec<Choice> {
        use Choice::*;
        match self.brief.category {
            _ if is_moot => vec![Drop, Keep, Defer],
            Category::Decision | Category::Alternatives => {
                (1..=self.brief.options.len()).map(Suggested).chain([Other, Defer, Team]).collect()
            }
            Category::Clarification if self.is_discussed => vec![Confirm, Change, Defer, Team],
            Category::Clarification => vec![Confirm, Change, Discuss, Team],
            Category::Risk => vec![Accept, Redesign, Defer, Team],
        }
    }
}

/// Whether `cites` names a requirement, a claim in the record, or a line of the project.
async fn is_real(
    team: &Team<'_>,
    key: &StepKey,
    document: &Document,
    cites: &str,
) -> Result<bool, Halt> {
    let is_requirement = document.design.requirements.iter().any(|it| it.id.as_str() == cites);
    if is_requirement || team.dossier.claims.entries.iter().any(|entry| entry.id == cites) {
        return Ok(true);
    }
    let citation = cites.rsplit_once(':').and_then(|(path, lines)| {
        let line = lines.split('-').next()?.parse().ok()?;
        Some(Citation { path: RepoPath::parse(path).ok()?, line: Some(line) })
    });
    Ok(dangling(team.run, key, &team.run.base, citation.as_slice()).await? == [None])
}
