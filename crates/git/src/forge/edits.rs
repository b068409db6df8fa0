//! Changing a pull request that is open.

use munjigi_protocol::PullEdit;
use serde_json::json;

use super::{Forge, ForgeError, text};

impl Forge<'_> {
    /// Does nothing unless the pull request is open, and as `edit` expects it. So an edit bears
    /// being repeated, and undoes nothing that GitHub or a person has done meanwhile.
    pub fn edit_pull_request(self, number: u64, edit: &PullEdit) -> Result<(), ForgeError> {
        let path = format!("pulls/{number}");
        let pull = self.get(&path)?;
        let change = match edit {
            PullEdit::Base { from, to } => {
                (pull["base"]["ref"] == **from).then(|| json!({"base": to}))
            }
            PullEdit::Opening { from, to } => {
                let body = text(&pull["body"]);
                body.strip_prefix(from).map(|rest| json!({"body": format!("{to}{rest}")}))
            }
        };
        match change.filter(|_| pull["state"] == "open") {
            Some(change) => self.send("PATCH", &path, &change).map(drop),
            None => Ok(()),
        }
    }
}
