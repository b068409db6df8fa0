//! Puts the checking recipes of one version of a Makefile or a justfile into another.

use std::collections::BTreeSet;

use munjigi_policy::wildcard::listed;

use super::Sides;
use crate::task_file::{Block, TaskFile};

/// Variables and special targets that can make any recipe pass.
const GLOBAL_SETTINGS: &str = "SHELL .SHELLFLAGS MAKEFLAGS .IGNORE .DEFAULT_GOAL";

/// The code's file, with the other commit's recipes for `targets` and the variables that only those
/// recipes use. A target's build prerequisites stay as the code has them.
pub(super) fn mix(versions: &Sides, targets: &BTreeSet<String>) -> Option<String> {
    let code = TaskFile::read(versions.code.as_deref().unwrap_or_default());
    let tests = TaskFile::read(versions.tests.as_deref()?);
    let is_checking = |block: &Block<'_>| block.is_rule && targets.contains(block.name);
    let is_taken = |block: &Block<'_>| {
        let users = || tests.blocks.iter().filter(|it| !block.is_rule && it.uses(block.name));
        listed(GLOBAL_SETTINGS, block.name)
            || (is_checking(block) && tests.blocks.iter().any(|it| it.is_like(block)))
            || (users().next().is_some() && users().all(is_checking))
    };
    let mut unused: Vec<_> = tests.blocks.iter().filter(|block| is_taken(block)).collect();
    let mut mixed = String::new();
    for block in &code.blocks {
        if !is_taken(block) {
            mixed.extend([block.head, block.body]);
        } else if let Some(index) = unused.iter().position(|it| it.is_like(block)) {
            let other = unused.remove(index);
            let has_lost_a_check = other
                .prerequisites()
                .any(|it| targets.contains(it) && block.prerequisites().all(|own| own != it));
            let keeps_head = block.is_rule && !has_lost_a_check && !other.has_inline_recipe();
            mixed += if keeps_head && !block.has_inline_recipe() { block.head } else { other.head };
            if !other.body.is_empty() && !mixed.ends_with('\n') {
                mixed.push('\n');
            }
            mixed += other.body;
            if !mixed.ends_with('\n') && code.blocks.last().is_some_and(|last| last != block) {
                mixed.push('\n');
            }
        }
    }
    for block in unused {
        mixed.extend(["\n", block.head, block.body]);
    }
    Some(mixed)
}
