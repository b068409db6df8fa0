//! Agents whose luck goes by the key of their turn.

use munjigi_protocol::step::{Turn, Workspace};
use munjigi_protocol::{Commit, Hash, Reason, Role, StepKey, TurnFailure, TurnResult, Usage};
use serde_json::{Value, json};

use super::case::{Case, file_of, test_of};
use super::repo::{MARKER, Repo};

pub(super) fn take_turn(case: &Case, repo: &Repo, key: &StepKey, turn: &Turn) -> TurnResult {
    // A slice's reviewers share their luck, so that they often ask at the same time.
    let luck = key.to_string().replace("/review/design", "/review/correctness");
    let is_unlucky = case.dice.roll(format!("luck {luck}"), 100) < case.trouble;
    let mishap = is_unlucky.then(|| case.dice.roll(format!("mishap {luck}"), 6));
    let agent = Agent { case, key, turn, mishap };
    let answer = if agent.dies() {
        Err(TurnFailure::new(Reason::verbatim("it died")))
    } else {
        Ok(agent.answer())
    };
    TurnResult {
        agent: "scripted".to_owned(),
        model: None,
        answer: answer.map(|answer| answer.to_string()),
        session: None,
        usage: Usage::default(),
        tool_calls: 0,
        written: agent.write(repo),
        unstorable: Vec::new(),
        left_out: Vec::new(),
        consulted: Vec::new(),
        prompt: Hash::of(""),
        transcript: Hash::of(""),
        millis: 0,
    }
}

struct Agent<'a> {
    case: &'a Case,
    key: &'a StepKey,
    turn: &'a Turn,
    /// Which of its role's six ways of going wrong.
    mishap: Option<usize>,
}

impl Agent<'_> {
    fn slice(&self) -> &str {
        self.turn.slice.as_ref().unwrap().as_str()
    }

    /// Up to three times running, which is what it takes for the person to be asked.
    fn dies(&self) -> bool {
        let (key, dice) = (&*self.key.to_string(), self.case.dice);
        let (call, tries) = key.split_once("/try/").unwrap_or((key, "1"));
        let is_doomed = dice.roll(format!("doom {call}"), 500) < self.case.trouble;
        is_doomed && tries.parse().is_ok_and(|tries: usize| tries <= 1 + dice.roll(call, 3))
    }

    /// Puts a new line in place of the slice's own in each of its files, and settles conflicts.
    fn write(&self, repo: &Repo) -> Option<Commit> {
        let Workspace::Write { start, .. } = &self.turn.workspace else { return None };
        let (id, grants) = (self.slice(), &self.turn.grants);
        let state = if self.mishap == Some(0) { "fails" } else { "works" };
        Some(repo.child(start, |tree| {
            for path in grants.files.iter().chain(&grants.granted) {
                let lines = tree.entry(path.to_string()).or_default();
                lines.retain(|line| !line.starts_with(id) && line != MARKER);
                lines.push(format!("{id} {state} since {}", self.key));
            }
        }))
    }

    fn answer(&self) -> Value {
        let (case, key) = (self.case, self.key);
        match self.turn.role {
            Role::Builder | Role::Tester => self.work(),
            Role::Reviewer => self.review(file_of(self.slice())),
            Role::TestReviewer => self.review(test_of(self.slice())),
            Role::PlanReviewer => json!({"verdict": "pass", "grounds": "Read.", "findings": []}),
            Role::TestDesigner => {
                let specs = (1..).zip(&case.slices).map(|(n, slice)| {
                    json!({"slice": slice.id, "kind": "integration", "crosses": slice.after,
                        "test": "Try it.", "covered_by": (!slice.has_tests).then(|| format!("C{n}"))})
                });
                json!({"specs": Vec::from_iter(specs)})
            }
            Role::Arbiter => {
                let ruling = case.dice.pick(key, &["stands", "dismissed", "undecided"]);
                json!({"ruling": ruling, "grounds": "Read both."})
            }
            Role::Brainstormer => json!({"ideas": ["Go round it."]}),
            // Both explorers, since each ignores the other's fields.
            Role::Explorer => {
                json!({"unknown": ["Why."], "best": case.dice.pick(key, &[Some(1), None]), "advice": "Try."})
            }
            Role::Qa => {
                let shown = (1..=case.slices.len()).map(|n| {
                    json!({"id": format!("REQ{n}"), "must_be_true": "It works.", "holds": true,
                        "would_prove_it": "A try.", "only_proxy": "No screen.", "saw": "A pass."})
                });
                let defect = self.mishap.map(|mishap| {
                    json!({"kind": if mishap < 4 { "bug" } else { "missing_test" },
                        "slice": case.dice.pick(key, &case.slices).id, "problem": "It limps."})
                });
                json!({"requirements": Vec::from_iter(shown), "defects": Vec::from_iter(defect)})
            }
            role => panic!("no {role} is scripted, for {key}"),
        }
    }

    fn work(&self) -> Value {
        let other = self.case.dice.pick(self.key, &self.case.slices).id;
        let status = match self.mishap {
            Some(1) => "blocked",
            Some(2..) if self.turn.role == Role::Builder && other != self.slice() => "needs_files",
            _ => "done",
        };
        let finding =
            self.turn.prompt.lines().find_map(|it| it.strip_prefix("- ")?.split_once(" (major)"));
        let dispute = finding.filter(|_| self.case.dice.roll(self.key, 3) > 0).map(|(id, _)| {
            json!({"finding": id, "evidence": "See.", "citation": {"path": file_of(self.slice())}})
        });
        json!({"status": status, "summary": "So it is.", "files": [file_of(other)],
            "critique": "Plain.", "disputes": Vec::from_iter(dispute)})
    }

    fn review(&self, file: String) -> Value {
        let finding = json!({"severity": "major", "file": file, "line": 1,
            "problem": self.key.to_string(), "fix": "Mend `it`."});
        let (verdict, findings) = match self.mishap {
            None => ("pass", vec![]),
            Some(..3) => ("fail", vec![finding]),
            Some(_) => ("blocked", vec![]),
        };
        json!({"verdict": verdict, "grounds": "Read.", "findings": findings})
    }
}
