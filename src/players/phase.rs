//! Where a decision falls within a turn.

use crate::engine::{Asked, StepId, View, WingId};

/// A step of one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase(u32, WingId, StepId);

impl Phase {
    pub fn of(view: View) -> Self {
        Self(view.round(), view.turn(), view.step())
    }
}

/// Whether a decision only carries on what an earlier one began.
pub fn is_follow_up(view: View) -> bool {
    view.subject().is_some()
        || view.melee().is_some()
        || matches!(view.asked(), Some(Asked::Aid | Asked::Reaction | Asked::Draw))
}
