//! The pages of the web app and of the report: `app`'s data, rendered with the templates in
//! `templates/`.
//!
//! Besides its facts, a template has `language`, `say("id", name=value)`, `count("id", number)` and
//! two filters: `markdown`, and `laid_out` for text that is worded for a terminal. An id must be
//! written out, so that a test can find it in the catalogues.
//! Whatever a template prints is escaped, and its hidden characters are spelled out.

pub mod assets;
pub(crate) mod cost;
pub mod design;
pub mod diff;
pub(crate) mod difference;
pub(crate) mod document;
pub(crate) mod graph;
pub mod history;
pub mod inbox;
mod land;
mod layout;
mod markdown;
pub mod question;
pub mod run;
pub mod shell;
pub mod stale;
pub mod start;
pub mod step;
mod templates;

use std::fmt::Display;
use std::sync::OnceLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Kwargs, Serde};
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value, escape_formatter};
use munjigi_protocol::Language;
use munjigi_text::{revealed, word};
use serde::Serialize;

use crate::Messages;

pub fn render(template: &str, facts: &impl Serialize, words: Messages) -> String {
    let page = environment(words).get_template(template).and_then(|it| it.render(Serde(facts)));
    page.unwrap_or_else(|error| panic!("the page and its facts do not fit: {error:#}"))
}

/// `text` as a template would print it, for HTML that is too long to make in a template.
pub fn escaped(text: &str) -> String {
    minijinja::HtmlEscape(&revealed(text)).to_string()
}

fn environment(words: Messages) -> &'static Environment<'static> {
    static ENVIRONMENTS: [OnceLock<Environment<'_>>; 3] = [const { OnceLock::new() }; 3];
    let index = match words.0 {
        Language::English => 0,
        Language::Korean => 1,
        Language::Japanese => 2,
    };
    ENVIRONMENTS[index].get_or_init(|| new_environment(words))
}

fn new_environment(words: Messages) -> Environment<'static> {
    let mut environment = Environment::new();
    // A name that ends in `.html` makes minijinja escape every value.
    environment.set_loader(|name| Ok(templates::source(name)));
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    environment.set_syntax(syntax.unwrap_or_default());
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => escape_formatter(out, state, &revealed(text).into()),
        _ => escape_formatter(out, state, value),
    });
    environment.add_global("language", word(&words.0));
    environment
        .add_filter("markdown", |text: &str| Value::from_safe_string(markdown::to_html(text)));
    environment.add_filter("laid_out", |text: &str| Value::from_safe_string(layout::to_html(text)));
    environment.add_function("say", move |id: &str, given: Kwargs| {
        let values = given.args().map(|name| Ok((name, given.get::<Value>(name)?)));
        message(id, &values.collect::<Result<Vec<_>, Error>>()?, words)
    });
    environment.add_function("count", move |id: &str, count: u64| {
        let id = if count == 1 { format!("{id}-one") } else { id.to_owned() };
        message(&id, &[("count", count.into())], words)
    });
    environment
}

fn message(id: &str, values: &[(&str, Value)], words: Messages) -> Result<String, Error> {
    let arguments = Vec::from_iter(values.iter().map(|(name, it)| (*name, it as &dyn Display)));
    words.find(id, &arguments).ok_or_else(|| {
        Error::new(ErrorKind::InvalidOperation, format!("the catalogue has no `{id}` with these"))
    })
}
