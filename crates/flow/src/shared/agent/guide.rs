//! Walking the person through a change, if they have asked for that. No answer here decides
//! anything: the gate that follows is asked all the same.

use munjigi_facets::Prompt;
use munjigi_protocol::step::Workspace;
use munjigi_protocol::{
    Choice, Commit, Evidence, Hash, Marked, Moment, Note, Quiz, Role, StepKey, Suggestion, Topic,
};
use munjigi_text::word;
use serde_json::json;

use crate::Halt;
use crate::shared::agent::sources::dangling;
use crate::shared::answers::tour::{Exercise, Tour};
use crate::shared::{Call, Run, agent};

/// Gives its tour only once, however often the gate after it is asked.
pub(crate) struct Guide {
    moment: Moment,
    is_due: bool,
}

impl Guide {
    pub(crate) fn at(run: &Run<'_>, moment: Moment) -> Self {
        Self { moment, is_due: run.job.config.understand.contains(&moment) }
    }

    pub(crate) async fn walk(
        &mut self,
        run: &Run<'_>,
        design: &str,
        tree: &Commit,
        patch: Option<&str>,
        green: &[Evidence],
    ) -> Result<(), Halt> {
        if !std::mem::take(&mut self.is_due) {
            return Ok(());
        }
        let key = run.attempt(&format!("understand/{}", word(&self.moment)));
        let facts =
            json!({"moment": self.moment, "design": design, "patch": patch, "green": green});
        let task = run.brief(Prompt::Guide, facts);
        let examine = async |key: &StepKey, tour: &Tour| {
            let places = Vec::from_iter(tour.stops.iter().filter_map(|stop| stop.place.clone()));
            Ok(dangling(run, key, tree, &places).await?.into_iter().flatten().collect())
        };
        let mut call = Call::new(Role::Explorer, Workspace::Read(tree.clone()), task);
        call.is_optional = true;
        match call.examined_unless_steered(run, &key.join("tour"), agent::any, examine).await? {
            Some(tour) => self.quiz(run, &key, tour).await,
            None => Ok(()),
        }
    }

    async fn quiz(&self, run: &Run<'_>, key: &StepKey, tour: Tour) -> Result<(), Halt> {
        let stops = tour.stops.into_iter().map(|it| (it.place.map(|at| at.to_string()), it.text));
        let (mut stops, of) = (Vec::from_iter(stops), tour.questions.len());
        for (number, exercise) in (1..).zip(tour.questions) {
            let Exercise { question, right, wrong, why } = exercise;
            let mut labels = [vec![right.clone()], wrong].concat();
            // Sorting by hash shuffles the answers in a way that replay repeats.
            labels.sort_by_key(|label| Hash::of(label));
            let suggestion = |label| Suggestion { label, detail: String::new() };
            let answers = labels.iter().cloned().map(suggestion).collect();
            let stops = std::mem::take(&mut stops);
            let quiz = Quiz { moment: self.moment, stops, number, of, question, answers };

            let key = key.join(number);
            let choice = run.ask(key.clone(), Topic::Understanding(quiz)).await?.choice;
            let Choice::Suggested(chosen) = choice else { break };
            let marked = Marked { is_right: labels[chosen - 1] == right, right, why };
            run.note(key.join("marked"), Note::Marked(marked))?;
        }
        Ok(())
    }
}
