//! Why the application did not do what the person asked.

use munjigi_app::attachments::MOST_ATTACHMENTS;
use munjigi_app::{DesignPurpose, Failure};
use munjigi_protocol::Size;

use super::{Explain, Explanation, broken, did_you_mean, unreadable};
use crate::commands::{facets, lint};
use crate::{Messages, explain, listed, say, short_path};

impl Explain for Failure {
    fn explain(&self, words: Messages) -> Explanation {
        let with = Explanation::bad_input;
        match self {
            Self::Run(error) => error.explain(words),
            Self::Guard(error) => error.explain(words),
            Self::Stale(stale) => stale.explain(words),
            Self::BadComments(why) => why.explain(words),
            Self::Queue(failure) => failure.explain(words),
            Self::Prune(error) => error.explain(words),
            Self::Step(error) => broken(&error.to_string(), [], words),

            Self::NotThePerson => explain!(words, "person-only"),
            Self::ChatSandbox(dir) => explain!(words, "chat-sandbox", dir),
            Self::NotInCheckout(dir) => explain!(words, "guard-no-checkout", dir),

            Self::NoCurrentFolder(error) => explain!(words, "no-current-folder", error),
            Self::NoOwnBinary(error) => explain!(words, "no-own-binary", error).failed(),
            Self::NoStateFolder => explain!(words, "no-state-folder"),
            Self::NoTrashFolder => explain!(words, "trash-no-folder" + "no-state-folder-hint"),
            Self::Unreadable { name, error } => unreadable(name, error, words),
            Self::IdlePipe(name) => {
                explain!(words, "cannot-read", name, error = say!(words, "idle-pipe"))
            }
            Self::Undecodable { name, problem } => with(
                format!("{name}:{}: {}", problem.line, words.reason(&problem.message)),
                words.reason(&problem.hint),
            ),
            Self::NotAPlainFile(file) => explain!(words, "not-lasting", file),
            Self::BadPath { path, why } => explain!(words, "bad-path", path, why),

            Self::UnknownKey { file, line, key, known } => with(
                format!("{file}:{line}: {}", say!(words, "config-unknown-key", unknown = key)),
                did_you_mean(key, known, words),
            ),
            Self::UnknownValue { file, line, value, known } => with(
                format!("{file}:{line}: {}", say!(words, "config-unknown-value", unknown = value)),
                did_you_mean(value, known, words),
            ),
            Self::BadConfigLine { file, line, why, text } => {
                with(format!("{file}:{line}: {why}"), say!(words, "config-mend-line", line = text))
            }
            Self::ConfigsClash(why) => with(why.clone(), say!(words, "config-unfit")),
            Self::BadProgramRow(why) => with(why.clone(), say!(words, "config-mend-row")),
            Self::AgentWithoutCommand(name) => explain!(words, "config-no-command", name),
            Self::UndefinedAgent { name, known } => {
                with(say!(words, "config-no-agent", name), did_you_mean(name, known, words))
            }
            Self::CheckWithoutCommand(name) => explain!(words, "config-empty-check", name),
            Self::BadService(service) => explain!(words, "config-service", service),
            Self::BadDollars => explain!(words, "config-dollars"),
            Self::NoConfigFolder => explain!(words, "init-no-home"),
            Self::ConfigExists(path) => explain!(words, "init-exists", path),
            Self::ConfigUnwritable { file, error } => {
                explain!(words, "cannot-write" + "init-folder-hint", file, error).failed()
            }

            Self::EmptyAttachment(path) => explain!(words, "attachment-empty", path),
            Self::UnknownAttachment { path, line } => {
                explain!(words, "attachment-unknown", path, line)
            }
            Self::LargeAttachment(path) => explain!(
                words,
                "too-large" + "attachment-large-hint",
                name = path,
                size = Size::ATTACHMENT
            ),
            Self::TooManyAttachments => {
                explain!(words, "attachments-too-many", most = MOST_ATTACHMENTS)
            }
            Self::EmptyRequest => explain!(words, "request-empty"),
            Self::EmptyCheck => explain!(words, "check-empty"),
            Self::EmptyDesign(file) => explain!(words, "design-empty", file),
            Self::UnsoundDesign { file, purpose, errors } => {
                let mut lines = vec![match purpose {
                    DesignPurpose::Build => say!(words, "unbuildable"),
                    DesignPurpose::Amendment => say!(words, "amend-unbuildable"),
                    DesignPurpose::Ticket => say!(words, "base-unusable"),
                }];
                lines.extend(errors.iter().map(|error| lint::problem(file, error, words)));
                with(lines.join("\n"), say!(words, "lint-hint"))
            }
            Self::FixHasNoDesign => explain!(words, "fix-no-design"),
            Self::NothingToWaitFor => explain!(words, "nothing-to-wait-for"),
            Self::BaseNeedsTeam => explain!(words, "base-needs-team"),
            Self::BaseOfTicket => explain!(words, "ticket-no-tickets"),
            Self::BaseUnbuildable { file, ticket } => {
                explain!(words, "base-unbuildable", file, ticket)
            }
            Self::BaseUndecided(issues) => {
                explain!(words, "base-undecided", issues = listed(issues))
            }
            Self::NoSuchTicket { file, id, known } if known.is_empty() => {
                explain!(words, "no-ticket", file, id)
            }
            Self::NoSuchTicket { file, id, known } => {
                explain!(words, "no-ticket" + "no-ticket-known", file, id, tickets = listed(known))
            }
            Self::MissingVariable(name) => explain!(words, "needs-variable", name),
            Self::MissingFile(file) => explain!(words, "needs-file", file),
            Self::CopyIsCommitted(file) => explain!(words, "needs-no-copy", file),
            Self::NoRemote => explain!(words, "no-remote"),
            Self::NoCheckoutOf(name) => explain!(words, "no-checkout", name),
            Self::NoSuchFolder(path) => explain!(words, "no-folder", path),
            Self::CheckoutUnusable { name, why } => {
                let cause = why.explain(words);
                let message = say!(words, "checkout-unusable", name, why = cause.message);
                Explanation { message, ..cause }
            }
            Self::CannotDetach { run, said } => {
                explain!(words, "detach-failed", run, error = said).failed()
            }

            Self::NothingToFollow => explain!(words, "nothing-to-follow" + "hint-start-one"),
            Self::NotDone(run) => explain!(words, "not-done", run),
            Self::FlagsNeedNewRun(run) => explain!(words, "flags-need-new-run", run),
            Self::NotPulled { run, branch } => explain!(words, "not-pulled", run, current = branch),
            Self::PullRequestClosed(number) => explain!(words, "pull-request-closed", number),
            Self::NoComments(number) => explain!(words, "no-comments", number),
            Self::BranchBehind { branch, number } => {
                explain!(words, "branch-behind", branch, number)
            }

            Self::Aborted(run) => explain!(words, "was-aborted", run),
            Self::NoSuchCheckpoint { run, name, known } => {
                explain!(words, "no-checkpoint" + "hint-name-one", run, name, names = listed(known))
            }
            Self::NoSuchAgent { name, known } => {
                explain!(words, "no-such-agent" + "hint-name-one", name, names = listed(known))
            }
            Self::CheckpointGone { name, why } => explain!(words, "checkpoint-gone", name, why),

            Self::PostNeedsPullRequest => explain!(words, "post-needs-number"),
            Self::NoDifference => explain!(words, "no-difference"),
            Self::NoForge => explain!(words, "no-forge"),
            Self::ForeignPullRequest { url } => explain!(words, "foreign-pull-request", url),
            Self::NoParent(commit) => explain!(words, "no-parent", commit = commit.short()),
            Self::NoCommonHistory => explain!(words, "no-common-history"),

            Self::NothingToSay => explain!(words, "say-nothing"),
            Self::AmendAfterEnd(run) => explain!(words, "amend-ended", run),
            Self::NoDesignToAmend => explain!(words, "amend-no-design"),
            Self::CannotUndo(why) => why.explain(words),
            Self::ChecksAreInDesign => explain!(words, "amend-no-fix"),
            Self::DesignUnchanged(path) => explain!(words, "amend-unchanged", path),
            Self::NoSuchDiff => explain!(words, "no-such-diff"),
            Self::NothingBuilt => explain!(words, "edit-too-early"),
            Self::OtherTreeOpen(open) => explain!(words, "edit-other-open", open),
            Self::NoSlices => explain!(words, "no-slices"),
            Self::WhichSlice(names) => explain!(words, "which-slice" + "hint-name-one", names),
            Self::NoSuchSlice { name, known } => {
                explain!(words, "no-slice" + "hint-name-one", name, names = listed(known))
            }
            Self::ChecksInterrupted => explain!(words, "rerun-interrupted").failed(),

            Self::BadFacet(file) => with(facets::flaw(file, words), words.reason(&file.flaw.hint)),
            Self::NoSuchPrompt { name, known } => {
                with(say!(words, "facet-no-prompt", name), did_you_mean(name, known, words))
            }
            Self::PromptNotSent { name, run } => explain!(words, "facet-no-turn", name, run),
            Self::NoSuchFacet { name, known } => {
                with(say!(words, "facet-unknown", name), did_you_mean(name, known, words))
            }
            Self::WhichFacet { name, names } => {
                explain!(words, "facet-ambiguous" + "hint-name-one", name, names)
            }
            Self::NoFacetFolder => explain!(words, "facet-no-home"),
            Self::FacetExists(file) => explain!(words, "facet-exists", file = short_path(file)),
            Self::FacetUnwritable { file, error } => {
                let file = short_path(file);
                explain!(words, "cannot-write" + "facet-permissions-hint", file, error).failed()
            }
            Self::NoSuchProposal { id, known } if known.is_empty() => {
                explain!(words, "learn-unknown" + "learn-none", id)
            }
            Self::NoSuchProposal { id, known } => {
                explain!(words, "learn-unknown" + "learn-known", id, ids = listed(known))
            }
            Self::EmptyRule => explain!(words, "learn-empty-rule"),
            Self::SensorHasNoWords => explain!(words, "learn-sensor-wordless"),
            Self::SensorUnchanged { sensor: id, file, why: error } => {
                let name = short_path(file);
                explain!(words, "sensor-cannot" + "sensor-by-hand", id, name, error).failed()
            }
        }
    }
}
