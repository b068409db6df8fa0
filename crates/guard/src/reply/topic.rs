//! What a message can ask for or forbid.

use munjigi_policy::Capability;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic {
    Commit,
    Push,
    Remote,
    Install,
    Update,
    Test,
    Build,
    Handoff,
}

impl Topic {
    pub(super) fn capability(self) -> Option<Capability> {
        Some(match self {
            Self::Commit => Capability::GitCommit,
            Self::Push => Capability::GitPush,
            Self::Remote => Capability::GitRemoteChange,
            Self::Install => Capability::PackageInstall,
            Self::Update => Capability::PackageUpdate,
            Self::Test => Capability::ExecTest,
            Self::Build => Capability::ExecBuild,
            Self::Handoff => return None,
        })
    }
}

/// What a recognised sentence or clause is.
pub(super) enum Reading {
    Request(Vec<Topic>),
    /// An order for ordinary work.
    OtherTask,
    /// Praise, thanks, or the refusal of a named topic.
    Remark,
    /// As in "I committed it", which after a request takes it back.
    Report,
}
