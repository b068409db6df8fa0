//! How much munjigi takes in. `docs/limits.md` states each limit.

use std::fmt::{self, Display};
use std::io::{self, Read};

use crate::{Reason, reasons, shown_verbatim};

/// Stands in the log for an answer past [`Size::ANSWER`].
pub const OVERSIZED_ANSWER: &str = "more than 512 KiB of text";

#[derive(Clone, Copy, Debug)]
pub struct Size(u64);

shown_verbatim!(Size);

reasons! {
    enum TooLarge: "size" {
        Input(limit: Size) = "it is larger than {limit}",
    }
}

impl Size {
    /// For a request, a design, a configuration file or a note. Real ones are a hundredth of this.
    pub const INPUT: Self = Self(4 << 20);
    /// A screenshot of a large screen, or a long log.
    pub const ATTACHMENT: Self = Self(8 << 20);
    /// About as much as a model can write in one message.
    pub const ANSWER: Self = Self(512 << 10);
    /// A hook event may hold a whole file, before and after an edit.
    pub const HOOK_EVENT: Self = Self(16 << 20);
    /// Far above any real call, a file written whole included.
    pub const ROLE_CALL: Self = Self(2 << 20);
    /// A page of review threads comes with their comments.
    pub const FORGE_REPLY: Self = Self(16 << 20);
    /// An event of more than 8 KiB goes to a blob.
    pub const LOG_LINE: Self = Self(1 << 20);
    pub const BLOB: Self = Self(256 << 20);

    pub const fn bytes(self) -> u64 {
        self.0
    }

    pub fn admit(self, bytes: u64) -> io::Result<()> {
        if bytes <= self.0 {
            return Ok(());
        }
        Err(io::Error::new(io::ErrorKind::FileTooLarge, Reason::from(TooLarge::Input(self))))
    }

    /// Reads all of `source`, or fails after reading one byte past the limit.
    pub fn read(self, source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(8 << 10);
        source.take(self.0 + 1).read_to_end(&mut bytes)?;
        self.admit(bytes.len() as u64).map(|()| bytes)
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 >> 20 {
            0 => write!(f, "{} KiB", self.0 >> 10),
            mebibytes => write!(f, "{mebibytes} MiB"),
        }
    }
}
