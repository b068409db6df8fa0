//! Finding out what the person wants.

pub(crate) mod followup;

use munjigi_facets::Prompt;
use munjigi_protocol::step::Workspace;
use munjigi_protocol::{
    Answer, Choice, Exchange, FollowupKind, Note, ReadBack, Role, Stage, StepKey, Suggestion, Tier,
    Topic,
};
use serde::Serialize;
use serde_json::json;

use crate::Halt;
use crate::shared::answers::Unfit;
use crate::shared::answers::interview::{Inquiry, Round, Size, Status};
use crate::shared::{Call, Run};

/// After this many rounds the interviewer must read back, and the person corrects that.
const ROUNDS_OF_QUESTIONS: u32 = 5;

#[derive(Clone, Serialize)]
pub(crate) struct Intent {
    request: String,
    answers: Vec<Exchange>,
    read_back: Option<ReadBack>,
    #[serde(skip)]
    pub(crate) size: Option<Size>,
}

pub(crate) async fn hold(run: &Run<'_>, request: &str) -> Result<Intent, Halt> {
    // A fix or a tweak that becomes a full run gets its checks from the design, and its whole tier.
    run.steering.borrow_mut().checks = None;
    run.scope.borrow_mut().followup.take_if(|kind| *kind == FollowupKind::Tweak);
    let saved = run.saved.borrow_mut().interview.take().unwrap_or_default();
    let first_round = if saved.answers.is_empty() { 1 } else { 2 };
    let mut intent =
        Intent { answers: saved.answers, read_back: saved.read_back, ..Intent::of(request) };
    if saved.is_over {
        return Ok(intent);
    }
    run.enter(Stage::Interview)?;
    for number in first_round.. {
        let key = run.attempt("interview");
        let mut round = consult(run, &key, &intent, number).await?;
        intent.size = round.size.take().or(intent.size);
        if round.status == Status::Clear {
            run.note(key.join("skipped"), Note::InterviewSkipped)?;
            break;
        }
        if round.status == Status::Questions {
            intent.answers.extend(ask(run, &key, round.questions).await?);
            continue;
        }
        let Round { to_do, not_changing, done_when, .. } = round;
        let read_back = ReadBack { to_do, not_changing, done_when };
        let topic = Topic::ReadBack(read_back.clone());
        let answer = run.ask(key.join("read-back"), topic).await?;
        intent.answers.extend(answer.note.map(|note| correction(&read_back, note)));
        if answer.choice == Choice::Confirm {
            intent.read_back = Some(read_back);
            break;
        }
    }
    Ok(intent)
}

async fn consult(
    run: &Run<'_>,
    key: &StepKey,
    intent: &Intent,
    number: u32,
) -> Result<Round, Halt> {
    let (first_round, may_ask) = (number == 1, number <= ROUNDS_OF_QUESTIONS);
    let facts = json!({
        "intent": intent,
        "first_round": first_round,
        "may_ask": may_ask,
        "wants_size": run.job.tier != Tier::Quick,
    });
    let task = run.brief(Prompt::Interviewer, facts);
    let workspace = if first_round { Workspace::Empty } else { Workspace::Read(run.base.clone()) };
    let fits = |round: &Round| match round.status {
        Status::Clear | Status::Questions if first_round => Ok(()),
        Status::ReadBack if first_round => Err(Unfit::NotClearOrQuestions.into()),
        Status::Questions if may_ask && !round.questions.is_empty() => Ok(()),
        Status::Clear | Status::Questions => Err(Unfit::NotReadBack.into()),
        Status::ReadBack | Status::Blocked => Ok(()),
    };
    let mut call = Call::new(Role::Interviewer, workspace, task);
    call.answer(run, key.join("interview"), fits).await
}

async fn ask(run: &Run<'_>, key: &StepKey, inquiries: Vec<Inquiry>) -> Result<Vec<Exchange>, Halt> {
    let suggestions = |it: &Inquiry| Vec::from_iter(it.options.iter().map(Suggestion::from));
    let questions = (1..).zip(&inquiries).map(|(number, it)| {
        let topic = Topic::Interview { text: it.text.clone(), suggestions: suggestions(it) };
        (key.join("question").join(number), topic.into())
    });
    let answered = inquiries.iter().zip(run.ask_all(questions.collect()).await?);
    Ok(answered.map(|(it, answer)| exchange(&it.text, &suggestions(it), answer)).collect())
}

/// What the person said to a read-back, as agents are told it.
pub fn correction(read_back: &ReadBack, note: String) -> Exchange {
    Exchange { question: format!("Is this right? {}", json!(read_back)), answer: note }
}

/// One of the interviewer's questions and its answer, as agents are told them.
pub fn exchange(text: &str, suggestions: &[Suggestion], answer: Answer) -> Exchange {
    let chosen = match answer.choice {
        Choice::Suggested(number) => suggestions.get(number - 1),
        _ => None,
    };
    let chosen = chosen.into_iter().flat_map(|offer| [offer.label.clone(), offer.detail.clone()]);
    let parts: Vec<_> = chosen.chain(answer.note).filter(|part| !part.is_empty()).collect();
    let mut question = text.to_owned();
    // The person's own words may refer to the options, as in "1, but keep the old name".
    if answer.choice == Choice::Other {
        for (number, offer) in (1..).zip(suggestions) {
            question += &format!(" ({number}) {}", offer.label);
        }
    }
    Exchange { question, answer: parts.join(" — ") }
}

impl Intent {
    pub(crate) fn of(request: &str) -> Self {
        Self { request: request.to_owned(), answers: Vec::new(), read_back: None, size: None }
    }
}
