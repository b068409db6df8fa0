//! Identifiers and content hashes.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

macro_rules! identifiers {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        // In the schema of an agent's answer it is a plain string, without the comment above.
        #[schemars(inline, description = "")]
        pub struct $name(String);

        impl $name {
            pub fn new(text: impl Into<String>) -> Self {
                Self(text.into())
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        munjigi_reason::shown_verbatim!($name);
    )*};
}

identifiers! {
    /// Names a run, its folder and its branches: `fix-the-date-3f9a`.
    RunId,
    /// A run's id and the question's number in it: `fix-the-date-3f9a.2`.
    QuestionId,
    /// Names a slice in ASCII letters and digits: `A`.
    SliceId,
    /// `C1` in a design, or the name of one of the project's own checks.
    CheckId,
    /// Names a requirement: `REQ1`.
    RequirementId,
    /// Names a verified claim, `V1`, or a deferred one, `R1`.
    ClaimId,
    /// Names a ticket of a base design: `T1`.
    TicketId,
    /// `K1`: what one ticket of a base design promises to others.
    ContractId,
    /// A kind and a name: `policy/git`.
    FacetId,
    /// Stands for the source of the process. A log is replayed only by the build that wrote it.
    BuildId,
    /// A git commit, tree or blob.
    ObjectId,
    /// A SHA-256 in lower-case hex.
    Hash,
}

impl QuestionId {
    pub fn numbered(run: &RunId, number: usize) -> Self {
        Self(format!("{run}.{number}"))
    }

    pub fn run(&self) -> Option<RunId> {
        self.0.rsplit_once('.').map(|(run, _)| RunId::new(run))
    }

    pub fn number(&self) -> Option<usize> {
        self.0.rsplit_once('.')?.1.parse().ok()
    }
}

impl RunId {
    /// The branch that holds the person's uncommitted work, if the run builds on that.
    pub fn snapshot_branch(&self) -> String {
        format!("munjigi/{self}/snapshot")
    }
}

impl ObjectId {
    /// Whether it is a whole id, which git cannot take for an option or a ref.
    pub fn is_well_formed(&self) -> bool {
        matches!(self.0.len(), 40 | 64) && self.0.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    pub fn short(&self) -> &str {
        self.0.get(..10).unwrap_or(&self.0)
    }
}

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        // Reading a log hashes each line, and `format!` would take longer than the hash does.
        let digit = |half: u8| char::from(b"0123456789abcdef"[usize::from(half)]);
        let mut hex = String::with_capacity(64);
        for byte in Sha256::digest(bytes) {
            hex.extend([digit(byte >> 4), digit(byte & 15)]);
        }
        Self(hex)
    }

    /// The hash of a value's compact JSON.
    pub fn of_json(value: &impl Serialize) -> Self {
        Self::of(serde_json::to_vec(value).expect("munjigi's types serialise to JSON"))
    }

    pub fn short(&self) -> &str {
        self.0.get(..12).unwrap_or(&self.0)
    }
}
