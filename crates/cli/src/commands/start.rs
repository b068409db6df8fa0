//! `run`, `design` and `build`: everything that can be refused before a run exists.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, io};

use munjigi_engine::{Engine, Fence, ReadyAgents, Store};
use munjigi_model::config::{AgentKind, Config};
use munjigi_model::{Gate, Job, Language, Role, Task};

use super::{drive, guard, lint};
use crate::args::{self, Request, Start, Tier};
use crate::config::{self, Loaded};
use crate::failure::Failure;
use crate::output::{Output, warn};
use crate::places;
use crate::terminal::Terminal;
use crate::wording::some_of;

const DESIGNERS: [Role; 3] = [Role::Interviewer, Role::Architect, Role::PlanReviewer];

struct Order<'a> {
    task: Task,
    /// Names the run.
    title: &'a str,
    /// Tells the person's language.
    text: &'a str,
    roles: &'a [Role],
}

pub(super) fn run(request: &Request, config: Option<&Path>) -> Result<Output, Failure> {
    let text = &read_task(&request.task)?;
    let task = Task::Run { request: text.clone() };
    begin(Order { task, title: text, text, roles: &Role::ALL }, &request.start, config)
}

pub(super) fn design(request: &Request, config: Option<&Path>) -> Result<Output, Failure> {
    let text = &read_task(&request.task)?;
    let task = Task::Design { request: text.clone() };
    begin(Order { task, title: text, text, roles: &DESIGNERS }, &request.start, config)
}

pub(super) fn build(file: &Path, start: &Start, config: Option<&Path>) -> Result<Output, Failure> {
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
    begin(
        Order { task: Task::Build { file }, title: &design.title, text, roles: &roles },
        start,
        config,
    )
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
    let keys = munjigi_engine::known_keys();
    if let Some(name) = keys.find(&text) {
        warn(&format!("the request holds the value of {name}; it is left out"));
    }
    Ok(keys.mask(&text))
}

fn begin(order: Order<'_>, start: &Start, config: Option<&Path>) -> Result<Output, Failure> {
    if start.tier == Tier::Team {
        return Err(Failure::bad_input("this version has no team tier", "use `--tier quick`"));
    }
    if !start.approve.is_empty() {
        guard::require_person()?;
    }
    let store = places::store()?;
    let Loaded { config, unconfirmed } = config::load(&store, config)?;
    let (branch, base) = store.repository.starting_point()?;
    if !matches!(order.task, Task::Design { .. }) {
        store.repository.check_identity()?;
    }
    let ready = ready_agents(&store, &config, order.roles, unconfirmed.is_none())?;
    warn_of_what_is_left_out(&store)?;

    let gate = |gate: &args::Gate| match gate {
        args::Gate::Design => Gate::Design,
        args::Gate::Land => Gate::Land,
    };
    let job = Job {
        run: store.new_id(order.title),
        language: config.language.or(Language::of_text(order.text)).unwrap_or_else(of_locale),
        task: order.task,
        branch,
        base,
        approved: start.approve.iter().map(gate).collect(),
        config,
        unconfirmed,
    };
    drive::drive(&store, &Terminal::new(), |host| Engine::start(&store, host, job, ready))
}

/// Fails, without calling a model, when the agent of one of `roles` could not take a turn.
fn ready_agents(
    store: &Store,
    config: &Config,
    roles: &[Role],
    is_confirmed: bool,
) -> Result<ReadyAgents, Failure> {
    let program = places::program()?;
    let fence = Fence::new(store, config, &munjigi_engine::confinement(store, &program, config)?);
    let agents: BTreeMap<_, _> =
        roles.iter().filter_map(|&role| config.agent_for(role).ok()).collect();
    let has_dollars = config.limits.run.dollars.or(config.limits.step.dollars).is_some();
    let mut ready = ReadyAgents::default();
    for (name, agent) in &agents {
        // A program that an unconfirmed file names is not started, not even to ask about its login.
        if is_confirmed || agent.command.is_empty() {
            ready.examine(name, agent, &fence, &program)?;
        }
        if has_dollars && matches!(agent.kind, AgentKind::Codex | AgentKind::Command) {
            warn(&format!("`{name}` reports no cost, so no budget of dollars can count its calls"));
        }
    }
    Ok(ready)
}

fn warn_of_what_is_left_out(store: &Store) -> Result<(), Failure> {
    let uncommitted = store.repository.uncommitted_files()?;
    if !uncommitted.is_empty() {
        let files = some_of(&uncommitted);
        warn(&format!("the run starts from your last commit, without your changes to {files}"));
    }
    let empty = store.repository.empty_submodules()?;
    if !empty.is_empty() {
        let fill = "`git submodule update --init --recursive` fills them";
        warn(&format!(
            "these submodules are empty here and so in the run: {}; {fill}",
            some_of(&empty)
        ));
    }
    Ok(())
}

fn of_locale() -> Language {
    let set = |name| env::var(name).ok().filter(|locale| !locale.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    Language::of_locale(&locale.unwrap_or_default())
}
