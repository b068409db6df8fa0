//! The files in `templates/`, compiled in.

macro_rules! templates {
    ($($name:literal,)*) => {
        pub(super) fn source(name: &str) -> Option<&'static str> {
            match name {
                $($name => Some(include_str!(concat!("../../templates/", $name))),)*
                _ => None,
            }
        }
    };
}

templates! {
    "components.html",
    "shell.html",
    "inbox.html",
    "start.html",
    "link.html",
    "design-gate.html",
    "design-page.html",
    "design-parts.html",
    "fields.html",
    "history-page.html",
    "question-card.html",
    "question.html",
    "recorded.html",
    "report.html",
    "rewind.html",
    "run-head.html",
    "run-parts.html",
    "run.html",
    "stale.html",
    "step.html",
    "land.html",
    "change.html",
    "diff.html",
    "diff-gap.html",
    "diff-piece.html",
    "comments.html",
}
