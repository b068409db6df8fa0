//! A team's QA: a fresh agent that tries the finished change.

use std::cell::RefCell;
use std::collections::BTreeMap;

use munjigi_facets::Prompt;
use munjigi_protocol::step::Workspace;
use munjigi_protocol::{
    Assurance, BuildNote, Choice, Commit, DefectKind, Hash, QaDefect, QaEvidence, QaRerun, Reason,
    Role, Stage, StepKey, Topic,
};
use serde_json::json;

use super::LandStage;
use super::prove::Proved;
use crate::Halt;
use crate::build::claims::Time;
use crate::build::{Plan, SliceWork};
use crate::shared::answers::assurance::{QaAnswer, Showing};
use crate::shared::answers::{Unfit, Unfounded, Validity, given, has_text, require};
use crate::shared::checks::trial::{Outcome, try_out};
use crate::shared::{Call, Feedback, Reopen, Run, excerpt};

/// How often QA may send work back in one run before the person is asked each time.
const RETURNS: u32 = 2;

#[derive(Default)]
pub(super) struct Qa {
    /// The fingerprint of the change that QA passed, or that the person accepted against its
    /// findings.
    passed: Option<Hash>,
    /// The base and the change that QA tried last.
    tried: Option<[Commit; 2]>,
    pub(super) report: Option<Assurance>,
    pub(super) departures: Vec<String>,
}

impl LandStage<'_> {
    /// Whether the change may go on as it is.
    pub(super) async fn passes_qa(&mut self, proved: &Proved) -> Result<bool, Halt> {
        let (run, change) = (self.run, SliceWork::fingerprint(self.works));
        if !run.tier().qa || self.qa.passed.as_ref() == Some(&change) {
            return Ok(true);
        }
        run.enter(Stage::Qa)?;
        self.plan.settle_claims(Time::During, &proved.change).await?;
        self.plan.settle_claims(Time::After, &proved.change).await?;
        let key = run.attempt("qa");
        let report = self.inspect(&key, proved).await?;
        run.note_build(key.join("report"), BuildNote::Assured(report.clone()))?;
        let defects = report.defects.clone();
        self.qa.report = Some(report);
        // Kept there, since they must outlast a change of the design too.
        run.saved.borrow_mut().remember(&defects);

        let (mut is_passed, mut note) = (defects.is_empty(), None);
        // The design of an open pull request cannot be changed.
        let is_beyond_repair =
            run.is_published.get() && !defects.iter().all(|it| is_of_slice(it.kind));
        if !is_passed && (is_beyond_repair || run.count("returns from QA") > RETURNS) {
            let topic = Topic::QaRejects { defects: defects.clone() };
            let answer = run.ask(key.join("question"), topic).await?;
            (is_passed, note) = (answer.choice == Choice::Accept, answer.note);
        }
        if is_passed {
            self.qa.passed = Some(change);
        } else {
            self.route(defects, note).await?;
        }
        Ok(is_passed)
    }

    /// Sends each defect to whoever can mend it.
    async fn route(&mut self, all: Vec<QaDefect>, note: Option<String>) -> Result<(), Halt> {
        let of = |kind| all.iter().filter(move |defect| defect.kind == kind);
        let is_in = |it: &QaDefect, work: &SliceWork| it.slice.as_ref() == Some(&work.slice.id);
        if !self.run.is_published.get() && all.iter().any(|defect| !is_of_slice(defect.kind)) {
            let named = self.works.iter_mut().filter(|work| all.iter().any(|it| is_in(it, work)));
            named.for_each(SliceWork::blame_the_design);
            let doubt = |defect: &QaDefect| {
                format!("QA doubts a fact that the design rests on. What is so? {}", defect.problem)
            };
            let questions: Vec<_> = of(DefectKind::BadFinding).map(doubt).collect();
            let why = Feedback::Defects(all).and_note(note);
            let reopen = match questions.is_empty() {
                true => Reopen::Architect(why),
                false => Reopen::Research(questions, why),
            };
            return Err(self.run.redesign(reopen).await);
        }
        for work in self.works.iter_mut() {
            let own = |kind| {
                let own: Vec<_> = of(kind).filter(|it| is_in(it, work)).cloned().collect();
                (!own.is_empty()).then(|| Feedback::Defects(own).and_note(note.clone()))
            };
            let (bugs, missing) = (own(DefectKind::Bug), own(DefectKind::MissingTest));
            if let Some(feedback) = bugs {
                work.under(self.plan).rework(feedback).await?;
            }
            if let Some(feedback) = missing {
                work.under(self.plan).add_tests(feedback).await?;
            }
        }
        Ok(())
    }

    /// The patch from what QA tried last. `None` if it has tried nothing on this base.
    async fn since_last_try(
        &mut self,
        key: &StepKey,
        proved: &Proved,
    ) -> Result<Option<String>, Halt> {
        let tried = self.qa.tried.replace([proved.base.commit.clone(), proved.change.clone()]);
        let Some([_, then]) = tried.filter(|[base, _]| *base == proved.base.commit) else {
            return Ok(None);
        };
        let diff = self.run.diff(key.join("since"), &then, &proved.change).await?;
        Ok(Some(excerpt::of_patch(&self.run.text(&diff.patch)?)))
    }

    /// Gives QA's report, and records where it says that the build departs from the design.
    async fn inspect(&mut self, key: &StepKey, proved: &Proved) -> Result<Assurance, Halt> {
        let since = self.since_last_try(key, proved).await?;
        let Self { run, plan, works, .. } = self;
        let mut earlier = run.saved.borrow().defects.clone();
        earlier.retain(|it| it.slice.as_ref().is_none_or(|id| plan.slice_ids().contains(id)));
        let observations = run.observations.borrow().clone();
        let slice = |work: &SliceWork| {
            let SliceWork { slice, builder, notes, .. } = work;
            json!({"id": slice.id, "summary": builder.said, "notes": notes})
        };
        let facts = json!({
            "design": plan.frozen.text,
            "slices": works.iter().map(slice).collect::<Vec<_>>(),
            "green": proved.evidence,
            "reports": observations,
            "earlier": earlier,
            "since": since,
            "base": proved.base.commit.id,
        });
        let task = run.brief(Prompt::Qa, facts);
        let mut call = Call::new(Role::Qa, Workspace::Throwaway(proved.change.clone()), task);
        call.grants = plan.throwaway_grants();
        let is_whole = |answer: &QaAnswer| is_whole(plan, observations.len(), answer);
        let reruns = RefCell::default();
        let examine = async |key: &StepKey, answer: &QaAnswer| {
            let (confirmed, problems) = run_again(run, key, &proved.change, answer).await?;
            reruns.replace(confirmed);
            Ok(problems)
        };
        let answer = call.examined(run, key.join("inspect"), is_whole, examine).await?;

        let defects = answer.defects.into_iter().map(|it| QaDefect {
            kind: it.kind,
            slice: it.slice.filter(|id| has_text(id.as_str())),
            problem: it.problem,
        });
        let mut reruns = reruns.take();
        let numbered = (1..).zip(answer.requirements);
        self.qa.departures = answer.departures;
        Ok(Assurance {
            requirements: numbered.map(|(number, it)| shown(it, reruns.remove(&number))).collect(),
            security: answer.security,
            defects: defects.collect(),
            observations: observations.into_iter().zip(answer.reports).collect(),
        })
    }
}

/// Whether a slice's authors can mend such a defect. The others are faults of the design.
fn is_of_slice(kind: DefectKind) -> bool {
    matches!(kind, DefectKind::Bug | DefectKind::MissingTest)
}

fn is_whole(plan: &Plan<'_>, reports: usize, answer: &QaAnswer) -> Validity {
    for requirement in plan.requirements() {
        let is_there = answer.requirements.iter().any(|showing| showing.id == requirement.id);
        require(is_there, Unfit::RequirementLeftOut(requirement.id.clone()))?;
    }
    let answered = answer.reports.iter().filter(|text| has_text(text)).count();
    let are_answered = answered == reports && answer.reports.len() == reports;
    require(reports == 0 || are_answered, Unfit::ReportsUnanswered(reports))?;
    for defect in answer.defects.iter().filter(|it| is_of_slice(it.kind)) {
        let is_placed = plan.order.iter().any(|slice| Some(&slice.id) == defect.slice.as_ref());
        require(is_placed, Unfit::DefectWithoutSlice)?;
    }
    Ok(())
}

/// Runs QA's recipes again, since its evidence counts only if munjigi sees the same. Gives the
/// confirmed results by the requirement's number in the answer, and a problem for each of the
/// others.
async fn run_again(
    run: &Run<'_>,
    key: &StepKey,
    commit: &Commit,
    answer: &QaAnswer,
) -> Result<(BTreeMap<usize, QaRerun>, Vec<Reason>), Halt> {
    let (mut confirmed, mut problems) = (BTreeMap::new(), Vec::new());
    for (number, showing) in (1..).zip(&answer.requirements).filter(|_| answer.defects.is_empty()) {
        let Some(trial) = &showing.direct else { continue };
        let key = key.join("again").join("shown").join(number);
        let seen = match try_out(run, &key, commit, &showing.must_be_true, trial).await? {
            Outcome::Observed { holds: true, exit, output, .. } => {
                confirmed.insert(number, QaRerun { exit, output });
                continue;
            }
            Outcome::Observed { exit, output, .. } => Unfounded::Exits { exit, output },
            Outcome::Deferred { why, .. } => Unfounded::CannotRun(Reason::Verbatim(why)),
        };
        problems.push(Unfounded::DirectDiffers { id: showing.id.clone(), why: seen.into() }.into());
    }
    Ok((confirmed, problems))
}

fn shown(showing: Showing, rerun: Option<QaRerun>) -> QaEvidence {
    let Showing { id, must_be_true, would_prove_it, direct, saw, only_proxy, holds, .. } = showing;
    let only_proxy = direct.is_none().then(|| given(&only_proxy).unwrap_or_default().to_owned());
    let ran = direct.map(|trial| trial.recipe).unwrap_or_default();
    QaEvidence { id, must_be_true, would_prove_it, ran, saw, rerun, only_proxy, holds }
}
