//! What `run`, `design`, `build`, `audit` and `fix` are asked to do.

use std::collections::BTreeSet;
use std::path::Path;

use munjigi_flow::reach_of;
use munjigi_protocol::config::Config;
use munjigi_protocol::{Commit, Fix, Language, Reach, Role, Task, Tier};

use super::NamedTicket;
use crate::queue::intake::request_and_stranger;
use crate::{App, DesignPurpose, Failure, caller, input};

/// The roles that a team's build may call on.
pub(super) const TEAM_BUILD: [Role; 11] = [
    Role::Architect,
    Role::PlanReviewer,
    Role::Explorer,
    Role::TestDesigner,
    Role::Tester,
    Role::TestReviewer,
    Role::Builder,
    Role::Reviewer,
    Role::Arbiter,
    Role::Brainstormer,
    Role::Qa,
];

/// What a new run is to do, before the configuration and the checkout are looked at.
pub struct Order {
    pub(super) task: Task,
    /// The run's id is made from its first words.
    pub(super) title: String,
    /// The person's own words, which tell their language and the files that they have in mind.
    pub(super) text: String,
    /// The roles whose agents must be able to start.
    pub(super) roles: Vec<Role>,
    pub(super) tier: Tier,
    pub(super) is_base: bool,
    /// Whether it goes on from work for upstream, and so is for upstream too.
    pub(super) is_upstream: bool,
    pub(super) ticket: Option<Box<NamedTicket>>,
    pub(super) issue: Option<u64>,
    /// The branch to work on, if it need not be the one that is checked out.
    pub(super) branch: Option<String>,
    /// The branch and the commit to start from, whatever state the checkout is in.
    pub(super) start: Option<(String, Commit)>,
    /// The branch that a pull request is for, if that does not follow from the checkout.
    pub(super) target: Option<String>,
    /// The commit to start from, for a run that lands nothing.
    pub(super) commit: Option<Commit>,
    /// Whether the task itself calls for the uncommitted work, unless the person says otherwise.
    pub(super) include_uncommitted: Option<bool>,
    pub(super) pull_request: Option<String>,
    /// The repositories that the design's slices name.
    pub(super) repositories: Vec<String>,
    /// The lowest cutpoint that the design's slices name.
    pub(super) cutpoint: Option<Reach>,
    /// The people without write access whose text the task holds.
    pub(super) strangers: BTreeSet<String>,
}

/// Where the words of a request for `run` or `design` come from.
pub enum Request {
    Text(String),
    Issue(u64),
    Ticket(Box<NamedTicket>),
}

impl Order {
    pub(super) fn new(task: Task, text: &str, roles: Vec<Role>) -> Self {
        Self {
            task,
            title: text.to_owned(),
            text: text.to_owned(),
            roles,
            tier: Tier::Quick,
            is_base: false,
            is_upstream: false,
            ticket: None,
            issue: None,
            branch: None,
            start: None,
            target: None,
            commit: None,
            include_uncommitted: None,
            pull_request: None,
            repositories: Vec::new(),
            cutpoint: None,
            strangers: BTreeSet::new(),
        }
    }

    /// The language that the run will speak.
    pub fn language(&self, config: &Config) -> Language {
        config.language.or(Language::of_text(&self.text)).unwrap_or_else(caller::locale_language)
    }

    pub fn run(app: &App, request: Request, tier: Tier) -> Result<Self, Failure> {
        let mut order = Self::requested(app, request, tier, |request| Task::Run { request })?;
        order.roles.extend([Role::Tester, Role::Builder, Role::Reviewer]);
        order.roles.extend(TEAM_BUILD.into_iter().filter(|_| tier != Tier::Quick));
        Ok(order)
    }

    /// A base design is one that a team splits into tickets.
    pub fn design(app: &App, request: Request, tier: Tier, is_base: bool) -> Result<Self, Failure> {
        if is_base && tier == Tier::Quick {
            return Err(Failure::BaseNeedsTeam);
        }
        if is_base && matches!(request, Request::Ticket(_)) {
            return Err(Failure::BaseOfTicket);
        }
        let tier = if is_base { Tier::Team } else { tier };
        let order = Self::requested(app, request, tier, |request| Task::Design { request })?;
        Ok(Self { is_base, ..order })
    }

    fn requested(
        app: &App,
        request: Request,
        tier: Tier,
        task: fn(String) -> Task,
    ) -> Result<Self, Failure> {
        let mut strangers = BTreeSet::new();
        let (text, issue, ticket) = match request {
            Request::Text(text) => (require_words(text)?, None, None),
            Request::Issue(number) => {
                let (text, stranger) =
                    app.ask_forge(|forge| request_and_stranger(forge, &forge.issue(number)?))?;
                strangers.extend(stranger);
                (text, Some(number), None)
            }
            Request::Ticket(ticket) => (ticket.summary(), None, Some(ticket)),
        };
        let mut roles = vec![Role::Interviewer, Role::Architect, Role::PlanReviewer];
        if tier != Tier::Quick {
            roles.extend([Role::Lead, Role::Explorer, Role::Seat]);
        }
        Ok(Self { tier, ticket, issue, strangers, ..Self::new(task(text.clone()), &text, roles) })
    }

    pub fn build(file: &Path, tier: Tier) -> Result<Self, Failure> {
        let (bytes, text) = read_design(file)?;
        let design = input::sound_design(file, &bytes, DesignPurpose::Build)?;
        if let Some(first) = design.tickets.first() {
            let ticket = first.id.to_string();
            return Err(Failure::BaseUnbuildable { file: file.to_owned(), ticket });
        }
        let mut roles = vec![Role::Builder, Role::Reviewer];
        roles.extend(design.slices.iter().any(|it| !it.tests.is_empty()).then_some(Role::Tester));
        if !design.is_complete() {
            roles.extend([Role::Architect, Role::PlanReviewer, Role::Tester]);
        }
        let tier = if tier == Tier::Team { Tier::Team } else { Tier::Quick };
        roles.extend(TEAM_BUILD.into_iter().filter(|_| tier == Tier::Team));
        let cutpoint = design.slices.iter().filter_map(|it| it.cutpoint.map(reach_of)).min();
        let mut repositories = Vec::from_iter(design.slices.into_iter().filter_map(|it| it.repo));
        repositories.sort();
        repositories.dedup();
        let task = Task::Build { file: input::plain_file(file)? };
        Ok(Self {
            title: design.title,
            tier,
            repositories,
            cutpoint,
            ..Self::new(task, &text, roles)
        })
    }

    pub fn audit(file: &Path) -> Result<Self, Failure> {
        let (bytes, text) = read_design(file)?;
        let task = Task::Audit { file: input::plain_file(file)? };
        let title = format!("audit {}", munjigi_design::read(&bytes).design.title);
        Ok(Self { title, ..Self::new(task, &text, vec![Role::Auditor, Role::Lead]) })
    }

    pub fn fix(fix: Fix) -> Result<Self, Failure> {
        let text = require_words(fix.request.clone())?;
        if fix.checks.iter().any(|line| line.trim().is_empty()) {
            return Err(Failure::EmptyCheck);
        }
        Ok(Self::new(Task::Fix(fix), &text, vec![Role::Builder, Role::Reviewer]))
    }
}

pub(crate) fn require_words(request: String) -> Result<String, Failure> {
    if request.trim().is_empty() { Err(Failure::EmptyRequest) } else { Ok(request) }
}

fn read_design(file: &Path) -> Result<(Vec<u8>, String), Failure> {
    let bytes = input::read_file(file)?;
    let text = input::decode(&bytes, &file.display().to_string())?;
    if text.trim().is_empty() {
        return Err(Failure::EmptyDesign(file.to_owned()));
    }
    Ok((bytes, text))
}
