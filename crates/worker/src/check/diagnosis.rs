//! Telling a command that fails from one that an obstacle kept from working.
//!
//! The `project` crate knows what tools print. Whether a message means an obstacle depends on the
//! tree, the checkout and the change, which are looked at here.

use std::path::{Path, PathBuf};

use munjigi_git::lossy;
use munjigi_project::{Project, Symptom, SymptomKind, symptoms};
use munjigi_protocol::{Cause, CheckObstacle, Commit, RepoPath, TestOutcome, TestResults};
use munjigi_sandbox::Rules;
use munjigi_text::printable;

use crate::child::credentials::{wanted_file, wanted_variable};
use crate::files::real;
use crate::tree::Tree;
use crate::{Error, Execution};

const PATCH_BYTES: usize = 4 << 20;
/// How much output counts as failing at once. A command that cannot find one of its own files says
/// so within a few lines, and stops.
const AT_ONCE_LINES: usize = 8;

/// The change that a command ran on.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) base: &'a Commit,
    pub(crate) commit: &'a Commit,
    /// Files that the change has yet to make. A command that fails for lack of them has met no
    /// obstacle.
    pub(crate) to_build: &'a [RepoPath],
    /// Whether passing without running any test is an obstacle too.
    pub(crate) needs_tests: bool,
}

impl<'a> Context<'a> {
    pub(crate) fn of(base: &'a Commit, commit: &'a Commit) -> Self {
        Self { base, commit, to_build: &[], needs_tests: false }
    }
}

/// A command that has exited, and may have met an obstacle.
pub(crate) struct Failure<'a> {
    pub(crate) execution: &'a Execution<'a>,
    pub(crate) context: Context<'a>,
    pub(crate) command: &'a str,
    pub(crate) code: i32,
    /// Paths in the tree start with `./`.
    pub(crate) output: &'a str,
    pub(crate) tree: &'a Tree,
    pub(crate) rules: &'a Rules,
    pub(crate) withheld: &'a [String],
    pub(crate) tests: Option<&'a TestResults>,
}

impl Failure<'_> {
    fn has_results(&self) -> bool {
        self.tests.is_some_and(|it| it.tests.values().any(|it| *it != TestOutcome::Skipped))
    }

    /// The output that may explain the failure. If all tests loaded and some failed, what the
    /// passing ones printed is left out.
    fn relevant_output(&self) -> String {
        let explains = |it: &&TestResults| it.unloaded.is_empty() && !it.failure_output.is_empty();
        match self.tests.filter(explains) {
            Some(tests) => tests.failure_output.values().map(|it| format!("{it}\n")).collect(),
            None => printable(self.output),
        }
    }

    pub(crate) fn diagnose(&self) -> Result<Option<CheckObstacle>, Error> {
        if self.code == 0 && !self.context.needs_tests {
            return Ok(None);
        }
        let relevant = Failure { output: &self.relevant_output(), ..*self };
        let Some(cause) = relevant.cause()? else { return Ok(None) };
        Ok(Some(CheckObstacle { is_of_change: self.is_of_change(&cause)?, cause }))
    }

    /// Whether the change itself caused the obstacle, which is assumed if its diff names the
    /// missing thing.
    fn is_of_change(&self, cause: &Cause) -> Result<bool, Error> {
        let Context { base, commit, .. } = self.context;
        if commit.tree == base.tree {
            return Ok(false);
        }
        let last_part =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = match cause {
            Cause::MissingFile { .. } | Cause::NothingSelected | Cause::CannotStart => {
                return Ok(true);
            }
            Cause::Untrusted { .. } | Cause::NoRegistry | Cause::PortInUse { port: None } => {
                return Ok(false);
            }
            Cause::MissingTool { name }
            | Cause::MissingModule { name }
            | Cause::WithheldVariable { name } => name.clone(),
            Cause::PortInUse { port: Some(port) } => port.to_string(),
            Cause::ClosedToReading { path }
            | Cause::ClosedCredential { path }
            | Cause::ClosedToWriting { path, .. } => last_part(path),
            Cause::IgnoredFile { path }
            | Cause::UncommittedFile { path }
            | Cause::OutsideFile { path, .. } => last_part(path.as_ref()),
        };
        let diff = ["diff-tree", "-r", "-p", "-U0", base.id.as_str(), commit.id.as_str()];
        let patch = lossy(&self.execution.repository().git.run(diff).capped(PATCH_BYTES)?);
        // The header of a file counts only where the file is gone.
        let is_changed = |line: &&str| {
            line.starts_with(['+', '-']) && !line.starts_with("+++ ") && !line.starts_with("--- ")
        };
        let is_deleted = |pair: &[&str]| pair[1] == "+++ /dev/null" && has_word(pair[0], &name);
        let lines: Vec<_> = patch.lines().collect();
        Ok(lines.iter().copied().filter(is_changed).any(|line| has_word(line, &name))
            || lines.windows(2).any(is_deleted))
    }

    fn cause(&self) -> Result<Option<Cause>, Error> {
        let Failure { code, output, tree, rules, .. } = *self;
        let symptoms = symptoms(output);
        if code == 0 {
            let ran_none = symptoms.iter().any(|it| it.kind == SymptomKind::NothingSelected);
            let ran_some = self.has_results() || output.contains(" passed");
            return Ok((ran_none && !ran_some).then_some(Cause::NothingSelected));
        }
        let refusal = self.execution.write_policy().refusal(output, &tree.dir, rules);
        let wanted =
            || wanted_variable(output, self.withheld).or_else(|| wanted_file(output, rules));
        if let Some(cause) = refusal.or_else(wanted) {
            return Ok(Some(cause));
        }
        for symptom in &symptoms {
            if let Some(cause) = self.explain(symptom)? {
                return Ok(Some(cause));
            }
        }
        let mut missed = symptoms.iter().flat_map(|symptom| words(&symptom.subject));
        Ok((matches!(code, 126 | 127) && !missed.any(|word| self.will_exist(word)))
            .then_some(Cause::CannotStart))
    }

    fn explain(&self, Symptom { kind, subject }: &Symptom) -> Result<Option<Cause>, Error> {
        // A suite that ran to its end may print such a line without having been stopped by it.
        let has_results = self.has_results();
        Ok(match kind {
            SymptomKind::Untrusted => {
                let (root, tree) =
                    (&self.execution.repository().root, self.execution.project_tree(self.tree)?);
                let is_same = tree.has_the_checkouts_settings_for(subject);
                let folder = if is_same { root } else { &self.tree.dir }.clone();
                Some(Cause::Untrusted { tool: subject.clone(), folder })
            }
            SymptomKind::BadSyntax => Some(Cause::CannotStart),
            SymptomKind::MissingTool if has_results || self.will_exist(subject) => None,
            SymptomKind::MissingTool => self.missing_tool(subject)?,
            SymptomKind::MissingModule => self.missing_module(subject)?,
            SymptomKind::MissingFile => self.missing_file(subject)?,
            SymptomKind::PortInUse => Some(Cause::PortInUse { port: subject.parse().ok() }),
            SymptomKind::NothingSelected => (!has_results).then_some(Cause::NothingSelected),
            SymptomKind::NoRegistry => (!has_results).then_some(Cause::NoRegistry),
        })
    }

    fn missing_tool(&self, name: &str) -> Result<Option<Cause>, Error> {
        let missing = Cause::MissingTool { name: name.to_owned() };
        if name.contains('/') {
            return Ok(self.only_in_checkout(name)?.or(Some(missing)));
        }
        // The person's PATH may lead to an ignored folder of the checkout, which no tree has.
        let is_closed = |path: &PathBuf| self.rules.closed.iter().any(|it| path.starts_with(it));
        let folder = self.project()?.program(name).and_then(|path| path.parent().map(real));
        Ok(Some(folder.filter(is_closed).map_or(missing, |path| Cause::ClosedToReading { path })))
    }

    fn missing_module(&self, name: &str) -> Result<Option<Cause>, Error> {
        let (project, first) = (self.project()?, name.split(['.', '/']).next().unwrap_or(name));
        let mut parts = self.context.to_build.iter().flat_map(|it| it.as_str().split(['/', '.']));
        let is_own = project.owns_module(name) || parts.any(|part| part == first);
        let is_missing = !is_own || project.needs_install_for(name);
        Ok(is_missing.then(|| Cause::MissingModule { name: name.to_owned() }))
    }

    fn missing_file(&self, line: &str) -> Result<Option<Cause>, Error> {
        if words(line).any(|word| self.will_exist(word)) {
            return Ok(None);
        }
        for word in words(line).filter(|word| word.contains(['/', '.'])) {
            if let Some(cause) = self.only_in_checkout(word)? {
                return Ok(Some(cause));
            }
        }
        let (&Failure { command, output, tree, .. }, project) = (self, self.project()?);
        let is_missed = |own: &&str| {
            let is_named =
                words(line).any(|word| word == *own || word.ends_with(&format!("/{own}")));
            is_named && !tree.dir.join(own).exists() && project.program(own).is_none()
        };
        let is_at_once = output.trim().lines().count() <= AT_ONCE_LINES;
        let missed = words(command).find(is_missed).filter(|it| is_at_once && !self.will_exist(it));
        Ok(missed.map(|name| Cause::MissingFile { name: name.to_owned() }))
    }

    /// Why the tree lacks `path`, if the checkout has it.
    fn only_in_checkout(&self, path: &str) -> Result<Option<Cause>, Error> {
        let (tree, root) = (self.tree, real(&self.execution.repository().root));
        // A tool may print a path such as `../../rates` in full, which then leads into the folder
        // above the tree.
        let beyond = Path::new(path)
            .strip_prefix(real(&tree.home))
            .map(|rest| format!("../../{}", rest.display()));
        let path = beyond.unwrap_or_else(|_| path.trim_start_matches("./").to_owned());
        let Ok(theirs) = root.join(&path).canonicalize() else { return Ok(None) };
        if tree.dir.join(&path).exists() || self.project()?.tracks(&path) {
            return Ok(None);
        }
        Ok(Some(if !theirs.starts_with(&root) || path.starts_with("..") {
            Cause::OutsideFile { path, leads_to: theirs }
        } else if self.execution.repository().ignores(&path)? {
            Cause::IgnoredFile { path }
        } else {
            Cause::UncommittedFile { path }
        }))
    }

    fn project(&self) -> Result<&Project, Error> {
        Ok(&self.execution.scanned()?.project)
    }

    fn will_exist(&self, word: &str) -> bool {
        let word = word.trim_start_matches("./");
        self.context.to_build.iter().any(|path| path.covers(word))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || "'\"`‘’:;,()[]$=".contains(c);
    let words = text.split(separates).map(|word| word.trim_start_matches("./"));
    words.filter(|word| word.chars().any(char::is_alphabetic))
}

fn has_word(line: &str, word: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    line.match_indices(word).any(|(at, _)| {
        !line[..at].ends_with(is_part) && !line[at + word.len()..].starts_with(is_part)
    })
}
