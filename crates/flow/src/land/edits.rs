//! What the person has edited unasked, in the tree that `try` and `open` give them.

use munjigi_protocol::step::FindEdits;

use super::LandStage;
use crate::Halt;

impl LandStage<'_> {
    /// Asks whether such edits are to be part of the change. Says whether the change may go on as it
    /// is: the person has made none, or has discarded them and said nothing more.
    pub(super) async fn settle_edits(&mut self) -> Result<bool, Halt> {
        let (run, mut is_unchanged) = (self.run, true);
        let said = run.steering.borrow().said();
        for slice in run.step(self.key.join("edits"), FindEdits).await? {
            // An amendment may have dropped the slice since the person was given its tree.
            let own = self.works.iter().position(|work| work.slice.id == slice);
            let work = &mut self.works[own.unwrap_or(self.works.len() - 1)];
            if let Some(edited) = run.edit_by_hand(&slice, &work.head, &work.branch).await? {
                work.take_edit(edited);
                is_unchanged = false;
            }
        }
        Ok(is_unchanged && said == run.steering.borrow().said())
    }
}
