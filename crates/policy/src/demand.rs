//! From what a tool call needs to the single things that `decide` judges.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::Capability::{self, *};
use crate::programs::program_name;
use crate::wildcard::listed;
use crate::{Analysis, Layout, Need, Place, Zone, requested, short_answer};

/// What can be demanded, and granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// Running something that could not be read.
    Opaque,
    /// Writing `handoff.md`.
    Handoff,
    /// Doing what only the person may do, such as answering a question.
    Impersonation,
    #[serde(untagged)]
    Capability(Capability),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Demand {
    pub subject: Subject,
    /// `None` for a file capability means that the path could not be told.
    pub place: Option<Place>,
    /// The whole call, for an approval that covers nothing else. File tools have only their path.
    pub command: Option<String>,
    pub(crate) makes_folder: bool,
    /// It changes nothing but git's index, as one does in order to commit.
    pub(crate) only_stages: bool,
}

impl Demand {
    pub fn of(subject: impl Into<Subject>, place: Option<Place>) -> Self {
        Self {
            subject: subject.into(),
            place,
            command: None,
            makes_folder: false,
            only_stages: false,
        }
    }

    pub fn is(&self, capability: Capability) -> bool {
        self.subject == capability.into()
    }

    pub fn writes(&self) -> bool {
        self.subject == Subject::Handoff
            || matches!(self.subject, Subject::Capability(c) if is_write(c))
    }
}

pub(crate) fn is_write(capability: Capability) -> bool {
    capability.name().starts_with("file.write.")
}

/// Everything that the call must be allowed. One that needs nothing only looks.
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
        let names_files = need.capability.name().starts_with("file.");
        for path in need.paths.iter().filter(|_| names_files) {
            all.extend(on_file(need.capability, layout.place(path), makes_folder(analysis, path)));
        }
        if !names_files || need.unknown_paths || need.paths.is_empty() {
            all.push(Demand::of(need.capability, None));
        }
    }
    all.extend(analysis.opaque.iter().map(|_| Demand::of(Subject::Opaque, None)));
    all.extend(
        analysis
            .commands
            .iter()
            .filter_map(|words| own_command(words))
            .map(|s| Demand::of(s, None)),
    );
    if !has(FileReadProject) && analysis.commands.iter().any(|words| browses(words)) {
        all.push(Demand::of(FileReadProject, None));
    }
    let only_git =
        analysis.commands.iter().all(|words| is_git(words, "add commit push status diff log"));
    all.iter_mut().for_each(|demand| demand.only_stages = only_git && demand.is(ExecMutating));
    if all.is_empty() {
        all.push(Demand::of(ExecReadonlyInfo, None));
    }
    all.into_iter().map(|demand| Demand { command: command.map(Into::into), ..demand }).collect()
}

/// The path, not the caller, says which kind of reading or writing it is.
pub(crate) fn on_file(capability: Capability, place: Place, makes_folder: bool) -> Vec<Demand> {
    if capability.name().starts_with("file.read.") {
        let is_raw = place.path.split('/').any(|part| part == "raw");
        let read = match place.zone {
            _ if place.secret || capability == FileReadSecret => FileReadSecret,
            Zone::Task { .. } | Zone::Archive if is_raw => FileReadRawArtifact,
            Zone::Archive if place.name() != "archive-summary.md" => FileReadArchive,
            _ => capability,
        };
        return vec![Demand::of(read, Some(place))];
    }
    let mut place = place;
    if place.holds_guard_file && !makes_folder && place.zone != Zone::Records {
        place.zone = Zone::Settings;
    }
    let write = match place.zone {
        Zone::Records | Zone::Settings | Zone::Core => FileWriteHarnessCore.into(),
        Zone::Task { .. } | Zone::Proposal => FileWriteTaskArtifact.into(),
        Zone::Handoff => Subject::Handoff,
        Zone::Module => FileWriteModule.into(),
        Zone::Outside | Zone::Archive | Zone::Elsewhere => FileWriteOutsideModules.into(),
    };
    let besides = (!is_write(capability)).then(|| Demand::of(capability, Some(place.clone())));
    [Demand { makes_folder, ..Demand::of(write, Some(place)) }].into_iter().chain(besides).collect()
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
}

fn is_git(words: &[String], subcommands: &str) -> bool {
    let mut operands = words.iter().filter(|word| !word.starts_with('-'));
    operands.next().is_some_and(|program| program == "git")
        && operands.next().is_some_and(|subcommand| listed(subcommands, subcommand))
}

/// What it means for an agent to start munjigi, or another agent.
fn own_command(words: &[String]) -> Option<Subject> {
    let (program, arguments) = words.split_first()?;
    match program_name(program) {
        "munjigi" => munjigi_command(arguments),
        "claude" | "codex" => {
            arguments.iter().any(|word| sounds_like_consent(word)).then_some(Subject::Impersonation)
        }
        _ => None,
    }
}

fn munjigi_command(arguments: &[String]) -> Option<Subject> {
    let mut operands = Vec::new();
    let mut words = arguments.iter().map(String::as_str);
    while let Some(word) = words.next() {
        match word {
            "--help" | "-h" if operands.len() < 3 && arguments.len() <= 3 => return None,
            "--config" => drop(words.next()),
            _ if word.starts_with("--approve") => return Some(Subject::Impersonation),
            _ if word.starts_with('-') => {}
            _ => operands.push(word),
        }
    }
    match operands[..] {
        []
        | ["status" | "log" | "lint" | "verify" | "doctor" | "perm" | "help", ..]
        | ["task", "open" | "status" | "recall", ..]
        | ["gate", "open" | "submit" | "list", ..] => None,
        ["run" | "design" | "build" | "resume" | "abort" | "clean" | "init" | "demo", ..] => {
            Some(ExecMutating.into())
        }
        ["install", ..] => Some(InstallerUpdate.into()),
        ["uninstall", ..] => Some(InstallerRollback.into()),
        // `answer`, `hook`, `gate approve`, and whatever cannot be told.
        _ => Some(Subject::Impersonation),
    }
}

/// Whether `text` would grant something if it came back as a message from the person.
pub fn sounds_like_consent(text: &str) -> bool {
    !requested(text).is_empty() || short_answer(text) == Some(true)
}

impl From<Capability> for Subject {
    fn from(capability: Capability) -> Self {
        Self::Capability(capability)
    }
}

impl Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Opaque => "opaque",
            Self::Handoff => "handoff",
            Self::Impersonation => "impersonation",
            Self::Capability(capability) => capability.name(),
        })
    }
}
