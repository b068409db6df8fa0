//! Whose words on GitHub may be trusted.

use super::{Forge, ForgeError, encoded, if_offered};

impl Forge<'_> {
    /// Whether GitHub confirms that `login` may write to the repository. An author's association
    /// would not tell, since a member or a collaborator may have only the right to read. GitHub
    /// confirms nothing to someone who cannot push, or of a deleted user, whose login is empty.
    pub fn can_write(self, login: &str) -> Result<bool, ForgeError> {
        if login.is_empty() {
            return Ok(false);
        }
        let found = if_offered(self.get(&format!("collaborators/{}/permission", encoded(login))))?;
        Ok(found["permission"] == "admin" || found["permission"] == "write")
    }
}
