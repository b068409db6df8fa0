//! What the person needs to read a change on a page: its files, what they saw of it last, what its
//! checks printed, and the comments that they have not sent.
//!
//! None of it is in the log. What must be kept is in the folder `reading` of the run.

mod comparison;
mod drafts;
mod outputs;
mod text;

use std::path::PathBuf;

pub use munjigi_git::{FilePair, Version};

pub use self::comparison::{Comparison, FileContent};
pub use self::drafts::Draft;
pub use self::outputs::{CheckOutputs, FixedTest, Printed, ProofOutputs};
pub use self::text::{FileText, NEW, OLD, Row};
use crate::RunDir;

impl RunDir {
    fn reading(&self) -> PathBuf {
        self.dir.join("reading")
    }
}
