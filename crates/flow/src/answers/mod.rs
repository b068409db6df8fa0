//! Each role's answer. Doc comments on these types are sent to agents as part of the schema.

pub(crate) mod interview;
pub(crate) mod proposal;
pub(crate) mod review;
pub(crate) mod work;

use munjigi_model::text::shorten;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) trait Answer: DeserializeOwned + JsonSchema {
    /// The rules that a schema cannot state.
    fn validate(&self) -> Result<(), String>;

    /// The reason, when the role gives up and the only way on is to ask the person and try again.
    fn blocked(&self) -> Option<&str>;
}

pub(crate) fn parse<A: Answer>(text: &str) -> Result<A, String> {
    // Serde would also read a struct from an array.
    if !text.trim_start().starts_with('{') {
        return Err(format!("expected a JSON object, found {:?}", shorten(text, 80)));
    }
    let answer: A = serde_json::from_str(text).map_err(|error| shorten(&error.to_string(), 400))?;
    answer.validate().map(|()| answer)
}

/// Claude Code rejects a schema that declares draft 2020-12, so none is declared.
pub(crate) fn schema<A: Answer>() -> Value {
    let mut settings = SchemaSettings::draft07();
    settings.meta_schema = None;
    settings.inline_subschemas = true;
    settings.into_generator().into_root_schema_for::<A>().to_value()
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn has_text(text: &str) -> bool {
    !text.trim().is_empty()
}
