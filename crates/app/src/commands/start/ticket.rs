//! `FILE#T2`: one ticket of a base design, as a request.

use std::path::{Path, PathBuf};

use munjigi_design::{Design, Ticket};
use munjigi_protocol::{Hash, Language, PinnedTicket};

use crate::{DesignPurpose, Failure, input};

pub struct NamedTicket {
    file: PathBuf,
    hash: Hash,
    base: Design,
    ticket: Ticket,
}

impl NamedTicket {
    /// `None` when `task` is an ordinary request.
    pub fn read(task: &str) -> Result<Option<Self>, Failure> {
        let Some((path, id)) = task.strip_prefix('@').unwrap_or(task).rsplit_once('#') else {
            return Ok(None);
        };
        let path = Path::new(path);
        let is_id = id.strip_prefix(['T', 't']).is_some_and(|number| number.parse::<u32>().is_ok());
        let is_path = path.is_file() || !task.contains(' ') && path.extension().is_some();
        if !is_path || !is_id {
            return Ok(None);
        }
        let bytes = input::read_file(path)?;
        let base = input::sound_design(path, &bytes, DesignPurpose::Ticket)?;
        let Some(ticket) = base.tickets.iter().find(|it| it.id.as_str().eq_ignore_ascii_case(id))
        else {
            let known = base.tickets.iter().map(|it| it.id.to_string()).collect();
            return Err(Failure::NoSuchTicket { file: path.to_owned(), id: id.to_owned(), known });
        };
        let undecided = base.undecided();
        if !undecided.is_empty() {
            return Err(Failure::BaseUndecided(undecided));
        }
        let (file, ticket) = (input::plain_file(path)?, ticket.clone());
        Ok(Some(Self { file, hash: Hash::of(&bytes), base, ticket }))
    }

    pub(super) fn summary(&self) -> String {
        format!("{}\n\n{}", self.ticket.title, self.ticket.work.as_str())
    }

    pub(super) fn pin(&self, root: &Path, language: Language) -> PinnedTicket {
        // The design is committed, and a path outside the repository means nothing to others.
        let shown =
            self.file.strip_prefix(root).ok().map(Path::as_os_str).or(self.file.file_name());
        let shown = shown.unwrap_or_default().to_string_lossy();
        let constraints = self.base.constraints_for(&self.ticket, &shown, &self.hash, language);
        PinnedTicket { base: self.file.clone(), hash: self.hash.clone(), constraints }
    }
}
