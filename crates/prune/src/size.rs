//! Instruction files that are longer than their kind allows.

use munjigi_protocol::config::Prune;

use crate::folder::Folder;
use crate::layout::{Instruction, Kind};
use crate::{Finding, Problem};

/// Starts of the words that mark a persona as one that passes or fails work, such as a reviewer.
const GATING: &str =
    "arbit audit check critic evaluat gate inspect judge qa review supervis validat verif";

pub(crate) fn check(folder: &Folder, limits: &Prune) -> Vec<Finding> {
    let too_long = folder.instructions.iter().filter_map(|instruction| {
        let lines = instruction.page()?.body.trim().lines().count();
        let cap = cap(instruction, limits).filter(|&cap| cap > 0 && lines > cap)?;
        Some(Finding::new(&instruction.path, None, Problem::TooLong { lines, cap }))
    });
    too_long.collect()
}

fn cap(instruction: &Instruction, limits: &Prune) -> Option<usize> {
    match instruction.kind {
        Kind::Memory => Some(limits.memory_lines),
        Kind::Policy => Some(limits.policy_lines),
        Kind::Persona if is_gating(instruction) => Some(limits.gating_persona_lines),
        Kind::Persona => Some(limits.persona_lines),
        Kind::Procedure => Some(limits.skill_lines),
        Kind::Reference | Kind::Companion => None,
    }
}

fn is_gating(persona: &Instruction) -> bool {
    let description = persona.page().and_then(|page| page.text("description"));
    // Only the first words of a description say what the persona is.
    let opening = description.iter().flat_map(|text| text.split(' ').take(4));
    let mut words = persona.name().split(['-', '_', ' ', '.']).chain(opening);
    words.any(|word| GATING.split(' ').any(|start| word.to_lowercase().starts_with(start)))
}
