//! The one evaluation: a side's chance of winning, from facts about its view and weights fitted by self-play.

mod blows;
mod facts;
mod ground;
mod holdings;
mod melees;
mod network;
mod pieces;
mod sides;

pub use facts::{Facts, Topic};
pub use ground::Ground;
pub use network::Network;

use crate::engine::{IdSet, Scenario, SideId, View};

/// Whether the pieces have yet to do what the present phase lets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Before,
    /// They are taken to stay where they are.
    After,
}

/// Judges positions of one battle. It remembers the ways across the board.
pub struct Judge<'a> {
    network: &'a Network,
    ground: Ground,
    by_policy: IdSet<SideId>,
}

impl<'a> Judge<'a> {
    pub fn new(scenario: &Scenario) -> Self {
        Self::with(scenario, Network::fitted(scenario.rules.sort))
    }

    pub fn with(scenario: &Scenario, network: &'a Network) -> Self {
        Self { network, ground: Ground::of(scenario), by_policy: IdSet::default() }
    }

    /// Expects these sides to play as the policy does. Any other is expected to play about as well as `regular`.
    #[must_use]
    pub fn with_policy_for(self, by_policy: IdSet<SideId>) -> Self {
        Self { by_policy, ..self }
    }

    pub const fn ground(&self) -> &Ground {
        &self.ground
    }

    pub fn facts(&self, view: View, moment: Moment) -> Facts {
        Facts::of(view, &self.ground, moment, self.by_policy)
    }

    /// For the side whose view it is. A draw counts as half a win.
    pub fn chance(&self, view: View, moment: Moment) -> f32 {
        Self::result(view).unwrap_or_else(|| self.network.chance(&self.facts(view, moment)))
    }

    /// What one topic has done for the chance, between two positions. It is taken for this side's pieces, or the enemy's.
    pub fn gain_from(&self, [before, after]: [&Facts; 2], topic: Topic, of_own: bool) -> f32 {
        self.network.chance(after) - self.network.chance(&after.with_topic_of(before, topic, of_own))
    }

    /// What the game came to for the side whose view it is, if it is over.
    pub fn result(view: View) -> Option<f32> {
        let winner = view.outcome()?.winner;
        Some(if winner.is_none() { 0.5 } else { f32::from(winner == view.side()) })
    }
}
