//! The prompts of munjigi's roles. Internal: not a stable interface.

pub mod audit;
mod page;
mod scope;

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

pub use self::page::{Flaw, Page};
pub use self::scope::Scope;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Interviewer,
    Architect,
    PlanReviewer,
    Tester,
    Builder,
    Reviewer,
    Reproducer,
    Lead,
    Explorer,
    Seat,
    Synthesis,
    /// The fidelity pass and the coherence pass.
    SeatReading,
    Investigator,
    Auditor,
    Reconciler,
    Critic,
    DesignReviewer,
    TestDesigner,
    TestReviewer,
    Arbiter,
    Brainstormer,
    BlockerExplorer,
    IdeaTester,
    Qa,
    Triage,
    Explainer,
    /// The request of a follow-up, for whoever designs it.
    Followup,
    /// Why work came back. It follows a role's prompt, or continues its conversation.
    Feedback,
}

impl Prompt {
    /// The prompt with `facts` filled in.
    ///
    /// # Panics
    ///
    /// When `facts` lacks something that the prompt names. Both are compiled in, so that is a bug.
    pub fn render(self, facts: &impl Serialize) -> String {
        let name = match self {
            Self::Interviewer => "interviewer",
            Self::Architect => "architect",
            Self::PlanReviewer => "plan-reviewer",
            Self::Tester => "tester",
            Self::Builder => "builder",
            Self::Reviewer => "reviewer",
            Self::Reproducer => "reproducer",
            Self::Lead => "lead",
            Self::Explorer => "explorer",
            Self::Seat => "seat",
            Self::Synthesis => "synthesis",
            Self::SeatReading => "seat-reading",
            Self::Investigator => "investigator",
            Self::Auditor => "auditor",
            Self::Reconciler => "reconciler",
            Self::Critic => "critic",
            Self::DesignReviewer => "design-reviewer",
            Self::TestDesigner => "test-designer",
            Self::TestReviewer => "test-reviewer",
            Self::Arbiter => "arbiter",
            Self::Brainstormer => "brainstormer",
            Self::BlockerExplorer => "blocker-explorer",
            Self::IdeaTester => "idea-tester",
            Self::Qa => "qa",
            Self::Triage => "triage",
            Self::Explainer => "explainer",
            Self::Followup => "followup",
            Self::Feedback => "feedback",
        };
        let text = TEMPLATES.get_template(name).and_then(|prompt| prompt.render(Serde(facts)));
        text.unwrap_or_else(|error| panic!("the {name} prompt: {error}")).trim().to_owned()
    }
}

macro_rules! sources {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../builtin/instructions/", $name, ".md")))),*]
    };
}

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    let syntax = SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build();
    templates.set_syntax(syntax.expect("the default delimiters are valid"));
    for (name, source) in sources![
        "interviewer",
        "architect",
        "plan-reviewer",
        "tester",
        "builder",
        "reviewer",
        "reproducer",
        "lead",
        "explorer",
        "seat",
        "synthesis",
        "seat-reading",
        "investigator",
        "auditor",
        "reconciler",
        "critic",
        "design-reviewer",
        "test-designer",
        "test-reviewer",
        "arbiter",
        "brainstormer",
        "blocker-explorer",
        "idea-tester",
        "qa",
        "triage",
        "explainer",
        "followup",
        "feedback",
        "parts",
        "team-parts"
    ] {
        templates.add_template(name, source).expect("the built-in prompts parse");
    }
    templates
});
