//! What the person should know, though the command goes on.

use munjigi_app::Warning;
use munjigi_text::one_line;

use crate::commands::{facets, rewind};
use crate::{Explain, Messages, count, obstacles, say};

pub fn text(warning: &Warning, words: Messages) -> String {
    let cannot_run =
        |command: &str, why| say!(words, "init-cannot-run", command = one_line(command), why);
    match warning {
        Warning::FacetSkipped(file) => {
            say!(words, "facet-left-out", fault = facets::flaw(file, words), hint = file.flaw.hint)
        }
        Warning::UnknownFacetOff(pattern) => say!(words, "facet-off-unknown", pattern),
        Warning::CheckoutUnusable { name, why } => {
            say!(words, "checkout-unusable", name, why = why.explain(words).message)
        }
        Warning::EmptySubmodules(names) => {
            let fill = say!(words, "submodules-fill");
            say!(words, "submodules-empty", names = words.some_of(names), fill)
        }
        Warning::AgentReportsNoCost(name) => say!(words, "reports-no-cost", name),
        Warning::RepositoryRenamed { old, new } => say!(words, "repository-renamed", old, new),
        Warning::ThreadsGetNoReply => say!(words, "threads-get-no-reply"),
        Warning::GoesUpstream(name) => say!(words, "goes-upstream", name),
        Warning::BaseUnpushed(commits) => {
            say!(words, "base-unpushed", commits = count!(words, "count-commits", commits))
        }
        Warning::FixHasNoCheck => say!(words, "fix-unchecked"),
        Warning::SecretInRequest(kind) => say!(words, "request-holds-key", kind),
        Warning::StrangersText(author) => say!(words, "strangers-text", author),
        Warning::UncommittedIncluded(files) => {
            say!(words, "builds-on-snapshot", files = words.some_of(files))
        }
        Warning::UncommittedLeftOut(files) => {
            say!(words, "starts-from-commit", files = words.some_of(files))
        }
        Warning::RequestNamesUncommitted(files) => {
            say!(words, "names-uncommitted", files = words.some_of(files))
        }
        Warning::FollowsOnBranch { current, branch } => {
            say!(words, "follows-on-branch", current, branch)
        }
        Warning::FollowsFinishedRun { run, waiting } => {
            say!(words, "follows-finished-run", run, waiting)
        }
        Warning::Rewound { run, origin } => rewind::origin(run, origin, words),
        Warning::ReviewsDiff { from, to } => {
            say!(words, "reviews-diff", from = from.short(), to = to.short())
        }
        Warning::ReviewsUncommitted => say!(words, "reviews-uncommitted"),
        Warning::EditWaitsForAnswer => say!(words, "edit-after-question"),
        Warning::ChecksUntried(why) => {
            say!(words, "init-untried", why = why.explain(words).message)
        }
        Warning::CheckObstructed { command, cause } => {
            cannot_run(command, obstacles::describe(cause, words))
        }
        Warning::CheckLacksSetup(command) => cannot_run(command, say!(words, "init-no-setup")),
        Warning::CheckFails(command) => cannot_run(command, say!(words, "dropped-fails")),
    }
}
