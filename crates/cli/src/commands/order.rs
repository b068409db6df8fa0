//! What `run`, `design`, `build` and `fix` are asked to do.

use std::io;
use std::path::{Path, PathBuf};

use munjigi_model::{Fix, RepoPath, Role, Task};

use super::lint;
use super::start::{Order, begin};
use crate::args::{self, Process, Request, Tier};
use crate::failure::Failure;
use crate::output::Output;
use crate::places;

const DESIGNERS: [Role; 3] = [Role::Interviewer, Role::Architect, Role::PlanReviewer];

pub(super) fn run(request: &Request, config: Option<&Path>) -> Result<Output, Failure> {
    let text = &read_task(&request.task)?;
    let task = Task::Run { request: text.clone() };
    with_process(Order { task, title: text, text, roles: &Role::ALL }, &request.process, config)
}

pub(super) fn design(request: &Request, config: Option<&Path>) -> Result<Output, Failure> {
    let text = &read_task(&request.task)?;
    let task = Task::Design { request: text.clone() };
    with_process(Order { task, title: text, text, roles: &DESIGNERS }, &request.process, config)
}

pub(super) fn build(
    file: &Path,
    process: &Process,
    config: Option<&Path>,
) -> Result<Output, Failure> {
    let bytes = places::read_file(file)?;
    let reading = munjigi_design::read(&bytes);
    if !reading.is_sound() {
        let problems: Vec<_> = reading.errors().map(|error| lint::describe(file, error)).collect();
        let message = format!("the design cannot be built as it is\n{}", problems.join("\n"));
        return Err(Failure::bad_input(message, "mend it; `munjigi lint` checks it again"));
    }
    let (design, text) = (reading.design, &places::decode(&bytes, &file.display().to_string())?);
    if text.trim().is_empty() {
        let hint = "write the design first, or have one written: `munjigi run \"what you want\"`";
        return Err(Failure::bad_input(format!("{} is empty", file.display()), hint));
    }
    let mut repositories = design.slices.iter().filter_map(|slice| slice.repo.as_ref());
    if repositories.next().is_some_and(|first| repositories.any(|other| other != first)) {
        let hint = "a run builds in one repository, so split the design";
        return Err(Failure::bad_input("the design's slices are in several repositories", hint));
    }
    let mut roles = vec![Role::Builder, Role::Reviewer];
    roles.extend(design.slices.iter().any(|slice| !slice.tests.is_empty()).then_some(Role::Tester));
    if !design.is_complete() {
        roles.extend([Role::Architect, Role::PlanReviewer, Role::Tester]);
    }
    let Some(file) = file.canonicalize().ok().filter(|file| file.is_file()) else {
        let message = format!("{} is not a file that can be read again", file.display());
        return Err(Failure::bad_input(message, "save the design to a file first"));
    };
    let order = Order { task: Task::Build { file }, title: &design.title, text, roles: &roles };
    with_process(order, process, config)
}

pub(super) fn fix(fix: &args::Fix, config: Option<&Path>) -> Result<Output, Failure> {
    let text = &read_task(&fix.task)?;
    if fix.check.iter().any(|line| line.trim().is_empty()) {
        return Err(Failure::bad_input(
            "--check is empty, so it could never fail",
            "give a shell line, or leave it out",
        ));
    }
    let task = Task::Fix(Fix {
        request: text.clone(),
        checks: fix.check.clone(),
        files: in_repository(&fix.files)?,
    });
    let order = Order { task, title: text, text, roles: &[Role::Builder, Role::Reviewer] };
    begin(order, &fix.start, Vec::new(), config)
}

fn with_process(
    order: Order<'_>,
    process: &Process,
    config: Option<&Path>,
) -> Result<Output, Failure> {
    if process.tier == Tier::Team {
        return Err(Failure::bad_input("this version has no team tier", "use `--tier quick`"));
    }
    let folders: Vec<_> = process.widen.iter().map(|folder| folder.join("")).collect();
    begin(order, &process.start, in_repository(&folders)?, config)
}

/// Paths as the person typed them, from where they are.
fn in_repository(paths: &[PathBuf]) -> Result<Vec<RepoPath>, Failure> {
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let (root, here) = (places::store()?.repository.root, places::here()?);
    let convert = |path: &PathBuf| {
        let whole = here.join(path);
        let is_folder = whole.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/");
        let within = whole.strip_prefix(&root).unwrap_or(&whole).display();
        RepoPath::parse(&format!("{within}{}", if is_folder { "/" } else { "" })).map_err(|why| {
            Failure::bad_input(
                format!("the path `{}` {why}", path.display()),
                "name a file or folder of the repository",
            )
        })
    };
    paths.iter().map(convert).collect()
}

fn read_task(task: &str) -> Result<String, Failure> {
    let text = match (task, task.strip_prefix('@')) {
        ("-", _) => {
            places::decode(&places::read(Ok(io::stdin()), "standard input")?, "standard input")?
        }
        // "@scope/package fails to load" is a request, not a path.
        (_, Some(path)) if !path.contains(' ') || Path::new(path).exists() => {
            places::decode(&places::read_file(path.as_ref())?, path)?
        }
        _ => task.to_owned(),
    };
    if text.trim().is_empty() {
        let hint = "say what you want, as in `munjigi run \"fix the date parser\"`";
        return Err(Failure::bad_input("the request is empty", hint));
    }
    Ok(text)
}
