//! Filling instructions in.

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Error, UndefinedBehavior};
use serde_json::Value;

use crate::flaw::{Hint, Problem};
use crate::{Flaw, Prompt};

/// Ends a template that would loop for ever. The largest built-in one takes a thousandth of this.
const FUEL: u64 = 20_000_000;

const LISTED: usize = 100;

static BUILT_IN: LazyLock<Environment<'static>> = LazyLock::new(|| environment(false));

fn environment(is_sample: bool) -> Environment<'static> {
    let mut templates = Environment::new();
    let undefined =
        if is_sample { UndefinedBehavior::Chainable } else { UndefinedBehavior::Strict };
    templates.set_undefined_behavior(undefined);
    let syntax = SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build();
    templates.set_syntax(syntax.expect("the default delimiters are valid"));
    templates.add_filter("listed", listed);
    templates.set_loader(|name| Ok(source(name)));
    templates
}

/// Joins the first items of a list that could be of any length, such as the files that an agent
/// wrote.
fn listed(items: Vec<String>) -> String {
    match items.split_at_checked(LISTED) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

fn source(name: &str) -> Option<&'static str> {
    match name {
        "parts" => Some(include_str!("../builtin/parts/parts.md")),
        "team-parts" => Some(include_str!("../builtin/parts/team-parts.md")),
        "feedback" => Some(include_str!("../builtin/parts/feedback.md")),
        "comments" => Some(include_str!("../builtin/parts/comments.md")),
        "design-comments" => Some(include_str!("../builtin/parts/design-comments.md")),
        "evidence" => Some(include_str!("../builtin/parts/evidence.md")),
        "followup" => Some(include_str!("../builtin/parts/followup.md")),
        _ => Prompt::named(name).map(Prompt::template),
    }
}

/// # Panics
///
/// When `facts` lacks something that the template names. Both are compiled in, so that is a bug.
pub(crate) fn built_in(name: &str, facts: &Value, is_sample: bool) -> String {
    let lenient = is_sample.then(|| environment(true));
    let template = lenient.as_ref().unwrap_or(&BUILT_IN).get_template(name);
    let text = template.and_then(|template| template.render(Serde(facts)));
    text.unwrap_or_else(|error| panic!("the {name} prompt: {error}")).trim().to_owned()
}

/// Renders a person's own template, which may `include` the built-in one by its name.
pub(crate) fn own(template: &str, facts: &Value, is_sample: bool) -> Result<String, Flaw> {
    let mut templates = environment(is_sample);
    templates.set_fuel(Some(FUEL));
    let text = templates.render_str(template, Serde(facts)).map_err(|error| flaw(&error))?;
    Ok(text.trim().to_owned())
}

/// Whether a file can take the place of `prompt`'s instruction.
pub(crate) fn examine(prompt: Prompt, template: &str) -> Result<(), Flaw> {
    let sample = prompt.sample(Value::Null).facts;
    let names_a_fact =
        |text: String| text.contains('‹') || !built_in(prompt.name(), &sample, true).contains('‹');
    if !names_a_fact(own(template, &sample, true)?) {
        let name = prompt.name();
        let include = format!("{{% include \"{name}\" %}}");
        return Err(Flaw::new(1, Problem::LeavesTaskOut(name), Hint::OtherNameOrInclude(&include)));
    }
    let templates = environment(false);
    let facts_of =
        |text| templates.template_from_str(text).map(|it| it.undeclared_variables(false));
    let known = facts_of(prompt.template()).unwrap_or_default();
    let mut unknown = Vec::from_iter(facts_of(template).unwrap_or_default());
    unknown.retain(|name| !known.contains(name) && templates.globals().all(|(it, _)| it != name));
    let Some(name) = unknown.into_iter().min() else { return Ok(()) };
    let mut known = Vec::from_iter(known);
    known.sort();
    let line = template.lines().position(|line| line.contains(&name)).map_or(1, |index| index + 1);
    Err(Flaw::new(line, Problem::UnknownFact(&name), Hint::Facts(&known.join(", "))))
}

fn flaw(error: &Error) -> Flaw {
    let detail = error.detail().map_or(String::new(), |detail| format!(": {detail}"));
    let problem = Problem::TemplateFails(&format!("{}{detail}", error.kind()));
    Flaw::new(error.line().unwrap_or(1), problem, Hint::MendOrEject)
}
