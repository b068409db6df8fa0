//! The land gate of a fix, which fits one screen.
//!
//! The proof and all that speaks against the change are always shown. The diff and the body of the
//! commit's message take the room that is left. A diff is shown with every changed line or not at
//! all, so that nobody approves a part in the belief that it is the whole.

use std::collections::BTreeMap;

use munjigi_app::Summary;
use munjigi_protocol::{Change, Evidence, LandGate, Question, TestProof, Topic};
use munjigi_text::{one_line, shorten};

use crate::checks::CheckNames;
use crate::patch::{self, FilePatch};
use crate::{
    Messages, building, count, gates, id, literal, obstacles, proof, quoted, say, section, threads,
    verdicts, wrapped,
};

/// More files than this are only counted.
const LISTED_FILES: usize = 8;
/// The lines below a question's options: the ways to look at the change, and the prompt.
const FRAME_ROWS: usize = 2;
const MINOR_FINDING_CHARS: usize = 100;

/// The size of the screen that a question should fit.
#[derive(Clone, Copy)]
pub struct Room {
    pub rows: usize,
    pub columns: usize,
}

/// The smallest usual terminal, less the line with which `status` starts.
impl Default for Room {
    fn default() -> Self {
        Self { rows: 23, columns: 80 }
    }
}

#[derive(Clone, Copy)]
enum Diff {
    /// Git's own patch, above the list of files.
    Whole,
    /// Under each file's name, with so many lines of context.
    InPlace(usize),
    LeftOut,
}

/// What is cut short to save room.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Nothing,
    /// The commit's message is only its subject, and only one of the tests that now pass is named.
    Message,
    /// So are those, and each finding that does not block is about a line.
    MinorFindings,
}

/// The forms of the gate, most telling first. The last is taken even if it does not fit.
const FORMS: [(Diff, Cut); 7] = [
    (Diff::InPlace(3), Cut::Nothing),
    (Diff::InPlace(1), Cut::Nothing),
    (Diff::InPlace(1), Cut::Message),
    (Diff::InPlace(0), Cut::Message),
    (Diff::LeftOut, Cut::Nothing),
    (Diff::LeftOut, Cut::Message),
    (Diff::LeftOut, Cut::MinorFindings),
];

pub(crate) fn fitting(gate: &LandGate, summary: &Summary, room: Room) -> String {
    let patch = gates::whole_patch(gate, summary);
    let shown = FixGate { gate, summary, patch: &patch, files: patch::by_file(&patch) };
    let options = Question::from(Topic::Land(gate.clone().into())).options.len();
    // `apply` and `commit` are never offered together.
    let rows = room.rows.saturating_sub(options - 1 + FRAME_ROWS);
    let fits = |text: &String| {
        let rows_of = |line| wrapped(line, room.columns).lines().count().max(1);
        text.lines().map(rows_of).sum::<usize>() <= rows
    };
    // A huge patch is not worth laying out.
    let may_be_in_place = patch.len() <= room.rows * room.columns * 10 && shown.is_all_listed();
    let forms =
        FORMS.into_iter().filter(|(diff, _)| may_be_in_place || matches!(diff, Diff::LeftOut));
    let mut texts = forms.map(|(diff, cut)| shown.text(diff, cut));
    texts.find(fits).unwrap_or_else(|| shown.text(Diff::LeftOut, Cut::MinorFindings))
}

/// For a pager.
pub(crate) fn in_full(gate: &LandGate, summary: &Summary) -> String {
    let patch = gates::whole_patch(gate, summary);
    FixGate { gate, summary, patch: &patch, files: patch::by_file(&patch) }
        .text(Diff::Whole, Cut::Nothing)
}

/// What a person who approved in advance should still hear.
pub(crate) fn conclusions(gate: &LandGate, summary: &Summary) -> String {
    let patch = gates::whole_patch(gate, summary);
    let shown = FixGate { gate, summary, patch: &patch, files: patch::by_file(&patch) };
    shown.results(Cut::Nothing)
        + &shown.files(Diff::LeftOut)
        + &shown.reservations(Diff::LeftOut, Cut::Nothing)
}

struct FixGate<'a> {
    gate: &'a LandGate,
    summary: &'a Summary,
    patch: &'a str,
    files: BTreeMap<&'a str, FilePatch<'a>>,
}

impl FixGate<'_> {
    fn words(&self) -> Messages {
        Messages(self.summary.job.language)
    }

    fn text(&self, diff: Diff, cut: Cut) -> String {
        let Self { gate, summary, .. } = *self;
        let (above, below) = match diff {
            Diff::Whole => (quoted(self.patch) + "\n", String::new()),
            Diff::InPlace(_) => Default::default(),
            Diff::LeftOut => (
                String::new(),
                say!(self.words(), "fix-diff-elsewhere", run = summary.run.id) + "\n",
            ),
        };
        // What failed before comes first: the tests, or else the fix's own check.
        let mut proof = [self.results(cut), self.checks()];
        if gate.notices.proof.iter().all(|it| it.fixed.is_empty() && !it.is_unproved) {
            proof.reverse();
        }
        above
            + &proof.concat()
            + &self.files(diff)
            + &below
            + &self.commits(cut == Cut::Nothing)
            + &gates::what_the_person_said(summary)
            + &threads::all(&gate.notices.comments, self.words())
            + &self.reservations(diff, cut)
            + &gates::land_question(gate, summary)
    }

    fn results(&self, cut: Cut) -> String {
        let of = |proof: &TestProof| {
            // Each check's own line says this.
            let mut proof = TestProof { by_exit_code: Vec::new(), ..proof.clone() };
            if cut != Cut::Nothing {
                proof.fixed.first.truncate(1);
            }
            proof::results(&proof, CheckNames::of(self.summary), self.words())
        };
        self.gate.notices.proof.iter().map(of).collect()
    }

    fn checks(&self) -> String {
        let (gate, words) = (self.gate, self.words());
        let one = |evidence: &Evidence| {
            let id =
                if evidence.tests.is_some() { id!("fix-check") } else { id!("fix-check-by-exit") };
            let outcome = gates::check_outcome(gate, evidence, words);
            say!(words, id, command = literal(&evidence.command), outcome) + "\n"
        };
        String::from_iter(gate.checks.iter().map(one))
            + &gates::remark(gate.checks.is_empty(), id!("land-unchecked"), words)
            + &words.each(&self.summary.dropped, |it, words| obstacles::dropped(it, words) + "\n")
    }

    /// Whether the list of files has a place for each part of the patch.
    fn is_all_listed(&self) -> bool {
        self.files.keys().all(|name| self.gate.diff.paths().any(|path| path == *name))
    }

    fn listed(&self, diff: Diff) -> &[Change] {
        let changes = &self.gate.diff.changes[..];
        let is_cut = matches!(diff, Diff::LeftOut) && changes.len() > LISTED_FILES;
        if is_cut { &changes[..LISTED_FILES - 1] } else { changes }
    }

    fn files(&self, diff: Diff) -> String {
        let (listed, words, mut text) = (self.listed(diff), self.words(), String::new());
        for change in listed {
            let file = self.files.get(change.path.as_str());
            text += &gates::changed_file(change, file, words);
            if self.gate.notices.edited_tests.contains(&change.path) {
                text += &say!(words, "fix-file-is-test");
            }
            text += "\n";
            if let (Diff::InPlace(context), Some(file)) = (diff, file) {
                text += &quoted(&file.lines(context).join("\n"));
            }
        }
        let rest = &self.gate.diff.changes[listed.len()..];
        if !rest.is_empty() {
            let sizes = rest.iter().filter_map(|it| self.files.get(it.path.as_str()));
            let size = sizes.map(FilePatch::size).fold([0, 0], |[a, b], [c, d]| [a + c, b + d]);
            let files = count!(words, "count-files", rest.len());
            text += &(say!(words, "fix-more-files", files, size = gates::size(size)) + "\n");
        }
        text
    }

    fn commits(&self, with_body: bool) -> String {
        let one = |message: &String| {
            let (subject, body) = message.split_once('\n').unwrap_or((message, ""));
            let body = body.trim_matches('\n');
            let rest = match with_body || body.is_empty() {
                true => format!("\n{}", quoted(body)),
                false => {
                    format!(" (+{})\n", count!(self.words(), "count-lines", body.lines().count()))
                }
            };
            let is_upstream = self.summary.job.config.delivery.upstream;
            let id = if is_upstream { id!("fix-commit") } else { id!("fix-commit-with-receipt") };
            say!(self.words(), id, subject = literal(subject)) + &rest
        };
        self.gate.messages.iter().map(one).collect()
    }

    /// All that speaks against the change, or that the person let pass.
    fn reservations(&self, diff: Diff, cut: Cut) -> String {
        let (gate, summary, words) = (self.gate, self.summary, self.words());
        let is_marked = |path: &String| self.listed(diff).iter().any(|it| it.path == *path);
        let mut notices = gate.notices.clone();
        notices.edited_tests.retain(|path| !is_marked(path));
        notices.hooks.retain(|_| gate.notices.hooks_skipped);
        // The diff has the old and the new text of a weakened test already.
        if !matches!(diff, Diff::LeftOut) {
            notices
                .proof
                .iter_mut()
                .flat_map(|it| &mut it.weakened)
                .for_each(|it| it.patch.clear());
        }
        let doubted = notices.qa.iter().filter(|qa| {
            !qa.defects.is_empty()
                || qa.requirements.iter().any(|it| !it.holds || it.only_proxy.is_some())
        });
        let mut findings = gate.findings.clone();
        for minor in
            findings.iter_mut().filter(|it| cut == Cut::MinorFindings && !it.severity.blocks())
        {
            minor.problem = shorten(&one_line(&minor.problem), MINOR_FINDING_CHARS);
            minor.reproduction = None;
        }
        let critique = notices.critique.as_deref().unwrap_or_default();
        gates::exceptions(gate, &notices, summary)
            + &gates::remark(!gate.overruled.is_empty(), id!("fix-overruled"), words)
            + &gates::open_findings(&findings, gate, words)
            + &section(&say!(words, "critic-findings"), words.each(critique, verdicts::finding))
            + &words.each(doubted, building::assurance)
            + &gates::caveats(notices.proof.as_ref(), summary)
    }
}
