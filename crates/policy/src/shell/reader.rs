//! Following the steps of a line, and of the scripts inside it, from one work list.

use super::findings::Folder;
use super::syntax::{self, Command, MAX_DEPTH, Redirect, Step};
use super::word::{self, Binding, Variables, Word};
use super::{Analysis, Opaque};
use crate::Row;

#[derive(Default)]
pub(super) struct Reader<'p> {
    pub users_rows: &'p [Row],
    pub found: Analysis,
    pub scope: Scope,
    pub functions: Vec<String>,
    /// What the last command printed, where that can be told.
    pub output: Option<Word>,
    outer_scopes: Vec<Scope>,
    /// The next task is last.
    tasks: Vec<Task>,
    /// What the current task has led to, in order.
    follow_ups: Vec<Task>,
    bytes_read: usize,
}

/// What a subshell inherits and cannot change for its parent.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub folder: Folder,
    pub earlier_folders: Vec<Folder>,
    pub variables: Variables,
}

/// A simple command with its words expanded.
#[derive(Clone)]
pub(super) struct Call {
    pub words: Vec<Word>,
    pub input: Input,
    pub folder: Folder,
}

impl Call {
    /// Another command, with the same input and folder.
    pub(super) fn with_words(&self, words: Vec<Word>) -> Self {
        Self { words, input: self.input.clone(), folder: self.folder.clone() }
    }
}

#[derive(Clone)]
pub(super) enum Input {
    Inherited,
    File,
    /// The output of another command, which cannot be told.
    Pipe,
    Text(Word),
}

enum Task {
    Step(Step),
    Call(Call),
    /// Sets up the subshell just entered.
    Prepare {
        folder: Folder,
        arguments: Vec<Word>,
    },
    Parse(String),
}

/// Bounds on the work for one line. Each task counts as a few bytes beside its text.
const MAX_BYTES: usize = 1 << 20;
const TASK_BYTES: usize = 64;

/// The words of the first simple command in `line`.
pub(crate) fn first_command(line: &str) -> Option<Vec<Word>> {
    syntax::steps(line).into_iter().find_map(|step| match step {
        Step::Command(command) => Some(expand_all(&command.words, &Binding::new())),
        _ => None,
    })
}

pub(super) fn read(line: &str, users_rows: &[Row]) -> Analysis {
    Reader { users_rows, tasks: vec![Task::Parse(line.to_owned())], ..Reader::default() }.finish()
}

impl Reader<'_> {
    fn finish(mut self) -> Analysis {
        while let Some(task) = self.tasks.pop() {
            self.bytes_read += TASK_BYTES + task.bytes();
            if self.bytes_read > MAX_BYTES {
                self.found.mark_opaque(Opaque::TooComplex);
                break;
            }
            match task {
                Task::Step(step) => self.step(step),
                Task::Call(call) => self.call(call),
                Task::Prepare { folder, arguments } => {
                    self.scope.folder = folder;
                    for (number, argument) in arguments.into_iter().enumerate() {
                        self.scope.variables.assign(&number.to_string(), vec![argument]);
                    }
                }
                Task::Parse(_) if self.outer_scopes.len() > MAX_DEPTH => {
                    self.found.mark_opaque(Opaque::TooComplex);
                }
                Task::Parse(script) => {
                    self.follow_ups.extend(syntax::steps(&script).into_iter().map(Task::Step));
                }
            }
            self.tasks.extend(self.follow_ups.drain(..).rev());
        }
        self.found.needs.sort_by_key(|need| need.capability);
        self.found
    }

    /// Queues the command that a wrapper starts.
    pub(super) fn launch(&mut self, call: Call) {
        self.follow_ups.push(Task::Call(call));
    }

    /// Queues a script for this shell, as `eval` does.
    pub(super) fn evaluate(&mut self, script: &Word) {
        if !script.literal {
            self.found.mark_opaque(Opaque::ComputedScript);
        }
        self.follow_ups.push(Task::Parse(script.text.clone()));
    }

    /// Queues a script for a new shell.
    pub(super) fn spawn(&mut self, script: &Word, folder: &Folder) {
        self.spawn_with(script, folder, &[]);
    }

    /// As `spawn`, with `arguments` as `$0`, `$1` and so on.
    pub(super) fn spawn_with(&mut self, script: &Word, folder: &Folder, arguments: &[Word]) {
        self.follow_ups.push(Task::Step(Step::EnterSubshell));
        self.follow_ups.push(Task::Prepare { folder: folder.clone(), arguments: arguments.into() });
        self.evaluate(script);
        self.follow_ups.push(Task::Step(Step::LeaveSubshell));
    }

    fn step(&mut self, step: Step) {
        match step {
            Step::Command(command) => self.command(&command),
            Step::Assign { name, values } => {
                let sources: Vec<&str> = values.iter().map(String::as_str).collect();
                let bindings = self.scope.variables.bindings(&sources);
                let mut words = Vec::new();
                for binding in &bindings {
                    // Splitting `a=$b` would turn one command into several harmless words.
                    words.extend(match sources[..] {
                        [one] if one.contains('$') => {
                            vec![Word::joined(&word::fields(one, binding))]
                        }
                        _ => expand_all(&values, binding),
                    });
                }
                self.bytes_read += words.iter().map(|word| word.text.len()).sum::<usize>();
                self.scope.variables.assign(&name, words);
            }
            Step::Function(name) => self.functions.push(name),
            Step::Script(script) => self.spawn(&Word::literal(&script), &self.scope.folder.clone()),
            Step::EnterSubshell => self.outer_scopes.push(self.scope.clone()),
            Step::LeaveSubshell => {
                self.output = None;
                if let Some(outer) = self.outer_scopes.pop() {
                    self.scope = outer;
                }
            }
            Step::Unreadable(reason) => self.found.mark_opaque(reason),
        }
    }

    fn command(&mut self, command: &Command) {
        let redirected = command.redirects.iter().map(|redirect| match redirect {
            Redirect::Read(it) | Redirect::Write(it) | Redirect::HereString(it) => it,
            Redirect::HereDocument { body, expands: true } => body,
            Redirect::HereDocument { .. } => "",
        });
        let sources = Vec::from_iter(command.words.iter().map(String::as_str).chain(redirected));
        let piped = self.output.take().map_or(Input::Pipe, Input::Text);
        let folder = &self.scope.folder;
        for binding in self.scope.variables.bindings(&sources) {
            let mut input = if command.after_pipe { piped.clone() } else { Input::Inherited };
            for redirect in &command.redirects {
                let expand = |source| word::fields(source, &binding);
                match redirect {
                    Redirect::Read(source) => {
                        expand(source).iter().for_each(|word| self.found.read(folder, word));
                        input = if source.starts_with("<(") { Input::Pipe } else { Input::File };
                    }
                    Redirect::Write(source) => {
                        expand(source).iter().for_each(|word| self.found.write(folder, word));
                    }
                    Redirect::HereString(source) => {
                        input = Input::Text(Word::joined(&expand(source)))
                    }
                    Redirect::HereDocument { body, expands: true } => {
                        input = Input::Text(word::here_document(body, &binding));
                    }
                    Redirect::HereDocument { body, .. } => input = Input::Text(Word::literal(body)),
                }
            }
            let words = expand_all(&command.words, &binding);
            self.follow_ups.push(Task::Call(Call { words, input, folder: folder.clone() }));
        }
    }
}

impl Task {
    fn bytes(&self) -> usize {
        match self {
            Self::Parse(script) => script.len(),
            Self::Call(call) => call.words.iter().map(|word| word.text.len() + 8).sum(),
            Self::Step(_) | Self::Prepare { .. } => 0,
        }
    }
}

fn expand_all(sources: &[String], binding: &Binding<'_>) -> Vec<Word> {
    sources.iter().flat_map(|source| word::fields(source, binding)).collect()
}
