//! Everything in which a quick run and a team's run differ.

use munjigi_protocol::config::Limits;
use munjigi_protocol::{FollowupKind, Risk};

/// Makes [`TierRules`], with one constant for each column of the table.
macro_rules! tiers {
    ($($(#[$doc:meta])* $rule:ident: $type:ty = $quick:expr, $team:expr;)*) => {
        #[derive(Clone, Copy)]
        pub(crate) struct TierRules {
            $($(#[$doc])* pub(crate) $rule: $type,)*
        }

        const QUICK: TierRules = TierRules { $($rule: $quick),* };
        const TEAM: TierRules = TierRules { $($rule: $team),* };
    };
}

tiers! {
    // rule                       quick, team

    /// How often one author's work is rejected before the person is asked, unless configured.
    rejections: u32 =             Limits::REJECTIONS, 10;
    /// A team debates the design, where otherwise one architect writes it.
    team_designs: bool =          false, true;
    /// Two reviewers with different lenses read the design, in place of one plan reviewer.
    design_panel: bool =          false, true;
    /// Builders and testers get only the part of the design that concerns them.
    narrow_briefs: bool =         false, true;
    /// The design's deferred claims are run.
    runs_claims: bool =           false, true;
    /// A test designer plans the tests.
    test_designer: bool =         false, true;
    /// The tester writes after the builder's first turn, in a tree of its own without that code.
    blind_tester: bool =          false, true;
    /// A test reviewer reads the tests.
    test_reviewer: bool =         false, true;
    /// The builder criticises its own work and gives its sources. It may dispute a finding, and
    /// gets help when it is blocked.
    builder_accounts: bool =      false, true;
    /// Up to four reviewers read a slice, each with a lens that its risks call for.
    review_lenses: bool =         false, true;
    /// A blocking finding must name a real line and give a direction.
    cited_findings: bool =        false, true;
    /// The receipt calls a review conditional if it has left minor findings.
    conditional_passes: bool =    false, true;
    /// QA tries the finished change.
    qa: bool =                    false, true;
    /// The design that lands records the grades of its claims, and how the build departed from it.
    as_built_design: bool =       false, true;
    /// The design's Cutpoint, Review and Apply fields are acted on even without `--to`.
    follows_delivery: bool =      false, true;
}

/// What the run has found out about how much process its request needs.
#[derive(Default)]
pub(crate) struct Scope {
    pub(crate) is_team: bool,
    pub(crate) risks: Vec<Risk>,
    pub(crate) followup: Option<FollowupKind>,
    /// Whether the person has asked for a pull request for each slice, at the delivery questions.
    pub(crate) wants_stack: bool,
}

impl Scope {
    /// A team's small follow-ups skip some of its design stages, and a tweak needs no team at all.
    pub(crate) fn rules(&self) -> TierRules {
        match self.followup {
            _ if !self.is_team => QUICK,
            Some(FollowupKind::Tweak) => QUICK,
            Some(FollowupKind::Bug) => {
                TierRules { team_designs: false, design_panel: false, ..TEAM }
            }
            Some(FollowupKind::Change) => TierRules { team_designs: false, ..TEAM },
            _ => TEAM,
        }
    }
}
