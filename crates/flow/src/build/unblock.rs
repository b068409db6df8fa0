//! Looking for a way past what blocks a team's builder, before the person is asked.

use munjigi_facets::Prompt;
use munjigi_protocol::{BuildNote, Player, Role, StepKey};
use serde_json::{Value, json};

use super::next::Next;
use super::{SliceBuild, brief};
use crate::Halt;
use crate::shared::agent::{self, sources};
use crate::shared::answers::blocker::{Ideas, Pick};
use crate::shared::answers::research::Report;
use crate::shared::answers::{Unfit, require};
use crate::shared::{Call, Feedback, steps};

/// How many ideas one slice is given. After that the person is asked at once.
const TRIES: usize = 2;

impl SliceBuild<'_> {
    pub(super) async fn unblock(&mut self, key: &StepKey, mut why: String) -> Result<Next, Halt> {
        if self.work.builder.ideas.len() < TRIES {
            match self.find_idea(&key.join("unblock"), &why).await? {
                Some(Pick { best: Some(_), advice }) => {
                    self.work.builder.ideas.push(advice.clone());
                    let note = BuildNote::Unblocked { idea: advice.clone() };
                    self.run.note_build(key.join("unblocked"), note)?;
                    return Ok(Next::Write(vec![Feedback::Idea(advice)]));
                }
                Some(Pick { advice, .. }) => why = format!("{why}\n\n{advice}"),
                None => {}
            }
        }
        self.work.builder.ask_about_blocker(self.run, key, why).await
    }

    /// Each agent has one turn. If it fails, the person is asked about the blocker and not about
    /// that agent.
    async fn find_idea(&self, key: &StepKey, blocker: &str) -> Result<Option<Pick>, Halt> {
        let Self { run, plan, work } = self;
        let reads_outside = sources::reads_outside(run.job.config.permissions_of(Role::Explorer));
        let mut facts = json!({
            "lane": work.builder.lane.0,
            "blocker": blocker,
            "tried": work.builder.ideas,
            "reads_outside": reads_outside,
            "design": brief::for_builder(plan, &work.slice),
        });
        let call = |role, name: &str, number, prompt, facts: &Value| Call {
            player: Some(Player::named(name, number)),
            ..self.reading(role, &work.head, self.brief(prompt, facts.clone(), &[]))
        };
        let mut brainstormer =
            call(Role::Brainstormer, "brainstormer", 1, Prompt::Brainstormer, &facts);
        let mut explorer = call(Role::Explorer, "explorer", 2, Prompt::BlockerExplorer, &facts);
        let (for_ideas, for_facts) = (key.join("ideas"), key.join("facts"));
        let ideas = brainstormer.turn_with_repair(run, &for_ideas, &agent::any);
        let report = explorer.turn_with_repair::<Report>(run, &for_facts, &agent::any);
        let (Ok(Ideas { ideas }), report) = steps::both(ideas, report).await? else {
            return Ok(None);
        };

        let found = report.map(|report| report.facts).unwrap_or_default();
        let flaws = sources::unsourced(run, key, &work.head, &found, reads_outside).await?;
        let sourced = found.iter().zip(flaws).filter(|(_, flaw)| flaw.is_none());
        facts["facts"] = sourced.map(|(fact, _)| json!(fact)).collect();
        facts["ideas"] = json!(ideas);
        let fits = |pick: &Pick| {
            require(pick.best.is_none_or(|n| (1..=ideas.len()).contains(&n)), Unfit::UnknownIdea)
        };
        let mut second = call(Role::Explorer, "second-explorer", 2, Prompt::IdeaTester, &facts);
        Ok(second.turn_with_repair(run, &key.join("pick"), &fits).await?.ok())
    }
}
