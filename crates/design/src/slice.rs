//! A part of the work that one builder does.

use munjigi_protocol::{CheckId, ClaimId, Permission, RepoPath, SliceId};

use crate::{Applier, Cutpoint, Prose, ReviewPolicy, Stage};

/// A slice as declared. `None` is a field that the document leaves out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slice {
    pub id: SliceId,
    pub title: String,
    pub notes: Prose,
    pub files: Vec<RepoPath>,
    pub tests: Vec<RepoPath>,
    pub checks: Vec<CheckId>,
    /// What the slice's tester and builder may do beyond the defaults.
    pub permissions: Vec<Permission>,
    /// The names of the skills that its authors are to follow.
    pub skills: Vec<String>,
    pub after: Vec<SliceId>,
    /// When a slice has this field, After and Merge after each need their reason unless they are
    /// empty.
    pub merge_after: Option<Vec<SliceId>>,
    pub after_reason: Option<String>,
    pub merge_reason: Option<String>,
    pub size_reason: Option<String>,
    pub mix_reason: Option<String>,
    pub stage: Option<Stage>,
    /// `owner/name`.
    pub repo: Option<String>,
    pub cutpoint: Option<Cutpoint>,
    pub review: Option<ReviewPolicy>,
    pub apply: Option<Apply>,
    pub blast_radius: Option<BlastRadius>,
    pub deferred: Option<Vec<ClaimId>>,
    pub screens: Option<Vec<String>>,
    pub accepted_labels: Vec<String>,
}

impl Slice {
    pub fn new(id: SliceId) -> Self {
        Self { id, ..Self::default() }
    }
}

/// A command that puts a merged slice into effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Apply {
    pub command: String,
    pub by: Applier,
}

/// What stops when the apply fails.
#[derive(Clone, Debug, PartialEq)]
pub enum BlastRadius {
    Repo,
    Run,
    Slices(Vec<SliceId>),
}
