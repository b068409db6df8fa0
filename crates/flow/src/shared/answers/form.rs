//! Reading an agent's text as an answer of some type.

use munjigi_protocol::{OVERSIZED_ANSWER, Reason, Size};
use munjigi_text::shorten;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::{Answer, Unfit, Validity, has_text, require};

/// A [`Form`] without its type, so that the code that takes turns is compiled only once.
pub(crate) trait Reader {
    fn schema(&self) -> Value;

    /// Keeps the answer in `text` if it is valid. Gives the agent's reason if it has given up.
    fn read(&mut self, text: &str) -> Result<Option<String>, Reason>;
}

/// The answer that a call is waiting for.
pub(crate) struct Form<'a, A> {
    /// The caller's own rules for it.
    pub(crate) check: &'a dyn Fn(&A) -> Validity,
    pub(crate) answer: Option<A>,
}

impl<A: Answer> Reader for Form<'_, A> {
    /// Claude Code rejects a schema that declares draft 2020-12, so none is declared.
    fn schema(&self) -> Value {
        let mut settings = SchemaSettings::draft07();
        settings.meta_schema = None;
        settings.inline_subschemas = true;
        let mut schema = settings.into_generator().into_root_schema_for::<A>().to_value();
        if A::HAS_BLOCKED_FIELD {
            let description = "Only when this cannot be done: why not.";
            schema["properties"]["blocked"] =
                json!({"description": description, "type": ["string", "null"]});
        }
        schema
    }

    fn read(&mut self, text: &str) -> Result<Option<String>, Reason> {
        require(text != OVERSIZED_ANSWER, Unfit::TooLarge(Size::ANSWER))?;
        // Serde would also read a struct from an array.
        if !text.trim_start().starts_with('{') {
            return Err(Unfit::NoObject(format!("{:?}", shorten(text, 80))).into());
        }
        if let Some(reason) = A::HAS_BLOCKED_FIELD.then(|| blocked_reason(text)).flatten() {
            return Ok(Some(reason));
        }
        let answer: A = serde_json::from_str(text)
            .map_err(|error| Reason::verbatim(shorten(&error.to_string(), 400)))?;
        if let Some(reason) = answer.blocked() {
            // Giving up without a reason breaks one of the type's own rules.
            if !has_text(reason) {
                answer.validate()?;
            }
            return Ok(Some(reason.to_owned()));
        }
        answer.validate()?;
        if !answer.is_empty() {
            (self.check)(&answer)?;
        }
        self.answer = Some(answer);
        Ok(None)
    }
}

fn blocked_reason(text: &str) -> Option<String> {
    let answer: Value = serde_json::from_str(text).ok()?;
    answer["blocked"].as_str().filter(|it| has_text(it)).map(|it| it.trim().to_owned())
}
