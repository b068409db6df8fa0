//! From what a tool call needs to the single things that `decide` judges.

use std::path::Path;

use munjigi_policy::Capability::{self, *};
use munjigi_policy::wildcard::{listed, matches_any};
use munjigi_policy::{
    Analysis, MunjigiCommand, Need, Scrubber, agent_prompts, is_git, program_name,
};
use munjigi_protocol::Hash;
use serde::{Deserialize, Serialize};

use crate::reply::{approves_anything, requested};
use crate::tasks::parallel;
use crate::{Layout, RunAnswer, Zone, ZonedPath};

/// What can be demanded, and granted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Subject {
    /// Running something that could not be read.
    Opaque,
    /// Writing `handoff.md`.
    Handoff,
    /// Doing what only the person may do, such as approving a gate.
    Impersonation,
    /// Passing on the person's answer to a run's question.
    Relay,
    #[serde(untagged)]
    #[strum(transparent)]
    Capability(Capability),
}

pub struct Demand {
    pub subject: Subject,
    /// `None` for a file capability means that the path could not be told.
    pub target: Option<ZonedPath>,
    /// The command to which an approval of this call is bound. `None` for a file tool, whose path
    /// is enough.
    pub(crate) call: Option<Call>,
    pub(crate) makes_folder: bool,
    /// It only stages or looks at changes, as one does in order to commit.
    pub(crate) serves_commit: bool,
}

/// A command with its folder, since the same command does something else in another folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// From the root when it is inside, and otherwise absolute.
    pub folder: String,
    /// With its secrets masked, since an approval is stored.
    pub command: String,
    /// The hash of the command before masking, if anything was masked, so that an approval does not
    /// cover the same command with another token.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmasked: Option<Hash>,
}

impl Call {
    fn new(folder: String, command: String) -> Self {
        let masked = Scrubber::default().mask(&command);
        let unmasked = (masked != command).then(|| Hash::of(command));
        Self { folder, command: masked, unmasked }
    }
}

impl Demand {
    pub fn of(subject: impl Into<Subject>, target: Option<ZonedPath>) -> Self {
        let subject = subject.into();
        Self { subject, target, call: None, makes_folder: false, serves_commit: false }
    }

    pub fn is(&self, capability: Capability) -> bool {
        self.subject == capability.into()
    }

    /// Whether it has a target, and that passes `test`.
    pub(crate) fn acts_on(&self, test: impl FnOnce(&ZonedPath) -> bool) -> bool {
        self.target.as_ref().is_some_and(test)
    }

    pub fn writes(&self) -> bool {
        self.subject == Subject::Handoff
            || matches!(self.subject, Subject::Capability(c) if c.writes_file())
    }
}

/// Everything that must be allowed for the call to run. A call that needs nothing demands
/// `exec.readonly_info`.
pub fn demands(analysis: &Analysis, command: Option<&str>, layout: &Layout) -> Vec<Demand> {
    let has = |capability| analysis.needs.iter().any(|need| need.capability == capability);
    // Whoever allows a push or an install knows that it uses the network.
    let is_implied = |need: &&Need| match need.capability {
        ExecNetworked => [GitPush, NetworkLiveTarget, NetworkPackageRegistry].into_iter().any(has),
        NetworkPackageRegistry => has(PackageInstall) || has(PackageUpdate),
        NetworkAuthenticated => has(GitPush),
        _ => false,
    };
    let mut all = Vec::new();
    for need in analysis.needs.iter().filter(|need| !is_implied(need)) {
        let names_files = need.capability.is_about_files();
        for path in need.paths.iter().filter(|_| names_files) {
            let target = layout.locate(path);
            let is_note =
                layout.notes.iter().any(|dir| Path::new(&target.path).starts_with(dir.get()));
            if !is_note || target.secret {
                all.extend(on_file(need.capability, target, makes_folder(analysis, path)));
            }
        }
        if !names_files || need.unknown_paths || need.paths.is_empty() {
            all.push(Demand::of(need.capability, None));
        }
    }
    all.extend(analysis.opaque.iter().map(|_| Demand::of(Subject::Opaque, None)));
    let started = analysis.commands.iter().filter_map(|words| subject_of_starting(words));
    all.extend(started.map(|subject| Demand::of(subject, None)));
    if !has(FileReadProject) && analysis.commands.iter().any(|words| browses(words)) {
        all.push(Demand::of(FileReadProject, None));
    }
    if all.is_empty() {
        all.push(Demand::of(ExecReadonlyInfo, None));
    }
    let (only_commits, folder) = (only_commits(analysis), command.map(|_| layout.folder()));
    for demand in &mut all {
        let only_browses = demand.is(FileReadProject) && demand.target.is_none();
        demand.serves_commit = only_commits && (demand.is(ExecMutating) || only_browses);
        // A commit message is rarely the same when the call is made again, so it is left out of
        // what is approved.
        let commit = demand.is(GitCommit).then(|| without_messages(analysis));
        let command = commit.filter(|it| !it.is_empty()).or(command.map(Into::into));
        demand.call = folder.clone().zip(command).map(|(dir, line)| Call::new(dir, line));
    }
    all
}

/// Whether the line runs git, and does nothing but commit and what goes with that.
fn only_commits(Analysis { commands, .. }: &Analysis) -> bool {
    commands.iter().any(|words| words.first().is_some_and(|program| program == "git"))
        && commands.iter().all(|words| goes_with_commit(words) || is_git(words, "commit"))
}

/// A command that goes with a commit, and whose own needs are judged apart.
fn goes_with_commit(words: &[String]) -> bool {
    (is_git(words, "add status diff log push") && !shows_history(words))
        || words.first().is_some_and(|program| listed("cat echo printf head tail cd", program))
}

/// Whether it is a `git log` that prints what files held, and not only the commits' messages.
fn shows_history(words: &[String]) -> bool {
    const OPTIONS: &str = "-p* -u* -U* -L* -c --cc --patch* --unified* --word-diff* --color-words*";
    let mut options = words.iter().skip_while(|word| *word != "log");
    is_git(words, "log") && options.any(|word| matches_any(OPTIONS, word))
}

fn without_messages(analysis: &Analysis) -> String {
    let mut kept = Vec::new();
    for words in analysis.commands.iter().filter(|it| !goes_with_commit(it) || it[0] == "cd") {
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word {
                "-m" | "-F" | "--message" | "--file" => drop(words.next()),
                "-am" => kept.extend(words.next().map(|_| "-a")),
                _ if word.starts_with("--message=") => {}
                _ => kept.push(word),
            }
        }
    }
    kept.join(" ")
}

/// The demands for acting on one file. Its path decides which kind of reading or writing it is,
/// whatever the caller named.
pub(crate) fn on_file(named: Capability, mut target: ZonedPath, makes_folder: bool) -> Vec<Demand> {
    if named.reads_file() {
        let is_raw = target.path.split('/').any(|part| part == "raw");
        let read = match target.zone {
            _ if target.secret || named == FileReadSecret => FileReadSecret,
            Zone::Task { .. } | Zone::Archive if is_raw => FileReadRawArtifact,
            Zone::Archive if target.name() != "archive-summary.md" => FileReadArchive,
            _ => named,
        };
        return vec![Demand::of(read, Some(target))];
    }
    if target.holds_guard_file && !makes_folder && target.zone != Zone::Records {
        target.zone = Zone::Settings;
    }
    let write = match target.zone {
        Zone::Records | Zone::Settings | Zone::Core => FileWriteHarnessCore.into(),
        Zone::Task { .. } | Zone::Proposal => FileWriteTaskArtifact.into(),
        Zone::Handoff => Subject::Handoff,
        Zone::Module => FileWriteModule.into(),
        Zone::Outside | Zone::Archive | Zone::Elsewhere => FileWriteOutsideModules.into(),
    };
    let write = Demand { makes_folder, ..Demand::of(write, Some(target.clone())) };
    if named.writes_file() { vec![write] } else { vec![write, Demand::of(named, Some(target))] }
}

/// Whether `mkdir`, and nothing else on the line, names the path.
fn makes_folder(analysis: &Analysis, path: &str) -> bool {
    let names = |words: &&Vec<String>| {
        let mut operands = words.iter().skip(1).map(|word| word.trim_start_matches("./"));
        operands.any(|word| !word.is_empty() && path.ends_with(word))
    };
    let mut namers = analysis.commands.iter().filter(names).peekable();
    namers.peek().is_some() && namers.all(|words| words[0] == "mkdir")
}

/// Whether the command shows the project without naming a file.
fn browses(words: &[String]) -> bool {
    words.first().is_some_and(|program| listed("ls tree find fd rg grep ag", program_name(program)))
        || is_git(words, "show log diff grep blame ls-files ls-tree cat-file")
        || is_git(words, "whatchanged annotate diff-tree diff-index diff-files range-diff")
        || (is_git(words, "stash reflog") && words.iter().any(|word| listed("-p --patch", word)))
}

/// What is demanded when an agent starts munjigi or another agent.
fn subject_of_starting(words: &[String]) -> Option<Subject> {
    if RunAnswer::of_command(words).is_some() {
        return Some(Subject::Relay);
    }
    if parallel::opened_by(words).is_some() {
        return Some(ParallelWrite.into());
    }
    if agent_prompts(words).any(|prompt| sounds_like_consent(prompt)) {
        return Some(Subject::Impersonation);
    }
    Some(match MunjigiCommand::of(words)? {
        MunjigiCommand::Works => ExecMutating.into(),
        MunjigiCommand::Installs => InstallerUpdate.into(),
        MunjigiCommand::Uninstalls => InstallerRollback.into(),
        MunjigiCommand::SpeaksForPerson => Subject::Impersonation,
    })
}

/// Whether `text` would grant something if it came back as a message from the person.
pub(crate) fn sounds_like_consent(text: &str) -> bool {
    let is_weighty = |capability: &Capability| !matches!(capability, ExecTest | ExecBuild);
    requested(text).iter().any(is_weighty) || approves_anything(text)
}

impl From<Capability> for Subject {
    fn from(capability: Capability) -> Self {
        Self::Capability(capability)
    }
}
