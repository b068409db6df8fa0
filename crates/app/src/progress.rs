//! Where each slice stands, as far as the log shows.

use munjigi_protocol::{
    Action, BuildNote, Ending, Event, Milestone, Note, PlannedSlice, Product, Role, Shipment,
    SliceId, SliceState,
};

use crate::Summary;

pub struct SliceProgress {
    pub id: SliceId,
    pub after: Vec<SliceId>,
    pub milestones: Vec<Milestone>,
    /// Its own state. [`Summary::state_of`] adds whether it waits for the person or another slice.
    state: SliceState,
}

impl Summary {
    pub fn state_of(&self, slice: &SliceProgress) -> SliceState {
        let is_unfinished = |other: &SliceProgress| {
            slice.after.contains(&other.id) && other.state != SliceState::Complete
        };
        if self.open_questions().any(|asked| asked.key.slice.as_ref() == Some(&slice.id)) {
            SliceState::Blocked
        } else if slice.state == SliceState::Pending && self.slices.iter().any(is_unfinished) {
            SliceState::BlockedByTask
        } else {
            slice.state
        }
    }

    /// The state of any slice of the design, even one in a repository that is not being built now.
    pub fn last_state_of(&self, id: &SliceId) -> SliceState {
        match self.slices.iter().find(|slice| slice.id == *id) {
            Some(slice) => self.state_of(slice),
            None if self.left_complete.contains(id) => SliceState::Complete,
            None => SliceState::Pending,
        }
    }

    /// How far the slices have gone. Before the run's end, that is known only of a stack.
    pub(crate) fn shipments(&self) -> &[Shipment] {
        match &self.ending {
            Some(Ending::Delivered { shipments, .. }) => shipments,
            _ => &self.stack,
        }
    }

    pub(crate) fn follow_slices(&mut self, event: &Event) {
        let (Event::Noted { key, .. } | Event::StepStarted { key, .. }) = event else { return };
        if let Event::Noted { note: Note::Build(BuildNote::Planned { slices, .. }), .. } = event {
            return self.plan(slices);
        }
        if let Event::Noted { note: Note::Build(BuildNote::Shipped(shipment)), .. } = event {
            return match self.stack.iter_mut().find(|it| it.slices == shipment.slices) {
                Some(earlier) => earlier.clone_from(shipment),
                None => self.stack.push((**shipment).clone()),
            };
        }
        let slice = self.slices.iter_mut().find(|slice| Some(&slice.id) == key.slice.as_ref());
        let Some(slice) = slice else { return };
        slice.state = match event {
            Event::StepStarted { action: Action::Turn { role, .. }, .. } => while_at_work(*role),
            Event::Noted { note: Note::Build(BuildNote::State { state }), .. } => *state,
            Event::Noted { note: Note::Claimed { role: Role::Builder, .. }, .. } => {
                SliceState::Submitted
            }
            Event::Noted { note: Note::Build(BuildNote::Milestone(reached)), .. } => {
                slice.milestones.push(reached.clone());
                let is_last = reached.product == Product::Code;
                if is_last { SliceState::Complete } else { SliceState::InProgress }
            }
            _ => return,
        };
    }

    fn plan(&mut self, planned: &[PlannedSlice]) {
        // After a checkpoint, each slice of a stack is planned again by itself.
        if let [only] = planned
            && self.stack.iter().any(|it| it.slices.contains(&only.id))
            && self.slices.iter().any(|it| it.id == only.id)
        {
            return;
        }
        let mut earlier = std::mem::take(&mut self.slices);
        let complete = earlier.iter().filter(|slice| slice.state == SliceState::Complete);
        self.left_complete.extend(complete.map(|slice| slice.id.clone()));
        for PlannedSlice { id, after, is_kept } in planned.iter().cloned() {
            let kept = earlier.iter_mut().find(|slice| is_kept && slice.id == id);
            let milestones = kept.map_or(Vec::new(), |it| std::mem::take(&mut it.milestones));
            let state = if is_kept { SliceState::Complete } else { SliceState::Pending };
            self.slices.push(SliceProgress { id, after, milestones, state });
        }
    }
}

fn while_at_work(role: Role) -> SliceState {
    match role {
        Role::Reviewer | Role::Arbiter => SliceState::InReview,
        Role::Tester | Role::TestReviewer => SliceState::InTesting,
        Role::Brainstormer | Role::Explorer => SliceState::Unblocking,
        _ => SliceState::InProgress,
    }
}
