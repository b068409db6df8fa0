//! Going on from a finished run: how much of the process a request needs.

use munjigi_facets::{Part, Prompt};
use munjigi_protocol::{Ending, Fix, Followup, FollowupKind, Note, StepKey};
use serde_json::json;

use crate::interview::{self, Intent};
use crate::shared::agent::sources::dangling;
use crate::shared::answers::followup::{Explanation, Triage};
use crate::shared::{Call, Run, agent};
use crate::{Halt, Start};

pub(crate) async fn route(run: &Run<'_>, followup: &Followup) -> Result<Start, Halt> {
    let saved = run.saved.borrow().followup;
    let kind = match followup.kind.or(saved) {
        Some(kind) => kind,
        None => triage(run, followup).await?,
    };
    run.scope.borrow_mut().followup = Some(kind);
    let request = Part::Followup.render(&json!({"followup": followup, "kind": kind}));
    Ok(match kind {
        FollowupKind::Question => Start::Ended(explain(run, followup).await?),
        FollowupKind::Tweak => {
            let request = followup.request.clone();
            Start::Fix(Fix { request, checks: Vec::new(), files: Vec::new() })
        }
        FollowupKind::Bug | FollowupKind::Change => Start::Design(Some(Intent::of(&request))),
        FollowupKind::Feature => Start::Design(Some(interview::hold(run, &request).await?)),
    })
}

async fn triage(run: &Run<'_>, followup: &Followup) -> Result<FollowupKind, Halt> {
    let key = StepKey::new("followup");
    let mut call = Call::on_base(run, Prompt::Triage, json!({"followup": followup}));
    let Triage { kind, why } = call.answer(run, key.join("triage"), agent::any).await?;
    run.note(key.join("triaged"), Note::Triaged { as_a: kind, why })?;
    Ok(kind)
}

async fn explain(run: &Run<'_>, followup: &Followup) -> Result<Ending, Halt> {
    let examine = async |key: &StepKey, it: &Explanation| {
        Ok(dangling(run, key, &run.base, &it.citations).await?.into_iter().flatten().collect())
    };
    let mut call = Call::on_base(run, Prompt::Explainer, json!({"followup": followup}));
    let found = call.examined(run, StepKey::new("followup/answer"), agent::any, examine).await?;
    let sources = found.citations.iter().map(ToString::to_string).collect();
    Ok(Ending::Answered { text: found.answer, sources })
}
