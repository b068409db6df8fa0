//! The words that flags take.

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Tier {
    Auto,
    Quick,
    Team,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Gate {
    Design,
    Land,
    Push,
    Pr,
    Merge,
    Deploy,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Cutpoint {
    Commit,
    Branch,
    Push,
    Pr,
    Merge,
    Deploy,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Kind {
    Question,
    Tweak,
    Bug,
    Change,
    Feature,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Uncommitted {
    Include,
    Leave,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Moment {
    Design,
    Build,
    Land,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Lens {
    Correctness,
    Security,
    Design,
    EdgeCases,
}

impl From<Moment> for munjigi_model::Moment {
    fn from(moment: Moment) -> Self {
        match moment {
            Moment::Design => Self::Design,
            Moment::Build => Self::Build,
            Moment::Land => Self::Land,
        }
    }
}

impl From<Lens> for munjigi_model::Lens {
    fn from(lens: Lens) -> Self {
        match lens {
            Lens::Correctness => Self::Correctness,
            Lens::Security => Self::Security,
            Lens::Design => Self::Design,
            Lens::EdgeCases => Self::EdgeCases,
        }
    }
}

impl From<Tier> for munjigi_model::Tier {
    fn from(tier: Tier) -> Self {
        match tier {
            Tier::Auto => Self::Auto,
            Tier::Quick => Self::Quick,
            Tier::Team => Self::Team,
        }
    }
}

impl From<Gate> for munjigi_model::Gate {
    fn from(gate: Gate) -> Self {
        match gate {
            Gate::Design => Self::Design,
            Gate::Land => Self::Land,
            Gate::Push => Self::Push,
            Gate::Pr => Self::PullRequest,
            Gate::Merge => Self::Merge,
            Gate::Deploy => Self::Deploy,
        }
    }
}

impl From<Cutpoint> for munjigi_model::Reach {
    fn from(cutpoint: Cutpoint) -> Self {
        match cutpoint {
            Cutpoint::Commit => Self::Commit,
            Cutpoint::Branch => Self::Branch,
            Cutpoint::Push => Self::Push,
            Cutpoint::Pr => Self::PullRequest,
            Cutpoint::Merge => Self::Merge,
            Cutpoint::Deploy => Self::Deploy,
        }
    }
}

impl From<Kind> for munjigi_model::FollowupKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Question => Self::Question,
            Kind::Tweak => Self::Tweak,
            Kind::Bug => Self::Bug,
            Kind::Change => Self::Change,
            Kind::Feature => Self::Feature,
        }
    }
}
