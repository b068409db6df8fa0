//! The client's side of one ACP turn: JSON-RPC lines in, JSON-RPC lines out.
//!
//! Real agents send fields and kinds that the schema does not have. So each part of a message is
//! parsed by itself, and a part that does not parse is ignored.

use agent_client_protocol_schema::ProtocolVersion;
use agent_client_protocol_schema::v1::{
    self as acp, AGENT_METHOD_NAMES as AGENT, CLIENT_METHOD_NAMES as CLIENT,
    RequestPermissionOutcome as Outcome, SessionConfigOptionCategory as Category,
};
use munjigi_protocol::config::Agent;
use munjigi_protocol::{Cost, OVERSIZED_ANSWER, Pause, Reason, Session, TurnFailure, Usage};
use serde::Serialize;
use serde_json::{Value, json};

use super::tools::Call;
use super::{parse, parse_each};
use crate::fault::{Fault, Remedy};
use crate::{
    Attached, Progress, Reader, Report, Request, exit_failure, lines, spent_before, total_tokens,
    turn_cost,
};

pub(super) const PROTOCOL: ProtocolVersion = ProtocolVersion::V1;
/// The limit on the agent's last message, whose end holds the answer.
const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// How many times one turn may be prompted again to explain why calls were refused.
const MAX_EXPLANATIONS: u32 = 20;

/// The first line that the client sends.
pub(super) fn initialize_request() -> String {
    let params = acp::InitializeRequest::new(PROTOCOL);
    line(json!({"id": 1, "method": AGENT.initialize, "params": params}))
}

/// The request's message followed by the answer's schema, for which the protocol has no field.
pub(super) fn prompt(request: &Request<'_>) -> String {
    let ending = "End your turn with your answer: one JSON object that fits this schema.";
    format!("{}\n\n{ending}\n{}", request.message(), request.schema)
}

fn line(mut message: Value) -> String {
    message["jsonrpc"] = json!("2.0");
    format!("{message}\n")
}

/// The request whose response the client is waiting for.
#[derive(Clone, Copy, PartialEq)]
enum Pending {
    Initialize,
    OpenSession,
    SetOption,
    Prompt,
}

pub(super) struct Client<'a> {
    /// Its `resume` is cleared if the conversation cannot be resumed.
    request: Request<'a>,
    /// The session options still to be set, by category. The next one is last.
    wanted_options: Vec<(Category, String)>,
    /// The session's options, as the agent last described them.
    options: Vec<acp::SessionConfigOption>,
    /// The session's `models`, which agents send if they predate options. The schema has dropped it.
    legacy_models: Option<Value>,
    can_resume: bool,
    takes_images: bool,
    pending: Pending,
    /// The id of the latest request.
    id: u64,
    /// The lines that are waiting to be written to the agent.
    outgoing: String,
    session: Option<acp::SessionId>,
    model: Option<String>,
    /// The latest tool call, which a request for permission may describe only in part.
    tool_call: Call,
    /// The agent's text since its latest tool call.
    message: String,
    /// The reasons for refused calls that the agent has not been told yet. The protocol's refusal
    /// has no field for a reason.
    unexplained: Vec<String>,
    explanations: u32,
    /// What the conversation has cost so far.
    spent: Option<Cost>,
    tokens: Option<u64>,
    outcome: Option<Result<String, TurnFailure>>,
}

impl<'a> Client<'a> {
    pub(super) fn new(agent: &Agent, request: Request<'a>) -> Self {
        let wanted = [(Category::ThoughtLevel, &agent.effort), (Category::Model, &agent.model)];
        let wanted = wanted.into_iter().filter_map(|(kind, value)| Some((kind, value.clone()?)));
        Self {
            request,
            wanted_options: wanted.collect(),
            options: Vec::new(),
            legacy_models: None,
            can_resume: false,
            takes_images: false,
            pending: Pending::Initialize,
            id: 1,
            outgoing: initialize_request(),
            session: request.session().map(|session| session.id.clone().into()),
            model: agent.model.clone(),
            tool_call: Call::default(),
            message: String::new(),
            unexplained: Vec::new(),
            explanations: 0,
            spent: None,
            tokens: None,
            outcome: None,
        }
    }

    fn send_request(&mut self, pending: Pending, method: &str, params: impl Serialize) {
        (self.pending, self.id) = (pending, self.id + 1);
        self.outgoing += &line(json!({"id": self.id, "method": method, "params": params}));
    }

    /// Empty until the agent has named the session.
    fn session_id(&self) -> acp::SessionId {
        self.session.clone().unwrap_or_else(|| "".into())
    }

    /// Resumes the earlier conversation if there is one and the agent can, or else starts a new one.
    fn open_session(&mut self, agent: &acp::AgentCapabilities) {
        let has_resume = agent.session_capabilities.resume.is_some();
        self.can_resume = has_resume || agent.load_session;
        self.takes_images = agent.prompt_capabilities.image;
        let cwd = self.request.dir.to_string_lossy().into_owned();
        match self.session.clone().filter(|_| self.can_resume) {
            Some(id) if has_resume => {
                let request = acp::ResumeSessionRequest::new(id, cwd);
                self.send_request(Pending::OpenSession, AGENT.session_resume, request);
            }
            Some(id) => {
                let request = acp::LoadSessionRequest::new(id, cwd);
                self.send_request(Pending::OpenSession, AGENT.session_load, request);
            }
            None => self.new_session(),
        }
    }

    fn new_session(&mut self) {
        (self.session, self.request.resume) = (None, None);
        let request = acp::NewSessionRequest::new(&*self.request.dir.to_string_lossy());
        self.send_request(Pending::OpenSession, AGENT.session_new, request);
    }

    fn send_task(&mut self) {
        let image = |it: &Attached| match self.takes_images {
            true => {
                acp::ContentBlock::Image(acp::ImageContent::new(it.base64(), it.kind.media_type()))
            }
            false => {
                let address = format!("file://{}", it.path.display());
                acp::ContentBlock::ResourceLink(acp::ResourceLink::new(&it.name, address))
            }
        };
        let blocks = self.request.images().map(image).chain([prompt(&self.request).into()]);
        self.send_prompt(blocks.collect());
    }

    fn send_prompt(&mut self, blocks: Vec<acp::ContentBlock>) {
        self.message.clear();
        let request = acp::PromptRequest::new(self.session_id(), blocks);
        self.send_request(Pending::Prompt, AGENT.session_prompt, request);
    }

    fn on_response(&mut self, response: &Value) -> Result<(), TurnFailure> {
        let (result, error) = (&response["result"], response.get("error"));
        match self.pending {
            // The agent may not have saved a conversation that never got a reply.
            Pending::OpenSession if error.is_some() && self.session.is_some() => self.new_session(),
            pending if let Some(error) = error => return Err(Self::failure(error, pending)),
            Pending::Initialize => {
                self.open_session(&parse(&result["agentCapabilities"]).unwrap_or_default());
            }
            Pending::OpenSession | Pending::SetOption => {
                self.session = self.session.take().or(parse(&result["sessionId"]));
                let options: Vec<_> = parse_each(&result["configOptions"]);
                if !options.is_empty() {
                    self.options = options;
                }
                if result["models"].is_object() {
                    self.legacy_models = Some(result["models"].clone());
                }
                match self.wanted_options.pop() {
                    Some((category, value)) => self.set_option(category, &value)?,
                    None => self.send_task(),
                }
            }
            Pending::Prompt => self.on_prompt_end(result)?,
        }
        Ok(())
    }

    fn option(&self, category: &Category) -> Option<&acp::SessionConfigOption> {
        self.options.iter().find(|option| option.category.as_ref() == Some(category))
    }

    fn set_option(&mut self, category: Category, value: &str) -> Result<(), TurnFailure> {
        let session = self.session_id();
        if let Some(option) = self.option(&category) {
            let request =
                acp::SetSessionConfigOptionRequest::new(session, option.id.clone(), value);
            self.send_request(Pending::SetOption, AGENT.session_set_config_option, request);
        } else if category == Category::Model && self.legacy_models.is_some() {
            let request = json!({"sessionId": session, "modelId": value});
            self.send_request(Pending::SetOption, "session/set_model", request);
        } else {
            let failure = TurnFailure::new(Fault::BadOption(value));
            return Err(failure.with_remedy(Remedy::CorrectOption));
        }
        Ok(())
    }

    fn current_model(&self) -> Option<String> {
        match self.option(&Category::Model).map(|option| &option.kind) {
            Some(acp::SessionConfigKind::Select(select)) => Some(select.current_value.to_string()),
            _ => parse(&self.legacy_models.as_ref()?["currentModelId"]),
        }
    }

    fn on_prompt_end(&mut self, result: &Value) -> Result<(), TurnFailure> {
        // `usage` is not in the stable schema yet.
        self.tokens = total_tokens(&[self.tokens, result["usage"]["totalTokens"].as_u64()]);
        if parse(&result["stopReason"]) != Some(acp::StopReason::EndTurn) {
            let reason = result["stopReason"].as_str().unwrap_or("no reason");
            return Err(TurnFailure::new(Fault::EndedEarly(reason)));
        }
        let (answer, reasons) = (last_object(&self.message), std::mem::take(&mut self.unexplained));
        if !reasons.is_empty() && self.explanations < MAX_EXPLANATIONS {
            self.explanations += 1;
            let explanation = format!(
                "munjigi, not the person, refused a call of yours. {}\nGo on with the task, and answer when it is done.",
                reasons.join("\n")
            );
            self.send_prompt(vec![explanation.into()]);
        } else {
            self.outcome = Some(Ok(answer.unwrap_or(&self.message).to_owned()));
        }
        Ok(())
    }

    /// Classifies an error mostly by its wording, since agents pass on their provider's message but
    /// seldom its status.
    fn failure(error: &Value, pending: Pending) -> TurnFailure {
        let words =
            [&error["message"], &error["data"]["details"]].into_iter().filter_map(Value::as_str);
        let failure = TurnFailure::new(Reason::Verbatim(words.collect::<Vec<_>>().join(": ")));
        let text = error.to_string().to_lowercase().replace(['-', '_'], " ");
        let mentions = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        if pending == Pending::SetOption {
            failure.with_remedy(Remedy::CorrectOption)
        } else if error["code"] == 429
            || mentions(&["rate limit", "usage limit", "quota", "too many requests"])
        {
            failure.paused(Pause::Quota { until: None })
        } else if parse(&error["code"]) == Some(acp::ErrorCode::AuthRequired)
            || mentions(&["api key", "authenticat", "unauthorized"])
        {
            failure.with_remedy(Remedy::LogIn)
        } else {
            failure
        }
    }

    /// Decides a request for permission, and picks the matching option among those offered.
    fn permit(&mut self, params: &Value) -> Outcome {
        let call = self.tool_call.as_asked(&params["toolCall"]);
        let calls = call.translate(&Vec::from_iter(self.request.servers()));
        let cwd = self.request.dir.join(call.folder());
        let refusal = calls.iter().find_map(|call| self.request.judge.admit(call, &cwd).err());
        let wanted = match refusal {
            Some(_) => acp::PermissionOptionKind::RejectOnce,
            None => acp::PermissionOptionKind::AllowOnce,
        };
        let reason = refusal.map(|why| why.to_string());
        self.unexplained.extend(reason.filter(|_| self.unexplained.len() < 10));
        let options: Vec<acp::PermissionOption> = parse_each(&params["options"]);
        let option = options.into_iter().find(|option| option.kind == wanted);
        let selected = option.map(|option| acp::SelectedPermissionOutcome::new(option.option_id));
        selected.map_or(Outcome::Cancelled, Outcome::Selected)
    }

    fn update(&mut self, update: &Value) -> Option<Progress> {
        match update["sessionUpdate"].as_str()? {
            "agent_message_chunk" if self.message != OVERSIZED_ANSWER => {
                self.message += &parse::<acp::TextContent>(&update["content"])?.text;
                if self.message.len() > MAX_MESSAGE_BYTES {
                    OVERSIZED_ANSWER.clone_into(&mut self.message);
                }
            }
            "usage_update" => {
                let cost = parse::<acp::Cost>(&update["cost"]).filter(|it| it.currency == "USD")?;
                self.spent = Some(Cost::from_dollars(cost.amount));
            }
            kind @ ("tool_call" | "tool_call_update") => {
                if kind == "tool_call" {
                    self.message.clear();
                }
                self.tool_call.update(update);
                return parse(&update["title"]).map(Progress::Doing);
            }
            _ => {}
        }
        None
    }
}

impl Reader for Client<'_> {
    fn line(&mut self, text: &str) -> Option<Progress> {
        let message = lines::json(text);
        if message.is_none() && lines::is_oversized_event(text, "agent_message_chunk") {
            OVERSIZED_ANSWER.clone_into(&mut self.message);
        }
        let message = message.filter(|_| self.outcome.is_none())?;
        match (message["method"].as_str(), message.get("id")) {
            (Some(method), _) if method == CLIENT.session_update => {
                return self.update(&message["params"]["update"]);
            }
            (Some(method), Some(id)) if method == CLIENT.session_request_permission => {
                let result = acp::RequestPermissionResponse::new(self.permit(&message["params"]));
                self.outgoing += &line(json!({"id": id, "result": result}));
            }
            (Some(_), Some(id)) => {
                let error = acp::Error::method_not_found();
                self.outgoing += &line(json!({"id": id, "error": error}));
            }
            (None, Some(id)) if *id == self.id => {
                if let Err(failure) = self.on_response(&message) {
                    self.outcome = Some(Err(failure));
                }
            }
            _ => {}
        }
        self.outcome.is_some().then_some(Progress::Finished)
    }

    fn reply(&mut self) -> String {
        std::mem::take(&mut self.outgoing)
    }

    fn cancel(&mut self) {
        let params = acp::CancelNotification::new(self.session_id());
        self.outgoing += &line(json!({"method": AGENT.session_cancel, "params": params}));
    }

    fn usage(&self) -> Usage {
        Usage {
            tokens: self.tokens,
            cost: turn_cost(spent_before(self.request.session()), self.spent),
        }
    }

    fn finish(self: Box<Self>, exit: Option<i32>, stderr: &str) -> Report {
        let (usage, spent) = (self.usage(), self.spent.or(spent_before(self.request.session())));
        let session = self.session.clone().filter(|_| self.can_resume);
        Report {
            model: self.model.clone().or_else(|| self.current_model()),
            answer: self.outcome.unwrap_or_else(|| Err(exit_failure(exit, stderr))),
            session: session.map(|id| Session { id: id.to_string(), spent, ..Session::default() }),
            usage,
        }
    }
}

/// The JSON object that `text` ends with, perhaps in a code fence or after some prose.
pub(super) fn last_object(text: &str) -> Option<&str> {
    let text = text.trim_end().trim_end_matches('`').trim_end();
    let mut tails = text.match_indices('{').take(100).map(|(at, _)| &text[at..]);
    tails.find(|tail| serde_json::from_str::<serde::de::IgnoredAny>(tail).is_ok())
}
