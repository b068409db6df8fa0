//! A receipt as the trailers of a commit message, or the lines of a note. People's repositories hold
//! these, so every later version must read them.

use std::collections::BTreeMap;

use munjigi_policy::{inert_json, inert_words};
use munjigi_protocol::{
    CheckId, Grounds, Hash, ObjectId, Proof, ProvedCheck, Receipt, RunId, SliceId,
};
use munjigi_text::{one_line, word};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::verify::Misfit;
use super::{phrases, test_trailers};

const PREFIX: &str = "Munjigi-";
const VERSION: u32 = 1;

/// The trailers, and their seal.
pub(super) fn render(receipt: &Receipt, mask: impl Fn(&str) -> String) -> (String, String) {
    let Receipt { run, base, earlier, tree, proof, .. } = receipt;
    let optional = |text: &Option<String>| text.as_deref().map_or(String::new(), quoted);
    let mut lines = vec![
        format!("Run: {run}"),
        format!("Base: {base}"),
        format!("Tree: {tree}"),
        format!("Design: {} {}", proof.design, optional(&receipt.design_path)),
    ];
    lines.extend(earlier.iter().map(|tree| format!("Earlier-Tree: {tree}")));
    for (gate, by) in &receipt.approvals {
        lines.push(format!("Approval: {} {}", word(gate), word(by)));
    }
    lines.extend(receipt.setup.iter().map(|setup| format!("Setup: {}", quoted(setup))));
    lines.extend(receipt.is_install_unneeded.then(|| "Install: not needed".to_owned()));
    for ProvedCheck { id, outcome, command } in &proof.checks {
        lines.push(format!("Check: {} {} {}", one_word(id), word(outcome), optional(command)));
    }
    lines.extend(
        receipt.workers.iter().map(|(id, name)| format!("Worker: {} {name}", one_word(id))),
    );
    lines.extend(proof.tests.iter().flat_map(test_trailers::render));
    lines.extend(proof.reviews.iter().map(|(slice, end)| format!("Review: {slice} {}", word(end))));
    for Grounds { slice, reviewer, text } in &proof.grounds {
        lines.push(format!("Grounds: {slice} {reviewer} {}", test_trailers::quoted(text)));
    }
    lines.extend(proof.qa.iter().map(|verdict| format!("QA: {}", word(verdict))));
    lines.extend(proof.relaxed.iter().map(|it| format!("Relaxed: {}", one_line(&it.to_string()))));
    lines.extend(agent_lines(receipt));
    lines.push(format!("Sandbox: {}", receipt.sandbox));
    lines.push(format!("Cost: {}", receipt.cost));
    lines.push(format!("Log: {} {}", receipt.log.0, receipt.log.1));

    let lines: Vec<_> = lines.iter().map(|line| inert_words(mask(line).trim_end(), "")).collect();
    let seal = seal(&lines);
    let all = [format!("Receipt: {VERSION} {seal}")].into_iter().chain(lines);
    (all.map(|line| format!("{PREFIX}{line}\n")).collect(), seal)
}

fn one_word(id: &CheckId) -> String {
    one_line(id.as_str()).replace(' ', "-")
}

/// A line for each agent, with its roles.
fn agent_lines(receipt: &Receipt) -> Vec<String> {
    let mut roles = BTreeMap::<_, Vec<_>>::new();
    for (role, agent) in &receipt.agents {
        roles.entry(agent).or_default().push(word(role));
    }
    roles
        .iter()
        .map(|(agent, roles)| format!("Agent: {} {}", roles.join(","), one_line(agent)))
        .collect()
}

/// A hash that reveals an edit of the trailers. It is no signature, since anyone can compute it.
fn seal(lines: &[impl Serialize]) -> String {
    Hash::of_json(&lines).short().to_owned()
}

/// The receipt in `message` with its seal, or what is wrong with it.
pub(super) fn parse(message: &str) -> Result<(Receipt, String), Misfit> {
    let all: Vec<_> = message.lines().filter_map(|line| line.trim().strip_prefix(PREFIX)).collect();
    // A squash may have gathered several. Only the last can fit the tree.
    let start = all.iter().rposition(|line| line.starts_with("Receipt: "));
    let (first, lines) =
        start.and_then(|start| all[start..].split_first()).ok_or(Misfit::Absent)?;
    let claimed = first.strip_prefix(&format!("Receipt: {VERSION} ")).ok_or(Misfit::Newer)?;
    if claimed != seal(lines) {
        return Err(Misfit::Edited);
    }
    Ok((read(lines).ok_or(Misfit::Malformed)?, claimed.to_owned()))
}

/// The value of each trailer that is called `key`.
pub(super) fn values<'a>(lines: &'a [&str], key: &'a str) -> impl Iterator<Item = &'a str> {
    lines.iter().filter_map(move |line| line.strip_prefix(key)?.strip_prefix(": "))
}

fn read(lines: &[&str]) -> Option<Receipt> {
    let all = |key| values(lines, key);
    let pairs = |key| all(key).map(|value| value.split_once(' ').unwrap_or((value, "")));
    let (one, pair) = (|key| all(key).next(), |key| pairs(key).next());
    let unquoted = |text: &str| match text {
        "" => Some(None),
        _ => serde_json::from_str(text).ok().map(Some),
    };
    let check = |(id, rest): (&str, &str)| {
        let (outcome, command) = rest.split_once(' ').unwrap_or((rest, ""));
        let (outcome, command) = (named(outcome)?, unquoted(command)?);
        Some(ProvedCheck { id: CheckId::new(id), outcome, command })
    };
    let grounds = |(slice, rest): (&str, &str)| {
        let (reviewer, text) = rest.split_once(' ')?;
        let (slice, text) = (SliceId::new(slice), unquoted(text)??);
        Some(Grounds { slice, reviewer: reviewer.into(), text })
    };
    let review = |(slice, outcome)| Some((SliceId::new(slice), named(outcome)?));
    let approval = |(gate, by)| named(gate).zip(named(by));
    let player = |(role, agent): (&str, &str)| Some((named(role)?, agent.into()));
    let roles =
        pairs("Agent").flat_map(|(roles, agent)| roles.split(',').map(move |role| (role, agent)));
    let ((design, path), (seq, head)) = (pair("Design")?, pair("Log")?);
    Some(Receipt {
        run: RunId::new(one("Run")?),
        base: ObjectId::new(one("Base")?),
        earlier: all("Earlier-Tree").map(ObjectId::new).collect(),
        tree: ObjectId::new(one("Tree")?),
        proof: Proof {
            design: Hash::new(design),
            checks: pairs("Check").map(check).collect::<Option<_>>()?,
            tests: test_trailers::read(lines),
            reviews: pairs("Review").map(review).collect::<Option<_>>()?,
            grounds: pairs("Grounds").map(grounds).collect::<Option<_>>()?,
            qa: one("QA").and_then(named),
            relaxed: all("Relaxed").map(phrases::parse_relaxed).collect(),
        },
        design_path: unquoted(path)?,
        setup: unquoted(one("Setup").unwrap_or(""))?,
        is_install_unneeded: one("Install").is_some(),
        approvals: pairs("Approval").map(approval).collect::<Option<_>>()?,
        agents: roles.map(player).collect::<Option<_>>()?,
        workers: pairs("Worker").map(|(id, name)| (CheckId::new(id), name.into())).collect(),
        sandbox: phrases::parse_sandbox(one("Sandbox")?),
        cost: phrases::parse_cost(one("Cost")?),
        log: (seq.parse().ok()?, Hash::new(head)),
    })
}

fn quoted(text: &str) -> String {
    inert_json(&json!(text).to_string())
}

fn named<T: DeserializeOwned>(word: &str) -> Option<T> {
    serde_json::from_value(json!(word)).ok()
}
