//! Running what an agent wrote to settle a claim.

use std::num::NonZeroU64;

use munjigi_policy::{RolePolicy, Tracking, analyse};
use munjigi_protocol::step::RunRecipe;
use munjigi_protocol::{Access, CommandResult, Grants, Role};

use crate::check::diagnosis::Context;
use crate::command::Shell;
use crate::files::real;
use crate::tree::Purpose;
use crate::warm::Kind;
use crate::{Error, Execution};

/// The time limit of a recipe. One that takes longer needs the person's consent.
const SECONDS: NonZeroU64 = NonZeroU64::new(600).unwrap();
const TREE: &str = "recipes";

impl Execution<'_> {
    pub(crate) fn run_recipe(&self, recipe: &RunRecipe) -> Result<CommandResult, Error> {
        let of_checks = self.config().limits.check_seconds;
        let seconds = (!recipe.has_consent).then_some(SECONDS.min(of_checks));
        let shell = Shell { seconds, ..Shell::of(&recipe.command) };
        let RunRecipe { commit, .. } = recipe;
        let tree = &self.lease(TREE, commit.id.as_str(), Kind::Recipes)?.tree;
        self.on_clean_checkout(tree, Context::of(commit, commit), None, || self.shell(&shell, tree))
    }

    /// Why the command needs the person's consent, if it does. It is judged as the call of a
    /// builder who has the seats' permissions and may change any file.
    pub(crate) fn objection_to(&self, command: &str) -> Option<String> {
        let config = self.config();
        let grants =
            Grants { permissions: config.permissions_of(Role::Seat).into(), ..Grants::default() };
        let tree = real(&self.tree(TREE, Purpose::Recipes).dir);
        let policy = RolePolicy {
            readable: Vec::new(),
            access: Access::Write,
            grants,
            project: config.project.clone(),
            tree,
            home: std::env::home_dir(),
            open: Vec::new(),
            closed: self.worker.machine.protected.to_vec(),
        };
        let call = analyse(command, &[]);
        let refusal = policy.judge(&call, &policy.tree, &|_| Tracking::Ignored).err()?;
        Some(refusal.of_recipe().to_string())
    }
}
