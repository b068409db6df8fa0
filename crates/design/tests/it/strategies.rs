//! Generators of text and of designs.

use munjigi_design::{
    Applier, Apply, Before, BlastRadius, Check, Cutpoint, Design, Method, Prose, Requirement,
    ReviewPolicy, Section, Slice, Stage,
};
use munjigi_protocol::{CheckId, RepoPath, RequirementId, SliceId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

#[rustfmt::skip]
pub(crate) const MARKUP: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\r", "\r\n", " ", "  ", "    ", "\t", "\u{3000}", "\u{2028}", "\u{feff}",
    "# ", "## ", "### ", "#### ", "#", "## Slices", "## 합격 조건", "## Cheks", "Checks", "Slices",
    "### Slice Z", "Slice A", "### C9. x", "### R1.", "A — x", "REQ9", "- **REQ9**:", "**RQ1**:",
    "**Files**: x", "**Files**", "Files", "After:", "**Run**: `x`", "**Cheks**:", "**선행**： A",
    "**Slice count**: 9", "**Root cause**:", "**Note**:", "Status:", "none", "없음",
    "---", "===", "+++", "...", "```", "````", "```sh", "~~~", "`", "``", "<!--", "-->", "<div>",
    "- ", "1. ", "> ", "*", "**", "_", "__", ":", "：", ",", ".", "—", "(", ")", "\\", "\\u{41}",
    "\0", "\u{1b}[2J", "\u{1b}]", "\u{202e}", "\u{1fef}", "\u{338}", "\u{1112}\u{1161}", "word", "a/b.rs",
];

/// Text that tries to be structure.
pub(crate) fn hostile() -> BoxedStrategy<String> {
    vec(select(MARKUP), 0..14).prop_map(|pieces| pieces.concat()).boxed()
}

/// One line that needs no escaping.
pub(crate) fn plain_line() -> BoxedStrategy<String> {
    let words = ["sum", "`a <!-- b`", "**so**", "합계", "x:", "#1", "-", "Slices", "(y)"];
    vec(select(words.to_vec()), 1..5).prop_map(|words| words.join(" ")).boxed()
}

/// Several lines of ordinary Markdown.
pub(crate) fn plain_text() -> BoxedStrategy<String> {
    let more = ["\nmore", "\n\nmore", "\n- a\n  - b", "\n```\n## x \n\n\ty\n```", "\n**Note**: z"];
    (plain_line(), vec(select(more.to_vec()), 0..3))
        .prop_map(|(first, more)| format!("It {first}{}", more.concat()))
        .boxed()
}

/// A sound design with `title` for its titles and `text` for its values.
/// Commands and prose are always hostile, since they have to come back exactly even then.
pub(crate) fn designs(
    title: BoxedStrategy<String>,
    text: BoxedStrategy<String>,
) -> impl Strategy<Value = Design> {
    let sections = [Section::Requirements, Section::Architecture, Section::Checks, Section::Slices];
    (
        (title.clone(), prose(), vec(prose(), sections.len())),
        vec(text.clone(), 3),
        vec((title.clone(), text.clone(), command(), prose(), any::<bool>()), 1..3),
        vec((title, text, command(), prose(), any::<[bool; 3]>()), 1..5),
    )
        .prop_map(move |((title, preamble, prose), hypothesis, checks, slices)| {
            let mut design = Design { title, preamble, ..Design::default() };
            for (section, prose) in sections.into_iter().zip(prose) {
                design.set_prose(section, prose);
            }
            design.set_hypothesis(&hypothesis[0], &hypothesis[1], &hypothesis[2]);
            checks.into_iter().for_each(|parts| add_check(&mut design, parts));
            slices.into_iter().for_each(|parts| add_slice(&mut design, parts));
            design
        })
}

fn prose() -> impl Strategy<Value = Prose> {
    hostile().prop_map(|text| Prose::from_agent(&text))
}

fn command() -> impl Strategy<Value = String> {
    (hostile(), hostile()).prop_map(|(before, after)| format!("{before}x{after}"))
}

type Parts<Choices> = (String, String, String, Prose, Choices);

fn add_check(design: &mut Design, (title, text, command, notes, is_run): Parts<bool>) {
    let number = design.checks.len() + 1;
    let id = RequirementId::new(format!("REQ{number}"));
    design.requirements.push(Requirement { id: id.clone(), text: text.clone() });
    design.checks.push(Check {
        id: CheckId::new(format!("C{number}")),
        title,
        method: if is_run { Method::Run(command) } else { Method::Judge(text) },
        proves: vec![id],
        before: if is_run { Before::Fails } else { Before::Passes },
        resource: is_run.then(|| "test-db".to_owned()),
        notes,
    });
}

fn add_slice(design: &mut Design, (title, text, command, notes, choices): Parts<[bool; 3]>) {
    let [is_merge_only, has_options, is_large] = choices;
    let id = ["A", "none", "run", "7"][design.slices.len()];
    let mut slice = Slice { title, notes, ..Slice::new(SliceId::new(id)) };
    let path = |name| RepoPath::parse(&format!("{id}/{name}")).expect("a good path");
    slice.files = ["[id]/a, b.tsx", "`c` <!-- d -->", "문서/"].map(path).to_vec();
    if has_options {
        slice.permissions = ["web", "mcp:a_b_"].map(|p| p.parse().expect("a permission")).into();
        slice.skills = vec!["go-style".into(), "plugin:tdd".into()];
    }
    let earlier: Vec<_> = design.slices.iter().map(|slice| slice.id.clone()).collect();
    if is_merge_only {
        (slice.merge_after, slice.merge_reason) = (Some(earlier), Some(text.clone()));
    } else {
        (slice.after, slice.after_reason) = (earlier, Some(text.clone()));
    }
    if has_options {
        slice.tests = vec![path("t")];
        slice.checks = vec![CheckId::new("C1")];
        slice.stage = Some(Stage::DesignAudit);
        slice.cutpoint = Some(Cutpoint::StartAfterMerge);
        slice.review = Some(ReviewPolicy::None);
        slice.apply = Some(Apply { command, by: Applier::Pipeline });
        slice.blast_radius = Some(BlastRadius::Slices(vec![slice.id.clone()]));
    }
    slice.size_reason = is_large.then_some(text);
    design.slices.push(slice);
}
